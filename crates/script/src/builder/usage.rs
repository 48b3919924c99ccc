//! How a play uses its cues and names: the evidence for which of them are one person's.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Draft;
use super::roles::Speaker;
use crate::{Element, Part, Speech, name};

/// The most words in a name that a direction is searched for.
const LONGEST_PHRASE: usize = 3;

/// Speakers are known by their index.
pub struct Usage<'a> {
    /// Every speech with its first speaker, in order.
    pub turns: Vec<(usize, &'a Speech)>,
    /// The pairs of whom one answers the other, or who share a cue. The lower index is first.
    conversations: HashSet<(usize, usize)>,
    /// The names in directions and headings, by their bare words: as first printed, and how often.
    pub mentions: BTreeMap<Vec<String>, (String, usize)>,
}

impl<'a> Usage<'a> {
    pub fn of(speakers: &[Speaker], play: &'a [Draft]) -> Self {
        let index: HashMap<&str, usize> = speakers.iter().map(|speaker| speaker.name.as_str()).zip(0..).collect();
        let mut usage = Self { turns: Vec::new(), conversations: HashSet::new(), mentions: BTreeMap::new() };
        for Draft { scene, place } in play {
            usage.note_names(place);
            scene.setting.iter().for_each(|text| usage.note_names(text.as_str()));
            let mut last = None;
            for element in &scene.elements {
                match element {
                    Element::Speech(speech) => {
                        usage.turns.push((index[speech.speakers[0].as_str()], speech));
                        for speaker in speech.speakers.iter().map(|name| index[name.as_str()]) {
                            usage.conversations.extend(last.replace(speaker).map(|other| pair(speaker, other)));
                        }
                        for part in &speech.parts {
                            if let Part::Direction(direction) = part {
                                usage.note_names(direction.text.as_str());
                            }
                        }
                    }
                    Element::Direction(direction) => usage.note_names(direction.text.as_str()),
                    Element::Transition(_) | Element::Title(_) => {}
                }
            }
        }
        usage
    }

    /// Nobody answers themselves, so two cues that do are two people.
    pub fn converse(&self, one: usize, other: usize) -> bool {
        self.conversations.contains(&pair(one, other))
    }

    pub fn is_mentioned(&self, words: &[String]) -> bool {
        self.mentions.contains_key(&words[words.len().saturating_sub(LONGEST_PHRASE)..])
    }

    fn note_names(&mut self, direction: &str) {
        for phrase in direction.split([',', ';', ':', '(', ')']) {
            let words: Vec<&str> = name::words(phrase).collect();
            for run in words.split(|word| !word.starts_with(char::is_uppercase) || word.len() > name::LONGEST) {
                for window in (1..=LONGEST_PHRASE).flat_map(|length| run.windows(length)) {
                    let bare = window.iter().map(|word| name::bare_key(word)).collect();
                    self.mentions.entry(bare).or_insert_with(|| (window.join(" "), 0)).1 += 1;
                }
            }
        }
    }
}

fn pair(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}
