//! The user's files. A change is on the disk before anyone is told of it.

mod document;
mod history;
mod requests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use ts_rs::TS;

use self::document::File;
pub use self::document::{Document, Kind};
use self::history::{Direction, History};
pub use self::requests::offer;
use crate::studio::Studio;
use crate::{Options, Refusal};

/// How often the files are looked at, for changes made elsewhere.
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

pub struct Project {
    /// With no links in it. Nothing outside it is read or written, but what the command line names.
    folder: PathBuf,
    subject: Subject,
    name: String,
    library: PathBuf,
    seed: u64,
    files: Vec<File>,
    history: History,
    revision: u64,
}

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
    name: String,
    seed: u64,
    documents: Vec<DocumentStatus>,
    /// The labels of what would be undone and redone.
    undo: Option<String>,
    redo: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
struct DocumentStatus {
    name: String,
    kind: Kind,
    hash: String,
}

impl Project {
    pub fn open(options: &Options) -> Result<Self, Refusal> {
        let given = options.path.as_deref().unwrap_or(Path::new("."));
        let path = given.canonicalize().map_err(|it| Refusal::new(format!("cannot read {}: {it}", given.display())))?;
        let folder = if path.is_dir() { path.clone() } else { path.parent().unwrap_or(&path).to_owned() };
        let absolute = |path: &PathBuf| std::path::absolute(path).ok();
        let mut project = Self {
            subject: Subject::Nothing,
            name: String::new(),
            library: options.library.as_ref().and_then(absolute).unwrap_or_else(|| folder.join("library")),
            seed: options.seed,
            files: Vec::new(),
            history: History::default(),
            revision: SystemTime::UNIX_EPOCH.elapsed().map_or(1, |time| time.as_millis() as u64),
            folder,
        };
        let set = options.set.as_ref().and_then(absolute);
        if path.join("drama.toml").is_file() {
            project.subject = Subject::Drama;
            project.add(&set.unwrap_or_else(|| path.join("set.toml")), Kind::Set)?;
            footlights::Drama::files_in(&path).iter().try_for_each(|file| project.add(file, Kind::Drama).map(drop))?;
        } else if path.is_file() {
            project.subject = Subject::Script;
            project.name = project.add(&path, Kind::Script)?.name;
            project.add(&set.unwrap_or_else(|| path.with_extension("set.toml")), Kind::Set)?;
        }
        let own = std::fs::read_dir(&project.library).into_iter().flatten().flatten().map(|entry| entry.path());
        for file in own.filter(|file| file.extension().is_some_and(|it| it == "toml")) {
            project.add(&file, Kind::Library)?;
        }
        Ok(project)
    }

    /// The document of a file of the user's library, which is empty if the file is still to be made.
    pub fn library_file(&mut self, name: &str) -> Result<Document, Refusal> {
        self.add(&self.library.join(name), Kind::Library)
    }

    fn add(&mut self, path: &Path, kind: Kind) -> Result<Document, Refusal> {
        let name = name_from(&self.folder, path);
        if !self.files.iter().any(|file| file.document.name == name) {
            self.files.push(File::open(path, &name, kind)?);
        }
        self.document(&name).cloned()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn document(&self, name: &str) -> Result<&Document, Refusal> {
        Ok(&self.files[self.index_of(name)?].document)
    }

    pub fn papers(&self) -> Papers {
        Papers {
            revision: self.revision,
            folder: self.folder.clone(),
            subject: self.subject,
            name: self.name.clone(),
            library: self.library.clone(),
            seed: self.seed,
            documents: self.files.iter().map(|file| file.document.clone()).collect(),
        }
    }

    pub fn status(&self) -> ProjectStatus {
        let status = |File { document: it, .. }: &File| DocumentStatus {
            name: it.name.clone(),
            kind: it.kind,
            hash: it.hash.clone(),
        };
        ProjectStatus {
            revision: self.revision,
            subject: self.subject,
            name: self.name.clone(),
            seed: self.seed,
            documents: self.files.iter().map(status).collect(),
            undo: self.history.next(Direction::Back).map(|change| change.label.clone()),
            redo: self.history.next(Direction::Forward).map(|change| change.label.clone()),
        }
    }

    /// Saves a new text for a document, unless that is no longer the one with the hash `base`.
    pub fn change(&mut self, label: &str, name: &str, base: &str, text: &str) -> Result<(), Refusal> {
        self.look_at_disk();
        let old = self.document(name)?.clone();
        if old.hash != base {
            return Err(Refusal::stale(format!("{name} has been changed meanwhile")).with_hint("try it again"));
        }
        if *old.text != *text {
            self.save(name, text)?;
            self.history.record(label, name, &old.text, text);
        }
        Ok(())
    }

    /// Has the last two changes, which have one label, undone and redone together.
    pub fn join_changes(&mut self) {
        self.history.join_last();
    }

    /// Undoes or redoes a change, and gives its label, its document, and the byte of that where it ends.
    fn retrace(&mut self, direction: Direction) -> Result<Option<(String, String, usize)>, Refusal> {
        self.look_at_disk();
        let Some(change) = self.history.next(direction).cloned() else { return Ok(None) };
        let (text, end) = change.apply(&self.document(&change.document)?.text, direction);
        self.save(&change.document, &text)?;
        self.history.step(direction);
        if self.history.is_half_way() {
            return self.retrace(direction);
        }
        Ok(Some((change.label, change.document, end)))
    }

    fn save(&mut self, name: &str, text: &str) -> Result<(), Refusal> {
        let index = self.index_of(name)?;
        self.files[index].save(text)?;
        self.revision += 1;
        Ok(())
    }

    fn look_at_disk(&mut self) {
        for file in &mut self.files {
            if file.take_up_changes() {
                // Undoing across it would overwrite it.
                self.history.forget(&file.document.name);
                self.revision += 1;
            }
        }
    }

    fn index_of(&self, name: &str) -> Result<usize, Refusal> {
        let index = self.files.iter().position(|file| file.document.name == name);
        index.ok_or_else(|| Refusal::new(format!("{name} is not open")))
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

fn name_from(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Has changes that are made elsewhere picked up, for as long as the program runs.
pub fn keep_watch(studio: &Arc<Studio>) {
    let studio = studio.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(BETWEEN_LOOKS);
            studio.with_project(Project::look_at_disk);
        }
    });
}
