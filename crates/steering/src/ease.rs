//! Eases a taut line into the curve that someone would walk: an elastic band that obstacles push on.

use footlights_world::Point;

use crate::line;
use crate::solid::Solid;

/// The distance between the points of the band.
const SPACING: f32 = 0.12;
const ROUNDS: usize = 10;
/// Someone who starts or ends close to a thing draws away from it by this much in each metre.
const DRAWING_AWAY: f32 = 0.5;

/// The line, smoothed and kept `berth` from each solid, or half way between two that leave less room than that.
pub fn ease<'a>(taut: &[Point], solids: impl Iterator<Item = &'a Solid>, berth: f32) -> Vec<Point> {
    let mut band = line::divide(taut, SPACING);
    let (from, to) = (taut[0], taut[taut.len() - 1]);
    let near = solids.filter(|solid| line::distance(taut, solid.centre) < solid.reach() + berth * 2.0);
    let near: Vec<_> = near.map(|solid| Berth::new(solid, from, to, berth)).collect();
    let mut pushes = Vec::new();
    for _ in 0..ROUNDS {
        line::smooth(&mut band);
        let inner = 1..band.len().max(2) - 1;
        for point in &mut band[inner] {
            pushes.clear();
            pushes.extend(near.iter().filter_map(|berth| berth.push(*point)));
            let hardest = pushes.iter().copied().max_by(|one, other| one.1.total_cmp(&other.1));
            let Some((way, by)) = hardest else { continue };
            let back = pushes.iter().map(|&(other, by)| by * -other.dot(way)).fold(0.0, f32::max);
            *point += way * ((by - back) / 2.0).min(SPACING / 2.0);
        }
    }
    line::simplify(&band)
}

/// Whether a straight line leaves a solid as much room as an eased one would.
pub fn passes_clear(from: Point, to: Point, solid: &Solid, berth: f32) -> bool {
    const STRIDE: f32 = 0.08;
    const SLACK: f32 = 0.04;
    if line::nearest_on(from, to, solid.centre).distance(solid.centre) > solid.reach() + berth {
        return true;
    }
    let (wanted, length, mut gone) = (Berth::new(solid, from, to, berth), from.distance(to), STRIDE);
    while gone < length {
        let point = from.lerp(to, gone / length);
        let gap = solid.distance(point);
        if gap < berth && gap < wanted.at(point) - SLACK {
            return false;
        }
        gone += STRIDE.max(gap - berth);
    }
    true
}

/// The most by which a line is nearer than `berth` to any of some solids, but for drawing away from those at its ends.
pub fn shortfall<'a>(path: &[Point], solids: impl Iterator<Item = &'a Solid>, berth: f32) -> f32 {
    let (points, from, to) = (line::divide(path, SPACING / 3.0), path[0], path[path.len() - 1]);
    let near = solids.filter(|solid| line::distance(path, solid.centre) < solid.reach() + berth);
    let lacks = |berth: Berth| points.iter().filter_map(|&point| Some(berth.push(point)?.1)).fold(0.0, f32::max);
    near.map(|solid| lacks(Berth::new(solid, from, to, berth))).fold(0.0, f32::max)
}

/// The room that a walk should leave one solid.
struct Berth<'a> {
    solid: &'a Solid,
    /// The ends of the walk, each with the room that it has.
    ends: [(Point, f32); 2],
    full: f32,
}

impl<'a> Berth<'a> {
    fn new(solid: &'a Solid, from: Point, to: Point, full: f32) -> Self {
        Self { solid, ends: [from, to].map(|end| (end, solid.distance(end))), full }
    }

    fn at(&self, point: Point) -> f32 {
        let allowed = |(end, gap): (Point, f32)| gap + end.distance(point) * DRAWING_AWAY;
        self.full.min(allowed(self.ends[0])).min(allowed(self.ends[1]))
    }

    /// Which way and how far a point should move, if it is too near.
    fn push(&self, point: Point) -> Option<(Point, f32)> {
        let gap = self.solid.distance(point);
        let short = if gap < self.full { self.at(point) - gap } else { 0.0 };
        (short > 0.0).then(|| (self.solid.away(point), short))
    }
}
