//! Blocks of samples that are waiting to be drawn, each by one facet.
//!
//! How many blocks a facet touches is known late and cannot be guessed, so a loop over them stalls the processor every time.
//! They are therefore queued without a branch, and those of many facets are drawn in one loop.

use fearless_simd::{i32x16, u8x16};

use crate::raster::Rows;
use crate::simd::*;
use crate::view::NEAR;

/// Facets are drawn from the last to the first. Of two in one plane the later is seen, whatever the rounding.
pub const TIE: f32 = 1.0 - 4e-6;

/// How many tips and patches are kept. One patch fewer may wait, so that the tip in use is never a waiting one's.
const KEPT: usize = 16;
/// For each byte, the positions of its set bits, a byte each from the lowest.
const POSITIONS: [u64; 256] = {
    let (mut positions, mut bits) = ([0; 256], 1usize);
    while bits < 256 {
        positions[bits] = positions[bits & (bits - 1)] << 8 | bits.trailing_zeros() as u64;
        bits += 1;
    }
    positions
};
const EACH_BYTE: u64 = u64::MAX / 255;

/// The three weights and the nearness, for each of sixteen samples or blocks.
pub type Values<S> = [Floats<S>; 4];

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Tip {
    /// The values from the corner of a block to its samples.
    to_samples: [[f32; LANES]; 4],
    facet: u32,
    surface: u32,
}

/// Blocks come sixteen to a patch, and one byte numbers a block among them all.
#[repr(C, align(64))]
pub struct Strokes {
    /// For each block, the values at its corner, and its place in the tile.
    corners: [[[f32; LANES]; KEPT]; 4],
    places: [[u8; LANES]; KEPT],
    tips: [Tip; KEPT],
    tips_of_patches: [usize; KEPT],
    waiting: [u8; (KEPT + 1) * LANES],
    count: usize,
    patches: usize,
    tip: usize,
}

impl Strokes {
    pub fn new() -> Self {
        let (corners, places, tips, tips_of_patches, count, patches, tip) = Default::default();
        Self { corners, places, tips, tips_of_patches, waiting: [0; _], count, patches, tip }
    }

    /// Takes up the facet that the next patches are of. It must be given at least one.
    #[inline(always)]
    pub fn dip<S: Simd>(&mut self, to_samples: Values<S>, facet: u32, surface: u32) {
        self.tip = (self.tip + 1) % KEPT;
        let tip = &mut self.tips[self.tip];
        (tip.facet, tip.surface) = (facet, surface);
        for (values, kept) in to_samples.into_iter().zip(&mut tip.to_samples) {
            values.store_array(kept);
        }
    }

    /// Queues those of a patch whose bits are set in `worth`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, corners: Values<S>, places: u8x16<S>, worth: u64, rows: &mut Rows) {
        let patch = self.patches % KEPT;
        for (values, kept) in corners.into_iter().zip(&mut self.corners) {
            values.store_array(&mut kept[patch]);
        }
        (self.places[patch], self.tips_of_patches[patch]) = (places.to_array(), self.tip);
        let mut count = self.count;
        for half in [0, 8] {
            let bits = (worth >> half) as u8;
            let blocks = POSITIONS[usize::from(bits)] + (patch * LANES + half) as u64 * EACH_BYTE;
            self.waiting[count % (KEPT * LANES)..][..8].copy_from_slice(&blocks.to_le_bytes());
            count += bits.count_ones() as usize;
        }
        (self.count, self.patches) = (count, patch + 1);
        if self.patches == KEPT - 1 {
            self.draw(places.simd, rows);
        }
    }

    /// Draws all that are waiting, in the order in which they came.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, rows: &mut Rows) {
        for &block in &self.waiting[..self.count] {
            let block = usize::from(block);
            let tip = &self.tips[self.tips_of_patches[block / LANES] % KEPT];
            let samples = &mut rows.as_flattened_mut()[usize::from(self.places.as_flattened()[block])];
            let mut values = [Floats::splat(simd, 0.0); 4];
            for (plane, values) in values.iter_mut().enumerate() {
                let corner = self.corners[plane].as_flattened()[block];
                *values = Floats::load_array_ref(simd, &tip.to_samples[plane]) + corner;
            }
            let (nearness, before) = (values[3], Floats::load_array_ref(simd, &samples.nearness));
            let wins = is_inside(values) & (nearness * TIE).simd_gt(before) & nearness.simd_lt(1.0 / NEAR);
            // A choice between the two would be compiled to a masked store, which AMD's processors are very slow at.
            nearness.only(wins).max(before).store_array(&mut samples.nearness);
            for (name, names) in [(tip.facet, &mut samples.facet), (tip.surface, &mut samples.surface)] {
                wins.select(Words::splat(simd, name), Words::load_array_ref(simd, names)).store_array(names);
            }
        }
        (self.count, self.patches) = (0, 0);
    }
}

/// Whether no weight has its sign set.
#[inline(always)]
pub fn is_inside<S: Simd>([first, second, third, _]: Values<S>) -> Mask<S> {
    (first.bitcast::<i32x16<S>>() | second.bitcast::<i32x16<S>>() | third.bitcast::<i32x16<S>>()).simd_ge(0)
}
