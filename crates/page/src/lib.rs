//! Lays out words and pictures: subtitles, captions, title cards and contact sheets.
//!
//! Invariant: no file formats here.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod breaks;
mod cue;
mod fonts;
mod sheet;
mod sticker;
mod titles;

pub use cue::{Cue, Speaker, captions, subtitles};
pub use fonts::Fonts;
pub use sheet::{Label, Sheet, clock};
pub use titles::{Stickers, Titles, fade};
