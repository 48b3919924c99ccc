//! People apart from their scenes: who they would be under another set file, and how they look alone.

use std::sync::OnceLock;

use footlights_casting::{Cast, Voices};
use footlights_library::action::Kind;
use footlights_mesh::Lens;
use footlights_world::{Dice, Effect, Facing, Hand, Person, PlayedScene, Step, Time};
use glam::Vec3;

pub use crate::fitting_room::{FittingRoom, Sitting};
use crate::play::Contents;
use crate::production::speakers;
use crate::{Error, Library, Production};

/// The voices that a script's roles would have if they were cast so.
pub fn voices(production: &Production, cast: &Cast) -> Option<Voices> {
    let Contents::Script(study) = &production.play.0 else { return None };
    let dice = Dice::new(production.options.seed).about("voices");
    Some(Voices::new(&speakers(study, cast), production.library(), dice))
}

/// What a library holds.
pub fn entries(library: &Library) -> &footlights_library::Library {
    library.entries()
}

impl FittingRoom {
    /// Nothing of it depends on the library that its subjects are dressed from.
    pub fn shared() -> Result<&'static Self, Error> {
        static ROOM: OnceLock<FittingRoom> = OnceLock::new();
        match ROOM.get() {
            Some(room) => Ok(room),
            None => Self::new(&Library::default()).map(|room| ROOM.get_or_init(|| room)),
        }
    }

    /// A lens that has the whole of a person in it. It holds still as they turn, and shows who is tall and who short.
    pub fn lens_on(person: &Person, aspect: f32) -> Lens {
        const ROOM_FOR_A_HAT: f32 = 0.15;
        let height = person.body.height.max(person.body.height.midpoint(1.9)) + ROOM_FOR_A_HAT;
        Self::lens(Vec3::Y * 0.48 * height, Vec3::new(0.55, 1.0, 0.2) * height, aspect)
    }

    /// A scene that opens with `subject` doing a skill, led by their right hand.
    pub fn doing(&self, subject: &Person, facing: Facing, skill: &str, length: Time, held: Time) -> PlayedScene {
        let gesture = |walk: &Step| Step {
            kind: Kind::Gesture,
            skill: skill.to_owned(),
            target: None,
            hand: Some(Hand::Right),
            start: Time::ZERO,
            end: length,
            held,
            effect: Effect::None,
            ..walk.clone()
        };
        let scene = self.scene(subject, Sitting { facing, ..Sitting::PLAIN });
        PlayedScene { steps: self.walk().map(gesture).into_iter().collect(), length: length + held, ..scene }
    }
}
