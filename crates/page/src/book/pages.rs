//! The paper, and the run of pages with their heads and numbers.

use glam::Vec2;

use super::Bookmark;
use crate::drawing::{BLACK, Canvas, DIM, Drawing, Pen, Rect, Type};
use crate::fonts::Fonts;

/// The margin at the spine has room for the rings of a binder.
const INNER: f32 = 54.0;
const OUTER: f32 = 36.0;
const HEAD: f32 = 60.0;
const FOOT: f32 = 46.0;
const RUNNING: Type = Type::regular(8.0).in_grey(DIM);
const TITLE: Type = Type::bold(14.0);
const REMARK: Type = Type::italic(8.5).in_grey(DIM);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

/// The pages so far, and the one that is being filled.
pub(super) struct Pages<'a> {
    pub done: Vec<Drawing>,
    pub bookmarks: Vec<Bookmark>,
    pub canvas: Canvas<'a>,
    /// How far down the page has been filled.
    pub y: f32,
    paper: Paper,
    book: String,
    section: String,
}

impl Paper {
    pub(crate) fn size(self) -> Vec2 {
        match self {
            Self::A4 => Vec2::new(595.28, 841.89),
            Self::Letter => Vec2::new(612.0, 792.0),
        }
    }

    /// The size of what is within the margins.
    pub(super) fn body(self) -> Vec2 {
        self.size() - Vec2::new(INNER + OUTER, HEAD + FOOT)
    }
}

impl<'a> Pages<'a> {
    /// Opens at the first page, which has no head or number.
    pub fn new(book: String, paper: Paper, fonts: &'a Fonts) -> Self {
        let (done, bookmarks, section) = Default::default();
        Self { done, bookmarks, canvas: Canvas::new(fonts, paper.size()), y: HEAD, paper, book, section }
    }

    /// How many there are, which is also the number of the open one.
    pub fn count(&self) -> usize {
        self.done.len() + 1
    }

    pub fn is_right_hand(&self) -> bool {
        self.count() % 2 == 1
    }

    pub fn body(&self) -> Rect {
        let size = self.paper.body();
        Rect::new(if self.is_right_hand() { INNER } else { OUTER }, HEAD, size.x, size.y)
    }

    /// Starts a page that is headed with `section` and, in the other corner, `detail`.
    pub fn turn(&mut self, section: &str, detail: &str) {
        let fonts = self.canvas.fonts;
        self.done.push(std::mem::replace(&mut self.canvas, Canvas::new(fonts, self.paper.size())).drawing);
        (self.y, self.section) = (HEAD, section.to_owned());
        let (body, number) = (self.body(), self.count().to_string());
        let room = body.size().x - fonts.measure(detail, RUNNING) - 24.0;
        self.canvas.text(&fonts.shorten(section, Type::bold(8.0), room), body.min.x, HEAD - 19.0, Type::bold(8.0));
        self.canvas.text_to(detail, body.max.x, HEAD - 19.0, RUNNING);
        self.canvas.rule(body.min.x, body.max.x, HEAD - 14.0, Pen::new(0.5, BLACK));

        let (book, foot) = (fonts.shorten(&self.book, RUNNING, body.size().x - 60.0), body.max.y + 20.0);
        if self.is_right_hand() {
            self.canvas.text(&book, body.min.x, foot, RUNNING);
            self.canvas.text_to(&number, body.max.x, foot, Type::bold(10.0));
        } else {
            self.canvas.text(&number, body.min.x, foot, Type::bold(10.0));
            self.canvas.text_to(&book, body.max.x, foot, RUNNING);
        }
    }

    /// Goes on to a new page unless this has `height` left, and says whether it did.
    pub fn make_room(&mut self, height: f32) -> bool {
        let is_full = self.y + height > self.body().max.y && self.y > HEAD;
        if is_full {
            self.turn(&self.section.clone(), "");
        }
        is_full
    }

    /// Starts a part of the book with a bookmark, on this page if it has room for more than the title.
    pub fn title(&mut self, title: &str, remark: &str) {
        const LEAST: f32 = 150.0;
        self.y += if self.y > HEAD { 22.0 } else { 0.0 };
        self.make_room(LEAST);
        self.bookmarks.push(Bookmark { title: title.to_owned(), page: self.done.len(), within: Vec::new() });
        let body = self.body();
        self.canvas.text(title, body.min.x, self.y + TITLE.size, TITLE);
        self.y += TITLE.leading() + 2.0;
        let lines = self.canvas.fonts.wrap(remark, REMARK, body.size().x);
        self.canvas.lines(&lines, body.min.x, self.y + REMARK.size, REMARK);
        self.y += lines.len() as f32 * REMARK.leading() + 6.0;
    }

    pub fn finished(mut self) -> Self {
        let blank = Canvas::new(self.canvas.fonts, self.paper.size());
        self.done.push(std::mem::replace(&mut self.canvas, blank).drawing);
        self
    }
}
