//! Spoken words, with the timing that lips, gestures, subtitles and voices are all fitted to.

use std::ops::RangeInclusive;

use footlights_library::Library;
use footlights_library::people::Gender;
use footlights_library::speech::Phone;
use serde::{Deserialize, Serialize};

use crate::{Person, Time};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Word {
    /// As written, with its punctuation. A line is its words joined by spaces.
    pub text: String,
    /// From the start of the line.
    pub start: Time,
    pub end: Time,
    /// They share the word's time equally.
    pub syllables: Vec<Syllable>,
    /// Phones in the library, with spaces between them and a 1 after each stressed vowel: "hh ax l ow1".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub phones: String,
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

/// A phone as it is spoken in a word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Segment<'l> {
    pub name: &'l str,
    pub phone: &'l Phone,
    pub stressed: bool,
    /// From the start of the line.
    pub start: Time,
    pub end: Time,
}

/// How a line is sounded, whoever's voice it is in.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Delivery {
    /// A tone in the library.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tone: Option<String>,
    /// The next speaker does not wait for the end of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    /// The others on stage are not meant to hear it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub aside: bool,
    /// What is heard in place of a voice. The words are timed to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<Recording>,
}

/// A user's own recording of a line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub file: String,
    /// The moment of the file at which the line starts.
    pub from: Time,
}

/// The voice that a person is cast with. Only `rate` has any bearing on the rest of a performance.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    /// The name of a Piper voice.
    pub model: String,
    /// Which of its speakers, by name or number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    /// Semitones above the model's own.
    pub pitch: f32,
    /// What its resonances are multiplied by: more is a smaller throat.
    pub timbre: f32,
    /// What the pace of speech is multiplied by.
    pub rate: f32,
    /// Semitones by which the pitch wavers.
    pub tremor: f32,
}

impl Casting {
    pub const PITCHES: RangeInclusive<f32> = -12.0..=12.0;
    pub const TIMBRES: RangeInclusive<f32> = 0.7..=1.5;
    pub const RATES: RangeInclusive<f32> = 0.5..=2.0;

    /// Whether a model could have this name. One that could leads to no other folder, and is safe in an address.
    pub fn is_a_name(name: &str) -> bool {
        !name.starts_with('.')
            && name.len() <= 200
            && name.chars().all(|it| it.is_alphanumeric() || "_-. ".contains(it))
    }
}

impl Default for Casting {
    fn default() -> Self {
        Self { model: String::new(), speaker: None, pitch: 0.0, timbre: 1.0, rate: 1.0, tremor: 0.0 }
    }
}

impl Person {
    /// Whether it is a woman's or a child's.
    pub fn has_a_high_voice(&self) -> bool {
        const BREAKS_AT: f32 = 14.0;
        self.gender != Gender::Male || self.body.age < BREAKS_AT
    }
}

impl Word {
    /// Its phones, which share its time by their usual lengths.
    pub fn segments<'l>(&self, library: &'l Library) -> Vec<Segment<'l>> {
        let (whole, mut so_far) = (self.weight(library), 0.0);
        let at = |weight: f32| self.start.towards(self.end, weight / whole);
        let segment = |(name, phone, stressed)| {
            let start = at(so_far);
            so_far += usual_length(phone, stressed);
            Segment { name, phone, stressed, start, end: at(so_far) }
        };
        self.phones_in(library).map(segment).collect()
    }

    /// The seconds that its phones usually take.
    pub fn weight(&self, library: &Library) -> f32 {
        self.phones_in(library).map(|(_, phone, stressed)| usual_length(phone, stressed)).sum()
    }

    /// Whether it is cut short by a dash, as in "I was only--".
    pub fn is_broken_off(&self) -> bool {
        self.text.trim_end_matches(['"', '\'', '”', '’', ')']).ends_with(['-', '–', '—', '―'])
    }

    /// The same word, with its times multiplied.
    pub fn stretched(&self, by: f32) -> Self {
        Self { start: self.start.scaled(by), end: self.end.scaled(by), ..self.clone() }
    }

    fn phones_in<'l>(&self, library: &'l Library) -> impl Iterator<Item = (&'l str, &'l Phone, bool)> {
        self.phones.split(' ').filter_map(|written| {
            let (name, phone) = library.phone.get_key_value(written.trim_end_matches('1'))?;
            Some((name.as_str(), phone, written.ends_with('1')))
        })
    }
}

fn usual_length(phone: &Phone, stressed: bool) -> f32 {
    if phone.vowel && !stressed { phone.length * 0.7 } else { phone.length }
}

impl Vowel {
    /// The one whose pose a vowel has.
    pub fn of(phone: &Phone) -> Self {
        match phone.mouth.as_deref() {
            Some("say-aa") => Self::Aa,
            Some("say-ee") => Self::Ee,
            Some("say-oh") => Self::Oh,
            Some("say-ou") => Self::Ou,
            _ => Self::Ih,
        }
    }
}

impl Delivery {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}
