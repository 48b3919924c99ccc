//! A pose as the page holds it.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::skill::{ArmPose, Landmark, PartialPose, Skill};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::dials::fields;

/// What it does not give is no part of it, and is left to whatever else the actor is doing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "PoseSketch")]
pub struct Sketch {
    /// By the keys of their fields.
    pub numbers: BTreeMap<String, Vec<f32>>,
    /// The leading arm, and the other.
    pub arms: [Option<Arm>; 2],
    /// How long it takes to go into it and come out.
    pub seconds: f32,
    /// For how many seconds it is kept, if the actor has nothing else to do.
    pub hold: f32,
}

/// Its fields are those of an arm pose in the library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "PoseArm")]
pub struct Arm {
    pub from: Anchor,
    pub at: [f32; 3],
    pub palm: [f32; 3],
    pub along: Option<[f32; 3]>,
    pub elbow: f32,
    pub fingers: String,
}

/// The landmarks that are on one's own body. A request that names any other is refused, as it would need a target.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "PoseAnchor")]
pub enum Anchor {
    Plumb,
    Shoulder,
    Breast,
    Belly,
    Hip,
    Back,
    Thigh,
    Face,
}

impl Sketch {
    pub fn of_pose(pose: &PartialPose, library: &Library) -> Self {
        let like = pose.like.as_ref().and_then(|name| library.pose.get(name));
        let mut numbers = BTreeMap::new();
        for field in fields() {
            let under = like.map_or_else(|| vec![0.0; field.dials.len()], field.read);
            let sum: Vec<_> = (field.read)(pose).into_iter().zip(under).map(|(own, under)| own + under).collect();
            if sum.iter().any(|&number| number != 0.0) {
                numbers.insert(field.key, sum);
            }
        }
        let arm = |is_leading| {
            let arm = Arm::of(library.arm.get(pose.arm(is_leading).or_else(|| like?.arm(is_leading))?)?)?;
            Some(Arm { at: (glam::Vec3::from(arm.at) + pose.nudge_of(is_leading)).into(), ..arm })
        };
        Self { numbers, arms: [true, false].map(arm), seconds: 2.0, hold: 3.0 }
    }

    /// The key that shows most of what a skill is.
    pub fn of_skill(skill: &Skill, library: &Library) -> Option<Self> {
        let height = skill.hold.map_or(skill.contact, |hold| hold.at);
        let (_, key) =
            skill.keys.iter().min_by(|one, other| (one.0 - height).abs().total_cmp(&(other.0 - height).abs()))?;
        let seconds = if skill.speed.is_some() { 2.0 } else { skill.seconds };
        Some(Self { seconds, hold: skill.hold.map_or(0.0, |hold| hold.seconds), ..Self::of_pose(key, library) })
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.values().flatten().all(|&number| number == 0.0) && self.arms.iter().all(Option::is_none)
    }
}

impl Arm {
    /// There is none for a hand that is placed by something other than its own body.
    pub fn of(arm: &ArmPose) -> Option<Self> {
        let from = match arm.from {
            Landmark::Plumb | Landmark::Aim => Anchor::Plumb,
            Landmark::Shoulder => Anchor::Shoulder,
            Landmark::Breast => Anchor::Breast,
            Landmark::Belly => Anchor::Belly,
            Landmark::Hip => Anchor::Hip,
            Landmark::Back => Anchor::Back,
            Landmark::Thigh => Anchor::Thigh,
            Landmark::Face => Anchor::Face,
            Landmark::Held | Landmark::Target | Landmark::Between | Landmark::Partner | Landmark::Cheek => return None,
        };
        let (at, palm, along) = (arm.at.into(), arm.palm.into(), arm.along.map(Into::into));
        Some(Self { from, at, palm, along, elbow: arm.elbow, fingers: arm.fingers.clone() })
    }
}
