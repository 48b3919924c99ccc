//! The shapes that a thing is modelled from, and the paints that colour them.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Patch;
use crate::Colour;

/// One shape of a thing. It is scaled, turned and moved to `at`; then repeated, ringed and mirrored.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Part {
    #[serde(flatten)]
    pub shape: Shape,
    /// Where the middle of the shape's base goes.
    #[serde(default)]
    pub at: Vec3,
    /// Degrees about `x` (the top comes forward), then `y` (the top goes to `+x`), then `z`.
    #[serde(default)]
    pub turn: Vec3,
    pub scale: Option<Vec3>,
    /// Paints or `#rrggbb` colours, with spaces between, of which each copy takes one. By default, the main colour.
    /// A `+` after one makes it lighter, and a `-` darker.
    pub paint: Option<String>,
    /// Of a blob: 1 for a ball, which is the default, and 0.3 for a cushion.
    pub round: Option<f32>,
    /// How many faces go round a curved shape, if not as many as its size calls for.
    pub sides: Option<u8>,
    #[serde(default)]
    pub repeat: Vec<Repeat>,
    /// How many copies stand round the thing's upright axis.
    pub ring: Option<u8>,
    pub mirror: Option<Mirror>,
    /// The share of its height by which each copy may fall short, like books on a shelf.
    #[serde(default)]
    pub vary: f32,
    /// The periods in which the thing has this part; all, if none is given.
    #[serde(default)]
    pub periods: Vec<String>,
}

impl Part {
    /// One copy of a shape, just as it is.
    pub fn of(shape: Shape) -> Self {
        let (at, turn, repeat, periods) = Default::default();
        Self {
            shape,
            at,
            turn,
            scale: None,
            paint: None,
            round: None,
            sides: None,
            repeat,
            ring: None,
            mirror: None,
            vary: 0.0,
            periods,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// A box: width, depth and height.
    Block(Vec3),
    /// Anything from a ball to a cushion: width, depth and height.
    Blob(Vec3),
    /// Radii and heights, from the bottom up, turned about the upright.
    Lathe(Vec<Vec2>),
    /// A smooth curve through points, each followed by the radius there.
    Tube(Vec<[f32; 4]>),
    /// A flat rectangle that faces the front: width and height.
    Panel(Vec2),
    /// A flat ellipse that faces the front: width and height.
    Oval(Vec2),
    /// A flat convex outline that faces the front: `x` and `z`, anticlockwise.
    Plate(Vec<Vec2>),
    /// A word in flat capitals a metre high, which face the front.
    Sign(String),
    /// All the parts of another thing.
    Thing(String),
    /// All the parts of an assembly, which is a set of parts that several things share and no script can name.
    Assembly(String),
    /// What was read from a thing's model.
    #[serde(skip)]
    Model(Arc<[Patch]>),
}

/// How many copies there are, and the step in `x`, `y` and `z` from each to the next.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Repeat(pub u8, pub f32, pub f32, pub f32);

/// The axes along which a part has a twin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mirror {
    X,
    Y,
    Xy,
}

/// A named colour, which a decor may replace. A part is left out at any hour when its paint has no colour.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    /// By day, and at any hour that has no colour of its own.
    pub colour: Option<Colour>,
    pub evening: Option<Colour>,
    pub night: Option<Colour>,
    /// With none, it is as in the evening.
    pub dawn: Option<Colour>,
    /// How bright it is, against its usual self, when cloud has turned it grey. At 0 it is hidden.
    pub overcast: Option<f32>,
    /// Whether it gives its own light.
    #[serde(default)]
    pub glows: bool,
    /// Whether it glows only while its lamp or its fire is lit.
    #[serde(default)]
    pub burns: bool,
    /// The colour of one that burns, while it is out. A flame has none.
    pub out: Option<Colour>,
    /// Whether it goes without an outline, as what is far away does.
    #[serde(default)]
    pub unlined: bool,
}
