//! Periods, and what people wear in them.

use serde::Deserialize;

use super::{Vocabulary, Wearers};
use crate::Colour;

/// An age of costume and furniture. A play is in the one that it is dated to, or else as its words tell.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Period {
    /// Words that are seldom heard in another period.
    pub telling: Vocabulary,
    /// Words that lean towards this one.
    pub suggestive: Vocabulary,
    /// The score that it has before any word is read.
    pub head_start: f32,
    /// If this is given, the period does not compete by score. It is chosen over those that do when at least this many
    /// words in a thousand are its telling ones, since a play about Rome may be written in any age's English.
    pub rate: Option<f32>,
    /// Its first year and its last.
    pub years: Option<[i32; 2]>,
    /// The words that name it where a script says when it is set.
    pub names: Vocabulary,
    /// The period whose furniture and buildings it borrows.
    pub scenery: Option<String>,
    /// The chance that a role is a man's when nothing tells.
    pub men: f32,
    /// The chances that a grown man has a beard, and a moustache without one.
    pub beards: f32,
    pub moustaches: f32,
    /// The chance of spectacles at sixty. The young need them less.
    pub spectacles: f32,
    pub formality: Formality,
}

/// How much distance people keep.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Formality {
    Formal,
    #[default]
    Ordinary,
    Informal,
}

/// The colour that a role is known by, in three shades.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dye {
    pub words: Vocabulary,
    /// The callings that it is too loud to be dealt to.
    #[serde(default)]
    pub not_for: Vocabulary,
    /// The callings whose crowds keep to it, and to any other dye that says the same.
    #[serde(default)]
    pub usual_for: Vocabulary,
    pub bright: Colour,
    pub deep: Colour,
    pub pale: Colour,
    /// The dyes that set it off.
    pub accents: Vec<String>,
    /// How far it is held back: with 0.5 it waits until the others are in use, and with 1000 until it is asked for.
    #[serde(default)]
    pub reserve: f32,
    /// The dyes that could be taken for it across a stage.
    #[serde(default)]
    pub like: Vec<String>,
}

/// A whole costume.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outfit {
    #[serde(default)]
    pub wearers: Wearers,
    /// The callings that wear it. `any` stands for everyone whose calling has no outfit.
    pub callings: Vocabulary,
    pub pieces: Vec<Piece>,
    /// Whether those who wear it shave, unless the script says otherwise.
    #[serde(default)]
    pub shaven: bool,
    /// The haircut that goes with it, unless the script asks for another.
    pub haircut: Option<String>,
}

/// A garment in an outfit, written as `"GARMENT TONE"` or `"GARMENT TONE TRIM"`.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Piece {
    pub garment: String,
    pub tone: Tone,
    pub trim: Option<Tone>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum Tone {
    /// The shades of the wearer's dye: `bright`, `deep` and `pale`.
    Bright,
    Deep,
    Pale,
    /// The bright shade of the dye that sets it off: `accent`.
    Accent,
    /// One of the colours of a cloth in the library, by its name.
    Cloth(String),
}

/// How the garment of the same name is asked for, and how it joins an outfit.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attire {
    #[serde(default)]
    pub words: Vocabulary,
    /// The periods in which its words mean it rather than another garment; all, if none is given.
    #[serde(default)]
    pub periods: Vec<String>,
    /// Lower layers are nearer the skin.
    pub layer: u8,
    /// The parts of a costume that it takes up. It replaces whatever else is there.
    pub fills: Vocabulary,
    /// Its colour when it is added to an outfit.
    pub tone: Tone,
    /// Who puts it on when its part of the costume would be bare. Garments are tried in order of name.
    #[serde(default)]
    pub basic: Vec<Wearers>,
    /// Who has it to put on, if it is a hat or a coat and their outfit has none.
    #[serde(default)]
    pub spare: Vec<Wearers>,
    /// It is left in the hall, by anyone who is not said to wear it in that very scene.
    #[serde(default)]
    pub outdoor: bool,
    /// Its trim when it is added to an outfit.
    pub trim: Option<Tone>,
}

impl TryFrom<String> for Piece {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let tone = |word: &str| Tone::from(word.to_owned());
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [garment, main] => Ok(Self { garment: garment.to_owned(), tone: tone(main), trim: None }),
            [garment, main, trim] => Ok(Self { garment: garment.to_owned(), tone: tone(main), trim: Some(tone(trim)) }),
            _ => Err(format!("\"{text}\" is not a piece; write a garment, its tone and perhaps its trim's")),
        }
    }
}

impl From<String> for Tone {
    fn from(name: String) -> Self {
        match name.as_str() {
            "bright" => Self::Bright,
            "deep" => Self::Deep,
            "pale" => Self::Pale,
            "accent" => Self::Accent,
            _ => Self::Cloth(name),
        }
    }
}
