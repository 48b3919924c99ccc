//! What a director pins.

use std::path::{Path, PathBuf};

use footlights_casting::{self as casting, Cast, SetFileError, character};
use footlights_library::Library;
use footlights_stage::Preset;
use footlights_world::{Person, Portrait};

use crate::recording::Take;
use crate::{Diagnostic, Error, Severity, files};

/// A set file, which pins the stage, its things, the people, the pace and single moves. The default pins nothing.
#[derive(Debug, Clone, Default)]
pub struct SetFile {
    pub(crate) pins: casting::SetFile,
    text: String,
    /// What the paths of its recordings start from.
    pub(crate) folder: PathBuf,
    /// One for each of its recordings.
    pub(crate) takes: Vec<Take>,
}

impl SetFile {
    const MAX_BYTES: usize = 4 << 20;

    /// Reads a file as [`SetFile::parse`] does, but the paths of its recordings start from its own folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let text = files::read_text(path.as_ref(), Self::MAX_BYTES, "a set file")?;
        Self::parse_in(path.as_ref().parent().unwrap_or(Path::new("")), &text)
    }

    /// Reads the TOML text of a set file, and listens to any recordings that it names.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_in(Path::new(""), text)
    }

    pub(crate) fn parse_in(folder: &Path, text: &str) -> Result<Self, Error> {
        let refusal = |mistake| Error::SetFile(Box::new(Diagnostic::in_set_file(mistake, text, Severity::Error)));
        let pins = casting::SetFile::parse(text).map_err(refusal)?;
        let takes = pins.recordings.iter().map(|pin| Take::open(pin, folder).map_err(refusal));
        Ok(Self { takes: takes.collect::<Result<_, _>>()?, pins, text: text.to_owned(), folder: folder.to_owned() })
    }

    /// The files of its recordings.
    pub fn recordings(&self) -> impl Iterator<Item = &Path> {
        self.takes.iter().map(|take| Path::new(&take.file))
    }

    /// The TOML that it was read from.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// How each of `company` is to start.
    pub(crate) fn presets(
        &self,
        company: &[Person],
        cast: &Cast,
        portraits: &[Portrait],
        library: &Library,
    ) -> Vec<Preset> {
        let preset = |person: &Person| {
            let pin = self.pins.character(&person.name);
            Preset {
                name: person.name.clone(),
                at: pin.and_then(|pin| pin.at),
                facing: pin.and_then(|pin| pin.facing),
                holding: pin.map(|pin| pin.holding.clone()).unwrap_or_default(),
                character: character(person, portraits.iter().find(|it| it.name == person.name), &self.pins, library),
                rapport: cast.rapport(&person.name, company),
            }
        };
        company.iter().map(preset).collect()
    }

    /// The pins that name nothing in a play with this cast, and `others`, in the order of the file.
    pub(crate) fn misfits(
        &self,
        cast: &[Portrait],
        library: &Library,
        others: Vec<SetFileError>,
    ) -> impl Iterator<Item = Diagnostic> + use<'_> {
        let names: Vec<&str> = cast.iter().map(|portrait| portrait.name.as_str()).collect();
        let mut misfits = [self.pins.misfits(&names, library), others].concat();
        misfits.sort_by_key(|misfit| misfit.line);
        misfits.into_iter().map(|misfit| Diagnostic::in_set_file(misfit, &self.text, Severity::Warning))
    }
}
