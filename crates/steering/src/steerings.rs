//! The steerings that say where someone wishes to go. Obstacles and people are avoided by the [`crate::Throng`].
//!
//! They follow Popelová's, as Bída describes them.

use std::ops::RangeInclusive;

use footlights_world::{Facing, Footprint, Point};
use glam::Vec2;

use crate::{Mover, Solid};

/// Metres a second lost in each second, by someone who is pulling up.
const BRAKING: f32 = 1.8;
/// Metres a second gained for each metre that someone is out of place.
const CLOSING: f32 = 2.2;

/// Target approach: the velocity that goes to a point at up to `speed`, and comes to rest on it.
pub fn approach(at: Point, target: Point, speed: f32) -> Vec2 {
    let distance = at.distance(target);
    (target - at).normalize_or_zero() * speed.min((2.0 * BRAKING * distance).sqrt()).min(CLOSING * distance)
}

/// Leader following: the place that is `distance` from a leader, and `angle` degrees to their left of straight ahead.
/// 180 is behind them.
pub fn place_by(leader: Point, heading: Facing, distance: f32, angle: f32) -> Point {
    leader + heading.turned(angle).direction() * distance
}

/// The velocity that keeps someone in a place that is itself moving, at up to `speed`.
pub fn keep_station(at: Point, place: Point, drift: Vec2, speed: f32) -> Vec2 {
    (drift + approach(at, place, speed)).clamp_length_max(speed)
}

/// Walking along together: bends a `wish` so as to be abreast of a companion, and `apart` from them.
/// Whoever is ahead slows down and whoever is behind hurries, so that neither leads.
pub fn walk_along(at: Point, wish: Vec2, companion: &Mover, apart: f32) -> Vec2 {
    let (speed, onward) = (wish.length(), wish.normalize_or_zero());
    let (lead, aside) = ((at - companion.at).dot(onward), onward.perp_dot(at - companion.at));
    let closing = (apart.copysign(aside) - aside).clamp(-0.6, 0.6);
    (onward * (1.0 - lead * 0.7).clamp(0.0, 1.35) + onward.perp() * closing) * speed
}

/// Wall following: the point that is `ahead` metres further along a wall, going round it anticlockwise.
/// `beat` is the line to keep to, as the outline of a solid.
pub fn along_wall(at: Point, beat: &Solid, ahead: f32) -> Point {
    const STRIDES: usize = 6;
    let onto = |point: Point| point - beat.away(point) * beat.distance(point);
    (0..STRIDES).fold(onto(at), |point, _| onto(point + beat.away(point).perp() * ahead / STRIDES as f32))
}

/// The beat that runs round the inside of a floor, `gap` from its walls.
pub fn beat_within(floor: Footprint, gap: f32) -> Solid {
    let half = (floor.half - gap).max(Vec2::splat(0.2));
    let corner = half.min_element().min(1.2);
    Solid::block(Footprint { half: half - corner, ..floor }).grown(corner)
}

/// Where one of three who are quarrelling wants to be.
#[derive(Debug, Clone, PartialEq)]
pub struct Triangle {
    /// From each of the other two.
    pub distances: [RangeInclusive<f32>; 2],
    /// Between those two as this one sees them, in degrees.
    pub angle: RangeInclusive<f32>,
    /// From 0, facing the first, to 1, facing the second.
    pub heading: f32,
}

impl Triangle {
    /// Triangular steering: the middle of the nearer patch of ground that meets every condition. Where there is none,
    /// each of the others only draws or repels a little.
    pub fn place(&self, at: Point, others: [Point; 2]) -> Point {
        const SAMPLES: u8 = 16;
        let [one, other] = others;
        let base = (other - one).normalize_or(Vec2::X);
        let side = base.perp_dot(at - one).signum();
        let (nearest, furthest) = self.distances[0].clone().into_inner();
        let shares = || (0..SAMPLES).map(|sample| (f32::from(sample) + 0.5) / f32::from(SAMPLES));
        let rays = shares().map(|share| Vec2::from_angle(share * std::f32::consts::PI * side).rotate(base));
        let points =
            rays.flat_map(|ray| shares().map(move |share| one + ray * (nearest + (furthest - nearest) * share)));
        let fits = |&point: &Point| {
            self.distances[1].contains(&point.distance(other))
                && self.angle.contains(&(one - point).angle_to(other - point).abs().to_degrees())
        };
        let (sum, count) = points.filter(fits).fold((Point::ZERO, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        if count > 0.0 {
            return sum / count;
        }
        let pull = |(range, from): (&RangeInclusive<f32>, Point)| {
            let distance = at.distance(from);
            (from - at).normalize_or(base.perp()) * (distance - distance.clamp(*range.start(), *range.end()))
        };
        at + self.distances.iter().zip(others).map(pull).sum::<Vec2>() / 2.0
    }

    pub fn facing(&self, at: Point, [one, other]: [Point; 2]) -> Facing {
        Facing::along(one - at).lerp(Facing::along(other - at), self.heading)
    }
}

/// The point to make for so as to go round a patch of ground that others are using, if it is in the way to a target.
/// The nearer side comes first.
pub fn round_patch(at: Point, target: Point, patch: &Solid) -> Option<[Point; 2]> {
    const NOTICE: f32 = 5.0;
    let (towards, radius) = (patch.centre - at, patch.radius);
    let is_in_the_way = towards.length() < radius + NOTICE
        && patch.distance(target) > 0.0
        && towards.dot(target - at) > 0.0
        && patch.distance(crate::line::nearest_on(at, target, patch.centre)) < 0.0;
    let turn = (radius / towards.length()).min(1.0).asin().copysign(towards.perp_dot(target - at));
    let length = (towards.length_squared() - radius * radius).max(1.0).sqrt();
    is_in_the_way.then(|| [turn, -turn].map(|turn| at + Vec2::from_angle(turn).rotate(towards.normalize()) * length))
}
