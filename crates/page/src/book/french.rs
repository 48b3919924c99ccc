//! French scenes: a new one starts whenever anyone comes or goes.

use std::collections::{BTreeMap, BTreeSet};

use footlights_world::{PersonId, PlayedScene, Time};

use super::groups;
use super::notes::Note;
use super::text::{Anchor, Script};

pub(super) struct FrenchScene {
    /// The scene's number and a letter: "3b".
    pub label: String,
    pub anchor: Anchor,
    pub start: Time,
    pub end: Time,
    pub people: BTreeMap<PersonId, Presence>,
    /// Which of the book's spreads it starts on, once it has been laid out.
    pub spread: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Silent,
    Speaks,
    /// Speaks from off stage.
    Heard,
}

impl Presence {
    pub fn name(self) -> &'static str {
        match self {
            Self::Silent => "silent",
            Self::Speaks => "speaks",
            Self::Heard => "off",
        }
    }
}

/// Comings and goings with no word or other direction between them make one change. There is always one scene.
pub(super) fn french_scenes(scene: &PlayedScene, script: &Script, notes: &[Note]) -> Vec<FrenchScene> {
    let discovered = scene.opening.people.iter().enumerate().filter(|(_, stance)| stance.is_some());
    let rolls = groups::rolls(scene);
    let billed = |who: PersonId| scene.company[who.0].group.as_deref().map_or(who, |group| rolls[group][0]);
    let people = discovered.map(|(who, _)| (billed(PersonId(who)), Presence::Silent)).collect();
    let opening =
        |anchor, start, people| FrenchScene { label: String::new(), anchor, start, end: start, people, spread: 0 };
    let mut scenes = vec![opening(Anchor::HEADING, Time::ZERO, people)];
    let mut changed = BTreeSet::new();
    for (note, part) in notes.iter().flat_map(|note| note.parts.iter().map(move |part| (note, part))) {
        // A group has not come or gone because one of it has.
        let is_a_member = note.situation.is_none() && scene.company[part.who.0].group.is_some();
        if is_a_member || !part.enters && !part.exits {
            continue;
        }
        let (is_first, last) = (scenes.len() == 1, &scenes[scenes.len() - 1]);
        let is_unspoken = script.spoken_at(part.start) <= last.anchor;
        let is_same_change = match is_first {
            true => is_unspoken && part.enters && (last.people.is_empty() || !changed.is_empty()),
            false => last.anchor.passage == note.anchor.passage || (is_unspoken && !scene.lines.is_empty()),
        };
        if !is_same_change || changed.contains(&part.who) {
            changed.clear();
            scenes.push(opening(note.anchor, part.start.max(last.start), last.people.clone()));
        }
        changed.insert(part.who);
        let last = scenes.len() - 1;
        if part.exits {
            scenes[last].people.remove(&part.who);
        } else {
            scenes[last].people.insert(part.who, Presence::Silent);
        }
    }

    for line in scene.lines.iter().filter(|line| !line.words.is_empty()) {
        let anchor = script.written_at(line.origin).unwrap_or_default();
        let at = scenes.partition_point(|french| french.anchor <= anchor).saturating_sub(1);
        for &who in &line.speakers {
            let presence = scenes[at].people.entry(billed(who)).or_insert(Presence::Heard);
            *presence = if *presence == Presence::Heard { Presence::Heard } else { Presence::Speaks };
        }
    }
    // An empty stage is only the gap between two scenes.
    let mut is_first = true;
    scenes.retain(|french| std::mem::take(&mut is_first) || !french.people.is_empty());
    let mut end = scene.length;
    for (index, french) in scenes.iter_mut().enumerate().rev() {
        french.label = format!("{}{}", scene.number, letters(index));
        french.end = std::mem::replace(&mut end, french.start).max(french.start);
    }
    scenes
}

/// From 0: a to z, then aa, ab.
fn letters(index: usize) -> String {
    let before = (index / 26).checked_sub(1).map(letters).unwrap_or_default();
    format!("{before}{}", char::from(b'a' + (index % 26) as u8))
}

#[cfg(test)]
mod tests {
    #[test]
    fn letters_go_on_past_the_alphabet() {
        assert_eq!([0, 25, 26, 27, 701, 702].map(super::letters), ["a", "z", "aa", "ab", "zz", "aaa"]);
    }
}
