//! What one shot owes to those before it: the same side of the line, and a cut that is not a jolt.

use std::collections::BTreeMap;

use footlights_mesh::Lens;
use footlights_world::{PersonId, Point, Spot, Time, Tracks, to_picture, to_stage};

use crate::Shot;
use crate::framing::{Viewfinder, height_at};

/// A camera within this many degrees of the line is on neither side of it.
pub const NEUTRAL: f32 = 10.0;
/// The line is drawn afresh once either of the two has gone this many metres.
pub const MOVE: f32 = 0.6;
/// A cut on the same person has to go this many degrees round them, or change their size so many times.
pub const SWING: f32 = 30.0;
pub const RESIZING: f32 = 1.3;

/// Degrees from the line through two heads to a camera, at the further of them. The sign tells the side.
pub fn off_the_line([one, other]: [Point; 2], eye: Point) -> f32 {
    let across = (other - one).normalize_or_zero().perp_dot(eye - one);
    (across / eye.distance(one).max(eye.distance(other)).max(1e-3)).clamp(-1.0, 1.0).asin().to_degrees()
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Continuity {
    /// For each pair, the side that they were last shot from, and where they were.
    sides: BTreeMap<[PersonId; 2], (f32, [Point; 2])>,
    pub last: Option<Shot>,
}

fn places(mut pair: [PersonId; 2], tracks: &Tracks, time: Time) -> Option<([PersonId; 2], [Point; 2])> {
    pair.sort();
    let [one, other] = pair.map(|who| tracks.stance(who, time).map(|stance| stance.point()));
    Some((pair, [one?, other?]))
}

/// The line between two people, and the side of it that a camera has to or would like to be on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    pub ends: [Point; 2],
    /// Whether each of the two sides is forbidden: the negative, then the positive.
    barred: [bool; 2],
}

impl Line {
    pub fn is_crossed(&self, eye: Point) -> bool {
        let off = off_the_line(self.ends, eye);
        off.abs() > NEUTRAL - 2.0 && self.barred[usize::from(off > 0.0)]
    }
}

impl Continuity {
    /// The line as it lies at a cut.
    pub fn line(&self, axis: [PersonId; 2], tracks: &Tracks, time: Time) -> Option<Line> {
        let (pair, ends) = places(axis, tracks, time)?;
        let is_unmoved = |(_, then): &&(f32, [Point; 2])| (0..2).all(|it| then[it].distance(ends[it]) < MOVE + 0.1);
        let kept = self.sides.get(&pair).filter(is_unmoved).map(|&(side, _)| side);
        let just_seen = self.last.as_ref().filter(|last| pair.iter().all(|who| last.subjects.contains(who)));
        let just_seen = just_seen.map(|last| off_the_line(ends, to_stage(last.lens(last.end).eye).truncate()));
        let sides = [kept, just_seen].map(|side| side.filter(|side| side.abs() > NEUTRAL - 2.0));
        let barred = [1.0, -1.0].map(|sign| sides.iter().flatten().any(|side| side * sign > 0.0));
        Some(Line { ends, barred })
    }

    pub fn add(&mut self, shot: &Shot, tracks: &Tracks) {
        if let Some((pair, ends)) = shot.axis.and_then(|axis| places(axis, tracks, shot.end)) {
            self.sides.insert(pair, (off_the_line(ends, to_stage(shot.lens(shot.end).eye).truncate()), ends));
        }
        self.last = Some(shot.clone());
    }

    /// Whether a cut to `lens` would be a jolt, for anyone whose head is at one of `heads` and is in both pictures.
    pub fn jumps(&self, lens: &Lens, heads: impl IntoIterator<Item = Spot>, aspect: f32) -> bool {
        let Some(before) = self.last.as_ref().filter(|it| it.picture.is_none()).map(|last| last.lens(last.end)) else {
            return false;
        };
        let finders = [&before, lens].map(|lens| Viewfinder::new(lens, aspect));
        let is_in_both = |head: &Spot| finders.iter().all(|finder| finder.holds(*head, 0.15) > 0.0);
        heads.into_iter().filter(is_in_both).any(|head| is_jolt(&before, lens, head, 1.12))
    }
}

/// Whether a spot looks nearly the same through two lenses. `strictness` widens what counts as nearly.
pub fn is_jolt(one: &Lens, other: &Lens, spot: Spot, strictness: f32) -> bool {
    let resizing = (height_at(one, spot) / height_at(other, spot)).ln().abs().exp();
    let swing = (one.eye - to_picture(spot)).angle_between(other.eye - to_picture(spot)).to_degrees();
    swing < SWING * strictness && resizing < RESIZING * strictness
}
