//! The printer's furniture: act and scene headings, labels and curtains.

use crate::{fountain, name};

const CARDINALS: &[&str] = &[
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const ORDINALS: &[&str] = &[
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth",
];
const FRAMES: &[&str] = &["prologue", "epilogue", "induction", "interlude"];
const SETTING_LABELS: &[&str] = &["scene", "the scene", "setting", "the setting", "place", "time", "at rise"];
const CAST_LABELS: &[&str] = &[
    "CAST",
    "CASTLIST",
    "CASTOFCHARACTERS",
    "CHARACTERS",
    "CHARACTERSINTHEPLAY",
    "CHARACTERSOFTHEPLAY",
    "CHARACTERLIST",
    "LISTOFCHARACTERS",
    "DRAMATISPERSONAE",
    "DRAMATISPERSONÆ",
    "PERSONS",
    "PERSONSINTHEPLAY",
    "PERSONSOFTHEPLAY",
    "PERSONSOFTHEDRAMA",
    "PERSONSREPRESENTED",
    "PEOPLEINTHEPLAY",
];
const CURTAINS: &[&str] = &[
    "CURTAIN",
    "SLOWCURTAIN",
    "QUICKCURTAIN",
    "CURTAINFALLS",
    "ACTDROP",
    "TABLEAU",
    "BLACKOUT",
    "INTERVAL",
    "INTERMISSION",
    "FADEIN",
    "FADEOUT",
    "CUTTO",
];
const ENDS: &[&str] = &["END", "FINIS", "ENDOFPLAY", "ENDOFTHEPLAY"];
const APPENDICES: &[&str] = &["FOOTNOTES", "NOTES", "APPENDIX", "AFTERWORD", "TRANSCRIBERSNOTE", "TRANSCRIBERSNOTES"];

/// What may come between the number of a heading and the rest of it.
const DIVIDERS: [char; 7] = [' ', '.', ':', ',', '-', '–', '—'];

/// No label, curtain or numbering is longer, in bytes.
const LONGEST_LABEL: usize = 40;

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
        let line = line.trim_start_matches(['#', ' ']);
        let (division, place) = if let Some((act, rest)) = numbered(line, "act") {
            let scene = numbered(rest.trim_start_matches(DIVIDERS), "scene");
            (Division::Act(act), place_after(line, scene.map_or(rest, |(_, rest)| rest))?)
        } else if let Some((scene, rest)) = numbered(line, "scene") {
            (Division::Scene(scene), place_after(line, rest)?)
        } else if name::is_one_of(line.trim_end_matches('.'), FRAMES) {
            (Division::Frame, "")
        } else if fountain::is_slugline(line) && name::is_capitals(line) {
            (Division::Slugline, line)
        } else {
            return None;
        };
        Some(Self { division, text: line.to_owned(), place_length: place.len() })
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
        let rest = numbered(&self.text, "act").map_or("", |(_, rest)| rest);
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
fn numbered<'a>(line: &'a str, unit: &str) -> Option<(u32, &'a str)> {
    let next_word = |text: &'a str| {
        let text = text.trim_start_matches([' ', '.']);
        let text = name::strip_prefix(text, "the ").unwrap_or(text);
        text.split_at(text.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(text.len()))
    };
    let (first, rest) = next_word(line);
    let (second, rest) = next_word(rest);
    let number = if first.eq_ignore_ascii_case(unit) {
        position(second, CARDINALS).or(position(second, ORDINALS)).or(second.parse().ok()).or(roman(second))
    } else {
        position(first, ORDINALS).filter(|_| second.eq_ignore_ascii_case(unit))
    };
    (line.len() - rest.len() <= LONGEST_LABEL).then_some((number?, rest))
}

fn position(word: &str, list: &[&str]) -> Option<u32> {
    (1..).zip(list).find(|(_, listed)| listed.eq_ignore_ascii_case(word)).map(|(number, _)| number)
}

fn roman(word: &str) -> Option<u32> {
    let word = Some(word).filter(|word| (1..10).contains(&word.len()))?;
    let (mut total, mut largest) = (0_u32, 0);
    for digit in word.bytes().rev() {
        let value = [1, 5, 10, 50][b"IVXL".iter().position(|&known| known == digit.to_ascii_uppercase())?];
        total = if value < largest { total.checked_sub(value)? } else { total + value };
        largest = largest.max(value);
    }
    Some(total)
}

/// The place that `rest` names, unless it shows the line to be a sentence: "Act one more time".
fn place_after<'a>(line: &str, rest: &'a str) -> Option<&'a str> {
    let place = rest.trim_start_matches(DIVIDERS);
    let is_sentence = if line.starts_with(char::is_lowercase) {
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

/// A line that stands by itself and is neither a heading nor a cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    CastList,
    Curtain,
    End,
    Appendix,
    /// A row of asterisks or dashes.
    Rule,
}

impl Sign {
    pub fn of(line: &str) -> Option<Self> {
        if line.len() >= 3 && line.chars().all(|mark| "*-= ".contains(mark)) {
            return Some(Self::Rule);
        }
        if line.len() > LONGEST_LABEL || line.starts_with(['(', '[']) || line.ends_with(['!', '?', ',']) {
            return None;
        }
        let key = name::key(line);
        let key = key.strip_prefix("THE").unwrap_or(&key);
        if CAST_LABELS.contains(&key) {
            return Some(Self::CastList);
        }
        // With small letters and a full stop it may be the whole of a speech: "The end."
        if !name::is_capitals(line) && line.ends_with('.') && key != "CURTAIN" {
            return None;
        }
        let ends_division = key.starts_with("ENDOF") && (key.contains("ACT") || key.contains("SCENE"));
        let signs = [(CURTAINS, Self::Curtain), (ENDS, Self::End), (APPENDICES, Self::Appendix)];
        let listed = signs.into_iter().find(|(keys, _)| keys.contains(&key)).map(|(_, sign)| sign);
        listed.or(ends_division.then_some(Self::Curtain))
    }
}
