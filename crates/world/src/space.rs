//! Stage space: metres from centre stage, with `+x` stage left (the audience's right), `+y` upstage and `+z` up.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A place on the ground plan.
pub type Point = Vec2;

/// A place on the ground plan, with its height.
pub type Spot = Vec3;

/// The same spot in the space of meshes, where `+y` is up and `+z` is towards the audience.
pub fn to_picture(spot: Spot) -> Vec3 {
    Vec3::new(spot.x, spot.z, -spot.y)
}

pub fn to_stage(point: Vec3) -> Spot {
    Spot::new(point.x, -point.z, point.y)
}

/// Degrees: 0 faces the audience, 90 stage left, 180 upstage, 270 stage right.
/// In picture space it is a rotation about `+y` of something that faces `+z`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Facing(pub f32);

impl Facing {
    pub const FRONT: Self = Self(0.0);

    /// The way that `direction` points. No direction at all faces the audience.
    pub fn along(direction: Vec2) -> Self {
        if direction.length_squared() < 1e-10 {
            return Self::FRONT;
        }
        Self::FRONT.turned(direction.x.atan2(-direction.y).to_degrees())
    }

    pub fn direction(self) -> Vec2 {
        let (sin, cos) = self.radians().sin_cos();
        Vec2::new(sin, -cos)
    }

    pub fn radians(self) -> f32 {
        self.0.to_radians()
    }

    /// Turned to one's own left by `degrees`.
    pub fn turned(self, degrees: f32) -> Self {
        Self((self.0 + degrees).rem_euclid(360.0))
    }

    /// The shorter turn to `other` in degrees, positive to one's own left.
    pub fn turn_to(self, other: Self) -> f32 {
        (other.0 - self.0 + 180.0).rem_euclid(360.0) - 180.0
    }

    pub fn lerp(self, other: Self, share: f32) -> Self {
        self.turned(self.turn_to(other) * share)
    }

    /// Turns an offset given for something that faces the audience, so that it faces this way.
    pub fn rotate(self, offset: Vec2) -> Vec2 {
        Vec2::from_angle(self.radians()).rotate(offset)
    }
}

/// A rectangle of floor.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Footprint {
    pub centre: Point,
    /// Half the width and half the depth.
    pub half: Vec2,
    pub facing: Facing,
}

impl Footprint {
    /// The point of the rectangle that is nearest to `point`.
    pub fn nearest(&self, point: Point) -> Point {
        self.centre + self.facing.rotate(self.local(point).clamp(-self.half, self.half))
    }

    /// How far `point` is outside the rectangle; negative when it is inside.
    pub fn distance(&self, point: Point) -> f32 {
        let beyond = self.local(point).abs() - self.half;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0)
    }

    /// With each side brought in by `margin`, but no further than the middle.
    pub fn shrunk(self, margin: f32) -> Self {
        Self { half: (self.half - margin).max(Vec2::ZERO), ..self }
    }

    pub fn corners(&self) -> [Point; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| self.centre + self.facing.rotate(self.half * Vec2::new(x, y)))
    }

    fn local(&self, point: Point) -> Vec2 {
        Facing(-self.facing.0).rotate(point - self.centre)
    }
}
