//! How points in picture space map to samples and pixels, and how those are grouped.

use std::ops::Range;

use footlights_mesh::Lens;
use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, Vec3A};

use crate::simd::*;

/// Visibility is sampled twice across and twice down each pixel. Places on the screen are measured in samples.
pub const SAMPLES_PER_PIXEL: f32 = 2.0;
/// The side of a tile, in pixels. A tile's samples stay in the processor's cache from raster to ink, and a row of their
/// blocks fits in the lanes, apron and all.
pub const TILE: usize = 28;
/// Nothing nearer to the lens than this many metres is drawn.
pub const NEAR: f32 = 0.05;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    pub width: usize,
    pub height: usize,
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    pub forward: Vec3,
    /// The distance to the subject.
    pub focus: f32,
    /// How many pixels a metre covers at a depth of one metre.
    pub focal_length: f32,
    /// The [`Self::ray`] of the first sample, and how it changes across and down.
    rays: [Vec3; 3],
}

impl View {
    pub fn new(lens: &Lens, width: usize, height: usize) -> Self {
        let axes = Mat3::from_quat(lens.rotation());
        let (right, up, forward) = (axes.x_axis, axes.y_axis, -axes.z_axis);
        let focal_length = height as f32 / 2.0 / (lens.field.clamp(0.001, 3.1) / 2.0).tan();
        let (across, down) = (right / (focal_length * SAMPLES_PER_PIXEL), -up / (focal_length * SAMPLES_PER_PIXEL));
        let rays = [forward - (across * width as f32 + down * height as f32) * (SAMPLES_PER_PIXEL / 2.0), across, down];
        let (eye, focus) = (lens.eye, lens.eye.distance(lens.focus).max(NEAR));
        Self { width, height, eye, right, up, forward, focus, focal_length, rays }
    }

    /// Takes a point to its place on the screen times its depth, and its depth.
    pub fn projection(&self) -> Affine3A {
        let (centre, scale) = (self.samples() / 2.0, self.focal_length * SAMPLES_PER_PIXEL);
        let across = self.right * scale + self.forward * centre.x;
        let down = self.forward * centre.y - self.up * scale;
        Affine3A::from_mat3(Mat3::from_cols(across, down, self.forward).transpose())
            * Affine3A::from_translation(-self.eye)
    }

    /// The points that are seen at places on the screen and at `depth`.
    #[inline(always)]
    pub fn unproject<S: Simd>(&self, x: Floats<S>, y: Floats<S>, depth: Floats<S>) -> Vectors<S> {
        let [first, across, down] = self.rays;
        Vectors::splat(x.simd, first).plus(across, x).plus(down, y) * depth + self.eye
    }

    /// From the eye to the point that is seen at a place on the screen, at a depth of one metre.
    pub fn ray(&self, place: Vec2) -> Vec3 {
        let [first, across, down] = self.rays;
        first + across * place.x + down * place.y
    }

    /// Whether any of the box with these corners may be in the picture.
    pub fn may_see(&self, corners: &[Vec3A; 8]) -> bool {
        let (projection, size) = (self.projection(), self.samples());
        let beyond_sides = |&corner| {
            let at = projection.transform_point3a(corner);
            [at.x < 0.0, at.y < 0.0, at.x > size.x * at.z, at.y > size.y * at.z, at.z < NEAR]
        };
        let beyond = corners.each_ref().map(beyond_sides);
        !(0..5).any(|side| beyond.iter().all(|corner| corner[side]))
    }

    /// How many metres wide a pixel is at a point.
    pub fn pixel_at(&self, point: Vec3) -> f32 {
        (point - self.eye).dot(self.forward) / self.focal_length
    }

    pub fn samples(&self) -> Vec2 {
        Vec2::new(self.width as f32, self.height as f32) * SAMPLES_PER_PIXEL
    }

    pub fn tile_counts(&self) -> UVec2 {
        UVec2::new(self.width.div_ceil(TILE) as u32, self.height.div_ceil(TILE) as u32)
    }

    /// The rows of tiles. A picture is finished band by band, while its pixels are still in the cache.
    pub fn bands(&self) -> Range<usize> {
        0..self.tile_counts().y as usize
    }

    /// The index and the first pixel of each tile in a band.
    pub fn tiles(&self, band: usize) -> impl Iterator<Item = (usize, UVec2)> + use<> {
        let columns = self.tile_counts().x as usize;
        (0..columns).map(move |column| (band * columns + column, UVec2::new(column as u32, band as u32) * TILE as u32))
    }
}

pub const BLOCKS_IN_TILE: usize = (TILE / BLOCK).pow(2);

/// The first pixel of a block of pixels, counted from the first pixel of its tile.
#[inline(always)]
pub fn block_offset(block: usize) -> UVec2 {
    UVec2::new((block % (TILE / BLOCK) * BLOCK) as u32, (block / (TILE / BLOCK) * BLOCK) as u32)
}
