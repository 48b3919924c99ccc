//! Aligns a few words with the part of a line that is most like them (Smith and Waterman).

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

/// What a word that is changed, added or left out costs, where one that is kept gains 1.
const SLIP: f32 = 0.3;
/// Scripts from here on in Unicode have no spaces, so each sign is taken for a word.
const UNSPACED: char = '\u{2e80}';

pub(super) struct Token {
    /// The same whatever its case.
    pub key: u64,
    pub bytes: Range<usize>,
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let mut words: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text.char_indices().filter(|(_, letter)| letter.is_alphanumeric()) {
        let end = at + letter.len_utf8();
        match words.last_mut() {
            Some(word) if letter < UNSPACED && matches!(&text[word.end..at], "" | "'" | "’") => word.end = end,
            _ => words.push(at..end),
        }
    }
    let key = |word: &str| xxh3_64(word.replace('’', "'").to_lowercase().as_bytes());
    words.into_iter().map(|bytes| Token { key: key(&text[bytes.clone()]), bytes }).collect()
}

/// How much of `words` is in `line`, from 0 to 1, and the token at which they start or would have.
pub(super) fn align(words: &[Token], line: &[Token]) -> (f32, usize) {
    const NOTHING: (f32, usize) = (0.0, 0);
    // For each count of the words, the best alignment that ends at the token in hand.
    let (mut column, mut best) = (vec![NOTHING; words.len() + 1], NOTHING);
    for (at, token) in line.iter().enumerate() {
        let mut diagonal = NOTHING;
        for (count, word) in (1..).zip(words) {
            let start = if diagonal.0 > 0.0 { diagonal.1 } else { (at + 1).saturating_sub(count) };
            let paired = (diagonal.0 + if word.key == token.key { 1.0 } else { -SLIP }, start);
            let slips = [column[count], column[count - 1]].map(|(score, start)| (score - SLIP, start));
            diagonal = column[count];
            column[count] = slips.into_iter().chain([NOTHING]).fold(paired, better);
            best = better(best, column[count]);
        }
    }
    (best.0 / words.len().max(1) as f32, best.1)
}

fn better(one: (f32, usize), other: (f32, usize)) -> (f32, usize) {
    if other.0 > one.0 { other } else { one }
}
