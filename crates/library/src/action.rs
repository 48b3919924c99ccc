//! Actions: what a direction can ask for, each a small script that the stage interprets.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub kind: Kind,
    /// What must be so before the steps begin, in order. The stage brings about whatever is not.
    #[serde(default)]
    pub needs: Vec<Need>,
    /// An action with no steps is understood but cannot be acted, and so is shown as a caption.
    #[serde(default)]
    pub steps: Vec<Task>,
    /// The feeling that goes with the action, unless the direction names another.
    pub feeling: Option<String>,
    /// Whether the actor can go on speaking through it.
    #[serde(default)]
    pub while_speaking: bool,
}

/// The coarse summary of an action that `read` and `steps` report.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Enter,
    Exit,
    Move,
    Look,
    Sit,
    Stand,
    Kneel,
    Lie,
    Take,
    Put,
    Give,
    Open,
    Close,
    Use,
    Point,
    Gesture,
    Touch,
    Emote,
    Manner,
    Pause,
    Cue,
}

/// One of the parties to an action.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Party {
    #[default]
    Actor,
    /// The thing or person acted on.
    Object,
    /// Where, or to whom.
    Goal,
}

/// A precondition on the actor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    OnStage,
    Standing,
    FreeHand,
    Holding(Party),
    /// Within arm's reach of a thing or a person.
    Reaching(Party),
    /// In the arms of a person, who must be standing too.
    CloseTo(Party),
    Facing(Party),
}

impl Need {
    /// The name of its [`Remedy`] in the library.
    pub fn name(self) -> &'static str {
        match self {
            Self::OnStage => "on-stage",
            Self::Standing => "standing",
            Self::FreeHand => "free-hand",
            Self::Holding(_) => "holding",
            Self::Reaching(_) => "reaching",
            Self::CloseTo(_) => "close-to",
            Self::Facing(_) => "facing",
        }
    }
}

/// How a [`Need`] is met.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Remedy {
    pub action: String,
    /// The reason that the writer is given, in which `{actor}` and `{target}` are filled in.
    pub why: String,
}

/// One step of an action's script.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    #[serde(rename = "do")]
    pub operation: Operation,
    /// The motor skill that shows it.
    pub skill: Option<String>,
    #[serde(default)]
    pub by: Party,
    /// What the step is aimed at.
    pub at: Option<Party>,
    /// Starts with the step before, not after it.
    #[serde(default)]
    pub together: bool,
}

/// The changes that the stage knows how to make.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Enter,
    Leave,
    Go,
    /// Goes near enough to touch.
    Approach,
    /// Goes near enough to embrace.
    CloseIn,
    /// Goes to where the actor can look on unseen.
    Withdraw,
    Turn,
    Look,
    Sit,
    Rise,
    Kneel,
    Lie,
    PickUp,
    PutDown,
    HandOver,
    Open,
    Close,
    /// Lights a lamp, a candle or a fire.
    Light,
    PutOut,
    /// Plays a skill that changes nothing.
    Play,
    /// Shows the feeling of the action, and takes a moment over it.
    Feel,
    Wait,
}
