//! The library's words, in all their forms, indexed for reading.

use std::collections::HashMap;
use std::iter::repeat;
use std::sync::{Mutex, OnceLock, PoisonError};

use footlights_library::Library;
use footlights_library::action::Action;
use footlights_library::thing::Thing;
use footlights_library::words::{ANY_VERB, Class, Sense, Slot, Words};
use footlights_world::{Area, Description};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use crate::camera::Jargon;
use crate::groups::Glossary;
use crate::inventory::Phrasebook;
use crate::morphology::{self, Form};
use crate::prompting::Promptings;
use crate::recital::Repertoire;

/// What is taken from a map is sorted, so its order cannot show in any result.
pub(crate) struct Lexicon<'l> {
    pub library: &'l Library,
    pub promptings: Promptings<'l>,
    pub phrasebook: Phrasebook<'l>,
    pub glossary: Glossary<'l>,
    pub jargon: Jargon<'l>,
    /// If it is for one draft after another.
    pub repertoire: Option<Repertoire>,
    /// By the word or phrase, with spaces for hyphens.
    entries: HashMap<String, Entry<'l>>,
    /// By the verb's base form.
    patterns: HashMap<&'l str, Vec<Pattern<'l>>>,
    /// The same, for what is done in numbers.
    group_patterns: HashMap<&'l str, Vec<Pattern<'l>>>,
    /// The known words by their first letter and their length, for finding what a misprint was meant to be.
    spellings: OnceLock<HashMap<(char, usize), Vec<String>>>,
    /// What `tells_person` has answered. A script has few names and says them often, and the library is slow to ask.
    personal: Mutex<HashMap<String, bool>>,
    unknown: Entry<'l>,
}

/// All that one word or phrase can be.
#[derive(Debug, Clone, Default)]
pub(crate) struct Entry<'l> {
    groups: Vec<&'l Words>,
    /// Its base form, and the form that it is in.
    pub verb: Option<(&'l str, Form)>,
    /// Its singular, if it is a noun.
    pub noun: Option<&'l str>,
    pub plural: bool,
    pub adverb: bool,
    /// The thing in the library that it names.
    pub kind: Option<&'l str>,
    /// That thing can be sat or lain on.
    pub is_seat: bool,
    /// The act that it names, as a noun.
    pub act: Option<&'l Sense>,
    /// The most words in any phrase that starts with it.
    pub longest_phrase: usize,
}

/// One way of asking for a sense, after its verb.
#[derive(Debug, Clone)]
pub(crate) struct Pattern<'l> {
    pub sense: &'l Sense,
    /// Any one of each step's choices will do.
    pub steps: Vec<Vec<Choice>>,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Choice {
    Word(String),
    Slot(Slot),
}

const NOUNS: [Class; 18] = {
    use Class::*;
    [
        Person, Company, Body, Clothing, Thing, Place, Part, Abstract, Cue, Pocket, Time, Voice, Another, Former,
        Latter, Anyone, Face, Touched,
    ]
};
const VERBS: [Class; 21] = {
    use Class::*;
    [
        Verb, Beginning, Bursting, Intending, Light, Wearing, Hearing, Situating, Resting, Sounding, Perceiving,
        Causing, Letting, Conveying, Following, Walking, Staying, Saying, Inward, Arriving, Posing,
    ]
};

/// Being in one of these says nothing of what a word does in a sentence.
const LABELS: [Class; 19] = {
    use Class::*;
    [
        Weak, Division, Honorific, Entrance, Departure, Retreat, Removal, Joining, Remains, Unnamed, Death, Servant,
        Near, Around, Between, Through, Passing, Later, Roughly,
    ]
};

impl<'l> Entry<'l> {
    pub fn is(&self, class: Class) -> bool {
        self.as_a(class).is_some()
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    /// What the word means as one of `class`.
    pub fn as_a(&self, class: Class) -> Option<&'l Words> {
        self.groups.iter().copied().find(|group| group.class == class)
    }

