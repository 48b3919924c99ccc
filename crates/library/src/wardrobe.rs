//! Hairstyles and garments, as patterns that are cut to fit whoever wears them.
//!
//! A place on the body is an *azimuth* and a *level*. The azimuth is in degrees from the front towards the wearer's
//! left. The level is 1 at the collar, 0 at the hips, -0.5 at the knees and -1 at the ankles.

mod head;

use serde::Deserialize;

use crate::Colour;
pub use head::{Beard, Bun, HairPoint, Hairstyle, Hat, Hood, Lenses, Lobe, Locks, Moustache, Whiskers};

/// Any of the parts may be combined: pyjamas are a shell, sleeves and legs.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Garment {
    pub shell: Option<Shell>,
    pub sleeves: Option<Tube>,
    pub legs: Option<Tube>,
    pub shoes: Option<Shoes>,
    pub hat: Option<Hat>,
    pub hood: Option<Hood>,
    /// A hairstyle that is worn in place of the hair, in the garment's colour.
    pub wig: Option<String>,
    pub ornament: Option<Ornament>,
    /// The shape of spectacles.
    pub lenses: Lenses,
    /// Names of [`Trimming`]s, from the lowest to the one that lies on top.
    pub trimmings: Vec<String>,
    pub print: Print,
    /// It goes inside waistbands and coats, whenever it was put on.
    pub tucked: bool,
    /// It is worn with nothing above the waist.
    pub bare_chest: bool,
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
    /// From 0, a cone, to 1, a bell that springs from the hips.
    pub hoop: f32,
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
            hoop: 0.0,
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
    pub upper: Upper,
}

/// What covers the top of a foot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Upper {
    #[default]
    Whole,
    Straps,
    /// Nothing does, and there is no sole either.
    Bare,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ornament {
    Spectacles,
    Earrings,
    Gloves,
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
    /// Fine rings, as of mail.
    Mail,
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
    /// It is spotted with this colour, as ermine is.
    pub spots: Option<Colour>,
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
