//! What comes between the audience and the whole stage: rain, darkness, lightning and the front curtain.

use std::f32::consts::TAU;

use footlights_library::Library;
use footlights_mesh::Image;
use footlights_world::{PlayedScene, Time};
use glam::Vec3;

use crate::rain::rain;

const VELVET: Vec3 = Vec3::new(150.0, 36.0, 48.0);
const FRINGE: Vec3 = Vec3::new(222.0, 176.0, 88.0);
const LIGHTNING: Vec3 = Vec3::new(232.0, 238.0, 255.0);
/// In heights of the picture.
const FOLD: f32 = 0.11;
const FRINGE_DEPTH: f32 = 0.035;
const SCALLOP: f32 = 0.008;

/// Whatever of a scene's lights and weather is not in its picture.
#[derive(Debug, Clone, Copy)]
pub struct Veil {
    /// How hard it rains, and when that is.
    rain: Option<(f32, Time)>,
    curtain: f32,
    level: f32,
    flash: f32,
}

/// Lays its veil over a picture of a scene at some time.
pub fn veil(image: &mut Image, scene: &PlayedScene, time: Time, library: &Library) {
    let Veil { rain: shower, curtain, level, flash } = Veil::at(scene, time, library);
    if let Some((strength, time)) = shower {
        rain(image, strength, time);
    }
    if curtain > 0.0 {
        lower_curtain(image, curtain);
    }
    if level < 1.0 || flash > 0.0 {
        for pixel in &mut image.pixels {
            *pixel = opaque((colour_of(*pixel) * level).lerp(LIGHTNING, flash * 0.6));
        }
    }
}

impl Veil {
    pub fn at(scene: &PlayedScene, time: Time, library: &Library) -> Self {
        let (lights, rain) = (scene.lights_at(time), scene.weather_at(time, library).rain);
        Self {
            rain: (rain > 0.0).then_some((rain, time)),
            curtain: lights.curtain,
            level: lights.level,
            flash: lights.flash,
        }
    }
}

fn lower_curtain(image: &mut Image, share: f32) {
    let (width, height) = (image.width, image.height as f32);
    let fold = |column: usize| {
        let across = column as f32 / height / FOLD;
        let wave = (across * TAU + 1.3 * (across * 1.9).sin()).sin();
        // Three flat tones, like the shading of everything else.
        let tone = 0.72 + 0.18 * (wave * 12.0 + 5.0).clamp(0.0, 1.0) + 0.14 * (wave * 12.0 - 7.0).clamp(0.0, 1.0);
        (tone, (share * (1.0 + 2.0 * SCALLOP) + SCALLOP * (wave - 1.0)) * height)
    };
    let folds: Vec<_> = (0..width).map(fold).collect();
    for (row, pixels) in image.pixels.chunks_exact_mut(width).enumerate() {
        for (pixel, &(tone, hem)) in pixels.iter_mut().zip(&folds) {
            let above_hem = hem - row as f32;
            let cloth = FRINGE.lerp(VELVET, (above_hem - FRINGE_DEPTH * height).clamp(0.0, 1.0)) * tone;
            *pixel = opaque(colour_of(*pixel).lerp(cloth, above_hem.clamp(0.0, 1.0)));
        }
    }
}

pub(crate) fn colour_of([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::new(red.into(), green.into(), blue.into())
}

pub(crate) fn opaque(colour: Vec3) -> [u8; 4] {
    let [red, green, blue] = colour.to_array().map(|level| (level + 0.5) as u8);
    [red, green, blue, 255]
}
