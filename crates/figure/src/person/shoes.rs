//! Shoes and boots.

use std::f32::consts::TAU;

use footlights_library::wardrobe::{Paint, Shoes, Upper};
use footlights_mesh::MaterialId;
use glam::{Vec2, vec3};

use super::body::Physique;
use super::limbs::Limb;
use super::skinning::{Bone, Form, Tie};
use crate::curve::{mix, signed_power, steps};
use crate::dye::Dye;

/// Slices of the upper: a share of the height from sole to ankle, then of the way to toe, heel and side.
const UPPER: [[f32; 4]; 7] = [
    [0.0, 0.98, 0.96, 0.96],
    [0.25, 0.97, 0.98, 0.96],
    [0.48, 0.86, 0.94, 0.9],
    [0.66, 0.6, 0.86, 0.82],
    [0.88, 0.35, 0.74, 0.76],
    [1.12, 0.25, 0.66, 0.74],
    [1.12, 0.0, 0.0, 0.0],
];

pub fn model(form: &mut Form, physique: &Physique, shoes: &Shoes, dye: Dye, flesh: MaterialId) {
    let (skeleton, detail) = (&physique.skeleton, physique.detail);
    let leather = form.mesh.add_material(dye.material(Paint::Main));
    let mut sole = dye.material(shoes.sole_paint);
    sole.ink.weight = 0.7;
    let sole = form.mesh.add_material(sole);
    let width = (skeleton.toe * 0.29).max(0.043 * physique.scale) * detail.pick([1.0, 1.05, 1.1, 1.3]);
    let thickness = shoes.sole * physique.scale;

    for (side, leg) in skeleton.joints.legs.iter().enumerate() {
        let slice = |height: f32, [toe, heel, breadth]: [f32; 3]| {
            let point = |share: f32| {
                let (sin, cos) = (share * TAU).sin_cos();
                let along = mix(-skeleton.heel * heel, skeleton.toe * toe, 0.5 + 0.5 * signed_power(cos, 0.9));
                // A foot is widest at its ball.
                let across = width * breadth * signed_power(sin, 0.8) * (1.0 + 0.12 * cos * toe);
                (vec3(leg.foot.x + across, height, along), Vec2::ZERO)
            };
            steps(detail.pick([16, 8, 6, 4])).skip(1).map(point).collect()
        };
        let mut slices = vec![(0.0, [0.0; 3]), (0.0, [0.98; 3]), (thickness, [1.0; 3])];
        slices.extend(UPPER.map(|[up, toe, heel, side]| (mix(thickness, leg.foot.y, up), [toe, heel, side])));
        let kept: &[usize] =
            detail.pick([&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9], &[0, 1, 3, 5, 6, 8, 9], &[0, 1, 5, 8], &[1, 5, 9]]);
        let rows: Vec<_> = kept.iter().map(|&row| slice(slices[row].0, slices[row].1)).collect();
        let added = form.mesh.loft(&rows, true, None, |band| match (shoes.upper, kept[band + 1] - 1) {
            (Upper::Bare, _) | (Upper::Straps, 3 | 4 | 6 | 8) => flesh,
            (_, ..3) => sole,
            _ => leather,
        });
        form.tie(added, |_| Tie::to(Bone::Foot(side)));
    }
    if shoes.shaft > 0.0 {
        let top = 1.0 - shoes.shaft;
        let calf = Limb::Leg.clothed_radius(physique, top) + 0.01;
        let ankle = Limb::Leg.radius(physique, 1.0) + 0.012;
        let rings =
            [(top, 0.0), (top, calf), (mix(top, 1.0, 0.3), calf * 0.95), (0.94, ankle), (1.0, ankle), (1.05, ankle)];
        if detail.is_rough() {
            return Limb::Leg.turn(form, physique, &[rings[1], rings[5]], false, leather);
        }
        Limb::Leg.turn(form, physique, &rings, false, leather);
        let turned_down =
            [(top, calf), (top - 0.005, calf + 0.005), (top + 0.07, calf + 0.004), (top + 0.07, calf * 0.9)];
        let cuff = form.mesh.add_material(dye.material(Paint::Shade));
        Limb::Leg.turn(form, physique, &turned_down, false, cuff);
    }
}
