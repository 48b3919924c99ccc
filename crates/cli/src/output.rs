//! Files are written beside their target and then renamed, so a failure or Ctrl-C leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use footlights::Error;
use tempfile::TempPath;

use crate::failure::Failure;
use crate::terminal;

/// What must not be left behind. The lock keeps an interruption from falling between making a thing and noting it.
static UNFINISHED: Mutex<Unfinished> = Mutex::new(Unfinished { draft: None, folders: Vec::new() });

/// The inputs that no argument names, such as the files in a drama's folder.
static PROTECTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

struct Unfinished {
    /// Dropping it deletes the file.
    draft: Option<TempPath>,
    /// Those that were made for the output, innermost first.
    folders: Vec<PathBuf>,
}

impl Unfinished {
    fn lock() -> MutexGuard<'static, Self> {
        UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn remove_empty_folders(&mut self) {
        for folder in self.folders.drain(..) {
            // This fails, as it should, if anything was put in it.
            fs::remove_dir(folder).ok();
        }
    }
}

/// Deletes whatever is unfinished, and ends the program before anything more can be written.
pub fn abandon() -> ! {
    const INTERRUPTED: i32 = 130;
    let mut unfinished = Unfinished::lock();
    let lost = unfinished.draft.take().is_some();
    unfinished.remove_empty_folders();
    terminal::say(if lost { "\nInterrupted; nothing was written." } else { "\nInterrupted." });
    std::process::exit(INTERRUPTED)
}

/// From now on no output may replace these.
pub fn protect(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) {
    protected().extend(inputs.into_iter().map(Into::into));
}

fn protected() -> MutexGuard<'static, Vec<PathBuf>> {
    PROTECTED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One of the run of pictures that `path` stands for.
pub fn numbered(path: &Path, number: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}.png"));
    path.with_file_name(name)
}

/// A folder for outputs. If it had to be made and is still empty when this is dropped, it is removed again.
pub struct Folder;

impl Folder {
    pub fn make(path: &Path) -> Result<Self, Failure> {
        let folder = Self;
        let mut unfinished = Unfinished::lock();
        let missing = path.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        unfinished.folders = missing.map(Path::to_owned).collect();
        match fs::create_dir_all(path) {
            Ok(()) => Ok(folder),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(Failure::input(format!("cannot write to {}: it is a file, not a folder", path.display())))
            }
            Err(error) => Err(Failure::writing(path, error)),
        }
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        Unfinished::lock().remove_empty_folders();
    }
}

/// A file that is being written. There is one at a time.
pub struct Output<'a> {
    /// As the user gave it.
    path: &'a Path,
    /// With links followed, so that a link stays a link.
    target: PathBuf,
    draft: File,
}

impl<'a> Output<'a> {
    /// Makes sure that `path` can be written, and is not one of the `inputs` or of those that are [protected](protect).
    pub fn claim(path: &'a Path, inputs: &[&Path]) -> Result<Self, Failure> {
        let refuse = |reason: &str| Failure::input(format!("cannot write {}: {reason}", path.display()));
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => return Err(refuse("it is a folder")),
            Ok(old) if !old.is_file() => return Err(refuse("it is not an ordinary file")),
            Ok(old) if old.permissions().readonly() => return Err(refuse("it is read-only")),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(Failure::writing(path, error)),
        };
        let is_target = |source: &Path| source.is_file() && same_file::is_same_file(source, path).unwrap_or(false);
        if old.is_some() && (inputs.iter().any(|it| is_target(it)) || protected().iter().any(|it| is_target(it))) {
            return Err(refuse("it is an input of this command").with_hint("give the output another name"));
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let draft =
            open_draft(target.parent().unwrap_or(Path::new("."))).map_err(|error| Failure::writing(path, error))?;
        let output = Self { path, target, draft };
        if let Some(old) = old {
            // Some disks have no permissions to set.
            output.draft.set_permissions(old.permissions()).ok();
        }
        Ok(output)
    }

    /// Has `write` fill the file, and puts it in its place if all goes well.
    pub fn fill(mut self, write: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Failure> {
        write(&mut self.draft).and_then(|()| Ok(self.publish()?)).map_err(|error| Failure::writing(self.path, error))
    }

    fn publish(&self) -> io::Result<()> {
        // A full disk may only come to light here.
        self.draft.sync_data()?;
        let mut unfinished = Unfinished::lock();
        Ok(unfinished.draft.take().map_or(Ok(()), |draft| draft.persist(&self.target))?)
    }
}

impl Drop for Output<'_> {
    fn drop(&mut self) {
        Unfinished::lock().draft = None;
    }
}

fn open_draft(folder: &Path) -> io::Result<File> {
    let mut unfinished = Unfinished::lock();
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    // Made as any file is, and not private as a temporary one would be.
    let draft = tempfile::Builder::new()
        .prefix(".footlights-")
        .suffix(".part")
        .make_in(folder, |path| File::create_new(path))?;
    let (file, path) = draft.into_parts();
    unfinished.draft = Some(path);
    Ok(file)
}
