//! Those who set off together: who they are, and how their leader allows for them. `station` plans their own walks.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{Act, Manner, PersonId, Point, Position, Reference, Relation, Spacing, Station, Time};
use serde::{Deserialize, Serialize};

use crate::boards::Boards;
use crate::interpret::Job;

/// More companions than this are a procession, in which each finds their own way.
const MOST_COMPANIONS: usize = 2;
/// Two who are further apart than this only happen to be going to the same place.
const EARSHOT: f32 = 3.0;
/// How much faster than is natural to them the slowest of a party will go.
const EFFORT: f32 = 1.2;
/// The seconds that it takes to get up, and the most that a leader will wait for anyone.
const RISING: f32 = 1.1;
const PATIENCE: f32 = 3.0;

/// Someone who is to keep their place by another's walk.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Companion {
    pub who: PersonId,
    pub leader: PersonId,
    pub position: Position,
    pub spacing: Spacing,
    /// Metres a second, if they went alone.
    speed: f32,
}

impl Boards {
    /// Settles whom the actor of a move is to keep pace with: a leader, or companions whose own acts come next.
    pub fn form_party(&mut self, act: &Act, job: &mut Job) {
        let who = job.actor;
        let awaited = self.party.iter().position(|companion| companion.who == who).map(|at| self.party.remove(at));
        job.escort = awaited.or_else(|| self.companion(act, act.manner.station.as_ref()?, job.library));
        self.actors[who.0].walks_with = job.escort.as_ref().map(|escort| escort.leader);
        if job.escort.is_some() {
            return;
        }
        let beside = Station { of: self.name(who).to_owned(), position: Position::Beside, spacing: Spacing::Easy };
        let joining = self.joining.iter().filter_map(|other| {
            let station =
                other.manner.station.as_ref().or(self.goes_too(act, other, job.library).then_some(&beside))?;
            self.companion(other, station, job.library).filter(|companion| companion.leader == who)
        });
        self.party =
            Some(joining.collect()).filter(|party: &Vec<_>| party.len() <= MOST_COMPANIONS).unwrap_or_default();
        job.companions.clone_from(&self.party);
    }

    /// Whether two acts that start together take their actors the same way.
    fn goes_too(&self, act: &Act, other: &Act, library: &Library) -> bool {
        let kinds = [act, other].map(|act| library.action.get(&act.action).map(|action| action.kind));
        let [Some(one), Some(two)] = [act, other].map(|act| self.person_called(act.actor.as_ref()?)) else {
            return false;
        };
        let is_parting = act.goal.as_ref().is_some_and(|goal| {
            goal.relation == Relation::AwayFrom || goal.reference == Reference::Person(self.name(two).to_owned())
        });
        let is_near = match (self.stance(one), self.stance(two)) {
            (Some(one), Some(two)) => one.point().distance(two.point()) < EARSHOT || kinds[0] == Some(Kind::Exit),
            (one, two) => one.is_none() && two.is_none() && kinds[0] == Some(Kind::Enter),
        };
        kinds[0] == kinds[1] && act.goal == other.goal && is_near && !is_parting
    }

    fn companion(&self, act: &Act, station: &Station, library: &Library) -> Option<Companion> {
        let (who, leader) = (self.person_called(act.actor.as_ref()?)?, self.person_called(&station.of)?);
        let action = library.action.get(&act.action)?;
        let gait = act.manner.gait.as_ref().or(self.actors[who.0].spirit.gait.as_ref());
        let skill = library.skill.get(gait.or(action.steps.first()?.skill.as_ref())?)?;
        let speed = self.speed_of(who, skill.speed?, &act.manner, library);
        let goes = matches!(action.kind, Kind::Enter | Kind::Exit | Kind::Move) && station.position != Position::Apart;
        (goes && who != leader).then_some(Companion {
            who,
            leader,
            position: station.position,
            spacing: station.spacing,
            speed,
        })
    }

    /// Metres a second, for a gait that is usually as fast as `usual`.
    pub(super) fn speed_of(&self, who: PersonId, usual: f32, manner: &Manner, library: &Library) -> f32 {
        usual * self.body(who).pace() * self.tempo_of(manner, library)
    }

    /// Takes a leader's way wider of the furniture if someone is to walk abreast, and if there is the floor for it.
    pub(super) fn leave_room_for_party(&self, way: &mut Vec<Point>, job: &Job) {
        let aside = job.companions.iter().map(|companion| self.offset_of(companion)[0]).fold(0.0, f32::max);
        if aside > 0.0 && !self.place_of(job.actor).walled && self.actors[job.actor.0].course.is_none() {
            *way = self.obstacles(job.actor).widened(way, aside);
        }
    }

    /// Holds a leader back from a way until their companions have had time to come to their places.
    pub(super) fn wait_for_party(&self, way: &[Point], job: &mut Job) {
        let Some(onward) = way.last().and_then(|&end| (end - way[0]).try_normalize()) else { return };
        let ready = |companion: &Companion| {
            let (stance, [_, ahead]) = (self.stance(companion.who), self.offset_of(companion));
            let to_go = stance.map_or(ahead, |stance| {
                let gap = way[0] + onward * ahead - stance.point();
                // Whoever is further on already is picked up on the way.
                if gap.dot(onward) > 0.0 { gap.length() - 0.6 } else { 0.0 }
            });
            let rising = if stance.is_none() || self.is_standing(companion.who) { 0.0 } else { RISING };
            let free = job.clock.max(self.actors[companion.who.0].busy_until);
            free + Time::from_seconds((rising + to_go.max(0.0) / companion.speed.max(1.0)).min(PATIENCE))
        };
        job.clock = job.companions.iter().map(ready).fold(job.clock, Time::max);
    }

    /// Whom someone's last act was to go along with.
    pub fn walks_with(&self, who: PersonId) -> Option<PersonId> {
        self.actors[who.0].walks_with
    }
}

/// The pace of a leader whose own would be `speed`: a mean of everyone's that the slowest can keep up.
pub(super) fn common_pace(speed: f32, party: &[Companion]) -> f32 {
    let speeds = party.iter().map(|companion| companion.speed);
    let mean = (speed + speeds.clone().sum::<f32>()) / (party.len() + 1) as f32;
    mean.min(speeds.fold(speed, f32::min) * EFFORT)
}
