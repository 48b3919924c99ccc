//! Hairstyles and garments, as patterns that are cut to fit whoever wears them.
//!
//! A place on the body is an *azimuth* and a *level*. The azimuth is in degrees from the front towards the wearer's
//! left. The level is 1 at the collar, 0 at the hips, -0.5 at the knees and -1 at the ankles.

use serde::Deserialize;

use crate::Colour;

/// A place on the head: an azimuth, an elevation in degrees, and a distance at which 1 is on the scalp.
/// Below an elevation of 0 hair hangs straight down, by one head radius for each 57 degrees.
pub type HairPoint = [f32; 3];

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hairstyle {
    /// Pairs of azimuth and elevation, from the brow to the nape. Without them the scalp is bare.
    pub hairline: Vec<[f32; 2]>,
    /// How far the hair stands off the scalp, in head radii.
    pub depth: f32,
    /// How much further it swells above the brow and temples.
    pub roll: f32,
    pub locks: Vec<Locks>,
    /// The radius of the curls that cover the scalp, in head radii; 0 for none.
    pub curls: f32,
    pub buns: Vec<Bun>,
}

/// A fan of locks, each of which tapers from its root to its tip.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Locks {
    /// The path of the first lock.
    pub path: Vec<HairPoint>,
    /// The path of the last lock, if there are several.
    pub to: Vec<HairPoint>,
    pub count: u8,
    /// Half the width and half the thickness, in head radii.
    pub size: [f32; 2],
    /// From 0, pointed, to 1, cut square.
    pub blunt: f32,
    /// How far the lock waves in and out, in head radii.
    pub wave: f32,
    /// The same again on the other side of the head.
    pub mirror: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Bun {
    pub at: HairPoint,
    /// Its radius across the scalp and away from it, in head radii.
    pub size: [f32; 2],
    /// It is a ribbon, and not hair.
    pub ribbon: bool,
    pub mirror: bool,
}

/// Any of the parts may be combined: pyjamas are a shell, sleeves and legs.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Garment {
    pub shell: Option<Shell>,
    pub sleeves: Option<Tube>,
    pub legs: Option<Tube>,
    pub shoes: Option<Shoes>,
    pub hat: Option<Hat>,
    pub ornament: Option<Ornament>,
    /// Names of [`Trimming`]s, from the lowest to the one that lies on top.
    pub trimmings: Vec<String>,
    pub print: Print,
    /// It goes inside waistbands and coats, whenever it was put on.
    pub tucked: bool,
}

/// Cloth that goes round the trunk, and below the hips round both legs: a bodice, a skirt, a coat.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Shell {
    /// The levels of its edges.
    pub top: f32,
    pub hem: f32,
    /// Pairs of level and azimuth, from the bottom up, that trace the edge of an opening at the front.
    pub opening: Vec<[f32; 2]>,
    /// The opening is at the back, as an apron's is.
    pub reversed: bool,
    /// How many levels the neckline dips at the front.
    pub scoop: f32,
    /// From 0, fitted at the waist, to 1, hanging straight.
    pub loose: f32,
    /// How far it would stand out at the ankles, in metres.
    pub flare: f32,
    /// The depth of its folds, as a share of the flare.
    pub folds: f32,
    /// The width of a band of trim at the hem, in levels.
    pub border: f32,
}

impl Default for Shell {
    fn default() -> Self {
        Self {
            top: 1.0,
            hem: 0.05,
            opening: Vec::new(),
            reversed: false,
            scoop: 0.0,
            loose: 0.0,
            flare: 0.0,
            folds: 0.0,
            border: 0.0,
        }
    }
}

/// A sleeve or a trouser leg.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Tube {
    /// 1 reaches the wrist or the ankle.
    pub length: f32,
    /// How far it swells near the top, and widens at the end, in metres.
    pub puff: f32,
    pub bell: f32,
    /// The length of the cuff, as a share of the limb.
    pub cuff: f32,
    pub cuff_paint: Paint,
    /// What covers the limb beyond it, such as a stocking.
    pub beyond: Option<Paint>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Shoes {
    /// The thickness of the sole, in metres.
    pub sole: f32,
    pub sole_paint: Paint,
    /// How far a boot comes up the leg, as a share of it.
    pub shaft: f32,
}

/// A shape turned about the head. Lengths are in head radii.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hat {
    /// How far above the middle of the head it sits.
    pub seat: f32,
    /// How far it is pushed back, in degrees.
    pub tilt: f32,
    /// Pairs of radius and height, from the seat upwards.
    pub crown: Vec<[f32; 2]>,
    /// The height of a band of trim.
    pub band: f32,
    /// The width of the brim at the front, the sides and the back.
    pub brim: [f32; 3],
    /// How far the edge of the brim rises at the front and at the sides.
    pub curl: [f32; 2],
    /// How many points the top edge has, or frills the brim.
    pub points: u8,
    pub frills: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ornament {
    Spectacles,
    Earrings,
}

/// A pattern in the garment's trim colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Print {
    #[default]
    Plain,
    Hoops,
    Stripes,
    Dots,
    Checks,
}

/// Something sewn on to a garment: a collar, a lapel, a belt, a row of buttons.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Trimming {
    /// A strip of cloth, as a ladder: each rung is an azimuth and a level at one edge, then at the other.
    pub rungs: Vec<[f32; 4]>,
    /// How far each edge of the strip stands off the garment, in metres. Beads take the first.
    pub lift: [f32; 2],
    pub beads: Option<Beads>,
    pub paint: Paint,
    /// The same again on the wearer's right.
    pub mirror: bool,
    /// Azimuths are measured from the edge of the garment's opening.
    pub on_edge: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Beads {
    /// Pairs of azimuth and level, along which they are strung.
    pub path: Vec<[f32; 2]>,
    pub count: u8,
    /// Half the width, height and depth of each, in metres.
    pub size: [f32; 3],
}

/// Which colour a part of a garment takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Paint {
    #[default]
    Main,
    /// A little darker than the main colour.
    Shade,
    /// Much darker.
    Dark,
    Trim,
    #[serde(untagged)]
    Fixed(Colour),
}
