//! Legs of three bones, each fitted between the trunk and wherever its foot is.

use footlights_library::animal::{Animal, Carriage, Leg};
use footlights_mesh::Mesh;
use glam::{Vec2, Vec3, vec2, vec3};

use super::{fur, on_midline};
use crate::curve::{mix, spline};
use crate::dye::Dye;
use crate::lobe;
use crate::rig::SIDES;

/// How much longer the two upper bones are than the way that they span when the animal stands.
const SLACK: f32 = 1.035;
/// A leg is wholly folded when it has shortened by this share.
const FOLDED: f32 = 0.55;

pub fn model(mesh: &mut Mesh, animal: &Animal, coat: Dye, carriage: &Carriage, feet: [Vec3; 4]) {
    let standing = &animal.standing;
    // An elbow juts backwards, and a knee forwards.
    let fore =
        animal.fore.as_ref().map(|leg| (leg, carriage.chest, standing.chest - Vec2::X * standing.feet.x, -1.0, 0));
    let hind = (&animal.hind, carriage.rump, standing.rump - Vec2::X * standing.feet.y, 1.0, 2);
    for (leg, root, at_rest, jut, first) in fore.into_iter().chain([hind]) {
        let hide = mesh.add_material(fur(coat, leg.paint, false));
        let paw = mesh.add_material(fur(coat, leg.foot_paint, false));
        for (&sole, side) in feet[first..].iter().zip(SIDES) {
            let (root, ankle) = (on_midline(root) + Vec3::X * side * leg.apart * 0.85, sole + Vec3::Y * leg.foot.y);
            let [middle, hock] = joints(leg, root, ankle, on_midline(at_rest) - Vec3::Y * leg.foot.y, jut);
            let top = root + (root - middle).normalize_or(Vec3::Y) * leg.girth[0] * 0.8;
            let girth = |along: f32| vec2(1.0, mix(0.75, 1.0, along)) * spline(&leg.girth, along);
            lobe::tube(mesh, &[top, middle, hock, ankle - Vec3::Y * leg.foot.y * 0.5], girth, Vec3::X, 12, hide);
            mesh.blob(ankle + Vec3::Z * (leg.foot.z - leg.foot.x), leg.foot.max(Vec3::splat(1e-3)), 0.8, 12, paw);
        }
    }
}

/// The middle joint and the lowest. `at_rest` is the way from the ankle to the root as the animal stands.
fn joints(leg: &Leg, root: Vec3, ankle: Vec3, at_rest: Vec3, jut: f32) -> [Vec3; 2] {
    let shank = |degrees: f32| vec3(0.0, degrees.to_radians().cos(), -degrees.to_radians().sin()) * leg.shank;
    let shortened = (1.0 - root.distance(ankle) / at_rest.length().max(1e-3)).clamp(0.0, FOLDED) / FOLDED;
    // The shank swings with the leg, until the leg folds.
    let swing = (ankle.z - root.z + at_rest.z).atan2(at_rest.y).to_degrees();
    let hock = ankle + shank(mix(leg.lean[0] + swing, leg.lean[1], shortened * (2.0 - shortened)));
    let bone = at_rest.distance(shank(leg.lean[0])) * SLACK / 2.0;
    let out = (bone * bone - root.distance_squared(hock) / 4.0).max(0.0).sqrt();
    let middle = root.midpoint(hock) + (hock - root).cross(Vec3::X).normalize_or_zero() * out * jut;
    [middle.with_y(middle.y.max(ankle.y.min(root.y) + leg.girth[1] - leg.foot.y)), hock]
}
