//! What an author writes, with every name resolved to an index. docs/dramas.md says what each field means.

use std::ops::Range;

use footlights_library::emotion::Palette;
use footlights_world::{PersonId, Stirring, Time};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::names::{GoalId, PlaceId, Tag, ThingId};
use super::{At, Page};
use crate::affairs::Fact;
use crate::affect::Personality;
use crate::formula::Formula;

#[derive(Debug, Default)]
pub(crate) struct Book {
    pub title: Option<String>,
    pub author: Option<String>,
    pub lead: usize,
    pub player: usize,
    pub has_full_control: bool,
    pub is_random_when_unplayed: bool,
    pub score: Option<f64>,
    pub limit: Time,
    /// What an emotion loses in a second.
    pub fading: f32,
    pub facts: Vec<Fact>,
    pub roles: Vec<Role>,
    pub places: Vec<Place>,
    pub things: Vec<Thing>,
    pub actions: Vec<Action>,
    pub appraisals: Vec<Appraisal>,
    pub goals: Vec<Goal>,
    pub rules: Vec<Rule>,
    /// The endings come first.
    pub beats: Vec<Beat>,
    /// Those of every plan, rule and beat, so that a list of them, or what is left of one, is a range.
    pub steps: Vec<Step>,
    /// Where each of them was written.
    pub steps_at: Vec<At>,
    pub passages: Vec<Passage>,
}

pub(crate) type Steps = Range<usize>;
/// Someone, and whom they are dealing with.
pub(crate) type Pair = (PersonId, Option<PersonId>);
/// Nobody stands for anybody.
pub(crate) type Roles = Vec<PersonId>;
/// Each with whose words they are, if not everyone's.
pub(crate) type Bynames = Vec<(Option<PersonId>, Palette)>;

#[derive(Debug)]
pub(crate) struct Role {
    pub at: At,
    pub name: String,
    pub looks: Option<String>,
    pub starts_in: Option<PlaceId>,
    pub personality: Personality,
    pub feelings: Vec<f32>,
    pub tastes: Vec<(Tag, f32)>,
    pub goals: Vec<GoalId>,
    pub called: Bynames,
    /// Memories, and states of the body.
    pub stirrings: Vec<Stirring>,
}

#[derive(Debug)]
pub(crate) struct Place {
    pub name: String,
    pub heading: String,
    pub setting: Option<(String, At)>,
    pub size: Option<Vec2>,
    pub travel: Time,
    pub called: Bynames,
}

#[derive(Debug)]
pub(crate) struct Thing {
    pub at: At,
    pub noun: String,
    pub holder: Option<PersonId>,
    pub lies_in: Option<PlaceId>,
    pub called: Bynames,
}

#[derive(Debug)]
pub(crate) struct Action {
    pub at: At,
    pub tag: Tag,
    pub by: Roles,
    pub to: Roles,
    pub places: Vec<PlaceId>,
    pub is_alone: bool,
    pub thing: Option<ThingId>,
    pub when: Option<Formula>,
    pub appeal: Formula,
    pub once: bool,
    pub rest: Time,
    pub label: Option<String>,
    pub answer: Option<String>,
    pub cost: f64,
    pub repeats: bool,
    pub guise: Option<String>,
    pub reach: Reach,
    pub is_talked_over: bool,
    pub told: Palette,
    pub then: Option<Formula>,
    pub proposal: Option<Proposal>,
    pub passages: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Near,
    Secret,
    Afar,
}

#[derive(Debug)]
pub(crate) struct Proposal {
    pub accept: Formula,
    pub yes: Tag,
    pub no: Tag,
    pub goal: Option<GoalId>,
}

#[derive(Debug)]
pub(crate) struct Passage {
    pub at: At,
    pub words: Words,
    pub by: Roles,
    pub to: Roles,
    pub when: Option<Formula>,
    pub once: bool,
    pub topic: Option<String>,
    pub then: Option<Formula>,
}

