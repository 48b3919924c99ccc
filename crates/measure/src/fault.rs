//! What no body could do.

use std::fmt;

use footlights_world::{PlayedScene, Point, Time, Tracks};
use serde::Serialize;

use crate::collisions::collisions;
use crate::jumps::jumps;
use crate::trace::to_centimetres;

/// Bodies are watched this often while anyone moves: a runner goes a third of their own width in that time.
pub(crate) const GLANCE: Time = Time::millis(40);

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// The number of the scene.
    pub scene: usize,
    pub start: Time,
    pub end: Time,
    /// The line of the script that set the move going, or 0 if it is so as the scene opens.
    pub line: u32,
    pub who: String,
    /// Whom or what they pass through.
    pub through: Option<String>,
    /// How deep they go at the worst, or how far they jump.
    pub metres: f32,
    /// Where they are then.
    pub at: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    ThroughPerson,
    ThroughFurniture,
    /// Is somewhere else, or on their feet, without having got there.
    Jump,
    /// Comes from nowhere, in full view.
    Appearance,
    Disappearance,
}

/// Each time that someone passes through a person or a piece of furniture, or jumps; in order, on the scene's clock.
pub fn faults(scene: &PlayedScene) -> Vec<Fault> {
    let tracks = Tracks::new(scene);
    let mut faults = collisions(&tracks);
    faults.extend(jumps(&tracks));
    for fault in &mut faults {
        (fault.metres, fault.at) = ((fault.metres * 100.0).round() / 100.0, to_centimetres(fault.at));
    }
    faults.sort_by_key(|fault| fault.start);
    faults
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { who, metres, at, .. } = self;
        let through = self.through.as_deref().unwrap_or_default();
        match self.kind {
            FaultKind::ThroughPerson => write!(out, "{who} goes {metres:.2} m into {through}"),
            FaultKind::ThroughFurniture => write!(out, "{who} goes {metres:.2} m into the {through}"),
            FaultKind::Jump if *metres == 0.0 => write!(out, "{who} is on their feet without rising"),
            FaultKind::Jump => write!(out, "{who} jumps {metres:.2} m"),
            FaultKind::Appearance => write!(out, "{who} appears from nowhere"),
            FaultKind::Disappearance => write!(out, "{who} vanishes"),
        }?;
        write!(out, " at ({:.2}, {:.2})", at.x, at.y)
    }
}
