//! How a story stands: all that an author's formulas can ask about.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use footlights_world::{Dice, PersonId, Time, Whereabouts};
use serde::{Deserialize, Serialize};

use crate::affect::Heart;
use crate::drama::model::Steps;
use crate::drama::names::{GoalId, Names, PlaceId, Tag};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Affairs {
    pub time: Time,
    pub dice: Dice,
    pub score: f64,
    pub facts: Vec<Fact>,
    /// For each role.
    pub minds: Vec<Mind>,
    pub things: Vec<Keeping>,
    /// Everyone's, oldest first. A joint one is here once, and so its two parties cannot get out of step.
    pub pursuits: Vec<Pursuit>,
    pub events: Vec<Event>,
}

/// Affairs that a formula can keep hold of while it runs. Nothing else does, so changing them copies nothing.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Shared(Arc<Affairs>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fact {
    Number(f64),
    Truth(bool),
    Text(String),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub heart: Heart,
    pub tastes: Vec<(Tag, f32)>,
    pub control: Control,
    pub place: Option<PlaceId>,
    pub arrived: Time,
    /// From the moment that they make for the way out.
    pub journey: Option<Journey>,
    pub is_seated: bool,
    pub gait: Option<String>,
    /// When the last thing that they did, or had done to them, ends.
    pub active_until: Time,
    pub focus: Option<PersonId>,
}

/// Who plays a role.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    #[default]
    Mind,
    /// Someone who takes any choice that is offered, every so often.
    Random,
    Player,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journey {
    pub to: Option<PlaceId>,
    pub arrives: Time,
    /// The first of those who set out together.
    pub leader: PersonId,
}

/// Where one of the drama's things is.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Keeping {
    /// Where the set has it.
    Untouched(PlaceId),
    Left(PlaceId, Whereabouts),
    /// About someone or in their hand, or gone for good.
    Kept(Whereabouts),
}

/// A goal that has been taken up.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Pursuit {
    pub id: u32,
    pub who: PersonId,
    pub other: Option<PersonId>,
    /// The goal, and then each that is being pursued for the sake of the one before.
    pub intentions: Vec<Intention>,
    pub priority: f32,
    pub standing: Standing,
    /// Its next step is not taken before this.
    pub until: Time,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Standing {
    Waiting,
    Active,
    /// It was under way when something more pressing came up.
    Frozen,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Intention {
    pub goal: GoalId,
    pub is_joint: bool,
    /// Which of the goal's parts is in hand, if it has parts.
    pub part: usize,
    pub plan: Option<usize>,
    /// When the plan's first step was taken.
    pub began: Option<Time>,
    /// What is left of the plan, and of the steps for resuming it, which come first.
    pub steps: Steps,
    pub resuming: Steps,
    pub failed: Vec<usize>,
    /// The plan that was last begun, so that going round again is not recorded as a decision.
    pub last_plan: Option<usize>,
}

/// Something that has happened. Those who perceived it remember it.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Event {
    pub tag: Tag,
    pub doer: PersonId,
    pub target: Option<PersonId>,
    pub time: Time,
    pub witnesses: Company,
}

/// Some of the roles.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Company(u32);

impl Affairs {
    pub fn everyone(&self) -> impl Iterator<Item = PersonId> + use<> {
        (0..self.minds.len()).map(PersonId)
    }

    pub fn those_in(&self, place: PlaceId) -> Company {
        self.everyone().filter(|who| self.minds[who.0].place == Some(place)).collect()
    }

    pub fn are_together(&self, one: PersonId, other: PersonId) -> bool {
        let (one, other) = (&self.minds[one.0], &self.minds[other.0]);
        one.place == other.place && (one.place.is_some() || (one.journey.is_some() && one.journey == other.journey))
    }

    /// The events that a tag covers, latest first.
    pub fn events_of<'a>(&'a self, tag: Tag, names: &'a Names) -> impl Iterator<Item = &'a Event> {
        self.events.iter().rev().filter(move |event| names.covers(tag, event.tag))
    }

    /// Dice for this moment and this matter, which are the same however often they are asked for.
    pub fn luck(&self, matter: u64) -> Dice {
        self.dice.number(self.time.ticks() as u64).number(matter)
    }
}

impl Mind {
    /// Where they are, or soon will be.
    pub fn bound_for(&self) -> Option<PlaceId> {
        self.journey.map_or(self.place, |journey| journey.to)
    }

    pub fn taste(&self, action: Tag, names: &Names) -> f32 {
        self.tastes.iter().filter(|&&(tag, _)| names.covers(tag, action)).map(|&(_, taste)| taste).product()
    }
}

impl Keeping {
    pub fn keeper(self) -> Option<PersonId> {
        match self {
            Self::Kept(whereabouts) => whereabouts.keeper(),
            _ => None,
        }
    }

    pub fn lies_in(self) -> Option<PlaceId> {
        match self {
            Self::Untouched(place) | Self::Left(place, _) => Some(place),
            Self::Kept(_) => None,
        }
    }
}

impl Pursuit {
    pub fn goal(&self) -> GoalId {
        self.intentions[0].goal
    }

    /// The one that is being worked at.
    pub fn innermost(&self) -> &Intention {
        &self.intentions[self.intentions.len() - 1]
    }

    pub fn innermost_mut(&mut self) -> &mut Intention {
        let last = self.intentions.len() - 1;
        &mut self.intentions[last]
    }

    /// The other, while the two have one plan.
    pub fn partner(&self) -> Option<PersonId> {
        self.other.filter(|_| self.intentions.iter().any(|it| it.is_joint))
    }

    pub fn parties(&self) -> Company {
        [self.who].into_iter().chain(self.partner()).collect()
    }

    /// How far down it someone has a goal, if they do. A partner has only the joint one and those below it.
    pub fn depth_of(&self, goal: GoalId, who: PersonId) -> Option<usize> {
        let is_theirs = |depth: usize| {
            who == self.who || (self.other == Some(who) && self.intentions[..=depth].iter().any(|it| it.is_joint))
        };
        self.intentions.iter().position(|it| it.goal == goal).filter(|&depth| is_theirs(depth))
    }
}

impl Company {
    pub fn has(self, who: PersonId) -> bool {
        self.0 >> who.0 & 1 == 1
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn and(self, more: impl IntoIterator<Item = PersonId>) -> Self {
        Self(more.into_iter().fold(self.0, |all, who| all | 1 << who.0))
    }

    pub fn iter(self) -> impl Iterator<Item = PersonId> + Clone {
        (0..(u32::BITS - self.0.leading_zeros()) as usize).map(PersonId).filter(move |&who| self.has(who))
    }
}

impl FromIterator<PersonId> for Company {
    fn from_iter<I: IntoIterator<Item = PersonId>>(people: I) -> Self {
        Self::default().and(people)
    }
}

impl From<Affairs> for Shared {
    fn from(affairs: Affairs) -> Self {
        Self(Arc::new(affairs))
    }
}

impl Deref for Shared {
    type Target = Affairs;

    fn deref(&self) -> &Affairs {
        &self.0
    }
}

impl DerefMut for Shared {
    fn deref_mut(&mut self) -> &mut Affairs {
        Arc::make_mut(&mut self.0)
    }
}
