//! Parses the terms of a sentence into clauses.
//!
//! Directions are too broken for a grammar of whole sentences, so this one reads from left to right and always
//! succeeds: whatever it cannot place spoils only the clause that it is in.

mod command;
mod noun_phrase;
mod verb_group;

use footlights_library::words::{Class, Relation};

use self::noun_phrase::Position;
use crate::morphology::Form;
use crate::syntax::{Clause, Complement, Link};
use crate::term::Term;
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
        name_the_company(&mut clause);
        attach(clause, follows_name, &mut clauses);
    }
    clauses
}

/// A place in a sentence. Looking ahead is done with a copy.
#[derive(Clone, Copy)]
struct Parser<'t> {
    terms: &'t [Term<'t>],
    at: usize,
}

impl<'t> Parser<'t> {
    /// Reads the marks and words that link a clause to the one before. There is no clause after the last word.
    fn opening(&mut self, before: Option<&Clause>) -> Option<Clause<'t>> {
        let mut clause =
            Clause { link: if before.is_some() { Link::Bare } else { Link::Opening }, ..Clause::default() };
        loop {
            let term = self.peek()?;
            match (term.shape, self.link()) {
                (Shape::Comma, _) => clause.set_off = true,
                (Shape::Semicolon | Shape::Stop, _) => clause = Clause::default(),
                (_, Some(Link::Then)) if matches!(clause.link, Link::While | Link::Who | Link::Remark) => {}
                (_, Some(link)) => clause.link = link,
                _ if self.is_infinitive() => clause.unreal = true,
                _ => break,
            }
            self.at += 1;
        }
        clause.range = self.peek()?.range.clone();
        Some(clause)
    }

    /// The link that the next term makes, if it is there to join clauses.
    fn link(&self) -> Option<Link> {
        const LINKS: [(Class, Link); 5] = [
            (Class::And, Link::Then),
            (Class::Then, Link::Then),
            (Class::While, Link::While),
            (Class::Who, Link::Who),
            (Class::Remark, Link::Remark),
        ];
        let term = self.peek()?;
        let (_, link) = LINKS.into_iter().find(|&(class, _)| term.is(class))?;
        let has_other_use = term.is_any(&[Class::Preposition, Class::Determiner]);
        (!has_other_use || self.ahead(1).starts_clause()).then_some(link)
    }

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
        if term.shape.is_punctuation() || self.link().is_some() || self.is_infinitive() {
            return true;
        }
        if clause.verb.is_none() {
            return !clause.subject.is_empty() && !self.starts_predicate(clause) && self.starts_subject();
        }
        let is_participle = matches!(term.form(), Some(Form::Gerund | Form::Past))
            && !term.is_any(&[Class::Quality, Class::Filler])
            && term.entry.noun.is_none();
        is_participle || term.is_any(&[Class::Not, Class::Be, Class::Have]) || self.starts_subject()
    }

    /// Reads whatever is not a verb, taking one term at least.
    fn complement(&mut self, clause: &mut Clause<'t>) {
        let term = &self.terms[self.at];
        clause.unreal |= clause.verb.is_some() && term.is(Class::No);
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

    fn prepositional_phrase(&mut self) -> Option<Complement<'t>> {
        let preposition = self.peek().filter(|term| term.is(Class::Preposition))?;
        let mut after = self.ahead(1);
        let next = after.peek()?;
        // "Goes off R." and "comes in smiling" have particles, and what follows is not theirs.
        let stands_alone = next.area.is_some() || (next.form() == Some(Form::Gerund) && next.entry.noun.is_none());
        if preposition.is(Class::Particle) && (stands_alone || next.is(Class::SubjectPronoun)) {
            return None;
        }
        let phrases = after.noun_phrases(Position::Object)?;
        *self = after;
        Some(Complement::Nouns { preposition: Some(preposition), phrases })
    }

    /// The next term as a particle, an area or a quality, unless it starts a noun phrase.
    fn lone_word(&self, clause: &Clause) -> Option<Complement<'t>> {
        let term = self.peek()?;
        let next = self.ahead(1).peek();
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
        let is_predicate = is_existential(clause)
            && !clause.subject.is_empty()
            && (term.is(Class::Colour) || (term.is_unknown() && term.shape == Shape::Lower && !term.is_plural()));
        let is_quality = term.is_any(&[Class::Quality, Class::Degree]) || term.is_adverb() || is_predicate;
        is_quality.then_some(Complement::Quality(term))
    }

    /// Whether the subject comes next, after its verb: "Enter Ada", "there is a lamp".
    fn is_late_subject(&self, clause: &Clause) -> bool {
        let is_place = |term: &Term| term.entry.is_thing() || term.is(Class::Place);
        let next = self.ahead(0).noun_phrase(Position::Object);
        let is_summoned = awaits_subject(clause) && next.is_some_and(|phrase| !is_place(phrase.head));
        is_summoned || (clause.link != Link::Who && !clause.set_off && is_existential(clause))
    }

    /// Whether a verb comes next, with or without a subject.
    fn starts_clause(&self) -> bool {
        let is_verb = |term: &Term| term.form().is_some_and(|form| form != Form::Base) && term.entry.noun.is_none();
        self.peek().is_some_and(|term| is_verb(term) || term.is_any(&[Class::Be, Class::Have])) || self.starts_subject()
    }

    /// Whether nouns come next that have a verb of their own.
    fn starts_subject(&self) -> bool {
        let mut after = *self;
        let is_pronoun = self.peek().is_some_and(|term| term.is(Class::SubjectPronoun) && !term.is(Class::Determiner));
        let Some(first) = after.noun_phrase(Position::Subject) else { return false };
        let is_plural = first.head.is_plural() || after.skip_partner();
        is_pronoun || after.starts_finite_verb(is_plural)
    }

    /// Passes over the "and Ben" of "Ada and Ben".
    fn skip_partner(&mut self) -> bool {
        let mut after = self.ahead(1);
        let found = self.peek().is_some_and(|term| term.is(Class::And)) && after.peek().is_some_and(is_name);
        if found && after.noun_phrase(Position::Subject).is_some() {
            *self = after;
        }
        found
    }

    fn is_infinitive(&self) -> bool {
        let is_verb = |term: &Term| {
            let has_object = self.ahead(2).peek().is_some_and(|next| is_name(next) || next.is(Class::Determiner));
            let is_place = term.entry.is_thing() || term.area.is_some();
            (term.form() == Some(Form::Base) && !is_place)
                || term.word == "be"
                || (has_object && term.is_content() && term.name.is_none() && term.area.is_none())
        };
        self.peek().is_some_and(|term| term.word == "to") && self.ahead(1).peek().is_some_and(is_verb)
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

fn is_summons(clause: &Clause) -> bool {
    clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Summons))
}

