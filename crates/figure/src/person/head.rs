//! The skull, nose and ears. Everything on the head is modelled in head radii about its centre, and then mounted.
//!
//! The face's drawing is projected straight from the front, so its units are these too.

use std::f32::consts::{FRAC_PI_2, PI};

use footlights_mesh::{Material, MaterialId, Mesh, Pattern, Vertex};
use footlights_world::{Dice, Person};
use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::body::{EARS, FACE, skin_in};
use super::detail::Detail;
use super::skinning::{Bone, Form, Tie};
use crate::curve::{bump, mix, profile, ramp, signed_power, steps};
use crate::rig::{SIDES, Skeleton};

/// A `uv` at which nothing is drawn.
const OFF_THE_DRAWING: Vec2 = Vec2::splat(9.0);

#[derive(Debug, Clone)]
pub struct Head {
    pub detail: Detail,
    /// Half the width of the skull.
    pub width: f32,
    /// The heights of the eyes, the base of the nose, the mouth and the chin.
    pub eye_line: f32,
    pub nose_line: f32,
    pub mouth_line: f32,
    pub chin: f32,
    /// How far each eye is from the middle.
    pub eye_offset: f32,
    /// Half the width of the nose.
    pub nose_width: f32,
    /// From 0 to 1: how much this is the head of a grown man, of a child, and of someone old.
    pub manly: f32,
    pub childish: f32,
    pub aged: f32,
    nose_reach: f32,
    nose_bridge: f32,
    squareness: f32,
    cheeks: f32,
    ear_size: f32,
    /// From -1 to 1: how far the chin juts, the cheekbones stand out, the nose turns up and the ears stick out.
    jut: f32,
    cheekbones: f32,
    nose_tilt: f32,
    ear_angle: f32,
}

impl Head {
    pub fn of(person: &Person, detail: Detail) -> Self {
        let (body, features) = (&person.body, &person.features);
        let mut dice = Dice::new(person.seed.into()).about("head");
        let childish = body.childishness();
        let (manly, aged) = ((1.0 - body.curves) * (1.0 - childish), ramp(36.0, 74.0, body.age));
        // These go by the seed alone, so they last for life, though they show less in a child.
        let quirk = |name: &str| dice.about(name).between(-1.0, 1.0) * (1.0 - 0.55 * childish);
        let [jut, cheekbones, nose_tilt, ear_angle] = ["jut", "cheekbones", "nose tilt", "ears"].map(quirk);
        let [eye_height, lip_length, nostrils] = ["eye height", "lip length", "nostrils"].map(quirk);
        let eye_line = mix(-0.06, -0.17, childish) + 0.03 * manly + 0.04 * eye_height;
        let chin = -(0.94 + 0.19 * features.face_length * (1.0 - 0.6 * childish) + 0.05 * manly);
        let nose = mix(0.72, 1.42, features.nose_size) * (0.9 + 0.2 * manly - 0.18 * childish + 0.12 * aged);
        let width = mix(0.95, 0.8, features.face_length) + 0.05 * body.girth + 0.05 * childish - 0.02 * manly;
        Self {
            detail,
            width,
            eye_line,
            nose_line: mix(eye_line, chin, 0.33 + 0.085 * nose),
            mouth_line: mix(eye_line, chin, 0.6 + 0.025 * nose + 0.022 * lip_length),
            chin,
            eye_offset: width * mix(0.37, 0.47, features.eye_spacing),
            nose_width: 0.115 * nose * mix(1.1, 0.92, features.nose_bridge) * (1.05 + 0.2 * nostrils),
            manly,
            childish,
            aged,
            nose_reach: 0.165 * nose * mix(0.85, 1.2, features.nose_bridge),
            nose_bridge: features.nose_bridge * (1.0 - 0.7 * childish),
            squareness: (features.jaw * 0.85 + 0.15 * manly + 0.2 * body.girth - 0.05).clamp(0.0, 1.1),
            cheeks: 0.13 * body.girth + 0.07 * childish - 0.01,
            ear_size: dice.between(0.84, 1.12) + 0.1 * aged + 0.05 * manly,
            jut,
            cheekbones,
            nose_tilt,
            ear_angle,
        }
    }

