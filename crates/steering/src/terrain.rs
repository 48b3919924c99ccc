//! The ground as a crowd meets it, indexed so that each of thousands can ask about it many times a second.

use std::sync::Arc;

use footlights_world::Point;

use crate::grid::Grid;
use crate::{Ground, Solid};

/// The room, beyond that of the body, that a way is planned with.
const COURTESY: f32 = 0.25;

#[derive(Debug, Clone)]
pub struct Terrain {
    ground: Arc<Ground>,
    solids: Vec<Solid>,
    grid: Grid,
}

impl Terrain {
    /// Nothing that is further off than this is seen.
    pub const SIGHT: f32 = 1.5;

    /// `walls` are the parts of the floor's edge that cannot be crossed.
    pub fn new(ground: Arc<Ground>, walls: impl IntoIterator<Item = Solid>) -> Self {
        let solids: Vec<_> = ground.furniture.iter().chain(&ground.brinks).copied().chain(walls).collect();
        let squares =
            solids.iter().enumerate().map(|(index, solid)| (index, solid.centre, solid.reach() + Self::SIGHT));
        Self { grid: Grid::of(squares, Self::SIGHT), ground, solids }
    }

    pub fn floor(&self) -> &Solid {
        &self.ground.floor
    }

    /// The solids that may be in sight of a point.
    pub fn near(&self, point: Point) -> impl Iterator<Item = &Solid> {
        self.grid.near(point, 0.0).map(|index| &self.solids[index])
    }

    /// How far a point is from the nearest solid, up to [`Self::SIGHT`]; negative inside one.
    pub fn gap(&self, point: Point) -> f32 {
        self.near(point).map(|solid| solid.distance(point)).fold(Self::SIGHT, f32::min)
    }

    /// The room that there is to stand at a point, which steps and the edge of the floor lessen too.
    pub fn room(&self, point: Point) -> f32 {
        self.gap(point).min(-self.ground.floor.distance(point)).min(crate::gap_among(&self.ground.steps, point))
    }

    /// Whether a body can go straight from one point to another.
    pub fn is_clear(&self, from: Point, to: Point, radius: f32) -> bool {
        const LEAST_STRIDE: f32 = 0.12;
        let mut at = from;
        while at != to {
            // Someone who is brushing against a thing has not run into it.
            let slack = self.gap(at) - radius * 0.8;
            if slack < 0.0 || !at.is_finite() {
                return false;
            }
            at = at.move_towards(to, slack.max(LEAST_STRIDE));
        }
        true
    }

    /// The corners of the shortest way that has room for a body, from its start to its end.
    pub fn way(&self, from: Point, to: Point, radius: f32) -> Vec<Point> {
        match self.is_clear(from, to, radius) {
            true => vec![from, to],
            false => self.ground.mesh.way(from, to, radius, COURTESY).points,
        }
    }
}
