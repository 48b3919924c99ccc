//! Kinds of place, and how each is built, furnished and lit.

mod tract;

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::Deserialize;

pub use tract::{Bounds, Edge, Outline, Tract};

use crate::crowd::Resort;
use crate::thing::{Part, suits};
use crate::{Colour, Library};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Place {
    /// Words and phrases that suggest it in a heading or a setting.
    pub words: Vec<String>,
    /// Words that tell only that a scene is indoors or out, as this place is.
    #[serde(default)]
    pub hints: Vec<String>,
    /// Words that suggest it, indoors or out, in a scene that has a crowd or an event.
    #[serde(default)]
    pub crowd_words: Vec<String>,
    /// Words that name it only in some period, and then name no other place.
    #[serde(default)]
    pub period_words: BTreeMap<String, Vec<String>>,
    /// Words that name it only after a screenplay's `INT.`, even if it is out of doors.
    #[serde(default)]
    pub inside_words: Vec<String>,
    /// Words that name it only after a screenplay's `EXT.`, and only if no other word names a place.
    #[serde(default)]
    pub outside_words: Vec<String>,
    /// It is a room of an ordinary house, which a setting may speak of because a door leads to it.
    #[serde(default)]
    pub homely: bool,
    /// What other kinds of room become when they are part of it, as the hall of a hospital is a corridor.
    #[serde(default)]
    pub rooms: BTreeMap<String, String>,
    /// The kinds of thing that some nouns mean here, as a "bar" does in a prison. An empty one is not built.
    #[serde(default)]
    pub nouns: BTreeMap<String, String>,
    /// What people call it when they are there: "this wood". They count in a play that does not say where it is.
    #[serde(default)]
    pub sayings: Vec<String>,
    /// If any are given, it is a default only for a scene that has one of these people.
    #[serde(default)]
    pub frequenters: Vec<String>,
    /// The place that is just outside it.
    pub outside: Option<String>,
    /// The calling of those who are first seen in it and have no other.
    pub calling: Option<String>,
    /// The callings whose dress is worn here and not at home.
    #[serde(default)]
    pub robes: Vec<String>,
    /// Things, regions and events that suggest it when no words name a place.
    #[serde(default)]
    pub signs: Vec<String>,
    /// The periods, or "any", in which it is used indoors or out when nothing suggests a place; or "crowd";
    /// or "unknown", for a place that is told of in words that are not known.
    #[serde(default)]
    pub default_for: Vec<String>,
    pub shelter: Shelter,
    /// Width, depth and height, for a few people.
    pub size: Vec3,
    /// The decors that it may have.
    pub decors: Vec<String>,
    /// Its furniture, the most needed first.
    pub plan: Vec<Plot>,
    /// The things that fill bare stretches of wall, in turn.
    #[serde(default)]
    pub dressing: Vec<String>,
    /// The furniture that lines the walls, in turn, when a room is much larger than usual.
    #[serde(default)]
    pub lining: Vec<String>,
    /// The things to bring in when more people sit than the plan seats; the first that suits the period is used.
    pub spare_seats: Vec<String>,
    /// The things to bring in when the plan has no room for a prop; the first that fits is used.
    #[serde(default)]
    pub spare_tables: Vec<String>,
    /// Its ground, at any size. A later tract is paved over an earlier one, but planted only where there is room.
    #[serde(default)]
    pub tracts: Vec<Tract>,
    /// More, while it is of a size for a few people.
    #[serde(default)]
    pub small: Vec<Tract>,
    /// More, once it is [`Place::LARGE`]. Out of doors they take the place of its plan.
    #[serde(default)]
    pub large: Vec<Tract>,
    /// What is seen beyond a place that has no walls.
    #[serde(default)]
    pub surround: Vec<Row>,
    /// Scenery that such a place has only one of, measured from the middle of its upstage edge.
    #[serde(default)]
    pub backdrop: Vec<Part>,
    /// The sun and the moon, measured from its middle. They draw back and grow as the place does.
    #[serde(default)]
    pub sky: Vec<Part>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shelter {
    Room,
    Outdoors,
    /// A theatre's own boards, where anything may stand.
    Stage,
}

/// One thing in a furnishing plan.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plot {
    /// Kinds of thing, with spaces between, of which the first that suits the period is used.
    pub thing: String,
    /// Shares of the place's half-width and half-depth; a thing at 1 or -1 has its back to that wall.
    /// For a companion, metres from the thing that it is with, as if that faced the audience.
    pub at: Vec2,
    /// In degrees; a companion's is added to that of the thing that it is with.
    #[serde(default)]
    pub facing: f32,
    /// Companions, which may stand closer to it than a person could pass.
    #[serde(default)]
    pub with: Vec<Plot>,
    /// The props that are on it.
    #[serde(default)]
    pub on: Vec<String>,
}

