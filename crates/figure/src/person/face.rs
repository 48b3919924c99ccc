//! Draws a face, in head radii. Every mark is always there, and only moves or fades, so that nothing pops.

use footlights_library::feeling::Expression;
use footlights_mesh::Drawing;
use footlights_world::{Dice, Features, Person};
use glam::{Vec2, Vec3, vec2, vec3};

use super::head::Head;
use super::{eyes, mouth};
use crate::curve::{mix, ramp};
use crate::pen::Pen;
use crate::rig::{Face, SIDES};

/// What stays the same in a face, whatever it is doing.
#[derive(Debug, Clone)]
pub struct Likeness {
    pub head: Head,
    pub features: Features,
    pub skin: Vec3,
    /// The colour of creases.
    pub crease: Vec3,
    pub brow_colour: Vec3,
    /// From 0 to 1: how heavy the lashes are, and how full and red the lips.
    pub lashes: f32,
    pub lips: f32,
    /// Half the width and half the height of an eye.
    pub eye: Vec2,
    /// How far the outer corners of the eyes rise, and how far the brows arch, at rest.
    pub eye_tilt: f32,
    pub brow_arch: f32,
    /// How long the brows are, where 1 is usual; how far their outer ends rise; and how far they are raised.
    pub brow_length: f32,
    pub brow_tilt: f32,
    pub brow_height: f32,
    /// How full the lips are, where 1 is usual.
    pub lip_depth: f32,
    /// How far the upper lids droop at rest.
    hooded: f32,
    /// Where there is a mole, if anywhere.
    mole: Option<Vec2>,
    has_cleft_chin: bool,
    /// From -1 to 1: the side on which the mouth and a brow rest higher.
    lopsided: f32,
}

impl Likeness {
    pub fn of(person: &Person, head: &Head) -> Self {
        let (features, curves) = (&person.features, person.body.curves);
        let mut dice = Dice::new(person.seed.into()).about("face");
        let (skin, hair) = (features.skin.rgb(), person.hair.colour.rgb());
        let size =
            mix(0.84, 1.14, features.eye_size) * (1.0 - 0.09 * head.manly - 0.1 * head.aged + 0.05 * head.childish);
        let height = mix(0.205, 0.135, features.eye_shape) * (1.0 - 0.08 * head.manly + 0.1 * head.childish);
        Self {
            head: head.clone(),
            features: features.clone(),
            skin,
            // Dark skin needs deeper creases for them to show.
            crease: skin * vec3(0.62, 0.42, 0.4) * mix(0.6, 1.0, ramp(0.2, 0.6, skin.y)),
            // Brows carry most of a feeling, so even fair ones are well darker than the skin.
            brow_colour: hair * (0.42 * skin.element_sum() / hair.element_sum().max(0.1)).min(0.66),
            lashes: curves * (1.0 - 0.15 * head.childish),
            lips: curves * (1.0 - head.childish) * dice.between(0.7, 1.0),
            eye: vec2(mix(0.185, 0.205, features.eye_shape), height) * size,
            eye_tilt: dice.between(-0.03, 0.1) + 0.08 * curves + 0.1 * features.eye_shape - 0.12 * head.aged,
            brow_arch: dice.between(0.005, 0.06) + 0.015 * curves,
            lopsided: dice.between(0.5, 1.0) * if dice.chance(0.5) { 1.0 } else { -1.0 },
            brow_length: dice.between(0.82, 1.15),
            brow_tilt: dice.between(-0.03, 0.04),
            brow_height: dice.between(-0.025, 0.015),
            lip_depth: dice.between(0.7, 1.45),
            hooded: dice.share().powi(2) * 0.24 * (1.0 - head.childish),
            mole: Some(vec2(dice.between(0.3, 0.5), dice.between(0.0, 0.25))).filter(|_| dice.chance(0.15)),
            has_cleft_chin: dice.chance(0.25),
        }
    }

