//! Ink: finds the edges in a tile, and draws each as a run of short, overlapping dabs.

use footlights_mesh::Image;
use glam::{IVec2, UVec2, Vec2};

use crate::canvas::Canvas;
use crate::crossing::Crossing;
use crate::geometry::Geometry;
use crate::raster::{SAMPLE_X, SAMPLE_Y, Samples, TILE_BLOCKS, Tile};
use crate::simd::*;
use crate::surface::Pen;
use crate::view::{SAMPLES_PER_PIXEL, View};

/// A line of weight 1 is two pixels wide in a picture of this height, where a metre covers `USUAL_SCALE` pixels.
const USUAL_HEIGHT: f32 = 720.0;
const USUAL_SCALE: f32 = 240.0;
/// The width of a line where two materials meet, as a share of an outline's.
const SEAM: f32 = 0.62;
/// The gap in depth, in metres, at which a line starts to be an outline, and how much more makes it a full one.
const LEAST_GAP: f32 = 0.006;
const GAP_RAMP: f32 = 0.03;
/// Half the length of a dab, in pixels: enough to reach the next, so that a thin line is not beaded.
const DAB_REACH: f32 = 0.35;
const WIDEST: f32 = 40.0;

/// The ink of one layer. Each pixel keeps its strongest dab, so the order of drawing does not matter.
pub struct InkSheet {
    counts: IVec2,
    /// Strength in the top byte, over a pen's darkness.
    blocks: Vec<Inked>,
    touched: Vec<bool>,
    pairs: Vec<Pair>,
    dabs: Vec<Dab>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Inked([u32; LANES]);

/// Neighbouring samples that may have a line between them, each as its facet and its place.
struct Pair([(u32, Vec2); 2]);

/// Measured in pixels.
struct Dab {
    centre: Vec2,
    across: Vec2,
    half_width: f32,
    opacity: f32,
    darkness: u32,
}

impl InkSheet {
    pub fn new(width: usize, height: usize) -> Self {
        let counts = IVec2::new(width.div_ceil(BLOCK) as i32, height.div_ceil(BLOCK) as i32);
        let count = counts.element_product() as usize;
        let blocks = vec![Inked([0; LANES]); count];
        Self { counts, blocks, touched: vec![false; count], pairs: Vec::new(), dabs: Vec::new() }
    }

    /// Inks the edges in `tile` that have a surface from `first_surface` on at either side.
    pub fn trace<S: Simd>(&mut self, simd: S, tile: &Tile, geometry: &Geometry, view: &View, first_surface: u32) {
        kernel!(simd, {
            self.find_pairs(simd, tile, view, first_surface);
            let nib = Nib::new(view);
            let mut dabs = std::mem::take(&mut self.dabs);
            dabs.clear();
            for pair in &self.pairs {
                dabs.extend(nib.dab(pair, geometry));
            }
            for dab in &dabs {
                self.draw(simd, dab);
            }
            self.dabs = dabs;
        });
    }

    /// Lays the ink over each of `images`, and leaves the sheet clean.
    pub fn print<S: Simd>(&mut self, simd: S, images: &mut [&mut Image]) {
        kernel!(simd, {
            for (index, touched) in self.touched.iter_mut().enumerate() {
                if !std::mem::take(touched) {
                    continue;
                }
                let ink = Words::load_array(simd, std::mem::take(&mut self.blocks[index].0));
                let corner = UVec2::new(index as u32 % self.counts.x as u32, index as u32 / self.counts.x as u32);
                let corner = corner * BLOCK as u32;
                for image in images.iter_mut() {
                    let inked = image.block(simd, corner).lerp(Vectors::unpack(!ink), byte_to_unit(ink >> 24));
                    image.set_block(corner, inked);
                }
            }
        });
    }

    #[inline(always)]
    fn find_pairs<S: Simd>(&mut self, simd: S, tile: &Tile, view: &View, first_surface: u32) {
        self.pairs.clear();
        let pixel = view.focal_length.recip();
        for row in 0..TILE_BLOCKS {
            for column in 0..TILE_BLOCKS {
                let here = Lanes::load(simd, &tile.rows[row][column]);
                let right = here.shifted_left(Lanes::load(simd, &tile.rows[row][column + 1]));
                let below = here.shifted_up(Lanes::load(simd, &tile.rows[row + 1][column]));
                let edges = here.edges(right, pixel, first_surface) | here.edges(below, pixel, first_surface) << LANES;
                if edges == 0 {
                    continue;
                }
                let corner = ((tile.first_block() + IVec2::new(column as i32, row as i32)) * BLOCK as i32).as_vec2();
                let (facets, neighbours) = (here.facet.to_array(), [right.facet.to_array(), below.facet.to_array()]);
                for edge in set_bits(edges) {
                    let (axis, lane) = (edge / LANES % 2, edge % LANES);
                    let from = corner + Vec2::new(SAMPLE_X[lane], SAMPLE_Y[lane]);
                    self.pairs.push(Pair([(facets[lane], from), (neighbours[axis][lane], from + STEPS[axis][lane])]));
                }
            }
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, dab: &Dab) {
        let reach = dab.half_width + 0.5;
        let extent = dab.across.perp().abs() * DAB_REACH + (reach - 0.5);
        let first = ((dab.centre - extent) / BLOCK as f32).as_ivec2().max(IVec2::ZERO);
        let last = ((dab.centre + extent) / BLOCK as f32).as_ivec2().min(self.counts - 1);
        for row in first.y..last.y + 1 {
            let y = Floats::load_array(simd, LANE_ROWS) + ((row * BLOCK as i32) as f32 + 0.5 - dab.centre.y);
            for column in first.x..last.x + 1 {
                let x = Floats::load_array(simd, LANE_COLUMNS) + ((column * BLOCK as i32) as f32 + 0.5 - dab.centre.x);
                let across = x.mul_add(dab.across.x, y * dab.across.y);
                let along = (x.mul_sub(dab.across.y, y * dab.across.x).abs() - DAB_REACH).max(0.0);
                let strength = (reach - across.hypot(along)).saturate() * (dab.opacity * 255.0);
                let index = (row * self.counts.x + column) as usize;
                let Inked(block) = &mut self.blocks[index];
                (truncate(strength) << 24 | dab.darkness).max(Words::load_array_ref(simd, block)).store_array(block);
                self.touched[index] = true;
            }
        }
    }
}

/// From each sample of a block to the one on its right, and to the one below it.
const STEPS: [[Vec2; LANES]; 2] = {
    let mut steps = [[Vec2::ZERO; LANES]; 2];
    let mut lane = 0;
    while lane < LANES {
        steps[0][lane] = Vec2::new(1.0, SAMPLE_Y[lane ^ 1] - SAMPLE_Y[lane]);
        steps[1][lane] = Vec2::new(SAMPLE_X[lane ^ BLOCK] - SAMPLE_X[lane], 1.0);
        lane += 1;
    }
    steps
};

#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    nearness: Floats<S>,
    facet: Words<S>,
    surface: Words<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, samples: &Samples) -> Self {
        Self {
            nearness: Floats::load_array_ref(simd, &samples.nearness),
            facet: Words::load_array_ref(simd, &samples.facet),
            surface: Words::load_array_ref(simd, &samples.surface),
        }
    }

