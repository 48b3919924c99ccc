//! Divides a run of words into cards of one or two lines, where the sense allows it best.

use std::ops::Range;

use footlights_world::{Time, Word};

/// A word, or as much of one as fits on a line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Piece<'a> {
    text: &'a str,
    /// In narrow letters.
    width: usize,
    /// Whether a space comes after it.
    spaced: bool,
    /// How much a break after it would hurt the sense.
    bond: f32,
    pub start: Time,
    pub end: Time,
}

/// What is shown at one time.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Card {
    pub lines: Vec<String>,
    pub start: Time,
    pub end: Time,
}

const SENTENCE: f32 = 0.0;
const CLAUSE: f32 = 2.5;
const COMMA: f32 = 5.0;
/// Before the little words that open a phrase: "went | to the door".
const PHRASE: f32 = 11.0;
const WORD: f32 = 18.0;
/// After a little word, which leans on the next: "the | door".
const LEANING: f32 = 26.0;

/// Pieces of spoken words. Their stresses tell the little words from the rest, so no list of them is needed.
pub(crate) fn spoken(words: &[Word], measure: usize) -> Vec<Piece<'_>> {
    let little = |word: &Word| word.syllables.iter().all(|syllable| !syllable.stressed);
    let mut pieces = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let bond = words.get(at + 1).map_or(SENTENCE, |next| match punctuation(&word.text) {
            // The stop of "Mr." has no pause after it.
            Some(SENTENCE) if word.text.ends_with('.') && next.start <= word.end => LEANING,
            Some(bond) => bond,
            None if little(word) => LEANING,
            None if little(next) => PHRASE,
            None => WORD,
        });
        chop(&word.text, word.start..word.end, bond, measure, &mut pieces);
    }
    pieces
}

/// Pieces of written words, which share the time that they are shown for by their lengths.
pub(crate) fn written(text: &str, shown: Range<Time>, measure: usize) -> Vec<Piece<'_>> {
    let total: usize = text.split_whitespace().map(str::len).sum();
    let moment = |read: usize| shown.start + (shown.end - shown.start).scaled(read as f32 / total as f32);
    let (mut pieces, mut read) = (Vec::new(), 0);
    for word in text.split_whitespace() {
        let bond = punctuation(word).unwrap_or(if width(word) <= 3 { LEANING } else { WORD });
        chop(word, moment(read)..moment(read + word.len()), bond, measure, &mut pieces);
        read += word.len();
    }
    pieces
}

/// The division of `pieces` into cards that hurts least, with no line wider than `measure`.
pub(crate) fn cards(pieces: &[Piece], measure: usize) -> Vec<Card> {
    // For each count of pieces: the least cost of showing that many, and where the last card starts and turns.
    let mut best = vec![(0.0, 0, 0)];
    for end in 1..=pieces.len() {
        let options = (0..end).rev().map_while(|start| {
            let (turn, cost) = set(&pieces[start..end], measure)?;
            Some((best[start].0 + cost + card_cost(&pieces[start..end]), start, start + turn))
        });
        let cheapest = options.min_by(|one, other| one.0.total_cmp(&other.0));
        best.push(cheapest.expect("a piece fits on a line by itself"));
    }
    let (mut cards, mut end) = (Vec::new(), pieces.len());
    while end > 0 {
        let (_, start, turn) = best[end];
        let lines = [&pieces[start..turn], &pieces[turn..end]].into_iter().filter(|line| !line.is_empty());
        cards.push(Card { lines: lines.map(join).collect(), start: pieces[start].start, end: pieces[end - 1].end });
        end = start;
    }
    cards.reverse();
    cards
}

fn card_cost(pieces: &[Piece]) -> f32 {
    const ANOTHER_CARD: f32 = 4.0;
    /// Seconds, below which a card is a flash and above which it runs far ahead of the speaker.
    const COMFORTABLE: Range<f32> = 1.3..6.0;
    let last = pieces[pieces.len() - 1];
    let seconds = (last.end - pieces[0].start).seconds();
    let discomfort = (COMFORTABLE.start - seconds).max(0.0) * 10.0 + (seconds - COMFORTABLE.end).max(0.0) * 3.0;
    ANOTHER_CARD + last.bond + discomfort
}

/// How many of `pieces` go on the first line, and what that costs. `None` if two lines cannot hold them.
fn set(pieces: &[Piece], measure: usize) -> Option<(usize, f32)> {
    let room = |piece: &Piece| piece.width + usize::from(piece.spaced);
    let whole = pieces.iter().map(room).sum::<usize>() - usize::from(pieces[pieces.len() - 1].spaced);
    if whole <= measure {
        return Some((pieces.len(), 0.0));
    }
    let mut used = 0;
    let turns = pieces[..pieces.len() - 1].iter().enumerate().filter_map(|(at, piece)| {
        let first = used + piece.width;
        used += room(piece);
        let second = whole - used;
        let imbalance = first.abs_diff(second) as f32 / measure as f32;
        (first.max(second) <= measure).then_some((at + 1, piece.bond * 0.3 + imbalance * imbalance * 12.0))
    });
    turns.min_by(|one, other| one.1.total_cmp(&other.1))
}

fn join(pieces: &[Piece]) -> String {
    let line: String = pieces.iter().flat_map(|piece| [piece.text, if piece.spaced { " " } else { "" }]).collect();
    line.trim_end().to_owned()
}

/// Adds a word as one piece, or as several if it is too wide for a line, as a sentence of Chinese may be.
fn chop<'a>(word: &'a str, time: Range<Time>, bond: f32, measure: usize, pieces: &mut Vec<Piece<'a>>) {
    let whole = Piece { text: word, width: width(word).max(1), spaced: true, bond, start: time.start, end: time.end };
    if whole.width <= measure {
        return pieces.push(whole);
    }
    let moment = |at: usize| time.start + (time.end - time.start).scaled(at as f32 / word.len() as f32);
    for (at, letter) in word.char_indices() {
        let next = at + letter.len_utf8();
        let (text, spaced) = (&word[at..next], next == word.len());
        let bond = if spaced { bond } else { punctuation(text).unwrap_or(LEANING) };
        pieces.push(Piece { text, width: width(text), spaced, bond, start: moment(at), end: moment(next) });
    }
}

fn punctuation(word: &str) -> Option<f32> {
    match word.trim_end_matches(['"', '\'', '”', '’', '»', ')', ']']).chars().next_back()? {
        '.' | '!' | '?' | '…' | '。' | '！' | '？' => Some(SENTENCE),
        ';' | ':' | '—' | '–' | '-' => Some(CLAUSE),
        ',' | '，' | '、' => Some(COMMA),
        _ => None,
    }
}

/// The letters of East Asia, which start at U+2E80, take the room of two.
fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter >= '\u{2e80}' { 2 } else { 1 }).sum()
}
