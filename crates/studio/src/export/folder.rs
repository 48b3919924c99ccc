//! The project's folder of exports. Nothing is read or written through a link that leads out of the project.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Serialize;
use tempfile::NamedTempFile;
use ts_rs::TS;

use crate::Refusal;
use crate::project::part_in;

pub const NAME: &str = "exports";

/// Its path has no links in it. It is not made until something is written to it.
pub struct Folder(PathBuf);

#[derive(Serialize, TS)]
pub struct ExportedFile {
    name: String,
    bytes: u64,
    /// In milliseconds since 1970.
    made: u64,
}

impl Folder {
    pub fn of(project: &Path) -> Result<Self, Refusal> {
        let path = project.join(NAME);
        if path.symlink_metadata().is_err() {
            return Ok(Self(path));
        }
        let unfit = |fault| Refusal::new(format!("{NAME} {fault}")).with_hint("rename it, and a new one will be made");
        match dunce::canonicalize(&path) {
            Ok(real) if real == project || !real.starts_with(project) => {
                Err(unfit("is a link that does not lead to a folder within the project's"))
            }
            Ok(real) if real.is_dir() => Ok(Self(real)),
            _ => Err(unfit("is not a folder")),
        }
    }

    /// Latest first.
    pub fn list(&self) -> Vec<ExportedFile> {
        let listed = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let metadata = self.find(&name)?.metadata().ok()?;
            let made = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
            Some(ExportedFile { name, bytes: metadata.len(), made: made.as_millis() as u64 })
        };
        let mut files: Vec<_> = fs::read_dir(&self.0).into_iter().flatten().flatten().filter_map(listed).collect();
        files.sort_by_key(|file| Reverse(file.made));
        files
    }

    /// A finished, ordinary file that is in the folder itself.
    pub fn find(&self, name: &str) -> Option<PathBuf> {
        let is_plain = !name.starts_with('.') && Path::new(name).file_name().is_some_and(|own| own == name);
        Some(self.0.join(name)).filter(|path| is_plain && path.symlink_metadata().is_ok_and(|it| it.is_file()))
    }

    /// Makes sure that a file may take the place of whatever has its name.
    pub fn check(&self, name: &str, inputs: &[PathBuf]) -> Result<(), Refusal> {
        let path = self.0.join(name);
        let is_input = || inputs.iter().any(|input| dunce::canonicalize(input).is_ok_and(|real| real == path));
        let fault = match path.symlink_metadata() {
            Ok(old) if !old.is_file() => "it is not an ordinary file",
            Ok(old) if old.permissions().readonly() => "it is read-only",
            Ok(_) if is_input() => "the play uses it",
            _ => return Ok(()),
        };
        Err(Refusal::new(format!("cannot replace {NAME}/{name}: {fault}")).with_hint("move it or rename it"))
    }

    pub fn part(&self) -> io::Result<NamedTempFile> {
        part_in(&self.0)
    }

    pub fn publish(&self, part: NamedTempFile, name: &str) -> io::Result<()> {
        // A full disk may only come to light here.
        part.as_file().sync_data()?;
        Ok(part.persist(self.0.join(name)).map(drop)?)
    }
}

pub fn unwritten(name: &str, error: &io::Error) -> Refusal {
    let because = |reason: &str| Refusal::new(format!("cannot write {NAME}/{name}: {reason}"));
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => because("the folder is read-only"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => because("the disk is full").with_hint("make some room"),
        _ => because(&error.to_string()),
    }
}
