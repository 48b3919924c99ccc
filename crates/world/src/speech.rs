//! Spoken words, with the timing that lips, gestures, subtitles and voices are all fitted to.

use serde::{Deserialize, Serialize};

use crate::Time;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// As written, with its punctuation. A line is its words joined by spaces.
    pub text: String,
    /// From the start of the line.
    pub start: Time,
    pub end: Time,
    /// They share the word's time equally.
    pub syllables: Vec<Syllable>,
    /// The word that its phrase leans on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accented: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Syllable {
    pub vowel: Vowel,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stressed: bool,
    /// It opens from closed lips, as after b, m and p.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub labial: bool,
}

/// The five mouth shapes of VRM.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Vowel {
    Aa,
    Ee,
    Ih,
    Oh,
    Ou,
}
