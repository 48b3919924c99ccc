//! Reads how busy a place is: "The station is crowded", "It is rush hour", "A busy street".

use footlights_library::scenery::Locution;
use footlights_library::words::Class;
use footlights_script::Form;

use crate::scene::Reader;
use crate::term::joined;
use crate::token::{Token, tokenize};

/// How many words may come between "busy" and the place that it is said of.
const REACH: usize = 2;

/// What the script says of those who pass through a scene.
pub(crate) struct Bustle {
    /// A bustle in the library.
    pub name: String,
    /// The noun for them, where the script tells.
    pub folk: Option<String>,
}

impl Reader<'_> {
    pub(crate) fn note_bustle_of_heading(&mut self, heading: &str) {
        self.note_bustle(&tokenize(heading, self.lexicon));
        self.inventory.setting.clear();
    }

    /// Notes what a sentence says of how busy the place is. Returns `true` if it says nothing else.
    pub(crate) fn note_bustle(&mut self, tokens: &[Token]) -> bool {
        let glossary = &self.lexicon.glossary;
        let runs =
            (0..tokens.len()).flat_map(|at| [2, 1].map(|length| at..at + length)).filter(|run| run.end <= tokens.len());
        let mut told = runs.filter_map(|run| {
            Some((*glossary.bustles.get(joined(&tokens[run.clone()]).replace('-', " ").as_str())?, run))
        });
        let Some(((name, is_for_anywhere), run)) = told.next() else { return false };
        let is_fit = |token: &Token| {
            let is_place = glossary.places.contains(&*token.word)
                || self.lexicon.entry(&token.word).is(Class::Here)
                || token.word == "place";
            glossary.resorts.contains(&*token.word) || (is_for_anywhere && is_place)
        };
        let (before, after) = (&tokens[..run.start], &tokens[run.end..]);
        let folk = after.iter().find_map(|token| glossary.kind(&token.word).filter(|&(_, is_plural)| is_plural));
        let is_idle = |token: &Token| {
            let (entry, locution) = (self.lexicon.entry(&token.word), self.lexicon.phrasebook.get(&token.word));
            let is_small = [
                Class::Determiner,
                Class::Be,
                Class::Degree,
                Class::Preposition,
                Class::Filler,
                Class::Time,
                Class::And,
                Class::Here,
            ];
            token.shape.is_punctuation()
                || is_small.iter().any(|&class| entry.is(class))
                || ["it", "place", "railway", "train"].contains(&&*token.word)
                || glossary.places.contains(&*token.word)
                || matches!(locution, Some(Locution::Scene | Locution::Size(_)))
        };
        let is_folk = |token: &Token| glossary.kind(&token.word).is_some_and(|(_, is_plural)| is_plural);
        let is_whole = before.iter().all(is_idle) && after.iter().all(|token| is_idle(token) || is_folk(token));
        let is_placed = tokens.iter().any(is_fit)
            || is_for_anywhere
            || self.script.form == Form::Prose && !tokens.iter().any(|it| glossary.places.contains(&*it.word));
        let is_whole = is_whole && is_placed;
        let is_attributive = after
            .iter()
            .take_while(|it| !self.lexicon.entry(&it.word).is(Class::Preposition))
            .take(REACH + 1)
            .any(is_fit);
        let is_predicative =
            matches!(before, [.., place, is] if is_fit(place) && self.lexicon.entry(&is.word).is(Class::Be));
        if is_whole || is_attributive || is_predicative {
            let is_with = after.get(1).is_some_and(is_folk);
            let folk =
                folk.filter(|&(noun, _)| (is_whole || is_with) && noun != "person").map(|(noun, _)| noun.to_owned());
            self.bustle = Some(Bustle { name: name.to_owned(), folk });
        }
        if is_whole {
            let words = tokens.iter().filter(|token| !token.shape.is_punctuation()).cloned().collect::<Vec<_>>();
            self.inventory.setting.push(joined(&words));
        }
        is_whole
    }

    pub(crate) fn tells_bustle(&self, word: &str) -> bool {
        self.lexicon.glossary.bustles.contains_key(word)
    }
}
