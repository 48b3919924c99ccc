//! Saves what is certain in a clause that is not understood. The clause is reported all the same.

use footlights_library::words::{Class, Relation};

use super::{Deed, Statement};
use crate::morphology::Form;
use crate::reference::{Argument, Referent};
use crate::scene::Reader;
use crate::syntax::Link;

const MANNER: &str = "manner";

impl<'l> Reader<'l> {
    pub(crate) fn salvage(&self, statement: &Statement) -> Vec<Deed<'l>> {
        if statement.actors.is_empty() {
            return Vec::new();
        }
        // Whatever is done "with a sigh", there is a sigh.
        let mut deeds = self.accompanying_deeds(statement, &[]);
        if deeds.is_empty() && self.is_note_on_delivery(statement) {
            deeds.extend(self.plain_deed(MANNER, statement));
        }
        deeds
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