    #[inline(always)]
    fn shifted_left(self, right: Self) -> Self {
        Self {
            nearness: self.nearness.slide_within_blocks::<1>(right.nearness),
            facet: self.facet.slide_within_blocks::<1>(right.facet),
            surface: self.surface.slide_within_blocks::<1>(right.surface),
        }
    }

    #[inline(always)]
    fn shifted_up(self, below: Self) -> Self {
        Self {
            nearness: self.nearness.slide::<BLOCK>(below.nearness),
            facet: self.facet.slide::<BLOCK>(below.facet),
            surface: self.surface.slide::<BLOCK>(below.surface),
        }
    }

    /// A bit for each lane where `other` has another surface, or another facet at quite another depth.
    #[inline(always)]
    fn edges(self, other: Self, pixel: f32, first_surface: u32) -> u64 {
        let least_step = self.nearness * (other.nearness * LEAST_GAP).max(pixel);
        let steps = self.facet.simd_ne(other.facet) & (self.nearness - other.nearness).abs().simd_gt(least_step);
        let in_layer = self.surface.max(other.surface).simd_ge(first_surface);
        ((steps | self.surface.simd_ne(other.surface)) & in_layer).to_bitmask()
    }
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
            half_width: size.max(size.powf(0.7)),
            scale: view.focal_length / size / USUAL_SCALE,
            pixel: view.focal_length.recip(),
            per_focus: view.focus.recip(),
        }
    }

    /// Every choice here is a ramp, not a threshold, so that lines taper and fade where they would break or flicker.
    #[inline(always)]
    fn dab(&self, &Pair([(first, from), (second, to)]): &Pair, geometry: &Geometry) -> Option<Dab> {
        let (first, second) = (&geometry.facets[first as usize], &geometry.facets[second as usize]);
        let Crossing { place, across, gap, nearness } = Crossing::find(first, from, second, to);
        let pens = [first, second].map(|facet| &geometry.surfaces[facet.surface as usize].pen);
        let depth = nearness.recip();
        let apart = ((gap.abs() - LEAST_GAP.max(depth * self.pixel)) * (1.0 / GAP_RAMP)).clamp(0.0, 1.0);

        let in_front = pens[usize::from(gap < 0.0)];
        let one_piece = first.surface == second.surface || (pens[0].group != 0 && pens[0].group == pens[1].group);
        let (pen, share) = if one_piece {
            (in_front, 0.85 * apart * (2.0 - apart))
        } else if apart > 0.0 {
            let seam = if pens[0].weight > 0.0 && pens[1].weight > 0.0 { SEAM } else { 0.0 };
            (in_front, seam + (1.0 - seam) * apart)
        } else {
            (seam_pen(pens)?, SEAM)
        };

        let swell = (nearness * self.scale).sqrt().max(0.6).min(pen.swell);
        let half_width = (self.half_width * pen.weight * share * swell).min(WIDEST);
        let distant = ((depth * self.per_focus - 1.15) * 0.9).clamp(0.0, 1.0);
        let opacity = (half_width * 2.2).min(1.0) * (1.0 - 0.5 * distant);
        (pen.weight * share > 0.02 && place.is_finite()).then(|| Dab {
            centre: place / SAMPLES_PER_PIXEL,
            across: across.normalize_or(Vec2::X),
            half_width: half_width.max(0.5),
            opacity,
            darkness: pen.darkness,
        })
    }
}

/// Two surfaces that touch are divided by the bolder pen, or the darker, unless either wants no line.
#[inline(always)]
fn seam_pen([first, second]: [&Pen; 2]) -> Option<&Pen> {
    let bolder = if (first.weight, first.darkness) > (second.weight, second.darkness) { first } else { second };
    (first.weight > 0.0 && second.weight > 0.0).then_some(bolder)
}
