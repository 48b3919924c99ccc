//! A stretch of sound.

use std::f32::consts::PI;

/// One channel. Its samples run from -1 to 1.
#[derive(Debug, Clone, PartialEq)]
pub struct Clip {
    /// Samples a second.
    pub rate: u32,
    pub samples: Vec<f32>,
}

impl Clip {
    pub fn silence(seconds: f32, rate: u32) -> Self {
        Self { rate, samples: vec![0.0; (seconds * rate as f32) as usize] }
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / self.rate as f32
    }

    /// How many samples last for `seconds`.
    pub(crate) fn count(&self, seconds: f32) -> usize {
        (seconds * self.rate as f32).round() as usize
    }

    /// Lays `samples` over it from the index `at`. What falls outside it is lost.
    pub(crate) fn add(&mut self, at: isize, samples: &[f32]) {
        let (own, other) = (self.samples.iter_mut().skip(at.max(0) as usize), samples.iter());
        own.zip(other.skip((-at).max(0) as usize)).for_each(|(sum, sample)| *sum += sample);
    }

    pub fn amplify(&mut self, decibels: f32) {
        let gain = 10f32.powf(decibels / 20.0);
        self.samples.iter_mut().for_each(|sample| *sample *= gain);
    }

    /// Brings it to the ordinary level of speech, judging by the parts that are not pauses.
    pub fn level(&mut self) {
        const SPEECH: f32 = -21.0;
        const PAUSE: f32 = 0.01;
        let powers = self.powers(0.02);
        let loudest = powers.iter().copied().fold(0.0, f32::max);
        let sounding: Vec<f32> = powers.into_iter().filter(|&power| power > loudest * PAUSE).collect();
        if loudest > 1e-9 {
            self.amplify(SPEECH - 10.0 * (sounding.iter().sum::<f32>() / sounding.len() as f32).log10());
        }
    }

    /// The mean square of each stretch of so many `seconds`.
    pub(crate) fn powers(&self, seconds: f32) -> Vec<f32> {
        self.samples.chunks(self.count(seconds).max(1)).map(|part| dot(part, part) / part.len() as f32).collect()
    }

    /// Keeps what is between two times, and fades its ends so that they do not click.
    pub fn trim(&mut self, from: f32, to: f32) {
        self.samples.truncate(self.count(to));
        self.samples.drain(..self.count(from).min(self.samples.len()));
        let (fade, length) = (self.count(0.008).min(self.samples.len()), self.samples.len());
        for at in 0..fade {
            self.samples[at] *= at as f32 / fade as f32;
            self.samples[length - 1 - at] *= at as f32 / fade as f32;
        }
    }

    /// The same sound at another rate, by a windowed sinc.
    pub fn resampled(self, rate: u32) -> Self {
        const LOBES: f32 = 12.0;
        const PHASES: usize = 256;
        if rate == self.rate {
            return self;
        }
        let band = 0.95 * (rate as f32 / self.rate as f32).min(1.0);
        let reach = (LOBES / band).ceil() as usize;
        let tap = |index: usize| {
            let off = (index % (2 * reach)) as f32 - reach as f32 - (index / (2 * reach)) as f32 / PHASES as f32;
            let sinc = if off == 0.0 { band } else { (PI * band * off).sin() / (PI * off) };
            sinc * (0.5 + 0.5 * (PI * off / (reach + 1) as f32).cos())
        };
        let kernels: Vec<f32> = (0..PHASES * 2 * reach).map(tap).collect();
        let padded = [&vec![0.0; reach], &self.samples[..], &vec![0.0; reach]].concat();
        let (from, to) = (u64::from(self.rate), u64::from(rate));
        let sample = |index: u64| {
            let (at, phase) = ((index * from / to) as usize, (index * from % to * PHASES as u64 / to) as usize);
            dot(&kernels[phase * 2 * reach..][..2 * reach], &padded[at..])
        };
        Self { rate, samples: (0..self.samples.len() as u64 * to / from).map(sample).collect() }
    }
}

/// Over the length of the shorter. The sum is kept in lanes, which lets the compiler add several at once.
pub(crate) fn dot(one: &[f32], other: &[f32]) -> f32 {
    let length = one.len().min(other.len());
    let ((one, one_rest), (other, other_rest)) = (one[..length].as_chunks::<8>(), other[..length].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        for lane in 0..8 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.iter().sum::<f32>() + one_rest.iter().zip(other_rest).map(|(one, other)| one * other).sum::<f32>()
}
