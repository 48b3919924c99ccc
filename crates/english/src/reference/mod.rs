//! Works out who or what each noun phrase means.

mod near_name;
mod person;
mod pronoun;

use footlights_library::words::{Class, Frame, Relation};
use footlights_script::Form;
use footlights_world::{Description, Reference};

use crate::cast::RoleId;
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
        let is_someone = |owner: &Term| owner.name.is_some() || owner.is(Class::Possessive);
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
    /// After the "to" of a verb of giving, or after "at".
    Receiver,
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
        let is_giving = patterns.iter().any(|it| it.steps.is_empty() && it.sense.object == Some(Frame::Gift));
        // The "him" whom Ada watches is not the one who came with her.
        let party = [actors, &self.discourse.escorts].concat();
        let mut arguments: Vec<Argument> = Vec::new();
        for complement in &clause.complements {
            let Complement::Nouns { preposition, phrases } = complement else { continue };
            let has_object = arguments.iter().any(Argument::is_direct);
            let function = match preposition {
                Some(word) if has_object || !is_handling || !word.is(Class::Particle) => match word.relation() {
                    Some(Relation::On | Relation::Beside | Relation::Behind | Relation::InFrontOf) => Function::Place,
                    Some(Relation::With) => Function::Object,
                    Some(Relation::To) if is_giving || word.word == "at" => Function::Receiver,
                    _ => Function::AfterPreposition,
                },
                _ if is_handling => Function::Handled,
                _ => Function::Object,
            };
            for phrase in phrases {
                let is_watched = clause.has_verb(Class::Perceiving) && phrase.head.is(Class::ObjectPronoun);
                let argument =
                    self.argument(*preposition, phrase, function, if is_watched { &party } else { actors }, text);
                if preposition.is_some_and(|word| word.is(Class::Escort)) {
                    self.discourse.escorts = argument.people().to_vec();
                }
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

    /// Who or what the camera is pointed at. Nobody joins the cast for it who would not as the object of a verb.
    pub(crate) fn resolve_seen<'t>(&mut self, phrase: &'t NounPhrase<'t>, text: &'t str) -> Argument<'t> {
        self.argument(None, phrase, Function::Object, &[], text)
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
            // A word that is not known and has no article is too doubtful to be what "it" means.
            Referent::Thing(item) if !item.is_known && phrase.head.is_unknown() && phrase.is_bare() => {}
            Referent::Thing(item) => self
                .discourse
                .remember(item, matches!(function, Function::Subject | Function::Handled | Function::Object)),
            Referent::Other if function == Function::Handled => self.discourse.has_unknown_object = true,
            _ => {}
        }
        Argument { preposition, phrase, words: &text[phrase.range.clone()], referent }
    }

    fn resolve(&mut self, phrase: &NounPhrase, function: Function, actors: &[RoleId], text: &str) -> Referent {
        let head = phrase.head;
        // "John's shirt is green" may be the first that is heard of John, and the "he" after it means him.
        if let Some(owner) = phrase.owner.as_ref().filter(|_| function == Function::Subject)
            && let Some(name) = owner.head.name
            && let Some(role) = self.role_named(name, &text[owner.head.range.clone()], function)
        {
            self.discourse.notice(role);
            self.discourse.topic = vec![role];
        }
        if let Some(name) = head.name {
            let role = self.role_named(name, &text[head.range.clone()], function);
            role.into_iter().filter(|role| !role.is_group()).for_each(|role| self.discourse.hear_name(role));
            return role.map_or(Referent::Other, |role| Referent::People(vec![role]));
        }
        if head.is(Class::Everyone) || head.is(Class::Others) {
            let mut left_out = if head.is(Class::Others) { self.central_figures(actors) } else { actors.to_vec() };
            left_out.extend(phrase.except.iter().filter_map(|phrase| phrase.head.role()));
            let is_left_out = |role: &RoleId| {
                let mut named = phrase.except.iter().filter_map(|phrase| phrase.head.name);
                left_out.contains(role)
                    || named.any(|name| matches!(name, Name::Group(it) if self.are_one_group(it, *role)))
            };
            let rest = self.everyone().into_iter().filter(|role| !is_left_out(role));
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
            Name::Role(role) | Name::Group(role) => Some(role),
            Name::Newcomer => self.cast.join(written),
            // Prose has no cues, so that its sentences are all there is to cast from. One may go "to London".
            Name::Unknown if self.script.form == Form::Prose => {
                matches!(function, Function::Subject | Function::Object | Function::Receiver)
                    .then(|| self.cast.join(written))?
            }
            Name::Unknown => None,
        }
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
        // With no article before it, a word that is known as a verb is one: "the book slips to the floor".
        let is_a_verb = head.entry.verb.is_some() && phrase.range.start == head.range.start;
        if !head.entry.is_thing() && (is_a_verb || !could_be_thing(head)) {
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
