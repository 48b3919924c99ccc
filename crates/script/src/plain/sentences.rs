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

    /// Whether someone is named as being there, and not just as an owner: "Ada's room".
    pub fn appear_in(&self, sentence: &str) -> bool {
        is_entrance(sentence) || sentence.split([' ', '-', '—']).any(|word| self.include(word))
    }

    pub fn open(&self, sentence: &str) -> bool {
        let first = sentence.split(' ').find(|word| !name::is_abbreviation(word.trim_end_matches('.')));
        is_entrance(sentence) || first.is_some_and(|word| self.include(word))
    }

    /// Whether a paragraph reads as someone telling what happens.
    pub fn are_narrated_in(&self, paragraph: &str) -> bool {
        let mut words = name::words(paragraph);
        let is_spoken = paragraph.contains(['?', '!']) || words.clone().any(|word| name::is_one_of(word, SPOKEN_WORDS));
        let opens_in_third_person = words.next().is_some_and(|word| name::is_one_of(word, THIRD_PERSON_OPENERS));
        is_entrance(paragraph) || !is_spoken && (opens_in_third_person || self.appear_in(paragraph))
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
