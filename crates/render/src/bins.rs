//! Sorts facets into the tiles that they touch.

use std::mem::take;

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use crate::facet::{Facet, whole};
use crate::raster::{TILE_BLOCKS, WITH_APRON};
use crate::simd::BLOCK;
use crate::view::View;

#[derive(Default)]
pub struct Bins {
    pub tiles: Vec<Bin>,
    counts: IVec2,
}

/// The facets that may touch a tile or its apron.
pub struct Bin {
    /// In the order in which they were added.
    pub facets: Vec<u32>,
    /// The insides of clothes, which are apart because nearly all are hidden by the rest.
    pub linings: Vec<u32>,
    /// None of them is seen at a greater nearness, or is anywhere at a greater depth.
    pub nearest: f32,
    pub deepest: f32,
    /// The first block that they may cover, and the one diagonally after the last, negated.
    bounds: Vec4,
}

impl Bins {
    pub fn clear(&mut self, view: &View) {
        self.counts = view.tile_counts().as_ivec2();
        self.tiles.resize_with(self.counts.element_product() as usize, || Bin::EMPTY);
        for bin in &mut self.tiles {
            bin.facets.clear();
            bin.linings.clear();
            *bin = Bin { facets: take(&mut bin.facets), linings: take(&mut bin.linings), ..Bin::EMPTY };
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, facet: &Facet, index: u32, deepest: f32, is_lining: bool) {
        let (first, end) = facet.blocks();
        let bounds = Vec4::from((first.as_vec2(), -end.as_vec2()));
        let (first, last) = ((first - 1) / TILE_BLOCKS as i32, ((end - 1) / TILE_BLOCKS as i32).min(self.counts - 1));
        if first == last {
            return self.tiles[(first.y * self.counts.x + first.x) as usize].add(index, bounds, deepest, is_lining);
        }
        let planes = facet.planes.overlapping();
        for row in first.y..last.y + 1 {
            for column in first.x..last.x + 1 {
                let offset = (IVec2::new(column, row) * (TILE_BLOCKS * BLOCK) as i32).as_vec2() - facet.origin;
                if planes.greatest(offset, Vec2::splat((WITH_APRON * BLOCK) as f32)).cmpge(Vec4::ZERO).all() {
                    self.tiles[(row * self.counts.x + column) as usize].add(index, bounds, deepest, is_lining);
                }
            }
        }
    }
}

impl Bin {
    const EMPTY: Self =
        Self { facets: Vec::new(), linings: Vec::new(), nearest: f32::MAX, deepest: 0.0, bounds: Vec4::MAX };

    #[inline(always)]
    fn add(&mut self, index: u32, bounds: Vec4, deepest: f32, is_lining: bool) {
        if is_lining { &mut self.linings } else { &mut self.facets }.push(index);
        (self.bounds, self.deepest) =
            (self.bounds.min(bounds), if deepest > self.deepest { deepest } else { self.deepest });
    }

    pub fn is_empty(&self) -> bool {
        self.facets.is_empty() && self.linings.is_empty()
    }

    /// The first block that its facets may cover, and the one diagonally after the last. It must have some.
    pub fn blocks(&self) -> (IVec2, IVec2) {
        (whole(self.bounds.xy()), -whole(self.bounds.zw()))
    }
}
