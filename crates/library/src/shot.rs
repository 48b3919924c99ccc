//! The sizes of shot.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct ShotSize {
    /// How much of a subject is in frame, as a share of the way from the top of the head to the floor.
    pub shows: f32,
    /// The angle from the bottom of the picture to the top, in degrees.
    pub field: f32,
    /// How far the camera looks down, in degrees.
    pub pitch: f32,
    /// The share of the picture's height that is left above the heads.
    pub headroom: f32,
    /// The furthest that the camera swings round from the front of the house, in degrees.
    pub swing: f32,
    /// The longest, in seconds, that it is held while a closer shot would do.
    pub hold: f32,
}
