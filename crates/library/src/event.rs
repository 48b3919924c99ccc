//! What can befall a scene, and how people take it.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Event {
    /// How long it takes to come on, and to pass off.
    pub onset: f32,
    /// How long it lasts if nothing says that it is over. With none, it lasts the scene.
    pub seconds: Option<f32>,
    /// Marks or things that it happens at if the script names no place. The first that the set has is taken.
    #[serde(default)]
    pub at: Vec<String>,
    pub reaction: Reaction,
}

/// What an event does to people. All but those who are told otherwise at that moment react.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Reaction {
    pub feeling: Option<String>,
    /// Skills, of which each shows one on noticing it.
    pub skills: Vec<String>,
    /// The behaviour that groups and passers-by take up, with the event for its partner.
    pub behaviour: Option<String>,
    /// The behaviours that they leave for it. With none, they leave any.
    pub leaving: Vec<String>,
    /// They go off in doing it.
    pub clears: bool,
}
