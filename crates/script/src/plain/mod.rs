//! Reads plain text, in whatever convention the file itself turns out to follow.
//!
//! Each line is first judged alone (`row`). Counting the likely cues gives the convention, which settles which of
//! them are real. Then the play is cut from its front and back matter, and read from cue to cue.

mod body;
mod brackets;
mod convention;
mod cue;
mod front;
mod gutenberg;
mod heading;
mod row;
mod sentences;

use crate::Form;
use crate::builder::Builder;
use crate::fountain::TitlePage;
use convention::{Brackets, Convention};
use front::Front;
use gutenberg::Book;
use heading::Division;
use row::Row;

/// What can be learnt of a text before reading it.
pub struct Survey<'a> {
    book: Book<'a>,
    title_page: TitlePage,
    rows: Vec<Row<'a>>,
    /// `None` for prose.
    convention: Option<Convention>,
    brackets: Brackets,
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a str) -> Self {
        let book = Book::unwrap(text);
        let title_page = TitlePage::of(book.body);
        let rows = row::rows(&book.body[title_page.length..], book.offset + title_page.length as u32);
        Self {
            convention: Convention::infer(&rows),
            brackets: Brackets::infer(book.body, &rows),
            book,
            title_page,
            rows,
        }
    }

    /// Whether it is a printed book, or its cues are not on the line above their words.
    pub fn rules_out_fountain(&self) -> bool {
        self.is_book() || self.convention.as_ref().is_some_and(Convention::is_unlike_fountain)
    }

    pub fn has_acts_or_scenes(&self) -> bool {
        self.divisions().any(|division| matches!(division, Division::Act(_) | Division::Scene(_)))
    }

    pub fn has_sluglines(&self) -> bool {
        self.divisions().any(|division| division == Division::Slugline)
    }

    fn is_book(&self) -> bool {
        !self.book.header.is_empty()
    }

    fn divisions(&self) -> impl Iterator<Item = Division> {
        self.rows.iter().filter_map(Row::heading).map(|heading| heading.division)
    }
}

pub fn read(survey: &Survey, builder: &mut Builder) -> Form {
    let front = Front::of(survey);
    builder.title = survey.book.field("Title:").or(survey.title_page.title.clone()).or(front.title);
    builder.author = survey.book.field("Author:").or(survey.title_page.author.clone()).or(front.author);
    builder.cast_list = front.cast_list;
    body::read(survey, front.play, builder);
    if survey.has_sluglines() { Form::Screenplay } else { Form::Play }
}
