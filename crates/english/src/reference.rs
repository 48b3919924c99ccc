//! Works out who or what each noun phrase means.

use footlights_library::people::Gender;
use footlights_library::words::{Class, Frame, Relation, Words};
use footlights_script::Form;
use footlights_world::{Description, Reference};

use crate::cast::{RoleId, has_word};
use crate::lexicon::Entry;
use crate::scene::Reader;
use crate::syntax::{Clause, Complement, NounPhrase};
use crate::term::{Name, Term};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Referent {
    People(Vec<RoleId>),
    Oneself,
    EachOther,
    /// A part of the body. "Her hand" may be the actor's own, another's, or either.
    Body {
        own: bool,
        other: Option<RoleId>,
    },
    Thing(Item),
    /// A part of the stage, the floor, the audience and their like.
    Spot(Reference),
    /// A room or the like, which is off stage or is the stage.
    Place,
    /// Anything that cannot be acted on.
    Other,
}

/// A thing, as a direction speaks of it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Item {
    pub description: Description,
    pub words: String,
    pub plural: bool,
    /// The library has its noun as one for a thing. Any noun that it lacks may be one.
    pub is_known: bool,
    /// It is known to be too big to carry.
    pub is_fixed: bool,
}

/// A noun phrase of a clause, resolved.
#[derive(Debug, Clone)]
pub(crate) struct Argument<'t> {
    pub preposition: Option<&'t Term<'t>>,
    pub phrase: &'t NounPhrase<'t>,
    pub words: &'t str,
    pub referent: Referent,
}

impl Argument<'_> {
    pub fn relation(&self) -> Option<Relation> {
        let relation = self.preposition?.relation()?;
        // Whoever sits "on the left of the table" or "at Ada's side" is not on the table or on Ada.
        let head = self.phrase.head;
        let is_side = head.word == "side" || head.area.is_some_and(|area| area.across.is_some_and(|x| x != 0.0));
        let is_of_something = self.phrase.of.is_some() || self.phrase.owner.is_some();
        let is_beside = is_side && is_of_something && !matches!(self.referent, Referent::Spot(_));
        Some(if is_beside && matches!(relation, Relation::On | Relation::To) { Relation::Beside } else { relation })
    }

    /// "Her arm", "Ben's voice".
    pub fn is_part_of_someone(&self) -> bool {
        let (head, owner) = (self.phrase.head, self.phrase.owner.as_ref());
        let is_someone = |owner: &Term| owner.role().is_some() || owner.is(Class::Possessive);
        head.is_any(&[Class::Body, Class::Voice, Class::Face]) && owner.is_some_and(|owner| is_someone(owner.head))
    }

    pub fn is_direct(&self) -> bool {
        self.preposition.is_none()
    }

    pub fn people(&self) -> &[RoleId] {
        if let Referent::People(people) = &self.referent { people } else { &[] }
    }

    pub fn item(&self) -> Option<&Item> {
        if let Referent::Thing(item) = &self.referent { Some(item) } else { None }
    }
}

/// What a noun phrase is to its clause.
#[derive(Clone, Copy, PartialEq)]
enum Function {
    Subject,
    /// The object of a verb that handles things.
    Handled,
    Object,
    /// After a preposition such as "on" or "behind".
    Place,
    AfterPreposition,
}

