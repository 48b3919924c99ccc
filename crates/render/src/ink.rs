//! Ink: finds the edges in a tile, and draws each as a run of short, overlapping dabs.

use fearless_simd::f32x4;
use footlights_mesh::Image;
use glam::UVec2;

use crate::canvas::Canvas;
use crate::crossing::{Crossings, LEAST_GAP, Pairs};
use crate::geometry::Geometry;
use crate::raster::Tile;
use crate::simd::*;
use crate::surface::{Pen, Surface};
use crate::view::{SAMPLES_PER_PIXEL, TILE, View};

/// How many pixels wide a line of weight 1 is, in a picture of the usual height where a metre covers the usual scale.
const USUAL_WIDTH: f32 = 2.2;
const USUAL_HEIGHT: f32 = 720.0;
const USUAL_SCALE: f32 = 240.0;
/// Lines thin with distance, down to this share of their usual width.
const THINNEST: f32 = 0.38;
/// The width of a line where two materials meet, as a share of an outline's.
const SEAM: f32 = 0.62;
/// How much more than the least gap in depth, in metres, makes a full outline.
const GAP_RAMP: f32 = 0.04;
/// The most that a dab is drawn out along its line each way, in pixels, so that a thin line is not beaded.
const DAB_REACH: f32 = 0.35;
/// The same in a shallow fold, where only some of the crossings may find the gap.
const FOLD_REACH: f32 = 1.1;
/// The width of the soft edge of a line, in pixels. A little over one keeps a slanting line from looking like rope.
const SOFTNESS: f32 = 1.2;
/// No dab reaches past the next row of tiles, so the sheet need hold only this many rows of blocks, used in turn.
const WIDEST: f32 = TILE as f32 - 4.0;
const LIVE_ROWS: u32 = (4 * TILE / BLOCK).next_power_of_two() as u32;

/// The ink around the row of tiles being drawn. Each pixel keeps its strongest dab, so the order of drawing does not matter.
pub struct InkSheet {
    counts: UVec2,
    blocks: Vec<Inked>,
    touched: Vec<bool>,
    pairs: Pairs,
}

/// For each of a block of pixels, strength in the top byte over a pen's darkness.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Inked([u32; LANES]);

/// Measured in pixels.
struct Dabs<S: Simd> {
    mask: Mask<S>,
    x: Floats<S>,
    y: Floats<S>,
    across: (Floats<S>, Floats<S>),
    half_length: Floats<S>,
    half_width: Floats<S>,
    opacity: Floats<S>,
    darkness: Words<S>,
}

impl InkSheet {
    pub fn new(width: usize, height: usize) -> Self {
        let counts = UVec2::new(width.div_ceil(BLOCK) as u32, height.div_ceil(BLOCK) as u32);
        let count = (counts.x * LIVE_ROWS) as usize;
        Self { counts, blocks: vec![Inked([0; LANES]); count], touched: vec![false; count], pairs: Pairs::default() }
    }

    /// Inks the edges in `tile` that have a surface from `first_surface` on at either side.
    pub fn trace<S: Simd>(&mut self, simd: S, tile: &Tile, geometry: &Geometry, view: &View, first_surface: u32) {
        let nib = Nib::new(view);
        kernel!(simd, {
            self.pairs.find(simd, tile, view, first_surface);
            for batch in 0..self.pairs.batches() {
                let crossings = self.pairs.cross(simd, batch, tile, geometry);
                self.draw(simd, &nib.dabs(&crossings, &geometry.surfaces));
            }
        });
    }

