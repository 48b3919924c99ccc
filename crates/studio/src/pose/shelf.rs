//! What the editor has to work with: the dials, and the poses to start from.

use std::sync::Arc;

use footlights::backstage::casting;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::dials::{Field, fields};
use super::notebook::Notebook;
use super::phrases::Phrases;
use super::sketch::{Arm, Sketch};
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskPoseShelf {}

#[derive(Serialize, TS)]
pub struct PoseShelf {
    fields: Vec<Field>,
    /// The user's, which can be changed.
    own: Vec<ShelvedPose>,
    /// The rest of the library's poses, and a key from each of its skills.
    poses: Vec<ShelvedPose>,
    skills: Vec<ShelvedPose>,
    arms: Vec<(String, Arm)>,
    /// That of someone who is only standing.
    hanging: Option<Arm>,
    fingers: Vec<String>,
}

#[derive(Serialize, TS)]
struct ShelvedPose {
    name: String,
    phrases: Vec<String>,
    sketch: Sketch,
}

impl Request for AskPoseShelf {
    type Reply = PoseShelf;

    fn answer(self, studio: &Arc<Studio>) -> Result<PoseShelf, Refusal> {
        let (library, own) = (super::library(studio)?, Notebook::poses(studio)?);
        let library = casting::entries(&library);
        let skills = library.skill.iter().filter_map(|(name, skill)| {
            let phrases = skill.example.as_deref().map(Phrases::of_example).unwrap_or_default();
            Some(ShelvedPose { name: name.clone(), phrases, sketch: Sketch::of_skill(skill, library)? })
        });
        let poses = library.pose.iter().filter(|(name, _)| !own.contains(name)).map(|(name, pose)| ShelvedPose {
            name: name.clone(),
            phrases: Vec::new(),
            sketch: Sketch::of_pose(pose, library),
        });
        let poses = poses.filter(|pose| !pose.sketch.is_empty()).collect();
        let (own, mut skills): (Vec<_>, Vec<_>) = skills.partition(|skill| own.contains(&skill.name));
        skills.retain(|skill| !skill.sketch.is_empty());
        Ok(PoseShelf {
            fields: fields(),
            own,
            poses,
            skills,
            arms: library.arm.iter().filter_map(|(name, arm)| Some((name.clone(), Arm::of(arm)?))).collect(),
            hanging: library.pose.get("standing").and_then(|pose| Arm::of(library.arm.get(pose.arm(true)?)?)),
            fingers: library.fingers.keys().cloned().collect(),
        })
    }
}
