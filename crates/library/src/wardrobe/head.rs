//! Hair, whiskers and what is worn on the head. Lengths are in radii of the head.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::Paint;
use crate::people::{Vocabulary, Wearers};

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

/// A way of wearing a beard, a moustache or both.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Whiskers {
    pub words: Vocabulary,
    /// Who may have them unasked.
    pub wearers: Vec<Wearers>,
    pub beard: Option<Beard>,
    pub moustache: Option<Moustache>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Beard {
    /// Pairs of azimuth and height above the mouth that trace its upper edge on the left, from the front backwards.
    /// If it does not start at the front, the chin is bare.
    pub edge: Vec<[f32; 2]>,
    /// How far it stands off the skin.
    pub depth: f32,
    /// How far it falls below the chin.
    pub length: f32,
    /// From 0, round, to 1, pointed.
    pub point: f32,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Moustache {
    /// The left half, from under the nose to its tip, as it is seen from the front.
    pub path: Vec<Vec2>,
    /// Half its height and half its thickness.
    pub size: Vec2,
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
    /// How many corners the brim is cocked into, the first of them at the front.
    pub corners: u8,
    pub brim_paint: Paint,
    /// How much narrower it is from front to back at the top, as a mitre is; from 0 to 1.
    pub pinch: f32,
    /// It has no top, so the hair shows through.
    pub open: bool,
    /// Feathers, badges and the like, placed from the middle of its seat.
    pub lobes: Vec<Lobe>,
}

/// Cloth that goes over the head and leaves the face: a hood, a veil, a headscarf. It hides the hair.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Hood {
    /// How far it stands off the skull.
    pub ease: f32,
    /// The height at which it crosses the forehead, and how far below the middle of the head it ends.
    pub brow: f32,
    pub length: f32,
    /// From 0, hanging straight, to 1, gathered under the chin.
    pub gather: f32,
    /// The width of a band of trim round the face.
    pub band: f32,
}

/// What is worn before the eyes.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Lenses {
    /// From 0, round, to 1, square.
    pub square: f32,
    /// How much less tall than wide they are, from 0 to 1.
    pub shallow: f32,
    /// The radius of the rim.
    pub rim: f32,
    /// How far down the nose they are worn.
    pub drop: f32,
    /// They cannot be seen through.
    pub dark: bool,
    /// There is one, before the right eye.
    pub single: bool,
    /// They have no arms.
    pub perched: bool,
}

/// A soft shape, such as a feather, a badge, an ear or a muzzle: a ball at one point, or a tube through several.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Lobe {
    /// `+x` is to the left, `+y` up and `+z` forward.
    pub path: Vec<Vec3>,
    /// The radii of a ball.
    pub size: Vec3,
    /// Half the width and half the thickness of a tube, and the shares of those that it has from end to end.
    pub girth: Vec2,
    pub taper: Vec<f32>,
    /// The direction in which its thickness is measured, if that is not from side to side.
    pub flat: Option<Vec3>,
    pub paint: Paint,
    /// A line is drawn where it meets other shapes.
    pub line: bool,
    /// The same again on the right.
    pub mirror: bool,
    /// How many times it is repeated round the upright.
    pub round: u8,
}
