//! Group behaviours: the shape that people take together, how it moves, and what each does in it.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Behaviour {
    /// What a group that is at it is doing, for a sentence: "chatting".
    pub telling: String,
}
