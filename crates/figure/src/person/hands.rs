//! Hands, and how their fingers bend. Lengths are in hand lengths, for a left hand that hangs from the origin with
//! its palm towards `-x` and its thumb towards `+z`.

use std::f32::consts::TAU;

use footlights_mesh::MaterialId;
use glam::{Quat, Vec2, Vec3, vec3};

use super::body::Physique;
use super::detail::Detail;
use super::skinning::{Bone, Form, Motion, Tie};
use crate::curve::{mix, ramp, signed_power, steps};
use crate::rig::{HandShape, SIDES, Skeleton};

/// How each joint of each digit has moved from rest, within the hand.
pub type Digits = [[Motion; 3]; 5];

struct Digit {
    root: Vec3,
    reach: Vec3,
    radius: f32,
    /// How far it turns towards the thumb when the hand is splayed, in radians.
    splay: f32,
}

const DIGITS: [Digit; 5] = [
    Digit { root: vec3(-0.03, -0.13, 0.09), reach: vec3(-0.1, -0.46, 0.32), radius: 0.082, splay: 0.45 },
    Digit { root: vec3(0.0, -0.52, 0.188), reach: vec3(0.0, -0.44, 0.012), radius: 0.063, splay: 0.26 },
    Digit { root: vec3(0.006, -0.535, 0.061), reach: vec3(0.0, -0.475, 0.0), radius: 0.063, splay: 0.06 },
    Digit { root: vec3(0.002, -0.525, -0.065), reach: vec3(0.0, -0.445, -0.008), radius: 0.061, splay: -0.15 },
    Digit { root: vec3(-0.006, -0.5, -0.186), reach: vec3(0.0, -0.37, -0.018), radius: 0.057, splay: -0.4 },
];
/// Where a digit's joints are, as shares of its length.
const JOINTS: [f32; 3] = [0.0, 0.44, 0.73];
/// How far each joint of a finger bends in a fist, in radians.
const CLENCH: [f32; 3] = [1.5, 1.75, 1.05];
/// The rings of a digit: a share of its length, and of its radius.
const DIGIT_RINGS: [(f32, f32); 9] = [
    (-0.14, 0.75),
    (0.0, 1.04),
    (0.14, 1.03),
    (0.35, 1.0),
    (0.52, 0.98),
    (0.73, 0.94),
    (0.9, 0.86),
    (0.975, 0.55),
    (1.0, 0.0),
];
/// The rings of the palm: how far down, half the thickness and half the width.
const PALM_RINGS: [[f32; 3]; 7] = [
    [-0.02, 0.1, 0.11],
    [0.07, 0.118, 0.15],
    [0.2, 0.112, 0.215],
    [0.36, 0.096, 0.25],
    [0.5, 0.076, 0.25],
    [0.565, 0.052, 0.2],
    [0.58, 0.0, 0.1],
];
/// The rings of a hand that has no fingers.
const MITTEN_RINGS: [[f32; 3]; 4] = [[-0.25, 0.08, 0.08], [0.3, 0.17, 0.3], [0.7, 0.16, 0.27], [0.92, 0.0, 0.0]];

pub fn model(form: &mut Form, physique: &Physique, flesh: MaterialId) {
    for side in 0..2 {
        palm(form, physique, side, flesh);
        for digit in 0..physique.detail.pick([DIGITS.len(), DIGITS.len(), 0, 0]) {
            model_digit(form, physique, side, digit, flesh);
        }
    }
}

fn place(skeleton: &Skeleton, side: usize, point: Vec3) -> Vec3 {
    skeleton.joints.arms[side].hand + point * vec3(SIDES[side], 1.0, 1.0) * skeleton.hand_length
}

