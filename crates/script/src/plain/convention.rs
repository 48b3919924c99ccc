//! Works out from a file how it sets its cues.

use std::collections::{BTreeMap, HashMap};

use super::cue::{self, Candidate, Case, Mark, Style};
use super::row::Row;
use super::tally::{HABIT, above, awaits_words, tally};
use crate::name;

pub struct Convention {
    style: Style,
    /// How many cues in this style each name has, by its key.
    cues_by_name: HashMap<u64, usize>,
    /// Speeches follow each other with no blank line.
    is_packed: bool,
    /// A blank line comes between a cue on its own line and its words.
    is_airy: bool,
    /// Most cues are of people who have several.
    has_repeats: bool,
    /// Many a speech starts on the line of its cue.
    runs_cues_in: bool,
    in_italics: bool,
    /// The indent of the cues, where the other lines of a speech have another.
    column: Option<usize>,
}

impl Convention {
    /// `None` if nothing is used as a cue often enough: the text is prose.
    pub fn infer(rows: &[Row]) -> Option<Self> {
        let tallies = tally(rows);
        let is_bare = |row: &&Row| row.is_words() && !row.as_str().starts_with(['(', '[']);
        let paragraphs = rows.iter().filter(|row| row.starts_paragraph()).filter(is_bare).count();
        let credible = tallies.iter().filter(|(style, tally)| tally.is_credible(**style, paragraphs));
        let (&style, tally) = credible.max_by_key(|(style, tally)| (tally.repeated() + tally.cues, **style))?;
        let mut cues_by_name = tally.names.clone();
        // Whoever types "Ada:" also types "ben:" and "Old woman:".
        if style.mark == Mark::Colon && style.case != Case::Capitals {
            let others = tallies.iter().filter(|(other, _)| other.mark == Mark::Colon && **other != style);
            for (&name, count) in others.flat_map(|(_, tally)| &tally.names) {
                *cues_by_name.entry(name).or_default() += count;
            }
        }
        Some(Self {
            style,
            cues_by_name,
            runs_cues_in: !matches!(style.mark, Mark::LineEnd | Mark::Bracket | Mark::Gap)
                || tally.gaps * HABIT > tally.cues,
            column: column(rows, style),
            in_italics: tally.italic * 10 > tally.cues * 9,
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
        self.runs_cues_in
    }

    pub fn is_packed(&self) -> bool {
        self.is_packed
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
        let (row, next) = (&rows[index], rows.get(index + 1));
        let candidate = row.candidate()?;
        let is_cue = match (above(rows, index), candidate.style.mark) {
            (Some(above), Mark::Colon) if self.style.mark == Mark::Colon && self.is_regular(candidate) => {
                (self.is_usual(candidate) || above.ends_sentence() || !above.is_full())
                    && self.breaks_paragraph(candidate, row, above)
            }
            (Some(above), Mark::Aside) if self.is_packed && above.ends_sentence() => {
                self.is_regular(candidate) && self.allows_comma(candidate, row, next)
            }
            (Some(above), _) if awaits_words(above) && !self.runs_cues_in && !self.is_regular(candidate) => false,
            (Some(above), _) => self.is_usual(candidate) && self.breaks_paragraph(candidate, row, above),
            (None, Mark::Comma | Mark::Aside) => self.is_regular(candidate) && self.allows_comma(candidate, row, next),
            (None, Mark::LineEnd) if self.cues_of(candidate) < 2 => self.introduces(candidate, next),
            // An upright "Certainly." among cues in italics resumes a speech.
            (None, _) if self.in_italics && !row.starts_in_italics() && !self.is_regular(candidate) => false,
            // The mark has been left out.
            (None, Mark::Gap) if !self.is_usual(candidate) => {
                self.is_regular(candidate) && self.runs_cues_in && (self.in_italics || !row.starts_in_italics())
            }
            (None, _) => self.is_usual(candidate) || self.is_misprint(candidate, row),
        };
        is_cue.then_some(candidate)
    }

    /// The cue at `index` if it is surely a speech's, and no title or entry in a cast list.
    pub fn sure_cue<'a>(&self, rows: &'a [Row], index: usize) -> Option<&'a Candidate> {
        let cue = self.cue(rows, index).filter(|cue| self.is_regular(cue) && self.is_usual(cue))?;
        let is_name = |row: &Row| {
            row.candidate().is_some_and(|next| next.style.case == Case::Capitals && next.style.mark != Mark::Space)
        };
        let has_words = match cue.style.mark {
            Mark::LineEnd | Mark::Bracket if cue.style.mark == Mark::LineEnd || !self.runs_cues_in => {
                let next = rows.get(index + 1).filter(|next| next.is_words());
                next.is_some_and(|next| !is_name(next) && self.cue(rows, index + 1).is_none())
            }
            Mark::Bracket => {
                let wrapped = rows[index + 1..].iter().take(HABIT).take_while(|row| !row.starts_paragraph()).count();
                !rows[index + wrapped].as_str().ends_with([')', ']'])
            }
            _ => true,
        };
        has_words.then_some(cue)
    }

