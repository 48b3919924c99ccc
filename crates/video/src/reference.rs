//! The frame before, ready to be read at any quarter of a pixel (H.264, 8.4.2.2).

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64, u16x32};
use glam::IVec2;

use crate::macroblock::{Grid, HALF, Macroblock, Row, SIDE};

/// How many pixels of luma are kept beyond each edge, and how far beyond it a vector may reach.
const BORDER: usize = 32;
const OVERHANG: i32 = 24;
/// In quarters of a pixel. Every level allows vectors this long.
const LONGEST: i32 = 1000;

pub struct Reference {
    size: IVec2,
    /// At whole pixels, and then half a pixel to the right, below, and both.
    luma: [Plane; 4],
    /// Blue and red.
    chroma: [Plane; 2],
    /// For each row of macroblocks, the first and the last that have been taken since it settled.
    changed: Vec<(i32, i32)>,
}

const UNCHANGED: (i32, i32) = (i32::MAX, 0);

struct Plane {
    border: usize,
    stride: usize,
    samples: Vec<u8>,
}

impl Reference {
    /// For `size` macroblocks.
    pub fn new(size: IVec2) -> Self {
        let plane = |side: usize| {
            let border = BORDER * side / SIDE;
            let (stride, rows) = (size.x as usize * side + 2 * border, size.y as usize * side + 2 * border);
            Plane { border, stride, samples: vec![0; stride * rows] }
        };
        Self {
            size,
            luma: [SIDE; 4].map(plane),
            chroma: [HALF; 2].map(plane),
            changed: vec![UNCHANGED; size.y as usize],
        }
    }

    /// Takes a macroblock that has changed. Nothing may be fetched until it has settled.
    #[inline(always)]
    pub fn take(&mut self, frame: &Grid<Macroblock>, at: IVec2) {
        let (whole, [blue, red]) = (&mut self.luma[0], &mut self.chroma);
        whole.put::<SIDE>(at, &frame[at].luma, 0);
        blue.put::<HALF>(at, &frame[at].chroma, 0);
        red.put::<HALF>(at, &frame[at].chroma, HALF);
        let changed = &mut self.changed[at.y as usize];
        *changed = (changed.0.min(at.x), changed.1.max(at.x));
    }

    /// Works out what lies between and beyond the samples that have been taken.
    #[inline(always)]
    pub fn settle(&mut self) {
        let ([whole, right, below, both], [blue, red]) = (&mut self.luma, &mut self.chroma);
        [&mut *whole, blue, red].into_iter().for_each(Plane::fill_border);
        let stride = whole.stride;
        let mut sums = vec![0; stride];
        for row in 2..whole.samples.len() / stride - 3 {
            let near =
                |rows: i32| self.changed[((row as i32 + rows - BORDER as i32) >> 4).clamp(0, self.size.y - 1) as usize];
            let (first, last) = (near(-2).0.min(near(3).0), near(-2).1.max(near(3).1));
            if first > last {
                continue;
            }
            // The samples that are read, which run on into the border at either end.
            let start = if first == 0 { 0 } else { BORDER + first as usize * SIDE - 6 };
            let end = if last == self.size.x - 1 { stride } else { BORDER + (last as usize + 1) * SIDE + 6 };
            let (first, length) = (row * stride + start, end - start);

            let (taps, sums) = (taps_of(&whole.samples[first - 2 * stride..], stride, length), &mut sums[..length]);
            let below = &mut below.samples[first..][..length];
            for at in 0..length {
                sums[at] = filter(&taps, at);
                below[at] = ((sums[at] + 16) >> 5).clamp(0, 255) as u8;
            }
            let taps = taps_of(&whole.samples[first..], 1, length - 5);
            for (at, right) in right.samples[first + 2..][..length - 5].iter_mut().enumerate() {
                *right = ((filter(&taps, at) + 16) >> 5).clamp(0, 255) as u8;
            }
            let taps = taps_of(sums, 1, length - 5);
            for (at, both) in both.samples[first + 2..][..length - 5].iter_mut().enumerate() {
                // The same filter in steps that stay within sixteen bits, for all that is not clipped.
                let [outer, middle, inner] = pairs(&taps, at);
                let sum = ((((outer - middle) >> 2) - middle).saturating_add(inner) >> 2) + inner;
                *both = ((sum + 32) >> 6).clamp(0, 255) as u8;
            }
        }
        self.changed.fill(UNCHANGED);
    }

    /// The least and the greatest vector that a macroblock may have.
    #[inline(always)]
    pub fn reach(&self, at: IVec2) -> RangeInclusive<IVec2> {
        let room = |macroblocks: IVec2| ((macroblocks * SIDE as i32 + OVERHANG) * 4).min(IVec2::splat(LONGEST));
        -room(at)..=room(self.size - 1 - at)
    }

