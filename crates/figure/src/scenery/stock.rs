//! Stock scenery: a few of each piece are built, and the rest are copies that share their materials.
//!
//! A forest is then quick to build, and stays within the number of materials that a mesh can have.

use std::collections::BTreeMap;

use footlights_library::thing;
use footlights_mesh::{MaterialId, Mesh};
use footlights_world::{Dice, Thing};
use glam::Affine3A;

use super::without_shadows;

/// How many of one piece are built before any is copied.
const ORIGINALS: usize = 7;

/// A batch for each thing, in each colour, lit and unlit.
#[derive(Default)]
pub struct Stock(BTreeMap<(String, [u32; 4], bool), Batch>);

/// The originals of one piece: those that cast no shadow, and those that do.
#[derive(Default)]
pub struct Batch([Vec<Original>; 2]);

struct Original {
    /// It has no materials of its own.
    mesh: Mesh,
    /// Where the set has them.
    first_material: u16,
}

impl Stock {
    pub fn batch_for(&mut self, thing: &Thing, entry: &thing::Thing, lit: bool) -> &mut Batch {
        // The height of its entry tells one that is cut down from one that is not.
        let looks = thing.colour.rgb().extend(entry.size.z).to_array().map(f32::to_bits);
        self.0.entry((thing.kind.clone(), looks, lit)).or_default()
    }
}

impl Batch {
    /// Adds one more to `set`. It is left out if it would need more materials than the set has room for.
    pub fn add(
        &mut self,
        set: &mut Mesh,
        stands: Affine3A,
        casts_shadow: bool,
        dice: Dice,
        build: impl Fn(Dice) -> Mesh,
    ) {
        /// This leaves some for the rest of the set.
        const MOST_MATERIALS: usize = 56_000;
        let originals = &mut self.0[usize::from(casts_shadow)];
        let mut chosen = dice.about("original").bits() as usize % originals.len().max(1);
        if originals.len() < ORIGINALS && set.materials.len() < MOST_MATERIALS {
            let mut mesh = if casts_shadow { build(dice) } else { without_shadows(build(dice)) };
            let first_material = set.materials.len() as u16;
            set.materials.append(&mut mesh.materials);
            chosen = originals.len();
            originals.push(Original { mesh, first_material });
        }
        let Some(Original { mesh, first_material }) = originals.get(chosen) else { return };
        let first = set.triangles.len();
        set.append(mesh, stands);
        for (copy, original) in set.triangles[first..].iter_mut().zip(&mesh.triangles) {
            copy.material = MaterialId(original.material.0 + first_material);
        }
    }
}
