//! Draws triangles as a toon picture, on the CPU.
//!
//! A picture is made like a frame of cel animation: a backdrop of the set, which is kept while the lens holds still,
//! with the models' shadows and then the models laid over it. `docs/rendering.md` gives the reasons.
//!
//! Invariant: nothing here knows the theatre, and a picture depends on its scene and lens alone.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod backdrop;
mod bins;
mod bounded;
mod brush;
mod canvas;
mod cel;
mod census;
mod crossing;
mod drawing;
mod enclosure;
mod facet;
mod fragments;
mod geometry;
mod ink;
mod pattern;
mod raster;
mod set_shadows;
mod shade;
mod shadow;
mod shadow_map;
mod simd;
mod strokes;
mod surface;
mod view;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use footlights_mesh::{Image, Lens, Scene};

use backdrop::Backdrop;
use cel::{Cel, Ground};
pub use census::{Sighting, census};
pub use enclosure::is_enclosed;
use geometry::Geometry;
use ink::InkSheet;
use raster::Tile;
pub use set_shadows::SetShadows;
use view::View;

/// Draws pictures of one size on one thread. It remembers its last set, so give it neighbouring frames if you can.
pub struct Renderer {
    width: usize,
    height: usize,
    level: Level,
    backdrop: Backdrop,
    cel: Cel,
    desk: Desk,
}

/// The working memory that backdrop and cel share.
struct Desk {
    geometry: Geometry,
    tile: Tile,
    ink: InkSheet,
}

impl Renderer {
    pub fn new(width: usize, height: usize) -> Self {
        let desk = Desk { geometry: Geometry::default(), tile: Tile::new(), ink: InkSheet::new(width, height) };
        Self { width, height, level: Level::new(), backdrop: Backdrop::default(), cel: Cel::default(), desk }
    }

    /// Has it look among `shadows` for that of each set that it comes to.
    pub fn share(&mut self, shadows: Arc<SetShadows>) {
        self.backdrop.shared = Some(shadows);
    }

    /// Replaces `image`, whatever its size, with a picture of `scene`.
    pub fn draw(&mut self, scene: &Scene, lens: &Lens, image: &mut Image) {
        let Self { level, backdrop, cel, desk, .. } = self;
        let view = View::new(lens, self.width, self.height);
        dispatch!(*level, simd => backdrop.set_up(simd, scene, &view, &mut desk.geometry));
        dispatch!(*level, simd => backdrop.paint(simd, scene, &view, desk));
        dispatch!(*level, simd => cel.draw(simd, scene, &view, Ground::Painted(backdrop), desk, image));
    }

    /// Much the same picture, through a lens that will not be looked through again. It keeps no backdrop, and is quicker.
    pub fn draw_once(&mut self, scene: &Scene, lens: &Lens, image: &mut Image) {
        /// Only a backdrop knows closely enough where the shadows of a crowd can fall.
        const MOST_MODELS: usize = 64;
        if scene.models.len() > MOST_MODELS {
            return self.draw(scene, lens, image);
        }
        let Self { level, backdrop, cel, desk, .. } = self;
        let view = View::new(lens, self.width, self.height);
        dispatch!(*level, simd => backdrop.set_up(simd, scene, &view, &mut desk.geometry));
        dispatch!(*level, simd => cel.draw(simd, scene, &view, Ground::Bare(backdrop), desk, image));
    }
}

#[cfg(test)]
mod tests {
    use footlights_mesh::{Finish, Lighting, Material, Mesh};
    use glam::Vec3;

    use super::*;

    #[test]
    fn the_oldest_processors_draw_much_the_same_picture() {
        let mut set = Mesh::default();
        for (height, finish) in [(0.0, Finish::Scenery), (0.5, Finish::Cloth), (1.0, Finish::Hair)] {
            let material = set.add_material(Material::new(Vec3::new(0.8, 0.5, 0.4), finish));
            set.blob(Vec3::Y * height, Vec3::new(1.5 - height, 0.3, 1.5 - height), 0.6, 24, material);
        }
        let scene = Scene { set: Arc::new(set), models: Vec::new(), lighting: Lighting::default() };
        let lens = Lens { eye: Vec3::new(1.0, 2.0, 4.0), focus: Vec3::Y * 0.5, field: 0.7, roll: 0.0 };
        let [best, oldest] = [Level::new(), Level::baseline()].map(|level| {
            let mut image = Image::default();
            Renderer { level, ..Renderer::new(161, 90) }.draw(&scene, &lens, &mut image);
            image.pixels.into_flattened()
        });
        let unlike = best.iter().zip(&oldest).filter(|(best, oldest)| best.abs_diff(**oldest) > 2).count();
        assert!(unlike < best.len() / 500, "{unlike} values differ");
    }
}
