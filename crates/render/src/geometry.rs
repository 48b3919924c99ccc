//! Set-up: turns meshes into facets, and sorts those into the tiles that they touch.

use footlights_mesh::{Finish, Lighting, Material, Mesh, Triangle};
use glam::{Affine3A, Vec2, Vec3A, Vec4, Vec4Swizzles};

use crate::bins::Bins;
use crate::facet::{Facet, Seen, see};
use crate::simd::*;
use crate::surface::Surface;
use crate::view::{NEAR, View};

/// Twice the area, in samples, below which a triangle has no usable planes.
const LEAST_AREA: f32 = 1e-4;
/// Triangles this many samples outside the picture are still counted, as the neighbours of those in it.
const MARGIN: f32 = 64.0;

/// Which of the parts the set is.
pub const SET: usize = 0;

/// The first facet and the first surface stand for empty air. The set's come next, and then the models'.
#[derive(Default)]
pub struct Geometry {
    pub facets: Vec<Facet>,
    /// For each facet, indices into the vertices of its mesh.
    pub corners: Vec<[u32; 3]>,
    /// For each facet, a bit for each corner whose opposite edge has more of the same surface beyond it.
    pub inner_edges: Vec<u8>,
    pub surfaces: Vec<Surface>,
    seen: Vec<Seen>,
    fans: Fans,
}

/// Tells which vertices are wholly surrounded by triangles of one material that face one way, with no table of edges:
/// in a closed fan each neighbour is once before the vertex and once after it, so their differences add up to zero.
#[derive(Default)]
struct Fans(Vec<u32>);

impl Fans {
    fn clear(&mut self, vertex_count: usize) {
        self.0.clear();
        self.0.resize(vertex_count, 0);
    }

    #[inline(always)]
    fn add(&mut self, triangle: &Triangle, faces_lens: bool) {
        let [a, b, c] = triangle.corners;
        let kind = (u32::from(triangle.material.0) << 2 | u32::from(faces_lens) << 1 | 1).wrapping_mul(0x9e37_79b1);
        for (vertex, after, before) in [(a, b, c), (b, c, a), (c, a, b)] {
            let sum = &mut self.0[vertex as usize];
            *sum = sum.wrapping_add(after.wrapping_sub(before).wrapping_mul(kind));
        }
    }

    #[inline(always)]
    fn inner_edges(&self, corners: [u32; 3]) -> u8 {
        let [a, b, c] = corners.map(|corner| u8::from(self.0[corner as usize] == 0));
        (b | c) | (c | a) << 1 | (a | b) << 2
    }
}

/// A mesh in its place.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub mesh: &'a Mesh,
    pub placement: Affine3A,
}

impl<'a> Placed<'a> {
    pub fn set(mesh: &'a Mesh) -> Self {
        Self { mesh, placement: Affine3A::IDENTITY }
    }

    /// The corners of a box around it.
    pub fn corners(&self) -> [Vec3A; 8] {
        let positions =
            self.mesh.vertices.iter().map(|vertex| Vec3A::from(vertex.position)).filter(|at| at.is_finite());
        let (least, most) = positions.fold((Vec3A::MAX, Vec3A::MIN), |(least, most), at| (at.min(least), at.max(most)));
        std::array::from_fn(|corner| {
            let pick = |axis: usize| if corner >> axis & 1 == 0 { least[axis] } else { most[axis] };
            self.placement.transform_point3a(Vec3A::new(pick(0), pick(1), pick(2)))
        })
    }
}

impl Geometry {
    pub fn clear(&mut self, lighting: &Lighting) {
        self.facets.clear();
        self.facets.push(Facet::default());
        self.corners.clear();
        self.corners.push([0; 3]);
        self.inner_edges.clear();
        self.inner_edges.push(0);
        self.surfaces.clear();
        self.surfaces.push(Surface::air(lighting));
    }

    pub fn truncate(&mut self, facets: usize, surfaces: usize) {
        self.facets.truncate(facets);
        self.corners.truncate(facets);
        self.inner_edges.truncate(facets);
        self.surfaces.truncate(surfaces);
    }

    /// Adds the triangles that face the lens. Those with a missing vertex or material, or no area, are left out.
    #[inline(always)]
    pub fn add(&mut self, placed: Placed, part: usize, view: &View, lighting: &Lighting, bins: &mut Bins) {
        let Placed { mesh, placement } = placed;
        let first_surface = self.surfaces.len() as u32;
        self.surfaces.extend(mesh.materials.iter().map(|material| Surface::new(material, part, lighting)));

        let projection = view.projection() * placement;
        self.seen.clear();
        for vertex in &mesh.vertices {
            self.seen.push(see(projection.transform_point3a(vertex.position.into())));
        }

        self.fans.clear(mesh.vertices.len());
        let limit = (view.samples() / BLOCK as f32).floor();
        let nearby =
            (Vec4::new(-MARGIN, -MARGIN, f32::MIN, f32::MIN), Vec4::from((view.samples() + MARGIN, Vec2::MAX)));
        for triangle in &mesh.triangles {
            let Some(seen) = corners_of(&self.seen, triangle.corners) else { continue };
            let Some(material) = mesh.materials.get(usize::from(triangle.material.0)) else { continue };
            let (least, most) = (seen[0].min(seen[1]).min(seen[2]), seen[0].max(seen[1]).max(seen[2]));
            let mut is_lining = false;
            let facet = if least.w >= NEAR {
                if (most.cmplt(nearby.0) | least.cmpgt(nearby.1)).any() {
                    continue;
                }
                // The screen's y runs downwards, so a front is clockwise on it.
                let area = -signed_area(seen);
                let shows = if material.two_sided { area.abs() > LEAST_AREA } else { area > LEAST_AREA };
                if !shows {
                    continue;
                }
                self.fans.add(triangle, area > 0.0);
                is_lining = area < 0.0 && part != SET && material.finish == Finish::Cloth;
                Facet::in_front(seen, limit)
            } else if most.w >= NEAR {
                self.fans.add(triangle, true);
                let project = |corner| projection.transform_point3a(mesh.vertices[corner as usize].position.into());
                Facet::clipped(triangle.corners.map(project), material.two_sided, limit)
            } else {
                None
            };
            let Some(mut facet) = facet else { continue };
            bins.insert(&facet, self.facets.len() as u32, most.w, is_lining);
            facet.surface = first_surface + u32::from(triangle.material.0);
            self.facets.push(facet);
            self.corners.push(triangle.corners);
        }
        let added = &self.corners[self.inner_edges.len()..];
        self.inner_edges.extend(added.iter().map(|&corners| self.fans.inner_edges(corners)));
    }
}

/// The triangles whose materials are chosen.
pub fn triangles_of(mesh: &Mesh, chosen: impl Fn(&Material) -> bool) -> impl Iterator<Item = &Triangle> {
    let chosen: Vec<bool> = mesh.materials.iter().map(chosen).collect();
    mesh.triangles.iter().filter(move |triangle| chosen.get(usize::from(triangle.material.0)) == Some(&true))
}

#[inline(always)]
pub fn corners_of(vertices: &[Vec4], [a, b, c]: [u32; 3]) -> Option<[Vec4; 3]> {
    Some([*vertices.get(a as usize)?, *vertices.get(b as usize)?, *vertices.get(c as usize)?])
}

/// Twice the area in `x` and `y`, positive if the corners run from `+x` towards `+y`.
#[inline(always)]
pub fn signed_area([a, b, c]: [Vec4; 3]) -> f32 {
    (b - a).xy().perp_dot((c - a).xy())
}
