//! Path following: one walker's way round whatever lies between them and their goal.

use footlights_world::Point;
use serde::{Deserialize, Serialize};

use crate::{Mover, Terrain};

/// How near a corner of the way someone must come to have rounded it.
const ROUNDED: f32 = 0.45;
/// A goal that has moved further than this needs a new way.
const STALE: f32 = 1.5;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The corners that are still to come, from the last to the next. With none, the way is straight.
    corners: Vec<Point>,
    goal: Point,
}

impl Course {
    /// Looks about: cuts what corners can be cut, and finds a new way if the old one is lost. Twice a second is enough.
    pub fn review(&mut self, mover: &Mover, goal: Point, terrain: &Terrain) {
        let is_in_view = |point: Point| terrain.is_clear(mover.at, point, mover.radius);
        if is_in_view(goal) {
            return self.corners.clear();
        }
        while self.corners.len() > 1 && is_in_view(self.corners[self.corners.len() - 2]) {
            self.corners.pop();
        }
        if self.goal.distance(goal) > STALE || !self.corners.last().is_some_and(|&next| is_in_view(next)) {
            let way = terrain.way(mover.at, goal, mover.radius);
            *self = Self { corners: way[1..way.len() - 1].iter().rev().copied().collect(), goal };
        }
    }

    /// The corner to make for, if the goal is not straight ahead.
    pub fn next_corner(&mut self, at: Point) -> Option<Point> {
        while self.corners.pop_if(|corner| corner.distance(at) < ROUNDED).is_some() {}
        self.corners.last().copied()
    }
}
