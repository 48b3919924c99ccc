//! What a prediction got wrong: transformed and quantised, and then restored as a decoder will (H.264, 8.5).
//!
//! Each lane is one block of four by four samples, row by row, so the transforms need no shuffling.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u8x16, u8x64};

use crate::macroblock::{HALF, Macroblock, Row, SIDE};
use crate::tables::{STEPS, ZIGZAG};

/// A number for each block.
pub type Blocks = [i32; 16];
/// For each of a block's samples or coefficients, row by row.
type Lanes<S> = [i32x16<S>; 16];

/// The blocks of each quarter of the luma, and of the blue and the red, in the order of coding.
pub const QUARTERS: [[usize; 4]; 4] = [[0, 1, 4, 5], [2, 3, 6, 7], [8, 9, 12, 13], [10, 11, 14, 15]];

/// The levels of the luma or of the chroma.
#[derive(Default)]
pub struct Levels {
    /// In the order of coding.
    pub scan: [Blocks; 16],
    /// For each block, a bit for each of its levels that is not zero.
    pub present: Blocks,
    /// The first coefficients, where they are transformed again and coded apart; by block.
    pub means: Blocks,
}

#[derive(Default)]
pub struct Residual {
    pub luma: Levels,
    pub chroma: Levels,
}

pub struct Quantiser {
    /// For each coefficient.
    divide: [i32; 16],
    multiply: [i32; 16],
    shift: u32,
}

/// How a transform's first coefficients are coded.
#[derive(Clone, Copy, PartialEq)]
enum Means {
    WithTheRest,
    OfLuma,
    OfChroma,
}

impl Residual {
    /// Fills in an empty one, which is too large to pass about, and turns `predicted` into what a decoder will have.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        wanted: &Macroblock,
        predicted: &mut Macroblock,
        by: &Quantiser,
        intra: bool,
    ) {
        let means = if intra { Means::OfLuma } else { Means::WithTheRest };
        by.code(simd, &wanted.luma, &mut predicted.luma, means, intra, &mut self.luma);
        by.code(simd, &wanted.chroma, &mut predicted.chroma, Means::OfChroma, intra, &mut self.chroma);
    }

    /// The standard's `coded_block_pattern`: a bit for each quarter of the luma, and a number for the chroma.
    #[inline(always)]
    pub fn pattern(&self) -> (u32, u32) {
        let has = |quarter: usize| QUARTERS[quarter].iter().fold(0, |any, &at| any | self.luma.present[at]) != 0;
        let chroma = if self.chroma.present != [0; 16] { 2 } else { u32::from(self.chroma.means != [0; 16]) };
        ((0..4).map(|quarter| u32::from(has(quarter)) << quarter).sum(), chroma)
    }
}

impl Quantiser {
    /// For a parameter from 12 to 29, over which chroma's is the same as luma's and no level is too great to code.
    pub fn new(parameter: u8) -> Self {
        let step = |at: usize| STEPS[usize::from(parameter % 6)][(at & 1) + (at >> 2 & 1)];
        let octave = u32::from(parameter / 6);
        Self { divide: from_fn(|at| step(at).0), multiply: from_fn(|at| step(at).1 << octave), shift: 15 + octave }
    }

    #[inline(always)]
    fn code<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        wanted: &[Row; ROWS],
        predicted: &mut [Row; ROWS],
        means: Means,
        intra: bool,
        levels: &mut Levels,
    ) {
        let (mut lanes, prediction) = (spread(simd, wanted), spread(simd, predicted));
        for at in 0..16 {
            lanes[at] -= prediction[at];
        }
        forward(&mut lanes);

        // Rounding down more than half drops the levels that cost most for what they mend.
        let rounding = (1 << self.shift) / if intra { 3 } else { 6 };
        let restored_means = self.code_means(lanes[0].to_array(), means, rounding, &mut levels.means);
        let zero = i32x16::splat(simd, 0);
        let (mut present, mut worth) = (zero, zero);
        for (place, at) in ZIGZAG.into_iter().enumerate() {
            let size = (lanes[at].max(-lanes[at]) * self.divide[at] + rounding) >> self.shift;
            let size = if at == 0 && means != Means::WithTheRest { zero } else { size };
            lanes[at] = lanes[at].simd_lt(0).select(-size, size);
            present |= size.min(1) << place as u32;
            worth += size.min(3) * size.min(3) * if place < 3 { 2 } else { 1 };
        }
        let kept = if intra { !zero } else { i32x16::load_array(simd, worth_keeping(worth.to_array())) };
        levels.present = (present & kept).to_array();
        if levels.present == [0; 16] && levels.means == [0; 16] {
            return;
        }

        for (place, at) in ZIGZAG.into_iter().enumerate() {
            levels.scan[place] = (lanes[at] & kept).to_array();
            lanes[at] = (lanes[at] & kept) * self.multiply[at];
        }
        lanes[0] += i32x16::load_array(simd, restored_means) + 32;
        inverse(&mut lanes);
        for at in 0..16 {
            lanes[at] = (prediction[at] + (lanes[at] >> 6)).max(0).min(255);
        }
        gather(&lanes, predicted);
    }

    /// Gives what a decoder will make of the `levels`.
    #[inline(always)]
    fn code_means(&self, means: Blocks, kind: Means, rounding: i32, levels: &mut Blocks) -> Blocks {
        let quantise = |mean: i32| mean.signum() * ((mean.abs() * self.divide[0] + 2 * rounding) >> (self.shift + 1));
        match kind {
            Means::WithTheRest => [0; 16],
            Means::OfLuma => {
                *levels = hadamard_of_sixteen(means).map(|mean| quantise(mean / 2));
                hadamard_of_sixteen(*levels).map(|mean| (mean * self.multiply[0]) >> 2)
            }
            Means::OfChroma => {
                let mut restored = [0; 16];
                for blocks in &QUARTERS[..2] {
                    let own = hadamard_of_four(blocks.map(|at| means[at])).map(quantise);
                    for ((&at, level), mean) in blocks.iter().zip(own).zip(hadamard_of_four(own)) {
                        (levels[at], restored[at]) = (level, (mean * self.multiply[0]) >> 1);
                    }
                }
                restored
            }
        }
    }
}

