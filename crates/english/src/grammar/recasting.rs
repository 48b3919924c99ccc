//! Recasts a clause that says a plain thing in a roundabout way, so that later steps meet only the plain one.

use footlights_library::words::Class;

use super::is_name;
use crate::morphology::Form;
use crate::syntax::{Aspect, Clause, Complement, Link, NounPhrase, Verb};

pub(super) fn recast<'t>(clause: &mut Clause<'t>, earlier: &[Clause<'t>]) {
    name_the_company(clause);
    make_active(clause, earlier);
    put_in_hand(clause);
}

/// "The characters are Ada and Ben" is about Ada and Ben.
fn name_the_company(clause: &mut Clause) {
    if let ([company], Some(Complement::Nouns { preposition: None, phrases })) =
        (&clause.subject[..], clause.complements.last())
        && company.head.is(Class::Company)
        && clause.has_verb(Class::Be)
        && phrases.iter().all(|phrase| is_name(phrase.head))
    {
        clause.subject = phrases.clone();
        clause.complements.clear();
    }
}

/// "The key is taken by Ada" is "Ada takes the key". The subject may be that of an `earlier` clause.
fn make_active<'t>(clause: &mut Clause<'t>, earlier: &[Clause<'t>]) {
    let is_someone = |phrase: &NounPhrase| {
        is_name(phrase.head) || phrase.head.is_any(&[Class::Person, Class::ObjectPronoun, Class::Others])
    };
    let agent = clause.complements.iter().enumerate().find_map(|(index, part)| match part {
        Complement::Nouns { preposition: Some(by), phrases } if by.word == "by" && phrases.iter().all(is_someone) => {
            Some((index, phrases.clone()))
        }
        _ => None,
    });
    let Some((index, agent)) = agent.filter(|_| clause.has_aspect(Aspect::Passive)) else { return };
    let shared = earlier.iter().rev().filter(|_| clause.link == Link::Then);
    let Some(patient) = [&*clause].into_iter().chain(shared).find(|clause| !clause.subject.is_empty()) else { return };
    let phrases = patient.subject.clone();
    clause.subject = agent;
    clause.complements.remove(index);
    clause.complements.insert(0, Complement::Nouns { preposition: None, phrases });
    clause.verb = clause.verb.take().map(|verb| Verb { form: Form::Present, aspect: Aspect::Simple, ..verb });
}

/// "Sword in hand" is "with a sword".
fn put_in_hand(clause: &mut Clause) {
    let is_things = !clause.subject.is_empty() && clause.subject.iter().all(|phrase| phrase.head.entry.is_thing());
    if let Some(held) = clause.terms.last().filter(|term| term.is(Class::Held) && is_things && clause.verb.is_none()) {
        let phrases = std::mem::take(&mut clause.subject);
        clause.complements.push(Complement::Nouns { preposition: Some(held), phrases });
    }
}
