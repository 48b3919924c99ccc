//! What the lights do on a cue, and the words that call for it.

use serde::Deserialize;

use crate::Library;
use crate::words::List;

/// Words in a cue that change nothing about it.
const FILLER: &str = "light-cue-filler";
/// A clause with more words than this beyond those of a pattern is about something else.
const MOST_SPARE_WORDS: usize = 5;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LightCue {
    pub effect: Effect,
    /// How long it takes at an ordinary pace.
    pub seconds: f32,
    /// Patterns of words, which must come in order but may have others between them: `light fade|die`.
    #[serde(default)]
    pub words: List,
    /// Patterns that count only if they are all that is said, as "curtain" does.
    #[serde(default)]
    pub alone: List,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// From 0, a blackout, to 1.
    Level(f32),
    /// An hour in the library.
    Hour(String),
    /// Whether the front curtain is down.
    Curtain(bool),
    Flash,
}

/// A cue that some words call for.
#[derive(Debug, Clone, Copy)]
pub struct Call<'a> {
    pub cue: &'a LightCue,
    /// Whether the words say nothing else.
    pub is_whole: bool,
}

impl Library {
    /// The light cue whose pattern fits most of the words of a clause.
    pub fn light_cue_in(&self, clause: &str) -> Option<Call<'_>> {
        let clause = clause.to_lowercase();
        let words: Vec<_> = clause.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_filler = |word: &str| self.department.get(FILLER).is_some_and(|list| list.iter().any(|it| it == word));
        let fits = self.light_cue.values().flat_map(|cue| {
            let patterns = cue.words.iter().map(|it| (it, MOST_SPARE_WORDS)).chain(cue.alone.iter().map(|it| (it, 0)));
            patterns.map(move |(pattern, most_spare)| (cue, pattern, most_spare))
        });
        let fits = fits.filter_map(|(cue, pattern, most_spare)| {
            let spare = left_over(&words, pattern)?.into_iter().filter(|word| !is_filler(word)).count();
            (spare <= most_spare).then_some((pattern.split_whitespace().count(), Call { cue, is_whole: spare == 0 }))
        });
        fits.max_by_key(|&(length, _)| length).map(|(_, call)| call)
    }
}

/// The words that a pattern has no use for, if it fits them. A word in a pattern also stands for itself with an "s".
fn left_over<'a>(words: &[&'a str], pattern: &str) -> Option<Vec<&'a str>> {
    let mut slots = pattern.split_whitespace().peekable();
    let fills = |word: &str, slot: &str| slot.split('|').any(|it| it == word || word.strip_suffix('s') == Some(it));
    let rest = words.iter().copied().filter(|word| slots.next_if(|slot| fills(word, slot)).is_none()).collect();
    slots.next().is_none().then_some(rest)
}
