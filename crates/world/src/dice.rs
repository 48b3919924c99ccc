//! Repeatable chance.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A stream of random numbers that is the same on every machine.
///
/// Give each choice a stream of its own with [`Dice::about`], so that adding one choice never changes another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// An independent stream for a subject, such as a name.
    pub fn about(self, subject: &str) -> Self {
        Self(xxh3_64_with_seed(subject.as_bytes(), self.0))
    }

    /// An independent stream for an id or a count.
    pub fn number(self, number: u64) -> Self {
        Self(xxh3_64_with_seed(&number.to_le_bytes(), self.0))
    }

    pub fn bits(&mut self) -> u64 {
        *self = self.number(0x0d1ce);
        self.0
    }

    /// From 0 up to, but not including, 1.
    pub fn share(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.share()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.share() < probability
    }

    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> Option<&'a T> {
        options.get((self.share() * options.len() as f32) as usize)
    }
}