#[derive(Debug)]
pub(crate) enum Words {
    /// Lines and directions, with gaps for the parties.
    Inline(String),
    /// The whole of one of the drama's pages, which is a script.
    File(usize),
}

/// Who is to be roused by which events.
#[derive(Debug)]
pub(crate) struct Trigger {
    pub on: Vec<Tag>,
    /// None is anyone who perceives it.
    pub part: Option<Part>,
    pub roles: Roles,
    pub when: Option<Formula>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Doer,
    Target,
    Witness,
}

#[derive(Debug)]
pub(crate) struct Appraisal {
    pub trigger: Trigger,
    pub desirable: Formula,
    pub praise: Formula,
    pub attraction: Formula,
    pub fortune: Formula,
    pub prospect: Option<String>,
    pub likely: Formula,
    pub comes_true: Option<bool>,
    pub lasts: Option<f32>,
    pub topic: Option<String>,
    pub thoughts: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct Goal {
    pub at: At,
    pub priority: Formula,
    /// The index of its conflict set.
    pub conflicts: usize,
    pub succeeds: Option<Formula>,
    pub fails: Option<Formula>,
    pub repeats: bool,
    pub is_joint: bool,
    pub is_reflex: bool,
    pub urges: Vec<String>,
    pub on_success: Option<Formula>,
    pub on_failure: Option<Formula>,
    pub means: Means,
}

#[derive(Debug)]
pub(crate) enum Means {
    Plans(Vec<Plan>),
    /// Other goals in order, of which all must succeed, or else any one.
    Parts {
        goals: Vec<GoalId>,
        needs_all: bool,
    },
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub when: Option<Formula>,
    pub rank: Formula,
    /// These come straight before its other steps.
    pub start: Steps,
    pub steps: Steps,
    pub finish: Steps,
    pub freeze: Steps,
    pub resume: Steps,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Step {
    Do { what: Tag, by: Party, to: Option<Party>, is_optional: bool },
    Go { by: Party, to: Destination },
    Wait(Time),
    Pursue(GoalId),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Party {
    Me,
    Other,
    Role(PersonId),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Destination {
    Place(PlaceId),
    Person(Party),
    Away,
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub trigger: Trigger,
    pub steps: Steps,
    pub priority: f32,
    pub interrupts: bool,
    pub then: Option<Formula>,
    pub group: Option<String>,
    pub once: bool,
    pub rest: Time,
    pub is_off: bool,
    pub is_reflex: bool,
}

#[derive(Debug)]
pub(crate) struct Beat {
    pub at: At,
    pub tag: Tag,
    /// Its title, if it is an ending.
    pub ending: Option<String>,
    pub when: Option<Formula>,
    pub cast: Vec<PersonId>,
    pub place: Option<PlaceId>,
    pub rest: Option<Time>,
    pub steps: Steps,
    pub passages: Range<usize>,
    pub then: Option<Formula>,
}

pub(crate) fn admits(roles: &Roles, who: PersonId) -> bool {
    roles.is_empty() || roles.contains(&who)
}

impl Beat {
    /// Who `me` and `other` are in it.
    pub fn parties(&self, book: &Book) -> Pair {
        (self.cast.first().copied().unwrap_or(PersonId(book.lead)), self.cast.get(1).copied())
    }
}

impl Words {
    pub fn text<'a>(&'a self, pages: &'a [Page]) -> &'a str {
        match self {
            Self::Inline(text) => text,
            Self::File(page) => &pages[*page].text,
        }
    }
}

impl Passage {
    /// Whether it could ever be played by these two.
    pub fn suits(&self, me: PersonId, other: Option<PersonId>) -> bool {
        let has_gap =
            matches!(&self.words, Words::Inline(text) if text.contains("{other}") || text.contains("{their}"));
        admits(&self.by, me) && other.map_or(!has_gap && self.to.is_empty(), |other| admits(&self.to, other))
    }
}