    /// A level slice: half its width, how far forward its middle is, and how far it reaches before and behind that.
    fn slice(&self, height: f32) -> [f32; 4] {
        if height >= 0.0 {
            let round = |power: f32| (1.0 - height.powf(power)).max(0.0).sqrt();
            return [self.width * round(2.0), 0.0, 0.88 * round(2.15), 0.95 * round(2.0)];
        }
        let down = (height / self.chin).min(1.0);
        let taper = |power: f32, edge: f32| (1.0 - down.powf(power)).max(0.0).powf(edge);
        let jaw = taper(mix(2.0, 3.4, self.squareness), mix(0.63, 0.48, self.squareness));
        let width =
            self.width * jaw * (1.0 - 0.05 * down + self.cheeks * bump(down - 0.55, 0.3) * ramp(0.0, 0.2, down));
        let hollow = bump(down - 0.22, 0.16) * ramp(0.0, 0.15, down) - bump(down - 0.58, 0.18);
        let width = width * (1.0 + 0.035 * self.cheekbones * hollow);
        let middle = 0.42 * down * down;
        let front = (0.88 - (0.12 - 0.05 * self.manly - 0.045 * self.jut) * down * down - middle) * taper(9.0, 0.5);
        [width, middle, front, (0.95 + middle * 0.3) * taper(2.0, 0.7)]
    }

    /// The head without its brow, lips and chin, at an azimuth in radians.
    pub fn smooth_point(&self, azimuth: f32, height: f32) -> Vec3 {
        let [width, middle, front, back] = self.slice(height);
        let (sin, cos) = azimuth.sin_cos();
        // The face is a wedge at the mouth, so that the mouth shows from the side.
        let wedge = mix(1.0, 1.2, ramp(-0.1, -0.6, height));
        if cos < 0.0 {
            return vec3(width * sin, height, middle + back * cos);
        }
        vec3(width * signed_power(sin, mix(1.0, wedge, cos)), height, middle + front * cos.powf(0.95 * wedge))
    }

    pub fn point(&self, azimuth: f32, height: f32) -> Vec3 {
        let point = self.smooth_point(azimuth, height);
        point
            + Vec3::Z
                * self.relief(point.x, height)
                * ramp(0.0, 0.6, azimuth.cos())
                * ramp(0.0, 0.06, height - self.chin)
    }

    /// The point of the face that is seen at `x` and `y` from the front.
    pub fn face_point(&self, x: f32, y: f32) -> Vec3 {
        let mut azimuth = 0.0;
        for step in 1..10 {
            let further = azimuth + FRAC_PI_2 / (1 << step) as f32;
            if self.smooth_point(further, y).x < x.abs() {
                azimuth = further;
            }
        }
        self.point(azimuth.copysign(x), y)
    }

    fn relief(&self, x: f32, y: f32) -> f32 {
        let brow = (0.012 + 0.03 * self.manly) * bump(y - self.eye_line - 0.3, 0.15);
        // The outer corners of the eyes are swept back, so that they show from the side.
        let sockets = -(0.04 + 0.035 * ramp(0.25, 0.65, x.abs())) * bump(y - self.eye_line, 0.22);
        let cheeks = (0.03 + 0.25 * self.cheeks) * bump(x.abs() - 0.52, 0.24) * bump(y - self.nose_line, 0.22);
        let muzzle = 0.078 * bump(x, 0.22) * bump(y - self.mouth_line - 0.03, 0.19);
        let lips = -0.022 * bump(y - self.mouth_line, 0.035) - 0.03 * bump(y - self.mouth_line + 0.16, 0.06);
        let chin = (mix(0.035, 0.09, self.squareness) + 0.025 * self.jut) * bump(y - self.chin - 0.13, 0.11);
        brow + sockets + cheeks + muzzle + (lips + chin) * bump(x, 0.3)
    }

    /// Returns the vertices that move with the jaw.
    pub fn model(&self, mesh: &mut Mesh, skin: Vec3) -> Vec<usize> {
        let face = Material { pattern: Pattern::Drawing, ..skin_in(FACE, skin) };
        // The shadow of a nose would only blotch the cheek.
        let [face, nose] = [face, Material { casts_shadow: false, ..face }].map(|material| mesh.add_material(material));
        let skull = self.model_skull(mesh, face);
        if self.detail > Detail::Far {
            self.model_nose(mesh, nose);
        }
        skull.collect()
    }

