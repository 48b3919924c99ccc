//! The room that each piece needs, and a designer's rules for where it may stand.

use footlights_library::thing::{Class, Stands};
use footlights_world::{Footprint, Point, Shape};
use glam::Vec2;

use super::house::acting_area;
use super::piece::Piece;

/// The least gap between pieces that people walk between.
pub const GANGWAY: f32 = 0.8;
/// The same, between two pieces that are both where the script says. The floor is still checked for a way through.
const SQUEEZE: f32 = 0.25;
/// The depth of clear floor in front of a seat, or of anything else that people stand at.
pub const STANDING_ROOM: f32 = 0.7;
/// The depth of clear floor inside a doorway.
pub const THRESHOLD: f32 = 1.1;
/// How far across a surface a standing person reaches, from the middle of their feet.
pub const REACH: f32 = 0.62;
/// Anything taller would hide the face of someone seated behind it.
pub const LOW: f32 = 1.15;
/// The least gap between pieces that stand together.
const NOOK: f32 = 0.02;
/// The least bare wall between things that are on it.
const MARGIN: f32 = 0.1;
/// People stand at a fixture that comes lower than this, such as a window with its curtains.
const KNEE: f32 = 0.5;

pub struct Clearance {
    class: Class,
    body: Footprint,
    /// The heights of its base and its top.
    heights: (f32, f32),
    approaches: Vec<Footprint>,
    /// Pieces with the same number keep company.
    group: usize,
    backed: bool,
    is_described: bool,
}

impl Clearance {
    pub fn of(piece: &Piece) -> Self {
        let thing = &piece.thing;
        Self {
            class: piece.class,
            body: thing.footprint(),
            heights: (thing.at.z, thing.at.z + thing.size.z),
            approaches: approaches(piece),
            group: piece.with.unwrap_or(piece.id),
            backed: piece.backed,
            is_described: thing.mention.is_some() && !piece.brought_in,
        }
    }

    pub fn clashes(&self, other: &Self) -> bool {
        use Class::{Covering, Furniture, Prop};
        let nearer_than = |least: f32| nearer_than(&self.body, &other.body, least);
        let blocks = |solid: &Self, reached: &Self| {
            solid.class == Furniture && reached.approaches.iter().any(|floor| overlap(&solid.body, floor))
        };
        let bodies_clash = match (self.class, other.class) {
            (Covering, Covering) => nearer_than(NOOK),
            (Furniture, Prop) => other.heights.0 == 0.0 && nearer_than(NOOK),
            (Covering | Prop, _) | (_, Covering | Prop) => false,
            (Furniture, Furniture) if self.group == other.group || (self.backed && other.backed) => nearer_than(NOOK),
            (Furniture, Furniture) if self.is_described && other.is_described => nearer_than(SQUEEZE),
            (Furniture, Furniture) => nearer_than(GANGWAY),
            _ => self.heights.0 < other.heights.1 && other.heights.0 < self.heights.1 && nearer_than(MARGIN),
        };
        bodies_clash || blocks(self, other) || blocks(other, self)
    }

    /// Whether it leaves no room for someone to stand at `point`.
    pub fn crowds(&self, point: Point) -> bool {
        self.body.distance(point) < GANGWAY / 2.0
    }

    pub fn is_within(&self, stage: &Footprint) -> bool {
        let body = Some(&self.body).filter(|_| !self.backed);
        body.into_iter()
            .chain(&self.approaches)
            .flat_map(Footprint::corners)
            .all(|corner| stage.distance(corner) <= 0.0)
    }
}

/// The floor that must be clear for people to use a piece.
pub fn approaches(piece: &Piece) -> Vec<Footprint> {
    let thing = &piece.thing;
    let before = |edge: Vec2, width: f32, depth: f32| Footprint {
        centre: piece.at() + thing.facing.rotate(edge - Vec2::Y * depth / 2.0),
        half: Vec2::new(width, depth) / 2.0,
        facing: thing.facing,
    };
    // Just proud of the piece, so that it is not in its own way.
    let front = -thing.size.y / 2.0 - NOOK;
    match piece.class {
        _ if !thing.seats.is_empty() => {
            thing.seats.iter().map(|seat| before(Vec2::new(seat.offset.x, front), 0.55, STANDING_ROOM)).collect()
        }
        Class::Doorway => vec![before(Vec2::Y * front, thing.size.x, THRESHOLD)],
        Class::Fixture if thing.at.z < KNEE => vec![before(Vec2::Y * front, thing.size.x / 2.0, STANDING_ROOM)],
        Class::Furniture if piece.stands == Stands::Wall => {
            vec![before(Vec2::Y * front, thing.size.x / 2.0, STANDING_ROOM)]
        }
        _ => Vec::new(),
    }
}

/// Whether a piece is in the acting area, or tall and between the actors and the cameras.
pub fn spoils_the_view(piece: &Piece, shape: Shape, half: Vec2) -> bool {
    let (body, tall) = (piece.thing.footprint(), piece.thing.size.z > LOW);
    let blocks_the_cameras = tall && body.centre.y < if piece.backed { -0.4 * half.y } else { 0.0 };
    piece.thing.solid && (blocks_the_cameras || overlap(&body, &acting_area(shape, half)))
}

pub fn nearer_than(one: &Footprint, other: &Footprint, least: f32) -> bool {
    let close = |from: &Footprint, to: &Footprint| from.corners().iter().any(|&corner| to.distance(corner) < least);
    one.centre.distance(other.centre) < one.half.length() + other.half.length() + least
        && (overlap(one, other) || close(one, other) || close(other, one))
}

/// Two rectangles overlap unless a side of one has the other wholly beyond it.
pub fn overlap(one: &Footprint, other: &Footprint) -> bool {
    let between = other.centre - one.centre;
    if between.length() > one.half.length() + other.half.length() {
        return false;
    }
    let (front, other_front) = (one.facing.direction(), other.facing.direction());
    let extent =
        |half: Vec2, front: Vec2, axis: Vec2| half.x * front.perp_dot(axis).abs() + half.y * front.dot(axis).abs();
    [front, front.perp(), other_front, other_front.perp()]
        .into_iter()
        .all(|axis| between.dot(axis).abs() < extent(one.half, front, axis) + extent(other.half, other_front, axis))
}
