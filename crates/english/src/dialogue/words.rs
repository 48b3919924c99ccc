//! A typed line as words, with the scene's people and the lexicon's phrases picked out.

use std::ops::Range;

use footlights_library::people::plain_words;
use footlights_library::words::Class;
use footlights_world::PersonId;

use super::Prompter;
use crate::lexicon::Entry;
use crate::morphology::inflections;
use crate::term::joined;
use crate::token::{APOSTROPHE_S, Token, tokenize};

#[derive(Debug, Clone)]
pub(super) struct Word<'l> {
    /// Bytes of the line.
    pub range: Range<usize>,
    /// In lower case.
    pub text: String,
    pub is_capitalised: bool,
    pub entry: &'l Entry<'l>,
    /// Those whose name it is, or is part of.
    pub names: Vec<PersonId>,
}

impl Word<'_> {
    pub fn is(&self, class: Class) -> bool {
        self.names.is_empty() && self.entry.is(class)
    }

    pub fn is_unknown(&self) -> bool {
        self.names.is_empty() && !self.entry.is_known() && self.text.starts_with(char::is_alphabetic)
    }
}

impl Prompter<'_> {
    /// Leaves out punctuation and quotations.
    pub(super) fn words(&self, line: &str) -> Vec<Word<'_>> {
        let tokens = tokenize(line, &self.lexicon);
        let mut words = Vec::new();
        for mut run in tokens.split(|token| token.word.is_empty()) {
            while let Some(first) = run.first() {
                let (length, names) = self.longest_name(run).unwrap_or_else(|| (self.longest_phrase(run), Vec::new()));
                let (text, range) = (joined(&run[..length]), first.range.start..run[length - 1].range.end);
                let (entry, is_capitalised) = (self.lexicon.entry(&text), first.shape.is_capitalised());
                words.push(Word { range, text, is_capitalised, entry, names });
                run = &run[length..];
            }
        }
        words
    }

    /// Only nouns, prepositions, areas and colours make phrases here, so that "is there" and "the two" stay apart.
    fn longest_phrase(&self, tokens: &[Token]) -> usize {
        let longest = self.lexicon.entry(&tokens[0].word).longest_phrase.min(tokens.len());
        let is_phrase = |&length: &usize| {
            let entry = self.lexicon.entry(&joined(&tokens[..length]));
            entry.is_thing() || entry.is_any(&[Class::Preposition, Class::Area, Class::Colour])
        };
        (2..=longest).rev().find(is_phrase).unwrap_or(1)
    }

    fn longest_name(&self, tokens: &[Token]) -> Option<(usize, Vec<PersonId>)> {
        const LONGEST: usize = 5;
        let entry = self.lexicon.entry(&tokens[0].word);
        let names: Vec<_> = self.scene.company.iter().map(|person| plain_words(&person.name)).collect();
        (1..=tokens.len().min(LONGEST)).rev().filter(|&length| tokens[length - 1].word != APOSTROPHE_S).find_map(
            |length| {
                let written = plain_words(&joined(&tokens[..length]));
                let is_word = length == 1 && entry.is_known();
                // "Rose" may be someone, but "rose" is a flower.
                if written.is_empty() || (is_word && !tokens[0].shape.is_capitalised() && !entry.is(Class::Person)) {
                    return None;
                }
                let whole: Vec<_> = self.people().filter(|who| names[who.0] == written).collect();
                let is_part =
                    |who: &PersonId| !is_word && names[who.0].windows(written.len()).any(|run| run == written);
                let named = if whole.is_empty() { self.people().filter(is_part).collect() } else { whole };
                (!named.is_empty()).then_some((length, named))
            },
        )
    }

    fn is_for_crowds(&self, word: &str) -> bool {
        let lists = self.library.tiding.values().flat_map(|it| [&it.subjects, &it.begins, &it.ends]);
        let mut told = lists.flat_map(|list| list.iter()).flat_map(|phrase| phrase.split(' '));
        self.lexicon.glossary.has(word)
            || word.starts_with("group")
            || word.split('-').all(|part| self.lexicon.number(part).is_some())
            || told.any(|base| base == word || inflections(base).iter().any(|(form, _)| form == word))
    }

    /// Says which of `words` is not known, if one is not.
    pub(super) fn unknown_among(&self, words: &[Word], line: &str) -> Option<String> {
        let word =
            words.iter().find(|word| word.is_unknown() && !word.is_capitalised && !self.is_for_crowds(&word.text))?;
        let is_slip = |known: &&str| word.text.len() > 3 && strsim::osa_distance(&word.text, known) == 1;
        let things = self.scene.set.things.iter().map(|thing| thing.name.as_str());
        let guess = things.chain(self.lexicon.spelt_like(&word.text)).find(is_slip);
        let guess = guess.map(|guess| format!(" (did you mean \"{guess}\"?)")).unwrap_or_default();
        Some(format!("I don't know the word \"{}\"{guess}", &line[word.range.clone()]))
    }
}

/// What follows in `words`, if they start with those of any of `openings`, between which are bars.
pub(super) fn after<'w, 'l>(words: &'w [Word<'l>], openings: &str) -> Option<&'w [Word<'l>]> {
    openings.split('|').find_map(|opening| {
        opening.split(' ').try_fold(words, |rest, wanted| {
            rest.split_first().filter(|(word, _)| word.text == wanted).map(|(_, rest)| rest)
        })
    })
}
