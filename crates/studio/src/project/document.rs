//! A text, and the file that it is kept in.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use crate::Refusal;

#[derive(Debug, Clone)]
pub struct Document {
    /// Its path from the project's folder.
    pub name: String,
    pub kind: Kind,
    /// With `\n` line ends, whatever the file has.
    pub text: Arc<str>,
    pub hash: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "DocumentKind")]
pub enum Kind {
    Script,
    Set,
    Library,
    Drama,
}

/// One that is not there is empty, and is made when it is first saved.
pub(super) struct File {
    pub document: Document,
    path: PathBuf,
}

impl Document {
    fn with_text(self, text: &str) -> Self {
        Self { text: text.into(), hash: format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_bytes())), ..self }
    }
}

impl File {
    pub fn open(path: &Path, name: &str, kind: Kind) -> Result<Self, Refusal> {
        let text = match fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            read => read.map_err(|error| Refusal::new(format!("cannot read {name}: {error}")))?,
        };
        let document = Document { name: name.to_owned(), kind, text: "".into(), hash: String::new() };
        Ok(Self { document: document.with_text(&text.replace("\r\n", "\n")), path: path.to_owned() })
    }

    /// Reads it again, and says whether it had been changed.
    pub fn take_up_changes(&mut self) -> bool {
        let now = Self::open(&self.path, &self.document.name, self.document.kind).ok();
        now.filter(|now| now.document.hash != self.document.hash).map(|now| *self = now).is_some()
    }

    pub fn save(&mut self, text: &str) -> Result<(), Refusal> {
        let write = || {
            let folder = self.path.parent().unwrap_or(Path::new("."));
            fs::create_dir_all(folder)?;
            let mut draft = tempfile::Builder::new().prefix(".footlights-").suffix(".part").tempfile_in(folder)?;
            draft.write_all(text.as_bytes())?;
            draft.as_file().sync_data()?;
            Ok(draft.persist(&self.path).map(drop)?)
        };
        write()
            .map_err(|error: std::io::Error| Refusal::new(format!("cannot save {}: {error}", self.document.name)))?;
        self.document = self.document.clone().with_text(text);
        Ok(())
    }
}
