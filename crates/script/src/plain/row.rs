//! The lines of a plain text, each with what it could be taken by itself.

use super::cue::Candidate;
use super::heading::{self, Division, Heading, Sign};
use super::sentences::sounds_spoken;
use crate::line::{self, Line, Underscores};
use crate::{Text, name};

/// A line at least this many bytes long may have been wrapped.
const FULL_LINE: usize = 55;

/// A line that is not blank. It is kept small, as a file may have millions.
pub struct Row<'a> {
    pub line: Line<'a>,
    /// The words, where they are not simply the line without its margins.
    cleaned: Option<Box<str>>,
    pub kind: Kind,
    /// The start of the text counts as one.
    pub blanks_before: u32,
}

pub enum Kind {
    Heading(Box<Heading>),
    /// `SCENE:` or its like, perhaps with a description after it.
    SettingLabel,
    Sign(Sign),
    /// Anything else, with the cue that it may start with.
    Words(Option<Box<Candidate>>),
}

pub fn rows(text: &str, offset: u32) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::new();
    let mut blanks_before = 1;
    for line in line::lines(text, offset) {
        let text = line.words(Underscores::Loose);
        if text.is_empty() {
            blanks_before += 1;
            continue;
        }
        let words = text.as_str();
        let kind = Kind::of(words, rows.last().filter(|_| blanks_before == 0));
        if let Some(above) = rows.last_mut().filter(|_| blanks_before == 0 && matches!(kind, Kind::Words(None))) {
            above.reconsider_as_cue(words);
        }
        let cleaned = (words != line.raw.trim()).then(|| words.into());
        rows.push(Row { line, cleaned, kind, blanks_before });
        blanks_before = 0;
    }
    rows
}

impl Kind {
    /// `above` is the line before, unless that is blank.
    fn of(line: &str, above: Option<&Row>) -> Self {
        let above = above.filter(|above| matches!(above.kind, Self::Words(_)));
        // Within a paragraph, "Act two." or "time:" may be only where the line happened to wrap.
        let is_wrapped = above.is_some_and(|above| above.is_full() || !above.ends_sentence());
        if !is_wrapped || above.is_some_and(Row::ends_sentence) && line.get(..3).is_some_and(name::is_capitals) {
            if let Some(heading) = Heading::of(line) {
                return Self::Heading(Box::new(heading));
            }
            if let Some(sign) = Sign::of(line) {
                return Self::Sign(sign);
            }
            if heading::after_setting_label(line).is_some() {
                return Self::SettingLabel;
            }
        }
        Self::Words(Candidate::of(line).map(Box::new))
    }
}

impl Row<'_> {
    pub fn as_str(&self) -> &str {
        self.cleaned.as_deref().unwrap_or_else(|| self.line.raw.trim())
    }

    pub fn text(&self) -> Text {
        self.line.words(Underscores::Loose)
    }

    pub fn starts_in_italics(&self) -> bool {
        self.line.raw.trim_start().starts_with(['_', '*'])
    }

    pub fn starts_paragraph(&self) -> bool {
        self.blanks_before > 0
    }

    pub fn is_full(&self) -> bool {
        self.as_str().len() >= FULL_LINE
    }

    pub fn ends_sentence(&self) -> bool {
        !self.as_str().ends_with(|last: char| last.is_alphanumeric() || last == ',')
            || !matches!(self.kind, Kind::Words(_))
    }

    pub fn candidate(&self) -> Option<&Candidate> {
        match &self.kind {
            Kind::Words(candidate) => candidate.as_deref(),
            _ => None,
        }
    }

    pub fn heading(&self) -> Option<&Heading> {
        match &self.kind {
            Kind::Heading(heading) => Some(heading),
            _ => None,
        }
    }

    /// `PROLOGUE` with words straight under it is the person who speaks them.
    fn reconsider_as_cue(&mut self, below: &str) {
        if self.heading().is_some_and(|heading| heading.division == Division::Frame) && sounds_spoken(below) {
            self.kind = Kind::Words(Candidate::of(self.as_str()).map(Box::new));
        }
    }

    pub fn is_sign(&self, sign: Sign) -> bool {
        matches!(self.kind, Kind::Sign(own) if own == sign)
    }
}

/// The rows as one text.
pub fn joined(rows: &[Row]) -> Text {
    let mut text = Text::default();
    rows.iter().for_each(|row| text.append(&row.text()));
    text
}
