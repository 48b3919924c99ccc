//! Works out from a file how it sets its cues and directions.

use std::collections::{BTreeMap, HashMap};

use super::cue::{Candidate, Case, Mark, Style};
use super::row::{Kind, Row};

/// How many times something must happen to be a habit of the file rather than an accident.
const HABIT: usize = 5;

pub struct Convention {
    style: Style,
    /// How many cues in this style each name has, by its key.
    cues_by_name: HashMap<String, usize>,
    /// Speeches follow each other with no blank line.
    is_packed: bool,
    /// A blank line comes between a cue on its own line and its words.
    is_airy: bool,
    /// Most cues are of people who have several.
    has_repeats: bool,
}

/// The evidence for one style.
#[derive(Default)]
struct Tally<'a> {
    names: HashMap<&'a str, usize>,
    cues: usize,
    packed: usize,
    alone: usize,
    airy: usize,
}

impl Convention {
    /// `None` if nothing is used as a cue often enough: the text is prose.
    pub fn infer(rows: &[Row]) -> Option<Self> {
        let tallies = tally(rows);
        let is_bare = |row: &&Row| matches!(row.kind, Kind::Words(_)) && !row.as_str().starts_with(['(', '[']);
        let paragraphs = rows.iter().filter(|row| row.starts_paragraph()).filter(is_bare).count();
        let credible = tallies.iter().filter(|(style, tally)| tally.is_credible(**style, paragraphs));
        let (&style, tally) = credible.max_by_key(|(style, tally)| (tally.repeated() + tally.cues, **style))?;
        Some(Self {
            style,
            cues_by_name: tally.names.iter().map(|(&name, &count)| (name.to_owned(), count)).collect(),
            is_packed: tally.packed * 4 > tally.cues,
            is_airy: tally.airy * 4 > tally.alone * 3,
            has_repeats: tally.repeated() * 4 > tally.cues * 3,
        })
    }

    /// Whether several people's words start on the line of their cue, or after a blank one.
    pub fn is_unlike_fountain(&self) -> bool {
        (self.runs_cues_in() || self.is_airy && self.has_repeats) && self.cues_by_name.len() > 1
    }

    pub fn runs_cues_in(&self) -> bool {
        self.style.mark > Mark::LineEnd || self.style.mark == Mark::Space
    }

    /// Whether the name has several cues, or any in a script too short to repeat them.
    pub fn is_regular(&self, candidate: &Candidate) -> bool {
        self.cues_of(candidate) > usize::from(self.has_repeats)
    }

    fn cues_of(&self, candidate: &Candidate) -> usize {
        self.cues_by_name.get(&candidate.key).copied().unwrap_or(0)
    }

    /// Whether the candidate is set just as this file's cues are.
    pub fn is_usual(&self, candidate: &Candidate) -> bool {
        self.style.allows(candidate.style)
    }

    /// The cue that starts the row at `index`, if it has one.
    pub fn cue<'a>(&self, rows: &'a [Row], index: usize) -> Option<&'a Candidate> {
        let row = &rows[index];
        let candidate = row.candidate()?;
        let is_cue = match above(rows, index) {
            Some(above) => self.is_usual(candidate) && self.breaks_paragraph(candidate, row, above),
            None if candidate.style.mark == Mark::LineEnd && self.cues_of(candidate) < 2 => {
                self.introduces(candidate, rows.get(index + 1))
            }
            None => self.is_usual(candidate) || self.is_misprint(candidate),
        };
        is_cue.then_some(candidate)
    }

    /// A wrapped line may start with a name and a full stop, but only in the middle of a sentence.
    fn breaks_paragraph(&self, candidate: &Candidate, row: &Row, above: &Row) -> bool {
        let Style { case, mark } = candidate.style;
        let (is_regular, follows_sentence) = (self.is_regular(candidate), above.ends_sentence());
        let is_in_column =
            row.line.indent() > 0 && above.candidate().is_some_and(|above| above.style == candidate.style);
        match (self.is_packed, case, mark) {
            (true, _, Mark::Colon) | (true, Case::Capitals, Mark::LineEnd) => is_regular || follows_sentence,
            (true, Case::Capitals, _) => follows_sentence || is_regular && !above.is_full(),
            (false, Case::Capitals, _) => is_regular && (follows_sentence || is_in_column),
            (true, ..) | (false, _, Mark::Colon) => is_regular && follows_sentence,
            (false, ..) => false,
        }
    }

    /// Whether a rare name alone on its line is a cue, and not a title or a shout.
    fn introduces(&self, candidate: &Candidate, next: Option<&Row>) -> bool {
        let is_capitals = candidate.style.case == Case::Capitals && self.style.case == Case::Capitals;
        let has_words = next.is_some_and(|next| {
            matches!(next.kind, Kind::Words(_))
                && (self.is_airy || !next.starts_paragraph())
                && !next.candidate().is_some_and(|next| self.is_regular(next) && self.is_usual(next))
        });
        let speaks_elsewhere = self.runs_cues_in() && self.cues_of(candidate) > 0;
        is_capitals && (has_words || speaks_elsewhere) || has_words && self.is_usual(candidate)
    }

    /// Whether this is a cue set unlike the others. "Ada." alone among cues in capitals is only someone calling her.
    fn is_misprint(&self, candidate: &Candidate) -> bool {
        let Style { case, mark } = candidate.style;
        let keeps_mark = mark == self.style.mark && self.runs_cues_in();
        let is_plainly_a_cue = case == Case::Capitals && mark == Mark::Colon && self.runs_cues_in();
        is_plainly_a_cue || self.is_regular(candidate) && (case >= self.style.case || mark == Mark::Colon || keeps_mark)
    }
}

