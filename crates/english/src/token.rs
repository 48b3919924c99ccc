//! Splits text into words and marks that know where they stand in it.

use std::ops::Range;

use footlights_library::words::Class;

use crate::lexicon::Lexicon;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Token {
    /// Bytes of the text.
    pub range: Range<usize>,
    /// In lower case, with straight apostrophes, and without the stops of "L.C.". Empty for a mark.
    pub word: String,
    pub shape: Shape,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Lower,
    Capital,
    AllCapitals,
    Number,
    /// Anything within double quotation marks.
    Quotation,
    /// A comma, a dash or a bracket.
    Comma,
    /// A semicolon or a colon.
    Semicolon,
    Stop,
}

impl Shape {
    pub fn is_capitalised(self) -> bool {
        matches!(self, Self::Capital | Self::AllCapitals)
    }

    pub fn is_punctuation(self) -> bool {
        matches!(self, Self::Comma | Self::Semicolon | Self::Stop)
    }
}

/// The clitic of both "Ada's hat" and "Ada's sitting".
pub(crate) const APOSTROPHE_S: &str = "'s";
/// A quotation mark that is not closed within this many characters is taken for a misprint.
const LONGEST_QUOTATION: usize = 400;

pub(crate) fn tokenize(text: &str, lexicon: &Lexicon) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if first.is_alphanumeric() || first == '&' {
            at = initials(text, at, lexicon, &mut tokens).unwrap_or_else(|| word(text, at, lexicon, &mut tokens));
            continue;
        }
        let (length, shape) = match first {
            '"' | '“' => quotation_length(rest).map_or((first.len_utf8(), None), |n| (n, Some(Shape::Quotation))),
            ',' | '(' | ')' | '[' | ']' | '-' | '–' | '—' => (first.len_utf8(), Some(Shape::Comma)),
            ';' | ':' => (1, Some(Shape::Semicolon)),
            '.' | '!' | '?' | '…' | '。' => (first.len_utf8(), Some(Shape::Stop)),
            _ => (first.len_utf8(), None),
        };
        tokens.extend(shape.map(|shape| Token { range: at..at + length, word: String::new(), shape }));
        at += length;
    }
    tokens
}

/// Each sentence of `tokens`, with the stops that end it.
pub(crate) fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let sentences = tokens.chunk_by(|before, after| before.shape != Shape::Stop || after.shape == Shape::Stop);
    sentences.filter(|sentence| sentence.iter().any(|token| !token.shape.is_punctuation()))
}

fn quotation_length(text: &str) -> Option<usize> {
    let close = text.char_indices().take(LONGEST_QUOTATION).skip(1).find(|(_, c)| matches!(c, '"' | '”'));
    close.map(|(at, mark)| at + mark.len_utf8())
}

/// Reads "R.", "L.C." or "R. C." at `start` as one word, and returns where it ends.
fn initials(text: &str, start: usize, lexicon: &Lexicon, tokens: &mut Vec<Token>) -> Option<usize> {
    let is_number = tokens.last().is_some_and(|before| lexicon.entry(&before.word).is(Class::Division));
    let mut word = String::new();
    let mut end = start;
    while let [letter @ b'A'..=b'Z', b'.', ..] | [b' ', letter @ b'A'..=b'Z', b'.', ..] = text.as_bytes()[end..] {
        word.push(char::from(letter.to_ascii_lowercase()));
        end += if text[end..].starts_with(' ') { 3 } else { 2 };
        if is_number {
            break;
        }
    }
    if word.is_empty() {
        return None;
    }
    // The last stop of a stage area or of "Act I." may end the sentence as well; that of a person's initial does not.
    // Nor is any surname "Some" or "Then".
    let next = lexicon.entry(&text[end..].split_whitespace().next().unwrap_or_default().to_lowercase());
    let leads_sentence = next.is_any(&[Class::Determiner, Class::SubjectPronoun, Class::Then]);
    let ends_sentence = (is_number || leads_sentence || lexicon.entry(&word).is(Class::Area))
        && text[end..].trim_start().starts_with(char::is_uppercase);
    tokens.push(Token { range: start..end, word, shape: Shape::AllCapitals });
    tokens.extend(ends_sentence.then(|| Token { range: end - 1..end, word: String::new(), shape: Shape::Stop }));
    Some(end)
}

/// Reads the word at `start`, with any clitic as a token of its own, and returns where it ends.
fn word(text: &str, start: usize, lexicon: &Lexicon, tokens: &mut Vec<Token>) -> usize {
    let mut end = start + word_length(&text[start..]);
    let written = &text[start..end];
    let shape = shape_of(written.split(['\'', '’']).next().unwrap_or(written));
    let lower = written.to_lowercase().replace('’', "'");

    let is_clitic = |&at: &usize| ["'s", "'re", "'ve", "'ll", "'d"].contains(&&lower[at..]) && shape != Shape::Number;
    if let Some((in_lower, in_text)) = lower.rfind('\'').filter(is_clitic).zip(written.rfind(['\'', '’'])) {
        tokens.push(Token { range: start..start + in_text, word: lower[..in_lower].to_owned(), shape });
        tokens.push(Token { range: start + in_text..end, word: lower[in_lower..].to_owned(), shape: Shape::Lower });
        return end;
    }
    // The stop of "DR. FINCH" is the title's own, but that of "Crosses DR. Sits." ends a sentence.
    let entry = lexicon.entry(&lower);
    let next_word = text[end..].trim_start_matches(['.', ' ']);
    let leads_capitals = next_word.chars().take(2).filter(|letter| letter.is_uppercase()).count() == 2;
    let is_area = entry.is(Class::Area) && shape == Shape::AllCapitals && !leads_capitals;
    if text[end..].starts_with('.') && entry.is(Class::Abbreviation) && !is_area {
        end += 1;
    }
    let bare_apostrophe = ["' ", "’ "].iter().find(|mark| lower.ends_with('s') && text[end..].starts_with(**mark));
    tokens.push(Token { range: start..end, word: lower, shape });
    if let Some(mark) = bare_apostrophe {
        tokens.push(Token { range: end..end + mark.len() - 1, word: APOSTROPHE_S.to_owned(), shape: Shape::Lower });
        end += mark.len();
    }
    end
}

/// A hyphen or an apostrophe is part of a word only where a letter follows it. "2,000" and "1.5" are words too.
fn word_length(text: &str) -> usize {
    let mut characters = text.char_indices().skip(1).peekable();
    while let Some((at, character)) = characters.next() {
        let joins =
            matches!(character, '-' | '\'' | '’') && characters.peek().is_some_and(|(_, c)| c.is_alphanumeric());
        let figures = text[at + character.len_utf8()..].bytes().take_while(u8::is_ascii_digit).take(4).count();
        let is_in_number = text[..at].ends_with(|last: char| last.is_ascii_digit())
            && matches!((character, figures), (',', 3) | ('.', 1..));
        if !character.is_alphanumeric() && !joins && !is_in_number {
            return at;
        }
    }
    text.len()
}

fn shape_of(word: &str) -> Shape {
    if word.starts_with(char::is_numeric) {
        Shape::Number
    } else if !word.starts_with(char::is_uppercase) {
        Shape::Lower
    } else if word.contains(char::is_lowercase) {
        Shape::Capital
    } else {
        Shape::AllCapitals
    }
}
