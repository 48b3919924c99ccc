//! Commands that end by naming whom they are for: "Sit down, Mary."

use footlights_library::words::Class;

use super::noun_phrase::Position;
use super::{Parser, is_name};
use crate::morphology::Form;
use crate::syntax::NounPhrase;
use crate::term::Term;
use crate::token::Shape;

/// The terms of a command without those who are called at its end, and those people. Any other sentence is left whole.
pub(super) fn split_off_vocative<'t>(terms: &'t [Term<'t>]) -> (&'t [Term<'t>], Vec<NounPhrase<'t>>) {
    let vocative = || {
        let is_lead_in = |term: &&Term| {
            term.shape.is_punctuation() || term.is_adverb() || term.is_any(&[Class::Filler, Class::Not, Class::Then])
        };
        let verb = terms.iter().find(|term| term.form() == Some(Form::Base) || !is_lead_in(term))?;
        if verb.form() != Some(Form::Base) || verb.is_any(&[Class::Summons, Class::Cue, Class::Area]) {
            return None;
        }
        let is_call = |pair: &[Term]| pair[0].shape == Shape::Comma && !pair[1].is(Class::Filler);
        let comma = terms.windows(2).rposition(is_call).filter(|&at| terms[at].range.start > verb.range.start)?;
        let mut parser = Parser { terms, at: comma + 1 };
        let called = parser.noun_phrases(Position::Object)?;
        let is_someone = |phrase: &NounPhrase| is_name(phrase.head) || phrase.head.is(Class::Everyone);
        let is_last = terms[parser.at..].iter().all(|term| term.shape.is_punctuation() || term.is(Class::Filler));
        (is_last && called.iter().all(is_someone)).then_some((&terms[..comma], called))
    };
    vocative().unwrap_or((terms, Vec::new()))
}
