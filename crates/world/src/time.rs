//! Time, kept in whole ticks so that shifting a passage never changes it.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

/// A moment, or a length of time. It is stored in files as seconds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Time(i64);

impl Time {
    /// Every usual frame rate divides this.
    pub const TICKS_A_SECOND: i64 = 1200;
    pub const ZERO: Self = Self(0);
    /// Later than anything happens.
    pub const NEVER: Self = Self(Self::LONGEST as i64 * Self::TICKS_A_SECOND);
    /// Beats start on sixths of a second, which are frame boundaries at 24, 30, 48, 60 and 120 frames a second.
    const BEAT_GRID: i64 = Self::TICKS_A_SECOND / 6;
    /// About thirty years, which leaves any sum of times far from overflow.
    const LONGEST: f64 = 1e9;

    pub const fn millis(millis: i64) -> Self {
        Self(millis * Self::TICKS_A_SECOND / 1000)
    }

    pub fn from_seconds(seconds: f32) -> Self {
        f64::from(seconds).into()
    }

    /// When frame `index`, from 0, is shown.
    pub fn of_frame(index: u64, frames_a_second: u32) -> Self {
        Self(index as i64 * Self::TICKS_A_SECOND / i64::from(frames_a_second))
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub const fn ticks(self) -> i64 {
        self.0
    }

    /// For lengths and differences. A moment late in a long play needs `f64::from`.
    pub fn seconds(self) -> f32 {
        f64::from(self) as f32
    }

    /// The first moment, from this one on, at which a beat or a shot may start.
    pub fn on_grid(self) -> Self {
        Self((self.0 + Self::BEAT_GRID - 1).div_euclid(Self::BEAT_GRID) * Self::BEAT_GRID)
    }

    pub fn scaled(self, by: f32) -> Self {
        (f64::from(self) * f64::from(by)).into()
    }

    /// The moment that is a `share` of the way from this one to `end`.
    pub fn towards(self, end: Self, share: f32) -> Self {
        self + (end - self).scaled(share)
    }

    /// How far this moment is from `start` to `end`, within 0 and 1. An empty stretch is over as soon as it starts.
    pub fn share_of(self, start: Self, end: Self) -> f32 {
        if self >= end { 1.0 } else { ((self - start).0.max(0) as f64 / (end - start).0.max(1) as f64) as f32 }
    }
}

impl From<f64> for Time {
    fn from(seconds: f64) -> Self {
        Self((seconds.clamp(-Self::LONGEST, Self::LONGEST) * Self::TICKS_A_SECOND as f64).round() as i64)
    }
}

impl From<Time> for f64 {
    fn from(time: Time) -> Self {
        // Four places tell one tick from the next, and keep files readable.
        (time.0 as f64 / Time::TICKS_A_SECOND as f64 * 1e4).round() / 1e4
    }
}

impl Add for Time {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Time {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}
