//! Walking with someone: "Ben struts beside her", "Ben walks far behind her".

use footlights_library::action::Kind;
use footlights_library::words::{self, Class};
use footlights_world::{Position, Relation, Request, Spacing, Station};

use super::following::CROSS;
use super::{Deed, Statement, Target};
use crate::cast::RoleId;
use crate::reference::Argument;
use crate::scene::Reader;

impl<'l> Reader<'l> {
    /// What a move comes to if its clause gives it a place by someone else's.
    pub(super) fn keeping_station(&self, mut deed: Deed<'l>, statement: &Statement) -> Vec<Deed<'l>> {
        let is_walk = matches!(deed.kind, Kind::Move | Kind::Enter | Kind::Exit) && !deed.is_state && !deed.is_mutual;
        let Some((leader, position, spacing)) = self.station_in(&deed, statement).filter(|_| is_walk) else {
            return vec![deed];
        };
        let station = Some(Station { of: self.cast.name(leader).to_owned(), position, spacing });
        if position == Position::Apart || deed.actors.first() == Some(&leader) {
            deed.manner.station = station;
            return vec![deed];
        }
        let has_own_goal = deed.goal.as_ref().is_some_and(|(_, goal)| goal.person() != Some(leader));
        let has_set_off = self.has_set_off(self.cast.name(leader));
        let mut deeds = Vec::new();
        if deed.actors.contains(&leader) && !has_set_off {
            // "Ben walks with Ada" has them both go already.
            return vec![deed];
        }
        deed.actors.retain(|&actor| actor != leader);
        if deed.kind == Kind::Move && !has_own_goal {
            let goal = deed.goal.take().unwrap_or((Relation::Beside, Target::implied(leader)));
            let (cross, manner) = (Deed { goal: Some(goal), ..deed.clone() }, deed.manner.clone());
            deed = self.going_after(cross, statement).map_or(deed, |after| Deed { manner, ..after });
        } else if deed.kind == Kind::Move && !has_set_off {
            // To walk "behind Ada to the door" is only to pass her.
            let Some(cross) = self.plain_deed(CROSS, statement).filter(|_| position == Position::Beside) else {
                return vec![deed];
            };
            deeds.push(Deed { actors: vec![leader], goal: deed.goal.clone(), manner: Default::default(), ..cross });
        }
        deed.manner.station = station;
        deeds.push(deed);
        deeds
    }

    fn station_in(&self, deed: &Deed, statement: &Statement) -> Option<(RoleId, Position, Spacing)> {
        let clause = statement.clause;
        let says = |class: Class| clause.terms.iter().any(|term| term.is(class));
        let spacing = match (says(Class::Close), says(Class::Far)) {
            (true, _) => Spacing::Close,
            (_, true) => Spacing::Far,
            _ => Spacing::Easy,
        };
        let place = |noun: &Argument| {
            let position = match noun.relation()? {
                words::Relation::Behind | words::Relation::To => Position::Behind,
                words::Relation::InFrontOf => Position::Ahead,
                _ => Position::Beside,
            };
            let is_walking = deed.manner.gait.is_some() || clause.has_verb(Class::Walking) || deed.kind != Kind::Move;
            let &[leader] = noun.people() else { return None };
            (is_walking && noun.preposition?.is(Class::Station)).then_some((leader, position))
        };
        let followed = || {
            let leader = deed.goal.as_ref().and_then(|(_, goal)| goal.person()).or_else(|| self.last_to_move())?;
            let is_following = clause.has_verb(Class::Following) && !statement.actors.contains(&leader);
            (is_following && self.has_set_off(self.cast.name(leader))).then_some((leader, Position::Behind))
        };
        let among_themselves = || {
            let position = if says(Class::Separately) { Position::Apart } else { Position::Beside };
            let is_told = position == Position::Apart || spacing != Spacing::Easy;
            deed.actors.first().filter(|_| is_told && deed.actors.len() > 1).map(|&first| (first, position))
        };
        let (leader, position) =
            statement.arguments.first().and_then(place).or_else(followed).or_else(among_themselves)?;
        (!leader.is_group() && !deed.actors.iter().any(|actor| actor.is_group())).then_some((leader, position, spacing))
    }

    /// Whether the last thing asked for was that someone should go somewhere, or that another should go with them.
    pub(crate) fn has_set_off(&self, name: &str) -> bool {
        let Some(Request::Act(act)) = self.reading.intents.last().map(|intent| &intent.request) else { return false };
        let escorted = act.manner.station.as_ref().map(|station| station.of.as_str());
        matches!(self.kind_of(act), Some(Kind::Enter | Kind::Exit | Kind::Move))
            && [act.actor.as_deref(), escorted].contains(&Some(name))
    }
}
