//! Lays clips together into one track, a little at a time.

use footlights_world::Time;

use crate::Clip;

/// It holds only what has been laid and not yet taken.
pub struct Mixer {
    /// How many samples have been taken.
    taken: u64,
    ahead: Clip,
}

impl Mixer {
    pub fn new(rate: u32) -> Self {
        Self { taken: 0, ahead: Clip::silence(0.0, rate) }
    }

    /// The index of the sample that is heard at a time of the track.
    pub fn sample_at(&self, time: Time) -> i64 {
        time.ticks() * i64::from(self.ahead.rate) / Time::TICKS_A_SECOND
    }

    /// Any part of `clip` that comes before what is still to be taken is left out.
    pub fn lay(&mut self, start: Time, clip: Clip) {
        let (at, clip) = (self.sample_at(start) - self.taken as i64, clip.resampled(self.ahead.rate));
        let end = (at + clip.samples.len() as i64).max(0) as usize;
        self.ahead.samples.resize(end.max(self.ahead.samples.len()), 0.0);
        self.ahead.add(at as isize, &clip.samples);
    }

    /// The samples from the last that was taken up to the index `end`.
    pub fn take(&mut self, end: u64) -> Vec<f32> {
        let count = end.saturating_sub(self.taken) as usize;
        self.taken += count as u64;
        self.ahead.samples.resize(count.max(self.ahead.samples.len()), 0.0);
        self.ahead.samples.drain(..count).map(limit).collect()
    }
}

/// Rounds off what would be too loud, with room left for the encoder to overshoot.
fn limit(sample: f32) -> f32 {
    const KNEE: f32 = 0.6;
    const CEILING: f32 = 0.88;
    match sample.abs() - KNEE {
        over if over > 0.0 => (KNEE + (CEILING - KNEE) * (over / (CEILING - KNEE)).tanh()).copysign(sample),
        _ if sample.is_nan() => 0.0,
        _ => sample,
    }
}
