//! Bída's k-means, whose centres are the members that are nearest to all the rest.

use footlights_world::Dice;

use crate::distance::Matrix;

const MOST_ROUNDS: usize = 50;

/// The cluster of each story, from centres that are picked by chance.
pub fn cluster(matrix: &Matrix, count: usize, mut dice: Dice) -> Vec<usize> {
    let rows = matrix.rows();
    let mut centres: Vec<_> = (0..rows.len()).collect();
    shuffle(&mut centres, &mut dice);
    centres.truncate(count);
    let mut clusters = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let nearest = |story: usize| least((0..centres.len()).map(|it| (it, rows[centres[it]][story]))).unwrap_or(0);
        let next: Vec<_> = (0..rows.len()).map(nearest).collect();
        if std::mem::replace(&mut clusters, next) == clusters {
            break;
        }
        for (cluster, centre) in centres.iter_mut().enumerate() {
            let members: Vec<_> = (0..rows.len()).filter(|&story| clusters[story] == cluster).collect();
            let sums = members.iter().map(|&one| (one, members.iter().map(|&other| rows[one][other]).sum()));
            *centre = least(sums).unwrap_or(*centre);
        }
    }
    clusters
}

/// The first of those with the least cost.
pub(crate) fn least<T>(costed: impl Iterator<Item = (T, f32)>) -> Option<T> {
    costed.min_by(|one, other| one.1.total_cmp(&other.1)).map(|(it, _)| it)
}

pub fn shuffle<T>(items: &mut [T], dice: &mut Dice) {
    for last in (1..items.len()).rev() {
        items.swap(last, (dice.bits() % (last as u64 + 1)) as usize);
    }
}
