//! Performances told as stories, in prose and in a comic's captions.

use expect_test::{Expect, expect};

use crate::Desk;
use crate::comic::{assert_faultless, pages};

const SECRET: &str = "\
Title: The Key

INT. STUDY - NIGHT

There is a key on the table. BEN is standing by the window.

Ben picks up the key.

BEN
Mine at last.

ADA enters.

ADA
Have you seen the key?

BEN
(aside)
She must never know.

BEN
What key?

ADA
(aside)
He has gone quite pink.

Ada exits.

BEN
That was close.

EXT. GARDEN - DAY

ADA
It will turn up.
";

const PLUM: &str = r#"
format = 1
title = "The Plum"
lead = "ada"

[facts]
done = false

[place.shop]
name = "the shop"
heading = "INT. SHOP - DAY"
called-by.ada.cold = ["a den of thieves"]

[role.ada]
name = "Ada"
looks = "a woman of thirty"
at = "shop"
feeling = { ben = -0.8 }
memories = [{ emotion = "anger", of = "ben", strength = 0.9, lasts = 300, thoughts = ["He gave short weight."] }]

[role.ben]
name = "Ben"
looks = "a stout man of fifty"
at = "shop"
goals = ["trade"]
called = { plain = ["the grocer"], cold = ["the old cheat"] }

[role.cora]
name = "Cora"
looks = "a girl of twelve"
at = "shop"
feeling = { ben = 0.8 }
memories = [{ emotion = "joy", strength = 0.9, lasts = 300, thoughts = ["No school today."] }]

[goal.trade]
steps = ["greet > ada", "whisper > cora", "wait 12", "bow > ada"]
on-success = "done = true;"

[action.greet]
script = "{me}: What will it be?\n{other}: One plum."

[action.whisper]
reach = "secret"
script = "{me}: (whispering) Fetch the bruised one."

[action.bow]
told = { warm = "{me} bows like a prince.", cold = "{me} bows like a hinge." }
script = "{me} bows."

[ending.sold]
title = "A plum is sold"
when = "done"
script = "Ada: I shall weigh it at home."
"#;

fn shop() -> Desk {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("plum")).unwrap();
    desk.write("plum/drama.toml", PLUM);
    desk
}

fn story(desk: &Desk, arguments: &str) -> String {
    desk.run(&format!("export {arguments} -o story.md"));
    String::from_utf8(desk.read("story.md")).unwrap()
}

fn check(script: &str, options: &str, expected: Expect) {
    let desk = Desk::new();
    desk.write("tale.fountain", script);
    expected.assert_eq(&story(&desk, &format!("tale.fountain {options}")));
}

