//! The parts of things that open and shut.

use std::sync::Arc;

use footlights_mesh::Mesh;
use footlights_world::Hinge;
use glam::{Affine3A, Mat3, Vec3};

use super::joinery;

/// Takes stage space to picture space, as [`footlights_world::to_picture`] does.
const TO_PICTURE: Mat3 = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);

/// What hangs on one hinge, in the picture space of its thing.
#[derive(Debug, Clone)]
pub struct Leaf {
    pub hinge: Hinge,
    shut: Mesh,
    /// It spends most of its time like this, so it is worked out once.
    at_rest: Arc<Mesh>,
}

impl Leaf {
    pub fn new(hinge: Hinge, shut: Mesh) -> Self {
        let at_rest = Arc::new(opened(&shut, &hinge, hinge.at_rest()));
        Self { hinge, shut, at_rest }
    }

    pub fn mesh(&self, openness: f32) -> Arc<Mesh> {
        if openness == self.hinge.at_rest() {
            return Arc::clone(&self.at_rest);
        }
        Arc::new(opened(&self.shut, &self.hinge, openness))
    }
}

/// The mesh of a leaf at some openness, with its twin if it has one.
pub fn opened(shut: &Mesh, hinge: &Hinge, openness: f32) -> Mesh {
    let mut mesh = shut.clone();
    for vertex in &mut mesh.vertices {
        vertex.position = TO_PICTURE * hinge.gathered(TO_PICTURE.transpose() * vertex.position, openness);
    }
    let to_picture = Affine3A::from_mat3(TO_PICTURE);
    mesh.transform(0..mesh.vertices.len(), to_picture * hinge.swing(openness) * to_picture.inverse());
    if hinge.twin {
        let twin = mesh.clone();
        joinery::append(&mut mesh, &twin, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    }
    mesh
}
