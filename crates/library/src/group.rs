//! Group behaviours: the shape that people take together, how it moves, and what each does in it.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Behaviour {
    /// What a group that is at it is doing, for a sentence: "chatting".
    pub telling: String,
    pub formation: Formation,
    /// Metres between neighbours.
    pub spacing: f32,
    /// The most people in one knot, or in one rank of a column.
    #[serde(default = "one")]
    pub knot: usize,
    /// How far each strays from their place in the formation, as a share of the spacing.
    #[serde(default)]
    pub slack: f32,
    #[serde(default)]
    pub facing: Outlook,
    #[serde(default)]
    pub motion: Motion,
    /// The skill that they get about with.
    #[serde(default = "walk")]
    pub gait: String,
    /// Marks or things that it is best done at, if the script names no place. The first that the set has is taken.
    #[serde(default)]
    pub at: Vec<String>,
    /// Whoever it is done with becomes part of the formation, and is not just faced or followed.
    #[serde(default)]
    pub joins: bool,
    /// The behaviour that it sets its partner to, as a chase does to those who are chased.
    pub provokes: Option<String>,
    /// The behaviour that they are left in, once a journey or something brief is over.
    #[serde(default = "stand")]
    pub then: String,
    /// How long it is watched for, once they are in their places, before the scene goes on.
    pub seconds: f32,
    /// It is over after that, unless the script says that it goes on.
    #[serde(default)]
    pub brief: bool,
    /// From 0 to 1: how much it draws the eyes of others nearby.
    #[serde(default)]
    pub draws: f32,
    /// What they feel, unless the script says otherwise.
    pub feeling: Option<String>,
    #[serde(default)]
    pub active: Part,
    /// The part of those who stand round and look on.
    #[serde(default)]
    pub passive: Part,
}

fn one() -> usize {
    1
}

fn walk() -> String {
    "walk".to_owned()
}

fn stand() -> String {
    "stand".to_owned()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    /// Evenly over a round patch.
    Cluster,
    /// Small circles, well apart.
    Knots,
    /// Straight rows, wider than they are deep.
    Rows,
    /// Ranks of a fixed width, one behind another.
    Column,
    /// One behind another, bending round whatever is in the way.
    File,
    /// One in front, and each rank wider than the last.
    Wedge,
    /// Two parties, face to face across a gap.
    Sides,
    /// The rest are laid out round their focus. This is a close press on every side.
    Huddle,
    Ring,
    /// A ring that is open towards the audience.
    Horseshoe,
    /// A shallow bow, standing well back on one side.
    Arc,
    /// A line on either hand.
    Flanks,
}

impl Formation {
    /// Whether it is laid out round its focus, and not on ground of its own.
    pub fn encloses(self) -> bool {
        matches!(self, Self::Huddle | Self::Ring | Self::Horseshoe | Self::Arc | Self::Flanks)
    }
}

/// The way that members face when they are in their places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outlook {
    /// As the formation has them: into their knot or ring, across the gap, to the front of the file.
    #[default]
    Formation,
    /// To the partner; else to whoever has the stage.
    Focus,
    Outward,
    /// Each their own way.
    Any,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub enum Motion {
    #[default]
    Still,
    /// Between one skill and the next, each steps to a new spot near their place and turns a new way.
    Shift,
    /// Each knot goes round its own middle, and all the knots round that of the group, at these metres a second.
    Wheel {
        spin: f32,
        orbit: f32,
    },
    /// Each knot circles, closes and breaks, by fits.
    Spar,
    /// Two sides surge and give ground. Three people keep to a triangle.
    Quarrel,
    /// Every so many seconds the first is served and goes to the back, and the rest move up.
    Advance {
        every: f32,
    },
    /// Some stay at their places, while the rest fetch and carry between them.
    Shuttle,
    /// One is "it", and chases the rest about their ground until someone else is.
    Tag,
    /// Each knot goes from one chance spot to another, and lingers at each for about so many seconds.
    Roam {
        linger: f32,
    },
    /// The rest take the group somewhere. In this they keep their formation along one path.
    Travel,
    /// Each makes their own way at their own pace.
    Stream,
    /// In formation behind the partner, or else behind the first of them.
    Follow,
    /// In formation along the walls, or round the thing that they guard.
    Patrol,
    Chase,
    Flee,
    /// Each to the nearest way off.
    Disperse,
    /// From one way on to another, again and again, with a halt now and then.
    Pass,
}

impl Motion {
    /// Whether it goes from one place to another: Chen's "large movement".
    pub fn travels(self) -> bool {
        use Motion::*;
        matches!(self, Travel | Stream | Follow | Patrol | Chase | Flee | Disperse | Pass | Roam { .. })
    }
}

/// What some of a group do.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Part {
    /// For the passive part, the share of the group who have it.
    pub share: f32,
    /// One after another, by chance. A skill that is listed twice is twice as likely.
    pub skills: Vec<String>,
    /// The least and the most seconds between them.
    pub pause: [f32; 2],
    /// With these, only one of a knot has the skills at a time, and the rest look at them and may answer.
    pub answers: Vec<String>,
    /// The skills go on while they are getting there too.
    pub on_the_way: bool,
    pub posture: Posture,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Posture {
    #[default]
    Standing,
    Sitting,
    Kneeling,
    Lying,
}
