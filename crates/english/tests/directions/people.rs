//! Whom a name, a title or a pronoun means.

use expect_test::expect;
use footlights_library::Library;
use footlights_library::people::Gender;

use super::*;

#[test]
fn pronouns_find_people_and_things() {
    check(
        "[Ada picks up the key and gives it to him. He puts it on the table. She goes to the sofa and sits on it.]",
        expect![[r#"
            ADA take key
            ADA give key To BEN
            BEN put key On table
            ADA cross To sofa
            ADA sit On sofa
        "#]],
    );
}

#[test]
fn pronouns_for_what_is_not_known_are_not_guessed() {
    check(
        "[Ada takes the letter.]\n\n[Ben takes his time and drops it. Everyone looks at Ada. Footsteps are heard, and they fall.]",
        expect![[r#"
            ADA take letter
            "Ben takes his time and drops it."
            BEN look To ADA
            "Footsteps are heard, and they fall."
            cue
        "#]],
    );
}

#[test]
fn those_who_never_enter_were_there_all_along() {
    let understanding = read("ADA. One.\n\n[Enter Ben.]\n\nBEN. Two.\n\n[Exit Ada.]\n\nCORA. Three.\n\nBEN. Four.\n");
    let scene = &understanding.scenes[0];
    let present: Vec<_> = scene.speeches.iter().map(|speech| speech.present.join(" ")).collect();
    assert_eq!(present, ["ADA CORA", "ADA BEN CORA", "BEN CORA", "BEN CORA"]);
    assert_eq!(scene.brief.discovered, ["ADA", "CORA"]);
    assert_eq!(scene.brief.busiest, 3);
}

#[test]
fn her_is_the_last_woman_singled_out() {
    check(
        "[Enter ZIB, a girl of six.]\n\nZIB. Hello.\n\n[Everyone looks at Zib.]\n\nBEN. Well.\n\n[He gives her the key.]",
        expect![[r#"
            ZIB enter
            ZIB says
            ADA look To ZIB
            + BEN look To ZIB
            BEN says
            BEN give key To ZIB
        "#]],
    );
}

#[test]
fn a_title_names_whoever_was_called_by_it() {
    check(
        "ADA. [To Ben.] Good day, dear Colonel.\n\n[The Colonel bows. The Duchess nods.]",
        expect![[r#"
        ADA look To BEN
        ADA says to BEN
        BEN bow
        "The Duchess nods."
    "#]],
    );
}

#[test]
fn an_age_holds_until_another_is_told() {
    let scenes =
        [("SHED", "TOM, age 6, nods."), ("LANE", ""), ("BANK", "TOM, now 30, nods."), ("PARK", ""), ("SHED", "")];
    let script = scenes.map(|(place, action)| format!("INT. {place} - DAY\n\n{action}\n\nTOM\nSo.\n\n")).concat();
    let ages: Vec<_> = read(&script).scenes.iter().map(|scene| scene.brief.company[0].phrases.concat()).collect();
    assert_eq!(ages, ["age 6", "age 6", "now 30", "now 30", "age 6"]);
}

#[test]
fn a_pronoun_that_cannot_be_the_subject_tells_the_gender_of_the_other() {
    let understanding = read("INT. HALL - DAY\n\nTom greets Zib. She smiles.\n\nZIB\nSo.\n\nTOM\nSo.\n");
    assert_eq!(understanding.portraits[1].gender, Some(Gender::Female));
}

#[test]
fn the_lexicon_names_only_what_the_library_has() {
    let library = Library::builtin();
    for (name, sense) in &library.sense {
        assert!(sense.action.iter().chain(&sense.from_off).all(|action| library.action.contains_key(action)), "{name}");
    }
    let feelings =
        library.sense.values().map(|sense| &sense.feeling).chain(library.words.values().map(|words| &words.feeling));
    for feeling in feelings.flatten() {
        assert!(library.feeling.contains_key(feeling), "{feeling}");
    }
}

#[test]
fn a_command_is_for_whoever_is_called() {
    check(
        "[Ada, open the door. Sit down, Ben. Look at Ben, Ada. Ben, please raise your hand. Stand up, everyone.]",
        expect![[r#"
            ADA open door
            BEN sit
            ADA look To BEN
            BEN halt
            ADA stand
            + BEN stand
        "#]],
    );
}

#[test]
fn unknown_words_are_named_and_directions_are_tallied() {
    let understanding = read("ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\n[Ben shurgs and glorps.]\n\n[Ada sits.]\n");
    let unknown = understanding.scenes[0].directions[0].unknown.iter().map(|it| (&*it.word, it.nearest.as_deref()));
    assert_eq!(unknown.collect::<Vec<_>>(), [("shurgs", Some("shrugs")), ("glorps", None)]);
    assert_eq!(footlights_english::Tally::of(&understanding.scenes).share(), Some(0.5));
}

#[test]
fn shorthand_names_the_parts_of_the_stage() {
    check(
        "[Ada X DSL. Ben Xs DR. Ada crosses US. Ben sits R. of the table. Ada goes above the sofa. Ben comes to \
         the front of the stage.]",
        expect![[r#"
            ADA cross To Some(0.75) Some(-0.75)
            BEN cross To Some(-0.75) Some(-0.75)
            ADA cross To None Some(0.75)
            BEN sit Beside table
            ADA cross Behind sofa
            BEN cross To None Some(-0.75)
        "#]],
    );
}

#[test]
fn the_other_and_the_latter_are_people() {
    check(
        "[Ada nods to Ben. The latter bows. Ada sits, and the other kneels. Both laugh.]",
        expect![[r#"
            ADA nod To BEN
            BEN bow
            ADA sit
            BEN kneel
            BEN laugh
            + ADA laugh
        "#]],
    );
}

#[test]
fn a_part_of_the_body_acts_for_its_owner() {
    check(
        "[Ada rises, her eyes closed. Her arm drops. Ben's eyes fall on the letter. She takes his hand.]",
        expect![[r#"
            ADA stand
            ADA gesture
            BEN look To letter
            ADA take-hands BEN
        "#]],
    );
}

#[test]
fn an_owner_who_is_new_joins_a_prose_scene() {
    let understanding = read("Ben's shirt is blue. He sits.\n");
    let scene = &understanding.scenes[0];
    assert_eq!(scene.brief.company[0].phrases, ["blue shirt"]);
    assert_eq!(list(&scene.intents), "BEN sit\n");
}

#[test]
fn a_name_may_be_a_word_as_well() {
    check_whole(
        "Bob sits. Mark and Rose enter. John and Bill enter. Pat gives the key to Sue.",
        expect![[r#"
            ["BOB", "MARK", "ROSE", "JOHN", "BILL", "PAT", "SUE"] ["key"]
            BOB sit
            MARK enter
            + ROSE enter
            JOHN enter
            + BILL enter
            PAT give key To SUE
        "#]],
    );
    check_whole(
        "Bill.",
        expect![[r#"
            ["BILL"] []
        "#]],
    );
    check_whole(
        "Will, sit down. Dawn breaks. Ada takes a rose and the bill.",
        expect![[r#"
            ["WILL", "ADA"] ["rose", "bill"]
            WILL sit
            cue
            ADA take rose
            ADA take bill
        "#]],
    );
}

#[test]
fn prose_casts_names_that_it_has_never_met() {
    check_whole(
        "Zed and Tom enter. Sam's shirt is blue. Drax's hair is red. Tom gives the key to Brix and looks at Oona. He comes from Lisbon.",
        expect![[r#"
            ["ZED", "TOM", "SAM", "DRAX", "BRIX", "OONA"] ["key"]
            ZED enter
            + TOM enter
            TOM give key To BRIX
            TOM look To OONA
            TOM cross
        "#]],
    );
}

#[test]
fn a_name_that_is_nearly_in_the_cast_means_the_likeliest() {
    check(
        "PORTER1. So.\n\nPORTER2. So.\n\nMISSFENWICK. So.\n\n[PORTER2 rises, PORTER goes to the door, gives PORTER1 the key. Fenwick nods. MISSFENWIK bows.]",
        expect![[r#"
            PORTER1 says
            PORTER2 says
            MISSFENWICK says
            PORTER2 stand
            PORTER2 cross To door
            PORTER2 give key To PORTER1
            MISSFENWICK nod
            MISSFENWICK bow
        "#]],
    );
}

#[test]
fn a_title_calls_whoever_it_must_mean() {
    check_whole(
        "Characters:\n\nANN, a widow\n\nTOM, her son\n\nEVE, his sister\n\nSID, a clerk\n\nACT I\n\n[Enter Ann, Tom, Eve and Sid.]\n\nTOM. Well.\n\nSID. Yes, my good lord.\n\nANN. Sit, my son.\n\nEVE. No, sir.\n\nTOM. Hush, sister.\n\nEVE. Good Sid, go.\n\nSID. I will, madam.",
        expect![[r#"
            ["ANN", "TOM", "EVE", "SID"] []
            ANN enter
            + TOM enter
            + EVE enter
            + SID enter
            TOM says
            SID says to TOM
            ANN says to TOM
            EVE says
            TOM says to EVE
            EVE says to SID
            SID says to EVE
        "#]],
    );
}

#[test]
fn counted_strangers_come_and_go() {
    check(
        "[Enter two Musicians.]\n\nADA. Play.\n\n[Exeunt Musicians.]\n\nBEN. So.",
        expect![[r#"
            MUSICIAN 1 enter
            + MUSICIAN 2 enter
            ADA says
            MUSICIAN 1 exit
            + MUSICIAN 2 exit
            BEN says
        "#]],
    );
}

#[test]
fn a_name_after_then_does_the_same() {
    check(
        "[Ada sits down, then Ben. Ada rises, then Ben.]",
        expect![[r#"
            ADA sit
            BEN sit
            ADA stand
            BEN stand
        "#]],
    );
}

#[test]
fn the_ghost_of_the_king_is_not_the_king() {
    let play = "DRAMATIS PERSONAE\n\nKING\nThe GHOST of the late king\n\nACT I\n\nKING. So.\n\nGHOST. So.\n\n[The King kneels.]\n";
    assert!(list(&read(play).scenes[0].intents).ends_with("KING kneel\n"));
}

#[test]
fn an_animal_that_is_seen_joins_the_cast() {
    check_whole(
        "ADA. Well.\n\n[A dog enters and lies by the fire. The black cat sits on the chair. A bird flies to the window.]\n\n\
         ADA. So.\n\n[A horse neighs outside. Ada looks at the dog.]\n",
        expect![[r#"
            ["ADA", "DOG", "CAT", "BIRD"] ["fire", "chair", "window"]
            ADA says
            DOG enter
            DOG lie Beside fire
            = CAT sit On chair
            BIRD run To window
            ADA says
            "A horse neighs outside."
            ADA look To DOG
        "#]],
    );
}

#[test]
fn someone_is_a_ghost_only_where_they_enter_as_one() {
    let play = read(
        "ACT I\n\nADA. Well.\n\nFINCH. Goodbye.\n\nACT II\n\nADA. Alone.\n\n[Enter the Ghost of Finch.]\n\nFINCH. Cold.\n",
    );
    let is_ghost = |portraits: &[footlights_world::Portrait]| {
        portraits.iter().any(|it| it.name == "FINCH" && it.phrases.iter().any(|phrase| phrase.contains("ghost")))
    };
    assert!(is_ghost(&play.scenes[1].brief.company));
    assert!(!is_ghost(&play.scenes[0].brief.company) && !is_ghost(&play.portraits));
}

#[test]
fn a_style_after_a_name_is_nobody_else() {
    let play = "ADA. Well.\n\nBEN. So.\n\n[Exeunt.]\n\n[Enter Ada, Queen of the May, and Ben the King of Hearts.]\n\nADA. Well.\n";
    let company = &read(play).scenes[0].brief.company;
    assert_eq!(company.iter().map(|it| it.name.as_str()).collect::<Vec<_>>(), ["ADA", "BEN"]);
}
