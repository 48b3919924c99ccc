//! A place without walls: its ground, the sky all round, and rows of scenery out to the horizon.

use std::f32::consts::TAU;

use footlights_library::place::Row;
use footlights_mesh::{Finish, Material, Mesh};
use footlights_world::{Dice, Doorway, Facing, Place, Point, Set, Thing, Tract, to_picture};
use glam::{Affine3A, Vec2, Vec3};

use super::palette::Palette;
use super::stock::Batch;
use super::wall::Wall;
use super::{ground, joinery, placement, room, without_shadows};

/// The shadows of anything further from the place would fall outside it, and only blur those that fall inside.
const SHADOW_RANGE: f32 = 2.0;
/// A row that is further off than this belongs to the horizon.
const DISTANT: f32 = 40.0;
/// The most that a row stands back from a tract that it leaves a gap for.
const VERGE: f32 = 3.0;
/// A house front carries on this far beyond its doors and windows, so that people can go out of sight behind it.
const FRONTAGE: f32 = 2.0;
const HOUSE_HEIGHT: f32 = 3.5;
const ROOF_RISE: f32 = 1.3;
const EAVES: f32 = 0.15;
const MOST_IN_A_ROW: f32 = 90.0;
const MOST_IN_A_TRACT: usize = 300;

/// What scenery is set out round, and must keep off.
struct Site<'a> {
    place: &'a Place,
    tracts: Vec<Tract<'a>>,
    house: Option<Wall>,
    palette: &'a Palette<'a>,
}

pub fn build(mesh: &mut Mesh, place: &Place, set: &Set, palette: &Palette) {
    let site = Site { place, tracts: place.tracts(palette.library), house: house_front(place, set, palette), palette };
    sky(mesh, to_picture(place.centre.extend(0.0)), place.horizon(), palette);
    ground::build(mesh, place, &site.tracts, palette);
    site.tracts.iter().filter(|tract| !tract.entry.parts.is_empty()).for_each(|tract| site.dress(mesh, tract));
    for (index, row) in palette.kind.iter().flat_map(|kind| &kind.surround).enumerate() {
        site.surround(mesh, row, palette.dice.number(index as u64));
    }
    if let Some(kind) = palette.kind {
        let up_centre = (place.centre + Vec2::Y * place.size / 2.0).extend(0.0);
        let backdrop = joinery::build(&kind.backdrop, Vec3::ONE, palette, palette.dice.about("backdrop"));
        mesh.append(&without_shadows(backdrop), placement(up_centre, Facing::FRONT));
        let heavens = without_shadows(joinery::build(&kind.sky, Vec3::ONE, palette, palette.dice));
        let remote = Affine3A::from_scale(Vec3::splat(place.remoteness()));
        mesh.append(&heavens, placement(place.centre.extend(0.0), Facing::FRONT) * remote);
    }
    site.house.iter().for_each(|front| house(mesh, front, &set.things, palette));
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
        let site = Site { place, tracts: Vec::new(), house: house_front(place, set, palette), palette };
        let rows = palette.kind.iter().flat_map(|kind| &kind.surround).filter(|row| row.beyond.y < CLOTH.y);
        for (index, row) in rows.enumerate() {
            let ends = [-1.0, 1.0].map(|side| {
                Vec2::new(side * (place.size.x / 2.0 - row.pitch / 2.0), place.size.y / 2.0 + row.beyond.y)
            });
            site.line_up(mesh, row, ends, palette.dice.number(index as u64));
        }
        site.house.iter().for_each(|front| house(mesh, front, &set.things, palette));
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

impl Site<'_> {
    /// Sets out the scenery of a tract.
    fn dress(&self, mesh: &mut Mesh, tract: &Tract) {
        let (entry, palette) = (tract.entry, self.palette.of_district(tract.kind, self.place));
        let mut batch = Batch::default();
        for (at, mut dice) in tract.spots(MOST_IN_A_TRACT) {
            if self.is_indoors(at) || (entry.scatter > 0.0 && !entry.clear && self.is_kept_clear(at, 0.5)) {
                continue;
            }
            let scale = 1.0 + dice.between(-0.3, 0.3) * entry.scatter;
            let facing = tract.facing().turned(dice.between(-40.0, 40.0) * entry.scatter);
            let stands = placement(at.extend(-entry.sunk), facing) * Affine3A::from_scale(Vec3::splat(scale));
            batch.add(mesh, stands, self.casts_shadow(at), dice, |dice| {
                joinery::build(&entry.parts, Vec3::ONE, &palette, dice)
            });
        }
    }

    /// Sets out a row along the back and both sides.
    fn surround(&self, mesh: &mut Mesh, row: &Row, dice: Dice) {
        let beyond = row.beyond * self.enlargement(row);
        let reach = self.place.size / 2.0 + beyond;
        let front = -self.place.size.y / 2.0 - ground::apron(self.place).max(beyond.y);
        let corners = [Vec2::new(-reach.x, front), Vec2::new(-reach.x, reach.y), reach, Vec2::new(reach.x, front)];
        for (side, ends) in corners.windows(2).enumerate() {
            self.line_up(mesh, row, [ends[0], ends[1]], dice.number(side as u64));
        }
    }

    /// Sets out a row between two points, which are measured from the middle of the place.
    fn line_up(&self, mesh: &mut Mesh, row: &Row, ends: [Vec2; 2], dice: Dice) {
        let Self { place, palette, .. } = *self;
        let (enlargement, pitch) = (self.enlargement(row), row.pitch * self.enlargement(row));
        let count = (ends[0].distance(ends[1]) / pitch).round().clamp(1.0, MOST_IN_A_ROW);
        let facing = Facing::along(-(ends[1] - ends[0]).perp());
        let mut batch = Batch::default();
        for index in 0..count as u64 {
            let mut dice = dice.number(index);
            let mut chance = || dice.between(-row.scatter, row.scatter);
            let (stray, scale) = (Vec2::new(chance(), chance()) * pitch / 2.0, (1.0 + chance() / 2.0) * enlargement);
            let at = place.centre + ends[0].lerp(ends[1], (index as f32 + 0.5) / count) + stray;
            if self.is_indoors(at) || (!row.aloft && self.is_kept_clear(at, VERGE.min(row.pitch / 2.0))) {
                continue;
            }
            let stands = placement(at.extend(0.0), facing) * Affine3A::from_scale(Vec3::splat(scale));
            batch.add(mesh, stands, self.casts_shadow(at), dice, |dice| {
                joinery::build(&row.parts, Vec3::ONE, palette, dice)
            });
        }
    }

    fn enlargement(&self, row: &Row) -> f32 {
        if row.beyond.min_element() > DISTANT { self.place.remoteness() } else { 1.0 }
    }

    fn is_indoors(&self, point: Point) -> bool {
        self.house.as_ref().is_some_and(|house| {
            let behind = point.y - house.left.y;
            (house.left.x..house.right.x).contains(&point.x) && (0.0..Doorway::PASSAGE + FRONTAGE).contains(&behind)
        })
    }

    fn is_kept_clear(&self, point: Point, margin: f32) -> bool {
        self.tracts.iter().any(|tract| tract.entry.clear && tract.distance(point) < margin)
    }

    fn casts_shadow(&self, point: Point) -> bool {
        self.place.floor().distance(point) <= SHADOW_RANGE * (self.place.size.y / 5.0).sqrt()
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
