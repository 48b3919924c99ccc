//! Beards and moustaches, in head radii. Both keep clear of the mouth.

use std::ops::Range;

use footlights_mesh::{Finish, Material, Mesh, Section};
use footlights_world::Hair;
use glam::{Vec2, Vec3, vec2, vec3};

use super::curve::{mix, profile, ramp, spline, steps};
use super::hair::towards_face;
use super::head::Head;
use crate::rig::SIDES;

fn bristle(hair: &Hair) -> Material {
    let mut material = Material { casts_shadow: false, ..Material::new(hair.colour.rgb(), Finish::Hair) };
    material.ink.weight = 0.8;
    material
}

pub fn beard(mesh: &mut Mesh, head: &Head, hair: &Hair) -> Range<usize> {
    if !hair.beard {
        return 0..0;
    }
    let material = mesh.add_material(bristle(hair));
    let mouth = head.mouth_line;
    // The height of its upper edge, by azimuth.
    let edge = [
        (0.0, mouth - 0.19),
        (0.36, mouth - 0.16),
        (0.62, mouth + 0.06),
        (0.95, mouth + 0.17),
        (1.25, -0.28),
        (1.42, 0.05),
        (1.62, 0.05),
    ];
    let length = 0.13 + 0.2 * head.aged;
    let point = |down: f32, share: f32| {
        let azimuth = (share * 2.0 - 1.0) * 1.62;
        let top = profile(&edge, azimuth.abs());
        let round = towards_face(azimuth.to_degrees()) * 0.94;
        let skin = head.point(round, mix(top, head.chin, (down * std::f32::consts::FRAC_PI_2).sin()));
        let depth = mix(-0.005, 0.085, ramp(0.0, 0.22, down)) * mix(1.0, 0.3, ramp(1.4, 1.62, azimuth.abs()));
        let fall = length * ramp(head.chin + 0.4, head.chin, skin.y) * ramp(0.0, 0.6, down);
        (skin + skin.normalize() * depth + vec3(0.0, -fall, 0.4 * fall), Vec2::ZERO)
    };
    let rows: Vec<_> = steps(9).map(|down| steps(32).map(|share| point(down, share)).collect()).collect();
    let added = mesh.loft(&rows, false, Some(Vec3::ZERO), |_| material);
    for vertex in &mut mesh.vertices[added.clone()] {
        vertex.normal = mix(vertex.normal, (vertex.position * vec3(1.0, 0.4, 1.0)).normalize(), 0.7).normalize();
    }
    added
}

pub fn moustache(mesh: &mut Mesh, head: &Head, hair: &Hair) {
    if !hair.moustache {
        return;
    }
    let material = mesh.add_material(bristle(hair));
    let line = mix(head.nose_line, head.mouth_line, 0.28);
    // With a beard its ends droop to meet it; alone, they turn up.
    let tip = if hair.beard { vec2(0.43, -0.2) } else { vec2(0.43, -0.01) };
    for side in SIDES {
        let path = [vec2(0.0, 0.01), vec2(0.14, -0.005), vec2(0.3, -0.05), tip]
            .map(|at| head.face_point(side * at.x, line + at.y) + Vec3::Z * 0.02);
        mesh.sweep(12, 10, material, |along| {
            let fullness = profile(&[(0.0, 0.55), (0.35, 1.0), (0.7, 0.7), (1.0, 0.05)], along);
            Section { centre: spline(&path, along), radii: vec2(0.072, 0.055) * fullness, up: Vec3::Z }
        });
    }
}
