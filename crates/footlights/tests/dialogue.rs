//! Dialogues, each with the replies that it should get.

use expect_test::{Expect, expect};
use footlights::{Dialogue, Play, ProductionOptions, Reply, Report};

const ROOM: &str = "There is a table upstage left. There is a red chair in front of the table. \
    There is a blue chair at stage right. A green book is on the table. \
    Ada is sitting on the red chair. Ben is standing by the blue chair. Ben is left-handed. His shirt is yellow.";

fn open(script: &str) -> Dialogue {
    let play = (!script.is_empty()).then(|| Play::read(script.as_bytes()).unwrap());
    Dialogue::new(play, ProductionOptions::default()).unwrap()
}

/// Says each line of `lines`, and compares the whole exchange.
fn check(script: &str, lines: &str, expected: Expect) -> Dialogue {
    let mut dialogue = open(script);
    let exchange = lines.lines().map(str::trim).map(|line| match dialogue.say(line) {
        Reply::Words(words) => format!("> {line}\n{words}\n"),
        other => format!("> {line}\n{other:?}\n"),
    });
    expected.assert_eq(&exchange.collect::<String>());
    dialogue
}

#[test]
fn the_eight_kinds_of_question() {
    let lines = "Ada picks up the book and reads it.
        Where is the red chair?
        What is Ada doing?
        Who is near the table?
        Who is reading the book?
        What is Ada reading?
        Is Ben reading?
        Is Ben left-handed?
        Is Ada an actor?";
    check(
        ROOM,
        lines,
        expect![[r#"
        > Ada picks up the book and reads it.
        OK. First Ada stands up and walks to the table.
        > Where is the red chair?
        The red chair is in front of the table.
        > What is Ada doing?
        Ada is standing beside the table, looking at Ben and reading the book.
        > Who is near the table?
        Ada.
        > Who is reading the book?
        Ada.
        > What is Ada reading?
        Ada is reading the book.
        > Is Ben reading?
        No, Ben is standing beside the blue chair and looking at Ada.
        > Is Ben left-handed?
        Yes, Ben is left-handed.
        > Is Ada an actor?
        Yes.
    "#]],
    );
}

#[test]
fn questions_about_properties_and_numbers() {
    let lines = "What's the book's colour?
        What colour is Ben's shirt?
        Is his shirt red?
        Which chair is blue?
        How many chairs are there?
        Is there a piano?
        What is on the table?
        Is the book on the blue chair?
        Where is the piano?
        Where is Zed?
        Is Ada frobbing?
        How come?";
    check(
        ROOM,
        lines,
        expect![[r#"
        > What's the book's colour?
        The book is green.
        > What colour is Ben's shirt?
        Ben's shirt is yellow.
        > Is his shirt red?
        No, Ben's shirt is yellow.
        > Which chair is blue?
        The blue chair.
        > How many chairs are there?
        Two: the blue chair and the red chair.
        > Is there a piano?
        No.
        > What is on the table?
        The book.
        > Is the book on the blue chair?
        No, the book is on the table.
        > Where is the piano?
        There is no piano here.
        > Where is Zed?
        There is nobody called Zed here.
        > Is Ada frobbing?
        I don't know the word "frobbing".
        > How come?
        I can't answer that. Try "Where is ...?", "What is ... doing?" or "Is ... sitting?"
    "#]],
    );
}

#[test]
fn answers_are_about_the_scene_after_all_that_has_been_said() {
    let lines = "Ben gives the book to Ada.
        Where is it?
        Who picked up the book?
        Why did Ben pick up the book?
        Ben gets angry and leaves.
        Where is Ben?
        Is he angry?
        Did Ada leave?
        recount";
    check(
        ROOM,
        lines,
        expect![[r#"
            > Ben gives the book to Ada.
            OK. First Ben walks to the table and picks up the book.
            > Where is it?
            The book is in Ada's right hand.
            > Who picked up the book?
            Ben.
            > Why did Ben pick up the book?
            Ben must be holding the book first.
            > Ben gets angry and leaves.
            OK.
            > Where is Ben?
            Ben is off stage.
            > Is he angry?
            Yes, Ben is angry.
            > Did Ada leave?
            No.
            > recount
            Ben walks to the table, picks up the book and gives the book to Ada. Ada takes the book from Ben. Ben looks angry. Ben leaves.
        "#]],
    );
}

#[test]
fn an_ambiguous_reference_is_asked_about() {
    let lines = "Ben sits on the chair.
        the blue one
        Where is the chair?
        red
        Jack and Tom enter.
        He waves.
        Tom
        Who is waving?";
    check(
        ROOM,
        lines,
        expect![[r#"
            > Ben sits on the chair.
            Which chair do you mean: the blue chair or the red chair?
            > the blue one
            OK. First Ben walks to the blue chair.
            > Where is the chair?
            Which chair do you mean: the blue chair or the red chair?
            > red
            The red chair is in front of the table.
            > Jack and Tom enter.
            OK. I cast Jack as a man of about 24 and Tom as a man of about 31.
            > He waves.
            Who do you mean by "he": Jack or Tom?
            > Tom
            OK.
            > Who is waving?
            Tom.
        "#]],
    );
}

#[test]
fn it_says_what_it_assumed_and_what_it_does_not_know() {
    let lines = "ada sits on the sofa
        Ada, open the door.
        Sit down.
        She frobs the sofa.
        She stnads.
        She rises and frobs.";
    check(
        "",
        lines,
        expect![[r#"
            > ada sits on the sofa
            OK. I cast Ada as a woman of about 33. I assumed a sofa, which is at stage left. First Ada walks to the sofa.
            > Ada, open the door.
            OK. I assumed a door, which is upstage right. First Ada stands up and walks to the door.
            > Sit down.
            OK. Ada sits on the armchair. First Ada walks to the armchair.
            > She frobs the sofa.
            I don't know the word "frobs". Nothing was changed.
            > She stnads.
            I don't know the word "stnads" (did you mean "stands"?). Nothing was changed.
            > She rises and frobs.
            OK. I took "she" to mean Ada. But I don't know the word "frobs".
        "#]],
    );
}

#[test]
fn undo_goes_back_through_scenes_and_redo_comes_forward() {
    let lines = "undo
        Ada kneels.
        new scene: a kitchen
        Where is Ada?
        undo
        Is Ada kneeling?
        undo
        Is Ada kneeling?
        redo
        Is Ada kneeling?
        save as my scene.txt
        render
        quit";
    check(
        "",
        lines,
        expect![[r#"
        > undo
        There is nothing to undo.
        > Ada kneels.
        OK. I cast Ada as a woman of about 33.
        > new scene: a kitchen
        OK. This is scene 2.
        > Where is Ada?
        There is nobody called Ada here.
        > undo
        OK. We are back in scene 1.
        > Is Ada kneeling?
        Yes, Ada is kneeling in front of the armchair.
        > undo
        OK. I took back "Ada kneels."
        > Is Ada kneeling?
        There is nobody called Ada here.
        > redo
        OK. I cast Ada as a woman of about 33.
        > Is Ada kneeling?
        Yes, Ada is kneeling in front of the armchair.
        > save as my scene.txt
        Save(Some("my scene.txt"))
        > render
        Render(None)
        > quit
        Quit
    "#]],
    );
}

#[test]
fn a_saved_script_plays_as_it_was_directed_and_keeps_its_convention() {
    let scripts = [
        "",
        "ADA: Hello. (She waves.)\n\nBEN: Hello.\n\nADA: Well?\n\nBEN: Well.\n",
        "INT. HALL - DAY\n\nADA\nHello.\n\nBEN\nHello.\n",
        "<FinalDraft><Content><Paragraph Type=\"Scene Heading\"><Text>INT. HALL - DAY</Text></Paragraph>\
         <Paragraph Type=\"Character\"><Text>ADA</Text></Paragraph>\
         <Paragraph Type=\"Dialogue\"><Text>Hello.</Text></Paragraph></Content></FinalDraft>",
    ];
    let steps = |dialogue: &Dialogue| {
        let mut text = Vec::new();
        dialogue.production().write(Report::StepsText, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let saved = scripts.map(|script| {
        let mut dialogue = open(script);
        dialogue.say("Ada kneels.");
        dialogue.say("Ada: Forgive me.");
        let saved = dialogue.script().unwrap();
        assert!(steps(&dialogue).contains("kneel"), "{saved}");
        assert_eq!(steps(&open(&saved)), steps(&dialogue));
        saved
    });
    expect![[r#"
        SCENE 1

        Ada kneels.

        Ada says, "Forgive me."
        -----
        ADA: Hello. (She waves.)

        BEN: Hello.

        ADA: Well?

        BEN: Well.

        (Ada kneels.)

        ADA: Forgive me.
        -----
        INT. HALL - DAY

        ADA
        Hello.

        BEN
        Hello.

        !Ada kneels.

        @ADA
        Forgive me.
        -----
        INT. HALL - DAY
        ADA
        Hello.

        !Ada kneels.

        @ADA
        Forgive me."#]]
    .assert_eq(&saved.join("-----\n"));
}

#[test]
fn any_line_gets_one_line_back() {
    const WORDS: [&str; 32] = [
        "who", "what", "where", "is", "did", "how", "many", "why", "which", "the", "a", "red", "chair", "Ada", "Ben",
        "'s", "her", "it", "on", "by", "holding", "colour", "there", "one", "left", "?", ",", ":", "\"", "é", "\n",
        "he",
    ];
    let (mut dialogue, mut state) = (open(ROOM), 7_u64);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    for _ in 0..50 {
        let line: Vec<_> = [WORDS[below(9)]].into_iter().chain((0..below(6)).map(|_| WORDS[below(32)])).collect();
        let Reply::Words(reply) = dialogue.say(&line.join(" ")) else { panic!("{line:?} is no command") };
        assert!(!reply.is_empty() && !reply.contains('\n'), "{line:?}: {reply:?}");
    }
}

#[test]
fn groups_are_made_asked_about_and_split() {
    let lines = "Six boys are dancing in the park.
        Four old women are cheering for them.
        Who is dancing?
        What is Group2 doing?
        Half of Group1 walk to the bench.
        How many groups are there?
        A million people arrive.";
    check(
        "",
        lines,
        expect![[r#"
        > Six boys are dancing in the park.
        OK. Group1 (six boys) is dancing at the park.
        > Four old women are cheering for them.
        OK. Group2 (four women) is cheering for Group1.
        > Who is dancing?
        Group1.
        > What is Group2 doing?
        Group2 is cheering for Group1.
        > Half of Group1 walk to the bench.
        OK. Group1 is now three boys. Group3 (three boys) is walking to the bench. I assumed a bench, which is upstage right.
        > How many groups are there?
        There are three groups. Group1 (three boys) is dancing at the park. Group2 (four women) is cheering for Group1. Group3 (three boys) is walking to the bench.
        > A million people arrive.
        I can't add that to the script: line 9: too many people: a scene may have up to 2000 (ask for fewer; a few hundred fill the picture).
    "#]],
    );
}