    fn model_skull(&self, mesh: &mut Mesh, face: MaterialId) -> std::ops::Range<usize> {
        let [above, below, front, back] =
            self.detail.pick([[11, 22, 28, 14], [5, 9, 12, 6], [3, 4, 6, 4], [2, 3, 4, 2]]);
        let plumpness = self.detail.pick([1.0, 1.0, 1.02, 1.06]);
        let above = steps(above).map(|share| (share * FRAC_PI_2).cos().max(0.0));
        let below = steps(below).skip(1).map(|share| self.chin * mix(share, (share * FRAC_PI_2).sin(), 0.85));
        let point = |height: f32, azimuth: f32| {
            let point = self.point(azimuth, height) * vec3(plumpness, 1.0, plumpness);
            (point, point.truncate())
        };
        let heights: Vec<_> = above.chain(below).collect();
        // Columns crowd towards the front, where the features are.
        let front = |height| {
            steps(front).map(|share| point(height, signed_power(share * 2.0 - 1.0, 1.25) * FRAC_PI_2)).collect()
        };
        let back =
            |height| steps(back).map(|share| (point(height, FRAC_PI_2 + share * PI).0, OFF_THE_DRAWING)).collect();
        let fronts: Vec<_> = heights.iter().copied().map(front).collect();
        let backs: Vec<_> = heights.iter().copied().map(back).collect();
        let added = mesh.loft(&fronts, false, Some(Vec3::ZERO), |_| face).start
            ..mesh.loft(&backs, false, Some(Vec3::ZERO), |_| face).end;
        // Shade falls as it would on an egg, in one clean curve.
        for vertex in &mut mesh.vertices[added.clone()] {
            let squash = mix(0.45, 0.9, ramp(0.3, 0.9, vertex.position.y));
            vertex.normal = (vertex.position * vec3(1.0, squash, 1.0) + vec3(0.0, 0.08, 0.1)).normalize();
        }
        added
    }

    fn model_nose(&self, mesh: &mut Mesh, face: MaterialId) {
        let (root, bridge) = (self.eye_line + 0.12, self.nose_bridge);
        // From root to base: how far it stands out, and how wide it is.
        let sections = [
            (0.0, vec2(-0.05, 0.45)),
            (0.25, vec2(mix(0.0, 0.36, bridge), 0.48)),
            (0.5, vec2(mix(0.2, 0.8, bridge), 0.6)),
            (0.7, vec2(mix(0.8, 0.98, bridge), 0.86)),
            (0.83, vec2(1.0, 1.05)),
            (0.94, vec2(mix(0.7, 0.86, bridge), 0.95)),
            (1.0, vec2(0.12, 0.55)),
        ];
        let row = |down: f32| {
            let height = mix(root, self.nose_line, down);
            let section = profile(&sections, down) * vec2(self.nose_reach, self.nose_width);
            let ground = self.smooth_point(0.0, height).z - 0.045 * bump(height - self.eye_line, 0.25) + 0.04 * down;
            let point = |share: f32| {
                let (sin, cos) = ((share - 0.5) * PI).sin_cos();
                let x = section.y * signed_power(sin, 1.1) * 1.1;
                let height = height + 0.035 * self.nose_tilt * cos * bump(down - 0.83, 0.2);
                (vec3(x, height, ground - 0.05 + (section.x + 0.05) * cos), vec2(x, height))
            };
            steps(self.detail.pick([10, 4, 2, 2])).map(point).collect()
        };
        let rough = &[0.25, 0.83, 1.0];
        let downs: &[f32] = self.detail.pick([
            &[0.0, 0.14, 0.28, 0.42, 0.55, 0.66, 0.75, 0.83, 0.9, 0.95, 0.985, 1.0],
            &[0.0, 0.42, 0.66, 0.83, 0.95, 1.0],
            rough,
            rough,
        ]);
        let rows: Vec<_> = downs.iter().copied().map(row).collect();
        let added = mesh.loft(&rows, false, Some(Vec3::ZERO), |_| face);
        for vertex in &mut mesh.vertices[added] {
            let flat = mix(0.25, 0.95, ramp(self.nose_line + 0.1, self.eye_line, vertex.position.y));
            vertex.normal = mix(vertex.normal, Vec3::Z, flat).normalize();
        }
    }