    /// Lays over each of `images` the ink that is finished once row `band` of the tiles is traced.
    pub fn print<S: Simd>(&mut self, simd: S, band: usize, images: &mut [&mut Image]) {
        let rows_in_band = (TILE / BLOCK) as u32;
        let top = band as u32 * rows_in_band;
        let end = if top + rows_in_band < self.counts.y { top } else { self.counts.y };
        kernel!(simd, {
            for row in top.saturating_sub(rows_in_band)..end {
                for column in 0..self.counts.x {
                    let index = (row % LIVE_ROWS * self.counts.x + column) as usize;
                    if !std::mem::take(&mut self.touched[index]) {
                        continue;
                    }
                    let ink = Words::load_array(simd, std::mem::take(&mut self.blocks[index].0));
                    let corner = UVec2::new(column, row) * BLOCK as u32;
                    for image in images.iter_mut() {
                        let inked = image.block(simd, corner).lerp(Vectors::unpack(!ink), byte_to_unit(ink >> 24));
                        image.set_block(corner, inked);
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, dabs: &Dabs<S>) {
        let radius = dabs.half_width + SOFTNESS / 2.0;
        let (width, height) = (self.counts.x, self.counts.y);
        let (left, right) = block_range(dabs.x, dabs.across.1.abs().mul_add(dabs.half_length, radius), width);
        let (top, bottom) = block_range(dabs.y, dabs.across.0.abs().mul_add(dabs.half_length, radius), height);
        let (columns, counts) = (right - left, (right - left) * (bottom - top));
        let (per_pixel, strongest) = (dabs.opacity * (255.0 / SOFTNESS), dabs.opacity * 255.0);

        for dab in set_bits((dabs.mask & counts.simd_gt(0)).to_bitmask()) {
            let dab = dab % LANES;
            let (across_x, across_y) = (dabs.across.0[dab], dabs.across.1[dab]);
            let first_x = Floats::load_array(simd, LANE_COLUMNS) + (0.5 - dabs.x[dab]);
            let first_y = Floats::load_array(simd, LANE_ROWS) + (0.5 - dabs.y[dab]);
            for (column, row) in cells(columns[dab], counts[dab]) {
                let (column, row) = (left[dab] + column, top[dab] + row);
                let (x, y) = (first_x + (column * BLOCK as u32) as f32, first_y + (row * BLOCK as u32) as f32);
                let across = x.mul_add(across_x, y * across_y);
                let along = (x.mul_sub(across_y, y * across_x).abs() - dabs.half_length[dab]).max(0.0);
                let strength = ((radius[dab] - across.hypot(along)) * per_pixel[dab]).max(0.0).min(strongest[dab]);
                let index = (row % LIVE_ROWS * width + column) as usize;
                let Inked(block) = &mut self.blocks[index];
                let ink = truncate(strength) << 24 | dabs.darkness[dab];
                ink.max(Words::load_array_ref(simd, block)).store_array(block);
                self.touched[index] = true;
            }
        }
    }
}

/// Of `count` blocks in a line, the first with a pixel's centre within `reach` of `centre`, and the one after the last.
#[inline(always)]
fn block_range<S: Simd>(centre: Floats<S>, reach: Floats<S>, count: u32) -> (Words<S>, Words<S>) {
    let per_pixel = 1.0 / BLOCK as f32;
    let first = truncate(((centre - reach + 0.5) * per_pixel).max(0.0)).min(count);
    let end = truncate((centre + reach - 0.5).mul_add(per_pixel, 1.0).max(0.0)).min(count);
    (first, end.max(first))
}

/// Decides how each edge is drawn in one view.
struct Nib {
    /// Half the width of a line of weight 1 at the usual scale, in pixels.
    half_width: f32,
    /// Turns nearness into scale, where 1 is the usual.
    scale: f32,
    /// The width of a pixel at a depth of one metre.
    pixel: f32,
    per_focus: f32,
}

impl Nib {
    fn new(view: &View) -> Self {
        let size = (view.height as f32).max(view.width as f32 * 9.0 / 16.0) / USUAL_HEIGHT;
        Self {
            // Lines thin more slowly than a small picture shrinks, or a thumbnail would have none.
            half_width: USUAL_WIDTH / 2.0 * size.max(size.powf(0.7)),
            scale: view.focal_length / size / USUAL_SCALE,
            pixel: view.focal_length.recip(),
            per_focus: view.focus.recip(),
        }
    }

    /// Widths follow ramps, not thresholds, so that lines taper and fade where they would break or flicker.
    #[inline(always)]
    fn dabs<S: Simd>(&self, crossings: &Crossings<S>, surfaces: &[Surface]) -> Dabs<S> {
        let Crossings { gap, nearness, across, downwards, surfaces: [first_surface, second_surface], .. } = *crossings;
        let (first, second) = (Pens::gather(surfaces, first_surface), Pens::gather(surfaces, second_surface));
        let depth = nearness.recip();
        let apart = ((gap.abs() - (depth * self.pixel).max(LEAST_GAP)) * (1.0 / GAP_RAMP)).saturate();

        let one_piece =
            first_surface.simd_eq(second_surface) | (first.group.simd_ne(0) & first.group.simd_eq(second.group));
        let seam = Floats::splat(gap.simd, SEAM).only(first.weight.min(second.weight).simd_gt(0.0));
        let share = one_piece.select(apart * (2.0 - apart) * 0.85, seam.lerp(1.0, apart));
        // An outline belongs to what is in front, and a seam to the bolder pen, or else the darker.
        let darker = first.weight.simd_eq(second.weight) & first.darkness.simd_gt(second.darkness);
        let (outline, bolder) = (apart.simd_gt(0.0), first.weight.simd_gt(second.weight) | darker);
        let by_first = (outline & gap.simd_gt(0.0)) | (!outline & bolder);
        let weight = by_first.select(first.weight, second.weight) * share;

        let swell = (nearness * self.scale).sqrt().max(THINNEST).min(by_first.select(first.swell, second.swell));
        // A dab whose place is in doubt is narrowed until it is within the line wherever that is.
        let half_width = (weight * swell * self.half_width).min(WIDEST);
        let half_width = (half_width - crossings.doubt / SAMPLES_PER_PIXEL).max(half_width * 0.6);
        let distant = (depth.mul_sub(self.per_focus, 1.15) * 0.9).saturate();
        // Along a sure edge, the pairs that cross it squarely are enough to draw it.
        let sure = (crossings.breadth - 1.0).saturate();
        let thin = ((1.0 - half_width) * 2.0).saturate();
        let spare = crossings.breadth.simd_gt(6.0) & downwards.select(across.1, across.0).abs().simd_lt(0.6);
        Dabs {
            mask: crossings.mask & weight.simd_gt(0.02) & !spare,
            x: crossings.x / SAMPLES_PER_PIXEL,
            y: crossings.y / SAMPLES_PER_PIXEL,
            across: (
                sure.simd_gt(0.0).select(across.0, Floats::splat(gap.simd, 1.0)),
                across.1.only(sure.simd_gt(0.0)),
            ),
            half_length: sure * one_piece.select(thin * FOLD_REACH, thin * DAB_REACH),
            half_width: half_width.max(SOFTNESS / 2.0),
            opacity: (half_width * (2.2 / SOFTNESS)).min(1.0) * distant.mul_add(-0.5, 1.0),
            darkness: by_first.select(first.darkness, second.darkness),
        }
    }
}

/// A [`Pen`] in each lane.
struct Pens<S: Simd> {
    darkness: Words<S>,
    weight: Floats<S>,
    swell: Floats<S>,
    group: Words<S>,
}

impl<S: Simd> Pens<S> {
    #[inline(always)]
    fn gather(surfaces: &[Surface], indices: Words<S>) -> Self {
        let mut pens = [f32x4::splat(indices.simd, 0.0); LANES];
        for (pen, index) in pens.iter_mut().zip(indices.to_array()) {
            let Pen { darkness, weight, swell, group } = surfaces[index as usize].pen;
            *pen = f32x4::load_array(indices.simd, [f32::from_bits(darkness), weight, swell, f32::from_bits(group)]);
        }
        let [darkness, weight, swell, group] = transpose(&pens);
        Self { darkness: darkness.bitcast(), weight, swell, group: group.bitcast() }
    }
}
