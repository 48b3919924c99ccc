//! What Footlights has to tell the writer.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use footlights_casting::SetFileError;
use footlights_script::{self as script, Source};

/// A remark that points at the writer's own words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// What happened, in the writer's terms.
    pub message: String,
    /// What the writer could do about it.
    pub hint: Option<String>,
    /// The file that it is about.
    pub document: Document,
    /// Which file that is, for a drama, which has many.
    pub file: Option<PathBuf>,
    /// The line, from 1, on which the words and the excerpt start.
    pub line: usize,
    /// The lines that hold the words, cut short if they are very long.
    pub excerpt: String,
    /// The bytes of the excerpt that are meant.
    pub highlight: Range<usize>,
}

/// How much a [`Diagnostic`] matters, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// Something was assumed, or is shown as a caption.
    Note,
    /// The result is probably not what the writer meant.
    Warning,
    /// There is no result.
    Error,
}

/// One of the files that a production is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Document {
    /// The [`SetFile`](crate::SetFile).
    SetFile,
    /// The script.
    Script,
    /// A file of the [`Library`](crate::Library).
    Library,
    /// A file of a [`Drama`](crate::Drama).
    Drama,
}

impl Diagnostic {
    pub(crate) fn in_script(remark: &script::Diagnostic, source: &Source) -> Self {
        let (excerpt, highlight) = excerpt(source.text(), remark.span.range());
        let severity = match remark.severity {
            script::Severity::Note => Severity::Note,
            script::Severity::Warning => Severity::Warning,
        };
        let (message, hint) = (remark.message.clone(), remark.hint.clone());
        let line = source.line_of(remark.span.start) as usize;
        Self { severity, message, hint, document: Document::Script, file: None, line, excerpt, highlight }
    }

    pub(crate) fn error_at(span: Range<usize>, text: &str, message: String, document: Document) -> Self {
        let line = text[..text.floor_char_boundary(span.start)].matches('\n').count() + 1;
        let (excerpt, highlight) = excerpt(text, span);
        Self { severity: Severity::Error, message, hint: None, document, file: None, line, excerpt, highlight }
    }

    pub(crate) fn in_set_file(
        SetFileError { line, message, hint }: SetFileError,
        text: &str,
        severity: Severity,
    ) -> Self {
        let words = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let (excerpt, highlight) = excerpt(words, words.len() - words.trim_start().len()..words.len());
        Self { severity, message, hint: Some(hint), document: Document::SetFile, file: None, line, excerpt, highlight }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: {}", self.line, self.message)?;
        self.hint.iter().try_for_each(|hint| write!(out, " ({hint})"))
    }
}

/// The lines of `text` round `span`, and where the span is in them.
fn excerpt(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    /// Bytes, so that a file of one enormous line is not copied for every remark.
    const MOST_ON_EITHER_SIDE: usize = 200;
    const MOST_MARKED: usize = 600;
    let start = text.floor_char_boundary(span.start);
    let end = text.ceil_char_boundary(span.end.clamp(start, start + MOST_MARKED).min(text.len()));
    let before = &text[text.floor_char_boundary(start.saturating_sub(MOST_ON_EITHER_SIDE))..start];
    let after = &text[end..text.floor_char_boundary(end + MOST_ON_EITHER_SIDE)];
    let (before, after) = (before.rsplit('\n').next().unwrap_or(before), after.split('\n').next().unwrap_or(after));
    (format!("{before}{}{after}", &text[start..end]), before.len()..before.len() + end - start)
}

#[cfg(test)]
mod tests {
    use super::excerpt;

    #[test]
    fn an_excerpt_is_the_whole_lines_of_its_span() {
        assert_eq!(excerpt("one\ntwo and\nthree\nfour", 8..14), ("two and\nthree".to_owned(), 4..10));
    }

    #[test]
    fn a_span_that_splits_a_letter_or_overruns_is_mended() {
        assert_eq!(excerpt("é", 1..9), ("é".to_owned(), 0..2));
        assert_eq!(excerpt("", 3..4), (String::new(), 0..0));
    }

    #[test]
    fn an_enormous_line_is_cut_short() {
        assert_eq!(excerpt(&"a".repeat(100_000), 50_000..90_000).0.len(), 1000);
    }
}
