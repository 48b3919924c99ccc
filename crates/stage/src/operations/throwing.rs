//! Throwing, catching and dropping.

use footlights_library::action::{Kind, Need, Party};
use footlights_world::{Effect, Facing, Hand, PersonId, Point, Spot, Step, Target, ThingId, Time, Whereabouts};

use super::handling::side;
use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};

/// Metres a second, over the ground.
const SPEED: f32 = 4.5;
const SHORTEST_FLIGHT: f32 = 0.45;
/// How long a thing takes to fall from a hand.
const FALL: Time = Time::millis(380);

impl Boards {
    pub(super) fn throw(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let Some((thing, hand)) = self.in_hand(job) else { return Ok(()) };
        let (who, here) = (job.actor, self.position(job.actor));
        let flight = |to: Spot| Time::from_seconds((to.truncate().distance(here) / SPEED).max(SHORTEST_FLIGHT));
        if let Some(Target::Person(catcher)) =
            goal.filter(|&goal| goal != Target::Person(who) && job.kind == Kind::Give)
        {
            self.have(catcher, Need::FreeHand, job)?;
            self.have(catcher, Need::Facing(Party::Goal), job)?;
            let at = self.before_the_chest(catcher, here).ok_or_else(|| self.absent(Target::Person(catcher)))?;
            let taking = self.free_hand(catcher).unwrap_or(Hand::Right);
            let to = Whereabouts::Held { by: catcher, hand: taking };
            job.clock = job.clock.max(self.actors[catcher.0].busy_until);
            let lands = self.release(skill, (thing, hand), (at, to), flight(at), job)?;

            let (catch, mut theirs) = (job.skill("catch")?, Job { actor: catcher, kind: Kind::Take, ..job.clone() });
            theirs.clock = (lands - Time::from_seconds(catch.seconds * catch.contact)).max(job.began);
            let effect = Effect::Handle { thing, at, contact: lands, to, flight: Time::ZERO };
            let step = theirs.step("catch", Some(Target::Thing(thing)), Time::from_seconds(catch.seconds), effect);
            self.record(Step { hand: Some(taking), end: step.end.max(lands), ..step });
            self.look(catcher, Some(Target::Person(who)), job.began);
            job.clock = job.clock.max(theirs.clock);
            return Ok(());
        }
        let on = if let Some(Target::Thing(on)) = goal { self.room_on(on, thing, here) } else { None };
        let at = on.unwrap_or_else(|| self.landing(who, goal));
        let to = Whereabouts::Resting { at, facing: Facing::along(at.truncate() - here).turned(35.0) };
        let lands = self.release(skill, (thing, hand), (at, to), flight(at), job)?;
        job.clock = job.clock.max(lands);
        Ok(())
    }

    pub(super) fn let_fall(&mut self, skill: &str, job: &mut Job) -> Result<(), Hitch> {
        let (Some((thing, hand)), Some(stance)) = (self.in_hand(job), self.stance(job.actor)) else { return Ok(()) };
        let at = self.standing_at(stance.point() + stance.facing.turned(side(hand) * 30.0).direction() * 0.45).at;
        let to = Whereabouts::Resting { at, facing: stance.facing.turned(25.0) };
        self.release(skill, (thing, hand), (at, to), FALL, job).map(drop)
    }

    /// Records the step in which a thing leaves a hand for a spot, and gives the moment at which it gets there.
    fn release(
        &mut self,
        skill: &str,
        (thing, hand): (ThingId, Hand),
        (at, to): (Spot, Whereabouts),
        flight: Time,
        job: &mut Job,
    ) -> Result<Time, Hitch> {
        let length = self.begin(skill, job)?;
        let contact = job.clock + length.scaled(job.skill(skill)?.contact);
        self.look(job.actor, Some(Target::Spot(at)), job.clock);
        let step = job.step(skill, job.object, length, Effect::Handle { thing, at, contact, to, flight });
        self.record(Step { hand: Some(hand), ..step });
        self.look(job.actor, self.partner_of(job.actor).map(Target::Person), job.clock.max(contact + flight));
        Ok(contact + flight)
    }

    /// Where someone would catch a thing that came from a point.
    fn before_the_chest(&self, who: PersonId, from: Point) -> Option<Spot> {
        let (stance, body) = (self.stance(who)?, self.body(who));
        let towards = (from - stance.point()).normalize_or_zero() * body.arm_length() * 0.75;
        Some(stance.head(body) + towards.extend(body.collar_height() * 0.85 - body.head_height()))
    }

    /// A clear spot on the floor: at the foot of a target, or else well ahead of the thrower.
    fn landing(&self, who: PersonId, target: Option<Target>) -> Spot {
        let (stance, obstacles) = (self.stance(who).unwrap_or_default(), self.obstacles(who));
        let wanted = target.and_then(|target| self.extent(target)).map(|extent| extent.nearest(stance.point()));
        let wanted = wanted.unwrap_or(stance.point() + stance.facing.direction() * 2.0);
        let ring = |range: f32| (0..12).map(move |turn| wanted + Facing(turn as f32 * 30.0).direction() * range);
        let spots = [0.0, 0.35, 0.8, 1.4].into_iter().flat_map(ring);
        let best = cheapest(spots, |&point| (0.2 - obstacles.gap(point)).max(0.0) * 20.0 + point.distance(wanted));
        self.standing_at(best.unwrap_or(wanted)).at
    }
}
