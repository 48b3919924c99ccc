//! The record of a performance: who did what, where, when and why. Every output reads it and decides nothing.

use footlights_library::action::Kind;
use footlights_script::{LineId, Voice};
use serde::{Deserialize, Serialize};

use crate::{
    Body, CameraCall, Casting, Chronicle, Delivery, Facing, Incident, LightChange, Origin, Passage, Person, PersonId,
    Point, Set, Situation, Spot, TechnicalCue, ThingId, Time, Transition, Word,
};

/// The version of the stored form of a [`Performance`].
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Performance {
    pub title: Option<String>,
    pub author: Option<String>,
    pub seed: u64,
    /// Played one after another.
    pub scenes: Vec<PlayedScene>,
    /// If it was improvised.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chronicle: Option<Chronicle>,
}

/// One scene, complete in itself. Its times run from its own opening, and each list is in order of starting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayedScene {
    pub id: LineId,
    /// Its place in the script, from 1.
    pub number: usize,
    pub heading: String,
    pub length: Time,
    pub company: Vec<Person>,
    pub set: Set,
    pub opening: State,
    pub beats: Vec<Beat>,
    pub steps: Vec<Step>,
    pub lines: Vec<Line>,
    pub gazes: Vec<Gaze>,
    pub feelings: Vec<Felt>,
    pub captions: Vec<Caption>,
    pub episodes: Vec<Episode>,
    /// The words that it was played from, in their own order.
    #[serde(default)]
    pub script: Vec<Passage>,
    #[serde(default)]
    pub cues: Vec<TechnicalCue>,
    /// For each of the company, or else empty.
    #[serde(default)]
    pub voices: Vec<Casting>,
    #[serde(default)]
    pub lights: Vec<LightChange>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub situations: Vec<Situation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub incidents: Vec<Incident>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub camera_calls: Vec<CameraCall>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transitions: Vec<Transition>,
    /// A style of filming in the library, if one was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<String>,
}

/// How things stand at one moment.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// For each of the company; `None` is off stage.
    pub people: Vec<Option<Stance>>,
    /// For each thing of the set.
    pub things: Vec<Whereabouts>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// The floor under the hips.
    pub at: Spot,
    /// The way that the body faces. Someone who is lying has their feet that way.
    pub facing: Facing,
    pub posture: Posture,
}

/// Heights are those of what bears the body, above the stance's floor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Posture {
    #[default]
    Standing,
    Sitting {
        on: Option<ThingId>,
        height: f32,
    },
    Kneeling,
    Lying {
        on: Option<ThingId>,
        height: f32,
    },
}

impl Posture {
    /// The thing that is sat or lain on. The floor is no thing.
    pub fn support(self) -> Option<ThingId> {
        match self {
            Self::Sitting { on, .. } | Self::Lying { on, .. } => on,
            Self::Standing | Self::Kneeling => None,
        }
    }

    /// How far above the floor it is borne.
    pub fn height(self) -> f32 {
        match self {
            Self::Sitting { height, .. } | Self::Lying { height, .. } => height,
            Self::Standing | Self::Kneeling => 0.0,
        }
    }
}

impl Stance {
    pub fn standing(at: Point, facing: Facing) -> Self {
        Self { at: at.extend(0.0), facing, posture: Posture::Standing }
    }

    pub fn point(&self) -> Point {
        self.at.truncate()
    }

