//! What the command line names, checked and made absolute.

use std::path::{Path, PathBuf};

use footlights::backstage::Fence;

use super::folder::{DRAMA_FILE, Folder, extension_of, outside, walk};
use super::opening::Opening;
use super::{Subject, disk};
use crate::{Options, Refusal};

/// A name that ends in one of these, and that nothing has, is a script still to be written. Any other is a slip.
pub const TYPED: [&str; 3] = ["fountain", "txt", "md"];
/// How far below a folder files are looked for, which is as far as a library goes.
pub const DEPTH: usize = 4;

#[derive(Debug, Clone)]
pub struct Premises {
    pub folder: Folder,
    /// A script, a performance, or the folder itself.
    pub named: PathBuf,
    /// For what is named, and nothing else.
    pub set: Option<PathBuf>,
    /// It may not be there yet.
    pub library: PathBuf,
    /// Round all of these, with their folders.
    pub fence: Fence,
}

impl Premises {
    pub fn of(options: &Options) -> Result<Self, Refusal> {
        let given = options.path.as_deref().unwrap_or(Path::new("."));
        let mut named = located(given)?;
        if named.is_file() && named.ends_with(DRAMA_FILE) {
            named.pop();
        }
        let folder = Folder::new(if named.is_dir() { named.clone() } else { folder_of(&named) });
        let (set, library) = (options.set.as_deref().map(located), options.library.as_deref().map(located));
        let (set, library) = (set.transpose()?, library.transpose()?);
        if let Some(file) = library.as_ref().filter(|it| it.is_file()) {
            return Err(disk::unreadable(&folder.name_of(file), "a library is a folder, and this is a file"));
        }
        let real = |file: &PathBuf| dunce::canonicalize(file).ok();
        if let Some(set) =
            set.as_ref().filter(|set| **set == named || real(set).is_some_and(|it| Some(it) == real(&named)))
        {
            return Err(Refusal::new(format!("{} cannot be its own set file", folder.name_of(set))));
        }
        let files = set.iter().chain([&named]).filter(|it| !it.is_dir());
        let homes = files.flat_map(|file| [Some(file.clone()), real(file)]).flatten().map(|file| folder_of(&file));
        let fence = Fence::round(homes.chain([folder.path.clone()]).chain(library.clone()));
        Ok(Self { library: library.unwrap_or_else(|| folder.path.join("library")), folder, named, set, fence })
    }

    pub(super) fn opening(&self) -> Result<Opening, Refusal> {
        let Self { folder, named, .. } = self;
        // It may have been made a link since the start.
        self.fence.follow(named).ok_or_else(|| outside(&folder.name_of(named)))?;
        let opening = if *named == folder.path && !folder.is_drama(named) {
            Opening::new(Subject::Nothing, named)
        } else if disk::is_free(named) && TYPED.contains(&&*extension_of(named)) {
            let remark = format!("there is no {} yet; it will be made when you write in it", folder.name_of(named));
            Opening { remark: Some(remark), ..Opening::new(Subject::Script, named) }
        } else {
            Opening::of(named, folder)?
        };
        match self.set.is_some() && matches!(opening.subject, Subject::Nothing | Subject::Performance) {
            true => {
                Err(Refusal::new("--set needs a script or a drama to go with").with_hint("name one, or leave it out"))
            }
            false => Ok(opening),
        }
    }

    /// Removes what was still being written when an earlier studio was killed. No other may be at work here.
    pub fn tidy(&self) {
        let elsewhere = self.set.iter().map(|set| (folder_of(set), 0)).chain([(self.library.clone(), DEPTH)]);
        let folders = elsewhere.filter(|(folder, _)| !folder.starts_with(&self.folder.path));
        for entry in folders.chain([(self.folder.path.clone(), DEPTH)]).flat_map(|(folder, depth)| walk(&folder, depth))
        {
            if entry.file_name().to_str().is_some_and(disk::is_part) {
                _ = std::fs::remove_file(entry.path()).or_else(|_| std::fs::remove_dir_all(entry.path()));
            }
        }
    }
}

/// With no links in it, but for a file's own name. Its folder must be there.
fn located(path: &Path) -> Result<PathBuf, Refusal> {
    let within = |name| Ok(dunce::canonicalize(folder_of(&std::path::absolute(path)?))?.join(name));
    let located = path.file_name().filter(|_| !path.is_dir()).map_or_else(|| dunce::canonicalize(path), within);
    // A fence cannot follow a link that goes by way of other folders.
    let direct = |file: PathBuf| match dunce::canonicalize(&file) {
        Ok(real) if Fence::round([folder_of(&file), folder_of(&real)]).follow(&file).is_none() && file != real => real,
        _ => file,
    };
    located.map(direct).map_err(|error| match error.kind() {
        std::io::ErrorKind::NotFound => disk::unreadable(&path.to_string_lossy(), "there is no such folder"),
        _ => disk::unreadable(&path.to_string_lossy(), error),
    })
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).to_owned()
}
