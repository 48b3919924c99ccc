//! Talbot's measures of the stage picture (Directing Virtual Humans, section 6.2), as means over time.

use std::borrow::Borrow;
use std::ops::AddAssign;

use footlights_world::Point;
use serde::Serialize;

use crate::{Frame, Mean};

/// Everyone is taken to be this wide, in metres, as the audience sees them.
const BODY_WIDTH: f32 = 0.5;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Spacing {
    /// Equation 6.1: the overlaps of bodies seen from the front, as a percentage of the width of the stage.
    pub occlusion: Mean,
    /// Equation 6.2: the percentage of the width that those on stage span.
    pub clustering_x: Mean,
    /// Equation 6.3: the same for the depth.
    pub clustering_y: Mean,
    /// Metres between two people on stage, over every pair.
    pub distance: Mean,
    /// Metres from the player to the others, while both are on stage.
    pub distance_to_player: Mean,
}

impl Spacing {
    /// `player` is an index into the cast of the frames.
    pub fn of(frames: impl IntoIterator<Item = impl Borrow<Frame>>, player: Option<usize>) -> Self {
        let mut spacing = Self::default();
        let (mut last, mut figures) = (None, Self::default());
        for frame in frames {
            let frame = frame.borrow();
            // Most of the time nobody moves, and the pairs need not be gone through again.
            let picture = Some((frame.floor, frame.on_stage().map(|pose| (pose.who, pose.at)).collect::<Vec<_>>()));
            if picture != last {
                (last, figures) = (picture, Self::of_frame(frame, player));
            }
            spacing += figures;
        }
        spacing
    }

    fn of_frame(frame: &Frame, player: Option<usize>) -> Self {
        let (mut spacing, size) = (Self::default(), frame.floor.half * 2.0);
        let points: Vec<Point> = frame.on_stage().map(|pose| pose.at).collect();
        let pairs =
            || points.iter().enumerate().flat_map(|(at, one)| points[..at].iter().map(move |other| one - other));

        let overlaps: f32 = pairs().map(|apart| (BODY_WIDTH - apart.x.abs()).max(0.0)).sum();
        spacing.occlusion.add(100.0 * overlaps / size.x);
        if !points.is_empty() {
            let span = pairs().fold(Point::ZERO, |span, apart| span.max(apart.abs())) / size;
            spacing.clustering_x.add(100.0 * span.x);
            spacing.clustering_y.add(100.0 * span.y);
        }
        if let Some(distance) = mean(pairs().map(Point::length)) {
            spacing.distance.add(distance);
        }
        if let Some(player) = player.and_then(|who| frame.pose(who)).filter(|pose| pose.on_stage) {
            for other in frame.on_stage().filter(|other| other.who != player.who) {
                spacing.distance_to_player.add(other.at.distance(player.at));
            }
        }
        spacing
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut mean = Mean::default();
    values.for_each(|value| mean.add(value));
    mean.value().map(|mean| mean as f32)
}

impl AddAssign for Spacing {
    fn add_assign(&mut self, other: Self) {
        self.occlusion += other.occlusion;
        self.clustering_x += other.clustering_x;
        self.clustering_y += other.clustering_y;
        self.distance += other.distance;
        self.distance_to_player += other.distance_to_player;
    }
}
