//! Motor skills: the movements that actions are made of, and the partial poses that they pass through.
//!
//! A pose is written for whichever hand leads, and is mirrored for the other. So a direction is `[out, up, forward]`,
//! where "out" is towards the side of that hand, and a turn is `[forward, round, sideways]` in degrees, where the
//! last two are towards that side.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::Library;
use crate::feeling::Expression;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    /// A direction that has Ann do it, with Ben if need be. The gallery and the tests stage it.
    pub example: Option<String>,
    /// How long it takes at an ordinary tempo.
    #[serde(default)]
    pub seconds: f32,
    /// For a gait, which takes as long as its path does: metres a second, for an adult.
    pub speed: Option<f32>,
    #[serde(default)]
    pub tread: Tread,
    /// The share of its time that has gone when a hand meets its mark, or a gesture its word.
    #[serde(default = "half")]
    pub contact: f32,
    /// How many hands it has a hard claim on. Any other arm that its keys name is used only if it is free.
    #[serde(default)]
    pub hands: u8,
    /// The other parts that it cannot do without, and so waits for. Skills that claim different parts can overlap.
    #[serde(default = "whole_body")]
    pub claims: Vec<Part>,
    /// A pose that is kept, if the actor has nothing else to do.
    pub hold: Option<Hold>,
    /// What it puts on or takes off, at its contact.
    pub dons: Option<Wrap>,
    pub doffs: Option<Wrap>,
    /// Poses in order, each with the share of the time at which it is reached. The skill starts and ends in whatever
    /// the body would be doing without it.
    #[serde(default)]
    pub keys: Vec<(f32, PartialPose)>,
    /// Lets people do it unasked, as they talk.
    pub habit: Option<Habit>,
}

impl Skill {
    /// Whether its hands are placed by a target, so that it cannot be done without one.
    pub fn is_aimed(&self, library: &Library) -> bool {
        use Landmark::*;
        let like = |key: &PartialPose| library.pose.get(key.like.as_ref()?)?.arm(true);
        let mut arms = self.keys.iter().filter_map(|(_, key)| library.arm.get(key.arm(true).or_else(|| like(key))?));
        arms.any(|arm| matches!(arm.from, Aim | Target | Between | Partner | Cheek))
    }
}

fn half() -> f32 {
    0.5
}

fn whole_body() -> Vec<Part> {
    vec![Part::Head, Part::Legs]
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Head,
    /// With the trunk that is balanced on them.
    Legs,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    /// The share of the skill's time at which it stops.
    pub at: f32,
    /// At most.
    pub seconds: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wrap {
    Hat,
    Coat,
}

/// How a gait puts its feet down, against an ordinary walk.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tread {
    /// How many steps it takes in the same time.
    pub cadence: f32,
    /// How high the feet are carried.
    pub lift: f32,
    /// How far apart they are put.
    pub width: f32,
    /// From 0 to 1: how much the left leg is spared.
    pub limp: f32,
    /// From 0 to 1: how far the steps stray from the line.
    pub reel: f32,
    /// From 0 to 1: how much the body bounds from each step of a run.
    pub spring: f32,
}

impl Default for Tread {
    fn default() -> Self {
        Self { cadence: 1.0, lift: 1.0, width: 1.0, limp: 0.0, reel: 0.0, spring: 0.0 }
    }
}

/// When a skill goes with talk, and how often.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Habit {
    pub of: Occasion,
    /// Against the other habits of the same occasion.
    #[serde(default)]
    pub likelihood: f32,
    /// Words or marks in a phrase, and feelings of the speaker, that make it much more likely.
    #[serde(default)]
    pub words: Vec<String>,
    #[serde(default)]
    pub feelings: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    /// What the hands do for a phrase.
    Phrase,
    /// What the head and brows do on an accented word.
    Accent,
    /// Finding the words, as a sentence starts.
    Thought,
    /// Hearing someone reach the end of a phrase.
    Listening,
}

