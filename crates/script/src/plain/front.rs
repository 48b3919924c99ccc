//! Finds where the play itself starts and ends, and reads the title, author and cast list before it.

use std::ops::Range;

use super::convention::Convention;
use super::cue::{Case, Mark};
use super::heading::Division;
use super::plays::Extent;
use super::row::{Kind, Row, SECTION_GAP};
use super::sentences::People;
use super::sign::Sign;
use super::{Survey, cast_list};
use crate::{Text, name};

/// How many lines at the top may be the title, its subtitle and the author.
const TITLE_LINES: usize = 6;

/// One of these makes the line under the title a subtitle: "A play in one act".
const GENRES: &[&str] = &["play", "comedy", "tragedy", "drama", "farce", "sketch"];

/// In a book with a preface and no headings, how many paragraphs before the first speech belong to the play.
const OPENING_PARAGRAPHS: usize = 3;

/// A prologue has at least so many rows, which its line in a contents list has not.
const PROLOGUE_ROWS: usize = 3;

#[derive(Default)]
pub struct Front {
    pub title: Option<String>,
    pub author: Option<String>,
    /// What tells it from the other plays in the file, where `title` may be that of them all.
    pub own_title: Option<String>,
    pub cast_list: Vec<Text>,
    /// The rows of the play itself.
    pub play: Range<usize>,
}

impl Front {
    pub fn of(survey: &Survey, convention: &Convention, extent: &Extent, people: &People) -> Self {
        let rows = &survey.rows[..extent.rows.end];
        let is_sure = |&index: &usize| convention.sure_cue(rows, index).is_some();
        let is_speech = |&index: &usize| convention.cue(rows, index).is_some_and(|cue| convention.is_regular(cue));
        let mut front = Self::default();
        let top = extent.rows.start + front.read_title(&rows[extent.rows.start..], convention);
        let mut start = top;

        // A title or a list may look like a speech or two, but a list after many is not of the whole play.
        let third_speech = (start.max(extent.earliest_speech)..rows.len()).filter(is_sure).nth(2).unwrap_or(rows.len());
        let labelled = cast_list::labelled(rows, start..third_speech, convention, people);
        if let Some(list) = labelled.clone() {
            start = list.end;
            front.cast_list = cast_list::entries(&rows[list]);
        }
        start = start.max(extent.earliest_speech);
        let first_speech = (start..rows.len()).find(is_sure).unwrap_or(start);
        let is_book = survey.is_book() || extent.rows.start > 0;
        let marked = marked_opening(&rows[start..first_speech], is_book).map(|at| start + at);
        let first_cue = (start..first_speech).find(is_speech).unwrap_or(first_speech);
        let mut paragraphs = (start..first_cue).rev().filter(|&index| is_book && rows[index].starts_paragraph());
        let opening = marked.or_else(|| paragraphs.nth(OPENING_PARAGRAPHS - 1)).unwrap_or(start);

        let before = &rows[top..opening];
        let unlabelled = labelled.is_none().then(|| cast_list::unlabelled(before, people)).flatten();
        if let Some(list) = unlabelled.clone() {
            front.cast_list = cast_list::entries(&before[list]);
        }
        let list_start = labelled.map(|list| list.start).or(unlabelled.map(|list| top + list.start));
        front.own_title = last_title(&rows[extent.rows.start..list_start.unwrap_or(opening).min(opening)]);

        let last_speech = (first_speech..rows.len()).rfind(is_speech).unwrap_or(first_speech);
        let is_back_matter = |&index: &usize| {
            let ends_book = survey.is_book() && rows[index].is_sign(Sign::Rule) && !precedes_heading(&rows[index..]);
            ends_book
                || rows[index].is_sign(Sign::Appendix)
                || rows[index].is_sign(Sign::CastList)
                || index > last_speech && rows[index - 1].is_sign(Sign::End)
        };
        front.play = opening..(last_speech..rows.len()).find(is_back_matter).unwrap_or(rows.len());
        front
    }

    /// Returns how many rows the title and author take.
    fn read_title(&mut self, rows: &[Row], convention: &Convention) -> usize {
        let Some(title) = rows.first().filter(|row| could_be_title(row, convention)) else { return 0 };
        let is_speech = |index: usize| convention.cue(rows, index).is_some_and(|cue| convention.is_regular(cue));
        let block = (1..rows.len().min(TITLE_LINES)).take_while(|&index| rows[index].is_words() && !is_speech(index));
        let credited = block.filter(|&index| index == 1 || !is_speech(0)).find_map(|index| credit(rows, index));
        let stands_apart = rows.get(1).is_some_and(Row::starts_paragraph);
        let precedes_furniture = rows.get(1).is_some_and(|next| !next.is_words());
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
    row.is_words() && !row.is_full() && !is_sentence && !is_speech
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

/// The last line in capitals to open a section, or else the first.
fn last_title(rows: &[Row]) -> Option<String> {
    let titles = rows.iter().filter(|row| row.is_words() && name::is_capitals(row.as_str()));
    let title = titles.clone().rfind(|row| row.blanks_before >= SECTION_GAP).or(titles.clone().next())?;
    Some(title.as_str().trim_matches(['.', '"', '“', '”']).to_owned())
}

fn precedes_heading(rows: &[Row]) -> bool {
    rows.get(1).is_some_and(|next| next.heading().is_some())
}

/// The heading or label that the play starts at, among the rows before its first speech.
fn marked_opening(rows: &[Row], is_book: bool) -> Option<usize> {
    let mut headings = rows.iter().enumerate().rev().filter_map(|(index, row)| Some((index, row.heading()?)));
    let Some(mut first) = headings.next() else {
        return rows.iter().position(|row| is_book && matches!(row.kind, Kind::SettingLabel));
    };
    for earlier in headings {
        let is_cued = || {
            rows[earlier.0..first.0]
                .iter()
                .any(|row| row.candidate().is_some_and(|cue| cue.style.case == Case::Capitals))
        };
        let is_prologue = earlier.1.division == Division::Frame
            && (first.0 - earlier.0 > PROLOGUE_ROWS && is_cued() || first.1.division == Division::Scene(1));
        if !is_prologue && !earlier.1.leads_to(first.1) {
            break;
        }
        first = earlier;
    }
    Some(first.0)
}
