//! Reading and writing whole files, so that a kill at any moment leaves the old contents or the new.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use crate::Refusal;

/// What the name of a file that is still being written starts and ends with.
const PART: (&str, &str) = (".footlights-", ".part");

/// What can be learnt of a file without reading it.
#[derive(Debug, Clone, PartialEq)]
pub struct Stamp {
    length: u64,
    modified: SystemTime,
    /// Its number and the time of its last change, which give away a program that puts the other time back.
    inode: Option<(u64, i64)>,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok()?, inode: inode(&metadata) })
    }

    /// Whether another change would be sure to alter it. Some disks tell the time only to two seconds.
    pub fn is_dry(&self) -> bool {
        !self.modified.elapsed().is_ok_and(|age| age <= Duration::from_secs(2))
    }
}

#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<(u64, i64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.ino(), metadata.ctime()))
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<(u64, i64)> {
    None
}

/// `None` if there is no such file.
pub fn read(path: &Path, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let too_large = || io::Error::other(format!("it is over the limit of {} MiB", limit >> 20));
    match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        // Opening a pipe would wait for ever.
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(metadata) if metadata.len() > limit as u64 => Err(too_large()),
        Ok(_) => head(path, limit + 1).and_then(|it| if it.len() > limit { Err(too_large()) } else { Ok(Some(it)) }),
    }
}

/// No more than the first so many bytes of an ordinary file.
pub fn head(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// New contents for a file, which are safely on the disk beside it. If it is dropped, they are removed.
pub struct Part {
    file: NamedTempFile,
    path: PathBuf,
}

impl Part {
    /// It has the permissions of the file at `path`, which must not be a link, or else the usual ones.
    pub fn write(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let (folder, old) = (path.parent().unwrap_or(path), path.metadata().ok());
        // Renaming would get round a file's being read-only.
        if let Some(old) = &old {
            if old.permissions().readonly() {
                return Err(ErrorKind::PermissionDenied.into());
            }
            OpenOptions::new().write(true).open(path)?;
        }
        let mut file = part_in(folder)?;
        if let Some(old) = old {
            take_after(file.as_file(), &old);
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(Self { file, path: path.to_owned() })
    }

    pub fn replace(self) -> io::Result<()> {
        self.file.persist(&self.path)?;
        sync_folder_of(self.path);
        Ok(())
    }

    /// Fails if there is a file there already.
    pub fn create(self) -> io::Result<()> {
        self.file.persist_noclobber(&self.path)?;
        sync_folder_of(self.path);
        Ok(())
    }
}

/// Not every disk has owners or permissions, and not every user may give a file away.
fn take_after(file: &File, old: &Metadata) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
    }
    _ = file.set_permissions(old.permissions());
}

/// Only a power cut could undo the renaming, and it would leave the old file whole. So no keystroke waits for this.
fn sync_folder_of(path: PathBuf) {
    std::thread::spawn(move || File::open(path.parent()?).and_then(|folder| folder.sync_all()).ok());
}

/// A file to write to, which goes when it is dropped. One that a kill leaves goes when the studio next opens.
pub fn part_in(folder: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    // Made as any file is, and not private as a temporary one would be.
    tempfile::Builder::new().prefix(PART.0).suffix(PART.1).make_in(folder, |it| File::create_new(it))
}

pub fn is_part(name: &str) -> bool {
    name.starts_with(PART.0) && name.ends_with(PART.1)
}

/// Such as `play.pdf`, `play-2.pdf` and so on, for a stem and an ending with its dot.
pub fn names_like(stem: &str, ending: &str) -> impl Iterator<Item = String> {
    (1..).map(move |number| if number == 1 { format!("{stem}{ending}") } else { format!("{stem}-{number}{ending}") })
}

/// Even a link that leads nowhere takes up a name.
pub fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

pub fn unreadable(name: &str, reason: impl ToString) -> Refusal {
    let reason = reason.to_string();
    Refusal::new(format!("cannot read {name}: {}", reason.split(" (os error").next().unwrap_or_default()))
}

pub fn unsaved(name: &str, error: &io::Error) -> Refusal {
    let because = |reason: &str| Refusal::new(format!("cannot save {name}: {reason}"));
    match error.kind() {
        ErrorKind::PermissionDenied => because("it or its folder is read-only").with_hint("allow it to be changed"),
        ErrorKind::ReadOnlyFilesystem => because("its disk is read-only").with_hint("work on a copy elsewhere"),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => because("the disk is full").with_hint("make some room"),
        _ => because(&error.to_string()),
    }
}
