//! The keys of a `[[level]]`.

use std::ops::RangeInclusive;

use footlights_world::{Facing, Flight, Level};
use glam::Vec2;

use super::fields::{Field, Result, Table};
use super::misfits::excerpt;
use super::read::{name, point};
use super::{LevelPin, SetFileError, StagePin};

const SIDE_METRES: RangeInclusive<f32> = 0.6..=200.0;
const HEIGHT_METRES: RangeInclusive<f32> = 0.1..=4.0;
const FLIGHT_METRES: RangeInclusive<f32> = 0.8..=200.0;
const USUAL_FLIGHT: f32 = 1.2;
const MOST_FLIGHTS: usize = 8;
/// Each with the way that someone faces who comes down on that side.
const SIDES: [(&str, Facing); 4] =
    [("down", Facing(0.0)), ("left", Facing(90.0)), ("up", Facing(180.0)), ("right", Facing(270.0))];
/// A level may overhang the stage by this much, since a measure in feet is seldom exact.
const OVERHANG: f32 = 0.05;

pub(super) fn level(table: &Table, stage: &StagePin) -> Result<LevelPin> {
    table.allow(&["name", "at", "size", "height", "steps"])?;
    let name = name(table)?;
    let what = format!("the level \"{}\"", excerpt(&name));
    let mut level = Level {
        name,
        centre: table.need("at", &what, "[0, 2]", point)?,
        size: table.need("size", &what, "[3, 2]", size)?,
        height: table.need("height", &what, "0.6", |field| field.length(HEIGHT_METRES))?,
        steps: Vec::new(),
    };
    level.steps = table.read("steps", |field| flights(field, &level))?.unwrap_or_default();

    let half = Vec2::from([stage.width, stage.depth].map(|side| side.unwrap_or(f32::INFINITY))) / 2.0;
    if (level.centre.abs() + level.size / 2.0).cmpgt(half + OVERHANG).any() {
        let hint = "move it or make it smaller (`at` is its middle), or make the stage larger";
        return Err(table.error(format!("{what} goes over the edge of the stage"), hint));
    }
    let foot = |flight: &Flight| flight.head + flight.facing.direction() * (level.treads() + 1) as f32 * Level::TREAD;
    if level.steps.iter().any(|flight| foot(flight).abs().cmpgt(half).any()) {
        let message = format!("the steps of {what} run off the stage");
        let hint = "put them on another side, or leave `steps` out to have them put where there is room";
        return Err(SetFileError { line: table.line_of("steps"), message, hint: hint.to_owned() });
    }
    Ok(LevelPin { level, line: table.line_of("name") })
}

pub(super) fn size(field: Field) -> Result<Vec2> {
    let Some(&[width, depth]) = field.items().as_deref() else {
        return Err(field.refusal(&format!("a width and a depth in {}, like [3, 2]", field.unit().name())));
    };
    Ok(Vec2::new(width.length(SIDE_METRES)?, depth.length(SIDE_METRES)?))
}

fn flights(field: Field, level: &Level) -> Result<Vec<Flight>> {
    let items = field.items().unwrap_or_else(|| vec![field]);
    if !(1..=MOST_FLIGHTS).contains(&items.len()) {
        return Err(field.refusal(&format!("from 1 to {MOST_FLIGHTS} flights, like [\"down\", \"left\"]")));
    }
    items.into_iter().map(|item| flight(item, level)).collect()
}

/// A side, or a table that also says how wide the flight is and how far along.
fn flight(field: Field, level: &Level) -> Result<Flight> {
    let Some(table) = field.table_headed("a flight of steps") else {
        return Ok(flight_on(level, field.choice(&SIDES)?, None, None));
    };
    table.allow(&["side", "width", "at"])?;
    let side = table.need("side", "this flight of steps", "\"down\"", |field| field.choice(&SIDES))?;
    let width = table.read("width", |field| field.length(FLIGHT_METRES))?;
    Ok(flight_on(level, side, width, table.read("at", point)?))
}

/// A flight on one side of a level: in the middle, or as near to a point as it can be.
pub(crate) fn flight_on(level: &Level, side: Facing, width: Option<f32>, near: Option<Vec2>) -> Flight {
    let (out, along) = (side.direction().round(), side.direction().round().perp());
    let edge = along.abs().dot(level.size);
    let width = width.unwrap_or(USUAL_FLIGHT).min(edge);
    let slack = (edge - width) / 2.0;
    let aside = near.map_or(0.0, |near| (near - level.centre).dot(along).clamp(-slack, slack));
    Flight { head: level.centre + out * level.size / 2.0 + along * aside, facing: side, width }
}
