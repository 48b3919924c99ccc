//! Beards and moustaches, in head radii. Both keep clear of the mouth.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use footlights_library::Library;
use footlights_library::wardrobe::{Beard, Whiskers};
use footlights_mesh::{Finish, Material, MaterialId, Mesh, Section};
use footlights_world::Hair;
use glam::{Vec2, Vec3, vec3};

use super::hair::towards_face;
use super::head::Head;
use crate::curve::{bump, mix, profile, ramp, spline, steps};
use crate::rig::SIDES;

/// The whiskers that are named, or else the plainest that have what the person has.
fn cut<'a>(hair: &Hair, library: &'a Library) -> Option<&'a Whiskers> {
    let named = hair.whiskers.as_ref().and_then(|name| library.whiskers.get(name));
    named.or_else(|| library.whiskers.get(if hair.beard { "full-beard" } else { "moustache" }))
}

fn bristle(hair: &Hair) -> Material {
    let mut material = Material { casts_shadow: false, ..Material::new(hair.colour.rgb(), Finish::Hair) };
    material.ink.weight = 0.8;
    material
}

/// Returns the vertices, which move with the jaw.
pub fn beard(mesh: &mut Mesh, head: &Head, hair: &Hair, library: &Library) -> Range<usize> {
    let first = mesh.vertices.len();
    if let Some(beard) = cut(hair, library).and_then(|cut| cut.beard.as_ref()).filter(|_| hair.beard)
        && let [[front, _], .., [back, _]] = beard.edge[..]
    {
        let material = mesh.add_material(bristle(hair));
        let spans = if front > 0.0 { vec![(front, back), (-back, -front)] } else { vec![(-back, back)] };
        spans.into_iter().for_each(|span| grow(mesh, head, beard, span, material));
    }
    first..mesh.vertices.len()
}

/// The part of a beard between two azimuths, in degrees.
fn grow(mesh: &mut Mesh, head: &Head, beard: &Beard, (from, to): (f32, f32), material: MaterialId) {
    let edge: Vec<_> = beard.edge.iter().map(|&[azimuth, height]| (azimuth, height)).collect();
    let (bands, degrees, clearance) =
        head.detail.pick([(9, 6.0, 0.0), (5, 12.0, 0.012), (3, 30.0, 0.06), (2, 45.0, 0.14)]);
    let covers_chin = from * to < 0.0;
    let point = |down: f32, share: f32| {
        let azimuth = mix(from, to, share);
        let top = head.mouth_line + profile(&edge, azimuth.abs());
        // The chin narrows to a point, so a small beard must reach further round it to keep its width.
        let spread = if covers_chin { mix(1.0, 93.0 / to.max(1.0), down.powi(3)) } else { 1.0 };
        let bottom = if covers_chin { head.chin } else { head.chin + 0.25 };
        let skin = head.point(towards_face(azimuth * spread) * 0.94, mix(top, bottom, (down * FRAC_PI_2).sin()));
        let inside = ramp(0.0, 12.0, (azimuth - from).min(to - azimuth));
        let depth = mix(-0.005, beard.depth, ramp(0.0, 0.22, down)) * mix(0.1, 1.0, inside) + 0.008 * down + clearance;
        let depth = if covers_chin { depth } else { depth * ramp(1.05, 0.6, down) };
        let pointed = mix(1.0, bump(skin.x, 0.26), beard.point);
        let fall = beard.length * ramp(head.chin + 0.4, head.chin, skin.y) * ramp(0.0, 0.6, down) * pointed;
        (skin + skin.normalize() * depth + vec3(0.0, -fall, (0.75 * fall).min(0.3 + 0.1 * fall)), Vec2::ZERO)
    };
    let columns = ((to - from) / degrees).clamp(60.0 / degrees, 32.0).max(2.0) as usize;
    let rows: Vec<_> = steps(bands).map(|down| steps(columns).map(|share| point(down, share)).collect()).collect();
    let added = mesh.loft(&rows, false, Some(Vec3::ZERO), |_| material);
    for vertex in &mut mesh.vertices[added] {
        vertex.normal = mix(vertex.normal, (vertex.position * vec3(1.0, 0.25, 1.0)).normalize(), 0.8).normalize();
    }
}

pub fn moustache(mesh: &mut Mesh, head: &Head, hair: &Hair, library: &Library) {
    let Some(cut) = cut(hair, library).and_then(|cut| cut.moustache.as_ref()).filter(|_| hair.moustache) else {
        return;
    };
    let Some((bands, sides)) = head.detail.pick([Some((12, 10)), Some((6, 5)), Some((3, 3)), None]) else { return };
    let material = mesh.add_material(bristle(hair));
    let line = mix(head.nose_line, head.mouth_line, 0.28);
    for side in SIDES {
        let path: Vec<_> =
            cut.path.iter().map(|at| head.face_point(side * at.x, line + at.y) + Vec3::Z * 0.02).collect();
        mesh.sweep(bands, sides, material, |along| {
            let fullness = profile(&[(0.0, 0.55), (0.35, 1.0), (0.7, 0.7), (1.0, 0.05)], along);
            Section { centre: spline(&path, along), radii: cut.size * fullness, up: Vec3::Z }
        });
    }
}
