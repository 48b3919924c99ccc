//! Calls people by their names, by what the observer would call them, or by pronouns where those leave no doubt.

use std::collections::{BTreeSet, HashMap, HashSet};

use footlights_library::Library;
use footlights_library::emotion::Palette;
use footlights_library::narration::Tone;
use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_world::{Chronicle, PersonId, PlayedScene, name_key, same_name};

use super::Teller;
use super::written::{Piece, Written};
use crate::wording::{filled, is_or_are, list, name_in_prose, pronoun};

/// After this many pronouns, the next paragraph that is about someone names them again.
const PRONOUNS_IN_A_ROW: u32 = 2;
/// The sentences between one byname and the next: of the author's, and of the library's.
const BETWEEN_BYNAMES: u32 = 4;
const BETWEEN_EPITHETS: u32 = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    Subject,
    Object,
    Possessive,
    /// Nothing but the name will do: "Ada, a tall woman".
    Name,
}

/// The people and things of a scene that a sentence may name.
pub(super) struct Roll {
    pub named: Vec<PersonId>,
    /// What prose calls each of the company.
    pub names: Vec<String>,
    /// By the first word of the name, with all of its words but any article. The longest come first.
    pub people: HashMap<String, Vec<(Vec<String>, PersonId)>>,
    /// The words of names that have capitals.
    pub proper: HashSet<String>,
    /// The names of things, in lower case.
    pub things: HashSet<String>,
}

/// Who has been spoken of in a scene.
#[derive(Default)]
pub(super) struct Mentions {
    /// The last of each gender, and whether another of that gender is in the same paragraph.
    last: HashMap<Gender, (PersonId, bool)>,
    in_paragraph: BTreeSet<PersonId>,
    /// For each who has been named, how many pronouns they have had since.
    pronouns: HashMap<PersonId, u32>,
    things: HashSet<String>,
    /// The things that are named in the sentence before, and in this one so far.
    lately: [Vec<String>; 2],
}

impl Roll {
    pub fn new(scene: &PlayedScene, chronicle: Option<&Chronicle>, library: &Library) -> Self {
        let named: Vec<_> = scene.named().collect();
        let mut names: Vec<_> = scene.company.iter().map(|person| person.billing().to_lowercase()).collect();
        let (mut people, mut proper) = (HashMap::<_, Vec<_>>::new(), HashSet::new());
        for &who in &named {
            let name = name_in_prose(&scene.company[who.0].name, library);
            let words = plain_words(name.strip_prefix("the ").unwrap_or(&name));
            proper.extend(name.split(' ').filter(|word| word.starts_with(char::is_uppercase)).flat_map(plain_words));
            if let Some(first) = words.first() {
                people.entry(first.clone()).or_default().push((words, who));
            }
            names[who.0] = name;
        }
        people.values_mut().for_each(|names| names.sort_by_key(|(words, _)| std::cmp::Reverse(words.len())));
        let bynamed = chronicle.iter().flat_map(|it| &it.bynames).map(|byname| &byname.of);
        let things = scene.set.things.iter().map(|thing| &thing.name).chain(bynamed);
        Self { named, names, people, proper, things: things.map(|it| it.to_lowercase().replace('-', " ")).collect() }
    }
}

impl Mentions {
    pub fn start_paragraph(&mut self) {
        self.in_paragraph.clear();
        self.last.values_mut().for_each(|(_, has_rival)| *has_rival = false);
    }

    pub fn has_named(&self, who: PersonId) -> bool {
        self.pronouns.contains_key(&who)
    }

    pub fn end_sentence(&mut self) {
        self.lately = [std::mem::take(&mut self.lately[1]), Vec::new()];
    }

    pub fn forget(&mut self) {
        self.last.clear();
        self.lately = Default::default();
        self.in_paragraph.clear();
    }
}

/// Whether some words have the last of a `name` in them, as "the rack" has not that of "the chair".
pub(super) fn is_recognisable(words: &str, name: &str) -> bool {
    plain_words(name).last().is_some_and(|head| plain_words(words).contains(head))
}

