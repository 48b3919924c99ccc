//! The lines of a plain text, each with what it could be taken by itself.

use super::cue::{Candidate, Mark};
use super::heading::{self, Division, Heading};
use super::sentences::sounds_spoken;
use super::sign::Sign;
use crate::line::{self, Line, Underscores};
use crate::{Text, name};

/// A line at least this many letters long may have been wrapped.
const FULL_LINE: usize = 55;

/// So many blank lines end a section, such as a cast list or a play.
pub const SECTION_GAP: u32 = 3;

/// So many spaces set a line's number off from its words.
const NUMBER_MARGIN: &str = "    ";

/// A line that is not blank. It is kept small, and seldom owns anything, as a file may have millions.
pub struct Row<'a> {
    raw: &'a str,
    offset: u32,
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
    Words(Option<Candidate>),
}

pub fn rows(text: &str, offset: u32) -> Vec<Row<'_>> {
    let mut rows: Vec<Row> = Vec::with_capacity(text.lines().filter(|line| !line.trim_ascii().is_empty()).count());
    let mut blanks_before = 1;
    for line in line::lines(text, offset) {
        let line = Line { raw: without_line_number(line.raw), ..line };
        let text = line.words(Underscores::Loose);
        if text.is_empty() {
            blanks_before += 1;
            continue;
        }
        let words = text.as_str();
        let kind = Kind::of(words, first_gap(line.raw, words), rows.last().filter(|_| blanks_before == 0));
        if let Some(above) = rows.last_mut().filter(|_| blanks_before == 0 && matches!(kind, Kind::Words(None))) {
            above.reconsider_as_cue(words);
        }
        let cleaned = (words != line.raw.trim()).then(|| words.into());
        rows.push(Row { raw: line.raw, offset: line.offset, cleaned, kind, blanks_before });
        blanks_before = 0;
    }
    rows
}

/// Makes headings of the numerals that stand alone, if they count up from one and the text has no other headings.
pub fn promote_numerals(rows: &mut [Row]) {
    if rows.iter().any(|row| row.heading().is_some()) {
        return;
    }
    let stands_alone = |&at: &usize| rows[at].starts_paragraph() && rows.get(at + 1).is_some_and(Row::starts_paragraph);
    let numerals =
        (0..rows.len()).filter(stands_alone).filter_map(|at| Some((at, Heading::of_numeral(rows[at].as_str())?)));
    let headings: Vec<(usize, Heading)> = numerals.collect();
    let counts_up = headings.iter().zip(1..).all(|((_, heading), number)| heading.division == Division::Scene(number));
    // The numbers of pages, and of the verses of a song, come after someone has spoken.
    let is_speech =
        |row: &Row| row.candidate().is_some_and(|cue| cue.style.mark > Mark::LineEnd) && sounds_spoken(row.as_str());
    if counts_up && headings.len() > 1 && !rows[..headings[0].0].iter().any(is_speech) {
        headings.into_iter().for_each(|(at, heading)| rows[at].kind = Kind::Heading(Box::new(heading)));
    }
}

/// Editions of verse number every fifth line in the right margin.
fn without_line_number(raw: &str) -> &str {
    let numbered = raw.trim_ascii_end();
    let words = numbered.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered =
        numbered.ends_with(['0', '5']) && words.ends_with(NUMBER_MARGIN) && words.trim_ascii().contains(' ');
    if is_numbered { words } else { raw }
}

/// Where `words` had a tab, a run of spaces or the end of its opening italics in the `raw` line.
fn first_gap(raw: &str, words: &str) -> Option<usize> {
    let raw = raw.trim_ascii();
    if let Some((name, _)) = raw.strip_prefix('_').and_then(|rest| rest.split_once("_ ")) {
        return words.starts_with(name).then_some(name.len());
    }
    let at = ["  ", "\t", " \t"].iter().filter_map(|gap| raw.find(gap)).min()?;
    words.starts_with(&raw[..at]).then_some(at)
}

impl Kind {
    /// `above` is the line before, unless that is blank.
    fn of(line: &str, gap: Option<usize>, above: Option<&Row>) -> Self {
        let above = above.filter(|above| above.is_words());
        let is_capitals = line.get(..3).is_some_and(name::is_capitals);
        // Within a paragraph, "Act two." or "time:" may be only where the line happened to wrap.
        let is_wrapped = above.is_some_and(|above| match is_capitals {
            true => above.is_full() && !above.ends_sentence(),
            false => above.is_full() || !above.ends_sentence(),
        });
        let is_bare = |heading: &Heading| heading.text == heading.numbering() && heading.division != Division::Frame;
        if let Some(heading) = Heading::of(line).filter(|heading| !is_wrapped || is_bare(heading)) {
            return Self::Heading(Box::new(heading));
        }
        if !is_wrapped {
            // A cue may have just a shout for its speech: "CURTAIN".
            let follows_cue = above.is_some_and(|above| !above.ends_sentence() && name::is_capitals(above.as_str()));
            if let Some(sign) = Sign::of(line).filter(|&sign| !follows_cue || sign == Sign::CastList) {
                return Self::Sign(sign);
            }
            if heading::after_setting_label(line).is_some() {
                return Self::SettingLabel;
            }
        }
        Self::Words(Candidate::of(line, gap))
    }
}

impl Row<'_> {
    pub fn as_str(&self) -> &str {
        self.cleaned.as_deref().unwrap_or_else(|| self.raw.trim())
    }

    pub fn text(&self) -> Text {
        self.line().words(Underscores::Loose)
    }

    pub fn indent(&self) -> usize {
        self.line().indent()
    }

    fn line(&self) -> Line<'_> {
        Line { raw: self.raw, offset: self.offset }
    }

    pub fn leaves_bracket_open(&self) -> bool {
        self.as_str().rfind(['(', '[']) > self.as_str().rfind([')', ']'])
    }

    pub fn starts_in_italics(&self) -> bool {
        self.raw.trim_start().starts_with(['_', '*'])
    }

    pub fn starts_paragraph(&self) -> bool {
        self.blanks_before > 0
    }

    pub fn is_full(&self) -> bool {
        self.as_str().chars().nth(FULL_LINE - 1).is_some()
    }

    pub fn ends_sentence(&self) -> bool {
        !self.as_str().ends_with(|last: char| last.is_alphanumeric() || last == ',') || !self.is_words()
    }

    /// Whether it is no heading, label or sign.
    pub fn is_words(&self) -> bool {
        matches!(self.kind, Kind::Words(_))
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
            self.kind = Kind::Words(Candidate::of(self.as_str(), None));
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
