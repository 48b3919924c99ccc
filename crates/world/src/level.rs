//! Raised parts of the floor, and the steps up to them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Facing, Footprint, Point};

/// A rostrum, square to the stage. People get on to it only by its steps, unless it is low enough to be a step itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub centre: Point,
    /// Width and depth.
    pub size: Vec2,
    pub height: f32,
    pub steps: Vec<Flight>,
}

/// Steps from the floor up to the edge of a level.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    /// The middle of the edge of the level that it meets.
    pub head: Point,
    /// The way that someone faces who is coming down.
    pub facing: Facing,
    pub width: f32,
}

impl Level {
    /// The most that one step rises.
    pub const RISER: f32 = 0.2;
    /// The depth of one step.
    pub const TREAD: f32 = 0.3;

    pub fn footprint(&self) -> Footprint {
        Footprint { centre: self.centre, half: self.size / 2.0, facing: Facing::FRONT }
    }

    /// How many treads each of its flights has, not counting the level itself.
    pub fn treads(&self) -> u32 {
        ((self.height / Self::RISER - 1e-3).ceil() as u32).saturating_sub(1)
    }

    pub fn footprint_of(&self, flight: &Flight) -> Footprint {
        let run = self.treads() as f32 * Self::TREAD;
        let centre = flight.head + flight.facing.direction() * run / 2.0;
        Footprint { centre, half: Vec2::new(flight.width, run) / 2.0, facing: flight.facing }
    }

    /// The height of the level, or of a tread of its steps, at a point; 0 elsewhere.
    pub fn height_at(&self, point: Point) -> f32 {
        if self.footprint().distance(point) <= 0.0 {
            return self.height;
        }
        self.steps.iter().find(|flight| self.footprint_of(flight).distance(point) < 0.0).map_or(0.0, |flight| {
            let down = ((point - flight.head).dot(flight.facing.direction()) / Self::TREAD).ceil();
            self.height * (1.0 - down / (self.treads() + 1) as f32)
        })
    }
}
