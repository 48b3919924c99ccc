//! Turns words and noises into sound.
//!
//! A line is divided into [`Utterance`]s. An [`Engine`] speaks each to the times that its words already have, and the
//! speaker's own pitch and timbre and the tone of the line are then put on it. A [`Mixer`] lays the results together
//! with sound effects and recordings.
//!
//! Invariant: nothing here knows the stage, or changes when a word is said. No file is opened.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod breath;
mod clip;
mod colour;
mod effect;
mod embedded;
mod filter;
mod mixer;
mod piper;
mod pitch;
mod recording;
mod utterance;

pub use clip::Clip;
pub use colour::Colour;
pub use effect::strike;
pub use embedded::Embedded;
pub use mixer::Mixer;
pub use piper::{Piper, PiperConfig};
pub use recording::{Bursts, read_wav};
pub use utterance::{Engine, Utterance};

/// What is wrong with a voice or a recording, as the end of a sentence.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    fn of(error: impl std::fmt::Display) -> Self {
        Self(error.to_string())
    }
}
