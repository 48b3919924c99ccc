//! How finely a figure is modelled. The same code makes all of them, from fewer rows and columns of the same surfaces,
//! so every garment and hairstyle keeps its outline and its colours at any distance.

use std::f32::consts::PI;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A shape in the right colours, with dots for eyes.
    Far,
    /// It has collars and belts, and a sketch of a face.
    Light,
    /// It has fingers, locks of hair and the whole of its face.
    Medium,
    #[default]
    Full,
}

impl Detail {
    pub const ALL: [Self; 4] = [Self::Full, Self::Medium, Self::Light, Self::Far];

    /// The least that will do for someone who is seen at so many pixels to the metre.
    pub fn for_scale(pixels: f32) -> Self {
        match pixels {
            ..46.0 => Self::Far,
            ..90.0 => Self::Light,
            ..210.0 => Self::Medium,
            _ => Self::Full,
        }
    }

    /// One of four choices, which are in the order of [`Detail::ALL`].
    pub(crate) fn pick<T>(self, [full, medium, light, far]: [T; 4]) -> T {
        match self {
            Self::Full => full,
            Self::Medium => medium,
            Self::Light => light,
            Self::Far => far,
        }
    }

    /// Whether small things are left out.
    pub(crate) fn is_rough(self) -> bool {
        self < Self::Medium
    }

    /// How much larger a ring of `sides` must be to look as wide as the circle that it stands for.
    pub(crate) fn plumpness(self, sides: usize) -> f32 {
        if self == Self::Full { 1.0 } else { PI / sides as f32 / (PI / sides as f32).sin() }
    }
}
