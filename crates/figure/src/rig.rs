//! The skeleton that every person shares, and a pose of it.
//!
//! At rest a figure stands at the origin of picture space and faces `+z`, with its left towards `+x`. Arms hang
//! straight down, palms to the thighs and thumbs forward; legs are straight and feet point forward.

use footlights_library::feeling::Expression;
use footlights_world::Body;
use glam::{Quat, Vec2, Vec3};

use crate::curve::mix;

/// The bones of a body, named as in VRM. Fingers follow from a [`HandShape`].
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bones<T> {
    pub hips: T,
    pub spine: T,
    pub chest: T,
    pub neck: T,
    pub head: T,
    /// Left, then right.
    pub arms: [Arm<T>; 2],
    pub legs: [Leg<T>; 2],
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Arm<T> {
    pub shoulder: T,
    pub upper: T,
    pub lower: T,
    pub hand: T,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Leg<T> {
    pub upper: T,
    pub lower: T,
    pub foot: T,
}

/// The sign of `x` on the left and on the right.
pub const SIDES: [f32; 2] = [1.0, -1.0];

/// A body at rest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skeleton {
    /// Where each bone is jointed to its parent.
    pub joints: Bones<Vec3>,
    pub head_centre: Vec3,
    pub head_radius: f32,
    /// From the wrist to the tips of the fingers.
    pub hand_length: f32,
    /// How far the heel is behind the ankle, and the toe ahead of it.
    pub heel: f32,
    pub toe: f32,
    /// Half the width and half the depth of the trunk, for hands that rest on it or must clear it.
    pub hip_girth: Vec2,
    pub waist_girth: Vec2,
    pub chest_girth: Vec2,
    pub arm_radius: f32,
    /// How far a skirt would stand out from the hips at the ankles, for hands that must clear it.
    pub flare: f32,
}

impl Skeleton {
    pub fn of(body: &Body) -> Self {
        let (child, girth) = (body.childishness(), body.girth);
        let curves = body.curves * (1.0 - child);
        let (collar, hip) = (body.collar_height(), body.hip_height());
        // A small body is not thinner in proportion.
        let bulk = (collar / 1.3).powf(0.6);

        let shoulder_width = mix(0.182, 0.145, curves.max(child * 0.9)) * bulk * (1.0 + 0.2 * girth);
        let hip_width = mix(0.14, 0.155, curves) * bulk * (1.0 + 0.42 * girth);
        let waist_width = mix(0.128, 0.102, curves) * bulk * (1.0 + 0.85 * girth);
        let arm_radius = mix(0.05, 0.041, body.curves) * bulk * (1.0 + 0.35 * girth);
        let (shoulder, ankle) = (collar - 0.062 * bulk - arm_radius, 0.075 * bulk);
        let foot = bulk * mix(1.08, 0.88, body.curves);
        let head_centre = Vec3::new(0.0, body.head_height(), 0.012);

        let arm = |side: f32| {
            let down = |share: f32| {
                Vec3::new(side * (shoulder_width - arm_radius / 2.0), shoulder - body.arm_length() * share, 0.0)
            };
            Arm {
                shoulder: Vec3::new(side * 0.03, shoulder, 0.0),
                upper: down(0.0),
                lower: down(0.52),
                hand: down(1.0),
            }
        };
        let leg = |side: f32| {
            let at = |height: f32| Vec3::new(side * hip_width * 0.52, height, 0.0);
            Leg { upper: at(hip), lower: at((hip + ankle) / 2.0), foot: at(ankle) }
        };
        let up_trunk = |share: f32| Vec3::Y * mix(hip, collar, share);
        Self {
            joints: Bones {
                hips: up_trunk(0.0),
                spine: up_trunk(0.25),
                chest: up_trunk(0.55),
                neck: up_trunk(1.0),
                head: head_centre - Vec3::new(0.0, 0.75 * body.head_radius(), 0.02),
                arms: SIDES.map(arm),
                legs: SIDES.map(leg),
            },
            head_centre,
            head_radius: body.head_radius(),
            hand_length: 0.148 * bulk * mix(1.18, 1.0, body.curves),
            heel: 0.07 * foot,
            toe: 0.16 * foot,
            hip_girth: Vec2::new(hip_width, hip_width * 0.74),
            waist_girth: Vec2::new(waist_width, waist_width * 0.8 + 0.035 * girth),
            chest_girth: Vec2::new(
                mix(waist_width, shoulder_width * 0.88, 0.75),
                mix(waist_width * 0.8, 0.105 * bulk, 0.6) + 0.026 * curves + 0.02 * girth,
            ),
            arm_radius,
            flare: 0.0,
        }
    }
}

/// A posed bone, in picture space.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Joint {
    pub position: Vec3,
    /// How the bone has turned from rest.
    pub rotation: Quat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct HandShape {
    /// From 0, straight, to 1, clenched: the thumb, then the fingers from index to little.
    pub curl: [f32; 5],
    /// From 0, fingers together, to 1, splayed.
    pub spread: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Face {
    pub expression: Expression,
    /// Where the eyes look within the head, from -1 to 1: to the figure's left, and up.
    pub gaze: Vec2,
    /// From 0 to 1. It closes the eyes whatever their expression.
    pub blink: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Pose {
    pub joints: Bones<Joint>,
    /// Left, then right.
    pub hands: [HandShape; 2],
    pub face: Face,
    /// From 0, standing, to 1, seated: how far skirts and coat tails are gathered.
    pub seated: f32,
    /// How far hems trail behind the body that moves them, in metres.
    pub trail: Vec3,
}
