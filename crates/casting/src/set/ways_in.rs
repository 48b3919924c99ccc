//! The ways on and off: those that the director gives, or else those that the shape of the house has.

use footlights_library::thing::Class;
use footlights_world::{Facing, Point, Shape};
use glam::Vec2;

use super::house::SIDES;
use super::layout::{Layout, Wish};
use super::piece::{Claim, Piece};
use super::workshop::Workshop;
use super::{pins, plan};
use crate::{SetFile, ThingPin};

/// The thing in the library that a way in is when the place has none of its own.
const DOOR: &str = "door";
/// An aisle cuts off this much of each side at a corner.
const CHAMFER: f32 = 0.46;
/// An entrance this near to a corner is in it.
const IN_THE_CORNER: f32 = 1.0;
/// How far from the middle of its wall a door is put, as a share of the way to the end.
const OFF_CENTRE: f32 = 0.55;

/// Builds the director's entrances, or the aisles.
pub fn open(layout: &mut Layout, set_file: &SetFile, workshop: &Workshop) {
    for pin in &set_file.entrances {
        build_entrance(layout, pin, workshop);
    }
    let places: &[(f32, f32)] = match (layout.shape, layout.walled) {
        _ if !set_file.entrances.is_empty() => &[],
        (Shape::Proscenium, _) | (Shape::Traverse, true) => &[],
        (Shape::Traverse, false) => &[(-1.0, 0.0), (1.0, 0.0)],
        (Shape::Thrust, true) => &[(-1.0, -1.0), (1.0, -1.0)],
        (Shape::Thrust, false) | (Shape::Round, _) => &[(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)],
    };
    for &shares in places {
        let Some(mut aisle) = door(workshop) else { return };
        stand_on_the_edge(layout, &mut aisle, Vec2::from(shares) * layout.half);
        layout.add(Piece { claim: Claim::Need, ..aisle.lowered() });
    }
}

/// Gives a door to each wall of an open stage that the script has given none.
pub fn hang_doors(layout: &mut Layout, set_file: &SetFile, workshop: &Workshop) {
    if !layout.is_open() || !layout.walled || !set_file.entrances.is_empty() {
        return;
    }
    for side in SIDES {
        let is_in_it = |piece: &Piece| piece.class == Class::Doorway && piece.thing.facing == side.turned(180.0);
        if let Some(door) = door(workshop).filter(|_| layout.has_wall(side) && !layout.pieces.iter().any(is_in_it)) {
            let at = (side.direction() - side.direction().perp() * OFF_CENTRE) * layout.half;
            layout.settle(Piece { claim: Claim::Need, ..door }, Wish::near(at));
        }
    }
}

/// The index of the aisle that stands for a door which the script puts where there are seats.
pub fn aisle_for(layout: &Layout, piece: &Piece, wish: Option<Wish>) -> Option<usize> {
    if piece.class != Class::Doorway || !layout.is_open() {
        return None;
    }
    let at = wish.map_or(Vec2::Y * layout.half, |wish| wish.at);
    let is_spare = |other: &Piece| {
        other.class == Class::Doorway && other.thing.mention.is_none() && !layout.has_wall_behind(other)
    };
    let spare = layout.pieces.iter().enumerate().filter(|(_, other)| is_spare(other));
    let nearest = spare.min_by(|one, other| one.1.at().distance(at).total_cmp(&other.1.at().distance(at)));
    nearest.map(|(index, _)| index).filter(|_| !layout.has_wall(layout.side_nearest(at)))
}

fn build_entrance(layout: &mut Layout, pin: &ThingPin, workshop: &Workshop) {
    let asked = pins::kind(pin, workshop).and_then(|kind| workshop.make(kind));
    let asked = asked.filter(|piece| piece.class == Class::Doorway);
    // Out of doors a door brings a house with it, so there is none unless it is asked for.
    let is_built = layout.walled || asked.is_some();
    let (Some(at), Some(mut piece)) = (pin.at, asked.or_else(|| door(workshop))) else { return };
    stand_on_the_edge(layout, &mut piece, at);
    let piece = if is_built && layout.has_wall_behind(&piece) { piece } else { piece.lowered() };
    layout.add(pins::pinned(piece, pin));
}

/// Stands a way in where the edge of the stage is nearest to a point. Between two banks of seats it takes the corner.
pub fn stand_on_the_edge(layout: &Layout, piece: &mut Piece, near: Point) {
    let (side, corner) = (layout.side_nearest(near), near.signum());
    let is_in_a_corner = (layout.half - near.abs()).max_element() < IN_THE_CORNER;
    let is_built_up = [corner * Vec2::X, corner * Vec2::Y].iter().any(|&out| layout.has_wall(Facing::along(out)));
    if layout.is_open() && is_in_a_corner && !(layout.walled && is_built_up) {
        return piece.stand(corner * (layout.half - CHAMFER), Facing::along(-corner));
    }
    let (out, along) = (side.direction().round(), side.direction().round().perp());
    let span = (along.abs().dot(layout.half) - piece.thing.size.x / 2.0).max(0.0);
    piece.stand(out * layout.half + along * along.dot(near).clamp(-span, span), side.turned(180.0));
}

fn door(workshop: &Workshop) -> Option<Piece> {
    plan::doorway(workshop).or_else(|| workshop.make(DOOR))
}
