//! Spectacles, monocles and patches, in head radii.

use std::f32::consts::TAU;

use footlights_library::wardrobe::{Lenses, Paint};
use footlights_mesh::{Material, Mesh, Section};
use glam::{Vec2, Vec3, vec3};

use super::head::Head;
use crate::curve::{mix, signed_power, spline, steps};
use crate::dye::Dye;
use crate::rig::SIDES;

/// The radius of a rim of wire.
const WIRE: f32 = 0.015;

pub fn model(mesh: &mut Mesh, head: &Head, lenses: &Lenses, dye: Dye) {
    let mut frame = Material { casts_shadow: false, ..dye.material(Paint::Main) };
    frame.ink.weight = 0.25;
    let [frame, glass] = [frame, Material { colour: dye.main * 0.7, ..frame }].map(|it| mesh.add_material(it));
    let bend = |mesh: &mut Mesh, bands: usize, up: Vec3, path: &dyn Fn(f32) -> Vec3| {
        let radii = Vec2::splat(lenses.rim.max(WIRE));
        mesh.sweep(bands, 4, frame, |along| Section { centre: path(along), radii, up });
    };
    let radius = (head.eye_offset - 0.06).min(0.3);
    let before_face = |x: f32, rise: f32| vec3(x, head.eye_line - lenses.drop + rise, 0.97 - 0.36 * x * x);
    for side in SIDES.into_iter().skip(usize::from(lenses.single)) {
        let rim = |along: f32, size: f32| {
            let round =
                Vec2::from_angle(along * TAU).map(|it| signed_power(it, 1.0 - 0.5 * lenses.square)) * radius * size;
            before_face(side * (head.eye_offset + 0.01 + round.x), 0.86 * (1.0 - lenses.shallow) * round.y)
        };
        bend(mesh, 26, Vec3::Z, &|along| rim(along, 1.0));
        if lenses.dark {
            let ring = |size: f32| steps(26).skip(1).map(|along| (rim(along, size), Vec2::ZERO)).collect();
            mesh.loft(&[1.0, 0.5, 0.0].map(ring), true, Some(Vec3::ZERO), |_| glass);
        }
        if !lenses.perched {
            let (hinge, ear) = (before_face(side * (head.eye_offset + 0.01 + radius), 0.03), head.eye_line + 0.03);
            let arm = [hinge, vec3(side * (head.width + 0.01), ear, 0.45), vec3(side * (head.width + 0.04), ear, 0.0)];
            bend(mesh, 5, Vec3::Y, &|along| spline(&arm, along));
        }
    }
    if !lenses.single {
        let gap = head.eye_offset + 0.02 - radius;
        bend(mesh, 4, Vec3::Z, &|along| before_face(mix(-gap, gap, along), 0.04 + 0.12 * along * (1.0 - along)));
    }
}