    pub fn draw(&self, face: &Face) -> Drawing {
        let mut pen = Pen::default();
        let face = Face { expression: self.at_ease(face.expression).limited(), ..*face };
        self.complexion(&mut pen, &face.expression);
        for side in SIDES {
            self.cheek(&mut pen, &face.expression, side);
            self.wrinkles(&mut pen, &face.expression, side);
        }
        self.birthmarks(&mut pen, &face.expression);
        self.nose(&mut pen, &face.expression);
        mouth::draw(&mut pen, self, &face.expression);
        for side in SIDES {
            eyes::draw(&mut pen, self, &face, side);
        }
        self.sweat(&mut pen, face.expression.sweat);
        pen.finish()
    }

    /// A face that feels nothing much has easy lids and is a little uneven. Any feeling takes that over.
    fn at_ease(&self, expression: Expression) -> Expression {
        let Expression { stare, lids, lid_slant, squint, .. } = expression;
        let calm = (1.0 - 2.0 * stare.max(0.0) - lids.abs() - lid_slant.abs() - squint.max(0.0)).max(0.0);
        let (smirk, brow_skew) = (0.22 * self.lopsided, 0.2 * self.lopsided);
        expression.plus(
            &Expression { lids: 0.04 + self.hooded, squint: 0.13, smirk, brow_skew, ..Expression::default() },
            calm,
        )
    }

    /// Washes of colour over the whole face.
    fn complexion(&self, pen: &mut Pen, expression: &Expression) {
        let eyes = self.head.eye_line;
        let drained = mix(self.skin, Vec3::splat(self.skin.x), 0.75) * vec3(0.82, 0.9, 1.0);
        pen.ellipse(vec2(0.0, eyes + 0.2), vec2(1.05, 0.95), drained).feathered(0.55).opacity(0.55 * expression.pallor);
        let gloom = self.skin * vec3(0.5, 0.38, 0.48);
        pen.ellipse(vec2(0.0, eyes + 0.2), vec2(1.3, 0.6), gloom).feathered(0.45).opacity(0.5 * expression.glower);
    }

    fn birthmarks(&self, pen: &mut Pen, expression: &Expression) {
        if let Some(mole) = self.mole {
            let at = vec2(mole.x * self.lopsided.signum(), self.head.mouth_line + 0.08 + mole.y);
            pen.ellipse(at, Vec2::splat(0.018), self.crease * 0.6);
        }
        if self.has_cleft_chin {
            let cleft = [0.07, 0.11, 0.15].map(|rise| Vec2::Y * (self.head.chin + rise - 0.17 * expression.jaw));
            pen.crease(&cleft, 0.01, self.crease).opacity(0.6 * self.head.manly);
        }
    }

    fn sweat(&self, pen: &mut Pen, sweat: f32) {
        let (size, side) = (ramp(0.15, 0.9, sweat), self.lopsided.signum());
        let temple = vec2(side * self.head.width * 0.72, self.head.eye_line + 0.36);
        eyes::droplet(pen, temple, vec2(side * 0.035, -0.17), 1.35, size);
    }

    fn cheek(&self, pen: &mut Pen, expression: &Expression, side: f32) {
        let centre = vec2(side * (self.head.eye_offset + 0.14), self.head.eye_line - 0.37 + 0.04 * expression.smile);
        let rosiness = 0.2 + 0.16 * self.lashes + 0.12 * self.head.childish + 0.5 * expression.blush;
        let rosiness = rosiness * (1.0 - expression.pallor.max(expression.haggard));
        let radii = vec2(0.25, 0.17) * (1.0 + 0.25 * expression.blush);
        pen.ellipse(centre, radii, self.skin * vec3(1.02, 0.66, 0.66)).feathered(radii.y).opacity(rosiness);
        for x in [-0.09, 0.0, 0.09] {
            let hatch = [vec2(x - 0.022, -0.05), vec2(x + 0.022, 0.04)].map(|at| (centre + at, 0.008));
            pen.stroke(hatch, self.skin * vec3(0.85, 0.36, 0.38)).opacity(ramp(0.7, 1.0, expression.blush));
        }
        let socket = vec2(side * self.head.eye_offset, self.head.eye_line - 0.7 * self.eye.y);
        pen.ellipse(socket, self.eye * vec2(1.2, 0.6) + 0.06, self.skin * vec3(0.62, 0.5, 0.66))
            .feathered(0.07)
            .opacity(0.6 * expression.haggard);
        if self.features.freckles {
            for [x, y] in [[-0.2, 0.06], [-0.12, 0.0], [-0.05, 0.06], [0.02, -0.02], [0.08, 0.05], [-0.28, 0.1]] {
                pen.ellipse(centre + vec2(side * x, y), Vec2::splat(0.013), self.crease).opacity(0.55);
            }
        }
    }

