//! Relates the spans that the inner crates use to places in the text that the page shows.
//!
//! A span counts bytes of a script that has been tidied and perhaps stripped of its markup, but has the same lines.
//! A play that was saved or improvised has no text, so one is typed out from its passages.

use std::ops::Range;
use std::sync::Arc;

use footlights::Production;
use footlights::backstage::Backstage;
use footlights_script::{Source, Span};
use footlights_world::PassageKind;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::draft::Draft;
use crate::project::Kind;

/// A place in a text: its line, from 1, and how many UTF-16 units of that are before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Caret {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Stretch {
    pub from: Caret,
    pub to: Caret,
}

pub struct Locator {
    production: Arc<Production>,
    shown: Source,
    /// If the text was typed out: each passage in order, with the bytes of the text that it has.
    passages: Vec<(Span, Range<u32>)>,
    /// The line that each scene starts on.
    openings: Vec<u32>,
}

impl Caret {
    /// That of a byte of one line of a text.
    pub fn at_byte(text: &Source, line: u32, byte: usize) -> Self {
        let words = text.line(line);
        Self { line, column: words[..words.floor_char_boundary(byte)].encode_utf16().count() as u32 }
    }
}

impl Locator {
    pub fn new(draft: &Draft) -> Self {
        let production = draft.production.clone();
        let Some((script, document)) = production.script().zip(draft.papers.first(Kind::Script)) else {
            return Self::typed_out(production);
        };
        let openings = script.scenes.iter().map(|scene| scene.line).collect();
        Self { shown: Source::new(document.text.to_string()), passages: Vec::new(), openings, production }
    }

    fn typed_out(production: Arc<Production>) -> Self {
        let (mut text, mut passages, mut starts) = (String::new(), Vec::new(), Vec::new());
        for scene in (0..production.scene_count()).map(|scene| production.played(scene)) {
            text += if text.is_empty() { "" } else { "\n\n" };
            starts.push(text.len() as u32);
            text += &if scene.heading.is_empty() { format!("SCENE {}", scene.number) } else { scene.heading.clone() };
            for passage in &scene.script {
                let (before, after) = match passage.kind {
                    PassageKind::Direction | PassageKind::Transition | PassageKind::Speaker => ("\n\n", ""),
                    PassageKind::Words => ("\n", ""),
                    PassageKind::Parenthetical => ("\n(", ")"),
                };
                let start = (text.len() + before.len()) as u32;
                passages.push((passage.origin.span, start..start + passage.text.len() as u32));
                text.extend([before, &passage.text, after]);
            }
        }
        let shown = Source::new(text + "\n");
        passages.sort_by_key(|(span, _)| *span);
        Self { openings: starts.iter().map(|&start| shown.line_of(start)).collect(), shown, passages, production }
    }

    /// The text that carets are in.
    pub fn text(&self) -> &str {
        self.shown.text()
    }

    pub fn opening_of(&self, scene: usize) -> u32 {
        self.openings[scene]
    }

    pub fn scene_at(&self, line: u32) -> usize {
        self.openings.partition_point(|&opening| opening <= line).saturating_sub(1)
    }

    pub fn stretch(&self, span: Span) -> Stretch {
        Stretch { from: self.caret(span.start), to: self.caret(span.end) }
    }

    /// Where a byte of the script is shown.
    pub fn caret(&self, offset: u32) -> Caret {
        let (line, byte) = match self.production.script() {
            Some(script) => {
                let line = script.source.line_of(offset);
                let byte = offset.saturating_sub(script.source.line_span(line).start) as usize;
                (line, carry_over(byte, script.source.line(line), self.shown.line(line)))
            }
            None => {
                let before = &self.passages[..self.passages.partition_point(|(span, _)| span.start <= offset)];
                let at = before.last().map_or(0, |(span, own)| own.end.min(own.start + (offset - span.start)));
                let line = self.shown.line_of(at);
                (line, (at - self.shown.line_span(line).start) as usize)
            }
        };
        Caret::at_byte(&self.shown, line, byte)
    }

    /// The byte of the script that is shown at a caret.
    pub fn offset(&self, caret: Caret) -> u32 {
        let (line, words, byte) = (caret.line, self.shown.line(caret.line), self.byte_of_line(caret));
        if let Some(script) = self.production.script() {
            return script.source.line_span(line).start + carry_over(byte, words, script.source.line(line)) as u32;
        }
        let at = self.shown.line_span(line).start + byte as u32;
        let nearest = self.passages.iter().filter(|(_, own)| own.end >= at).min_by_key(|(_, own)| own.start);
        nearest.map_or(u32::MAX, |(span, own)| span.end.min(span.start + at.saturating_sub(own.start)))
    }

    /// The text that is shown from one caret to a later one.
    pub fn between(&self, from: Caret, to: Caret) -> &str {
        let [from, to] = [from, to].map(|it| self.shown.line_span(it.line).start as usize + self.byte_of_line(it));
        self.text().get(from..to).unwrap_or_default()
    }

    fn byte_of_line(&self, Caret { line, column }: Caret) -> usize {
        let (words, mut units) = (self.shown.line(line), 0);
        let past = words.char_indices().find(|(_, letter)| {
            units += letter.len_utf16() as u32;
            units > column
        });
        past.map_or(words.len(), |(byte, _)| byte)
    }
}

/// The byte of one form of a line that has as many letters and figures before it as a byte of another.
fn carry_over(byte: usize, from: &str, to: &str) -> usize {
    if from == to {
        return byte.min(to.len());
    }
    let (before, after) = from.split_at(from.floor_char_boundary(byte));
    let count = before.chars().filter(|letter| letter.is_alphanumeric()).count();
    let mut letters = to.char_indices().filter(|(_, letter)| letter.is_alphanumeric());
    match after.starts_with(char::is_alphanumeric) {
        true => letters.nth(count).map_or(to.len(), |(byte, _)| byte),
        false => letters.take(count).last().map_or(0, |(byte, letter)| byte + letter.len_utf8()),
    }
}

#[cfg(test)]
mod tests {
    use super::carry_over;

    #[test]
    fn a_word_is_found_again_among_markup() {
        let (read, shown) = ("ADA: She sits.", "**ADA:** *She sits.*");
        assert_eq!(&shown[carry_over(9, read, shown)..carry_over(13, read, shown)], "sits");
    }
}
