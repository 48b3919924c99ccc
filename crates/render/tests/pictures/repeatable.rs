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

#[test]
fn one_pass_draws_much_the_same_as_two_layers_and_spoils_no_later_picture() {
    let (mut renderer, mut image) = (Renderer::new(203, 117), Image::default());
    let (scene, lens) = (room(0.3), from_above());
    let layered = draw(&scene, lens, 203, 117);
    renderer.draw_once(&scene, &lens, &mut image);
    let (once, levels) = (image.clone(), image.pixels.as_flattened().iter().zip(layered.pixels.as_flattened()));
    let unlike = levels.filter(|(once, layered)| once.abs_diff(**layered) > 8).count();
    assert!(unlike < 100, "{unlike} values differ");

    renderer.draw(&scene, &lens, &mut image);
    assert!(image == layered);
    renderer.draw_once(&scene, &lens, &mut image);
    assert!(image == once);
}
