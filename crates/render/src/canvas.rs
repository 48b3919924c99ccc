//! Reads and writes an image by blocks of pixels, which may hang over its right and bottom edges.

use fearless_simd::u8x16;
use footlights_mesh::Image;
use glam::UVec2;

use crate::simd::*;
use crate::view::View;

pub trait Canvas {
    /// Makes it the size of `view`, with pixels of no particular colour.
    fn resize(&mut self, view: &View);
    fn block<S: Simd>(&self, simd: S, corner: UVec2) -> Vectors<S>;
    fn set_block<S: Simd>(&mut self, corner: UVec2, colours: Vectors<S>);
}

impl Canvas for Image {
    fn resize(&mut self, view: &View) {
        (self.width, self.height) = (view.width, view.height);
        self.pixels.resize(view.width * view.height, [0; 4]);
    }

    #[inline(always)]
    fn block<S: Simd>(&self, simd: S, corner: UVec2) -> Vectors<S> {
        let Some(first) = whole_block(self, corner) else {
            let mut pixels = [0; LANES];
            for (lane, index) in lanes_inside(self.width, self.height, corner) {
                pixels[lane] = u32::from_le_bytes(self.pixels[index]);
            }
            return Vectors::unpack(Words::load_array(simd, pixels));
        };
        let mut rows = [u8x16::splat(simd, 0); BLOCK];
        for (row, bytes) in rows.iter_mut().enumerate() {
            *bytes = u8x16::from_slice(simd, self.pixels[first + row * self.width..][..BLOCK].as_flattened());
        }
        Vectors::unpack(rows[0].combine(rows[1]).combine(rows[2].combine(rows[3])).bitcast())
    }

    #[inline(always)]
    fn set_block<S: Simd>(&mut self, corner: UVec2, colours: Vectors<S>) {
        let pixels = colours.pack();
        let Some(first) = whole_block(self, corner) else {
            for (lane, index) in lanes_inside(self.width, self.height, corner) {
                self.pixels[index] = pixels[lane].to_le_bytes();
            }
            return;
        };
        let (upper, lower) = pixels.to_bytes().split();
        for (row, bytes) in [upper.split().0, upper.split().1, lower.split().0, lower.split().1].iter().enumerate() {
            bytes.store_slice(self.pixels[first + row * self.width..][..BLOCK].as_flattened_mut());
        }
    }
}

/// The index of the block's first pixel, if all of it is in the image.
#[inline(always)]
fn whole_block(image: &Image, corner: UVec2) -> Option<usize> {
    let (x, y) = (corner.x as usize, corner.y as usize);
    (x + BLOCK <= image.width && y + BLOCK <= image.height).then_some(y * image.width + x)
}

/// Each lane of the block that is in the image, with the index of its pixel.
fn lanes_inside(width: usize, height: usize, corner: UVec2) -> impl Iterator<Item = (usize, usize)> {
    (0..LANES).filter_map(move |lane| {
        let (x, y) = (corner.x as usize + lane % BLOCK, corner.y as usize + lane / BLOCK);
        (x < width && y < height).then_some((lane, y * width + x))
    })
}
