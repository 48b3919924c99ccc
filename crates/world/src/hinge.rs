//! How the doors, lids, drawers and curtains of things move, and where their handles are meanwhile.

use footlights_library::thing;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// A part of a [`Thing`](crate::Thing) that opens and shuts. Its `openness` runs from 0, shut, to 1, wide open.
///
/// Offsets are from the middle of the thing's base, as if it faced the audience, and with this part shut.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hinge {
    /// The nouns for it, of which the first is its name: "door", "lid", "drawer", "curtain", "window", "cover".
    pub names: Vec<String>,
    /// The point that it turns about, or is gathered towards.
    pub pivot: Vec3,
    /// Degrees about `x`, then `y`, then `z`, when it is wide open.
    pub turn: Vec3,
    /// How far it has moved when it is wide open.
    pub slide: Vec3,
    /// Heights from the bottom up, each with the share of its width that it has there when it is wide open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gather: Vec<Vec2>,
    /// Where a hand takes hold of it.
    pub handle: Vec3,
    /// Whether it has a twin that moves with it, whose handle is this one's with `x` negated.
    pub twin: bool,
    /// Whether it is open as the scene opens, as curtains are.
    pub open: bool,
}

impl Hinge {
    /// The measures of a hinge in the library, on a thing that is `scale` times its usual size.
    pub fn new(entry: &thing::Hinge, scale: Vec3) -> Self {
        let thing::Hinge { pivot, turn, slide, handle, twin, open, .. } = *entry;
        Self { names: entry.names.clone(), pivot, turn, slide, gather: entry.gather.clone(), handle, twin, open }
            .scaled(scale)
    }

    pub fn scaled(mut self, scale: Vec3) -> Self {
        (self.pivot, self.slide, self.handle) = (self.pivot * scale, self.slide * scale, self.handle * scale);
        self.gather.iter_mut().for_each(|stage| stage.x *= scale.z);
        self
    }

    /// Its openness until someone moves it.
    pub fn at_rest(&self) -> f32 {
        f32::from(self.open)
    }

    /// The offset of its handle at some openness.
    pub fn handle_at(&self, openness: f32) -> Vec3 {
        self.swing(openness).transform_point3(self.gathered(self.handle, openness))
    }

    /// How it has turned and slid at some openness.
    pub fn swing(&self, openness: f32) -> Affine3A {
        let openness = openness.clamp(0.0, 1.0);
        let turn = self.turn.map(f32::to_radians) * openness;
        let rotation = Quat::from_euler(EulerRot::ZYX, turn.z, turn.y, turn.x);
        Affine3A::from_rotation_translation(rotation, self.pivot - rotation * self.pivot + self.slide * openness)
    }

    /// Where a point of a curtain has been drawn to at some openness. Anything rigid stays as it is.
    pub fn gathered(&self, point: Vec3, openness: f32) -> Vec3 {
        let above = self.gather.partition_point(|stage| stage.x < point.z);
        let width = match (above.checked_sub(1).map(|below| self.gather[below]), self.gather.get(above)) {
            (Some(low), Some(high)) => low.y + (high.y - low.y) * (point.z - low.x) / (high.x - low.x),
            (Some(only), None) | (None, Some(&only)) => only.y,
            (None, None) => return point,
        };
        point.with_x(point.x + (self.pivot.x - point.x) * (1.0 - width) * openness.clamp(0.0, 1.0))
    }
}
