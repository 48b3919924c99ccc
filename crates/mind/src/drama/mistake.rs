//! A drama's files, and what there is to tell their author.

use std::ops::Range;

use footlights_casting::suggestion;
use footlights_script::{Diagnostic, Severity};

/// One file of a drama's folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Page {
    /// Its path from the folder, with `/` between the parts.
    pub name: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mistake {
    /// An index into the pages.
    pub page: usize,
    /// The bytes that are meant.
    pub start: usize,
    pub end: usize,
    pub gravity: Gravity,
    pub message: String,
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    Note,
    Warning,
    /// The drama cannot be played.
    Error,
}

/// Some bytes of a page.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct At {
    pub page: usize,
    pub start: usize,
    pub end: usize,
}

impl At {
    pub fn new(page: usize, bytes: Range<usize>) -> Self {
        Self { page, start: bytes.start, end: bytes.end }
    }

    /// The part that has these words, for choice as whole ones. Escapes may hide them, and then it is the whole.
    pub fn narrowed(self, words: &str, pages: &[Page]) -> Self {
        let text = pages[self.page].text.get(self.start..self.end).unwrap_or_default();
        let is_whole = |&start: &usize| {
            let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
            !text[..start].ends_with(is_in_word) && !text[start + words.len()..].starts_with(is_in_word)
        };
        let found = text.match_indices(words).map(|(start, _)| start).find(is_whole).or_else(|| text.find(words));
        let start = found.filter(|_| !words.is_empty()).map(|start| self.start + start);
        start.map_or(self, |start| Self::new(self.page, start..start + words.len()))
    }

    pub fn error(self, message: impl Into<String>) -> Mistake {
        let Self { page, start, end } = self;
        Mistake { page, start, end, gravity: Gravity::Error, message: message.into(), hint: None }
    }

    pub fn warning(self, message: impl Into<String>) -> Mistake {
        Mistake { gravity: Gravity::Warning, ..self.error(message) }
    }

    pub fn unknown(self, noun: &str, name: &str, known: &[&str]) -> Mistake {
        let shown: String = name.chars().filter(|letter| !letter.is_control()).take(60).collect();
        self.error(format!("there is no {noun} called `{shown}`")).with_hint(suggestion(name, known))
    }

    /// What another phase had to say of these words.
    pub fn passing_on(self, remark: &Diagnostic) -> Mistake {
        let gravity = if remark.severity == Severity::Note { Gravity::Note } else { Gravity::Warning };
        Mistake { gravity, hint: remark.hint.clone(), ..self.error(&remark.message) }
    }
}

impl Mistake {
    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}
