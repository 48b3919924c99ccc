//! Filters of the second order, from Bristow-Johnson's "Audio EQ Cookbook".

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

pub(crate) struct Filter {
    forward: [f32; 3],
    back: [f32; 2],
    state: [f32; 2],
}

impl Filter {
    pub fn low_pass(hertz: f32, rate: u32) -> Self {
        Self::new(hertz, FRAC_1_SQRT_2, rate, |cos, _| [0.5, 1.0, 0.5].map(|share| share * (1.0 - cos)))
    }

    pub fn band_pass(hertz: f32, octaves: f32, rate: u32) -> Self {
        let span = octaves.clamp(0.01, 8.0).exp2();
        Self::new(hertz, span.sqrt() / (span - 1.0), rate, |_, alpha| [alpha, 0.0, -alpha])
    }

    fn new(hertz: f32, sharpness: f32, rate: u32, forward: impl Fn(f32, f32) -> [f32; 3]) -> Self {
        let (sin, cos) = (TAU * (hertz / rate as f32).clamp(1e-4, 0.45)).sin_cos();
        let alpha = sin / (2.0 * sharpness);
        let scaled = |factor: f32| factor / (1.0 + alpha);
        Self { forward: forward(cos, alpha).map(scaled), back: [-2.0 * cos, 1.0 - alpha].map(scaled), state: [0.0; 2] }
    }

    pub fn pass(&mut self, sample: f32) -> f32 {
        let out = self.forward[0] * sample + self.state[0];
        self.state = [
            self.forward[1] * sample - self.back[0] * out + self.state[1],
            self.forward[2] * sample - self.back[1] * out,
        ];
        out
    }
}