impl Reader<'_> {
    pub(crate) fn resolve_subject<'t>(&mut self, clause: &'t Clause<'t>, text: &'t str) -> Vec<Argument<'t>> {
        let resolve = |phrase| self.argument(None, phrase, Function::Subject, &[], text);
        clause.subject.iter().map(resolve).collect()
    }

    /// The objects and prepositional phrases of a clause that is about `actors`.
    pub(crate) fn resolve_arguments<'t>(
        &mut self,
        clause: &'t Clause<'t>,
        actors: &[RoleId],
        text: &'t str,
    ) -> Vec<Argument<'t>> {
        let patterns = clause.verb.as_ref().map_or(&[][..], |verb| self.lexicon.patterns(verb.lemma));
        let is_handling = patterns.iter().any(|pattern| {
            pattern.steps.is_empty() && matches!(pattern.sense.object, Some(Frame::Thing | Frame::Gift))
        });
        let mut arguments: Vec<Argument> = Vec::new();
        for complement in &clause.complements {
            let Complement::Nouns { preposition, phrases } = complement else { continue };
            let has_object = arguments.iter().any(Argument::is_direct);
            let function = match preposition {
                Some(word) if has_object || !is_handling || !word.is(Class::Particle) => match word.relation() {
                    Some(Relation::On | Relation::Beside | Relation::Behind | Relation::InFrontOf) => Function::Place,
                    Some(Relation::With) => Function::Object,
                    _ => Function::AfterPreposition,
                },
                _ if is_handling => Function::Handled,
                _ => Function::Object,
            };
            for phrase in phrases {
                let argument = self.argument(*preposition, phrase, function, actors, text);
                // "The door on the left" is one thing.
                match (arguments.last_mut().map(|last| &mut last.referent), &argument.referent) {
                    (Some(Referent::Thing(item)), Referent::Spot(Reference::Area(area))) if !is_handling => {
                        item.description.area.get_or_insert(*area);
                    }
                    _ => arguments.push(argument),
                }
            }
        }
        arguments
    }

    /// Whoever `actors` are most likely dealing with, where a direction does not say.
    pub(crate) fn partner_of(&self, actors: &[RoleId]) -> Option<RoleId> {
        self.others(actors).find(|&role| self.presence.is_on(role))
    }

    fn argument<'t>(
        &mut self,
        preposition: Option<&'t Term<'t>>,
        phrase: &'t NounPhrase<'t>,
        function: Function,
        actors: &[RoleId],
        text: &'t str,
    ) -> Argument<'t> {
        let referent = self.resolve(phrase, function, actors, text);
        match &referent {
            // "Everyone" singles nobody out.
            Referent::People(_) if phrase.head.is(Class::Everyone) => {}
            Referent::People(people) => people.iter().rev().for_each(|&role| self.discourse.notice(role)),
            Referent::Thing(item) => {
                self.discourse.remember(item, !matches!(function, Function::Place | Function::AfterPreposition))
            }
            Referent::Other if function == Function::Handled => self.discourse.has_unknown_object = true,
            _ => {}
        }
        Argument { preposition, phrase, words: &text[phrase.range.clone()], referent }
    }

    fn resolve(&mut self, phrase: &NounPhrase, function: Function, actors: &[RoleId], text: &str) -> Referent {
        let head = phrase.head;
        // "John's shirt is green" may be the first that is heard of John, and the "he" after it means him.
        if let Some(owner) = phrase.owner.as_ref().filter(|_| function == Function::Subject)
            && let Some(role) = owner.head.role()
        {
            self.discourse.notice(role);
            self.discourse.topic = vec![role];
        }
        if let Some(name) = head.name {
            let role = self.role_named(name, &text[head.range.clone()], function);
            role.into_iter().for_each(|role| self.discourse.hear_name(role));
            return role.map_or(Referent::Other, |role| Referent::People(vec![role]));
        }
        if head.is(Class::Everyone) || head.is(Class::Others) {
            let mut left_out = if head.is(Class::Others) { self.central_figures(actors) } else { actors.to_vec() };
            left_out.extend(phrase.except.iter().filter_map(|phrase| phrase.head.role()));
            let rest = self.everyone().into_iter().filter(|role| !left_out.contains(role));
            return people(rest.collect());
        }
        match (&phrase.of, head.area) {
            // "The front of the stage" is an area, but "the front of the sofa" is the sofa.
            (Some(whole), Some(area)) if whole.head.is(Class::Here) => Referent::Spot(Reference::Area(area)),
            (Some(whole), area) if head.is(Class::Part) || area.is_some() => {
                self.resolve(whole, function, actors, text)
            }
            _ => {
                self.pronoun(head, function, actors).unwrap_or_else(|| self.common_noun(phrase, function, actors, text))
            }
        }
    }

    fn role_named(&mut self, name: Name, written: &str, function: Function) -> Option<RoleId> {
        match name {
            Name::Role(role) => Some(role),
            Name::Newcomer => self.cast.join(written),
            // Prose has no cues, so that its sentences are all there is to cast from.
            Name::Unknown if self.script.form == Form::Prose && function == Function::Subject => {
                self.cast.join(written)
            }
            Name::Unknown => None,
        }
    }

    /// `None` if `head` is not a pronoun.
    fn pronoun(&self, head: &Term, function: Function, actors: &[RoleId]) -> Option<Referent> {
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
                match self.discourse.thing_here(false, true).or(held) {
                    Some(things) => Referent::Thing(things.clone()),
                    None if pair.len() == 2 => Referent::People(pair),
                    None => Referent::Other,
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
            if discourse.topic.len() > 1 {
                return discourse.topic.clone();
            }
            let mut pair: Vec<RoleId> = near.take(1).collect();
            pair.extend(self.others(&pair.clone()).filter(|&role| self.presence.is_on(role)).take(2 - pair.len()));
            return if pair.len() > 1 { pair } else { Vec::new() };
        };
        self.best_of(near, gender).into_iter().collect()
    }

    /// Everyone but `actors` whom a pronoun could mean, the likeliest first.
    fn others<'a>(&'a self, actors: &'a [RoleId]) -> impl Iterator<Item = RoleId> + 'a {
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
    fn best_of(&self, candidates: impl Iterator<Item = RoleId>, gender: Gender) -> Option<RoleId> {
        let mut possible = candidates.filter(|&role| self.cast.gender(role).is_none_or(|known| known == gender));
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
            self.cast.speaking.iter().copied().collect()
        } else {
            on_stage.to_vec()
        }
    }

    /// Those whom "the others" are other than.
    fn central_figures(&self, actors: &[RoleId]) -> Vec<RoleId> {
        let discourse = &self.discourse;
        [actors, if discourse.named.is_empty() { &discourse.speakers } else { &discourse.named }].concat()
    }

    fn common_noun(&mut self, phrase: &NounPhrase, function: Function, actors: &[RoleId], text: &str) -> Referent {
        const SPOTS: [(Class, Reference); 4] = [
            (Class::Floor, Reference::Floor),
            (Class::Pocket, Reference::Pocket),
            (Class::Audience, Reference::Audience),
            (Class::Above, Reference::Above),
        ];
        let head = phrase.head;
        let (own, other) = self.owners(phrase, actors);
        let has_owner = phrase.owner.is_some();
        if head.is(Class::Body) && (has_owner || head.area.is_none()) {
            other.filter(|_| !own).into_iter().for_each(|role| self.discourse.notice(role));
            return Referent::Body { own, other };
        }
        if let Some((_, spot)) = SPOTS.into_iter().find(|&(class, _)| head.is(class)) {
            return Referent::Spot(spot);
        }
        if let Some(area) = head.area.or(phrase.area.filter(|_| head.is(Class::Part))) {
            return if has_owner { Referent::Other } else { Referent::Spot(Reference::Area(area)) };
        }
        if head.is(Class::Place) && head.entry.kind.is_none() {
            return Referent::Place;
        }
        if head.is(Class::Person) || (head.is(Class::Title) && head.shape.is_capitalised()) {
            return people(self.people_called(phrase, function, actors, text));
        }
        if !head.entry.is_thing() && !could_be_thing(head) {
            return Referent::Other;
        }
        let owner = if own && has_owner { actors.first().copied() } else { other };
        Referent::Thing(self.thing_meant(phrase, owner, text))
    }

    /// A thing of which only the noun is known.
    pub(crate) fn item(&self, noun: &str, entry: &Entry) -> Item {
        let thing = entry.kind.and_then(|kind| self.lexicon.library.thing.get(kind));
        Item {
            description: Description {
                noun: noun.to_owned(),
                kind: entry.kind.map(str::to_owned),
                ..Description::default()
            },
            words: noun.to_owned(),
            plural: entry.plural,
            is_known: entry.is_thing(),
            is_fixed: thing.is_some_and(|thing| !thing.is_prop()),
        }
    }

    /// Whether a phrase takes it as known who or what is meant: "the key", "her key".
    pub(crate) fn is_definite(&self, phrase: &NounPhrase, text: &str) -> bool {
        let article = text[phrase.range.clone()].split(' ').next().unwrap_or_default().to_lowercase();
        phrase.owner.is_some() || self.lexicon.entry(&article).is(Class::Definite)
    }

    /// Whom `speakers` most likely call by `title`, if that could be theirs.
    pub(crate) fn bearer_of(&self, title: &str, speakers: &[RoleId]) -> Option<RoleId> {
        let role = self.discourse.addressee.or_else(|| self.others(speakers).next())?;
        let genders = self.lexicon.library.gender_of(title).zip(self.cast.gender(role));
        genders.is_none_or(|(titled, own)| titled == own).then_some(role)
    }

    /// Those meant by "his mother" or "the two girls", where there is no doubt.
    fn people_called(&self, phrase: &NounPhrase, function: Function, actors: &[RoleId], text: &str) -> Vec<RoleId> {
        let noun = phrase.head.noun();
        if !self.is_definite(phrase, text) {
            return Vec::new();
        }
        let is_called = |role: &RoleId| {
            let looks = self.looks.get(role).map_or(&[][..], Vec::as_slice);
            self.cast.is_called(*role, noun) || looks.iter().take(MOST_CANDIDATES).any(|phrase| has_word(phrase, noun))
        };
        if !phrase.head.is_plural() {
            let called = self.others(actors).find(is_called);
            return called.or_else(|| self.likeliest_called(phrase, function, actors)).into_iter().collect();
        }
        let gender = self.lexicon.library.gender_of(noun).filter(|_| phrase.modifiers.is_empty());
        let alike: Vec<_> = self
            .others(actors)
            .filter(|&role| self.presence.is_on(role) && gender.is_some() && self.cast.gender(role) == gender)
            .collect();
        if alike.len() == 2 { alike } else { Vec::new() }
    }

    /// Whom "her father" or "the woman" must mean in a play, where nobody is on stage but the cast.
    fn likeliest_called(&self, phrase: &NounPhrase, function: Function, actors: &[RoleId]) -> Option<RoleId> {
        let is_anyone = phrase.head.is(Class::Anyone) && phrase.modifiers.iter().all(|word| word.is(Class::Another));
        let is_open = self.script.form != Form::Screenplay && (phrase.owner.is_some() || is_anyone);
        let gender = self.lexicon.library.gender_of(phrase.head.noun()).filter(|_| is_open)?;
        let owner = phrase.owner.as_ref().and_then(|owner| owner.head.role());
        let is_like = |role: &RoleId| self.presence.is_on(*role) && self.cast.gender(*role) == Some(gender);
        let mut alike = self.others(actors).filter(is_like).filter(|&role| Some(role) != owner);
        // As a subject, "her father" may well be on his way in.
        alike.next().filter(|_| function != Function::Subject || (is_anyone && alike.next().is_none()))
    }

    /// Whether what `phrase` names could be the actors' own, and who else's it could be.
    pub(crate) fn owners(&self, phrase: &NounPhrase, actors: &[RoleId]) -> (bool, Option<RoleId>) {
        let Some(owner) = &phrase.owner else { return (true, None) };
        if let Some(role) = owner.head.role() {
            return if actors.contains(&role) { (true, None) } else { (false, Some(role)) };
        }
        let Some(possessive) = owner.head.entry.as_a(Class::Possessive) else { return (false, None) };
        let Some(gender) = possessive.gender else { return (true, None) };
        let own = actors.iter().any(|&actor| self.cast.gender(actor).is_none_or(|known| known == gender));
        (own, self.best_of(self.others(actors), gender))
    }
}

/// However large the cast, a pronoun means one of the first few people to come to mind.
const MOST_CANDIDATES: usize = 64;

fn people(people: Vec<RoleId>) -> Referent {
    if people.is_empty() { Referent::Other } else { Referent::People(people) }
}

/// Whether a noun that is not listed as a thing's might be one.
fn could_be_thing(noun: &Term) -> bool {
    const ABSTRACT_ENDINGS: [&str; 7] = ["ness", "tion", "sion", "ity", "ence", "ance", "ing"];
    let is_word = noun.word.starts_with(char::is_alphabetic);
    let is_only_a_verb = noun.entry.verb.is_some() && noun.entry.noun.is_none() && !noun.is(Class::Quality);
    is_word
        && (noun.is_unknown() || is_only_a_verb)
        && !ABSTRACT_ENDINGS.iter().any(|ending| noun.noun().ends_with(ending))
}
