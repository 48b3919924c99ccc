//! Finds phrases in a heading or a setting.

use std::cmp::Reverse;
use std::ops::Range;

/// Words that start a name without being part of it.
const ARTICLES: [&str; 3] = ["a", "an", "the"];

#[derive(Default)]
pub struct Wording {
    /// In lower case.
    pub words: Vec<String>,
    /// For each word, whether only a space or a hyphen parts it from the one before.
    is_joined: Vec<bool>,
    /// For each word, whether it has a capital and small letters after it.
    is_capitalised: Vec<bool>,
}

impl Wording {
    pub fn of(text: &str) -> Self {
        let (mut wording, mut is_joined) = (Self::default(), false);
        for piece in text.split_inclusive(|letter: char| !letter.is_alphanumeric()) {
            let word = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            if !word.is_empty() {
                wording.words.push(word.to_lowercase());
                wording.is_joined.push(is_joined);
                wording.is_capitalised.push(word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase));
            }
            is_joined = !word.is_empty() && piece.ends_with([' ', '-']);
        }
        wording
    }

    /// Each run of words that is a phrase of one of the options, the earliest first and then the longest.
    pub fn find<T: Copy>(
        &self,
        options: impl IntoIterator<Item = (T, impl IntoIterator<Item = impl AsRef<str>>)>,
    ) -> Vec<(T, Range<usize>)> {
        let mut found = Vec::new();
        for (option, phrases) in options {
            for phrase in phrases.into_iter().map(|phrase| words(phrase.as_ref())).filter(|it| !it.is_empty()) {
                let starts = (0..self.words.len()).filter(|&start| self.words[start..].starts_with(&phrase));
                found.extend(starts.map(|start| (option, start..start + phrase.len())));
            }
        }
        found.sort_by_key(|(_, run)| (run.start, Reverse(run.end)));
        found
    }

    pub fn runs_of(&self, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Range<usize>> {
        self.find([((), phrases)]).into_iter().map(|((), run)| run).collect()
    }

    /// Whether no punctuation comes between the word before `run` and its last word.
    pub fn runs_on(&self, mut run: Range<usize>) -> bool {
        run.all(|at| self.is_joined[at])
    }

    /// Whether a word ends a name, as "Street" does in "Mill Street".
    pub fn ends_a_name(&self, at: usize) -> bool {
        let is_name = |at: usize| self.is_capitalised[at] && !ARTICLES.contains(&self.words[at].as_str());
        self.is_joined[at] && is_name(at) && is_name(at - 1)
    }
}

pub fn words(text: &str) -> Vec<String> {
    Wording::of(text).words
}