    /// Whether a name and a comma are a cue: `ADA, rising:`, or a misprint for `ADA.`
    fn allows_comma(&self, candidate: &Candidate, row: &Row, next: Option<&Row>) -> bool {
        let is_set_as_cue = candidate.style.case == Case::Capitals || self.in_italics && row.starts_in_italics();
        let has_words_beneath = !row.is_full() && next.is_some_and(|next| !next.starts_paragraph());
        is_set_as_cue
            && match (candidate.style.mark, self.style.mark) {
                (Mark::Comma, Mark::Stop) => true,
                (Mark::Aside, Mark::Colon) => row.as_str().contains(':'),
                (Mark::Aside, Mark::LineEnd) => has_words_beneath && !self.is_airy && row.as_str().ends_with('.'),
                _ => false,
            }
    }

    /// A wrapped line may start with a name and a full stop, but only in the middle of a sentence.
    fn breaks_paragraph(&self, candidate: &Candidate, row: &Row, above: &Row) -> bool {
        let Style { case, mark } = candidate.style;
        let (is_regular, follows_sentence) = (self.is_regular(candidate), above.ends_sentence());
        let is_in_column = row.indent() > 0 && above.candidate().is_some_and(|above| above.style == candidate.style);
        match (self.is_packed, case, mark) {
            (true, ..) if self.column == Some(row.indent()) => true,
            (true, _, Mark::Colon) => is_regular || follows_sentence || !above.is_full(),
            (true, Case::Capitals, Mark::LineEnd | Mark::Gap) => is_regular || follows_sentence,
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
            next.is_words()
                && (self.is_airy || !next.starts_paragraph())
                && !next.candidate().is_some_and(|next| self.is_regular(next) && self.is_usual(next))
        });
        let speaks_elsewhere = self.runs_cues_in() && self.cues_of(candidate) > 0;
        is_capitals && (has_words || speaks_elsewhere) || has_words && self.is_usual(candidate)
    }

    /// Whether this is a cue set unlike the others. "Ada." alone among cues in capitals is only someone calling her.
    fn is_misprint(&self, candidate: &Candidate, row: &Row) -> bool {
        let Style { case, mark } = candidate.style;
        let name = &row.as_str()[..candidate.name_end()];
        let keeps_mark = mark == self.style.mark && self.runs_cues_in();
        let is_plainly_a_cue = case == Case::Capitals && mark == Mark::Colon && self.runs_cues_in();
        let is_joint = || name.split(" and ").any(|part| self.cues_by_name.contains_key(&cue::key(part)));
        let is_set_apart =
            case >= self.style.case || mark == Mark::Colon || mark == Mark::Bracket && case > Case::Small;
        is_plainly_a_cue
            || self.is_regular(candidate) && (is_set_apart || keeps_mark)
            || keeps_mark
                && case > Case::Small
                && (name::unison(name).is_some() || name.contains(" and ") && is_joint())
    }
}

fn column(rows: &[Row], style: Style) -> Option<usize> {
    let is_cue = |row: &&Row| row.candidate().is_some_and(|cue| style.allows(cue.style));
    let mut cues_by_indent: BTreeMap<usize, usize> = BTreeMap::new();
    rows.iter().filter(is_cue).for_each(|row| *cues_by_indent.entry(row.indent()).or_default() += 1);
    let (column, _) = cues_by_indent.into_iter().max_by_key(|&(_, cues)| cues)?;
    let others = rows.iter().filter(|row| !row.starts_paragraph() && !is_cue(row));
    (others.clone().filter(|row| row.indent() == column).count() * HABIT < others.count()).then_some(column)
}
