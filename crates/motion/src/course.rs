//! Where a person is, asked of the tracks in a way that has no gaps.

use footlights_world::{Facing, Part, Person, PersonId, Point, Stance, Step, Time, Tracks, to_picture};
use glam::{Quat, Vec3};

use crate::timeline::{TICK, after};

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
        let nearest = || {
            let moves = self.tracks.moves(self.who);
            let (past, future) = moves.split_at(moves.partition_point(|(step, _)| step.start <= time));
            let (left, enters) =
                (past.last().map(|(step, _)| step.end - TICK), future.first().map(|(step, _)| step.start));
            let moment = left.into_iter().chain(enters).min_by_key(|&moment| (moment - time).max(time - moment))?;
            self.tracks.stance(self.who, moment)
        };
        self.tracks.stance(self.who, time).or_else(nearest).unwrap_or(Stance::standing(Point::ZERO, Facing::FRONT))
    }

    /// About where the middle of the head is.
    pub fn head(&self, time: Time) -> Vec3 {
        let off_stage = || self.stance(time).head(&self.tracks.scene().company[self.who.0].body);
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
