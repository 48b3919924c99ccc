//! Arms and legs, bare or in sleeves and trousers. A place on a limb is a share of its length, from the top.

use std::f32::consts::{FRAC_PI_2, TAU};

use footlights_library::wardrobe::Tube;
use footlights_mesh::MaterialId;
use glam::{Vec2, Vec3, vec3};

use super::body::Physique;
use super::skinning::{Bone, Form, Tie};
use crate::curve::{bump, mix, profile, ramp, steps};

const SIDES: [usize; 4] = [16, 8, 5, 4];
/// Where rings go: closest at the curve of the shoulder, and at the elbow or knee, which has the most bending to do.
const STATIONS: [&[f32]; 4] = [
    &[0.0, 0.05, 0.1, 0.15, 0.21, 0.28, 0.37, 0.44, 0.48, 0.51, 0.54, 0.58, 0.66, 0.76, 0.86, 0.94, 1.0, 1.05],
    &[0.0, 0.13, 0.28, 0.44, 0.51, 0.58, 0.76, 0.94],
    &[0.0, 0.44, 0.58],
    &[0.0, 0.51],
];

#[derive(Debug, Clone, Copy)]
pub enum Limb {
    Arm,
    Leg,
}

/// A sleeve or trouser leg, as it is to be made up.
pub struct Covering<'a> {
    pub cut: &'a Tube,
    pub ease: f32,
    pub cloth: MaterialId,
    pub cuff: MaterialId,
    /// Turns the pattern, so that its stripes go round the limb.
    pub hooped: bool,
}

/// A ring of a limb: how far down it is, and its radius.
type Ring = (f32, f32);

impl Limb {
    /// The radius of the bare limb.
    pub fn radius(self, physique: &Physique, along: f32) -> f32 {
        let skeleton = &physique.skeleton;
        match self {
            Self::Arm => {
                let (arm, wrist) = (skeleton.arm_radius, skeleton.hand_length * 0.14);
                let table = [(0.0, 0.98), (0.2, 0.96), (0.5, 0.79), (0.65, 0.83)].map(|(at, share)| (at, arm * share));
                profile(&[table[0], table[1], table[2], table[3], (0.95, wrist), (1.05, wrist * 0.95)], along)
            }
            Self::Leg => {
                let (thigh, knee) = (skeleton.hip_girth.x * 0.47, physique.knee_radius);
                let ankle = 0.029 * physique.scale;
                let table = [(0.0, thigh), (0.15, thigh), (0.5, knee * 0.92), (0.66, knee * 0.95), (0.94, ankle)];
                profile(&table, along)
            }
        }
    }

    /// The radius of cloth that falls straight, whatever the limb does inside it.
    pub fn clothed_radius(self, physique: &Physique, along: f32) -> f32 {
        let (top, end) = (self.radius(physique, 0.1), self.radius(physique, 0.5));
        let straight =
            if along < 0.5 { mix(top, end * 1.08, along * 2.0) } else { end * mix(1.08, 0.86, along * 2.0 - 1.0) };
        straight.max(self.radius(physique, along))
    }

    /// Models both limbs in skin or stocking, from `start` to the end.
    pub fn bare(self, form: &mut Form, physique: &Physique, start: f32, material: MaterialId) {
        let rings: Vec<_> =
            stations(physique, start, 1.05).map(|along| (along, self.radius(physique, along))).collect();
        self.turn(form, physique, &self.capped(physique, rings), false, material);
    }

