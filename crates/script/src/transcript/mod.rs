//! The words of a document without its markup, in paragraphs that are each labelled with what they are.
//!
//! Formats that say what each paragraph is are all copied into one of these, and so are read alike. Its text becomes
//! the script's [`Source`], so a diagnostic shows the writer's words and no tags, under the file's own line number.

mod kind;
mod labels;
mod reader;

pub use kind::Kind;
pub use labels::{Division, credits, cue_name, is_cast_label};

use crate::{Diagnostic, Form, ReadError, Script, Source, Text, decode};

#[derive(Default)]
pub struct Transcript {
    pub title: Option<String>,
    pub author: Option<String>,
    /// `None` leaves it to be told from the headings.
    pub form: Option<Form>,
    pub source: Source,
    /// Each with the offset at which it starts.
    paragraphs: Vec<(Kind, u32)>,
}

impl Transcript {
    pub fn start(&mut self, kind: Kind) {
        if !self.paragraphs.is_empty() {
            self.source.pad("\n");
        }
        self.paragraphs.push((kind, self.source.text().len() as u32));
    }

    /// Adds to the current paragraph some words that start on `line` of the file, and may run on to later lines.
    pub fn write(&mut self, words: &str, line: u32) {
        for (later, piece) in (0..).zip(decode::tidy(words).split('\n')) {
            if later > 0 || piece.starts_with([' ', '\t']) {
                self.space();
            }
            for (index, word) in piece.split_ascii_whitespace().enumerate() {
                if index > 0 {
                    self.space();
                }
                self.source.extend(word, line + later);
            }
            if piece.ends_with([' ', '\t']) {
                self.space();
            }
        }
    }

    /// Ends the current word.
    pub fn space(&mut self) {
        if self.source.text().ends_with(|last| last != ' ' && last != '\n') {
            self.source.pad(" ");
        }
    }

    pub fn paragraph(&mut self, kind: Kind, words: &str, line: u32) {
        self.start(kind);
        self.write(words, line);
    }

    /// Refuses a transcript with no words. `kind` names its format, with the article.
    pub fn unless_blank(self, kind: &'static str) -> Result<Self, ReadError> {
        if self.source.text().trim().is_empty() { Err(ReadError::Blank { kind }) } else { Ok(self) }
    }

    pub fn read(&self) -> Result<(Script, Vec<Diagnostic>), ReadError> {
        reader::read(self)
    }

    /// The paragraphs that have words.
    fn paragraphs(&self) -> impl Iterator<Item = (Kind, Text)> {
        let texts = self.paragraphs.iter().map(|&(kind, start)| {
            let words = self.source.text()[start as usize..].split('\n').next().unwrap_or_default();
            (kind, Text::from_pieces([(words, start)]))
        });
        texts.filter(|(_, text)| !text.is_empty())
    }
}
