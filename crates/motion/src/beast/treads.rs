//! Where and when each of four feet is put down.
//!
//! The gait is counted in ground covered and not in seconds, so it keeps step as the animal sets off, turns and stops.

use std::f32::consts::PI;

use footlights_library::animal::Animal;
use footlights_world::{Effect, Step, Time};
use glam::Vec3;

use super::bulk::Bulk;
use crate::course::Course;
use crate::timeline::{Span, Spans, TICK, ease, since};

/// A way of going on four legs. Lengths are in lengths of the leg.
struct Gait {
    stride: f32,
    /// The share of a stride for which a foot is in the air, and the share at which each is lifted.
    swing: f32,
    lifts: [f32; 4],
    height: f32,
}

/// Each hind foot is followed by the fore foot on its own side.
const WALK: Gait = Gait { stride: 1.25, swing: 0.36, lifts: [0.25, 0.75, 0.0, 0.5], height: 0.13 };
/// Opposite corners go together.
const TROT: Gait = Gait { stride: 2.1, swing: 0.58, lifts: [0.5, 0.0, 0.0, 0.5], height: 0.22 };
/// Animals of every size break into a trot when the square of their speed is about this many times their leg.
const TROTTING: f32 = 3.4;
/// How many times a second the ground covered is measured, and the most times in one walk.
const SAMPLES: (f32, usize) = (30.0, 4000);

/// One foot's journey through the air.
#[derive(Debug, Clone, Copy)]
struct Tread {
    start: Time,
    end: Time,
    from: Vec3,
    to: Vec3,
    height: f32,
}

/// The treads of each foot in each walk.
pub struct Treads(Spans<[Vec<Tread>; 4]>);

impl Treads {
    pub fn plan(course: Course, animal: &Animal, height: f32) -> Self {
        let steps = course.tracks.moves(course.who).iter().map(|&(step, _)| step);
        let walks = steps.filter(|step| animal.wings.is_none() && matches!(step.effect, Effect::Walk { .. }));
        let homes = |time| Bulk::at(course, animal, height, time).homes;
        let leg = animal.standing.rump.y * height;
        Self(walks.map(|step| Span { start: step.start, end: step.end, what: of_walk(step, leg, homes) }).collect())
    }

    /// Where each foot is, and how far it is lifted.
    pub fn at(&self, bulk: &Bulk, time: Time) -> ([Vec3; 4], [f32; 4]) {
        let Some(walk) = self.0.at(time).last() else { return (bulk.homes, [0.0; 4]) };
        let feet: [_; 4] = std::array::from_fn(|foot| {
            let treads = &walk.what[foot];
            let latest = treads.partition_point(|tread| tread.start <= time).saturating_sub(1);
            treads.get(latest).map_or((bulk.homes[foot], 0.0), |tread| {
                let share = time.share_of(tread.start, tread.end);
                let lift = tread.height * (PI * share).sin().max(0.0);
                (tread.from.lerp(tread.to, ease(share)) + Vec3::Y * lift, lift)
            })
        });
        (feet.map(|foot| foot.0), feet.map(|foot| foot.1))
    }
}

/// `homes` tells where the feet would be at a time if they went with the body.
fn of_walk(step: &Step, leg: f32, homes: impl Fn(Time) -> [Vec3; 4]) -> [Vec<Tread>; 4] {
    let seconds = since(step.start, step.end - TICK).max(0.0);
    let count = ((seconds * SAMPLES.0) as usize).clamp(1, SAMPLES.1);
    let moment = |sample: f32| step.start + Time::from_seconds(seconds * sample / count as f32);
    let samples: Vec<_> = (0..=count).map(|sample| homes(moment(sample as f32))).collect();
    let mut covered = vec![0.0];
    for pair in samples.windows(2) {
        let furthest = (0..4).map(|foot| pair[0][foot].distance(pair[1][foot])).fold(0.0, f32::max);
        covered.push(covered[covered.len() - 1] + furthest);
    }
    let whole = covered[count];
    let when = |ground: f32| {
        let next = covered.partition_point(|&covered| covered < ground).clamp(1, count);
        moment(
            (next - 1) as f32 + ((ground - covered[next - 1]) / (covered[next] - covered[next - 1]).max(1e-6)).min(1.0),
        )
    };

    let gait = if (whole / seconds.max(0.1)).powi(2) > TROTTING * leg { TROT } else { WALK };
    let stride = (gait.stride * leg).max(0.05);
    // The first tread and the last are cut short, but not to nothing.
    let least = (0.12 * stride).min(whole / 2.0);
    std::array::from_fn(|foot| {
        let (mut treads, mut from) = (Vec::new(), samples[0][foot]);
        for cycle in (-1..(whole / stride) as i32 + 2).map(|cycle| cycle as f32 + gait.lifts[foot]) {
            let (lifts, lands) = (cycle * stride, (cycle + gait.swing) * stride);
            // A foot is put down where the body will be half way through its time on the ground.
            let under = lands + (1.0 - gait.swing) * stride / 2.0;
            if under <= least {
                continue;
            }
            let is_last = under >= whole - least;
            let to = if is_last { samples[count][foot] } else { homes(when(under))[foot] };
            let (start, end) = (when(lifts.clamp(0.0, whole - least)), when(lands.clamp(least, whole)));
            treads.push(Tread { start, end, from, to, height: (gait.height * leg).min(0.5 * from.distance(to)) });
            from = to;
            if is_last {
                break;
            }
        }
        treads
    })
}
