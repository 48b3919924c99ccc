//! Sets as a user meets them: their light, their stand-ins, and the things that a folder adds.

mod events;
mod lights;
mod models;
mod stand_ins;

use footlights::{Library, Play, Production, ProductionOptions, Report, Section, Size};
use serde_json::Value;

/// Ada and Ben in a study, at an hour, with these directions.
fn produce(hour: &str, directions: &str, library: &Library) -> Production {
    let script = format!("INT. STUDY - {hour}\n\nAda and Ben are standing.\n\nADA\nWell.\n\n{directions}\n");
    production_of(&script, library)
}

fn production_of(script: &str, library: &Library) -> Production {
    Production::new(Play::read_with(script.as_bytes(), library).unwrap(), ProductionOptions::default()).unwrap()
}

/// The first scene, as it is saved.
fn scene(production: &Production) -> Value {
    let mut json = Vec::new();
    production.write(Report::PerformanceJson, &mut json).unwrap();
    serde_json::from_slice::<Value>(&json).unwrap()["scenes"][0].take()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_sheet_shows_a_thing_being_opened_and_a_place_at_each_hour() {
    let size = Size::new(64, 48).unwrap();
    for (section, name, count) in [(Section::Things, "wardrobe", 3), (Section::Places, "cell", 4)] {
        let sheet = Library::default().sheet(section, &[name.to_owned()], size).unwrap();
        let (width, row) = (sheet.width() as usize * 4, sheet.height() as usize * 11 / 20);
        let frames: Vec<_> = sheet.rgba()[row * width..][8 * 4..width].chunks(72 * 4).collect();
        assert!(frames.len() == count && frames.windows(2).all(|pair| pair[0] != pair[1]), "{name}");
    }
}

#[test]
fn the_drawer_is_that_of_the_desk_that_was_spoken_of() {
    let scene = scene(&produce("DAY", "Ada goes to the desk. She opens the drawer.", &Library::default()));
    let opened = list(&scene["steps"]).iter().find_map(|step| step["effect"]["swing"]["door"].as_u64()).unwrap();
    assert_eq!(scene["set"]["things"][opened as usize]["kind"], "desk");
}
