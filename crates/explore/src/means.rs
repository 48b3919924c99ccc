//! Clusters points by k-means. Centres are found from a sample, so the time grows only in step with the stories.

use footlights_world::Dice;
use rayon::prelude::*;

use crate::medoids::{least, shuffle};
use crate::space::{Space, mean, squared};

/// How many points centres are found from, and how many a number of clusters is judged on.
const SAMPLE: usize = 2000;
const JURY: usize = 500;
/// The tightest of this many tries is kept.
const TRIES: u64 = 6;
const MOST_ROUNDS: usize = 60;
const MOST_CHOSEN: usize = 8;
/// A larger number of clusters is preferred if it has this share of the best silhouette, since it tells an author more.
const NEARLY: f32 = 0.85;
/// Any spread of many stories has its best silhouette when it is cut in two. Two real sorts have one above this.
const TWO_SORTS: f32 = 0.5;
const MANY: usize = 30;

/// The largest cluster is first, and none is empty.
#[derive(Debug, Clone, PartialEq)]
pub struct Clustering {
    /// For each story.
    pub clusters: Vec<usize>,
    /// For each story, how far it is from its cluster's centre.
    pub distances: Vec<f32>,
    /// For each cluster, the story that is nearest its centre.
    pub typical: Vec<usize>,
}

impl Clustering {
    pub fn new(space: &Space, count: usize, dice: Dice) -> Self {
        let sample = sample(space, SAMPLE, dice);
        let tries: Vec<_> = (0..TRIES).into_par_iter().map(|it| centres(&sample, count, dice.number(it))).collect();
        let centres = least(tries.into_iter()).unwrap_or_default();
        let (found, distances): (Vec<_>, Vec<_>) = space.points.par_iter().map(|it| nearest(it, &centres)).unzip();
        let members = |centre: usize| (0..found.len()).filter(|&story| found[story] == centre).collect::<Vec<_>>();
        let mut order: Vec<_> = (0..centres.len()).map(members).filter(|members| !members.is_empty()).collect();
        order.sort_by_key(|members| std::cmp::Reverse(members.len()));
        let mut clusters = vec![0; found.len()];
        order.iter().enumerate().for_each(|(cluster, members)| members.iter().for_each(|&it| clusters[it] = cluster));
        let typical = order.iter().filter_map(|members| least(members.iter().map(|&it| (it, distances[it])))).collect();
        Self { clusters, distances: distances.into_iter().map(f32::sqrt).collect(), typical }
    }

    /// With the number of clusters that parts them best, by Rousseeuw's silhouette.
    pub fn choosing(space: &Space, dice: Dice) -> Self {
        let jury = Space { points: sample(space, JURY, dice).into_iter().cloned().collect() };
        let counts = 2..=MOST_CHOSEN.min(jury.points.len() / 3);
        let mut judged: Vec<_> = counts.map(|count| (count, Self::new(&jury, count, dice).silhouette(&jury))).collect();
        judged.retain(|&(count, silhouette)| count > 2 || silhouette > TWO_SORTS || jury.points.len() < MANY);
        let best = judged.iter().map(|it| it.1).fold(0.0, f32::max);
        Self::new(space, judged.iter().rfind(|it| it.1 > best * NEARLY).map_or(1, |it| it.0), dice)
    }

    pub fn members(&self, cluster: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.clusters.len()).filter(move |&story| self.clusters[story] == cluster)
    }

    /// From -1 to 1: how much nearer stories are to their own cluster than to the next.
    fn silhouette(&self, Space { points }: &Space) -> f32 {
        let own = |(point, &cluster): (&Vec<f32>, &usize)| {
            let mut sums = vec![(0.0, 0.0); self.typical.len()];
            for (other, &theirs) in points.iter().zip(&self.clusters) {
                sums[theirs] = (sums[theirs].0 + squared(point, other).sqrt(), sums[theirs].1 + 1.0);
            }
            let (sum, count) = sums.remove(cluster);
            let (near, far) = (sum / (count - 1.0), sums.iter().map(|it| it.0 / it.1).fold(f32::INFINITY, f32::min));
            Some((far - near) / far.max(near)).filter(|it| it.is_finite()).unwrap_or(0.0)
        };
        let each: Vec<f32> = points.par_iter().zip(&self.clusters).map(own).collect();
        each.iter().sum::<f32>() / points.len() as f32
    }
}

fn sample(space: &Space, most: usize, dice: Dice) -> Vec<&Vec<f32>> {
    let mut points: Vec<_> = space.points.iter().collect();
    shuffle(&mut points, &mut dice.about("sample"));
    points.truncate(most);
    points
}

/// With the sum of the squared distances to them. They start well apart, as in k-means++.
fn centres(points: &[&Vec<f32>], count: usize, mut dice: Dice) -> (Vec<Vec<f32>>, f32) {
    let mut centres = Vec::from_iter(dice.pick(points).map(|&point| point.clone()));
    while centres.len() < count {
        let far: Vec<_> = points.iter().map(|point| nearest(point, &centres).1).collect();
        let mut draw = dice.share() * far.iter().sum::<f32>();
        let drawn = far.iter().position(|&far| {
            draw -= far;
            far > 0.0 && draw <= 0.0
        });
        // There are fewer different stories than clusters.
        let Some(drawn) = drawn.or(far.iter().rposition(|&far| far > 0.0)) else { break };
        centres.push(points[drawn].clone());
    }
    let mut found: Vec<(usize, f32)> = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let next: Vec<_> = points.iter().map(|point| nearest(point, &centres)).collect();
        if std::mem::replace(&mut found, next).iter().map(|it| it.0).eq(found.iter().map(|it| it.0)) {
            break;
        }
        for (cluster, centre) in centres.iter_mut().enumerate() {
            let members: Vec<_> = points.iter().zip(&found).filter(|it| it.1.0 == cluster).map(|it| *it.0).collect();
            if !members.is_empty() {
                *centre = mean(&members);
            }
        }
    }
    (centres, found.iter().map(|it| it.1).sum())
}

/// Its index, and the square of the distance to it.
fn nearest(point: &[f32], centres: &[Vec<f32>]) -> (usize, f32) {
    let each = centres.iter().map(|centre| squared(point, centre)).enumerate();
    each.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
}
