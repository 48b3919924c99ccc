//! Writes out abbreviated cues from the names in the cast list and the directions: `HAR` is Harpagon.

use std::cmp::Reverse;

use super::billing::{Entry, folded};
use super::roles::Speaker;
use super::usage::Usage;
use crate::name;

/// How many of the names in directions are tried for each cue, the commonest first.
const MOST_NAMES: usize = 2000;

/// Short words that are cut from a name too freely to be written out from directions.
const ORDINALS: &[(&str, &str)] = &[("SEC", "SECOND"), ("1ST", "FIRST"), ("2ND", "SECOND"), ("3RD", "THIRD")];

/// The name in full for each speaker whose cue is short for it.
pub fn write_out(speakers: &[Speaker], entries: &[Entry], usage: &Usage) -> Vec<Option<String>> {
    let names = full_names(entries, usage);
    let cues: Vec<Vec<String>> = speakers.iter().map(|speaker| folded(name::words(&speaker.name))).collect();
    let mut written: Vec<Option<String>> = vec![None; speakers.len()];
    let mut taken: Vec<(usize, &[String])> = cues.iter().map(Vec::as_slice).enumerate().collect();

    // `MARC` chooses before `MAR`, which could stand for more.
    let mut order: Vec<usize> = (0..speakers.len()).collect();
    order.sort_by_key(|&index| Reverse(speakers[index].name.len()));
    for index in order.into_iter().filter(|&index| name::unison(&speakers[index].name).is_none()) {
        let (number, cue) = without_number(&cues[index]);
        let is_whole = entries.iter().any(|entry| entry.has_words(cue)) || usage.is_mentioned(cue);
        let is_free = |full: &[String]| {
            number.is_some() || !taken.iter().any(|&(other, name)| name == full && usage.converse(index, other))
        };
        let found = names.iter().filter(|_| !is_whole).find(|(full, _)| abbreviates(cue, full) && is_free(full));
        let Some((full, printed)) = found else { continue };
        taken.push((index, full));
        let printed = if number.is_some() { singular(printed) } else { printed.clone() };
        written[index] = Some(number.map_or(printed.clone(), |number| format!("{number} {printed}")));
    }

    // One SAM among whole names is a nickname, but a stop shows that a cue is cut.
    let speeches = |index: usize| speakers[index].speeches;
    let cut: usize = (0..speakers.len()).filter(|&index| written[index].is_some()).map(speeches).sum();
    let is_habit = written.iter().flatten().count() > 1 && cut * 3 >= usage.turns.len();
    written.into_iter().zip(speakers).map(|(full, cue)| full.filter(|_| is_habit || cue.name.ends_with('.'))).collect()
}

/// Each name with its bare words: those of the cast list first, and the most mentioned first.
fn full_names(entries: &[Entry], usage: &Usage) -> Vec<(Vec<String>, String)> {
    let mut listed = Vec::new();
    for entry in entries {
        let words: Vec<&str> = entry.name_words().collect();
        let windows = (1..=words.len()).flat_map(|length| words.windows(length));
        listed.extend(windows.map(|window| (folded(window.iter().copied()), window.join(" "))));
    }
    let mut mentioned: Vec<_> = usage.mentions.iter().map(|(bare, (name, _))| (bare.clone(), name.clone())).collect();
    for names in [&mut listed, &mut mentioned] {
        names.retain(|(_, printed)| !name::words(printed).any(|word| name::is_one_of(word, NOT_NAMES)));
        names.sort_by_cached_key(|(bare, _)| Reverse(usage.mentions.get(bare).map(|&(_, count)| count)));
        names.truncate(MOST_NAMES);
    }
    listed.into_iter().chain(mentioned).map(|(bare, printed)| (bare, titled(&printed))).collect()
}

/// Words that start a direction with a capital.
const NOT_NAMES: &[&str] = &[
    "enter", "exit", "exeunt", "aside", "re", "they", "the", "then", "scene", "manet", "within", "alarum", "flourish",
];

/// In capitals, with the stop that a title such as `MRS.` lost when the name was cut into words.
fn titled(name: &str) -> String {
    let words = name.split(' ').map(|word| if name::is_abbreviation(word) { format!("{word}.") } else { word.into() });
    words.collect::<Vec<_>>().join(" ").to_uppercase()
}

/// The number in `1 CIT` or `SEC GENT`, and the rest of the cue.
fn without_number(cue: &[String]) -> (Option<&str>, &[String]) {
    let [first, rest @ ..] = cue else { return (None, cue) };
    let ordinal = ORDINALS.iter().find(|(short, full)| first == short || first == full).map(|&(_, full)| full);
    let number = ordinal.or(first.starts_with(char::is_numeric).then_some(first)).filter(|_| !rest.is_empty());
    (number, if number.is_some() { rest } else { cue })
}

/// One of the group that a direction brings on as "Citizens".
fn singular(group: &str) -> String {
    match group.strip_suffix("MEN") {
        Some(stem) => format!("{stem}MAN"),
        None if group.ends_with("SS") => group.to_owned(),
        None => {
            group.strip_suffix("ES").filter(|stem| stem.ends_with("CH")).unwrap_or(group.trim_end_matches('S')).into()
        }
    }
}

fn abbreviates(cue: &[String], full: &[String]) -> bool {
    cue.len() == full.len()
        && cue != full
        && cue.iter().any(|short| short.len() > 1)
        && cue.iter().zip(full).all(|(short, word)| word.starts_with(short))
}
