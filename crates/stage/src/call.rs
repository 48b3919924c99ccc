//! Everything that the stage is told before a scene begins.

use std::collections::BTreeMap;

use footlights_library::stagecraft::Blocking;
use footlights_script::LineId;
use footlights_world::{CameraCue, Character, Dice, Facing, Intent, Origin, Person, Pin, Point, Set};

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
    /// Each with the words that it is at, in their order.
    pub pins: Vec<(Origin, Pin)>,
    /// What the script asks of the camera, in order, and then what the director does.
    pub camera: Vec<CameraCue>,
    /// 1 is an ordinary pace.
    pub tempo: f32,
    /// What the distances between people are multiplied by.
    pub formality: f32,
    pub blocking: Blocking,
    /// The strength, from 0 to 2, of each rule that is not to have the usual 1.
    pub rules: BTreeMap<String, f32>,
    /// The name of the role that is driven from outside.
    pub player: Option<String>,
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
    /// The names of others, each with how close they are, from -1 to 1.
    pub rapport: Vec<(String, f32)>,
    pub character: Character,
}
