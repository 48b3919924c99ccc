//! Rain, as streaks over the finished picture, so that it is as fine in a close-up as in the widest shot.

use footlights_mesh::Image;
use footlights_world::{Dice, Time};
use glam::Vec3;

use crate::veil::{colour_of, opaque};

const WATER: Vec3 = Vec3::new(226.0, 236.0, 248.0);
/// How far a drop is blown across as it falls by one.
const SLANT: f32 = 0.17;

/// The drops at one distance. Lengths are in heights of the picture.
struct Shower {
    /// In a square picture, in the hardest rain.
    drops: f32,
    length: f32,
    width: f32,
    /// A second.
    fall: f32,
    opacity: f32,
}

const SHOWERS: [Shower; 3] = [
    Shower { drops: 330.0, length: 0.035, width: 0.0012, fall: 1.3, opacity: 0.42 },
    Shower { drops: 110.0, length: 0.07, width: 0.0018, fall: 2.1, opacity: 0.55 },
    Shower { drops: 24.0, length: 0.15, width: 0.003, fall: 3.4, opacity: 0.6 },
];

/// `strength` is from 0, for none, to 1.
pub fn rain(image: &mut Image, strength: f32, time: Time) {
    let height = image.height as f32;
    let breadth = image.width as f32 / height + SLANT;
    for (layer, shower) in SHOWERS.iter().enumerate() {
        for drop in 0..(shower.drops * breadth * strength) as u64 {
            let mut dice = Dice::new(layer as u64).number(drop);
            let falls = dice.share() + time.seconds() * shower.fall * dice.between(0.85, 1.15) / (1.0 + shower.length);
            let across = dice.number(falls as u64).share() * breadth - SLANT;
            streak(image, shower, across * height, falls.fract() * (1.0 + shower.length) * height);
        }
    }
}

/// A streak that would cross the top of the picture at `across`, and has its head at `head`, both in pixels.
fn streak(image: &mut Image, shower: &Shower, across: f32, head: f32) {
    let (length, width) = (shower.length * image.height as f32, (shower.width * image.height as f32).max(0.8));
    for row in (head - length).max(0.0) as usize..(head as usize).min(image.height) {
        let (left, fade) = (across + row as f32 * SLANT, (1.0 - (head - row as f32) / length).max(0.0));
        for column in left.max(0.0) as usize..((left + width).ceil().max(0.0) as usize).min(image.width) {
            let covered = (left + width).min(column as f32 + 1.0) - left.max(column as f32);
            let pixel = &mut image.pixels[row * image.width + column];
            *pixel = opaque(colour_of(*pixel).lerp(WATER, covered * fade * shower.opacity));
        }
    }
}
