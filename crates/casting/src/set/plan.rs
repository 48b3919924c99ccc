//! Furnishes a place as its plan in the library says, and dresses its walls.

use footlights_library::place::Plot;
use footlights_library::thing::Class;
use footlights_world::{Facing, Point};
use glam::Vec2;

use super::layout::{Layout, Wish};
use super::piece::{Claim, Piece};
use super::restraint::Restraint;
use super::workshop::Workshop;

/// How far a piece may stray from its plot before the place is better without it, and how far a companion may.
const ROAM: f32 = 0.9;
const COMPANION_ROAM: f32 = 0.3;
/// The most wall that is left bare, and the distance between the places where dressing is tried.
const BARE_WALL: f32 = 0.4;
const DRESSING_STEP: f32 = 0.25;
/// A larger company than this does not all sit.
const MOST_SEATS: usize = 60;
/// A room this many times as wide as its kind needs more furniture than its plan has.
const SPACIOUS: f32 = 1.3;
/// Furniture that is taller than this is something to look at behind a face.
const EYE_LEVEL: f32 = 1.45;

pub fn furnish(layout: &mut Layout, has_its_ways_in: bool, restraint: &Restraint, workshop: &Workshop) {
    let Some(place) = workshop.place else { return };
    // A director who places furniture has designed the floor, and the plan only lines the walls.
    let pins = || layout.pieces.iter().filter(|piece| !matches!(piece.claim, Claim::Script(_)));
    let pinned: Vec<_> = pins().filter(|piece| piece.thing.solid).map(|piece| piece.thing.kind.clone()).collect();
    let pinned_doorways = pins().filter(|piece| piece.class == Class::Doorway).count();

    for plot in &place.plan {
        let Some(mut piece) = make(plot, workshop) else { continue };
        let wish = plotted(layout, &mut piece, plot, workshop);
        let stands_free = piece.thing.solid && !piece.backed;
        let enough_doorways = piece.class == Class::Doorway && (has_its_ways_in || pinned_doorways > 1);
        let is_pinned = pinned.contains(&piece.thing.kind) || (!pinned.is_empty() && stands_free) || enough_doorways;
        if is_pinned || !restraint.allows(&piece) {
            continue;
        }
        let Some(index) = layout.settle(piece, wish) else { continue };
        let leader = layout.pieces[index].clone();
        for plot in &plot.with {
            if let Some(companion) = make(plot, workshop).filter(|piece| restraint.allows(piece)) {
                accompany(layout, &leader, companion, plot);
            }
        }
    }
    if layout.walled {
        secure_a_doorway(layout, workshop);
        let spaciousness = (2.0 * layout.half.x / place.size.x).max(1.0);
        dress_walls(layout, &place.dressing, BARE_WALL * spaciousness, restraint, workshop);
        if spaciousness > SPACIOUS {
            dress_walls(layout, &place.lining, BARE_WALL, restraint, workshop);
        }
    }
}

/// Sets a piece where the plan would have one of its kind, and tells whether there was such a plot to be had.
pub fn set_as_usual(layout: &mut Layout, piece: &Piece, workshop: &Workshop) -> bool {
    let plots = workshop.place.into_iter().flat_map(|place| &place.plan);
    plots.filter(|plot| plot.thing.split(' ').any(|kind| kind == piece.thing.kind)).any(|plot| {
        let mut piece = piece.clone();
        let wish = plotted(layout, &mut piece, plot, workshop);
        layout.settle(piece, wish).is_some()
    })
}

/// Fits a piece to its plot, and tells where that is.
fn plotted(layout: &Layout, piece: &mut Piece, plot: &Plot, workshop: &Workshop) -> Wish {
    piece.backed |= piece.thing.solid && plot.at.abs().max_element() >= 1.0;
    let (hand, mut shares) = (layout.hand, plot.at);
    if piece.class == Class::Covering {
        piece.thing.size *= (2.0 * layout.half / workshop.natural_size()).extend(1.0);
        shares *= layout.shape.frontality();
    }
    if layout.is_open() && piece.thing.solid && !piece.backed {
        return Wish { roam: 2.0 * ROAM, ..Wish::near(layout.replanned(shares) * Vec2::new(hand, 1.0) * layout.half) };
    }
    let at = shares * Vec2::new(hand, 1.0) * layout.half;
    Wish { at, facing: Some(Facing::FRONT.turned(plot.facing * hand)), roam: ROAM, insists: false }
}

