//! Where and when whole scripts are taken to be.

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_world::{Dice, Set};

use crate::{Cast, SetFile, furnish};

const TALK: &str = "ADA. Well.\n\nBEN. Well.\n\nADA. So.\n\nBEN. So.\n";

fn sets(text: &str, period: &str) -> Vec<Set> {
    let (library, (script, _)) = (Library::builtin(), footlights_script::read(text.as_bytes()).unwrap());
    let scenes = footlights_english::understand(&script, library).scenes;
    scenes.iter().map(|scene| furnish(&scene.brief, period, &SetFile::default(), library, Dice::new(0))).collect()
}

fn listing(text: &str, period: &str) -> String {
    sets(text, period).iter().map(|set| format!("{} {}\n", set.places[0].kind, set.hour.name())).collect()
}

/// Checks a play that has an act for each of `settings`.
fn check_acts(settings: &[&str], period: &str, expected: Expect) {
    let act = |(index, setting)| format!("ACT {}\n\n{setting}\n\n{TALK}\n", index + 1);
    expected.assert_eq(&listing(&settings.iter().enumerate().map(act).collect::<String>(), period));
}

fn screenplay(headings: &[&str]) -> String {
    headings.iter().map(|heading| format!("{heading}\n\nADA\nWell.\n\n")).collect()
}

