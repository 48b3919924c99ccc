//! Everything that there is to draw at one moment.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::{Drawing, Mesh};

#[derive(Debug, Clone)]
pub struct Scene {
    /// What never moves. While this is the same allocation, a renderer may keep what it worked out from it.
    pub set: Arc<Mesh>,
    /// People, doors and props.
    pub models: Vec<Model>,
    pub lighting: Lighting,
}

#[derive(Debug, Clone)]
pub struct Model {
    pub name: String,
    pub mesh: Arc<Mesh>,
    /// A rotation and a shift, with no scale.
    pub placement: Affine3A,
    pub drawing: Drawing,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lighting {
    /// The direction towards the light that casts the shadows on the set.
    pub sun: Vec3,
    /// Multiplies the colours of the scenery.
    pub scenery: Vec3,
    /// Multiplies the colours of the people, who are kept brighter than the set.
    pub people: Vec3,
    /// The colour that distance fades to, and of anywhere that nothing is drawn.
    pub air: Vec3,
    /// The centre of the acting area, and how far from it the light begins to fall off.
    pub pool: (Vec3, f32),
    pub lamps: Vec<Lamp>,
}

/// A glow on the scenery near it, with no shadow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lamp {
    pub position: Vec3,
    pub colour: Vec3,
    /// The distance at which the glow has half its strength.
    pub reach: f32,
}

impl Default for Lighting {
    /// Daylight from the front of the house.
    fn default() -> Self {
        Self {
            sun: Vec3::new(-0.33, 0.72, 0.61).normalize(),
            scenery: Vec3::ONE,
            people: Vec3::ONE,
            air: Vec3::new(0.9, 0.84, 0.78),
            pool: (Vec3::Y, 2.0),
            lamps: Vec::new(),
        }
    }
}
