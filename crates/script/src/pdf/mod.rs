//! Reads a PDF by where its words stand on the page.
//!
//! The pages are run for their words (`content`), the words gathered into lines (`lines`), the page numbers and the
//! like taken off (`furniture`), and the lines read by their indents as a DOCX is.

mod content;
mod file;
mod font;
mod furniture;
mod lines;
mod rows;

use crate::format::Contents;
use crate::{Diagnostic, ReadError, Span, layout};

const KIND: &str = "a PDF";

/// A page with a picture and fewer words than this is a scan, perhaps stamped with a number or a library's name.
const STAMP_WORDS: usize = 8;

pub fn open(bytes: &[u8]) -> Result<Contents, ReadError> {
    let pages = file::pages(bytes)?;
    let is_scanned = |page: &content::Page| page.has_picture && page.words.len() < STAMP_WORDS;
    let scanned: Vec<usize> =
        (1..).zip(&pages).filter(|(_, page)| is_scanned(page)).map(|(number, _)| number).collect();
    if !scanned.is_empty() && pages.iter().all(|page| page.words.len() < STAMP_WORDS) {
        return Err(ReadError::Scan);
    }
    let letters = || pages.iter().flat_map(|page| &page.words).flat_map(|word| word.text.chars());
    if letters().filter(|&letter| letter == char::REPLACEMENT_CHARACTER).count() * 2 > letters().count() {
        return Err(ReadError::UnknownLetters);
    }
    let broken: Vec<usize> = (1..).zip(&pages).filter(|(_, page)| page.is_broken).map(|(number, _)| number).collect();

    let mut pages = lines::gather(pages);
    furniture::remove(&mut pages);
    let rows = rows::of(&pages);
    if rows.is_empty() {
        let damaged = file::damaged("none of its pages can be read");
        return Err(if broken.is_empty() { ReadError::Blank { kind: KIND } } else { damaged });
    }
    let mut contents = layout::read(&rows);
    let source = match &mut contents {
        Contents::Text(source) => source,
        Contents::Labelled(transcript) => &mut transcript.source,
    };
    source.losses.extend(loss(
        &scanned,
        "a picture with no text",
        "if it is part of the script, run the file through OCR",
    ));
    source.losses.extend(loss(&broken, "damaged", "export the PDF again"));
    Ok(contents)
}

fn loss(pages: &[usize], reason: &str, hint: &str) -> Option<Diagnostic> {
    let others = match pages.len() {
        ..2 => String::new(),
        count => format!(" ({count} pages are so)"),
    };
    let message = format!("page {} is {reason}, and could not be read{others}", pages.first()?);
    Some(Diagnostic::warning(Span::default(), message).with_hint(hint))
}
