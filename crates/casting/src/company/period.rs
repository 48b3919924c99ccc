//! Tells from its words when a play is set.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use footlights_library::Library;
use footlights_library::people::{Period, plain_words};
use footlights_world::Portrait;

use crate::SetFile;

/// More than any full-length play has, and few enough to read in a moment.
const MOST_WORDS: usize = 100_000;
const TELLING_WEIGHT: f32 = 3.0;
/// A word in a role's name counts as this many in the text.
const TITLE_WEIGHT: u32 = 4;
/// The fewest different words that tell a period by their rate. One or two may be somebody's name.
const FEWEST_CLUES: usize = 3;
/// How many lines from the top, and how many words into a line, a script may say when it is set.
const OPENING: (usize, usize) = (150, 40);
/// How many words may take in a first performance and its year.
const PREMIERE_REACH: usize = 16;
/// Before this year, a play was acted in the dress of its own day, however old its English.
const COSTUME_DRAMA: i32 = 1815;
const LIFETIME: i32 = 80;
/// The years in a preface that may be an author's. Later ones are those of the edition.
const PREFACED: Range<i32> = 1400..1970;
/// In words.
const LONG_PLAY: usize = 5000;
/// In a thousand words.
const WAR_RATE: f32 = 1.0;
/// The words that start a line which does so, and those that do so anywhere in one.
const DATELINES: [&str; 9] = ["time", "period", "setting", "scene", "place", "date", "int", "ext", "super"];
const DATINGS: [[&str; 2]; 4] = [["takes", "place"], ["set", "in"], ["year", "is"], ["action", "passes"]];

pub(super) fn of_play<'a>(text: &str, portraits: &[Portrait], set_file: &SetFile, library: &'a Library) -> &'a str {
    if let Some(name) = set_file.period_in(library).or_else(|| dated(text, library)) {
        return name;
    }
    let clues = library.period.values().flat_map(|period| period.telling.iter().chain(period.suggestive.iter()));
    let mut counts: BTreeMap<&str, u32> = clues.map(|clue| (clue, 0)).collect();
    let words = count(text, 1, &mut counts);
    for portrait in portraits {
        count(&portrait.name, TITLE_WEIGHT, &mut counts);
    }
    let best = |score: &dyn Fn(&Period) -> Option<f32>| {
        let scores = library.period.iter().filter_map(|(name, period)| Some((score(period)?, name.as_str())));
        scores.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, name)| name)
    };
    let by_language = || {
        let name = best(&|period| period.rate.is_none().then(|| score(period, &counts)))?;
        // A translation is in later English than its play, which is not set after it was written.
        let is_too_late = |year: i32| library.period[name].years.is_some_and(|[from, _]| from > year);
        let is_old = library.period[name].head_start == 0.0;
        let year = premiere(text, library).or_else(|| heyday(text).filter(|&year| is_old && year < COSTUME_DRAMA));
        let when_new =
            year.filter(|&year| is_too_late(year) || year < COSTUME_DRAMA).and_then(|it| of_year(it, library));
        Some(when_new.map_or(name, String::as_str))
    };
    best(&|period| insistence(period, &counts, words)).or_else(by_language).unwrap_or_default()
}

/// The year in "First performed in 1670", near the top.
fn premiere(text: &str, library: &Library) -> Option<i32> {
    let words: Vec<_> = opening(text).flat_map(plain_words).collect();
    let phrases: Vec<_> = library.signposts("premiere").map(plain_words).collect();
    let starts = (0..words.len()).filter(|&at| phrases.iter().any(|phrase| words[at..].starts_with(phrase)));
    starts.into_iter().find_map(|at| words[at..].iter().take(PREMIERE_REACH).find_map(|word| year(word)))
}

/// The last year of the lifetime that a preface is mostly about, which is likely to be the author's.
fn heyday(text: &str) -> Option<i32> {
    let starts_play = |line: &str| matches!(line.split_whitespace().next(), Some("ACT" | "Act" | "SCENE" | "Scene"));
    let preface = opening(text).take(opening(text).position(starts_play)?);
    let years: BTreeSet<_> =
        preface.flat_map(plain_words).filter_map(|word| year(&word)).filter(|it| PREFACED.contains(it)).collect();
    let lifetimes = years.iter().map(|&first| years.range(first..first + LIFETIME));
    let fullest = lifetimes.max_by_key(|lifetime| lifetime.clone().count())?;
    let count = fullest.clone().count();
    fullest.last().copied().filter(|_| count >= FEWEST_CLUES && count * 2 > years.len())
}

