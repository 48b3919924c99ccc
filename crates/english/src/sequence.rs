//! When the clauses of a sentence happen: one after another, together, or not in the order that they are told.

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_world::Timing;

use crate::direction::Passage;
use crate::scene::Reader;
use crate::syntax::{Clause, Link};

/// How much had been asked for when a clause began.
pub(crate) struct Mark {
    pub intents: usize,
    actions: usize,
}

impl Reader<'_> {
    /// Whether the clause at `index` goes on with what comes before it.
    pub(crate) fn timing(&self, clauses: &[Clause], index: usize) -> Timing {
        let clause = &clauses[index];
        let is_together = clauses[..index].last().is_some_and(|before| {
            let follows_leading_while = index == 1 && before.opens_with(Class::While);
            let trails = clause.link == Link::Bare && !clause.is_finite() && before.is_finite();
            // What is done "after" leaving could not be seen, but "exit, after bowing" bows on the way out.
            let precedes_exit = clause.opens_with(Class::After) && self.last_exit.is_some();
            clause.link == Link::While || follows_leading_while || trails || precedes_exit
        });
        if is_together || clause.opens_with(Class::Meanwhile) { Timing::With } else { Timing::After }
    }

    pub(crate) fn mark(&self, passage: &Passage) -> Mark {
        Mark { intents: self.reading.intents.len(), actions: passage.actions.len() }
    }

    /// Swaps neighbours that are told in the wrong order. `marks` has one for each clause, and one for the end.
    pub(crate) fn put_in_order(&mut self, clauses: &[Clause], marks: &[Mark], passage: &mut Passage) {
        for (index, (pair, marks)) in clauses.windows(2).zip(marks.windows(3)).enumerate() {
            let ([first, second], [start, middle, end]) = (pair, marks) else { continue };
            let actions = &mut passage.actions[start.actions..end.actions];
            let (earlier, later) = actions.split_at(middle.actions - start.actions);
            // "Takes the cup which she offers".
            let is_offered = second.opens_with(Class::Which)
                && earlier.iter().any(|action| action.kind == Kind::Take)
                && later.iter().any(|action| action.kind == Kind::Give)
                && earlier.first().map(|action| &action.actor) != later.first().map(|action| &action.actor);
            // In "rises, and after bowing, goes", the bow comes before the going, and is told so.
            let is_told_late = second.opens_with(Class::After)
                && clauses.get(index + 2).is_none_or(|next| next.link != Link::Bare || !next.is_finite());
            let is_told_early = index == 0 && first.opens_with(Class::Before);
            // Who is on stage has been settled in the order of the telling.
            let is_passage = actions.iter().any(|action| matches!(action.kind, Kind::Enter | Kind::Exit));
            if (is_offered || is_told_late || is_told_early) && !is_passage {
                actions.rotate_left(middle.actions - start.actions);
                if let Some(intents) = self.reading.intents.get_mut(start.intents..end.intents) {
                    intents.rotate_left(middle.intents.saturating_sub(start.intents).min(intents.len()));
                }
            }
        }
    }
}
