//! The models of one frame, laid over the backdrop with their shadows and their ink.

use footlights_mesh::{Finish, Image, Model, Scene};
use glam::Vec3A;

use crate::backdrop::Backdrop;
use crate::canvas::Canvas;
use crate::fragments::PixelBlock;
use crate::geometry::{Bins, Geometry, Placed};
use crate::raster::Tile;
use crate::shade::{Lights, Part};
use crate::shadow_map::{Extent, ShadowMap};
use crate::simd::*;
use crate::view::{BLOCKS_IN_TILE, View, block_offset};
use crate::{Desk, shadow};

#[derive(Default)]
pub struct Cel {
    bins: Bins,
    /// Those of veiled models, which are laid over the finished picture of the rest.
    veiled: Bins,
}

/// A model, with what is known of it before its triangles are looked at.
struct Bounded<'a> {
    model: &'a Model,
    placed: Placed<'a>,
    in_view: bool,
    /// In the sun's light space.
    extent: Extent,
    /// How many metres wide a pixel is at its nearest corner.
    pixel: f32,
}

/// Everything that the models' surfaces are shaded from.
struct Shading<'a> {
    lights: Lights<'a>,
    parts: Vec<Part<'a>>,
    sun_shadows: &'a [ShadowMap],
    /// For each part, those that may fall on it.
    falling: Vec<Vec<&'a ShadowMap>>,
    first_surface: u32,
}

impl Cel {
    /// Replaces `image` with the backdrop and the models.
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        view: &View,
        backdrop: &Backdrop,
        desk: &mut Desk,
        image: &mut Image,
    ) {
        let Desk { geometry, tile, ink } = desk;
        let lights = Lights::new(view, &scene.lighting, backdrop.shadow.as_deref());
        let models: Vec<_> = scene.models.iter().map(|model| Bounded::new(model, &lights)).collect();
        let sun_shadows = sun_shadows(simd, &models, backdrop, &lights);

        geometry.truncate(backdrop.facet_count, backdrop.surface_count);
        let (mut parts, mut falling) = (Vec::new(), Vec::new());
        let [solid, veiled] = [(&mut self.bins, false), (&mut self.veiled, true)].map(|(bins, is_veiled)| {
            bins.clear(view);
            let first_surface = geometry.surfaces.len() as u32;
            let layer = models.iter().filter(|it| it.in_view && it.model.mesh.veil.is_some() == is_veiled);
            for bounded @ &Bounded { model, placed, extent, .. } in layer {
                kernel!(simd, geometry.add(placed, parts.len(), view, &scene.lighting, bins));
                parts.push(Part::model(simd, placed, &model.drawing, &lights));
                let shadows = if bounded.takes_sun() { &sun_shadows[..] } else { &[] };
                falling.push(shadows.iter().filter(|map| map.extent.may_shade(&extent)).collect());
            }
            first_surface
        });

        let mut shading = Shading { lights, parts, sun_shadows: &sun_shadows, falling, first_surface: solid };
        image.resize(view);
        let layers = [(solid, &self.bins, None), (veiled, &self.veiled, Some(&self.bins))];
        let has_veils = geometry.surfaces.len() as u32 > veiled;
        for (first_surface, bins, among) in layers.into_iter().take(1 + usize::from(has_veils)) {
            shading.first_surface = first_surface;
            for band in view.bands() {
                if among.is_none() {
                    kernel!(simd, backdrop.lay(simd, band, shading.sun_shadows, &shading.lights, image));
                }
                for (index, corner) in view.tiles(band).filter(|&(index, _)| !bins.tiles[index].is_empty()) {
                    tile.begin_around(simd, corner, &geometry.facets, &bins.tiles[index]);
                    for bins in [&backdrop.bins].into_iter().chain(among).chain([bins]) {
                        tile.draw(simd, &geometry.facets, &bins.tiles[index]);
                    }
                    kernel!(simd, shading.shade_tile(simd, tile, geometry, image));
                    ink.trace(simd, tile, geometry, view, first_surface);
                }
                ink.print(simd, band, &mut [&mut *image]);
            }
        }
    }
}

impl<'a> Bounded<'a> {
    fn new(model: &'a Model, lights: &Lights) -> Self {
        let placed = Placed { mesh: &model.mesh, placement: model.placement };
        let corners = placed.corners();
        let extent = corners.iter().fold(Extent::EMPTY, |extent, &corner: &Vec3A| extent.with(lights.sun * corner));
        let pixel = corners.iter().map(|&corner| lights.view.pixel_at(corner.into())).fold(f32::MAX, f32::min);
        Self { model, placed, in_view: lights.view.may_see(&corners), extent, pixel }
    }

    /// Doors do; people and props have a light of their own.
    fn takes_sun(&self) -> bool {
        self.model.mesh.materials.iter().any(|material| material.finish == Finish::Scenery)
    }
}

/// The shadows that may fall on something in the picture.
fn sun_shadows<S: Simd>(simd: S, models: &[Bounded], backdrop: &Backdrop, lights: &Lights) -> Vec<ShadowMap> {
    let props = models.iter().filter(|model| model.in_view && model.takes_sun()).map(|model| model.extent);
    let receivers: Vec<Extent> = props.chain(backdrop.sunlit.iter().map(|tile| tile.extent)).collect();
    let casters = models.iter().filter(|model| receivers.iter().any(|receiver| model.extent.may_shade(receiver)));
    casters.filter_map(|model| shadow::of_model(simd, model.placed, lights.sun, model.pixel)).collect()
}

impl Shading<'_> {
    #[inline(always)]
    fn shade_tile<S: Simd>(&self, simd: S, tile: &Tile, geometry: &Geometry, image: &mut Image) {
        for block in 0..BLOCKS_IN_TILE {
            let Some(mut pixels) = PixelBlock::gather(simd, tile, block_offset(block), self.first_surface) else {
                continue;
            };
            let corner = tile.corner + block_offset(block);
            let behind = image.block(simd, corner);
            let mut sum = behind;
            while let Some(fragments) = pixels.next_surface(simd) {
                let surface = &geometry.surfaces[fragments.surface];
                let part = &self.parts[surface.part];
                let points = self.lights.points(&fragments, surface, part, geometry);
                let colour = if let Some(veil) = &part.placed.mesh.veil {
                    self.lights.veiled(&points, veil, behind)
                } else if surface.is_scenery() {
                    let tones = self.lights.scenery(&points, surface);
                    let mut light = Floats::splat(simd, 1.0);
                    for map in &self.falling[surface.part] {
                        light *= points.light_through(map, &self.lights.sun, 0.0, fragments.mask);
                    }
                    tones.shadowed.lerp(tones.open, light)
                } else {
                    self.lights.person(&points, surface, part)
                };
                sum = fragments.add(sum, colour - behind);
            }
            image.set_block(corner, sum);
        }
    }
}
