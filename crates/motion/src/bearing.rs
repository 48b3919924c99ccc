//! The sum of the partial poses that a body is in, for all but its arms.

use std::ops::AddAssign;

use footlights_library::Library;
use footlights_library::feeling::Expression;
use footlights_library::skill::PartialPose;
use glam::{Quat, Vec2, Vec3};

/// The parts are those of a [`PartialPose`], with "out" always to the left.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bearing {
    pub hips: Vec3,
    pub pelvis: Vec3,
    pub trunk: Vec3,
    pub head: Vec3,
    pub shoulders: Vec2,
    pub tiptoe: f32,
    pub heave: f32,
    pub tremor: f32,
    pub talk: f32,
    pub still: f32,
    pub level: f32,
    pub away: f32,
    pub watch: f32,
    pub stoop: f32,
    pub eyes: Vec2,
    pub face: Expression,
}

impl Bearing {
    /// `side` is 1 if the left hand leads, and -1 if the right does.
    pub fn of(pose: &PartialPose, side: f32, library: &Library) -> Self {
        let mut bearing = Self::alone(pose, side);
        if let Some(like) = pose.like.as_ref().and_then(|name| library.pose.get(name)) {
            bearing += Self::alone(like, side);
        }
        bearing
    }

    pub fn scaled(&self, by: f32) -> Self {
        Self::default().plus(self, by)
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        self.scaled(1.0 - share).plus(other, share)
    }

    fn plus(&self, other: &Self, share: f32) -> Self {
        Self {
            hips: self.hips + other.hips * share,
            pelvis: self.pelvis + other.pelvis * share,
            trunk: self.trunk + other.trunk * share,
            head: self.head + other.head * share,
            shoulders: self.shoulders + other.shoulders * share,
            tiptoe: self.tiptoe + other.tiptoe * share,
            tremor: self.tremor + other.tremor * share,
            talk: self.talk + other.talk * share,
            still: self.still + other.still * share,
            level: self.level + other.level * share,
            heave: self.heave + other.heave * share,
            away: self.away + other.away * share,
            watch: self.watch + other.watch * share,
            stoop: self.stoop + other.stoop * share,
            eyes: self.eyes + other.eyes * share,
            face: self.face.plus(&other.face, share),
        }
    }

    fn alone(pose: &PartialPose, side: f32) -> Self {
        // The hips go back as the body bends, to keep its weight over the feet.
        let balance = Vec3::NEG_Z * 0.2 * pose.hinge.to_radians().sin();
        let mirror = Vec3::new(1.0, side, side);
        Self {
            hips: pose.hips * Vec3::new(side, 1.0, 1.0) + balance,
            pelvis: Vec3::new(pose.hinge, pose.swivel * side, 0.0),
            trunk: pose.trunk * mirror,
            head: pose.head * mirror,
            shoulders: pose.shoulders,
            heave: pose.heave,
            tiptoe: pose.tiptoe,
            tremor: pose.tremor,
            talk: pose.talk,
            still: pose.still,
            level: pose.level,
            away: pose.away,
            watch: pose.watch,
            stoop: pose.stoop,
            eyes: pose.eyes * Vec2::new(side, 1.0),
            face: Expression {
                smirk: pose.face.smirk * side,
                brow_skew: pose.face.brow_skew * side,
                wink: pose.face.wink * side,
                ..pose.face
            },
        }
    }
}

impl AddAssign for Bearing {
    fn add_assign(&mut self, other: Self) {
        *self = self.plus(&other, 1.0);
    }
}

/// The rotation for a turn given in degrees: forward, round to the left, and sideways to the left.
pub fn rotation(turn: Vec3) -> Quat {
    let [forward, round, sideways] = turn.to_array().map(f32::to_radians);
    Quat::from_rotation_y(round) * Quat::from_rotation_x(forward) * Quat::from_rotation_z(-sideways)
}
