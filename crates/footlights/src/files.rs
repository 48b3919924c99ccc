//! Finding, reading and writing the files that are not a play's own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, fence, play};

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
    play::read_rest(File::open(path)?, &mut bytes, limit, sort)?;
    Ok(bytes)
}

/// Writes beside `path` and renames, so that another run never sees a part of the file.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.persist(path).map(drop).map_err(|error| error.error)
}
