//! Turns descriptions into a dressed company and a furnished set.
//!
//! Invariant: there is no time here, and one role or thing never reshuffles another.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod character;
mod company;
mod passers_by;
mod set;
mod set_file;
mod voices;

pub use character::character;
pub use company::{Cast, mannequin, specimen};
pub use passers_by::PassersBy;
pub use set::furnish;
pub use set_file::{
    CharacterPin, CrowdPin, Fix, LevelPin, LinePin, Pace, RecordingPin, RegionPin, RulePin, ScenePin, SetFile,
    SetFileError, Setting, StagePin, ThingPin, VoicePin, suggestion, write_pin,
};
pub use voices::Voices;
