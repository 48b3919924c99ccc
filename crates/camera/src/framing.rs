//! Solves a camera from what must be in the frame, and where.
//!
//! Gerber optimises seven parameters together. Once the bearing and the lens are given, each side of the frame is a
//! plane through the eye, which can be pushed in until it touches the subject. That is exact, and has no local minima.

use footlights_library::shot::GATE;
use footlights_mesh::Lens;
use footlights_world::{Facing, Spot, to_picture, to_stage};
use glam::{Vec2, Vec3};

/// The focal lengths that the crew carries, in millimetres.
const KIT: [f32; 12] = [14.0, 18.0, 21.0, 24.0, 28.0, 35.0, 40.0, 50.0, 65.0, 85.0, 100.0, 135.0];

/// The lens of the kit that is nearest to `wanted`, and then each wider one.
pub(crate) fn lenses_from(wanted: f32) -> impl Iterator<Item = f32> {
    let nearest = KIT.windows(2).take_while(|pair| (pair[0] * pair[1]).sqrt() < wanted).count();
    KIT[..=nearest].iter().rev().copied()
}

/// The tangent of half the field from bottom to top.
pub(crate) fn tangent(focal_length: f32, aspect: f32) -> f32 {
    GATE / 2.0 / aspect.hypot(1.0) / focal_length
}

/// The way from a subject to a camera that is at `bearing` round from the front, and looks down by `pitch` degrees.
pub(crate) fn way_back(bearing: Facing, pitch: f32) -> Vec3 {
    let (sin, cos) = pitch.to_radians().sin_cos();
    (bearing.direction() * cos).extend(sin)
}

/// The constraints in the frame.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Composition {
    pub aspect: f32,
    /// The share of the height that is left clear above the outline, and of the width and the height at its other edges.
    pub headroom: f32,
    pub margin: Vec2,
    /// How far right of the middle the picture's middle is from the outline's, in halves of its width, given room.
    pub lead: f32,
    /// The share of any height to spare that goes above.
    pub sky: f32,
}

impl Composition {
    /// The nearest camera along `back` that has all of the outline in frame.
    pub fn frame(&self, outline: &[Spot], back: Vec3, tangent: f32) -> Lens {
        let right = Vec3::Z.cross(back).normalize_or(Vec3::X);
        let up = back.cross(right);
        let depth = outline.iter().map(|spot| spot.dot(back)).sum::<f32>() / outline.len() as f32;
        let reach =
            |axis: Vec3, slope: f32| outline.iter().map(|spot| spot.dot(axis + back * slope)).fold(f32::MIN, f32::max);
        let side = tangent * self.aspect * (1.0 - 2.0 * self.margin.x);
        let (top, bottom) = (tangent * (1.0 - 2.0 * self.headroom), tangent * (1.0 - 2.0 * self.margin.y));
        let (rightmost, leftmost) = (reach(right, side), reach(-right, side));
        let (highest, lowest) = (reach(up, top), reach(-up, bottom));
        let away = ((rightmost + leftmost) / (2.0 * side)).max((highest + lowest) / (top + bottom).max(1e-3));

        let level = (highest - top * away) * (1.0 - self.sky) + (bottom * away - lowest) * self.sky;
        let spare = (side * away - (rightmost + leftmost) / 2.0).max(0.0);
        let shift = (self.lead * tangent * self.aspect * (away - depth)).clamp(-spare, spare);
        let eye = right * ((rightmost - leftmost) / 2.0 + shift) + up * level + back * away;
        let focus = eye - back * (away - depth).max(0.1);
        Lens { eye: to_picture(eye), focus: to_picture(focus), field: tangent.atan() * 2.0, roll: 0.0 }
    }

    /// The same from a camera that cannot move, and so zooms.
    pub fn frame_from(&self, outline: &[Spot], eye: Spot) -> Lens {
        let middle = outline.iter().sum::<Spot>() / outline.len() as f32;
        let (mut lens, widest) =
            (self.frame(outline, (eye - middle).normalize_or(Vec3::NEG_Y), 0.2), tangent(KIT[0], self.aspect));
        for _ in 0..4 {
            let (way, distance) = (eye - to_stage(lens.focus)).normalize_and_length();
            let tangent = (lens.field / 2.0).tan() * lens.eye.distance(lens.focus) / distance.max(0.1);
            lens = self.frame(outline, way.normalize_or(Vec3::NEG_Y), tangent.clamp(0.01, widest));
        }
        Lens { eye: to_picture(eye), ..lens }
    }
}

/// How many metres high the picture is at a spot, which is infinite behind the camera.
pub(crate) fn height_at(lens: &Lens, spot: Spot) -> f32 {
    let depth = (to_picture(spot) - lens.eye).dot((lens.focus - lens.eye).normalize_or_zero());
    if depth > 0.0 { 2.0 * depth * (lens.field / 2.0).tan() } else { f32::INFINITY }
}

/// A lens, ready to place many spots.
pub(crate) struct Viewfinder {
    pub eye: Spot,
    pub right: Vec3,
    up: Vec3,
    pub ahead: Vec3,
    /// The tangents of half the field, across and up.
    spread: Vec2,
}

impl Viewfinder {
    pub fn new(lens: &Lens, aspect: f32) -> Self {
        let rotation = lens.rotation();
        let [right, up, ahead] = [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| to_stage(rotation * axis));
        Self { eye: to_stage(lens.eye), right, up, ahead, spread: Vec2::new(aspect, 1.0) * (lens.field / 2.0).tan() }
    }

    pub fn depth(&self, spot: Spot) -> f32 {
        (spot - self.eye).dot(self.ahead)
    }

    /// Where a ball is in the picture and how large, from -1 to 1 each way.
    pub fn place(&self, spot: Spot, radius: f32) -> Option<(Vec2, Vec2)> {
        let (seen, half) = (spot - self.eye, self.spread * self.depth(spot));
        (half.y > 1e-3).then(|| (Vec2::new(seen.dot(self.right), seen.dot(self.up)) / half, radius / half))
    }

    /// About how much of a ball is in frame, from 0 to 1.
    pub fn holds(&self, spot: Spot, radius: f32) -> f32 {
        let within = |(at, size): (Vec2, Vec2)| ((1.0 + size - at.abs()) / (2.0 * size)).clamp(Vec2::ZERO, Vec2::ONE);
        self.place(spot, radius).map_or(0.0, |it| within(it).element_product())
    }

    pub fn corners(&self) -> [Vec3; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| self.ahead + self.right * x * self.spread.x + self.up * y * self.spread.y)
    }
}
