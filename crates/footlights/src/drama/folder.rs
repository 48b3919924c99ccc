//! Which files of a folder are a drama's, and what is in them.

use std::io;
use std::path::{Path, PathBuf};

use footlights_mind::{MAIN_FILE, Page};

use crate::{Error, files};

pub(super) const SET_FILE: &str = "set.toml";
/// The formats of script that are text.
const SCRIPTS: [&str; 6] = ["fountain", "txt", "md", "fdx", "xml", "bml"];
const MAX_BYTES: usize = 4 << 20;

/// The main file, the other TOML files, and then the scripts that those name.
pub(super) fn read(folder: &Path) -> Result<Vec<Page>, Error> {
    let tables = files::find(folder, "toml", 0).map_err(|error| match error.kind() {
        io::ErrorKind::NotADirectory if folder.is_file() => {
            Error::Unreadable("a drama is a folder, and this is a file".into())
        }
        _ => error.into(),
    })?;
    let is_called = |path: &PathBuf, name: &str| path.file_name().is_some_and(|own| own == name);
    let (main, others): (Vec<_>, Vec<_>) = tables.into_iter().partition(|path| is_called(path, MAIN_FILE));
    if main.is_empty() {
        return Err(Error::Unreadable(format!("it is a folder, and has no {MAIN_FILE} to make it a drama")));
    }
    let mut room = MAX_BYTES;
    let mut page = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let text = text_of(path).map_err(|error| Error::Unreadable(format!("{name}: {error}")))?;
        let too_large = || Error::Unreadable(format!("a drama's files may come to {} MiB in all", MAX_BYTES >> 20));
        room = room.checked_sub(text.len()).ok_or_else(too_large)?;
        Ok(Page { name, text })
    };
    let tables = main.iter().chain(others.iter().filter(|path| !is_called(path, SET_FILE)));
    let mut pages = tables.map(&mut page).collect::<Result<Vec<_>, Error>>()?;
    let mut scripts = Vec::new();
    for extension in SCRIPTS {
        scripts.extend(files::find(folder, extension, 0)?);
    }
    scripts.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        pages.iter().any(|page| ['"', '\''].iter().any(|mark| page.text.contains(&format!("{mark}{name}{mark}"))))
    });
    pages.extend(scripts.iter().map(page).collect::<Result<Vec<_>, Error>>()?);
    Ok(pages)
}

fn text_of(path: &Path) -> Result<String, Error> {
    let text = files::read_found(path, MAX_BYTES, "a drama's file")?;
    // So a drama is the same one, to a saved story too, on whatever system it is checked out.
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
