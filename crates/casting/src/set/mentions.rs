//! Makes sure of the furniture and fixtures that a script speaks of.

use footlights_library::thing::{Class, Stands};
use footlights_world::{Area, Description, Goal, Mention, Point, Reference, Relation, SceneBrief, same_name};
use glam::Vec2;

use super::clearance::STANDING_ROOM;
use super::layout::{Claim, Layout, Piece, Wish};
use super::workshop::Workshop;

/// A piece is in an area if it is within this share of the half-width and half-depth of it.
const IN_THE_AREA: f32 = 0.55;
/// A piece is beside another if it is this near to where it would have been put.
const BESIDE: f32 = 0.8;

/// Tells whether there was room for everything.
pub fn furnish(layout: &mut Layout, brief: &SceneBrief, workshop: &Workshop) -> bool {
    // The more exactly a thing is placed, the sooner it needs its room; but first what others are placed by.
    let mut mentions: Vec<_> = brief.things.iter().collect();
    mentions.sort_by_key(|mention| (area(mention).is_none(), landmark(mention).is_some()));
    // Whatever is spoken of must not be cleared away for something that is spoken of sooner.
    for mention in mentions.iter().filter(|mention| area(mention).is_none()) {
        if let Some(index) =
            find(layout, &mention.description).filter(|&index| layout.pieces[index].claim == Claim::Plan)
        {
            layout.pieces[index].claim = Claim::Need;
        }
    }
    let mut complete = true;
    for mention in mentions {
        if let Some((_, landmark)) = landmark(mention).filter(|(_, landmark)| find(layout, landmark).is_none()) {
            complete &= provide(layout, &Mention { description: landmark.clone(), ..Mention::default() }, workshop);
        }
        complete &= provide(layout, mention, workshop);
    }
    complete
}

/// The index of the piece that best answers to a description, wherever it is.
pub fn find(layout: &Layout, description: &Description) -> Option<usize> {
    let fit = |piece: &Piece| {
        let astray = description.area.is_some_and(|area| !is_in(layout, piece, area));
        let miscoloured = description.colour.is_some_and(|colour| colour != piece.thing.colour);
        (astray, miscoloured, !same_name(&piece.thing.name, &description.noun), piece.claim == Claim::Plan)
    };
    let named = layout.pieces.iter().enumerate().filter(|(_, piece)| answers(piece, description));
    named.min_by_key(|(_, piece)| fit(piece)).map(|(index, _)| index)
}

/// Whether a piece is the sort of thing described.
pub fn answers(piece: &Piece, description: &Description) -> bool {
    description.kind.as_ref() == Some(&piece.thing.kind) || same_name(&piece.thing.name, &description.noun)
}

/// Whether two descriptions could be of one thing.
pub fn agree(one: &Description, other: &Description) -> bool {
    fn open_or_equal<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    open_or_equal(&one.colour, &other.colour) && open_or_equal(&one.owner, &other.owner)
}

/// Gives a piece the name and the colour that the script does, unless it has them from the set file.
pub fn claim(piece: &mut Piece, description: &Description) {
    if piece.claim == Claim::SetFile {
        return;
    }
    piece.thing.colour = description.colour.unwrap_or(piece.thing.colour);
    if let Claim::Script(earlier) = &mut piece.claim {
        earlier.colour = earlier.colour.or(description.colour);
        return;
    }
    piece.thing.name.clone_from(&description.noun);
    (piece.claim, piece.thing.named) = (Claim::Script(description.clone()), true);
}

pub fn area(mention: &Mention) -> Option<Area> {
    match mention.placed {
        Some(Goal { reference: Reference::Area(area), .. }) => mention.description.area.or(Some(area)),
        _ => mention.description.area,
    }
}

/// The thing that a mention is placed by.
pub fn landmark(mention: &Mention) -> Option<(Relation, &Description)> {
    match &mention.placed {
        Some(Goal { relation, reference: Reference::Thing(landmark) }) => Some((*relation, landmark)),
        _ => None,
    }
}

/// Where a piece would stand to be in some relation to another.
pub fn next_to(piece: &Piece, relation: Relation, other: &Piece) -> Point {
    let apart = (piece.thing.size.truncate() + other.thing.size.truncate()) / 2.0 + 0.1;
    let offset = match relation {
        Relation::Behind if !other.backed => Vec2::Y * apart,
        Relation::InFrontOf => -Vec2::Y * (apart + if other.thing.seats.is_empty() { 0.0 } else { STANDING_ROOM }),
        Relation::On | Relation::In if piece.class == Class::Fixture => Vec2::ZERO,
        _ => {
            let towards_centre = -other.thing.facing.rotate(Vec2::X).dot(other.at()).signum();
            Vec2::X * apart * towards_centre
        }
    };
    other.at() + other.thing.facing.rotate(offset)
}

