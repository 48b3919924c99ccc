//! Sound effects, as recipes for synthesis, with what calls for each.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Library;
use crate::words::{List, first_named};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Sound {
    /// What is heard at each stroke.
    pub layers: Vec<Layer>,
    /// The peak of a stroke, in decibels from the loudest that a film can be.
    pub loudness: f32,
    /// How much strokes differ in pitch and strength, as a share.
    #[serde(default)]
    pub variety: f32,

    /// The words of a cue that call for it.
    #[serde(default)]
    pub words: List,
    /// When a cue's strokes fall, in seconds. By default there is one.
    #[serde(default)]
    pub strokes: Vec<f32>,
    /// The seconds between strokes, where a cue gives their number: "the clock strikes three".
    pub counted: Option<f32>,
    /// The skills that make it, each with its strokes as shares of the step.
    #[serde(default)]
    pub skills: BTreeMap<String, Vec<f32>>,
    /// What else makes it.
    pub on: Option<Occasion>,
    pub crowd: Option<Swell>,
    /// How a comic spells it.
    pub spelt: Option<String>,
}

/// How a sound is made by many of a crowd together.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Swell {
    /// What they are doing.
    pub skills: Vec<String>,
    /// The seconds between its strokes, which overlap.
    pub every: f32,
    /// How many of them it takes.
    pub fewest: usize,
}

/// Something that is heard whatever skill it is done by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    FootfallIndoors,
    FootfallOutdoors,
    DoorOpens,
    DoorShuts,
    /// It is shut by a direction that has one of the sound's words.
    DoorSlams,
}

/// A note or a band of noise that starts and dies away. Times are in seconds.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// In hertz.
    pub pitch: f32,
    /// It is noise, in a band this many octaves wide.
    pub noise: Option<f32>,
    /// Against the other layers.
    pub level: f32,
    /// How long it takes to fall by 60 decibels.
    pub decay: f32,
    #[serde(default)]
    pub delay: f32,
    #[serde(default)]
    pub attack: f32,
    /// How long it lasts before it starts to die.
    #[serde(default)]
    pub hold: f32,
    /// How many times a second it is struck again, as an electric bell is.
    #[serde(default)]
    pub rattle: f32,
}

impl Layer {
    /// When it has died away. None goes on for ever.
    pub fn seconds(&self) -> f32 {
        (self.delay + self.attack + self.hold + self.decay).min(30.0)
    }
}

impl Sound {
    /// The length of one stroke.
    pub fn seconds(&self) -> f32 {
        self.layers.iter().map(Layer::seconds).fold(0.0, f32::max)
    }

    /// When the strokes fall that `cue` calls for, in seconds.
    pub fn strokes_for(&self, cue: &str, library: &Library) -> Vec<f32> {
        let count = || first_named(cue, library.count.values().map(|count| (count.times, &count.words)));
        match self.counted.and_then(|apart| Some((apart, count()?))) {
            Some((apart, times)) => (0..times).map(|stroke| f32::from(stroke) * apart).collect(),
            None if self.strokes.is_empty() => vec![0.0],
            None => self.strokes.clone(),
        }
    }
}

/// The words for a number of strokes.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub times: u8,
    pub words: List,
}

impl Library {
    /// The sound that the words of a cue call for.
    pub fn sound_named_in(&self, cue: &str) -> Option<&Sound> {
        first_named(cue, self.sound.values().map(|sound| (sound, &sound.words)))
    }
}
