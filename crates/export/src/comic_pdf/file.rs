//! A PDF file that is written an object at a time. Only the place of each is remembered.

use std::io::{self, Write};

use pdf_writer::{Chunk, Filter, Name, Ref};

/// Its second line tells programs that the file is not text.
const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";

pub(super) struct File<W> {
    out: W,
    length: u64,
    /// For each object, from the first.
    offsets: Vec<u64>,
}

impl<W: Write> File<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(HEADER)?;
        Ok(Self { out, length: HEADER.len() as u64, offsets: Vec::new() })
    }

    /// A number for an object that must be `put` later.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// `write` must write that one object, and no other.
    pub fn put(&mut self, id: Ref, write: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        write(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len() as u64;
        self.out.write_all(chunk.as_bytes())
    }

    pub fn add(&mut self, write: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.put(id, write).map(|()| id)
    }

    pub fn add_stream(&mut self, bytes: &[u8], subtype: Option<Name>) -> io::Result<Ref> {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6);
        self.add(|chunk, id| {
            chunk.stream(id, &packed).filter(Filter::FlateDecode).pairs(subtype.map(|it| (Name(b"Subtype"), it)));
        })
    }

    pub fn finish(mut self, catalogue: Ref, about: Ref) -> io::Result<()> {
        let (size, out) = (self.offsets.len() + 1, &mut self.out);
        write!(out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        self.offsets.iter().try_for_each(|offset| write!(out, "{offset:010} 00000 n\r\n"))?;
        writeln!(out, "trailer\n<< /Size {size} /Root {} 0 R /Info {} 0 R >>", catalogue.get(), about.get())?;
        writeln!(out, "startxref\n{}\n%%EOF", self.length)?;
        out.flush()
    }
}
