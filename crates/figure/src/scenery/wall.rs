//! A length of wall, seen only from the front.

use footlights_library::place::Cladding;
use footlights_mesh::Mesh;
use footlights_world::{Facing, Point, Thing};
use glam::Affine3A;

use super::cladding::{Rectangle, Sheet};
use super::palette::Palette;
use super::placement;

const SKIRTING: f32 = 0.16;
const DADO: f32 = 0.86;
const RAIL: f32 = 0.05;
/// The depth of the band between the picture rail and the ceiling, and of the cornice at the top of that.
const FRIEZE: f32 = 0.5;
const CORNICE: f32 = 0.16;

pub struct Wall {
    /// Its ends on the ground plan, as seen from the front.
    pub left: Point,
    pub right: Point,
    pub height: f32,
}

impl Wall {
    /// Builds it in the place's decor, with a hole for each of `things` that is a doorway through it.
    pub fn build(&self, mesh: &mut Mesh, things: &[Thing], palette: &Palette) {
        let openings: Vec<_> = things.iter().filter_map(|thing| self.opening(thing, palette)).collect();
        let mut sheet = Sheet::new(&openings, palette);
        let band = |bottom: f32, top: f32| Rectangle::new(0.0, bottom, self.length(), top);
        let paper = palette.decor.map_or(Cladding::Plain, |decor| decor.wall);
        let dado = palette.decor.and_then(|decor| decor.dado);
        // Masonry runs up to the cornice, but paper stops at a picture rail.
        let rail = self.height - if matches!(paper, Cladding::Laid(_)) { CORNICE } else { FRIEZE };

        sheet.mould(band(0.0, SKIRTING), 0.025, "trim");
        if let Some(dado) = dado {
            sheet.clad(band(SKIRTING, DADO), dado, "dado");
            sheet.mould(band(DADO, DADO + RAIL), 0.025, "trim");
        }
        sheet.clad(band(dado.map_or(SKIRTING, |_| DADO + RAIL), rail), paper, "wall");
        if rail < self.height - CORNICE {
            sheet.mould(band(rail, rail + RAIL), 0.02, "trim");
            sheet.clad(band(rail + RAIL, self.height - CORNICE), Cladding::Plain, "wall+");
        }
        sheet.mould(band(self.height - CORNICE, self.height - CORNICE / 2.0), 0.05, "trim");
        sheet.mould(band(self.height - CORNICE / 2.0, self.height), 0.11, "trim");
        mesh.append(&sheet.mesh, self.placement(0.0));
    }

    pub fn length(&self) -> f32 {
        self.left.distance(self.right)
    }

    /// The placement of something with its back to the wall, `along` it from the left.
    pub fn placement(&self, along: f32) -> Affine3A {
        placement(self.left.move_towards(self.right, along).extend(0.0), self.outward().turned(180.0))
    }

    /// The way that someone faces who is looking at it.
    pub fn outward(&self) -> Facing {
        Facing::along(self.direction().perp())
    }

    /// How far from the left a thing is, if it is on the line of the wall.
    pub fn along(&self, thing: &Thing) -> Option<f32> {
        let offset = thing.at.truncate() - self.left;
        (self.direction().perp_dot(offset).abs() < 0.05).then(|| self.direction().dot(offset))
    }

    fn direction(&self) -> Point {
        (self.right - self.left).normalize_or_zero()
    }

    fn opening(&self, thing: &Thing, palette: &Palette) -> Option<Rectangle> {
        let size = thing.doorway.and(palette.library.thing.get(&thing.kind)?.opening)?;
        let along = self.along(thing)?;
        Some(Rectangle::new(along - size.x / 2.0, -1.0, along + size.x / 2.0, thing.at.z + size.y))
    }
}
