//! What a director fixes about a move.

use serde::{Deserialize, Serialize};

use crate::{Facing, Point, Reference, Time};

/// It wins over the script and over every rule. What it leaves open is settled as it would have been.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// The name of a role.
    pub who: String,
    /// A point or an area.
    pub at: Option<Reference>,
    pub via: Vec<Point>,
    pub facing: Option<Bearing>,
    /// How many letters and figures of a speech are spoken before the word that the move starts on.
    pub letters: usize,
    /// After that word, or after a direction is due.
    pub delay: Time,
    /// Of the walk.
    pub length: Option<Time>,
    /// For how many more speeches no rule may move or turn them.
    pub hold: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Bearing {
    Angle(Facing),
    Towards(Reference),
}

impl Pin {
    /// Whether it says only when something is to happen.
    pub fn is_only_timing(&self) -> bool {
        self.at.is_none() && self.via.is_empty() && self.facing.is_none()
    }
}
