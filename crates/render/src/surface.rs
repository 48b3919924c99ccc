//! A material, made ready for one scene's light.

use footlights_mesh::{Finish, Lighting, Material, Pattern};
use glam::Vec3;

#[derive(Debug, Clone, Copy)]
pub struct Surface {
    pub colour: Vec3,
    pub finish: Finish,
    pub pattern: Pattern,
    pub two_sided: bool,
    /// Multiplies the colour where the light does not reach.
    pub shade: Vec3,
    /// Which of the meshes in its layer it belongs to.
    pub part: usize,
    pub pen: Pen,
}

#[derive(Debug, Clone, Copy)]
#[repr(C)]
pub struct Pen {
    /// How much red, green and blue the ink takes away, from the lowest byte up, so that a darker ink is greater.
    pub darkness: u32,
    pub weight: f32,
    /// The most that a line thickens as the lens comes near.
    pub swell: f32,
    /// The material's group, where it has one, made distinct from those of other meshes.
    pub group: u32,
}

impl Surface {
    pub fn new(material: &Material, part: usize, lighting: &Lighting) -> Self {
        let Material { colour, finish, pattern, ink, two_sided, .. } = *material;
        let shade = match finish {
            Finish::Scenery => Vec3::new(0.84, 0.785, 0.81),
            Finish::Glow => Vec3::ONE,
            Finish::Skin => Vec3::new(0.90, 0.76, 0.75),
            Finish::Hair => Vec3::new(0.70, 0.62, 0.74),
            // Cloth in shade is richer as well as darker, as a painter would have it.
            Finish::Cloth => {
                let hue = colour.max(Vec3::splat(0.01)) / colour.max_element().max(0.01);
                Vec3::new(0.83, 0.79, 0.86) * hue.powf(0.42)
            }
        };
        let (tint, swell) = match finish {
            Finish::Scenery | Finish::Glow => (lighting.scenery, 1.3),
            Finish::Cloth | Finish::Skin | Finish::Hair => (lighting.people, 2.1),
        };
        let [red, green, blue] = (ink.colour * tint).to_array().map(|level| !((level * 255.0) as u8));
        let pen = Pen {
            darkness: u32::from_le_bytes([red, green, blue, 0]),
            weight: ink.weight,
            swell,
            group: if ink.group == 0 { 0 } else { (part as u32) << 8 | u32::from(ink.group) },
        };
        Self { colour, finish, pattern, two_sided, shade, part, pen }
    }

    /// What is seen where nothing is drawn.
    pub fn air(lighting: &Lighting) -> Self {
        let mut material = Material::new(lighting.air, Finish::Glow);
        material.ink.weight = 0.0;
        Self::new(&material, 0, lighting)
    }

    pub fn is_scenery(&self) -> bool {
        matches!(self.finish, Finish::Scenery | Finish::Glow)
    }
}
