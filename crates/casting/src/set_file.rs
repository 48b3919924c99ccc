//! The set file, in which a director pins what should not be left to inference.

mod fields;
mod levels;
mod line_pins;
mod misfits;
mod read;
#[cfg(test)]
mod tests;
mod voices;

use std::collections::BTreeMap;

use footlights_library::people::{Formality, Gender};
use footlights_library::{Colour, Library};
use footlights_script::Anchor;
use footlights_world::{Character, Facing, Hand, Hour, Level, Mark, Pin, Point, Shape, Spot, Thing, Unit, same_name};

pub(crate) use levels::flight_on;
pub use line_pins::{Setting, write_pin};
pub(crate) use misfits::excerpt;
pub use misfits::suggestion;
pub use voices::{RecordingPin, VoicePin};

/// What a set file pins. The default pins nothing. Its lengths are in metres, whatever they were written in.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SetFile {
    pub pace: Pace,
    /// A period in the library.
    pub period: Option<String>,
    /// What the file's lengths were written in.
    pub unit: Unit,
    pub formality: Option<Formality>,
    /// How many passers-by there are, in every scene.
    pub crowd: Option<CrowdPin>,
    /// A style of filming in the library, and the line that gives it.
    pub style: Option<String>,
    pub style_line: usize,
    pub rules: Vec<RulePin>,
    pub stage: StagePin,
    pub characters: Vec<CharacterPin>,
    /// Things that can be carried.
    pub props: Vec<ThingPin>,
    /// Named places, and fixed pieces of the set.
    pub marks: Vec<ThingPin>,
    /// Ways on and off.
    pub entrances: Vec<ThingPin>,
    pub levels: Vec<LevelPin>,
    /// Named stretches of ground, each with a size.
    pub regions: Vec<RegionPin>,
    pub line_pins: Vec<LinePin>,
    pub recordings: Vec<RecordingPin>,
    /// The line that gives the period.
    period_line: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Pace {
    Slow,
    #[default]
    Medium,
    Fast,
}

#[derive(Debug, Clone, PartialEq)]
pub enum CrowdPin {
    /// A bustle in the library.
    Named(String),
    /// People to 100 square metres.
    Density(f32),
}

