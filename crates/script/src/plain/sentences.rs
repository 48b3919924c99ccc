//! Tells unbracketed directions from speech, and a setting from the action after it.

use std::collections::HashSet;

use crate::name;

const ENTRANCES: &[&str] = &["enter", "exit", "exeunt", "re-enter", "reenter", "manet", "manent"];
const THIRD_PERSON_OPENERS: &[&str] = &["he", "she", "they", "the", "a", "an", "there", "pause", "silence", "lights"];
const SPOKEN_WORDS: &[&str] =
    &["i", "me", "my", "mine", "we", "us", "our", "you", "your", "yours", "thou", "thee", "thy", "ye", "oh"];

/// Words that end as a verb does, but after a name are more likely said than done.
const NOT_DEEDS: &[&str] =
    &["is", "was", "has", "does", "says", "knows", "thinks", "loves", "wants", "needs", "always"];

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

    /// Whether a line is only an entrance or an exit: "Exit.", "Enter Ada."
    pub fn come_or_go(&self, line: &str) -> bool {
        let is_of_someone = || {
            name::words(line).nth(1).is_none()
                || line.starts_with("Exeunt")
                || line.split(' ').any(|word| self.include(word))
        };
        line.starts_with(char::is_uppercase) && is_entrance(line) && !sounds_spoken(line) && is_of_someone()
    }

    /// Whether a line tells what someone does: "Ada shuts the door."
    pub fn act_in(&self, line: &str) -> bool {
        let is_subject = |word: &&str| self.include(word) || name::is_one_of(word, &["he", "she"]);
        let mut words = line.split(' ').peekable();
        let has_subject =
            words.peek().is_some_and(is_subject) && !line.split(' ').next().is_some_and(|word| word.ends_with(','));
        let verb = words.find(|word| !is_subject(word)).unwrap_or_default().trim_end_matches(['.', ',']);
        let is_deed = verb.ends_with('s') && !name::is_one_of(verb, NOT_DEEDS);
        has_subject && is_deed && !sounds_spoken(line)
    }

    pub fn include(&self, word: &str) -> bool {
        let word = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        !word.starts_with(char::is_lowercase) && self.0.contains(&word.to_uppercase())
    }
}

pub fn is_entrance(sentence: &str) -> bool {
    sentence.split([' ', '.', ',']).next().is_some_and(|word| name::is_one_of(word, ENTRANCES))
}

/// Each sentence with the byte at which it starts.
pub fn sentences(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let stops = text.match_indices(['.', '!', '?']).filter(|&(at, _)| text[at + 1..].starts_with(' '));
    let ends = stops.filter(|&(at, _)| {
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
    let calls_sir = [" sir", "Sir,", "Sir."].iter().any(|sir| paragraph.contains(sir));
    calls_sir
        || paragraph.contains(['?', '!'])
        || name::words(paragraph).any(|word| name::is_one_of(word, SPOKEN_WORDS))
}

pub fn opens_as_narration(paragraph: &str) -> bool {
    name::words(paragraph).next().is_some_and(|word| name::is_one_of(word, THIRD_PERSON_OPENERS))
}

/// Whether a sentence starts as a direction inside a speech does: "Rising.", "To Ben.", "She sits."
pub fn opens_as_direction(sentence: &str) -> bool {
    let first = name::words(sentence).next().unwrap_or_default();
    let is_touch =
        ["ing", "ly"].iter().any(|ending| first.ends_with(ending)) || name::is_one_of(first, &["to", "aside"]);
    is_touch || is_entrance(sentence) || opens_as_narration(sentence)
}
