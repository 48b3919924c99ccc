//! The library's words for people in numbers, indexed for reading.

use std::collections::{HashMap, HashSet};

use footlights_library::Library;
use footlights_library::crowd::{Measure, Quantity};
use footlights_library::words::{Class, Sense};

use crate::morphology;
use crate::token::Token;

/// In words.
const LONGEST_QUANTITY: usize = 3;

pub(crate) struct Glossary<'l> {
    quantities: HashMap<&'l str, &'l Quantity>,
    pub measures: HashMap<&'l str, &'l Measure>,
    /// Each noun for a kind of person, with its singular.
    kinds: HashMap<String, &'l str>,
    /// The words that casting takes to describe someone.
    epithets: HashSet<&'l str>,
    garments: HashSet<&'l str>,
    /// The nouns for whole places, for those of them that are public, and for the regions of any.
    pub places: HashSet<&'l str>,
    pub resorts: HashSet<&'l str>,
    pub regions: HashSet<&'l str>,
    /// The bustle that each phrase tells, and whether it does so of any place.
    pub bustles: HashMap<&'l str, (&'l str, bool)>,
    senses: Vec<&'l Sense>,
}

impl<'l> Glossary<'l> {
    pub fn new(library: &'l Library) -> Self {
        let folk = library.folk.values().filter(|folk| !folk.proxy);
        let folk = folk.flat_map(|folk| [&folk.female, &folk.male, &folk.either]).flat_map(|words| words.iter());
        let people = library.words.values().filter(|it| it.class == Class::Person).flat_map(|it| it.list.iter());
        let nouns: Vec<&str> =
            folk.chain(people).chain(library.sense.values().flat_map(|it| it.doers.iter())).collect();
        // Casting lists some plurals as words of their own, so the plurals come last.
        let singulars = nouns.iter().map(|&noun| (noun.to_owned(), noun));
        let others = [("persons", "person"), ("folk", "person"), ("folks", "person"), ("passers-by", "passerby")];
        let plurals = nouns
            .iter()
            .map(|&noun| (morphology::plural_in(noun, library), noun))
            .chain(others.map(|(it, noun)| (it.into(), noun)));

        let dressing = library.epithet.values().filter(|it| it.calling.is_some()).map(|it| &it.words);
        let garments = library.attire.values().map(|it| &it.words).chain(dressing);
        let epithets = library.epithet.values().flat_map(|it| [&it.words, &it.of_skin]);
        let epithets = epithets.chain(library.haircut.values().map(|it| &it.words));
        let epithets = epithets.chain(library.hair_colour.values().map(|it| &it.alone));
        let places = library.place.values().flat_map(|place| place.words.iter().chain(&place.crowd_words));
        let regions = library.place.values().flat_map(|place| place.all_tracts()).flat_map(|tract| &tract.names);
        let resorts: HashSet<_> = library.resort.values().flat_map(|it| it.words.iter()).collect();
        let bustles = library.bustle.iter().flat_map(|(name, bustle)| {
            let words =
                bustle.words.iter().map(|word| (word, true)).chain(bustle.in_public.iter().map(|it| (it, false)));
            words.map(|(word, is_for_anywhere)| (word, (name.as_str(), is_for_anywhere)))
        });
        Self {
            quantities: library.quantity.values().flat_map(|it| it.words.iter().map(move |word| (word, it))).collect(),
            measures: library.measure.values().flat_map(|it| it.words.iter().map(move |word| (word, it))).collect(),
            kinds: singulars.chain(plurals).collect(),
            epithets: epithets.flat_map(|words| words.iter()).collect(),
            garments: garments.flat_map(|words| words.iter()).collect(),
            places: places.map(String::as_str).chain(resorts.iter().copied()).collect(),
            resorts,
            regions: regions.map(String::as_str).collect(),
            bustles: bustles.collect(),
            senses: library.sense.values().filter(|sense| sense.is_for_groups()).collect(),
        }
    }

    /// The quantity that `tokens` start with, and how many of them it takes.
    pub fn quantity(&self, tokens: &[Token]) -> Option<(&'l Quantity, usize)> {
        let (mut words, mut longest) = (String::new(), None);
        for (at, token) in tokens.iter().take(LONGEST_QUANTITY).enumerate() {
            words.extend([if at > 0 { " " } else { "" }, &token.word]);
            longest = self.quantities.get(words.as_str()).map(|&quantity| (quantity, at + 1)).or(longest);
        }
        longest
    }

    /// The singular of a noun for people, and whether the noun is plural.
    pub fn kind(&self, word: &str) -> Option<(&'l str, bool)> {
        self.kinds.get(word).map(|&noun| (noun, noun != word))
    }

    /// The behaviours whose doers a noun is for: "dancer".
    pub fn doings(&self, noun: &str) -> impl Iterator<Item = &'l Sense> {
        self.senses.iter().copied().filter(move |sense| sense.doers.iter().any(|doer| doer == noun))
    }

    pub fn is_journey(&self, behaviour: &str) -> bool {
        self.senses.iter().any(|sense| sense.journey && sense.behaviour.as_deref() == Some(behaviour))
    }

    /// Whether a word has any use in telling of people in numbers.
    pub fn has(&self, word: &str) -> bool {
        let lists = [&self.epithets, &self.places, &self.regions];
        self.kinds.contains_key(word)
            || self.garment(word).is_some()
            || lists.iter().any(|list| list.contains(word))
            || self.quantities.contains_key(word)
            || self.measures.contains_key(word)
            || self.bustles.contains_key(word)
    }

    pub fn is_epithet(&self, word: &str) -> bool {
        self.epithets.contains(word)
    }

    /// A garment, or two words with a hyphen between them, as casting has it: "suits" is "suit", but "jeans" stays.
    pub fn garment(&self, word: &str) -> Option<&'l str> {
        let forms = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        forms.into_iter().flatten().find_map(|form| self.garments.get(form).copied())
    }
}
