//! Bída's explorer, which steers away from the sequences of sub-scenes that it has seen.
//!
//! His knew by heart how to bring each sub-scene about. This one learns that: which choices were made before each
//! change of sub-scene. In a story it picks the next sub-scene that it has least often followed this beginning with,
//! and takes the choices that have led there.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use footlights_mind::Story;
use footlights_world::Dice;

use crate::abstraction;
use crate::features::Alphabet;
use crate::log::Log;

/// In place of a sub-scene: before the first, and after the last.
const EDGE: u32 = u32::MAX;
/// How many stories' worth of doubt there is about what a choice leads to.
const DOUBT: f32 = 3.0;
/// A choice that is expected to gain less than this is in no hurry.
const WORTH_HURRYING: f32 = 0.04;
/// How much is left to chance.
const NOISE: f32 = 0.03;

#[derive(Default)]
pub struct Explorer {
    sub_scenes: Alphabet,
    /// For each beginning: how many stories have had it, and what share of the last few of them were new.
    beginnings: HashMap<Vec<u32>, (u32, f32)>,
    /// For each sub-scene, and each choice in it or none in particular: how often each other has come next.
    sequels: HashMap<(u32, Option<String>), BTreeMap<u32, f32>>,
}

impl Explorer {
    pub fn learn(&mut self, log: &Log) {
        let scenes: Vec<_> =
            log.sub_scenes().map(|(it, end)| (self.sub_scenes.letter(&it.name()), it.time, end)).collect();
        let sequence: Vec<_> = scenes.iter().map(|it| it.0).chain([EDGE]).collect();
        let is_new = f32::from(!self.beginnings.contains_key(&sequence));
        for length in 1..=sequence.len() {
            let (count, freshness) = self.beginnings.entry(sequence[..length].to_vec()).or_insert((0, 1.0));
            *count += 1;
            *freshness += (is_new - *freshness) * (1.0 / (*count + 1) as f32).max(0.05);
        }
        let opening = (EDGE, 0.0, scenes.first().map_or(f32::INFINITY, |it| it.1));
        for (&(scene, start, end), &next) in [opening].iter().chain(&scenes).zip(&sequence) {
            let choices = log.choices.iter().filter(|(time, _)| (start..end).contains(time));
            for choice in BTreeSet::from_iter(choices.map(|(_, name)| Some(name.clone())).chain([None])) {
                *self.sequels.entry((scene, choice)).or_default().entry(next).or_default() += 1.0;
            }
        }
    }

    pub fn policy(&self, mut dice: Dice) -> impl FnMut(&Story, &[String]) -> Vec<f32> {
        let mut taken = (0, 0);
        move |story, choices| {
            let so_far = abstraction::sub_scenes_so_far(story.chronicle());
            let beginning: Option<Vec<_>> = so_far.iter().map(|it| self.sub_scenes.find(&it.name())).collect();
            // Once a sub-scene has been steered, the rest of it is left to whim, or one choice would be made over and over.
            if taken.0 != so_far.len() {
                taken = (so_far.len(), story.inputs().len());
            }
            let hurry = if story.inputs().len() < taken.1 + 2 { WORTH_HURRYING } else { f32::INFINITY };
            let gain = |choice: &String| beginning.as_ref().and_then(|it| self.gain(it, choice)).unwrap_or(0.0);
            let wants: Vec<_> = choices.iter().map(|choice| gain(choice) + dice.between(0.0, NOISE)).collect();
            let most = wants.iter().copied().fold(f32::MIN, f32::max);
            wants.into_iter().map(|want| want - most + if most > hurry { 1.0 } else { -1.0 }).collect()
        }
    }

    /// How much likelier a new story is for a choice, after a beginning.
    fn gain(&self, beginning: &[u32], choice: &str) -> Option<f32> {
        let scene = beginning.last().copied().unwrap_or(EDGE);
        let promise = |sequels: &BTreeMap<u32, f32>| {
            let each = sequels.iter().map(|(&next, count)| count * self.promise(beginning, next));
            (each.sum::<f32>(), sequels.values().sum::<f32>())
        };
        let (sum, count) = promise(self.sequels.get(&(scene, None))?);
        let usual = sum / count;
        let (sum, count) = self.sequels.get(&(scene, Some(choice.to_owned()))).map_or((0.0, 0.0), promise);
        // What has hardly been tried may lead anywhere.
        Some((sum + usual * DOUBT) / (count + DOUBT) - usual + 0.1 / (1.0 + count))
    }

    /// The chance of a new story, if a beginning goes on in some way.
    fn promise(&self, beginning: &[u32], next: u32) -> f32 {
        match self.beginnings.get(&[beginning, &[next]].concat()) {
            None => 1.0,
            Some(_) if next == EDGE => 0.0,
            Some(&(count, freshness)) => freshness * 0.7 + 0.3 / (count as f32).sqrt(),
        }
    }
}
