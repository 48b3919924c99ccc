//! Draws an eye, with its lids, lashes, brow and tears.

use std::f32::consts::PI;

use footlights_library::feeling::Expression;
use glam::{Vec2, Vec3, vec2, vec3};

use super::face::Likeness;
use crate::curve::{mix, ramp, steps};
use crate::pen::{INK, Pen};
use crate::rig::Face;

const WHITE: Vec3 = vec3(1.0, 0.99, 0.97);
const WATER: Vec3 = vec3(0.8, 0.93, 1.0);
/// How many points trace a lid.
const POINTS: usize = 15;

/// The edges of an eye, from its inner corner to its outer.
struct Lids {
    upper: [Vec2; POINTS],
    lower: [Vec2; POINTS],
    /// Where the upper lid folds.
    fold: [Vec2; POINTS],
    /// From 0, open, to 1.
    shut: f32,
}

/// From -1 at the inner corner to 1 at the outer, with points closest where the lid curves most.
fn across(point: usize) -> f32 {
    -(PI * point as f32 / (POINTS - 1) as f32).cos()
}

/// `side` is 1 for the left eye and -1 for the right.
pub fn draw(pen: &mut Pen, likeness: &Likeness, face: &Face, side: f32) {
    let centre = vec2(side * likeness.head.eye_offset, likeness.head.eye_line);
    let lids = Lids::of(likeness, face, centre, side);
    let shadow = likeness.skin * vec3(0.86, 0.7, 0.72);
    pen.between(&lids.fold, &lids.upper, shadow).opacity(0.35 + 0.2 * likeness.lips);
    let fold = (3..POINTS - 2).map(|point| (lids.fold[point], 0.008 * (1.0 - across(point).powi(2))));
    pen.stroke(fold, likeness.crease).opacity(0.55 * (1.0 - lids.shut));

    eyeball(pen, likeness, face, &lids, centre);
    lashes(pen, likeness, &lids, side);
    tear(pen, &lids, face.expression.tears, side);
    brow(pen, likeness, &face.expression, side);
}

impl Lids {
    fn of(likeness: &Likeness, face: &Face, centre: Vec2, side: f32) -> Self {
        let Expression { lids, squint, lid_slant, stare, brow_skew, wink, .. } = face.expression;
        let wink = (wink * side).max(0.0);
        let (lids, squint) = (mix(lids, 1.0, wink), mix(squint, 0.7, wink));
        let droop = (lids * (1.0 + 0.5 * squint) - 0.12 * brow_skew * side).min(1.0);
        let shut = mix(droop, 1.0, face.blink.clamp(0.0, 1.0));
        let size = likeness.eye * vec2(1.0 + 0.04 * stare, 1.0 + 0.22 * stare);
        let almond = mix(0.5, 0.68, likeness.features.eye_shape * (1.0 - stare));

        let heights = |x: f32| {
            let arch = (1.0 - x * x).max(0.0);
            let wide = (1.02 + 0.08 * stare) * arch.powf(almond) * (1.0 - 0.1 * x * (1.0 - stare));
            let lower = mix(-(0.76 + 0.12 * stare) * arch.powf(almond) * (1.0 + 0.12 * x), 0.2 * arch, 0.72 * squint);
            let closed = mix(-0.36, 0.5, ramp(0.1, 0.8, squint)) * arch;
            // An angry or sorrowful lid cuts straight across the eye.
            let slant = 1.25 - 0.72 * lid_slant.abs().min(1.0) + 0.5 * lid_slant * x;
            let lowered = wide.min(slant + 0.12 * face.gaze.y.min(0.0)) + 0.14 * face.gaze.y.min(0.0) * arch;
            let lower = mix(lower, closed, shut.max(0.0).powi(3));
            [
                mix(lowered, closed, shut).max(lower),
                lower,
                mix(wide, lowered, 0.7) * (1.0 - 0.3 * shut) + 0.3 * arch.sqrt(),
            ]
        };
        let edge = |which: usize| {
            std::array::from_fn(|point| {
                let x = across(point);
                centre + vec2(side * x, heights(x)[which] + likeness.eye_tilt * x - 0.14) * size
            })
        };
        Self { upper: edge(0), lower: edge(1), fold: edge(2), shut: shut.max(0.0) }
    }
}

