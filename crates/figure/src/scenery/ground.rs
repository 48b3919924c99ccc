//! The ground of a place: its floor, what is paved over that, and the land out to the horizon.

use std::f32::consts::{FRAC_PI_2, TAU};

use footlights_library::place::{Cladding, Outline};
use footlights_mesh::{Material, Mesh};
use footlights_world::{Footprint, Place, Point, Tract, to_picture};
use glam::{Affine3A, Vec2, Vec3};

use super::cladding::{Rectangle, Sheet};
use super::palette::Palette;

/// How far the rows of scenery, and the floor's own cladding, carry on downstage of a small place.
const APRON: f32 = 12.0;
/// What is not square lies this far above what was paved before it.
const LIFT: f32 = 0.002;
/// The length of each straight piece of a winding edge.
const STRIDE: f32 = 0.8;

/// The least and the greatest corner of a rectangle on the ground plan.
type Corners = (Point, Point);

/// A rectangle of ground, with what covers it.
struct Paving<'a> {
    corners: Corners,
    sunk: f32,
    cladding: Cladding,
    paint: &'a str,
    palette: Palette<'a>,
}

pub fn apron(place: &Place) -> f32 {
    APRON.max(place.size.y)
}

/// Each paving is cut away where a later one lies, so that they cannot show through each other at any distance.
pub fn build(mesh: &mut Mesh, place: &Place, tracts: &[Tract], palette: &Palette) {
    let margin = palette.kind.and_then(|kind| kind.surround.first()).map_or(Vec2::ZERO, |row| row.beyond);
    let (low, high) = corners(&place.floor());
    let world = (place.centre - place.horizon(), place.centre + place.horizon());
    let land = Paving { corners: world, sunk: 0.0, cladding: Cladding::Plain, paint: "ground", palette: *palette };
    let own = Paving::floor((low - Vec2::new(margin.x, apron(place)), high + margin), *palette);
    let paved = tracts.iter().filter_map(|tract| Paving::of(tract, place, palette));
    let pavings: Vec<_> = [land, own].into_iter().chain(paved).collect();
    for (index, paving) in pavings.iter().enumerate() {
        let later: Vec<_> = pavings[index + 1..].iter().map(|later| later.corners).collect();
        pave(mesh, paving.corners, &later, -paving.sunk, paving.cladding, paving.paint, &paving.palette);
        if paving.sunk > 0.0 {
            retain(mesh, paving);
        }
    }
    overlay(mesh, place, tracts, palette);
}

/// Lays the tracts of a room over its floor.
pub fn inlay(mesh: &mut Mesh, place: &Place, palette: &Palette) {
    let tracts = place.tracts(palette.library);
    for (index, paving) in tracts.iter().filter_map(|tract| Paving::of(tract, place, palette)).enumerate() {
        pave(mesh, paving.corners, &[], LIFT * (index + 1) as f32, paving.cladding, paving.paint, &paving.palette);
    }
    overlay(mesh, place, &tracts, palette);
}

/// Covers a rectangle at some height, but for the `holes` in it. Its boards run up and down stage.
pub fn pave(
    mesh: &mut Mesh,
    area: Corners,
    holes: &[Corners],
    height: f32,
    cladding: Cladding,
    paint: &str,
    palette: &Palette,
) {
    let turned = |&(low, high): &Corners| Rectangle::new(low.y, -high.x, high.y, -low.x);
    let holes: Vec<_> = holes.iter().map(turned).collect();
    let mut sheet = Sheet::new(&holes, palette);
    sheet.clad(turned(&area), cladding, paint);
    let flat = Affine3A::from_rotation_y(FRAC_PI_2) * Affine3A::from_rotation_x(-FRAC_PI_2);
    mesh.append(&sheet.mesh, Affine3A::from_translation(Vec3::Y * height) * flat);
}

impl<'a> Paving<'a> {
    fn floor(corners: Corners, palette: Palette<'a>) -> Self {
        let cladding = palette.decor.map_or(Cladding::Plain, |decor| decor.floor);
        Self { corners, sunk: 0.0, cladding, paint: "floor", palette }
    }

    fn of(tract: &Tract<'a>, place: &Place, palette: &Palette<'a>) -> Option<Self> {
        let (entry, corners) = (tract.entry, corners(&tract.ground));
        if let Some(district) = &entry.district {
            return Some(Self::floor(corners, palette.of_district(district, place)));
        }
        let paint = entry.paving.as_ref().filter(|_| entry.outline == Outline::Square)?;
        let palette = palette.of_district(tract.kind, place);
        Some(Self { corners, sunk: entry.sunk, cladding: entry.cladding, paint, palette })
    }
}

/// The walls round ground that is sunk.
fn retain(mesh: &mut Mesh, &Paving { corners: (low, high), sunk, ref palette, .. }: &Paving) {
    let round = [low, Vec2::new(low.x, high.y), high, Vec2::new(high.x, low.y), low];
    for ends in round.windows(2) {
        let material = mesh.add_material(palette.fabric("stone--"));
        let wall = [ends[0].extend(-sunk), ends[1].extend(-sunk), ends[1].extend(0.0), ends[0].extend(0.0)];
        mesh.face(&wall.map(to_picture), material);
    }
}

/// Paints the tracts that are round or winding, each over the last.
fn overlay(mesh: &mut Mesh, place: &Place, tracts: &[Tract], palette: &Palette) {
    let shaped = tracts.iter().filter(|tract| tract.entry.outline != Outline::Square);
    let shaped: Vec<_> = shaped.filter_map(|tract| Some((tract, tract.entry.paving.as_ref()?))).collect();
    for (index, &(tract, paint)) in shaped.iter().enumerate() {
        // Districts do not overlap, so each may start again from the ground.
        let lift = LIFT * shaped[..=index].iter().filter(|(other, _)| other.kind == tract.kind).count() as f32;
        let paint = palette.of_district(tract.kind, place).fabric(paint);
        let material = mesh.add_material(Material { two_sided: true, ..paint });
        let lifted = |point: Point| to_picture(point.extend(lift));
        let Footprint { centre, half, .. } = tract.ground;
        if tract.entry.outline == Outline::Round {
            let rim = (0..64).map(|side| centre + Vec2::from_angle(TAU * side as f32 / 64.0) * half);
            mesh.face(&rim.map(lifted).collect::<Vec<_>>(), material);
            continue;
        }
        let (along, across) = (tract.length_way() * half, tract.length_way().perp() * half);
        let strides = (2.0 * along.length() / STRIDE).ceil().max(1.0);
        let rung = |stride: usize| {
            let middle = centre + along * (2.0 * stride as f32 / strides - 1.0);
            [-across, across].map(|side| (lifted(middle + tract.sway(middle) + side), Vec2::ZERO)).to_vec()
        };
        let below = to_picture(centre.extend(-1.0));
        mesh.loft(&(0..=strides as usize).map(rung).collect::<Vec<_>>(), false, Some(below), |_| material);
    }
}

fn corners(ground: &Footprint) -> Corners {
    (ground.centre - ground.half, ground.centre + ground.half)
}
