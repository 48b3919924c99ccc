//! A thing's shape as triangles, which come from a user's model.

use glam::Vec3;

use super::{Part, Shape, Thing};
use crate::Colour;

/// The triangles of one colour, in picture space.
#[derive(Debug, Clone, PartialEq)]
pub struct Patch {
    pub colour: Colour,
    /// Patches of one surface are its markings, and have no line between them.
    pub surface: u8,
    /// Three to a triangle, anticlockwise from outside, each with its normal.
    pub corners: Vec<(Vec3, Vec3)>,
}

impl Thing {
    /// Adds a model to its parts, stood on its base and scaled to its size. A measure of 0 is taken from the model's
    /// own proportions.
    pub fn take_model(&mut self, mut patches: Vec<Patch>) -> Result<(), String> {
        let positions = || patches.iter().flat_map(|patch| &patch.corners).map(|&(position, _)| position);
        let (least, most) = (positions().fold(Vec3::MAX, Vec3::min), positions().fold(Vec3::MIN, Vec3::max));
        if !(most - least).is_finite() || (most - least).max_element() <= 0.0 {
            return Err("it has no triangles to draw".into());
        }
        // A flat model still needs some thickness to be divided by.
        let extent = (most - least).max(Vec3::splat((most - least).max_element() / 100.0));
        let wanted = Vec3::new(self.size.x, self.size.z, self.size.y) / extent;
        let given = wanted.to_array().into_iter().filter(|&scale| scale > 0.0).reduce(f32::min);
        let scale = wanted.map(|scale| if scale == 0.0 { given.unwrap_or(1.0) } else { scale });
        let size = extent * scale;
        self.size = Vec3::new(size.x, size.z, size.y);

        // What hangs is measured from the line of its wall.
        let back = if self.is_on_a_wall() { least.z } else { least.z.midpoint(most.z) };
        let base = Vec3::new(least.x.midpoint(most.x), least.y, back);
        for (position, normal) in patches.iter_mut().flat_map(|patch| &mut patch.corners) {
            (*position, *normal) = ((*position - base) * scale, (*normal / scale).normalize_or(Vec3::Y));
        }
        self.parts.push(Part::of(Shape::Model(patches.into())));
        Ok(())
    }
}