#[test]
fn an_address_gives_way_to_the_room() {
    let settings = [
        "A small island in the north. A kitchen, with a dresser and a stove.",
        "A small island in the north. A cottage stands on the cliff.",
        "The Mill Street office.",
        "Mill Street. A shop on the corner.",
        "The Rose Garden. The house is at the back.",
        "The palace garden.",
        "A room in what was once a chapel.",
    ];
    check_acts(
        &settings,
        "victorian",
        expect![[r#"
        kitchen day
        beach day
        office day
        street day
        garden day
        garden day
        plain-room day
    "#]],
    );
}

#[test]
fn a_scene_before_a_building_is_out_of_doors() {
    let settings =
        ["Before the castle.", "Before dawn in the castle.", "Outside a tavern. 10.30 p.m.", "A hall in the palace."];
    check_acts(
        &settings,
        "renaissance",
        expect![[r#"
        battlements day
        castle-hall dawn
        street night
        castle-hall day
    "#]],
    );
}

#[test]
fn a_scene_that_names_no_place_carries_on() {
    check_acts(
        &["A wood. Night.", "An hour later.", "The next morning.", "A room."],
        "victorian",
        expect![[r#"
        wood night
        wood night
        wood day
        plain-room day
    "#]],
    );
    let headings = ["EXT. FARM - NIGHT", ".LATER", "INT. KITCHEN - CONTINUOUS", "EXT. CHURCH - DAY", "INT. CAR"];
    expect![[r#"
        farmyard night
        farmyard night
        kitchen night
        churchyard day
        lay-by day
    "#]]
    .assert_eq(&listing(&screenplay(&headings), "modern"));
}

#[test]
fn the_lines_and_the_company_tell_what_nothing_else_does() {
    let scene = |number, who: &str, line| {
        format!("SCENE {number}\n\nEnter {who} and BEN.\n\n{who}. {line}\n\nBEN. {line}\n\nExeunt.\n\n")
    };
    let scenes =
        [scene(1, "KING", "Well."), scene(2, "ADA", "Well."), scene(3, "KING", "This wood is cold. Good night.")];
    expect![[r#"
        castle-hall day
        drawing-room day
        wood night
    "#]]
    .assert_eq(&listing(&scenes.concat(), "renaissance"));
}

#[test]
fn a_room_is_plain_unless_something_makes_it_a_home() {
    let settings = [
        "A room.",
        "A room in the doctor's house.",
        "A room, elegantly furnished.",
        "A room. A sofa L.",
        "A squalid room in an old house.",
    ];
    check_acts(
        &settings,
        "victorian",
        expect![[r#"
        plain-room day
        drawing-room day
        drawing-room day
        drawing-room day
        plain-room day
    "#]],
    );
    let headings =
        ["INT. SOMEWHERE COLD", "INT. ADA'S FLAT", "INT. ADA'S ROOM", "EXT. PIKE AND SONS", "EXT. ADA'S HOUSE"];
    expect![[r#"
        plain-room day
        living-room day
        bedroom day
        street day
        house-front day
    "#]]
    .assert_eq(&listing(&screenplay(&headings), "modern"));
}

#[test]
fn a_setting_may_be_slow_to_name_its_place() {
    let settings = [
        "A long low room, with nobody in it and not much to be said for it. It has a barn door. This is the net loft.",
        "A long low room, comfortably furnished by people who have time to spare. It was the net loft.",
        "A shed by the quay.",
        "The quay. A shed at the back.",
        "Close to the docks, the interior of a large room on the first floor of an old building, which is a union hall.",
    ];
    check_acts(
        &settings,
        "victorian",
        expect![[r#"
        boathouse day
        drawing-room day
        workshop day
        harbour day
        meeting-hall day
    "#]],
    );
    let play = format!("ACT I\n\nDarkness.\n\nADA. Who is it?\n\n[The curtain rises on a stable.]\n\n{TALK}");
    assert_eq!(sets(&play, "victorian")[0].places[0].kind, "stable");
    let found = |words: &str| {
        let play = format!("ACT I\n\nA cellar.\n\n{TALK}\nACT II\n\nThe next day.\n\n[{words}]\n\n{TALK}");
        sets(&play, "victorian").remove(1).places.remove(0).kind
    };
    assert_eq!(["Ada is alone in the attic.", "Ada is heard in the attic."].map(found), ["attic", "cellar"]);
}

#[test]
fn a_room_takes_after_its_building() {
    let settings = ["The parlour of the Pikes' farmhouse.", "A cabin on a liner.", "The hall. A door to the office."];
    check_acts(
        &settings,
        "victorian",
        expect![[r#"
        farm-parlour day
        below-decks day
        hall day
    "#]],
    );
    let headings =
        ["INT. HOSPITAL - HALLWAY", "INT. COLLEGE LIBRARY", "EXT. MEADOW BY THE ROAD", "EXT. FARM - BY THE RIVER"];
    expect![[r#"
        corridor day
        library day
        field day
        riverbank day
    "#]]
    .assert_eq(&listing(&screenplay(&headings), "modern"));
}

#[test]
fn a_scene_goes_back_to_the_set_that_it_names() {
    let acts = [
        ("FIRST", "A shop."),
        ("SECOND", "The dining-room."),
        ("THIRD", "The scene is the same, in all but the hour, as that of the First Act."),
        ("FOURTH", "The same room in which they dined."),
        ("FIFTH", "Before the castle."),
        ("SIXTH", "Another part of the castle."),
    ];
    let play: String = acts.iter().map(|(number, setting)| format!("{number} ACT\n\n{setting}\n\n{TALK}\n")).collect();
    expect![[r#"
        shop day
        dining-room day
        shop day
        dining-room day
        battlements day
        battlements day
    "#]]
    .assert_eq(&listing(&play, "victorian"));
}

#[test]
fn a_place_has_its_own_cage_and_its_own_bars() {
    let kind_of = |setting: &str, noun: &str| {
        let set = sets(&format!("ACT I\n\n{setting}\n\n{TALK}\n[Ada goes to the {noun}.]\n"), "victorian").remove(0);
        set.things.into_iter().find(|it| it.name == noun).map(|it| it.kind).unwrap_or_default()
    };
    assert_eq!([kind_of("The lion house.", "cage"), kind_of("A kitchen.", "cage")], ["animal-cage", "birdcage"]);
    assert_eq!([kind_of("A prison.", "bar"), kind_of("A tavern.", "bar")], ["cell-bars", "bar"]);
    assert_eq!([kind_of("A car park.", "window"), kind_of("A garden.", "window")], ["", "window"]);
}

#[test]
fn a_part_of_something_is_no_block() {
    let set = &sets("Ada holds the hem. She picks up the whistle. She sits on the can.", "victorian")[0];
    let kind = |name| set.things.iter().find(|it| it.name == name).map(|it| it.kind.as_str());
    assert_eq!(["hem", "whistle", "can"].map(kind), [None, Some("pea-whistle"), Some("stool")]);
}

#[test]
fn a_heading_furnishes() {
    let has_a_piano = |heading| sets(&screenplay(&[heading]), "modern")[0].things.iter().any(|it| it.kind == "piano");
    assert!(has_a_piano("INT. KITCHEN - AT THE PIANO - DAY"));
    assert!(!has_a_piano("INT. PIANO SHOP - DAY"));
}

#[test]
fn a_loose_word_brings_nothing_from_a_later_age() {
    let text = format!("ACT I\n\nA study. There is a keyboard on the desk.\n\n{TALK}");
    let has_a_computer = |period| sets(&text, period)[0].things.iter().any(|it| it.kind == "computer");
    assert_eq!(["modern", "victorian"].map(has_a_computer), [true, false]);
}

#[test]
fn a_prop_with_no_shape_is_shown_by_its_like() {
    let set = &sets("Ada picks up the petticoat. She picks up the astrolabe.", "victorian")[0];
    let kind = |name| set.things.iter().find(|it| it.name == name).map(|it| it.kind.as_str());
    assert_eq!(["petticoat", "astrolabe"].map(kind), [Some("blanket"), Some("astrolabe")]);
}

#[test]
fn people_are_dressed_for_where_they_are_first_seen() {
    let wears = |setting: &str, garment: &str| {
        let text = format!("ACT I\n\n{setting}\n\n{}", TALK.replace("BEN", "JUDGE PIKE"));
        let (library, (script, _)) = (Library::builtin(), footlights_script::read(text.as_bytes()).unwrap());
        let play = footlights_english::understand(&script, library);
        let cast = Cast::new(&play.portraits, "TIME: 1890", &SetFile::default(), library, Dice::new(0));
        cast.company(&play.scenes[0].brief).iter().flat_map(|it| &it.costume.garments).any(|it| it.kind == garment)
    };
    assert!(wears("A cottage.", "headscarf") && !wears("A parlour.", "headscarf"));
    assert!(wears("A courtroom.", "judges-wig") && !wears("A parlour.", "judges-wig"));
}
