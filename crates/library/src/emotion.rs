//! What minds feel: emotions, states of the body, and moods.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Emotion {
    /// Pleasure, arousal and dominance, each from -1 to 1. It draws the mood towards this point.
    pub pad: [f32; 3],
    /// The feeling that an actor shows it by.
    pub shows: String,
    /// Whether it counts in how one person comes to feel about another.
    #[serde(default)]
    pub binds: bool,
    /// It is a state of the body, which no appraisal brings on.
    #[serde(default)]
    pub bodily: bool,
    /// The word for it among the expressions that a player may put on, if it is one.
    pub worn: Option<String>,
}

/// One eighth of the space of pleasure, arousal and dominance.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mood {
    /// Whether each of the three is positive.
    pub octant: [bool; 3],
    /// The feeling that an actor shows it by.
    pub shows: String,
}

/// Words for one thing, as it strikes someone who is well disposed, indifferent or ill disposed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warm: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plain: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cold: Vec<String>,
}

impl Emotion {
    pub fn is_pleasant(&self) -> bool {
        self.pad[0] > 0.0
    }
}

impl Palette {
    pub fn is_empty(&self) -> bool {
        self.warm.is_empty() && self.plain.is_empty() && self.cold.is_empty()
    }
}
