//! A walk that was steered among other people, and so keeps no steady pace.

use crate::{Effect, Facing, Posture, Spot, Stance, Step};

/// Where someone was and how they faced, at even intervals from the start of a step to its end.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Trail<'a> {
    path: &'a [Spot],
    facings: &'a [Facing],
    seconds: f32,
}

impl<'a> Trail<'a> {
    pub fn of(step: &'a Step) -> Option<Self> {
        let Effect::Walk { path, facings, .. } = &step.effect else { return None };
        let seconds = (step.end - step.start).seconds().max(1e-3);
        (facings.len() > 1 && facings.len() == path.len()).then_some(Self { path, facings, seconds })
    }

    /// On a Catmull-Rom spline through the samples, so that the pace has no corners.
    pub fn stance(&self, elapsed: f32) -> Stance {
        let (leg, share) = self.leg(elapsed);
        let around = [leg.saturating_sub(1), leg, leg + 1, (leg + 2).min(self.path.len() - 1)];
        let (square, cube) = (share * share, share * share * share);
        let weights = [
            -0.5 * cube + square - 0.5 * share,
            1.5 * cube - 2.5 * square + 1.0,
            -1.5 * cube + 2.0 * square + 0.5 * share,
            0.5 * cube - 0.5 * square,
        ];
        let (mut at, mut turn) = (self.path[leg], 0.0);
        for (sample, weight) in around.into_iter().zip(weights) {
            at += (self.path[sample] - self.path[leg]) * weight;
            turn += self.facings[leg].turn_to(self.facings[sample]) * weight;
        }
        Stance { at, facing: self.facings[leg].turned(turn), posture: Posture::Standing }
    }

    /// Metres gone, `elapsed` seconds after starting.
    pub fn distance(&self, elapsed: f32) -> f32 {
        let (leg, share) = self.leg(elapsed);
        let length = |leg: usize| self.path[leg].distance(self.path[leg + 1]);
        (0..leg).map(length).sum::<f32>() + length(leg) * share
    }

    fn leg(&self, elapsed: f32) -> (usize, f32) {
        let legs = self.path.len() - 1;
        let along = (elapsed / self.seconds).clamp(0.0, 1.0) * legs as f32;
        let leg = (along as usize).min(legs - 1);
        (leg, along - leg as f32)
    }
}
