//! Clauses that tell who is there and what they look like, and ask for nothing.

use footlights_library::words::{self, Class};

use super::Statement;
use crate::reference::Argument;
use crate::syntax::{Complement, Link};
use crate::term::Term;
use crate::token::Shape;

/// "There is Ada", "Ada is here", "Ben is alone".
pub(super) fn is_presence(statement: &Statement) -> bool {
    let is_here =
        |noun: &Argument| !noun.is_direct() && (noun.phrase.head.is(Class::Here) || !noun.people().is_empty());
    statement.clause.has_verb(Class::Be) && !statement.actors.is_empty() && statement.arguments.iter().all(is_here)
}

/// What "Ada's coat is green" or "her hair is grey" is about: the coat, the hair.
pub(crate) fn attribute<'s, 't>(statement: &'s Statement<'t>) -> Option<&'s Argument<'t>> {
    let clause = statement.clause;
    let [noun] = &statement.subject[..] else { return None };
    let is_copula = clause.has_verb(Class::Be);
    let is_personal = noun.phrase.owner.is_some() && noun.phrase.head.is_any(&[Class::Clothing, Class::Body]);
    (is_copula && is_personal && statement.arguments.is_empty() && clause.qualities().next().is_some()).then_some(noun)
}

/// "A tall woman of sixty" after a name, "she is sixty", "he wears black".
pub(super) fn is_portrayal(statement: &Statement) -> bool {
    let clause = statement.clause;
    let first = statement.arguments.first();
    let is_personal = |noun: &Argument| noun.phrase.head.is(Class::Person) || noun.phrase.head.shape == Shape::Number;
    let is_dress =
        |noun: &Argument| noun.relation() == Some(words::Relation::In) && noun.phrase.head.is(Class::Clothing);
    let is_said = match &clause.verb {
        Some(verb) if verb.term.is(Class::Be) => {
            let is_adjective = |word: &Term| !word.is_adverb() && !word.is(Class::Degree);
            first.map_or_else(|| clause.qualities().any(is_adjective), |noun| is_personal(noun) || is_dress(noun))
        }
        Some(verb) => verb.term.is(Class::Wearing),
        None => first.is_some_and(is_dress),
    };
    // "Ada, from the doorway" and "Ada, returned from town" say nothing of her looks.
    let is_elsewhere = match (&clause.verb, clause.complements.first().filter(|_| clause.subject.is_empty())) {
        (Some(verb), _) => !verb.term.is_unknown(),
        (None, Some(Complement::Nouns { preposition: Some(word), .. })) => {
            !matches!(word.relation(), Some(words::Relation::In | words::Relation::With | words::Relation::Of))
        }
        (None, _) => false,
    };
    statement.actors.len() == 1 && (is_said || (clause.link == Link::Apposition && !is_elsewhere))
}
