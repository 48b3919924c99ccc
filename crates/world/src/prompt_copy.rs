//! What a performance keeps for the prompt desk: the script as it was written, and the cues to call.

use serde::{Deserialize, Serialize};

use crate::{Cause, Origin, Time};

/// A piece of a scene's script. Steps, lines and cues that came from it have an origin within its own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub kind: PassageKind,
    /// Words with single spaces between them, or a line feed where a line of verse ends.
    pub text: String,
    pub origin: Origin,
    /// Where each word of a direction starts in the script's file, so that an origin tells its word.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub offsets: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PassageKind {
    /// A direction that stands alone, a description of the set, or a title.
    Direction,
    Transition,
    /// The name over a speech.
    Speaker,
    /// An unbroken run of a speech.
    Words,
    /// A direction inside a speech.
    Parenthetical,
}

/// Something that the stage manager calls and an operator does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TechnicalCue {
    pub department: Department,
    /// What happens, in the writer's words if the script asks for it.
    pub text: String,
    pub start: Time,
    pub origin: Origin,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Department {
    Light,
    Sound,
    Fly,
}

impl Department {
    pub const ALL: [Self; 3] = [Self::Light, Self::Sound, Self::Fly];

    /// Its name in the library.
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Sound => "sound",
            Self::Fly => "fly",
        }
    }
}

impl Passage {
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.text.split_whitespace()
    }

    /// The index of the word that is at `offset` in the script's file.
    pub fn word_at(&self, offset: u32) -> usize {
        self.offsets.partition_point(|&start| start <= offset).saturating_sub(1)
    }
}
