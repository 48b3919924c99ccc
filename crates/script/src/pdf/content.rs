//! Runs the drawing instructions of each page, keeping only the words and where they land.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::file;
use super::font::{Font, follow, number};
use crate::ReadError;

/// How deep forms may be drawn inside each other, and pages hang in their tree.
const DEEPEST: usize = 16;

/// What drawing a form counts for against the limit on unpacking, besides its content.
const FORM_COST: usize = 1024;

/// A gap of this many ems between two letters divides words.
pub const WORD_GAP: f32 = 0.15;

#[derive(Default)]
pub struct Page {
    pub words: Vec<Word>,
    pub has_picture: bool,
    /// Some of its instructions could not be read.
    pub is_broken: bool,
}

/// Lengths are in points, with the page turned so that the word reads from left to right and `y` grows downwards.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub y: f32,
    pub size: f32,
    pub is_italic: bool,
    /// How many quarters the page was turned.
    pub turn: usize,
}

pub fn pages(document: &Document) -> Result<Vec<Page>, ReadError> {
    let mut press = Press { document, fonts: HashMap::new(), page: Page::default(), in_word: false };
    let pages = document.page_iter().map(|id| press.page(id)).collect::<Result<Vec<_>, _>>()?;
    if pages.is_empty() { Err(file::damaged("it has no pages")) } else { Ok(pages) }
}

/// `[a, b, c, d, e, f]`, as in the PDF specification.
type Matrix = [f32; 6];

const IDENTITY: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// Does `first` and then `second`.
fn then(first: Matrix, second: Matrix) -> Matrix {
    let ([a, b, c, d, e, f], [g, h, i, j, k, l]) = (first, second);
    [a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + l]
}

fn shift(x: f32, y: f32) -> Matrix {
    [1.0, 0.0, 0.0, 1.0, x, y]
}

#[derive(Clone, Copy)]
struct Pen<'a> {
    to_page: Matrix,
    text: Matrix,
    line: Matrix,
    font: Option<&'a Dictionary>,
    size: f32,
    leading: f32,
    letter_spacing: f32,
    word_spacing: f32,
    stretch: f32,
}

impl Pen<'_> {
    const NEW: Self = Self {
        to_page: IDENTITY,
        text: IDENTITY,
        line: IDENTITY,
        font: None,
        size: 1.0,
        leading: 0.0,
        letter_spacing: 0.0,
        word_spacing: 0.0,
        stretch: 1.0,
    };

    fn start_line(&mut self, line: Matrix) {
        (self.line, self.text) = (line, line);
    }

    fn next_line(&mut self, x: f32, y: f32) {
        self.start_line(then(shift(x, y), self.line));
    }

    fn advance(&mut self, distance: f32) {
        self.text = then(shift(distance * self.stretch, 0.0), self.text);
    }

    /// Where a glyph `width` ems wide lands. `None` if it is slanted across the page, as a watermark is.
    fn place(&self, width: f32, is_italic: bool) -> Option<Word> {
        let em = [self.size * self.stretch, 0.0, 0.0, self.size, 0.0, 0.0];
        let [a, b, c, d, x, y] = then(em, then(self.text, self.to_page));
        let turns = [(a, b, x, -y), (b, a, y, x), (-a, b, -x, y), (-b, a, -y, -x)];
        let turn = turns.iter().position(|&(along, across, ..)| along > 10.0 * across.abs())?;
        let (along, _, left, y) = turns[turn];
        let word =
            Word { text: String::new(), left, right: left + width * along, y, size: c.hypot(d), is_italic, turn };
        (word.right.is_finite() && y.is_finite() && word.size.is_finite()).then_some(word)
    }
}

struct Press<'a> {
    document: &'a Document,
    /// By the address of the font's dictionary, as one that is written in place has no id.
    fonts: HashMap<*const Dictionary, Font<'a>>,
    page: Page,
    /// No space has been drawn since the last letter.
    in_word: bool,
}

impl<'a> Press<'a> {
    fn page(&mut self, id: ObjectId) -> Result<Page, ReadError> {
        let mut content = Vec::new();
        for part in self.document.get_page_contents(id) {
            let stream = self.document.get_object(part).and_then(Object::as_stream).ok();
            let unpacked = stream.map(file::unpack).transpose()?.flatten();
            self.page.is_broken |= unpacked.is_none();
            content.extend(unpacked.unwrap_or_default());
            content.push(b'\n');
            file::spend(1)?;
        }
        let ancestors =
            std::iter::successors(self.document.get_dictionary(id).ok(), |page| self.entry(page, b"Parent"));
        let resources = ancestors.take(DEEPEST).find_map(|page| self.entry(page, b"Resources"));
        self.run(&content, resources, Pen::NEW, 0)?;
        Ok(std::mem::take(&mut self.page))
    }