/// The row of words that the one at `index` follows in the same paragraph.
fn above<'a>(rows: &'a [Row], index: usize) -> Option<&'a Row<'a>> {
    rows[..index].last().filter(|above| !rows[index].starts_paragraph() && matches!(above.kind, Kind::Words(_)))
}

fn tally<'a>(rows: &'a [Row]) -> BTreeMap<Style, Tally<'a>> {
    let styles = rows.iter().filter_map(Row::candidate).map(|candidate| candidate.style);
    let mut tallies: BTreeMap<Style, Tally> = styles.map(|style| (style, Tally::default())).collect();
    for (index, row) in rows.iter().enumerate() {
        let Some(candidate) = row.candidate() else { continue };
        let next = rows.get(index + 1).filter(|next| matches!(next.kind, Kind::Words(_)));
        let above = above(rows, index);
        let is_wrapped = above.is_some_and(|above| above.is_full() && !above.ends_sentence());
        let is_alone = candidate.style.mark == Mark::LineEnd;
        if is_wrapped && candidate.style.mark != Mark::Colon || is_alone && next.is_none() {
            continue;
        }
        for (_, tally) in tallies.iter_mut().filter(|(style, _)| style.allows(candidate.style)) {
            *tally.names.entry(&candidate.key).or_default() += 1;
            tally.cues += 1;
            tally.packed += usize::from(above.is_some());
            tally.alone += usize::from(is_alone);
            tally.airy += usize::from(is_alone && next.is_some_and(Row::starts_paragraph));
        }
    }
    tallies
}

impl Tally<'_> {
    /// How many of the cues are of names that have more than one.
    fn repeated(&self) -> usize {
        self.names.values().filter(|&&count| count > 1).sum()
    }

    /// Capitals or a colon are seldom there by chance; any other style needs more evidence.
    fn is_credible(&self, style: Style, paragraphs: usize) -> bool {
        let is_distinct = match (style.case, style.mark) {
            (_, Mark::Space) => false,
            (Case::Capitals, Mark::LineEnd) => self.airy < self.cues,
            (Case::Capitals, _) => true,
            (Case::Initials, mark) => mark == Mark::Colon && (self.cues > 1 || paragraphs == 1),
        };
        if is_distinct {
            return self.cues * 10 >= paragraphs || self.repeated() >= 2 * HABIT;
        }
        self.names.len() > 1
            && (self.cues * 2 >= paragraphs || self.repeated() > 0 && self.repeated() * 5 >= paragraphs)
    }
}

/// How a file uses brackets.
#[derive(Clone, Copy)]
pub struct Brackets {
    /// Directions are in square brackets, so round ones within a sentence are spoken.
    pub round_are_spoken: bool,
    /// A square bracket is left open at the end of a paragraph on purpose, as older printers did.
    pub square_stay_open: bool,
    /// Directions between speeches have brackets, so a paragraph without is most likely speech.
    pub enclose_paragraphs: bool,
}

impl Brackets {
    pub fn infer(text: &str, rows: &[Row]) -> Self {
        let enclosed = rows.iter().filter(|row| row.starts_paragraph() && row.as_str().starts_with(['(', '[']));
        let count = |bracket: u8| text.bytes().filter(|&byte| byte == bracket).count();
        let (square, round) = (count(b'['), count(b'('));
        Self {
            enclose_paragraphs: enclosed.count() >= HABIT,
            round_are_spoken: square >= HABIT && square > round,
            square_stay_open: square >= count(b']') + HABIT,
        }
    }
}
