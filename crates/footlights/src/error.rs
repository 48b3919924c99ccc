//! Why something could not be done.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::Diagnostic;

/// Why something could not be done. What merely cannot be acted is a [`Diagnostic`], not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is empty, too large, damaged, or not of a sort that Footlights reads.
    #[error("{0}")]
    Unreadable(String),
    /// The script asks for more than can be staged.
    #[error("{0}")]
    Script(Box<Diagnostic>),
    /// The set file has a mistake in it.
    #[error("{0}")]
    SetFile(Box<Diagnostic>),
    /// A file of a [`Library`](crate::Library) has a mistake in it.
    #[error("{}, {mistake}", file.display())]
    #[non_exhaustive]
    Library {
        /// The file.
        file: PathBuf,
        /// What is wrong, and where.
        mistake: Box<Diagnostic>,
    },
    /// A [`Drama`](crate::Drama) has mistakes in it. There is at least one.
    #[error("{}", mistakes(.0))]
    Drama(Vec<Diagnostic>),
    /// A [`Story`](crate::Story) cannot take that from a player just now.
    #[error("{0}")]
    Refused(String),
    /// An option has a value that no play could be made with.
    #[error("{0}")]
    BadOption(String),
    /// There is more of the production than an output can hold. A part of it may fit.
    #[error("{0}")]
    TooMuch(String),
    /// The play has no scene of the number asked for.
    #[error("there is no scene {asked}: {}", scenes(*first, *last))]
    #[non_exhaustive]
    NoSuchScene {
        /// The number asked for.
        asked: usize,
        /// That of the first scene.
        first: usize,
        /// That of the last.
        last: usize,
    },
    /// Nobody in the cast has the name asked for.
    #[error("nobody in the cast is called {0}")]
    NoSuchRole(String),
    /// The time asked for is after the end of the production.
    #[error("there is nothing at {} s: the performance ends at {:.2} s", asked.as_secs_f64(), length.as_secs_f64())]
    #[non_exhaustive]
    PastTheEnd {
        /// The time asked for.
        asked: Duration,
        /// How long the production runs.
        length: Duration,
    },
    /// What was asked for tells of the characters' minds, and the play was not improvised.
    #[error("this play was acted from a script, so nobody in it decided anything")]
    NotImprovised,
    /// The caller asked for the work to stop.
    #[error("stopped before the end")]
    Stopped,
}

fn scenes(first: usize, last: usize) -> String {
    if first == last { format!("the only one is scene {first}") } else { format!("they run from {first} to {last}") }
}

fn mistakes(all: &[Diagnostic]) -> String {
    let line = |it: &Diagnostic| it.file.as_ref().map_or(it.to_string(), |file| format!("{}, {it}", file.display()));
    all.iter().map(line).collect::<Vec<_>>().join("\n")
}
