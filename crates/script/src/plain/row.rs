//! The lines of a plain text, each with what it could be taken by itself.

use super::cue::Candidate;
use super::heading::{self, Division, Heading, Sign};
use super::sentences::sounds_spoken;
use crate::Text;
use crate::line::{self, Underscores};

/// A line at least this many bytes long may have been wrapped.
const FULL_LINE: usize = 55;

/// A line that is not blank.
pub struct Row {
    pub text: Text,
    pub kind: Kind,
    pub indent: usize,
    /// The start of the text counts as one.
    pub blanks_before: usize,
    pub starts_in_italics: bool,
}

pub enum Kind {
    Heading(Box<Heading>),
    /// `SCENE:` or its like, perhaps with a description after it.
    SettingLabel,
    Sign(Sign),
    /// Anything else, with the cue that it may start with.
    Words(Option<Candidate>),
}

pub fn rows(text: &str, offset: u32) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut blanks_before = 1;
    for line in line::lines(text, offset) {
        let text = line.words(Underscores::Loose);
        if text.is_empty() {
            blanks_before += 1;
            continue;
        }
        let kind = Kind::of(text.as_str(), rows.last().filter(|_| blanks_before == 0));
        if let Some(above) = rows.last_mut().filter(|_| blanks_before == 0 && matches!(kind, Kind::Words(None))) {
            above.reconsider_as_cue(text.as_str());
        }
        let starts_in_italics = line.raw.trim_start().starts_with(['_', '*']);
        rows.push(Row { text, kind, indent: line.indent(), blanks_before, starts_in_italics });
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
        if !is_wrapped || above.is_some_and(Row::ends_sentence) && line.get(..3).is_some_and(crate::name::is_capitals) {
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
        Self::Words(Candidate::of(line))
    }
}

impl Row {
    pub fn as_str(&self) -> &str {
        self.text.as_str()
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
            Kind::Words(candidate) => candidate.as_ref(),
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
            self.kind = Kind::Words(Candidate::of(self.as_str()));
        }
    }

    pub fn is_sign(&self, sign: Sign) -> bool {
        matches!(self.kind, Kind::Sign(own) if own == sign)
    }
}

/// The rows as one text.
pub fn joined(rows: &[Row]) -> Text {
    let mut text = Text::default();
    rows.iter().for_each(|row| text.append(&row.text));
    text
}