fn provide(layout: &mut Layout, mention: &Mention, workshop: &Workshop) -> bool {
    let description = &mention.description;
    let Some(mut piece) = description.kind.as_deref().and_then(|kind| workshop.make(kind)) else { return true };
    // A tree that is spoken of in a room is outside its window.
    if piece.class == Class::Prop || (layout.walled && piece.stands == Stands::Outdoors) {
        return true;
    }
    let neighbour = landmark(mention).and_then(|(relation, landmark)| {
        let other = &layout.pieces[find(layout, landmark)?];
        Some((next_to(&piece, relation, other), other.with.unwrap_or(other.id)))
    });

    let free = |other: &Piece| !matches!(&other.claim, Claim::Script(earlier) if !agree(earlier, description));
    let in_place = |other: &Piece| match (area(mention), neighbour) {
        _ if other.claim == Claim::SetFile => true,
        (Some(area), _) => is_in(layout, other, area),
        (None, Some((at, group))) => other.with == Some(group) || other.at().distance(at) < BESIDE,
        (None, None) => true,
    };
    let serves = |other: &Piece| answers(other, description) && free(other) && in_place(other);
    if let Some(index) = find(layout, description)
        .filter(|&index| serves(&layout.pieces[index]))
        .or_else(|| layout.pieces.iter().position(serves))
    {
        claim(&mut layout.pieces[index], description);
        return true;
    }

    // "A sofa L." moves the room's sofa, but "a door L." is one more door.
    let misplaced = |other: &Piece| other.thing.kind == piece.thing.kind && other.claim == Claim::Plan;
    if let Some(index) = layout.pieces.iter().position(misplaced).filter(|_| piece.thing.solid) {
        piece.dressing = layout.pieces.remove(index).dressing;
    }
    piece.brought_in = true;
    claim(&mut piece, description);
    let wish = match (area(mention), neighbour) {
        (Some(area), _) => Wish { insists: true, ..Wish::near(wished_point(layout, &piece, area)) },
        (None, Some((at, group))) => {
            piece.with = Some(group);
            Wish { insists: true, ..Wish::near(at) }
        }
        (None, None) => return fit_in(layout, piece, workshop),
    };
    layout.settle(piece, wish).is_some()
}

/// Finds room for a piece that may be anywhere: on open floor or against a wall, and only then in another's place.
fn fit_in(layout: &mut Layout, piece: Piece, workshop: &Workshop) -> bool {
    let across = workshop.dice.about("side").about(&piece.thing.kind).between(-1.0, 1.0);
    let against_a_wall = Piece { backed: piece.backed || piece.thing.solid, ..piece.clone() };
    [(&piece, false), (&against_a_wall, false), (&against_a_wall, true), (&piece, true)].into_iter().any(
        |(tried, may_displace)| {
            let shares = if tried.backed { Vec2::new(across, 1.0) } else { Vec2::new(across.signum() * 0.6, 0.0) };
            let claim = if may_displace { piece.claim.clone() } else { Claim::Plan };
            let settled = layout.settle(Piece { claim, ..tried.clone() }, Wish::near(shares * layout.half));
            settled.map(|index| layout.pieces[index].claim = piece.claim.clone()).is_some()
        },
    )
}

fn wished_point(layout: &Layout, piece: &Piece, area: Area) -> Point {
    if !piece.backed {
        // Furniture that stands free is "left" well before it meets the wall.
        return layout.point_in(area, Vec2::ZERO) * 0.7;
    }
    let at_a_side = layout.walled && area.across.is_some_and(|across| across.abs() > 0.6);
    match area.up {
        Some(up) if at_a_side && up < 0.6 => layout.point_in(area, Vec2::ZERO) * Vec2::new(1.0, 0.6),
        None if at_a_side => layout.point_in(area, Vec2::ZERO),
        _ => Vec2::new(area.across.unwrap_or(0.0) * 0.7, 1.0) * layout.half,
    }
}

fn is_in(layout: &Layout, piece: &Piece, area: Area) -> bool {
    // The centre is narrower than the sides, or "door C." would be met by one well to the left.
    let near = |share: Option<f32>, actual: f32| {
        share.is_none_or(|share| (share - actual).abs() < IN_THE_AREA * (0.4 + 0.6 * share.abs()))
    };
    let shares = piece.at() / layout.half;
    near(area.across, shares.x) && (near(area.up, shares.y) || (piece.backed && area.across == Some(0.0)))
}
