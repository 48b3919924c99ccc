//! The printer's lines in a document: cues, headings, the label of a cast list and the title page.

use crate::name;

const CAST_LABELS: &[&str] =
    &["CHARACTERS", "CAST", "CASTLIST", "CASTOFCHARACTERS", "DRAMATISPERSONAE", "PERSONS", "PERSONSOFTHEPLAY"];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty", "first", "second", "third",
    "fourth", "fifth",
];

/// No heading is longer, in bytes.
const LONGEST_HEADING: usize = 120;

/// No cue has more words.
const CUE_WORDS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Division {
    Act,
    Scene,
    Chapter,
}

impl Division {
    /// The division that a line such as `Scene 2. The quay` starts, and the place that it names.
    pub fn of(line: &str) -> Option<(Self, &str)> {
        let line = Some(line).filter(|line| line.len() <= LONGEST_HEADING)?;
        if name::is_one_of(line.trim_end_matches(['.', ':']), &["prologue", "epilogue"]) {
            return Some((Self::Act, ""));
        }
        let (unit, rest) = line.split_once(' ')?;
        let units = [("act", Self::Act), ("scene", Self::Scene), ("chapter", Self::Chapter)];
        let (_, division) = units.into_iter().find(|(word, _)| unit.eq_ignore_ascii_case(word))?;
        let (number, rest) = rest.split_at(rest.find(|letter: char| !letter.is_alphanumeric()).unwrap_or(rest.len()));
        let is_number = number.starts_with(char::is_numeric)
            || name::is_one_of(number, NUMBERS)
            || !number.is_empty() && number.chars().all(|digit| "IVXLivx".contains(digit));
        let place = rest.trim_start_matches([' ', '.', ',', ':', '-', '–', '—']);
        let is_sentence = rest.starts_with(' ') && rest.trim_start().starts_with(char::is_lowercase);
        (is_number && !is_sentence).then_some((division, place))
    }
}

pub fn is_cast_label(line: &str) -> bool {
    line.len() <= LONGEST_HEADING && CAST_LABELS.contains(&name::key(line).trim_start_matches("THE"))
}

/// The name in a line that could be a cue by itself: `ADA`, `Mrs Finch:` or `BEN (V.O.)`.
pub fn cue_name(line: &str) -> Option<&str> {
    let (name, extension) = line.split_at(line.find(['(', '[']).unwrap_or(line.len()));
    let name = name.trim().trim_end_matches(':');
    let is_capitalised = name::is_capitals(&name.replace(" and ", " "))
        || name.split(' ').count() <= 3
            && !name.ends_with('.')
            && name.split(' ').all(|word| !word.starts_with(char::is_lowercase));
    let is_name = name.len() <= name::LONGEST
        && name.split_whitespace().count() <= CUE_WORDS
        && name.starts_with(char::is_alphanumeric)
        && name.contains(char::is_alphabetic)
        && !name.contains(['!', '?', ':', '\t'])
        && !name.ends_with([',', '-', '—', '…'])
        && (extension.is_empty() || extension.trim_end_matches([' ', '.', ':']).ends_with([')', ']']));
    (is_name && is_capitalised).then_some(name)
}

/// The title and the author in the lines of a title page.
pub fn credits<'a>(lines: impl IntoIterator<Item = &'a str>) -> (Option<String>, Option<String>) {
    let lines: Vec<&str> =
        lines.into_iter().map(str::trim).filter(|line| line.contains(char::is_alphanumeric)).collect();
    let author = lines.iter().enumerate().skip(1).find_map(|(index, line)| {
        let words: Vec<&str> = line.split_whitespace().collect();
        let by = words.iter().take(6).position(|word| word.trim_end_matches(':').eq_ignore_ascii_case("by"))?;
        if name::is_one_of(words[0], &["based", "inspired", "from", "directed", "translated", "produced"]) {
            return None;
        }
        match &words[by + 1..] {
            [] => lines.get(index + 1).map(|&next| next.to_owned()),
            author => Some(author.join(" ")),
        }
    });
    (lines.first().map(|title| title.trim_matches(['"', '“', '”']).to_owned()), author)
}
