//! What casts shadows, and how finely each kind is mapped.

use footlights_mesh::{Finish, Lighting, Material, Mesh, Pattern};
use glam::{Affine3A, Mat3A, Vec2, Vec3A, Vec4, Vec4Swizzles};

use crate::geometry::{Placed, corners_of, triangles_of};
use crate::shadow_map::{Casts, Extent, ShadowMap, sun_space};
use crate::simd::*;
use crate::view::View;

/// The side of a texel in the sun's maps, in metres.
const SET_TEXEL: f32 = 0.005;
const MODEL_TEXEL: f32 = 0.007;
/// Scenery farther than this many metres from the middle of the acting area casts no shadow, which would coarsen all
/// the others. On a large ground it is this share of the pool of light instead.
const SET_REACH: f32 = 18.0;
const POOL_REACH: f32 = 0.7;
/// The side of a texel in the shadow of a distant model, in pixels.
const DISTANT_TEXEL: f32 = 0.9;
/// The side of a texel in the shadow of a head: in pixels, and its limits in metres.
const HEAD_TEXEL: f32 = 1.4;
const HEAD_TEXEL_LIMITS: (f32, f32) = (0.0012, 0.02);
/// Where a pixel is more than this many metres wide, the shadow of a fringe is lost in its ink.
const HEAD_UNSEEN: f32 = 0.018;

/// The key light's shadows on a person. Their texels go with the head, so they do not crawl.
pub struct HeadShadows {
    /// The hair's alone, since a face that shaded itself would be blotched.
    pub on_face: ShadowMap,
    pub elsewhere: ShadowMap,
}

/// The sun's shadows of the set.
pub fn of_set<S: Simd>(simd: S, mesh: &Mesh, lighting: &Lighting) -> Option<ShadowMap> {
    let sun = sun_space(lighting.sun);
    let caster = Caster::new(Placed::set(mesh), sun);
    let (Extent { least, most }, centre) = (caster.extent(casts_shadow), sun * Vec3A::from(lighting.pool.0));
    let reach = Vec2::splat(SET_REACH.max(lighting.pool.1 * POOL_REACH)).extend(f32::INFINITY).to_vec3a();
    let extent = Extent { least: least.max(centre - reach), most: most.min(centre + reach) };
    Some(caster.draw(simd, ShadowMap::new(extent, SET_TEXEL, Vec2::ZERO)?, casts_shadow))
}

/// The sun's shadow of a model. Its texels go with the middle of the model, so the shadow glides as that sways.
/// A `pixel` is so many metres wide where the model is.
pub fn of_model<S: Simd>(simd: S, placed: Placed, sun: Mat3A, pixel: f32) -> Option<ShadowMap> {
    placed.mesh.materials.iter().find(|material| casts_shadow(material))?;
    let caster = Caster::new(placed, sun);
    let (mut extent, mut sum, mut count) = (Extent::EMPTY, Vec4::ZERO, 0.0);
    for &vertex in caster.vertices.iter().filter(|vertex| vertex.is_finite()) {
        (extent, sum, count) = (extent.with(Vec3A::from_vec4(vertex)), sum + vertex, count + 1.0);
    }
    Some(caster.draw(simd, ShadowMap::new(extent, texel_of_model(pixel), sum.xy() / count)?, casts_shadow))
}

pub fn texel_of_model(pixel: f32) -> f32 {
    MODEL_TEXEL.max(pixel * DISTANT_TEXEL)
}

pub fn of_head<S: Simd>(simd: S, placed: Placed, key: Mat3A, view: &View) -> Option<HeadShadows> {
    if view.pixel_at(placed.placement.transform_point3(placed.mesh.vertices.first()?.position)) > HEAD_UNSEEN {
        return None;
    }
    let is_hair = |material: &Material| material.finish == Finish::Hair && material.casts_shadow;
    let is_face = |material: &Material| material.finish == Finish::Skin && material.pattern == Pattern::Drawing;
    let on_head = |material: &Material| is_hair(material) || is_face(material);
    let first = triangles_of(placed.mesh, on_head).next()?;
    let anchor = placed.placement.transform_point3(placed.mesh.vertices.get(first.corners[0] as usize)?.position);
    let texel = (view.pixel_at(anchor) * HEAD_TEXEL).max(HEAD_TEXEL_LIMITS.0).min(HEAD_TEXEL_LIMITS.1);

    let caster = Caster::new(placed, key);
    let empty = ShadowMap::new(caster.extent(on_head), texel, (key * anchor).truncate())?;
    let on_face = caster.draw(simd, empty, is_hair);
    Some(HeadShadows { elsewhere: caster.draw(simd, on_face.clone(), is_face), on_face })
}

fn casts_shadow(material: &Material) -> bool {
    material.casts_shadow
}

/// A mesh in light space.
struct Caster<'a> {
    mesh: &'a Mesh,
    vertices: Vec<Vec4>,
}

impl<'a> Caster<'a> {
    fn new(Placed { mesh, placement }: Placed<'a>, light: Mat3A) -> Self {
        let to_light = Affine3A { matrix3: light, translation: Vec3A::ZERO } * placement;
        let vertices =
            mesh.vertices.iter().map(|vertex| to_light.transform_point3a(vertex.position.into()).extend(0.0));
        Self { mesh, vertices: vertices.collect() }
    }

    /// The box around the triangles of the chosen materials.
    fn extent(&self, chosen: impl Fn(&Material) -> bool) -> Extent {
        let corners =
            triangles_of(self.mesh, chosen).filter_map(|triangle| corners_of(&self.vertices, triangle.corners));
        corners.flatten().fold(Extent::EMPTY, |extent, corner| extent.with(Vec3A::from_vec4(corner)))
    }

    fn draw<S: Simd>(&self, simd: S, mut map: ShadowMap, chosen: impl Fn(&Material) -> bool) -> ShadowMap {
        let sides = |material: &Material| match (chosen(material), material.two_sided) {
            (false, _) => Casts::Nothing,
            (true, false) => Casts::Front,
            (true, true) => Casts::Both,
        };
        let casts: Vec<_> = self.mesh.materials.iter().map(sides).collect();
        map.draw(simd, &self.vertices, &self.mesh.triangles, &casts);
        map
    }
}