#[test]
fn the_observer_has_their_own_thoughts_and_misses_what_they_are_not_there_for() {
    check(
        SECRET,
        "--as Ada",
        expect![[r#"
            # The Key

            Night has come to the study. There is a key on the table. Ben has got there first. Ada enters.

            “Have you seen the key?” she asks.

            “What key?” he asks.

            *He has gone quite pink,* she thinks. She goes out.

            * * *

            The garden, in broad daylight.

            “It will turn up,” says Ada.

            **The End**
        "#]],
    );
    check(
        SECRET,
        "--as ben",
        expect![[r#"
            # The Key

            Night has come to the study. There is a key on the table. Ben is standing by the window. He takes the key.

            “Mine at last,” he says, relieved.

            Ada enters. “Have you seen the key?”

            *She must never know,* Ben thinks. “What key?”

            She goes out.

            “That was close,” he says.

            Whatever comes of it, Ben is not there to see.

            **The End**
        "#]],
    );
}

#[test]
fn the_same_steps_are_told_warmly_or_coldly() {
    let script = |manner: &str| {
        format!(
            "INT. LOUNGE - DAY\n\nThere is a sofa.\n\nADA\n({manner})\nSo you have come, Ben.\n\nBEN\n({manner})\nI have.\n\n\
             Ben sits on the sofa.\n\nADA\nWell.\n\nBen laughs. Ben exits.\n"
        )
    };
    check(
        &script("lovingly"),
        "--as Ada",
        expect![[r#"
            The lounge. There is a sofa.

            “So you have come, Ben,” Ada says lovingly.

            “I have,” says Ben. He settles on the sofa.

            “Well.”

            He breaks into a laugh, and it is a sound that she would like to hear again. He takes his leave.

            **The End**
        "#]],
    );
    check(
        &script("furiously"),
        "--as Ada",
        expect![[r#"
            The lounge. There is a sofa.

            “So you have come, Ben,” Ada says furiously.

            “I have,” Ben raps out. He plants himself on the sofa.

            “Well.”

            He cackles, showing a good many teeth. He removes himself.

            **The End**
        "#]],
    );
}

#[test]
fn stagecraft_is_left_out_and_short_sentences_are_joined() {
    check(
        "EXT. PARK - DAY\n\nThere is a bench in the upstage left corner. There is a book on the bench.\n\nADA enters. \
         Ada strolls to stage left.\n\nCLOSE ON ADA\n\nADA\nHere it is.\n\nINSERT - THE BOOK\n\nADA\nJust where I left it.\n\n\
         Ada picks up the book. Ada sighs.\n\nA beat.\n\nAda exits.\n",
        "",
        expect![[r#"
            The park. There is a bench with a book on it. Ada walks up and strolls on.

            “Here it is,” she says. “Just where I left it.” She takes the book and lets out a long breath.

            For a moment nothing is said. Ada sets off.

            **The End**
        "#]],
    );
}

#[test]
fn two_women_are_never_she() {
    check(
        "INT. HALL - DAY\n\nAda waves to Cora. Cora nods. Ada yawns.\n\nADA\nIt is late.\n\nCORA\nIt is.\n",
        "",
        expect![[r#"
            The hall. Ada waves to Cora. Cora dips her head. Ada yawns.

            “It is late,” says Ada.

            “It is,” says Cora.

            **The End**
        "#]],
    );
}

#[test]
fn what_is_done_again_is_told_in_other_words() {
    check(
        &format!("INT. HALL - DAY\n\n{}", "ADA\nWell?\n\nBen shrugs.\n\n".repeat(3)),
        "",
        expect![[r#"
            The hall.

            “Well?” asks Ada.

            Ben shrugs.

            “Well?” she asks.

            He gives a shrug.

            “Well?” she asks.

            He shrugs.

            **The End**
        "#]],
    );
}

#[test]
fn a_passage_is_told_by_itself() {
    check(
        SECRET,
        "--from 4 --to 12",
        expect![[r#"
            # The Key

            Night has come to the study. There is a key on the table.

            “Mine at last,” Ben says, relieved.

            Ada enters. “Have you seen the key?”
        "#]],
    );
}

#[test]
fn plain_text_is_the_same_from_a_saved_performance() {
    let desk = Desk::new();
    desk.write("tale.fountain", SECRET);
    desk.run("export tale.fountain -o tale.json --seed 3");
    desk.run("export tale.fountain -o direct.txt --seed 3 --as Ada");
    desk.run("export tale.json -o saved.txt --as Ada");
    assert_eq!(desk.read("direct.txt"), desk.read("saved.txt"));
    expect![[r#"
                                           THE KEY

        Night has come to the study. There is a key on the table. Ben has got there
        first. Ada enters.

        “Have you seen the key?” she asks.

        “What key?” he asks.

        _He has gone quite pink,_ she thinks. She goes out.

                                            * * *

        The garden, in broad daylight.

        “It will turn up,” says Ada.

                                           THE END
    "#]]
    .assert_eq(&String::from_utf8(desk.read("saved.txt")).unwrap());
}

#[test]
fn the_comic_of_a_script_is_narrated_only_when_that_is_asked_for() {
    let desk = Desk::new();
    desk.write("tale.fountain", SECRET);
    let lettering = |options: &str| {
        desk.run(&format!("comic tale.fountain -o tale.pdf --dpi 20 {options}"));
        pages(&desk, "tale.pdf").join("\n")
    };
    expect!["1 THE KEY THE KEY STUDY - NIGHT MINE AT LAST. HAVE YOU SEEN THE KEY? SHE MUST NEVER KNOW. WHAT KEY? HE HAS GONE QUITE PINK. THAT WAS CLOSE. GARDEN - DAY IT WILL TURN UP."].assert_eq(&lettering(""));
    expect![[r#"
        1 THE KEY THE KEY NIGHT HAS COME TO THE STUDY. MINE AT LAST. HAVE YOU SEEN THE KEY? SHE MUST NEVER KNOW. WHAT KEY? HE HAS GONE QUITE PINK.
        2 Ada goes out. THAT WAS CLOSE. THE GARDEN, IN BROAD DAYLIGHT. IT WILL TURN UP. THE END"#]].assert_eq(&lettering("--as Ben"));
    assert_faultless(&desk, "tale.fountain --as Ben");
}

#[test]
fn a_drama_is_told_in_its_own_words_as_the_observer_feels_and_keeps_its_secrets() {
    let desk = shop();
    expect![[r#"
        # The Plum

        The shop. To Ada it is a den of thieves. Ada is with Ben, the grocer, and Cora. Ben is a stout man of fifty. Cora is a girl of twelve.

        “What will it be?” Ben asks, and Ada counts to ten.

        “One plum,” snaps Ada. *He gave short weight.*

        The silence goes on too long. He bows like a hinge.

        “I shall weigh it at home,” says Ada.

        **A plum is sold**
    "#]].assert_eq(&story(&desk, "plum"));
    expect![[r#"
        # The Plum

        The shop, looking its best. Cora is with Ada and Ben, the grocer. Ada is a woman of thirty. Ben is a stout man of fifty.

        “What will it be?” he asks, making it sound simple.

        “One plum,” snaps Ada.

        *No school today,* Cora thinks.

        “Fetch the bruised one,” he whispers.

        It is pleasant just to be quiet. Ben bows like a prince.

        “I shall weigh it at home,” Ada raps out.

        **A plum is sold**
    "#]].assert_eq(&story(&desk, "plum --as Cora"));
}

#[test]
fn the_comic_of_a_drama_has_the_thoughts_of_one_role_and_the_title_of_the_ending() {
    let desk = shop();
    for (options, own, others) in [("", "short weight", "No school"), ("--as Cora", "No school", "short weight")] {
        desk.run(&format!("comic plum -o plum.pdf --dpi 20 {options}"));
        let lettering = pages(&desk, "plum.pdf").join(" ");
        assert!(lettering.contains(own) && !lettering.contains(others), "{lettering}");
        assert!(lettering.contains("Ben bows like a") && lettering.ends_with("A PLUM IS SOLD"), "{lettering}");
        assert_faultless(&desk, &format!("plum {options}"));
    }
}

#[test]
fn an_observer_must_be_in_the_cast_and_have_something_to_tell() {
    let desk = Desk::new();
    desk.refuses("export play.fountain -o story.txt --as Zed", 1, "Zed");
    desk.refuses("comic play.fountain -o comic.pdf --as Zed", 1, "Zed");
    desk.refuses("export play.fountain -o film.srt --as Ada", 2, "--as applies only to prose");
    desk.refuses("comic play.fountain -o boards.pdf --layout storyboard --as Ada", 2, "storyboard");
}
