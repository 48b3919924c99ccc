//! Lines of straight legs on the ground plan. Each has at least one point.

use footlights_world::Point;

/// No leg is cut into more parts than this, however large the stage.
const MOST_PARTS: f32 = 400.0;

pub fn length(points: &[Point]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// How far a point is from the nearest part of a line.
pub fn distance(points: &[Point], point: Point) -> f32 {
    let legs = points.windows(2).map(|leg| nearest_on(leg[0], leg[1], point).distance(point));
    legs.fold(points[0].distance(point), f32::min)
}

pub fn nearest_on(from: Point, to: Point, point: Point) -> Point {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    from.lerp(to, share.clamp(0.0, 1.0))
}

/// The same line, with its legs cut into parts no longer than `spacing`.
pub fn divide(points: &[Point], spacing: f32) -> Vec<Point> {
    let mut divided = vec![points[0]];
    for leg in points.windows(2).filter(|leg| leg[0] != leg[1]) {
        let parts = (leg[0].distance(leg[1]) / spacing).ceil().clamp(1.0, MOST_PARTS);
        divided.extend((1..parts as usize).map(|part| leg[0].lerp(leg[1], part as f32 / parts)));
        divided.push(leg[1]);
    }
    divided
}

/// Drops each point that the line would pass within a few millimetres of without it.
pub fn simplify(points: &[Point]) -> Vec<Point> {
    const TOLERANCE: f32 = 0.006;
    let (mut kept, mut anchor) = (vec![points[0]], 0);
    for next in 2..points.len() {
        let strays = |&point: &Point| nearest_on(points[anchor], points[next], point).distance(point) > TOLERANCE;
        if points[anchor + 1..next].iter().any(strays) {
            anchor = next - 1;
            kept.push(points[anchor]);
        }
    }
    kept.extend(points[1..].last());
    kept
}

/// Draws each point half way to the line between its neighbours.
pub fn smooth(points: &mut [Point]) {
    for middle in 1..points.len().saturating_sub(1) {
        points[middle] = points[middle].midpoint(points[middle - 1].midpoint(points[middle + 1]));
    }
}

/// Replaces each corner with a short curve.
pub fn round_corners(points: &[Point]) -> Vec<Point> {
    const RADIUS: f32 = 0.3;
    let mut rounded = vec![points[0]];
    for corner in points.windows(3) {
        let towards = |end: Point| corner[1].move_towards(end, RADIUS.min(corner[1].distance(end) * 0.45));
        let (start, end) = (towards(corner[0]), towards(corner[2]));
        let curve = |share: f32| start.lerp(corner[1], share).lerp(corner[1].lerp(end, share), share);
        rounded.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(curve));
    }
    rounded.extend(points.last());
    simplify(&rounded)
}
