//! What an author must fix: whatever was written and never came up, and stories that stall or go round in circles.

use std::collections::{BTreeMap, BTreeSet};

use footlights_mind::Drama;
use serde::{Deserialize, Serialize};

use crate::log::Log;

/// In seconds: nobody does anything for this long.
pub const STALL: f32 = 30.0;
/// In a loop, up to this many actions come round `ROUNDS` times running.
const LONGEST_LOOP: usize = 4;
const ROUNDS: usize = 4;

/// All that a drama has, so that what its stories lack can be told even after it has been changed. This is stored, as JSON.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub title: Option<String>,
    /// Names and titles.
    pub endings: Vec<(String, String)>,
    pub rules: Vec<String>,
    /// With the beats.
    pub actions: Vec<String>,
    /// For each: its file and line, and its first words.
    pub passages: Vec<(String, String)>,
}

/// In how many stories each thing comes up.
#[derive(Debug, Default)]
pub struct Tally {
    pub stories: usize,
    pub endings: BTreeMap<String, usize>,
    pub rules: BTreeMap<String, usize>,
    pub actions: BTreeMap<String, usize>,
    /// By their files and lines.
    pub passages: BTreeMap<String, usize>,
    pub unended: Cases,
    pub stalls: Cases,
    pub loops: Cases,
}

/// For each form that a fault takes, the indices of the stories that have it.
pub type Cases = BTreeMap<String, Vec<usize>>;

impl Inventory {
    pub fn of(drama: &Drama) -> Self {
        Self {
            title: drama.title().map(str::to_owned),
            endings: drama.endings().map(|(name, title)| (name.to_owned(), title.to_owned())).collect(),
            rules: drama.rules().map(str::to_owned).collect(),
            actions: drama.deeds().map(str::to_owned).collect(),
            passages: drama.passages().collect(),
        }
    }

    pub fn title_of<'a>(&'a self, ending: &'a str) -> &'a str {
        self.endings.iter().find(|(name, _)| name == ending).map_or(ending, |(_, title)| title)
    }
}

impl Tally {
    pub fn new(logs: &[Log], inventory: &Inventory) -> Self {
        let none = |names: &mut dyn Iterator<Item = &String>| names.map(|name| (name.clone(), 0)).collect();
        let mut tally = Self {
            stories: logs.len(),
            endings: none(&mut inventory.endings.iter().map(|it| &it.0)),
            rules: none(&mut inventory.rules.iter()),
            actions: none(&mut inventory.actions.iter()),
            passages: none(&mut inventory.passages.iter().map(|it| &it.0)),
            ..Self::default()
        };
        let are_ended = !inventory.endings.is_empty() || logs.iter().any(|log| log.ending.is_some());
        for (story, log) in logs.iter().enumerate() {
            let passages = log.passages.iter().filter_map(|&index| Some(&inventory.passages.get(index as usize)?.0));
            count(&mut tally.endings, log.ending.iter());
            count(&mut tally.rules, log.rules.iter());
            count(&mut tally.actions, log.actions.iter().map(|action| &action.name));
            count(&mut tally.passages, passages);
            let unended = (are_ended && log.ending.is_none()).then(|| after(log.actions.last().map(|it| &*it.name)));
            for (cases, form) in
                [(&mut tally.unended, unended), (&mut tally.stalls, stall(log)), (&mut tally.loops, circle(log))]
            {
                form.into_iter().for_each(|form| cases.entry(form).or_default().push(story));
            }
        }
        tally
    }
}

pub fn never(counts: &BTreeMap<String, usize>) -> Vec<&str> {
    counts.iter().filter(|(_, count)| **count == 0).map(|(name, _)| name.as_str()).collect()
}

pub fn stories_with(cases: &Cases) -> usize {
    cases.values().map(Vec::len).sum()
}

fn count<'a>(counts: &mut BTreeMap<String, usize>, names: impl Iterator<Item = &'a String>) {
    for name in BTreeSet::from_iter(names) {
        match counts.get_mut(name) {
            Some(count) => *count += 1,
            None => _ = counts.insert(name.clone(), 1),
        }
    }
}

fn after(action: Option<&str>) -> String {
    action.map_or("at the start".to_owned(), |name| format!("after `{name}`"))
}

/// Where the first is. A log that does not say when its actions end cannot show one.
fn stall(log: &Log) -> Option<String> {
    let (mut quiet_since, mut last) = (0.0_f32, None);
    for action in &log.actions {
        if action.end.is_some() && action.start() - quiet_since >= STALL {
            return Some(after(last));
        }
        (quiet_since, last) = (quiet_since.max(action.end?), Some(action.name.as_str()));
    }
    (last.is_some() && log.length - quiet_since >= STALL).then(|| after(last))
}

/// What goes round, from the first of its names, so that one loop has one form wherever it was entered.
fn circle(log: &Log) -> Option<String> {
    let string: Vec<_> = log.actions.iter().filter(|it| !it.who.is_empty()).map(|it| (&it.name, &it.who)).collect();
    let round = (1..=LONGEST_LOOP).find_map(|length| {
        let mut runs = string.windows(length * ROUNDS);
        runs.find(|run| run[length..] == run[..run.len() - length]).map(|run| &run[..length])
    })?;
    let first = round.iter().enumerate().min_by_key(|(_, it)| *it)?.0;
    Some(Vec::from_iter(round[first..].iter().chain(&round[..first]).map(|(name, _)| format!("`{name}`"))).join(", "))
}
