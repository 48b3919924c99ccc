//! Draws an animal's eyes, side by side, each with a radius of 1. Their lids show what it feels.

use footlights_library::animal::Eye;
use footlights_mesh::Drawing;
use glam::{Vec2, Vec3, vec2, vec3};

use crate::curve::{mix, ramp, steps};
use crate::pen::{INK, Pen};
use crate::rig::{Face, SIDES};

/// Where the eye of a side is in the drawing.
pub fn centre(side: f32) -> Vec2 {
    Vec2::X * 2.0 * side
}

pub fn draw(eye: &Eye, fur: Vec3, colour: Vec3, face: &Face) -> Drawing {
    let (mut pen, expression) = (Pen::default(), &face.expression);
    let shut = mix(expression.lids + 0.3 * expression.lid_slant.abs(), 1.0, face.blink).min(1.0);
    let seen = ramp(1.0, 0.9, shut);
    for side in SIDES {
        let (centre, radii) = (centre(side), vec2(0.92, 1.05));
        let rim = pen.ellipse(centre, radii + 0.1, INK).opacity(seen).index();
        let white = pen.ellipse(centre, radii, vec3(1.0, 0.99, 0.97)).opacity(seen).index();
        let [iris, pupil] = eye.iris.map(|radius| radius * (1.0 - 0.3 * expression.stare));
        let middle = centre + face.gaze * 0.25 - Vec2::X * side * 0.12;
        pen.ellipse(middle, vec2(iris, iris * 1.12), colour).within(white).opacity(seen);
        pen.ellipse(middle, vec2(pupil, iris * 0.85), INK).within(white).opacity(seen);
        pen.ellipse(middle + vec2(-0.25, 0.32), Vec2::splat(0.2), Vec3::ONE).within(white).opacity(seen);

        let slant = side * 0.5 * expression.lid_slant * (1.0 - face.blink);
        let edge = |share: f32| {
            let x = mix(-1.1, 1.1, share);
            centre + vec2(x, mix(1.5, -0.35, shut) + slant * x + 0.3 * shut * x * x)
        };
        let lid: Vec<_> = steps(6).map(edge).collect();
        pen.between(&[centre + vec2(-1.2, 2.5), centre + vec2(1.2, 2.5)], &lid, fur);
        pen.stroke(lid.iter().map(|&point| (point, 0.1)), INK).within(rim);
    }
    pen.finish()
}
