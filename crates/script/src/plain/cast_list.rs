//! Finds the list of characters before a play, and cuts it into entries.

use std::collections::HashSet;
use std::ops::Range;

use super::convention::Convention;
use super::cue::{self, Mark};
use super::row::{self, Row, SECTION_GAP};
use super::sentences::{People, sentences};
use super::sign::Sign;
use crate::{Text, name};

/// A list with no label names at least so many speakers.
const FEWEST_NAMES: usize = 3;

/// In a list with no label, how many rows in a run may name no speaker.
const MOST_OTHER_ROWS: usize = 3;

/// The rows of the longest list under a label, since a contents list has the label too.
pub fn labelled(rows: &[Row], within: Range<usize>, convention: &Convention, people: &People) -> Option<Range<usize>> {
    let labels = within.filter(|&index| rows[index].is_sign(Sign::CastList));
    labels
        .map(|label| label + 1..label + 1 + length(&rows[label + 1..], convention, people))
        .rev()
        .max_by_key(Range::len)
}

/// The longest run of short rows that start with the names of speakers.
pub fn unlabelled(rows: &[Row], people: &People) -> Option<Range<usize>> {
    let naming: Vec<usize> = (0..rows.len()).filter(|&index| names_speaker(&rows[index], people)).collect();
    let runs = naming.chunk_by(|one, next| next - one <= MOST_OTHER_ROWS + 1);
    let run = runs.filter(|run| run.len() >= FEWEST_NAMES).max_by_key(|run| run.len())?;
    let last = run[run.len() - 1];
    let wrapped = rows[last + 1..].iter().take_while(|row| !row.starts_paragraph()).count();
    Some(run[0]..last + 1 + wrapped)
}

fn names_speaker(row: &Row, people: &People) -> bool {
    let line = row.as_str();
    let name = line.split([',', '(', ':', '—']).next().unwrap_or_default();
    let is_name =
        name::words(name).all(|word| !word.starts_with(char::is_lowercase) || name::is_one_of(word, cue::LINKS));
    row.is_words() && is_name && !name.is_empty() && name::words(line).any(|word| people.include(word))
}

/// How many of the rows after its label are the cast list.
fn length(rows: &[Row], convention: &Convention, people: &People) -> usize {
    let usual_cue = |row: &'_ Row| row.candidate().filter(|cue| convention.is_usual(cue)).copied();
    // Where entries are set like speeches, the play starts when someone comes round again.
    let is_set_like_speeches = rows.iter().find(|row| !row.is_sign(Sign::Rule)).and_then(usual_cue).is_some();
    let mut listed = HashSet::new();
    let ends_list = |(index, row): (usize, &Row)| {
        // A rule may underline the label, or divide the men from the women.
        if row.is_sign(Sign::Rule) {
            return index > 0 && !rows.get(index + 1).is_some_and(|next| names_speaker(next, people));
        }
        let is_speech = usual_cue(row).is_some_and(|cue| {
            listed.contains(&cue.key)
                || !is_set_like_speeches && convention.is_regular(&cue) && cue.style.mark > Mark::LineEnd
        });
        let name = row.as_str().split([',', ':', '(', '—']).next().unwrap_or_default();
        listed.extend(name::words(name).chain([name]).map(cue::key).chain(usual_cue(row).map(|cue| cue.key)));
        let is_apart = index > 0 && row.starts_paragraph() && !rows[index - 1].is_sign(Sign::Rule);
        let is_prose = row.as_str().starts_with(['(', '[', '*']) || row.is_full() && row.as_str().starts_with("The ");
        !row.is_words()
            || index > 0 && is_speech && convention.is_packed()
            || is_apart && (is_speech || is_prose || row.blanks_before >= SECTION_GAP)
    };
    rows.iter().enumerate().position(ends_list).unwrap_or(0)
}

pub fn entries(rows: &[Row]) -> Vec<Text> {
    let mut entries = Vec::new();
    let sections = rows.split(|row| row.is_sign(Sign::Rule));
    for paragraph in sections.flat_map(|section| section.chunk_by(|_, next| !next.starts_paragraph())) {
        let is_run_on = paragraph.len() > 2
            && paragraph[..paragraph.len() - 1].iter().all(Row::is_full)
            && paragraph.iter().filter(|row| row.ends_sentence()).count() * 2 < paragraph.len() + 2
            && paragraph.iter().all(|row| row.indent() == paragraph[0].indent());
        if is_run_on {
            let text = row::joined(paragraph);
            entries.extend(sentences(text.as_str()).map(|(at, entry)| text.slice(at..at + entry.len())));
        } else {
            let is_wrapped = |row: &Row, next: &Row| {
                next.as_str().starts_with(char::is_lowercase) && !row.as_str().starts_with(char::is_lowercase)
                    || row.is_full() && (next.indent() > row.indent() || row.leaves_bracket_open())
            };
            entries.extend(paragraph.chunk_by(is_wrapped).map(row::joined));
        }
    }
    entries.iter().map(without_margins).collect()
}

/// An entry without its bullet, or the row of dots that leads to the name of an actor.
fn without_margins(entry: &Text) -> Text {
    let text = entry.as_str();
    let start = text.len() - text.trim_start_matches(['-', '*', '•', ' ']).len();
    let end = ["..", ". . "].iter().filter_map(|dots| text[start..].find(dots)).min();
    entry.slice(start..end.map_or(text.len(), |end| start + end))
}
