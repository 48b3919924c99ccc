//! The words in which a writer asks for a shot or a transition.

use serde::{Deserialize, Serialize};

use crate::words::List;

/// One thing that can be asked of the camera, with the ways of asking.
///
/// A way is a pattern of words in a row: `push|move in`. `OWNER` stands for "Ada's" or "her".
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct CameraPhrase {
    /// A size of shot in the library.
    pub size: Option<String>,
    /// In place of that, for a shot of a prop.
    pub size_for_prop: Option<String>,
    pub angle: Option<CameraAngle>,
    pub movement: Option<CameraMove>,
    pub transition: Option<TransitionKind>,
    /// Where the camera is, against the pattern's `OWNER`.
    pub vantage: Option<Vantage>,
    pub subject: Need,
    /// It ends the shot that was asked for, and leaves the choice to the camera again.
    pub releases: bool,

    /// Patterns that can mean nothing else, however they are written.
    pub words: List,
    /// Patterns that count in capitals, or when they are all of a sentence.
    pub capitals: List,
    /// The same, but only where they are set off from what follows, as the "WIDE" of "WIDE EYES" is not.
    pub labels: List,
    /// Patterns that count after "we" or "the camera".
    pub verbs: List,
    /// The parts of a body, or its clothes, that a shot of this size is right for.
    pub shows: List,
}

/// How much a phrase depends on saying who or what the shot is of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    /// If it names nothing, it is of whatever the next sentence is about.
    #[default]
    Implied,
    /// If it names nothing, it is of the scene.
    Optional,
    /// If it names nothing that is there, it is only a way of telling the story: "we see that it is late".
    Incidental,
    /// If it names nothing that could be there, it is not for the camera at all: "ON SECOND THOUGHTS".
    Required,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Vantage {
    Eyes,
    Shoulder,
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

impl CameraMove {
    /// As a shot list has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pan => "pan",
            Self::Tilt => "tilt",
            Self::Track => "track",
            Self::PushIn => "push in",
            Self::PullBack => "pull back",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TransitionKind {
    Cut,
    Dissolve,
    FadeIn,
    FadeOut,
}
