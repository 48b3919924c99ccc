//! Sets as a user meets them: their light, their stand-ins, and the things that a folder adds.

mod lights;
mod models;
mod stand_ins;

use footlights::{Library, Play, Production, ProductionOptions, Report};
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
