//! Rostra and their steps.

use footlights_mesh::{Material, Mesh};
use footlights_world::{Doorway, Footprint, Level, Set, to_picture};
use glam::{Affine3A, Vec2, Vec3};

use super::palette::Palette;
use super::{placement, room};

/// The light edge that shows where a tread ends.
const NOSING: f32 = 0.035;

pub fn build(mesh: &mut Mesh, set: &Set, palette: &Palette) {
    let paint = if set.places.iter().all(|place| place.walled) { "floor" } else { "stone" };
    for level in &set.levels {
        rostrum(mesh, level.footprint(), level.height, paint, palette);
        let mut deck = Mesh::default();
        room::floor(
            &mut deck,
            level.centre - level.size / 2.0 + NOSING,
            level.centre + level.size / 2.0 - NOSING,
            palette,
        );
        mesh.append(&deck, Affine3A::from_translation(Vec3::Y * (level.height + 0.003)));

        for (flight, tread) in
            level.steps.iter().flat_map(|flight| (0..level.treads()).map(move |tread| (flight, tread)))
        {
            let centre = flight.head + flight.facing.direction() * (tread as f32 + 0.5) * Level::TREAD;
            let footprint =
                Footprint { centre, half: Vec2::new(flight.width, Level::TREAD) / 2.0, facing: flight.facing };
            rostrum(mesh, footprint, level.height_at(centre), paint, palette);
        }
    }
    // The passage behind a raised door is level with it.
    for door in set.things.iter().filter(|thing| thing.doorway.is_some() && thing.at.z > 0.0) {
        let centre = door.at.truncate() - door.facing.direction() * Doorway::PASSAGE / 2.0;
        rostrum(
            mesh,
            Footprint { centre, half: Vec2::new(2.0, Doorway::PASSAGE / 2.0), facing: door.facing },
            door.at.z,
            paint,
            palette,
        );
    }
}

fn rostrum(mesh: &mut Mesh, footprint: Footprint, height: f32, paint: &str, palette: &Palette) {
    let mut slab = |paint: &str, half: Vec2, bottom: f32, top: f32| {
        let mut block = Mesh::default();
        let paints = [(); 3].map(|()| block.add_material(Material { casts_shadow: true, ..palette.fabric(paint) }));
        block.block(Vec3::Y * bottom.midpoint(top), to_picture(half.extend((top - bottom) / 2.0)).abs(), paints);
        mesh.append(&block, placement(footprint.centre.extend(0.0), footprint.facing));
    };
    slab(&format!("{paint}-"), footprint.half, 0.0, height - NOSING);
    slab(&format!("{paint}+"), footprint.half + 0.015, height - NOSING, height);
}