/// Brings in seats until there are enough for `people`, and tells whether there was room.
pub fn seat(layout: &mut Layout, people: usize, workshop: &Workshop) -> bool {
    let spares = workshop.place.iter().flat_map(|place| &place.spare_seats).map(String::as_str);
    let spare = workshop.library.timely_thing(spares, workshop.period).and_then(|kind| workshop.make(kind));
    let Some(spare) = spare.filter(|spare| !spare.thing.seats.is_empty()) else { return people == 0 };
    loop {
        let seats = layout.pieces.iter_mut().filter(|piece| !piece.thing.seats.is_empty());
        let (mut count, mut balance) = (0, 0.0);
        for piece in seats {
            if piece.claim == Claim::Plan {
                piece.claim = Claim::Need;
            }
            count += piece.thing.seats.len();
            balance += piece.at().x;
        }
        if count >= people.min(MOST_SEATS) {
            return true;
        }
        let emptier_side = Vec2::new(-0.6 * f32::signum(balance), -0.3) * layout.half;
        // The spare seats are one group, so that they can stand side by side.
        let spare = Piece { claim: Claim::Need, with: Some(usize::MAX), ..spare.clone() };
        if layout.settle(spare, Wish::near(emptier_side)).is_none() {
            return false;
        }
    }
}

/// The sort of doorway that the place has.
pub fn doorway(workshop: &Workshop) -> Option<Piece> {
    workshop.place?.plan.iter().filter_map(|plot| make(plot, workshop)).find(|piece| piece.class == Class::Doorway)
}

fn make(plot: &Plot, workshop: &Workshop) -> Option<Piece> {
    let kind = workshop.library.timely_thing(plot.thing.split(' '), workshop.period)?;
    Some(Piece { dressing: plot.on.clone(), ..workshop.make(kind)? })
}

fn accompany(layout: &mut Layout, leader: &Piece, piece: Piece, plot: &Plot) {
    let hand = layout.hand;
    let at = leader.at() + leader.thing.facing.rotate(plot.at * Vec2::new(hand, 1.0));
    let faces_in = layout.is_open() && !piece.thing.seats.is_empty();
    let facing = (!faces_in).then(|| leader.thing.facing.turned(plot.facing * hand));
    // One that has its back to a wall is wished for on the wall, which is further from its leader's middle.
    let roam = COMPANION_ROAM + if piece.backed { leader.standoff() } else { 0.0 };
    layout.settle(Piece { with: Some(leader.id), ..piece }, Wish { at, facing, roam, insists: false });
}

/// Makes sure that a room has a way in, and that nothing takes its place.
fn secure_a_doorway(layout: &mut Layout, workshop: &Workshop) {
    if let Some(first) = layout.pieces.iter_mut().find(|piece| piece.class == Class::Doorway) {
        if first.claim == Claim::Plan {
            first.claim = Claim::Need;
        }
        return;
    }
    let Some(doorway) = doorway(workshop) else { return };
    let (mut doorway, up_centre) = (Piece { claim: Claim::Need, ..doorway }, Vec2::Y * layout.half);
    if layout.settle(doorway.clone(), Wish::near(up_centre)).is_none() {
        doorway.stand(up_centre, Facing::FRONT);
        layout.add(doorway);
    }
}

/// Fills each bare stretch of wall, so that a close-up has something behind it wherever it is taken.
fn dress_walls(layout: &mut Layout, dressing: &[String], gap: f32, restraint: &Restraint, workshop: &Workshop) {
    let timely = dressing.iter().filter_map(|kinds| workshop.library.timely_thing(kinds.split(' '), workshop.period));
    let backed = timely.filter_map(|kind| Some(Piece { backed: true, ..workshop.make(kind)? }));
    let dressing: Vec<_> = backed.filter(|piece| restraint.allows(piece)).collect();
    let (half, mut next) = (layout.half, 0);
    let corners = [-half, Vec2::new(-half.x, half.y), half, Vec2::new(half.x, -half.y)];
    for wall in corners.windows(2) {
        let (length, along) = (wall[0].distance(wall[1]), (wall[1] - wall[0]).normalize_or_zero());
        if !layout.has_wall(Facing::along(along.perp())) {
            continue;
        }
        for step in 1..(length / DRESSING_STEP) as usize {
            let at = wall[0] + along * step as f32 * DRESSING_STEP;
            let Some(piece) = dressing.get(next % dressing.len().max(1)) else { return };
            if bare_wall_round(layout, at, piece) < (piece.thing.size.x + gap) / 2.0 {
                continue;
            }
            layout.settle(piece.clone(), Wish { roam: DRESSING_STEP, ..Wish::near(at) });
            next += 1;
        }
    }
}

/// How far it is from a point on a wall to anything that `piece` would be seen beside.
fn bare_wall_round(layout: &Layout, point: Point, piece: &Piece) -> f32 {
    let beside = |other: &Piece| match piece.class {
        Class::Furniture => other.thing.at.z < piece.thing.size.z,
        _ => other.thing.at.z + other.thing.size.z > EYE_LEVEL,
    };
    let seen = layout.pieces.iter().filter(|other| other.backed && beside(other));
    seen.map(|piece| piece.thing.footprint().distance(point)).fold(f32::INFINITY, f32::min)
}
