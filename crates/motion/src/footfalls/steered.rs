//! Footfalls for someone who is steered among others, and so dawdles, stops, side-steps and breaks into a run.
//!
//! There is no pace to divide into steps. Each is taken when a foot is found to be in the wrong place for where the
//! body is about to be, so whoever is held up stands still.

use footlights_library::Library;
use footlights_world::Time;
use glam::{FloatExt, Quat, Vec3};

use super::{
    LONGEST_WALKING_STEP, MOST_TURN, PASSING, Planner, Print, RUNNING_CADENCE, WALKING_CADENCE, kick_of,
    longest_run_step, overlap,
};
use crate::course::{Course, heading};
use crate::gait::running;
use crate::timeline::{after, ramp};

/// Seconds between one look at whether to step and the next, for someone who is standing.
const GLANCE: f32 = 1.0 / 12.0;
/// A foot stays where it is unless it is wanted this many lengths of the leg away, or turned by this many degrees.
const SLACK: (f32, f32) = (0.14, 24.0);
/// The same, for a foot that is being brought up to the other.
const CLOSE: (f32, f32) = (0.05, 10.0);
/// The timing of one step.
struct Beat {
    seconds: f32,
    /// The share of a step for which both feet are down. In a run, neither is.
    overlap: f32,
    lift: f32,
    width: f32,
    /// From 0, for someone who is coming to a stand, to 1.
    going: f32,
}

impl Planner<'_> {
    /// Plans from `start` until the feet are at rest after `end`. Nothing that comes after `end` is anticipated.
    pub(super) fn steer(&mut self, course: Course, start: Time, end: Time, library: &Library) {
        let (mut time, mut next) = (start, None);
        while time < end || next.is_some() {
            let beat = self.beat(course, time, end, library);
            let land = after(time, beat.seconds);
            let stance = course.stance(after(land, beat.seconds * (1.0 + beat.overlap) * PASSING).min(end));
            let wanted = [0, 1].map(|foot| {
                let (resting, passing) = (self.resting(&stance, foot), self.passing(&stance, foot, beat.width, 0.0));
                let print = if beat.going > 0.5 { passing } else { resting };
                self.uncrossed(print, foot, heading(&stance), beat.going)
            });
            let amiss = |foot: usize, slack| self.amiss(foot, wanted[foot], slack) > 1.0;
            // To set off is to lead with the foot on the side that the body goes to.
            let leading = || self.first_foot(&course.stance(time), &stance);
            let foot = match next {
                Some(foot) if amiss(foot, CLOSE) => Some(foot),
                _ if time >= end => None,
                _ => [leading(), 1 - leading()].into_iter().find(|&foot| amiss(foot, SLACK)),
            };
            let Some(foot) = foot else {
                (time, next) = (after(time, GLANCE), None);
                continue;
            };
            let overlap = if next == Some(foot) { beat.overlap } else { beat.overlap.max(0.0) };
            let kick = kick_of(beat.overlap) * beat.lift;
            self.step(foot, after(time, beat.seconds * overlap), land, wanted[foot], kick);
            (time, next) = (land, Some(1 - foot).filter(|_| time < after(end, 1.0)));
        }
    }

    /// Steps quicken with speed, and where they would be too long, turn too far or go too far sideways.
    fn beat(&self, course: Course, time: Time, end: Time, library: &Library) -> Beat {
        const AHEAD: f32 = 0.5;
        let (from, to) = (course.stance(time), course.stance(after(time, AHEAD).min(end)));
        let way = heading(&from).inverse() * footlights_world::to_picture(to.at - from.at) / AHEAD;
        let (leg, speed) = (self.leg.length(), way.length());
        let gait = course.moving(after(time, AHEAD / 2.0)).and_then(|(step, _)| library.skill.get(&step.skill));
        let flying = running(gait, speed, leg);
        // A runner who is held to a walk does not kick up their heels.
        let is_its_own = gait.and_then(|gait| gait.speed).map_or(0.0, |own| ramp(speed / own, 0.3, 0.7));
        let tread = gait.map(|gait| gait.tread).unwrap_or_default();
        let [briskness, lift, width] = [tread.cadence, tread.lift, tread.width].map(|it| 1.0.lerp(it, is_its_own));

        let cadence = WALKING_CADENCE.lerp(RUNNING_CADENCE, flying) * briskness.clamp(0.3, 3.0) / leg.sqrt();
        let longest = leg * LONGEST_WALKING_STEP.lerp(longest_run_step(speed, leg), flying);
        let rates =
            [speed / longest, from.facing.turn_to(to.facing).abs() / AHEAD / MOST_TURN, way.x.abs() / (0.3 * leg)];
        let seconds = rates.into_iter().fold(cadence, f32::max).recip().max(0.16);
        let going = ramp(course.speed(after(time, seconds * 1.5).min(end)), 0.1, 0.5);
        Beat { seconds, overlap: overlap(flying, speed * seconds / leg), lift, width, going }
    }

    /// In a side-step, the foot that follows stops short of the other.
    fn uncrossed(&self, print: Print, foot: usize, heading: Quat, going: f32) -> Print {
        let Some(other) = self.falls[1 - foot].last() else { return print };
        let outwards = heading * Vec3::X * super::SIDES[foot];
        let apart = (print.at - other.to.at).with_y(0.0);
        // Feet that are a stride apart may be in line, as they are round a bend.
        let abreast = 1.0 - going * ramp(apart.reject_from(outwards).length() / self.leg.length(), 0.25, 0.6);
        let lacking = (self.skeleton.joints.legs[0].upper.x * 1.5 - apart.dot(outwards)).max(0.0);
        Print { at: print.at + outwards * lacking * abreast, ..print }
    }

    /// How far a foot is from a print, where 1 is either of the measures of `slack`.
    fn amiss(&self, foot: usize, print: Print, (lengths, degrees): (f32, f32)) -> f32 {
        let Some(last) = self.falls[foot].last() else { return 0.0 };
        let turn = (print.yaw - last.to.yaw).cos().acos().to_degrees();
        (print.at.distance(last.to.at) / self.leg.length() / lengths).max(turn / degrees)
    }
}