/// All ones for the blocks of each quarter that has more to say than a stray level or two.
#[inline(always)]
fn worth_keeping(worth: Blocks) -> Blocks {
    const LEAST: i32 = 3;
    let mut kept = [0; 16];
    for quarter in QUARTERS {
        let is_kept = quarter.iter().map(|&at| worth[at]).sum::<i32>() >= LEAST;
        quarter.into_iter().for_each(|at| kept[at] = -i32::from(is_kept));
    }
    kept
}

#[inline(always)]
fn spread<S: Simd, const ROWS: usize>(simd: S, rows: &[Row; ROWS]) -> Lanes<S> {
    let mut lanes = [i32x16::splat(simd, 0); 16];
    for row in 0..4 {
        let mut parts = [u8x16::splat(simd, 0); 4];
        for (at, part) in parts.iter_mut().enumerate().take(ROWS / 4) {
            *part = u8x16::load_array(simd, rows[4 * at + row]);
        }
        let words: i32x16<S> = parts[0].combine(parts[1]).combine(parts[2].combine(parts[3])).bitcast();
        for column in 0..4 {
            lanes[4 * row + column] = words >> (8 * column as u32) & 0xff;
        }
    }
    lanes
}

#[inline(always)]
fn gather<S: Simd, const ROWS: usize>(lanes: &Lanes<S>, rows: &mut [Row; ROWS]) {
    const { assert!(ROWS == SIDE || ROWS == HALF) };
    for (row, [first, second, third, fourth]) in lanes.as_chunks::<4>().0.iter().enumerate() {
        let bytes: u8x64<S> = (*first | *second << 8 | *third << 16 | *fourth << 24).bitcast();
        for (at, part) in bytes.to_array().as_chunks::<SIDE>().0.iter().enumerate().take(ROWS / 4) {
            rows[4 * at + row] = *part;
        }
    }
}

/// The first of four coefficients and the step between them: for each row, and then for each column.
const PASSES: [(usize, usize); 8] = [(0, 1), (4, 1), (8, 1), (12, 1), (0, 4), (1, 4), (2, 4), (3, 4)];

#[inline(always)]
fn forward<S: Simd>(lanes: &mut Lanes<S>) {
    for (first, step) in PASSES {
        let [a, b, c, d] = [first, first + step, first + 2 * step, first + 3 * step];
        let (outer, inner) = (lanes[a] + lanes[d], lanes[b] + lanes[c]);
        let (wide, narrow) = (lanes[a] - lanes[d], lanes[b] - lanes[c]);
        (lanes[a], lanes[b]) = (outer + inner, wide + wide + narrow);
        (lanes[c], lanes[d]) = (outer - inner, wide - narrow - narrow);
    }
}

#[inline(always)]
fn inverse<S: Simd>(lanes: &mut Lanes<S>) {
    for (first, step) in PASSES {
        let [a, b, c, d] = [first, first + step, first + 2 * step, first + 3 * step];
        let (outer, inner) = (lanes[a] + lanes[c], lanes[a] - lanes[c]);
        let (wide, narrow) = (lanes[b] + (lanes[d] >> 1), (lanes[b] >> 1) - lanes[d]);
        (lanes[a], lanes[b], lanes[c], lanes[d]) = (outer + wide, inner + narrow, inner - narrow, outer - wide);
    }
}

#[inline(always)]
fn hadamard_of_four([a, b, c, d]: [i32; 4]) -> [i32; 4] {
    [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d]
}

fn hadamard_of_sixteen(mut blocks: Blocks) -> Blocks {
    for (first, step) in PASSES {
        let [a, b, c, d] = [first, first + step, first + 2 * step, first + 3 * step];
        [blocks[a], blocks[d], blocks[b], blocks[c]] = hadamard_of_four([a, b, c, d].map(|at| blocks[at]));
    }
    blocks
}
