//! What a script says about its people and places, gathered for casting.

use footlights_library::people::Gender;
use footlights_library::scenery::Side;
use footlights_library::thing::Purpose;
use footlights_script::LineId;

use crate::{Area, Description};

/// What the script says of one role, in the whole play or in one scene.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Portrait {
    pub name: String,
    /// As the script's pronouns show it.
    pub gender: Option<Gender>,
    /// Phrases that describe the role, as written: the cast list's entry, "a tall woman of sixty in black", "age 3".
    pub phrases: Vec<String>,
    /// For someone who is only one of a number, the group that they were first in.
    pub group: Option<String>,
    /// The heading and setting of the scene that the role is first in.
    pub haunt: String,
}

/// What someone is like, as far as it shows in how they act.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Character {
    /// Traits in the library.
    pub traits: Vec<String>,
    /// Skills that they fall into, besides those of their traits.
    pub habits: Vec<String>,
    /// Skills that they use only if the script leaves no choice.
    pub never: Vec<String>,
}

/// What one scene needs.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SceneBrief {
    pub id: LineId,
    pub heading: String,
    /// What the script says of the place, as written.
    pub setting: String,
    /// The heading and setting of an earlier scene whose set this one has again.
    pub same_as: Option<String>,
    pub hints: Hints,
    /// Everyone who is seen or heard in the scene, with what this scene adds to their portrait.
    pub company: Vec<Portrait>,
    /// The names of those who are there when it opens.
    pub discovered: Vec<String>,
    /// Each thing that the setting and the directions speak of, once, in order.
    pub things: Vec<Mention>,
    /// The most people who are on stage at once.
    pub busiest: usize,
    /// The most people who are seated at once.
    pub seated: usize,
    /// How many members of groups and passers-by there must be ground for, besides the `busiest`.
    pub crowd: usize,
    /// The events in the library that befall it.
    pub events: Vec<String>,
    /// How busy the script says that the place is: a bustle in the library.
    pub bustle: Option<String>,
    /// The noun for those whom it is busy with, where the script tells: "tourist".
    pub passers_by: Option<String>,
}

impl SceneBrief {
    /// The heading that tells its place, and the setting on the next line: its own, or those that it is the same as.
    pub fn scenery(&self) -> String {
        self.same_as.clone().unwrap_or_else(|| format!("{}\n{}", self.heading, self.setting))
    }
}

/// What may tell where and when a scene is, if its own heading and setting do not.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Hints {
    /// The heading and setting of each scene that it carries straight on from, the latest first.
    pub earlier: Vec<String>,
    /// Each of the library's sayings and greetings in its lines, as often as it is said: "this wood", "good night".
    pub sayings: Vec<String>,
    /// The name of each of its people, with what the cast list says of them.
    pub billings: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mention {
    pub description: Description,
    /// Where it is when first spoken of: on the table, beside the door.
    pub placed: Option<Placing>,
    /// The wall that it is in, on or against. Its area tells how far along.
    pub wall: Option<Wall>,
    pub facing: Option<Outlook>,
    /// A description of the set puts it there, so it is a thing of its own, however like another.
    pub described: bool,
    /// The role that has it about them until it is first used.
    pub carried_by: Option<String>,
    /// Someone takes, puts or gives it, so it can be carried even if the library does not know it.
    pub handled: bool,
    /// What it is needed for, if the library does not know it and it is not handled.
    pub purpose: Option<Purpose>,
}

/// Where a thing is. Other things are given by their indices among the scene's mentions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Placing {
    Floor,
    By(Side, usize),
    Between(usize, usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wall {
    Back,
    /// At stage left.
    Left,
    Right,
    Any,
    /// In a corner.
    Two,
}

/// What a thing faces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outlook {
    Audience,
    Area(Area),
    /// An index among the scene's mentions.
    Thing(usize),
}

impl Mention {
    /// The indices of the things that it is placed by.
    pub fn landmarks(&self) -> impl Iterator<Item = usize> + use<> {
        let landmarks = match self.placed {
            Some(Placing::By(_, landmark)) => [Some(landmark), None],
            Some(Placing::Between(one, other)) => [Some(one), Some(other)],
            Some(Placing::Floor) | None => [None, None],
        };
        landmarks.into_iter().flatten()
    }
}