    /// The middle of the left ear.
    pub fn ear(&self) -> Vec3 {
        let height = self.eye_line - 0.16;
        vec3(self.slice(height)[0] + 0.02, height, 0.19)
    }

    pub fn model_ears(&self, mesh: &mut Mesh, skin: Vec3) {
        let Some(sides) = self.detail.pick([Some(18), Some(8), Some(5), None]) else { return };
        let outer = mesh.add_material(Material { casts_shadow: false, ..skin_in(EARS, skin) });
        let mut hollow = Material { casts_shadow: false, ..skin_in(EARS, skin * vec3(0.92, 0.76, 0.73)) };
        hollow.ink.weight = 0.0;
        let hollow = mesh.add_material(hollow);
        for side in SIDES {
            let first = mesh.blob(Vec3::ZERO, vec3(0.15, 0.205, 0.07), 1.0, sides, outer).start;
            if !self.detail.is_rough() {
                mesh.blob(vec3(side * 0.012, 0.0, 0.04), vec3(0.08, 0.12, 0.04), 1.0, sides / 2 + 1, hollow);
            }
            let turn = Quat::from_rotation_y(side * (0.8 - 0.3 * self.ear_angle)) * Quat::from_rotation_z(-side * 0.2);
            let place = self.ear() * vec3(side, 1.0, 1.0);
            mesh.transform(
                first..mesh.vertices.len(),
                Affine3A::from_scale_rotation_translation(Vec3::splat(self.ear_size), turn, place),
            );
        }
    }
}

/// Puts the vertices from `first` on, which are in head radii, on the figure's neck.
pub fn mount(form: &mut Form, first: usize, skeleton: &Skeleton) {
    let (vertices, centre, radius) = (first..form.mesh.vertices.len(), skeleton.head_centre, skeleton.head_radius);
    form.mesh
        .transform(vertices.clone(), Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(radius)));
    form.tie(vertices, |point| {
        // Hair that hangs behind the neck lies on the back, whichever way the head turns.
        let local = (point - centre) / radius;
        Tie::between(Bone::Head, Bone::Chest, 0.8 * ramp(-0.7, -1.9, local.y) * ramp(0.3, 0.0, local.z))
    });
}

/// How the chin drops as the mouth opens.
#[derive(Debug, Clone)]
pub struct Jaw {
    /// Vertices, and how far each moves at the widest, in head radii.
    shifts: Vec<(usize, Vec3)>,
    head_radius: f32,
}

impl Jaw {
    /// `vertices` must not have been mounted yet.
    pub fn new(mesh: &Mesh, vertices: Vec<usize>, head: &Head, head_radius: f32) -> Self {
        let shift = |index: usize| {
            let point = mesh.vertices[index].position;
            let (below, front) = (head.mouth_line - point.y, ramp(-0.2, 0.5, point.z));
            // The open mouth is a hollow, so that it shows in profile.
            let hollow = 0.05 * bump(point.x, 0.45) * bump(below - 0.04, 0.08);
            (index, vec3(0.0, -0.17 * ramp(-0.1, 0.16, below), -hollow - 0.03 * ramp(0.0, 0.3, below)) * front)
        };
        Self {
            shifts: vertices.into_iter().map(shift).filter(|(_, shift)| shift.length() > 1e-4).collect(),
            head_radius,
        }
    }

    /// Those that it moves.
    pub fn vertices(&self) -> impl Iterator<Item = usize> {
        self.shifts.iter().map(|&(index, _)| index)
    }

    pub fn open(&self, vertices: &mut [Vertex], jaw: f32) {
        let jaw = jaw.clamp(0.0, 1.2);
        for &(index, shift) in &self.shifts {
            vertices[index].position += shift * jaw * self.head_radius;
            vertices[index].uv += Vec2::Y * shift.y * jaw;
        }
    }
}
