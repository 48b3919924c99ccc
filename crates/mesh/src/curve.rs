//! Values that change through time, as keys with straight lines between them.

use glam::{Quat, Vec3};

/// Times are in seconds, and rise. The first value holds before its key, and the last after its own.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Curve<T>(Vec<(f32, T)>);

/// What a [`Curve`] can be made of.
pub trait Blend: Clone {
    /// How far it is from the value that is a `share` of the way between two others.
    fn departure(&self, from: &Self, to: &Self, share: f32) -> f32;
}

impl<T: Blend> Curve<T> {
    /// Seconds. It is well within a frame at any rate, and can still be told from nothing after an hour.
    const INSTANT: f32 = 0.001;
    /// A longer run of keys is halved, since splitting it at its worst key could take time by the square.
    const LONG_RUN: usize = 256;

    pub fn steady(value: T) -> Self {
        Self(vec![(0.0, value)])
    }

    pub fn keys(&self) -> &[(f32, T)] {
        &self.0
    }

    pub fn push(&mut self, time: f32, value: T) {
        self.0.push((time, value));
    }

    /// Holds the last value until just before `time`, so that no frame shows the change half made.
    pub fn jump(&mut self, time: f32, value: T) {
        let Some((_, last)) = self.0.last().cloned() else { return self.push(time, value) };
        self.0.extend([(time - 2.0 * Self::INSTANT, last), (time - Self::INSTANT, value)]);
    }

    pub fn map<U>(self, change: impl Fn(T) -> U) -> Curve<U> {
        Curve(self.0.into_iter().map(|(time, value)| (time, change(value))).collect())
    }

    /// The same to within `tolerance`, without the keys that can be spared. One that never changes keeps one key.
    pub fn thinned(self, tolerance: f32) -> Self {
        let Some((_, opening)) = self.0.first() else { return self };
        if self.0.iter().all(|(_, value)| value.departure(opening, opening, 0.0) <= tolerance) {
            return Self::steady(opening.clone());
        }
        let (mut kept, mut runs) = (vec![self.0[0].clone()], vec![(0, self.0.len() - 1)]);
        while let Some((first, last)) = runs.pop() {
            let ((start, from), (end, to)) = (&self.0[first], &self.0[last]);
            let departure = |at: usize| self.0[at].1.departure(from, to, (self.0[at].0 - start) / (end - start));
            let worst = (first + 1..last).map(|at| (at, departure(at))).max_by(|one, other| one.1.total_cmp(&other.1));
            match worst.filter(|&(_, departure)| departure > tolerance) {
                Some((at, _)) => {
                    let at = if last - first > Self::LONG_RUN { first.midpoint(last) } else { at };
                    runs.extend([(at, last), (first, at)]);
                }
                None => kept.push(self.0[last].clone()),
            }
        }
        Self(kept)
    }
}

impl<T> FromIterator<(f32, T)> for Curve<T> {
    fn from_iter<I: IntoIterator<Item = (f32, T)>>(keys: I) -> Self {
        Self(keys.into_iter().collect())
    }
}

impl Blend for f32 {
    fn departure(&self, from: &Self, to: &Self, share: f32) -> f32 {
        (from + (to - from) * share - self).abs()
    }
}

impl Blend for Vec3 {
    fn departure(&self, from: &Self, to: &Self, share: f32) -> f32 {
        self.distance(from.lerp(*to, share))
    }
}

impl Blend for Quat {
    /// In radians, near enough.
    fn departure(&self, from: &Self, to: &Self, share: f32) -> f32 {
        let between = from.slerp(*to, share);
        2.0 * (*self - between).length().min((*self + between).length())
    }
}

impl Blend for Vec<f32> {
    fn departure(&self, from: &Self, to: &Self, share: f32) -> f32 {
        let parts = self.iter().zip(from).zip(to);
        parts.map(|((part, from), to)| part.departure(from, to, share).powi(2)).sum::<f32>().sqrt()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sampled(value: impl Fn(f32) -> f32) -> Curve<f32> {
        (0..=100).map(|frame| frame as f32 / 10.0).map(|time| (time, value(time))).collect()
    }

    #[test]
    fn only_the_keys_at_corners_are_kept() {
        assert_eq!(
            sampled(|time| time.clamp(2.0, 5.0)).thinned(1e-3).0,
            [(0.0, 2.0), (2.0, 2.0), (5.0, 5.0), (10.0, 5.0)]
        );
        assert_eq!(sampled(|_| 3.0).thinned(1e-3).0, [(0.0, 3.0)]);
    }

    #[test]
    fn a_jump_is_over_by_its_frame() {
        let mut curve = sampled(|_| 0.0);
        curve.jump(10.1, 1.0);
        let [_, (before, 0.0), (after, 1.0)] = curve.thinned(1e-3).0[..] else { panic!("it should have three keys") };
        assert!(10.09 < before && before < after && after < 10.1);
    }
}
