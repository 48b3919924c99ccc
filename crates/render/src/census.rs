//! The id buffer: what is seen at each sample of a picture, counted up.

use footlights_mesh::{Lens, Scene};
use glam::USizeVec2;

use crate::bins::Bins;
use crate::geometry::{Geometry, Placed};
use crate::raster::{TILE_BLOCKS, Tile};
use crate::simd::*;
use crate::view::View;

/// How much of a picture one material of one mesh takes up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sighting {
    /// An index into the scene's models, or `None` for the set.
    pub model: Option<usize>,
    pub material: usize,
    /// There are four to a pixel.
    pub samples: u32,
    /// The least depth at which it is seen, in metres.
    pub nearest: f32,
}

/// All that is seen in a picture, whose sides are even.
pub fn census(scene: &Scene, lens: &Lens, (width, height): (usize, usize)) -> Vec<Sighting> {
    fearless_simd::dispatch!(fearless_simd::Level::new(), simd => count(simd, scene, &View::new(lens, width, height)))
}

fn count<S: Simd>(simd: S, scene: &Scene, view: &View) -> Vec<Sighting> {
    let (mut geometry, mut bins, mut tile) = (Geometry::default(), Bins::default(), Tile::new());
    geometry.clear(&scene.lighting);
    bins.clear(view);
    let unseen = |model, material| Sighting { model, material, samples: 0, nearest: f32::MAX };
    // The first surface is empty air.
    let mut sightings = vec![unseen(None, 0)];
    let set = (None, Placed::set(&scene.set));
    let models =
        scene.models.iter().enumerate().map(|(at, it)| (Some(at), Placed { mesh: &it.mesh, placement: it.placement }));
    for (model, placed) in [set].into_iter().chain(models) {
        kernel!(simd, geometry.add(placed, 0, view, &scene.lighting, &mut bins));
        sightings.extend((0..placed.mesh.materials.len()).map(|material| unseen(model, material)));
    }
    for (index, corner) in
        view.bands().flat_map(|band| view.tiles(band)).filter(|&(index, _)| !bins.tiles[index].facets.is_empty())
    {
        tile.begin(simd, corner);
        tile.draw(simd, &geometry.facets, &bins.tiles[index], 0.0);
        let inside =
            ((USizeVec2::new(view.width, view.height) - corner.as_usizevec2()) / 2).min(USizeVec2::splat(TILE_BLOCKS));
        for block in tile.rows[..inside.y].iter().flat_map(|row| &row[..inside.x]) {
            for (&surface, nearness) in block.surface.iter().zip(block.nearness) {
                let sighting = &mut sightings[surface as usize];
                (sighting.samples, sighting.nearest) = (sighting.samples + 1, sighting.nearest.min(nearness.recip()));
            }
        }
    }
    sightings.into_iter().skip(1).filter(|sighting| sighting.samples > 0).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use footlights_mesh::{Drawing, Finish, Lighting, Material, Mesh, Model};
    use glam::{Affine3A, Vec3};

    use super::*;

    #[test]
    fn a_card_hides_a_quarter_of_the_wall_behind_it() {
        let card = |low: f32, high: f32, z: f32| {
            let mut mesh = Mesh::default();
            let material = mesh.add_material(Material::new(Vec3::ONE, Finish::Scenery));
            mesh.face(&[(low, low), (high, low), (high, high), (low, high)].map(|(x, y)| Vec3::new(x, y, z)), material);
            Arc::new(mesh)
        };
        let model = Model {
            name: "card".into(),
            mesh: card(0.0, 9.0, -1.0),
            placement: Affine3A::IDENTITY,
            drawing: Drawing::default(),
        };
        let scene = Scene { set: card(-9.0, 9.0, -3.0), models: vec![model], lighting: Lighting::default() };
        let lens = Lens { eye: Vec3::ZERO, focus: Vec3::NEG_Z, field: 1.0, roll: 0.0 };
        let seen: Vec<_> =
            census(&scene, &lens, (64, 64)).iter().map(|it| (it.model, it.samples, it.nearest.round())).collect();
        assert_eq!(seen, [(None, 3 * 64 * 64, 3.0), (Some(0), 64 * 64, 1.0)]);
    }
}
