//! How a surface is coloured, shaded and inked.

use glam::Vec3;

/// An index into a mesh's materials.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MaterialId(pub u16);

/// Ink is drawn where two materials meet, even two of one colour, and where a surface passes in front of itself.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Material {
    pub colour: Vec3,
    pub finish: Finish,
    pub pattern: Pattern,
    pub ink: Ink,
    pub two_sided: bool,
    pub casts_shadow: bool,
}

/// What a surface is made of, which settles the tint of its shade and how it is lit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// Lit by the sun and the lamps, and takes all shadows.
    Scenery,
    /// Gives its own light: a lampshade, a view from a window.
    Glow,
    /// This and the rest are lit by a key light that goes with the lens.
    Cloth,
    Skin,
    Hair,
}

/// A second colour, laid over the first by `uv`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pattern {
    Plain,
    /// Bands across `u`, one to each `pitch`, that cover `share` of the surface.
    Stripes {
        colour: Vec3,
        pitch: f32,
        share: f32,
    },
    Checks {
        colour: Vec3,
        pitch: f32,
    },
    Dots {
        colour: Vec3,
        pitch: f32,
    },
    /// A highlight on hair, where `v` is within 1 of zero; `u` runs from -1 to 1 across each lock.
    Sheen {
        colour: Vec3,
    },
    /// The [`Drawing`](crate::Drawing) of the model.
    Drawing,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Ink {
    pub colour: Vec3,
    /// 1 for the outline of an actor, about half that for scenery, 0 for no line.
    pub weight: f32,
    /// Materials of one mesh that share a group other than 0 have a line between them only across a gap in depth.
    pub group: u8,
}

impl Material {
    /// A plain material, inked in a darkened shade of its own colour.
    pub fn new(colour: Vec3, finish: Finish) -> Self {
        const DARK: Vec3 = Vec3::new(0.14, 0.08, 0.12);
        let (ink, weight) = match finish {
            Finish::Scenery | Finish::Glow => ((colour * colour * 0.66).lerp(Vec3::new(0.35, 0.22, 0.28), 0.36), 0.55),
            Finish::Skin => ((colour * Vec3::new(0.42, 0.2, 0.18)).lerp(DARK, 0.3), 1.0),
            Finish::Cloth | Finish::Hair => ((colour * 0.3).lerp(DARK, 0.6), 1.0),
        };
        let ink = Ink { colour: ink, weight, group: 0 };
        Self { colour, finish, pattern: Pattern::Plain, ink, two_sided: false, casts_shadow: true }
    }
}
