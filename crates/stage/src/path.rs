//! Finds a way across the floor that keeps clear of furniture and people.

use footlights_world::{Footprint, PersonId, Point, Posture};
use glam::IVec2;
use pathfinding::prelude::astar;

use crate::boards::Boards;

/// The room, beyond that of the body, that a walker likes to leave.
const COURTESY: f32 = 0.14;
/// The side of a cell of the search, on any stage up to [`MOST_CELLS`] of them wide.
const CELL: f32 = 0.12;
const MOST_CELLS: f32 = 160.0;

/// What one person has to walk round.
pub(crate) struct Obstacles {
    floor: Footprint,
    furniture: Vec<Footprint>,
    people: Vec<(Point, f32)>,
    /// The radius of the walker.
    pub radius: f32,
}

impl Boards {
    pub fn obstacles(&self, walker: PersonId) -> Obstacles {
        let solid = self.things().filter(|(_, thing)| thing.solid && thing.grip.is_none() && thing.doorway.is_none());
        let mut people = Vec::new();
        for (other, stance) in self.others(walker) {
            let (radius, ahead) = (self.body(other).radius(), stance.facing.direction());
            let limbs: &[f32] = match stance.posture {
                Posture::Standing => &[0.0],
                Posture::Sitting { .. } => &[0.0, 0.3],
                Posture::Kneeling => &[0.0, -0.25],
                Posture::Lying { .. } => &[-0.7, -0.35, 0.0, 0.35, 0.6],
            };
            people.extend(limbs.iter().map(|&along| (stance.point() + ahead * along, radius)));
        }
        Obstacles {
            floor: self.place_of(walker).floor(),
            furniture: solid.map(|(_, thing)| thing.footprint()).collect(),
            people,
            radius: self.body(walker).radius(),
        }
    }
}

impl Obstacles {
    /// How far a point is from the nearest piece of furniture; negative inside it.
    pub fn furniture_gap(&self, point: Point) -> f32 {
        self.furniture.iter().map(|piece| piece.distance(point)).fold(f32::INFINITY, f32::min)
    }

    /// How far a point is from the nearest obstacle of any kind, or the edge of the floor.
    pub fn gap(&self, point: Point) -> f32 {
        let people = self.people.iter().map(|&(centre, radius)| centre.distance(point) - radius);
        people.fold(self.furniture_gap(point).min(-self.floor.distance(point)), f32::min)
    }

    /// There is always a path: where there is no room, it squeezes through where there is most.
    pub fn path(&self, from: Point, to: Point) -> Vec<Point> {
        self.path_by_way_of(Vec::new(), from, to, Vec::new())
    }

    /// A path that takes in each of some points on its way.
    pub fn path_through(&self, from: Point, by: &[Point], to: Point) -> Vec<Point> {
        let stops: Vec<_> = [from].iter().chain(by).chain([&to]).copied().collect();
        let mut points: Vec<_> = stops.windows(2).flat_map(|leg| self.path(leg[0], leg[1])).collect();
        points.dedup();
        round_corners(&points)
    }

    /// How much longer the path is than a straight line.
    pub fn detour(&self, from: Point, to: Point) -> f32 {
        self.path(from, to).windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() - from.distance(to)
    }

    /// A path that has fixed points before and after it, such as the way through a door.
    pub fn path_by_way_of(&self, mut before: Vec<Point>, from: Point, to: Point, after: Vec<Point>) -> Vec<Point> {
        let comfortable = self.radius + COURTESY;
        if self.narrowest(from, to) >= comfortable.min(self.gap(from)).min(self.gap(to)) - 0.01 {
            before.extend([from, to]);
        } else {
            before.extend(self.pull_taut(&self.search(from, to)));
        }
        before.extend(after);
        round_corners(&before)
    }

    fn search(&self, from: Point, to: Point) -> Vec<Point> {
        let cell = CELL.max(self.floor.half.max_element() * 2.0 / MOST_CELLS);
        let (start, goal) = (IVec2::ZERO, ((to - from) / cell).round().as_ivec2());
        let point = |at: IVec2| from + at.as_vec2() * cell;
        let farthest = self.floor.distance(from).max(self.floor.distance(to)).max(0.0) + cell;
        let onward = |&at: &IVec2| {
            let strides = (-1..=1).flat_map(|x| (-1..=1).map(move |y| IVec2::new(x, y)));
            let within = strides
                .filter(move |&stride| stride != IVec2::ZERO && self.floor.distance(point(at + stride)) <= farthest);
            within.map(move |stride| {
                (at + stride, (stride.as_vec2().length() * self.toll(point(at + stride)) * 10.0) as u32)
            })
        };
        let found = astar(&start, onward, |&at| ((goal - at).as_vec2().length() * 9.9) as u32, |&at| at == goal);
        let mut points: Vec<_> = found.map_or(Vec::new(), |(cells, _)| cells.into_iter().map(point).collect());
        points.truncate(points.len().saturating_sub(1).max(1));
        if points.is_empty() {
            points.push(from);
        }
        points.push(to);
        points
    }

    /// The cost of a stride that ends at a point: 1 in the open, a little more near things, and far more through them.
    fn toll(&self, point: Point) -> f32 {
        let room = self.gap(point) - self.radius;
        1.0 + (COURTESY - room).max(0.0) * 12.0 + (-room).max(0.0) * 400.0
    }

    /// Drops each corner that can be cut without passing nearer to anything than the path already did.
    fn pull_taut(&self, points: &[Point]) -> Vec<Point> {
        let mut taut = vec![points[0]];
        let mut anchor = 0;
        let mut allowed = (self.radius + COURTESY).min(self.gap(points[0]));
        for next in 1..points.len() {
            allowed = allowed.min(self.gap(points[next]));
            if next > anchor + 1 && self.narrowest(points[anchor], points[next]) < allowed - 0.02 {
                anchor = next - 1;
                taut.push(points[anchor]);
                allowed = (self.radius + COURTESY).min(self.gap(points[anchor])).min(self.gap(points[next]));
            }
        }
        taut.extend(points.last());
        taut
    }

    /// The least gap along a straight line.
    fn narrowest(&self, from: Point, to: Point) -> f32 {
        let samples = (from.distance(to) / 0.08).ceil().clamp(1.0, 400.0);
        (0..=samples as usize)
            .map(|sample| self.gap(from.lerp(to, sample as f32 / samples)))
            .fold(f32::INFINITY, f32::min)
    }
}

/// Replaces each corner with a short curve.
fn round_corners(points: &[Point]) -> Vec<Point> {
    const RADIUS: f32 = 0.3;
    let mut rounded = vec![points[0]];
    for corner in points.windows(3) {
        let towards = |end: Point| corner[1].move_towards(end, RADIUS.min(corner[1].distance(end) * 0.45));
        let (start, end) = (towards(corner[0]), towards(corner[2]));
        let curve = |share: f32| start.lerp(corner[1], share).lerp(corner[1].lerp(end, share), share);
        rounded.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(curve));
    }
    rounded.extend(points.last());
    rounded.dedup_by(|one, other| one.distance(*other) < 1e-3);
    rounded
}
