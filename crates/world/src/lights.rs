//! How the light changes in the course of a scene, and how it stands at any moment.

use glam::FloatExt;
use serde::{Deserialize, Serialize};

use crate::{Hour, Origin, PlayedScene, ThingId, Time};

/// A change that is made smoothly from `start` to `end`. One of no length at the start of a scene is how it opens.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LightChange {
    pub start: Time,
    pub end: Time,
    pub to: Light,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Light {
    /// Of all the light together, from 0, a blackout, to 1.
    Level(f32),
    Hour(Hour),
    /// A lamp, a candle or a fire.
    Lamp {
        thing: ThingId,
        lit: bool,
    },
    /// The front curtain.
    Curtain {
        down: bool,
    },
    /// Lightning, which leaves all as it was.
    Flash,
}

/// The light at one moment.
#[derive(Debug, Clone, PartialEq)]
pub struct Lights {
    /// From 0, a blackout, to 1.
    pub level: f32,
    /// How far the front curtain has come down, from 0 to 1.
    pub curtain: f32,
    /// From 0 to 1.
    pub flash: f32,
    /// The share that each of [`Hour::ALL`] has in it.
    pub hours: [f32; Hour::ALL.len()],
    /// How brightly, from 0 to 1, each lamp burns that is lit or put out in the scene. The rest go by its opening hour.
    pub lamps: Vec<(ThingId, f32)>,
}

impl Lights {
    /// Full light, with nothing changed.
    pub fn steady(hour: Hour) -> Self {
        let hours = Hour::ALL.map(|other| f32::from(other == hour));
        Self { level: 1.0, curtain: 0.0, flash: 0.0, hours, lamps: Vec::new() }
    }

    pub fn lamp(&self, thing: ThingId) -> Option<f32> {
        self.lamps.iter().find(|&&(lamp, _)| lamp == thing).map(|&(_, brightness)| brightness)
    }

    /// Goes a share of the way through a change.
    fn change(&mut self, to: Light, share: f32) {
        let eased = share.smoothstep(0.0, 1.0);
        let towards = |value: &mut f32, goal: f32| *value = *value * (1.0 - eased) + goal * eased;
        match to {
            Light::Level(level) => towards(&mut self.level, level),
            Light::Curtain { down } => towards(&mut self.curtain, f32::from(down)),
            Light::Hour(hour) => {
                self.hours.iter_mut().zip(Hour::ALL).for_each(|(own, other)| towards(own, f32::from(other == hour)));
            }
            Light::Lamp { thing, lit } => {
                // Until someone first lights a lamp it is out, and until they first put it out it is lit.
                if self.lamp(thing).is_none() {
                    self.lamps.push((thing, f32::from(!lit)));
                }
                let own = self.lamps.iter_mut().filter(|(lamp, _)| *lamp == thing);
                own.for_each(|(_, brightness)| towards(brightness, f32::from(lit)));
            }
            // It strikes twice, and each stroke dies away.
            Light::Flash if share > 0.0 && share < 1.0 => self.flash = 1.0 - (share * 2.0).fract(),
            Light::Flash => {}
        }
    }
}

impl PlayedScene {
    pub fn lights_at(&self, time: Time) -> Lights {
        let mut lights = Lights::steady(self.set.hour);
        self.lights.iter().for_each(|change| lights.change(change.to, time.share_of(change.start, change.end)));
        lights
    }
}
