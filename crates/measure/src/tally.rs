//! Figures that can be added up scene by scene.

use std::ops::AddAssign;

use footlights_world::Time;
use serde::{Serialize, Serializer};

/// A mean that is still being taken. It is written as its value, and a mean of nothing has none.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Mean {
    sum: f64,
    weight: f64,
}

impl Mean {
    pub fn value(self) -> Option<f64> {
        (self.weight > 0.0).then(|| self.sum / self.weight)
    }

    pub(crate) fn add(&mut self, value: f32) {
        self.add_sum(value.into(), 1.0);
    }

    /// Adds values that come to `sum`, and of which there are `weight`.
    pub(crate) fn add_sum(&mut self, sum: f64, weight: f64) {
        *self += Self { sum, weight };
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.weight += other.weight;
    }
}

impl Serialize for Mean {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().map(|value| (value * 1e4).round() / 1e4).serialize(serializer)
    }
}

/// Moments `interval` apart, from `start` until just before `end`.
pub(crate) fn moments(start: Time, end: Time, interval: Time) -> impl Iterator<Item = Time> {
    std::iter::successors(Some(start), move |&time| Some(time + interval)).take_while(move |&time| time < end)
}
