//! The writer's own text, and the ways of pointing into it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Diagnostic;

/// The decoded text of a script, with `\n` line ends and, for a format such as XML or PDF, without its markup.
///
/// Lines are numbered as in the file as given. In a DOCX they are its paragraphs, and in a PDF its printed lines.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Source {
    text: String,
    line_starts: Vec<u32>,
    /// The number of the line at each start. Empty where they simply count from 1.
    line_numbers: Vec<u32>,
    /// Where a part of the file could not be read, and what to say of it.
    pub(crate) losses: Vec<Diagnostic>,
}

impl Source {
    pub fn new(text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { text, line_starts, ..Self::default() }
    }

    /// Adds words that are tidy already, and stand on the given line of the file.
    pub(crate) fn extend(&mut self, words: &str, line: u32) {
        if self.line_numbers.last() != Some(&line) {
            self.line_starts.push(self.text.len() as u32);
            self.line_numbers.push(line);
        }
        self.text.push_str(words);
    }

    /// Adds white space, which belongs to no line in particular.
    pub(crate) fn pad(&mut self, space: &str) {
        self.text.push_str(space);
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        let count = self.line_starts.partition_point(|&start| start <= offset).max(1);
        self.line_numbers.get(count - 1).copied().unwrap_or(count as u32)
    }

    /// Where a line, counted from 1, stands without its line end. A line past the last is empty.
    pub fn line_span(&self, line: u32) -> Span {
        let length = self.text.len() as u32;
        let index = match &self.line_numbers[..] {
            [] => line.saturating_sub(1) as usize,
            numbers => {
                // The numbers are in order, but for what a reader has moved, such as dual dialogue.
                let moved = || numbers.iter().position(|&number| number == line);
                numbers.binary_search(&line).ok().or_else(moved).unwrap_or(numbers.len())
            }
        };
        let start = self.line_starts.get(index).copied().unwrap_or(length);
        let next = self.line_starts.get(index + 1).copied().unwrap_or(length);
        let words = self.text[Span { start, end: next }.range()].trim_end_matches('\n');
        Span { start, end: start + words.len() as u32 }
    }

    /// The text of a line, counted from 1, without its line end.
    pub fn line(&self, line: u32) -> &str {
        &self.text[self.line_span(line).range()]
    }
}

/// A range of bytes in a [`Source`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Names a scene, speech or direction by what it says, so that it survives edits elsewhere in the script.
///
/// It fits in 53 bits, which a JSON reader holds exactly.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineId(pub u64);