    /// The feeling in the library that it tells of, as an adjective or an adverb.
    pub fn feeling(&self) -> Option<&'l String> {
        self.as_a(Class::Quality)?.feeling.as_ref()
    }

    /// Whether it says that a thing is heard from off stage.
    pub fn is_off_stage(&self) -> bool {
        self.as_a(Class::Quality).is_some_and(|quality| quality.off_stage)
    }

    /// The part of the stage that it names.
    pub fn area(&self) -> Option<Area> {
        self.as_a(Class::Area).map(|area| Area { across: area.across, up: area.up })
    }

    pub fn is_known(&self) -> bool {
        self.groups.iter().any(|group| !LABELS.contains(&group.class)) || self.verb.is_some() || self.noun.is_some()
    }

    /// Whether it is a noun for something that can be seen and touched.
    pub fn is_thing(&self) -> bool {
        self.kind.is_some() || self.is(Class::Thing) || self.is(Class::Clothing)
    }
}

impl<'l> Lexicon<'l> {
    pub fn new(library: &'l Library) -> Self {
        let (entries, patterns) = (HashMap::new(), HashMap::new());
        let mut lexicon = Self {
            promptings: Promptings::new(library),
            library,
            phrasebook: Phrasebook::new(library),
            glossary: Glossary::new(library),
            jargon: Jargon::new(library),
            repertoire: None,
            group_patterns: HashMap::new(),
            entries,
            patterns,
            spellings: OnceLock::new(),
            personal: Mutex::default(),
            unknown: Entry::default(),
        };
        library.words.values().for_each(|group| lexicon.add_words(group));
        // Where two verbs share a form, it is the one that a single person can do.
        let (for_groups, senses): (Vec<_>, Vec<_>) = library.sense.values().partition(|sense| sense.is_for_groups());
        senses.into_iter().chain(for_groups).for_each(|sense| lexicon.add_sense(sense));
        // As in `Library::thing_called`, a thing's own name wins, and after that the first to claim the noun.
        let others = library.thing.iter().rev().flat_map(|(kind, thing)| thing.names.iter().zip(repeat(kind)));
        for (noun, kind) in others.chain(library.thing.keys().map(|kind| (kind, kind))) {
            lexicon.add_noun(noun, |entry| {
                (entry.kind, entry.is_seat) = (Some(kind.as_str()), library.thing[kind].has_seats())
            });
        }
        lexicon
    }

