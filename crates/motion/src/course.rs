//! Where a person is, asked of the tracks in a way that has no gaps.

use footlights_world::{Facing, Part, Person, PersonId, Point, Stance, Step, Time, Tracks, to_picture};
use glam::{Quat, Vec3};

use crate::timeline::{TICK, after, since};

#[derive(Clone, Copy)]
pub struct Course<'t, 'a> {
    pub tracks: &'t Tracks<'a>,
    pub who: PersonId,
}

impl<'t, 'a> Course<'t, 'a> {
    pub fn person(&self) -> &'a Person {
        &self.tracks.scene().company[self.who.0]
    }

    pub fn part(&self) -> &'t Part<'a> {
        self.tracks.part(self.who)
    }

    /// Metres a second, taken over a third of a second so that it has no corners.
    pub fn speed(&self, time: Time) -> f32 {
        const EITHER_SIDE: f32 = 1.0 / 6.0;
        let [from, to] = [-EITHER_SIDE, EITHER_SIDE].map(|seconds| self.stance(after(time, seconds)).at);
        from.distance(to) / (2.0 * EITHER_SIDE)
    }

    /// Someone who is off stage waits where they left, or where they will enter if that is sooner. So a curve may
    /// look a little before an entrance and after an exit.
    pub fn stance(&self, time: Time) -> Stance {
        let stance = self.tracks.stance(self.who, time).or_else(|| Some(self.off_stage(time)?.0));
        stance.unwrap_or(Stance::standing(Point::ZERO, Facing::FRONT))
    }

    /// `None` for someone who is not to be seen.
    pub fn seen(&self, time: Time) -> Option<Stance> {
        let in_the_wings = || self.off_stage(time).filter(|&(_, is_seen)| is_seen).map(|(stance, _)| stance);
        self.tracks.stance(self.who, time).or_else(in_the_wings)
    }

    /// For how many seconds someone is seen before a step that brings them on at `at`, or after one that takes them off
    /// there. Open ground has no wings to hide in, so a crowd comes from and goes to the distance.
    pub fn approach(&self, step: &Step, at: Point) -> f32 {
        const SECONDS: f32 = 12.0;
        // Those who go off nearer than this many metres to the acting area have gone into something, such as a train.
        const CLEAR: f32 = 2.0;
        let place = &self.tracks.scene().set.places[0];
        if step.is_steered() && !place.walled && place.floor().distance(at) > CLEAR { SECONDS } else { 0.0 }
    }

    /// With whether they are still, or already, to be seen.
    fn off_stage(&self, time: Time) -> Option<(Stance, bool)> {
        let moves = self.tracks.moves(self.who);
        let (past, future) = moves.split_at(moves.partition_point(|(step, _)| step.start <= time));
        let left = past.last().map(|&(step, _)| (step, step.end - TICK, -1.0));
        let enters = future.first().map(|&(step, _)| (step, step.start, 1.0));
        let (step, moment, inwards) = left.into_iter().chain(enters).min_by_key(|it| (it.1 - time).max(time - it.1))?;
        let stance = self.tracks.stance(self.who, moment)?;
        let (approach, beyond) = (self.approach(step, stance.point()), since(moment, time).abs());
        let inner = self.tracks.stance(self.who, after(moment, inwards)).filter(|_| approach > 0.0).unwrap_or(stance);
        let at = stance.at + (stance.at - inner.at).with_z(0.0) * beyond.min(approach);
        Some((Stance { at, ..stance }, beyond < approach))
    }

    /// About where the middle of the head is.
    pub fn head(&self, time: Time) -> Vec3 {
        let off_stage = || self.stance(time).head(&self.person().body);
        to_picture(self.tracks.head(self.who, time).unwrap_or_else(off_stage))
    }

    /// The change of stance that is under way, with the stance that it started from.
    pub fn moving(&self, time: Time) -> Option<(&'a Step, Option<Stance>)> {
        let moves = self.tracks.moves(self.who);
        let started = &moves[..moves.partition_point(|(step, _)| step.start <= time)];
        started.last().copied().filter(|(step, _)| time < step.end)
    }
}

/// Turns something that faces the audience to face as `stance` does.
pub fn heading(stance: &Stance) -> Quat {
    Quat::from_rotation_y(stance.facing.radians())
}
