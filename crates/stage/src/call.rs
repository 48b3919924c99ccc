//! Everything that the stage is told before a scene begins.

use footlights_script::LineId;
use footlights_world::{Dice, Facing, Intent, Person, Point, Set};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone)]
pub struct Call {
    pub id: LineId,
    /// The scene's place in the script, from 1.
    pub number: usize,
    pub heading: String,
    pub company: Vec<Person>,
    pub set: Set,
    /// Those that are known ahead, in order.
    pub intents: Vec<Intent>,
    /// The names of those who are on stage when the scene opens.
    pub discovered: Vec<String>,
    pub presets: Vec<Preset>,
    /// 1 is an ordinary pace.
    pub tempo: f32,
    pub blocking: Blocking,
    pub dice: Dice,
}

/// How the director wants someone to start.
#[derive(Debug, Clone, Default)]
pub struct Preset {
    pub name: String,
    /// A point outside the acting area is off stage, and settles which way they come on.
    pub at: Option<Point>,
    pub facing: Option<Facing>,
    pub holding: Vec<String>,
}

/// How much the stage adds to the directions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Blocking {
    /// Nothing but what the directions need.
    Literal,
    /// People look and turn to whoever has the focus.
    Rules,
    /// They also move, to close a gap or to be seen.
    #[default]
    Full,
}
