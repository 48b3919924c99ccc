//! Draws a face that is too far off for more than eyes, brows and mouth to be made out. Units are head radii.

use footlights_mesh::Drawing;
use glam::{Vec3, vec2};

use super::detail::Detail;
use super::face::Likeness;
use super::mouth::THROAT;
use crate::curve::mix;
use crate::pen::{INK, Pen};
use crate::rig::{Face, SIDES};

pub fn draw(likeness: &Likeness, face: &Face) -> Drawing {
    let (head, expression, mut pen) = (&likeness.head, &face.expression, Pen::default());
    let is_near = head.detail > Detail::Far;
    let open = ((1.0 - expression.lids.max(face.blink)) * (1.0 - 0.35 * expression.squint)).clamp(0.2, 1.0);
    let eye = likeness.eye * vec2(1.0, open * (0.85 + 0.2 * expression.stare));
    for side in SIDES {
        let centre = vec2(side * head.eye_offset, head.eye_line - 0.02);
        if is_near {
            pen.ellipse(centre, eye * 0.95, Vec3::ONE).opacity(open);
        }
        let iris = mix(likeness.features.eyes.rgb(), INK, 0.72);
        pen.ellipse(centre + face.gaze * 0.06, vec2(mix(eye.x, 0.125, open), eye.y), iris);
        if is_near {
            let line = head.eye_line + likeness.eye.y + 0.13;
            let inner = vec2(side * (head.eye_offset - 0.18), line + 0.135 * expression.brow_inner);
            let outer = vec2(side * (head.eye_offset + 0.2), line - 0.02 + 0.12 * expression.brow_outer);
            pen.stroke([(inner, 0.04), (outer, 0.025)], likeness.brow_colour);
        }
    }

    let (jaw, curve) = (expression.jaw.max(0.0), 0.1 * (expression.smile + 0.25));
    let half_width = 0.24 * (1.0 + 0.3 * expression.mouth_width + 0.2 * expression.smile.max(0.0));
    if is_near {
        let line = [-1.0, 0.0, 1.0].map(|x| (vec2(x * half_width, head.mouth_line + curve * (x * x - 0.5)), 0.026));
        pen.stroke(line, THROAT);
    }
    let radii = vec2(half_width * 0.85, 0.025 + 0.16 * jaw);
    pen.ellipse(vec2(0.0, head.mouth_line - 0.1 * jaw), radii, THROAT).opacity(if is_near { jaw * 8.0 } else { 1.0 });
    pen.finish()
}
