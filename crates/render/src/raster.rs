//! Finds which facet is seen at each sample of a tile.

use glam::{IVec2, UVec2, Vec2, Vec4};

use crate::facet::{Facet, Planes};
use crate::simd::*;
use crate::view::{NEAR, SAMPLES_PER_PIXEL, TILE};

/// The side of a tile, in blocks of samples.
pub const TILE_BLOCKS: usize = TILE * SAMPLES_PER_PIXEL as usize / BLOCK;
/// One more column and row are drawn, so that ink can find the edges between this tile and the next.
pub const WITH_APRON: usize = TILE_BLOCKS + 1;
/// The nearness of empty air.
pub const FARTHEST: f32 = 1e-6;
/// Of two facets in one plane the later is seen, whatever the rounding.
const TIE: f32 = 1.0 + 4e-6;

/// Where the samples lie in their block. The grid is turned so that no two of a pixel's four share a row or a column,
/// which gives level and upright edges four steps to the pixel.
pub const SAMPLE_X: [f32; LANES] =
    [0.75, 1.75, 2.75, 3.75, 0.25, 1.25, 2.25, 3.25, 0.75, 1.75, 2.75, 3.75, 0.25, 1.25, 2.25, 3.25];
pub const SAMPLE_Y: [f32; LANES] =
    [0.25, 0.75, 0.25, 0.75, 1.25, 1.75, 1.25, 1.75, 2.25, 2.75, 2.25, 2.75, 3.25, 3.75, 3.25, 3.75];

/// What is seen at a block of samples.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Samples {
    pub nearness: [f32; LANES],
    pub facet: [u32; LANES],
    pub surface: [u32; LANES],
}

const AIR: Samples = Samples { nearness: [FARTHEST; LANES], facet: [0; LANES], surface: [0; LANES] };

pub struct Tile {
    /// The first pixel.
    pub corner: UVec2,
    pub rows: Box<[[Samples; WITH_APRON]; WITH_APRON]>,
}

impl Tile {
    pub fn new() -> Self {
        Self { corner: UVec2::ZERO, rows: Box::new([[AIR; WITH_APRON]; WITH_APRON]) }
    }

    /// Empties the tile and moves it to `corner`.
    pub fn begin<S: Simd>(&mut self, simd: S, corner: UVec2) {
        self.corner = corner;
        kernel!(simd, self.rows.as_flattened_mut().fill(AIR));
    }

    pub fn first_block(&self) -> IVec2 {
        self.corner.as_ivec2() * SAMPLES_PER_PIXEL as i32 / BLOCK as i32
    }

    pub fn draw<S: Simd>(&mut self, simd: S, facets: &[Facet], bin: &[u32]) {
        kernel!(simd, {
            for &index in bin {
                self.draw_facet(simd, &facets[index as usize], index);
            }
        });
    }

    #[inline(always)]
    fn draw_facet<S: Simd>(&mut self, simd: S, facet: &Facet, index: u32) {
        let start = facet.first_block - self.first_block();
        let first = start.max(IVec2::ZERO);
        let end = (facet.last_block - self.first_block() + 1).min(IVec2::splat(WITH_APRON as i32));
        let planes = facet.planes.overlapping();
        let (x, y) = (Floats::load_array(simd, SAMPLE_X), Floats::load_array(simd, SAMPLE_Y));
        let (index, surface) = (Words::splat(simd, index), Words::splat(simd, facet.surface));

        for row in first.y..end.y {
            let top = ((row - start.y) * BLOCK as i32) as f32;
            let (mut left, mut right) = (first.x, end.x);
            if right - left > 5 {
                let (from, to) = span(&planes, top);
                (left, right) = (left.max(start.x + from), right.min(start.x + to));
            }
            let y = y + top;
            let at_left = [
                y.mul_add(planes.per_y.x, planes.at_origin.x),
                y.mul_add(planes.per_y.y, planes.at_origin.y),
                y.mul_add(planes.per_y.z, planes.at_origin.z),
                y.mul_add(planes.per_y.w, planes.at_origin.w),
            ];
            let mut x = x + ((left - start.x) * BLOCK as i32) as f32;
            for samples in self.rows[row as usize].get_mut(left as usize..right.max(0) as usize).unwrap_or_default() {
                let least_weight = (x.mul_add(planes.per_x.x, at_left[0]))
                    .min(x.mul_add(planes.per_x.y, at_left[1]))
                    .min(x.mul_add(planes.per_x.z, at_left[2]));
                let nearness = x.mul_add(planes.per_x.w, at_left[3]);
                let before = Floats::load_array_ref(simd, &samples.nearness);
                let wins = least_weight.simd_ge(0.0) & (nearness * TIE).simd_gt(before) & nearness.simd_lt(1.0 / NEAR);
                wins.select(nearness, before).store_array(&mut samples.nearness);
                wins.select(index, Words::load_array_ref(simd, &samples.facet)).store_array(&mut samples.facet);
                wins.select(surface, Words::load_array_ref(simd, &samples.surface)).store_array(&mut samples.surface);
                x += BLOCK as f32;
            }
        }
    }

    /// Drops from `bin` the facets that are seen nowhere in the tile. `shows` has a flag for every facet, all false.
    #[inline(always)]
    pub fn prune<S: Simd>(&self, simd: S, bin: &mut Vec<u32>, shows: &mut [bool]) {
        for samples in self.rows.as_flattened() {
            shows[samples.facet[0] as usize] = true;
            if Words::load_array_ref(simd, &samples.facet).simd_eq(samples.facet[0]).any_false() {
                samples.facet.iter().for_each(|&facet| shows[facet as usize] = true);
            }
        }
        bin.retain(|&facet| std::mem::take(&mut shows[facet as usize]));
    }
}

/// The blocks, counted from the facet's first, that it may cover in the row of blocks that starts at `top`.
#[inline(always)]
fn span(planes: &Planes, top: f32) -> (i32, i32) {
    let beyond = Vec4::splat(1e5);
    let zeros = -planes.greatest(Vec2::new(0.0, top), Vec2::new(0.0, BLOCK as f32)) / (planes.per_x * BLOCK as f32);
    let from = Vec4::select(planes.per_x.cmpgt(Vec4::ZERO), zeros, -beyond).max_element();
    let to = Vec4::select(planes.per_x.cmplt(Vec4::ZERO), zeros, beyond).min_element();
    (from.clamp(0.0, beyond.x) as i32, (to + 1.0).clamp(0.0, beyond.x) as i32)
}
