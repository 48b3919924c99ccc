//! Says what sets some stories apart from the rest.

use std::collections::BTreeSet;

use crate::features::{Corpus, Features};
use crate::log::Log;
use crate::means::Clustering;

/// The least difference worth telling: in the share of stories that have something, and in standard deviations.
const TELLING_SHARE: f32 = 0.2;
const TELLING_DEVIATIONS: f32 = 0.6;

/// For each letter of each alphabet, how many stories have it.
pub struct Census<'c> {
    corpus: &'c Corpus<'c>,
    having: [Vec<usize>; 2],
    /// Each measure's name, and its value in each story.
    measures: Vec<(String, Vec<f32>)>,
}

impl<'c> Census<'c> {
    pub fn new(corpus: &'c Corpus<'c>) -> Self {
        let measure = |name: String, value: &dyn Fn(&Log, &Features) -> f32| {
            (name, corpus.logs.iter().zip(&corpus.features).map(|(log, it)| value(log, it)).collect())
        };
        let mut measures = vec![
            measure("the length in seconds".into(), &|_, it| it.length),
            measure("the highest tension".into(), &|_, it| it.tension.iter().copied().reduce(f32::max).unwrap_or(0.0)),
            measure("the mean tension".into(), &|_, it| mean(it.tension.iter().copied())),
        ];
        let first = corpus.logs.first();
        for name in first.iter().flat_map(|log| log.feelings.keys()) {
            let last = |log: &Log| log.before_the_ending(log.feelings.get(name)?).last().copied();
            measures.push(measure(format!("{name}, in the end,"), &|log, _| last(log).unwrap_or_default()));
        }
        for name in first.iter().flat_map(|log| log.curves.keys()) {
            measures.push(measure(name.clone(), &|log, _| mean(log.curves.get(name).into_iter().flatten().copied())));
        }
        Self { having: having(corpus, 0..corpus.logs.len()), corpus, measures }
    }

    /// Sentences, of up to `most` of each sort, the most telling first.
    pub fn of_a_cluster(&self, members: &[usize], most: usize) -> Vec<String> {
        let (all, own) = (self.corpus.logs.len(), having(self.corpus, members.iter().copied()));
        let others = (all - members.len()) as f32;
        if others == 0.0 {
            return Vec::new();
        }
        let measured = self.measures.iter().map(|(name, values)| {
            let (here, whole) = (mean(members.iter().map(|&it| values[it])), mean(values.iter().copied()));
            let elsewhere = (whole * all as f32 - here * members.len() as f32) / others;
            let spread = mean(values.iter().map(|value| (value - whole).powi(2))).sqrt().max(0.02);
            let places = if whole.abs() > 20.0 { 0 } else { 2 };
            (
                (here - elsewhere).abs() / spread / TELLING_DEVIATIONS,
                format!("{name} is {here:.places$}, against {elsewhere:.places$}"),
            )
        });
        let counted = |sort: usize| {
            let letters = self.names(sort).iter().zip(own[sort].iter().zip(&self.having[sort]));
            let shared = letters.filter(|(_, (own, _))| **own != 1 || members.len() == 1);
            shared.map(move |(name, (&own, &whole))| {
                let (here, elsewhere) = (own as f32 / members.len() as f32, (whole - own) as f32 / others);
                let words = format!("`{name}` is in {:.0}%, against {:.0}%", here * 100.0, elsewhere * 100.0);
                ((here - elsewhere).abs() / TELLING_SHARE * if here > elsewhere { 1.0 } else { 0.7 }, words)
            })
        };
        [best(measured, most), best(counted(0), most), best(counted(1), most / 2)].concat()
    }

    /// The stories that are furthest from any cluster's centre, each with the rarest things in it.
    pub fn oddities(&self, clustering: &Clustering, most: usize) -> Vec<(usize, Vec<String>)> {
        let mut order: Vec<_> = (0..self.corpus.logs.len()).collect();
        order.sort_by(|&one, &other| clustering.distances[other].total_cmp(&clustering.distances[one]));
        order.truncate(most.min(order.len() / 5));
        let rarities = |story: usize| {
            let letters = strings(&self.corpus.features[story]).into_iter().enumerate();
            let letters = letters.flat_map(|(sort, string)| string.iter().map(move |&it| (sort, it as usize)));
            let rarest = BTreeSet::from_iter(letters.map(|(sort, it)| (self.having[sort][it], &self.names(sort)[it])));
            let rare = rarest.into_iter().take(3).filter(|(count, _)| count * 5 <= self.corpus.logs.len());
            let words = rare.map(|(count, name)| format!("`{name}` is in only {count} of the stories"));
            self.of_a_cluster(&[story], 1).into_iter().take(1).chain(words).collect()
        };
        order.into_iter().map(|story| (story, rarities(story))).collect()
    }

    fn names(&self, sort: usize) -> &[String] {
        &[&self.corpus.actions, &self.corpus.sub_scenes][sort].names
    }
}

fn strings(story: &Features) -> [&[u32]; 2] {
    [&story.actions, &story.sub_scenes]
}

fn having(corpus: &Corpus, stories: impl Iterator<Item = usize>) -> [Vec<usize>; 2] {
    let mut counts = [&corpus.actions, &corpus.sub_scenes].map(|alphabet| vec![0; alphabet.names.len()]);
    for story in stories {
        for (counts, string) in counts.iter_mut().zip(strings(&corpus.features[story])) {
            BTreeSet::from_iter(string).into_iter().for_each(|&letter| counts[letter as usize] += 1);
        }
    }
    counts
}

/// Those with a weight of at least 1.
fn best(weighed: impl Iterator<Item = (f32, String)>, most: usize) -> Vec<String> {
    let mut telling: Vec<_> = weighed.filter(|it| it.0 >= 1.0).collect();
    telling.sort_by(|one, other| other.0.total_cmp(&one.0));
    telling.into_iter().take(most).map(|(_, words)| words).collect()
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0_usize), |(sum, count), value| (sum + f64::from(value), count + 1));
    (sum / count.max(1) as f64) as f32
}
