//! Makes a ghost of any figure: pale, luminous, and fading towards the feet.

use footlights_mesh::{Drawing, Ink, Material, MaterialId, Mesh, Model, Pattern, Veil};
use glam::{Vec3, vec3};

/// What black and white become.
const DARKEST: Vec3 = vec3(0.36, 0.58, 0.74);
const PALEST: Vec3 = vec3(0.88, 0.98, 1.0);
const INK: Vec3 = vec3(0.2, 0.42, 0.62);
const OPACITY: f32 = 0.72;
/// Ink thins towards the feet in this many steps.
const STEPS: usize = 6;

/// For a program that can only make the whole of a mesh equally faint.
pub const EVEN_VEIL: Veil = Veil { from: Vec3::NEG_Y, to: Vec3::ZERO, opacity: OPACITY };

/// Drains the colour from a figure at rest, whose ink is to be whole from a height of `whole` upwards.
pub fn blanch(mesh: &mut Mesh, whole: f32) {
    let materials = std::mem::take(&mut mesh.materials);
    for step in 0..=STEPS {
        let share = step as f32 / STEPS as f32;
        mesh.materials.extend(materials.iter().enumerate().map(|(index, material)| {
            // Each material needs a group, or there would be a line wherever its ink thins.
            let group = if material.ink.group == 0 { 16 + (index % 240) as u8 } else { material.ink.group };
            let ink = Ink { colour: INK, weight: material.ink.weight * share * share, group };
            Material {
                colour: pale(material.colour),
                pattern: pale_pattern(material.pattern),
                ink,
                casts_shadow: false,
                ..*material
            }
        }));
    }
    for triangle in &mut mesh.triangles {
        let height =
            triangle.corners.iter().map(|&corner| mesh.vertices[corner as usize].position.y).sum::<f32>() / 3.0;
        let step = ((height / whole * STEPS as f32) as usize).min(STEPS);
        triangle.material = MaterialId(triangle.material.0 + (step * materials.len()) as u16);
    }
}

/// Veils a blanched figure in its pose, from nothing at `feet` to its fullest at `breast`.
pub fn veil(model: &mut Model, feet: Vec3, breast: Vec3) {
    std::sync::Arc::make_mut(&mut model.mesh).veil = Some(Veil { from: feet, to: breast, opacity: OPACITY });
}

pub fn blanch_drawing(drawing: &mut Drawing) {
    for mark in &mut drawing.marks {
        // The lines of a face stay dark, so that it can still be read.
        mark.colour = (INK * 0.5).lerp(pale(mark.colour), (mark.colour.max_element() * 2.2 - 0.4).clamp(0.0, 1.0));
    }
}

fn pale(colour: Vec3) -> Vec3 {
    DARKEST.lerp(PALEST, colour.dot(vec3(0.45, 0.45, 0.1)).max(0.0).sqrt())
}

fn pale_pattern(mut pattern: Pattern) -> Pattern {
    if let Pattern::Stripes { colour, .. }
    | Pattern::Checks { colour, .. }
    | Pattern::Dots { colour, .. }
    | Pattern::Sheen { colour } = &mut pattern
    {
        *colour = pale(*colour);
    }
    pattern
}
