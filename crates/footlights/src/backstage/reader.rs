//! Reads one draft of a script after another.

use std::path::Path;

use footlights_english::Linguist;

use crate::{Error, Library, Play};

self_cell::self_cell!(
    struct Versed {
        owner: Library,
        #[not_covariant]
        dependent: Linguist,
    }
);

/// It keeps a library's words indexed, and what it made of the last draft's lines.
pub struct Reader(Versed);

impl Reader {
    pub fn new(library: Library) -> Self {
        Self(Versed::new(library, |library| Linguist::for_drafts(library.entries())))
    }

    pub fn library(&self) -> &Library {
        self.0.borrow_owner()
    }

    /// Reads a script as if from a file in `folder`.
    pub fn read(&self, bytes: &[u8], folder: &Path) -> Result<Play, Error> {
        let understand = |script: &_| self.0.with_dependent(|_, linguist| linguist.understand(script));
        Ok(Play::read_by(bytes, self.library(), understand)?.in_folder(Some(folder)))
    }
}