/// Copies of some scenery, in a line round the back and sides of a place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Row {
    /// How far it is from the sides of the place, and from the back.
    pub beyond: Vec2,
    /// The distance from each copy to the next.
    pub pitch: f32,
    /// The share by which each may differ in size and stray from its position.
    #[serde(default)]
    pub scatter: f32,
    /// It is in the sky, so nothing on the ground makes a gap in it.
    #[serde(default)]
    pub aloft: bool,
    pub parts: Vec<Part>,
}

/// A scheme of decoration.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decor {
    /// The periods that it belongs to; all, if none is given.
    #[serde(default)]
    pub periods: Vec<String>,
    pub wall: Cladding,
    /// The lower part of the wall, if it differs.
    pub dado: Option<Cladding>,
    pub floor: Cladding,
    /// The paints that it changes.
    pub paints: BTreeMap<String, Colour>,
}

/// What covers a wall or a floor. Each measure is the size of one repeat, in metres.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cladding {
    Plain,
    Stripes(f32),
    Dots(f32),
    Checks(f32),
    Diamonds(f32),
    Panels(f32),
    /// Boards, bricks or stones of this length and breadth, in staggered courses.
    Laid(Vec2),
}

/// A time of day. Its tints are red, green and blue multipliers.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hour {
    /// Words and phrases that suggest it in a heading or a setting.
    pub words: Vec<String>,
    /// What people say at this time of day.
    #[serde(default)]
    pub greetings: Vec<String>,
    /// The hours of the clock, from 0 to 24, at which each stretch of it starts and ends.
    #[serde(default)]
    pub clock: Vec<[u32; 2]>,
    /// The direction towards the main light, in stage space.
    pub sun: Vec3,
    pub indoors: Light,
    /// Indoors with no lamp lit, if that is any different.
    pub unlit: Option<Light>,
    pub outdoors: Light,
    /// The tint that a lamp adds to what is beside it.
    pub lamps: Vec3,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub scenery: Vec3,
    pub people: Vec3,
    /// The tint that is added to the scenery round the acting area.
    #[serde(default)]
    pub spill: Vec3,
    /// The colour that distance fades to.
    pub air: Colour,
}

impl Place {
    /// The least width and depth of ground for a crowd.
    pub const LARGE: Vec2 = Vec2::new(14.0, 9.0);

    pub fn is_large(size: Vec2) -> bool {
        size.cmpge(Self::LARGE).all()
    }

    /// Its tracts of every size.
    pub fn all_tracts(&self) -> impl Iterator<Item = &Tract> {
        self.tracts.iter().chain(&self.small).chain(&self.large)
    }
}

impl Library {
    /// The public place that a kind of place is, if it is one.
    pub fn resort_at(&self, kind: &str) -> Option<&Resort> {
        self.resort.values().find(|resort| resort.words.iter().any(|word| word == kind))
    }

    /// Whether a kind of place is a room that people do not just pass through.
    pub fn is_private(&self, kind: &str) -> bool {
        self.place.get(kind).is_some_and(|place| place.shelter == Shelter::Room) && self.resort_at(kind).is_none()
    }

    /// The phrases of one list in `signposts.toml`.
    pub fn signposts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.signpost.get(name).into_iter().flat_map(|list| list.iter())
    }

    /// The decor that `seed` picks for a kind of place: one of the period, if it has any.
    pub fn decor_of(&self, place: &str, period: &str, seed: u32) -> Option<&Decor> {
        let all = self.place.get(place)?.decors.iter().filter_map(|name| self.decor.get(name));
        let (timely, others): (Vec<_>, Vec<_>) = all.partition(|decor| suits(&decor.periods, period));
        let choices = if timely.is_empty() { others } else { timely };
        choices.get(seed as usize % choices.len().max(1)).copied()
    }

    /// The daytime colour of a paint under a decor, or the colour that `paint` spells as `#rrggbb`.
    pub fn colour_of(&self, paint: &str, decor: Option<&Decor>) -> Option<Colour> {
        if paint.starts_with('#') {
            return Colour::try_from(paint.to_owned()).ok();
        }
        decor.and_then(|decor| decor.paints.get(paint).copied()).or_else(|| self.paint.get(paint)?.colour)
    }

    /// The first of `kinds` that is known and suits the period.
    pub fn timely_thing<'a>(&self, kinds: impl IntoIterator<Item = &'a str>, period: &str) -> Option<&'a str> {
        kinds.into_iter().find(|&kind| self.thing.get(kind).is_some_and(|thing| suits(&thing.periods, period)))
    }
}
