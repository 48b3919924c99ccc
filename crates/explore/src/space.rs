//! Puts each story at a point, so that all its features count at once and no table of all pairs is needed.
//!
//! Curves are stretched to one length, so that stories are compared by how far through they are and not by the clock.
//! What is late counts for more, as it does in anyone's memory of a story (Kahneman's peak-end rule, which Bída suggests).

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use crate::features::{Corpus, Features};
use crate::log::{Log, stretched};

const POINTS: usize = 12;
/// The most letters of an alphabet that are given an axis, and the most curves.
const MOST_LETTERS: usize = 200;
const MOST_CURVES: usize = 24;
/// Each part's share of the whole spread of the stories.
const OUTCOME: f32 = 0.2;
const COURSE: f32 = 0.37;
const TENSION: f32 = 0.11;
const ACTIONS: f32 = 0.18;
const BEATS: f32 = 0.1;
const SUB_SCENES: f32 = 0.03;
const LENGTH: f32 = 0.01;

/// Its mean is at the origin.
pub struct Space {
    pub points: Vec<Vec<f32>>,
}

impl Space {
    pub fn new(corpus: &Corpus) -> Self {
        let mut space = Self { points: vec![Vec::new(); corpus.logs.len()] };
        let curves =
            commonest(corpus.logs.iter().flat_map(|log| log.feelings.keys().chain(log.curves.keys())), MOST_CURVES);
        let curves_of = |log: &Log, points: &dyn Fn(&[f32]) -> Vec<f32>| {
            let own = |name: &String| log.feelings.get(name).or(log.curves.get(name)).map_or(&[][..], |it| it);
            curves.iter().flat_map(|name| points(log.before_the_ending(own(name)))).collect()
        };
        let later = |point: usize| (point + 1) as f32 / POINTS as f32;
        let course = |curve: &[f32]| stretched(curve, POINTS).enumerate().map(|(at, it)| it * later(at)).collect();
        space.add(OUTCOME, corpus, |log, _| curves_of(log, &|curve| vec![curve.last().copied().unwrap_or_default()]));
        space.add(COURSE, corpus, |log, _| curves_of(log, &course));
        space.add(TENSION, corpus, |_, story| course(&story.tension));

        let letters = |string: fn(&Features) -> &Vec<u32>| {
            let present = corpus.features.iter().flat_map(|story| BTreeSet::from_iter(string(story)));
            commonest(present, MOST_LETTERS).into_iter().enumerate().map(|(axis, &it)| (it, axis)).collect()
        };
        let (actions, sub_scenes) = (letters(|story| &story.actions), letters(|story| &story.sub_scenes));
        space.add(ACTIONS, corpus, |_, story| {
            bag(story.actions.iter().copied().zip(story.progress.iter().copied()), &actions)
        });
        space.add(SUB_SCENES, corpus, |_, Features { sub_scenes: own, .. }| {
            bag(own.iter().enumerate().map(|(at, &it)| (it, (at + 1) as f32 / own.len() as f32)), &sub_scenes)
        });
        let beats = commonest(corpus.logs.iter().flat_map(beats_of), MOST_LETTERS);
        space.add(BEATS, corpus, |log, _| {
            let own = beats_of(log);
            beats.iter().map(|beat| f32::from(own.contains(beat))).collect()
        });
        space.add(LENGTH, corpus, |_, story| vec![story.length.ln_1p()]);
        space
    }

    /// Where each story is on the two axes along which they differ most.
    pub fn map(&self) -> Vec<[f32; 2]> {
        let sample: Vec<_> = self.points.iter().step_by(self.points.len().div_ceil(2000).max(1)).collect();
        let across = principal(&sample, None);
        let up = principal(&sample, Some(&across));
        self.points.iter().map(|point| [dot(point, &across), dot(point, &up)]).collect()
    }

