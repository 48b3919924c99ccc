//! The shape of the trunk, on which skin and every layer of clothing are laid.
//!
//! Places are given as the wardrobe gives them, by azimuth and level, except that azimuths here are in radians.

use footlights_mesh::{Finish, Material};
use footlights_world::Body;
use glam::{Vec2, Vec3, vec3};

use super::detail::Detail;
use super::skinning::{Bone, Tie};
use crate::curve::{mix, profile, ramp, signed_power};
use crate::rig::Skeleton;

/// Ink groups: no line is drawn where one part of a group runs into another, as a hand into its wrist.
pub const FLESH: u8 = 1;
pub const FACE: u8 = 2;
pub const EARS: u8 = 3;
pub const HAIR: u8 = 4;

pub fn skin_in(group: u8, colour: Vec3) -> Material {
    let mut material = Material::new(colour, Finish::Skin);
    material.ink.group = group;
    material
}

/// How a layer lies on the trunk.
#[derive(Debug, Clone, Copy, Default)]
pub struct Fit {
    /// How far it is off the skin, in metres.
    pub ease: f32,
    /// As in [`Shell`](footlights_library::wardrobe::Shell).
    pub loose: f32,
    pub flare: f32,
    pub hoop: f32,
    pub folds: f32,
}

#[derive(Debug, Clone)]
pub struct Physique {
    pub skeleton: Skeleton,
    pub detail: Detail,
    /// 1 for a grown man of ordinary height; it scales buttons, cuffs and the like.
    pub scale: f32,
    pub knee_radius: f32,
    /// By level: half the width of the trunk, and how far it reaches to the front and to the back.
    sections: [(f32, Vec3); 10],
}

impl Physique {
    const WAIST: f32 = 0.36;
    const CHEST: f32 = 0.62;
    /// The number of folds round a skirt.
    const FOLDS: f32 = 9.0;

    pub fn of(body: &Body, detail: Detail) -> Self {
        let skeleton = Skeleton::of(body);
        let scale = (body.collar_height() / 1.3).powf(0.6);
        let (hip, waist, chest) = (skeleton.hip_girth, skeleton.waist_girth, skeleton.chest_girth);
        let curves = body.curves * (1.0 - body.childishness());
        let neck = mix(0.053, 0.041, body.curves) * scale * (1.0 + 0.35 * body.girth);
        let shoulder = skeleton.joints.arms[0].upper.x;
        let upper = mix(0.094, 0.082, curves) * scale * (1.0 + 0.3 * body.girth);
        let belly = 0.03 * body.girth;
        let sections = [
            (0.0, vec3(hip.x, hip.y * 0.96, hip.y * 1.04)),
            (
                0.17,
                vec3(
                    mix(hip.x, waist.x, 0.42 + 0.3 * body.girth),
                    mix(hip.y, waist.y, 0.6),
                    mix(hip.y, waist.y - belly, 0.45),
                ),
            ),
            (Self::WAIST, vec3(waist.x, waist.y, waist.y * 0.92 - belly)),
            (Self::CHEST, vec3(chest.x, chest.y - 0.004 * curves, upper * 1.04)),
            (0.78, vec3(shoulder * 1.04, mix(upper, chest.y, 0.3), upper)),
            (0.875, vec3(shoulder * 0.97, upper * 0.8, upper * 0.86)),
            (0.935, vec3(mix(neck, shoulder, 0.53), mix(neck, upper, 0.2), upper * 0.7)),
            (0.985, vec3(neck * 1.16, neck * 1.02, neck * 1.1)),
            (1.04, Vec3::splat(neck)),
            (1.25, Vec3::splat(neck)),
        ];
        let knee_radius = mix(0.05, 0.046, body.curves) * scale * (1.0 + 0.36 * body.girth);
        Self { skeleton, detail, scale, knee_radius, sections }
    }

    pub fn leg_length(&self) -> f32 {
        self.skeleton.joints.hips.y - self.skeleton.joints.legs[0].foot.y
    }

    fn span(&self, above_hips: bool) -> f32 {
        if above_hips { self.skeleton.joints.neck.y - self.skeleton.joints.hips.y } else { self.leg_length() }
    }

    pub fn level_at(&self, height: f32) -> f32 {
        let above = height - self.skeleton.joints.hips.y;
        above / self.span(above > 0.0)
    }

