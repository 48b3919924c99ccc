//! Descriptions of sets and people, and what is made of them.

use std::fmt::Write;

use expect_test::{Expect, expect};
use footlights_english::{Reading, understand};
use footlights_library::Library;
use footlights_world::{Area, Mention, Outlook, Placing, Reference, Request};

fn read(script: &str) -> Reading {
    let (script, _) = footlights_script::read(script.as_bytes()).unwrap();
    understand(&script, Library::builtin()).scenes.remove(0)
}

/// Checks the things of a play that opens with `setting`.
fn check_setting(setting: &str, expected: Expect) {
    let reading = read(&format!("ACT I\n\n{setting}\n\nADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n"));
    expected.assert_eq(&things(&reading));
}

/// Checks the things of a scene in prose, and which of them each act is for.
fn check_prose(prose: &str, expected: Expect) {
    let reading = read(prose);
    let unread: Vec<_> = reading.directions.iter().flat_map(|direction| &direction.unread).collect();
    assert!(unread.is_empty(), "{unread:?}");
    expected.assert_eq(&(things(&reading) + &acts(&reading)));
}

fn things(reading: &Reading) -> String {
    reading.brief.things.iter().enumerate().map(|(index, mention)| format!("{index} {}\n", show(mention))).collect()
}

fn show(mention: &Mention) -> String {
    let description = &mention.description;
    let placed = mention.placed.map(|placing| match placing {
        Placing::By(side, other) => format!("{side:?} {other}"),
        other => format!("{other:?}"),
    });
    let facing = mention.facing.map(|outlook| match outlook {
        Outlook::Area(towards) => format!("facing {}", area(towards)),
        other => format!("facing {other:?}"),
    });
    let size = description.size.map(|size| if size > 1.0 { "big" } else { "small" }.to_owned());
    let wall = mention.wall.map(|wall| format!("{wall:?} wall"));
    let colour = description.colour.map(String::from);
    let parts = [size, colour, Some(description.noun.clone()), description.area.map(area), wall, placed, facing];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn area(area: Area) -> String {
    let up = area.up.map(|up| if up > 0.0 { "U" } else { "D" });
    let across = area.across.map(|across| match across {
        0.0 => "C",
        0.5.. => "L",
        0.0.. => "LC",
        ..-0.5 => "R",
        _ => "RC",
    });
    up.into_iter().chain(across).collect()
}

fn acts(reading: &Reading) -> String {
    let mut listing = String::new();
    for intent in &reading.intents {
        let Request::Act(act) = &intent.request else { continue };
        write!(listing, "{} {}", act.actor.as_deref().unwrap_or_default(), act.action).unwrap();
        for reference in act.object.iter().chain(act.goal.as_ref().map(|goal| &goal.reference)) {
            match reference {
                Reference::Thing(thing) => {
                    let other = if thing.other { "other " } else { "" };
                    let near = if thing.near.is_some() { " near" } else { "" };
                    let which = thing.mention.map(|index| format!(" #{index}")).unwrap_or_default();
                    write!(listing, " {other}{}{near}{which}", thing.noun).unwrap();
                }
                Reference::Person(name) => write!(listing, " {name}").unwrap(),
                _ => {}
            }
        }
        writeln!(listing, "{}", act.manner.hand.map(|hand| format!(" ({hand:?})")).unwrap_or_default()).unwrap();
    }
    listing
}

#[test]
fn fragments_build_a_set() {
    check_setting(
        "A parlour. Doors R. and L. A window at the back, left. A big round table with three chairs in the middle. \
         Desk with a lamp and a letter down right. Sofa L.C.",
        expect![[r#"
            0 door R
            1 door L
            2 window UL
            3 big round table C
            4 chair At 3
            5 chair At 3
            6 chair At 3
            7 desk DR
            8 lamp On 7
            9 letter On 7
            10 sofa LC
        "#]],
    );
}

#[test]
fn places_may_come_before_their_things() {
    check_setting(
        "In the back wall, a window to the left looks out on the harbour, another to the right. Between the windows \
         hangs a mirror. In the middle of the right-hand wall is a fireplace, and below it a door; on the same side, \
         in the far corner, a plant. On either side of the fireplace, an armchair. Left of the mirror stands a \
         sideboard, on which are a vase and two candles.",
        expect![[r#"
            0 window UL Back wall
            1 window UR Back wall
            2 mirror Between(1, 0)
            3 fireplace R Right wall
            4 door Below 3
            5 plant UR Two wall
            6 armchair Right 3
            7 armchair Left 3
            8 sideboard Left 2
            9 vase On 8
            10 candle On 8
            11 candle On 8
        "#]],
    );
}

#[test]
fn what_cannot_be_built_is_passed_over() {
    check_setting(
        "The room is not cluttered with sofas. On the left is a gloomy recess, and on the right a bookcase with \
         books. A fire burns in the stove. A bench, like a pew, stands under the window. A bell rings.",
        expect![[r#"
            0 bookcase R
            1 stove
            2 bench Under 3
            3 window
            4 bell
        "#]],
    );
}

#[test]
fn the_same_words_twice_are_two_things_and_properties_tell_them_apart() {
    check_prose(
        "There's a chair at stage right. There's a chair upstage left. It is dark green. There is a window. There's \
         an oak chair by the window. There is a small table and a big table. Ada sits on the green chair. Ben goes \
         to the big table. He sits on the chair by the window. Ada goes to the upstage chair. Ben goes to the oak \
         chair. Ada goes to the chair at stage right. Ben goes to the chair. Ada goes to the other table.",
        expect![[r#"
            0 chair R
            1 #2d5539 chair UL
            2 window
            3 chair Beside 2
            4 small table
            5 big table
            ADA sit chair #1
            BEN cross table #5
            BEN sit chair near #3
            ADA cross chair #1
            BEN cross chair #3
            ADA cross chair #0
            BEN cross chair
            ADA cross other table
        "#]],
    );
}

#[test]
fn things_face_places_things_and_people() {
    check_prose(
        "There's a bench at stage right. It's facing the audience. Ada is sitting on it. There's a stool beside \
         Ada. There is an armchair downstage left, facing Ada. There's a desk upstage. The desk faces stage left. \
         The armchair is blue.",
        expect![[r#"
            0 bench R facing Audience
            1 stool Beside 0
            2 #4470ad armchair DL facing Thing(0)
            3 desk U facing L
            ADA sit bench #0
        "#]],
    );
}

#[test]
fn another_is_one_more() {
    check_prose(
        "Ada takes a cup. Ben takes another cup with his left hand.",
        expect![[r#"
        0 cup
        1 cup
        ADA take cup
        BEN take other cup (Left)
    "#]],
    );
}

#[test]
fn people_are_known_by_their_looks_and_moods() {
    check_prose(
        "Ben nods. Ben's shirt is blue. Tom is tall. Tom has red hair. Ada is angry. Mary sits. The man in the \
         blue shirt waves. The tall man looks at the angry woman. The seated woman points at the man with red hair.",
        expect![[r#"
            BEN nod
            ADA become
            MARY sit
            BEN wave
            TOM look ADA
            MARY point TOM
        "#]],
    );
}

#[test]
fn handedness_and_dress_tell_people_apart() {
    check_prose(
        "Tom waves. He's left-handed. Ben nods. Mary bows. Ada sits. She wears a dark red dress. The left-handed man \
         looks at the woman in the red dress.",
        expect![[r#"
            TOM wave
            BEN nod
            MARY bow
            ADA sit
            TOM look ADA
        "#]],
    );
}

#[test]
fn people_and_cues_are_not_taken_for_furniture() {
    let reading = read(
        "ACT I\n\nTwo chairs, left. They are red.\n\nADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n\n\
         [They stand by the window.]\n\n[Sits on the sofa, holding a letter.]\n\n[Bell at back.]\n",
    );
    assert!(reading.directions.iter().rev().skip(1).take(2).all(|direction| !direction.actions.is_empty()));
    let described = reading.brief.things.iter().filter(|mention| mention.described).map(show).collect::<Vec<_>>();
    assert_eq!(described, ["#b8382f chair L"; 2]);
}

#[test]
fn a_figure_of_speech_brings_nothing() {
    let nouns = |direction: &str| {
        let reading = read(&format!("ACT I\n\nADA. Well.\n\nBEN. Well.\n\n[{direction}]\n\nADA. So.\n\nBEN. So.\n"));
        reading.brief.things.into_iter().map(|it| it.description.noun).collect::<Vec<_>>()
    };
    for direction in [
        "Ada is like a hen in the basket.",
        "Ada shouts in the manner of the touts at the bicycle race.",
        "The noise goes on in a peevish note.",
        "The curtain is falling.",
    ] {
        assert_eq!(nouns(direction), [""; 0], "{direction}");
    }
    assert!(nouns("Ada, like a thief, picks up the note.").contains(&"note".to_owned()));
}

#[test]
fn the_same_scene_has_the_same_furniture() {
    let speeches = "ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.";
    let settings = [
        "A study. A letter on a desk, left, and a stool behind the desk.",
        "A garden. A bench right.",
        "Same as Act I; the stool is red.",
        "The same evening.",
    ];
    let acts =
        ["I", "II", "III", "IV"].iter().zip(settings).map(|(act, it)| format!("ACT {act}\n\n{it}\n\n{speeches}\n\n"));
    let (script, _) = footlights_script::read(acts.collect::<String>().as_bytes()).unwrap();
    let scenes = understand(&script, Library::builtin()).scenes;
    expect![[r#"
        0 desk L
        1 #b8382f stool Behind 0
    "#]]
    .assert_eq(&things(&scenes[2]));
    assert!(scenes[2].brief.same_as.as_ref().is_some_and(|setting| setting.contains("study")));
    assert_eq!((scenes[3].brief.things.len(), &scenes[3].brief.same_as), (0, &None));
}

#[test]
fn prose_can_name_its_place_and_hour() {
    let reading = read("The scene is a small kitchen. It is night. Ada waves.");
    assert!(reading.directions.iter().all(|direction| direction.unread.is_empty()));
    assert!(reading.brief.setting.contains("kitchen") && reading.brief.setting.contains("night"));
}

#[test]
fn things_that_do_not_fit_on_a_stage_are_not_listed_without_end() {
    assert!(read(&"There are twelve chairs by the chairs. ".repeat(200)).brief.things.len() < 140);
}

#[test]
fn a_place_may_be_named_with_what_is_in_it() {
    check_setting(
        "A garden, with a bench on the left and a table.",
        expect![[r#"
        0 bench L
        1 table
    "#]],
    );
}

#[test]
fn a_long_description_does_not_stop_a_play() {
    let essay = "The mood of the whole household is that of a ship which has been too long in harbour. ".repeat(8);
    let reading = read(&format!("ACT I\n\nADA. Well.\n\nBEN. So.\n\n[{essay}]\n\nADA. Well.\n\nBEN. So.\n"));
    assert_eq!(reading.intents.iter().filter(|intent| matches!(intent.request, Request::Caption(_))).count(), 2);
}

#[test]
fn a_glimpse_of_someone_who_is_leaving_does_not_bring_them_back() {
    let reading =
        read("ACT I\n\nADA. Well.\n\nBEN. So.\n\n[Ben goes out.]\n\nADA. [Crying as Ben is in the door.] Gone!\n");
    assert_eq!(reading.speeches.last().unwrap().present, ["ADA"]);
}
