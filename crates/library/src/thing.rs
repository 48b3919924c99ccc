//! Furniture, fixtures and props.
//!
//! Measures are in metres from the middle of a thing's base as it faces the audience: `x` across, `y` back, `z` up.

mod check;
mod hinge;
mod model;
mod part;
mod spray;
mod stand_in;

use glam::{Vec2, Vec3};
use serde::Deserialize;

pub use check::DEEPEST;
pub use hinge::Hinge;
pub use model::Patch;
pub use part::{Mirror, Paint, Part, Repeat, Shape};
pub use spray::Spray;
pub use stand_in::{Purpose, StandIn};

use crate::Library;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Thing {
    /// Other nouns for it, singular and in lower case.
    #[serde(default)]
    pub names: Vec<String>,
    /// A commoner thing that it will do for, so that "the bed" in a ward is the hospital bed that is there.
    pub serves_as: Option<String>,
    pub class: Class,
    /// Width, depth and height.
    pub size: Vec3,
    /// The paints that its main colour is chosen from.
    #[serde(default)]
    pub colours: Vec<String>,
    /// The height of a sill or the like, on which a bird can perch.
    pub ledge: Option<f32>,
    /// The periods in which a place may be furnished with it unasked; all, if none is given.
    #[serde(default)]
    pub periods: Vec<String>,
    /// The points that are under the hips of those who sit on it.
    #[serde(default)]
    pub seats: Vec<Vec3>,
    pub surface: Option<Surface>,
    /// Where a hand holds a prop; by default, its middle.
    pub grip: Option<Vec3>,
    /// Whether it is usually in a pocket or otherwise about a person.
    #[serde(default)]
    pub personal: bool,
    #[serde(default)]
    pub stands: Stands,
    /// The height of a fixture's base.
    #[serde(default)]
    pub hangs: f32,
    /// Where it gives light from.
    pub light: Option<Vec3>,
    /// How much light it gives, where 1 is a table lamp, which is enough for a room.
    #[serde(default = "a_table_lamp")]
    pub brightness: f32,
    /// Whether it is alight whatever the hour, as a fire is, until someone puts it out.
    #[serde(default)]
    pub burns_by_day: bool,
    /// The width and depth of the ground round it that it keeps the rain off.
    pub cover: Option<Vec2>,
    /// The width and height of the hole that a doorway makes in its wall.
    pub opening: Option<Vec2>,
    /// The thing that is built in its place where it would hide the stage from some of the seats.
    pub cut_down: Option<String>,
    #[serde(default)]
    pub parts: Vec<Part>,
    #[serde(default)]
    pub sprays: Vec<Spray>,
    /// A glTF file beside the one that describes it, which whoever reads the folder adds to its parts.
    pub model: Option<String>,
    /// What opens and shuts. The first is what is meant by opening the thing itself.
    #[serde(default)]
    pub hinges: Vec<Hinge>,
    /// What stays behind when a prop is lifted, as a telephone does when its receiver is.
    #[serde(default)]
    pub cradle: Vec<Part>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    /// Stands on the floor, and is walked round.
    Furniture,
    /// Hangs on a wall. Like a doorway, it is measured from the line of the wall.
    Fixture,
    Doorway,
    /// Lies on the floor, and is walked over.
    Covering,
    /// Can be carried.
    Prop,
}

/// Where a piece of furniture or a prop belongs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stands {
    #[default]
    Anywhere,
    /// With its back to a wall, and clear floor in front.
    Wall,
    /// On the floor, although it is a prop.
    Floor,
    /// Never in a room, unless a set file puts it there.
    Outdoors,
}

/// A level top.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surface {
    /// Its middle.
    pub at: Vec3,
    /// Width and depth.
    pub size: Vec2,
}

impl Thing {
    pub fn is_prop(&self) -> bool {
        self.class == Class::Prop
    }

    pub fn has_seats(&self) -> bool {
        !self.seats.is_empty()
    }

    /// Whether it is measured from the line of a wall.
    pub fn is_on_a_wall(&self) -> bool {
        matches!(self.class, Class::Fixture | Class::Doorway)
    }

    pub fn is_doorway(&self) -> bool {
        self.class == Class::Doorway
    }
}

impl Library {
    /// Whether a kind of thing is the one that is wanted, or will do for it.
    pub fn serves_as(&self, kind: &str, wanted: &str) -> bool {
        kind == wanted || self.thing.get(kind).is_some_and(|thing| thing.serves_as.as_deref() == Some(wanted))
    }

    /// Whether a kind of thing will do for any of those that are wanted.
    pub fn serves_as_any(&self, kind: &str, wanted: &[String]) -> bool {
        wanted.iter().any(|wanted| self.serves_as(kind, wanted))
    }

    /// The kind of thing that `noun` (singular, in lower case) names. Hyphens and spaces make no difference.
    pub fn thing_called(&self, noun: &str) -> Option<&str> {
        let is_noun = |name: &String| letters(name).eq(letters(noun));
        let by_name = || self.thing.iter().find(|(_, thing)| thing.names.iter().any(is_noun)).map(|(kind, _)| kind);
        self.thing.keys().find(|kind| is_noun(kind)).or_else(by_name).map(String::as_str)
    }
}

/// Whether something that belongs to `periods` may be seen in `period`. To name none is to belong to all.
pub fn suits(periods: &[String], period: &str) -> bool {
    periods.is_empty() || periods.iter().any(|own| own == period)
}

fn a_table_lamp() -> f32 {
    1.0
}

fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !matches!(byte, b'-' | b' '))
}
