//! The set file, in which a director pins what should not be left to inference.

mod fields;
mod misfits;
mod read;
#[cfg(test)]
mod tests;

use footlights_library::people::Gender;
use footlights_library::{Colour, Library};
use footlights_world::{Facing, Hand, Hour, Point, same_name};

/// What a set file pins. The default pins nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SetFile {
    pub pace: Pace,
    /// A period in the library.
    pub period: Option<String>,
    pub stage: StagePin,
    pub characters: Vec<CharacterPin>,
    /// Things that can be carried.
    pub props: Vec<ThingPin>,
    /// Named places, and fixed pieces of the set.
    pub marks: Vec<ThingPin>,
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

#[derive(Debug, Clone, Default, PartialEq)]
pub struct StagePin {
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
    /// The line that gives the name.
    pub line: usize,
}

/// A prop or a mark.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ThingPin {
    pub name: String,
    /// A mark always has one.
    pub at: Option<Point>,
    pub facing: Option<Facing>,
    pub colour: Option<Colour>,
    /// A thing in the library.
    pub kind: Option<String>,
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

impl StagePin {
    /// The library's name for the place, if one is pinned and the library has it.
    pub fn place_in<'a>(&self, library: &'a Library) -> Option<&'a String> {
        let place = self.place.as_ref()?;
        library.place.keys().find(|name| same_name(name, place))
    }
}

impl ThingPin {
    /// The library's name for the kind, if one is pinned and the library has it by any of its names.
    pub fn kind_in<'a>(&self, library: &'a Library) -> Option<&'a str> {
        library.thing_called(&self.kind.as_ref()?.to_lowercase())
    }
}
