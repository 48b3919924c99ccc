//! Sorts the words of a sentence by what they do in a description of the set.

use std::collections::HashMap;

use footlights_library::scenery::Locution;
use footlights_library::words::Class;
use footlights_library::{Colour, Library};
use footlights_world::Area;

use crate::cast::RoleId;
use crate::lexicon::Entry;
use crate::scene::Reader;
use crate::term::joined;
use crate::token::{APOSTROPHE_S, Shape, Token};

/// The library's phrasing, by the phrase. It is only looked in, so its order cannot show.
pub(crate) struct Phrasebook<'l>(HashMap<&'l str, Locution>);

/// In words.
const LONGEST_PHRASE: usize = 4;

/// A word, or a few that go together.
pub(super) struct Word<'l> {
    /// In lower case.
    pub text: String,
    pub entry: &'l Entry<'l>,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Work {
    Locution(Locution),
    Area(Area),
    Colour(Colour),
    /// A noun for a thing.
    Noun,
    /// A name, or a pronoun for a person.
    Person(Option<RoleId>),
    /// "Ada's", "her".
    Owner(Option<RoleId>),
    And,
    Mark(Shape),
    Other,
}

impl<'l> Phrasebook<'l> {
    pub fn new(library: &'l Library) -> Self {
        let phrases = library.phrasing.values().flat_map(|group| group.list.iter().map(|phrase| (phrase, group.means)));
        Self(phrases.collect())
    }

    pub fn get(&self, phrase: &str) -> Option<Locution> {
        if phrase.contains('-') { self.0.get(phrase.replace('-', " ").as_str()) } else { self.0.get(phrase) }.copied()
    }
}

impl<'l> Reader<'l> {
    /// The words of a sentence, as far as they are asked for.
    pub(super) fn words(&self, mut tokens: &[Token]) -> impl Iterator<Item = Word<'l>> {
        std::iter::from_fn(move || {
            let (word, length) = self.first_word(tokens)?;
            tokens = &tokens[length..];
            Some(word)
        })
    }

    /// The longest word that `tokens` start with, and how many of them it takes.
    fn first_word(&self, tokens: &[Token]) -> Option<(Word<'l>, usize)> {
        let first = tokens.first()?;
        let plain = |work| Word { text: first.word.clone(), entry: self.lexicon.entry(&first.word), work };
        if first.shape.is_punctuation() {
            return Some((plain(Work::Mark(first.shape)), 1));
        }
        let longest = tokens.iter().take(LONGEST_PHRASE).take_while(|token| !token.word.is_empty()).count();
        // In "the hall stands empty" there are no hall stands.
        let is_verb_next = |length: usize| length > 1 && tokens[length - 1].word == "stands";
        let known = (1..=longest).rev().filter(|&length| !is_verb_next(length)).find_map(|length| {
            let text = joined(&tokens[..length]);
            let entry = self.lexicon.entry(&text);
            Some((Word { work: self.work_of(&text, entry)?, text, entry }, length))
        });
        let name = self.cast.named_by(tokens).filter(|name| known.as_ref().is_none_or(|known| name.1 >= known.1));
        let Some((role, length)) = name else { return known.or_else(|| Some((plain(Work::Other), 1))) };

        let next = |after: usize| tokens.get(length + after).map(|token| token.word.as_str());
        let is_verb = |word: &str| word.ends_with("ing") || self.lexicon.phrasebook.get(word).is_some();
        let owns = next(0) == Some(APOSTROPHE_S) && next(1).is_some_and(|word| !is_verb(word));
        Some(if owns {
            (plain(Work::Owner(Some(role))), length + 1)
        } else {
            (plain(Work::Person(Some(role))), length)
        })
    }

    fn work_of(&self, text: &str, entry: &Entry) -> Option<Work> {
        let is_word = !text.contains(' ');
        Some(match self.lexicon.phrasebook.get(text) {
            Some(Locution::Across(across)) => Work::Area(Area { across: Some(across), up: None }),
            Some(Locution::Up(up)) => Work::Area(Area { across: None, up: Some(up) }),
            Some(Locution::Area(across, up)) => Work::Area(Area { across: Some(across), up: Some(up) }),
            Some(Locution::Fitting | Locution::Pair) => Work::Noun,
            Some(locution) => Work::Locution(locution),
            None if entry.is(Class::Area) => Work::Area(entry.area()?),
            None if entry.is(Class::Colour) => Work::Colour(entry.as_a(Class::Colour)?.colour?),
            None if entry.is_thing() => Work::Noun,
            None if is_word && entry.is(Class::And) => Work::And,
            None if is_word && entry.is(Class::Possessive) => Work::Owner(None),
            None if is_word && (entry.is(Class::SubjectPronoun) || entry.is(Class::ObjectPronoun)) => {
                Work::Person(None)
            }
            None => return None,
        })
    }
}
