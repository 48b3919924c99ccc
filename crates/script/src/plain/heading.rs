//! The printer's furniture: the headings of acts and scenes, and the labels of settings.

use super::number;
use crate::{fountain, name};

/// The words for an act and for a scene, in the commoner languages, as bare keys.
#[rustfmt::skip]
const ACT: &[&str] = &[
    "ACT", "ACTUS", "ACTE", "ACTO", "ATO", "ATTO", "AKT", "AUFZUG", "BEDRIJF", "ДЕИСТВИЕ", "АКТ", "ДІЯ", "ΠΡΑΞΗ",
];
#[rustfmt::skip]
const SCENE: &[&str] = &[
    "SCENE", "SC", "SCENA", "SCOENA", "SCAENA", "SCŒNA", "SCÆNA", "EPISODE", "ESCENA", "CENA", "SZENE", "AUFTRITT",
    "ЯВЛЕНИЕ", "СЦЕНА", "КАРТИНА", "ΣΚΗΝΗ",
];
const FRAMES: &[&str] = &["prologue", "epilogue", "induction", "interlude", "prelude"];
const SETTING_LABELS: &[&str] = &["scene", "the scene", "setting", "the setting", "place", "time", "at rise"];

/// What may come between the number of a heading and the rest of it.
const DIVIDERS: [char; 7] = [' ', '.', ':', ',', '-', '–', '—'];

/// No numbering is longer, in bytes.
const LONGEST_NUMBERING: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Division {
    Act(u32),
    Scene(u32),
    /// A prologue, an epilogue or their like.
    Frame,
    /// `INT.` or `EXT.`, in a screenplay that is not laid out as Fountain.
    Slugline,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Heading {
    pub division: Division,
    /// The whole line.
    pub text: String,
    /// The length of the end of the line that follows the numbers, and names the place.
    pub place_length: usize,
}

impl Heading {
    pub fn of(line: &str) -> Option<Self> {
        let line = line.trim_matches(['#', '=', ' ']);
        let line = line
            .strip_prefix('[')
            .and_then(|line| line.strip_suffix(']'))
            .filter(|line| line.split(' ').count() <= 4)
            .unwrap_or(line);
        let (division, place) = if let Some((act, rest)) = numbered(line, ACT) {
            let scene = numbered(rest.trim_start_matches(DIVIDERS), SCENE);
            (Division::Act(act), place_after(line, scene.map_or(rest, |(_, rest)| rest))?)
        } else if let Some((scene, rest)) = numbered(line, SCENE) {
            (Division::Scene(scene), place_after(line, rest)?)
        } else if is_frame(line) {
            (Division::Frame, "")
        } else if fountain::is_slugline(line) && name::is_capitals(line) {
            (Division::Slugline, line)
        } else {
            return None;
        };
        Some(Self { division, text: line.to_owned(), place_length: place.len() })
    }

    /// A line that is only a number, such as `II.`, as the heading of a scene.
    pub fn of_numeral(line: &str) -> Option<Self> {
        let number =
            number::numeral(line.strip_suffix('.').unwrap_or(line)).filter(|_| !line.contains(char::is_lowercase))?;
        Some(Self { division: Division::Scene(number), text: line.to_owned(), place_length: 0 })
    }

    /// Whether a play could open with it.
    pub fn is_first(&self) -> bool {
        matches!(self.division, Division::Act(1) | Division::Scene(1) | Division::Frame)
    }

    pub fn place(&self) -> &str {
        &self.text[self.text.len() - self.place_length..]
    }

    /// The line without its place.
    pub fn numbering(&self) -> &str {
        self.text[..self.text.len() - self.place_length].trim_end_matches(DIVIDERS)
    }

    /// The part of the line that numbers the act: `ACT II` in `ACT II, Scene 1`.
    pub fn act(&self) -> &str {
        let rest = numbered(&self.text, ACT).map_or("", |(_, rest)| rest);
        &self.text[..self.text.len() - rest.len()]
    }

    /// Whether this could come just before `next` in a play, as the end of a contents list could not.
    pub fn leads_to(&self, next: &Self) -> bool {
        match (self.division, next.division) {
            (Division::Act(one), Division::Act(other)) | (Division::Scene(one), Division::Scene(other)) => one < other,
            (Division::Scene(_), Division::Act(act)) => act > 1,
            (Division::Act(_), Division::Scene(_)) | (_, Division::Slugline) => true,
            _ => false,
        }
    }
}

/// The number in `ACT II`, `Act the Second` or `THE SECOND ACT`, and what follows.
fn numbered<'a>(line: &'a str, units: &[&str]) -> Option<(u32, &'a str)> {
    let next_word = |text: &'a str| {
        let text = text.trim_start_matches([' ', '.', '#']);
        let text = name::strip_prefix(text, "the ").unwrap_or(text);
        text.split_at(text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len()))
    };
    let (first, rest) = next_word(line);
    let (second, rest) = next_word(rest);
    if second.is_empty() || line.len() - rest.len() > LONGEST_NUMBERING {
        return None;
    }
    let is_unit = |word: &str| {
        let key = (!word.is_ascii()).then(|| name::bare_key(word));
        name::is_one_of(key.as_deref().unwrap_or(word), units)
    };
    let number = if is_unit(first) { number::any(second) } else { is_unit(second).then(|| number::ordinal(first))? };
    Some((number?, rest))
}

/// `PROLOGUE`, or `EPILOGUE, spoken by Ada`.
fn is_frame(line: &str) -> bool {
    let line = name::strip_prefix(line, "the ").unwrap_or(line);
    FRAMES.iter().filter_map(|frame| name::strip_prefix(line, frame)).any(|rest| {
        let rest = rest.trim_start_matches([' ', '.', ',']);
        rest.is_empty() || ["spoken by ", "written by "].iter().any(|by| name::strip_prefix(rest, by).is_some())
    })
}

/// The place that `rest` names, unless it shows the line to be a sentence: "Act one more time".
fn place_after<'a>(line: &str, rest: &'a str) -> Option<&'a str> {
    let place = rest.trim_start_matches(DIVIDERS);
    let is_sentence = if line.starts_with(char::is_lowercase) && !rest.starts_with(" -") && !rest.starts_with(", sc") {
        !place.is_empty() && !rest.starts_with(['.', ':'])
    } else {
        place.starts_with(char::is_lowercase) && !rest.starts_with(['.', ':'])
            || place.starts_with(['!', '?', '\'', '’'])
    };
    (!is_sentence).then_some(place)
}

/// What follows a label such as `SCENE:` or `At rise:`.
pub fn after_setting_label(line: &str) -> Option<&str> {
    SETTING_LABELS.iter().find_map(|label| {
        let rest = name::strip_prefix(line, label)?;
        let is_marked =
            rest.trim_start().starts_with([':', '-', '–', '—']) || rest.starts_with(".-") || rest.starts_with(".—");
        let is_capitals = name::is_capitals(&line[..label.len()]);
        let is_label = is_marked
            || is_capitals && (rest.is_empty() || rest.starts_with('.'))
            || rest.is_empty() && *label != "time";
        is_label.then(|| rest.trim_start_matches(DIVIDERS))
    })
}
