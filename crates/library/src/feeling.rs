//! Feelings, and how each shows in face and body.

use serde::Deserialize;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feeling {
    /// Pleasure, arousal and dominance, each from -1 to 1. Arousal quickens movement and speech.
    pub pad: [f32; 3],
    /// The face at full strength.
    #[serde(default)]
    pub face: Expression,
}

/// What a face is doing. Every part is 0 at rest and about 1 at its fullest, so expressions blend by adding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Expression {
    /// How far the upper lids droop.
    pub lids: f32,
    /// How far the lower lids rise. With `lids`, closes the eyes into laughing arcs.
    pub squint: f32,
    /// Lids slant down to the nose (anger), or when negative away from it (sorrow).
    pub lid_slant: f32,
    /// The eyes widen and the irises shrink.
    pub stare: f32,
    /// Raises the inner ends of the brows, or when negative knits them.
    pub brow_inner: f32,
    pub brow_outer: f32,
    pub brow_arch: f32,
    /// Raises the left brow and lowers the right, or when negative the reverse.
    pub brow_skew: f32,
    /// Negative turns the corners down.
    pub smile: f32,
    pub jaw: f32,
    /// Negative purses the lips.
    pub mouth_width: f32,
    /// Lifts the left corner of the mouth, or when negative the right.
    pub smirk: f32,
    /// Bares both rows of teeth.
    pub teeth: f32,
    pub blush: f32,
    pub tears: f32,
}
