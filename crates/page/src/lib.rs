//! Lays out words and pictures: subtitles, captions, title cards, contact sheets, ground plans, plots, the prompt book and the comic.
//!
//! Invariant: no file formats here.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod book;
pub mod comic;

mod breaks;
mod card;
mod cue;
mod drawing;
mod fonts;
mod graph;
mod join;
mod plan;
mod plot;
mod rain;
mod sheet;
mod sticker;
mod story;
mod titles;
mod veil;
mod wording;
mod wrapping;

pub use card::TitleCard;
pub use cue::{Cue, Speaker, captions, subtitles};
pub use drawing::{Drawing, Grey, Mark, Pen, Text, Type};
pub use fonts::{Face, Fonts, Glyph};
pub use graph::graphs;
pub use join::{Join, dim, dissolve, fade};
pub use plot::{Plot, plots};
pub use sheet::{Label, Sheet, clock};
pub use story::story_plots;
pub use titles::{Stickers, Titles};
pub use veil::{Veil, veil};
