//! Whispers: the mouth's resonances, found by linear prediction, are sounded by noise in place of the larynx.

use std::f32::consts::PI;

use footlights_world::Dice;

use crate::Clip;
use crate::clip::dot;

/// The seconds over which the mouth is taken to be still.
const FRAME: f32 = 0.024;

/// Turns a `share` of the voice into breath.
pub(crate) fn add(clip: &mut Clip, share: f32, mut dice: Dice) {
    if share == 0.0 {
        return;
    }
    let (length, order) = (clip.count(FRAME) / 2 * 2, clip.rate as usize / 1000 + 2);
    let window: Vec<f32> = (0..length).map(|at| (PI * (at as f32 + 0.5) / length as f32).sin()).collect();
    // Breath has none of the larynx's weight in the bass.
    let tilted: Vec<f32> = clip.samples.array_windows().map(|[last, sample]| sample - 0.95 * last).collect();
    let mut breath = Clip { rate: clip.rate, samples: vec![0.0; clip.samples.len()] };
    for (index, frame) in tilted.windows(length).step_by(length / 2).enumerate() {
        let frame: Vec<f32> = frame.iter().zip(&window).map(|(sample, share)| sample * share * share).collect();
        let (predictor, error) = predict(&frame, order);
        let mut sound = vec![0.0; order + length];
        for at in order..order + length {
            sound[at] = dice.between(-1.0, 1.0) * error.sqrt() + dot(&predictor, &sound[at - order..]);
        }
        let sound: Vec<f32> = sound[order..].iter().zip(&window).map(|(sample, share)| sample * share).collect();
        breath.add((index * length / 2) as isize, &sound);
    }
    breath.level();
    clip.level();
    // A little breath goes a long way.
    let breathed = share.powf(1.3);
    clip.samples.iter_mut().zip(breath.samples).for_each(|(voice, breath)| *voice += (breath - *voice) * breathed);
}

/// The weights by which each sample follows from those before it, oldest first, and the power that they leave
/// unexplained. This is Levinson and Durbin's recursion.
fn predict(frame: &[f32], order: usize) -> (Vec<f32>, f32) {
    /// Blunts the resonances, which would otherwise ring at the old pitch.
    const DAMPING: f64 = 0.992;
    let likeness: Vec<f64> = (0..=order).map(|lag| f64::from(dot(frame, &frame[lag..]))).collect();
    let (mut weights, mut error) = (Vec::<f64>::new(), likeness[0] * 1.001 + 1e-12);
    for lag in 1..=order {
        let explained: f64 = weights.iter().zip(likeness[1..lag].iter().rev()).map(|(weight, it)| weight * it).sum();
        let reflection = (likeness[lag] - explained) / error;
        weights = weights.iter().zip(weights.iter().rev()).map(|(own, mirror)| own - reflection * mirror).collect();
        weights.push(reflection);
        error *= 1.0 - reflection * reflection;
    }
    let damped = weights.iter().enumerate().map(|(lag, weight)| (weight * DAMPING.powi(lag as i32 + 1)) as f32);
    (damped.rev().collect(), error.max(0.0) as f32)
}
