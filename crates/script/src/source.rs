//! The writer's own text, and the ways of pointing into it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The decoded text of a script, with `\n` line ends. Its lines are those of the file as given.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Source {
    text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn new(text: String) -> Self {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { text, line_starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset).max(1) as u32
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
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineId(pub u64);

/// Words cleaned of markup and line wrapping, which still know where each came from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    text: String,
    /// Where each unbroken run starts: in `text`, and in the source.
    runs: Vec<(u32, u32)>,
}

impl Text {
    /// Text that stands in the source just as it is, from `offset` on.
    pub fn verbatim(text: &str, offset: u32) -> Self {
        Self { text: text.to_owned(), runs: vec![(0, offset)] }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// Where a range of bytes of this text stands in the source.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.source_offset(range.start);
        let end = if range.is_empty() { start } else { self.source_offset(range.end - 1) + 1 };
        Span { start, end }
    }

    fn source_offset(&self, at: usize) -> u32 {
        let run = self.runs.partition_point(|&(start, _)| start as usize <= at);
        run.checked_sub(1).map_or(0, |run| self.runs[run].1 + (at as u32 - self.runs[run].0))
    }
}
