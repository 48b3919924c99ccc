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
    let moment = |read: usize| shown.start.towards(shown.end, read as f32 / total as f32);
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
            Some((best[start].0 + cost + card_cost(&pieces[start..end], measure), start, start + turn))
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

/// The lines of one card, with as many of `pieces` as it can hold.
pub(crate) fn opening(pieces: &[Piece], measure: usize) -> Vec<String> {
    let fitting = (1..=pieces.len()).map_while(|end| Some((set(&pieces[..end], measure)?.0, end)));
    let (turn, end) = fitting.last().unwrap_or_default();
    [&pieces[..turn], &pieces[turn..end]].into_iter().filter(|line| !line.is_empty()).map(join).collect()
}

fn card_cost(pieces: &[Piece], measure: usize) -> f32 {
    const ANOTHER_CARD: f32 = 4.0;
    /// Seconds, below which a card is a flash and above which it runs far ahead of the speaker.
    const COMFORTABLE: Range<f32> = 1.3..6.0;
    let last = pieces[pieces.len() - 1];
    let seconds = (last.end - pieces[0].start).seconds();
    let discomfort = (COMFORTABLE.start - seconds).max(0.0) * 10.0 + (seconds - COMFORTABLE.end).max(0.0) * 3.0;
    if last.bond < PHRASE {
        return ANOTHER_CARD + last.bond + discomfort;
    }
    // A card that breaks off in mid-flow should at least be full, and should not have just begun a sentence.
    let slack = 1.0 - pieces.iter().map(|piece| piece.width + 1).sum::<usize>() as f32 / (2 * measure) as f32;
    let straddles = pieces.iter().any(|piece| piece.bond == SENTENCE);
    ANOTHER_CARD + last.bond + discomfort + slack * slack * 12.0 + if straddles { WORD } else { 0.0 }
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
    let moment = |at: usize| time.start.towards(time.end, at as f32 / word.len() as f32);
    for (at, letter) in word.char_indices() {
        let next = at + letter.len_utf8();
        let (text, spaced) = (&word[at..next], next == word.len());
        let bond = if spaced { bond } else { punctuation(text).unwrap_or(LEANING) };
        pieces.push(Piece { text, width: width(text), spaced, bond, start: moment(at), end: moment(next) });
    }
}

pub(crate) fn punctuation(word: &str) -> Option<f32> {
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

#[cfg(test)]
mod tests {
    use expect_test::{Expect, expect};
    use footlights_world::{Syllable, Vowel};

    use super::*;

    /// Says `text` at an even pace, with short words unstressed and a pause at each mark but that of "Mr.".
    fn check(text: &str, expected: Expect) {
        let mut now = Time::ZERO;
        let words = text.split(' ').map(|text| {
            let syllables = vec![Syllable { vowel: Vowel::Aa, stressed: text.len() > 3, labial: false }];
            let (start, end) = (now, now + Time::millis(60 * width(text) as i64));
            now = end + Time::millis(if punctuation(text).is_some() && text != "Mr." { 300 } else { 0 });
            Word { text: text.to_owned(), start, end, syllables, ..Word::default() }
        });
        let cards = cards(&spoken(&words.collect::<Vec<_>>(), 42), 42);
        expected.assert_eq(&cards.iter().map(|card| card.lines.join("\n") + "\n").collect::<Vec<_>>().join("\n"));
    }

    #[test]
    fn a_speech_breaks_where_its_sense_does() {
        check(
            "No. I left the key with Mr. Finch on Tuesday morning, and he carried it down to the harbour \
             in the pocket of his second-best coat. That is all that anybody knows.",
            expect![[r#"
                No. I left the key with
                Mr. Finch on Tuesday morning,

                and he carried it down to the harbour
                in the pocket of his second-best coat.

                That is all that anybody knows.
            "#]],
        );
    }

    #[test]
    fn writing_without_spaces_breaks_at_its_marks() {
        check(
            "我把钥匙留在桌子上了，可是现在它不见了。你知道是谁拿走的吗？",
            expect![[r#"
            我把钥匙留在桌子上了，可是现在它不见了。
            你知道是谁拿走的吗？
        "#]],
        );
    }

    #[test]
    fn nothing_is_lost_from_a_word_longer_than_any_card() {
        let word = "a".repeat(500);
        let cards = cards(&written(&word, Time::ZERO..Time::millis(30_000), 42), 42);
        assert!(cards.iter().all(|card| card.lines.len() <= 2 && card.lines.iter().all(|line| line.len() <= 42)));
        assert_eq!(cards.iter().map(|card| card.lines.concat()).collect::<String>(), word);
    }
}
