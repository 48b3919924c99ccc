//! Completes a user's things: reads the models that they name, and checks that they can be built.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use footlights_library::{Library, LibraryError};

use super::{in_file, model};
use crate::Error;

/// The file that last described each thing, with its text.
#[derive(Default)]
pub(super) struct Additions(BTreeMap<String, (PathBuf, String)>);

impl Additions {
    /// Notes the things of a file that has been added to the library.
    pub fn note(&mut self, file: &Path, text: &str) {
        let mut own = Library::default();
        _ = own.add(text);
        self.0.extend(own.thing.into_keys().map(|kind| (kind, (file.to_owned(), text.to_owned()))));
    }

    /// This waits for the last file, since a thing may be made of what a later one describes.
    /// It gives the files that the models are in.
    pub fn complete(&self, library: &mut Library) -> Result<Vec<PathBuf>, Error> {
        let mut sources = Vec::new();
        for (kind, (file, text)) in &self.0 {
            let Some(thing) = library.thing.get_mut(kind) else { continue };
            let Some(name) = thing.model.clone() else { continue };
            let patches = model::read(file.parent().unwrap_or(file), &name, &mut sources);
            let fitted = patches.and_then(|patches| thing.take_model(patches));
            fitted
                .map_err(|fault| mistake(file, text, kind, &name, format!("cannot use the model {name}: {fault}")))?;
        }
        for (kind, (file, text)) in &self.0 {
            let checked = library.check_thing(&library.thing[kind]);
            checked.map_err(|fault| mistake(file, text, kind, kind, format!("cannot build the {kind}: {fault}")))?;
        }
        Ok(sources)
    }
}

/// A mistake at the first `words` in the entry of a thing.
fn mistake(file: &Path, text: &str, kind: &str, words: &str, message: String) -> Error {
    let entry = text.find(&format!("thing.{kind}]")).map_or(0, |at| at + "thing.".len());
    let span = text[entry..].find(words).map_or(entry..entry, |at| entry + at..entry + at + words.len());
    in_file(file, text, LibraryError { message, span })
}
