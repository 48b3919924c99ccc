//! Parses the terms of a sentence into clauses.
//!
//! Directions are too broken for a grammar of whole sentences, so this one reads from left to right and always
//! succeeds: whatever it cannot place spoils only the clause that it is in. It takes each word in its likeliest use,
//! unless the term says otherwise; `ambiguity` gets other readings of a sentence in that way.

mod attachment;
mod command;
mod link;
mod noun_phrase;
mod recasting;
mod verb_group;

use footlights_library::words::{Class, Relation};

use self::noun_phrase::Position;
use crate::morphology::Form;
use crate::syntax::{Clause, Complement, Link, NounPhrase};
use crate::term::{Term, Usage};
use crate::token::Shape;

pub(crate) fn parse<'t>(terms: &'t [Term<'t>]) -> Vec<Clause<'t>> {
    let (terms, called) = command::split_off_vocative(terms);
    let mut parser = Parser { terms, at: 0 };
    let mut clauses: Vec<Clause> = Vec::new();
    while let Some(mut clause) = parser.opening(clauses.last()) {
        let follows_name = terms[..parser.at].iter().rfind(|term| !term.shape.is_punctuation()).is_some_and(is_name);
        if clauses.is_empty() && !called.is_empty() {
            clause.subject.clone_from(&called);
        }
        parser.body(&mut clause);
        recasting::recast(&mut clause, &clauses);
        attachment::attach(clause, follows_name, &mut clauses);
    }
    clauses
}

/// The nouns that `terms` start with: "Ada and Ben", or the "door" of "the door opens".
pub(crate) fn leading_nouns<'t>(terms: &'t [Term<'t>]) -> Vec<NounPhrase<'t>> {
    let read = |position| {
        let mut parser = Parser { terms, at: 0 };
        let phrases = parser.noun_phrases(position)?;
        Some((phrases, parser.peek().is_none_or(|next| next.shape.is_punctuation())))
    };
    let is_all = |(phrases, ends): &(Vec<NounPhrase>, bool)| {
        *ends && phrases.iter().all(|it| it.head.form().is_none() || it.head.entry.is_thing())
    };
    read(Position::Object).filter(is_all).or_else(|| read(Position::Subject)).unwrap_or_default().0
}

/// A place in a sentence. Looking ahead is done with a copy.
#[derive(Clone, Copy)]
struct Parser<'t> {
    terms: &'t [Term<'t>],
    at: usize,
}

impl<'t> Parser<'t> {
    /// Reads a clause up to whatever starts the next. It takes one term at least.
    fn body(&mut self, clause: &mut Clause<'t>) {
        let start = self.at;
        while let Some(term) = self.peek() {
            if term.is(Class::Except)
                && clause.subject.first().is_some_and(|all| all.head.is(Class::Everyone))
                && !self.ahead(1).starts_clause()
            {
                self.at += 1;
                clause.subject[0].except = self.noun_phrases(Position::Object).unwrap_or_default();
                continue;
            }
            if term.shape == Shape::Comma && awaits_subject(clause) && self.ahead(1).peek().is_some() {
                self.at += 1;
                continue;
            }
            if self.at > start && self.ends(clause) {
                break;
            }
            if clause.verb.is_some() || !self.verb_group(clause) {
                self.complement(clause);
            }
            clause.range.end = self.terms[self.at - 1].range.end;
        }
        clause.terms = &self.terms[start..self.at];
    }

    fn ends(&self, clause: &Clause) -> bool {
        let Some(term) = self.peek() else { return true };
        if term.shape.is_punctuation() || self.link().is_some() || self.is_infinitive() || self.is_caused(clause) {
            return true;
        }
        if clause.verb.is_none() {
            return !clause.subject.is_empty() && !self.starts_predicate(clause) && self.starts_subject();
        }
        let is_participle = matches!(term.form(), Some(Form::Gerund | Form::Past))
            && !term.is_any(&[Class::Quality, Class::Filler])
            && term.entry.noun.is_none();
        let is_auxiliary = term.is_any(&[Class::Not, Class::Be, Class::Have]) && !self.is_last_word();
        is_participle || is_auxiliary || term.usage == Usage::Verb || self.starts_subject()
    }

    /// Reads whatever is not a verb, taking one term at least.
    fn complement(&mut self, clause: &mut Clause<'t>) {
        let term = &self.terms[self.at];
        clause.unreal |= clause.verb.is_some() && term.is(Class::No);
        if self.is_idle(clause) {
            self.at += 1;
            return;
        }
        if let Some(nouns) = self.prepositional_phrase() {
            return clause.complements.push(nouns);
        }
        if let Some(word) = self.lone_word(clause) {
            self.at += 1;
            return clause.complements.push(word);
        }
        let is_subject = clause.subject.is_empty() && (clause.verb.is_none() || self.is_late_subject(clause));
        let position = if is_subject && clause.verb.is_none() { Position::Subject } else { Position::Object };
        match self.noun_phrases(position) {
            Some(phrases) if is_subject => clause.subject = phrases,
            Some(phrases) => clause.complements.push(Complement::Nouns { preposition: None, phrases }),
            None => {
                self.at += 1;
                clause.unreal |= term.is(Class::Not);
                if !term.is_any(&[Class::Not, Class::Filler, Class::Do, Class::Preposition, Class::Area]) {
                    clause.stray.get_or_insert(term);
                }
            }
        }
    }

