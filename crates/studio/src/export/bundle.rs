//! A zip, for an export of many files. As one file it can be put in place at a stroke, and downloaded.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use footlights::Error;
use rawzip::ZipArchiveWriter;

pub struct Bundle<'a>(ZipArchiveWriter<BufWriter<&'a mut File>>);

impl<'a> Bundle<'a> {
    pub fn write(out: &'a mut File, fill: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let mut bundle = Self(ZipArchiveWriter::new(BufWriter::new(out)));
        fill(&mut bundle)?;
        Ok(bundle.0.finish().map_err(plain)?.flush()?)
    }

    /// It is stored as it is, since all that is large is compressed already.
    pub fn add(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> Result<(), Error>) -> Result<(), Error> {
        let (mut entry, config) = self.0.new_file(name).start().map_err(plain)?;
        let mut writer = config.wrap(&mut entry);
        write(&mut writer)?;
        let (_, descriptor) = writer.finish().map_err(plain)?;
        entry.finish(descriptor).map(drop).map_err(plain)
    }
}

/// A full disk should be reported as that.
fn plain(error: rawzip::Error) -> Error {
    Error::Io(match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(other.to_string()),
    })
}
