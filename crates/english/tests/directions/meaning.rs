//! What a direction asks for.

use expect_test::expect;

use super::*;

#[test]
fn entrances_and_exits_take_lists_and_areas() {
    check(
        "[Enter Mrs. Finch and a servant, L. Ada crosses down R.C. Exeunt all but Ada.]",
        expect![[r#"
        MRS. FINCH enter To Some(0.75) None
        + SERVANT enter To Some(0.75) None
        ADA cross To Some(-0.4) Some(-0.75)
        BEN exit
        + MRS. FINCH exit
        + SERVANT exit
    "#]],
    );
}

#[test]
fn a_speaker_finishes_before_leaving_and_comes_back_to_speak() {
    check(
        "BEN. [Going out.] Good night, Ada.\n\nBEN. [Off.] It is raining.\n\nBEN. I shall stay.",
        expect![[r#"
            BEN says to ADA
            BEN exit
            BEN says off
            BEN enter
            BEN says
        "#]],
    );
}

#[test]
fn a_screenplay_gives_looks_and_props_but_no_figures_of_speech() {
    let understanding = read(
        "INT. OFFICE - DAY\n\nNORA, 40s and elegant, sits at a desk. A red book lies on the table.\n\n\
         She takes the plunge. Her brother TOM (17) comes in with a letter.\n\nNORA\nWell?\n\nTOM\nNo.\n",
    );
    let scene = &understanding.scenes[0];
    let mut listing = list(&scene.intents);
    for portrait in &scene.brief.company {
        writeln!(listing, "{} is {:?}", portrait.name, portrait.phrases).unwrap();
    }
    for thing in &scene.brief.things {
        let place = thing.placed;
        writeln!(listing, "{} {place:?} {:?}", thing.description.noun, thing.carried_by).unwrap();
    }
    expect![[r#"
        = NORA sit To desk
        "She takes the plunge."
        = TOM take letter
        TOM enter
        NORA says
        TOM says
        NORA is ["40s and elegant"]
        TOM is ["brother", "17"]
        desk None None
        chair Some(By(At, 0)) None
        book Some(By(On, 3)) None
        table None None
        letter None Some("TOM")
    "#]]
    .assert_eq(&listing);
}

#[test]
fn things_that_are_brought_on_are_in_hand_before_the_entrance() {
    check(
        "[Exit Ben. Enter Cora with a cigarette case. She opens the case.]\n\n[Ben picks up a bag.]\n\n[Enter Ben.]\n\n\
         [Enter Dora, carrying a tray. She hands it to Ada. Ada takes it.]",
        expect![[r#"
            BEN exit
            = CORA take cigarette case
            CORA enter
            CORA open cigarette case
            = BEN take bag
            BEN enter
            = DORA take tray
            DORA enter
            DORA give tray To ADA
        "#]],
    );
}

#[test]
fn what_is_only_heard_likened_or_supposed_is_not_there() {
    let understanding = read(
        "INT. HALL - DAY\n\nADA\nWell.\n\nA piano is heard. Ada paces like a clock. She tries to shield Ben. \
         She tries to open the door.\n\nCLOSE ON a map. Missoula.\n\nBEN\nSo.\n",
    );
    let things: Vec<_> = understanding.scenes[0].brief.things.iter().map(|it| it.description.noun.as_str()).collect();
    assert!(things.contains(&"door"));
    assert!(!["piano", "clock", "shield"].iter().any(|thing| things.contains(thing)), "{things:?}");
    assert_eq!(understanding.portraits.len(), 2);
}

#[test]
fn a_scene_opens_with_people_in_their_places() {
    let understanding = read(
        "INT. HALL - DAY\n\nBen paces. Ada is juggling at the table. CORA, 60, sits on the sofa.\n\nADA\nSo.\n\nBEN\nSo.\n",
    );
    expect![[r#"
        = ADA cross To table
        = CORA sit On sofa
        BEN pace
        "Ada is juggling at the table."
        ADA says
        BEN says
    "#]]
    .assert_eq(&list(&understanding.scenes[0].intents));
}

#[test]
fn a_description_of_the_set_and_its_people_leaves_nothing_unread() {
    let understanding = read(
        "The people in this scene are Zib and Nora. Nora's coat is dark blue. She's right-handed. There's a sofa at \
         stage right. It's facing the audience. The sofa's green. The sofa's facing Zib.\n",
    );
    let scene = &understanding.scenes[0];
    assert_eq!(scene.directions[0].unread, [""; 0]);
    assert_eq!(scene.brief.discovered, ["ZIB", "NORA"]);
    assert_eq!(scene.brief.company[1].phrases, ["right-handed", "dark blue coat"]);
}

#[test]
fn a_verb_with_no_sense_to_fit_is_business_or_a_gesture() {
    check(
        "[Ada fixes the lamp. Ben checks his nails. Ada knows the book. Ben walks up and down the room. Ada \
         stops.]",
        expect![[r#"
            ADA use lamp
            BEN gesture
            "Ada knows the book."
            BEN pace
        "#]],
    );
}

#[test]
fn idioms_are_told_from_their_literal_twins() {
    check(
        "[Ada bursts out laughing. Ben goes to the bed. Ada goes to sleep. Ben makes a rush for the door.]\n\n\
         ADA. [Rings.] Well.",
        expect![[r#"
            ADA laugh
            BEN cross To bed
            "Ada goes to sleep."
            BEN run Towards door
            ADA ring
            ADA says
        "#]],
    );
}

#[test]
fn a_follower_does_as_the_leader_has_done() {
    check(
        "[Cy enters, carrying a lamp. He is followed by Dan, Dan carries a rope.]\n\nCY. So.\n\nDAN. So.\n\n[Cy crosses to the sofa, Cy is followed by Dan.]\n\n[Cy exits. Dan follows.]",
        expect![[r#"
            = CY take lamp
            CY enter
            = DAN take rope
            DAN enter
            CY says
            DAN says
            CY cross To sofa
            DAN cross To CY
            CY exit
            + DAN exit
        "#]],
    );
    check(
        "[TOM enter center, TOM is followed by SID, TOM crosses to the steps, and watch him.]\n\nTOM. So.\n\nSID. So.",
        expect![[r#"
            TOM enter To Some(0.0) None
            SID enter
            TOM cross To steps
            TOM look To BEN
            TOM says
            SID says
        "#]],
    );
}

#[test]
fn a_move_ends_at_the_last_of_its_places() {
    check(
        "[Ben goes behind the sofa over to the desk. Ada goes past the table to the window. Ben goes to the chair by the window. Ada goes round the fence down into the ditch.]",
        expect![[r#"
            BEN cross To desk
            ADA cross To window
            BEN cross To chair
            ADA cross In ditch
        "#]],
    );
}

#[test]
fn figures_of_speech_move_nobody() {
    check(
        "ADA. [Comes up with an idea.] So. [Appears buried in thought.] So. [Resentment creeping in.] So. [Comes up with a fib.] No.",
        expect![[r#"
            ADA feel (surprise)
            ADA says (surprise)
            ADA feel (doubt)
            ADA says (doubt)
            ADA says (anger)
            "Comes up with a fib."
            ADA says (anger)
        "#]],
    );
}

#[test]
fn one_act_is_not_taken_for_two() {
    check(
        "[Ben throws the key, back down in the trough. He crosses left, and stands over his spade. He puts a trunk on the table.]",
        expect![[r#"
            BEN throw key In trough
            BEN cross To Some(0.75) None
            BEN put trunk On table
        "#]],
    );
}

#[test]
fn what_is_shown_is_not_offered() {
    check(
        "[Ben takes the letter and shows it to Ada. She politely refuses it. He turns his back.]",
        expect![[r#"
            BEN take letter
            BEN show letter To ADA
            ADA decline To letter (calm)
            BEN turn AwayFrom ADA
        "#]],
    );
}

#[test]
fn it_is_no_longer_what_was_put_down() {
    check(
        "[Ben puts the lamp on the stool, crosses to the trough and looks into it. Ada takes the letter, goes to the window and looks at it.]",
        expect![[r#"
            BEN put lamp On stool
            BEN cross To trough
            BEN look In trough
            ADA take letter
            ADA cross To window
            ADA look To letter
        "#]],
    );
}

#[test]
fn a_voice_from_behind_a_door_stays_there() {
    check(
        "CY. [Behind the door.] Ada?\n\nADA. Yes.\n\nCY. Come out.\n\nDAN. [Outside.] Do.\n\nADA. [Behind the sofa.] No.",
        expect![[r#"
            CY says off to ADA
            ADA says
            CY says off
            DAN says off
            = ADA cross Behind sofa
            ADA says
        "#]],
    );
}

#[test]
fn a_line_may_be_said_aside_or_whispered() {
    check(
        "ADA. [Aside.] Poor Ben!\n\nBEN. [Aside to Ada.] Hush. [Aloud.] Well.\n\nADA. [Whispers.] So.\n\nBEN. [In an undertone.] So.\n\nADA. [Whispering to Ben.] So.\n\nBEN. [To himself.] So.\n\nADA. [Takes a book and puts it aside.] So.\n\nBEN. [Aside, to Ada.] So.",
        expect![[r#"
            ADA says aside
            BEN look To ADA
            BEN says aside to ADA
            BEN says
            ADA whispers
            BEN whispers
            ADA look To BEN
            ADA whispers to BEN
            BEN says aside
            ADA take book
            ADA put book
            ADA says
            BEN look To ADA
            BEN says aside to ADA
        "#]],
    );
}

#[test]
fn whoever_hides_is_still_on_stage() {
    check(
        "[Ben hides behind the arras. Ada goes behind the screen. Ben stands aside. Ada goes behind the sofa.]\n\nBEN. So. [Retires with Ada.]\n\nADA. So.\n\nBEN. So. [Retires.]",
        expect![[r#"
            BEN hide Behind arras
            ADA hide Behind screen
            BEN hide
            ADA cross Behind sofa
            BEN says
            BEN hide
            + ADA hide
            ADA says
            BEN says
            BEN exit
        "#]],
    );
}

#[test]
fn a_seat_is_not_what_one_turns_to() {
    check(
        "[Ben sits in his pyjamas on the floor.]\n\nADA. [Turning around on her stool.] So.",
        expect![[r#"
            BEN sit On Floor
            ADA turn
            ADA says
        "#]],
    );
}

#[test]
fn whoever_comes_in_opens_the_door() {
    check(
        "[The door opens, and Mrs Finch comes in.]\n\nADA. So.\n\n[The door opens.]",
        expect![[r#"
            MRS FINCH enter
            ADA says
            "The door opens."
        "#]],
    );
}

#[test]
fn a_thing_that_cannot_be_drawn_is_noted() {
    let script = "ACT I\n\n[A sofa on the left. A brass orrery stands by the window.]\n\nADA. So.\n\nBEN. So.\n";
    let understanding = read(script);
    let notes: Vec<_> = understanding.scenes[0].diagnostics.iter().map(|note| note.message.as_str()).collect();
    assert!(notes.contains(&"\"orrery\" is not a thing that can be drawn, so it is left out of the set"), "{notes:?}");
}

#[test]
fn a_part_of_the_stage_is_somewhere_to_be() {
    check(
        "[Ada is down left. Ben stands R.C.]",
        expect![[r#"
        = ADA cross To Some(0.75) Some(-0.75)
        = BEN cross To Some(-0.4) None
    "#]],
    );
    assert_eq!(list(&read("Flo is sitting.").scenes[0].intents), "= FLO sit\n");
}
