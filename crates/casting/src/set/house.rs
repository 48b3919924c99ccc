//! What the shape of the house asks of a set: where things may be tall, which way they face, and what floor is kept.

use footlights_world::{Facing, Footprint, Point, Shape};
use glam::Vec2;

use super::layout::Layout;
use super::piece::Piece;

/// The ways to face that look at the back of the stage, stage right, stage left and the front.
pub const SIDES: [Facing; 4] = [Facing(180.0), Facing(270.0), Facing(90.0), Facing(0.0)];
/// With seats behind it, nothing may be taller than this.
pub const SIGHTLINE: f32 = 0.95;
/// Something tall is in nobody's way within this distance of a side that has no seats.
const SHELTER: f32 = 1.2;
/// Furniture that is nearer than this to the middle has no inward way to face.
const MIDDLE: f32 = 0.5;
/// How far up or down from the middle the two sides of a plan are moved, so that they face each other on a diagonal.
const SKEW: f32 = 0.3;

/// What the width and depth of a place are multiplied by.
pub fn proportions(shape: Shape) -> Vec2 {
    match shape {
        Shape::Proscenium => Vec2::ONE,
        Shape::Thrust => Vec2::new(0.97, 1.25),
        Shape::Traverse => Vec2::new(1.3, 0.95),
        Shape::Round => Vec2::new(0.97, 1.4),
    }
}

/// The floor that is kept for the actors, in a place that is twice `half` across and deep.
pub fn acting_area(shape: Shape, half: Vec2) -> Footprint {
    let (down, shares) = match shape {
        Shape::Proscenium => (0.5, Vec2::new(0.22, 0.5)),
        Shape::Thrust => (0.4, Vec2::new(0.22, 0.4)),
        Shape::Traverse | Shape::Round => (0.0, Vec2::splat(0.2)),
    };
    Footprint { centre: Vec2::NEG_Y * down * half, half: shares * half, facing: Facing::FRONT }
}

impl Layout {
    /// Whether there are seats on more sides than one.
    pub fn is_open(&self) -> bool {
        self.shape != Shape::Proscenium
    }

    pub fn has_wall(&self, side: Facing) -> bool {
        self.shape.has_wall(side, self.walled)
    }

    pub fn has_wall_behind(&self, piece: &Piece) -> bool {
        piece.backed && self.has_wall(piece.thing.facing.turned(180.0))
    }

    /// The side of the stage that a point is nearest to.
    pub fn side_nearest(&self, point: Point) -> Facing {
        let gap = |side: &Facing| self.gap(point, *side);
        SIDES.into_iter().min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or_default()
    }

    /// Whether a piece, where it stands, has seats behind it.
    pub fn is_in_sightlines(&self, piece: &Piece) -> bool {
        let is_sheltered = |side: Facing| !self.shape.sides().contains(&side) && self.gap(piece.at(), side) < SHELTER;
        self.is_open() && if piece.backed { !self.has_wall_behind(piece) } else { !SIDES.into_iter().any(is_sheltered) }
    }

    /// Turned towards the acting area, but still open to the audience.
    pub fn angled_in(&self, at: Point) -> Facing {
        let inwards = acting_area(self.shape, self.half).centre - at;
        match self.shape {
            Shape::Proscenium => Facing::FRONT.turned((-at.x / self.half.x * 60.0).clamp(-45.0, 45.0)),
            _ if inwards.length() < MIDDLE => Facing(45.0),
            _ => Facing::along(inwards),
        }
    }

    /// Where a plan that was drawn for a proscenium has a piece of furniture on this stage, as shares of `half`.
    pub fn replanned(&self, shares: Vec2) -> Vec2 {
        match self.shape {
            Shape::Traverse | Shape::Round if shares.x.abs() > SKEW => {
                Vec2::new(shares.x * 1.1, -SKEW * shares.x.signum())
            }
            _ => shares,
        }
    }

    fn gap(&self, point: Point, side: Facing) -> f32 {
        let out = side.direction().round();
        out.abs().dot(self.half) - out.dot(point)
    }
}
