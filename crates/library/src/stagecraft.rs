//! The rules that a scene is blocked by, and the words in a line that set people moving.

use serde::{Deserialize, Serialize};

use crate::words::List;

/// A rule of blocking. The stage knows what each does; a set file may change how strongly.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    /// One sentence, for the writer.
    pub summary: String,
    /// The least blocking in which it applies.
    pub layer: Blocking,
}

/// How much the stage adds to the directions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocking {
    /// Nothing but what the directions need.
    Literal,
    /// The rules of stagecraft.
    Rules,
    /// Also the layout by forces, and the moves that the lines imply.
    #[default]
    Full,
}

/// Words that, when they are spoken, call for a move or show how two people stand with each other.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Prompting {
    /// Each must open a clause. One that ends in a full stop must close it too.
    pub phrases: List,
    /// They count in the middle of a clause as well.
    #[serde(default)]
    pub anywhere: bool,
    #[serde(default)]
    pub moves: Vec<Response>,
    /// They are a reason to move only when the stage has been still for a while.
    #[serde(default)]
    pub faint: bool,
    /// From -1, for words that keep the listener at a distance, to 1.
    #[serde(default)]
    pub warmth: f32,
    /// How much they add to a quarrel, where 1 is enough to start one.
    #[serde(default)]
    pub heat: f32,
    /// What they show the speaker to feel, where no direction says, and how surely, from 0 to 1.
    pub shows: Option<(String, f32)>,
}

/// What one of the two does about a [`Prompting`].
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Response {
    pub by: Talker,
    /// An action in the library.
    pub action: String,
    /// How it is aimed at the other.
    pub aim: Option<Aim>,
    /// The reason that the writer is given, in which `{actor}`, `{other}` and `{words}` are filled in.
    pub why: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Talker {
    Speaker,
    Listener,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    To,
    Away,
}

/// Whom a line is meant to be heard by.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Register {
    /// Everyone on stage.
    #[default]
    Open,
    /// The audience, or the one it is said to.
    Aside,
    /// The one it is said to.
    Whisper,
}
