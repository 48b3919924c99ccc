//! A drama that is not in a folder.

use std::path::Path;

use footlights_mind::Page;

use crate::{Drama, DramaOptions, Error};

/// Reads a drama from the names and texts of its files, the main one first, without its set file.
pub fn read_drama(files: &[(&str, &str)], options: &DramaOptions) -> Result<Drama, Error> {
    let pages = files.iter().map(|&(name, text)| Page { name: name.to_owned(), text: text.replace("\r\n", "\n") });
    Drama::mount(pages.collect(), Path::new(""), options, None)
}
