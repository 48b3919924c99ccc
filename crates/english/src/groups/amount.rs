//! Reads how many: "three", "two hundred and fifty", "a few", "half".

use footlights_library::crowd::Quantity;

use crate::lexicon::Lexicon;
use crate::token::{Shape, Token};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Amount {
    Exactly(f64),
    /// The fewest and the most.
    About([f64; 2]),
    /// Of a group that is already there.
    Share(f32),
}

impl Amount {
    pub fn of(quantity: &Quantity) -> Option<Self> {
        match quantity.count.map(|count| count.map(f64::from)) {
            Some([fewest, most]) if fewest == most => Some(Self::Exactly(most)),
            Some(count) => Some(Self::About(count)),
            None => quantity.share.map(Self::Share),
        }
    }

    pub fn times(self, factor: f64) -> Self {
        match self {
            Self::Exactly(count) => Self::Exactly(count * factor),
            Self::About(count) => Self::About(count.map(|it| it * factor)),
            share => share,
        }
    }
}

/// The number that `tokens` start with, in figures or in words, and how many of them it takes.
pub(crate) fn number(tokens: &[Token], lexicon: &Lexicon) -> Option<(f64, usize)> {
    let word = |at: usize| tokens.get(at).map_or("", |token| token.word.as_str());
    let times = |at: usize| lexicon.glossary.quantity(tokens.get(at..=at)?)?.0.times;
    let spelt =
        |word: &str| word.split('-').map(|part| lexicon.number(part)).sum::<Option<usize>>().map(|it| it as f64);
    let (mut part, mut at) = match [word(0), word(1), word(2)] {
        ["half", "a", _] if times(2).is_some() => (0.5, 2),
        ["a", "few", _] | ["a", "couple", _] if times(2).is_some() => (if word(1) == "few" { 3.0 } else { 2.0 }, 2),
        ["several", ..] if times(1).is_some() => (4.0, 1),
        ["a", ..] if times(1).is_some() => (1.0, 1),
        _ if times(0).is_some() => (1.0, 0),
        ["zero", ..] => (0.0, 1),
        [figures, ..] if tokens.first()?.shape == Shape::Number => (figures.replace(',', "").parse().ok()?, 1),
        [word, ..] => (spelt(word)?, 1),
    };
    let mut whole = 0.0;
    loop {
        let is_round = |unit: f64| (whole + part) % unit == 0.0;
        let joint = usize::from(word(at) == "and" && is_round(100.0));
        if let Some(factor) = times(at) {
            (whole, part) = match part * factor {
                _ if part == 0.0 => (whole * factor, 0.0),
                product if factor < 1000.0 => (whole, product),
                product => (whole + product, 0.0),
            };
        } else if let Some(more) = spelt(word(at + joint)).filter(|&it| is_round(if it < 10.0 { 10.0 } else { 100.0 }))
        {
            (part, at) = (part + more, at + joint);
        } else {
            return Some((whole + part, at));
        }
        at += 1;
    }
}
