//! Sets the script of a scene in rows, keeping the place of every word.

use std::ops::Range;

use footlights_world::{Passage, PassageKind};

use super::text::{Anchor, Script};
use crate::drawing::{DIM, Type};
use crate::fonts::Fonts;

pub(super) const SPEAKER: Type = Type::bold(9.0);
const SPEECH: Type = Type::regular(10.5);
const DIRECTION: Type = Type::italic(10.0);
const HEADING: Type = Type::bold(12.0);
const SPEECH_INDENT: f32 = 12.0;
const DIRECTION_INDENT: f32 = 36.0;
/// For what is left over of a line of verse.
const TURNOVER: f32 = 14.0;
const PARAGRAPH: f32 = 5.5;

pub(super) struct Row {
    pub words: Vec<Word>,
    /// The room above it, unless it is the first of a page.
    pub gap: f32,
    /// It is a name or a heading, and must not end a page.
    pub leads: bool,
    /// The passage that names the speaker, for a row of a speech.
    pub speaker: Option<usize>,
}

pub(super) struct Word {
    pub text: String,
    pub left: f32,
    pub style: Type,
    pub anchor: Anchor,
}

/// A run of the words of a passage that is to be printed.
pub(super) struct Extract {
    pub passage: usize,
    pub words: Range<usize>,
    /// It is someone else's, and is given only as a cue.
    pub is_cue: bool,
}

struct Compositor<'a> {
    fonts: &'a Fonts,
    measure: f32,
    rows: Vec<Row>,
    /// Where the last word ended.
    filled: f32,
}

impl Row {
    /// That of its last word.
    pub fn anchor(&self) -> Anchor {
        self.words.last().map_or(Anchor::HEADING, |word| word.anchor)
    }

    /// The word that something is marked on: its own, or the next that is printed.
    pub fn word_for(&self, anchor: Anchor) -> Option<&Word> {
        self.words.iter().find(|word| word.anchor >= anchor).or(self.words.last())
    }
}

pub(super) fn whole(script: &Script) -> Vec<Extract> {
    let extract = |(passage, it): (usize, &Passage)| Extract { passage, words: 0..it.words().count(), is_cue: false };
    script.passages.iter().enumerate().map(extract).collect()
}

/// `measure` is the width of the column.
pub(super) fn rows(script: &Script, extracts: &[Extract], measure: f32, fonts: &Fonts) -> Vec<Row> {
    let mut compositor = Compositor { fonts, measure, rows: Vec::new(), filled: 0.0 };
    let (mut speaker, mut previous) = (None, PassageKind::Direction);
    for extract in extracts {
        let passage = &script.passages[extract.passage];
        let (style, indent) = match passage.kind {
            _ if extract.passage == 0 => (HEADING, 0.0),
            PassageKind::Speaker => (SPEAKER, 0.0),
            PassageKind::Transition => (SPEAKER.in_grey(DIM), DIRECTION_INDENT),
            PassageKind::Direction => (DIRECTION, DIRECTION_INDENT),
            PassageKind::Parenthetical => (DIRECTION, SPEECH_INDENT),
            PassageKind::Words => (SPEECH, SPEECH_INDENT),
        };
        let style = if extract.is_cue { Type { size: style.size - 1.0, grey: DIM, ..style } } else { style };
        let is_in_speech = |kind| matches!(kind, PassageKind::Words | PassageKind::Parenthetical);
        let leads = extract.passage == 0 || passage.kind == PassageKind::Speaker;
        if !is_in_speech(passage.kind) {
            speaker = None;
            compositor.open_row(PARAGRAPH, leads, None);
        } else if !is_in_speech(previous) {
            compositor.open_row(0.0, false, speaker);
        } else if passage.text.contains('\n') && speaker.is_some_and(|speaker| speaker + 2 < extract.passage) {
            // Verse goes on from a direction on a line of its own.
            compositor.carry_over();
        }
        compositor.set(passage, extract, style, indent);
        speaker = speaker.or((passage.kind == PassageKind::Speaker).then_some(extract.passage));
        previous = passage.kind;
    }
    compositor.rows.retain(|row| !row.words.is_empty());
    compositor.rows
}

impl Compositor<'_> {
    fn set(&mut self, passage: &Passage, extract: &Extract, style: Type, indent: f32) {
        let (count, is_verse) = (passage.words().count(), passage.text.contains('\n'));
        let lines = passage.text.lines().map(|line| line.split_whitespace().enumerate());
        let words = lines.flatten().enumerate().take(extract.words.end).skip(extract.words.start);
        let is_bracketed = passage.kind == PassageKind::Parenthetical;
        for (at, (place_in_line, word)) in words {
            let (is_first, is_last) = (at == extract.words.start, at + 1 == extract.words.end);
            let edge = |is_edge: bool, is_cut: bool, bracket| match (is_edge, is_cut) {
                (true, true) => "…",
                (true, false) if is_bracketed => bracket,
                _ => "",
            };
            let word = format!("{}{word}{}", edge(is_first, at > 0, "["), edge(is_last, at + 1 < count, "]"));
            if place_in_line == 0 && !is_first {
                self.carry_over();
            }
            let turnover = indent + if is_verse { TURNOVER } else { 0.0 };
            for piece in self.fonts.break_word(&word, style, self.measure - turnover) {
                let anchor = Anchor { passage: extract.passage, word: at };
                self.put(Word { text: piece.to_owned(), left: indent, style, anchor }, turnover);
            }
        }
    }

    /// `word` comes with the indent that it would have at the start of a paragraph.
    fn put(&mut self, mut word: Word, turnover: f32) {
        let width = self.fonts.measure(&word.text, word.style);
        if self.rows.last().is_some_and(|row| !row.words.is_empty()) {
            word.left = self.filled + self.fonts.measure(" ", word.style);
            if word.left + width > self.measure {
                self.carry_over();
                word.left = turnover;
            }
        }
        self.filled = word.left + width;
        if let Some(row) = self.rows.last_mut() {
            row.words.push(word);
        }
    }

    fn carry_over(&mut self) {
        let speaker = self.rows.last().and_then(|row| row.speaker);
        self.open_row(0.0, false, speaker);
    }

    fn open_row(&mut self, gap: f32, leads: bool, speaker: Option<usize>) {
        self.rows.push(Row { words: Vec::new(), gap, leads, speaker });
    }
}
