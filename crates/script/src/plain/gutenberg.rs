//! The header and licence that Project Gutenberg puts round a book.

use crate::line::{self, Line};
use crate::name;

/// A text without its wrapping.
pub struct Book<'a> {
    pub body: &'a str,
    /// Where the body starts in the source.
    pub offset: u32,
    /// Empty unless the text is from Project Gutenberg.
    pub header: &'a str,
}

impl<'a> Book<'a> {
    pub fn unwrap(text: &'a str) -> Self {
        // The oldest books have their licence first, and no line to say where the book starts.
        let ends_licence =
            |line: &Line| ["*END*THE SMALL PRINT", "*END THE SMALL PRINT"].iter().any(|end| line.raw.starts_with(end));
        let opening = line::lines(text, 0).find(|&line| is_boundary(line, "START OF"));
        let opening = opening
            .or_else(|| line::lines(text, 0).find(ends_licence).filter(|end| (end.offset as usize) < text.len() / 2));
        let start = opening.map_or(0, |line| line.offset as usize + line.raw.len());
        let closing = line::lines(&text[start..], start as u32).find(|&line| is_boundary(line, "END OF"));
        let end = closing.map_or(text.len(), |line| line.offset as usize);
        Self { body: &text[start..end], offset: start as u32, header: &text[..start] }
    }

    /// The first line of a field of the header, such as `Title:`.
    pub fn field(&self, key: &str) -> Option<String> {
        let value = self.header.lines().find_map(|line| name::strip_prefix(line, key))?.trim();
        (!value.is_empty()).then(|| value.to_owned())
    }
}

fn is_boundary(line: Line, opening: &str) -> bool {
    let rest = name::strip_prefix(line.raw.trim_start_matches(['*', ' ']), opening);
    rest.is_some_and(|rest| rest.to_uppercase().contains("PROJECT GUTENBERG"))
}
