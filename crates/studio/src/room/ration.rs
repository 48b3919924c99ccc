//! So much of something a second, of which some can be saved up.

use std::time::Instant;

pub struct Ration {
    left: f64,
    counted: Instant,
    rate: f64,
    most: f64,
}

impl Ration {
    pub fn new(rate: f64, most: f64) -> Self {
        Self { left: most, counted: Instant::now(), rate, most }
    }

    pub fn left(&mut self, now: Instant) -> f64 {
        self.left = self.most.min(self.left + now.saturating_duration_since(self.counted).as_secs_f64() * self.rate);
        self.counted = now;
        self.left
    }

    /// Takes nothing unless there is enough.
    pub fn take(&mut self, amount: f64, now: Instant) -> bool {
        let is_enough = self.left(now) >= amount;
        self.left -= if is_enough { amount } else { 0.0 };
        is_enough
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_so_much_is_saved_up() {
        let (mut ration, start) = (Ration::new(20.0, 20.0), Instant::now());
        let mut taken = |millis| (0..100).filter(|_| ration.take(1.0, start + Duration::from_millis(millis))).count();
        assert_eq!([0, 0, 510, 60_000].map(&mut taken), [20, 0, 10, 20]);
    }
}