impl<'a> Teller<'a, '_> {
    /// The words for someone, at their place in a sentence.
    pub(super) fn refer(&mut self, who: PersonId, case: Case) -> String {
        let slot = match case {
            Case::Subject => "they",
            Case::Object => "them",
            Case::Possessive => "their",
            Case::Name => "",
        };
        let pronoun = pronoun(slot, self.gender(who)).filter(|_| self.is_in_mind(who, case));
        let words = pronoun.map(str::to_owned).unwrap_or_else(|| {
            let other = match case {
                Case::Subject => self.introduction(who).or_else(|| self.byname(who)),
                Case::Name => self.introduction(who),
                Case::Object => self.byname(who),
                Case::Possessive => None,
            };
            let name = other.unwrap_or_else(|| self.roll.names[who.0].clone());
            if case == Case::Possessive { name + "'s" } else { name }
        });
        self.note(who, pronoun.is_some());
        words
    }

    /// "Ada and Ben", or "they" for the only two who are there.
    pub(super) fn refer_to_all(&mut self, people: &[PersonId], case: Case) -> String {
        if let &[who] = people {
            return self.refer(who, case);
        }
        let mentions = &self.memory.section.mentions;
        let are_known = people.iter().all(|&who| mentions.has_named(who)) && !mentions.last.is_empty();
        if case == Case::Subject && are_known && self.present().all(|who| people.contains(&who)) {
            return "they".to_owned();
        }
        list(people.iter().map(|&who| self.refer(who, Case::Name)), "and")
    }

    fn note(&mut self, who: PersonId, is_pronoun: bool) {
        let gender = self.gender(who);
        let mentions = &mut self.memory.section.mentions;
        let is_rival =
            |&(last, has_rival): &_| if last == who { has_rival } else { mentions.in_paragraph.contains(&last) };
        let has_rival = mentions.last.get(&gender).is_some_and(is_rival);
        mentions.last.insert(gender, (who, has_rival));
        mentions.in_paragraph.insert(who);
        let count = mentions.pronouns.entry(who).or_default();
        *count = if is_pronoun { *count + 1 } else { 0 };
    }

    fn is_in_mind(&self, who: PersonId, case: Case) -> bool {
        let (mentions, gender) = (&self.memory.section.mentions, self.gender(who));
        let is_last = mentions.last.get(&gender).is_some_and(|&(last, has_rival)| last == who && !has_rival);
        let is_recent =
            || mentions.pronouns.get(&who).is_some_and(|&count| count < PRONOUNS_IN_A_ROW) || case != Case::Subject;
        let is_alone = || self.present().all(|other| other == who || self.gender(other) != gender);
        is_last
            && self.scene.company[who.0].animal.is_none()
            && (mentions.in_paragraph.contains(&who) || is_recent() && is_alone())
    }

    pub(super) fn gender(&self, who: PersonId) -> Gender {
        self.scene.company[who.0].gender
    }

    /// "Ada, the vet,", the first time. After that a reader knows who is meant by either.
    fn introduction(&mut self, who: PersonId) -> Option<String> {
        if self.is_elsewhere(who) {
            return None;
        }
        let (name, is_first) = (&self.roll.names[who.0], self.memory.introduced.insert(who));
        let palette = self.bynames_of(&self.scene.company[who.0].name);
        let byname = self.memory.stock.fresh(palette?.plain.first().filter(|it| is_first && !it.contains(name)))?;
        let portrait = self.memory.portraits.get(&who).filter(|_| !self.viewpoint.is_piecemeal);
        if portrait.is_some_and(|it| Some(who) != self.observer && is_recognisable(&it.words.join(" "), byname)) {
            return None;
        }
        self.memory.stock.spend("byname");
        (!name.starts_with("the ")).then(|| format!("{name}, {byname},"))
    }

    /// What the observer calls someone whom the reader has met, now and then.
    fn byname(&mut self, who: PersonId) -> Option<String> {
        let is_met = self.memory.section.mentions.has_named(who);
        self.observer.filter(|&observer| observer != who && is_met && !self.viewpoint.is_piecemeal)?;
        let (person, tone) = (&self.scene.company[who.0], self.tone_towards(who));
        // "That man" is nobody in particular when there are two.
        let is_apart = |other| other == who || Some(other) == self.observer || self.gender(other) != person.gender;
        if !self.present().all(is_apart) {
            return None;
        } else if let Some(palette) = self.bynames_of(&person.name) {
            return self.authors_byname(palette.of(tone));
        } else if tone == Tone::Plain || person.animal.is_some() {
            return None;
        }
        let age = if person.body.childishness() > 0.0 { "young-" } else { "" };
        let sort = format!("{age}{}", if person.gender == Gender::Male { "man" } else { "woman" });
        self.epithet(&sort, tone, "")
    }

    fn authors_byname<'p>(&mut self, bynames: impl IntoIterator<Item = &'p String>) -> Option<String> {
        let stock = &mut self.memory.stock;
        if !stock.is_rested("byname", BETWEEN_BYNAMES) || !stock.is_rested("phrase", 1) {
            return None;
        }
        let byname = stock.fresh(bynames)?;
        stock.spend("byname");
        Some(byname.to_owned())
    }

    /// One of the library's names for a `sort` of person or thing.
    fn epithet(&mut self, sort: &str, tone: Tone, noun: &str) -> Option<String> {
        let palette =
            self.library.byname.get(sort).filter(|_| self.memory.stock.is_rested("byname", BETWEEN_EPITHETS))?;
        let pattern = self.memory.stock.fresh(palette.of(tone))?;
        self.memory.stock.spend("byname");
        filled(pattern, |_| Some(noun.to_owned()))
    }

    /// The observer's own, if the author has given them any.
    pub(super) fn bynames_of(&self, name: &str) -> Option<&'a Palette> {
        let key = name_key(name);
        let bynames = self.chronicle?.bynames.iter().filter(|byname| name_key(&byname.of) == key);
        let usable = bynames.filter(|it| !it.names.is_empty() && it.by.is_none_or(|by| Some(by) == self.observer));
        usable.max_by_key(|byname| byname.by.is_some()).map(|byname| &byname.names)
    }

    /// Adds a thing to the words that lead up to it: as "it", as "the umbrella", or as what the observer's mood makes
    /// of it, once a reader would know what is meant.
    pub(super) fn name_thing(&mut self, noun: &str, text: &mut String) {
        let (mood, thing) = (self.mood(), self.scene.set.things.iter().find(|it| same_name(&it.name, noun)));
        let (is_prop, is_door) = thing.map_or((false, false), |it| (it.grip.is_some(), !it.hinges.is_empty()));
        let Mentions { things, lately, .. } = &mut self.memory.section.mentions;
        let (is_met, is_in_mind) = (!things.insert(noun.to_owned()), lately[0] == [noun] && lately[1].is_empty());
        lately[1].push(noun.to_owned());
        if is_prop && is_in_mind && is_or_are(noun) == "is" && self.put_it(text) {
            return;
        }
        let coloured = match self.bynames_of(noun) {
            Some(all) => self.authors_byname(all.of(mood).iter().filter(|it| is_met || is_recognisable(it, noun))),
            None if is_met && !is_door && self.is_in_a_passion() => {
                self.epithet(if is_prop { "prop" } else { "fixture" }, mood, noun)
            }
            None => None,
        };
        text.push_str(&coloured.unwrap_or_else(|| format!("the {noun}")));
    }

    /// "It" goes straight after a verb or a preposition, and before the "up" of "pick up". It has no other place.
    fn put_it(&self, text: &mut String) -> bool {
        let last = text.split_whitespace().next_back().unwrap_or_default();
        let entry = self.lexicon.entry(last);
        if ["up", "out", "down", "away", "back", "over"].contains(&last) {
            *text = format!("{}it {last}", &text[..text.trim_end().len() - last.len()]);
        } else if entry.verb.is_some() || entry.is(Class::Preposition) {
            text.push_str("it");
        } else {
            return false;
        }
        true
    }

    /// A sentence of the writer's, with its people and things named as the story names them.
    pub(super) fn recast(&mut self, written: &Written) -> String {
        let mut text = String::new();
        let mut pieces = &written.pieces[..];
        if let [Piece::Person(one, _), Piece::Words(and), Piece::Person(other, Case::Name), rest @ ..] = pieces
            && and == " and "
            && matches!(rest.first(), Some(Piece::Words(words)) if words.starts_with(' '))
        {
            (text, pieces) = (self.refer_to_all(&[*one, *other], Case::Subject), rest);
        }
        for piece in pieces {
            match piece {
                Piece::Words(words) => text += words,
                &Piece::Person(who, case) => text += &self.refer(who, case),
                Piece::Thing(noun) => self.name_thing(noun, &mut text),
            }
        }
        text
    }

    /// Fills the slots of a pattern that speak of a `doer`, who has just been spoken of, and of the observer.
    pub(super) fn about(&mut self, pattern: &str, doer: PersonId) -> Option<String> {
        filled(pattern, |slot| self.party_in(slot, doer))
    }

    pub(super) fn party_in(&mut self, slot: &str, doer: PersonId) -> Option<String> {
        let case = match slot {
            "name" => return Some(self.refer(doer, Case::Subject)),
            "name's" => return Some(self.refer(doer, Case::Possessive)),
            "name-as-object" => return Some(self.refer(doer, Case::Object)),
            "observer" => Case::Subject,
            "observer's" => Case::Possessive,
            "observer-as-object" => Case::Object,
            _ => return pronoun(slot, self.gender(doer)).map(str::to_owned),
        };
        Some(self.refer(self.observer?, case))
    }
}
