//! How a move is made: which side of people it passes, and how a turn is taken.

use footlights_steering::line;
use footlights_world::{Cause, Facing, PersonId, Point, Time};

use super::picture::BODY;
use super::rule;
use crate::boards::{Boards, cheapest};
use crate::interpret::Job;

/// How far from someone's middle a walker passes.
const BERTH: f32 = 0.85;
/// The most that a walker goes out of their way to pass on the right side.
const MOST_DETOUR: f32 = 1.1;
/// In degrees. A smaller turn needs no warning.
const LARGE_TURN: f32 = 110.0;

impl Boards {
    /// The way to a point. Whoever has the focus passes below those who are standing, and others pass above the speaker.
    pub fn way_to(&self, to: Point, job: &mut Job) -> Vec<Point> {
        let (who, from, obstacles) = (job.actor, self.position(job.actor), self.obstacles(job.actor));
        let plain = obstacles.path(from, to);
        let has_focus = job.cause != Cause::Stagecraft || self.speaker == Some(who);
        let side = if has_focus { -1.0 } else { 1.0 };
        let is_heeded = |other| self.is_standing(other) && (has_focus || self.speaker == Some(other));
        let wrongly_passed = self.others(who).filter(|&(other, _)| is_heeded(other)).find(|(_, other)| {
            let is_between = (other.at.x - from.x).abs().min((other.at.x - to.x).abs()) > BERTH * 0.7;
            is_between && depth_at(&plain, other.at.x).is_some_and(|y| (0.0..1.5).contains(&((other.at.y - y) * side)))
        });
        let allowance = MOST_DETOUR * self.strength(rule::CROSS_BELOW) * self.scene.set.shape.frontality();
        let Some((other, stance)) = wrongly_passed.filter(|_| allowance > 0.0 && self.takes_direction(who)) else {
            return plain;
        };
        let by = stance.point() + Point::Y * side * BERTH;
        let proper = obstacles.path_through(from, &[by], to);
        if obstacles.gap(by) < obstacles.radius + 0.1 || line::length(&proper) > line::length(&plain) + allowance {
            return plain;
        }
        let (name, other) = (self.name(who), self.name(other));
        let how = if has_focus {
            format!("below {other}, to keep the focus")
        } else {
            format!("above {other}, who is speaking")
        };
        job.cite(rule::CROSS_BELOW, format!("{name} passes {how}."));
        proper
    }

    /// How long to wait, from a time, so as to be in line with the others for least of the way to a point.
    pub(super) fn wait_to_be_seen(&self, who: PersonId, to: Point, from: Time) -> Time {
        const GLANCE: f32 = 0.25;
        const SPEED: f32 = 1.1;
        /// What a second of waiting costs, in metres of overlap for a second.
        const IMPATIENCE: f32 = 0.02;
        const WAITS: [f32; 7] = [0.0, 1.0, 2.0, 3.0, 4.5, 6.0, 8.0];
        let here = self.position(who);
        let seconds = here.distance(to) / SPEED + 0.5;
        let moments = (0..((WAITS[WAITS.len() - 1] + seconds) / GLANCE) as usize).map(|glance| glance as f32 * GLANCE);
        let others = |moment: f32| {
            let places =
                self.others(who).filter_map(|(other, _)| self.stance_at(other, from + Time::from_seconds(moment)));
            (moment, places.map(|stance| stance.at.x).collect::<Vec<_>>())
        };
        let moments: Vec<_> = moments.map(others).collect();
        let cost = |&wait: &f32| {
            let overlaps = moments.iter().flat_map(|(moment, others)| {
                let own = here.lerp(to, ((moment - wait) / seconds).clamp(0.0, 1.0)).x;
                others.iter().map(move |other| (BODY - (own - other).abs()).max(0.0))
            });
            overlaps.sum::<f32>() * GLANCE * self.scene.set.shape.frontality() + wait * IMPATIENCE
        };
        Time::from_seconds(cheapest(WAITS, cost).unwrap_or_default())
    }

    /// Before a large turn on the spot, gives the eyes time to go first.
    pub fn lead_with_the_eyes(&self, facing: Facing, job: &mut Job) {
        let is_large = self.stance(job.actor).is_some_and(|stance| stance.facing.turn_to(facing).abs() > LARGE_TURN);
        if is_large && self.applies(rule::NO_SNAPPING) {
            job.clock += Time::millis(250).scaled(self.strength(rule::NO_SNAPPING));
            job.cite(rule::NO_SNAPPING, "The eyes go first, and the body follows.".to_owned());
        }
    }
}

/// How far upstage a path is where it crosses a line up and down the stage.
fn depth_at(path: &[Point], x: f32) -> Option<f32> {
    let leg = path.windows(2).find(|leg| (leg[0].x < x) != (leg[1].x < x))?;
    Some(leg[0].lerp(leg[1], (x - leg[0].x) / (leg[1].x - leg[0].x)).y)
}
