//! A comic as CBZ: a zip of its pages as JPEGs, with the `ComicInfo.xml` that readers take its title from.

use std::io::{self, Write};

use rawzip::ZipArchiveWriter;

use crate::xml::escape;

pub struct Cbz<W> {
    archive: ZipArchiveWriter<W>,
    pages: usize,
}

impl<W: Write> Cbz<W> {
    pub fn new(out: W) -> Self {
        Self { archive: ZipArchiveWriter::new(out), pages: 0 }
    }

    /// Readers show pages in the order of their names.
    pub fn add(&mut self, number: usize, jpeg: &[u8]) -> io::Result<()> {
        self.pages += 1;
        self.store(&format!("page-{number:05}.jpg"), jpeg).map_err(plain)
    }

    pub fn finish(mut self, title: Option<&str>, author: Option<&str>) -> io::Result<()> {
        let fields = [("Title", title), ("Writer", author)].into_iter();
        let fields: String =
            fields.filter_map(|(name, text)| Some(format!("  <{name}>{}</{name}>\n", escape(text?)))).collect();
        let info = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<ComicInfo>\n{fields}  <PageCount>{}</PageCount>\n</ComicInfo>\n",
            self.pages
        );
        self.store("ComicInfo.xml", info.as_bytes()).map_err(plain)?;
        self.archive.finish().map_err(plain)?.flush()
    }

    /// JPEGs are compressed already.
    fn store(&mut self, name: &str, bytes: &[u8]) -> Result<(), rawzip::Error> {
        let (mut entry, config) = self.archive.new_file(name).start()?;
        let mut writer = config.wrap(&mut entry);
        writer.write_all(bytes)?;
        let (_, descriptor) = writer.finish()?;
        entry.finish(descriptor).map(drop)
    }
}

/// A full disk should be reported as that.
fn plain(error: rawzip::Error) -> io::Error {
    match error.into_kind() {
        rawzip::ErrorKind::IO(error) => error,
        other => io::Error::other(other.to_string()),
    }
}
