//! The English of people in numbers: how many they are, how busy a place is, and how an event is told.

use serde::Deserialize;

use crate::words::List;

/// Words for how many. Each entry gives one of `count`, `share`, `times`, `scale` and `ordinal`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Quantity {
    pub words: List,
    /// The fewest and the most.
    pub count: Option<[u32; 2]>,
    /// Of a group that is already there, from 0 to 1.
    pub share: Option<f32>,
    /// What it multiplies the number before it by: "dozen".
    pub times: Option<f64>,
    /// What it multiplies the count after it by: the "huge" of "a huge crowd".
    pub scale: Option<f32>,
    /// Which group it is, from 1: the "second" of "the second group".
    pub ordinal: Option<usize>,
    /// The noun for one of them, if it needs no "of" after it: an army is of soldiers.
    pub kind: Option<String>,
    /// A feeling in the library.
    pub feeling: Option<String>,
}

/// A unit of time, of length or of angle.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Measure {
    pub words: List,
    pub seconds: Option<f32>,
    pub metres: Option<f32>,
    pub degrees: Option<f32>,
}

/// How busy a place is. Its name is a value for the set file's `crowd`.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Bustle {
    /// Passers-by to 100 square metres.
    pub density: f32,
    /// Words that say so of any place.
    pub words: List,
    /// Words that say so only of a [`Resort`]: a quiet street has people in it, but a quiet bedroom has none.
    pub in_public: List,
}

/// A public place, and those who pass through it.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resort {
    /// Places in the library, and other nouns for it.
    pub words: List,
    /// Descriptions, which are dealt in turn.
    pub folk: List,
}

/// Ways of telling of an event.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tiding {
    /// An event in the library.
    pub event: String,
    /// With none, the subject is the thing that it happens to: "the stall catches fire".
    pub subjects: List,
    /// Verbs, each with the words that must follow it.
    pub begins: List,
    pub ends: List,
    /// If only its end is told, it was so when the scene opened.
    pub presumed: bool,
    /// In a play or a screenplay it is only a sound cue, unless there is a crowd to hear it.
    pub needs_crowd: bool,
}

/// A change in who is in which group.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Regrouping {
    Split,
    Join,
}
