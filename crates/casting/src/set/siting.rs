//! Turns what a script says of where a thing is into a point on the ground plan, and a way to face.

use footlights_library::scenery::Side;
use footlights_library::thing::Class;
use footlights_world::{Area, Facing, Mention, Outlook, Placing, Point, SceneBrief, Wall};
use glam::Vec2;

use super::clearance::STANDING_ROOM;
use super::layout::{Layout, Wish};
use super::levels;
use super::mentions::{made_for, piece_for};
use super::piece::Piece;

/// A piece is in an area if it is within this share of the half-width and half-depth of it.
const IN_THE_AREA: f32 = 0.55;
/// Furniture that stands free is "left" well before it meets the wall.
const FREE_REACH: f32 = 0.7;
/// An area that is further over than this is at a side wall, or at the back one.
const OUTERMOST: f32 = 0.6;
const GAP: f32 = 0.1;
/// How far a chair at the side of a table is turned towards it. Any further and the audience would get only profiles.
const DRAWN_UP: f32 = 25.0;

/// Where the mention with this index wants its piece, if it says. The piece is told what company it keeps.
pub fn wish(layout: &Layout, brief: &SceneBrief, index: usize, piece: &mut Piece) -> Option<Wish> {
    let mention = &brief.things[index];
    let landmark = |other: usize| piece_for(layout, brief, other).map(|at| &layout.pieces[at]);
    if let Some(level) = levels::under(&layout.levels, brief, mention).filter(|_| !piece.backed) {
        return Some(Wish { facing: facing(layout, mention, level.centre), insists: true, ..Wish::near(level.centre) });
    }
    // Out of doors there is only the back of the stage to stand against.
    let is_to_a_side = mention.description.area.is_some_and(|area| area.up.is_none() && area.across.is_some());
    piece.backed |= mention.wall.is_some() && piece.thing.solid && (layout.walled || !is_to_a_side);
    // "By the fire, on the left" is best taken as by the fire, if that is on the left.
    let is_needless = |&area: &Area| {
        mention.placed.is_some() && mention.landmarks().filter_map(landmark).any(|other| is_in(layout, other, area))
    };
    let (at, facing) = match (mention.description.area.filter(|area| !is_needless(area)), mention.placed) {
        (None, Some(Placing::By(side, other))) => {
            let (other, is_sibling) = (landmark(other)?, |earlier: &&Mention| earlier.placed == mention.placed);
            by(layout, piece, side, other, brief.things[..index].iter().filter(is_sibling).count())
        }
        (None, Some(Placing::Between(one, other))) => {
            let (one, other) = (landmark(one)?, landmark(other)?);
            piece.backed |= piece.thing.solid && one.backed && other.backed && one.thing.facing == other.thing.facing;
            (one.at().midpoint(other.at()), None)
        }
        (None, _) if mention.wall.is_none_or(|wall| wall == Wall::Any) => return None,
        (area, _) => (in_area(layout, piece, area.unwrap_or_default(), mention.wall), None),
    };
    Some(Wish { facing: self::facing(layout, mention, at).or(facing), insists: true, ..Wish::near(at) })
}

/// The way that a mention says to face, from a point.
pub fn facing(layout: &Layout, mention: &Mention, from: Point) -> Option<Facing> {
    let towards = match mention.facing? {
        Outlook::Audience => return Some(Facing::FRONT),
        // "Facing left" is a direction, but "facing centre" and "facing up left" are places.
        Outlook::Area(Area { across: Some(across), up: None }) if across != 0.0 => from + Vec2::X * across,
        Outlook::Area(Area { across: None, up: Some(up) }) => from + Vec2::Y * up,
        Outlook::Area(area) => layout.point_in(area, Vec2::ZERO),
        Outlook::Thing(other) => layout.pieces[made_for(layout, other)?].at(),
    };
    Some(Facing::along(towards - from))
}

