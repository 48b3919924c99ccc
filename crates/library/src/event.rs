//! What can befall a scene, and how people take it.

use glam::Vec3;
use serde::Deserialize;

use crate::thing::{Part, Spray};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Event {
    /// How long it takes to come on, and to pass off.
    pub onset: f32,
    /// How long it lasts if nothing says that it is over. With none, it lasts the scene.
    pub seconds: Option<f32>,
    /// Marks or things that it happens at if the script names no place. The first that the set has is taken.
    #[serde(default)]
    pub at: Vec<String>,
    pub reaction: Reaction,
    #[serde(default)]
    pub look: Look,
    #[serde(default)]
    pub sounds: Sounds,
}

/// What is seen of an event. It grows through the onset, and dwindles from the end.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// What moves where it happens.
    pub sprays: Vec<Spray>,
    pub glare: Option<Glare>,
    /// How much of the sky is clouded over, and how hard it rains out of doors, each from 0 to 1.
    pub overcast: f32,
    pub rain: f32,
    pub train: Option<Train>,
}

/// The light that an event gives. Its tints are red, green and blue.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glare {
    /// What all the other light is multiplied by.
    pub tint: Vec3,
    /// What it adds where it happens, and the distance at which that is halved.
    pub lamp: Vec3,
    pub reach: f32,
    /// The seconds from one pulse to the next, if it is not steady.
    pub pulse: Option<f32>,
}

/// What runs along the region that an event happens at. Each vehicle heads towards `-x`.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Train {
    /// Of each vehicle.
    pub length: f32,
    pub engine: Vec<Part>,
    pub carriage: Vec<Part>,
    /// What a carriage has besides while it stands: its open doors.
    #[serde(default)]
    pub standing: Vec<Part>,
    /// How far each door of a carriage is ahead of its middle.
    #[serde(default)]
    pub doors: Vec<f32>,
    /// What rises from the engine.
    #[serde(default)]
    pub sprays: Vec<Spray>,
}

impl Train {
    /// How far the middle of each vehicle, engine first, is ahead of that of a track that reaches so far each way.
    pub fn vehicles(&self, reach: f32) -> impl Iterator<Item = f32> + use<> {
        const FEWEST_CARRIAGES: f32 = 2.0;
        const MOST_CARRIAGES: f32 = 7.0;
        let (length, carriages) =
            (self.length, (2.0 * reach / self.length).round().clamp(FEWEST_CARRIAGES, MOST_CARRIAGES));
        (0..=carriages as usize).map(move |vehicle| (carriages / 2.0 - vehicle as f32) * length)
    }
}

/// The sounds in the library that an event makes.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sounds {
    pub start: Option<String>,
    /// Each with the seconds between its strokes.
    pub during: Vec<(String, f32)>,
    pub end: Option<String>,
}

/// What an event does to people. All but those who are told otherwise at that moment react.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Reaction {
    pub feeling: Option<String>,
    /// Skills, of which each shows one on noticing it.
    pub skills: Vec<String>,
    /// The behaviour that groups and passers-by take up, with the event for its partner.
    pub behaviour: Option<String>,
    /// The behaviours that they leave for it. With none, they leave any.
    pub leaving: Vec<String>,
    /// They go off in doing it.
    pub clears: bool,
}