/// What some parts of the body are doing. Its numbers add to those of other poses, and its arms replace theirs.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct PartialPose {
    /// A pose in the library that this one adds to.
    pub like: Option<String>,
    /// Shifts the hips over the feet, in lengths of the leg.
    pub hips: Vec3,
    /// Bends forward from the hips with a straight back, in degrees.
    pub hinge: f32,
    /// Turns the hips round over the feet, in degrees.
    pub swivel: f32,
    /// Moves the leading foot from where it stands, and the other, in lengths of the leg. It is lifted on the way.
    pub foot: Vec3,
    pub other_foot: Vec3,
    /// Raises the heels, in degrees.
    pub tiptoe: f32,
    /// Curves the spine.
    pub trunk: Vec3,
    pub head: Vec3,
    /// Raises the shoulders and rounds them forward, each from -1 to 1.
    pub shoulders: Vec2,
    /// Heaves the chest and shoulders, as laughter and sobs do; from 0 to 1.
    pub heave: f32,
    /// Shakes the whole body finely, as cold and fear do; from 0 to 1.
    pub tremor: f32,
    /// Works the mouth as if in speech that is not heard; 1 is conversation.
    pub talk: f32,
    /// From 0 to 1: how far breath and fidgeting are stopped.
    pub still: f32,
    /// From 0 to 1: how far the head is brought to that of the step's target.
    pub level: f32,
    /// From 0 to 1: how far the gaze leaves its target, to go where the head does.
    pub away: f32,
    /// From 0 to 1: how far the gaze goes to the step's target.
    pub watch: f32,
    /// From 0 to 1: how much of the stoop is made that would bring the step's target within reach.
    pub stoop: f32,
    /// Turns the eyes out and up, from -1 to 1.
    pub eyes: Vec2,
    pub face: Expression,
    /// Arm poses in the library: for the leading hand, for the other, or for both.
    pub hand: Option<String>,
    pub other: Option<String>,
    pub both: Option<String>,
    /// Moves the leading hand from its arm pose, or both hands if that is for both, in the units of that pose.
    pub nudge: Vec3,
    /// The movement passes through this key at speed, and does not come to rest in it.
    pub through: bool,
}

impl PartialPose {
    /// The arm pose that this names for the leading hand, or for the other.
    pub fn arm(&self, leading: bool) -> Option<&str> {
        if leading { &self.hand } else { &self.other }.as_deref().or(self.both.as_deref())
    }

    pub fn nudge_of(&self, leading: bool) -> Vec3 {
        if leading || (self.other.is_none() && self.both.is_some()) { self.nudge } else { Vec3::ZERO }
    }
}

/// Where a hand is. The arm is fitted to it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmPose {
    pub from: Landmark,
    /// From the landmark to the hollow of the palm, in lengths of the arm; from a head, in radii of the head.
    #[serde(default)]
    pub at: Vec3,
    /// The way that the palm faces.
    pub palm: Vec3,
    /// The way that the fingers point, if not along the forearm.
    pub along: Option<Vec3>,
    /// How far the elbow is swung out from the side, in degrees.
    #[serde(default)]
    pub elbow: f32,
    /// A shape of the fingers in the library.
    pub fingers: String,
    /// How far the top of a thing in the hand is tipped towards its holder, in degrees.
    #[serde(default)]
    pub tip: f32,
    /// How far it is tilted inwards, as a jug is to pour, and then swung round inwards.
    #[serde(default)]
    pub tilt: f32,
    #[serde(default)]
    pub swing: f32,
}

/// What a hand is placed by. Directions turn with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Landmark {
    /// The shoulder, with "up" kept upright however the trunk bends.
    Plumb,
    Shoulder,
    /// The front of the chest, and of the waist.
    Breast,
    Belly,
    /// The side of the hip.
    Hip,
    /// The small of the back.
    Back,
    /// The top of the thigh, half way along it.
    Thigh,
    /// The middle of the head.
    Face,
    /// The palm of the leading hand, with directions that turn as a thing in it does. It is for the other hand.
    Held,
    /// The shoulder, with "forward" pointing at the step's target.
    Aim,
    /// The step's target: the grip of a thing, or the nearer shoulder of a person.
    Target,
    /// Half way to the person who is the step's target, where hands meet.
    Between,
    /// The middle of that person's chest.
    Partner,
    /// The middle of that person's head.
    Cheek,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fingers {
    /// From 0, straight, to 1, clenched: the thumb, then the fingers from index to little.
    pub curl: [f32; 5],
    #[serde(default)]
    pub spread: f32,
}

/// A way of waiting, which people take up and leave of their own accord.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rest {
    #[serde(default)]
    pub seated: bool,
    /// How likely it is for a man, a woman and a child.
    pub suits: [f32; 3],
    pub pose: PartialPose,
}
