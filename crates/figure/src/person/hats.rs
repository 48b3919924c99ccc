//! What is worn on the head, in head radii: hats, spectacles and earrings.

use std::f32::consts::{PI, TAU};

use footlights_library::wardrobe::{Hat, Ornament, Paint};
use footlights_mesh::{Material, Mesh, Section, Vertex};
use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::curve::{mix, polyline, ramp, spline, steps};
use super::garments::{Dye, Outfit};
use super::head::Head;
use crate::rig::SIDES;

pub fn model(mesh: &mut Mesh, head: &Head, outfit: &Outfit) {
    if let Some((hat, dye)) = outfit.hat() {
        model_hat(mesh, head, hat, dye);
    }
    for layer in &outfit.layers {
        match layer.garment.ornament {
            Some(Ornament::Spectacles) => spectacles(mesh, head, layer.dye),
            Some(Ornament::Earrings) => earrings(mesh, head, layer.dye),
            None => {}
        }
    }
}

/// From a hat's own space, in which it is round and sits at the origin, to the head's.
fn seating(head: &Head, hat: &Hat) -> Affine3A {
    Affine3A::from_rotation_x(-hat.tilt.to_radians())
        * Affine3A::from_translation(vec3(0.0, hat.seat, -0.02))
        * Affine3A::from_scale(vec3(head.width, 1.0, 0.93))
}

/// Presses hair into the crown of a hat, and under its brim.
pub fn flatten(hair: &mut [Vertex], head: &Head, hat: &Hat) {
    let (Some(&[mouth, _]), Some(&[_, top])) = (hat.crown.first(), hat.crown.last()) else { return };
    let (seating, is_open) = (seating(head, hat), hat.points > 0);
    let unseating = seating.inverse();
    let widths: Vec<_> = hat.crown.iter().map(|&[radius, height]| [height, radius]).collect();
    for vertex in hair {
        let mut point = unseating.transform_point3(vertex.position);
        if !is_open {
            point.y = point.y.min(top - 0.06);
        }
        let room = if point.y > 0.0 { polyline(&widths, point.y + 0.04).min(mouth) } else { mouth - 1.1 * point.y };
        let inside = point.xz().clamp_length_max((room - 0.05).max(0.0));
        let pressed = mix(point.xz(), inside, ramp(-0.7, -0.3, point.y));
        vertex.position = seating.transform_point3(vec3(pressed.x, point.y, pressed.y));
    }
}

fn model_hat(mesh: &mut Mesh, head: &Head, hat: &Hat, dye: Dye) {
    let Some(&[mouth, _]) = hat.crown.first() else { return };
    let [felt, band, brim] =
        [Paint::Main, Paint::Trim, Paint::Main].map(|paint| mesh.add_material(dye.material(paint)));
    let sides = (usize::from(hat.frills.max(hat.points)) * 4).max(44);
    let ring = |shape: &dyn Fn(f32) -> Vec2| -> Vec<_> {
        let point = |azimuth: f32| (vec3(azimuth.sin(), 1.0, azimuth.cos()) * shape(azimuth).xyx(), Vec2::ZERO);
        steps(sides).skip(1).map(|share| point(share * TAU)).collect()
    };
    let first = mesh.vertices.len();

    let mut rows: Vec<_> = hat.crown.iter().map(|&at| ring(&|_| at.into())).collect();
    if let (Some(row), Some(&[radius, height]), 1..) = (rows.last_mut(), hat.crown.last(), hat.points) {
        let notch = |azimuth: f32| (azimuth * f32::from(hat.points)).cos().acos() / PI;
        *row = ring(&|azimuth| mix(vec2(radius, height), vec2(mouth, height * 0.45), notch(azimuth)));
    }
    mesh.loft(&rows, true, Some(Vec3::ZERO), |_| felt);

    if hat.band > 0.0 {
        let widths: Vec<_> = hat.crown.iter().map(|&[radius, height]| [height, radius]).collect();
        let rows = [0.0, hat.band].map(|height| ring(&|_| vec2(polyline(&widths, height) + 0.02, height)));
        mesh.loft(&rows, true, None, |_| band);
    }
    if hat.brim.iter().any(|&width| width > 0.0) {
        let edge = |azimuth: f32, out: f32, under: f32| {
            let ([front, side, back], cos) = (hat.brim, azimuth.cos());
            let width = mix(side, if cos > 0.0 { front } else { back }, cos * cos);
            let frill = if hat.frills > 0 { 0.06 * (azimuth * f32::from(hat.frills)).cos() } else { 0.0 };
            let rise = mix(hat.curl[1], hat.curl[0], cos * cos) * (width * 8.0).min(1.0) + frill;
            vec2(mouth - 0.03 + (width + 0.03) * out, rise * out * out - under)
        };
        let across =
            [(0.0, -0.02), (0.55, -0.02), (0.96, -0.015), (1.0, 0.005), (0.96, 0.03), (0.55, 0.03), (0.0, 0.03)];
        mesh.loft(&across.map(|(out, under)| ring(&|azimuth| edge(azimuth, out, under))), true, None, |_| brim);
    }
    mesh.transform(first..mesh.vertices.len(), seating(head, hat));
}

fn spectacles(mesh: &mut Mesh, head: &Head, dye: Dye) {
    let mut wire = Material { casts_shadow: false, ..dye.material(Paint::Main) };
    wire.ink.weight = 0.25;
    let wire = mesh.add_material(wire);
    let mut bend = |bands: usize, up: Vec3, path: &dyn Fn(f32) -> Vec3| {
        mesh.sweep(bands, 4, wire, |along| Section { centre: path(along), radii: Vec2::splat(0.015), up });
    };
    let radius = (head.eye_offset - 0.07).min(0.3);
    let before_face = |x: f32, rise: f32| vec3(x, head.eye_line + rise, 0.97 - 0.36 * x * x);
    for side in SIDES {
        bend(26, Vec3::Z, &|along| {
            let (sin, cos) = (along * TAU).sin_cos();
            before_face(side * (head.eye_offset + 0.01 + radius * cos), 0.86 * radius * sin)
        });
        let hinge = before_face(side * (head.eye_offset + 0.01 + radius), 0.03);
        let arm =
            [hinge, vec3(side * (head.width + 0.01), hinge.y, 0.45), vec3(side * (head.width + 0.04), hinge.y, 0.0)];
        bend(5, Vec3::Y, &|along| spline(&arm, along));
    }
    let gap = head.eye_offset + 0.02 - radius;
    bend(4, Vec3::Z, &|along| before_face(mix(-gap, gap, along), 0.04 + 0.12 * along * (1.0 - along)));
}

fn earrings(mesh: &mut Mesh, head: &Head, dye: Dye) {
    let mut jewel = Material { casts_shadow: false, ..dye.material(Paint::Main) };
    jewel.ink.weight = 0.5;
    let jewel = mesh.add_material(jewel);
    for side in SIDES {
        let lobe = (head.ear() + vec3(0.0, -0.26, 0.04)) * vec3(side, 1.0, 1.0);
        mesh.blob(lobe, vec3(0.055, 0.075, 0.055), 1.0, 8, jewel);
    }
}
