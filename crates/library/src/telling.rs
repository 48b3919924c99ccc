//! How what actors do is put back into English.

use serde::Deserialize;

/// The words for a step. It is looked up by the step's skill, except that an entrance or an exit goes by its kind.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Telling {
    /// The verb in its base form, with what always follows it. `{their}` stands for "his" or "her".
    pub verb: String,
    /// What the verb becomes when the step is aimed at something, if that is not the same.
    pub aimed: Option<String>,
    /// The preposition before what the step is aimed at. Empty makes that the verb's object; none leaves it unsaid.
    pub at: Option<String>,
    /// It is done with the thing in the actor's hand, which is then the verb's object.
    #[serde(default)]
    pub held: bool,
    /// It goes on until the actor does something else.
    #[serde(default)]
    pub lasts: bool,
}
