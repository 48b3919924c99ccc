//! What Footlights knows, with what a user has added to it.

mod model;
mod things;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use footlights_library::{self as library, Fault, LibraryError};

use crate::{Diagnostic, Document, Error, files};

/// The words, actions, skills, things and places that plays are staged with. The default is the built-in library.
///
/// It is cheap to clone.
///
/// ```no_run
/// use footlights::{Library, Play};
///
/// let library = Library::open("my-library")?;
/// let play = Play::open_with("play.fountain", &library)?;
/// # Ok::<(), footlights::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Library(Option<Arc<Enlarged>>);

/// The built-in library with a folder's entries.
struct Enlarged {
    entries: library::Library,
    files: Vec<PathBuf>,
}

impl Library {
    const MAX_BYTES: usize = 4 << 20;
    /// How far down folders are looked into, which also ends a loop of links.
    const DEEPEST: usize = 4;

    /// The built-in library, with the entries of every `.toml` file in `folder` and below it.
    ///
    /// Files are read in the order of their paths, and an entry replaces an earlier one of its name.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let files = files::find(folder.as_ref(), "toml", Self::DEEPEST)?;
        if files.is_empty() {
            return Err(Error::Unreadable("a library is a folder of .toml files, and this has none".into()));
        }
        let mut library = library::Library::builtin().clone();
        let mut texts = Vec::new();
        let mut additions = things::Additions::default();
        for file in files {
            let text = files::read_found(&file, Self::MAX_BYTES, "a library's file")
                .map_err(|error| Error::Unreadable(format!("{}: {error}", file.display())))?;
            library.add(&text).map_err(|mistake| in_file(&file, &text, mistake))?;
            additions.note(&file, &text);
            texts.push((file, text));
        }
        // An entry may name one in a later file, so this waits until all are read.
        if let Some(Fault { entry, words, message }) = library.faults().into_iter().next() {
            let find = |text: &str| text.find(&entry).and_then(|from| Some(from + text[from..].find(&words)?));
            let found = texts.iter().rev().find_map(|(file, text)| Some((file, text, find(text)?)));
            let Some((file, text, start)) = found else { return Err(Error::Unreadable(message)) };
            return Err(in_file(file, text, LibraryError { message, span: start..start + words.len() }));
        }
        let models = additions.complete(&mut library)?;
        let files = texts.into_iter().map(|(file, _)| file).chain(models).collect();
        Ok(Self(Some(Arc::new(Enlarged { entries: library, files }))))
    }

    /// The files that its additions were read from, with their models and all that those name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().flat_map(|enlarged| &enlarged.files).map(PathBuf::as_path)
    }

    pub(crate) fn entries(&self) -> &library::Library {
        self.0.as_ref().map_or_else(|| library::Library::builtin(), |enlarged| &enlarged.entries)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.0.is_some() { "Library(with additions)" } else { "Library(built in)" })
    }
}

fn in_file(file: &Path, text: &str, LibraryError { message, span }: LibraryError) -> Error {
    Error::Library {
        file: file.to_owned(),
        mistake: Box::new(Diagnostic::error_at(span, text, message, Document::Library)),
    }
}
