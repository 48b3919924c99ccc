//! The words of a story and of an inner voice. They are patterns, in which a word in braces is a slot to be filled.

use serde::Deserialize;

/// What may stand in braces. A pattern is passed over when any of its slots has nothing to stand for.
pub const SLOTS: [&str; 8] = ["name", "they", "them", "their", "themself", "topic", "clause", "earlier"];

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

/// The words that a pattern has in braces.
pub fn slots(pattern: &str) -> impl Iterator<Item = &str> {
    pattern.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}
