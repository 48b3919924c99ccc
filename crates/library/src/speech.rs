//! The sounds of English, the tones that a line is said in, and the voices that say it.

use serde::Deserialize;

use crate::Library;
use crate::people::Gender;
use crate::words::{List, first_named};

/// A sound of English, by its name in ARPAbet.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phone {
    /// How long it usually lasts, in seconds.
    pub length: f32,
    /// The pose of the mouth. With none, the mouth is on its way between the phones on either side.
    pub mouth: Option<String>,
    /// The pose that a diphthong ends in.
    pub glide: Option<String>,
    /// How far it brings the lips or the teeth together, from 0 to 1.
    #[serde(default)]
    pub closure: f32,
    #[serde(default)]
    pub vowel: bool,
    /// How eSpeak spells it, which is what Piper voices were taught to read.
    pub ipa: Spellings,
    /// The same for an American voice, if that differs.
    pub american: Option<Spellings>,
}

/// The spellings of a phone in the International Phonetic Alphabet.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Spellings {
    pub usual: String,
    pub unstressed: Option<String>,
    /// With an r after it that closes its syllable, which this spelling stands for as well.
    pub with_r: Option<String>,
}

/// A way of using the voice, such as a whisper. Each factor is 1 for ordinary speech.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tone {
    /// The words of a direction that ask for it.
    pub words: List,
    pub pace: f32,
    /// Semitones above the speaker's usual pitch.
    pub pitch: f32,
    /// How far the pitch rises and falls.
    pub range: f32,
    /// Decibels above the usual.
    pub loudness: f32,
    /// From 0 to 1, at which there is breath and no voice.
    pub breath: f32,
    /// From -1, muffled, to 1, strained.
    pub edge: f32,
    /// Semitones by which the pitch wavers.
    pub tremor: f32,
    /// Notes for the syllables to take in turn, in semitones from the speaker's pitch.
    pub tune: Vec<f32>,
    /// How wide the mouth opens.
    pub mouth: f32,
}

impl Default for Tone {
    fn default() -> Self {
        Self {
            words: List::default(),
            pace: 1.0,
            pitch: 0.0,
            range: 1.0,
            loudness: 0.0,
            breath: 0.0,
            edge: 0.0,
            tremor: 0.0,
            tune: Vec::new(),
            mouth: 1.0,
        }
    }
}

/// A Piper voice that parts are cast from, by its name in Piper's collection.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    pub gender: Gender,
    /// How often it is cast, against the others of its gender.
    pub weight: f32,
    /// Of its model. Without one, the hub's word is taken.
    pub sha256: Option<String>,
}

/// How one person's voice differs from the recorded one that it is made from.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VoiceType {
    /// In semitones.
    pub pitch: f32,
    /// What the resonances are multiplied by: more is a smaller throat.
    pub timbre: f32,
    /// What the pace is multiplied by.
    pub rate: f32,
}

/// What an age does to a voice. Ages between two entries have some of each.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VoiceAge {
    pub years: f32,
    pub female: VoiceType,
    pub male: VoiceType,
    /// Semitones by which the pitch wavers.
    #[serde(default)]
    pub tremor: f32,
}

impl Library {
    /// The name of the tone that the words of a direction ask for.
    pub fn tone_named_in(&self, direction: &str) -> Option<&str> {
        first_named(direction, self.tone.iter().map(|(name, tone)| (name.as_str(), &tone.words)))
    }
}
