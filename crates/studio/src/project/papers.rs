//! The project as others see it.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::folder::name_from;
use super::history::Direction;
use super::{Document, Kind, Project};

/// What is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Nothing,
    Script,
    Drama,
    Performance,
}

/// The project as it stood at one revision.
#[derive(Debug, Clone)]
pub struct Papers {
    pub revision: u64,
    pub folder: PathBuf,
    pub subject: Subject,
    /// The path of the script, drama or performance from the folder.
    pub name: String,
    /// The folder of the user's library, which may not be there yet.
    pub library: PathBuf,
    pub seed: u64,
    pub documents: Vec<Document>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct ProjectStatus {
    /// It goes up with each change, and does not start again when the server does.
    revision: u64,
    subject: Subject,
    /// The path of what is open. A drama that is the whole folder has that folder's name.
    name: String,
    /// The folder's own name.
    folder: String,
    seed: u64,
    documents: Vec<DocumentStatus>,
    /// The labels of what would be undone and redone.
    undo: Option<String>,
    redo: Option<String>,
    bulletin: Option<Bulletin>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct DocumentStatus {
    name: String,
    kind: Kind,
    hash: String,
}

/// The latest thing about the user's files that they would not expect.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "FileBulletin")]
pub struct Bulletin {
    /// Each has a higher one than the last.
    pub number: u64,
    /// A clause.
    pub words: String,
}

impl Project {
    pub fn papers(&self) -> Papers {
        Papers {
            revision: self.revision,
            folder: self.premises.folder.path.clone(),
            subject: self.subject,
            name: self.name.clone(),
            library: self.premises.library.clone(),
            seed: self.seed,
            documents: self.files.iter().map(|file| file.document.clone()).collect(),
        }
    }

    pub fn status(&self) -> ProjectStatus {
        let status = |it: &Document| DocumentStatus { name: it.name.clone(), kind: it.kind, hash: it.hash.clone() };
        let folder = self.premises.folder.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        ProjectStatus {
            revision: self.revision,
            subject: self.subject,
            name: if self.subject == Subject::Drama && self.name.is_empty() { &folder } else { &self.name }.clone(),
            folder,
            seed: self.seed,
            documents: self.files.iter().map(|file| status(&file.document)).collect(),
            undo: self.history.next(Direction::Back).map(|change| change.label.clone()),
            redo: self.history.next(Direction::Forward).map(|change| change.label.clone()),
            bulletin: self.bulletin.clone(),
        }
    }
}

impl Papers {
    pub fn first(&self, kind: Kind) -> Option<&Document> {
        self.documents.iter().find(|document| document.kind == kind)
    }

    /// Where the files that a document names are looked for.
    pub fn folder_of(&self, document: &Document) -> PathBuf {
        self.folder.join(&document.name).parent().unwrap_or(&self.folder).to_owned()
    }

    /// The name of the document that is in a file.
    pub fn name_of(&self, file: &Path) -> Option<String> {
        Some(name_from(&self.folder, file)).filter(|name| self.documents.iter().any(|it| it.name == *name))
    }
}
