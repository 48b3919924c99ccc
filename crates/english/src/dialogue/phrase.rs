//! Finds all that a noun phrase could mean in the scene.

use std::ops::Range;

use footlights_library::people::Gender;
use footlights_library::words::Class;
use footlights_world::{PersonId, Target, ThingId, same_name};

use super::words::Word;
use super::{Prompter, Recollection};
use crate::token::APOSTROPHE_S;

/// A noun phrase, and the words after it.
#[derive(Debug, Clone)]
pub(super) struct Phrase<'w, 'l> {
    /// Empty if nothing fits it.
    pub fits: Vec<Target>,
    /// Bytes of the line.
    pub range: Range<usize>,
    pub head: &'w Word<'l>,
    /// It is meant to pick out just one: "the chair", but not "a chair" or "the chairs".
    pub is_particular: bool,
    pub rest: &'w [Word<'l>],
}

/// A line that is being made out.
#[derive(Clone, Copy)]
pub(super) struct Context<'c> {
    pub line: &'c str,
    pub recollection: &'c Recollection,
}

impl Prompter<'_> {
    /// The phrase that `words` start with, not counting any "by the door" after its noun.
    pub(super) fn phrase<'w, 'l>(&self, words: &'w [Word<'l>], context: Context) -> Option<Phrase<'w, 'l>> {
        let (first, rest) = words.split_first()?;
        let described = match self.owner(words, context) {
            Some((owner, rest)) => self.description(rest, true).map(|phrase| self.owned(phrase, owner)),
            None if !first.names.is_empty() => None,
            None if first.is(Class::Determiner) || first.text == "any" => {
                self.description(rest, first.is(Class::Definite))
            }
            None => self.description(words, false),
        };
        let alone = || {
            let fits = self.meant_by(first, context)?;
            let is_particular =
                !first.is(Class::Everyone) && !matches!(&*first.text, "they" | "them" | "anyone" | "anybody");
            Some(Phrase { fits, range: first.range.clone(), head: first, is_particular, rest })
        };
        described.map(|phrase| Phrase { range: first.range.start..phrase.range.end, ..phrase }).or_else(alone)
    }

    /// Takes in a following "by the door" or "at stage left", if it is true of anything that fits.
    pub(super) fn narrowed<'w, 'l>(&self, phrase: Phrase<'w, 'l>, context: Context) -> Phrase<'w, 'l> {
        let place = self.place(phrase.rest, context).filter(|_| phrase.head.names.is_empty());
        let Some((place, rest)) = place else { return phrase };
        let fits: Vec<_> = phrase.fits.iter().copied().filter(|&target| self.holds(&place, target)).collect();
        let last = &phrase.rest[phrase.rest.len() - rest.len() - 1];
        if fits.is_empty() {
            phrase
        } else {
            Phrase { fits, range: phrase.range.start..last.range.end, rest, ..phrase }
        }
    }

    /// "Ada's" or "her", and the words after that.
    pub(super) fn owner<'w, 'l>(&self, words: &'w [Word<'l>], context: Context) -> Option<(PersonId, &'w [Word<'l>])> {
        match words {
            [name, clitic, rest @ ..] if clitic.text == APOSTROPHE_S => Some((*name.names.first()?, rest)),
            [word, rest @ ..] => Some((self.recalled(word.entry.as_a(Class::Possessive)?.gender, context)?, rest)),
            [] => None,
        }
    }

    /// What a name or a pronoun means.
    fn meant_by(&self, word: &Word, context: Context) -> Option<Vec<Target>> {
        if !word.names.is_empty() {
            return Some(word.names.iter().map(|&who| Target::Person(who)).collect());
        }
        let on_stage = self.people().filter(|&who| self.stance(who).is_some()).map(Target::Person);
        match word.entry.as_a(Class::SubjectPronoun).or(word.entry.as_a(Class::ObjectPronoun)) {
            Some(pronoun) if !pronoun.plural => {
                Some(self.recalled(pronoun.gender, context).map(Target::Person).into_iter().collect())
            }
            Some(_) => Some(on_stage.collect()),
            None if word.is(Class::Everyone) || matches!(&*word.text, "anyone" | "anybody") => Some(on_stage.collect()),
            None if word.text == "it" => {
                let is_it = |&thing: &Target| Some(self.name(thing)) == context.recollection.thing;
                Some(self.things().map(Target::Thing).find(is_it).into_iter().collect())
            }
            None => (word.is_capitalised && word.range.start > 0).then(Vec::new),
        }
    }

    /// The last of this gender to be spoken of, or else the only one.
    fn recalled(&self, gender: Option<Gender>, context: Context) -> Option<PersonId> {
        let company = &self.scene.company;
        let suited: Vec<_> = self.people().filter(|who| gender.is_none_or(|it| company[who.0].gender == it)).collect();
        let mut latest = context.recollection.people.iter();
        let recalled = latest.find_map(|name| suited.iter().copied().find(|who| &company[who.0].name == name));
        recalled.or(suited.first().copied().filter(|_| suited.len() == 1))
    }

    /// Adjectives and a noun.
    fn description<'w, 'l>(&self, words: &'w [Word<'l>], is_definite: bool) -> Option<Phrase<'w, 'l>> {
        let is_noun = |word: &Word| {
            word.entry.is_thing()
                || word.is(Class::Person)
                || word.is(Class::Audience)
                || !word.names.is_empty()
                || matches!(&*word.text, "one" | "actor" | "actors" | "character" | "characters" | "thing" | "things")
                || self.things().any(|thing| self.is_called(thing, word))
        };
        let is_adjective = |word: &Word| {
            let classes = [Class::Preposition, Class::Be, Class::Determiner, Class::And];
            word.is(Class::Area) || (!classes.iter().any(|&class| word.is(class)) && word.entry.verb.is_none())
        };
        let first_noun =
            words.iter().position(|word| (is_noun(word) && !word.is(Class::Colour)) || !is_adjective(word))?;
        // "The red book cover" ends at its last noun, but "the chair stands" has come to its verb.
        let more = words[first_noun + 1..].iter().take_while(|word| word.entry.is_thing() && is_adjective(word));
        let at = first_noun + more.take_while(|word| !word.is(Class::Colour) && word.names.is_empty()).count();
        let head = Some(&words[at]).filter(|_| is_noun(&words[first_noun]))?;

        let people = self.people().map(Target::Person);
        let all = self.things().map(Target::Thing).chain(people).chain([Target::Audience]);
        let mut fits: Vec<_> = all.filter(|&target| self.is_a(target, head)).collect();
        for adjective in &words[..at] {
            fits = self.qualified(fits, adjective);
        }
        // What the writer has named comes before what was only put there to dress the set.
        let is_named = |target: &Target| matches!(target, &Target::Thing(thing) if self.thing(thing).named);
        let is_particular = is_definite && !head.entry.plural;
        if is_particular && fits.iter().any(is_named) {
            fits.retain(is_named);
        }
        Some(Phrase { fits, range: words[0].range.start..head.range.end, head, is_particular, rest: &words[at + 1..] })
    }

    pub(super) fn is_a(&self, target: Target, noun: &Word) -> bool {
        let singular = noun.entry.noun.unwrap_or(&noun.text);
        match target {
            Target::Thing(thing) => matches!(singular, "one" | "thing" | "things") || self.is_called(thing, noun),
            Target::Person(who) if !noun.names.is_empty() => noun.names.contains(&who),
            Target::Person(who) => {
                let person = &self.scene.company[who.0];
                let is_anyone = ["person", "actor", "character"].contains(&singular.trim_end_matches('s'));
                let is_of_folk = self.library.folk_called(singular).is_some_and(|folk| {
                    let is_of_age = folk.age.is_none_or(|[_, oldest]| oldest > 20.0 || person.body.age < oldest + 4.0);
                    let is_general = folk.calling.is_none() && !folk.kin && !folk.title;
                    is_general && is_of_age && folk.gender(singular).is_none_or(|gender| gender == person.gender)
                });
                is_anyone || is_of_folk || person.name.to_lowercase().split(' ').any(|word| word == singular)
            }
            _ => noun.is(Class::Audience),
        }
    }

    /// A desk chair is a chair, and a settee a sofa.
    fn is_called(&self, id: ThingId, noun: &Word) -> bool {
        let (thing, singular) = (self.thing(id), noun.entry.noun.unwrap_or(&noun.text));
        let is_own_word =
            [singular, &noun.text].iter().any(|&word| same_name(&thing.name, word) || self.head(id) == word);
        let is_named_so = || self.scene.set.things.iter().any(|other| other.name == singular);
        is_own_word || (noun.entry.kind == Some(&thing.kind) && !is_named_so())
    }

    /// Those of `fits` that an adjective is true of. One that tells nothing leaves them all.
    fn qualified(&self, mut fits: Vec<Target>, adjective: &Word) -> Vec<Target> {
        let extreme = |measure: &dyn Fn(Target) -> f32| {
            fits.iter().copied().max_by(|&one, &other| measure(one).total_cmp(&measure(other))).into_iter().collect()
        };
        if let Some(area) = adjective.entry.area() {
            // "The upstage chair" is the one that is further up, wherever both are.
            let way = glam::Vec2::new(area.across.unwrap_or(0.0), area.up.unwrap_or(0.0));
            let along = |point: glam::Vec2| if way == glam::Vec2::ZERO { -point.length() } else { point.dot(way) };
            return extreme(&|target| self.extent(target).map_or(f32::MIN, |extent| along(extent.centre)));
        }
        if let Some(sign) = self.size_of(adjective) {
            return extreme(&|target| sign * self.bulk(target));
        }
        fits.retain(|&target| self.has_quality(target, adjective) != Some(false));
        fits
    }

    /// Someone's chair is the one that they sit on, and their book the one that they have.
    fn owned<'w, 'l>(&self, mut phrase: Phrase<'w, 'l>, owner: PersonId) -> Phrase<'w, 'l> {
        let is_theirs = |target: &Target| {
            let &Target::Thing(thing) = target else { return false };
            self.whereabouts(thing).keeper() == Some(owner)
                || self.support(Target::Person(owner)) == Some(thing)
                || self.thing(thing).carried_by.as_ref() == Some(&self.scene.company[owner.0].name)
        };
        if phrase.fits.iter().any(is_theirs) {
            phrase.fits.retain(is_theirs);
        }
        phrase
    }

    /// 1 for a word for what is big, and -1 for what is small.
    pub(super) fn size_of(&self, word: &Word) -> Option<f32> {
        let mut epithets = self.library.epithet.values().filter(|epithet| epithet.words.has(&word.text));
        epithets.find_map(|epithet| epithet.stature).map(|stature| (stature - 0.5).signum())
    }

    pub(super) fn bulk(&self, target: Target) -> f32 {
        match target {
            Target::Person(who) => self.scene.company[who.0].body.height,
            Target::Thing(thing) => self.thing(thing).size.element_product(),
            _ => 0.0,
        }
    }
}
