//! What a pronoun means, by gender, by number and by who or what is most in mind.

use footlights_library::people::Gender;
use footlights_library::words::{Class, Words};

use super::{Function, MOST_CANDIDATES, Referent, people};
use crate::cast::RoleId;
use crate::scene::Reader;
use crate::term::Term;

impl Reader<'_> {
    /// `None` if `head` is not a pronoun.
    pub(super) fn pronoun(&self, head: &Term, function: Function, actors: &[RoleId]) -> Option<Referent> {
        let thing = |plural| {
            let here = self.discourse.thing_here(function == Function::Place, plural);
            let before = || self.discourse.thing_before(actors.first().copied(), plural, function == Function::Handled);
            let reaches_back = function == Function::Handled || (function != Function::Subject && !plural);
            here.or_else(|| before().filter(|_| reaches_back)).cloned().map(Referent::Thing)
        };
        if head.is(Class::Reflexive) {
            return Some(Referent::Oneself);
        }
        if head.is(Class::Reciprocal) {
            return Some(Referent::EachOther);
        }
        if head.is(Class::ThingPronoun) {
            return Some(thing(false).unwrap_or(Referent::Other));
        }
        if head.is(Class::Another) {
            let known = if function == Function::Subject { self.central_figures(&[]) } else { actors.to_vec() };
            let other = || people(self.partner_of(&known[..known.len().min(1)]).into_iter().collect());
            return Some(if function == Function::Handled { Referent::Other } else { other() });
        }
        if head.is_any(&[Class::Former, Class::Latter]) {
            let role = self.discourse.order.iter().rev().nth(usize::from(head.is(Class::Former)));
            return Some(people(role.copied().into_iter().collect()));
        }
        if let Some(pronoun) = head.entry.as_a(Class::SubjectPronoun) {
            return Some(people(self.subject_meant_by(pronoun)));
        }
        let pronoun = head.entry.as_a(Class::ObjectPronoun)?;
        Some(match pronoun.gender {
            Some(gender) => people(self.best_of(self.others(actors), gender).into_iter().collect()),
            None if function == Function::Handled => thing(true).unwrap_or(Referent::Other),
            None => {
                let held = actors.first().and_then(|actor| self.discourse.held.get(actor));
                let held = held.filter(|item| item.plural && function == Function::Object);
                let pair: Vec<_> = self.others(actors).filter(|&role| self.presence.is_on(role)).take(2).collect();
                match (self.discourse.thing_here(false, true).or(held), self.group_in_mind(actors)) {
                    (Some(things), _) => Referent::Thing(things.clone()),
                    (None, Some(group)) => Referent::People(vec![group]),
                    (None, None) if pair.len() == 2 => Referent::People(pair),
                    (None, None) => Referent::Other,
                }
            }
        })
    }

    fn subject_meant_by(&self, pronoun: &Words) -> Vec<RoleId> {
        let discourse = &self.discourse;
        // In a speech, "To Ben, as she sits" is the speaker sitting.
        let is_speakers = discourse.topic.is_empty() && self.delivery.is_some();
        let topic = if is_speakers { &discourse.speakers } else { &discourse.topic };
        let near = topic.iter().copied().chain(self.others(topic));
        let Some(gender) = pronoun.gender else {
            if discourse.has_plural_stranger {
                return Vec::new();
            }
            if discourse.topic.len() > 1 || discourse.topic.iter().any(|role| role.is_group()) {
                return discourse.topic.clone();
            }
            let group = self.group_in_mind(&[]);
            if let Some(group) = group.filter(|_| discourse.is_of_group || discourse.is_of_member()) {
                return vec![group];
            }
            let mut pair: Vec<RoleId> = near.take(1).collect();
            pair.extend(self.others(&pair.clone()).filter(|&role| self.presence.is_on(role)).take(2 - pair.len()));
            return if pair.len() > 1 { pair } else { group.into_iter().collect() };
        };
        self.best_of(near, gender).into_iter().collect()
    }

    /// Everyone but `actors` whom a pronoun could mean, the likeliest first.
    pub(super) fn others<'a>(&'a self, actors: &'a [RoleId]) -> impl Iterator<Item = RoleId> + 'a {
        let discourse = &self.discourse;
        let in_speech = discourse.speakers.iter().chain(&discourse.addressee).filter(|_| self.delivery.is_some());
        let near = discourse.named.iter().chain(in_speech);
        let recent = discourse.recent.iter().filter(|&&role| self.presence.is_on(role));
        let unseen = self.cast.speaking.iter().filter(|&&role| !self.presence.must_enter(role));
        let all = near.chain(recent).chain(self.presence.on_stage()).chain(&discourse.recent).chain(unseen);
        let mut given = Vec::new();
        all.copied().take(MOST_CANDIDATES).filter(move |role| {
            let is_new = !actors.contains(role) && !given.contains(role);
            given.push(*role);
            is_new
        })
    }

    /// The first of `candidates` to have `gender`, unless one whose gender is unknown comes well before.
    pub(super) fn best_of(&self, candidates: impl Iterator<Item = RoleId>, gender: Gender) -> Option<RoleId> {
        let mut possible =
            candidates.filter(|role| !role.is_group()).filter(|&role| self.could_be_of(role, Some(gender)));
        let first = possible.next()?;
        let is_known = |role: &RoleId| self.cast.gender(*role).is_some();
        let second = possible.take(2).find(|role| is_known(role) && self.presence.is_on(*role));
        let is_topic =
            self.discourse.topic == [first] || (self.delivery.is_some() && self.discourse.speakers == [first]);
        Some(if is_known(&first) || is_topic { first } else { second.unwrap_or(first) })
    }

    /// Those on stage; or before anyone has been seen, those who are going to speak.
    pub(crate) fn everyone(&self) -> Vec<RoleId> {
        let on_stage = self.presence.on_stage();
        if self.presence.company().is_empty() {
            self.cast.speaking.iter().copied().chain(self.groups_on_stage()).collect()
        } else {
            on_stage.iter().copied().chain(self.groups_on_stage()).collect()
        }
    }

    /// Those whom "the others" are other than.
    pub(super) fn central_figures(&self, actors: &[RoleId]) -> Vec<RoleId> {
        let discourse = &self.discourse;
        [actors, if discourse.named.is_empty() { &discourse.speakers } else { &discourse.named }].concat()
    }

    /// Whoever `actors` are most likely dealing with, where a direction does not say.
    pub(crate) fn partner_of(&self, actors: &[RoleId]) -> Option<RoleId> {
        self.others(actors).find(|&role| self.presence.is_on(role))
    }
}
