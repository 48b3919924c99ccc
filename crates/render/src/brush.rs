//! Finds the blocks of samples that one facet is worth drawing in, by trying sixteen at once.

use std::ops::Range;

use fearless_simd::{f32x4, u8x16};
use glam::{IVec2, UVec2, Vec4};

use crate::facet::{Facet, Planes};
use crate::raster::{Floors, Rows, SAMPLE_X, SAMPLE_Y};
use crate::simd::*;
use crate::strokes::{Strokes, TIE, Values, is_inside};
use crate::view::NEAR;

/// A little more than the share of a block's side that its samples span.
const SPREAD: f32 = 0.88;
const COLUMNS: [f32; LANES] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];
/// The places of a row and of a square of blocks, from that of the first.
const ROW: [u8; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const SQUARE: [u8; LANES] = [0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51];

pub struct Brush<'a, S> {
    simd: S,
    /// Measured in blocks, from the first.
    planes: Planes,
    strokes: &'a mut Strokes,
}

impl<'a, S: Simd> Brush<'a, S> {
    /// Its first block is so many on from the facet's own.
    #[inline(always)]
    pub fn new(simd: S, facet: &Facet, index: u32, skipped_blocks: IVec2, strokes: &'a mut Strokes) -> Self {
        let Planes { per_x, per_y, .. } = facet.planes;
        let at_origin = facet.planes.overlapping().at(skipped_blocks.as_vec2() * BLOCK as f32);
        let (x, y) = (Floats::load_array(simd, SAMPLE_X), Floats::load_array(simd, SAMPLE_Y));
        let mut to_samples = [x; 4];
        for (plane, values) in to_samples.iter_mut().enumerate() {
            *values = x.mul_add(per_x[plane], y * per_y[plane]);
        }
        strokes.dip(to_samples, index, facet.surface);
        Self { simd, planes: Planes { per_x: per_x * BLOCK as f32, per_y: per_y * BLOCK as f32, at_origin }, strokes }
    }

    /// For a narrow facet, whose first block is the tile's `first`. It is tried in squares.
    #[inline(always)]
    pub fn dab(self, first: UVec2, size: UVec2, beyond: f32, rows: &mut Rows, floors: &Floors) {
        let (simd, rise, squares) = (self.simd, self.rise(), (size + 3) / 4);
        for (column, row) in cells(squares.x, squares.x * squares.y) {
            let x = Floats::load_array(simd, LANE_COLUMNS) + (4 * column) as f32;
            let y = Floats::load_array(simd, LANE_ROWS) + (4 * row) as f32;
            let place = ((first.y + 4 * row) * LANES as u32 + first.x + 4 * column) as u8;
            let corners = self.at(x, y);
            let most = shifted(corners, rise);
            let shows = is_inside(most) & most[3].simd_gt(square_of(simd, floors, place).max(beyond));
            let left = (size - UVec2::new(column, row) * 4).min(UVec2::splat(4));
            let within = (((1 << left.x) - 1) * 0x1111) & ((1 << (4 * left.y)) - 1);
            self.strokes.add(corners, u8x16::load_array(simd, SQUARE) + place, shows.to_bitmask() & within, rows);
        }
    }

    /// For any other, whose first block is at the start of the first of `down`. It is tried in rows.
    #[inline(always)]
    pub fn sweep(self, across: Range<u32>, down: Range<u32>, beyond: f32, rows: &mut Rows, floors: &mut Floors) {
        let (simd, rise, Planes { per_x, per_y, .. }) = (self.simd, self.rise(), self.planes);
        let (columns, mut y) = (Floats::load_array(simd, COLUMNS), Floats::splat(simd, 0.0));
        let within = (1 << across.end) - (1 << across.start);
        for row in down {
            let floors = &mut floors[row as usize % LANES];
            let (corners, floor) = (self.at(columns, y), Floats::load_array_ref(simd, floors));
            let (most, least) = (shifted(corners, rise), shifted(corners, per_x + per_y - rise));
            let covers = is_inside(least) & most[3].simd_lt(1.0 / NEAR);
            floor.max((least[3] * TIE).only(covers)).store_array(floors);
            let worth = (is_inside(most) & most[3].simd_gt(floor.max(beyond))).to_bitmask() & within;
            self.strokes.add(corners, u8x16::load_array(simd, ROW) + (row * LANES as u32) as u8, worth, rows);
            y += 1.0;
        }
    }

    #[inline(always)]
    fn at(&self, x: Floats<S>, y: Floats<S>) -> Values<S> {
        let (Planes { per_x, per_y, at_origin }, mut values) = (self.planes, [x; 4]);
        for (plane, values) in values.iter_mut().enumerate() {
            *values = x.mul_add(per_x[plane], y.mul_add(per_y[plane], at_origin[plane]));
        }
        values
    }

    /// How far above its value at a block's corner each plane gets at its samples.
    #[inline(always)]
    fn rise(&self) -> Vec4 {
        let Planes { per_x, per_y, .. } = self.planes;
        (per_x + per_y + (per_x.abs() + per_y.abs()) * SPREAD) * 0.5
    }
}

/// The floors of a square of blocks, from the place of its first.
#[inline(always)]
fn square_of<S: Simd>(simd: S, floors: &Floors, first: u8) -> Floats<S> {
    let mut rows = [f32x4::splat(simd, 0.0); BLOCK];
    for (row, four) in rows.iter_mut().enumerate() {
        *four = f32x4::from_slice(simd, &floors.as_flattened()[usize::from(first) + row * LANES..][..BLOCK]);
    }
    rows[0].combine(rows[1]).combine(rows[2].combine(rows[3]))
}

#[inline(always)]
fn shifted<S: Simd>([first, second, third, nearness]: Values<S>, by: Vec4) -> Values<S> {
    [first + by.x, second + by.y, third + by.z, nearness + by.w]
}
