//! Moves that one person makes because of what another is doing.

use std::ops::Range;

use footlights_library::action::Kind;
use footlights_steering::line;
use footlights_world::{Effect, Facing, Hand, PersonId, Point, Stance, Step, Target, Time, Walk};

use super::walking::Route;
use crate::blocking::Distance;
use crate::boards::Boards;
use crate::interpret::{Hitch, Job};

/// The nearest that two can walk, from middle to middle.
const ELBOW_ROOM: f32 = 0.42;
/// Where one may walk with another: so far to their left, and so far behind them.
const PLACES: [[f32; 2]; 4] = [[0.54, 0.15], [-0.54, 0.15], [0.35, 0.5], [-0.35, 0.5]];
/// A shorter while than this is not worth joining hands for.
const WORTH_IT: Time = Time::millis(1500);

impl Boards {
    /// Steps back from a target, as far as there is room to. Someone who has none only does the skill.
    pub(super) fn give_ground(&mut self, skill: &str, from: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let Some((stance, to)) = self.stance(job.actor).zip(self.ground_to_give(job.actor, from)) else {
            return self.play(skill, from, job);
        };
        let route = Route { points: vec![stance.point(), to], facing: stance.facing, leaves: false };
        let step = self.fit_walk(skill, route, from, job)?;
        self.record(step);
        Ok(())
    }

    /// Where a step back from a target would take someone, if they can take one.
    pub fn ground_to_give(&self, who: PersonId, from: Option<Target>) -> Option<Point> {
        let stance = self.stance(who).filter(|_| self.would_make_way(who))?;
        let away = from.and_then(|from| self.extent(from)).and_then(|it| (stance.point() - it.centre).try_normalize());
        let (away, obstacles) = (away.unwrap_or(-stance.facing.direction()), self.obstacles(who));
        let mut steps = [0.55, 0.4, 0.25].into_iter().map(|length| stance.point() + away * length);
        steps.find(|&point| obstacles.gap(point) > obstacles.radius)
    }

    /// Goes with someone on the walk that they have just begun: hand in hand if the way allows, and else after them.
    pub(super) fn accompany(&mut self, skill: &str, leader: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let (who, Some(Target::Person(leader))) = (job.actor, leader) else { return Ok(()) };
        let Some(&(led, before)) = self.actors[leader.0].moves.last() else { return Ok(()) };
        let led = self.scene.steps[led].clone();
        let Some(walk) = Walk::of(&led, before).filter(|walk| !walk.is_shuffle() && led.end > job.clock) else {
            return Ok(());
        };
        // Someone who is ahead of the leader waits to be caught up with.
        let waits = [0, 400, 800, 1200, 1600, 2000].map(|wait| led.start + Time::millis(wait)).into_iter();
        let waits = waits.filter(|&start| self.is_standing(who) && self.actors[who.0].busy_until <= start);
        let mut ways = waits.flat_map(|start| PLACES.map(|place| (start, place)));
        let found = ways.find_map(|(start, place)| {
            let step = self.alongside(who, &led, &walk, start, place)?;
            Some((self.hand_in_hand(&step, &led, before, place[0])?, step, place[0]))
        });
        let Some((Range { start, end }, Step { effect, start: sets_off, .. }, side)) = found else {
            return self.go("walk", Some(Target::Person(leader)), Distance::Talking, job);
        };
        (job.kind, job.clock) = (Kind::Move, sets_off);
        let step = job.step(&led.skill, led.target, led.end - sets_off, effect);
        self.record(step);

        let length = Time::from_seconds(job.skill(skill)?.seconds).min(end - start);
        let hands = if side > 0.0 { [Hand::Left, Hand::Right] } else { [Hand::Right, Hand::Left] };
        for ((actor, other), hand) in [(leader, who), (who, leader)].into_iter().zip(hands) {
            let mut part = Job { actor, kind: Kind::Touch, clock: start, ..job.clone() };
            let step = part.step(skill, Some(Target::Person(other)), length, Effect::None);
            self.record(Step { hand: Some(hand), held: end - step.end, ..step });
        }
        Ok(())
    }

    /// A walk that keeps someone in a place by another's from `start`, if nothing is in its way.
    fn alongside(&self, who: PersonId, led: &Step, walk: &Walk, start: Time, [left, behind]: [f32; 2]) -> Option<Step> {
        let (stance, obstacles) = (self.stance(who)?, self.obstacles(who));
        let place = |gone: f32| {
            let onward = Facing::along((walk.spot(gone + 0.4) - walk.spot(gone - 0.4)).truncate());
            walk.spot(gone).truncate() + onward.turned(90.0).direction() * left - onward.direction() * behind
        };
        let late = (start - led.start).seconds();
        let legs = (walk.length / 0.4).ceil() as usize;
        let later = (1..=legs)
            .map(|leg| walk.length * leg as f32 / legs as f32)
            .filter(|&gone| gone >= walk.length.min(walk.distance(late) + 1.3));
        let points: Vec<Point> = [stance.point()].into_iter().chain(later.map(place)).collect();
        let is_clear =
            line::divide(&points, 0.15).iter().skip(1).all(|&point| obstacles.gap(point) > obstacles.radius * 0.8);

        let facing = walk.stance(walk.seconds).facing;
        let effect = Effect::Walk { path: self.lay_on_the_floor(&points), facing, leaves: false, facings: Vec::new() };
        (is_clear && start + WORTH_IT < led.end).then(|| Step { actor: who, effect, start, ..led.clone() })
    }

    /// The longest while for which two who are walking have each other at hand, if they never collide. The follower
    /// is to the leader's left if `side` is positive.
    fn hand_in_hand(&self, follower: &Step, leader: &Step, before: Option<Stance>, side: f32) -> Option<Range<Time>> {
        let span = (self.body(follower.actor).arm_length() + self.body(leader.actor).arm_length()) * 0.5 + 0.28;
        let times =
            (0..).map(|sample| follower.start + Time::of_frame(sample, 8)).take_while(|&time| time < leader.end);
        let both =
            |time| Some((time, follower.stance(self.stance(follower.actor), time)?, leader.stance(before, time)?));
        let moments: Vec<_> = times.filter_map(both).collect();
        let is_at_hand = |one: &Stance, other: &Stance, side: f32| {
            let turn = one.facing.turn_to(Facing::along(other.point() - one.point()));
            (25.0..140.0).contains(&(turn * side.signum())) && one.at.distance(other.at) < span
        };
        let runs = moments.split(|(_, own, theirs)| !(is_at_hand(theirs, own, side) && is_at_hand(own, theirs, -side)));
        let longest = runs.max_by_key(|run| run.len())?;
        let is_clear = moments.iter().all(|(_, own, theirs)| own.at.distance(theirs.at) > ELBOW_ROOM);
        Some(longest.first()?.0..longest.last()?.0).filter(|run| is_clear && run.end - run.start > WORTH_IT)
    }
}
