//! A room: its floor, walls and ceiling, and the passage that runs round behind its doorways.

use std::f32::consts::FRAC_PI_2;

use footlights_library::place::{Cladding, Place as PlaceKind};
use footlights_library::thing;
use footlights_mesh::Mesh;
use footlights_world::{Doorway, Place, Point, Set};
use glam::{Affine3A, Vec2, Vec3};

use super::cladding::{Rectangle, Sheet};
use super::palette::Palette;
use super::wall::Wall;
use super::{decorate, ground};

/// How far a small room carries on downstage of the acting area, which is further than any camera goes.
const APRON: f32 = 10.0;
/// The bare wall between things that dress the apron.
const DRESSING_GAP: f32 = 0.55;

pub fn build(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    let (height, apron) = (set.ceiling_of(place, palette.library), APRON.max(place.size.x));
    let (low, high) = (place.centre - place.size / 2.0 - Vec2::Y * apron, place.centre + place.size / 2.0);
    let (outer_low, outer_high) = (low - Vec2::X * Doorway::PASSAGE, high + Doorway::PASSAGE);
    floor(mesh, outer_low, outer_high, palette);
    ceiling(mesh, outer_low, outer_high, height, palette);

    let walls = walls_round(low, high, height);
    for (wall, outer) in walls.iter().zip(walls_round(outer_low, outer_high, height)) {
        wall.build(mesh, &set.things, palette);
        passage(mesh, &outer, palette);
        if PlaceKind::is_large(place.size) {
            attic(mesh, wall, place.size.x, palette);
        }
    }
    ground::inlay(mesh, place, palette);
    let [right, _, left, _] = &walls;
    dress(mesh, right, apron, apron - APRON, palette);
    dress(mesh, left, left.length() - apron, left.length() - apron + APRON, palette);
}

/// Lays the floor between two corners of the ground plan, with its boards running up and down stage.
pub fn floor(mesh: &mut Mesh, low: Point, high: Point, palette: &Palette) {
    let cladding = palette.decor.map_or(Cladding::Plain, |decor| decor.floor);
    ground::pave(mesh, (low, high), &[], 0.0, cladding, "floor", palette);
}

fn ceiling(mesh: &mut Mesh, low: Point, high: Point, height: f32, palette: &Palette) {
    let mut sheet = Sheet::new(&[], palette);
    sheet.clad(Rectangle::new(low.x, -high.y, high.x, -low.y), Cladding::Plain, "ceiling");
    mesh.append(&sheet.mesh, Affine3A::from_translation(Vec3::Y * height) * Affine3A::from_rotation_x(FRAC_PI_2));
}

/// A lens that is high enough for a crowd sees through the ceiling, so the walls go on above that.
fn attic(mesh: &mut Mesh, wall: &Wall, height: f32, palette: &Palette) {
    let mut sheet = Sheet::new(&[], palette);
    sheet.clad(Rectangle::new(0.0, wall.height, wall.length(), wall.height + height), Cladding::Plain, "wall+");
    mesh.append(&sheet.mesh, wall.placement(0.0));
}

/// The walls at stage right, the back, stage left and the front, all facing in.
pub fn walls_round(low: Point, high: Point, height: f32) -> [Wall; 4] {
    let corners = [low, Vec2::new(low.x, high.y), high, Vec2::new(high.x, low.y)];
    [0, 1, 2, 3].map(|side| Wall { left: corners[side], right: corners[(side + 1) % 4], height })
}

/// The far wall of a passage, which is plainer and warmer than the room so that a doorway reads as a way out.
pub fn passage(mesh: &mut Mesh, wall: &Wall, palette: &Palette) {
    let mut sheet = Sheet::new(&[], palette);
    let band = |bottom: f32, top: f32| Rectangle::new(0.0, bottom, wall.length(), top);
    sheet.mould(band(0.0, 0.16), 0.02, "trim");
    if let Some(masonry @ Cladding::Laid(_)) = palette.decor.map(|decor| decor.wall) {
        sheet.clad(band(0.16, wall.height), masonry, "passage");
    } else {
        sheet.clad(band(0.16, 0.9), Cladding::Plain, "passage-");
        sheet.clad(band(0.9, wall.height), Cladding::Stripes(0.2), "passage");
    }
    mesh.append(&sheet.mesh, wall.placement(0.0));
}

/// Lines a wall with the place's dressing, starting at `from` along it and going towards `to`.
fn dress(mesh: &mut Mesh, wall: &Wall, from: f32, to: f32, palette: &Palette) {
    let library = palette.library;
    let kinds = palette.kind.iter().flat_map(|kind| &kind.dressing);
    let timely = kinds.filter_map(|kinds| library.timely_thing(kinds.split(' '), palette.period));
    let dressing: Vec<&thing::Thing> = timely.filter_map(|kind| library.thing.get(kind)).collect();
    let dice = palette.dice.about("apron").number(from.to_bits().into());

    let mut covered = DRESSING_GAP;
    for (index, entry) in dressing.iter().rev().cycle().enumerate().skip(usize::from(from < to) * 2) {
        let middle = covered + entry.size.x / 2.0;
        covered += entry.size.x.abs() + DRESSING_GAP;
        if covered > (to - from).abs() {
            break;
        }
        decorate(mesh, entry, wall.placement(from + middle * (to - from).signum()), palette, dice.number(index as u64));
    }
}
