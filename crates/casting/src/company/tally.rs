//! Deals out looks so that they differ.

use std::collections::BTreeMap;

use footlights_world::Dice;

/// How much each option, such as a dye or a haircut, has been used.
#[derive(Default)]
pub(super) struct Tally<'a>(BTreeMap<&'a str, f32>);

impl<'a> Tally<'a> {
    pub fn add(&mut self, option: &'a str, weight: f32) {
        *self.0.entry(option).or_default() += weight;
    }

    /// The least used of `options`, and of those the favourite.
    pub fn deal(&self, options: impl IntoIterator<Item = &'a str>, dice: Dice) -> Option<&'a str> {
        let used = |option: &str| self.0.get(option).copied().unwrap_or_default();
        options.into_iter().min_by(|one, other| {
            used(one).total_cmp(&used(other)).then_with(|| liking(other, dice).cmp(&liking(one, dice)))
        })
    }
}

/// Each option is rolled for by name, so the favourite stays so when other options come or go.
pub(super) fn favourite<'a>(options: impl IntoIterator<Item = &'a str>, dice: Dice) -> Option<&'a str> {
    options.into_iter().max_by_key(|option| liking(option, dice))
}

fn liking(option: &str, dice: Dice) -> u64 {
    dice.about(option).bits()
}
