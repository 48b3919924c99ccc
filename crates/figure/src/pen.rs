//! Draws the marks that make up a face, whether a person's or an animal's.

use footlights_mesh::{Drawing, Mark, Shape};
use glam::{Vec2, Vec3, vec3};

use crate::curve::{spline, steps};

/// The colour of lashes and pupils.
pub const INK: Vec3 = vec3(0.15, 0.08, 0.11);

/// Adds marks to a drawing. Its modifiers apply to the latest mark.
#[derive(Default)]
pub struct Pen {
    drawing: Drawing,
}

impl Pen {
    fn mark(&mut self, shape: Shape, colour: Vec3) -> &mut Self {
        self.drawing.marks.push(Mark {
            shape,
            colour: colour.min(Vec3::ONE),
            opacity: 1.0,
            feather: 0.0,
            within: None,
        });
        self
    }

    pub fn ellipse(&mut self, centre: Vec2, radii: Vec2, colour: Vec3) -> &mut Self {
        self.mark(Shape::Ellipse { centre, radii: radii.max(Vec2::splat(1e-4)) }, colour)
    }

    /// The shape between two edges that run the same way.
    pub fn between(&mut self, upper: &[Vec2], lower: &[Vec2], colour: Vec3) -> &mut Self {
        self.mark(Shape::Polygon(upper.iter().chain(lower.iter().rev()).copied().collect()), colour)
    }

    pub fn stroke(&mut self, points: impl IntoIterator<Item = (Vec2, f32)>, colour: Vec3) -> &mut Self {
        self.mark(Shape::Stroke(points.into_iter().collect()), colour)
    }

    /// A smooth line that tapers to nothing at both ends.
    pub fn crease(&mut self, through: &[Vec2], half_width: f32, colour: Vec3) -> &mut Self {
        let point = |along: f32| (spline(through, along), half_width * (4.0 * along * (1.0 - along)).sqrt());
        self.stroke(steps(6).map(point), colour)
    }

    fn amend(&mut self, change: impl FnOnce(&mut Mark)) -> &mut Self {
        if let Some(mark) = self.drawing.marks.last_mut() {
            change(mark);
        }
        self
    }

    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.amend(|mark| mark.opacity = opacity.clamp(0.0, 1.0))
    }

    pub fn feathered(&mut self, feather: f32) -> &mut Self {
        self.amend(|mark| mark.feather = feather)
    }

    pub fn within(&mut self, outer: usize) -> &mut Self {
        self.amend(|mark| mark.within = Some(outer))
    }

    pub fn finish(self) -> Drawing {
        self.drawing
    }

    pub fn index(&self) -> usize {
        self.drawing.marks.len() - 1
    }
}