    /// `word` is in lower case. A compound that is not listed is read as its last noun: a tea-table is a table.
    /// To "re-light" is to light.
    pub fn entry(&self, word: &str) -> &Entry<'l> {
        let Some((_, last)) = word.rsplit_once('-') else { return self.entries.get(word).unwrap_or(&self.unknown) };
        let whole = [" ", ""].into_iter().find_map(|joint| self.entries.get(&word.replace('-', joint)));
        let is_head = |entry: &&Entry| entry.noun.is_some() || (entry.verb.is_some() && word.starts_with("re-"));
        whole
            .or_else(|| self.entries.get(last).filter(is_head).filter(|_| !word.contains(' ')))
            .unwrap_or(&self.unknown)
    }

    pub fn patterns(&self, verb: &str) -> &[Pattern<'l>] {
        self.patterns.get(verb).map_or(&[], Vec::as_slice)
    }

    pub fn group_patterns(&self, verb: &str) -> &[Pattern<'l>] {
        self.group_patterns.get(verb).map_or(&[], Vec::as_slice)
    }

    /// Whether `name` is a given name, or has one or a title in it that tells a gender.
    pub fn tells_person(&self, name: String) -> bool {
        *self.personal.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with_key(|name| {
            // Only cues run a title into a name: Missouri is no Miss.
            let is_fused = self.library.own_words(name).len() > name.split([' ', '-']).count();
            !is_fused && (self.library.gender_of(name).is_some() || self.library.is_given_name(name))
        })
    }

    /// The action that a sense asks of one person.
    pub fn action_of(&self, sense: &Sense) -> Option<&'l Action> {
        self.library.action.get(sense.action.as_ref()?)
    }

    /// What the library has for the thing described.
    pub fn thing_for(&self, description: &Description) -> Option<&'l Thing> {
        self.library.thing.get(description.kind.as_ref()?)
    }

    /// All the words of a class.
    pub fn words_of(&self, class: Class) -> impl Iterator<Item = &'l str> {
        self.library.words.values().filter(move |group| group.class == class).flat_map(|group| group.list.iter())
    }

    /// The number that a word such as "three" spells.
    pub fn number(&self, word: &str) -> Option<usize> {
        self.library.years.get(word).map(|&number| number as usize)
    }

    /// The known words that start as `word` does and are within a letter of its length.
    pub fn spelt_like(&self, word: &str) -> impl Iterator<Item = &str> {
        let spellings = self.spellings.get_or_init(|| {
            let mut spellings: HashMap<_, Vec<String>> = HashMap::new();
            for (known, _) in self.entries.iter().filter(|(known, entry)| entry.is_known() && !known.contains(' ')) {
                spellings.entry((initial(known), known.len())).or_default().push(known.clone());
            }
            spellings.values_mut().for_each(|words| words.sort());
            spellings
        });
        let keys = [word.len(), word.len() + 1, word.len().saturating_sub(1)].map(|length| (initial(word), length));
        keys.into_iter().filter_map(|key| spellings.get(&key)).flatten().map(String::as_str)
    }

    fn add_words(&mut self, group: &'l Words) {
        for phrase in group.list.iter() {
            if NOUNS.contains(&group.class) {
                self.add_noun(phrase, |entry| entry.groups.push(group));
            } else if VERBS.contains(&group.class) {
                self.add_verb(phrase).iter().for_each(|form| self.entry_mut(form).groups.push(group));
            } else {
                self.entry_mut(phrase).groups.push(group);
            }
            if group.class == Class::Quality {
                let adverb = self.entry_mut(&morphology::adverb(phrase));
                adverb.groups.push(group);
                adverb.adverb = true;
                self.entry_mut(&format!("{phrase}ness")).groups.push(group);
            }
        }
    }

    fn add_sense(&mut self, sense: &'l Sense) {
        for noun in sense.nouns.iter() {
            self.add_noun(noun, |entry| entry.act = Some(sense));
        }
        for pattern in sense.verbs.iter() {
            let mut words = pattern.split_whitespace();
            let verbs = words.next().unwrap_or_default();
            let steps: Vec<Vec<Choice>> = words.map(|step| step.split('|').map(choice).collect()).collect();
            for verb in verbs.split('|') {
                // The grammar knows "be" and "have" as auxiliaries, and hands them on as verbs where no other follows.
                let is_auxiliary = self.entry(verb).is(Class::Be) || self.entry(verb).is(Class::Have);
                if !self.patterns.contains_key(verb) && !is_auxiliary && verb != ANY_VERB {
                    self.add_verb(verb);
                }
                let patterns = if sense.is_for_groups() { &mut self.group_patterns } else { &mut self.patterns };
                patterns.entry(verb).or_default().push(Pattern { sense, steps: steps.clone() });
            }
        }
    }

    /// Returns the forms of `verb`.
    fn add_verb(&mut self, verb: &'l str) -> Vec<String> {
        let irregular = self.library.irregular.get(verb).into_iter().flat_map(|forms| forms.iter());
        let mut forms = morphology::inflections(verb);
        forms.extend(irregular.map(|form| (form.to_owned(), Form::Past)));
        for (word, form) in &forms {
            self.entry_mut(word).verb.get_or_insert((verb, *form));
        }
        self.entry_mut(verb).verb = Some((verb, Form::Base));
        forms.into_iter().map(|(word, _)| word).chain([verb.to_owned()]).collect()
    }

    fn add_noun(&mut self, noun: &'l str, describe: impl Fn(&mut Entry<'l>)) {
        let singular = self.entry_mut(noun);
        (singular.noun, singular.plural) = (Some(noun), false);
        describe(singular);

        let irregular = self.library.plural.get(noun).cloned();
        let plural = self.entry_mut(&irregular.unwrap_or_else(|| morphology::plural(noun)));
        if plural.noun.is_none_or(|known| known == noun) {
            (plural.noun, plural.plural) = (Some(noun), true);
            describe(plural);
        }
    }

    fn entry_mut(&mut self, phrase: &str) -> &mut Entry<'l> {
        let phrase = phrase.replace('-', " ");
        if let Some((first, _)) = phrase.split_once(' ') {
            let first = self.entries.entry(first.to_owned()).or_default();
            first.longest_phrase = first.longest_phrase.max(phrase.split(' ').count());
        }
        self.entries.entry(phrase).or_default()
    }
}

fn initial(word: &str) -> char {
    word.chars().next().unwrap_or_default()
}

fn choice(word: &str) -> Choice {
    Slot::deserialize(StrDeserializer::<Error>::new(word))
        .map_or_else(|_| Choice::Word(word.replace('_', " ")), Choice::Slot)
}