    fn entry(&self, dictionary: &'a Dictionary, key: &[u8]) -> Option<&'a Dictionary> {
        dictionary.get_deref(key, self.document).ok()?.as_dict().ok()
    }

    fn resource(&self, resources: Option<&'a Dictionary>, kind: &[u8], name: &[u8]) -> Option<&'a Object> {
        self.entry(resources?, kind)?.get_deref(name, self.document).ok()
    }

    fn run(
        &mut self,
        content: &[u8],
        resources: Option<&'a Dictionary>,
        mut pen: Pen<'a>,
        depth: usize,
    ) -> Result<(), ReadError> {
        let mut saved = Vec::new();
        for operation in Content::decode_iter(content) {
            let Ok(Operation { operator, operands }) = operation else {
                self.page.is_broken = true;
                break;
            };
            let numbers: Vec<f32> = operands.iter().filter_map(number).collect();
            match (operator.as_str(), &numbers[..], &operands[..]) {
                ("q", ..) if saved.len() < crate::MAX_NESTING => saved.push(pen),
                ("Q", ..) => pen = saved.pop().unwrap_or(pen),
                ("cm", &[a, b, c, d, e, f], _) => pen.to_page = then([a, b, c, d, e, f], pen.to_page),
                ("BT", ..) => pen.start_line(IDENTITY),
                ("Tm", &[a, b, c, d, e, f], _) => pen.start_line([a, b, c, d, e, f]),
                ("Td", &[x, y], _) => pen.next_line(x, y),
                ("TD", &[x, y], _) => {
                    pen.leading = -y;
                    pen.next_line(x, y);
                }
                ("T*", ..) => pen.next_line(0.0, -pen.leading),
                ("TL", &[leading], _) => pen.leading = leading,
                ("Tc", &[spacing], _) => pen.letter_spacing = spacing,
                ("Tw", &[spacing], _) => pen.word_spacing = spacing,
                ("Tz", &[percent], _) => pen.stretch = percent / 100.0,
                ("Tf", &[size], [Object::Name(name), _]) => {
                    pen.font = self.resource(resources, b"Font", name).and_then(|font| font.as_dict().ok());
                    pen.size = size;
                }
                ("Tj", _, pieces) => self.show(pieces, &mut pen)?,
                ("TJ", _, [Object::Array(pieces)]) => self.show(pieces, &mut pen)?,
                ("'" | "\"", spacings, [.., string]) => {
                    if let &[word, letter] = spacings {
                        (pen.word_spacing, pen.letter_spacing) = (word, letter);
                    }
                    pen.next_line(0.0, -pen.leading);
                    self.show(std::slice::from_ref(string), &mut pen)?;
                }
                ("BI", ..) => self.page.has_picture = true,
                ("Do", _, [Object::Name(name)]) if depth < DEEPEST => self.draw(name, resources, pen, depth + 1)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Draws a picture, or a form, which has instructions of its own.
    fn draw(
        &mut self,
        name: &[u8],
        outer: Option<&'a Dictionary>,
        mut pen: Pen<'a>,
        depth: usize,
    ) -> Result<(), ReadError> {
        let Some(Object::Stream(form)) = self.resource(outer, b"XObject", name) else { return Ok(()) };
        if form.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image") {
            self.page.has_picture = true;
            return Ok(());
        }
        file::spend(FORM_COST)?;
        if let Ok(Object::Array(matrix)) = form.dict.get(b"Matrix").map(|matrix| follow(matrix, self.document))
            && let Ok(matrix) = matrix.iter().take(6).filter_map(number).collect::<Vec<_>>().try_into()
        {
            pen.to_page = then(matrix, pen.to_page);
        }
        let content = file::unpack(form)?;
        self.page.is_broken |= content.is_none();
        self.run(&content.unwrap_or_default(), self.entry(&form.dict, b"Resources").or(outer), pen, depth)
    }

    /// Draws strings, and moves back by the thousandths of an em between them.
    fn show(&mut self, pieces: &[Object], pen: &mut Pen<'a>) -> Result<(), ReadError> {
        let Some(dictionary) = pen.font else {
            self.page.is_broken = true;
            return Ok(());
        };
        let font = match self.fonts.entry(dictionary) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(Font::of(dictionary, self.document)?),
        };
        let is_italic = font.is_italic;
        for piece in pieces {
            let Object::String(codes, _) = piece else {
                pen.advance(-number(piece).unwrap_or(0.0) / 1000.0 * pen.size);
                continue;
            };
            for code in codes.chunks(font.code_length) {
                let glyph = font.glyph(code);
                // A font may make one code stand for a long text.
                file::spend(glyph.text.len().saturating_sub(code.len()))?;
                let is_space = !glyph.text.is_empty() && glyph.text.trim().is_empty();
                if !is_space && let Some(place) = pen.place(glyph.width, is_italic) {
                    self.page.add(&glyph.text, place, self.in_word);
                }
                self.in_word = !is_space;
                let spacing = pen.letter_spacing + if code == b" " { pen.word_spacing } else { 0.0 };
                pen.advance(glyph.width * pen.size + spacing);
            }
        }
        Ok(())
    }
}

impl Page {
    fn add(&mut self, letters: &str, place: Word, in_word: bool) {
        let joins = |last: &&mut Word| {
            let gap = (place.left - last.right) / place.size;
            in_word && last.turn == place.turn && (last.y - place.y).abs() < 1.0 && (-0.5..WORD_GAP).contains(&gap)
        };
        match self.words.last_mut().filter(joins) {
            Some(last) => {
                last.text.push_str(letters);
                last.right = place.right;
            }
            None => self.words.push(Word { text: letters.to_owned(), ..place }),
        }
    }
}
