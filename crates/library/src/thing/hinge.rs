//! The parts of a thing that open and shut.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Part;

/// A door, a lid, a drawer or a curtain. It is measured shut, from the middle of its thing's base.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hinge {
    /// The nouns for it, singular and in lower case, of which the first is its name.
    pub names: Vec<String>,
    /// The point that it turns about, or is gathered towards.
    #[serde(default)]
    pub pivot: Vec3,
    /// How far it has turned when it is wide open, in degrees as for a [`Part`].
    #[serde(default)]
    pub turn: Vec3,
    /// How far it has moved when it is wide open.
    #[serde(default)]
    pub slide: Vec3,
    /// Heights from the bottom up, each with the share of its width that a curtain has there when it is wide open.
    #[serde(default)]
    pub gather: Vec<Vec2>,
    /// Where a hand takes hold of it.
    pub handle: Vec3,
    /// Whether it has a twin, reflected in `x`, that moves with it.
    #[serde(default)]
    pub twin: bool,
    /// Whether it stands open until someone shuts it.
    #[serde(default)]
    pub open: bool,
    pub parts: Vec<Part>,
}
