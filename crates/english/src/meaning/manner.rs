//! Gathers how a thing is done from the adverbs, adjectives and nouns of its clause.

use footlights_library::stagecraft::Register;
use footlights_library::words::{Class, Relation};
use footlights_world::Manner;

use super::Statement;
use crate::morphology::Form;
use crate::reference::{Argument, Referent};
use crate::syntax::NounPhrase;
use crate::term::Term;

pub(super) fn of(statement: &Statement) -> Manner {
    let phrases = statement.subject.iter().chain(&statement.arguments).filter(|argument| is_manner(argument));
    let mut manner = Manner::default();
    for word in statement.clause.qualities().chain(phrases.flat_map(|argument| words_of(argument.phrase))) {
        if let Some(strength) = word.entry.as_a(Class::Degree).and_then(|degree| degree.strength) {
            manner.strength = strength;
        }
        if let Some(quality) = word.entry.as_a(Class::Quality) {
            manner.feeling = manner.feeling.or_else(|| quality.feeling.clone());
            manner.tempo = quality.tempo.unwrap_or(manner.tempo);
            manner.register = quality.register.unwrap_or(manner.register);
        }
    }
    // "Whispers" is a verb and "aside" may be a particle, but they say how all the same.
    let mut others = statement.clause.verb.iter().map(|verb| verb.term).chain(statement.clause.particles());
    let register = others.find_map(|word| word.entry.as_a(Class::Quality)?.register);
    manner.register = register.unwrap_or(manner.register);
    let is_to_oneself = |noun: &Argument| noun.referent == Referent::Oneself && noun.relation() == Some(Relation::To);
    if statement.arguments.iter().any(is_to_oneself) {
        manner.register = Register::Aside;
    }
    manner
}

/// Whether a clause has any word for how.
pub(super) fn is_told(statement: &Statement) -> bool {
    let is_how =
        |noun: &Argument| matches!(noun.relation(), Some(Relation::With | Relation::In)) && noun.people().is_empty();
    statement.clause.qualities().next().is_some() || statement.arguments.iter().any(is_how)
}

pub(super) fn is_off_stage(statement: &Statement) -> bool {
    let mut words = statement.clause.qualities().chain(statement.clause.particles());
    let is_elsewhere = |noun: &Argument| noun.relation() == Some(Relation::From) && noun.referent == Referent::Place;
    words.any(|word| word.entry.is_off_stage()) || statement.arguments.iter().any(is_elsewhere)
}

/// Whether the verb is said of a feeling, and not of the one who has it: "bitterness creeping in", "her anger rises".
pub(super) fn is_about_feeling(statement: &Statement) -> bool {
    let Some(verb) = &statement.clause.verb else { return false };
    let before = statement.clause.terms.iter().take_while(|term| term.range.start < verb.term.range.start).last();
    let is_feeling = |word: &Term| {
        let is_adjective = word.is_adverb() || word.form().is_some_and(|form| form != Form::Base);
        !is_adjective && word.entry.feeling().is_some()
    };
    before.is_some_and(is_feeling)
        && statement.subject.iter().all(is_manner)
        && !statement.arguments.iter().any(Argument::is_direct)
}

/// Whether a phrase tells how, as "in horror", "with a look of scorn" and "in a low voice" do.
pub(crate) fn is_manner(argument: &Argument) -> bool {
    let is_how = argument.is_direct() || matches!(argument.relation(), Some(Relation::With | Relation::In));
    let is_abstract = argument.item().is_none_or(|item| !item.is_known) && argument.people().is_empty();
    // "A nervous old man" says who, not how.
    is_how
        && is_abstract
        && !argument.phrase.head.is(Class::Person)
        && words_of(argument.phrase).any(|word| word.is_any(&[Class::Quality, Class::Voice]))
}

/// The noun comes before its adjectives, since "icy rage" is rage.
fn words_of<'t>(phrase: &'t NounPhrase<'t>) -> impl Iterator<Item = &'t Term<'t>> {
    let phrases = phrase.of.as_deref().into_iter().chain([phrase]);
    phrases.flat_map(|phrase| [phrase.head].into_iter().chain(phrase.modifiers.iter().copied()))
}
