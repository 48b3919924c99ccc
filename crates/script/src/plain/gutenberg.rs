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
        let opening = line::lines(text, 0).find(|&line| is_boundary(line, "START OF"));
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
