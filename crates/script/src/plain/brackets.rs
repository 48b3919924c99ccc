//! Divides a paragraph into what is in brackets and what is not.

use super::convention::Brackets;
use crate::{Span, Text};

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
    for (at, bracket) in text.char_indices().filter(|(_, letter)| "()[]".contains(*letter)) {
        match (open, closer_of(bracket)) {
            (None, Some(closer)) if !(closer == ')' && habits.round_are_spoken && is_mid_sentence(&text[..at])) => {
                push_bare(&mut pieces, paragraph, start, at);
                open = Some(Open { closer, span: paragraph.span_of(at..at + 1) });
                start = at + 1;
            }
            (Some(outer), Some(closer)) if closer == outer.closer => depth += 1,
            (Some(outer), None) if bracket == outer.closer && depth > 0 => depth -= 1,
            // A direction may be closed with the wrong bracket, if that is the last.
            (Some(outer), None) if bracket == outer.closer || is_only_bracket(text, start, at) => {
                let is_footnote_mark = text[start..at].bytes().all(|byte| byte.is_ascii_digit());
                if !is_footnote_mark {
                    pieces.push(Piece::Bracketed(paragraph.slice(start..at)));
                }
                open = None;
                start = at + 1;
            }
            _ => {}
        }
    }
    match open {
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

fn closer_of(bracket: char) -> Option<char> {
    match bracket {
        '(' => Some(')'),
        '[' => Some(']'),
        _ => None,
    }
}

fn is_mid_sentence(before: &str) -> bool {
    before.trim_end().ends_with(|last: char| last.is_alphanumeric() || ",;".contains(last))
}

fn is_only_bracket(text: &str, start: usize, at: usize) -> bool {
    let brackets = ['(', ')', '[', ']'];
    !text[at + 1..].contains(brackets) && !text[start..at].contains(brackets)
}

/// The punctuation that follows a bracket, as in `ADA (rising). No`, is not spoken.
fn push_bare(pieces: &mut Vec<Piece>, paragraph: &Text, start: usize, end: usize) {
    let mut bare = &paragraph.as_str()[start..end];
    if start > 0 {
        let unmarked =
            bare.strip_prefix([':', ',', ';']).or_else(|| bare.strip_prefix('.').filter(|_| !bare.starts_with("..")));
        bare = unmarked.unwrap_or(bare);
    }
    let is_whole = start == 0 && end == paragraph.as_str().len();
    if bare.contains(char::is_alphanumeric) || is_whole && !bare.is_empty() {
        pieces.push(Piece::Bare(paragraph.slice(end - bare.len()..end)));
    }
}
