//! What casts shadows, and how finely each kind is mapped.

use footlights_mesh::{Finish, Lighting, Material, Mesh, Pattern};
use glam::{Affine3A, Mat3A, Vec2, Vec3A, Vec4, Vec4Swizzles};

use crate::geometry::{Placed, corners_of};
use crate::shadow_map::{Casts, Extent, ShadowMap, sun_space};
use crate::simd::*;
use crate::view::View;

/// The side of a texel in the sun's maps, in metres.
const SET_TEXEL: f32 = 0.005;
const MODEL_TEXEL: f32 = 0.007;
/// Scenery farther than this many metres from the acting area casts no shadow, which would coarsen all the others.
const SET_REACH: f32 = 18.0;
/// The side of a texel in the shadow of a head: in pixels, and its limits in metres.
const HEAD_TEXEL: f32 = 1.4;
const HEAD_TEXEL_LIMITS: (f32, f32) = (0.0012, 0.02);

/// The sun's shadows of the set.
pub fn of_set<S: Simd>(simd: S, mesh: &Mesh, lighting: &Lighting) -> Option<ShadowMap> {
    let sun = sun_space(lighting.sun);
    let mut caster = Caster::new(Placed { mesh, placement: Affine3A::IDENTITY }, sun, casts_in_sun);
    let (Extent { least, most }, centre) = (caster.extent(), sun * Vec3A::from(lighting.pool.0));
    let reach = Vec3A::new(SET_REACH, SET_REACH, f32::INFINITY);
    let extent = Extent { least: least.max(centre - reach), most: most.min(centre + reach) };
    caster.map(simd, extent, SET_TEXEL, Vec2::ZERO)
}

/// The sun's shadow of a model. Its texels go with the middle of the model, so the shadow glides as that sways.
pub fn of_model<S: Simd>(simd: S, placed: Placed, sun: Mat3A) -> Option<ShadowMap> {
    let mut caster = Caster::new(placed, sun, casts_in_sun);
    let (mut extent, mut sum, mut count) = (Extent::EMPTY, Vec4::ZERO, 0.0);
    for &vertex in caster.vertices.iter().filter(|vertex| vertex.is_finite()) {
        (extent, sum, count) = (extent.with(Vec3A::from_vec4(vertex)), sum + vertex, count + 1.0);
    }
    caster.map(simd, extent, MODEL_TEXEL, sum.xy() / count)
}

/// The key light's shadow of a person's hair and head. Its texels go with the head, so the shadow does not crawl.
pub fn of_head<S: Simd>(simd: S, placed: Placed, key: Mat3A, view: &View) -> Option<ShadowMap> {
    let on_head = |material: &Material| casts_in_key_light(material) != Casts::Nothing;
    let Mesh { vertices, triangles, materials } = placed.mesh;
    let first =
        triangles.iter().find(|triangle| materials.get(usize::from(triangle.material.0)).is_some_and(on_head))?;
    let anchor = placed.placement.transform_point3(vertices.get(first.corners[0] as usize)?.position);
    let pixel = (anchor - view.eye).dot(view.forward) / view.focal_length;
    let texel = (pixel * HEAD_TEXEL).max(HEAD_TEXEL_LIMITS.0).min(HEAD_TEXEL_LIMITS.1);
    let mut caster = Caster::new(placed, key, casts_in_key_light);
    caster.map(simd, caster.extent(), texel, (key * anchor).truncate())
}

fn casts_in_sun(material: &Material) -> Casts {
    match material {
        Material { casts_shadow: false, .. } => Casts::Nothing,
        Material { two_sided: true, .. } => Casts::Both,
        _ => Casts::Front,
    }
}

fn casts_in_key_light(material: &Material) -> Casts {
    match material {
        Material { finish: Finish::Hair, .. } => casts_in_sun(material),
        // The far side of a head shades the neck, but cannot blotch the face.
        Material { finish: Finish::Skin, pattern: Pattern::Drawing, .. } => Casts::Back,
        _ => Casts::Nothing,
    }
}

/// A mesh in light space.
struct Caster<'a> {
    mesh: &'a Mesh,
    vertices: Vec<Vec4>,
    /// For each material.
    casts: Vec<Casts>,
}

impl<'a> Caster<'a> {
    fn new(Placed { mesh, placement }: Placed<'a>, light: Mat3A, casts: fn(&Material) -> Casts) -> Self {
        let to_light = Affine3A { matrix3: light, translation: Vec3A::ZERO } * placement;
        let vertices =
            mesh.vertices.iter().map(|vertex| to_light.transform_point3a(vertex.position.into()).extend(0.0));
        Self { mesh, vertices: vertices.collect(), casts: mesh.materials.iter().map(casts).collect() }
    }

    /// The box around the triangles that cast.
    fn extent(&self) -> Extent {
        let casts = |material: u16| self.casts.get(usize::from(material)).is_some_and(|&casts| casts != Casts::Nothing);
        let casting = self.mesh.triangles.iter().filter(|triangle| casts(triangle.material.0));
        let corners = casting.filter_map(|triangle| corners_of(&self.vertices, triangle.corners)).flatten();
        corners.fold(Extent::EMPTY, |extent, corner| extent.with(corner.xyz().into()))
    }

    fn map<S: Simd>(&mut self, simd: S, extent: Extent, texel: f32, anchor: Vec2) -> Option<ShadowMap> {
        let mut map = ShadowMap::new(extent, texel, anchor)?;
        map.draw(simd, &mut self.vertices, &self.mesh.triangles, &self.casts);
        Some(map)
    }
}