    /// Adds some axes, scaled together so that the stories' variance along them comes to a `share`.
    fn add(&mut self, share: f32, corpus: &Corpus, axes: impl Fn(&Log, &Features) -> Vec<f32> + Sync) {
        let rows: Vec<_> = corpus.logs.par_iter().zip(&corpus.features).map(|(log, it)| axes(log, it)).collect();
        let mean = mean(&rows.iter().collect::<Vec<_>>());
        let variance = rows.iter().map(|row| f64::from(squared(row, &mean))).sum::<f64>() / rows.len() as f64;
        if variance > 1e-9 {
            let scale = (share / variance as f32).sqrt();
            for (point, row) in self.points.iter_mut().zip(rows) {
                point.extend(row.iter().zip(&mean).map(|(value, mean)| (value - mean) * scale));
            }
        }
    }
}

/// What is scripted on the way. In a log that does not say when its ending starts, any of that may be the ending.
fn beats_of(log: &Log) -> BTreeSet<&str> {
    let beats = log.actions.iter().filter(|it| it.scripted && log.ending_at.is_some_and(|cut| it.start() < cut));
    beats.map(|beat| beat.name.as_str()).collect()
}

/// How much of each letter there is, given how far through the story each comes. It has a length of 1.
fn bag(letters: impl Iterator<Item = (u32, f32)>, axes: &BTreeMap<u32, usize>) -> Vec<f32> {
    let mut counts = vec![0.0; axes.len()];
    for (axis, progress) in letters.filter_map(|(letter, progress)| Some((*axes.get(&letter)?, progress))) {
        counts[axis] += 0.15 + progress.powi(3);
    }
    let whole = counts.iter().sum::<f32>().max(f32::EPSILON);
    counts.into_iter().map(|count| (count / whole).sqrt()).collect()
}

/// The commonest first. What comes only once tells no two stories alike.
fn commonest<T: Ord>(all: impl Iterator<Item = T>, most: usize) -> Vec<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    all.for_each(|it| *counts.entry(it).or_default() += 1);
    let mut counted: Vec<_> = counts.into_iter().filter(|&(_, count)| count > 1).collect();
    counted.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counted.into_iter().take(most).map(|(it, _)| it).collect()
}

/// By power iteration, at right angles to any that is given.
fn principal(points: &[&Vec<f32>], besides: Option<&[f32]>) -> Vec<f32> {
    let axes = points.first().map_or(0, |point| point.len());
    let mut direction: Vec<_> = (0..axes).map(|axis| 1.0 / (axis + 1) as f32).collect();
    for _ in 0..40 {
        let mut next = vec![0.0; axes];
        points.iter().for_each(|point| add_scaled(&mut next, point, dot(point, &direction)));
        if let Some(other) = besides {
            let along = dot(&next, other);
            add_scaled(&mut next, other, -along);
        }
        let length = dot(&next, &next).sqrt().max(1e-12);
        direction = next.into_iter().map(|it| it / length).collect();
    }
    direction
}

pub(crate) fn mean(points: &[&Vec<f32>]) -> Vec<f32> {
    let mut sum = vec![0.0; points.first().map_or(0, |point| point.len())];
    points.iter().for_each(|point| add_scaled(&mut sum, point, 1.0 / points.len() as f32));
    sum
}

/// The square of the distance. It is summed in eight lanes, which the compiler can then do at once.
pub(crate) fn squared(one: &[f32], other: &[f32]) -> f32 {
    let ((one, rest), (other, others)) = (one.as_chunks::<8>(), other.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (one, other) in one.iter().zip(other) {
        (0..8).for_each(|lane| lanes[lane] += (one[lane] - other[lane]).powi(2));
    }
    lanes.into_iter().chain(rest.iter().zip(others).map(|(one, other)| (one - other).powi(2))).sum()
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn add_scaled(sum: &mut [f32], point: &[f32], scale: f32) {
    sum.iter_mut().zip(point).for_each(|(sum, value)| *sum += value * scale);
}
