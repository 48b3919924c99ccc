//! Finds where the play itself starts and ends, and reads the title, author and cast list before it.

use std::collections::HashSet;
use std::ops::Range;

use super::Survey;
use super::convention::Convention;
use super::cue::Mark;
use super::heading::Sign;
use super::row::{self, Kind, Row};
use super::sentences::sentences;
use crate::{Text, name};

/// How many lines at the top may be the title, its subtitle and the author.
const TITLE_LINES: usize = 6;

/// One of these makes the line under the title a subtitle: "A play in one act".
const GENRES: &[&str] = &["play", "comedy", "tragedy", "drama", "farce", "sketch"];

/// So many blank lines end a cast list.
const SECTION_GAP: u32 = 3;

/// In a book with a preface and no headings, how many paragraphs before the first speech belong to the play.
const OPENING_PARAGRAPHS: usize = 3;

#[derive(Default)]
pub struct Front {
    pub title: Option<String>,
    pub author: Option<String>,
    pub cast_list: Vec<Text>,
    /// The rows of the play itself.
    pub play: Range<usize>,
}

impl Front {
    pub fn of(survey: &Survey) -> Self {
        let rows = &survey.rows[..];
        let Some(convention) = &survey.convention else { return Self { play: 0..rows.len(), ..Self::default() } };
        let is_speech = |&index: &usize| {
            convention.cue(rows, index).is_some_and(|cue| convention.is_regular(cue) && convention.is_usual(cue))
        };
        let mut front = Self::default();
        let mut start = front.read_title(rows, convention);

        // A title or a preface may look like a speech or two, but a list after many belongs to no one play.
        let third_speech = (start..rows.len()).filter(is_speech).nth(2).unwrap_or(rows.len());
        if let Some(label) = (start..third_speech).find(|&index| rows[index].is_sign(Sign::CastList)) {
            start = label + 1 + cast_list_length(&rows[label + 1..], convention);
            front.cast_list = entries(&rows[label + 1..start]);
        }
        let first_speech = (start..rows.len()).find(is_speech).unwrap_or(start);
        let last_speech = (first_speech..rows.len()).rfind(is_speech).unwrap_or(first_speech);
        let is_back_matter = |&index: &usize| {
            let ends_book = survey.is_book() && rows[index].is_sign(Sign::Rule);
            ends_book
                || rows[index].is_sign(Sign::Appendix)
                || index > last_speech && rows[index - 1].is_sign(Sign::End)
        };
        let end = (last_speech..rows.len()).find(is_back_matter).unwrap_or(rows.len());
        front.play = start + opening(&rows[start..first_speech], survey.is_book())..end;
        front
    }

    /// Returns how many rows the title and author take.
    fn read_title(&mut self, rows: &[Row], convention: &Convention) -> usize {
        let Some(title) = rows.first().filter(|row| could_be_title(row, convention)) else { return 0 };
        let is_speech = |index: usize| convention.cue(rows, index).is_some_and(|cue| convention.is_regular(cue));
        let block = (1..rows.len().min(TITLE_LINES))
            .take_while(|&index| matches!(rows[index].kind, Kind::Words(_)) && !is_speech(index));
        let credited = block.filter(|&index| index == 1 || !is_speech(0)).find_map(|index| credit(rows, index));
        let stands_apart = rows.get(1).is_some_and(Row::starts_paragraph);
        let precedes_furniture = rows.get(1).is_some_and(|next| !matches!(next.kind, Kind::Words(_)));
        let is_capitalised =
            name::words(title.as_str()).last().is_some_and(|word| !word.starts_with(char::is_lowercase));
        if credited.is_none() && !(precedes_furniture || stands_apart && is_capitalised && !is_speech(0)) {
            return 0;
        }
        self.title = Some(title.as_str().trim_start_matches(['#', ' ']).trim_end_matches('.').to_owned());
        let (author, length) = credited.unzip();
        self.author = author;
        let length = length.unwrap_or(1);
        let is_subtitle = |row: &Row| {
            could_be_title(row, convention) && name::words(row.as_str()).any(|word| name::is_one_of(word, GENRES))
        };
        length + usize::from(rows.get(length).is_some_and(is_subtitle))
    }
}

