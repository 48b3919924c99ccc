//! A place without walls: its ground, the sky all round, and rows of scenery out to the horizon.

use std::f32::consts::TAU;

use footlights_library::place::Row;
use footlights_mesh::{Finish, Material, Mesh};
use footlights_world::{Dice, Doorway, Facing, Place, Set, Thing, to_picture};
use glam::{Affine3A, Vec2, Vec3};

use super::palette::Palette;
use super::wall::Wall;
use super::{joinery, placement, room, without_shadows};

/// How far beyond the place the sky comes down to the ground.
const HORIZON: f32 = 70.0;
/// How far the rows of scenery, and the floor's own cladding, carry on downstage.
const APRON: f32 = 12.0;
/// The shadows of anything further from the place would fall outside it, and only blur those that fall inside.
const SHADOW_RANGE: f32 = 2.0;
/// A house front carries on this far beyond its doors and windows, so that people can go out of sight behind it.
const FRONTAGE: f32 = 2.0;
const HOUSE_HEIGHT: f32 = 3.5;
const ROOF_RISE: f32 = 1.3;
const EAVES: f32 = 0.15;
const MOST_IN_A_ROW: f32 = 60.0;

pub fn build(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    let radius = HORIZON + place.size.length();
    sky(mesh, to_picture(place.centre.extend(0.0)), radius, palette);
    ground(mesh, place, radius, palette);
    let front = house_front(place, set, palette);
    for (index, row) in palette.kind.iter().flat_map(|kind| &kind.surround).enumerate() {
        surround(mesh, place, row, front.as_ref(), palette, palette.dice.number(index as u64));
    }
    back(mesh, place, set, palette);
}

/// On a thrust stage all the scenery is along the back, before a cloth that is painted with the sky.
pub fn back_of_thrust(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    const CLOTH: Vec3 = Vec3::new(1.5, 3.0, 7.0);
    if set.has_wall(Facing(180.0)) {
        let (half, back_edge) = (place.size.x / 2.0 + CLOTH.x, place.centre.y + place.size.y / 2.0);
        let [left, right] = [-half, half].map(|across| Vec2::new(place.centre.x + across, back_edge + CLOTH.y));
        let sky = mesh.add_material(Material::new(palette.fabric("sky").colour, Finish::Glow));
        mesh.face(
            &[left.extend(0.0), right.extend(0.0), right.extend(CLOTH.z), left.extend(CLOTH.z)].map(to_picture),
            sky,
        );
        room::floor(mesh, left.with_y(back_edge), right, palette);
        let front = house_front(place, set, palette);
        let rows = palette.kind.iter().flat_map(|kind| &kind.surround).filter(|row| row.beyond.y < CLOTH.y);
        for (index, row) in rows.enumerate() {
            let ends = [-1.0, 1.0].map(|side| {
                Vec2::new(side * (place.size.x / 2.0 - row.pitch / 2.0), place.size.y / 2.0 + row.beyond.y)
            });
            line_up(mesh, place, row, ends, front.as_ref(), palette, palette.dice.number(index as u64));
        }
        front.into_iter().for_each(|front| house(mesh, &front, &set.things, palette));
    }
}

fn back(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    if let Some(kind) = palette.kind {
        let up_centre = (place.centre + Vec2::Y * place.size / 2.0).extend(0.0);
        let backdrop = joinery::build(&kind.backdrop, Vec3::ONE, palette, palette.dice.about("backdrop"));
        mesh.append(&without_shadows(backdrop), placement(up_centre, Facing::FRONT));
    }
    if let Some(front) = house_front(place, set, palette) {
        house(mesh, &front, &set.things, palette);
    }
}

/// A dome that shades from the horizon's colour to the sky's, in bands too fine to see.
fn sky(mesh: &mut Mesh, centre: Vec3, radius: f32, palette: &Palette) {
    const BANDS: usize = 28;
    const SIDES: usize = 20;
    /// The angle above the horizon, in radians, at which the sky has its own colour.
    const BLEND: f32 = 0.34;
    let (low, high) = (palette.fabric("horizon").colour, palette.fabric("sky").colour);
    let shade = |band: usize| {
        let mut material = Material::new(low.lerp(high, band as f32 / BANDS as f32), Finish::Glow);
        // A loft faces outwards, and the sky is seen from within.
        (material.ink.weight, material.casts_shadow, material.two_sided) = (0.0, false, true);
        material
    };
    let materials: Vec<_> = (0..=BANDS).map(|band| mesh.add_material(shade(band))).collect();
    let ring = |elevation: f32| {
        let (up, out) = elevation.sin_cos();
        let point = |side| Vec2::from_angle(TAU * side as f32 / SIDES as f32) * out;
        (0..SIDES).map(point).map(|point| (centre + Vec3::new(point.x, up, point.y) * radius, Vec2::ZERO)).collect()
    };
    let elevations = (0..=BANDS).map(|band| BLEND * band as f32 / BANDS as f32 - 0.01).chain([0.9, TAU / 4.0]);
    mesh.loft(&elevations.map(ring).collect::<Vec<_>>(), true, Some(centre), |band| materials[band.min(BANDS)]);
}

