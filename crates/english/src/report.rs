//! What was understood, in the shape that `footlights read --json` prints.

use std::fmt;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{
    CameraAngle, CameraCue, CameraMove, CameraOrder, Framing, Intent, Reference, Request, TransitionKind,
};
use serde::Serialize;

use crate::Reading;

/// One cue with all its words.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SpeechReport {
    /// The first speaker of a joint cue.
    pub speaker: String,
    /// The line of the cue, from 1.
    pub line: u32,
    /// Where it is in the text, which in BML is not in the order of the lines.
    #[serde(skip)]
    pub offset: u32,
    /// Without the directions inside it.
    pub text: String,
    /// Who is on stage when the speech starts.
    pub present: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct DirectionReport {
    pub line: u32,
    pub end_line: u32,
    #[serde(skip)]
    pub offset: u32,
    pub text: String,
    /// What the text asks for, in order, with an entry for each actor.
    pub actions: Vec<ActionReport>,
    /// What it asks of the camera.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub camera: Vec<CameraReport>,
    /// The parts that were not understood.
    pub unread: Vec<String>,
    /// The words in those parts that are not in the vocabulary.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<UnknownWord>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct UnknownWord {
    /// As it is written.
    pub word: String,
    /// A known word or name that is one slip of the pen away.
    pub nearest: Option<String>,
}

/// How many of a script's directions were understood.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub directions: usize,
    /// Those with no part unread.
    pub understood: usize,
}

impl Tally {
    /// From 0 to 1; `None` for a script with no directions.
    pub fn share(self) -> Option<f32> {
        (self.directions > 0).then(|| self.understood as f32 / self.directions as f32)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ActionReport {
    /// A pause or a cue has none.
    pub actor: Option<String>,
    pub kind: Kind,
    /// The name of a role, or the words for a thing or a place.
    pub target: Option<String>,
    /// Who is given the thing, or where it is put.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The move or the turn is away from the target.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub away: bool,
}

/// A shot or a transition. One that says nothing leaves the choice to the camera again.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct CameraReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub transition: Option<TransitionKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<CameraAngle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub movement: Option<CameraMove>,
    /// The names of roles and groups, and the nouns for things.
    pub subjects: Vec<String>,
    /// The role whose eyes it is seen through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewer: Option<String>,
    /// The role whose shoulder it is seen over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shoulder: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
}

impl CameraReport {
    pub fn of(cue: &CameraCue) -> Self {
        let name = |subject: Reference| match subject {
            Reference::Person(name) => Some(name),
            Reference::Group(group) => Some(group.name),
            Reference::Thing(thing) => Some(thing.noun),
            _ => None,
        };
        let transition = if let CameraOrder::Transition(kind) = cue.order { Some(kind) } else { None };
        let Framing { size, subjects, viewer, shoulder, angle, movement, picture, .. } =
            cue.framing().cloned().unwrap_or_default();
        let subjects = subjects.into_iter().filter_map(name).collect();
        Self { transition, size, angle, movement, subjects, viewer, shoulder, picture }
    }
}

impl fmt::Display for CameraReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let transition = self.transition.map(|kind| match kind {
            TransitionKind::Cut => "cut",
            TransitionKind::Dissolve => "dissolve",
            TransitionKind::FadeIn => "fade in",
            TransitionKind::FadeOut => "fade out",
        });
        let movement = self.movement.map(CameraMove::name);
        let parts = [
            transition.or(movement).map(str::to_owned),
            self.size.clone().filter(|_| self.shoulder.is_none()),
            self.angle.map(|angle| format!("{angle:?} angle").to_lowercase()),
            self.viewer.as_ref().map(|viewer| format!("as {viewer} sees it")),
            self.shoulder.as_ref().map(|role| format!("over the shoulder of {role}")),
            (!self.subjects.is_empty()).then(|| format!("on {}", self.subjects.join(" and "))),
            self.picture.as_ref().map(|file| format!("the picture {file}")),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        if parts.is_empty() { out.write_str("a shot of its own choosing") } else { out.write_str(&parts.join(", ")) }
    }
}

impl Reading {
    /// Whether one of its intents is something that a direction has someone do, be it understood or not.
    pub fn is_directed_action(&self, intent: &Intent, library: &Library) -> bool {
        match &intent.request {
            Request::Act(act) => {
                let kind = library.action.get(&act.action).map(|action| action.kind);
                !act.words.is_empty() && !matches!(kind, Some(Kind::Pause | Kind::Cue | Kind::Manner))
            }
            Request::Ensemble(ensemble) => !ensemble.words.is_empty(),
            // A title is shown as a caption because it is one.
            Request::Caption(_) => {
                let begun = self.directions.partition_point(|direction| direction.line <= intent.origin.line);
                self.directions[..begun].last().is_some_and(|direction| intent.origin.line <= direction.end_line)
            }
            _ => false,
        }
    }
}
