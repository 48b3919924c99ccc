//! A flat drawing that is painted on to a mesh at the size it is seen, so that it is crisp however near the lens is.

use glam::{Vec2, Vec3};

/// Marks painted in order over the material's own colour, in the mesh's `uv`.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing {
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub shape: Shape,
    pub colour: Vec3,
    pub opacity: f32,
    /// How far inside its edge the mark reaches full strength; 0 is crisp.
    pub feather: f32,
    /// An earlier mark, outside whose (clipped) shape this one does not show.
    pub within: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Ellipse {
        centre: Vec2,
        radii: Vec2,
    },
    Polygon(Vec<Vec2>),
    /// A brush line through points, each with its half-width. One thinner than a pixel fades; it never breaks up.
    Stroke(Vec<(Vec2, f32)>),
}
