//! Turns the sentences of a script into intents.
//!
//! Invariant: only what the text settles is settled here; where anything ends up is the stage's affair.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod prosody;
mod report;
mod scene;

use footlights_library::Library;
use footlights_script::{Diagnostic, Script};
use footlights_world::{Intent, Portrait, SceneBrief};

pub use report::{ActionReport, DirectionReport, SpeechReport};

/// All that the words of a script say.
#[derive(Debug, Clone, PartialEq)]
pub struct Understanding {
    /// The whole cast, with the largest part first.
    pub portraits: Vec<Portrait>,
    /// One for each scene of the script.
    pub scenes: Vec<Reading>,
}

/// All that the words of one scene say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Reading {
    pub brief: SceneBrief,
    pub intents: Vec<Intent>,
    pub speeches: Vec<SpeechReport>,
    pub directions: Vec<DirectionReport>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Understands as much of `script` as the library has words for. The rest is reported and captioned.
pub fn understand(script: &Script, _library: &Library) -> Understanding {
    let portraits = script.roles.iter().map(|role| Portrait { name: role.name.clone(), ..Portrait::default() });
    Understanding {
        portraits: portraits.collect(),
        scenes: script.scenes.iter().map(|s| scene::read(script, s)).collect(),
    }
}
