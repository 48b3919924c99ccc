//! Bída's feeling: how much one person likes another, from -1 to 1.

use serde::{Deserialize, Serialize};

/// The most that one event can change a feeling by.
const MOST: f32 = 0.15;
/// How far a feeling moves in a tick. It goes twice as fast while it has further to go than `FAR`.
const STEP: f32 = 0.005;
const FAR: f32 = 0.2;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Regard {
    pub now: f32,
    target: f32,
}

/// His formula 2.1: the mean of an event's pleasant emotions, less that of its unpleasant ones.
pub(super) fn worth(pleasant: &[f32], unpleasant: &[f32]) -> f32 {
    let mean = |intensities: &[f32]| intensities.iter().sum::<f32>() / intensities.len().max(1) as f32;
    mean(pleasant) - mean(unpleasant)
}

impl Regard {
    pub fn new(feeling: f32) -> Self {
        Self { now: feeling, target: feeling }
    }

    /// His algorithm 3, by which a feeling that is near its limit has less room to grow.
    pub fn take(&mut self, worth: f32) {
        let room = if self.target * worth > 0.0 { MOST.min(1.0 - self.target.abs()) } else { MOST };
        self.shift(room * worth);
    }

    pub fn shift(&mut self, by: f32) {
        self.target = (self.target + by).clamp(-1.0, 1.0);
    }

    /// His algorithm 4.
    pub fn tick(&mut self) {
        let gap = self.target - self.now;
        self.now += if gap.abs() > FAR { (2.0 * STEP).copysign(gap) } else { gap.clamp(-STEP, STEP) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_near(one: f32, other: f32) -> bool {
        (one - other).abs() < 1e-6
    }

    #[test]
    fn formula_2_1() {
        assert!(is_near(worth(&[0.6, 0.2], &[0.1]), 0.3));
        assert!(is_near(worth(&[], &[0.5, 0.7]), -0.6));
    }

    #[test]
    fn algorithm_3() {
        let after = |feeling, worth| {
            let mut regard = Regard::new(feeling);
            regard.take(worth);
            regard.target
        };
        assert!(is_near(after(0.2, 0.5), 0.275));
        assert!(is_near(after(0.9, 0.5), 0.95));
        assert!(is_near(after(0.9, -0.5), 0.825));
        assert!(is_near(after(-1.0, -1.0), -1.0));
    }

    #[test]
    fn algorithm_4() {
        let after = |target| {
            let mut regard = Regard { now: 0.0, target };
            regard.tick();
            regard.now
        };
        assert_eq!([0.5, -0.5, 0.1, 0.003].map(after), [0.01, -0.01, 0.005, 0.003]);
    }
}