fn awaits_subject(clause: &Clause) -> bool {
    is_summons(clause) && clause.subject.is_empty() && clause.link == Link::Opening
}

fn is_existential(clause: &Clause) -> bool {
    clause.verb.as_ref().is_some_and(|verb| verb.term.is(Class::Be))
}

/// Turns "the characters are Ada and Ben" round, since it is about Ada and Ben.
fn name_the_company(clause: &mut Clause) {
    if let ([company], Some(Complement::Nouns { preposition: None, phrases })) =
        (&clause.subject[..], clause.complements.last())
        && company.head.is(Class::Company)
        && is_existential(clause)
        && phrases.iter().all(|phrase| is_name(phrase.head))
    {
        clause.subject = phrases.clone();
        clause.complements.clear();
    }
}

/// Adds `clause` to those before it, settling what could not be told until it had been read.
fn attach<'t>(mut clause: Clause<'t>, follows_name: bool, clauses: &mut Vec<Clause<'t>>) {
    let is_fragment = clause.verb.is_none() && !clause.unreal && matches!(clause.link, Link::Bare | Link::Then);
    let is_names = is_fragment && !clause.subject.is_empty() && clause.subject.iter().all(|noun| is_name(noun.head));
    let main = clauses.iter_mut().rfind(|earlier| earlier.link != Link::Apposition);
    if let Some(summons) = main.filter(|main| is_names && is_summons(main)) {
        summons.range.end = clause.range.end;
        return summons.subject.append(&mut clause.subject);
    }
    let Some(before) = clauses.last_mut() else { return clauses.push(clause) };
    if is_fragment && before.verb.is_some() && clause.subject.is_empty() && is_afterthought(&clause) {
        before.range.end = clause.range.end;
        return before.complements.append(&mut clause.complements);
    }
    let is_descriptive =
        (is_fragment && !is_names) || (clause.link == Link::Bare && !clause.is_finite() && clause.has_form(Form::Past));
    if is_descriptive && ((follows_name && clause.set_off) || before.link == Link::Apposition) {
        clause.link = Link::Apposition;
    } else if clause.link == Link::Bare && !clause.set_off && is_embedded(&clause, before) {
        clause.link = Link::Remark;
    }
    // "Tries to rise and go" does neither.
    clause.unreal |= before.unreal && clause.subject.is_empty() && clause.has_form(Form::Base);
    clauses.push(clause);
}

/// Whether a fragment adds to the verb before its comma, as "with a tray" does. "To Ada" is a direction of its own.
fn is_afterthought(fragment: &Clause) -> bool {
    fragment.stray.is_none()
        && match fragment.complements.first() {
            Some(Complement::Nouns { preposition: Some(word), .. }) => word.relation() != Some(Relation::To),
            Some(Complement::Area(_)) => true,
            _ => false,
        }
}

/// Whether a clause that nothing joins on is part of the one before: "sees Ada coming", "the letter she wrote".
fn is_embedded(clause: &Clause, before: &Clause) -> bool {
    let follows_object = matches!(before.complements.last(), Some(Complement::Nouns { preposition: None, .. }));
    let stands_alone = before.verb.is_none() || before.link == Link::While || clause.unreal;
    !stands_alone && (follows_object || clause.is_finite())
}
