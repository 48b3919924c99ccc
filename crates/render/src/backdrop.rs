//! The finished picture of the set alone, kept for as long as set, lens and lighting stay the same.

use std::sync::Arc;

use footlights_mesh::{Image, Lighting, Mesh, Scene};
use glam::{Mat3A, UVec2, Vec3, Vec3A};

use crate::bins::Bins;
use crate::bounded::Bounded;
use crate::canvas::Canvas;
use crate::fragments::PixelBlock;
use crate::geometry::{Geometry, Placed};
use crate::raster::{SAMPLE_X, SAMPLE_Y, Tile};
use crate::shade::{Lights, Part, Tones};
use crate::shadow_map::{Extent, ShadowMap};
use crate::simd::*;
use crate::view::{BLOCKS_IN_TILE, SAMPLES_PER_PIXEL, TILE, View, block_offset};
use crate::{Desk, SetShadows, shadow};

#[derive(Default)]
pub struct Backdrop {
    /// Holding the set keeps its address from being used for another.
    drawn_from: Option<(Arc<Mesh>, Lighting, View)>,
    pub shadow: Option<Arc<ShadowMap>>,
    pub shared: Option<Arc<SetShadows>>,
    /// Once it is painted, only the facets that are seen, which are all that can hide a model.
    pub bins: Bins,
    /// How many of the geometry's facets and surfaces are the set's.
    facet_count: usize,
    surface_count: usize,
    /// For each tile, what the sun lights in it.
    sunlit: Vec<Sunlit>,
    open: Image,
    /// The same picture, as it would be if the models shaded all of it.
    shadowed: Image,
}

struct Sunlit {
    /// In the sun's light space.
    extent: Extent,
    /// A bit for each block of pixels that a shadow would change.
    blocks: u64,
    depths: [[f32; LANES]; BLOCKS_IN_TILE],
}

impl Backdrop {
    /// Sets up the facets of the set, unless they are as they were.
    pub fn set_up<S: Simd>(&mut self, simd: S, scene: &Scene, view: &View, geometry: &mut Geometry) {
        let Scene { set, lighting, .. } = scene;
        let before = self.drawn_from.replace((set.clone(), lighting.clone(), *view));
        match before.filter(|(before, ..)| Arc::ptr_eq(before, set)) {
            Some((_, lit, seen)) if lit == *lighting && seen == *view => {
                return geometry.truncate(self.facet_count, self.surface_count);
            }
            Some((_, lit, _)) if (lit.sun, lit.pool) == (lighting.sun, lighting.pool) => {}
            _ => {
                let cast = || shadow::of_set(simd, set, lighting);
                self.shadow =
                    self.shared.as_ref().map_or_else(|| cast().map(Arc::new), |it| it.of(set, lighting, cast));
            }
        }
        geometry.clear(lighting);
        self.bins.clear(view);
        self.sunlit.clear();
        kernel!(simd, geometry.add(Placed::set(set), 0, view, lighting, &mut self.bins));
        (self.facet_count, self.surface_count) = (geometry.facets.len(), geometry.surfaces.len());
    }

    /// Shades and inks what has been set up, unless that has been done.
    pub fn paint<S: Simd>(&mut self, simd: S, Scene { set, lighting, .. }: &Scene, view: &View, desk: &mut Desk) {
        if self.is_painted() {
            return;
        }
        let Desk { geometry, tile, ink } = desk;
        self.open.resize(view);
        self.shadowed.resize(view);
        let lights = Lights::new(view, lighting, self.shadow.as_deref());
        let part = Part::set(Placed::set(set));
        let mut shows = vec![false; self.facet_count];
        for band in view.bands() {
            for (index, corner) in view.tiles(band) {
                let bin = &mut self.bins.tiles[index];
                tile.begin(simd, corner);
                tile.draw(simd, &geometry.facets, bin, 0.0);
                kernel!(simd, tile.prune(simd, bin, &mut shows));
                let images = [&mut self.open, &mut self.shadowed];
                self.sunlit.push(kernel!(simd, shade_tile(simd, tile, geometry, &part, &lights, images)));
                ink.trace(simd, tile, geometry, view, 0);
            }
            ink.print(simd, band, &mut [&mut self.open, &mut self.shadowed]);
        }
    }

    fn is_painted(&self) -> bool {
        !self.sunlit.is_empty()
    }

