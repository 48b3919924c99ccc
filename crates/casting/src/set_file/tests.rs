use expect_test::{Expect, expect};
use footlights_library::Library;

use super::*;

/// Each of `files` is refused.
fn check_errors(files: &[&str], expected: Expect) {
    let errors = files.iter().map(|text| format!("{}\n", SetFile::parse(text).unwrap_err()));
    expected.assert_eq(&errors.collect::<String>());
}

#[test]
fn every_key_is_read() {
    let text = r##"
        format = 1
        pace = "Fast"
        period = "victorian"
        stage = { width = 10, depth = 6.5, place = "garden", hour = "night" }

        [[character]]
        name = "Mrs. O'Dell"
        at = [4.6, -3]
        facing = -90
        importance = 3
        holding = ["fan"]
        gender = "female"
        age = 61
        height = 1.6
        looks = "stout, in green"
        handed = "left"

        [[prop]]
        name = "fan"
        colour = "#102030"

        [[mark]]
        name = "the old seat"
        at = [0, 1]
        facing = 180
        kind = "bench"
    "##;
    let file = SetFile::parse(text).unwrap();
    assert_eq!((file.pace, file.period.as_deref()), (Pace::Fast, Some("victorian")));
    let StagePin { width, depth, place, hour, .. } = file.stage.clone();
    assert_eq!((width, depth, place.as_deref(), hour), (Some(10.0), Some(6.5), Some("garden"), Some(Hour::Night)));
    let expected = CharacterPin {
        name: "Mrs. O'Dell".into(),
        at: Some(Point::new(4.6, -3.0)),
        facing: Some(Facing(270.0)),
        importance: Some(3),
        holding: vec!["fan".into()],
        gender: Some(Gender::Female),
        age: Some(61.0),
        height: Some(1.6),
        looks: Some("stout, in green".into()),
        handed: Some(Hand::Left),
        line: 8,
        ..CharacterPin::default()
    };
    assert_eq!(file.character("MRSODELL"), Some(&expected));
    assert_eq!(file.prop("Fan").unwrap().colour, Some(Colour::hex(0x102030)));
    assert_eq!(file.mark("The Old-Seat").unwrap().kind.as_deref(), Some("bench"));
    assert_eq!(SetFile::parse(&format!("\u{feff}{}", text.replace('\n', "\r\n"))), Ok(file));
}

#[test]
fn an_empty_file_pins_nothing() {
    let file = SetFile::parse("").unwrap();
    assert_eq!((file.tempo(), file.characters.len(), file.stage.width), (1.0, 0, None));
}

