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
    /// The skill that someone walks with who feels it strongly.
    pub gait: Option<String>,
    /// Skills that give it away, when it is someone's mood. Each is used before any is used again.
    #[serde(default)]
    pub tells: Vec<String>,
    /// What it makes a listener feel.
    pub provokes: Option<String>,
    /// What is in a balloon over the head of someone who shows it, in a live game.
    pub emoticon: Option<String>,
}

/// Declares [`Expression`], with the range of each part.
macro_rules! expression {
    ($($(#[$doc:meta])* $part:ident: $least:literal ..= $most:literal,)*) => {
        /// What a face is doing. Every part is 0 at rest and about 1 at its fullest, so expressions blend by adding.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        pub struct Expression {
            $($(#[$doc])* pub $part: f32,)*
        }

        impl Expression {
            /// This expression with `share` of another added to it.
            pub fn plus(self, other: &Self, share: f32) -> Self {
                Self { $($part: self.$part + other.$part * share,)* }
            }

            /// This expression with each part kept within what a face can do.
            pub fn limited(self) -> Self {
                Self { $($part: self.$part.clamp($least, $most),)* }
            }

            /// How unlike another it is, where 1 is one part at its fullest.
            pub fn distance(&self, other: &Self) -> f32 {
                (0.0 $(+ (self.$part - other.$part).powi(2))*).sqrt()
            }
        }
    };
}

expression! {
    /// How far the upper lids droop.
    lids: 0.0..=1.0,
    /// How far the lower lids rise. With `lids`, closes the eyes into laughing arcs.
    squint: 0.0..=1.0,
    /// Lids slant down to the nose (anger), or when negative away from it (sorrow).
    lid_slant: -1.2..=1.2,
    /// The eyes widen and the irises shrink.
    stare: 0.0..=1.0,
    /// Screws up the left eye, or when negative the right.
    wink: -1.0..=1.0,
    /// Raises the inner ends of the brows, or when negative knits them.
    brow_inner: -1.2..=1.2,
    brow_outer: -1.2..=1.2,
    brow_arch: -1.2..=1.2,
    /// Raises the left brow and lowers the right, or when negative the reverse.
    brow_skew: -1.2..=1.2,
    /// Negative turns the corners down.
    smile: -1.2..=1.2,
    jaw: 0.0..=1.0,
    /// Negative purses the lips.
    mouth_width: -1.2..=1.2,
    /// Lifts the left corner of the mouth, or when negative the right.
    smirk: -1.2..=1.2,
    /// Bares both rows of teeth.
    teeth: 0.0..=1.0,
    /// Wrinkles the nose and draws the upper lip towards it.
    sneer: 0.0..=1.0,
    /// Presses the lips thin and sets the chin.
    press: 0.0..=1.0,
    /// Makes the line of the mouth waver.
    quiver: 0.0..=1.0,
    blush: 0.0..=1.0,
    /// Drains the face of its colour.
    pallor: 0.0..=1.0,
    /// Puts the eyes in the shadow of the brow.
    glower: 0.0..=1.0,
    /// Puts dark rings under the eyes.
    haggard: 0.0..=1.0,
    tears: 0.0..=1.0,
    /// A bead of it runs down the temple.
    sweat: 0.0..=1.0,
}

#[cfg(test)]
mod tests {
    use crate::Library;

    #[test]
    fn every_feeling_has_a_face_of_its_own() {
        let feelings = &Library::builtin().feeling;
        assert!(feelings.len() >= 17);
        for (name, feeling) in feelings {
            assert_eq!(feeling.face, feeling.face.limited(), "{name}");
            for (other, rival) in feelings.iter().filter(|(other, _)| *other < name) {
                assert!(feeling.face.distance(&rival.face) > 0.7, "{name} and {other}");
            }
        }
    }
}
