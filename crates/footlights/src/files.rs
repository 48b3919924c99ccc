//! Finding, reading and writing files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, fence};

/// The files with this extension in `folder` and up to `depth` folders below it, in the order of their paths.
pub(crate) fn find(folder: &Path, extension: &str, depth: usize) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // Editors and file managers leave hidden copies about.
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        if depth > 0 && !fence::bars(&path) && path.is_dir() {
            found.extend(find(&path, extension, depth - 1)?);
        } else if path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// All of a file, unless it is over the `limit` for its `sort`.
pub(crate) fn read_up_to(path: &Path, limit: usize, sort: &str) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    read_rest(File::open(path)?, &mut bytes, limit, sort)?;
    Ok(bytes)
}

/// Adds the rest of `file` to `bytes`, unless it is over the `limit` for its `sort`.
pub(crate) fn read_rest(file: File, bytes: &mut Vec<u8>, limit: usize, sort: &str) -> Result<(), Error> {
    let too_large = || Error::Unreadable(format!("the file is too large: {sort} may be up to {} MiB", limit >> 20));
    if file.metadata()?.len() > limit as u64 {
        return Err(too_large());
    }
    // A pipe has no length to be asked for, and may have no end.
    file.take(limit as u64 + 1).read_to_end(bytes)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(()) }
}

/// The same, for a file that must be text.
pub(crate) fn read_text(path: &Path, limit: usize, sort: &str) -> Result<String, Error> {
    let text = String::from_utf8(read_up_to(path, limit, sort)?).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| Error::Unreadable(format!("{sort} is text in UTF-8, and this is not")))
}

/// The text of a file that [`find`] gave. Nobody chose it, so it may be a link that leads out, or a pipe that never ends.
pub(crate) fn read_found(path: &Path, limit: usize, sort: &str) -> Result<String, Error> {
    if fence::bars(path) {
        return Err(Error::Unreadable(fence::OUTSIDE.into()));
    }
    if !path.metadata()?.is_file() {
        return Err(Error::Unreadable("it is not an ordinary file".into()));
    }
    read_text(path, limit, sort)
}

/// Writes beside `path` and renames, so that another run never sees a part of the file.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
