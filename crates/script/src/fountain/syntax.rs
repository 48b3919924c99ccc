//! What a line of Fountain could be, taken by itself.

use crate::{Text, name};

const SLUGS: &[&str] = &["INT./EXT", "INT/EXT", "EXT./INT", "EXT/INT", "I/E", "INT", "EXT", "EST"];

/// Transitions that do not end in `TO:`, which writers seldom trouble to force.
const FADES: &[&str] = &["FADEIN", "FADEOUT", "FADETOBLACK", "CUTTOBLACK", "FADETOWHITE", "THEEND"];

/// Whether the line starts as a scene heading does: `INT.`, `EXT.` and their like.
pub fn is_slugline(line: &str) -> bool {
    SLUGS.iter().filter_map(|slug| name::strip_prefix(line, slug)).any(|rest| rest.starts_with(['.', ' ']))
}

/// The heading that a leading full stop forces.
pub fn forced_heading(line: &str) -> Option<&str> {
    line.strip_prefix('.').filter(|heading| heading.starts_with(char::is_alphanumeric))
}

/// A heading without its scene number, such as `#1A#`.
pub fn unnumbered(heading: &str) -> &str {
    let numbered = heading.strip_suffix('#').and_then(|rest| rest.rsplit_once('#'));
    let is_number = |number: &str| number.chars().all(|letter| letter.is_alphanumeric() || "-.".contains(letter));
    numbered
        .filter(|(place, number)| is_number(number) && !place.is_empty())
        .map_or(heading, |(place, _)| place.trim_end())
}

pub fn is_transition(line: &str) -> bool {
    name::is_capitals(line) && (line.ends_with("TO:") || FADES.contains(&name::key(line).as_str()))
}

/// Sections, synopses and page breaks, which are not played.
pub fn is_outline(line: &str) -> bool {
    line.starts_with(['#', '='])
}

pub struct Cue {
    pub name: Text,
    /// All that follows the name, in its brackets.
    pub extensions: Text,
    pub is_forced: bool,
    pub is_dual: bool,
}

impl Cue {
    pub fn of(line: &Text) -> Option<Self> {
        let text = line.as_str();
        let is_forced = text.starts_with('@');
        let end = text.trim_end_matches(['^', ' ']).len();
        let start = usize::from(is_forced);
        let name_end = text[..end].find('(').unwrap_or(end);
        let name = text[start..name_end].trim();
        let is_cue = if is_forced {
            name.contains(char::is_alphanumeric)
        } else {
            let extensions = &text[name_end..end];
            could_be_name(name) && (extensions.ends_with(')') || !extensions.contains(')'))
        };
        (is_cue && name.len() <= name::LONGEST).then(|| Self {
            name: line.slice(start..name_end),
            extensions: line.slice(name_end..end),
            is_forced,
            is_dual: end < text.len(),
        })
    }
}

fn could_be_name(name: &str) -> bool {
    // In an alphabet without capitals every line would pass, so there only a short one with no punctuation does.
    let is_marked = name.contains(char::is_uppercase)
        || name.split(' ').count() <= 3 && name.chars().count() <= 20 && name.ends_with(char::is_alphanumeric);
    name.split(" and ").all(name::is_capitals)
        && is_marked
        && !name.starts_with(['!', '>', '~', '#', '=', '['])
        && !name.ends_with(['!', ':'])
}
