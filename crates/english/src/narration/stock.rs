//! Chooses among ways of saying a thing, the least used first.

use std::collections::HashMap;

use footlights_library::emotion::Palette;
use footlights_library::narration::Tone;
use footlights_world::Dice;

/// After this many sentences a reader has forgotten a phrase. No short story is so long.
const FORGOTTEN: u32 = 600;

#[derive(Default)]
pub(super) struct Stock {
    seed: u64,
    /// How many sentences have been written.
    clock: u32,
    /// How often each pattern has been used, and when last.
    uses: HashMap<String, (u32, u32)>,
    /// When each kind of ornament was last used.
    ornaments: HashMap<&'static str, u32>,
}

impl Stock {
    pub fn new(mut dice: Dice) -> Self {
        Self { seed: dice.bits(), ..Self::default() }
    }

    pub fn tick(&mut self) {
        self.clock += 1;
    }

    pub fn least_used<'p>(&mut self, patterns: impl IntoIterator<Item = &'p String>) -> Option<&'p str> {
        let wear = |pattern: &&String| (self.uses.get(*pattern).copied(), Dice::new(self.seed).about(pattern).bits());
        let pattern = patterns.into_iter().min_by_key(wear)?;
        let (count, last) = self.uses.entry(pattern.clone()).or_default();
        (*count, *last) = (*count + 1, self.clock);
        Some(pattern)
    }

    /// For words that would be noticed if they came twice.
    pub fn fresh<'p>(&mut self, patterns: impl IntoIterator<Item = &'p String>) -> Option<&'p str> {
        let fresh: Vec<_> = patterns.into_iter().filter(|pattern| self.is_fresh(pattern)).collect();
        self.least_used(fresh)
    }

    pub fn is_fresh(&self, pattern: &str) -> bool {
        self.uses.get(pattern).is_none_or(|&(_, last)| self.clock - last > FORGOTTEN)
    }

    /// Uses some words of the writer's, unless they came within so many `sentences`.
    pub fn admits(&mut self, words: &String, sentences: u32) -> bool {
        self.uses.get(words).is_none_or(|&(_, last)| self.clock - last >= sentences)
            && self.least_used([words]).is_some()
    }

    /// One that `fits`: in its tone while any of those is fresh, and then plain.
    pub fn toned<'p>(&mut self, palette: &'p Palette, tone: Tone, fits: impl Fn(&str) -> bool) -> Option<&'p str> {
        let fitting = |tone| palette.of(tone).iter().filter(|pattern| fits(pattern));
        self.fresh(fitting(tone)).or_else(|| self.least_used(fitting(Tone::Plain)))
    }

    /// Whether so many sentences have gone by with no `ornament`. Prose that has one in each is tiring.
    pub fn is_rested(&self, ornament: &str, sentences: u32) -> bool {
        self.ornaments.get(ornament).is_none_or(|last| self.clock - last >= sentences)
    }

    pub fn spend(&mut self, ornament: &'static str) {
        self.ornaments.insert(ornament, self.clock);
    }
}
