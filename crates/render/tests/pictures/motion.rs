//! Lines and shadows hold steady as things creep across the pixels.

use footlights_mesh::{Finish, Image, Ink, Material, Mesh, Model};
use glam::{Affine3A, Vec3, vec3};

use crate::props::*;

const SIZE: usize = 360;
const PIXEL: f32 = 2.0 / SIZE as f32;

/// White on white, so that nothing shows but black ink.
fn outlined(weight: f32) -> Material {
    Material { ink: Ink { colour: Vec3::ZERO, weight, group: 0 }, ..flat(Vec3::ONE) }
}

/// Pictures of `mesh` over `set` as it moves by one pixel, in eighths.
fn creep(set: &Mesh, mesh: &Mesh) -> Vec<Image> {
    let frame = |step| {
        let placement = Affine3A::from_translation(vec3(1.0, 0.4, 0.0) * PIXEL * step as f32 / 8.0);
        draw(&scene(set.clone(), [Model { placement, ..model(mesh.clone()) }]), front(), SIZE, SIZE)
    };
    (0..=8).map(frame).collect()
}

/// The greatest change in any pixel from one frame to the next.
fn greatest_jump(frames: &[Image]) -> u8 {
    let pixels = frames.windows(2).flat_map(|pair| pair[0].pixels.iter().zip(&pair[1].pixels));
    pixels.map(|(before, after)| before[1].abs_diff(after[1])).max().unwrap_or(0)
}

#[test]
fn a_line_keeps_its_weight_along_its_length_and_as_it_moves() {
    for (weight, slant) in [(1.0, 0.0), (1.0, 0.3), (0.55, 0.02), (0.55, 0.7)] {
        let mut edge = card(outlined(weight));
        let placement = Affine3A::from_rotation_z(slant) * Affine3A::from_translation(Vec3::X * 3.0);
        edge.transform(0..4, placement * Affine3A::from_scale(Vec3::splat(3.0)));
        let frames = creep(&Mesh::default(), &edge);
        let (least, most) = range(frames.iter().flat_map(|frame| black_by_row(frame)[4..SIZE - 4].to_vec()));
        assert!(least > 0.4 && most / least < 1.25, "{least} to {most} at weight {weight}, slant {slant}");
    }
}

#[test]
fn an_outline_does_not_flicker() {
    let frames = creep(&Mesh::default(), &ball(Vec3::ZERO, 0.5, outlined(1.0)));
    let (least, most) = range(frames.iter().map(|frame| black_by_row(frame).iter().sum()));
    assert!(least > 400.0 && most / least < 1.01, "{least} to {most}");
    // The move alone is worth 30 levels, and slivers between the samples can misplace a dab by a quarter of a pixel.
    assert!(greatest_jump(&frames) < 110, "{}", greatest_jump(&frames));
}

#[test]
fn a_wire_thinner_than_a_pixel_is_never_broken() {
    let mut wire = card(outlined(0.55));
    wire.transform(0..4, Affine3A::from_rotation_z(0.1) * Affine3A::from_scale(vec3(PIXEL * 0.15, 2.0, 1.0)));
    let (least, most) =
        range(creep(&Mesh::default(), &wire).iter().flat_map(|frame| black_by_row(frame)[4..SIZE - 4].to_vec()));
    assert!(least > most * 0.6, "{least} to {most}");
}

#[test]
fn a_surface_is_inked_where_it_passes_in_front_of_itself_and_not_where_it_only_bends() {
    let mut mesh = ball(Vec3::ZERO, 0.9, outlined(1.0));
    let middle_row = |mesh: &Mesh| black_by_row(&draw(&scene(mesh.clone(), []), front(), SIZE, SIZE))[SIZE / 2];
    let two_lines = middle_row(&mesh);
    mesh.blob(Vec3::Z * 1.1, Vec3::splat(0.2), 1.0, 24, mesh.triangles[0].material);
    assert!(two_lines < 4.0 && middle_row(&mesh) > two_lines * 1.7, "{two_lines}, {}", middle_row(&mesh));
}

#[test]
fn the_edge_of_a_shadow_glides() {
    let wall = card(Material::new(Vec3::splat(0.9), Finish::Scenery));
    let out_of_sight = ball(room(0.0).lighting.sun * 3.0, 0.5, flat(RED));
    let jump = greatest_jump(&creep(&wall, &out_of_sight));
    assert!((1..=10).contains(&jump), "{jump}");
}
