//! The first two phases: reading a script, and understanding it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use footlights_english::{Understanding, pronounce, understand};
use footlights_export::performance;
use footlights_script::{self as script, Script};
use footlights_world::Performance;

use crate::{Diagnostic, Error, Library, Severity, files};

/// A script that has been read and understood, or a performance that was saved.
#[derive(Debug)]
pub struct Play(pub(crate) Contents, pub(crate) Library);

#[derive(Debug)]
pub(crate) enum Contents {
    Script(Box<Study>),
    Saved(Box<Performance>),
}

/// A script, with all that its words say.
#[derive(Debug)]
pub(crate) struct Study {
    pub script: Script,
    pub understanding: Understanding,
    /// What the reader had to say of its layout.
    pub remarks: Vec<script::Diagnostic>,
    /// Where its pictures are, if it was read from a file.
    pub folder: Option<PathBuf>,
}

impl Play {
    /// Reads a file as [`Play::read`] does. One that is too large is refused unread. Any pictures that it names are
    /// looked for in its folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(path, &Library::default())
    }

    /// Reads a file as [`Play::read_with`] does.
    pub fn open_with(path: impl AsRef<Path>, library: &Library) -> Result<Self, Error> {
        const HEAD: u64 = 256;
        let (mut file, mut bytes) = (File::open(&path)?, Vec::new());
        file.by_ref().take(HEAD).read_to_end(&mut bytes)?;
        let (limit, sort) = match performance::is_json(&bytes) {
            true => (performance::MAX_BYTES, "a saved performance"),
            false => (script::MAX_BYTES, "a script"),
        };
        files::read_rest(file, &mut bytes, limit, sort)?;
        Ok(Self::read_with(&bytes, library)?.in_folder(path.as_ref().parent()))
    }

    pub(crate) fn in_folder(mut self, folder: Option<&Path>) -> Self {
        if let Contents::Script(study) = &mut self.0 {
            study.folder = folder.map(Path::to_owned);
        }
        self
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        if let Contents::Script(study) = &self.0 { study.folder.as_deref() } else { None }
    }

    /// Reads Fountain, a stage play in plain text, prose or a saved performance, telling which by its content.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Self::read_with(bytes, &Library::default())
    }

    /// Reads as [`Play::read`] does, with the words of `library`, which the play is then staged and drawn with too.
    pub fn read_with(bytes: &[u8], library: &Library) -> Result<Self, Error> {
        Self::read_by(bytes, library, |script| understand(script, library.entries()))
    }

    pub(crate) fn read_by(
        bytes: &[u8],
        library: &Library,
        understand: impl FnOnce(&Script) -> Understanding,
    ) -> Result<Self, Error> {
        if performance::is_json(bytes) {
            let mut saved = performance::load(bytes).map_err(|error| Error::Unreadable(error.to_string()))?;
            // The first performances were saved with syllables alone.
            let words = saved.scenes.iter_mut().flat_map(|scene| &mut scene.lines).flat_map(|line| &mut line.words);
            words.filter(|word| word.phones.is_empty()).for_each(|word| word.phones = pronounce(&word.text));
            return Ok(Self(Contents::Saved(Box::new(saved)), library.clone()));
        }
        let (script, remarks) = script::read(bytes).map_err(|error| Error::Unreadable(error.to_string()))?;
        let understanding = understand(&script);
        if let Some(refusal) = understanding.scenes.iter().find_map(|scene| scene.refusal.as_ref()) {
            let refusal = Diagnostic { severity: Severity::Error, ..Diagnostic::in_script(refusal, &script.source) };
            return Err(Error::Script(Box::new(refusal)));
        }
        Ok(Self(Contents::Script(Box::new(Study { script, understanding, remarks, folder: None })), library.clone()))
    }

    /// The title, if the script gives one.
    pub fn title(&self) -> Option<&str> {
        match &self.0 {
            Contents::Script(study) => study.script.title.as_deref(),
            Contents::Saved(performance) => performance.title.as_deref(),
        }
    }

    /// The author, if the script names one.
    pub fn author(&self) -> Option<&str> {
        match &self.0 {
            Contents::Script(study) => study.script.author.as_deref(),
            Contents::Saved(performance) => performance.author.as_deref(),
        }
    }

    /// Whether this is a saved performance, whose casting and blocking are past changing.
    pub fn is_performed(&self) -> bool {
        matches!(self.0, Contents::Saved(_))
    }

    /// The numbers of the scenes, in order. A saved performance may have only some of its script's.
    pub(crate) fn scene_numbers(&self) -> Vec<usize> {
        match &self.0 {
            Contents::Script(study) => (1..=study.script.scenes.len()).collect(),
            Contents::Saved(performance) => performance.scenes.iter().map(|scene| scene.number).collect(),
        }
    }
}
