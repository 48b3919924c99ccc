//! The models of one frame, laid over the backdrop with their shadows and their ink, or drawn in one pass with the set.

use footlights_mesh::{Image, Scene};
use glam::{Vec2, Vec3A};

use crate::Desk;
use crate::backdrop::Backdrop;
use crate::bins::Bins;
use crate::bounded::Bounded;
use crate::canvas::Canvas;
use crate::fragments::{Fragments, PixelBlock};
use crate::geometry::{Geometry, Placed, SET};
use crate::raster::Tile;
use crate::shade::{Lights, Part};
use crate::shadow_map::{Extent, ShadowMap};
use crate::simd::*;
use crate::view::{BLOCKS_IN_TILE, SAMPLES_PER_PIXEL, TILE, View, block_offset};

/// What is beyond this many times a model's depth, and so many metres more, neither hides it nor thins its outline.
const CLEAR: (f32, f32) = (1.02, 0.06);

#[derive(Default)]
pub struct Cel {
    bins: Bins,
    /// Those of veiled models, which are laid over the finished picture of the rest.
    veiled: Bins,
}

/// What the models are drawn on.
#[derive(Clone, Copy)]
pub enum Ground<'a> {
    Painted(&'a Backdrop),
    /// One that is only set up, and is shaded with them.
    Bare(&'a Backdrop),
}

/// Everything that the surfaces are shaded from.
struct Shading<'a> {
    lights: Lights<'a>,
    parts: Vec<Part<'a>>,
    /// For each part that is a model, the shadows that may fall on it.
    falling: Vec<Vec<&'a ShadowMap>>,
    /// Those that may shade the set in the tile that is being drawn.
    overhead: Vec<&'a Bounded<'a>>,
}

impl Cel {
    /// Replaces `image` with the set and the models.
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        view: &View,
        ground: Ground,
        desk: &mut Desk,
        image: &mut Image,
    ) {
        let (geometry, Ground::Painted(backdrop) | Ground::Bare(backdrop)) = (&mut desk.geometry, ground);
        let lights = Lights::new(view, &scene.lighting, backdrop.shadow.as_deref());
        let models: Vec<_> = scene.models.iter().map(|model| Bounded::new(model, &lights)).collect();

        let (mut parts, mut falling) = (vec![Part::set(Placed::set(&scene.set))], vec![Vec::new()]);
        let [solid, veiled] = [(&mut self.bins, false), (&mut self.veiled, true)].map(|(bins, is_veiled)| {
            bins.clear(view);
            let first_surface = geometry.surfaces.len() as u32;
            for it in models.iter().filter(|it| it.in_view && it.model.mesh.veil.is_some() == is_veiled) {
                kernel!(simd, geometry.add(it.placed, parts.len(), view, &scene.lighting, bins));
                parts.push(Part::model(simd, it.placed, &it.model.drawing, &lights));
                let casters = if it.takes_sun() { &models[..] } else { &[] };
                let casters = casters.iter().filter(|caster| caster.extent.may_shade(&it.extent));
                falling.push(casters.filter_map(|caster| caster.shadow(simd)).collect());
            }
            first_surface
        });

        let mut shading = Shading { lights, parts, falling, overhead: Vec::new() };
        image.resize(view);
        for band in view.bands() {
            if let Ground::Painted(_) = ground {
                kernel!(simd, backdrop.lay(simd, band, &models, &shading.lights, image));
                shading.draw_over(simd, band, solid, &[&self.bins, &backdrop.bins], desk, image);
            } else {
                shading.draw_whole(simd, band, &models, [&self.bins, &backdrop.bins], desk, image);
            }
        }
        if desk.geometry.surfaces.len() as u32 > veiled {
            for band in view.bands() {
                shading.draw_over(simd, band, veiled, &[&self.veiled, &self.bins, &backdrop.bins], desk, image);
            }
        }
    }
}

