//! People in numbers: what a group is asked to do, what befalls a scene, and the record of both.

use footlights_library::Library;
use serde::{Deserialize, Serialize};

use crate::{Goal, Manner, Origin, PersonId, Point, Reference, Time, Timing};

/// The most people that a scene may have.
pub const MOST_PEOPLE: usize = 2000;

/// The group of those who are there only to make a place busy. No sentence directs them.
pub const PASSERS_BY: &str = "Passers-by";

/// Who is in a group at one point of the script. The text settles that, so the stage keeps no roll of its own.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// "Group1".
    pub name: String,
    /// The names of roles. A named character may be among them.
    pub members: Vec<String>,
}

/// What a group is asked to do. It takes each member from whatever they were doing with any other group.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ensemble {
    pub group: Group,
    pub doing: Doing,
    /// Whom or what it is done with, to or for: those who are cheered, chased, fled from or chatted with.
    pub partner: Option<Reference>,
    pub from: Option<Site>,
    /// Where it ends; or, for what is done in one place, where that is.
    pub to: Option<Site>,
    pub route: Route,
    /// How many metres those who follow keep from their leader, where the text tells.
    #[serde(default)]
    pub distance: Option<f32>,
    /// Where they keep, in degrees from the way that the leader faces: 90 is on the leader's left, and 180 behind.
    #[serde(default)]
    pub angle: Option<f32>,
    pub manner: Manner,
    /// "Are cheering" goes on until they have something else to do, whereas "cheer" is soon over.
    pub is_lasting: bool,
    /// The clause as written, to be shown if it cannot be acted.
    pub words: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doing {
    /// A behaviour in the library.
    Together(String),
    /// An action in the library, which each does where they are: "the boys laugh", "all kneel".
    Severally(String),
}

/// A place, told by what is at it. A region of the set is a mark, and so a [`Reference::Thing`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Site {
    /// At, in, beside, behind or in front of.
    By(Goal),
    Near(Reference),
    Around(Reference),
    Between(Reference, Reference),
}

/// Whether a group comes on or goes off in doing something.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    #[default]
    Within,
    On,
    Off,
    /// On at one side, and off at another.
    Past,
}

/// Something that befalls the scene.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Befalling {
    /// An event in the library.
    pub event: String,
    pub site: Option<Site>,
    /// It is the end of it that is told: "the rain stops", "the train leaves".
    pub is_over: bool,
    pub words: String,
}

/// The record of one thing that a group did. Its members' steps have the same origin.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Situation {
    pub group: String,
    pub members: Vec<PersonId>,
    pub doing: Doing,
    /// What the writer would call the partner, the place that it starts from and the place that it ends at.
    pub partner: Option<String>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub route: Route,
    /// The middle of the ground that it ends on, and the radius of that.
    pub centre: Point,
    pub radius: f32,
    /// How it was cued.
    pub timing: Timing,
    pub start: Time,
    /// When most of the group were in their places.
    pub arrived: Time,
    /// When the last of them had left off, or the scene ended.
    pub end: Time,
    pub origin: Origin,
    /// A sentence for the writer.
    pub why: String,
}

/// The record of something that befell the scene. It comes on from `start`, and passes off from `end`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Incident {
    /// An event in the library.
    pub event: String,
    pub at: Point,
    pub timing: Timing,
    pub start: Time,
    pub end: Time,
    pub origin: Origin,
}

impl Ensemble {
    /// With no partner, place or manner.
    pub fn new(group: Group, doing: Doing) -> Self {
        let (partner, from, to, distance, angle, route, manner, words) = Default::default();
        Self { group, doing, partner, from, to, route, distance, angle, manner, is_lasting: false, words }
    }
}

impl Site {
    /// What it is told by: one thing, or two.
    pub fn landmarks(&self) -> Vec<&Reference> {
        match self {
            Self::By(goal) => vec![&goal.reference],
            Self::Near(reference) | Self::Around(reference) => vec![reference],
            Self::Between(one, other) => vec![one, other],
        }
    }
}

impl Situation {
    /// What the group is doing, for a sentence: "cheering for Group1 at the fountain".
    pub fn telling(&self, library: &Library) -> String {
        let senses = || library.sense.values().filter(|sense| sense.behaviour.as_deref() == Some(self.doing.name()));
        let route = match self.route {
            Route::Within => None,
            Route::On => Some("on"),
            Route::Off => Some("off"),
            Route::Past => Some("past"),
        };
        let link = senses().find_map(|sense| sense.link.as_deref()).unwrap_or("towards");
        let at = if senses().any(|sense| sense.journey) { "to" } else { "at" };
        let nouns = [(link, &self.partner), ("from", &self.from), (at, &self.to)].into_iter().enumerate();
        // A group is placed by its partner, which goes without saying.
        let nouns = nouns.filter(|&(place, (_, noun))| place == 0 || *noun != self.partner);
        let nouns = nouns.filter_map(|(_, (link, noun))| Some([link, noun.as_deref()?]));
        let words = route.into_iter().chain(nouns.flatten()).filter(|word| !word.is_empty());
        words.fold(self.doing.telling(library).to_string(), |telling, word| format!("{telling} {word}"))
    }
}

impl Doing {
    pub fn name(&self) -> &str {
        let (Self::Together(name) | Self::Severally(name)) = self;
        name
    }

    /// What a group that is at it is doing, for a note: "chatting".
    pub fn telling(&self, library: &Library) -> String {
        let behaviour = library.behaviour.get(self.name()).filter(|_| matches!(self, Self::Together(_)));
        behaviour.map_or_else(|| format!("all {}", self.name().replace('-', " ")), |it| it.telling.clone())
    }
}
