//! Shows the words that cannot be acted, for as long as they take to read.

use footlights_world::{Caption, Origin, Time};

use crate::boards::Boards;
use crate::live::Cue;

const MOST_WORDS: usize = 26;
/// A caption this short is taken in at a glance, and does not hold up the scene.
const GLANCE: usize = 5;
const SECONDS_A_WORD: f32 = 0.24;

impl Boards {
    pub fn caption(&mut self, text: &str, origin: Origin, start: Time) -> Cue {
        // One sentence may ask for several things that cannot be done.
        if self.scene.captions.last().is_some_and(|last| last.origin.id == origin.id && text.ends_with(&last.text)) {
            return Cue::between(start, start);
        }
        let mut cue = start;
        let words: Vec<_> = text.split_whitespace().collect();
        for card in cards(&words) {
            let from = self.scene.captions.last().map_or(start, |last| last.end.max(start));
            let reading = Time::from_seconds(card.len() as f32 * SECONDS_A_WORD);
            let end = from + reading + Time::millis(1200);
            self.scene.captions.push(Caption { text: card.join(" "), start: from, end, origin });
            cue = if words.len() <= GLANCE { from + Time::millis(300) } else { from + reading };
        }
        Cue::between(start, cue)
    }
}

/// Splits a long caption, at its punctuation where it can.
fn cards<'a>(mut words: &'a [&'a str]) -> Vec<&'a [&'a str]> {
    let mut cards = Vec::new();
    while words.len() > MOST_WORDS {
        let most = MOST_WORDS.min(words.len() - GLANCE);
        let after = |marks: &[char]| (GLANCE..most).rev().find(|&count| words[count - 1].ends_with(marks));
        let count = after(&['.', '!', '?', ';']).or_else(|| after(&[',', ':'])).unwrap_or(most.min(words.len() / 2));
        let (card, rest) = words.split_at(count);
        cards.push(card);
        words = rest;
    }
    cards.extend((!words.is_empty()).then_some(words));
    cards
}
