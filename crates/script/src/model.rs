//! A script as every reader leaves it, whatever its format.

use crate::{LineId, Source, Span, Text};

#[derive(Debug, Clone, PartialEq)]
pub struct Script {
    pub source: Source,
    pub form: Form,
    pub title: Option<String>,
    pub author: Option<String>,
    /// Everyone who has a cue, in order of first speech, then anyone else whom the cast list names.
    pub roles: Vec<Role>,
    /// Never empty: a script with no headings is one scene.
    pub scenes: Vec<Scene>,
}

/// The conventions that a script is written in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// People make entrances and exits.
    Play,
    /// People are there when the scene opens, and action is told as narrative.
    Screenplay,
    /// Sentences with no cues.
    Prose,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Role {
    /// In capitals, and unlike any other role's: a namesake in the second play of a file is `HARRY (2)`.
    pub name: String,
    /// The name as its own play has it: the usual cue, with any abbreviation written out.
    pub cue: String,
    /// Other cues for the same person, and other names that the cast list gives.
    pub aliases: Vec<String>,
    /// Set for a cue such as `ALL`, which is nobody's name.
    pub unison: Option<Unison>,
    /// See [`Scene::play`].
    pub play: usize,
    /// What the cast list says of the role, with the name: "Dora Finch, a governess".
    pub billing: Option<Text>,
}

/// Who speaks a speech that is given to nobody by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unison {
    Both,
    All,
}

/// The smallest division of a script: an act without scenes is one.
#[derive(Debug, Clone, PartialEq)]
pub struct Scene {
    pub id: LineId,
    /// Empty where the script has none.
    pub heading: String,
    pub line: u32,
    /// Which of the file's plays it is in, from 0. Each play has its own people.
    pub play: usize,
    /// What a play says of the place before the action starts.
    pub setting: Vec<Text>,
    pub elements: Vec<Element>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Element {
    Speech(Speech),
    Direction(Direction),
    /// `CUT TO:` and its like.
    Transition(Direction),
    /// Words meant to be shown, such as centred text.
    Title(Direction),
}

/// One cue with all its words.
#[derive(Debug, Clone, PartialEq)]
pub struct Speech {
    pub id: LineId,
    /// Names from [`Script::roles`]. A joint cue has several; there is always one.
    pub speakers: Vec<String>,
    pub cue: Span,
    pub voice: Voice,
    /// Spoken at the same time as the speech before it.
    pub simultaneous: bool,
    pub parts: Vec<Part>,
}

/// Where a speech is heard from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Voice {
    #[default]
    OnStage,
    OffStage,
    Over,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Words(Words),
    Direction(Direction),
}

/// An unbroken run of a speech.
#[derive(Debug, Clone, PartialEq)]
pub struct Words {
    pub id: LineId,
    pub text: Text,
    pub sung: bool,
}

/// A stage direction without its brackets, a parenthetical, or a paragraph of action.
#[derive(Debug, Clone, PartialEq)]
pub struct Direction {
    pub id: LineId,
    pub text: Text,
    /// Its writer has labelled it as a shot.
    pub is_shot: bool,
}