    /// About where the middle of the head is.
    pub fn head(&self, body: &Body) -> Spot {
        if let Some(beast) = body.beast {
            let head = beast.head_when(self.posture) * body.height;
            return self.at + (self.facing.direction() * head.x).extend(self.posture.height() + head.y);
        }
        let hip_to_head = body.head_height() - body.hip_height();
        let (back, up) = match self.posture {
            Posture::Standing => (0.0, body.head_height()),
            Posture::Sitting { height, .. } => (0.0, height + body.seat_to_hip() + hip_to_head),
            Posture::Kneeling => (0.0, body.hip_height() * 0.52 + hip_to_head),
            Posture::Lying { height, .. } => (hip_to_head * 0.95, height + body.head_radius() * 1.6),
        };
        self.at + (self.facing.direction() * -back).extend(up)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Whereabouts {
    /// The middle of its base is `at`.
    Resting {
        at: Spot,
        facing: Facing,
    },
    Held {
        by: PersonId,
        hand: Hand,
    },
    /// About someone's person, out of sight.
    Carried {
        by: PersonId,
    },
    Gone,
}

impl Whereabouts {
    /// Whoever has the thing, in their hand or about them.
    pub fn keeper(self) -> Option<PersonId> {
        match self {
            Self::Held { by, .. } | Self::Carried { by } => Some(by),
            Self::Resting { .. } | Self::Gone => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Hand {
    Left,
    Right,
    Both,
}

/// A stretch of the scene that one line or direction sets going. It lasts until the next starts.
/// Idle motion runs on the beat's own clock, so a longer line shifts what follows without changing it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Beat {
    pub id: LineId,
    pub start: Time,
}

/// One use of a motor skill. An actor's steps that change their stance never overlap each other.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub actor: PersonId,
    pub kind: Kind,
    /// A skill in the library; or "look" or "feel", whose substance is in the scene's gazes and feelings.
    pub skill: String,
    pub target: Option<Target>,
    pub hand: Option<Hand>,
    pub start: Time,
    pub end: Time,
    /// How long its skill stops in the pose that it holds, which makes it that much later than `end` in finishing.
    #[serde(default, skip_serializing_if = "Time::is_zero")]
    pub held: Time,
    pub effect: Effect,
    pub origin: Origin,
    #[serde(default)]
    pub cause: Cause,
    /// The rules in the library that had a say in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    /// A sentence for the writer.
    pub why: String,
}

/// What brought a step about.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// The script asks for it, or implies it.
    #[default]
    Direction,
    /// Something that was asked for could not be done without it.
    Need,
    /// It makes a better stage picture.
    Stagecraft,
    /// It shows a mood or a trait of character, and gives way to anything else.
    Character,
    /// The director has pinned it.
    Pin,
    /// The person who is playing the role chose it.
    Player,
    /// It is one member's part in what a group does. The scene's situations tell of the whole.
    Group,
}

/// What a step changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    None,
    /// Goes along a smooth path and ends `facing`. A path of one point is a turn on the spot.
    /// Someone who is off stage appears at the start of it, and someone who `leaves` is gone at the end.
    Walk {
        path: Vec<Spot>,
        facing: Facing,
        leaves: bool,
        /// For a walk that was steered among others, the facing at each point of the path. Those are then evenly
        /// spaced in time, from the step's start to its end.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        facings: Vec<Facing>,
    },
    /// Sits, rises, kneels or lies, without a step.
    Settle {
        to: Stance,
    },
    /// The hand meets `at` at the moment `contact`, and from then on `thing` is `to`.
    /// A hand-over is a step for each of the two, with the same effect.
    Handle {
        thing: ThingId,
        at: Spot,
        contact: Time,
        to: Whereabouts,
        /// How long it is seen in the air on its way there.
        #[serde(default, skip_serializing_if = "Time::is_zero")]
        flight: Time,
    },
    /// A door swings, or a drawer, a lid or a curtain moves.
    Swing {
        door: ThingId,
        /// An index into the thing's hinges.
        #[serde(default)]
        hinge: usize,
        open: bool,
        /// How long it is still at each end of the step, while the hand comes and goes.
        #[serde(default, skip_serializing_if = "Time::is_zero")]
        reach: Time,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Person(PersonId),
    Thing(ThingId),
    /// An index into the set's marks.
    Mark(usize),
    Spot(Spot),
    Audience,
}

impl Target {
    pub fn person(self) -> Option<PersonId> {
        if let Self::Person(who) = self { Some(who) } else { None }
    }

    pub fn thing(self) -> Option<ThingId> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }
}

/// An unbroken run of a speech.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub speakers: Vec<PersonId>,
    pub opens_speech: bool,
    pub voice: Voice,
    pub to: Option<PersonId>,
    pub start: Time,
    pub end: Time,
    pub words: Vec<Word>,
    #[serde(default, skip_serializing_if = "Delivery::is_plain")]
    pub delivery: Delivery,
    pub origin: Origin,
}

/// Someone looks at something from `start` until their next gaze. With no target they look ahead.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Gaze {
    pub who: PersonId,
    pub start: Time,
    pub target: Option<Target>,
}

/// A feeling that comes on at `start`, and fades after `end`. A later one of that person's masks it while it lasts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Felt {
    pub who: PersonId,
    /// A feeling in the library.
    pub feeling: String,
    pub strength: f32,
    pub start: Time,
    pub end: Time,
}

/// Words that are shown in place of what could not be acted. Captions never overlap.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Caption {
    pub text: String,
    pub start: Time,
    pub end: Time,
    pub origin: Origin,
}

/// Something that only one character knows, such as a thought.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    pub who: PersonId,
    pub start: Time,
    pub text: String,
}

impl Performance {
    pub fn length(&self) -> Time {
        self.scenes.iter().fold(Time::ZERO, |length, scene| length + scene.length)
    }

    /// Each scene, with the moment at which it opens.
    pub fn running_order(&self) -> impl Iterator<Item = (Time, &PlayedScene)> {
        self.scenes
            .iter()
            .scan(Time::ZERO, |clock, scene| Some((std::mem::replace(clock, *clock + scene.length), scene)))
    }
}

impl PlayedScene {
    /// The whole company, on stage or off.
    pub fn everyone(&self) -> impl Iterator<Item = PersonId> + Clone + use<> {
        (0..self.company.len()).map(PersonId)
    }

    /// Those of the company who are not just one of a group.
    pub fn named(&self) -> impl Iterator<Item = PersonId> + Clone {
        self.everyone().filter(|who| self.company[who.0].group.is_none())
    }

    /// "ADA & BEN". Several who are only members of a group have no names that an audience would know.
    pub fn cue_of(&self, line: &Line) -> String {
        let speakers = || line.speakers.iter().map(|who| &self.company[who.0]);
        if line.speakers.len() > 1 && speakers().all(|person| person.group.is_some()) {
            return "CROWD".to_owned();
        }
        speakers().map(|person| person.name.as_str()).collect::<Vec<_>>().join(" & ")
    }

    /// What the writer would call a target.
    pub fn name_of(&self, target: Target) -> Option<&str> {
        match target {
            Target::Person(person) => Some(&self.company[person.0].name),
            Target::Thing(thing) => Some(&self.set.things[thing.0].name),
            Target::Mark(mark) => Some(&self.set.marks[mark].name),
            Target::Audience => Some("audience"),
            Target::Spot(_) => None,
        }
    }
}

impl Line {
    /// When the word starts that has so many letters and figures of the line before it.
    pub fn time_of_letter(&self, letters: usize) -> Time {
        let mut said = 0;
        let word = self.words.iter().find(|word| {
            said += word.text.chars().filter(|letter| letter.is_alphanumeric()).count();
            said > letters
        });
        self.start + word.map_or(Time::ZERO, |word| word.start)
    }

    pub fn text(&self) -> String {
        self.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}
