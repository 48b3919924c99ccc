//! The places of a scene and the things in them, with the measures that actors need.

use footlights_library::{Colour, Library};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Facing, Footprint, Hinge, Level, Point, Shape, Spot};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Set {
    /// They share one ground plan, so a position tells which place it is in. There is always one.
    pub places: Vec<Place>,
    pub things: Vec<Thing>,
    pub marks: Vec<Mark>,
    pub hour: Hour,
    #[serde(default)]
    pub shape: Shape,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub unit: Unit,
}

/// What the director measures in. Every number in a performance is in metres all the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    #[default]
    Metres,
    Feet,
}

/// An acting area. A room has a wall on each side that has no seats.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    /// A place in the library.
    pub kind: String,
    pub centre: Point,
    /// Width and depth.
    pub size: Vec2,
    /// Whether it is a room, whose only ways in are doorways. Elsewhere people use the wings.
    pub walled: bool,
    /// The period that it is decorated in: "modern", "victorian" or "renaissance".
    pub period: String,
    /// Settles its decoration.
    pub seed: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hour {
    #[default]
    Day,
    Evening,
    Night,
    Dawn,
}

/// A named place on the ground plan.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub name: String,
    pub at: Point,
    /// The width and depth of a region, which has `at` for its middle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub size: Option<Vec2>,
}

/// An index into a set's things.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ThingId(pub usize);

/// Offsets within a thing are given as if it faced the audience, so its front is towards `-y`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    /// What the script calls it, or else its kind.
    pub name: String,
    /// A thing in the library. An unknown one is shown by a stand-in.
    pub kind: String,
    /// The middle of its base, where it is set before the scene.
    pub at: Spot,
    pub facing: Facing,
    /// Width, depth and height.
    pub size: Vec3,
    pub colour: Colour,
    /// Whether people must walk round it.
    pub solid: bool,
    /// Where a hand holds it, from the middle of its base. Only a prop that can be carried has a grip.
    ///
    /// A prop is modelled as it rests, and is carried that way up and facing as its holder does, so that `-y` points
    /// away from them and `+x` to their left. The grip is the middle of what the fingers close round:
    ///
    /// - A handle at the side is towards `+x`, with any spout opposite: cup, teapot, jug, plate, tray, hat.
    /// - What lies flat and points has its point towards `-y`: pen, spoon, knife, key, cigarette, pipe, pistol.
    /// - What stands has its shaft along `z`. The business end is at the top of a sword, dagger, hammer, fan, flower,
    ///   candle, bottle or glass, and at the bottom of a spade, broom, walking stick, umbrella or handbell.
    /// - What hangs from the hand has its grip at the top: suitcase, lantern, basket, bucket.
    /// - What is read lies face up, with the head of the page towards `+y`: book, letter, newspaper, mobile phone.
    /// - A telephone is its receiver, which lies along `x` with its earpiece and mouthpiece facing down.
    pub grip: Option<Vec3>,
    pub seats: Vec<Seat>,
    pub surface: Option<Surface>,
    pub doorway: Option<Doorway>,
    /// What opens and shuts. The first is what is meant by opening the thing itself.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hinges: Vec<Hinge>,
    /// The name of the role that has it about them, out of sight, as the scene opens.
    pub carried_by: Option<String>,
    /// Whether the script or the set file speaks of it. The rest is there only to furnish the place.
    #[serde(default)]
    pub named: bool,
    /// Which of the scene's mentions it was made for. Descriptions may go by the same number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mention: Option<usize>,
}

/// A place to sit, facing the way that its thing does.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    /// The point of the seat that is under an adult's hips.
    pub offset: Vec3,
    /// From there to the front edge.
    pub depth: f32,
}

/// A level top that things can be put on, or a bed lain on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    /// Its middle.
    pub offset: Vec3,
    /// Width and depth.
    pub size: Vec2,
}

/// A way through a wall. Its thing stands on the line of the wall and faces into the room.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Doorway {
    /// Whether it has a door, which opens away from the room.
    pub leaf: bool,
}

impl Doorway {
    /// There is a passage this deep behind every doorway. People come and go out of sight along it, to either side.
    pub const PASSAGE: f32 = 1.6;
}

