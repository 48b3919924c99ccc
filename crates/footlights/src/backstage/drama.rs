//! Dramas and their stories, as the `mind` crate has them.

use std::path::Path;

use footlights_mind::{self as mind, Page};
use footlights_world::{Chronicle, Performance};

use crate::play::Contents;
use crate::{Drama, DramaOptions, Error, Library, Play, Production};

/// Reads a drama from the names and texts of its files, the main one first, without its set file.
pub fn read_drama(files: &[(&str, &str)], options: &DramaOptions) -> Result<Drama, Error> {
    let pages = files.iter().map(|&(name, text)| Page { name: name.to_owned(), text: text.replace("\r\n", "\n") });
    Drama::mount(pages.collect(), Path::new(""), options, None)
}

/// Lends what a drama is to its characters' minds.
pub fn within<T>(drama: &Drama, work: impl FnOnce(&mind::Drama) -> T) -> T {
    drama.with(work)
}

/// What has been played of one of a drama's stories.
pub fn play_of(drama: &Drama, story: mind::Story) -> Play {
    drama.play_of(story)
}

/// The same, as its record.
pub fn performance_of(drama: &Drama, story: mind::Story) -> Performance {
    drama.performance_of(story)
}

/// What was kept of a production's minds, if it was improvised.
pub fn chronicle_of(production: &Production) -> Option<&Chronicle> {
    production.chronicle()
}

/// A performance, as if it had been saved and opened.
pub fn as_a_play(performance: Performance, library: &Library) -> Play {
    Play(Contents::Saved(Box::new(performance)), library.clone())
}
