//! Toon shading: two bands of light, with a tinted shade.

use footlights_mesh::{Drawing, Finish, Lamp, Lighting, Pattern, Veil};
use glam::{Mat3A, Vec3};

use crate::drawing::Painter;
use crate::fragments::Fragments;
use crate::geometry::{Geometry, Placed, triangles_of};
use crate::shadow_map::{ShadowMap, light_space, sun_space};
use crate::simd::*;
use crate::surface::Surface;
use crate::view::View;
use crate::{pattern, shadow};

/// Multiplies the scenery in the pool of light, and far outside it.
const IN_POOL: Vec3 = Vec3::splat(1.03);
const OUT_OF_POOL: Vec3 = Vec3::new(0.93, 0.885, 0.86);
/// Multiplies scenery that is turned from the sun. The room lights it, so it is warmer and paler than a cast shadow.
const TURNED_AWAY: Vec3 = Vec3::new(0.915, 0.86, 0.835);
/// The pool is flatter than it is wide, and reaches farther upstage.
const POOL_SHAPE: Vec3 = Vec3::new(1.0, 1.4, 0.75);
/// The most that scenery behind the subject fades into the air.
const HAZE: f32 = 0.33;
/// People who are lit less than this are lit by the lamps as well, by this many times what they lack.
const DIM: f32 = 0.9;
const LAMP_ON_PEOPLE: f32 = 2.4;
const RIM_COLOUR: Vec3 = Vec3::new(0.12, 0.10, 0.08);
const RIM_STRENGTH: f32 = 0.22;

/// The lights of one picture.
pub struct Lights<'a> {
    pub view: &'a View,
    pub lighting: &'a Lighting,
    /// Into the light spaces of the sun and of the key light.
    pub sun: Mat3A,
    pub key: Mat3A,
    rim: Vec3,
    /// How much haze there is in a metre, and the scale that makes the pool of light a sphere of one.
    haze: f32,
    per_pool: Vec3,
    set_shadow: Option<&'a ShadowMap>,
}

/// A mesh, with what is needed to shade it.
pub struct Part<'a> {
    pub placed: Placed<'a>,
    is_turned: bool,
    painter: Painter,
    head_shadows: Option<shadow::HeadShadows>,
    /// How far its face is turned towards the right of the picture, away from the key light, from 0 to 1.
    averted: f32,
}

impl<'a> Part<'a> {
    pub fn set(placed: Placed<'a>) -> Self {
        Self { placed, is_turned: false, painter: Painter::default(), head_shadows: None, averted: 0.0 }
    }

    pub fn model<S: Simd>(simd: S, placed: Placed<'a>, drawing: &Drawing, lights: &Lights) -> Self {
        let head_shadows = shadow::of_head(simd, placed, lights.key, lights.view);
        let averted = facing_of_drawing(placed).dot(lights.view.right).max(0.0);
        Self {
            placed,
            is_turned: placed.placement.matrix3 != Mat3A::IDENTITY,
            painter: Painter::new(drawing),
            head_shadows,
            averted,
        }
    }
}

/// The way that the middle of a model's drawing faces, or zero if it has none.
fn facing_of_drawing(Placed { mesh, placement }: Placed) -> Vec3 {
    let drawn = triangles_of(mesh, |material| material.pattern == Pattern::Drawing);
    let corners = drawn.filter_map(|triangle| mesh.vertices.get(triangle.corners[0] as usize));
    let sum: Vec3 = corners.map(|vertex| vertex.normal * (1.0 - vertex.uv.length_squared()).max(0.0)).sum();
    placement.transform_vector3(sum).normalize_or_zero()
}

/// Fragments on a surface, before they are lit.
pub struct Points<S: Simd> {
    mask: Mask<S>,
    depth: Floats<S>,
    pub position: Vectors<S>,
    normal: Vectors<S>,
    colour: Vectors<S>,
    /// The cosine of the angle to the surface's light.
    facing: Floats<S>,
}

