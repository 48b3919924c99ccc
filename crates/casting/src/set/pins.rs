//! Puts what the set file pins just where it says.

use footlights_library::thing::Class;
use footlights_world::{Facing, Point};

use super::layout::{Layout, Wish};
use super::piece::{Claim, Piece};
use super::ways_in;
use super::workshop::Workshop;
use crate::{SetFile, ThingPin};

/// A mark this near to a wall means against it.
const BY_THE_WALL: f32 = 0.9;
/// A doorway serves the places off stage that are this near to it.
const DOORWAY_SERVES: f32 = 4.0;

pub fn place(layout: &mut Layout, set_file: &SetFile, workshop: &Workshop) {
    for pin in &set_file.marks {
        let Some(at) = pin.at else { continue };
        match kind(pin, workshop).and_then(|kind| workshop.make(kind)) {
            // Props come last, when there is furniture for them to lie on.
            Some(piece) if piece.class == Class::Prop => {}
            Some(piece) => fix(layout, pinned(piece, pin), at, pin.facing),
            None => layout.reserved.push(at),
        }
    }
    layout.reserved.extend(set_file.characters.iter().filter_map(|character| character.at));
    ways_in::open(layout, set_file, workshop);
    if layout.walled && !layout.is_open() && set_file.entrances.is_empty() {
        open_ways_off(layout, workshop);
    }
}

pub fn kind<'a>(pin: &ThingPin, workshop: &Workshop<'a>) -> Option<&'a str> {
    pin.kind_in(workshop.library).or_else(|| workshop.kind_named(&pin.name))
}

/// The piece with the name and the colour that a pin gives it.
pub fn pinned(mut piece: Piece, pin: &ThingPin) -> Piece {
    (piece.claim, piece.thing.named) = (Claim::SetFile, true);
    piece.thing.name.clone_from(&pin.name);
    piece.thing.colour = pin.colour.unwrap_or(piece.thing.colour);
    piece
}

fn fix(layout: &mut Layout, mut piece: Piece, at: Point, facing: Option<Facing>) {
    let on_stage = at.abs().cmple(layout.half).all();
    let needs_a_wall = matches!(piece.class, Class::Fixture | Class::Doorway);
    let by_a_wall = |&(backed, _): &(Point, Facing)| on_stage && facing.is_none() && backed.distance(at) < BY_THE_WALL;
    let against =
        layout.against_wall(&piece, at).filter(|against| needs_a_wall || (piece.backed && by_a_wall(against)));
    piece.backed = against.is_some();
    let (at, facing) = against.unwrap_or((at, facing.unwrap_or(Facing::FRONT)));
    piece.stand(at, facing);
    let lacks_its_wall = needs_a_wall && layout.is_in_sightlines(&piece);
    layout.add(if lacks_its_wall { piece.lowered() } else { piece });
}

/// Gives a room a doorway towards each place off stage that the set file sends people to.
fn open_ways_off(layout: &mut Layout, workshop: &Workshop) {
    for point in layout.reserved.clone() {
        let edge = point.clamp(-layout.half, layout.half);
        let serves = |piece: &Piece| piece.class == Class::Doorway && piece.at().distance(edge) < DOORWAY_SERVES;
        if point.abs().cmplt(layout.half).all() || layout.pieces.iter().any(serves) {
            continue;
        }
        if let Some(doorway) = super::plan::doorway(workshop) {
            layout.settle(Piece { claim: Claim::Need, ..doorway }, Wish { roam: DOORWAY_SERVES, ..Wish::near(edge) });
        }
    }
}
