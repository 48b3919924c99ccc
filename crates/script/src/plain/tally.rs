//! Counts the likely cues of a file, style by style, and says which styles are more than an accident.

use std::collections::{BTreeMap, HashMap};

use super::cue::{Candidate, Case, Mark, Style};
use super::row::Row;

/// How many times something must happen to be a habit of the file rather than an accident.
pub const HABIT: usize = 5;

/// The evidence for one style.
#[derive(Default)]
pub struct Tally {
    pub names: HashMap<u64, usize>,
    pub gaps: usize,
    pub italic: usize,
    pub cues: usize,
    pub packed: usize,
    pub alone: usize,
    pub airy: usize,
}

pub fn tally(rows: &[Row]) -> BTreeMap<Style, Tally> {
    let styles = rows.iter().filter_map(Row::candidate).map(|candidate| candidate.style);
    let mut tallies: BTreeMap<Style, Tally> = BTreeMap::new();
    styles.for_each(|style| _ = tallies.entry(style).or_default());
    for (index, row) in rows.iter().enumerate() {
        let Some(candidate) = row.candidate() else { continue };
        let next = rows.get(index + 1).filter(|next| next.is_words());
        let above = above(rows, index);
        let is_wrapped = above.is_some_and(|above| above.is_full() && !above.ends_sentence());
        let is_alone = candidate.style.mark == Mark::LineEnd;
        let is_mid_sentence = candidate.style.case == Case::Small && above.is_some_and(Row::is_full);
        if is_wrapped && (candidate.style.mark != Mark::Colon || is_mid_sentence)
            || is_alone && (next.is_none() || above.is_some_and(awaits_words))
        {
            continue;
        }
        for (_, tally) in tallies.iter_mut().filter(|(style, _)| style.allows(candidate.style)) {
            *tally.names.entry(candidate.key).or_default() += 1;
            tally.cues += 1;
            tally.gaps += usize::from(candidate.style.mark == Mark::Gap);
            tally.italic += usize::from(row.starts_in_italics());
            tally.packed += usize::from(above.is_some());
            tally.alone += usize::from(is_alone);
            tally.airy += usize::from(is_alone && next.is_some_and(Row::starts_paragraph));
        }
    }
    tallies
}

impl Tally {
    /// How many of the cues are of names that have more than one.
    pub fn repeated(&self) -> usize {
        self.names.values().filter(|&&count| count > 1).sum()
    }

    /// Capitals or a colon are seldom there by chance; any other style needs more evidence.
    pub fn is_credible(&self, style: Style, paragraphs: usize) -> bool {
        let is_distinct = match (style.case, style.mark) {
            (_, Mark::Comma | Mark::Aside) => return false,
            // Without capitals, only the names that come round again show that they are names.
            (Case::Small, mark) => {
                let is_spaced_out = mark == Mark::LineEnd && self.airy * 2 > self.alone;
                let is_dense = self.cues * 2 >= paragraphs && !is_spaced_out;
                let repeats = self.repeated() * 2 > self.cues || mark == Mark::Colon && self.cues >= paragraphs;
                return self.names.len() > 1 && is_dense && repeats;
            }
            (_, Mark::Space) => false,
            (Case::Capitals, Mark::LineEnd | Mark::Gap) => self.airy < self.cues,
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

/// The row of words that the one at `index` follows in the same paragraph.
pub fn above<'a>(rows: &'a [Row], index: usize) -> Option<&'a Row<'a>> {
    rows[..index].last().filter(|above| !rows[index].starts_paragraph() && above.is_words())
}

/// Whether a row could be a cue on its own line, so that the next is its speech even if in capitals.
pub fn awaits_words(row: &Row) -> bool {
    let is_alone = |cue: &Candidate| cue.style == Style { case: Case::Capitals, mark: Mark::LineEnd };
    row.starts_paragraph() && row.candidate().is_some_and(is_alone)
}