#[derive(Debug, Clone, PartialEq)]
pub struct RulePin {
    /// A rule in the library.
    pub name: String,
    /// From 0, which turns it off, to 2.
    pub strength: f32,
    line: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct LevelPin {
    /// It has no steps if the file leaves them to be inferred.
    pub level: Level,
    /// The line that gives the name.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct RegionPin {
    pub mark: Mark,
    pub scene: Option<ScenePin>,
}

/// Keeps an entry to the scenes that are in one place.
#[derive(Debug, Clone, PartialEq)]
pub struct ScenePin {
    /// That of any of them.
    pub heading: String,
    /// The line that gives it.
    pub line: usize,
}

/// A correction to the blocking or the camera at one line of the script.
#[derive(Debug, Clone, PartialEq)]
pub struct LinePin {
    pub anchor: Anchor,
    pub fix: Fix,
    /// The line of the set file that gives the words.
    pub line: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fix {
    Move(Box<Pin>),
    Shot {
        /// As a screenplay would have them.
        words: String,
        /// For how many more speeches it lasts.
        hold: u32,
        /// Where the camera stands.
        eye: Option<Spot>,
        /// The line of the set file that gives it.
        line: usize,
    },
}

impl LinePin {
    pub fn as_move(&self) -> Option<&Pin> {
        if let Fix::Move(pin) = &self.fix { Some(pin) } else { None }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct StagePin {
    pub shape: Shape,
    /// In metres.
    pub width: Option<f32>,
    pub depth: Option<f32>,
    /// A place in the library.
    pub place: Option<String>,
    pub hour: Option<Hour>,
    /// The line that gives the place.
    place_line: usize,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct CharacterPin {
    pub name: String,
    /// Outside the stage's rectangle means off stage.
    pub at: Option<Point>,
    pub facing: Option<Facing>,
    /// 1 is the lead.
    pub importance: Option<u32>,
    pub holding: Vec<String>,
    pub gender: Option<Gender>,
    pub age: Option<f32>,
    /// In metres.
    pub height: Option<f32>,
    /// A description, which is read as the script's own are and overrides them.
    pub looks: Option<String>,
    pub handed: Option<Hand>,
    pub character: Character,
    pub voice: VoicePin,
    /// The names of other roles.
    pub close_to: Vec<String>,
    pub distant_from: Vec<String>,
    /// The line that gives the name.
    pub line: usize,
}

/// A prop, a mark or an entrance.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ThingPin {
    pub name: String,
    /// Only a prop may have none.
    pub at: Option<Point>,
    pub facing: Option<Facing>,
    pub colour: Option<Colour>,
    /// A thing in the library.
    pub kind: Option<String>,
    pub scene: Option<ScenePin>,
    /// With this it adds nothing, but moves the piece that would have stood about here.
    pub from: Option<Point>,
    /// The line that gives the name.
    pub line: usize,
    /// The line that gives the kind.
    kind_line: usize,
}

/// Something wrong in a set file, with its remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}\nhint: {hint}")]
pub struct SetFileError {
    /// From 1.
    pub line: usize,
    pub message: String,
    pub hint: String,
}

impl SetFile {
    /// The version of the format, which a file may state as `format = 1`.
    pub const FORMAT: u32 = 1;
    /// The most that a stage may be across or deep, in metres.
    pub(crate) const WIDEST: f32 = 200.0;

    pub fn parse(text: &str) -> Result<Self, SetFileError> {
        read::set_file(text.trim_start_matches('\u{feff}'))
    }

    /// How fast the play goes: 1 is a medium pace, and more is faster.
    pub fn tempo(&self) -> f32 {
        match self.pace {
            Pace::Slow => 0.85,
            Pace::Medium => 1.0,
            Pace::Fast => 1.2,
        }
    }

    /// What the distances between people are multiplied by, in a play of this period.
    pub fn reserve(&self, period: &str, library: &Library) -> f32 {
        match self.formality.or_else(|| Some(library.period.get(period)?.formality)).unwrap_or_default() {
            Formality::Formal => 1.2,
            Formality::Ordinary => 1.0,
            Formality::Informal => 0.85,
        }
    }

    /// The strengths that are given, by the library's names for the rules.
    pub fn rules_in(&self, library: &Library) -> BTreeMap<String, f32> {
        self.rules.iter().filter_map(|rule| Some((rule.name_in(library)?.clone(), rule.strength))).collect()
    }

    /// The library's name for the period, if one is pinned and the library has it.
    pub fn period_in<'a>(&self, library: &'a Library) -> Option<&'a String> {
        let period = self.period.as_ref()?;
        library.period.keys().find(|name| same_name(name, period))
    }

    pub fn character(&self, name: &str) -> Option<&CharacterPin> {
        self.characters.iter().find(|pin| same_name(&pin.name, name))
    }

    pub fn prop(&self, name: &str) -> Option<&ThingPin> {
        self.props.iter().find(|pin| same_name(&pin.name, name))
    }

    pub fn mark(&self, name: &str) -> Option<&ThingPin> {
        self.marks.iter().find(|pin| same_name(&pin.name, name))
    }
}

impl RulePin {
    fn name_in<'a>(&self, library: &'a Library) -> Option<&'a String> {
        library.rule.keys().find(|name| same_name(name, &self.name))
    }
}

impl StagePin {
    /// The library's name for the place, if one is pinned and the library has it by its name or one of its words.
    pub fn place_in<'a>(&self, library: &'a Library) -> Option<&'a String> {
        let place = self.place.as_ref()?;
        let by_word = || library.place.iter().find(|(_, kind)| kind.words.iter().any(|word| same_name(word, place)));
        library.place.keys().find(|name| same_name(name, place)).or_else(|| Some(by_word()?.0))
    }
}

impl ThingPin {
    /// Whether a thing is of the sort that it moves.
    pub fn is_of(&self, thing: &Thing, library: &Library) -> bool {
        match self.kind_in(library) {
            Some(kind) => kind == thing.kind,
            None => same_name(&self.name, &thing.name) || same_name(&self.name, &thing.kind),
        }
    }

    /// The library's name for the kind, if one is pinned and the library has it by any of its names.
    pub fn kind_in<'a>(&self, library: &'a Library) -> Option<&'a str> {
        library.thing_called(&self.kind.as_ref()?.to_lowercase())
    }
}
