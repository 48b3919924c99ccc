//! Tells unbracketed directions from speech, and a setting from the action after it.

use std::collections::HashSet;

use crate::name;

const ENTRANCES: &[&str] = &["enter", "exit", "exeunt", "re-enter", "reenter", "manet", "manent"];
const THIRD_PERSON_OPENERS: &[&str] = &["he", "she", "they", "the", "a", "an", "there", "pause", "silence", "lights"];
const SPOKEN_WORDS: &[&str] =
    &["i", "me", "my", "mine", "we", "us", "our", "you", "your", "yours", "thou", "thee", "thy", "ye", "sir", "oh"];

/// The words of the speakers' names, in capitals.
pub struct People(HashSet<String>);

impl People {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let words = names.flat_map(name::words).filter(|word| !name::is_one_of(word, &["a", "an", "the", "and", "of"]));
        Self(words.filter(|word| !name::is_abbreviation(word)).map(str::to_uppercase).collect())
    }

    /// Whether someone arrives or is named as being there, and not just as an owner: "Ada's room".
    pub fn appear_in(&self, sentence: &str) -> bool {
        let has_arrival = name::words(sentence).any(|word| word == "enters" || word == "enter");
        has_arrival || is_entrance(sentence) || sentence.split([' ', '-', '—']).any(|word| self.include(word))
    }

    pub fn open(&self, sentence: &str) -> bool {
        let first = sentence.split(' ').find(|word| !name::is_abbreviation(word.trim_end_matches('.')));
        is_entrance(sentence) || first.is_some_and(|word| self.include(word))
    }

    fn include(&self, word: &str) -> bool {
        let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        !word.starts_with(char::is_lowercase) && self.0.contains(&word.to_uppercase())
    }
}

pub fn is_entrance(sentence: &str) -> bool {
    sentence.split([' ', '.', ',']).next().is_some_and(|word| name::is_one_of(word, ENTRANCES))
}

/// Each sentence with the byte at which it starts.
pub fn sentences(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let ends = text.match_indices(". ").filter(|&(at, _)| {
        let word = text[..at].rsplit(' ').next().unwrap_or_default();
        word.len() > 1 && !name::is_abbreviation(word) && !text[at + 2..].starts_with(char::is_lowercase)
    });
    let mut start = 0;
    ends.map(|(at, _)| at + 2).chain([text.len()]).map(move |end| {
        let sentence = (start, &text[start..end]);
        start = end;
        sentence
    })
}

/// Whether a paragraph asks, exclaims, or speaks of "I" or "you".
pub fn sounds_spoken(paragraph: &str) -> bool {
    paragraph.contains(['?', '!']) || name::words(paragraph).any(|word| name::is_one_of(word, SPOKEN_WORDS))
}

pub fn opens_as_narration(paragraph: &str) -> bool {
    name::words(paragraph).next().is_some_and(|word| name::is_one_of(word, THIRD_PERSON_OPENERS))
}
