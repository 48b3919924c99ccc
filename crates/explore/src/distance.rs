//! Bída's distances between two stories, and one that lets their tension curves slide in time.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::features::Features;
use crate::log::stretched;

/// Curves are warped at this many points, and no point slides by more than `MOST_SLIDE` of them.
const POINTS: usize = 40;
const MOST_SLIDE: usize = 8;
/// The most of a string that is compared, since the work goes by the square of that.
const LONGEST: usize = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    Strings(Metric, Of),
    Tension,
    Condensed,
    /// Dynamic time warping.
    WarpedTension,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    Levenshtein,
    JaroWinkler,
    Jaccard,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Of {
    Actions,
    SubScenes,
}

/// The distance between each two of some stories.
pub struct Matrix(Vec<Vec<f32>>);

impl Distance {
    pub fn all() -> impl Iterator<Item = Self> {
        let metrics = [Metric::Levenshtein, Metric::JaroWinkler, Metric::Jaccard];
        let strings =
            [Of::Actions, Of::SubScenes].into_iter().flat_map(move |of| metrics.map(|it| Self::Strings(it, of)));
        strings.chain([Self::Tension, Self::Condensed, Self::WarpedTension])
    }

    pub fn name(self) -> String {
        match self {
            Self::Strings(metric, of) => {
                let metric = if metric == Metric::JaroWinkler { "Jaro-Winkler".into() } else { format!("{metric:?}") };
                format!("{metric} on {}", if of == Of::Actions { "actions" } else { "sub-scenes" })
            }
            Self::Tension => "tension curve".into(),
            Self::Condensed => "condensed tension curve".into(),
            Self::WarpedTension => "tension curve, warped in time".into(),
        }
    }

    pub fn between(self, one: &Features, other: &Features) -> f32 {
        match self {
            Self::Strings(metric, Of::Actions) => metric.between(&one.actions, &other.actions),
            Self::Strings(metric, Of::SubScenes) => metric.between(&one.sub_scenes, &other.sub_scenes),
            Self::Tension => padded(&one.tension, &other.tension),
            Self::Condensed => padded(&one.condensed, &other.condensed),
            Self::WarpedTension => warped(&one.tension, &other.tension),
        }
    }

    pub fn matrix(self, stories: &[Features]) -> Matrix {
        let row = |(at, one): (usize, &Features)| stories[..at].iter().map(|other| self.between(one, other)).collect();
        let half: Vec<Vec<f32>> = stories.par_iter().enumerate().map(row).collect();
        let across = |row: usize, column: usize| half[row.max(column)].get(row.min(column)).copied().unwrap_or(0.0);
        Matrix((0..half.len()).map(|row| (0..half.len()).map(|column| across(row, column)).collect()).collect())
    }
}

impl Metric {
    fn between(self, one: &[u32], other: &[u32]) -> f32 {
        let [one, other] = [one, other].map(|string| string[..string.len().min(LONGEST)].to_vec());
        match self {
            Self::Levenshtein => strsim::generic_levenshtein(&one, &other) as f32,
            Self::JaroWinkler => 1.0 - strsim::generic_jaro_winkler(&one, &other) as f32,
            Self::Jaccard => {
                let [one, other] = [one, other].map(BTreeSet::from_iter);
                let shared = one.intersection(&other).count();
                (one.len() + other.len() - 2 * shared) as f32 / (one.len() + other.len() - shared).max(1) as f32
            }
        }
    }
}

impl Matrix {
    pub fn rows(&self) -> &[Vec<f32>] {
        &self.0
    }
}

/// The shorter is made up with noughts.
fn padded(one: &[f32], other: &[f32]) -> f32 {
    let at = |curve: &[f32], point: usize| curve.get(point).copied().unwrap_or_default();
    (0..one.len().max(other.len()))
        .map(|point| (at(one, point) - at(other, point)).abs())
        .fold(0.0, |sum, gap| sum + gap)
}

fn warped(one: &[f32], other: &[f32]) -> f32 {
    let other: Vec<_> = stretched(other, POINTS).collect();
    let mut costs = [f32::INFINITY; POINTS + 1];
    costs[0] = 0.0;
    for (row, value) in stretched(one, POINTS).enumerate() {
        let above = std::mem::replace(&mut costs, [f32::INFINITY; POINTS + 1]);
        for column in row.saturating_sub(MOST_SLIDE)..(row + MOST_SLIDE + 1).min(POINTS) {
            costs[column + 1] = (value - other[column]).abs() + costs[column].min(above[column]).min(above[column + 1]);
        }
    }
    costs[POINTS]
}
