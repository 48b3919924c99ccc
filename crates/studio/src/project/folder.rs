//! The project's folder: what is in it, and the only way from a name that the page gives to a path.

use std::collections::VecDeque;
use std::fs::{self, DirEntry};
use std::path::{Component, Path, PathBuf};

use footlights::backstage::Fence;

use super::disk::{self, Part};
use crate::Refusal;

pub const DRAMA_FILE: &str = "drama.toml";
/// The folder may be the user's whole home, so a walk gives up after this many entries.
const MOST_ENTRIES: usize = 20_000;
/// Programs keep thousands of files in these, and none is a play.
const TOOL_FOLDERS: [&str; 2] = ["node_modules", "target"];

#[derive(Debug, Clone)]
pub struct Folder {
    /// With no links in it.
    pub path: PathBuf,
    pub fence: Fence,
}

impl Folder {
    pub fn new(path: PathBuf) -> Self {
        Self { fence: Fence::round([path.clone()]), path }
    }

    pub fn find(&self, name: &str) -> Result<PathBuf, Refusal> {
        let goes_down = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let path = self.path.join(name);
        if goes_down && self.fence.follow(&path).is_some() { Ok(path) } else { Err(outside(name)) }
    }

    pub fn name_of(&self, file: &Path) -> String {
        name_from(&self.path, file)
    }

    pub fn is_drama(&self, path: &Path) -> bool {
        self.fence.follow(&path.join(DRAMA_FILE)).is_some_and(|main| main.is_file())
    }

    /// A path that nothing has yet, for a file or folder with a name like this one.
    pub fn free_path(&self, name: &str) -> Result<PathBuf, Refusal> {
        // A drama would take the set file of a script beside it for one of its own files.
        let home = self.find(if self.is_drama(&self.path) { "scripts" } else { "" })?;
        let (stem, ending) = name.rfind('.').map_or((name, ""), |dot| name.split_at(dot));
        // Nor is a new script to come by another's corrections.
        let is_free = |path: &PathBuf| disk::is_free(path) && disk::is_free(&path.with_extension("set.toml"));
        Ok(disk::names_like(stem, ending).map(|name| home.join(name)).find(is_free).unwrap_or_default())
    }

    /// Makes a file, but never in place of another.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
        Part::write(path, bytes).and_then(Part::create).map_err(|error| disk::unsaved(&self.name_of(path), &error))
    }
}

/// What is in `folder` and up to `depth` folders below it, nearest first. Hidden folders and links are not gone into.
pub fn walk(folder: &Path, depth: usize) -> Vec<DirEntry> {
    let (mut found, mut waiting) = (Vec::new(), VecDeque::from([(folder.to_owned(), depth)]));
    while let Some((folder, depth)) = waiting.pop_front() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_ENTRIES - found.len()) {
            let is_dull = is_hidden(&entry) || TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name);
            if depth > 0 && !is_dull && entry.file_type().is_ok_and(|it| it.is_dir()) {
                waiting.push_back((entry.path(), depth - 1));
            }
            found.push(entry);
        }
    }
    found
}

pub fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// In small letters, and empty if it has none.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn name_from(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

pub fn outside(name: &str) -> Refusal {
    Refusal::new(format!("{name} leads outside the studio's folder")).with_hint("put a copy of it in that folder")
}
