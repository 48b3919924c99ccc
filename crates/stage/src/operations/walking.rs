//! Crosses and turns.

use footlights_library::action::Kind;
use footlights_world::{Cause, Facing, PersonId, Point, Relation, Target, Time};

use crate::blocking::Distance;
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// Less than these, in metres and degrees, and a move is not worth making.
const LEAST_MOVE: f32 = 0.04;
const LEAST_TURN: f32 = 12.0;
/// How long the rules leave someone where a direction has put them.
const STANCE_HOLD: Time = Time::millis(7000);

/// A walk that has been planned but not timed.
pub(crate) struct Route {
    pub points: Vec<Point>,
    pub facing: Facing,
    pub leaves: bool,
}

impl Boards {
    pub(super) fn go(&mut self, skill: &str, to: Option<Target>, near: Distance, job: &mut Job) -> Result<(), Hitch> {
        let leader = job.escort.as_ref().map(|escort| Target::Person(escort.leader));
        let is_only_company = to.is_none() || (to == leader && job.relation != Relation::To);
        let (point, facing) = match (to, is_only_company.then(|| self.spot_at_station(job)).flatten()) {
            (_, Some(station)) => station,
            (Some(target), _) => {
                self.spot_by(job.actor, target, job.relation, near).ok_or_else(|| self.absent(target))?
            }
            (None, _) => self.spot_elsewhere(job.actor, self.dice.number(job.origin.id.0)),
        };
        let attending = to.filter(|_| job.relation != Relation::AwayFrom && !matches!(to, Some(Target::Spot(_))));
        let end = job.escort.is_some().then(|| (self.footing_near(job.actor, point), facing));
        if let Some(step) = self.keep_station(skill, end, to, job) {
            self.look(job.actor, attending.filter(|_| to != leader), step.start);
            self.look(job.actor, attending, step.end);
            self.record(step);
        } else {
            self.look(job.actor, attending, job.clock);
            self.walk_to(skill, point, facing, to, job)?;
        }
        if near == Distance::Talking {
            self.actors[job.actor.0].stance_held_until = job.clock + STANCE_HOLD;
        }
        if let (Some(Target::Person(other)), true) = (attending, near != Distance::Talking) {
            self.face_each_other(job.actor, other, job)?;
        }
        Ok(())
    }

    /// Someone who is approached turns to meet whoever comes, in time for their arrival.
    fn face_each_other(&mut self, comer: PersonId, met: PersonId, job: &mut Job) -> Result<(), Hitch> {
        if !self.is_standing(met) {
            return Ok(());
        }
        let mut theirs = job.errand(met, format!("{} turns to meet {}.", self.name(met), self.name(comer)));
        theirs.kind = Kind::Look;
        theirs.clock = job.began.max(job.clock - Time::millis(1200));
        let here = self.position(met);
        self.look(met, Some(Target::Person(comer)), theirs.clock);
        self.walk_to(
            "turn",
            here,
            Facing::along(self.position(comer) - here),
            Some(Target::Person(comer)),
            &mut theirs,
        )?;
        job.clock = job.clock.max(theirs.clock);
        Ok(())
    }

    pub(super) fn turn(&mut self, skill: &str, to: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let is_pinned = self.actors[job.actor.0].hold.is_some_and(|hold| hold.has_facing && hold.line == job.origin.id);
        let Some(stance) = self.stance(job.actor).filter(|_| self.is_standing(job.actor) && !is_pinned) else {
            return Ok(());
        };
        let to = to.or_else(|| self.partner_of(job.actor).map(Target::Person)).unwrap_or(Target::Audience);
        let Some(extent) = self.extent(to) else { return Ok(()) };
        let towards = Facing::along(extent.centre - stance.point());
        let facing = match (job.relation, to) {
            (Relation::AwayFrom, _) => {
                self.actors[job.actor.0].stance_held_until = job.clock + STANCE_HOLD;
                towards.turned(180.0).lerp(self.facing_out(stance.point()), 0.45)
            }
            (_, Target::Person(_)) => self.open_out(towards),
            _ => towards,
        };
        self.walk_to(skill, stance.point(), facing, Some(to), job)
    }

    /// Takes the actor round whatever is in the way, unless they are there already.
    pub fn walk_to(
        &mut self,
        skill: &str,
        point: Point,
        facing: Facing,
        target: Option<Target>,
        job: &mut Job,
    ) -> Result<(), Hitch> {
        let Some(stance) = self.stance(job.actor) else { return Ok(()) };
        let ((point, facing), via) = (self.pinned_end(job.actor, point, facing), self.take_via(job.actor));
        let stays = stance.point().distance(point) < LEAST_MOVE && via.is_empty();
        if stays && stance.facing.turn_to(facing).abs() < LEAST_TURN {
            return Ok(());
        }
        let (skill, points) = if stays {
            self.lead_with_the_eyes(facing, job);
            ("turn", vec![stance.point()])
        } else if via.is_empty() {
            (skill, self.way_to(self.footing_near(job.actor, point), job))
        } else {
            (skill, self.obstacles(job.actor).path_through(stance.point(), &via, self.footing_near(job.actor, point)))
        };
        if job.cause == Cause::Stagecraft && !stays && self.obstacles(job.actor).is_a_squeeze(&points) {
            return Err(Hitch::new("there is no room to pass"));
        }
        let step = self.time_walk(skill, Route { points, facing, leaves: false }, target, job)?;
        self.record(step);
        Ok(())
    }

    pub fn absent(&self, target: Target) -> Hitch {
        let phrase = self.phrase(target);
        Hitch::new(format!("{phrase} is not on stage")).with_hint(format!("bring {phrase} on before this line"))
    }
}
