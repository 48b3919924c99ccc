//! Works out from a file how it sets its cues and directions.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::cue::{Candidate, Case, Mark, Style};
use super::row::{Kind, Row};

/// How many times something must happen to be a habit of the file rather than an accident.
const HABIT: usize = 5;

pub struct Convention {
    style: Style,
    /// The keys of the names that have several cues, or any in a script too short to repeat one.
    regulars: HashSet<String>,
    /// Speeches follow each other with no blank line.
    is_packed: bool,
    /// A blank line comes between a cue on its own line and its words.
    is_airy: bool,
}

/// The evidence for one style.
#[derive(Default)]
struct Tally<'a> {
    names: HashMap<&'a str, usize>,
    cues: usize,
    packed: usize,
    airy: usize,
}

impl Convention {
    /// `None` if nothing is used as a cue often enough: the text is prose.
    pub fn infer(rows: &[Row]) -> Option<Self> {
        let tallies = tally(rows);
        let paragraphs = rows.iter().filter(|row| row.starts_paragraph() && matches!(row.kind, Kind::Words(_))).count();
        let credible = tallies.iter().filter(|(style, tally)| tally.is_credible(**style, paragraphs));
        let (&style, tally) = credible.max_by_key(|(style, tally)| (tally.repeated() + tally.cues, **style))?;

        let mut names = tally.names.clone();
        let with_directions =
            tallies.get(&Style { mark: Mark::Bracket, ..style }).filter(|_| style.mark != Mark::Bracket);
        for (name, count) in with_directions.iter().flat_map(|tally| &tally.names) {
            *names.entry(name).or_default() += count;
        }
        let least = if tally.repeated() * 2 > tally.cues { 2 } else { 1 };
        Some(Self {
            style,
            regulars: names.into_iter().filter(|&(_, count)| count >= least).map(|(name, _)| name.to_owned()).collect(),
            is_packed: tally.packed * 4 > tally.cues,
            is_airy: tally.airy * 2 > tally.cues,
        })
    }

    /// Whether the words of a speech start on the line of its cue, as they do beyond doubt in more than one.
    pub fn runs_cues_in(&self) -> bool {
        self.style.mark > Mark::LineEnd && self.regulars.len() > 1
    }

    pub fn is_regular(&self, candidate: &Candidate) -> bool {
        self.regulars.contains(&candidate.key)
    }

    /// Whether the candidate is set just as this file's cues are.
    pub fn is_usual(&self, candidate: &Candidate) -> bool {
        candidate.style == self.style || candidate.style == Style { mark: Mark::Bracket, ..self.style }
    }

    /// The cue that starts the row at `index`, if it has one.
    pub fn cue<'a>(&self, rows: &'a [Row], index: usize) -> Option<&'a Candidate> {
        let row = &rows[index];
        let candidate = row.candidate()?;
        let (is_regular, is_usual) = (self.is_regular(candidate), self.is_usual(candidate));
        let previous = index.checked_sub(1).map(|previous| &rows[previous]);

        if !row.starts_paragraph() && previous.is_some_and(|previous| matches!(previous.kind, Kind::Words(_))) {
            // A wrapped line may start with a name and a full stop, but only in the middle of a sentence.
            let follows_sentence = previous.is_some_and(Row::ends_sentence);
            let is_cue = match (self.is_packed, candidate.style.case, candidate.style.mark) {
                (true, _, Mark::Colon) | (true, Case::Capitals, Mark::LineEnd) => is_regular || follows_sentence,
                (true, Case::Capitals, _) => follows_sentence,
                (true, ..) | (false, Case::Capitals, _) | (false, _, Mark::Colon) => is_regular && follows_sentence,
                (false, ..) => false,
            };
            return (is_usual && is_cue).then_some(candidate);
        }
        if candidate.style.mark == Mark::LineEnd && !is_regular {
            let has_words = rows.get(index + 1).is_some_and(|next| {
                matches!(next.kind, Kind::Words(_))
                    && (self.is_airy || !next.starts_paragraph())
                    && !next.candidate().is_some_and(|next| self.is_regular(next) && self.is_usual(next))
            });
            let is_alike = is_usual || candidate.style.case == Case::Capitals && self.style.case == Case::Capitals;
            return (has_words && is_alike).then_some(candidate);
        }
        // A regular's cue may be misprinted, but "Ada." among cues in capitals is someone calling her.
        let is_misprint = candidate.style.case >= self.style.case || candidate.style.mark == Mark::Colon;
        (is_usual || is_regular && is_misprint).then_some(candidate)
    }
}

fn tally(rows: &[Row]) -> BTreeMap<Style, Tally<'_>> {
    let mut tallies: BTreeMap<Style, Tally> = BTreeMap::new();
    for (index, row) in rows.iter().enumerate() {
        let Some(candidate) = row.candidate() else { continue };
        let next = rows.get(index + 1).filter(|next| matches!(next.kind, Kind::Words(_)));
        let previous = index.checked_sub(1).map(|previous| &rows[previous]).filter(|_| !row.starts_paragraph());
        let is_wrapped =
            previous.is_some_and(|previous| !previous.ends_sentence()) && candidate.style.mark != Mark::Colon;
        if is_wrapped || candidate.style.mark == Mark::LineEnd && next.is_none() {
            continue;
        }
        let tally = tallies.entry(candidate.style).or_default();
        *tally.names.entry(&candidate.key).or_default() += 1;
        tally.cues += 1;
        tally.packed += usize::from(previous.is_some_and(|previous| matches!(previous.kind, Kind::Words(_))));
        tally.airy += usize::from(candidate.style.mark == Mark::LineEnd && next.is_some_and(Row::starts_paragraph));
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
            (Case::Initials, mark) => mark == Mark::Colon && self.cues > 1,
        };
        if is_distinct {
            return self.cues * 10 >= paragraphs || self.repeated() >= 2 * HABIT;
        }
        self.names.len() > 1
            && (self.cues * 2 >= paragraphs || self.repeated() >= 3 && self.repeated() * 5 >= paragraphs)
    }
}

/// How a file uses brackets.
#[derive(Clone, Copy)]
pub struct Brackets {
    /// Directions are in square brackets, so round ones within a sentence are spoken.
    pub round_are_spoken: bool,
    /// A square bracket is left open at the end of a paragraph on purpose, as older printers did.
    pub square_stay_open: bool,
}

impl Brackets {
    pub fn infer(text: &str) -> Self {
        let count = |bracket: u8| text.bytes().filter(|&byte| byte == bracket).count();
        let (square, round) = (count(b'['), count(b'('));
        Self { round_are_spoken: square >= HABIT && square > round, square_stay_open: square >= count(b']') + HABIT }
    }
}
