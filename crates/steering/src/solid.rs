//! The one shape that every obstacle has on the ground plan.

use std::f32::consts::PI;

use footlights_world::{Body, Footprint, Point, Posture, Stance};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A rectangle grown by a radius: with no radius a table, with no depth a brink, with no size someone standing.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Solid {
    pub centre: Point,
    half: Vec2,
    /// The way that its width runs.
    axis: Vec2,
    pub radius: f32,
}

impl Solid {
    pub fn block(footprint: Footprint) -> Self {
        Self { centre: footprint.centre, half: footprint.half, axis: footprint.facing.rotate(Vec2::X), radius: 0.0 }
    }

    pub fn disc(centre: Point, radius: f32) -> Self {
        Self { centre, half: Vec2::ZERO, axis: Vec2::X, radius }
    }

    pub fn line(from: Point, to: Point) -> Self {
        let half = Vec2::X * from.distance(to) / 2.0;
        Self { centre: from.midpoint(to), half, axis: (to - from).normalize_or(Vec2::X), radius: 0.0 }
    }

    /// The floor that someone covers, with their knees, heels or whole length.
    pub fn person(stance: &Stance, body: &Body) -> Self {
        let (behind, ahead) = match stance.posture {
            _ if body.beast.is_some() => (body.overhang() / body.height, body.overhang() / body.height),
            Posture::Standing => return Self::disc(stance.point(), body.radius()),
            Posture::Sitting { on: Some(_), .. } => (0.0, 0.16),
            Posture::Sitting { on: None, .. } => (0.0, 0.3),
            Posture::Kneeling => (0.16, 0.0),
            Posture::Lying { .. } => (0.4, 0.42),
        };
        let along = stance.facing.direction() * body.height;
        Self { radius: body.radius(), ..Self::line(stance.point() - along * behind, stance.point() + along * ahead) }
    }

    pub fn grown(self, by: f32) -> Self {
        Self { radius: self.radius + by, ..self }
    }

    /// How far a point is outside it; negative when it is inside.
    pub fn distance(&self, point: Point) -> f32 {
        // Every choice of a place asks this thousands of times, and plain numbers keep it quick even unoptimised.
        let (x, y) = (point.x - self.centre.x, point.y - self.centre.y);
        let across = (x * self.axis.x + y * self.axis.y).abs() - self.half.x;
        let through = (y * self.axis.x - x * self.axis.y).abs() - self.half.y;
        let beyond = if across > 0.0 && through > 0.0 {
            (across * across + through * through).sqrt()
        } else if across > through {
            across
        } else {
            through
        };
        beyond - self.radius
    }

    /// The way that leads away from it soonest.
    pub fn away(&self, point: Point) -> Vec2 {
        let offset = point - self.centre;
        let local = Vec2::new(offset.dot(self.axis), self.axis.perp_dot(offset));
        let beyond = local.abs() - self.half;
        let nearest_side = if beyond.x > beyond.y { Vec2::X } else { Vec2::Y };
        self.axis.rotate(beyond.max(Vec2::ZERO).normalize_or(nearest_side) * local.signum())
    }

    /// No part of it is further than this from its centre.
    pub fn reach(&self) -> f32 {
        self.half.x + self.half.y + self.radius
    }

    pub fn area(&self) -> f32 {
        4.0 * (self.half.element_product() + self.half.element_sum() * self.radius) + PI * self.radius * self.radius
    }

    /// The radius of the least circle round it.
    pub fn circumradius(&self) -> f32 {
        self.half.length() + self.radius
    }

    /// Points round its rectangle, in order and at most `spacing` apart. They go along it once if it has no depth.
    pub fn outline(&self, spacing: f32) -> Vec<Point> {
        let corners: &[_] = match self.half.y > 0.0 {
            true => &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)],
            false => &[(-1.0, 0.0), (1.0, 0.0)],
        };
        let corner = |&(x, y): &(f32, f32)| self.centre + self.axis.rotate(self.half * Vec2::new(x, y));
        crate::line::divide(&corners.iter().map(corner).collect::<Vec<_>>(), spacing)
    }
}

/// How far a point is from the nearest of some solids.
pub fn gap_among(solids: &[Solid], point: Point) -> f32 {
    let mut gap = f32::INFINITY;
    for solid in solids {
        gap = gap.min(solid.distance(point));
    }
    gap
}
