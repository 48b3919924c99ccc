//! Plans where and when each foot comes down, for a whole scene.

mod steered;

use footlights_figure::rig::{SIDES, Skeleton};
use footlights_library::Library;
use footlights_library::skill::Tread;
use footlights_world::{Body, Effect, Level, Posture, Set, Stance, Step, Time, Walk, to_picture, to_stage};
use glam::{FloatExt, Vec3};

use crate::course::{Course, heading};
use crate::gait::{is_run, runs_of};
use crate::limb::Limb;
use crate::support::Settling;
use crate::timeline::{LONG_AGO, TICK, after, ramp};

/// The most that the body turns in one step, in degrees.
const MOST_TURN: f32 = 62.0;
/// Steps a second, on legs a metre long.
const WALKING_CADENCE: f32 = 1.62;
const RUNNING_CADENCE: f32 = 2.3;
/// In lengths of the leg.
const LONGEST_WALKING_STEP: f32 = 0.74;
/// The share of a step for which a walker has both feet down.
const WALKING_OVERLAP: f32 = 0.16;
/// The share of a foot's time on the floor after which the body is over it.
const PASSING: f32 = 0.46;

/// Where a foot rests.
#[derive(Debug, Clone, Copy)]
pub struct Print {
    /// What is under the ankle when the foot is flat.
    pub at: Vec3,
    pub yaw: f32,
    /// How far it is tipped on to its toe, or when negative its heel.
    pub pitch: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Footfall {
    pub lift: Time,
    pub land: Time,
    pub to: Print,
    /// From 0, for a foot that is moved flat, to 1, for one that rolls off its toe and on to its heel.
    pub roll: f32,
    /// How high the foot is carried.
    pub clearance: f32,
}

/// The footfalls of the left foot and the right. Each list starts with one that landed before the scene.
pub fn plan(course: Course, skeleton: &Skeleton, library: &Library) -> [Vec<Footfall>; 2] {
    let person = course.person();
    let forward_foot = person.seed as usize % 2;
    let leg = Limb::leg(skeleton);
    let set = &course.tracks.scene().set;
    let mut planner = Planner { set, skeleton, body: &person.body, leg, forward_foot, falls: Default::default() };
    planner.appear(&course.stance(Time::ZERO - TICK), LONG_AGO);
    let mut last_end = LONG_AGO;
    let mut runs = runs_of(course.tracks.moves(course.who)).peekable();
    while let Some(run) = runs.next() {
        let ((step, before), last) = (run[0], run[run.len() - 1].0);
        let (mut start, mut end, mut free_from) = (step.start, last.end, last_end);
        let halfway = |from: Time, to: Time| from.towards(to, 0.5);
        if before.is_none() {
            // The body has its new place from just after half way between going off and coming on.
            free_from = halfway(last_end, step.start) + TICK;
            start = after(start, -course.approach(step, course.stance(start).point())).max(free_from).min(start);
            planner.appear(&course.stance(start), free_from);
        }
        if matches!(last.effect, Effect::Walk { leaves: true, .. }) {
            let back = runs.peek().map_or(after(end, 60.0), |next| halfway(end, next[0].0.start) - TICK - TICK);
            end = after(end, course.approach(last, course.stance(end).point())).min(back).max(end);
        }
        match (&step.effect, Walk::of(step, before)) {
            // The first foot is on its way before the body is.
            _ if step.is_steered() => planner.steer(course, after(start, -0.3).max(free_from), end, library),
            (_, Some(walk)) if walk.is_shuffle() => planner.shuffle(step.start, &walk),
            (_, Some(walk)) => {
                let gait = library.skill.get(&step.skill);
                planner.walk(step.start, &walk, is_run(gait), gait.map(|gait| gait.tread).unwrap_or_default());
            }
            (&Effect::Settle { to }, _) => planner.settle(step, Settling::new(before.unwrap_or(to), to)),
            _ => {}
        }
        last_end = last.end;
    }
    planner.falls
}

struct Planner<'a> {
    set: &'a Set,
    skeleton: &'a Skeleton,
    body: &'a Body,
    leg: Limb,
    /// Nobody stands with their feet level.
    forward_foot: usize,
    falls: [Vec<Footfall>; 2],
}

