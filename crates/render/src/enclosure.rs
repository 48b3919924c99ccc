//! Tells whether a point is inside something, which no picture shows, since the backs of surfaces are not drawn.

use footlights_mesh::{Mesh, Scene};
use glam::{Affine3A, Vec3};

/// Whether the first thing that is met in each of four level directions is the back of a surface.
pub fn is_enclosed(scene: &Scene, point: Vec3) -> bool {
    let models = scene.models.iter().map(|model| (&*model.mesh, model.placement.inverse()));
    let meshes: Vec<_> = models.chain([(&*scene.set, Affine3A::IDENTITY)]).collect();
    [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].into_iter().all(|way| {
        let hits = meshes.iter().filter_map(|(mesh, to_mesh)| {
            first_hit(mesh, to_mesh.transform_point3(point), to_mesh.transform_vector3(way))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0)).is_some_and(|(_, is_back)| is_back)
    })
}

/// How far along a ray the first triangle is, and whether it is met from behind.
fn first_hit(mesh: &Mesh, from: Vec3, way: Vec3) -> Option<(f32, bool)> {
    let hits = mesh.triangles.iter().filter_map(|triangle| {
        let [a, b, c] = triangle.corners.map(|corner| mesh.vertices[corner as usize].position - from);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(way));
        let normal = (b - a).cross(c - a);
        let is_met = sides.iter().all(|&it| it > 0.0) || sides.iter().all(|&it| it < 0.0);
        let is_back = normal.dot(way) > 0.0 && !mesh.materials[usize::from(triangle.material.0)].two_sided;
        is_met.then(|| (normal.dot(a) / normal.dot(way), is_back)).filter(|hit| hit.0 > 0.0)
    });
    hits.min_by(|one, other| one.0.total_cmp(&other.0))
}

#[cfg(test)]
mod tests {
    use footlights_mesh::{Finish, Lighting, Material};

    use super::*;

    #[test]
    fn a_ball_encloses_its_middle_and_nothing_beside_it() {
        let mut set = Mesh::default();
        let material = set.add_material(Material::new(Vec3::ONE, Finish::Scenery));
        set.blob(Vec3::ZERO, Vec3::ONE, 1.0, 12, material);
        let scene = Scene { set: set.into(), models: Vec::new(), lighting: Lighting::default() };
        assert!(is_enclosed(&scene, Vec3::new(0.03, 0.07, 0.05)) && !is_enclosed(&scene, Vec3::new(3.0, 0.07, 0.05)));
    }
}