fn eyeball(pen: &mut Pen, likeness: &Likeness, face: &Face, lids: &Lids, centre: Vec2) {
    let Expression { stare, tears, .. } = face.expression;
    let seen = ramp(1.0, 0.92, lids.shut);
    let white = pen.between(&lids.upper, &lids.lower, WHITE).opacity(seen).index();

    let radius = (0.39 * likeness.eye.x + 0.42 * likeness.eye.y) * (1.0 - 0.34 * stare);
    let radii = vec2(radius * 0.95, radius * 1.1);
    let gaze = face.gaze.clamp(Vec2::NEG_ONE, Vec2::ONE) * likeness.eye * vec2(0.42, 0.34);
    // The eyes converge a little, as they do on someone near.
    let middle = centre + gaze + vec2(-0.045 * centre.x, 0.0);
    let colour = likeness.features.eyes.rgb();
    let iris = pen.ellipse(middle, radii, mix(colour * 0.5, INK, 0.55)).within(white).opacity(seen).index();
    pen.ellipse(middle, radii - 0.013, colour * 0.78).within(iris).opacity(seen);
    let glow = middle - Vec2::Y * radius * 0.5;
    pen.ellipse(glow, radii * vec2(0.8, 0.55), colour * 1.25 + 0.1).feathered(radius * 0.4).within(iris).opacity(seen);
    pen.ellipse(middle, radii * 0.57, INK * 0.7).within(iris).opacity(seen);

    pen.stroke(lids.upper.map(|point| (point, 0.042)), vec3(0.25, 0.18, 0.36)).within(white).opacity(0.24 * seen);
    let glint = Vec2::splat(radius * (0.25 + 0.08 * tears));
    pen.ellipse(middle + radii * vec2(-0.36, 0.34), glint, Vec3::ONE).within(white).opacity(seen);
    pen.ellipse(middle + radii * vec2(0.4, -0.42), glint * 0.45, Vec3::ONE).within(white).opacity(0.7 * seen);
    pen.stroke(lids.lower.map(|point| (point, 0.04 * tears)), WATER).within(white).opacity(0.8 * tears * seen);
}

fn lashes(pen: &mut Pen, likeness: &Likeness, lids: &Lids, side: f32) {
    let lower = (0..POINTS).map(|point| (lids.lower[point], 0.0065 + 0.003 * across(point)));
    pen.stroke(lower, likeness.crease * 0.8).opacity(0.85);

    let weight = 0.018 + 0.009 * likeness.lashes;
    let upper = (0..POINTS).map(|point| {
        let x = across(point);
        let half_width = weight * mix(0.35, 1.1, ramp(-1.1, 0.3, x)) * (1.0 - 0.35 * ramp(0.8, 1.0, x));
        (lids.upper[point] + Vec2::Y * half_width * 0.5, half_width)
    });
    pen.stroke(upper, INK);

    let length = ramp(0.3, 0.9, likeness.lashes);
    for (point, flick) in [(POINTS - 3, vec2(0.085, 0.035)), (POINTS - 5, vec2(0.06, 0.055))] {
        let root = lids.upper[point] + Vec2::Y * 0.008;
        let flick = vec2(side * flick.x, mix(flick.y, -0.6 * flick.y, lids.shut)) * length;
        let bend = root + flick * vec2(0.6, 0.35);
        pen.stroke([(root, weight * 0.85), (bend, weight * 0.55), (root + flick, 0.002)], INK).opacity(length);
    }
}

/// A drop that swells at the corner of the eye and runs down the cheek.
fn tear(pen: &mut Pen, lids: &Lids, tears: f32, side: f32) {
    let run = vec2(side * 0.03, if side > 0.0 { -0.25 } else { -0.15 });
    droplet(pen, lids.lower[POINTS - 6], run, 1.0, ramp(0.3, 1.0, tears));
}

/// Water that has run from `source`, as `flow` goes from 0 to 1.
pub fn droplet(pen: &mut Pen, source: Vec2, run: Vec2, size: f32, flow: f32) {
    let drop = |rim: f32| {
        [(0.0, 0.004), (0.55, 0.012), (1.0, 0.036)]
            .map(|(at, width)| (source + run * at * flow, width * size * flow + rim))
    };
    pen.stroke(drop(0.007), WATER * vec3(0.55, 0.72, 0.85)).opacity(flow * 2.0);
    pen.stroke(drop(0.0), WATER).opacity(flow * 2.0);
}

fn brow(pen: &mut Pen, likeness: &Likeness, expression: &Expression, side: f32) {
    let head = &likeness.head;
    let (skew, knit) =
        (expression.brow_skew * side - 0.7 * (expression.wink * side).max(0.0), (-expression.brow_inner).max(0.0));
    let line = head.eye_line + likeness.eye.y + likeness.brow_height + 0.135 - 0.025 * head.manly
        + 0.055 * skew
        + 0.04 * expression.stare;
    let inner =
        vec2(head.eye_offset - 0.19 * likeness.brow_length - 0.045 * knit, line + 0.135 * expression.brow_inner);
    let outer = vec2(
        head.eye_offset + 0.23 * likeness.brow_length,
        line - 0.04 + likeness.brow_tilt + 0.12 * expression.brow_outer,
    );
    let worry = (expression.brow_inner - expression.brow_outer).max(0.0);
    let arch = likeness.brow_arch + 0.055 * expression.brow_arch + 0.025 * skew - 0.04 * worry - 0.025 * knit;
    let weight = mix(0.027, 0.05, likeness.features.brow_weight) * (0.9 + 0.35 * head.manly);

    let point = |along: f32| {
        let peak = along.powf(1.25);
        let point = mix(inner, outer, along) + Vec2::Y * arch * 4.0 * peak * (1.0 - peak);
        (point * vec2(side, 1.0), weight * (0.85 + 0.9 * along - 1.45 * along * along))
    };
    pen.stroke(steps(8).map(point), likeness.brow_colour);

    let furrow = [vec2(0.055, -0.02), vec2(0.05, 0.05), vec2(0.07, 0.12)].map(|at| vec2(side * at.x, inner.y + at.y));
    pen.crease(&furrow, 0.01, likeness.crease).opacity(0.8 * ramp(0.35, 0.9, knit));
}