impl Planner<'_> {
    /// Degrees that toes turn out, when standing.
    const SPLAY: f32 = 10.0;

    fn appear(&mut self, stance: &Stance, time: Time) {
        for foot in 0..2 {
            let to = self.resting(stance, foot);
            // The feet may have had steps still to take when the body went out of sight.
            while self.falls[foot].pop_if(|fall| fall.lift > time).is_some() {}
            self.falls[foot].push(Footfall { lift: time, land: time, to, roll: 0.0, clearance: 0.0 });
        }
    }

    /// Each foot lands where the body will be when it passes over it. The last two steps close on the final stance.
    fn walk(&mut self, start: Time, walk: &Walk, running: bool, tread: Tread) {
        let mut times = self.step_times(walk, running, tread.cadence.clamp(0.3, 3.0));
        let steps = times.len() - 1;
        let mut foot = self.first_foot(&walk.stance(0.0), &walk.stance(times[2]));
        // Whoever limps hurries off the bad leg, and whoever reels keeps no time at all.
        for step in 1..steps {
            let off_the_left = if (foot + step).is_multiple_of(2) { 0.24 } else { 0.0 };
            let early = tread.limp.clamp(0.0, 1.0) * off_the_left + tread.reel.clamp(0.0, 1.0) * 0.14 * stray(step + 3);
            times[step] -= (times[step] - times[step - 1]) * early;
        }
        let leg = self.leg.length();
        let overlap = |step: usize| {
            let length = walk.distance(times[step + 1]) - walk.distance(times[step]);
            let speed = length / (times[step + 1] - times[step]);
            overlap(if running && step > 0 { ramp(speed, 0.9, 1.7) } else { 0.0 }, length / leg)
        };
        let lift = |step: usize| times[step].lerp(times[step + 1], overlap(step));
        for step in 0..steps {
            let to = if step + 2 < steps {
                let aside = tread.reel * 0.24 * self.leg.length() * stray(step) * SIDES[foot];
                self.passing(&walk.stance(times[step + 1].lerp(lift(step + 2), PASSING)), foot, tread.width, aside)
            } else {
                self.resting(&walk.stance(walk.seconds), foot)
            };
            let dragged = if foot == 0 { 1.0 - 0.7 * tread.limp } else { 1.0 };
            let kick = kick_of(overlap(step)) * tread.lift * dragged;
            self.step(foot, after(start, lift(step)), after(start, times[step + 1]), to, kick);
            foot = 1 - foot;
        }
    }

    /// When the walk starts and each step ends, in seconds. Steps quicken where they would be too long or turn too far,
    /// and on a flight there is one to each tread.
    fn step_times(&self, walk: &Walk, running: bool, briskness: f32) -> Vec<f32> {
        let leg = self.leg.length();
        let cadence = if running { RUNNING_CADENCE } else { WALKING_CADENCE } * briskness / leg.sqrt();
        let samples = ((walk.seconds * 20.0) as usize).clamp(8, 20_000);
        let interval = walk.seconds.max(0.01) / samples as f32;
        let (mut taken, mut last) = (vec![0.0], walk.stance(0.0));
        for sample in 1..=samples {
            let next = walk.stance(sample as f32 * interval);
            let (gone, turned) = (last.at.distance(next.at), last.facing.turn_to(next.facing).abs());
            let treads = if (next.at.z - last.at.z).abs() > gone * 0.2 {
                (next.at - last.at).truncate().length() / Level::TREAD
            } else {
                0.0
            };
            let longest = leg * if running { longest_run_step(gone / interval, leg) } else { LONGEST_WALKING_STEP };
            taken
                .push(taken[sample - 1] + (cadence * interval).max(gone / longest).max(turned / MOST_TURN).max(treads));
            last = next;
        }
        let steps = (taken[samples] + 0.3).round().max(3.0) as usize;
        let when = |step: usize| {
            let goal = taken[samples] * step as f32 / steps as f32;
            let sample = taken.partition_point(|&so_far| so_far < goal).clamp(1, samples);
            (sample as f32 - 1.0 + f32::inverse_lerp(taken[sample - 1], taken[sample], goal)) * interval
        };
        (0..=steps).map(when).collect()
    }

    /// One foot opens the way and the other closes up to it, so that they never cross.
    fn shuffle(&mut self, start: Time, walk: &Walk) {
        let (from, to) = (walk.stance(0.0), walk.stance(walk.seconds));
        let turn = from.facing.turn_to(to.facing).abs();
        let pairs = (turn / 100.0).max(walk.length / (0.6 * self.leg.length())).ceil().max(1.0) as usize;
        let opening = self.first_foot(&from, &walk.stance(walk.seconds / 2.0));
        let each = walk.seconds / pairs as f32;
        for pair in 0..pairs {
            let stance = walk.stance((pair + 1) as f32 * each);
            let when = |share: f32| after(start, (pair as f32 + share) * each);
            self.step(opening, when(0.04), when(0.5), self.resting(&stance, opening), 1.0);
            self.step(1 - opening, when(0.52), when(0.98), self.resting(&stance, 1 - opening), 1.0);
        }
    }

    fn settle(&mut self, step: &Step, settling: Settling) {
        let to = if settling.rising { settling.upper } else { settling.lower };
        let dangling = self.resting(&settling.lower, 0).at.y > settling.lower.at.z + 0.01;
        // As shares of the way down.
        let timing = match settling.lower.posture {
            Posture::Sitting { .. } if dangling => [(0.25, 0.8), (0.32, 0.9)],
            Posture::Standing | Posture::Sitting { .. } => [(0.68, 0.9), (0.78, 1.0)],
            Posture::Kneeling => [(0.0, 0.36), (0.52, 0.95)],
            Posture::Lying { .. } if dangling => [(0.12, 0.55), (0.22, 0.66)],
            Posture::Lying { .. } => [(0.3, 0.62), (0.42, 0.8)],
        };
        for (foot, (lift, land)) in timing.into_iter().enumerate() {
            let (lift, land) = if settling.rising { (1.0 - land, 1.0 - lift) } else { (lift, land) };
            let when = |share: f32| step.start.towards(step.end, share);
            self.step(foot, when(lift), when(land), self.resting(&to, foot), 0.4);
        }
    }

    /// The foot on the side that the body is about to go or turn to.
    fn first_foot(&self, from: &Stance, to: &Stance) -> usize {
        let leftwards = (heading(from).inverse() * to_picture(to.at - from.at)).x;
        usize::from(leftwards + from.facing.turn_to(to.facing) / 400.0 < 0.0)
    }

    fn step(&mut self, foot: usize, lift: Time, land: Time, to: Print, kick: f32) {
        let Some(&last) = self.falls[foot].last() else { return };
        let way = (to.at - last.to.at) / self.leg.length();
        if way.length() < 0.01 && (to.yaw - last.to.yaw).cos() > 0.999 {
            return;
        }
        let forward = way.dot(Vec3::new(to.yaw.sin(), 0.0, to.yaw.cos()));
        let roll = (forward / 1.2).clamp(0.12, 1.0) * kick.min(1.0);
        let clearance = self.leg.length() * (0.03 + 0.035 * way.length().min(1.0)) * kick;
        let lift = lift.max(last.land);
        self.falls[foot].push(Footfall { lift, land: land.max(lift), to, roll, clearance });
    }

    /// A print in the course of a walk, which is narrower than a stand.
    fn passing(&self, stance: &Stance, foot: usize, width: f32, aside: f32) -> Print {
        let offset = Vec3::X * (self.skeleton.joints.legs[0].upper.x * 0.9 * width + aside);
        self.on_a_tread(print(stance, foot, offset, Self::SPLAY / 2.0, 0.0))
    }

    /// Puts a print at the height of what is under it, and a little forward or back if it would be across an edge.
    fn on_a_tread(&self, print: Print) -> Print {
        let forward = Vec3::new(print.yaw.sin(), 0.0, print.yaw.cos());
        let height = |along: f32| self.set.height_at(to_stage(print.at + forward * along).truncate());
        let is_flat = |&shift: &f32| height(shift - self.skeleton.heel) == height(shift + self.skeleton.toe);
        let shift = [0.0, -0.04, 0.04, -0.08, 0.08, -0.12, 0.12, -0.16, 0.16].into_iter().find(is_flat).unwrap_or(0.0);
        // The passage behind a raised door is no level, and is as high as the path says.
        let is_under_foot = (height(shift) - print.at.y).abs() < Level::RISER * 1.5;
        if is_under_foot { Print { at: (print.at + forward * shift).with_y(height(shift)), ..print } } else { print }
    }

    fn resting(&self, stance: &Stance, foot: usize) -> Print {
        let (leg, apart) = (self.leg, self.skeleton.joints.legs[0].upper.x * (1.4 - 0.45 * self.body.curves));
        let stagger = leg.length() * if foot == self.forward_foot { 0.03 } else { -0.02 };
        let (up, forward, pitch) = match stance.posture {
            Posture::Standing => (0.0, 0.0, 0.0),
            Posture::Kneeling => (0.0, -leg.lower - self.skeleton.toe * 0.9, 82.0),
            Posture::Lying { height, .. } => (height, leg.length() + self.skeleton.joints.legs[0].foot.y, -58.0),
            Posture::Sitting { height, .. } => {
                // How far the hips are above the knees when the feet are flat. A thigh can slope only so much.
                let fall = height + self.body.seat_to_hip() - self.skeleton.joints.legs[0].lower.y;
                match fall - 0.3 * leg.upper {
                    short if short > 0.06 => (fall - 0.12 * leg.upper, leg.upper * 0.95, 18.0),
                    short if short > 0.0 => (0.0, leg.upper * 0.85, (short / self.skeleton.toe).to_degrees()),
                    _ => (0.0, leg.upper * 1.05 + 0.6 * (-fall).max(0.0), 0.0),
                }
            }
        };
        let splay = if stance.posture == Posture::Kneeling { 0.0 } else { Self::SPLAY };
        let print = print(stance, foot, Vec3::new(apart, up, forward + stagger), splay, pitch);
        if stance.posture == Posture::Standing { self.on_a_tread(print) } else { print }
    }
}

