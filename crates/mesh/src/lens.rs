//! Where a picture is seen from.

use glam::{Mat3, Quat, Vec2, Vec3};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    pub eye: Vec3,
    /// The point at the centre of the picture, at the distance of its subject.
    pub focus: Vec3,
    /// The angle from the bottom of the picture to the top, in radians.
    pub field: f32,
    /// Anticlockwise tilt of the camera about its axis, in radians.
    pub roll: f32,
}

impl Lens {
    /// Turns the camera's own axes (`+x` right, `+y` up, looking down `-z`) into picture space.
    pub fn rotation(&self) -> Quat {
        let back = (self.eye - self.focus).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)) * Quat::from_rotation_z(self.roll)
    }

    /// Where `point` falls in a picture `aspect` times as wide as it is high, from -1 to 1 rightwards and upwards.
    /// A point that is not in front of the lens has no place.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let seen = self.rotation().inverse() * (point - self.eye);
        let half_height = -seen.z * (self.field / 2.0).tan();
        (half_height > 1e-4).then(|| Vec2::new(seen.x / aspect, seen.y) / half_height)
    }
}
