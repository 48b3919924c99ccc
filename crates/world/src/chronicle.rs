//! What an improvised performance keeps of its characters' minds: what they did and why, and how they felt.
//!
//! Every time here is on the story's own clock, on which scenes in different places may overlap.

use std::collections::BTreeMap;

use footlights_library::emotion::Palette;
use footlights_script::LineId;
use serde::{Deserialize, Serialize};

use crate::{PersonId, Time};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    /// The names of the cast. They are the first of each scene's company too, in this order.
    pub roles: Vec<String>,
    /// Whom the story follows.
    pub lead: usize,
    /// The places as a sentence would speak of them: "the park".
    pub places: Vec<String>,
    pub length: Time,
    pub ending: Option<Outcome>,
    pub score: Option<i64>,
    pub visits: Vec<Visit>,
    pub deeds: Vec<Deed>,
    pub decisions: Vec<Decision>,
    pub soundings: Vec<Sounding>,
    /// The author's words for people, places and things.
    pub bynames: Vec<Byname>,
    /// The author's sentences for actions, by their names. `{me}` and `{other}` stand for the two parties.
    pub tellings: BTreeMap<String, Palette>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub name: String,
    pub title: String,
}

/// When and where one of the performance's scenes was played.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    /// The scene's number.
    pub scene: usize,
    /// An index into the places.
    pub place: usize,
    pub opens: Time,
}

/// One action or beat of the drama, as it was played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub name: String,
    pub doer: PersonId,
    pub target: Option<PersonId>,
    pub start: Time,
    pub end: Time,
    /// The number of its scene. What someone does alone, and unfollowed, has none.
    pub scene: Option<usize>,
    /// The passages of the scene's script that it was played from.
    pub passages: Vec<LineId>,
    /// The story controller brought it about, as part of a beat or of the ending.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scripted: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_ending: bool,
    /// Only the doer and the target perceive it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub time: Time,
    /// Nobody is the story controller.
    pub who: Option<PersonId>,
    pub turn: Turn,
    /// The name of the goal, action, rule, beat or ending.
    pub about: String,
    /// A sentence for the author.
    pub why: String,
}

/// What was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    /// A rule fired.
    React,
    /// A goal was taken up.
    Adopt,
    /// A plan for it was started, set aside for something more pressing, and taken up again.
    Start,
    Freeze,
    Resume,
    Succeed,
    Fail,
    Drop,
    Act,
    Go,
    Accept,
    Refuse,
    Beat,
    End,
}

/// How everyone is at one moment. They are taken every second.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sounding {
    pub time: Time,
    /// Unpleasant emotions less pleasant ones, for each head, from -1 to 1.
    pub tension: f32,
    /// For each role.
    pub minds: Vec<FrameOfMind>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct FrameOfMind {
    /// An index into the places. Someone who is on their way, or has gone, has none.
    pub place: Option<usize>,
    /// The most pressing goal that they are at work on.
    pub goal: Option<String>,
    /// Whom they are dealing with.
    pub focus: Option<PersonId>,
    /// Pleasure, arousal and dominance, each from -1 to 1.
    pub mood: [f32; 3],
    /// Their strongest emotion in the library, with its intensity from 0 to 1.
    pub emotion: Option<(String, f32)>,
    /// Towards each role, from -1 to 1.
    pub feelings: Vec<f32>,
}

/// What someone or something is called, as the observer feels.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Byname {
    /// The name of a role or a thing, or one of the places.
    pub of: String,
    /// Whose words they are, if not everyone's.
    pub by: Option<PersonId>,
    pub names: Palette,
}

/// Gerber's episode: something that has happened, or may, and that keeps an emotion up while it lasts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stirring {
    /// Those that come of one event share it, and no others of one person's do.
    pub event: u32,
    /// An emotion in the library.
    pub emotion: String,
    /// From 0 to 1.
    pub intensity: f32,
    /// What is lost of that in a second.
    pub fading: f32,
    /// Whom it is felt about.
    pub towards: Option<PersonId>,
    /// A noun phrase for the event: "the small kindness of the orange".
    pub topic: Option<String>,
    /// The author's own sentences for it.
    pub thoughts: Vec<String>,
}

impl Chronicle {
    /// When and where the scene of a number was played.
    pub fn visit(&self, scene: usize) -> Option<&Visit> {
        self.visits.iter().find(|visit| visit.scene == scene)
    }

    /// All that it calls its roles, places, goals, deeds, beats and ending, with repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let goals = self.soundings.iter().flat_map(|sounding| &sounding.minds).flat_map(|mind| &mind.goal);
        let events = self.deeds.iter().map(|deed| &deed.name).chain(self.decisions.iter().map(|it| &it.about));
        let ending = self.ending.iter().map(|ending| &ending.title);
        self.roles.iter().chain(&self.places).chain(goals).chain(events).chain(ending).map(String::as_str)
    }

    /// How someone was at a time, or when they were last sounded before it.
    pub fn frame_of_mind(&self, who: PersonId, time: Time) -> Option<&FrameOfMind> {
        let latest = self.soundings.partition_point(|sounding| sounding.time <= time).saturating_sub(1);
        self.soundings.get(latest)?.minds.get(who.0)
    }
}
