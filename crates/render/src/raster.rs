//! Finds which facet is seen at each sample of a tile.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2, Vec4};

use crate::facet::{Facet, Planes, whole};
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

/// Every block around a facet is tried if it is no more than this many wide.
const NARROW: u32 = 5;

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
    /// The first block that is drawn, and the one diagonally after the last. The rest hold nothing of use.
    area: (IVec2, IVec2),
    pub rows: Box<[[Samples; WITH_APRON]; WITH_APRON]>,
}

impl Tile {
    pub fn new() -> Self {
        Self { corner: UVec2::ZERO, area: (IVec2::ZERO, IVec2::ZERO), rows: Box::new([[AIR; WITH_APRON]; WITH_APRON]) }
    }

    /// Empties the tile and moves it to `corner`.
    pub fn begin<S: Simd>(&mut self, simd: S, corner: UVec2) {
        (self.corner, self.area) = (corner, (IVec2::ZERO, IVec2::splat(WITH_APRON as i32)));
        self.clear(simd);
    }

    /// The same, for only as much of the tile as is needed to shade and ink the facets in `bin`.
    pub fn begin_around<S: Simd>(&mut self, simd: S, corner: UVec2, facets: &[Facet], bin: &[u32]) {
        self.corner = corner;
        let blocks = bin.iter().map(|&index| facets[index as usize].blocks());
        let (first, end) = blocks.fold((IVec2::MAX, IVec2::ZERO), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        // Ink needs a block to spare all round, and a block of pixels is two by two blocks of samples.
        let first = (first - self.first_block() - 1).max(IVec2::ZERO) & !1;
        let end = ((end - self.first_block() + 1) & !1).min(IVec2::splat(TILE_BLOCKS as i32)) + 1;
        self.area = (first, end);
        self.clear(simd);
    }

    fn clear<S: Simd>(&mut self, simd: S) {
        let (first, end) = (self.area.0.as_usizevec2(), self.area.1.as_usizevec2());
        kernel!(simd, {
            for row in &mut self.rows[first.y..end.y] {
                row[first.x..end.x].fill(AIR);
            }
        });
    }

    fn first_block(&self) -> IVec2 {
        self.corner.as_ivec2() * SAMPLES_PER_PIXEL as i32 / BLOCK as i32
    }

    /// The columns and rows of the blocks that are drawn, without their apron.
    #[inline(always)]
    pub fn inner_blocks(&self) -> (Range<usize>, Range<usize>) {
        let (first, last) = (self.area.0.as_usizevec2(), (self.area.1 - 1).as_usizevec2());
        (first.x..last.x, first.y..last.y)
    }

    pub fn draw<S: Simd>(&mut self, simd: S, facets: &[Facet], bin: &[u32]) {
        let (first_block, area) = (self.first_block(), self.area);
        let blocks = self.rows.as_flattened_mut();
        kernel!(simd, {
            for &index in bin {
                let facet = &facets[index as usize];
                let (start, end) = (facet.blocks().0 - first_block, facet.blocks().1 - first_block);
                let (first, end) = (start.max(area.0), end.min(area.1));
                let size = (end - first).max(IVec2::ZERO).as_uvec2();
                let brush = Brush::new(simd, facet, index, first - start);
                let corner = first.y as usize * WITH_APRON + first.x as usize;
                if size.x <= NARROW {
                    for (column, row) in cells(size.x, size.element_product()) {
                        brush.draw(column, row, &mut blocks[corner + row as usize * WITH_APRON + column as usize]);
                    }
                    continue;
                }
                for row in 0..size.y {
                    for column in brush.span(row, size.x) {
                        brush.draw(column, row, &mut blocks[corner + row as usize * WITH_APRON + column as usize]);
                    }
                }
            }
        });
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

/// A facet, ready to draw into blocks that are counted from the first that it covers in the tile.
struct Brush<S: Simd> {
    /// Measured in blocks.
    planes: Planes,
    in_first_block: [Floats<S>; 4],
    facet: Words<S>,
    surface: Words<S>,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    fn new(simd: S, facet: &Facet, index: u32, skipped_blocks: IVec2) -> Self {
        let Planes { per_x, per_y, .. } = facet.planes;
        let at_origin = facet.planes.overlapping().at(skipped_blocks.as_vec2() * BLOCK as f32);
        let (x, y) = (Floats::load_array(simd, SAMPLE_X), Floats::load_array(simd, SAMPLE_Y));
        let mut in_first_block = [x; 4];
        for (plane, values) in in_first_block.iter_mut().enumerate() {
            *values = x.mul_add(per_x[plane], y.mul_add(per_y[plane], at_origin[plane]));
        }
        let planes = Planes { per_x: per_x * BLOCK as f32, per_y: per_y * BLOCK as f32, at_origin };
        Self { planes, in_first_block, facet: Words::splat(simd, index), surface: Words::splat(simd, facet.surface) }
    }

    #[inline(always)]
    fn draw(&self, column: u32, row: u32, samples: &mut Samples) {
        let simd = self.facet.simd;
        let shift = self.planes.per_x * column as f32 + self.planes.per_y * row as f32;
        let [first, second, third, nearness] = self.in_first_block;
        let inside = (first + shift.x).min(second + shift.y).min(third + shift.z).simd_ge(0.0);
        let (nearness, before) = (nearness + shift.w, Floats::load_array_ref(simd, &samples.nearness));
        let wins = inside & (nearness * TIE).simd_gt(before) & nearness.simd_lt(1.0 / NEAR);
        wins.select(nearness, before).store_array(&mut samples.nearness);
        wins.select(self.facet, Words::load_array_ref(simd, &samples.facet)).store_array(&mut samples.facet);
        wins.select(self.surface, Words::load_array_ref(simd, &samples.surface)).store_array(&mut samples.surface);
    }

    /// Which of the first `columns` blocks of a row the facet may cover.
    #[inline(always)]
    fn span(&self, row: u32, columns: u32) -> Range<u32> {
        let (per_x, limit) = (self.planes.per_x, columns as f32);
        let zeros = -self.planes.greatest(Vec2::new(0.0, row as f32), Vec2::Y) / per_x;
        let from = Vec4::select(per_x.cmpgt(Vec4::ZERO), zeros, Vec4::ZERO).max_element();
        let to = Vec4::select(per_x.cmplt(Vec4::ZERO), zeros, Vec4::splat(limit)).min_element();
        let ends = whole(Vec2::new(from, to + 1.0).floor().max(Vec2::ZERO).min(Vec2::splat(limit))).as_uvec2();
        ends.x..ends.y.min(columns)
    }
}
