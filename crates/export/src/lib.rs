//! Writes each output format.
//!
//! Invariant: nothing is decided here, so no two outputs can disagree.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod film;
pub mod gif;
pub mod html;
pub mod performance;
pub mod report;
pub mod subtitles;
pub mod timeline;
pub mod wav;

mod bml;
mod csv;
mod glb;
mod pdf;
mod png;
mod svg;
mod trace;
mod xml;

pub use self::png::png;
pub use bml::bml;
pub use csv::csv;
pub use glb::{Animation, glb};
pub use pdf::pdf;
pub use svg::svg;
pub use trace::trace;
