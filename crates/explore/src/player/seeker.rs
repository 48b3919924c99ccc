//! A directed search. Each story is played with tastes of its own, and those of the ones that were sought are kept up.

use std::collections::{BTreeSet, HashMap};

use footlights_mind::{Condition, Drama, Story};
use footlights_world::Dice;

use super::was_sought;
use crate::log::Log;

/// How far a story's tastes stray from what has been learnt, and how much each choice strays from those.
const TASTE: f32 = 1.0;
const WHIM: f32 = 0.8;
/// How much what has been learnt counts against that.
const CONVICTION: f32 = 2.5;
/// How many stories' worth of doubt there is about a choice.
const DOUBT: f32 = 4.0;

pub struct Seeker {
    condition: Condition,
    is_wanted: bool,
    /// Of all stories, and of those with each choice: how many were sought, and how many there were.
    all: (f32, f32),
    with: HashMap<String, (f32, f32)>,
}

impl Seeker {
    pub fn new(condition: Condition, is_wanted: bool) -> Self {
        Self { condition, is_wanted, all: (0.0, 0.0), with: HashMap::new() }
    }

    pub fn is_after(&self, story: &Story, drama: &Drama) -> bool {
        self.condition.holds(story, drama) == self.is_wanted
    }

    pub fn learn(&mut self, log: &Log) {
        let sought = f32::from(was_sought(log));
        let add = |tally: &mut (f32, f32)| *tally = (tally.0 + sought, tally.1 + 1.0);
        add(&mut self.all);
        for choice in BTreeSet::from_iter(log.choices.iter().map(|(_, name)| name)) {
            add(self.with.entry(choice.clone()).or_default());
        }
    }

    pub fn policy(&self, dice: Dice) -> impl FnMut(&Story, &[String]) -> Vec<f32> {
        let mut whim = dice.about("whim");
        move |_, choices| {
            let mut want = |choice: &String| {
                let taste = dice.about(choice).between(-TASTE, TASTE);
                CONVICTION * self.merit(choice) + taste + whim.between(-WHIM, WHIM)
            };
            // Only what has really helped is worth hurrying for.
            choices.iter().map(|choice| want(choice) - 2.0 * (TASTE + WHIM)).collect()
        }
    }

    /// The logarithm of how much better the odds have been with a choice than without it.
    fn merit(&self, choice: &str) -> f32 {
        let (usual, with) =
            ((self.all.0 + 0.5) / (self.all.1 + 1.0), self.with.get(choice).copied().unwrap_or_default());
        let odds = |(sought, count): (f32, f32)| (sought + usual * DOUBT) / (count - sought + (1.0 - usual) * DOUBT);
        (odds(with) / odds((self.all.0 - with.0, self.all.1 - with.1))).ln()
    }
}
