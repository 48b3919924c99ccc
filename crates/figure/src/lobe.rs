//! Models the soft shapes that animals and the trimmings of hats are made of.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use footlights_library::wardrobe::Lobe;
use footlights_mesh::{MaterialId, Mesh, Section};
use glam::{Affine3A, Vec2, Vec3, vec3};

use crate::curve::spline;
use crate::rig::SIDES;

/// The most sides that go round any lobe.
pub const FINEST: usize = 26;

/// Models a lobe, with its mirror image and its repeats, and with no more than `most_sides` round it.
pub fn model(mesh: &mut Mesh, lobe: &Lobe, most_sides: usize, material: MaterialId) {
    for side in SIDES.into_iter().take(1 + usize::from(lobe.mirror)) {
        for turn in 0..lobe.round.max(1) {
            let added = with_sides(mesh, lobe, side, most_sides, material);
            mesh.transform(added, Affine3A::from_rotation_y(TAU * f32::from(turn) / f32::from(lobe.round.max(1))));
        }
    }
}

/// Models a lobe as it is written if `side` is 1, and its mirror image if it is -1.
pub fn on_side(mesh: &mut Mesh, lobe: &Lobe, side: f32, material: MaterialId) -> Range<usize> {
    with_sides(mesh, lobe, side, FINEST, material)
}

fn with_sides(mesh: &mut Mesh, lobe: &Lobe, side: f32, most: usize, material: MaterialId) -> Range<usize> {
    let mirror = vec3(side, 1.0, 1.0);
    let path: Vec<_> = lobe.path.iter().map(|&point| point * mirror).collect();
    match path[..] {
        [] => 0..0,
        [centre] => {
            let sides = (8.0 + 20.0 * lobe.size.max_element()) as usize;
            mesh.blob(centre, lobe.size.max(Vec3::splat(1e-3)), 1.0, sides.min(most), material)
        }
        _ => {
            let girth = |along| lobe.girth * if lobe.taper.is_empty() { 1.0 } else { spline(&lobe.taper, along) };
            let sides = if lobe.round > 1 || lobe.girth.max_element() < 0.025 { 6 } else { 14 };
            tube(mesh, &path, girth, lobe.flat.unwrap_or(Vec3::X) * mirror, sides.min(most), material)
        }
    }
}

/// A tube with rounded ends. `girth` gives its radii at each share of the way, the second of them along `flat`.
pub fn tube(
    mesh: &mut Mesh,
    path: &[Vec3],
    girth: impl Fn(f32) -> Vec2,
    flat: Vec3,
    sides: usize,
    material: MaterialId,
) -> Range<usize> {
    let length: f32 = path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    mesh.sweep(sides + 2 * path.len() - 4, sides, material, |share| {
        // Rings crowd towards the ends, where the outline turns fastest.
        let along = 0.5 - 0.5 * (PI * share).cos();
        let radii = girth(along).max(Vec2::splat(1e-4));
        let cap = (radii.max_element() / length).min(0.5);
        let within = 1.0 - (along.min(1.0 - along) / cap).min(1.0);
        Section { centre: spline(path, along), radii: radii * (1.0 - within * within).sqrt(), up: flat }
    })
}
