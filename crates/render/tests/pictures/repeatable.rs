//! A picture does not depend on what its renderer drew before.

use footlights_mesh::{Image, Lamp, Lens, Mesh, Scene};
use footlights_render::Renderer;
use glam::Vec3;

use crate::props::*;

#[test]
fn a_used_renderer_draws_what_a_new_one_does() {
    let mut renderer = Renderer::new(203, 117);
    let mut image = Image::filled(9, 400, [7; 4]);
    let mut check = |change: &str, scene: &Scene, lens: Lens| {
        let before = image.clone();
        renderer.draw(scene, &lens, &mut image);
        assert!(image != before, "{change} should show");
        assert!(image == draw(scene, lens, 203, 117), "after {change}");
    };

    let (mut scene, mut lens) = (room(0.0), from_above());
    check("the first frame", &scene, lens);
    for x in [0.01, 0.6, -1.5, 9.0, 0.3] {
        scene.models = room(x).models;
        check("a move", &scene, lens);
    }
    lens.eye.x += 0.01;
    check("a move of the lens", &scene, lens);
    scene.lighting.lamps.push(Lamp { position: Vec3::Y, colour: RED * 0.2, reach: 1.0 });
    check("a lamp", &scene, lens);
    scene.lighting.sun.x *= -1.0;
    check("a new sun", &scene, lens);
    scene.set = Mesh::default().into();
    check("a new set", &scene, lens);
    scene.models.clear();
    check("an exit", &scene, lens);
}

#[test]
fn a_renderer_can_go_to_another_thread() {
    let mut renderer = Renderer::new(64, 36);
    let mut image = Image::default();
    std::thread::scope(|scope| drop(scope.spawn(|| renderer.draw(&room(0.0), &from_above(), &mut image))));
    assert!(image == draw(&room(0.0), from_above(), 64, 36));
}
