//! Tells the time of day from words, from the clock, or from how people greet each other.

use std::ops::Range;

use footlights_library::{Library, place};
use footlights_world::Hour;

use super::wording::Wording;

/// One "good night" may be only a figure of speech.
const FEWEST_GREETINGS: usize = 2;

/// The first hour that `text` gives by the clock, or else by name.
pub fn told(text: &str, library: &Library) -> Option<Hour> {
    let text = Wording::of(text);
    let is_a_time = |run: &Range<usize>| {
        text.words.get(run.end).is_none_or(|next| library.signposts("not-a-time").all(|word| word != next))
    };
    let by_name = || text.find(hours(library).map(|(hour, it)| (hour, &it.words))).into_iter();
    let strikes = |time| hours(library).find(|(_, it)| it.clock.iter().any(|&[from, to]| (from..to).contains(&time)));
    let by_clock = clock(&text.words).and_then(strikes).map(|(hour, _)| hour);
    by_clock.or_else(|| by_name().find(|(_, run)| is_a_time(run)).map(|(hour, _)| hour))
}

/// The hour whose greeting is said most. Of two that tie, people arrive at one and leave at the other.
pub fn greeted(sayings: &[String], library: &Library) -> Option<Hour> {
    let count = |hour: &place::Hour| sayings.iter().filter(|saying| hour.greetings.contains(saying)).count();
    let counts = hours(library).map(|(hour, it)| (hour, count(it))).filter(|&(_, count)| count >= FEWEST_GREETINGS);
    counts.rev().max_by_key(|&(_, count)| count).map(|(hour, _)| hour)
}

fn hours(library: &Library) -> impl DoubleEndedIterator<Item = (Hour, &place::Hour)> {
    Hour::ALL.into_iter().filter_map(|hour| Some((hour, library.hour.get(hour.name())?)))
}

/// The hour, from 0 to 23, of "9 a.m.", "10.30 PM" or "7pm".
fn clock(words: &[String]) -> Option<u32> {
    (0..words.len()).find_map(|at| {
        let time: String = words[at..].iter().take(4).flat_map(|word| [word, " "]).collect();
        let (figures, rest) = time.split_at(time.find(char::is_alphabetic)?);
        let hour: u32 = figures.split(' ').next()?.parse().ok().filter(|hour| (1..=12).contains(hour))?;
        let halves = [("a m ", 0), ("am ", 0), ("p m ", 12), ("pm ", 12)];
        halves.into_iter().find(|(half, _)| rest.starts_with(half)).map(|(_, start)| start + hour % 12)
    })
}
