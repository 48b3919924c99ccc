//! The words of a story and of an inner voice. They are patterns, in which a word in braces is a slot to be filled.

use serde::Deserialize;

use crate::emotion::Palette;
use crate::words::List;

/// What may stand in braces. A pattern is passed over when any of its slots has nothing to stand for.
pub const SLOTS: [&str; 16] = [
    "name",
    "name's",
    "name-as-object",
    "they",
    "them",
    "their",
    "themself",
    "observer",
    "observer's",
    "observer-as-object",
    "target",
    "thing",
    "place",
    "topic",
    "clause",
    "earlier",
];

/// The light that the observer sees someone or something in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Warm,
    Plain,
    Cold,
}

/// Gerber's descriptor: the words for a step, as the observer feels about whoever takes it. It is looked up by the
/// step's skill, except that comings and goings are `enter` and `exit` indoors, and `arrive` and `depart` out of doors.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Descriptor {
    /// The verbs of a direction that say no more than the step does, and so may give way to these.
    pub stands_for: List,
    /// Each opens with a verb in its base form. `{thing}` is what is handled, and `{target}` what it is aimed at.
    pub verbs: Palette,
    /// How it is done.
    pub phrases: Palette,
    /// What it shows of the doer's feeling for whoever it is done to, from -1 to 1.
    pub regard: f32,
}

/// The words for a feeling that someone shows. It is looked up by the feeling's name.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bearing {
    /// How something is done or said with it.
    pub phrases: Palette,
    /// Sentences for its coming on: in someone else, and in the observer.
    pub seen: Vec<String>,
    pub felt: Vec<String>,
    /// What it shows of their feeling for whoever they are dealing with, from -1 to 1.
    pub regard: f32,
}

/// What the inner voice can say of an emotion, in the first person. It is looked up by the emotion's name.
///
/// `{topic}` is what stirred it, and may be singular or plural. `{name}` and the pronouns are whom it is felt about.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Musing {
    pub thoughts: Vec<String>,
    /// With no capital and no stop, so that each can be joined to something else that is felt.
    pub clauses: Vec<String>,
}

/// Ways of saying one thing.
pub type Wording = Vec<String>;

impl Tone {
    pub fn name(self) -> &'static str {
        match self {
            Self::Warm => "warm",
            Self::Plain => "plain",
            Self::Cold => "cold",
        }
    }
}

impl Palette {
    pub fn of(&self, tone: Tone) -> &[String] {
        match tone {
            Tone::Warm => &self.warm,
            Tone::Plain => &self.plain,
            Tone::Cold => &self.cold,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &String> {
        self.warm.iter().chain(&self.plain).chain(&self.cold)
    }
}

/// The words that a pattern has in braces.
pub fn slots(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}