/// Scenery as it is, and as it would be under the shadow of a model.
#[derive(Clone, Copy)]
pub struct Tones<S: Simd> {
    pub open: Vectors<S>,
    pub shadowed: Vectors<S>,
}

impl<'a> Lights<'a> {
    pub fn new(view: &'a View, lighting: &'a Lighting, set_shadow: Option<&'a ShadowMap>) -> Self {
        let key = light_space(view.right * -0.52 + Vec3::Y * 0.5 - view.forward * 0.7);
        let rim = (view.right * 0.8 + view.up * 0.35 + view.forward * 0.45).normalize();
        let (haze, per_pool) = (0.45 / view.focus, POOL_SHAPE / lighting.pool.1.max(0.1));
        Self { view, lighting, sun: sun_space(lighting.sun), key, rim, haze, per_pool, set_shadow }
    }

    #[inline(always)]
    pub fn points<S: Simd>(&self, at: &Fragments<S>, surface: &Surface, part: &Part, geometry: &Geometry) -> Points<S> {
        let Placed { mesh, placement } = part.placed;
        let position = self.view.unproject(at.x, at.y, at.depth);
        let normal = at.normals(geometry, &mesh.vertices);
        let mut normal = if part.is_turned { normal.transform(&placement.matrix3) } else { normal }.normalize();
        if surface.two_sided {
            // The back of a sheet faces the other way. The margin spares smooth normals at an outline.
            let away = ((position - self.view.eye) * normal).dot(Vec3::ONE).simd_gt(at.depth * 0.3);
            normal = normal.replace(away, normal * Vec3::NEG_ONE);
        }
        let facing = normal.dot(if surface.is_scenery() { self.sun } else { self.key }.row(2).into());
        let colour = match surface.pattern {
            Pattern::Plain => Vectors::splat(facing.simd, surface.colour),
            _ => pattern::paint(surface, &part.painter, at, at.uvs(geometry, &mesh.vertices), facing),
        };
        Points { mask: at.mask, depth: at.depth, position, normal, colour, facing }
    }

    #[inline(always)]
    pub fn scenery<S: Simd>(&self, points: &Points<S>, surface: &Surface) -> Tones<S> {
        let Lighting { scenery, air, pool: (centre, _), ref lamps, .. } = *self.lighting;
        let haze = points.depth.mul_sub(self.haze, 0.5).saturate() * HAZE;
        if surface.finish == Finish::Glow {
            let colour = points.colour.towards(air, haze * 0.5);
            return Tones { open: colour, shadowed: colour };
        }

        let from_pool = ((points.position - centre) * self.per_pool).length_squared();
        let pool = Vectors::splat(haze.simd, IN_POOL).towards(OUT_OF_POOL, ((from_pool - 0.7) * 0.2).saturate());
        let sunlit = points.colour * pool * scenery * points.normal.y.max(0.0).mul_add(0.04, 0.97);
        let mut glow = Vectors::splat(haze.simd, Vec3::ZERO);
        for lamp in lamps {
            glow = glow.plus(lamp.colour, falloff(lamp, points));
        }
        let glow = glow * (points.colour * Vec3::splat(0.6) + Vec3::splat(0.4));

        let mut light = self.band(points, points.facing - 0.1, 0.06);
        if let Some(map) = self.set_shadow {
            light *= points.light_through(map, &self.sun, 0.0, points.mask & light.simd_gt(0.0));
        }
        // Shadows pale where the sun only grazes a surface, which is where their edges are ragged.
        let squarely = points.facing.mul_sub(2.2, 0.3).saturate();
        let shade = Vectors::splat(haze.simd, TURNED_AWAY).towards(surface.shade, squarely);
        let shadowed = (sunlit * shade + glow).towards(air, haze);
        Tones { open: shadowed.lerp((sunlit + glow).towards(air, haze), light), shadowed }
    }

