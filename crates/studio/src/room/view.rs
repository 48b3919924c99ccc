//! What a player is shown, and the moves that they can make. Pictures are given by their paths from the seat's own.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::souvenirs::{Souvenir, SouvenirState};

/// None of them says whose it is: the link does.
#[derive(Debug, Clone, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
#[ts(rename = "RoomMove")]
pub enum Move {
    /// Raises the curtain.
    Begin,
    /// One of the offers.
    Choose {
        id: String,
    },
    Say {
        words: String,
    },
    /// What to do, in English.
    Try {
        words: String,
    },
    Express {
        emotion: Option<String>,
    },
    /// Lets a turn go.
    GoOn,
    /// For someone who plays alone. At 0 it is paused.
    Speed {
        speed: f64,
    },
    Order {
        souvenir: Souvenir,
    },
}

/// Why a move was not made.
#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Rebuff {
    pub message: String,
    /// What may have been meant.
    pub suggestions: Vec<Offer>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RoomView")]
pub struct View {
    pub title: String,
    /// An index into the cast. A spectator has none.
    pub role: Option<usize>,
    pub cast: Vec<Member>,
    pub phase: Phase,
    /// The story's clock in seconds, and how fast it is going.
    pub time: f64,
    pub rate: f64,
    pub speed: f64,
    pub is_alone: bool,
    /// The clock is stopped for this player.
    pub is_awaited: bool,
    /// They have let this turn go.
    pub has_passed: bool,
    pub situation: Situation,
    pub souvenirs: Vec<SouvenirState>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "RoomPhase")]
pub enum Phase {
    Lobby,
    Playing,
    Paused,
    Over,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RoomMember")]
pub struct Member {
    pub name: String,
    pub picture: String,
    /// Someone has their link open.
    pub is_here: bool,
}

/// How things stand for one role.
#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Situation {
    pub form: Form,
    pub score: Option<i64>,
    pub ending: Option<String>,
    /// A sentence about who they are.
    pub introduction: String,
    /// Where they are, or why they can do nothing.
    pub whereabouts: String,
    pub hindrance: Option<String>,
    /// Their offers are the answers to a proposal.
    pub is_asked: bool,
    /// A choice of theirs is waiting for the floor.
    pub is_pending: bool,
    pub may_speak: bool,
    pub sights: Vec<Sight>,
    pub offers: Vec<Offer>,
    pub face: Option<String>,
    pub expressions: Vec<Expression>,
    /// Their strongest emotions, each from 0 to 1.
    pub emotions: Vec<(String, f32)>,
    /// The latest last, each with its time.
    pub thoughts: Vec<(f64, String)>,
    pub markers: Vec<Marker>,
    pub places: Vec<Place>,
    /// Of a reading: the cues on each side of the present.
    pub script: Vec<ScriptLine>,
}

/// How a work is meant to be played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "RoomForm")]
pub enum Form {
    #[default]
    Comic,
    Live,
    Reading,
}

/// Someone or something that can be dealt with.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "RoomSight")]
pub struct Sight {
    pub id: String,
    pub name: String,
    pub picture: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[ts(rename = "RoomOffer")]
pub struct Offer {
    pub id: String,
    pub label: String,
    pub cost: f64,
    /// The ids of the sights that it has to do with.
    pub about: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "RoomExpression")]
pub struct Expression {
    pub emotion: String,
    pub label: String,
    pub picture: String,
    pub is_worn: bool,
}

/// What is over the head of someone who is in sight.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "RoomMarker")]
pub struct Marker {
    pub role: usize,
    pub emoticon: Option<String>,
    /// Towards the player, from -1 to 1, in a game that shows it.
    pub feeling: Option<f32>,
}

#[derive(Debug, Serialize, TS)]
#[ts(rename = "RoomPlace")]
pub struct Place {
    pub name: String,
    pub picture: String,
    /// The roles that are known to be there, and on their way.
    pub there: Vec<usize>,
    pub coming: Vec<usize>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScriptLine {
    pub role: Option<usize>,
    pub words: String,
    pub is_spoken: bool,
    pub is_next: bool,
}

impl<Words: Into<String>> From<Words> for Rebuff {
    fn from(message: Words) -> Self {
        Self { message: message.into(), suggestions: Vec::new() }
    }
}
