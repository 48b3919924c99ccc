//! What names and descriptions say about people, and the looks that they can be given.

mod dress;
mod looks;
mod names;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use dress::{Attire, Dye, Formality, Outfit, Period, Piece, Tone};
pub use looks::{Complexion, Epithet, Haircut, Pigment, Wearers};
pub use names::{Folk, Names, plain_words};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gender {
    Female,
    Male,
}

/// Words in lower case without accents, written as one string with spaces between them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub struct Vocabulary(BTreeSet<String>);

impl Vocabulary {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

impl From<String> for Vocabulary {
    fn from(text: String) -> Self {
        Self(text.split_whitespace().map(str::to_owned).collect())
    }
}