    /// How unlike `wanted` the luma is that a vector fetches.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, simd: S, at: IVec2, vector: IVec2, wanted: &Macroblock) -> u32 {
        let mut sums = u16x32::splat(simd, 0);
        for (found, wanted) in self.fetch_luma(simd, at, vector).into_iter().zip(wanted.luma.chunks_exact(4)) {
            let wanted = u8x64::from_slice(simd, wanted.as_flattened());
            sums += (found.max(wanted) - found.min(wanted)).pairwise_widening_add();
        }
        sums.reduce_sum().into()
    }

    #[inline(always)]
    pub fn fetch<S: Simd>(&self, simd: S, at: IVec2, vector: IVec2) -> Macroblock {
        let mut block = Macroblock::default();
        for (found, rows) in self.fetch_luma(simd, at, vector).into_iter().zip(block.luma.chunks_exact_mut(4)) {
            found.store_slice(rows.as_flattened_mut());
        }
        let (x, y) = ((vector.x & 7) as u16, (vector.y & 7) as u16);
        let (corner, [blue, red]) = (at * HALF as i32 + (vector >> 3), &self.chroma);
        let (first, stride) = (blue.index(corner), blue.stride);
        let mut across = [[0; SIDE]; HALF + 1];
        for (row, blends) in across.iter_mut().enumerate() {
            for (blends, plane) in blends.as_chunks_mut::<HALF>().0.iter_mut().zip([blue, red]) {
                let samples = &plane.samples[first + row * stride..][..HALF + 1];
                for (at, blend) in blends.iter_mut().enumerate() {
                    *blend = u16::from(samples[at]) * (8 - x) + u16::from(samples[at + 1]) * x;
                }
            }
        }
        let across = across.as_flattened();
        for (at, sample) in block.chroma.as_flattened_mut().iter_mut().enumerate() {
            *sample = ((across[at] * (8 - y) + across[at + SIDE] * y + 32) >> 6) as u8;
        }
        block
    }

    /// Each quarter of a pixel is the mean of two places on the grid of halves.
    #[inline(always)]
    fn fetch_luma<S: Simd>(&self, simd: S, at: IVec2, vector: IVec2) -> [u8x64<S>; 4] {
        let quarters = at * (4 * SIDE as i32) + vector;
        let (mut low, mut high): (IVec2, IVec2) = (quarters >> 1, (quarters + 1) >> 1);
        // Of the four places round a diagonal quarter, the two that count are each half a pixel off in one direction.
        if (low.x + low.y) & 1 == 0 {
            std::mem::swap(&mut low.y, &mut high.y);
        }
        let (mut means, others) = (self.at_halves(simd, low), self.at_halves(simd, high));
        for (mean, other) in means.iter_mut().zip(others) {
            *mean = (*mean | other) - ((*mean ^ other) >> 1);
        }
        means
    }

    /// Four rows at a time.
    #[inline(always)]
    fn at_halves<S: Simd>(&self, simd: S, halves: IVec2) -> [u8x64<S>; 4] {
        let plane = &self.luma[((halves.x & 1) + 2 * (halves.y & 1)) as usize];
        let (mut samples, mut rows) = (&plane.samples[plane.index(halves >> 1)..], [u8x16::splat(simd, 0); SIDE]);
        assert!(plane.stride >= SIDE);
        for row in &mut rows {
            let (own, rest) = samples.split_at(plane.stride);
            (*row, samples) = (u8x16::from_slice(simd, &own[..SIDE]), rest);
        }
        let mut fours = [u8x64::splat(simd, 0); 4];
        for (four, [a, b, c, d]) in fours.iter_mut().zip(rows.as_chunks().0) {
            *four = a.combine(*b).combine(c.combine(*d));
        }
        fours
    }
}

impl Plane {
    #[inline(always)]
    fn index(&self, at: IVec2) -> usize {
        let at = at + self.border as i32;
        at.y as usize * self.stride + at.x as usize
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, at: IVec2, rows: &[Row; N], left: usize) {
        let first = self.index(at * N as i32);
        for (at, row) in rows.iter().enumerate() {
            self.samples[first + at * self.stride..][..N].copy_from_slice(&row[left..left + N]);
        }
    }

    fn fill_border(&mut self) {
        let (border, stride) = (self.border, self.stride);
        for row in self.samples.chunks_exact_mut(stride) {
            let (left, right) = (row[border], row[stride - border - 1]);
            row[..border].fill(left);
            row[stride - border..].fill(right);
        }
        let (top, bottom) = (border * stride, self.samples.len() - (border + 1) * stride);
        for beyond in (1..=border).map(|rows| rows * stride) {
            self.samples.copy_within(top..top + stride, top - beyond);
            self.samples.copy_within(bottom..bottom + stride, bottom + beyond);
        }
    }
}

/// Six runs of `length` samples, each `step` on from the last.
#[inline(always)]
fn taps_of<T>(samples: &[T], step: usize, length: usize) -> [&[T]; 6] {
    let tap = |at: usize| &samples[at * step..][..length];
    [tap(0), tap(1), tap(2), tap(3), tap(4), tap(5)]
}

/// Thirty-two times the sample that is halfway between the third and the fourth.
#[inline(always)]
fn filter(taps: &[&[u8]; 6], at: usize) -> i16 {
    let [outer, middle, inner] = pairs(taps, at);
    outer - 5 * middle + 20 * inner
}

#[inline(always)]
fn pairs<T: Copy + Into<i16>>(taps: &[&[T]; 6], at: usize) -> [i16; 3] {
    let pair = |near: usize| taps[near][at].into() + taps[5 - near][at].into();
    [pair(0), pair(1), pair(2)]
}
