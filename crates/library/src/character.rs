//! Traits of character, and the rules that look over a run of actions as a whole.

use serde::Deserialize;

use crate::action::{Party, Test};
use crate::words::List;

/// Something in a character that shows in all that they do.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Trait {
    /// The words in a description of someone that give it to them.
    pub words: List,
    /// The age from which everyone has it.
    pub from_age: Option<f32>,
    /// The feeling that they have, faintly, when they have no other.
    pub temper: Option<String>,
    /// Of their movements, where 1 is ordinary.
    pub tempo: Option<f32>,
    /// The skill that they walk with.
    pub gait: Option<String>,
    /// Skills that they fall into while others are talking.
    pub habits: Vec<String>,
    /// Skills that they use only if the script leaves no choice.
    pub never: Vec<String>,
}

/// One person's action is an answer to another's, and so is made while that is still going on.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    /// Actions in the library.
    pub to: Vec<String>,
    pub by: Vec<String>,
    /// The share of the first that has gone when the answer starts.
    pub after: f32,
    /// With `{actor}` and `{other}` filled in.
    pub why: String,
}

/// Two actions in a row that are better done as one.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fusion {
    /// Actions in the library.
    pub first: Vec<String>,
    pub then: Vec<String>,
    /// The action that does for both. With none, the second does, if it is bound where the first was.
    pub into: Option<String>,
    /// The second is someone else's, who becomes this party to the first.
    pub partner: Option<Party>,
    pub why: String,
}

/// Business that someone may do on their way past a thing or a person.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opportunity {
    /// Its `goal` is what is passed.
    pub when: Test,
    /// How near the way must come, in metres.
    pub within: f32,
    pub skill: String,
    /// With `{actor}`, `{goal}` and `{feeling}` filled in.
    pub why: String,
}