    #[inline(always)]
    pub fn person<S: Simd>(&self, points: &Points<S>, surface: &Surface, part: &Part) -> Vectors<S> {
        let is_face = matches!(surface.pattern, Pattern::Drawing);
        // Where the light ends, the usual radius of the form, and how far off something must be to shade it.
        let (threshold, radius, clearance) = match surface.finish {
            // The light follows a face round, so that shade never splits it.
            Finish::Skin if is_face => (0.22 - 0.5 * part.averted, 0.14, 0.003),
            Finish::Skin => (0.26, 0.035, 0.003),
            Finish::Hair => (0.3, 0.1, 0.035),
            _ => (0.34, 0.06, 0.003),
        };
        let mut light = self.band(points, points.facing - threshold, radius);
        if let Some(shadows) = &part.head_shadows {
            let map = if is_face { &shadows.on_face } else { &shadows.elsewhere };
            let through = points.light_through(map, &self.key, clearance, points.mask & light.simd_gt(0.0));
            light *= through.mul_sub(1.4, 0.2).saturate();
        }
        let near_floor = (0.9 - points.position.y).saturate();
        let lit = points.colour * (points.facing.mul_add(0.05, 0.97) - near_floor * 0.1);
        let rim = self.band(points, points.normal.dot(self.rim) - 0.5, radius) * RIM_STRENGTH;
        let rim_colour = points.colour * Vec3::splat(1.05) + RIM_COLOUR;
        (lit * surface.shade).lerp(lit, light).lerp(rim_colour, rim) * self.on_people(points)
    }

    /// The tint of people, whom a lamp brings out of the dark but never makes brighter than by day.
    #[inline(always)]
    fn on_people<S: Simd>(&self, points: &Points<S>) -> Vectors<S> {
        let (simd, people) = (points.depth.simd, self.lighting.people);
        let mut tint = Vectors::splat(simd, people);
        if people.min_element() < DIM {
            for lamp in &self.lighting.lamps {
                tint = tint.plus(lamp.colour * (1.0 - people.min_element()) * LAMP_ON_PEOPLE, falloff(lamp, points));
            }
        }
        tint.min(Vectors::splat(simd, people.max(Vec3::ONE)))
    }

    /// A veiled model gives its own light, which is brightest where its surface turns away from the lens.
    #[inline(always)]
    pub fn veiled<S: Simd>(&self, points: &Points<S>, veil: &Veil, behind: Vectors<S>) -> Vectors<S> {
        let edgeways = (points.normal.dot(self.view.forward) + 1.0).saturate();
        let light = self.band(points, points.facing - 0.25, 0.06).mul_add(0.09, 0.9);
        let colour = (points.colour * light).towards(Vec3::ONE, edgeways * edgeways * 0.8);
        let rise = veil.to - veil.from;
        let along = (points.position - veil.from).dot(rise / rise.length_squared().max(1e-6)).saturate();
        behind.lerp(colour, along * edgeways.mul_add(1.0 - veil.opacity, veil.opacity))
    }

    /// A step where `cosine` passes zero, about a pixel wide on a form of `radius` metres.
    #[inline(always)]
    fn band<S: Simd>(&self, points: &Points<S>, cosine: Floats<S>, radius: f32) -> Floats<S> {
        cosine.coverage((points.depth * (self.view.focal_length * radius).recip()).min(0.3))
    }
}

/// The share of a lamp's strength that reaches the points.
#[inline(always)]
fn falloff<S: Simd>(lamp: &Lamp, points: &Points<S>) -> Floats<S> {
    (points.position - lamp.position).length_squared().mul_add(lamp.reach.max(0.01).powi(-2), 1.0).recip()
}

impl<S: Simd> Points<S> {
    /// How much light reaches the points past the casters in `map`, where they are themselves.
    #[inline(always)]
    pub fn light_through(&self, map: &ShadowMap, light: &Mat3A, clearance: f32, mask: Mask<S>) -> Floats<S> {
        // Lifted off the surface by the reach of the filter, so that it does not shade itself.
        let lifted = self.position + self.normal * Vec3::splat(map.texel * 1.7);
        map.light(lifted.transform(light) + Vec3::Z * (map.texel + clearance), mask)
    }
}