#[test]
fn wrong_keys_get_a_suggestion() {
    check_errors(
        &[
            "[stage]\nwidht = 3",
            "[[characters]]\nname = 'A'",
            "[[prop]]\nname = 'fan'\ncolor = '#102030'",
            "[[prop]]\nnmae = 'fan'",
            "[stage]\npace = 'slow'",
            "format = 2\nweather = 'wet'",
        ],
        expect![[r#"
            line 2: [stage] has no key `widht`
            hint: did you mean `width`?
            line 1: the set file has no key `characters`
            hint: did you mean `character`?
            line 3: [[prop]] has no key `color`
            hint: did you mean `colour`?
            line 2: [[prop]] has no key `nmae`
            hint: did you mean `name`?
            line 2: [stage] has no key `pace`
            hint: move it to the top of the file, above every heading
            line 1: this set file is in format 2, and this version reads formats up to 1
            hint: use a newer version of Footlights
        "#]],
    );
}

#[test]
fn a_region_has_a_name_a_middle_and_a_size() {
    let shelters =
        "{ name = 'shelter', at = [10, 0], size = [10, 5] }, { name = 'Shelter', at = [0, 0], size = [3, 3] }";
    let regions = SetFile::parse(&format!("units = 'feet'\nregion = [{shelters}]")).unwrap().regions;
    assert!(regions.len() == 2 && regions[0].mark.footprint().corners()[2].abs_diff_eq([4.572, 0.762].into(), 1e-4));
    check_errors(
        &[
            "[[region]]\nname = 'queue'\nat = [1, 2]",
            "[[region]]\nname = 'queue'\nat = [1, 2]\nsize = 4",
            "[[region]]\nname = 'queue'\nat = [1, 2]\nsize = [4, -1]",
            "[[region]]\nname = 'queue'\nat = [1, 2]\nradius = 4",
            "[[mark]]\nname = 'Queue'\nat = [0, 0]\n[[region]]\nname = 'queue'\nat = [1, 2]\nsize = [4, 4]",
            "[stage]\nwidth = 10\n[[region]]\nname = 'queue'\nat = [30, 2]\nsize = [4, 4]",
        ],
        expect![[r#"
            line 1: the region "queue" has no `size`
            hint: add a line like `size = [6, 4]`
            line 4: `size` cannot be 4
            hint: write a width and a depth in metres, like [3, 2]
            line 4: `size` cannot be -1
            hint: write a number of metres from 0.6 to 200
            line 4: [[region]] has no key `radius`
            hint: use one of name, at, size, scene
            line 5: "queue" is already among the regions, marks, entrances and levels, on line 2
            hint: merge the two entries, or rename one
            line 5: the region "queue" is far off the stage
            hint: move it (`at` is its middle, from centre stage), or make the stage larger
        "#]],
    );
}

#[test]
fn wrong_values_are_quoted() {
    check_errors(
        &[
            "pace = 'brisk'",
            "pace = slow",
            "[stage]\nwidth = nan",
            "[stage]\ndepth = 0",
            "[stage]\nwidth = '10'",
            "[character]\nname = 'A'",
            "[[character]]\nname = 'A'\nat = [1]",
            "[[character]]\nname = 'A'\nat = [1, inf]",
            "[[character]]\nname = 'A'\nheight = 180",
            "[[character]]\nname = 'A'\nimportance = 0",
            "[[character]]\nname = 'A'\nholding = 'fan'",
            "[[prop]]\nname = 'fan'\ncolour = 12",
        ],
        expect![[r##"
            line 1: `pace` cannot be 'brisk'
            hint: write "slow" or "medium" or "fast"
            line 1: cannot read `pace = slow`: string values must be quoted, expected literal string
            hint: a set file is TOML: each key once, as `key = value`, with text in double quotes
            line 2: `width` cannot be nan
            hint: write a number of metres from 2 to 200
            line 2: `depth` cannot be 0
            hint: write a number of metres from 2 to 200
            line 2: `width` cannot be '10'
            hint: write a number of metres from 2 to 200
            line 1: `character` cannot be [character]
            hint: write the heading [[character]] on a line of its own, with its keys below
            line 3: `at` cannot be [1]
            hint: write two numbers like [1.5, -2]: metres stage left and upstage of centre
            line 3: `at` cannot be inf
            hint: write a number of metres from -500 to 500
            line 3: `height` cannot be 180
            hint: write a number of metres from 0.6 to 2.6
            line 3: `importance` cannot be 0
            hint: write a whole number from 1 up
            line 3: `holding` cannot be 'fan'
            hint: write a list of props like ["letter"]
            line 3: `colour` cannot be 12
            hint: write a colour like "#a04c3c"
        "##]],
    );
}

#[test]
fn entries_need_names_of_their_own() {
    let crowded: String = (0..5_001).map(|number| format!("[[prop]]\nname = 'cup {number}'\n")).collect();
    check_errors(
        &[
            "[[prop]]\nat = [0, 0]",
            "[[prop]]\nname = '?'",
            "[[mark]]\nname = 'well'",
            "[[character]]\nname = 'Mr Pike'\n[[character]]\nname = 'MR. PIKE'",
            &crowded,
        ],
        expect![[r#"
            line 1: this [[prop]] has no name
            hint: add a line `name = "..."`
            line 2: `name` cannot be '?'
            hint: write a name with a letter or a figure in it
            line 1: the mark "well" has no position
            hint: add one like `at = [1.5, -2]`
            line 4: "MR. PIKE" is already among the characters, on line 2
            hint: merge the two entries, or rename one
            line 10001: a set file can have at most 5000 props and marks
            hint: remove some
        "#]],
    );
}

#[test]
fn misfits_name_the_nearest() {
    let text = "[[character]]\nname = 'Adda'\n[[character]]\nname = 'Pike'\n[[character]]\nname = 'ben'
        [[prop]]\nname = 'perch'\nkind = 'armchiar'\n[[mark]]\nname = 'seat'\nat = [0, 0]\nkind = 'Couch'
        [stage]\nplace = 'kitchn'";
    let text = &format!("period = 'baroque'\n{text}");
    let misfits = SetFile::parse(text).unwrap().misfits(&["ADA", "BEN", "MRS PIKE"], Library::builtin());
    expect![[r#"
        line 1: "baroque" is not a period in the library
        hint: use one of antique, georgian, medieval, mid-century, modern, renaissance, restoration, victorian
        line 3: "Adda" is not in the cast
        hint: did you mean `ADA`?
        line 5: "Pike" is not in the cast
        hint: did you mean `MRS PIKE`?
        line 10: "armchiar" is not a kind of thing in the library
        hint: did you mean `armchair`?
        line 16: "kitchn" is not a kind of place in the library
        hint: did you mean `kitchen`?
    "#]]
    .assert_eq(&misfits.iter().map(|misfit| format!("{misfit}\n")).collect::<String>());
}

#[test]
fn every_length_is_in_the_files_unit() {
    let text = "units = 'feet'
        stage = { width = 40, depth = 20, shape = 'thrust' }
        character = [{ name = 'Ada', at = [10, -5], height = 5 }]
        level = [{ name = 'dais', at = [0, 5], size = [10, 10], height = 2, steps = ['left', { side = 'down', width = 5, at = [9, 0] }] }]";
    let file = SetFile::parse(text).unwrap();
    let (ada, dais) = (&file.characters[0], &file.levels[0].level);
    let steps: Vec<_> = dais.steps.iter().map(|flight| format!("{:.2} {:.2}", flight.head, flight.width)).collect();
    let (width, at, height) = (file.stage.width.unwrap(), ada.at.unwrap(), ada.height.unwrap());
    expect![[r#"Thrust 12.19; [3.05, -1.52] 1.52; [3.05, 3.05] 0.61 ["[1.52, 1.52] 1.20", "[0.76, 0.00] 1.52"]"#]]
        .assert_eq(&format!(
            "{:?} {width:.2}; {at:.2} {height:.2}; {:.2} {:.2} {steps:?}",
            file.stage.shape, dais.size, dais.height
        ));
}

#[test]
fn rules_and_formality_reach_the_stage() {
    let library = Library::builtin();
    let file = SetFile::parse("[rules]\nstay_open = false\nquarrel = 1.5\naside = true\nregrop = 0").unwrap();
    expect![[r#"{"aside": 1.0, "quarrel": 1.5, "stay-open": 0.0}"#]]
        .assert_eq(&format!("{:?}", file.rules_in(library)));
    expect![[r#"
        line 5: "regrop" is not a rule of blocking
        hint: did you mean `regroup`?"#]]
    .assert_eq(&file.misfits(&[], library)[0].to_string());
    assert_eq!(["modern", "victorian"].map(|period| file.reserve(period, library)), [1.0, 1.2]);
    assert_eq!(SetFile::parse("formality = 'informal'").unwrap().reserve("victorian", library), 0.85);
}

#[test]
fn a_stage_that_cannot_be_built_is_refused() {
    let level = |more: &str| format!("stage.depth = 6\n[[level]]\nname = 'dais'\nsize = [3, 2]\nheight = 0.6\n{more}");
    check_errors(
        &[
            "[stage]\nshape = 'oval'",
            "[stage]\nunits = 'feet'",
            "units = 'feet'\n[stage]\nwidth = 4",
            "[rules]\naside = 3",
            "[[character]]\nname = 'A'\nclose_to = ['B']\ndistant_from = ['b']",
            "[[entrance]]\nname = 'porch'",
            &level(""),
            &level("at = [0, 2.5]"),
            &level("at = [0, 2]\nsteps = 'up'"),
            &level("at = [0, 2]\nsteps = ['north']"),
            &level("at = [0, 2]\nsteps = [{ width = 2 }]"),
        ],
        expect![[r#"
            line 2: `shape` cannot be 'oval'
            hint: write "proscenium" or "thrust" or "traverse" or "round"
            line 2: [stage] has no key `units`
            hint: move it to the top of the file, above every heading
            line 3: `width` cannot be 4
            hint: write a number of feet from 6.6 to 656.2
            line 2: `aside` cannot be 3
            hint: write true, false or a strength from 0 to 2
            line 4: "b" is in both `close_to` and `distant_from`
            hint: remove one
            line 1: the entrance "porch" has no position
            hint: add one like `at = [1.5, -2]`
            line 2: the level "dais" has no `at`
            hint: add a line like `at = [0, 2]`
            line 2: the level "dais" goes over the edge of the stage
            hint: move it or make it smaller (`at` is its middle), or make the stage larger
            line 7: the steps of the level "dais" run off the stage
            hint: put them on another side, or leave `steps` out to have them put where there is room
            line 7: `steps` cannot be 'north'
            hint: write "down" or "left" or "up" or "right"
            line 7: this flight of steps has no `side`
            hint: add a line like `side = "down"`
        "#]],
    );
}

#[test]
fn a_name_that_is_given_twice_is_quoted_safely() {
    let entry = format!("[[prop]]\nname = \"\\u001b[2J{}\"\n", "fan ".repeat(500));
    let message = SetFile::parse(&entry.repeat(2)).unwrap_err().message;
    assert!(message.contains("is already among"), "{message:?}");
    assert!(message.len() < 150 && !message.contains(char::is_control), "{message:?}");
}
