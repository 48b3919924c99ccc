//! What the stage is asked to do, whether by a script, a mind or a player.
//!
//! An intent carries descriptions, not things: the stage binds them when the intent runs.

use std::ops::Range;

use footlights_library::Colour;
use footlights_library::stagecraft::Register;
use footlights_script::{LineId, Span, Voice};
use serde::{Deserialize, Serialize};

use crate::{Befalling, CameraCue, Delivery, Ensemble, Group, Hand, Pin, Point, Thing, Time, Word, same_name};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub request: Request,
    pub timing: Timing,
    pub origin: Origin,
    /// What the director has fixed for the moment that it runs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pins: Vec<Pin>,
    /// What the camera is to do first, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub camera: Vec<CameraCue>,
    /// It is a caption that tells of nothing that happens, so the scene need not wait for it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_description: bool,
}

impl Intent {
    pub fn new(request: Request, timing: Timing, origin: Origin) -> Self {
        Self { request, timing, origin, pins: Vec::new(), camera: Vec::new(), is_description: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Request {
    Act(Act),
    Say(Say),
    Ensemble(Box<Ensemble>),
    Befall(Befalling),
    /// Words to show, because they are a title or cannot be acted.
    Caption(String),
    Inward(Inward),
}

/// How someone now is within. It takes no time, and nothing waits for it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inward {
    /// The name of a role.
    pub who: String,
    /// A feeling in the library, with its strength, which is their mood from now on.
    pub shows: Option<(String, f32)>,
    /// The names of others, each with how close the two now are, from -1 to 1.
    pub rapport: Vec<(String, f32)>,
    pub thought: Option<String>,
}

/// When an intent runs, against the one before it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Timing {
    #[default]
    After,
    With,
    /// A state, not an event: "Ada is sitting". Before the first event of a scene it is so when the scene opens;
    /// later, it is brought about if it is not so.
    Already,
    /// This long after it starts: "after ten seconds".
    Later(Time),
    /// As soon as whoever it sent somewhere is there: "when they arrive".
    OnArrival,
}

/// The writer's words that something came from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub id: LineId,
    /// From 1; 0 for something that no script asked for.
    pub line: u32,
    pub span: Span,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Act {
    /// The name of a role. A pause or a cue has no actor.
    pub actor: Option<String>,
    /// An action in the library.
    pub action: String,
    /// The thing or person acted on.
    pub object: Option<Reference>,
    /// Where, or to whom: the end of a cross, the door of an exit, the seat, what is looked at, who is given a thing.
    pub goal: Option<Goal>,
    pub manner: Manner,
    /// The clause as written, to be shown if it cannot be acted. Empty where the script only implies the act.
    pub words: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Say {
    /// The names of roles; there is always one.
    pub speakers: Vec<String>,
    /// Timed at an ordinary pace.
    pub words: Vec<Word>,
    /// The first run of words under its cue.
    pub opens_speech: bool,
    pub voice: Voice,
    /// Whom it is said to, where the text tells.
    pub to: Option<String>,
    pub manner: Manner,
    #[serde(default)]
    pub delivery: Delivery,
    /// In the order of the words.
    pub promptings: Vec<Prompted>,
}

impl Say {
    /// Retimes its words for a voice that speaks at this share of the ordinary rate.
    pub fn retime(&mut self, rate: f32) {
        self.words.iter_mut().for_each(|word| *word = word.stretched(rate.recip()));
    }
}

/// Words of a line that call for a move, or show how the speaker stands with the listener.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Prompted {
    /// A prompting in the library.
    pub prompting: String,
    /// Indices into the line's words.
    pub words: Range<usize>,
}

/// How something is done or said.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Manner {
    /// A feeling in the library.
    pub feeling: Option<String>,
    /// Of the feeling, from 0 to 1.
    pub strength: f32,
    /// 1 is ordinary; 1.3 is quickly.
    pub tempo: f32,
    /// The hand that a thing is taken in, where the text tells.
    pub hand: Option<Hand>,
    pub register: Register,
    /// The skill to walk with, where the text tells.
    #[serde(default)]
    pub gait: Option<String>,
    /// The place to keep by someone else's walk, where the text tells.
    #[serde(default)]
    pub station: Option<Station>,
}

impl Default for Manner {
    fn default() -> Self {
        Self {
            feeling: None,
            strength: 0.75,
            tempo: 1.0,
            hand: None,
            register: Register::Open,
            gait: None,
            station: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Station {
    /// The name of the role who leads.
    pub of: String,
    pub position: Position,
    pub spacing: Spacing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Position {
    Beside,
    Behind,
    Ahead,
    /// They go at the same time, but each their own way.
    Apart,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spacing {
    Close,
    /// As their rapport has it.
    Easy,
    Far,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Goal {
    pub relation: Relation,
    pub reference: Reference,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Relation {
    /// To, at, or through.
    To,
    Towards,
    AwayFrom,
    On,
    In,
    Beside,
    Behind,
    InFrontOf,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reference {
    /// The name of a role.
    Person(String),
    Group(Group),
    /// A thing or a mark.
    Thing(Description),
    Area(Area),
    Point(Point),
    Audience,
    Above,
    /// The ground at the actor's feet.
    Floor,
    /// The actor's own clothes.
    Pocket,
}

/// A thing as the script describes it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// The head noun, singular and in lower case: "settee".
    pub noun: String,
    /// The thing in the library that the noun names, if any: "sofa".
    pub kind: Option<String>,
    pub colour: Option<Colour>,
    pub area: Option<Area>,
    /// The name of the role whose thing it is: "his hat".
    pub owner: Option<String>,
    /// How many times its usual size it is: "the big table".
    pub size: Option<f32>,
    /// What it is told from its like by: "the chair by the window".
    pub near: Option<Box<Goal>>,
    /// It is not the one of its sort that was last used: "the other chair".
    #[serde(default)]
    pub other: bool,
    /// Its index among the scene's mentions, where the text leaves no doubt which thing is meant.
    pub mention: Option<usize>,
}

impl Description {
    /// Whether the noun is the very one for a thing of this name or kind.
    pub fn names(&self, name: &str, kind: &str) -> bool {
        same_name(name, &self.noun) || self.kind.as_deref() == Some(kind)
    }

    /// Whether the noun is for a part that a piece of furniture has, as "drawer" may be for a desk. A door or a window
    /// is a thing of its own, though a wardrobe has doors.
    pub fn names_part_of(&self, thing: &Thing) -> bool {
        let has_part = thing.hinges.iter().any(|hinge| hinge.names.first() == Some(&self.noun));
        has_part && thing.solid && self.kind.as_ref() != Some(&self.noun)
    }

    /// Whether the noun is a more general one for such a thing, as "chair" is for an armchair.
    pub fn includes(&self, name: &str, kind: &str) -> bool {
        self.kind.as_ref() == Some(&self.noun) && (name.ends_with(&self.noun) || kind.ends_with(&self.noun))
    }
}

/// A part of the stage, as shares of its half-width and half-depth: down right is `(-1, -1)`.
/// What the words leave open is `None`, as is the depth in "stage left".
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub across: Option<f32>,
    pub up: Option<f32>,
}