    /// Whether the next term adds nothing, as "all" does in "throws them all down".
    fn is_idle(&self, clause: &Clause) -> bool {
        let is_all = self.peek().is_some_and(|term| term.is(Class::Everyone) && term.is(Class::Determiner));
        let is_noun = |term: &Term| {
            term.is_any(&[Class::Determiner, Class::Possessive, Class::Except]) || term.entry.noun.is_some()
        };
        let has_nouns = clause.complements.iter().any(|part| matches!(part, Complement::Nouns { .. }));
        is_all && clause.verb.is_some() && has_nouns && !self.ahead(1).peek().is_some_and(is_noun)
    }

    fn prepositional_phrase(&mut self) -> Option<Complement<'t>> {
        let preposition = self.peek().filter(|term| term.usage != Usage::Alone)?;
        let mut after = self.ahead(1);
        // "R. of the table" places a thing as "beside the table" does.
        let is_side = preposition.area.is_some() && after.skip(|term| term.relation() == Some(Relation::Of));
        let next = after.peek().filter(|_| is_side || preposition.is(Class::Preposition))?;
        // "Goes off R." and "comes in smiling" have particles, and what follows is not theirs.
        let stands_alone = next.area.is_some() || (next.form() == Some(Form::Gerund) && next.entry.noun.is_none());
        let is_subject = next.is(Class::SubjectPronoun) && !next.is(Class::Determiner);
        if is_subject || (preposition.is(Class::Particle) && !is_side && stands_alone) {
            return None;
        }
        let phrases = after.noun_phrases(Position::Object)?;
        // So has "springs up terrified", though "recoils in terror" has not.
        let is_adjective = |phrase: &NounPhrase| phrase.head.is(Class::Quality) && phrase.head.entry.noun.is_none();
        let takes_feeling = preposition.relation() == Some(Relation::In) || next.is(Class::Determiner);
        if preposition.is(Class::Particle) && !takes_feeling && phrases.iter().all(is_adjective) {
            return None;
        }
        *self = after;
        Some(Complement::Nouns { preposition: Some(preposition), phrases })
    }

    /// The next term as a particle, an area or a quality, unless it starts a noun phrase.
    fn lone_word(&self, clause: &Clause) -> Option<Complement<'t>> {
        let term = self.peek().filter(|term| term.usage != Usage::Noun)?;
        let next = self.ahead(1).peek();
        // The "fall" of "lets it fall" only tells how.
        if clause.has_verb(Class::Letting) && term.form() == Some(Form::Base) {
            return Some(Complement::Quality(term));
        }
        if term.is(Class::Particle) && (clause.verb.is_some() || !term.is(Class::Quality)) {
            return Some(Complement::Particle(term));
        }
        let is_noun = |next: &Term| {
            let is_verb = next.form().is_some() && next.entry.noun.is_none();
            next.is_content() && next.name.is_none() && !is_verb && !next.is_any(&[Class::Quality, Class::Degree])
        };
        if next.is_some_and(is_noun) && !term.is_adverb() {
            return None;
        }
        if term.area.is_some() {
            // "Right behind her" is not on the right.
            let is_emphasis = term.shape == Shape::Lower && next.is_some_and(|next| next.is(Class::Particle));
            return (!is_emphasis).then_some(Complement::Area(term));
        }
        // What stands alone after "is" can only be an adjective: "the chair is rickety".
        let is_predicate = clause.has_verb(Class::Be)
            && !clause.subject.is_empty()
            && (term.is(Class::Colour) || (term.is_unknown() && term.shape == Shape::Lower && !term.is_plural()));
        // So with "lies asleep on the sofa".
        let is_condition = clause.has_verb(Class::Posing)
            && term.shape == Shape::Lower
            && (term.is_unknown() || term.is(Class::Death))
            && next.is_none_or(|next| next.shape.is_punctuation() || next.is(Class::Preposition));
        let is_quality =
            term.is_any(&[Class::Quality, Class::Degree]) || term.is_adverb() || is_predicate || is_condition;
        is_quality.then_some(Complement::Quality(term))
    }

    /// Whether the subject comes next, after its verb: "Enter Ada", "there is a lamp".
    fn is_late_subject(&self, clause: &Clause) -> bool {
        let is_place = |term: &Term| term.entry.is_thing() || term.is(Class::Place);
        let next = self.ahead(0).noun_phrase(Position::Object);
        let is_summoned = awaits_subject(clause) && next.is_some_and(|phrase| !is_place(phrase.head));
        is_summoned || (clause.link != Link::Who && !clause.set_off && clause.has_verb(Class::Be))
    }

    fn is_last_word(&self) -> bool {
        self.ahead(1).peek().is_none_or(|next| next.shape.is_punctuation())
    }

    fn skip(&mut self, is_wanted: impl Fn(&Term) -> bool) -> bool {
        let found = self.peek().is_some_and(is_wanted);
        self.at += usize::from(found);
        found
    }

    fn peek(&self) -> Option<&'t Term<'t>> {
        self.terms.get(self.at)
    }

    fn ahead(&self, terms: usize) -> Self {
        Self { at: self.at + terms, ..*self }
    }
}

fn is_name(term: &Term) -> bool {
    term.name.is_some()
}

fn awaits_subject(clause: &Clause) -> bool {
    clause.has_verb(Class::Summons) && clause.subject.is_empty() && clause.link == Link::Opening
}
