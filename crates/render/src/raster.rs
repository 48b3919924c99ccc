//! Finds which facet is seen at each sample of a tile.

use std::ops::Range;

use glam::{IVec2, UVec2};

use crate::bins::Bin;
use crate::brush::Brush;
use crate::facet::Facet;
use crate::simd::*;
use crate::strokes::Strokes;
use crate::view::{SAMPLES_PER_PIXEL, TILE};

/// The side of a tile, in blocks of samples.
pub const TILE_BLOCKS: usize = TILE * SAMPLES_PER_PIXEL as usize / BLOCK;
/// One more column and row are drawn, so that ink can find the edges between this tile and the next.
pub const WITH_APRON: usize = TILE_BLOCKS + 1;
/// The nearness of empty air.
pub const FARTHEST: f32 = 1e-6;
/// A facet that is no more than this many blocks wide hides too little to be worth keeping count of.
const NARROW: i32 = 8;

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

/// With a row and a column to spare, so that any byte is the place of a block.
pub type Rows = [[Samples; LANES]; LANES];

/// With rows to spare, so that a square of blocks can be read from any place.
pub type Floors = [[f32; LANES]; FLOOR_ROWS];
const FLOOR_ROWS: usize = LANES + BLOCK;

pub struct Tile {
    /// The first pixel.
    pub corner: UVec2,
    /// The first block that is drawn, and the one diagonally after the last. The rest hold nothing of use.
    area: (IVec2, IVec2),
    pub rows: Box<Rows>,
    /// For each block, a nearness that none of its samples is below. What is farther is hidden there.
    floors: Floors,
    strokes: Box<Strokes>,
}

impl Tile {
    pub fn new() -> Self {
        let (rows, floors) = (Box::new([[AIR; LANES]; LANES]), [[0.0; LANES]; FLOOR_ROWS]);
        Self { corner: UVec2::ZERO, area: (IVec2::ZERO, IVec2::ZERO), rows, floors, strokes: Box::new(Strokes::new()) }
    }

    /// Empties the tile and moves it to `corner`.
    pub fn begin<S: Simd>(&mut self, simd: S, corner: UVec2) {
        (self.corner, self.area) = (corner, (IVec2::ZERO, IVec2::splat(WITH_APRON as i32)));
        self.clear(simd);
    }

    /// The same, for only as much of the tile as is needed to shade and ink the facets in `bin`.
    pub fn begin_around<S: Simd>(&mut self, simd: S, corner: UVec2, bin: &Bin) {
        self.corner = corner;
        let (first, end) = bin.blocks();
        // Ink needs a block to spare all round, and a block of pixels is two by two blocks of samples.
        let first = (first - self.first_block() - 1).max(IVec2::ZERO) & !1;
        let end = ((end - self.first_block() + 1) & !1).min(IVec2::splat(TILE_BLOCKS as i32)) + 1;
        self.area = (first, end);
        self.clear(simd);
    }

    fn clear<S: Simd>(&mut self, simd: S) {
        let (first, end) = (self.area.0.as_usizevec2(), self.area.1.as_usizevec2());
        kernel!(simd, {
            self.floors = [[FARTHEST; LANES]; FLOOR_ROWS];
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

    /// Draws, behind any in the same plane that are there already, the facets in `bin` that are nearer than `beyond`.
    pub fn draw<S: Simd>(&mut self, simd: S, facets: &[Facet], bin: &Bin, beyond: f32) {
        if bin.nearest < beyond {
            return;
        }
        self.draw_each(simd, facets, &bin.facets, beyond);
        if !bin.linings.is_empty() {
            self.find_floors(simd);
            self.draw_each(simd, facets, &bin.linings, beyond);
        }
    }

    /// Raises each floor to the farthest of its block's samples.
    fn find_floors<S: Simd>(&mut self, simd: S) {
        let (first, end) = (self.area.0.as_usizevec2(), self.area.1.as_usizevec2());
        kernel!(simd, {
            for (blocks, floors) in self.rows[first.y..end.y].iter().zip(&mut self.floors[first.y..end.y]) {
                for (samples, floor) in blocks[first.x..end.x].iter().zip(&mut floors[first.x..end.x]) {
                    *floor = Floats::load_array_ref(simd, &samples.nearness).reduce_min();
                }
            }
        });
    }

    fn draw_each<S: Simd>(&mut self, simd: S, facets: &[Facet], indices: &[u32], beyond: f32) {
        let (first_block, area) = (self.first_block(), self.area);
        let (rows, floors, strokes) = (&mut *self.rows, &mut self.floors, &mut *self.strokes);
        kernel!(simd, {
            // Read together, they come from memory together.
            std::hint::black_box(indices.iter().fold(0, |any, &index| any | facets[index as usize].surface));
            for &index in indices.iter().rev() {
                let facet = &facets[index as usize];
                let (start, end) = (facet.blocks().0 - first_block, facet.blocks().1 - first_block);
                let (first, end) = (start.max(area.0), end.min(area.1));
                if first.cmpge(end).any() {
                    continue;
                }
                if end.x - first.x <= NARROW {
                    let brush = Brush::new(simd, facet, index, first - start, strokes);
                    brush.dab(first.as_uvec2(), (end - first).as_uvec2(), beyond, rows, floors);
                } else {
                    let brush = Brush::new(simd, facet, index, IVec2::new(0, first.y) - start, strokes);
                    brush.sweep(first.x as u32..end.x as u32, first.y as u32..end.y as u32, beyond, rows, floors);
                }
            }
            strokes.draw(simd, rows);
        });
    }

    #[inline(always)]
    fn all(&self) -> impl Iterator<Item = &Samples> {
        self.rows[..WITH_APRON].iter().flat_map(|row| &row[..WITH_APRON])
    }

    /// The least and the greatest in the whole of it.
    #[inline(always)]
    pub fn nearness<S: Simd>(&self, simd: S) -> (f32, f32) {
        let (mut least, mut most) = (Floats::splat(simd, f32::MAX), Floats::splat(simd, 0.0));
        for samples in self.all() {
            let nearness = Floats::load_array_ref(simd, &samples.nearness);
            (least, most) = (least.min(nearness), most.max(nearness));
        }
        (least.reduce_min(), most.reduce_max())
    }

    /// Drops from `bin` the facets that are seen nowhere in the tile. `shows` has a flag for every facet, all false.
    #[inline(always)]
    pub fn prune<S: Simd>(&self, simd: S, bin: &mut Bin, shows: &mut [bool]) {
        for samples in self.all() {
            shows[samples.facet[0] as usize] = true;
            if Words::load_array_ref(simd, &samples.facet).simd_eq(samples.facet[0]).any_false() {
                samples.facet.iter().for_each(|&facet| shows[facet as usize] = true);
            }
        }
        bin.nearest = self.nearness(simd).1;
        bin.facets.retain(|&facet| std::mem::take(&mut shows[facet as usize]));
    }
}
