//! Tells from its words when a play is set.

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::people::Period;
use footlights_world::Portrait;

use crate::SetFile;

/// More than any full-length play has, and few enough to read in a moment.
const MOST_WORDS: usize = 100_000;
const TELLING_WEIGHT: f32 = 3.0;
/// A word in a role's name counts as this many in the text.
const TITLE_WEIGHT: u32 = 4;

pub(super) fn of_play<'a>(text: &str, portraits: &[Portrait], set_file: &SetFile, library: &'a Library) -> &'a str {
    if let Some(name) = set_file.period_in(library) {
        return name;
    }
    let clues = library.period.values().flat_map(|period| period.telling.iter().chain(period.suggestive.iter()));
    let mut counts: BTreeMap<&str, u32> = clues.map(|clue| (clue, 0)).collect();
    count(text, 1, &mut counts);
    for portrait in portraits {
        count(&portrait.name, TITLE_WEIGHT, &mut counts);
    }
    let scores = library.period.iter().map(|(name, period)| (score(period, &counts), name.as_str()));
    scores.max_by(|one, other| one.0.total_cmp(&other.0)).map_or("", |(_, name)| name)
}

fn count(text: &str, weight: u32, counts: &mut BTreeMap<&str, u32>) {
    let mut lower = String::new();
    for word in text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).take(MOST_WORDS) {
        word.clone_into(&mut lower);
        lower.make_ascii_lowercase();
        if let Some(count) = counts.get_mut(lower.as_str()) {
            *count += weight;
        }
    }
}

/// Many different clues say more than one that is repeated, which may be a name or a running joke.
fn score(period: &Period, counts: &BTreeMap<&str, u32>) -> f32 {
    let evidence = |clue: &str| (counts[clue] as f32).sqrt().sqrt();
    let telling: f32 = period.telling.iter().map(evidence).sum();
    period.head_start + TELLING_WEIGHT * telling + period.suggestive.iter().map(evidence).sum::<f32>()
}
