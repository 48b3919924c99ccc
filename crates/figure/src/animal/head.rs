//! An animal's head, with the jaw and the ears that move on it.

use std::ops::Range;

use footlights_library::animal::Animal;
use footlights_library::wardrobe::{Lobe, Paint};
use footlights_mesh::{Material, Mesh, Pattern};
use glam::{Affine3A, Quat, Vec3, vec3};

use super::{AnimalPose, eyes, fur, paint};
use crate::dye::Dye;
use crate::lobe;
use crate::rig::SIDES;

/// How far the jaw drops at its widest, in radians.
const GAPE: f32 = 0.55;

#[derive(Debug, Clone)]
pub struct Head {
    mesh: Mesh,
    jaw: Hinged,
    ears: [Hinged; 2],
}

#[derive(Debug, Clone)]
struct Hinged {
    vertices: Range<usize>,
    pivot: Vec3,
}

impl Head {
    pub fn new(animal: &Animal, coat: Dye) -> Self {
        let mut mesh = Mesh::default();
        for part in &animal.head {
            let material = paint(&mut mesh, coat, part);
            lobe::model(&mut mesh, part, lobe::FINEST, material);
        }
        let mut eyeball = Material { pattern: Pattern::Drawing, ..fur(coat, Paint::Main, false) };
        eyeball.casts_shadow = false;
        let eyeball = mesh.add_material(eyeball);
        for side in SIDES {
            let added = mesh.blob(Vec3::ZERO, vec3(1.12, 1.25, 0.5), 1.0, 16, eyeball);
            mesh.vertices[added.clone()].iter_mut().for_each(|vertex| vertex.uv += eyes::centre(side));
            let (scale, turn) =
                (Vec3::splat(animal.eye.radius), Quat::from_rotation_y(side * animal.eye.turn.to_radians()));
            let at = animal.eye.at * vec3(side, 1.0, 1.0);
            mesh.transform(added, Affine3A::from_scale_rotation_translation(scale, turn, at));
        }
        let jaw = Hinged::new(&mut mesh, &animal.jaw, 1.0, coat);
        let ears = SIDES.map(|side| Hinged::new(&mut mesh, &animal.ears, side, coat));
        Self { mesh, jaw, ears }
    }

    pub fn pose(&self, pose: &AnimalPose, mounting: Affine3A) -> Mesh {
        let mut mesh = self.mesh.clone();
        self.jaw.turn(&mut mesh, Quat::from_rotation_x(GAPE * pose.face.expression.jaw));
        for (ear, side) in self.ears.iter().zip(SIDES) {
            let laid = (-pose.ears).max(0.0);
            ear.turn(
                &mut mesh,
                Quat::from_rotation_z(side * (0.16 * pose.ears - 0.2 * laid)) * Quat::from_rotation_x(-0.5 * laid),
            );
        }
        mesh.transform(0..mesh.vertices.len(), mounting);
        mesh
    }
}

impl Hinged {
    fn new(mesh: &mut Mesh, parts: &[Lobe], side: f32, coat: Dye) -> Self {
        let first = mesh.vertices.len();
        for part in parts {
            let material = paint(mesh, coat, part);
            lobe::on_side(mesh, part, side, material);
        }
        let pivot = parts.first().and_then(|part| part.path.first()).copied().unwrap_or_default();
        Self { vertices: first..mesh.vertices.len(), pivot: pivot * vec3(side, 1.0, 1.0) }
    }

    fn turn(&self, mesh: &mut Mesh, turn: Quat) {
        mesh.transform(
            self.vertices.clone(),
            Affine3A::from_rotation_translation(turn, self.pivot - turn * self.pivot),
        );
    }
}
