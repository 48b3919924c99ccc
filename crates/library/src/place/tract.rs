//! The ground plan of a place that may be of any size: what is paved, planted and named where.

use glam::Vec2;
use serde::Deserialize;

use super::{Cladding, Plot};
use crate::thing::Part;

/// A rectangle of a place's ground, which may be as thin as a line and may lie beyond the floor.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tract {
    /// With any, it is a region. It goes by the first, and by those of the rest that the script uses.
    pub names: Vec<String>,
    /// From stage right to stage left.
    pub across: Bounds,
    /// From downstage to upstage.
    pub up: Bounds,
    /// The least width of a place that has it, in metres.
    pub least: f32,
    /// The periods in which a place has it; all, if none is given.
    pub periods: Vec<String>,
    /// Another place, which is laid out in it.
    pub district: Option<String>,

    /// The paint of its ground, if that is not the paint of what lies round it.
    pub paving: Option<String>,
    pub cladding: Cladding,
    pub outline: Outline,
    /// How far its ground is below the floor. Nobody changes level, so this is for what lies beyond the floor.
    pub sunk: f32,
    /// Nothing that is scattered stands on it, and the rows round the place leave a gap for it.
    pub clear: bool,

    /// The distance between copies of its things or its scenery, across and upstage. With none, there is one.
    pub pitch: Vec2,
    /// The share of the pitch by which each copy may stray. It differs in size too, and is chosen by chance.
    pub scatter: f32,
    /// In degrees.
    pub facing: f32,
    /// What stands on it, in turn. Each is kinds with spaces between, of which the first that suits the period is used.
    pub things: Vec<String>,
    /// The companions of each of those.
    pub with: Vec<Plot>,
    /// Scenery, which is only seen.
    pub parts: Vec<Part>,
}

/// Where a tract begins and ends in one direction.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "write a share such as 0.5, or two edges such as [-1, { share = 1, metres = -2 }], or one such edge"
)]
pub enum Bounds {
    Between([Edge; 2]),
    At(Edge),
}

/// A share of the half-width or the half-depth, which is infinite at the horizon; or so many metres on from one.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Edge {
    Share(f32),
    Beyond { share: f32, metres: f32 },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    #[default]
    Square,
    Round,
    /// Its long sides wander, as those of a path or a shore do.
    Winding,
}

impl Default for Tract {
    fn default() -> Self {
        let whole = Bounds::Between([Edge::Share(-1.0), Edge::Share(1.0)]);
        let (names, periods, things, with, parts) = Default::default();
        Self {
            names,
            across: whole,
            up: whole,
            least: 0.0,
            periods,
            district: None,
            paving: None,
            cladding: Cladding::Plain,
            outline: Outline::Square,
            sunk: 0.0,
            clear: false,
            pitch: Vec2::ZERO,
            scatter: 0.0,
            facing: 0.0,
            things,
            with,
            parts,
        }
    }
}

impl Bounds {
    /// Its two ends, in metres from the middle of a place that reaches `half` each way.
    pub fn within(self, half: f32) -> [f32; 2] {
        let edges = match self {
            Self::Between(edges) => edges,
            Self::At(edge) => [edge; 2],
        };
        edges.map(|edge| match edge {
            Edge::Share(share) => share * half,
            Edge::Beyond { share, metres } => share * half + metres,
        })
    }
}
