//! The measures of an animal, which stand in for a person's wherever the stage or the camera asks.

use std::f32::consts::PI;

use footlights_library::animal::Animal;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::{Posture, Walk};

/// Lengths are shares of the body's height.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Beast {
    /// How far ahead and how high the middle of the head is: standing, sitting and lying.
    pub head: [Vec2; 3],
    pub head_radius: f32,
    /// The height of the hips.
    pub hips: f32,
    /// Half the width of the trunk, and how far its rump and chest are from its middle.
    pub breadth: f32,
    pub reach: f32,
    /// Its speed, where 1 is a grown person's.
    pub pace: f32,
    pub flies: bool,
}

impl Beast {
    pub fn of(animal: &Animal) -> Self {
        let standing = &animal.standing;
        Self {
            head: [standing.head, animal.sitting.head, animal.lying.head],
            head_radius: animal.head_radius,
            hips: standing.rump.y,
            breadth: animal.girth.into_iter().fold(0.0, f32::max),
            reach: standing.chest.x.max(-standing.rump.x),
            pace: animal.pace,
            flies: animal.wings.is_some(),
        }
    }

    /// How far ahead of the stance the head is, and how far above whatever bears the body. To kneel is to lie.
    pub fn head_when(&self, posture: Posture) -> Vec2 {
        match posture {
            Posture::Standing => self.head[0],
            Posture::Sitting { .. } => self.head[1],
            Posture::Kneeling | Posture::Lying { .. } => self.head[2],
        }
    }

    /// How many metres above its path it is, `elapsed` seconds after starting. A short flight is only a hop.
    pub fn altitude(&self, walk: &Walk, elapsed: f32) -> f32 {
        const CEILING: f32 = 1.25;
        if !self.flies || walk.length <= 0.0 {
            return 0.0;
        }
        let arc = (PI * walk.distance(elapsed) / walk.length).sin().max(0.0);
        (0.33 * walk.length).min(CEILING) * arc * (2.0 - arc)
    }
}
