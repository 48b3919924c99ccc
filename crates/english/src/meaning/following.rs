//! Following someone, which is an entrance, an exit or a cross according to what the leader has just done.

use footlights_library::action::Kind;
use footlights_library::words::Class;
use footlights_world::{Relation, Request};

use super::{Deed, Statement, Target};
use crate::cast::RoleId;
use crate::presence::Whereabouts;
use crate::scene::Reader;
use crate::traffic::{ENTER, EXIT};

pub(super) const CROSS: &str = "cross";

impl<'l> Reader<'l> {
    /// What Ben does in "Ada is followed by Ben". The sentence goes on to be about Ada.
    pub(super) fn deed_of_escort(&self, statement: &Statement) -> Option<Deed<'l>> {
        let leader = *statement.actors.first().filter(|_| statement.clause.has_verb(Class::Be))?;
        let escorts = statement.arguments.iter().filter(|noun| noun.preposition.is_some_and(|it| it.is(Class::Escort)));
        let actors: Vec<RoleId> = escorts.flat_map(|noun| noun.people()).copied().collect();
        let goal = (!actors.is_empty()).then(|| (Relation::To, Target::implied(leader)))?;
        self.going_after(Deed { actors, goal: Some(goal), ..self.plain_deed(CROSS, statement)? }, statement)
    }

    /// What a `cross` after someone comes to. With no goal, it is after whoever has just gone somewhere.
    pub(super) fn going_after(&self, cross: Deed<'l>, statement: &Statement) -> Option<Deed<'l>> {
        let leader = match &cross.goal {
            Some((_, goal)) => goal.person(),
            None => self.last_to_move().filter(|leader| !cross.actors.contains(leader)),
        };
        let Some(leader) = leader else { return Some(cross) };
        let own_acts = self.latest_acts().filter(|(_, act)| act.actor.as_deref() == Some(self.cast.name(leader)));
        let has_entered = own_acts.into_iter().any(|(_, act)| self.kind_of(act) == Some(Kind::Enter));
        let is_off = !cross.actors.iter().any(|&actor| self.presence.is_on(actor));
        let action = match self.presence.whereabouts(leader) {
            Whereabouts::Gone => EXIT,
            _ if has_entered && is_off => ENTER,
            _ => return Some(Deed { goal: cross.goal.or(Some((Relation::To, Target::implied(leader)))), ..cross }),
        };
        Some(Deed { actors: cross.actors, ..self.plain_deed(action, statement)? })
    }

    /// Whoever has come, gone or crossed, if nothing has been said or done since.
    pub(super) fn last_to_move(&self) -> Option<RoleId> {
        let Request::Act(act) = &self.reading.intents.last()?.request else { return None };
        let is_move = matches!(self.kind_of(act)?, Kind::Enter | Kind::Exit | Kind::Move);
        self.cast.person(act.actor.as_deref().filter(|_| is_move)?)
    }
}
