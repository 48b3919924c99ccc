//! Patterns, averaged over each pixel so that they neither step nor shimmer.

use footlights_mesh::Pattern;

use crate::drawing::Painter;
use crate::fragments::{Fragments, Uvs};
use crate::simd::*;
use crate::surface::Surface;

/// The radius of a dot, as a share of the pitch.
const DOT: f32 = 0.17;

/// The surface's colour with its pattern laid over it. `facing` is the cosine of the angle to the light.
#[inline(always)]
pub fn paint<S: Simd>(
    surface: &Surface,
    painter: &Painter,
    fragments: &Fragments<S>,
    uvs: Uvs<S>,
    facing: Floats<S>,
) -> Vectors<S> {
    let ground = Vectors::splat(facing.simd, surface.colour);
    match surface.pattern {
        Pattern::Plain => ground,
        Pattern::Stripes { colour, pitch, share } => {
            ground.towards(colour, stripes(uvs.u * pitch.recip(), uvs.pixel_u * pitch.abs().recip(), share))
        }
        Pattern::Checks { colour, pitch } => {
            let period = 2.0 * pitch.abs();
            let columns = stripes(uvs.u / period, uvs.pixel_u / period, 0.5);
            let rows = stripes(uvs.v / period, uvs.pixel_v / period, 0.5);
            ground.towards(colour, columns.lerp(1.0 - columns, rows))
        }
        Pattern::Dots { colour, pitch } => ground.towards(colour, dots(uvs, pitch.abs())),
        Pattern::Sheen { colour } => ground.towards(colour, sheen(uvs, facing)),
        Pattern::Drawing => painter.paint(ground, uvs, fragments.mask),
    }
}

/// Bands that cover the first `share` of each unit.
#[inline(always)]
fn stripes<S: Simd>(at: Floats<S>, pixel: Floats<S>, share: f32) -> Floats<S> {
    let pixel = pixel.max(1e-3);
    let start = at - at.floor() - pixel * 0.5;
    let covered = (banded_up_to(start + pixel, share) - banded_up_to(start, share)) / pixel;
    covered.saturate().lerp(share, too_fine(pixel))
}

#[inline(always)]
fn banded_up_to<S: Simd>(at: Floats<S>, share: f32) -> Floats<S> {
    at.floor().mul_add(share, (at - at.floor()).min(share))
}

/// Rows of dots, each shifted by half a pitch from the last.
#[inline(always)]
fn dots<S: Simd>(uvs: Uvs<S>, pitch: f32) -> Floats<S> {
    let y = uvs.v / pitch;
    let x = y.floor().mul_add(0.5, uvs.u / pitch);
    let pixel = uvs.pixel_u.max(uvs.pixel_v) / pitch;
    let inside = DOT - (x - x.floor() - 0.5).hypot(y - y.floor() - 0.5);
    inside.coverage(pixel).lerp(std::f32::consts::PI * DOT * DOT, too_fine(pixel))
}

/// A band that is widest in the middle of each lock, and narrows to nothing as the hair turns from the light.
#[inline(always)]
fn sheen<S: Simd>(uvs: Uvs<S>, facing: Floats<S>) -> Floats<S> {
    let half_width = ((facing - 0.45) * 3.0).saturate() * (1.0 - uvs.u * uvs.u * 0.45);
    let pixel = uvs.pixel_v.max(0.02);
    (half_width - uvs.v.abs()).coverage(pixel) * (half_width * 2.0 / pixel).saturate()
}

/// How far a pattern has faded to its average, given the share of its period that one pixel spans.
#[inline(always)]
fn too_fine<S: Simd>(pixel: Floats<S>) -> Floats<S> {
    ((pixel - 0.22) * 4.0).saturate()
}
