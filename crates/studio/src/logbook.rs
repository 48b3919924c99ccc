//! What is remembered of a folder's studio between runs, so that a page which is still open finds the next one.
//!
//! It is kept in the user's cache, where only they can read it. A studio that cannot keep it works all the same.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::Options;
use crate::project::Premises;

const VERSION: u32 = 1;

pub struct Logbook {
    /// `None` if there is no cache, or another studio is keeping this folder's.
    path: Option<PathBuf>,
    entry: Entry,
    /// Whether no other studio is known to be at work in the folder.
    pub is_alone: bool,
    /// It is held until the program ends, however that comes about.
    _lock: Option<File>,
}

#[derive(Default, Serialize, Deserialize)]
struct Entry {
    version: u32,
    door: Option<Door>,
    /// The command line that the bookmark goes with.
    command: String,
    bookmark: Option<Bookmark>,
}

/// How a page gets in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Door {
    pub port: u16,
    pub key: String,
}

/// What is open.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bookmark {
    pub name: String,
    pub seed: u64,
}

impl Logbook {
    pub fn open(options: &Options, premises: &Premises) -> Self {
        let path = place(options, premises, "json");
        let lock = path.as_ref().and_then(|path| File::create(path.with_extension("lock")).ok());
        let is_alone = !lock.as_ref().is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)));
        let path = path.filter(|_| is_alone);
        let last = path.as_ref().and_then(|path| serde_json::from_slice::<Entry>(&fs::read(path).ok()?).ok());
        let last = last.filter(|last| last.version == VERSION).unwrap_or_default();
        let command = format!("{:?}", (&premises.named, &premises.set, &premises.library, options.seed));
        let bookmark = last.bookmark.filter(|_| last.command == command);
        Self { path, entry: Entry { version: VERSION, door: last.door, command, bookmark }, is_alone, _lock: lock }
    }

    pub fn door(&self) -> Option<Door> {
        self.entry.door.clone().filter(|door| crate::gate::is_secret(&door.key))
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.entry.bookmark.clone()
    }

    /// It is written down with the first bookmark, so a studio that fails to open changes nothing.
    pub fn note(&mut self, door: Door) {
        self.entry.door = Some(door);
    }

    pub fn mark(&mut self, bookmark: Bookmark) {
        self.entry.bookmark = Some(bookmark);
        if let (Some(path), Ok(bytes)) = (&self.path, serde_json::to_vec_pretty(&self.entry)) {
            _ = write_privately(path, &bytes);
        }
    }
}

/// The path of one of the files that are kept for a project's folder.
pub fn place(options: &Options, premises: &Premises, extension: &str) -> Option<PathBuf> {
    let home = options.cache.as_ref()?.join("studios");
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&home).ok()?;
    let hash = xxhash_rust::xxh3::xxh3_128(premises.folder.path.as_os_str().as_encoded_bytes());
    Some(home.join(format!("{hash:032x}.{extension}")))
}

/// A temporary file is made for its owner alone, and stays so when it is renamed.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}