    /// Copies a band of the backdrop into `image`, darkened under the sun's shadows of the models.
    #[inline(always)]
    pub fn lay<S: Simd>(&self, simd: S, band: usize, models: &[Bounded], lights: &Lights, image: &mut Image) {
        let pixels = band * TILE * image.width..((band + 1) * TILE).min(image.height) * image.width;
        image.pixels[pixels.clone()].copy_from_slice(&self.open.pixels[pixels]);
        let mut falling = Vec::new();
        for (index, corner) in lights.view.tiles(band) {
            let sunlit = &self.sunlit[index];
            falling.clear();
            falling.extend(models.iter().filter(|model| model.extent.may_shade(&sunlit.extent)));
            if falling.is_empty() {
                continue;
            }
            for block in set_bits(sunlit.blocks) {
                let corner = corner + block_offset(block);
                let depth = Floats::load_array_ref(simd, &sunlit.depths[block]);
                let at = in_light_space(corner, depth, lights.view, &lights.sun);
                let mut light = Floats::splat(simd, 1.0);
                for model in &falling {
                    light *= model.light(at, Mask::splat(simd, true));
                }
                if light.simd_lt(0.998).any_true() {
                    image.set_block(corner, self.shadowed.block(simd, corner).lerp(image.block(simd, corner), light));
                }
            }
        }
    }
}

#[inline(always)]
fn shade_tile<S: Simd>(
    simd: S,
    tile: &Tile,
    geometry: &Geometry,
    part: &Part,
    lights: &Lights,
    [open_image, shadowed_image]: [&mut Image; 2],
) -> Sunlit {
    let mut sunlit = Sunlit { extent: Extent::EMPTY, blocks: 0, depths: [[0.0; LANES]; BLOCKS_IN_TILE] };
    let (mut least, mut most) = (Vectors::splat(simd, Vec3::MAX), Vectors::splat(simd, Vec3::MIN));
    for block in 0..BLOCKS_IN_TILE {
        let corner = tile.corner + block_offset(block);
        let (Tones { open, shadowed }, depth) = shade_block(simd, tile, block_offset(block), geometry, part, lights);
        open_image.set_block(corner, open);
        shadowed_image.set_block(corner, shadowed);

        let in_sun = (open - shadowed).length_squared().simd_gt(1e-6);
        if in_sun.any_true() {
            let at = in_light_space(corner, depth, lights.view, &lights.sun);
            (least, most) = (least.replace(in_sun, least.min(at)), most.replace(in_sun, most.max(at)));
            sunlit.blocks |= 1 << block;
            depth.store_array(&mut sunlit.depths[block]);
        }
    }
    sunlit.extent = Extent {
        least: Vec3A::new(least.x.reduce_min(), least.y.reduce_min(), least.z.reduce_min()),
        most: Vec3A::new(most.x.reduce_max(), most.y.reduce_max(), most.z.reduce_max()),
    };
    sunlit
}

/// The tones of a block of pixels, and the depth of whatever covers most of each.
#[inline(always)]
fn shade_block<S: Simd>(
    simd: S,
    tile: &Tile,
    offset: UVec2,
    geometry: &Geometry,
    part: &Part,
    lights: &Lights,
) -> (Tones<S>, Floats<S>) {
    let air = Vectors::splat(simd, lights.lighting.air);
    let mut sum = Tones { open: air, shadowed: air };
    let [mut depth, mut most_coverage] = [Floats::splat(simd, 0.0); 2];
    let Some(mut pixels) = PixelBlock::gather(simd, tile, offset, 1) else { return (sum, depth) };
    while let Some(fragments) = pixels.next_surface(simd) {
        let surface = &geometry.surfaces[fragments.surface];
        let points = lights.points(&fragments, surface, part, geometry);
        let tones = if surface.is_scenery() {
            lights.scenery(&points, surface)
        } else {
            let colour = lights.person(&points, surface, part);
            Tones { open: colour, shadowed: colour }
        };
        sum.open = fragments.add(sum.open, tones.open - air);
        sum.shadowed = fragments.add(sum.shadowed, tones.shadowed - air);
        depth = fragments.coverage.simd_gt(most_coverage).select(fragments.depth, depth);
        most_coverage = most_coverage.max(fragments.coverage);
    }
    (sum, depth)
}

/// Where a block of pixels is in a light's space. Its depths are nearly all those of each pixel's first sample.
#[inline(always)]
fn in_light_space<S: Simd>(corner: UVec2, depth: Floats<S>, view: &View, light: &Mat3A) -> Vectors<S> {
    let first = corner.as_vec2() * SAMPLES_PER_PIXEL;
    let x = Floats::load_array(depth.simd, LANE_COLUMNS).mul_add(SAMPLES_PER_PIXEL, first.x + SAMPLE_X[0]);
    let y = Floats::load_array(depth.simd, LANE_ROWS).mul_add(SAMPLES_PER_PIXEL, first.y + SAMPLE_Y[0]);
    view.unproject(x, y, depth).transform(light)
}
