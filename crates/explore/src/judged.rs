//! Bída's judgement of a clustering: whether the stories of a cluster end alike.

use std::collections::BTreeMap;

use footlights_world::Dice;
use rayon::prelude::*;
use serde::Serialize;

use crate::distance::Distance;
use crate::features::{Alphabet, Corpus};
use crate::log::Log;
use crate::means::Clustering;
use crate::medoids::{self, shuffle};
use crate::space::Space;

const SHUFFLES: u64 = 20;

/// What each story is, for judging by: as a rule, its ending.
pub struct Truth(Vec<usize>);

/// How one way of clustering does, on average over its starts.
#[derive(Debug, Serialize)]
pub struct Trial {
    pub method: String,
    pub clusters: usize,
    pub precision: f32,
    pub chance: f32,
    /// The standard deviation, within a cluster, of the seconds that the lead spends with each of the others.
    pub time_deviation: f32,
}

impl Truth {
    pub fn by(label: &str, logs: &[Log]) -> Self {
        let mut values = Alphabet::default();
        Self(logs.iter().map(|log| values.letter(log.label(label).unwrap_or_default()) as usize).collect())
    }

    /// The share of stories that are the commonest sort in their cluster.
    pub fn precision(&self, clusters: &[usize]) -> f32 {
        let (mut counts, mut most) = (BTreeMap::<_, usize>::new(), BTreeMap::<usize, usize>::new());
        clusters.iter().zip(&self.0).for_each(|pair| *counts.entry(pair).or_default() += 1);
        for ((&cluster, _), count) in counts {
            most.entry(cluster).and_modify(|most| *most = count.max(*most)).or_insert(count);
        }
        most.values().sum::<usize>() as f32 / clusters.len().max(1) as f32
    }

    /// The same for clusters of those sizes that are filled at random.
    pub fn chance(&self, clusters: &[usize], dice: Dice) -> f32 {
        (0..SHUFFLES).map(|it| self.precision(&shuffled(clusters, dice.number(it)))).sum::<f32>() / SHUFFLES as f32
    }
}

/// Tries each of his distances and our own method, with each count of clusters. This needs a table of all pairs.
pub fn compare(corpus: &Corpus, truth: &Truth, counts: &[usize], starts: u64) -> Vec<Trial> {
    let times = times_together(corpus.logs);
    let trials = |method: String, cluster: &(dyn Fn(usize, Dice) -> Vec<usize> + Sync)| {
        let trial = |&count: &usize| {
            let judge = |start: u64| {
                let clusters = cluster(count, Dice::new(start));
                let random = shuffled(&clusters, Dice::new(start).about("chance"));
                [truth.precision(&clusters), truth.precision(&random), deviation(&times, &clusters)]
            };
            let each: Vec<_> = (0..starts).into_par_iter().map(judge).collect();
            let [precision, chance, time_deviation] =
                [0, 1, 2].map(|figure| each.iter().map(|it| it[figure]).sum::<f32>() / starts as f32);
            Trial { method: method.clone(), clusters: count, precision, chance, time_deviation }
        };
        counts.iter().map(trial).collect::<Vec<_>>()
    };
    let his = Distance::all().flat_map(|distance| {
        let matrix = distance.matrix(&corpus.features);
        trials(distance.name(), &|count, dice| medoids::cluster(&matrix, count, dice))
    });
    let space = Space::new(corpus);
    his.chain(trials("all together".into(), &|count, dice| Clustering::new(&space, count, dice).clusters)).collect()
}

fn shuffled(clusters: &[usize], mut dice: Dice) -> Vec<usize> {
    let mut random = clusters.to_vec();
    shuffle(&mut random, &mut dice);
    random
}

/// For each of the lead's companions, the seconds that they have together in each story.
fn times_together(logs: &[Log]) -> Vec<Vec<f32>> {
    let mut times = BTreeMap::new();
    for (story, log) in logs.iter().enumerate() {
        for (scene, end) in log.sub_scenes() {
            for other in scene.people.iter().skip(1) {
                times.entry(other).or_insert_with(|| vec![0.0; logs.len()])[story] += end - scene.time;
            }
        }
    }
    times.into_values().collect()
}

fn deviation(times: &[Vec<f32>], clusters: &[usize]) -> f32 {
    let within = |times: &Vec<f32>| {
        let mut sums = BTreeMap::<usize, [f64; 3]>::new();
        for (&cluster, time) in clusters.iter().zip(times.iter().copied().map(f64::from)) {
            let [count, sum, squares] = sums.entry(cluster).or_default();
            (*count, *sum, *squares) = (*count + 1.0, *sum + time, *squares + time * time);
        }
        sums.values().map(|[count, sum, squares]| (count * squares - sum * sum).max(0.0).sqrt()).sum::<f64>()
    };
    (times.iter().map(within).sum::<f64>() / (times.len() * clusters.len()).max(1) as f64) as f32
}
