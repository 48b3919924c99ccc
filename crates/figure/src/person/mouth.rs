//! Draws the mouth: lips, teeth and tongue.

use std::f32::consts::PI;

use footlights_library::feeling::Expression;
use glam::{Vec2, Vec3, vec2, vec3};

use super::face::Likeness;
use crate::curve::{bump, mix, ramp};
use crate::pen::Pen;

const LINE: Vec3 = vec3(0.22, 0.07, 0.1);
pub const THROAT: Vec3 = vec3(0.33, 0.1, 0.15);
const TONGUE: Vec3 = vec3(0.89, 0.44, 0.47);
const TEETH: Vec3 = vec3(1.0, 0.99, 0.96);
/// How many points trace a lip.
const POINTS: usize = 21;
/// The smile of a face at rest.
const PLEASANT: f32 = 0.5;

/// The inner edges of the lips, from the right corner to the left.
struct Lips {
    upper: [Vec2; POINTS],
    lower: [Vec2; POINTS],
    /// How far apart they are in the middle.
    gap: f32,
    half_width: f32,
}

/// From -1 to 1, with points closest at the corners.
fn across(point: usize) -> f32 {
    -(PI * point as f32 / (POINTS - 1) as f32).cos()
}

pub fn draw(pen: &mut Pen, likeness: &Likeness, expression: &Expression) {
    let lips = Lips::of(likeness, expression);
    flesh(pen, likeness, &lips, expression);
    inside(pen, &lips, expression);

    let open = ramp(0.0, 0.06, lips.gap);
    let upper = (0..POINTS).map(|point| (lips.upper[point], mix(0.016, 0.01, across(point).powi(4))));
    pen.stroke(upper, LINE);
    pen.stroke(lips.lower.map(|point| (point, 0.009)), LINE).opacity(open);

    for (corner, side) in [(lips.upper[0], -1.0), (lips.upper[POINTS - 1], 1.0)] {
        let dimple =
            [vec2(-0.012, 0.035), vec2(0.018, 0.015), vec2(0.032, -0.02)].map(|at| corner + at * vec2(side, 1.0));
        pen.crease(&dimple, 0.01, likeness.crease).opacity(ramp(0.15, 0.7, expression.smile + side * expression.smirk));
        let set = [vec2(0.03, 0.045), vec2(0.012, 0.0), vec2(0.035, -0.05)].map(|at| corner + at * vec2(side, 1.0));
        pen.crease(&set, 0.012, likeness.crease * 0.8).opacity(ramp(0.2, 0.8, expression.press));
    }
}

impl Lips {
    fn of(likeness: &Likeness, expression: &Expression) -> Self {
        let Expression { smile, jaw, mouth_width, smirk, teeth, sneer, press, quiver, .. } = *expression;
        let pursed = (-mouth_width).max(0.0);
        let stretch = 1.0 + 0.34 * mouth_width.max(0.0) - 0.46 * pursed + 0.22 * smile.max(0.0) + 0.1 * teeth;
        let half_width =
            mix(0.215, 0.29, likeness.features.mouth_width) * (1.0 - 0.12 * likeness.head.childish) * stretch;
        // Any strong feeling wipes the resting smile away.
        let trouble = (expression.brow_inner.abs() + expression.stare + 2.0 * smile.abs() + 0.6 * jaw + press).min(1.0);
        let curve = (smile + PLEASANT * (1.0 - trouble)) * (1.0 - 0.9 * pursed);
        let gap = 0.34 * jaw + 0.03 * pursed * ramp(0.0, 0.3, jaw) + 0.115 * teeth * (1.0 - 0.6 * jaw) + 0.05 * sneer;
        // A smile opens downwards from a level top lip; a wail arches upwards.
        let upwards = (0.26 - 0.24 * curve + 0.24 * pursed).clamp(0.02, 0.5);
        let fullness = mix(mix(0.62, 0.5, pursed.max(jaw * 0.6)), 0.3, teeth * (1.0 - curve.max(0.0)).max(0.0));

        let edge = |share: f32| {
            std::array::from_fn(|point| {
                let x = across(point);
                let line = 0.12 * curve * (x * x - 0.4) + 0.055 * smirk * x + 0.03 * smirk.abs() * (x * x - 0.3);
                let line = line + 0.02 * quiver * (x * 3.0 * PI).cos() + 0.04 * sneer * bump(x - 0.45 * smirk, 0.6);
                let opening = gap * (share * (1.0 - x * x).max(0.0).powf(fullness) + (0.16 - upwards) * 0.9);
                vec2(x * half_width + 0.04 * smirk, likeness.head.mouth_line + line + opening)
            })
        };
        Self { upper: edge(upwards), lower: edge(upwards - 1.0), gap, half_width }
    }
}