impl Unit {
    /// How many metres long it is.
    pub fn metres(self) -> f32 {
        match self {
            Self::Metres => 1.0,
            Self::Feet => 0.3048,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Metres => "metres",
            Self::Feet => "feet",
        }
    }
}

impl Hour {
    pub const ALL: [Self; 4] = [Self::Day, Self::Evening, Self::Night, Self::Dawn];

    /// Its name in the library.
    pub fn name(self) -> &'static str {
        match self {
            Self::Day => "day",
            Self::Evening => "evening",
            Self::Night => "night",
            Self::Dawn => "dawn",
        }
    }
}

impl Set {
    /// Each of its things, with its id.
    pub fn inventory(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        self.things.iter().enumerate().map(|(id, thing)| (ThingId(id), thing))
    }

    /// The height of the floor, a level or a step at a point.
    pub fn height_at(&self, point: Point) -> f32 {
        self.levels.iter().map(|level| level.height_at(point)).fold(0.0, f32::max)
    }

    /// The height of a room. A large one is somewhat higher than its kind, so that it does not look like a cellar, and
    /// there is headroom on every level.
    pub fn ceiling_of(&self, place: &Place, library: &Library) -> f32 {
        /// That of a room that the library does not know.
        const PLAIN: f32 = 3.3;
        let kind = library.place.get(&place.kind);
        let usual = kind.map_or(PLAIN, |kind| kind.size.z * (place.size.x / kind.size.x).powf(0.35).clamp(1.0, 1.6));
        self.levels.iter().map(|level| level.height + PLAIN).fold(usual, f32::max)
    }

    /// Whether there is scenery, not seats or wings, along the side of the stage that one sees when facing this way.
    pub fn has_wall(&self, side: Facing) -> bool {
        self.places.first().is_some_and(|place| self.shape.has_wall(side, place.walled))
    }

    /// Whether a thing is a way in with no wall round it, which people take straight through the house or the wings.
    pub fn is_aisle(&self, thing: &Thing) -> bool {
        thing.doorway.is_some() && !self.has_wall(thing.facing.turned(180.0))
    }
}

impl Mark {
    /// The name of any region that is out of the rain. A set may have several.
    pub const SHELTER: &str = "shelter";

    /// The ground that it covers, which is none unless it is a region.
    pub fn footprint(&self) -> Footprint {
        Footprint { centre: self.at, half: self.size.unwrap_or_default() / 2.0, facing: Facing::FRONT }
    }
}

impl Place {
    /// The way that trains run along a track.
    pub fn heading_along(&self, track: Footprint) -> Vec2 {
        self.hand() * if track.half.x >= track.half.y { Vec2::NEG_X } else { Vec2::NEG_Y }
    }

    pub fn floor(&self) -> Footprint {
        Footprint { centre: self.centre, half: self.size / 2.0, facing: Facing::FRONT }
    }
}

impl Thing {
    /// Whether it stays where it is set and has to be walked round, as a prop and a doorway do not.
    pub fn is_obstacle(&self) -> bool {
        self.solid && self.grip.is_none() && self.doorway.is_none()
    }

    pub fn footprint(&self) -> Footprint {
        Footprint { centre: self.at.truncate(), half: self.size.truncate() / 2.0, facing: self.facing }
    }

    /// The index of the hinge that `noun` (singular, in lower case) names: "curtain" at a window, "drawer" at a desk.
    /// Any other noun means the first, if the thing opens at all.
    pub fn hinge_called(&self, noun: &str) -> Option<usize> {
        let named = self.hinges.iter().position(|hinge| hinge.names.iter().any(|name| name == noun));
        named.or((!self.hinges.is_empty()).then_some(0))
    }

    /// Where the handle of one of its hinges is on the stage, at any openness from 0 (shut) to 1 (wide open), while
    /// the thing is where it was set. For a prop that has been moved, place [`Hinge::handle_at`] as the prop is.
    pub fn handle(&self, hinge: usize, openness: f32) -> Option<Spot> {
        Some(self.spot(self.hinges.get(hinge)?.handle_at(openness)))
    }

    /// Where an offset within the thing is on the stage, while the thing is where it was set.
    pub fn spot(&self, offset: Vec3) -> Spot {
        self.at + self.facing.rotate(offset.truncate()).extend(offset.z)
    }
}
