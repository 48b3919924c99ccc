//! Motor skills: the movements that actions are made of.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// How long it takes at an ordinary tempo.
    #[serde(default)]
    pub seconds: f32,
    /// For a gait, which takes as long as its path does: metres a second, for an adult.
    pub speed: Option<f32>,
    /// The share of its time that has gone when a hand meets its mark.
    #[serde(default = "half")]
    pub contact: f32,
    /// How many hands it occupies.
    #[serde(default)]
    pub hands: u8,
}

fn half() -> f32 {
    0.5
}
