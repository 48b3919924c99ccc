//! Squares of sixteen pixels: BT.601 luma, and chroma at half size, in the limited range.

use std::ops::{Index, IndexMut};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};
use footlights_mesh::Image;
use glam::IVec2;

pub const SIDE: usize = 16;
pub const HALF: usize = SIDE / 2;

pub type Row = [u8; SIDE];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Macroblock {
    pub luma: [Row; SIDE],
    /// Blue on the left, and red on the right.
    pub chroma: [Row; HALF],
}

impl Macroblock {
    /// Where it hangs over the image's edge, the last pixels are repeated.
    #[inline(always)]
    pub fn of<S: Simd>(simd: S, image: &Image, at: IVec2) -> Self {
        const RED_AND_BLUE: u32 = 0x00ff_00ff;
        const NEUTRAL: u32 = (128 << 10) + 512;
        let (left, top) = (at.x as usize * SIDE, at.y as usize * SIDE);
        let (mut luma, mut chroma) = ([u32x16::splat(simd, 0); SIDE], [u32x16::splat(simd, 0); HALF]);
        for (row, chroma) in chroma.iter_mut().enumerate() {
            let (mut outer, mut middle) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
            for row in [2 * row, 2 * row + 1] {
                let pixels = pixels(simd, image, left, top + row);
                let (red_and_blue, green) = (pixels & RED_AND_BLUE, pixels >> 8 & 0xff);
                // One product has the shares of both red and blue in its upper half.
                luma[row] = (((red_and_blue * (66 << 16 | 25)) >> 16) + green * 129 + ((16 << 8) + 128)) >> 8;
                (outer, middle) = (outer + red_and_blue, middle + green);
            }
            // Each sum of four pixels is then in both halves: in one for blue, and in the other for red.
            let outer = outer.unzip_low(outer) + outer.unzip_high(outer);
            let (red, green, blue) =
                (outer & 0xffff, middle.unzip_low(middle) + middle.unzip_high(middle), outer >> 16);
            let sum = red * halves(simd, -38, 112) + green * halves(simd, -74, -94) + blue * halves(simd, 112, -18);
            *chroma = (sum + NEUTRAL) >> 10;
        }
        Self { luma: low_bytes(&luma), chroma: low_bytes(&chroma) }
    }

    /// The sum of the differences of all its samples.
    #[inline(always)]
    pub fn distance(&self, other: &Self) -> u32 {
        distance(self.luma.as_flattened(), other.luma.as_flattened())
            + distance(self.chroma.as_flattened(), other.chroma.as_flattened())
    }
}

#[inline(always)]
pub fn distance(these: &[u8], those: &[u8]) -> u32 {
    these.iter().zip(those).map(|(&this, &that)| (i32::from(this) - i32::from(that)).unsigned_abs()).sum()
}

#[inline(always)]
fn pixels<S: Simd>(simd: S, image: &Image, left: usize, row: usize) -> u32x16<S> {
    let row = &image.pixels[row.min(image.height - 1) * image.width..][left..image.width];
    match row.first_chunk::<SIDE>() {
        Some(pixels) => u8x64::from_slice(simd, pixels.as_flattened()).bitcast(),
        None => u32x16::load_array(simd, std::array::from_fn(|at| u32::from_le_bytes(row[at.min(row.len() - 1)]))),
    }
}

#[inline(always)]
fn halves<S: Simd>(simd: S, left: i32, right: i32) -> u32x16<S> {
    u32x16::load_array(simd, std::array::from_fn(|lane| (if lane < HALF { left } else { right }) as u32))
}

#[inline(always)]
fn low_bytes<S: Simd, const ROWS: usize>(words: &[u32x16<S>; ROWS]) -> [Row; ROWS] {
    let mut rows = [[0; SIDE]; ROWS];
    for (rows, [a, b, c, d]) in rows.chunks_exact_mut(4).zip(words.as_chunks().0) {
        a.narrow(*b).narrow(c.narrow(*d)).store_slice(rows.as_flattened_mut());
    }
    rows
}

/// Those of a frame of `size` macroblocks, in the order of coding.
#[inline(always)]
pub fn places(size: IVec2) -> impl Iterator<Item = IVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// Something for each macroblock of a frame.
#[derive(Clone)]
pub struct Grid<T> {
    pub size: IVec2,
    pub cells: Vec<T>,
}

impl<T: Clone + Default> Grid<T> {
    pub fn new(size: IVec2) -> Self {
        Self { size, cells: vec![T::default(); size.element_product() as usize] }
    }
}

impl<T> Grid<T> {
    #[inline(always)]
    pub fn get(&self, at: IVec2) -> Option<&T> {
        (at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all()).then(|| &self[at])
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: IVec2) -> &T {
        &self.cells[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.cells[(at.y * self.size.x + at.x) as usize]
    }
}
