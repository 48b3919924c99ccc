//! Choosing what to work on: a file of the folder, a blank page, or a file from elsewhere.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::routing::post;
use footlights_export::performance;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::folder::{Folder, extension_of, is_hidden, walk};
use super::opening::Handling;
use super::premises::{DEPTH, TYPED};
use super::{Subject, disk};
use crate::Refusal;
use crate::counter::{Counter, Request};
use crate::refusal::blocking;
use crate::studio::Studio;

const OTHER_SCRIPTS: [&str; 7] = ["spmd", "pdf", "docx", "fdx", "xml", "tei", "bml"];
const MOST_LISTED: usize = 300;
/// In bytes, which leaves room for a number and for the ending of a set file.
const LONGEST_NAME: usize = 200;

pub fn offer(counter: &mut Counter) {
    counter.offer::<AskFolder>();
    counter.offer::<OpenFile>();
    counter.offer::<NewScript>();
    let upload = async |State(studio): State<Arc<Studio>>, Query(upload): Query<Upload>, bytes: Bytes| {
        blocking(move || upload.receive(&bytes, &studio)).await.map(Json)
    };
    counter.route("/api/Upload", post(upload).layer(DefaultBodyLimit::max(performance::MAX_BYTES)));
}

/// What there is to open, the latest first.
#[derive(Deserialize, TS)]
struct AskFolder {}

#[derive(Serialize, TS)]
struct FolderEntry {
    /// Its path from the folder.
    name: String,
    subject: Subject,
    /// Seconds since 1970.
    modified: u64,
}

impl Request for AskFolder {
    type Reply = Vec<FolderEntry>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let folder = studio.folder();
        let paths = walk(&folder.path, DEPTH).into_iter().filter(|it| !is_hidden(it)).map(|it| it.path());
        let mut entries: Vec<_> = paths.chain([folder.path.clone()]).filter_map(|it| entry(&it, &folder)).collect();
        entries.sort_by_cached_key(|entry| (Reverse(entry.modified), entry.name.clone()));
        entries.truncate(MOST_LISTED);
        Ok(entries)
    }
}

fn entry(path: &Path, folder: &Folder) -> Option<FolderEntry> {
    let metadata = folder.fence.follow(path)?.metadata().ok()?;
    let is_readme = || path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
    let is_performance =
        || disk::head(path, 256).is_ok_and(|it| String::from_utf8_lossy(&it).contains(performance::NAME));
    let subject = match &*extension_of(path) {
        _ if metadata.is_dir() && folder.is_drama(path) => Subject::Drama,
        _ if !metadata.is_file() || is_readme() => return None,
        "json" if is_performance() => Subject::Performance,
        // The scripts beside a drama are its own scenes.
        it if (TYPED.contains(&it) || OTHER_SCRIPTS.contains(&it)) && !folder.is_drama(path.parent()?) => {
            Subject::Script
        }
        _ => return None,
    };
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    path.to_str()?;
    Some(FolderEntry { name: folder.name_of(path), subject, modified: modified.unwrap_or_default().as_secs() })
}

#[derive(Deserialize, TS)]
struct OpenFile {
    /// Its path from the folder.
    name: String,
}

impl Request for OpenFile {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        studio.with_project(|project| project.turn_to(&self.name))
    }
}

/// Makes an empty script under a free name like this one, opens it, and gives that name.
#[derive(Deserialize, TS)]
struct NewScript {
    name: String,
}

impl Request for NewScript {
    type Reply = String;

    fn answer(self, studio: &Arc<Studio>) -> Result<String, Refusal> {
        let name = plain_name(&self.name)?;
        let ending = if TYPED.contains(&&*extension_of(Path::new(name))) { "" } else { ".fountain" };
        studio.add_and_open(&format!("{name}{ending}"), b"")
    }
}

/// The query of a request whose body is a file. It is copied into the folder and opened, and the reply is its name there.
#[derive(Deserialize)]
struct Upload {
    name: String,
}

impl Upload {
    fn receive(&self, bytes: &[u8], studio: &Studio) -> Result<String, Refusal> {
        let (name, folder) = (plain_name(&self.name)?, studio.folder());
        Handling::of(name, bytes)?;
        // A browser does not say where a file came from, and it may well have been from this folder.
        let is_the_same = |path: &PathBuf| disk::read(path, bytes.len()).is_ok_and(|it| it.as_deref() == Some(bytes));
        match folder.find(name).ok().filter(is_the_same) {
            Some(path) => studio.open_path(&path),
            None => studio.add_and_open(name, bytes),
        }
    }
}

impl Studio {
    pub(super) fn folder(&self) -> Folder {
        self.with_project(|project| project.premises.folder.clone())
    }

    pub(super) fn add_and_open(&self, name: &str, bytes: &[u8]) -> Result<String, Refusal> {
        let folder = self.folder();
        let path = folder.free_path(name)?;
        folder.create(&path, bytes)?;
        self.open_path(&path).inspect_err(|_| _ = std::fs::remove_file(&path))
    }

    pub(super) fn open_path(&self, path: &Path) -> Result<String, Refusal> {
        let name = self.folder().name_of(path);
        self.with_project(|project| project.turn_to(&name)).map(|()| name)
    }
}

/// A name that any system would take for a file's, and not for a path.
fn plain_name(name: &str) -> Result<&str, Refusal> {
    let name = name.trim();
    let is_odd = |letter: char| letter.is_control() || "/\\".contains(letter) || (cfg!(windows) && letter == ':');
    match name.is_empty() || name.starts_with('.') || name.len() > LONGEST_NAME || name.contains(is_odd) {
        true => Err(Refusal::new("a file cannot be given that name")
            .with_hint("choose a short one with no slash in it, and no full stop at its start")),
        false => Ok(name),
    }
}
