//! Saves what is certain in a clause that is not understood. The clause is reported all the same.

use footlights_library::action::Kind;
use footlights_library::words::{Class, Relation};

use super::{COLOUR, Deed, Statement};
use crate::morphology::Form;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::Link;

impl<'l> Reader<'l> {
    pub(crate) fn salvage(&self, statement: &Statement) -> Vec<Deed<'l>> {
        if statement.actors.is_empty() {
            return Vec::new();
        }
        if statement.actors.iter().any(|actor| actor.is_group()) {
            return self.salvage_group(statement).into_iter().collect();
        }
        // Whatever is done "with a sigh", there is a sigh.
        let mut deeds = self.accompanying_deeds(statement, &[]);
        if deeds.is_empty() {
            deeds = self.without_its_goal(statement).unwrap_or_default();
        }
        if deeds.is_empty() && self.is_note_on_delivery(statement) {
            deeds.extend(self.plain_deed(COLOUR, statement));
        }
        deeds
    }

    /// Whoever "walks up to the camper" walks, though there is no camper to be had.
    fn without_its_goal(&self, statement: &Statement) -> Option<Vec<Deed<'l>>> {
        let verb = statement.clause.verb.as_ref()?;
        let is_lacking = |noun: &Argument| !noun.is_direct() && noun.item().is_some_and(|item| !item.is_known);
        if self.is_idiom(statement, verb) || !statement.arguments.iter().any(is_lacking) {
            return None;
        }
        let mut shorter = statement.clone();
        shorter.arguments.retain(|noun| !is_lacking(noun));
        let is_aimed = |deed: &Deed| matches!(deed.kind, Kind::Move | Kind::Look | Kind::Point);
        self.deeds_of_verb(&shorter, verb).filter(|deeds| deeds.iter().all(is_aimed))
    }

    /// In a speech, a scrap that names nothing to be seen tells how the line is said, whatever its words are.
    fn is_note_on_delivery(&self, statement: &Statement) -> bool {
        let clause = statement.clause;
        let is_seen = |noun: &Argument| match &noun.referent {
            Referent::Thing(item) => item.is_known,
            Referent::People(_) => clause.has_form(Form::Gerund) || noun.relation() == Some(Relation::To),
            _ if noun.phrase.head.is_any(&[Class::ObjectPronoun, Class::Person]) => true,
            Referent::Spot(_) | Referent::Place | Referent::Body { .. } => true,
            _ => false,
        };
        self.delivery.is_some()
            && statement.actors == self.discourse.speakers
            && !clause.is_finite()
            && clause.link != Link::Who
            && clause.particles().next().is_none_or(|_| clause.verb.is_none() || clause.has_verb(Class::Inward))
            && !statement.subject.iter().chain(&statement.arguments).any(is_seen)
    }
}