/// Whether a play keeps speaking of war, if it is long enough to tell.
pub(super) fn is_war(text: &str, library: &Library) -> Option<bool> {
    let mut counts: BTreeMap<&str, u32> = library.signposts("war").map(|clue| (clue, 0)).collect();
    let words = count(text, 1, &mut counts);
    (words >= LONG_PLAY).then(|| counts.values().sum::<u32>() as f32 * 1000.0 / words as f32 >= WAR_RATE)
}

fn opening(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.trim().is_empty()).take(OPENING.0)
}

fn of_year(year: i32, library: &Library) -> Option<&String> {
    let has_it = |period: &Period| period.years.is_some_and(|[from, to]| (from..=to).contains(&year));
    library.period.iter().find(|(_, period)| has_it(period)).map(|(name, _)| name)
}

/// The period of the first line that gives a date: "TIME: 1952", "The action takes place in ancient Thebes".
fn dated<'a>(text: &str, library: &'a Library) -> Option<&'a String> {
    opening(text).enumerate().find_map(|(index, line)| {
        let words: Vec<_> = line.split_whitespace().take(OPENING.1).flat_map(plain_words).collect();
        let first = line.trim_start().split([':', '.', '-', '\u{2014}']).next()?.to_lowercase();
        // A screenplay's "TITLE:" is a card. In small letters, or at the very top, it is the name of the work.
        let is_card = index > 0 && line.trim_start().starts_with("TITLE:");
        let is_dateline = is_card || DATELINES.contains(&first.trim().trim_start_matches("the "));
        if !is_dateline && !words.windows(2).any(|pair| DATINGS.iter().any(|dating| pair == dating)) {
            return None;
        }
        let pairs: Vec<_> = words.windows(2).map(|pair| pair.join("-")).collect();
        let is_named = |period: &Period| words.iter().chain(&pairs).any(|word| period.names.has(word));
        // A screenplay's heading may give the number of a house or a room, so there a year must come last.
        let is_heading = matches!(words[0].as_str(), "int" | "ext");
        let year = words.iter().skip(if is_heading { words.len() - 1 } else { 0 }).find_map(|word| year(word));
        let by_name = || library.period.iter().find(|(_, it)| !is_heading && is_named(it)).map(|(name, _)| name);
        year.and_then(|year| of_year(year, library)).or_else(by_name)
    })
}

/// Reads "1952", "1950s" and "1950's".
fn year(word: &str) -> Option<i32> {
    Some(word.trim_end_matches(['s', '\''])).filter(|digits| digits.len() == 4)?.parse().ok()
}

/// Returns the number of words read.
fn count(text: &str, weight: u32, counts: &mut BTreeMap<&str, u32>) -> usize {
    let (mut lower, mut read) = (String::new(), 0);
    for word in text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).take(MOST_WORDS) {
        word.clone_into(&mut lower);
        lower.make_ascii_lowercase();
        if let Some(count) = counts.get_mut(lower.as_str()) {
            *count += weight;
        }
        read += 1;
    }
    read
}

/// How many times over a period's telling words reach its rate, if they do.
fn insistence(period: &Period, counts: &BTreeMap<&str, u32>, words: usize) -> Option<f32> {
    let heard: Vec<_> = period.telling.iter().map(|clue| counts[clue]).filter(|&count| count > 0).collect();
    let times = heard.iter().sum::<u32>() as f32 * 1000.0 / words.max(1) as f32 / period.rate?;
    (heard.len() >= FEWEST_CLUES && times >= 1.0).then_some(times)
}

/// Many different clues say more than one that is repeated, which may be a name or a running joke.
fn score(period: &Period, counts: &BTreeMap<&str, u32>) -> f32 {
    let evidence = |clue: &str| (counts[clue] as f32).sqrt().sqrt();
    let telling: f32 = period.telling.iter().map(evidence).sum();
    period.head_start + TELLING_WEIGHT * telling + period.suggestive.iter().map(evidence).sum::<f32>()
}
