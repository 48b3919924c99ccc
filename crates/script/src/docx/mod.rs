//! Reads Word's DOCX, which Google Docs writes too, as it stands with all tracked changes accepted.

mod package;
mod styles;
mod table;

use crate::format::Contents;
use crate::layout::{self, LETTER, Row};
use crate::transcript::cue_name;
use crate::xml::{self, Element};
use crate::{ReadError, decode, name};
use package::Package;
use styles::{Look, Styles};

pub const KIND: &str = "a Word document";

/// The distance between the default tab stops, in points.
const TAB: f32 = 36.0;

/// What is not shown: deletions, the old place of moved text, and the copy of a drawing for older programs.
const UNSEEN: &[&str] = &["del", "moveFrom", "Fallback", "pPr", "rPr", "rt"];

pub fn open(bytes: &[u8]) -> Result<Contents, ReadError> {
    let package = Package::open(bytes)?;
    let styles = package.styles.as_deref().map(|text| xml::parse(text, KIND)).transpose()?;
    let document = xml::parse(&package.document, KIND)?;
    let mut reader = Reader { styles: Styles::of(styles.as_ref()), paragraphs: 0, has_pictures: false };
    let mut sheet = Sheet::default();
    reader.blocks(&document, &mut sheet);
    match sheet.finish() {
        rows if !rows.is_empty() => Ok(layout::read(&rows)),
        _ if reader.has_pictures => Err(ReadError::Scan),
        _ => Err(ReadError::Blank { kind: KIND }),
    }
}

struct Reader {
    styles: Styles,
    /// How many have been met.
    paragraphs: u32,
    has_pictures: bool,
}

/// The rows of a document or of one cell, as they are written.
#[derive(Default)]
struct Sheet {
    rows: Vec<Row>,
    /// The row being written, with the white space at its start.
    line: String,
    /// Some of the letters in it are not in italics.
    has_upright: bool,
    follows_gap: bool,
    follows_page_break: bool,
    /// The indices of the rows that start a paragraph with no empty one before it.
    packed: Vec<usize>,
    empty_paragraphs: usize,
}

impl Reader {
    fn blocks(&mut self, parent: &Element, sheet: &mut Sheet) {
        for element in parent.elements() {
            match element.name {
                "p" => self.paragraph(element, sheet),
                "tr" => table::row(element, self, sheet),
                name if UNSEEN.contains(&name) => {}
                _ => self.blocks(element, sheet),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &Element, sheet: &mut Sheet) {
        self.paragraphs += 1;
        let properties = paragraph.child("pPr");
        let look = self.styles.paragraph(properties);
        let first = sheet.rows.len();
        let (followed_gap, mut boxes) = (sheet.follows_gap, Vec::new());
        sheet.follows_page_break |= look.starts_page;
        self.runs(paragraph, &look, sheet, &mut boxes);
        // Where the end of a paragraph is deleted, the next one joins it.
        let mark = properties.and_then(|properties| properties.child("rPr"));
        if mark.is_none_or(|mark| mark.child("del").is_none() && mark.child("moveFrom").is_none()) {
            sheet.end_line(&look, self.paragraphs);
            if sheet.rows.len() == first {
                sheet.empty_paragraphs += 1;
            } else if !followed_gap && !look.has_space_above {
                sheet.packed.push(first);
            } else {
                sheet.rows[first].runs_on = false;
            }
        }
        boxes.into_iter().for_each(|text_box| self.blocks(text_box, sheet));
    }

    fn runs<'a>(&mut self, parent: &'a Element<'a>, look: &Look, sheet: &mut Sheet, boxes: &mut Vec<&'a Element<'a>>) {
        for element in parent.elements() {
            match element.name {
                "r" => self.runs(element, &self.styles.run(element.child("rPr"), look), sheet, boxes),
                "t" | "tab" | "br" if look.is_hidden => {}
                "t" => element.texts().for_each(|(words, _)| sheet.write(words, look)),
                "tab" | "ptab" => sheet.line.push('\t'),
                "noBreakHyphen" => sheet.line.push('-'),
                "br" | "cr" => {
                    sheet.end_line(look, self.paragraphs);
                    sheet.follows_page_break |= element.attribute("type").is_some_and(|kind| kind == "page");
                }
                "txbxContent" => boxes.push(element),
                "blip" | "imagedata" => self.has_pictures = true,
                name if UNSEEN.contains(&name) => {}
                _ => self.runs(element, look, sheet, boxes),
            }
        }
    }
}

impl Sheet {
    fn write(&mut self, words: &str, look: &Look) {
        self.has_upright |= !look.is_italic && words.contains(char::is_alphabetic);
        self.line += &if look.is_capitals { words.to_uppercase() } else { words.to_owned() };
    }

    fn end_line(&mut self, look: &Look, number: u32) {
        let line = decode::tidy(&std::mem::take(&mut self.line)).replace('\n', " ");
        let is_italic = !std::mem::take(&mut self.has_upright);
        let text = line.trim();
        if text.is_empty() {
            self.follows_gap = true;
            return;
        }
        let margin = line.bytes().take_while(u8::is_ascii_whitespace);
        let indent = margin.fold(look.indent + look.first_line, |indent, space| match space {
            b'\t' => look.tab_stop.filter(|&stop| stop > indent).unwrap_or((indent / TAB).floor() * TAB + TAB),
            _ => indent + LETTER,
        });
        self.push(Row {
            text: text.to_owned(),
            number,
            indent,
            is_centred: look.is_centred,
            is_italic,
            kind: look.kind,
            runs_on: true,
            starts_page: false,
        });
    }

    fn push(&mut self, mut row: Row) {
        row.starts_page |= std::mem::take(&mut self.follows_page_break);
        row.runs_on &= !std::mem::take(&mut self.follows_gap) && !row.starts_page;
        self.rows.push(row);
    }

    /// Some writers leave an empty paragraph between speeches, and may end each line with Return. For the others each
    /// paragraph stands apart, except from its cue.
    fn finish(mut self) -> Vec<Row> {
        let is_typed_by_line = self.empty_paragraphs * 5 >= self.rows.len();
        for &index in &self.packed {
            let is_cue = |row: &Row| cue_name(&row.text).is_some_and(name::is_capitals);
            let follows_cue = match &self.rows[..index] {
                [.., cue, bracket] if bracket.text.starts_with('(') => is_cue(cue),
                rows => rows.last().is_some_and(is_cue),
            };
            let row = &mut self.rows[index];
            row.runs_on &= follows_cue || is_typed_by_line && row.kind.is_none();
        }
        self.rows
    }
}
