//! Synthesises a sound effect from its recipe.

use std::f32::consts::TAU;

use footlights_library::sound::{Layer, Sound};
use footlights_world::Dice;

use crate::Clip;
use crate::filter::Filter;

/// The natural logarithm of 60 decibels.
const DIED_AWAY: f32 = 6.9;

/// One stroke of `sound`.
pub fn strike(sound: &Sound, rate: u32, mut dice: Dice) -> Clip {
    let mut clip = Clip::silence(sound.seconds(), rate);
    let mut varied = || 1.0 + dice.between(-1.0, 1.0) * sound.variety.clamp(0.0, 0.5);
    let (tuning, force) = (varied(), varied().powi(2));
    for layer in &sound.layers {
        let length = clip.count(layer.seconds() - layer.delay).min(clip.samples.len());
        let mut samples = source(layer, tuning, length, rate, &mut dice);
        for (at, sample) in samples.iter_mut().enumerate() {
            *sample *= layer.level * envelope(layer, at as f32 / rate as f32);
        }
        clip.add(clip.count(layer.delay) as isize, &samples);
    }
    let peak = clip.samples.iter().fold(1e-9f32, |peak, sample| peak.max(sample.abs()));
    clip.amplify(sound.loudness.min(0.0) + 20.0 * (force / peak).log10());
    clip
}

/// A note or a noise, either with the power of a sine whose peak is 1.
fn source(layer: &Layer, tuning: f32, length: usize, rate: u32, dice: &mut Dice) -> Vec<f32> {
    let pitch = layer.pitch * tuning;
    let Some(octaves) = layer.noise else {
        let cycles = f64::from(pitch) / f64::from(rate);
        return (0..length).map(|at| (TAU * (at as f64 * cycles).fract() as f32).sin()).collect();
    };
    let mut filters = [(); 2].map(|()| Filter::band_pass(pitch, octaves, rate));
    let filtered = |_| filters.iter_mut().fold(dice.between(-1.0, 1.0), |sample, filter| filter.pass(sample));
    let noise: Vec<f32> = (0..length).map(filtered).collect();
    let gain = (0.5 * length as f32 / crate::clip::dot(&noise, &noise).max(1e-12)).sqrt();
    noise.into_iter().map(|sample| sample * gain).collect()
}

fn envelope(layer: &Layer, time: f32) -> f32 {
    let rise = (time / layer.attack.max(0.0006)).min(1.0);
    let fall = (-DIED_AWAY * (time - layer.attack - layer.hold).max(0.0) / layer.decay.max(0.001)).exp();
    rise * fall * (-2.0 * (time * layer.rattle).fract()).exp()
}
