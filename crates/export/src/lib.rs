//! Writes each output format.
//!
//! Invariant: nothing is decided here, so no two outputs can disagree.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod film;
pub mod gif;
pub mod html;
pub mod performance;
pub mod prose;
pub mod report;
pub mod subtitles;
pub mod timeline;
pub mod wav;

mod bml;
mod cbz;
mod comic_pdf;
mod csv;
mod fountain;
mod fountain_copy;
mod glb;
mod jpeg;
mod pdf;
mod png;
mod svg;
mod trace;
mod xml;

pub use self::png::png;
pub use bml::bml;
pub use cbz::Cbz;
pub use comic_pdf::ComicPdf;
pub use csv::csv;
pub use fountain::fountain;
pub use fountain_copy::{fountain_copy, is_fountain_copy};
pub use glb::{Animation, glb};
pub use jpeg::jpeg;
pub use pdf::pdf;
pub use svg::svg;
pub use trace::trace;
pub use xml::escape;
