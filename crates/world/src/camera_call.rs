//! What a writer or a director asks of the camera, which overrules what it would choose.

use serde::{Deserialize, Serialize};

use crate::{Origin, PersonId, Target, Time};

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
    /// As they were written.
    pub words: String,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CameraAngle {
    Low,
    High,
    Overhead,
    Tilted,
    /// From the other side of those in the shot before.
    Reverse,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CameraMove {
    Pan,
    Tilt,
    Track,
    PushIn,
    PullBack,
}

/// How the picture changes at a moment. There is a new shot from then on.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Transition {
    /// At the length of its scene, it leads into the next.
    pub at: Time,
    pub kind: TransitionKind,
    pub origin: Origin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TransitionKind {
    Cut,
    Dissolve,
    FadeIn,
    FadeOut,
}
