//! Lighting lamps, candles and fires, and putting them out.

use footlights_world::{Light, LightChange, Target, Time};

use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// How long a flame takes to catch or to die.
const KINDLING: Time = Time::millis(300);

impl Boards {
    /// Reaches to a thing, which catches or goes out if it is one that gives light.
    pub(super) fn kindle(&mut self, skill: &str, at: Option<Target>, lit: bool, job: &mut Job) -> Result<(), Hitch> {
        self.play(skill, at, job)?;
        let gives_light = |kind| job.library.thing.get(kind).is_some_and(|entry| entry.light.is_some());
        if let Some(Target::Thing(thing)) = at
            && gives_light(&self.thing(thing).kind)
        {
            let start = job.began.towards(job.clock, 0.5);
            let to = Light::Lamp { thing, lit };
            self.scene.lights.push(LightChange { start, end: start + KINDLING, to, origin: job.origin });
        }
        Ok(())
    }
}
