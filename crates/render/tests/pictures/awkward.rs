//! Odd sizes and broken input.

use std::sync::Arc;

use footlights_mesh::{Finish, Lens, Mark, Material, MaterialId, Mesh, Pattern, Shape, Triangle, Vertex};
use glam::{Affine3A, Vec2, Vec3, vec3};

use crate::props::*;

#[test]
fn every_pixel_of_any_size_is_drawn() {
    let mut wall = card(flat(RED));
    wall.transform(0..4, Affine3A::from_scale(Vec3::splat(900.0)));
    for scene in [scene(wall.clone(), []), scene(Mesh::default(), [model(wall)])] {
        for (width, height) in [(0, 0), (1, 1), (16, 16), (33, 97), (64, 32), (7680, 18), (18, 4320)] {
            let image = draw(&scene, front(), width, height);
            assert_eq!((image.width, image.height), (width, height));
            assert!(image.pixels == vec![image.pixels.first().copied().unwrap_or_default(); width * height]);
            assert!(image.pixels.iter().all(|pixel| pixel[1..] == [51, 51, 255]), "{width} x {height}");
        }
    }
}

#[test]
fn an_empty_scene_is_all_air() {
    let image = draw(&scene(Mesh::default(), [model(Mesh::default())]), front(), 40, 30);
    assert!(image.pixels.iter().all(|&pixel| pixel == [255; 4]));
}

#[test]
fn broken_triangles_are_left_out() {
    let spoil = |mesh: &mut Arc<Mesh>| {
        let mesh = Arc::make_mut(mesh);
        for position in [Vec3::NAN, Vec3::INFINITY, vec3(0.0, f32::NAN, 0.0), mesh.vertices[0].position] {
            let corners = [0, 2, mesh.vertices.len() as u32];
            mesh.vertices.push(Vertex { position, ..Vertex::default() });
            mesh.triangles.push(Triangle { corners, material: MaterialId(0) });
        }
        mesh.triangles.push(Triangle { corners: [0, 1, u32::MAX], material: MaterialId(0) });
        mesh.triangles.push(Triangle { corners: [0, 1, 2], material: MaterialId(999) });
    };
    let mut spoilt = room(0.0);
    spoil(&mut spoilt.set);
    spoil(&mut spoilt.models[0].mesh);
    // A stray vertex shifts the texels of its model's shadow a little.
    let [spoilt, sound] = [spoilt, room(0.0)].map(|scene| draw(&scene, from_above(), 160, 90).pixels.into_flattened());
    assert!(spoilt.iter().zip(sound).all(|(spoilt, sound)| spoilt.abs_diff(sound) < 30));
}

#[test]
fn nonsense_anywhere_still_gives_an_opaque_picture() {
    for bad in [f32::NAN, f32::INFINITY, -1e30, 1e9, 1e-30, 0.0, -1.0] {
        let (point, colour) = (Vec2::splat(bad), Vec3::splat(bad));
        let mut scenes = vec![room(bad), room(0.0), room(0.0)];
        (scenes[1].lighting.sun, scenes[1].lighting.pool) = (colour, (colour, bad));
        Arc::make_mut(&mut scenes[2].models[0].mesh).vertices.iter_mut().step_by(7).for_each(|at| at.position.x = bad);
        for pattern in [Pattern::Drawing, Pattern::Dots { colour, pitch: bad }, Pattern::Checks { colour, pitch: bad }]
        {
            let mut material = Material { pattern, ..Material::new(colour, Finish::Skin) };
            material.ink.weight = bad;
            let mut model = model(ball(Vec3::Y, 0.5, material));
            let shapes = [
                Shape::Ellipse { centre: Vec2::ZERO, radii: point },
                Shape::Polygon(Vec::new()),
                Shape::Polygon(vec![point, Vec2::X, Vec2::Y]),
                Shape::Stroke(vec![(Vec2::ZERO, bad)]),
            ];
            model.drawing.marks =
                shapes.map(|shape| Mark { shape, colour, opacity: bad, feather: bad, within: Some(2) }).into();
            scenes.push(scene(floor(bad), [model]));
        }
        let lenses = [from_above(), Lens { field: bad, ..front() }, Lens { eye: colour, focus: colour, ..front() }];
        for (scene, lens) in scenes.iter().flat_map(|scene| lenses.map(|lens| (scene, lens))) {
            assert!(draw(scene, lens, 48, 27).pixels.iter().all(|pixel| pixel[3] == 255));
        }
    }
}

#[test]
fn more_materials_than_one_mesh_can_hold_keep_their_colours() {
    let unused = Mesh { materials: vec![flat(Vec3::ZERO); 40_000], ..card(flat(Vec3::ZERO)) };
    let mut behind = model(unused.clone());
    behind.placement.translation.z = -1.0;
    let scene = scene(Mesh { triangles: Vec::new(), ..unused }, [behind, model(card(flat(RED)))]);
    assert_eq!(green_at(&draw(&scene, front(), 32, 32), front(), Vec3::ZERO), 51);
}

#[test]
fn a_floor_that_runs_behind_the_lens_is_cut_not_dropped() {
    let lens = Lens { eye: Vec3::Y, focus: vec3(0.0, 1.0, -1.0), field: 1.0, roll: 0.0 };
    let image = draw(&scene(floor(500.0), []), lens, 64, 64);
    let (sky, ground) = (&image.pixels[..64 * 30], &image.pixels[64 * 34..]);
    assert!(sky.iter().all(|pixel| pixel[1] == 255));
    assert!(ground.iter().all(|pixel| pixel[1] < 230));
}
