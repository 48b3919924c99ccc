//! Asks which is meant, when a phrase could mean several.

use std::ops::Range;

use footlights_library::words::Class;
use footlights_world::{Target, Whereabouts};

use super::phrase::{Context, Phrase};
use super::words::Word;
use super::{Prompter, Recollection};
use crate::wording::{capitalised, list, proper};

/// A line that cannot be acted on until one of its phrases is made plain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doubt {
    /// What to ask the writer.
    pub question: String,
    line: String,
    /// Bytes of the line.
    range: Range<usize>,
    /// What could be put there.
    choices: Vec<String>,
}

impl Prompter<'_> {
    /// The first thing in a statement that must be asked about.
    pub fn doubt(&self, statement: &str, recollection: &Recollection) -> Option<Doubt> {
        let (words, context) = (self.words(statement), Context { line: statement, recollection });
        (0..words.len()).find_map(|at| {
            let (before, word) = (&words[..at], &words[at]);
            if before.iter().all(|word| word.names.is_empty()) && word.is(Class::SubjectPronoun) {
                return self.doubt_about_pronoun(word, context);
            }
            if !word.is(Class::Definite) && word.names.len() < 2 {
                return None;
            }
            let phrase = self.narrowed(self.phrase(&words[at..], context)?, context);
            // "The other chair" and "the nearest chair" say which, in ways that only the stage can work out.
            let mut adjectives = words[at..words.len() - phrase.rest.len()].iter().skip(1).rev().skip(1);
            let is_left_to_stage = adjectives.any(|word| !word.is(Class::Colour));
            let is_doubtful = phrase.is_particular && !is_left_to_stage && self.are_equally_likely(&phrase.fits);
            is_doubtful.then(|| self.doubt_about(&phrase, statement))
        })
    }

    /// A thing in someone's hand is likelier than one that is not.
    fn are_equally_likely(&self, fits: &[Target]) -> bool {
        let things = fits.iter().filter_map(|&fit| if let Target::Thing(thing) = fit { Some(thing) } else { None });
        let held = things.clone().filter(|&thing| matches!(self.whereabouts(thing), Whereabouts::Held { .. }));
        let names: Vec<_> = fits.iter().map(|&fit| self.name(fit)).collect();
        names.iter().any(|name| *name != names[0]) && held.count() != 1 && things.clone().all(|it| self.thing(it).named)
    }

    fn doubt_about_pronoun(&self, pronoun: &Word, context: Context) -> Option<Doubt> {
        let gender = pronoun.entry.as_a(Class::SubjectPronoun)?.gender?;
        let pair = self.scene.company.iter().filter(|person| context.recollection.pair.contains(&person.name));
        let choices: Vec<_> =
            pair.filter(|person| person.gender == gender).map(|person| proper(&person.name)).collect();
        let question = format!("Who do you mean by \"{}\": {}?", pronoun.text, list(choices.clone(), "or"));
        let (line, range) = (context.line.to_owned(), pronoun.range.clone());
        (choices.len() > 1).then_some(Doubt { question, line, range, choices })
    }

    pub(super) fn doubt_about(&self, phrase: &Phrase, line: &str) -> Doubt {
        let mut choices: Vec<_> = phrase.fits.iter().map(|&fit| self.name(fit)).collect();
        choices.dedup();
        let noun = &line[phrase.head.range.clone()];
        let question = format!("Which {noun} do you mean: {}?", list(choices.clone(), "or"));
        Doubt { question, line: line.to_owned(), range: phrase.range.clone(), choices }
    }

    /// The doubtful line made plain, if `reply` picks one of its choices: "the red one", "Ada", "the second".
    pub fn settle(&self, doubt: &Doubt, reply: &str) -> Option<String> {
        const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
        let texts = |line: &str| -> Vec<String> {
            let words = self
                .words(line)
                .into_iter()
                .flat_map(|word| word.text.split(' ').map(str::to_owned).collect::<Vec<_>>());
            words.filter(|word| !["the", "one", "i", "mean", "meant", "please"].contains(&word.as_str())).collect()
        };
        let said = texts(reply);
        let by_order = || {
            let [word] = &said[..] else { return None };
            doubt.choices.get(ORDINALS.iter().position(|ordinal| ordinal == word)?)
        };
        let mut by_words = doubt.choices.iter().filter(|choice| said.iter().all(|word| texts(choice).contains(word)));
        let choice = by_words.next().filter(|_| by_words.next().is_none()).or_else(by_order)?;
        Some(capitalised(&format!("{}{choice}{}", &doubt.line[..doubt.range.start], &doubt.line[doubt.range.end..])))
    }
}
