//! `footlights library`: what is known, as a list or as a sheet of pictures.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use footlights::{Library, Section, Size};

use crate::commands::format_of;
use crate::failure::Failure;
use crate::output::{self, Output};

#[derive(Debug, Args)]
#[command(after_help = "\
With no section, it says how many entries each has.

Examples:
  footlights library things
  footlights library skills -o skills.png
  footlights library skills bow curtsey -o strips.png
  footlights library things --library my-library")]
pub struct Arguments {
    /// Such as actions, skills, feelings, traits, things, places, costumes or animals
    section: Option<Section>,
    /// Only these entries, which a sheet then shows more fully
    names: Vec<String>,
    /// Draw them, in this file
    #[arg(short, long, value_name = "FILE.png", requires = "section")]
    output: Option<PathBuf>,
    /// Width and height of each picture in pixels
    #[arg(long, value_name = "WxH", default_value = "200x240", default_value_if("section", "places", "480x270"))]
    size: Size,
    /// A folder of your own actions, words and things, to add to the library
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { section, names, output, size, .. } = arguments;
    let library = open(arguments.library.as_deref())?;
    if let (&Some(section), Some(path)) = (section, output) {
        format_of(path, &["png"])?;
        return Output::claim(path, &[])?
            .fill(|file| Ok(file.write_all(&library.sheet(section, names, *size)?.to_png())?));
    }
    let rows: Vec<_> = match *section {
        Some(section) => library.list(section).into_iter().map(|entry| (entry.name, entry.words)).collect(),
        None => Section::all().map(|section| (section.to_string(), library.list(section).len().to_string())).collect(),
    };
    if let Some(name) = names.iter().find(|&name| rows.iter().all(|(known, _)| known != name)) {
        return Err(Failure::usage(format!("there is no \"{name}\" in that section of the library")));
    }
    let (width, mut out) = (rows.iter().map(|(name, _)| name.len()).max().unwrap_or_default(), io::stdout().lock());
    let mut rows = rows.iter().filter(|(name, _)| names.is_empty() || names.contains(name));
    let written = rows.try_for_each(|(name, words)| writeln!(out, "{}", format!("{name:width$}  {words}").trim_end()));
    written.map_err(|error| Failure::printing(error.into()))
}

/// The built-in library, with what a folder adds to it.
pub fn open(folder: Option<&Path>) -> Result<Library, Failure> {
    let Some(folder) = folder else { return Ok(Library::default()) };
    let library = Library::open(folder).map_err(|error| Failure::reading(folder, error))?;
    output::protect(library.files());
    Ok(library)
}
