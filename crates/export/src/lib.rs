//! Writes each output format.
//!
//! Invariant: nothing is decided here, so no two outputs can disagree.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod film;
pub mod performance;
pub mod report;
pub mod subtitles;

mod glb;
mod png;
mod trace;

pub use self::png::png;
pub use glb::glb;
pub use trace::trace;
