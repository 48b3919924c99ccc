//! Tells which feature of a person each word of a description speaks of.

use footlights_library::Library;
use footlights_library::people::{Epithet, plain_words};
use footlights_library::thing::suits;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::company::Company;

/// Words that begin a phrase within a clause.
pub const LINKS: [&str; 4] = ["in", "with", "wearing", "and"];
pub const ARTICLES: [&str; 2] = ["a", "an"];
/// Nouns that say nothing without the words before them.
const BARE_NOUNS: [&str; 6] = ["hair", "haired", "headed", "locks", "eyes", "eyed"];
const GRAMMAR: &str = "the his her their of is are has wears dressed as no not without very rather quite age aged about \
    around nearly almost early mid late year years or who";
/// How many words before its noun a colour may be.
const COLOUR_REACH: usize = 3;

/// One thing about a person's looks that can be chosen apart from the rest.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "LooksFeature")]
pub enum Feature {
    Build,
    Skin,
    Freckles,
    Eyes,
    Haircut,
    HairColour,
    Whiskers,
    /// The shape of a `part`, such as the nose.
    Face {
        part: String,
    },
    /// The trade or rank that they are dressed as.
    Calling,
    /// The colour that they are known by.
    Dye,
    /// The wearing of one, and its colour.
    Garment {
        name: String,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Of(Feature),
    /// It only serves the words beside it.
    Joint,
    /// It is understood, but no choice replaces it.
    Other,
    Unknown,
}

/// The library's words, as they are meant in one period.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub library: &'a Library,
    pub period: &'a str,
}

impl<'a> Vocabulary<'a> {
    pub fn of(company: &'a Company) -> Self {
        Self { library: company.library(), period: &company.period }
    }

    /// For each of the words of a clause.
    pub fn meanings(self, words: &[String]) -> Vec<Meaning> {
        let keys: Vec<_> = words.iter().map(|word| plain_words(word).join("-")).collect();
        let mut meanings = Vec::new();
        while meanings.len() < keys.len() {
            let at = meanings.len();
            let pair = keys.get(at..at + 2).and_then(|pair| self.term(&pair.join("-"), &keys[at + 2..]));
            match pair {
                Some(meaning) => meanings.extend([meaning.clone(), meaning]),
                None => meanings.push(self.word(&keys[at], &keys[at + 1..])),
            }
        }
        meanings
    }

    /// The garment that a word asks for.
    fn garment(self, term: &str) -> Option<&'a String> {
        let meant = self.library.attire.iter().filter(|(_, it)| it.words.has(term) && suits(&it.periods, self.period));
        meant.max_by_key(|(_, attire)| attire.periods.len()).map(|(name, _)| name)
    }

    fn word(self, key: &str, after: &[String]) -> Meaning {
        let library = self.library;
        let is_of_hair = after.iter().take(COLOUR_REACH).any(|word| word == "hair");
        let is_a_cut = is_of_hair && library.haircut.values().any(|cut| cut.words.has(&format!("{key}-hair")));
        if let Some(meaning) = is_a_cut.then_some(Meaning::Of(Feature::Haircut)).or_else(|| self.term(key, after)) {
            return meaning;
        }
        if let Some((first, rest)) = key.split_once('-') {
            return self.word(first, &[&[rest.to_owned()], after].concat());
        }
        let is_age = key.starts_with(|it: char| it.is_ascii_digit())
            || library.years.contains_key(&key.trim_end_matches("ish").replace("ies", "y"));
        let is_of_an_animal = library.animal_called(key).is_some()
            || library.animal.values().flat_map(|animal| &animal.coats).any(|coat| coat.words.has(key));
        let is_of_skin = library.epithet.values().any(|epithet| epithet.of_skin.has(key));
        match library.folk_called(key) {
            _ if LINKS.contains(&key) || ARTICLES.contains(&key) || BARE_NOUNS.contains(&key) => Meaning::Joint,
            Some(folk) if folk.calling.is_some() => Meaning::Of(Feature::Calling),
            Some(_) => Meaning::Other,
            None if is_of_skin => Meaning::Of(Feature::Skin),
            None if key.is_empty() || is_age || is_of_an_animal => Meaning::Other,
            None if GRAMMAR.split_whitespace().any(|word| word == key) => Meaning::Other,
            None => Meaning::Unknown,
        }
    }

    /// What a word or a pair of them means, if the library lists it.
    fn term(self, term: &str, after: &[String]) -> Option<Meaning> {
        let library = self.library;
        let listed = [
            (library.whiskers.values().any(|it| it.words.has(term)), Feature::Whiskers),
            (library.haircut.values().any(|it| it.words.has(term)), Feature::Haircut),
            (library.hair_colour.values().any(|it| it.alone.has(term)), Feature::HairColour),
        ];
        let feature = (self.garment(term).map(|name| Feature::Garment { name: name.clone() }))
            .or_else(|| listed.into_iter().find_map(|(is_listed, feature)| is_listed.then_some(feature)))
            .or_else(|| self.coloured(term, after));
        let epithet = || library.epithet.values().find(|epithet| epithet.words.has(term));
        feature.map(Meaning::Of).or_else(|| Some(feature_of(epithet()?).map_or(Meaning::Other, Meaning::Of)))
    }

    /// What a word for a colour is the colour of.
    fn coloured(self, term: &str, after: &[String]) -> Option<Feature> {
        let library = self.library;
        let is_dye = library.dye.values().any(|dye| dye.words.has(term));
        let near = after.iter().take(COLOUR_REACH).take_while(|word| !LINKS.contains(&word.as_str()));
        let of_noun = near.enumerate().find_map(|(at, noun)| match noun.as_str() {
            "hair" | "haired" | "headed" | "locks" | "curls" | "beard" | "moustache" => {
                library.hair_colour.values().any(|it| it.words.has(term)).then_some(Feature::HairColour)
            }
            "eyes" | "eyed" => library.eye_colour.values().any(|it| it.words.has(term)).then_some(Feature::Eyes),
            _ if !is_dye => None,
            _ => (after.get(at..at + 2).and_then(|pair| self.garment(&pair.join("-"))).or_else(|| self.garment(noun)))
                .map(|name| Feature::Garment { name: name.clone() }),
        });
        let is_before_noun = after.first().is_some_and(|word| !LINKS.contains(&word.as_str()));
        of_noun.or((is_dye && !is_before_noun).then_some(Feature::Dye))
    }
}

/// The feature that an epithet chooses, if it is one that can be chosen.
pub fn feature_of(epithet: &Epithet) -> Option<Feature> {
    let part = epithet.features.keys().next().and_then(|name| name.split('-').next());
    let features = [
        epithet.girth.map(|_| Feature::Build),
        epithet.complexions.first().map(|_| Feature::Skin),
        epithet.freckles.map(|_| Feature::Freckles),
        epithet.beard.or(epithet.moustache).map(|_| Feature::Whiskers),
        epithet.calling.as_ref().map(|_| Feature::Calling),
        part.map(|part| Feature::Face { part: part.to_owned() }),
    ];
    features.into_iter().flatten().next()
}

/// Whether two garments cannot be worn together.
pub fn clash(one: &str, other: &str, library: &Library) -> bool {
    let both = library.attire.get(one).zip(library.attire.get(other));
    both.is_some_and(|(one, other)| one.fills.iter().any(|part| other.fills.has(part)))
}
