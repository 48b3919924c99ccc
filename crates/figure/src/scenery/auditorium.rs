//! A stage with seats on more sides than one, which has no room for a whole room or a landscape round it.

use footlights_mesh::Mesh;
use footlights_world::{Doorway, Facing, Place, Point, Set, to_picture};
use glam::{Vec2, Vec3};

use super::palette::Palette;
use super::wall::Wall;
use super::{outdoors, placement, room};

/// From the edge of the stage to the first row, and to the dark behind the last.
const GANGWAY: f32 = 1.1;
const DARK: f32 = 14.0;
const ROWS: usize = 4;
/// From row to row, back and up, and from seat to seat.
const PITCH: Vec3 = Vec3::new(0.56, 0.9, 0.3);
/// Half the width of the gap in the seats at an entrance.
const AISLE: f32 = 0.95;
const MOST_IN_A_ROW: f32 = 40.0;

pub fn build(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    let (low, high) = (place.centre - place.size / 2.0, place.centre + place.size / 2.0);
    room::floor(mesh, low, high, palette);
    black_box(mesh, low - DARK, high + DARK, palette);
    // The camera has the seats at the front.
    for &side in set.shape.sides().iter().filter(|&&side| side != Facing::FRONT) {
        seats(mesh, place, side, set, palette);
    }
    if !place.walled {
        return outdoors::back_of_thrust(mesh, place, set, palette);
    }
    let height = set.ceiling_of(place, palette.library);
    for wall in room::walls_round(low, high, height).into_iter().filter(|wall| set.has_wall(wall.outward())) {
        wall.build(mesh, &set.things, palette);
        let behind = wall.outward().direction() * Doorway::PASSAGE;
        room::passage(
            mesh,
            &Wall { left: wall.left + behind, right: wall.right + behind, height: height * 0.9 },
            palette,
        );
        room::floor(mesh, wall.left.min(wall.right + behind), wall.left.max(wall.right + behind), palette);
    }
}

fn black_box(mesh: &mut Mesh, low: Point, high: Point, palette: &Palette) {
    let (ground, dark) =
        (mesh.add_material(palette.fabric("gangway")), mesh.add_material(palette.fabric("auditorium")));
    let corners = [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
    let at = |corner: usize, height: f32| to_picture(corners[corner % 4].extend(height));
    mesh.face(&[0, 1, 2, 3].map(|corner| at(corner, -0.01)), ground);
    mesh.face(&[3, 2, 1, 0].map(|corner| at(corner, DARK)), dark);
    for side in 0..4 {
        mesh.face(&[at(side + 1, -0.01), at(side, -0.01), at(side, DARK), at(side + 1, DARK)], dark);
    }
}

/// Raked rows along one side, with a gap wherever an aisle runs through them.
fn seats(mesh: &mut Mesh, place: &Place, side: Facing, set: &Set, palette: &Palette) {
    let (out, along) = (side.direction().round(), side.direction().round().perp());
    let count = (along.abs().dot(place.size) / PITCH.x).floor().min(MOST_IN_A_ROW);
    let aisles: Vec<_> = set.things.iter().filter(|thing| set.is_aisle(thing)).collect();
    for row in 0..ROWS {
        let seat = seat(row as f32 * PITCH.z + 0.02, palette);
        let middle = place.centre + out * (place.size / 2.0 + GANGWAY + (row as f32 + 0.5) * PITCH.y);
        for at in (0..count as usize).map(|at| middle + along * (at as f32 - (count - 1.0) / 2.0) * PITCH.x) {
            let is_in_an_aisle = aisles.iter().any(|aisle| {
                let (offset, inward) = (at - aisle.at.truncate(), aisle.facing.direction());
                offset.dot(inward) < 0.0 && offset.perp_dot(inward).abs() < AISLE
            });
            if !is_in_an_aisle {
                mesh.append(&seat, placement(at.extend(0.0), side.turned(180.0)));
            }
        }
    }
}

/// With its share of a tier that is so high.
fn seat(tier: f32, palette: &Palette) -> Mesh {
    let mut mesh = Mesh::default();
    let blocks = [
        ("tier", Vec3::new(0.0, tier / 2.0, 0.0), Vec3::new(PITCH.x, tier, PITCH.y)),
        ("plush-", Vec3::new(0.0, tier + 0.2, -0.16), Vec3::new(0.46, 0.4, 0.42)),
        ("plush", Vec3::new(0.0, tier + 0.45, -0.4), Vec3::new(0.5, 0.8, 0.08)),
    ];
    for (paint, centre, size) in blocks {
        let paints = [(); 3].map(|()| mesh.add_material(palette.fabric(paint)));
        mesh.block(centre, size / 2.0, paints);
    }
    mesh
}
