//! What stories are compared by: Bída's strings and curves. Nothing of an ending gets in.

use std::collections::HashMap;

use crate::log::{Log, stretched};

/// The seconds between the points of a tension curve, unless that would give the longest story too many.
const STRIDE: f32 = 2.0;
const MOST_POINTS: f32 = 400.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Features {
    /// Each letter is someone doing something.
    pub actions: Vec<u32>,
    /// For each of those, how far through the story it is, from 0 to 1.
    pub progress: Vec<f32>,
    pub sub_scenes: Vec<u32>,
    /// On a clock that all the stories share.
    pub tension: Vec<f32>,
    /// For each sub-scene, by how much the sum of all feelings falls in it.
    pub condensed: Vec<f32>,
    pub length: f32,
}

/// The letters of a string, and what each stands for.
#[derive(Debug, Default)]
pub struct Alphabet {
    pub names: Vec<String>,
    letters: HashMap<String, u32>,
}

pub struct Corpus<'l> {
    pub logs: &'l [Log],
    pub features: Vec<Features>,
    pub actions: Alphabet,
    pub sub_scenes: Alphabet,
}

impl<'l> Corpus<'l> {
    pub fn new(logs: &'l [Log]) -> Self {
        let (mut actions, mut sub_scenes) = (Alphabet::default(), Alphabet::default());
        let stride = logs.iter().map(|log| log.length / MOST_POINTS).fold(STRIDE, f32::max);
        let features = logs.iter().map(|log| {
            let length = log.length.min(log.cut()).max(0.0);
            let chosen = log.actions.iter().filter(|action| !action.scripted && action.start() < log.cut());
            let regard = |time| {
                let share = time / length.max(f32::EPSILON);
                log.feelings.values().map(|it| crate::log::sample(log.before_the_ending(it), share)).sum::<f32>()
            };
            let points = if log.tension.is_empty() { 0 } else { (length / stride) as usize + 1 };
            Features {
                actions: chosen.clone().map(|it| actions.letter(format!("{} {}", it.who, it.name).trim())).collect(),
                progress: chosen.map(|action| action.start() / length.max(f32::EPSILON)).collect(),
                sub_scenes: log.sub_scenes().map(|(scene, _)| sub_scenes.letter(&scene.name())).collect(),
                tension: stretched(log.before_the_ending(&log.tension), points).collect(),
                condensed: log.sub_scenes().map(|(scene, end)| regard(scene.time) - regard(end)).collect(),
                length,
            }
        });
        Self { logs, features: features.collect(), actions, sub_scenes }
    }

    /// How many different sequences of sub-scenes there are.
    pub fn sequences(&self) -> usize {
        std::collections::HashSet::<&Vec<u32>>::from_iter(self.features.iter().map(|it| &it.sub_scenes)).len()
    }
}

impl Alphabet {
    pub fn letter(&mut self, name: &str) -> u32 {
        self.letters.get(name).copied().unwrap_or_else(|| {
            self.names.push(name.to_owned());
            *self.letters.entry(name.to_owned()).or_insert(self.names.len() as u32 - 1)
        })
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.letters.get(name).copied()
    }
}
