//! Reads plain text, in whatever convention the file itself turns out to follow.
//!
//! Each line is first judged alone (`row`). A `tally` of the likely cues gives the `convention`, which settles
//! which of them are real. Then the file is divided into `plays`, and each is cut from its `front` and back matter and
//! read from cue to cue.

mod body;
mod brackets;
mod cast_list;
mod convention;
mod cue;
mod front;
mod gutenberg;
mod heading;
mod number;
mod paragraph;
mod plays;
mod row;
mod sentences;
mod sign;
mod tally;

use crate::Form;
use crate::builder::Builder;
use crate::fountain::TitlePage;
use brackets::Brackets;
use convention::Convention;
use front::Front;
use gutenberg::Book;
use heading::Division;
use row::Row;
use sentences::People;

/// What can be learnt of a text before reading it.
pub struct Survey<'a> {
    text: &'a str,
    book: Book<'a>,
    title_page: TitlePage,
    rows: Vec<Row<'a>>,
    /// `None` for prose.
    convention: Option<Convention>,
    brackets: Brackets,
    has_sluglines: bool,
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a str) -> Self {
        let book = Book::unwrap(text);
        let title_page = TitlePage::of(book.body);
        let mut rows = row::rows(&book.body[title_page.length..], book.offset + title_page.length as u32);
        let convention = Convention::infer(&rows);
        if convention.is_some() {
            row::promote_numerals(&mut rows);
        }
        Self {
            text,
            convention,
            brackets: Brackets::infer(book.body, &rows),
            has_sluglines: rows.iter().filter_map(Row::heading).any(|heading| heading.division == Division::Slugline),
            book,
            title_page,
            rows,
        }
    }

    /// Whether it is a printed book, or its cues are not on the line above their words.
    pub fn rules_out_fountain(&self) -> bool {
        self.is_book() || self.convention.as_ref().is_some_and(Convention::is_unlike_fountain)
    }

    /// The same text taken as prose, whatever looks like a cue in it.
    pub fn without_cues(self) -> Self {
        Self { convention: None, ..self }
    }

    pub fn has_acts_or_scenes(&self) -> bool {
        self.divisions().any(|division| matches!(division, Division::Act(_) | Division::Scene(_)))
    }

    pub fn has_sluglines(&self) -> bool {
        self.has_sluglines
    }

    fn is_book(&self) -> bool {
        !self.book.header.is_empty()
    }

    fn divisions(&self) -> impl Iterator<Item = Division> {
        self.rows.iter().filter_map(Row::heading).map(|heading| heading.division)
    }
}

pub fn read(survey: &Survey, builder: &mut Builder) -> Form {
    builder.title = survey.book.field("Title:").or(survey.title_page.title.clone());
    builder.author = survey.book.field("Author:").or(survey.title_page.author.clone());
    builder.cues_may_vary = !survey.has_sluglines();
    match &survey.convention {
        Some(convention) => read_plays(survey, convention, builder),
        None => body::read(survey, 0..survey.rows.len(), None, &People::new([].into_iter()), builder),
    }
    if survey.has_sluglines() { Form::Screenplay } else { Form::Play }
}

fn read_plays(survey: &Survey, convention: &Convention, builder: &mut Builder) {
    let (rows, plays) = (&survey.rows, plays::divide(survey, convention));
    for (number, extent) in (1..).zip(&plays) {
        let name_at = |index: usize| Some(&rows[index].as_str()[..convention.cue(rows, index)?.name_end()]);
        let people = People::new((extent.earliest_speech..extent.rows.end).filter_map(name_at));
        let front = Front::of(survey, convention, extent, &people);
        if extent.has_new_people {
            builder.next_play();
        }
        builder.cast_list.extend(front.cast_list);
        let title = front.own_title.or(front.title.clone()).unwrap_or_else(|| format!("Play {number}"));
        builder.title = builder.title.take().or(front.title);
        builder.author = builder.author.take().or(front.author);
        body::read(survey, front.play, Some(title.as_str()).filter(|_| plays.len() > 1), &people, builder);
    }
}
