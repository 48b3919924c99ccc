//! Stages a play or screenplay with virtual actors, and films it.
//!
//! A [`Play`] is a script that has been read and understood. A [`Production`] casts it, builds its sets and performs
//! it, each scene when it is first asked for. Films, pictures and reports are all made from the production.
//! A [`Drama`] has no script: its characters improvise a [`Story`], which then serves as a play.
//!
//! ```
//! use std::io::Cursor;
//! use std::ops::ControlFlow;
//!
//! use footlights::{FilmOptions, Play, Production, ProductionOptions, Size};
//!
//! let play = Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
//! let production = Production::new(play, ProductionOptions::default())?;
//!
//! let mut options = FilmOptions::default();
//! options.size = Size::new(160, 90)?;
//! let mut mp4 = Cursor::new(Vec::new());
//! production.film(&options, &mut mp4, |_| ControlFlow::Continue(()))?;
//!
//! for diagnostic in production.diagnostics() {
//!     eprintln!("{diagnostic}");
//! }
//! # Ok::<(), footlights::Error>(())
//! ```
//!
//! | For | See |
//! | --- | --- |
//! | pictures | [`Production::film`], [`Production::still`], [`Production::sheet`] |
//! | pages | [`Production::book`], [`Production::comic`], [`Production::write_prose`] |
//! | data, and files for other tools | [`Production::write`], [`Production::export`] |
//! | what could not be acted | [`Production::check`] |
//! | corrections | [`SetFile`], [`SetFile::with_pin`] |
//! | neural voices | [`Production::find_voices`] |
//! | your own words, actions and things | [`Library`] |
//! | improvising, and directing a line at a time | [`Drama`], [`Story`], [`Dialogue`] |
//!
//! The same script, options and version give the same bytes, on any number of threads. The one exception is lettering
//! in alphabets other than Latin, Greek and Cyrillic, which is set in the system's fonts. Neural voices
//! may differ in their last bits between one sort of processor and another.
//!
//! Invariant: no terminals here, and no type of an inner crate is shown, since this interface is kept for ever.
//! The hidden module `backstage` is the studio's way in, and is no part of it.

#![warn(missing_docs)]

#[doc(hidden)]
pub mod backstage;

mod aspect;
mod audit;
mod book;
mod cache;
mod catalogue;
mod comic;
mod crew;
mod diagnostic;
mod dialogue;
mod draft;
mod drama;
mod error;
mod export;
mod fence;
mod files;
mod film;
mod fingerprint;
mod fitting_room;
mod fonts;
mod footage;
mod frame;
mod library;
mod measure;
mod picture;
mod pin;
mod plate;
mod play;
mod player;
mod production;
mod programme;
mod projection;
mod prose;
mod raster;
mod recording;
mod report;
mod set_file;
mod sheet;
mod shot_pin;
mod soundtrack;
mod staging;
mod table;
mod takes;
mod voices;

pub use aspect::Aspect;
pub use book::{Book, BookOptions, Chart, GroundPlan, Paper};
pub use catalogue::{Entry, Section};
pub use comic::{Comic, ComicOptions, Layout, Proof};
pub use diagnostic::{Diagnostic, Document, Severity};
pub use dialogue::{Dialogue, Reply};
pub use drama::{Choice, Control, Drama, DramaOptions, Ending, Happening, News, Story};
pub use error::Error;
pub use export::{Export, ExportOptions};
pub use film::{FilmOptions, Progress};
pub use library::Library;
pub use measure::Measures;
pub use picture::{Picture, Size, Still};
pub use pin::{Pin, PinnedLine};
pub use play::Play;
pub use player::Player;
pub use production::{Blocking, Comprehension, Enactment, Production, ProductionOptions};
pub use prose::{Markup, ProseOptions};
pub use report::Report;
pub use set_file::SetFile;
pub use sheet::SheetOptions;
pub use staging::{Comparison, Staging};
pub use voices::{Download, VoiceSources, Voices};
