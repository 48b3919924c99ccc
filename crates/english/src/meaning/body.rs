//! Clauses whose subject is a part of someone: "her arm drops", "his voice breaks", "her eyes fall on the letter".

use footlights_library::words::{self, Class};
use footlights_world::Relation;

use super::{COLOUR, Deed, Statement};
use crate::morphology::Form;
use crate::reference::Argument;
use crate::scene::Reader;
use crate::syntax::Aspect;

const FACE: &str = "feel";
const EYES: &str = "look";
const LIMB: &str = "gesture";

impl<'l> Reader<'l> {
    /// There are none if the clause only says how `part` is: "her eyes closed", "his hand on the door".
    pub(super) fn deeds_of_part(&self, statement: &Statement, part: &Argument) -> Option<Vec<Deed<'l>>> {
        let (clause, head) = (statement.clause, part.phrase.head);
        if head.is(Class::Voice) {
            return Some(vec![self.plain_deed(COLOUR, statement)?]);
        }
        let is_state = clause.has_verb(Class::Be) || clause.has_form(Form::Past) || clause.has_aspect(Aspect::Passive);
        let Some(verb) = clause.verb.as_ref().filter(|_| !is_state) else { return Some(Vec::new()) };
        if verb.term.is_unknown() {
            return None;
        }
        let is_seen = |noun: &&Argument| {
            head.noun() == "eye"
                && noun.relation().is_none_or(|it| matches!(it, words::Relation::On | words::Relation::To))
        };
        let deed = match statement.arguments.iter().filter(is_seen).find_map(|noun| self.goal(noun)) {
            Some((_, seen)) => Deed { goal: Some((Relation::To, seen)), ..self.plain_deed(EYES, statement)? },
            None => self.plain_deed(if head.is(Class::Face) { FACE } else { LIMB }, statement)?,
        };
        Some(vec![deed])
    }
}
