//! Actions: what a direction can ask for, each a small script that the stage interprets.

use serde::{Deserialize, Serialize};

use crate::people::Gender;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    pub kind: Kind,
    #[serde(default)]
    pub resources: Resources,
    /// What must be so before the steps begin, in order. The stage brings about whatever is not.
    #[serde(default)]
    pub needs: Vec<Need>,
    /// An action with no steps is understood but cannot be acted, and so is shown as a caption.
    #[serde(default)]
    pub steps: Vec<Task>,
    /// Other ways to do it. The first that applies is taken.
    #[serde(default)]
    pub cases: Vec<Case>,
    /// What it does to people, besides what its steps do to bodies and things.
    #[serde(default)]
    pub effects: Vec<Consequence>,
    /// The feeling that goes with the action, unless the direction names another.
    pub feeling: Option<String>,
    /// Whether the actor can go on speaking through it.
    #[serde(default)]
    pub while_speaking: bool,
    /// Its steps only show that something is being done, so the writer's words are shown too.
    #[serde(default)]
    pub generic: bool,
}

impl Action {
    /// The steps of every way of doing it.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        self.steps.iter().chain(self.cases.iter().flat_map(|case| case.steps.iter().flatten()))
    }

    /// Whether its object is in the actor's hand at some point.
    pub fn handles_object(&self) -> bool {
        let mut needs = self.needs.iter().chain(self.cases.iter().flat_map(|case| case.needs.iter().flatten()));
        matches!(self.kind, Kind::Take | Kind::Put | Kind::Give) || needs.any(|&it| it == Need::Holding(Party::Object))
    }
}

/// How the parties are found that a direction leaves out.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Resources {
    pub object: Option<Source>,
    pub goal: Option<Source>,
    /// The things in the library that it can be done with. If the script has none of them, the first is provided.
    pub tool: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// What the actor has in hand.
    Held,
    /// Whoever the actor is dealing with.
    Partner,
    /// A table or the like that is not far off.
    Surface,
    /// The nearest door.
    Door,
}

/// One way of doing an action. What it leaves out is as the action has it.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub when: Test,
    /// Added to the reason that the writer is given, with `{actor}`, `{object}`, `{goal}` and `{feeling}` filled in.
    #[serde(default)]
    pub why: String,
    pub needs: Option<Vec<Need>>,
    pub steps: Option<Vec<Task>>,
}

/// Holds when every part that is given does. A list is a choice.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Test {
    /// The feeling that it is done with.
    pub feeling: Vec<String>,
    /// Those of the actor's character.
    pub traits: Vec<String>,
    pub gender: Option<Gender>,
    pub standing: Option<bool>,
    /// Things in the library, or any of "person", "prop", "fixture", "door", "pocket" and "nothing".
    pub object: Vec<String>,
    pub goal: Vec<String>,
    /// This party can be touched from where the actor is.
    pub reaching: Option<Party>,
    /// The actor has done it twice already, not long ago.
    pub again: bool,
}

/// What an action leaves someone feeling.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consequence {
    #[serde(default)]
    pub on: Party,
    /// A feeling in the library, which becomes their mood.
    pub mood: Option<String>,
    /// From -1 to 1: how much nearer they feel to the actor.
    #[serde(default)]
    pub warmth: f32,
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
    /// What it is done with.
    Tool,
}

/// A precondition on the actor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    OnStage,
    Standing,
    FreeHand,
    EmptyHands,
    Holding(Party),
    /// Within arm's reach of a thing or a person.
    Reaching(Party),
    /// Near enough to lay a hand on a person without their help.
    Touching(Party),
    /// In the arms of a person, who must be standing too.
    CloseTo(Party),
    Facing(Party),
    /// A sword's length from a person, who must be standing too.
    Engaging(Party),
    /// Far enough from a person to hold something out at them.
    ClearOf(Party),
}

impl Need {
    /// The name of its [`Remedy`] in the library.
    pub fn name(self) -> &'static str {
        match self {
            Self::OnStage => "on-stage",
            Self::Standing => "standing",
            Self::FreeHand => "free-hand",
            Self::EmptyHands => "empty-hands",
            Self::Holding(_) => "holding",
            Self::Reaching(_) => "reaching",
            Self::Touching(_) => "touching",
            Self::CloseTo(_) => "close-to",
            Self::Facing(_) => "facing",
            Self::Engaging(_) => "engaging",
            Self::ClearOf(_) => "clear-of",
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

/// One step of an action's script: an operation, or another action.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Task {
    #[serde(rename = "do")]
    pub operation: Operation,
    /// The motor skill that shows it.
    pub skill: Option<String>,
    /// An action in the library, to be refined in its turn, in place of an operation.
    pub act: Option<String>,
    pub by: Party,
    /// What the step is aimed at, which is the goal of an `act`.
    pub at: Option<Party>,
    /// What the step takes for its object, if not the action's.
    pub with: Option<Party>,
    /// Starts with the step before, not after it.
    pub together: bool,
    /// Starts when this share of the step before has gone.
    pub after: Option<f32>,
}

/// The changes that the stage knows how to make.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    Enter,
    Leave,
    Go,
    /// Goes near enough to reach a thing, or to meet a hand.
    Approach,
    /// Goes near enough to lay a hand on someone.
    Accost,
    /// Goes near enough to embrace.
    CloseIn,
    /// Goes to a sword's length.
    Engage,
    /// Takes a step back, still facing the same way.
    GiveGround,
    /// Follows the walk that someone has just begun, at arm's length.
    Follow,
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
    /// Lets a thing fly: to someone who catches it, to a place, or else across the floor.
    Throw,
    Drop,
    Open,
    Close,
    /// Lights a lamp, a candle or a fire.
    Light,
    PutOut,
    /// Plays a skill that changes nothing.
    #[default]
    Play,
    /// Shows the feeling of the action, and takes a moment over it.
    Feel,
    /// As `Feel`, and the feeling becomes the mood in which the actor does what follows.
    Become,
    Wait,
}
