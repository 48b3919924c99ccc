//! A verb with its auxiliaries: "sits", "has not been sitting", "begins to sit".

use footlights_library::words::Class;

use super::{Parser, is_name};
use crate::morphology::Form;
use crate::syntax::{Aspect, Clause, Complement, Link, Verb};
use crate::term::{Term, Usage};

const AUXILIARIES: [Class; 4] = [Class::Be, Class::Have, Class::Do, Class::Not];

impl<'t> Parser<'t> {
    /// Reads the verb of `clause`, if it comes next.
    pub(super) fn verb_group(&mut self, clause: &mut Clause<'t>) -> bool {
        if !self.starts_predicate(clause) {
            return false;
        }
        let start = self.at;
        let mut auxiliary: Option<&Term> = None;
        while let Some(term) = self.peek() {
            if let Some(skipped) = self.outburst() {
                self.at += skipped;
            } else if term.is_any(&AUXILIARIES) {
                clause.unreal |= term.is(Class::Not);
                auxiliary = term.is_any(&[Class::Be, Class::Have]).then_some(term).or(auxiliary);
            } else if let Some(skipped) = self.leading_verb() {
                clause.unreal |= term.is(Class::Intending);
                auxiliary = None;
                self.at += skipped;
            } else if auxiliary.is_some() && self.is_witnessed() {
                // "Is heard calling" is calling.
            } else if term.is_adverb() || (self.at == start && term.is(Class::Degree) && self.leads_finite_verb()) {
                clause.complements.push(Complement::Quality(term));
            } else if auxiliary.is_some() && is_interjected(term) && self.ahead(1).is_verb_after(auxiliary, true) {
                // "Have all risen", "has meanwhile risen".
            } else if !term.is(Class::Filler) || self.is_verb_after(auxiliary, clause.unreal || self.at == start) {
                break;
            }
            self.at += 1;
        }
        if self.is_verb_after(auxiliary, true) {
            clause.verb = Some(main_verb(&self.terms[self.at], auxiliary));
            self.at += 1;
        } else if let Some(term) = auxiliary {
            let lemma = if term.is(Class::Be) { "be" } else { "have" };
            clause.verb = Some(Verb { term, lemma, form: Form::Present, aspect: Aspect::Simple });
        } else if !clause.unreal {
            // There is no telling what "she does so" does.
            clause.stray = self.terms[start..self.at].iter().find(|term| term.is(Class::Do));
        }
        self.at > start
    }

    /// Whether the next term is the verb of `clause`, or an auxiliary before it. Most verbs can be nouns as well.
    pub(super) fn starts_predicate(&self, clause: &Clause) -> bool {
        let Some(term) = self.peek() else { return false };
        if term.is(Class::Degree) && !clause.subject.is_empty() && self.leads_finite_verb() {
            return true;
        }
        // "Without", all alone, is off stage.
        let is_quality = term.is(Class::Quality) && self.is_last_word();
        let Some(form) = term.form() else { return term.is_any(&AUXILIARIES) && !is_quality };
        let has_subject = !clause.subject.is_empty();
        let next = self.ahead(1).peek();
        let next_is = |classes: &[Class]| next.is_some_and(|next| next.is_any(classes));
        let is_done_to = next_is(&[Class::Determiner, Class::Possessive, Class::ObjectPronoun, Class::ThingPronoun])
            || next.is_some_and(|next| next.name.is_some());
        let has_more = is_done_to || next_is(&[Class::Preposition, Class::Particle, Class::Area]);
        let is_joined = clause.link != Link::Opening;

        match form {
            _ if term.is(Class::Summons) || term.usage == Usage::Verb => true,
            Form::Past => !term.is_any(&[Class::Quality, Class::Filler]) || is_done_to,
            Form::Gerund if term.is(Class::Quality) => has_more,
            Form::Gerund => has_subject || has_more || term.entry.noun.is_none(),
            _ if clause.subject.last().is_some_and(|subject| subject.head.is_group()) => true,
            _ if has_subject || clause.unreal => {
                !term.is(Class::Quality) || form == Form::Present || has_more || next_is(&[Class::And])
            }
            _ if next_is(&[Class::Be, Class::Have]) || self.ahead(1).starts_plain_verb() => false,
            _ if term.is(Class::Cue) && !is_done_to => is_joined || next.is_some_and(|next| next.entry.is_thing()),
            Form::Present => !term.is_unknown() || has_more || is_joined,
            Form::Base if term.is_any(&[Class::Quality, Class::Degree, Class::Filler, Class::Area]) => is_done_to,
            Form::Base => is_done_to || is_joined || term.entry.noun.is_none(),
        }
    }

