//! What moves by itself: flames, smoke and falling water.

use glam::Vec3;
use serde::Deserialize;

use super::Part;

/// Copies of some parts that appear one after another, travel, and are gone.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spray {
    pub parts: Vec<Part>,
    /// How many there are at once, and how long each lasts.
    pub count: u8,
    pub seconds: f32,
    /// The middle of where they appear, and how far from it they may, each way.
    #[serde(default)]
    pub at: Vec3,
    #[serde(default)]
    pub spread: Vec3,
    /// How far each would go in its life at the speed that it starts with, and how far outwards besides.
    #[serde(default)]
    pub throw: Vec3,
    #[serde(default)]
    pub fan: f32,
    /// How much further it is carried by its weight or the wind, which tell more as it goes.
    #[serde(default)]
    pub drift: Vec3,
    /// Its scale at even intervals through its life.
    pub sizes: Vec<f32>,
}