fn flesh(pen: &mut Pen, likeness: &Likeness, lips: &Lips, expression: &Expression) {
    let fullness = mix(0.7, 1.0, likeness.lips) * (1.0 - 0.3 * expression.mouth_width) * (1.0 - 1.2 * lips.gap);
    let fullness = fullness * likeness.lip_depth * (1.0 - 0.65 * expression.press);
    let outer = |edge: &[Vec2; POINTS], depth: &dyn Fn(f32) -> f32| -> [Vec2; POINTS] {
        std::array::from_fn(|point| {
            edge[point] + Vec2::Y * fullness * depth(across(point)) * (1.0 - across(point).powi(2))
        })
    };
    let upper = outer(&lips.upper, &|x| 0.056 - 0.018 * bump(x, 0.16));
    let lower = outer(&lips.lower, &|_| -0.078);
    let colour = likeness.skin * mix(vec3(0.92, 0.68, 0.66), vec3(0.9, 0.44, 0.48), likeness.lips);
    pen.between(&upper, &lower, colour).opacity(mix(0.45, 0.9, likeness.lips));

    let middle = lips.lower[POINTS / 2];
    pen.ellipse(middle + vec2(-0.02, -0.04 * fullness), vec2(0.05, 0.014), Vec3::ONE)
        .feathered(0.012)
        .opacity(0.35 * likeness.lips);
    let hollow = [(-0.065, -0.072), (0.0, -0.082), (0.065, -0.072)].map(|(x, y)| middle + vec2(x, y));
    pen.crease(&hollow, 0.011, likeness.crease).opacity((0.5 - 0.75 * likeness.lips).max(expression.press));
}

fn inside(pen: &mut Pen, lips: &Lips, expression: &Expression) {
    let seen = ramp(0.0, 0.02, lips.gap);
    let mouth = pen.between(&lips.upper, &lips.lower, THROAT).opacity(seen).index();
    let tongue = vec2(lips.half_width * 0.66, lips.gap * 0.4);
    pen.ellipse(lips.lower[POINTS / 2] + Vec2::X * 0.01, tongue, TONGUE).within(mouth).opacity(seen);

    // Pursed lips hide the teeth.
    let shown = ramp(-0.7, -0.15, expression.mouth_width).max(expression.teeth);
    let bared = (lips.gap * 0.5 - 0.004).clamp(0.0, 0.07);
    let upper = mix((lips.gap * 0.38).min(0.058), bared, expression.teeth) * shown;
    let row = |edge: &[Vec2; POINTS], inwards: f32| {
        let middle = edge[POINTS / 2];
        let corners = mix(lips.upper[POINTS / 2].y, lips.lower[POINTS / 2].y, 0.5);
        std::array::from_fn::<_, POINTS, _>(|point| {
            // The biting edge follows the line of the smile, and not the arch of the lip.
            let smile =
                mix(lips.upper[point].y, lips.lower[point].y, 0.3) - mix(corners, lips.upper[POINTS / 2].y, 0.4);
            vec2(edge[point].x, middle.y + inwards + 0.6 * smile)
        })
    };
    let beyond = |edge: &[Vec2; POINTS], by: f32| [edge[0], edge[POINTS - 1]].map(|corner| corner + Vec2::Y * by);
    pen.between(&beyond(&lips.upper, 0.3), &row(&lips.upper, -upper), TEETH)
        .within(mouth)
        .opacity(seen * ramp(0.0, 0.3, shown));
    let lower = row(&lips.lower, bared * expression.teeth);
    pen.between(&lower, &beyond(&lips.lower, -0.5), TEETH * 0.96)
        .within(mouth)
        .opacity(seen * ramp(0.0, 0.3, expression.teeth));
}