    /// Whether a verb comes next that agrees with a subject, perhaps after an adverb.
    pub(super) fn starts_finite_verb(&self, subject_is_plural: bool) -> bool {
        let is_adverb = |term: &&Term| (term.is_adverb() || term.is(Class::Filler)) && term.form().is_none();
        self.terms.iter().skip(self.at).find(|term| !is_adverb(term)).is_some_and(|term| match term.form() {
            // A word that is made a verb by force starts its clause with no subject.
            _ if term.usage == Usage::Verb && !self.terms[..self.at].last().is_some_and(is_name) => false,
            Some(Form::Present) => !subject_is_plural,
            Some(Form::Base) => subject_is_plural && !term.is_any(&[Class::Particle, Class::Quality]),
            _ => term.is_any(&[Class::Be, Class::Have, Class::Do]),
        })
    }

    /// Whether the next term is a known verb that could be nothing else, so that the term before is its subject.
    fn starts_plain_verb(&self) -> bool {
        self.peek().is_some_and(|term| {
            let is_finite = matches!(term.entry.verb, Some((_, Form::Base | Form::Present)));
            is_finite && term.is_content() && term.entry.noun.is_none() && !term.is(Class::Quality)
        })
    }

    /// If the next term only leads to another verb, as "begins" does, how many terms lie between them.
    fn leading_verb(&self) -> Option<usize> {
        let term = self.peek().filter(|term| term.is_any(&[Class::Beginning, Class::Intending]))?;
        let after = self.ahead(1);
        if after.is_infinitive() {
            return Some(1);
        }
        let leads_gerund = after.peek().is_some_and(|next| next.form() == Some(Form::Gerund));
        (leads_gerund && !term.is(Class::Light)).then_some(0)
    }

    /// Whether a verb follows the next term, as one does the "half" of "Ada half rises".
    fn leads_finite_verb(&self) -> bool {
        self.ahead(1).peek().is_some_and(|next| matches!(next.entry.verb, Some((_, Form::Present))))
    }

    /// If "bursts out" comes next and only leads to "laughing" or the like, how many terms lie after its first.
    fn outburst(&self) -> Option<usize> {
        let [bursts, out, doing, ..] = &self.terms[self.at..] else { return None };
        let is_outburst = bursts.is(Class::Bursting) && out.word == "out" && doing.form() == Some(Form::Gerund);
        is_outburst.then_some(1)
    }

    /// Whether the next term is the "heard" or "seen" before another verb.
    fn is_witnessed(&self) -> bool {
        self.peek().is_some_and(|term| term.is(Class::Perceiving) && term.form() == Some(Form::Past))
            && self.ahead(1).peek().is_some_and(|next| next.form() == Some(Form::Gerund))
    }

    fn is_verb_after(&self, auxiliary: Option<&Term>, may_be_finite: bool) -> bool {
        let Some(term) = self.peek() else { return false };
        match (term.form(), auxiliary) {
            (None, _) => false,
            (Some(_), None) => may_be_finite,
            (Some(Form::Past | Form::Gerund), Some(_)) => !term.is_any(&[Class::Quality, Class::Filler]),
            (Some(Form::Base), Some(auxiliary)) => auxiliary.is(Class::Have) || is_participle_only(term),
            (Some(Form::Present), Some(_)) => false,
        }
    }
}

fn is_interjected(term: &Term) -> bool {
    term.is_any(&[Class::Everyone, Class::SubjectPronoun, Class::Meanwhile, Class::Then])
}

/// Whether the lexicon lists the word as a verb just as it stands, as it does "seated".
fn is_participle_only(term: &Term) -> bool {
    term.word.ends_with("ed") && term.entry.noun.is_none()
}

fn main_verb<'t>(term: &'t Term<'t>, auxiliary: Option<&Term>) -> Verb<'t> {
    let form = term.form().unwrap_or(Form::Base);
    let aspect = match (auxiliary, form) {
        (None, _) => Aspect::Simple,
        (Some(_), Form::Gerund) => Aspect::Progressive,
        (Some(auxiliary), _) if auxiliary.is(Class::Have) => Aspect::Perfect,
        (Some(_), Form::Past) => Aspect::Passive,
        (Some(_), _) => Aspect::Progressive,
    };
    Verb { term, lemma: term.entry.verb.map_or(&term.word, |(lemma, _)| lemma), form, aspect }
}