    fn wrinkles(&self, pen: &mut Pen, expression: &Expression, side: f32) {
        let (head, eye) = (&self.head, self.eye);
        let mut crease = |points: [Vec2; 3], strength: f32| {
            pen.crease(&points.map(|point| point * vec2(side, 1.0)), 0.013, self.crease).opacity(0.72 * strength);
        };
        let (smile, old) = (expression.smile.max(0.0), ramp(0.35, 0.9, head.aged));
        let nostril = vec2(head.nose_width + 0.07, head.nose_line + 0.04);
        let corner = vec2(0.35 + 0.08 * smile + 0.06 * expression.mouth_width, head.mouth_line - 0.04 + 0.06 * smile);
        let fold = ramp(0.05, 0.7, head.aged).max(1.3 * expression.sneer);
        crease([nostril, mix(nostril, corner, 0.5) + vec2(0.035, 0.02), corner], fold);

        let jowl = [vec2(0.3, -0.1), vec2(0.31, -0.17), vec2(0.28, -0.24)];
        crease(jowl.map(|point| point + Vec2::Y * (head.mouth_line - 0.1 * expression.jaw)), 0.7 * old);

        let at_eye = |x: f32, y: f32| vec2(head.eye_offset + x * eye.x, head.eye_line + y);
        let bags = head.aged.max(expression.haggard);
        crease([at_eye(-0.5, -eye.y - 0.03), at_eye(0.2, -eye.y - 0.055), at_eye(0.9, -eye.y + 0.005)], bags);
        for fan in [-0.05, 0.0] {
            crease([1.2, 1.42, 1.62].map(|x| at_eye(x, fan * (x - 0.4) * 1.8)), old);
        }
        let raised = ramp(0.3, 1.0, expression.brow_inner + expression.brow_outer) * (1.0 - head.childish);
        for (rise, reach) in [(0.5, 0.38), (0.59, 0.3)] {
            let line = [0.0, 0.5, 1.0].map(|x| vec2(x * reach, head.eye_line + rise + 0.02 * (1.0 - x * x)));
            let stroke = line.map(|point| (point * vec2(side, 1.0), 0.009 * (1.0 - (point.x / reach).powi(2))));
            pen.stroke(stroke, self.crease).opacity(old * (0.5 + 0.25 * raised));
        }
    }

    fn nose(&self, pen: &mut Pen, expression: &Expression) {
        let (width, base) = (self.head.nose_width, self.head.nose_line);
        let tip = vec2(0.0, base + 0.09);
        pen.ellipse(tip, vec2(width * 1.4, 0.14), self.skin * vec3(1.0, 0.74, 0.72)).feathered(0.13).opacity(0.45);
        let underside = [(-1.0, 0.055), (-0.55, 0.022), (0.0, 0.004), (0.55, 0.022), (1.0, 0.055)];
        pen.crease(&underside.map(|(x, y)| vec2(x * width * 0.92, base + y)), 0.014, self.crease * 0.85).opacity(0.9);
        pen.ellipse(tip + vec2(-0.2 * width, 0.025), vec2(0.04, 0.03), Vec3::ONE).feathered(0.03).opacity(0.3);
        for (rise, reach) in [(-0.02, 0.075), (-0.085, 0.095)] {
            let wrinkle = [(-reach, -0.025), (0.0, 0.01), (reach, -0.025)];
            pen.crease(&wrinkle.map(|(x, y)| vec2(x, self.head.eye_line + rise + y)), 0.011, self.crease)
                .opacity(ramp(0.2, 0.8, expression.sneer));
        }
    }
}
