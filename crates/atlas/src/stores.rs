//! Finds stores of stories, takes one story out, and merges several.

use std::path::{Path, PathBuf};

use footlights::{Error, Library, Play};
use footlights_store::stories::{Origin, Packed, Packer, Stories};

const NAME: &str = "stories.sqlite";
const BATCH: usize = 256;

/// The store of a folder, whether or not it is there yet.
pub fn store_in(folder: &Path) -> PathBuf {
    folder.join(NAME)
}

/// One story of a store, or of a folder that has one.
pub fn stored_story(path: &Path, id: &str, library: &Library) -> Result<Play, Error> {
    let (store, origin) = read(path)?;
    let damaged = |error| Error::Unreadable(format!("story {id}: {error}"));
    let story = store.find(id).map_err(damaged)?.ok_or_else(|| Error::Unreadable(format!("it has no story {id}")))?;
    Play::read_with(&story.performance(&origin).map_err(damaged)?, library)
}

/// Adds the stories of one store to the store of a `folder`. Gives how many were new, and tells of each that is lost.
pub fn merge(from: &Path, folder: &Path, mut lost: impl FnMut(String)) -> Result<usize, Error> {
    let (source, theirs) =
        read(from).map_err(|error| Error::Unreadable(format!("cannot read {}: {error}", from.display())))?;
    let (mut store, ours) = open(folder, &theirs.hash, || Ok(theirs.clone()))?;
    let (packer, mut batch, mut added) = (Packer::new(&ours), Vec::new(), Ok(0));
    let repacked = |story: Packed| {
        let (log, performance) = (story.log()?, story.performance(&theirs)?);
        if theirs == ours { Ok(story) } else { packer.pack(story.id, &log, &performance) }
    };
    let mut keep = |batch: &mut Vec<Packed>| {
        added = std::mem::replace(&mut added, Ok(0)).and_then(|before| Ok(before + store.add(&std::mem::take(batch))?));
    };
    let read = source.each(true, |story| {
        match story.map_err(|(row, error)| (format!("row {row}"), error)).and_then(|story| {
            let id = format!("story {}", story.id);
            repacked(story).map_err(|error| (id, error))
        }) {
            Ok(story) => batch.push(story),
            Err((which, error)) => lost(format!("{}, {which}: {error}", from.display())),
        }
        if batch.len() >= BATCH {
            keep(&mut batch);
        }
    });
    keep(&mut batch);
    read.map_err(|error| Error::Unreadable(format!("cannot read {}: {error}", from.display())))?;
    added.map_err(|error| unwritable(folder, error))
}

pub(crate) fn read(path: &Path) -> Result<(Stories, Origin), Error> {
    let path = if path.is_dir() { store_in(path) } else { path.to_owned() };
    let store = Stories::read(&path).map_err(unreadable)?;
    let origin = store.origin().map_err(unreadable)?;
    Ok((store, origin.ok_or_else(|| Error::Unreadable("it has no stories yet".into()))?))
}

/// The store of a folder, for adding the stories of the drama that has a `hash`.
pub(crate) fn open(
    folder: &Path,
    hash: &str,
    origin: impl FnOnce() -> Result<Origin, Error>,
) -> Result<(Stories, Origin), Error> {
    let mut store = Stories::open(&store_in(folder)).map_err(|error| unwritable(folder, error))?;
    match store.origin().map_err(|error| unwritable(folder, error))? {
        Some(own) if own.hash == hash => Ok((store, own)),
        Some(_) => Err(Error::Refused(format!(
            "{} has the stories of another drama, or of this one before it was changed; give another folder",
            folder.display()
        ))),
        None => {
            let origin = origin()?;
            store.begin(&origin).map_err(|error| unwritable(folder, error))?;
            Ok((store, origin))
        }
    }
}

pub(crate) fn unreadable(error: footlights_store::Error) -> Error {
    Error::Unreadable(error.to_string())
}

pub(crate) fn unwritable(folder: &Path, error: footlights_store::Error) -> Error {
    Error::Refused(format!("cannot keep stories in {}: {error}", store_in(folder).display()))
}
