//! A thing as it is being placed.

use footlights_library::thing::{Class, Stands};
use footlights_world::{Description, Facing, Point, Thing};
use glam::Vec3;

use super::house::SIGHTLINE;

/// The gap behind furniture that stands against a wall, for the skirting.
pub const SKIRTING: f32 = 0.04;
/// Something up to this many times too tall is simply built lower, and nobody will notice.
const SQUAT: f32 = 1.25;

#[derive(Clone)]
pub struct Piece {
    pub thing: Thing,
    pub class: Class,
    pub stands: Stands,
    pub claim: Claim,
    /// From 1, once it is placed.
    pub id: usize,
    /// The id of the piece that it keeps company with, or stands on.
    pub with: Option<usize>,
    /// Whether its back is to a wall.
    pub backed: bool,
    /// Whether the script added it to the place's own furniture.
    pub brought_in: bool,
    /// Whether it is one of a row or a scatter, which leave lanes between them as they are set out.
    pub planted: bool,
    /// The props that the plan puts on it.
    pub dressing: Vec<String>,
    /// The measures of what the library builds in its place where it must be low.
    pub cut_down: Option<Box<Thing>>,
    /// Another kind of thing that it will do for. A prop that is named is always made.
    pub serves_as: Option<String>,
}

/// Who wants a piece where it is.
#[derive(Clone, PartialEq)]
pub enum Claim {
    /// Only the place's plan, so it may make way.
    Plan,
    /// The scene cannot be played without it, though nothing names it.
    Need,
    Script(Description),
    SetFile,
}

impl Piece {
    pub fn new(thing: Thing, class: Class, stands: Stands) -> Self {
        let backed = matches!(class, Class::Fixture | Class::Doorway) || stands == Stands::Wall;
        Self {
            thing,
            class,
            stands,
            claim: Claim::Plan,
            id: 0,
            with: None,
            backed,
            brought_in: false,
            planted: false,
            dressing: Vec::new(),
            cut_down: None,
            serves_as: None,
        }
    }

    pub fn at(&self) -> Point {
        self.thing.at.truncate()
    }

    pub fn stand(&mut self, at: Point, facing: Facing) {
        (self.thing.at, self.thing.facing) = (at.extend(self.thing.at.z), facing);
    }

    /// Whether people sit on it or put things on it.
    pub fn is_used(&self) -> bool {
        !self.thing.seats.is_empty() || self.thing.surface.is_some()
    }

    /// Makes it `size` times as large, but for the measures that people's bodies settle.
    pub fn resize(&mut self, size: Option<f32>) {
        let (Some(size), thing) = (size, &self.thing) else { return };
        let scale = match self.class {
            Class::Doorway => Vec3::ONE,
            Class::Prop => Vec3::splat(size),
            Class::Fixture => Vec3::new(size, 1.0, if thing.at.z > 0.0 { size } else { 1.0 }),
            _ if !thing.seats.is_empty() || self.stands == Stands::Wall => Vec3::new(size.sqrt(), 1.0, 1.0),
            _ => Vec3::new(size, size, if thing.surface.is_some() { 1.0 } else { size.sqrt() }),
        };
        self.scale(scale);
    }

    /// Whether it can be made low enough to see over, and still look like itself.
    pub fn can_be_lowered(&self) -> bool {
        self.cut_down.is_some() || self.thing.at.z + self.thing.size.z < SIGHTLINE * SQUAT
    }

    /// The piece as it is built with seats behind it. What hangs on a wall that is not there is left to be imagined.
    pub fn lowered(mut self) -> Self {
        if let Some(low) = self.cut_down.take() {
            let Thing { size, seats, surface, doorway, hinges, .. } = *low;
            // What had no seat must not be sat on, though a stump stands for it.
            let seats = if self.thing.seats.is_empty() { Vec::new() } else { seats };
            self.thing = Thing { at: self.thing.at.with_z(0.0), size, seats, surface, doorway, hinges, ..self.thing };
        }
        let share = SIGHTLINE / self.thing.size.z;
        if share < 1.0 && self.class == Class::Furniture {
            let girth = if self.is_used() { 1.0 } else { share.sqrt() };
            self.scale(Vec3::new(girth, girth, share));
        }
        self
    }

    fn scale(&mut self, scale: Vec3) {
        let thing = &mut self.thing;
        thing.size *= scale;
        thing.grip = thing.grip.map(|grip| grip * scale);
        thing.seats.iter_mut().for_each(|seat| seat.offset *= scale);
        thing.hinges = thing.hinges.drain(..).map(|hinge| hinge.scaled(scale)).collect();
        if let Some(top) = &mut thing.surface {
            (top.offset, top.size) = (top.offset * scale, top.size * scale.truncate());
        }
    }

    /// How far its middle is from a wall that it has its back to.
    pub fn standoff(&self) -> f32 {
        if self.class == Class::Furniture { self.thing.size.y / 2.0 + SKIRTING } else { 0.0 }
    }
}
