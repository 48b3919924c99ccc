//! Carries the feet from each footfall to the next.

use std::f32::consts::{PI, TAU};

use footlights_figure::rig::Skeleton;
use footlights_world::Time;
use glam::{FloatExt, Quat, Vec3};

use crate::footfalls::Footfall;
use crate::timeline::{ease, ramp, since, swell};

/// Degrees that a foot is tipped as it leaves the floor, and as it meets it, in a full stride.
const TOE_OFF: f32 = 42.0;
const HEEL_STRIKE: f32 = 20.0;

#[derive(Debug, Clone, Copy)]
pub struct Foot {
    pub ankle: Vec3,
    pub rotation: Quat,
    /// Where it would be if it were put down flat.
    pub over: Vec3,
    pub yaw: f32,
    /// From 0, when it bears weight, to 1 in the middle of a step.
    pub swinging: f32,
}

impl Foot {
    /// `falls` are this foot's, and there is at least one. `tiptoe` raises the heel by so many degrees.
    pub fn at(falls: &[Footfall], skeleton: &Skeleton, tiptoe: f32, time: Time) -> Self {
        let index = falls.partition_point(|fall| fall.lift <= time).saturating_sub(1);
        let (from, fall) = (falls[index.saturating_sub(1)].to, &falls[index]);
        let share = time.share_of(fall.lift, fall.land);
        let yaw = from.yaw + ((fall.to.yaw - from.yaw + PI).rem_euclid(TAU) - PI) * ease(share);
        // It rises before it travels and travels before it falls, so as to clear the edge of a bed.
        let risen = if fall.to.at.y > from.at.y { ramp(share, 0.0, 0.7) } else { ramp(share, 0.3, 1.0) };
        let over = from.at.lerp(fall.to.at, ease(share)).with_y(from.at.y.lerp(fall.to.at.y, risen));

        let neighbours = &falls[index.saturating_sub(1)..falls.len().min(index + 2)];
        let rolling: f32 = neighbours.iter().map(|fall| roll(fall, time)).sum();
        let pitch = from.pitch.lerp(fall.to.pitch, ease(share)) + rolling * (1.0 - tiptoe / 70.0) + tiptoe;
        let pivot = Vec3::Z * if pitch > 0.0 { skeleton.toe * 0.9 } else { -skeleton.heel * 0.9 };
        let (turn, tip) = (Quat::from_rotation_y(yaw), Quat::from_rotation_x(pitch.to_radians()));
        let ankle = pivot + tip * (Vec3::Y * skeleton.joints.legs[0].foot.y - pivot);
        let carried = Vec3::Y * fall.clearance * swell(share, 0.0, 0.38, 1.0);
        Self {
            ankle: over + carried + turn * ankle,
            rotation: turn * tip,
            over,
            yaw,
            swinging: swell(share, 0.0, 0.5, 1.0),
        }
    }
}

/// The heel rises before a foot is lifted, and the toe comes down after it has landed.
fn roll(fall: &Footfall, time: Time) -> f32 {
    let share = since(fall.lift, time) / since(fall.lift, fall.land).max(0.01);
    fall.roll * (TOE_OFF * swell(share, -0.6, 0.18, 0.85) - HEEL_STRIKE * swell(share, 0.55, 0.95, 1.35))
}
