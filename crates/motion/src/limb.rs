//! Two-bone inverse kinematics, for arms and legs.

use footlights_figure::rig::Skeleton;
use glam::{Mat3, Quat, Vec3};

/// The lengths of two bones that hang straight down at rest, and are hinged about `x`.
#[derive(Debug, Clone, Copy)]
pub struct Limb {
    pub upper: f32,
    pub lower: f32,
}

/// A limb in place, measured from its root.
#[derive(Debug, Clone, Copy)]
pub struct Bent {
    pub middle: Vec3,
    pub end: Vec3,
    pub upper: Quat,
    pub lower: Quat,
}

impl Limb {
    pub fn leg(skeleton: &Skeleton) -> Self {
        let leg = skeleton.joints.legs[0];
        Self { upper: leg.upper.distance(leg.lower), lower: leg.lower.distance(leg.foot) }
    }

    pub fn arm(skeleton: &Skeleton) -> Self {
        let arm = skeleton.joints.arms[0];
        Self { upper: arm.upper.distance(arm.lower), lower: arm.lower.distance(arm.hand) }
    }

    pub fn length(self) -> f32 {
        self.upper + self.lower
    }

    /// Bends the limb so that its end is as near to `goal` as it can be, with its `x` axis as near to `hinge` as it
    /// can be. `jut` is 1 if the middle joint goes forward, as a knee does, and -1 if it goes back.
    pub fn bend(self, goal: Vec3, hinge: Vec3, jut: f32) -> Bent {
        let along = goal.normalize_or(Vec3::NEG_Y);
        let folded = (self.upper - self.lower).abs() + 0.1 * self.length();
        let span = goal.length().max(folded).min(self.length()).max(1e-6);
        let hinge = hinge.reject_from_normalized(along).try_normalize().unwrap_or(along.any_orthonormal_vector());

        let down = (self.upper.powi(2) - self.lower.powi(2) + span * span) / (2.0 * span);
        let out = (self.upper.powi(2) - down * down).max(0.0).sqrt();
        // A true joint snaps straight in the last millimetre of its reach. Bones that give a little do not.
        let out = out * (out / (0.32 * self.upper).max(1e-6)).tanh();
        let (middle, end) = (along * down + along.cross(hinge) * out * jut, along * span);
        let pointing = |bone: Vec3| {
            let up = -bone.normalize_or(along);
            Quat::from_mat3(&Mat3::from_cols(hinge, up, hinge.cross(up))).normalize()
        };
        Bent { middle, end, upper: pointing(middle), lower: pointing(end - middle) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEG: Limb = Limb { upper: 0.4, lower: 0.3 };

    #[test]
    fn a_knee_goes_forward_and_the_bones_keep_their_lengths() {
        let goal = Vec3::new(0.1, -0.5, 0.0);
        let bent = LEG.bend(goal, Vec3::X, 1.0);
        assert!(bent.middle.z > 0.1);
        assert!((bent.upper * Vec3::NEG_Y * 0.4).abs_diff_eq(bent.middle, 0.015));
        assert!((bent.middle + bent.lower * Vec3::NEG_Y * 0.3).abs_diff_eq(goal, 0.015));
    }

    #[test]
    fn a_goal_at_the_root_along_the_hinge_or_out_of_reach_still_gives_a_limb() {
        for limb in [LEG, Limb { upper: 0.0, lower: 0.0 }] {
            for goal in [Vec3::ZERO, Vec3::X * 0.5, Vec3::Y * 9.0] {
                let bent = limb.bend(goal, Vec3::X, -1.0);
                assert!(bent.upper.is_normalized() && bent.lower.is_normalized());
                assert!(bent.end.length() < limb.length() + 1e-5);
            }
        }
    }
}
