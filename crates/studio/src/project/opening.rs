//! What a path turns out to be, and the Fountain copy of a script that cannot be typed in.

use std::path::{Path, PathBuf};

use footlights::Play;
use footlights_export::{fountain_copy, is_fountain_copy, performance};
use footlights_script::{self as script, MAX_BYTES};

use super::Subject;
use super::disk::{self, Part};
use super::folder::{Folder, extension_of};
use crate::Refusal;

/// Enough of a file for a title page.
const HEAD: usize = 4096;

/// Something that can be opened.
pub struct Opening {
    pub subject: Subject,
    pub path: PathBuf,
    pub remark: Option<String>,
}

/// How a file is worked on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling {
    InPlace,
    ByCopy,
    Watched,
}

impl Opening {
    pub fn new(subject: Subject, path: &Path) -> Self {
        Self { subject, path: path.to_owned(), remark: None }
    }

    /// `path` must be one that may be read.
    pub fn of(path: &Path, folder: &Folder) -> Result<Self, Refusal> {
        let name = folder.name_of(path);
        if path.is_dir() {
            return match folder.is_drama(path) {
                true => Ok(Self::new(Subject::Drama, path)),
                false => Err(disk::unreadable(&name, "it is a folder, and has no drama.toml to make it a drama")),
            };
        }
        let is_json = path.is_file() && disk::head(path, HEAD).is_ok_and(|head| performance::is_json(&head));
        let bytes = disk::read(path, if is_json { performance::MAX_BYTES } else { MAX_BYTES });
        let bytes = bytes.map_err(|error| disk::unreadable(&name, error))?;
        let bytes = bytes.ok_or_else(|| disk::unreadable(&name, "there is no such file"))?;
        match Handling::of(&name, &bytes)? {
            Handling::InPlace => Ok(Self::new(Subject::Script, path)),
            Handling::Watched => Ok(Self::new(Subject::Performance, path)),
            Handling::ByCopy => Self::of_copy(path, &bytes, folder),
        }
    }

    fn of_copy(original: &Path, bytes: &[u8], folder: &Folder) -> Result<Self, Refusal> {
        let [source, stem] =
            [original.file_name(), original.file_stem()].map(|it| it.unwrap_or_default().to_string_lossy());
        let is_its_copy = |path: &PathBuf| {
            let head = folder.fence.follow(path).filter(|it| it.is_file()).and_then(|it| disk::head(&it, HEAD).ok());
            head.is_some_and(|head| is_fountain_copy(&script::characters(&head), &source))
        };
        let mut places = disk::names_like(&stem, ".fountain").map(|name| original.with_file_name(name));
        let path = places.find(|path| disk::is_free(path) || is_its_copy(path)).unwrap_or_default();
        let name = folder.name_of(&path);
        let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let remark = if disk::is_free(&path) {
            let (script, _) = script::read(bytes).map_err(|error| disk::unreadable(&source, error))?;
            let text = fountain_copy(&script, &source);
            Part::write(&path, text.as_bytes()).and_then(Part::create).map_err(|it| disk::unsaved(&name, &it))?;
            format!("{source} cannot be typed in, so you are working on a Fountain copy beside it, {name}")
        } else if modified(original) > modified(&path) {
            format!("{source} is newer than this Fountain copy of it; rename {name} to have a fresh one made")
        } else {
            format!("this is {name}, your Fountain copy of {source}")
        };
        Ok(Self { subject: Subject::Script, path, remark: Some(remark) })
    }
}

impl Handling {
    /// It is refused if it is nothing that can be opened.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self, Refusal> {
        if extension_of(Path::new(name)) == "toml" {
            return Err(Refusal::new(format!("{name} is not a script"))
                .with_hint("open the script or the drama's folder that it belongs to"));
        }
        if performance::is_json(bytes) {
            return Play::read(bytes).map(|_| Self::Watched).map_err(|error| disk::unreadable(name, error));
        }
        let is_typed = script::is_typed(bytes).map_err(|error| disk::unreadable(name, error))?;
        Ok(if is_typed { Self::InPlace } else { Self::ByCopy })
    }
}