fn palm(form: &mut Form, Physique { skeleton, detail, .. }: &Physique, side: usize, flesh: MaterialId) {
    let ring = |[down, thickness, width]: [f32; 3]| {
        let point = |share: f32| {
            let (sin, cos) = (share * TAU).sin_cos();
            let point = vec3(thickness * signed_power(sin, 0.8), -down, width * signed_power(cos, 0.8));
            (place(skeleton, side, point), Vec2::ZERO)
        };
        steps(detail.pick([14, 8, 5, 4])).skip(1).map(point).collect()
    };
    let rings: Vec<_> = match detail {
        Detail::Full => PALM_RINGS.map(ring).into(),
        Detail::Medium => PALM_RINGS.into_iter().step_by(2).map(ring).collect(),
        Detail::Light => MITTEN_RINGS.map(ring).into(),
        Detail::Far => [[-0.3, 0.0, 0.0], [0.45, 0.26, 0.36], [0.95, 0.0, 0.0]].map(ring).into(),
    };
    let added = form.mesh.loft(&rings, true, None, |_| flesh);
    form.tie(added, |_| Tie::to(Bone::Hand(side)));
}

fn model_digit(form: &mut Form, physique: &Physique, side: usize, digit: usize, material: MaterialId) {
    let Physique { skeleton, detail, .. } = physique;
    let sides = detail.pick([8, 4, 4, 4]);
    let Digit { root, reach, radius, .. } = DIGITS[digit];
    let turn = Quat::from_rotation_arc(Vec3::NEG_Y, reach.normalize());
    let ring = |(along, girth): (f32, f32)| {
        // The thumb grows out of the ball of the hand.
        let ball = if digit == 0 { mix(1.35, 1.0, ramp(0.15, 0.6, along)) } else { 1.0 };
        let point = |share: f32| {
            let (sin, cos) = (share * TAU).sin_cos();
            let point =
                root + reach * along + turn * vec3(sin, 0.0, cos) * radius * girth * ball * detail.plumpness(sides);
            (place(skeleton, side, point), Vec2::ZERO)
        };
        steps(sides).skip(1).map(point).collect()
    };
    let rings: Vec<_> = DIGIT_RINGS.into_iter().step_by(detail.pick([1, 2, 2, 2])).map(ring).collect();
    let added = form.mesh.loft(&rings, true, None, |_| material);

    let (start, tip) = (place(skeleton, side, root), place(skeleton, side, root + reach));
    let bone = |joint| Bone::Finger { side, digit, joint };
    form.tie(added, |point| {
        let along = (point - start).dot(tip - start) / start.distance_squared(tip);
        let past = |joint: usize| ramp(-0.16, 0.16, along - JOINTS[joint]);
        match along {
            ..0.22 => Tie::between(Bone::Hand(side), bone(0), past(0)),
            ..0.6 => Tie::between(bone(0), bone(1), past(1)),
            _ => Tie::between(bone(1), bone(2), past(2)),
        }
    });
}

/// Where a joint of a digit is at rest.
pub fn knuckle(skeleton: &Skeleton, side: usize, digit: usize, joint: usize) -> Vec3 {
    place(skeleton, side, DIGITS[digit].root + DIGITS[digit].reach * JOINTS[joint])
}

pub fn bend(skeleton: &Skeleton, side: usize, shape: &HandShape) -> Digits {
    std::array::from_fn(|digit| {
        let splay = DIGITS[digit].splay;
        let curl = shape.curl[digit].clamp(-0.2, 1.0);
        let splayed = Quat::from_rotation_x(-splay * (0.12 + shape.spread) * (1.0 - curl));
        let turns =
            if digit == 0 { thumb_turns(curl) } else { CLENCH.map(|angle| Quat::from_rotation_z(-angle * curl)) };
        let mut motion = Motion::default();
        std::array::from_fn(|joint| {
            let turn = if joint == 0 { splayed * turns[0] } else { turns[joint] };
            let mirrored = Quat::from_xyzw(turn.x, turn.y * SIDES[side], turn.z * SIDES[side], turn.w);
            motion = motion.after(Motion::about(knuckle(skeleton, side, digit, joint), mirrored));
            motion
        })
    })
}

/// The thumb swings in front of the palm, and then folds across the fingers.
fn thumb_turns(curl: f32) -> [Quat; 3] {
    let rest = DIGITS[0].reach.normalize();
    let swing = Quat::from_rotation_arc(rest, mix(rest, vec3(-0.74, -0.58, 0.36), curl).normalize());
    let hinge = rest.cross(vec3(0.1, -0.35, -1.0)).normalize();
    [swing, Quat::from_axis_angle(hinge, 0.8 * curl), Quat::from_axis_angle(hinge, 0.95 * curl)]
}
