//! A person as cast and dressed for one scene.

use footlights_library::Colour;
use footlights_library::people::Gender;
use serde::{Deserialize, Serialize};

use crate::Hand;

/// An index into a scene's company. Across scenes, a person is known by name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PersonId(pub usize);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub gender: Gender,
    /// 1 is the lead.
    pub importance: u32,
    pub handedness: Hand,
    pub body: Body,
    pub features: Features,
    pub hair: Hair,
    pub costume: Costume,
    /// Settles the small things: a parting, a way of standing, when to blink.
    pub seed: u32,
}

/// The measures that blocking, figures and cameras all work from, in metres.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub height: f32,
    pub age: f32,
    /// From 0, thin, to 1, stout.
    pub girth: f32,
    /// From 0, a man's shoulders and hips, to 1, a woman's.
    pub curves: f32,
}

impl Body {
    /// 1 at five years old, and 0 from seventeen.
    pub fn childishness(&self) -> f32 {
        let share = ((17.0 - self.age) / 12.0).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }

    /// Heads are large, so that faces read in a wide shot: an adult is nearly five heads tall.
    pub fn head_radius(&self) -> f32 {
        (0.168 - 0.012 * self.childishness() - 0.005 * self.curves).min(self.height * 0.14)
    }

    /// The height of the middle of the head, which is about that of the eyes.
    pub fn head_height(&self) -> f32 {
        self.height - 1.02 * self.head_radius()
    }

    pub fn collar_height(&self) -> f32 {
        self.height - 2.08 * self.head_radius() - (0.035 - 0.023 * self.childishness().max(self.girth * 0.8))
    }

    /// The height of the hip joints.
    pub fn hip_height(&self) -> f32 {
        self.collar_height() * (0.585 - 0.055 * self.childishness())
    }

    /// From shoulder to wrist.
    pub fn arm_length(&self) -> f32 {
        self.collar_height() * 0.377
    }

    /// How far the hip joints are above a seat.
    pub fn seat_to_hip(&self) -> f32 {
        0.058 * self.collar_height()
    }

    /// The room that the body takes on the floor.
    pub fn radius(&self) -> f32 {
        (0.15 + 0.04 * self.girth) * self.collar_height().max(1.0)
    }
}

/// The face at rest. Each share runs from 0 to 1, and 0.5 is ordinary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Features {
    pub skin: Colour,
    pub eyes: Colour,
    /// From pointed to square.
    pub jaw: f32,
    /// From round to long.
    pub face_length: f32,
    pub nose_size: f32,
    /// From snub to aquiline.
    pub nose_bridge: f32,
    pub eye_size: f32,
    pub eye_spacing: f32,
    /// From round to narrow.
    pub eye_shape: f32,
    pub brow_weight: f32,
    pub mouth_width: f32,
    pub freckles: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hair {
    /// A hairstyle in the library.
    pub style: String,
    pub colour: Colour,
    pub moustache: bool,
    pub beard: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Costume {
    /// From the skin outwards.
    pub garments: Vec<Garment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Garment {
    /// A garment in the library.
    pub kind: String,
    pub colour: Colour,
    /// The colour of its collar, cuffs, hem or pattern.
    pub trim: Colour,
}
