//! The set, as a plan shows it.

use footlights::backstage::Backstage;
use footlights_library::thing::{self, Class, Shape};
use footlights_world::{Facing, Level, Mark, Place, Set, Thing, ThingId, Time, Tracks, Whereabouts};
use serde::Serialize;
use ts_rs::TS;

use super::{Subject, rounded};

/// A seat that rises this far above where one sits has a back.
const BACK: f32 = 0.2;
/// A top that is higher than this is not a table's.
const TABLE_HEIGHT: f32 = 0.82;

#[derive(Serialize, TS)]
pub struct PlanGround {
    places: Vec<PlanPlace>,
    levels: Vec<PlanLevel>,
    marks: Vec<PlanMark>,
}

/// A rectangle of floor, by its middle.
#[derive(Serialize, TS)]
struct PlanPlace {
    at: [f32; 2],
    size: [f32; 2],
    /// Downstage, stage left, upstage and stage right.
    sides: [PlanSide; 4],
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum PlanSide {
    Audience,
    Wall,
    Wings,
}

#[derive(Serialize, TS)]
struct PlanLevel {
    name: String,
    at: [f32; 2],
    size: [f32; 2],
    height: f32,
    treads: u32,
    flights: Vec<PlanFlight>,
}

#[derive(Serialize, TS)]
struct PlanFlight {
    at: [f32; 2],
    size: [f32; 2],
    /// The way down.
    facing: f32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PlanMark {
    /// Its place among the set's marks.
    index: usize,
    name: String,
    at: [f32; 2],
    /// Only a region has one.
    size: Option<[f32; 2]>,
    is_pinned: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanThing {
    name: String,
    symbol: PlanSymbol,
    size: [f32; 2],
    is_round: bool,
    seats: usize,
    /// How far across its branches or its canopy are.
    spread: Option<f32>,
    /// Whether the script or the set file speaks of it.
    is_named: bool,
    is_pinned: bool,
    /// In order, from the opening of the scene.
    spells: Vec<PlanSpell>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum PlanSymbol {
    Door,
    Arch,
    Window,
    Hanging,
    Rug,
    Seat,
    Stool,
    Bed,
    Table,
    Cabinet,
    Hearth,
    Lamp,
    Plant,
    Block,
    Prop,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum PlanSpell {
    Resting { start: f64, at: [f32; 2], facing: f32 },
    Held { start: f64, by: usize },
    Hidden { start: f64 },
}

impl Subject<'_> {
    pub(super) fn ground(self) -> PlanGround {
        let set = &self.scene.set;
        let marks = set.marks.iter().enumerate().map(|(index, mark)| PlanMark {
            index,
            name: mark.name.clone(),
            at: rounded(mark.at),
            size: mark.size.map(rounded),
            is_pinned: self.entry_of_mark(mark).is_some(),
        });
        let is_shown = |mark: &PlanMark| (mark.is_pinned && mark.size.is_some()) || tells_something(set, mark.index);
        PlanGround {
            places: set.places.iter().map(|place| floor(place, set)).collect(),
            levels: set.levels.iter().map(level).collect(),
            marks: marks.filter(is_shown).collect(),
        }
    }

    pub(super) fn things(self, tracks: &Tracks) -> Vec<PlanThing> {
        let entries = self.entries_of_things();
        let draw = |(index, thing): (usize, &Thing)| {
            let kind = self.draft.production.entries().thing.get(&thing.kind);
            let opening = (Time::ZERO, self.scene.opening.things[index]);
            PlanThing {
                name: thing.name.replace('-', " "),
                symbol: symbol(thing, kind),
                size: rounded(thing.size.truncate()),
                is_round: kind.is_some_and(is_round),
                seats: thing.seats.len(),
                spread: kind.and_then(|kind| Some(kind.cover?.min_element() * thing.size.z / kind.size.z)),
                is_named: thing.named,
                is_pinned: entries.contains_key(&index),
                spells: [opening].iter().chain(tracks.handlings(ThingId(index))).map(spell).collect(),
            }
        };
        self.scene.set.things.iter().enumerate().map(draw).collect()
    }
}

/// Whether a mark is more than another name for something that is drawn anyway.
fn tells_something(set: &Set, index: usize) -> bool {
    let mark = &set.marks[index];
    let Some(size) = mark.size else {
        let mut drawn = set.things.iter().map(|it| &it.name).chain(set.levels.iter().map(|it| &it.name));
        return !drawn.any(|name| *name == mark.name);
    };
    let is_a_part = set.places.iter().any(|place| size.cmplt(place.size).any());
    let is_a_repeat = set.marks[..index].iter().any(|other| other.footprint() == mark.footprint());
    is_a_part && !is_a_repeat && mark.name != Mark::SHELTER
}

fn floor(place: &Place, set: &Set) -> PlanPlace {
    let side = |degrees| match (set.shape.sides().contains(&Facing(degrees)), place.walled) {
        (true, _) => PlanSide::Audience,
        (false, true) => PlanSide::Wall,
        (false, false) => PlanSide::Wings,
    };
    PlanPlace { at: rounded(place.centre), size: rounded(place.size), sides: [0.0, 90.0, 180.0, 270.0].map(side) }
}

fn level(level: &Level) -> PlanLevel {
    let flights = level.steps.iter().map(|flight| level.footprint_of(flight));
    let flights =
        flights.map(|it| PlanFlight { at: rounded(it.centre), size: rounded(it.half * 2.0), facing: it.facing.0 });
    PlanLevel {
        name: level.name.clone(),
        at: rounded(level.centre),
        size: rounded(level.size),
        height: level.height,
        treads: level.treads(),
        flights: flights.collect(),
    }
}

fn spell(&(start, whereabouts): &(Time, Whereabouts)) -> PlanSpell {
    let start = start.into();
    match whereabouts {
        Whereabouts::Resting { at, facing } => {
            PlanSpell::Resting { start, at: rounded(at.truncate()), facing: facing.0 }
        }
        Whereabouts::Held { by, .. } => PlanSpell::Held { start, by: by.0 },
        Whereabouts::Carried { .. } | Whereabouts::Gone => PlanSpell::Hidden { start },
    }
}

/// It goes by what a thing is for and not by its name, so that those of a user's own library are drawn as well.
fn symbol(thing: &Thing, kind: Option<&thing::Thing>) -> PlanSymbol {
    let is = |test: fn(&thing::Thing) -> bool| kind.is_some_and(test);
    match (thing.doorway, thing.seats.first(), thing.surface) {
        _ if thing.grip.is_some() => PlanSymbol::Prop,
        (Some(doorway), ..) if doorway.leaf => PlanSymbol::Door,
        (Some(_), ..) => PlanSymbol::Arch,
        _ if is(is_a_window) => PlanSymbol::Window,
        _ if is(|it| it.class == Class::Covering) => PlanSymbol::Rug,
        _ if !thing.solid => PlanSymbol::Hanging,
        _ if is(|it| it.burns_by_day && it.light.is_some()) => PlanSymbol::Hearth,
        (_, Some(_), Some(_)) if thing.size.truncate().min_element() > 0.7 => PlanSymbol::Bed,
        (_, Some(seat), _) if thing.size.z > seat.offset.z + BACK => PlanSymbol::Seat,
        (_, Some(_), _) => PlanSymbol::Stool,
        _ if is(is_leafy) => PlanSymbol::Plant,
        _ if is(|it| it.light.is_some() && is_round(it)) => PlanSymbol::Lamp,
        (_, _, Some(top)) if top.offset.z < TABLE_HEIGHT => PlanSymbol::Table,
        _ if is(|it| it.stands == thing::Stands::Wall) => PlanSymbol::Cabinet,
        _ => PlanSymbol::Block,
    }
}

fn is_a_window(kind: &thing::Thing) -> bool {
    let parts = kind.hinges.iter().flat_map(|hinge| &hinge.names);
    kind.class == Class::Fixture && parts.chain(&kind.serves_as).chain(&kind.cut_down).any(|it| it.ends_with("window"))
}

fn is_leafy(kind: &thing::Thing) -> bool {
    !kind.sprays.is_empty() || kind.colours.iter().any(|paint| paint == "leaf")
}

/// Whether the part that gives it its width is turned on a lathe.
fn is_round(kind: &thing::Thing) -> bool {
    kind.parts.iter().any(|part| match &part.shape {
        Shape::Lathe(profile) => profile.iter().any(|it| 2.0 * it.x > 0.8 * kind.size.truncate().max_element()),
        _ => false,
    })
}