/// The place's own floor, and plain ground from there to the horizon.
fn ground(mesh: &mut Mesh, place: &Place, radius: f32, palette: &Palette) {
    let margin = palette.kind.and_then(|kind| kind.surround.first()).map_or(Vec2::ZERO, |row| row.beyond);
    let (low, high) =
        (place.centre - place.size / 2.0 - Vec2::new(margin.x, APRON), place.centre + place.size / 2.0 + margin);
    room::floor(mesh, low, high, palette);

    let material = mesh.add_material(palette.fabric("ground"));
    let corners = |low: Vec2, high: Vec2| [low, Vec2::new(high.x, low.y), high, Vec2::new(low.x, high.y)];
    let (inner, outer) = (corners(low, high), corners(place.centre - radius, place.centre + radius));
    for (side, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        let outline = [outer[side], outer[next], inner[next], inner[side]];
        mesh.face(&outline.map(|corner| to_picture(corner.extend(0.0))), material);
    }
}

/// Sets out a row along the back and both sides, leaving a gap where a house stands.
fn surround(mesh: &mut Mesh, place: &Place, row: &Row, house: Option<&Wall>, palette: &Palette, dice: Dice) {
    let reach = place.size / 2.0 + row.beyond;
    let front = -place.size.y / 2.0 - APRON;
    let corners = [Vec2::new(-reach.x, front), Vec2::new(-reach.x, reach.y), reach, Vec2::new(reach.x, front)];
    for (side, ends) in corners.windows(2).enumerate() {
        line_up(mesh, place, row, [ends[0], ends[1]], house, palette, dice.number(side as u64));
    }
}

/// Sets out a row between two points, which are measured from the middle of the place.
fn line_up(
    mesh: &mut Mesh,
    place: &Place,
    row: &Row,
    ends: [Vec2; 2],
    house: Option<&Wall>,
    palette: &Palette,
    dice: Dice,
) {
    // What is scattered spreads out round a large place, which then costs no more to draw than a small one.
    let growth = palette.kind.map_or(1.0, |kind| (place.size.x / kind.size.x).sqrt().max(1.0));
    let pitch = if row.scatter > 0.0 { row.pitch * growth } else { row.pitch };
    let count = (ends[0].distance(ends[1]) / pitch).round().clamp(1.0, MOST_IN_A_ROW);
    let facing = Facing::along(-(ends[1] - ends[0]).perp());
    for index in 0..count as u64 {
        let mut dice = dice.number(index);
        let mut chance = || dice.between(-row.scatter, row.scatter);
        let (stray, scale) = (Vec2::new(chance(), chance()) * row.pitch / 2.0, 1.0 + chance() / 2.0);
        let at = place.centre + ends[0].lerp(ends[1], (index as f32 + 0.5) / count) + stray;
        let indoors = |house: &Wall| {
            let behind = at.y - house.left.y;
            (house.left.x..house.right.x).contains(&at.x) && (0.0..Doorway::PASSAGE + FRONTAGE).contains(&behind)
        };
        if house.is_some_and(indoors) {
            continue;
        }
        let copy = joinery::build(&row.parts, Vec3::ONE, palette, dice);
        let copy = if place.floor().distance(at) > SHADOW_RANGE { without_shadows(copy) } else { copy };
        mesh.append(&copy, placement(at.extend(0.0), facing) * Affine3A::from_scale(Vec3::splat(scale)));
    }
}

/// The wall along the upstage edge that doors and windows need, if the place has any.
fn house_front(place: &Place, set: &Set, palette: &Palette) -> Option<Wall> {
    let on_a_wall = |thing: &&Thing| {
        thing.grip.is_none() && palette.library.thing.get(&thing.kind).is_some_and(|entry| entry.is_on_a_wall())
    };
    let is_at_the_back = |thing: &&Thing| set.has_wall(thing.facing.turned(180.0));
    let across = || set.things.iter().filter(on_a_wall).filter(is_at_the_back).map(|thing| thing.at.x);
    let (left, right) = (across().reduce(f32::min)? - FRONTAGE, across().reduce(f32::max)? + FRONTAGE);
    let back = place.centre.y + place.size.y / 2.0;
    Some(Wall { left: Vec2::new(left, back), right: Vec2::new(right, back), height: HOUSE_HEIGHT })
}

/// A house one passage deep, under a hipped roof.
fn house(mesh: &mut Mesh, front: &Wall, things: &[Thing], palette: &Palette) {
    let (back_left, back_right) = (front.left + Vec2::Y * Doorway::PASSAGE, front.right + Vec2::Y * Doorway::PASSAGE);
    let wall = |left, right| Wall { left, right, height: front.height };
    front.build(mesh, things, palette);
    for (left, right) in [(back_left, front.left), (front.right, back_right)] {
        wall(left, right).build(mesh, &[], palette);
    }
    for (left, right) in [(front.left, back_left), (back_left, back_right), (back_right, front.right)] {
        room::passage(mesh, &wall(left, right), palette);
    }
    let outline = [front.left, front.right, back_right, back_left];
    let ceiling = mesh.add_material(Material { two_sided: true, ..palette.fabric("ceiling") });
    mesh.face(&outline.map(|corner| to_picture(corner.extend(front.height))), ceiling);

    let eaves = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|outwards| Vec2::from(outwards) * EAVES);
    let [a, b, c, d] = [0, 1, 2, 3].map(|corner| to_picture((outline[corner] + eaves[corner]).extend(front.height)));
    let ridge = |end: Vec3, inwards: f32| end + Vec3::new(inwards, 1.0, 0.0) * ROOF_RISE;
    let (left, right) = (ridge(a.midpoint(d), 1.0), ridge(b.midpoint(c), -1.0));
    for slope in [&[a, b, right, left][..], &[b, c, right], &[d, a, left]] {
        let slates = mesh.add_material(palette.fabric("slate"));
        mesh.face(slope, slates);
    }
}
