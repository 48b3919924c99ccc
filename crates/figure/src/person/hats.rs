//! What is worn on the head, in head radii: hats and earrings.

use std::f32::consts::{PI, TAU};

use footlights_library::wardrobe::{Hat, Ornament, Paint};
use footlights_mesh::{Material, Mesh, Vertex};
use glam::{Affine3A, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::detail::Detail;
use super::garments::Outfit;
use super::head::Head;
use super::{hood, spectacles};
use crate::curve::{mix, polyline, ramp, steps};
use crate::dye::Dye;
use crate::lobe;
use crate::rig::SIDES;

pub fn model(mesh: &mut Mesh, head: &Head, outfit: &Outfit) {
    if let Some((hat, dye)) = outfit.hat() {
        model_hat(mesh, head, hat, dye);
    }
    for layer in &outfit.layers {
        if let Some(cloth) = &layer.garment.hood {
            hood::model(mesh, head, cloth, layer.dye);
        }
        match layer.garment.ornament.filter(|_| !head.detail.is_rough()) {
            Some(Ornament::Spectacles) => spectacles::model(mesh, head, &layer.garment.lenses, layer.dye),
            Some(Ornament::Earrings) => earrings(mesh, head, layer.dye),
            Some(Ornament::Gloves) | None => {}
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
    let (seating, is_open) = (seating(head, hat), hat.open);
    let unseating = seating.inverse();
    let widths: Vec<_> = hat.crown.iter().map(|&[radius, height]| [height, radius]).collect();
    for vertex in hair {
        let mut point = unseating.transform_point3(vertex.position);
        if !is_open {
            point.y = point.y.min(top - 0.06);
        }
        let room = if point.y > 0.0 { polyline(&widths, point.y + 0.04).min(mouth) } else { mouth - 1.1 * point.y };
        let inside = point.xz().clamp_length_max((room - 0.05).max(0.0));
        // Hair swells again above a band that has no top.
        let free = if is_open { ramp(top, top + 0.3, point.y) } else { 0.0 };
        let inside = inside * vec2(1.0, 1.0 - hat.pinch * ramp(0.0, top, point.y));
        let pressed = mix(point.xz(), inside, ramp(-0.7, -0.3, point.y) * (1.0 - free));
        vertex.position = seating.transform_point3(vec3(pressed.x, point.y, pressed.y));
    }
}

fn model_hat(mesh: &mut Mesh, head: &Head, hat: &Hat, dye: Dye) {
    let Some(&[mouth, _]) = hat.crown.first() else { return };
    let [felt, band, brim] =
        [Paint::Main, Paint::Trim, hat.brim_paint].map(|paint| mesh.add_material(dye.material(paint)));
    let (detail, notches) = (head.detail, usize::from(hat.frills.max(hat.points)));
    let sides = detail.pick([(notches * 4).max(48), (notches * 2).max(18), 12, 6]);
    // The hair has been pressed into a crown that is round.
    let plumpness = detail.plumpness(sides).powi(2);
    let ring = |shape: &dyn Fn(f32) -> Vec2| -> Vec<_> {
        let point = |azimuth: f32| {
            (vec3(azimuth.sin() * plumpness, 1.0, azimuth.cos() * plumpness) * shape(azimuth).xyx(), Vec2::ZERO)
        };
        steps(sides).skip(1).map(|share| point(share * TAU)).collect()
    };
    let first = mesh.vertices.len();

    let is_kept = |row: usize| !detail.is_rough() || row.is_multiple_of(2) || row + 2 >= hat.crown.len();
    let mut rows: Vec<_> =
        (0..hat.crown.len()).filter(|&row| is_kept(row)).map(|row| ring(&|_| hat.crown[row].into())).collect();
    if let (Some(row), Some(&[radius, height]), 1..) = (rows.last_mut(), hat.crown.last(), hat.points) {
        let notch = |azimuth: f32| (azimuth * f32::from(hat.points)).cos().acos() / PI;
        *row = ring(&|azimuth| mix(vec2(radius, height), vec2(mouth, height * 0.45), notch(azimuth)));
    }
    let top = hat.crown.iter().map(|ring| ring[1]).fold(1e-3, f32::max);
    for (point, _) in rows.iter_mut().flatten() {
        point.z *= 1.0 - hat.pinch * (point.y / top).powi(2);
    }
    mesh.loft(&rows, true, Some(Vec3::ZERO), |_| felt);

    if hat.band > 0.0 && detail > Detail::Far {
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
            // Between its corners, a cocked brim is turned up against the crown.
            let cocked = (azimuth * f32::from(hat.corners) / 2.0).sin().abs();
            let (width, rise) = (width * (1.0 - 0.78 * cocked), rise + width * 0.62 * cocked);
            vec2(mouth - 0.03 + (width + 0.03) * out, rise * out * out - under)
        };
        let across =
            [(0.0, -0.02), (0.55, -0.02), (0.96, -0.015), (1.0, 0.005), (0.96, 0.03), (0.55, 0.03), (0.0, 0.03)];
        let across: &[_] = if detail.is_rough() { &[across[0], across[3]] } else { &across };
        let rows: Vec<_> = across.iter().map(|&(out, under)| ring(&|azimuth| edge(azimuth, out, under))).collect();
        mesh.loft(&rows, true, Some(Vec3::NEG_Y).filter(|_| detail.is_rough()), |_| brim);
    }
    for trimming in hat.lobes.iter().filter(|lobe| detail > Detail::Far || lobe.round <= 1) {
        let mut material = Material { two_sided: false, ..dye.material(trimming.paint) };
        material.ink.weight = 0.7;
        let material = mesh.add_material(material);
        lobe::model(mesh, trimming, detail.pick([lobe::FINEST, 8, 4, 3]), material);
    }
    mesh.transform(first..mesh.vertices.len(), seating(head, hat));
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
