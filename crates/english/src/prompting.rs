//! Finds the words in a spoken line that call for a move: "come here", "do sit down".

use std::collections::HashMap;

use footlights_library::Library;
use footlights_library::words::Class;
use footlights_world::{Prompted, Word};

use crate::lexicon::Lexicon;

/// The library's promptings, by the first word of each phrase. It is only looked in, so its order cannot show.
pub(crate) struct Promptings<'l>(HashMap<&'l str, Vec<Phrase<'l>>>);

struct Phrase<'l> {
    name: &'l str,
    words: Vec<&'l str>,
    opens: bool,
    closes: bool,
    /// It only shows a feeling, and so is looked for apart from those that call for something.
    is_undertone: bool,
}

impl<'l> Promptings<'l> {
    pub fn new(library: &'l Library) -> Self {
        let mut phrases: HashMap<_, Vec<_>> = HashMap::new();
        for (name, prompting) in &library.prompting {
            for written in prompting.phrases.iter() {
                let words: Vec<_> = written.trim_end_matches('.').split(' ').collect();
                let (opens, closes) = (!prompting.anywhere, written.ends_with('.'));
                let is_undertone = prompting.shows.is_some();
                phrases.entry(words[0]).or_default().push(Phrase { name, words, opens, closes, is_undertone });
            }
        }
        Self(phrases)
    }

    pub fn find(&self, line: &[Word], lexicon: &Lexicon) -> Vec<Prompted> {
        let plain =
            |word: &Word| word.text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().replace('’', "'");
        let words: Vec<String> = line.iter().map(plain).collect();
        let closes = |at: usize| at + 1 == line.len() || !line[at].text.ends_with(char::is_alphanumeric);
        // "Now do sit down" is an order, and "they sit down" is not.
        let opens = |at: usize| {
            let mut before = (0..at).rev().take_while(|&at| !closes(at)).take(4);
            before.all(|at| lexicon.entry(&words[at]).is(Class::Urging))
        };
        // "Not very happy" shows no joy.
        let is_denied = |at: usize| {
            let mut before = (0..at).rev().take_while(|&at| !closes(at)).take(3).map(|at| &words[at]);
            before.any(|word| word.ends_with("n't") || ["not", "no", "never"].contains(&word.as_str()))
        };
        let found = (0..words.len()).flat_map(|at| [(at, false), (at, true)]).filter_map(|(at, is_undertone)| {
            let fitting = self.0.get(words[at].as_str())?.iter().filter(|phrase| {
                let last = at + phrase.words.len() - 1;
                words.get(at..=last).is_some_and(|run| run == phrase.words)
                    && phrase.is_undertone == is_undertone
                    && !(is_undertone && is_denied(at))
                    && !(at..last).any(closes)
                    && (!phrase.opens || opens(at))
                    && (!phrase.closes || closes(last))
            });
            let phrase = fitting.max_by_key(|phrase| phrase.words.len())?;
            Some(Prompted { prompting: phrase.name.to_owned(), words: at..at + phrase.words.len() })
        });
        found.collect()
    }
}
