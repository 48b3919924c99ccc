//! The footfalls that can be heard.

use footlights_world::{PersonId, Time};

use crate::footfalls::Footfall;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Footstep {
    pub who: PersonId,
    pub time: Time,
    /// About 1 in a walk; less in a shuffle, and more in a run.
    pub force: f32,
}

/// A foot that is put in place as someone appears makes no sound.
pub fn heard(who: PersonId, falls: &[Vec<Footfall>; 2]) -> impl Iterator<Item = Footstep> {
    /// Metres, in an ordinary walk.
    const CLEARANCE: f32 = 0.05;
    falls.iter().flatten().filter(|fall| fall.land > fall.lift).map(move |fall| Footstep {
        who,
        time: fall.land,
        force: (0.2 + 0.8 * fall.roll) * (fall.clearance / CLEARANCE).clamp(0.4, 1.8),
    })
}