/// In lengths of the leg. A faster run has longer steps, more than quicker ones.
fn longest_run_step(speed: f32, leg: f32) -> f32 {
    (0.39 * speed / leg.sqrt()).clamp(1.05, 1.9)
}

/// The share of a step for which both feet are down, or when negative for which neither is. `flying` is from 0, for a
/// walk, to 1. A foot can stay down for only so much of a step that is many lengths of the leg `long`.
fn overlap(flying: f32, long: f32) -> f32 {
    WALKING_OVERLAP.lerp((0.75 / long.max(0.1) - 1.0).clamp(-0.6, -0.35), flying)
}

/// How many times higher than a walker's a foot is carried, in a step with some [`overlap`].
fn kick_of(overlap: f32) -> f32 {
    1.0 + 5.0 * (WALKING_OVERLAP - overlap)
}

/// From -1 to 1: how far to the left of the line a step of someone who reels comes down.
fn stray(step: usize) -> f32 {
    (step as f32 * 1.25).sin()
}

/// `offset` is given for the left foot.
fn print(stance: &Stance, foot: usize, offset: Vec3, splay: f32, pitch: f32) -> Print {
    let at = to_picture(stance.at) + heading(stance) * offset.with_x(offset.x * SIDES[foot]);
    Print { at, yaw: stance.facing.turned(splay * SIDES[foot]).radians(), pitch }
}
