//! Cleaned words that keep their place in the source.

use std::ops::Range;

use crate::Span;

/// Words cleaned of markup and line wrapping, which still know where each came from.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Text {
    text: String,
    runs: Vec<Run>,
}

/// A stretch of a [`Text`] that is copied from the source, or a space that stands for a gap in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Run {
    /// Where it starts in the text.
    at: u32,
    /// Empty for a space that stands for a gap.
    source: Span,
}

impl Text {
    /// Text that stands in the source just as it is, from `offset` on.
    pub fn verbatim(text: &str, offset: u32) -> Self {
        let mut verbatim = Self::default();
        verbatim.copy(text, offset);
        verbatim
    }

    /// Words that the source only implies at `span`, as a quotation implies the name of its speaker.
    pub(crate) fn implied(text: &str, span: Span) -> Self {
        let edge = |at: usize, offset: u32| Run { at: at as u32, source: Span { start: offset, end: offset } };
        Self { text: text.to_owned(), runs: vec![edge(0, span.start), edge(text.len().saturating_sub(1), span.end)] }
    }

    /// Joins pieces of the source, each given with its offset. White space shrinks to single spaces between words.
    pub(crate) fn from_pieces<'a>(pieces: impl IntoIterator<Item = (&'a str, u32)>) -> Self {
        let mut text = Self::default();
        let mut gap = false;
        for (piece, mut offset) in pieces {
            for (index, word) in piece.split([' ', '\t', '\n']).enumerate() {
                gap |= index > 0;
                if !word.is_empty() {
                    if std::mem::take(&mut gap) {
                        text.space_before(offset, index > 0);
                    }
                    text.copy(word, offset);
                }
                offset += word.len() as u32 + 1;
            }
        }
        text
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    /// Where a range of bytes of this text stands in the source.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let start = self.source_offset(range.start, range.start);
        let end = if range.is_empty() { start } else { self.source_offset(range.end - 1, range.end) };
        Span { start, end }
    }

    /// A range of bytes of this text, without the spaces at its ends.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let end = range.start + self.text[range.clone()].trim_end().len();
        let start = end - self.text[range.start..end].trim_start().len();
        if start == end {
            return Self::default();
        }
        let runs = (self.run_at(start)..=self.run_at(end - 1)).map(|index| {
            let from = start.max(self.runs[index].at as usize);
            let to = self.runs.get(index + 1).map_or(end, |next| end.min(next.at as usize));
            Run { at: (from - start) as u32, source: self.span_of(from..to) }
        });
        Self { text: self.text[start..end].to_owned(), runs: runs.collect() }
    }

    /// The end of this text that `rest` is, as left by stripping a prefix from [`Self::as_str`].
    pub(crate) fn tail(&self, rest: &str) -> Self {
        self.slice(self.text.len() - rest.len()..self.text.len())
    }

    /// Adds the next line, after a space unless the line was wrapped at a hyphen.
    pub(crate) fn append(&mut self, next: &Self) {
        if next.is_empty() {
            return;
        }
        let mut ending = self.text.chars().rev();
        let hyphenated = ending.next() == Some('-') && ending.next().is_some_and(char::is_alphabetic);
        if !(hyphenated && next.text.starts_with(char::is_alphabetic)) {
            self.space_before(next.span().start, true);
        }
        let shift = self.text.len() as u32;
        next.runs.iter().for_each(|run| self.push_run(Run { at: run.at + shift, ..*run }));
        self.text.push_str(&next.text);
    }

    fn copy(&mut self, piece: &str, start: u32) {
        self.push_run(Run { at: self.text.len() as u32, source: Span { start, end: start + piece.len() as u32 } });
        self.text.push_str(piece);
    }

    fn push_run(&mut self, run: Run) {
        let is_copied = |run: &Run| run.source.start < run.source.end;
        match self.runs.last_mut() {
            Some(last) if last.source.end == run.source.start && is_copied(last) && is_copied(&run) => {
                last.source.end = run.source.end;
            }
            Some(_) => self.runs.push(run),
            // Most texts have one run, where a push would make room for four.
            None => self.runs = vec![run],
        }
    }

    /// `in_source` says that the byte before `offset` is white space, which lets ordinary prose be one run.
    fn space_before(&mut self, offset: u32, in_source: bool) {
        let Some(end) = self.runs.last().map(|run| run.source.end) else { return };
        if in_source && end + 1 == offset {
            return self.copy(" ", end);
        }
        self.runs.push(Run { at: self.text.len() as u32, source: Span { start: end, end } });
        self.text.push(' ');
    }

    fn run_at(&self, byte: usize) -> usize {
        self.runs.partition_point(|run| run.at as usize <= byte).saturating_sub(1)
    }

    /// Where the position `at` falls in the source, by the run that holds `byte`.
    fn source_offset(&self, byte: usize, at: usize) -> u32 {
        self.runs.get(self.run_at(byte)).map_or(0, |run| run.source.end.min(run.source.start + (at as u32 - run.at)))
    }
}
