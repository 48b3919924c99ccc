//! A model's bounds, which spare work on it where it is not seen and where its shadow does not fall.

use std::cell::OnceCell;

use footlights_mesh::{Finish, Model};
use glam::{Mat3A, Vec3A};

use crate::geometry::Placed;
use crate::shade::Lights;
use crate::shadow;
use crate::shadow_map::{Extent, ShadowMap};
use crate::simd::*;

/// A model, with what is known of it before its triangles are looked at.
pub struct Bounded<'a> {
    pub model: &'a Model,
    pub placed: Placed<'a>,
    pub in_view: bool,
    /// In the sun's light space, with the blur of its shadow.
    pub extent: Extent,
    sun: Mat3A,
    /// How many metres wide a pixel is at its nearest corner.
    pixel: f32,
    /// It is cast when something in the picture is found to be in its way.
    shadow: OnceCell<Option<ShadowMap>>,
}

impl<'a> Bounded<'a> {
    pub fn new(model: &'a Model, lights: &Lights) -> Self {
        let placed = Placed { mesh: &model.mesh, placement: model.placement };
        let (corners, sun) = (placed.corners(), lights.sun);
        let extent = corners.iter().fold(Extent::EMPTY, |extent, &corner: &Vec3A| extent.with(sun * corner));
        let pixel = corners.iter().map(|&corner| lights.view.pixel_at(corner.into())).fold(f32::MAX, f32::min);
        let extent = extent.blurred(shadow::texel_of_model(pixel));
        Self { model, placed, in_view: lights.view.may_see(&corners), extent, sun, pixel, shadow: OnceCell::new() }
    }

    /// Doors do; people and props have a light of their own.
    pub fn takes_sun(&self) -> bool {
        self.model.mesh.materials.iter().any(|material| material.finish == Finish::Scenery)
    }

    #[inline(always)]
    pub fn shadow<S: Simd>(&self, simd: S) -> Option<&ShadowMap> {
        self.shadow.get_or_init(|| shadow::of_model(simd, self.placed, self.sun, self.pixel)).as_ref()
    }

    /// How much of the sun's light gets past it to points in light space.
    #[inline(always)]
    pub fn light<S: Simd>(&self, at: Vectors<S>, mask: Mask<S>) -> Floats<S> {
        if self.extent.may_shade_any(at, mask)
            && let Some(map) = self.shadow(at.x.simd)
        {
            return map.light(at, mask);
        }
        Floats::splat(at.x.simd, 1.0)
    }
}