fn could_be_title(row: &Row, convention: &Convention) -> bool {
    let line = row.as_str();
    let is_sentence = line.ends_with(['.', ']', ')']) && !name::is_capitals(line) || line.starts_with(['(', '[']);
    let is_speech = row.candidate().is_some_and(|cue| convention.is_usual(cue) && cue.style.mark != Mark::LineEnd);
    matches!(row.kind, Kind::Words(_)) && !row.is_full() && !is_sentence && !is_speech
}

/// The author whom the row at `index` credits, and the index of the row after the credit.
fn credit(rows: &[Row], index: usize) -> Option<(String, usize)> {
    let line = rows[index].as_str();
    let openings = ["by", "written by", "a play by", "a comedy by", "a tragedy by"];
    let rest = openings.iter().find_map(|opening| name::strip_prefix(line, opening))?;
    let (author, last) = match rest {
        "" => (rows.get(index + 1)?.as_str(), index + 1),
        _ => (rest.strip_prefix(' ')?, index),
    };
    let is_name = !author.starts_with(char::is_lowercase) && !author.ends_with(['!', '?']) && !rows[last].is_full();
    is_name.then(|| (author.to_owned(), last + 1))
}

/// How many of the rows after its label are the cast list.
fn cast_list_length(rows: &[Row], convention: &Convention) -> usize {
    let usual_cue = |row: &'_ Row| row.candidate().filter(|cue| convention.is_usual(cue)).map(|cue| cue.key.clone());
    // Where entries are set like speeches, the play starts when someone comes round again.
    let is_set_like_speeches = rows.first().and_then(usual_cue).is_some();
    let mut listed = HashSet::new();
    let ends_list = |(index, row): (usize, &Row)| {
        let is_speech = match row.candidate().filter(|cue| convention.is_usual(cue)) {
            Some(cue) if listed.contains(&cue.key) => true,
            Some(cue) => {
                !is_set_like_speeches
                    && row.starts_paragraph()
                    && convention.is_regular(cue)
                    && cue.style.mark > Mark::LineEnd
            }
            None => false,
        };
        let name = row.as_str().split([',', ':', '(', '—']).next().unwrap_or_default();
        listed.extend(name::words(name).map(name::key).chain([name::key(name)]).chain(usual_cue(row)));
        let is_apart = index > 0 && row.starts_paragraph();
        let is_prose = row.as_str().starts_with(['(', '[', '*']) || row.is_full() && row.as_str().starts_with("The ");
        !matches!(row.kind, Kind::Words(_)) || is_apart && (is_speech || is_prose || row.blanks_before >= SECTION_GAP)
    };
    rows.iter().enumerate().position(ends_list).unwrap_or(0)
}

fn entries(rows: &[Row]) -> Vec<Text> {
    let mut entries = Vec::new();
    for paragraph in rows.chunk_by(|_, next| !next.starts_paragraph()) {
        let is_run_on = paragraph.len() > 2
            && paragraph[..paragraph.len() - 1].iter().all(Row::is_full)
            && paragraph.iter().filter(|row| row.ends_sentence()).count() * 2 < paragraph.len() + 2;
        if is_run_on {
            let text = row::joined(paragraph);
            entries.extend(sentences(text.as_str()).map(|(at, entry)| text.slice(at..at + entry.len())));
        } else {
            let is_wrapped = |row: &Row, next: &Row| {
                next.as_str().starts_with(char::is_lowercase) || row.is_full() && next.line.indent() > row.line.indent()
            };
            entries.extend(paragraph.chunk_by(is_wrapped).map(row::joined));
        }
    }
    // A row of dots leads to the name of an actor.
    let without_actor = |entry: &Text| entry.slice(0..entry.as_str().find("..").unwrap_or(entry.as_str().len()));
    entries.iter().map(without_actor).collect()
}

/// Where the play starts among the rows before its first speech.
fn opening(rows: &[Row], is_book: bool) -> usize {
    let mut headings = rows.iter().enumerate().rev().filter_map(|(index, row)| Some((index, row.heading()?)));
    if let Some(mut first) = headings.next() {
        for earlier in headings {
            if !earlier.1.leads_to(first.1) {
                break;
            }
            first = earlier;
        }
        return first.0;
    }
    let label = rows.iter().position(|row| matches!(row.kind, Kind::SettingLabel));
    let mut paragraphs = (0..rows.len()).rev().filter(|&index| rows[index].starts_paragraph());
    if is_book { label.or(paragraphs.nth(OPENING_PARAGRAPHS - 1)).unwrap_or(0) } else { 0 }
}
