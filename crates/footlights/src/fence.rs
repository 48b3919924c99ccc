//! Keeps a program to certain folders, whatever its scripts, set files, libraries and saved performances name.
//!
//! Pictures and recordings are opened late, by whoever draws or plays them, so the fence is the whole program's.
//! Only the studio puts one up.

use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

/// The end of a sentence about a file.
pub(crate) const OUTSIDE: &str = "it is outside the studio's folder";
/// Links that lead on further than this are taken to go round in a circle.
const MOST_LINKS: usize = 32;

static STANDING: OnceLock<Fence> = OnceLock::new();

/// Some folders, with all that is below them.
#[derive(Debug, Clone)]
pub struct Fence(Vec<PathBuf>);

impl Fence {
    /// Their paths must be absolute, with no links in them, and on Windows not in the verbatim form.
    pub fn round(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(folders.into_iter().collect())
    }

    /// From now on this program reads nothing outside it that a document names. The first to be put up stays.
    pub fn put_up(self) {
        STANDING.get_or_init(|| self);
    }

    /// Where `path` leads once its links are followed, if that is inside, whether or not there is a file there.
    /// Nothing outside is looked at, so the answer tells nothing of what is there.
    pub fn follow(&self, path: &Path) -> Option<PathBuf> {
        let holds = |path: &Path| self.0.iter().any(|folder| path.starts_with(folder));
        let is_on_the_way = |path: &Path| self.0.iter().any(|folder| folder.starts_with(path));
        let mut path = std::path::absolute(path).ok()?;
        'links: for _ in 0..MOST_LINKS {
            let (mut real, mut parts) = (PathBuf::new(), path.components());
            while let Some(part) = parts.next() {
                match part {
                    Component::CurDir => {}
                    Component::ParentDir => _ = real.pop(),
                    _ => real.push(part),
                }
                if is_on_the_way(&real) {
                    continue;
                } else if !holds(&real) {
                    return None;
                } else if let Ok(target) = real.read_link() {
                    path = real.parent()?.join(target).join(parts.as_path());
                    continue 'links;
                }
            }
            return holds(&real).then_some(real);
        }
        None
    }
}

pub(crate) fn is_up() -> bool {
    STANDING.get().is_some()
}

/// This is to be asked before anything else about a file, even whether it is there.
pub(crate) fn bars(path: &Path) -> bool {
    STANDING.get().is_some_and(|fence| fence.follow(path).is_none())
}