    /// Models a covering on both limbs, leaving out what is hidden above `start`.
    pub fn cover(self, form: &mut Form, physique: &Physique, start: f32, covering: &Covering) {
        let Covering { cut, ease, .. } = *covering;
        let plain = |along: f32| self.clothed_radius(physique, along) + ease + cut.bell * ramp(0.3, 1.1, along);
        let radius = |along: f32| plain(along) + cut.puff * physique.scale * bump(along - 0.13, 0.15);
        let (cuff, end) = (cut.length - cut.cuff, cut.length);
        let closing = (end, self.radius(physique, end) * 0.8);

        if start < cuff {
            let mut rings: Vec<_> = stations(physique, start, cuff).map(|along| (along, radius(along))).collect();
            let hem = [(cuff + 0.004, radius(cuff) - 0.002), (cuff, closing.1)];
            rings.extend(&hem[physique.detail.pick([0, 1, 2, 2])..]);
            self.turn(form, physique, &self.capped(physique, rings), covering.hooped, covering.cloth);
        }
        if cut.cuff > 0.0 {
            let radius = plain(end) - 0.002;
            let rings = [(cuff - 0.01, radius), (end - 0.004, radius), (end, radius - 0.002), closing];
            self.turn(form, physique, &rings[..physique.detail.pick([4, 4, 2, 2])], false, covering.cuff);
        }
    }

    /// Rounds off the top, about the joint, so that it looks the same however the limb is raised.
    fn capped(self, physique: &Physique, rings: Vec<Ring>) -> Vec<Ring> {
        let Some(&(0.0, radius)) = rings.first() else { return rings };
        let (top, end) = self.ends(physique, 0);
        let bands = physique.detail.pick([6, 3, 2, 1]);
        let dome = steps(bands).take(bands).map(|share| {
            let (sin, cos) = (share * FRAC_PI_2).sin_cos();
            (-0.96 * radius * cos / (top.y - end.y), radius * sin)
        });
        dome.chain(rings).collect()
    }

    /// Lofts rings about the limb on each side.
    pub fn turn(self, form: &mut Form, physique: &Physique, rings: &[Ring], hooped: bool, material: MaterialId) {
        let sides = physique.detail.pick(SIDES);
        let plumpness = physique.detail.plumpness(sides);
        for side in 0..2 {
            let (top, end) = self.ends(physique, side);
            let point = |(along, radius): Ring, share: f32| {
                let (sin, cos) = (share * TAU).sin_cos();
                let point = mix(top, end, along) + vec3(sin, 0.0, cos) * radius * plumpness;
                let uv = Vec2::new(sin.asin() * radius, point.y);
                (point, if hooped { Vec2::new(uv.y, uv.x) } else { uv })
            };
            let row = |&ring: &Ring| steps(sides).skip(1).map(|share| point(ring, share)).collect();
            let rows: Vec<_> = rings.iter().map(row).collect();
            let added = form.mesh.loft(&rows, true, None, |_| material);
            form.tie(added, |point| self.tie(side, (top.y - point.y) / (top.y - end.y)));
        }
    }

    fn ends(self, physique: &Physique, side: usize) -> (Vec3, Vec3) {
        let joints = &physique.skeleton.joints;
        match self {
            Self::Arm => (joints.arms[side].upper, joints.arms[side].hand),
            Self::Leg => (joints.legs[side].upper, joints.legs[side].foot),
        }
    }

    fn tie(self, side: usize, along: f32) -> Tie {
        match (self, along) {
            (Self::Arm, ..0.62) => Tie::between(Bone::UpperArm(side), Bone::Forearm(side), ramp(0.43, 0.61, along)),
            (Self::Arm, ..0.97) => Tie::between(Bone::Forearm(side), Bone::Wrist(side), ramp(0.6, 0.97, along)),
            (Self::Arm, _) => Tie::between(Bone::Wrist(side), Bone::Hand(side), ramp(0.96, 1.04, along)),
            (Self::Leg, ..0.9) => Tie::between(Bone::Thigh(side), Bone::Shin(side), ramp(0.42, 0.58, along)),
            (Self::Leg, _) => Tie::between(Bone::Shin(side), Bone::Foot(side), ramp(0.95, 1.05, along)),
        }
    }
}

fn stations(physique: &Physique, start: f32, end: f32) -> impl Iterator<Item = f32> {
    let between =
        physique.detail.pick(STATIONS).iter().copied().filter(move |&along| along > start + 0.01 && along < end - 0.01);
    [start].into_iter().chain(between).chain([end])
}
