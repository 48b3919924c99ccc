//! Feelings, and how each shows in face and body.

use serde::Deserialize;

use crate::skill::PartialPose;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feeling {
    /// Pleasure, arousal and dominance, each from -1 to 1. Arousal quickens movement and speech.
    pub pad: [f32; 3],
    /// The face at full strength.
    #[serde(default)]
    pub face: Expression,
    /// The body at full strength. Its arms are taken up only when the feeling is strong.
    #[serde(default)]
    pub body: PartialPose,
    /// How much it enlarges gestures and the swing of a walk, from -1 to 1.
    #[serde(default)]
    pub sweep: f32,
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

impl Expression {
    /// This expression with `share` of another added to it.
    pub fn plus(self, other: &Self, share: f32) -> Self {
        Self {
            lids: self.lids + other.lids * share,
            squint: self.squint + other.squint * share,
            lid_slant: self.lid_slant + other.lid_slant * share,
            stare: self.stare + other.stare * share,
            brow_inner: self.brow_inner + other.brow_inner * share,
            brow_outer: self.brow_outer + other.brow_outer * share,
            brow_arch: self.brow_arch + other.brow_arch * share,
            brow_skew: self.brow_skew + other.brow_skew * share,
            smile: self.smile + other.smile * share,
            jaw: self.jaw + other.jaw * share,
            mouth_width: self.mouth_width + other.mouth_width * share,
            smirk: self.smirk + other.smirk * share,
            teeth: self.teeth + other.teeth * share,
            blush: self.blush + other.blush * share,
            tears: self.tears + other.tears * share,
        }
    }

    /// This expression with each part kept within what a face can do.
    pub fn limited(self) -> Self {
        Self {
            lids: self.lids.clamp(0.0, 1.0),
            squint: self.squint.clamp(0.0, 1.0),
            lid_slant: self.lid_slant.clamp(-1.2, 1.2),
            stare: self.stare.clamp(0.0, 1.0),
            brow_inner: self.brow_inner.clamp(-1.2, 1.2),
            brow_outer: self.brow_outer.clamp(-1.2, 1.2),
            brow_arch: self.brow_arch.clamp(-1.2, 1.2),
            brow_skew: self.brow_skew.clamp(-1.2, 1.2),
            smile: self.smile.clamp(-1.2, 1.2),
            jaw: self.jaw.clamp(0.0, 1.0),
            mouth_width: self.mouth_width.clamp(-1.2, 1.2),
            smirk: self.smirk.clamp(-1.2, 1.2),
            teeth: self.teeth.clamp(0.0, 1.0),
            blush: self.blush.clamp(0.0, 1.0),
            tears: self.tears.clamp(0.0, 1.0),
        }
    }
}
