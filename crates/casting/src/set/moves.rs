//! Moves the pieces that the director has moved. It comes after all else is placed, so that nothing else shifts.

use footlights_library::Library;
use footlights_library::thing::Class;
use footlights_world::{Facing, Point};

use super::layout::Layout;
use super::piece::Piece;
use super::{props, ways_in};
use crate::ThingPin;

pub fn make(layout: &mut Layout, moves: &[ThingPin], library: &Library) {
    let mut moved = Vec::new();
    for pin in moves {
        let Some((from, to)) = pin.from.zip(pin.at) else { continue };
        let could_be = |(index, piece): &(usize, &Piece)| {
            !moved.contains(index) && piece.thing.carried_by.is_none() && pin.is_of(&piece.thing, library)
        };
        let like = layout.pieces.iter().enumerate().filter(could_be);
        let nearest = like.min_by(|one, other| one.1.at().distance(from).total_cmp(&other.1.at().distance(from)));
        let Some((index, _)) = nearest else { continue };
        moved.push(index);

        let mut piece = layout.pieces[index].clone();
        piece.thing.colour = pin.colour.unwrap_or(piece.thing.colour);
        stand(layout, &mut piece, to, pin.facing);
        let before = std::mem::replace(&mut layout.pieces[index], piece.clone());
        bring_its_props(layout, &before, &piece);
    }
}

fn stand(layout: &Layout, piece: &mut Piece, at: Point, facing: Option<Facing>) {
    let facing = facing.unwrap_or(piece.thing.facing);
    match piece.class {
        Class::Doorway if !layout.has_wall_behind(piece) => ways_in::stand_on_the_edge(layout, piece, at),
        Class::Doorway | Class::Fixture if piece.backed => {
            let (at, facing) = layout.against_wall(piece, at).unwrap_or((at, facing));
            piece.stand(at, facing);
        }
        Class::Prop => {
            let bearer = props::bearer_at(layout, at);
            (piece.thing.at.z, piece.with) = (bearer.map_or(0.0, |(height, _)| height), bearer.map(|(_, id)| id));
            piece.stand(at, facing);
        }
        _ => piece.stand(at, facing),
    }
}

fn bring_its_props(layout: &mut Layout, before: &Piece, after: &Piece) {
    let turn = Facing(before.thing.facing.turn_to(after.thing.facing));
    for prop in layout.pieces.iter_mut().filter(|other| other.class == Class::Prop && other.with == Some(after.id)) {
        prop.stand(after.at() + turn.rotate(prop.at() - before.at()), prop.thing.facing.turned(turn.0));
    }
}
