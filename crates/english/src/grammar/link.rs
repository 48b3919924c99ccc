//! Where one clause ends and the next begins, and what ties them.

use footlights_library::words::Class;

use super::noun_phrase::Position;
use super::{Parser, is_name};
use crate::morphology::Form;
use crate::syntax::{Clause, Complement, Link};
use crate::term::Term;
use crate::token::Shape;

const LINKS: [(Class, Link); 10] = [
    (Class::And, Link::Then),
    (Class::Then, Link::Then),
    (Class::When, Link::Then),
    (Class::After, Link::Then),
    (Class::Before, Link::Then),
    (Class::While, Link::While),
    (Class::Meanwhile, Link::While),
    (Class::Who, Link::Who),
    (Class::Which, Link::Who),
    (Class::Remark, Link::Remark),
];

impl<'t> Parser<'t> {
    /// Reads the marks and words that link a clause to the one before. There is no clause after the last word.
    pub(super) fn opening(&mut self, before: Option<&Clause>) -> Option<Clause<'t>> {
        let mut clause =
            Clause { link: if before.is_some() { Link::Bare } else { Link::Opening }, ..Clause::default() };
        if before.is_some_and(|before| self.is_caused(before)) {
            self.skip(|term| term.word == "to");
            clause.link = Link::Who;
        }
        loop {
            let term = self.peek()?;
            match (term.shape, self.link()) {
                (Shape::Comma, _) => clause.set_off = true,
                (Shape::Semicolon | Shape::Stop, _) => clause = Clause::default(),
                (_, Some(Link::Then)) if matches!(clause.link, Link::While | Link::Who | Link::Remark) => {}
                (_, Some(Link::Who)) if term.is(Class::Preposition) => clause.fronted = Some(term),
                (_, Some(link)) => (clause.link, clause.opener) = (link, Some(term)),
                _ if self.is_infinitive() => clause.unreal = true,
                _ if self.is_viewpoint() => self.at += 1,
                // "On seeing Ben" is no more than "seeing Ben".
                _ if term.is(Class::Preposition) && self.ahead(1).is_gerund() && self.ahead(2).starts_object() => {}
                _ => break,
            }
            self.at += 1;
        }
        clause.range = self.peek()?.range.clone();
        Some(clause)
    }

    /// The link that the next term makes, if it is there to join clauses.
    pub(super) fn link(&self) -> Option<Link> {
        let (term, after) = (self.peek()?, self.ahead(1));
        if term.is(Class::Preposition) && after.peek().is_some_and(|next| next.is(Class::Which)) {
            return Some(Link::Who);
        }
        let Some((_, link)) = LINKS.into_iter().find(|&(class, _)| term.is(class)) else {
            // "Thinks of leaving it" and "cross at being kept" tell of nothing that is done.
            let is_auxiliary = |next: &Term| next.is_any(&[Class::Be, Class::Have]) && next.word.ends_with("ing");
            let leads_verb =
                (after.is_gerund() && self.ahead(2).starts_object()) || after.peek().is_some_and(is_auxiliary);
            return (term.is(Class::Preposition) && !term.is(Class::Particle) && leads_verb).then_some(Link::Remark);
        };
        let has_other_use = term.is_any(&[Class::Preposition, Class::Determiner]);
        (!has_other_use || after.starts_clause()).then_some(link)
    }

    /// Whether what comes next is what the object of `clause` is made to do: "forces Ben | to sit".
    pub(super) fn is_caused(&self, clause: &Clause) -> bool {
        let Some(Complement::Nouns { preposition: None, phrases }) = clause.complements.last() else { return false };
        let is_someone = |head: &Term| is_name(head) || head.is_any(&[Class::ObjectPronoun, Class::Person]);
        let is_verb = |term: &Term| term.form() == Some(Form::Base) && term.is_content();
        clause.has_verb(Class::Causing)
            && !clause.unreal
            && phrases.iter().all(|phrase| is_someone(phrase.head))
            && (self.is_infinitive() || self.peek().is_some_and(is_verb))
    }

    /// Whether a screenplay's "we see" comes next, before someone whom it brings into view.
    fn is_viewpoint(&self) -> bool {
        let [we, see, someone, ..] = &self.terms[self.at..] else { return false };
        we.is(Class::Outsider) && see.is(Class::Perceiving) && !see.is(Class::Hearing) && is_name(someone)
    }

    fn is_gerund(&self) -> bool {
        self.peek().is_some_and(|term| term.form() == Some(Form::Gerund) && term.entry.noun.is_none())
    }

    pub(super) fn starts_object(&self) -> bool {
        use Class::*;
        let classes = [Determiner, Possessive, ObjectPronoun, ThingPronoun, Reflexive];
        self.peek().is_some_and(|term| is_name(term) || term.is_any(&classes))
    }

    /// Whether a verb comes next, with or without a subject.
    pub(super) fn starts_clause(&self) -> bool {
        let is_verb = |term: &Term| term.form().is_some_and(|form| form != Form::Base) && term.entry.noun.is_none();
        self.peek().is_some_and(|term| is_verb(term) || term.is_any(&[Class::Be, Class::Have])) || self.starts_subject()
    }

    /// Whether nouns come next that have a verb of their own.
    pub(super) fn starts_subject(&self) -> bool {
        let mut after = *self;
        let is_pronoun = self.peek().is_some_and(|term| term.is(Class::SubjectPronoun) && !term.is(Class::Determiner));
        let Some(first) = after.noun_phrase(Position::Subject) else { return false };
        let is_plural = first.head.is_plural() || after.skip_partner();
        // A crowd "cheers" as well as "cheer".
        is_pronoun || after.starts_finite_verb(is_plural) || (first.head.is_group() && after.starts_finite_verb(false))
    }

    /// Passes over the "and Ben" of "Ada and Ben".
    pub(super) fn skip_partner(&mut self) -> bool {
        let mut after = self.ahead(1);
        let found = self.peek().is_some_and(|term| term.is(Class::And)) && after.peek().is_some_and(is_name);
        if found && after.noun_phrase(Position::Subject).is_some() {
            *self = after;
        }
        found
    }

    pub(super) fn is_infinitive(&self) -> bool {
        let is_verb = |term: &Term| {
            let has_object = self.ahead(2).peek().is_some_and(|next| is_name(next) || next.is(Class::Determiner));
            // "Goes to table" has no article, but "to water the flowers" has an object.
            let is_place = term.entry.is_thing() || term.area.is_some() || term.is(Class::Place);
            (term.form() == Some(Form::Base) && !is_place)
                || term.word == "be"
                || (has_object && term.is_content() && term.name.is_none() && term.area.is_none())
        };
        self.peek().is_some_and(|term| term.word == "to") && self.ahead(1).peek().is_some_and(is_verb)
    }
}
