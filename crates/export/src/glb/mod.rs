//! Binary glTF 2.0. Picture space is glTF's own, so nothing is turned.

mod animation;
mod file;
mod form;
mod texture;

use footlights_mesh::{Drawing, Form, Lens, Mesh, Scene};
use glam::Affine3A;
use serde_json::json;

pub use animation::Animation;
use file::{File, List};

/// The bytes of one posed frame: the triangles that the film is drawn from, and the camera that sees them.
/// Every node is a root.
pub fn glb(scene: &Scene, lens: &Lens, aspect: f32) -> Vec<u8> {
    let (mut file, mut roots) = (File::default(), Vec::new());
    let mut add = |name: &str, mesh: &Mesh, placement: Affine3A, drawing: &Drawing| {
        let form = Form { mesh: mesh.clone(), drawing: drawing.clone(), ..Form::default() };
        let Some(mesh) = file.form(name, &form) else { return };
        let (_, rotation, translation) = placement.to_scale_rotation_translation();
        let node = json!({"name": name, "mesh": mesh, "translation": translation, "rotation": rotation.normalize()});
        roots.push(file.add(List::Nodes, node));
    };
    add("Set", &scene.set, Affine3A::IDENTITY, &Drawing::default());
    scene.models.iter().for_each(|model| add(&model.name, &model.mesh, model.placement, &model.drawing));
    let camera = file.camera("Camera", lens.field, aspect);
    let node =
        json!({"name": "Camera", "camera": camera, "translation": lens.eye, "rotation": lens.rotation().normalize()});
    roots.push(file.add(List::Nodes, node));
    file.finish(json!({"scenes": [{"nodes": roots}]})).concat()
}
