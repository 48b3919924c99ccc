//! Plane shapes, and whether they meet. Polygons run clockwise on the page.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec2;

pub(super) type Segment = [Vec2; 2];

const SIDES: usize = 8;
static AXES: LazyLock<[Vec2; SIDES]> =
    LazyLock::new(|| std::array::from_fn(|at| Vec2::from_angle(at as f32 * TAU / 2.0 / SIDES as f32)));

/// How far a shape reaches each way along eight axes. It holds a little more than the shape, and is quick to test.
#[derive(Debug, Clone, Copy)]
pub(super) struct Hull([(f32, f32); SIDES]);

impl Hull {
    pub fn of(points: &[Vec2]) -> Self {
        Self(AXES.map(|axis| {
            let along = points.iter().map(|point| point.dot(axis));
            along.fold((f32::INFINITY, f32::NEG_INFINITY), |(least, most), it| (least.min(it), most.max(it)))
        }))
    }

    pub fn round(centre: Vec2, radius: f32) -> Self {
        Self(AXES.map(|axis| (centre.dot(axis) - radius, centre.dot(axis) + radius)))
    }

    pub fn moved(mut self, by: Vec2) -> Self {
        for (reach, axis) in self.0.iter_mut().zip(*AXES) {
            *reach = (reach.0 + by.dot(axis), reach.1 + by.dot(axis));
        }
        self
    }

    /// The least that the two can be apart. Below zero, it is how deeply they overlap.
    pub fn gap(&self, other: &Self) -> f32 {
        let gaps = self.0.iter().zip(&other.0).map(|(own, other)| (own.0 - other.1).max(other.0 - own.1));
        gaps.fold(f32::NEG_INFINITY, f32::max)
    }

    /// The shares of the way along a segment at which it comes in and goes out, if it does.
    pub fn cut(&self, [from, to]: Segment) -> Option<(f32, f32)> {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for (&(least, most), axis) in self.0.iter().zip(*AXES) {
            let (start, run) = (from.dot(axis), (to - from).dot(axis));
            let run = if run == 0.0 { f32::EPSILON } else { run };
            let (one, other) = ((least - start) / run, (most - start) / run);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
            if enters > leaves {
                return None;
            }
        }
        Some((enters, leaves))
    }
}

pub(super) fn circle(centre: Vec2, radius: f32) -> Vec<Vec2> {
    const POINTS: usize = 20;
    (0..POINTS).map(|at| centre + Vec2::from_angle(at as f32 * TAU / POINTS as f32) * radius).collect()
}

pub(super) fn edges(polygon: &[Vec2]) -> impl Iterator<Item = Segment> + Clone {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// How far a point is inside a convex polygon.
pub(super) fn depth(polygon: &[Vec2], point: Vec2) -> f32 {
    edges(polygon).map(|[from, to]| (to - from).normalize_or_zero().perp_dot(point - from)).fold(f32::MAX, f32::min)
}

/// Where a ray from a point inside a convex polygon leaves it.
pub(super) fn way_out(polygon: &[Vec2], start: Vec2, way: Vec2) -> Vec2 {
    let reach = |[from, to]: Segment| {
        let closing = -(to - from).perp_dot(way);
        (closing > 1e-6).then(|| (to - from).perp_dot(start - from) / closing)
    };
    start + way * edges(polygon).filter_map(reach).reduce(f32::min).unwrap_or_default()
}

pub(super) fn cross([a, b]: Segment, [c, d]: Segment) -> bool {
    let side = |from: Vec2, to: Vec2, point: Vec2| (to - from).perp_dot(point - from);
    side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0
}

pub(super) fn distance([from, to]: Segment, point: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}

/// Whether a point is inside a polygon of any shape.
pub(super) fn holds(polygon: &[Vec2], point: Vec2) -> bool {
    let is_to_the_right = |&[from, to]: &Segment| {
        (from.y > point.y) != (to.y > point.y) && from.lerp(to, (point.y - from.y) / (to.y - from.y)).x > point.x
    };
    edges(polygon).filter(is_to_the_right).count() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::drawing::Rect;

    #[test]
    fn a_square_is_met_where_it_should_be() {
        let square = Rect::new(0.0, 0.0, 10.0, 10.0).corners();
        assert_eq!(depth(&square, Vec2::new(3.0, 5.0)), 3.0);
        assert_eq!(way_out(&square, Vec2::splat(5.0), Vec2::NEG_X), Vec2::new(0.0, 5.0));
        assert!(holds(&square, Vec2::ONE) && !holds(&square, Vec2::new(-1.0, 1.0)));

        let hull = Hull::of(&square);
        assert!((hull.gap(&Hull::round(Vec2::new(20.0, 5.0), 4.0)) - 6.0).abs() < 1e-4);
        let (enters, leaves) = hull.cut([Vec2::new(-10.0, 5.0), Vec2::new(30.0, 5.0)]).unwrap();
        assert!((enters - 0.25).abs() < 1e-4 && (leaves - 0.5).abs() < 1e-4);
        assert_eq!(hull.cut([Vec2::new(-10.0, 15.0), Vec2::new(30.0, 15.0)]), None);
        assert_eq!(hull.cut([Vec2::splat(20.0); 2]), None);
    }
}