    /// Every layer has its rows at these levels, so that all bend alike and none pokes through another.
    pub fn levels(&self) -> &'static [f32] {
        self.detail.pick([
            &[
                1.25, 1.1, 1.04, 0.985, 0.96, 0.935, 0.905, 0.875, 0.83, 0.76, 0.69, 0.62, 0.52, 0.43, 0.35, 0.27,
                0.14, 0.0, -0.06, -0.13, -0.26, -0.4, -0.46, -0.5, -0.54, -0.6, -0.74, -0.88,
            ],
            &[1.25, 1.04, 0.985, 0.935, 0.875, 0.76, 0.62, 0.43, 0.27, 0.14, 0.0, -0.13, -0.4, -0.5, -0.6, -0.88],
            &[1.25, 0.985, 0.875, 0.62, 0.35, 0.0, -0.16, -0.5],
            &[1.25, 0.985, 0.86, 0.35, 0.0, -0.5],
        ])
    }

    /// How many columns go round the trunk.
    pub fn columns(&self) -> usize {
        self.detail.pick([30, 16, 10, 6])
    }

    /// A point on a layer, and its place in the cloth's pattern.
    pub fn surface(&self, azimuth: f32, level: f32, fit: Fit) -> (Vec3, Vec2) {
        // Where rows are few, a hem or a collar between two must lie on the flat of the cloth beneath it.
        let mut bands = self.levels().array_windows().filter(|_| self.detail < Detail::Full);
        let Some(&[above, below]) = bands.find(|&&[above, below]| below < level && level < above) else {
            return self.curved_surface(azimuth, level, fit);
        };
        let [upper, lower] = [above, below].map(|level| self.curved_surface(azimuth, level, fit));
        let share = (above - level) / (above - below);
        (mix(upper.0, lower.0, share), mix(upper.1, lower.1, share))
    }

    fn curved_surface(&self, azimuth: f32, level: f32, fit: Fit) -> (Vec3, Vec2) {
        let mut section = profile(&self.sections, level);
        if (0.0..Self::CHEST).contains(&level) {
            let straight = mix(self.sections[0].1, self.sections[3].1, level / Self::CHEST);
            section = mix(section, section.max(straight), fit.loose);
        }
        // Layers crowd together at the neck, so that a shirt's collar shows above a coat's.
        let ease = fit.ease * mix(1.0, 0.5, ramp(0.88, 1.0, level));
        let cone = (-level).max(0.0).powf(0.85);
        // A bell springs from the hips. Above them it could not be gathered when its wearer sits.
        let bell = 1.0 - (1.0 - (0.03 - level).clamp(0.0, 1.0)).powi(4);
        let flare = fit.flare * self.scale * mix(cone, bell, fit.hoop);
        let fold = (azimuth * Self::FOLDS + 1.2 * (azimuth * 2.0).sin()).cos();
        section += ease + flare * (1.0 + fit.folds * fold * mix(1.0, cone, fit.hoop));
        section *= self.detail.plumpness(self.columns());

        let (sin, cos) = azimuth.sin_cos();
        let depth = if cos > 0.0 { section.y } else { section.z };
        let height = self.skeleton.joints.hips.y + level * self.span(level > 0.0) + 0.6 * ease * ramp(0.8, 0.94, level);
        let point = vec3(section.x * signed_power(sin, 0.94), height, depth * signed_power(cos, 0.94));
        (point, Vec2::new(sin.asin() * (self.skeleton.hip_girth.x * 0.85 + flare), height))
    }

    /// What moves a point of the trunk, or of cloth that hangs from it, `ease` metres off the skin.
    pub fn tie(&self, point: Vec3, ease: f32) -> Tie {
        let level = self.level_at(point.y);
        let outwards = point.x.abs() / self.skeleton.joints.arms[0].upper.x;
        match level {
            ..-0.001 => Tie::Draped((ease * 1e3) as u8),
            ..0.3 => Tie::between(Bone::Hips, Bone::Spine, ramp(0.02, 0.3, level)),
            ..0.62 => Tie::between(Bone::Spine, Bone::Chest, ramp(0.3, 0.62, level)),
            ..1.02 => {
                let share = ramp(0.3, 0.9, outwards) * ramp(0.6, 0.82, level);
                Tie::between(Bone::Chest, Bone::Shoulder(usize::from(point.x < 0.0)), share)
            }
            ..1.1 => Tie::between(Bone::Chest, Bone::Neck, ramp(1.02, 1.1, level)),
            _ => Tie::between(Bone::Neck, Bone::Head, ramp(1.1, 1.22, level)),
        }
    }
}