/// Where a piece would stand to be on some side of another. `nth` counts those that were put there before it.
pub fn next_to(piece: &Piece, side: Side, other: &Piece, nth: usize) -> Point {
    let apart = (piece.thing.size.truncate() + other.thing.size.truncate()) / 2.0 + GAP;
    let (across, back) = (other.thing.facing.rotate(Vec2::X), other.thing.facing.rotate(Vec2::Y));
    let is_sideways = across.y.abs() > across.x.abs();
    let along = |direction: Vec2| across * across.dot(direction).signum() * apart.x;
    let in_front = -back * (apart.y + if other.thing.seats.is_empty() { 0.0 } else { STANDING_ROOM });
    let offset = match side {
        Side::On | Side::In | Side::Under if !piece.thing.solid || !other.thing.solid => Vec2::ZERO,
        Side::Above if piece.thing.at.z > 0.0 => Vec2::ZERO,
        Side::Under if other.thing.size.z > piece.thing.size.z => along(Vec2::X * alternate(nth)) + in_front,
        Side::InFront => in_front,
        Side::Behind if !other.backed => back * apart.y,
        Side::Above | Side::Below if is_sideways => along(if side == Side::Above { Vec2::Y } else { -Vec2::Y }),
        Side::Above if !other.backed => Vec2::Y * apart.y,
        Side::Below => in_front,
        Side::Left if !is_sideways => along(Vec2::X),
        Side::Right if !is_sideways => along(-Vec2::X),
        Side::Left => across * apart.x,
        Side::Right => -across * apart.x,
        // What stands free comes out from the wall to be by a window.
        _ if other.backed && !piece.backed && !other.thing.solid => {
            along(-other.at() * alternate(nth)) * nth.min(1) as f32 - back * (apart.y + STANDING_ROOM)
        }
        _ if other.backed && !piece.backed && !piece.thing.seats.is_empty() => {
            along(Vec2::ONE * alternate(nth)) - back * apart.y * (1 + nth / 2) as f32
        }
        _ => along(-other.at() * alternate(nth)),
    };
    other.at() + offset
}

pub fn is_in(layout: &Layout, piece: &Piece, area: Area) -> bool {
    // The centre is narrower than the sides, or "door C." would be met by one well to the left.
    let near = |share: Option<f32>, actual: f32| {
        share.is_none_or(|share| (share - actual).abs() < IN_THE_AREA * (0.4 + 0.6 * share.abs()))
    };
    let shares = piece.at() / layout.half;
    near(area.across, shares.x) && (near(area.up, shares.y) || (piece.backed && area.across == Some(0.0)))
}

fn by(layout: &Layout, piece: &mut Piece, side: Side, other: &Piece, nth: usize) -> (Point, Option<Facing>) {
    if side == Side::Opposite {
        let is_to_a_side = other.at().x.abs() > other.at().y.abs();
        let at = other.at() * if is_to_a_side { Vec2::new(-1.0, 1.0) } else { Vec2::new(1.0, -FREE_REACH) };
        return (at.clamp(-layout.half, layout.half), None);
    }
    piece.with = Some(other.with.unwrap_or(other.id));
    let is_drawn_up = matches!(side, Side::At | Side::Beside)
        && !piece.thing.seats.is_empty()
        && other.class == Class::Furniture
        && other.thing.surface.is_some()
        && !other.backed;
    if !is_drawn_up {
        return (next_to(piece, side, other, nth), None);
    }
    // Seats go to the two sides and then behind, so that nobody sits with their back to the audience.
    let apart = (piece.thing.size.truncate() + other.thing.size.truncate()) / 2.0;
    let hand = alternate(nth) * -other.at().x.signum();
    let (offset, turn) = match nth {
        0 | 1 => (Vec2::new(hand * (apart.x + 2.0 * GAP), 2.0 * GAP), -hand * DRAWN_UP),
        _ => (Vec2::new(hand * (nth / 2) as f32 * apart.x * 0.6, apart.y + STANDING_ROOM + GAP), 0.0),
    };
    // With seats all round there is no front to cheat towards.
    let cheats = layout.shape.frontality() > 0.0;
    (
        other.at() + offset,
        Some(if cheats { Facing::FRONT.turned(turn) } else { Facing::along(-offset).turned(2.0 * DRAWN_UP) }),
    )
}

fn in_area(layout: &Layout, piece: &Piece, area: Area, wall: Option<Wall>) -> Point {
    if !piece.backed {
        // What is only "well forward" is kept from the very middle, where it would hide everyone.
        let aside = if area.up.is_some_and(|up| up < 0.0) { Vec2::X * layout.half * 0.6 } else { Vec2::ZERO };
        return layout.point_in(area, aside) * FREE_REACH;
    }
    let (across, up) = (area.across.unwrap_or(0.0), area.up.unwrap_or(0.0));
    let is_at_a_side = across.abs() > OUTERMOST && up < OUTERMOST && piece.class != Class::Covering;
    // The downstage ends of the side walls are seldom in the picture.
    let along = up * if up < 0.0 { 0.55 } else { 0.8 };
    let shares = match wall {
        Some(Wall::Two) => Vec2::new(across.signum(), up.signum()),
        Some(Wall::Left) if layout.walled => Vec2::new(1.0, along),
        Some(Wall::Right) if layout.walled => Vec2::new(-1.0, along),
        None | Some(Wall::Any) if layout.walled && is_at_a_side => Vec2::new(across.signum(), along),
        _ => Vec2::new(across * FREE_REACH, 1.0),
    };
    shares * layout.half
}

/// One way and then the other.
fn alternate(nth: usize) -> f32 {
    if nth.is_multiple_of(2) { 1.0 } else { -1.0 }
}
