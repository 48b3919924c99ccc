//! Writes each output format.
//!
//! Invariant: nothing is decided here, so no two outputs can disagree.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod png;

pub use self::png::png;
