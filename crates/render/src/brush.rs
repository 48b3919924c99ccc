//! Draws one facet into blocks of samples. It first tries sixteen blocks at once, to find those that are worth drawing.

use std::ops::Range;

use fearless_simd::{f32x4, i32x16};
use glam::{IVec2, UVec2, Vec4};

use crate::facet::{Facet, Planes};
use crate::raster::{Floors, Rows, SAMPLE_X, SAMPLE_Y, Samples};
use crate::simd::*;
use crate::view::NEAR;

/// Facets are drawn from the last to the first. Of two in one plane the later is seen, whatever the rounding.
const TIE: f32 = 1.0 - 4e-6;

/// A little more than the share of a block's side that its samples span.
const SPREAD: f32 = 0.88;
const COLUMNS: [f32; LANES] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];

/// The three weights and the nearness, for each of sixteen samples or blocks.
type Values<S> = [Floats<S>; 4];

pub struct Brush<S: Simd> {
    /// Measured in blocks, from the first.
    planes: Planes,
    /// From the corner of a block to each of its samples.
    to_samples: Values<S>,
    facet: Words<S>,
    surface: Words<S>,
}

impl<S: Simd> Brush<S> {
    /// Its first block is so many on from the facet's own.
    #[inline(always)]
    pub fn new(simd: S, facet: &Facet, index: u32, skipped_blocks: IVec2) -> Self {
        let Planes { per_x, per_y, .. } = facet.planes;
        let at_origin = facet.planes.overlapping().at(skipped_blocks.as_vec2() * BLOCK as f32);
        let (x, y) = (Floats::load_array(simd, SAMPLE_X), Floats::load_array(simd, SAMPLE_Y));
        let mut to_samples = [x; 4];
        for (plane, values) in to_samples.iter_mut().enumerate() {
            *values = x.mul_add(per_x[plane], y * per_y[plane]);
        }
        let planes = Planes { per_x: per_x * BLOCK as f32, per_y: per_y * BLOCK as f32, at_origin };
        Self { planes, to_samples, facet: Words::splat(simd, index), surface: Words::splat(simd, facet.surface) }
    }

    /// For a narrow facet, whose first block is the tile's `first`. It is tried in squares.
    #[inline(always)]
    pub fn dab(&self, first: UVec2, size: UVec2, beyond: f32, rows: &mut Rows, floors: &Floors) {
        const PLACES: [u8; LANES] = [0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51];
        let (simd, rise, blocks) = (self.facet.simd, self.rise(), rows.as_flattened_mut());
        let size = size.as_vec2();
        let (mut y, mut top) = (Floats::load_array(simd, LANE_ROWS), 0.0);
        let mut place = (first.y * LANES as u32 + first.x) as u8;
        loop {
            let (mut x, mut left, mut square) = (Floats::load_array(simd, LANE_COLUMNS), 0.0, place);
            loop {
                let corners = self.at(x, y);
                let most = shifted(corners, rise);
                let worth = is_inside(most)
                    & most[3].simd_gt(square_of(simd, floors, square).max(beyond))
                    & x.simd_lt(size.x)
                    & y.simd_lt(size.y);
                let corners = lanes_of(corners);
                for lane in set_bits(worth.to_bitmask()) {
                    self.draw::<false>(
                        &corners,
                        lane,
                        &mut blocks[usize::from(square.wrapping_add(PLACES[lane % LANES]))],
                    );
                }
                (x, left, square) = (x + 4.0, left + 4.0, square.wrapping_add(4));
                if left >= size.x {
                    break;
                }
            }
            (y, top, place) = (y + 4.0, top + 4.0, place.wrapping_add(64));
            if top >= size.y {
                break;
            }
        }
    }

    /// For any other, whose first block is at the start of the first of `rows`.
    #[inline(always)]
    pub fn sweep(
        &self,
        columns: Range<usize>,
        beyond: f32,
        rows: &mut [[Samples; LANES]],
        floors: &mut [[f32; LANES]],
    ) {
        let simd = self.facet.simd;
        let (within, Planes { per_x, per_y, .. }) = ((1 << columns.end) - (1 << columns.start), self.planes);
        let (rise, mut y) = (self.rise(), Floats::splat(simd, 0.0));
        for (blocks, floors) in rows.iter_mut().zip(floors) {
            let (corners, floor) =
                (self.at(Floats::load_array(simd, COLUMNS), y), Floats::load_array_ref(simd, floors));
            let (most, least) = (shifted(corners, rise), shifted(corners, per_x + per_y - rise));
            let covers = is_inside(least) & most[3].simd_lt(1.0 / NEAR);
            floor.max((least[3] * TIE).only(covers)).store_array(floors);
            let corners = lanes_of(corners);
            for lane in set_bits((is_inside(most) & most[3].simd_gt(floor.max(beyond))).to_bitmask() & within) {
                self.draw::<true>(&corners, lane, &mut blocks[lane % LANES]);
            }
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

    /// A narrow facet is cut off at the near plane closely enough by its bounds.
    #[inline(always)]
    fn draw<const CLIPS: bool>(&self, corners: &[[f32; LANES]; 4], lane: usize, samples: &mut Samples) {
        let (simd, mut values) = (self.facet.simd, self.to_samples);
        for (values, corners) in values.iter_mut().zip(corners) {
            *values += corners[lane % LANES];
        }
        let (nearness, before) = (values[3], Floats::load_array_ref(simd, &samples.nearness));
        let mut wins = is_inside(values) & (nearness * TIE).simd_gt(before);
        if CLIPS {
            wins &= nearness.simd_lt(1.0 / NEAR);
        }
        // A choice between the two would be compiled to a masked store, which AMD's processors are very slow at.
        nearness.only(wins).max(before).store_array(&mut samples.nearness);
        wins.select(self.facet, Words::load_array_ref(simd, &samples.facet)).store_array(&mut samples.facet);
        wins.select(self.surface, Words::load_array_ref(simd, &samples.surface)).store_array(&mut samples.surface);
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

#[inline(always)]
fn lanes_of<S: Simd>([first, second, third, nearness]: Values<S>) -> [[f32; LANES]; 4] {
    [first.to_array(), second.to_array(), third.to_array(), nearness.to_array()]
}

/// Whether no weight has its sign set.
#[inline(always)]
fn is_inside<S: Simd>([first, second, third, _]: Values<S>) -> Mask<S> {
    (first.bitcast::<i32x16<S>>() | second.bitcast::<i32x16<S>>() | third.bitcast::<i32x16<S>>()).simd_ge(0)
}
