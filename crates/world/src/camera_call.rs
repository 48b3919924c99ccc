//! What a writer or a director asks of the camera, which overrules what it would choose.

pub use footlights_library::camera_phrase::{CameraAngle, CameraMove, TransitionKind};
use serde::{Deserialize, Serialize};

use crate::{Footprint, Origin, PersonId, Reference, Spot, Target, Time};

/// A shot that was asked for. Whatever it leaves unsaid is for the camera to choose. Calls never overlap.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CameraCall {
    pub start: Time,
    pub end: Time,
    /// A size of shot in the library.
    pub size: Option<String>,
    /// Who or what it is of, the chief first.
    pub subjects: Vec<Target>,
    /// Whose eyes it is seen through.
    pub viewer: Option<PersonId>,
    pub angle: Option<CameraAngle>,
    /// How the camera comes to it from the shot before, or moves during it.
    pub movement: Option<CameraMove>,
    /// The file of an author's own picture, which is shown in place of the scene.
    pub picture: Option<String>,
    /// Where the director has put the camera.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eye: Option<Spot>,
    /// As they were written.
    pub words: String,
    pub origin: Origin,
}

/// How the picture changes at a moment. There is a new shot from then on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    /// At the length of its scene, it leads into the next. A fade out ends then, and the others begin.
    pub at: Time,
    pub kind: TransitionKind,
    pub origin: Origin,
}

impl Transition {
    /// How long a dissolve takes.
    pub const DISSOLVE: Time = Time::millis(1000);
}

/// Something that is asked of the camera, before the stage has found its subjects or its time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CameraCue {
    pub order: CameraOrder,
    pub origin: Origin,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CameraOrder {
    Shot(Box<Framing>),
    /// The camera may choose for itself again.
    Release,
    Transition(TransitionKind),
}

/// A [`CameraCall`] with descriptions in place of people and things.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Framing {
    pub size: Option<String>,
    pub subjects: Vec<Reference>,
    /// The name of the role whose eyes it is seen through.
    pub viewer: Option<String>,
    /// The name of the role whose shoulder it is seen over.
    pub shoulder: Option<String>,
    pub angle: Option<CameraAngle>,
    pub movement: Option<CameraMove>,
    pub picture: Option<String>,
    /// Where the director has put the camera.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eye: Option<Spot>,
    pub words: String,
    /// For one that the director has pinned to a line, in place of any that the script has there.
    pub pinned: Option<Pinning>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pinning {
    /// How many letters and figures of a speech are spoken before the word that the shot starts on.
    pub letters: usize,
    /// For how many more speeches it lasts.
    pub hold: u32,
}

impl CameraCue {
    pub fn framing(&self) -> Option<&Framing> {
        if let CameraOrder::Shot(framing) = &self.order { Some(framing) } else { None }
    }
}

/// A part of the set that is taken away for one shot: all that is within a box, but for the floor.
#[derive(Debug, Clone, PartialEq)]
pub struct Struck {
    /// What a writer would call it.
    pub name: String,
    pub ground: Footprint,
    pub heights: std::ops::Range<f32>,
}

impl Struck {
    pub fn holds(&self, spot: Spot) -> bool {
        self.heights.contains(&spot.z) && self.ground.distance(spot.truncate()) <= 0.0
    }
}