impl<'a> Shading<'a> {
    /// Draws the surfaces from `first` on, which are in the first of `layers`, wherever the other layers do not hide them.
    fn draw_over<S: Simd>(
        &self,
        simd: S,
        band: usize,
        first: u32,
        layers: &[&Bins],
        desk: &mut Desk,
        image: &mut Image,
    ) {
        let (Desk { geometry, tile, ink }, view) = (desk, self.lights.view);
        for (index, corner) in view.tiles(band).filter(|&(index, _)| !layers[0].tiles[index].is_empty()) {
            tile.begin_around(simd, corner, &layers[0].tiles[index]);
            let beyond = (layers[0].tiles[index].deepest * CLEAR.0 + CLEAR.1).recip();
            layers.iter().for_each(|bins| tile.draw(simd, &geometry.facets, &bins.tiles[index], beyond));
            kernel!(simd, {
                for offset in (0..BLOCKS_IN_TILE).map(block_offset) {
                    if let Some(pixels) = PixelBlock::gather(simd, tile, offset, first) {
                        let behind = image.block(simd, corner + offset);
                        image.set_block(corner + offset, self.shade(pixels, behind, geometry));
                    }
                }
            });
            ink.trace(simd, tile, geometry, view, first);
        }
        ink.print(simd, band, &mut [image]);
    }

    fn draw_whole<S: Simd>(
        &mut self,
        simd: S,
        band: usize,
        models: &'a [Bounded<'a>],
        layers: [&Bins; 2],
        Desk { geometry, tile, ink }: &mut Desk,
        image: &mut Image,
    ) {
        let view = self.lights.view;
        for (index, corner) in view.tiles(band) {
            tile.begin(simd, corner);
            layers.iter().for_each(|bins| tile.draw(simd, &geometry.facets, &bins.tiles[index], 0.0));
            kernel!(simd, {
                let (extent, air) = (self.extent_of(simd, tile), Vectors::splat(simd, self.lights.lighting.air));
                self.overhead.clear();
                self.overhead.extend(models.iter().filter(|model| model.extent.may_shade(&extent)));
                for offset in (0..BLOCKS_IN_TILE).map(block_offset) {
                    let colour = match PixelBlock::gather(simd, tile, offset, 1) {
                        Some(pixels) => self.shade(pixels, air, geometry),
                        None => air,
                    };
                    image.set_block(corner + offset, colour);
                }
            });
            ink.trace(simd, tile, geometry, view, 0);
        }
        ink.print(simd, band, &mut [image]);
    }

    /// A box in the sun's light space around all that is seen in a tile.
    #[inline(always)]
    fn extent_of<S: Simd>(&self, simd: S, tile: &Tile) -> Extent {
        let (least, most) = tile.nearness(simd);
        let mut extent = Extent::EMPTY;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let ray = self.lights.view.ray((tile.corner.as_vec2() + corner * TILE as f32) * SAMPLES_PER_PIXEL);
            let (eye, ray) = (self.lights.sun * Vec3A::from(self.lights.view.eye), self.lights.sun * Vec3A::from(ray));
            extent = extent.with(eye + ray / least).with(eye + ray / most);
        }
        extent
    }

    #[inline(always)]
    fn shade<S: Simd>(&self, mut pixels: PixelBlock<S>, behind: Vectors<S>, geometry: &Geometry) -> Vectors<S> {
        let mut sum = behind;
        while let Some(fragments) = pixels.next_surface(behind.x.simd) {
            sum = fragments.add(sum, self.colour(&fragments, behind, geometry) - behind);
        }
        sum
    }

    #[inline(always)]
    fn colour<S: Simd>(&self, fragments: &Fragments<S>, behind: Vectors<S>, geometry: &Geometry) -> Vectors<S> {
        let surface = &geometry.surfaces[fragments.surface];
        let part = &self.parts[surface.part];
        let points = self.lights.points(fragments, surface, part, geometry);
        if let Some(veil) = &part.placed.mesh.veil {
            return self.lights.veiled(&points, veil, behind);
        }
        if !surface.is_scenery() {
            return self.lights.person(&points, surface, part);
        }
        let (tones, mut light) = (self.lights.scenery(&points, surface), Floats::splat(behind.x.simd, 1.0));
        for map in &self.falling[surface.part] {
            light *= points.light_through(map, &self.lights.sun, 0.0, fragments.mask);
        }
        if surface.part == SET && !self.overhead.is_empty() {
            let at = points.position.transform(&self.lights.sun);
            for model in &self.overhead {
                light *= model.light(at, fragments.mask);
            }
        }
        tones.shadowed.lerp(tones.open, light)
    }
}
