//! Divides a paragraph into what is in brackets and what is not.

use super::row::Row;
use super::tally::HABIT;
use crate::{Span, Text, name};

/// How the remarks of editors and transcribers start, which are no part of the play.
const APPARATUS: &[&str] = &["footnote", "illustration", "sidenote", "transcriber", "pg ", "page "];

/// How a file uses brackets.
#[derive(Clone, Copy)]
pub struct Brackets {
    /// Directions are in square brackets, so round ones within a sentence are spoken.
    pub round_are_spoken: bool,
    /// A square bracket is left open at the end of a paragraph on purpose, as older printers did.
    pub square_stay_open: bool,
    /// Directions between speeches have brackets, so a paragraph without is most likely speech.
    pub enclose_paragraphs: bool,
    /// There are too few to be how the file marks its directions.
    pub are_rare: bool,
}

impl Brackets {
    pub fn infer(text: &str, rows: &[Row]) -> Self {
        let enclosed = rows.iter().filter(|row| row.starts_paragraph() && row.as_str().starts_with(['(', '[']));
        let count = |bracket: u8| text.bytes().filter(|&byte| byte == bracket).count();
        let (square, round) = (count(b'['), count(b'('));
        Self {
            enclose_paragraphs: enclosed.count() >= HABIT,
            are_rare: square + round < HABIT || (square + round) * 100 < rows.len(),
            round_are_spoken: square >= HABIT && square > round,
            square_stay_open: square >= count(b']') + HABIT,
        }
    }
}

pub enum Piece {
    Bare(Text),
    /// Without its brackets.
    Bracketed(Text),
}

/// A bracket that its paragraph does not close.
#[derive(Clone, Copy)]
pub struct Open {
    pub closer: char,
    pub span: Span,
}

/// The pieces of a paragraph, which starts inside a bracket if one is `carried` from the last.
pub fn split(paragraph: &Text, carried: Option<Open>, habits: Brackets) -> (Vec<Piece>, Option<Open>) {
    let text = paragraph.as_str();
    let mut pieces = Vec::new();
    let mut open = carried;
    let (mut start, mut depth) = (0, 0);
    for (at, bracket) in text.char_indices().filter(|(_, letter)| "()[]（）".contains(*letter)) {
        let after = at + bracket.len_utf8();
        match (open, closer_of(bracket)) {
            (None, Some(closer)) if !(closer == ')' && habits.round_are_spoken && is_mid_sentence(&text[..at])) => {
                push_bare(&mut pieces, paragraph, start, at);
                open = Some(Open { closer, span: paragraph.span_of(at..after) });
                start = after;
            }
            (Some(outer), Some(closer)) if closer == outer.closer => depth += 1,
            (Some(outer), None) if bracket == outer.closer && depth > 0 => depth -= 1,
            // A direction may be closed with the wrong bracket, if that is the last.
            (Some(outer), None) if bracket == outer.closer || is_only_bracket(&text[start..at], &text[after..]) => {
                if !is_apparatus(&text[start..at]) {
                    pieces.push(Piece::Bracketed(paragraph.slice(start..at)));
                }
                open = None;
                start = after;
            }
            _ => {}
        }
    }
    match open {
        Some(_) if is_apparatus(&text[start..]) => {}
        Some(_) => pieces.push(Piece::Bracketed(paragraph.slice(start..text.len()))),
        None => push_bare(&mut pieces, paragraph, start, text.len()),
    }
    (pieces, open)
}

/// Whether the first bracket of its kind in `paragraph` is `closer`; `None` if there is neither.
pub fn closes(paragraph: &str, closer: char) -> Option<bool> {
    let first = paragraph.chars().find(|&letter| letter == closer || closer_of(letter) == Some(closer))?;
    Some(first == closer)
}

/// Whether a paragraph is a footnote, which starts with its number in square brackets, or a notice in angled ones.
pub fn is_note(paragraph: &str) -> bool {
    let mark = paragraph.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(mark, _)| mark);
    mark.is_some_and(|mark| mark.parse::<u32>().is_ok()) || paragraph.starts_with("<<")
}

/// Whether what is in brackets is a footnote, its mark, or the like.
fn is_apparatus(text: &str) -> bool {
    let is_remark = |opening: &&str| {
        name::strip_prefix(text, opening)
            .is_some_and(|rest| !opening.ends_with(' ') || rest.starts_with(char::is_numeric))
    };
    text.bytes().all(|byte| byte.is_ascii_digit()) || APPARATUS.iter().any(is_remark)
}

fn closer_of(bracket: char) -> Option<char> {
    match bracket {
        '(' => Some(')'),
        '[' => Some(']'),
        '（' => Some('）'),
        _ => None,
    }
}

fn is_mid_sentence(before: &str) -> bool {
    before.trim_end().ends_with(|last: char| last.is_alphanumeric() || ",;".contains(last))
}

fn is_only_bracket(before: &str, after: &str) -> bool {
    let brackets = ['(', ')', '[', ']'];
    !after.contains(brackets) && !before.contains(brackets)
}

/// The punctuation that follows a bracket, as in `ADA (rising). No`, is not spoken.
fn push_bare(pieces: &mut Vec<Piece>, paragraph: &Text, start: usize, end: usize) {
    let mut bare = &paragraph.as_str()[start..end];
    if start > 0 {
        let unmarked = bare
            .strip_prefix([':', ',', ';', '：'])
            .or_else(|| bare.strip_prefix('.').filter(|_| !bare.starts_with("..")));
        bare = unmarked.unwrap_or(bare);
    }
    let is_whole = start == 0 && end == paragraph.as_str().len();
    if bare.contains(char::is_alphanumeric) || is_whole && !bare.is_empty() {
        pieces.push(Piece::Bare(paragraph.slice(end - bare.len()..end)));
    }
}
