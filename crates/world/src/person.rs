//! A person as cast and dressed for one scene.

use footlights_library::people::Gender;
use footlights_library::{Colour, Library};
use glam::FloatExt;
use serde::{Deserialize, Serialize};

use crate::{Beast, Hand, same_name};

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ghost: bool,
    /// An animal in the library. Its coat is the colour of the hair, and its markings that of the skin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub animal: Option<String>,
    /// For someone who is only one of a number, the group that they were first in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
}

impl Person {
    /// The name that they go under in a list of the cast: their group's, if they are only one of a number.
    pub fn billing(&self) -> &str {
        self.group.as_deref().unwrap_or(&self.name)
    }

    pub fn is_billed_as(&self, role: &str) -> bool {
        same_name(self.billing(), role)
    }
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
    /// The measures of an animal, in place of those that follow from the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub beast: Option<Beast>,
}

impl Body {
    /// 1 at five years old, and 0 from seventeen.
    pub fn childishness(&self) -> f32 {
        (17.0 - self.age).smoothstep(0.0, 12.0)
    }

    /// Heads are large, so that faces read in a wide shot: an adult is nearly five heads tall.
    pub fn head_radius(&self) -> f32 {
        let own = (0.168 - 0.012 * self.childishness() - 0.005 * self.curves).min(self.height * 0.14);
        self.beast.map_or(own, |beast| beast.head_radius * self.height)
    }

    /// The height of the middle of the head, which is about that of the eyes.
    pub fn head_height(&self) -> f32 {
        self.beast.map_or(self.height - 1.02 * self.head_radius(), |beast| beast.head[0].y * self.height)
    }

    pub fn collar_height(&self) -> f32 {
        let neck = 0.035 - 0.023 * self.childishness().max(self.girth * 0.8);
        let own = self.height - 2.08 * self.head_radius() - neck;
        self.beast.map_or(own, |beast| beast.hips.midpoint(beast.head[0].y) * self.height)
    }

    /// The height of the hip joints.
    pub fn hip_height(&self) -> f32 {
        let own = self.collar_height() * (0.585 - 0.055 * self.childishness());
        self.beast.map_or(own, |beast| beast.hips * self.height)
    }

    /// How fast the body goes, where 1 is a grown person's speed.
    pub fn pace(&self) -> f32 {
        self.beast.map_or((self.hip_height() / 0.78).sqrt(), |beast| beast.pace)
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
        // A horse must still fit through a door.
        let of_beast = |beast: Beast| (1.15 * beast.breadth * self.height).clamp(0.14, 0.3);
        self.beast.map_or((0.15 + 0.04 * self.girth) * self.collar_height().max(1.0), of_beast)
    }

    /// How much further than its radius an animal reaches, before and behind.
    pub fn overhang(&self) -> f32 {
        self.beast.map_or(0.0, |beast| beast.reach * self.height)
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
    /// How those are cut: whiskers in the library.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whiskers: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Costume {
    /// From the skin outwards.
    pub garments: Vec<Garment>,
    /// A hat and a coat to put on, for someone who is not wearing them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spares: Vec<Garment>,
}

/// What can be put on and taken off in the course of a scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outerwear {
    Hat,
    /// The outermost coat, jacket or cloak.
    Coat,
}

impl Outerwear {
    pub const ALL: [Self; 2] = [Self::Hat, Self::Coat];

    /// Whether a garment in the library is one.
    pub fn includes(self, garment: &str, library: &Library) -> bool {
        let parts: &[&str] = match self {
            Self::Hat => &["head"],
            Self::Coat => &["coat", "shoulders"],
        };
        // Pyjamas take up every part of a costume, and a doublet is all that there is above the waist.
        let attire = library.attire.get(garment).filter(|attire| !attire.fills.has("top"));
        attire.is_some_and(|attire| parts.iter().any(|part| attire.fills.has(part)))
    }
}

impl Costume {
    /// The hat or the coat that is being worn.
    pub fn worn(&self, what: Outerwear, library: &Library) -> Option<&Garment> {
        self.garments.iter().rfind(|garment| what.includes(&garment.kind, library))
    }

    /// Puts on the spare hat or coat, unless one is being worn already.
    pub fn don(&mut self, what: Outerwear, library: &Library) {
        let spare = self.spares.iter().position(|garment| what.includes(&garment.kind, library));
        if let Some(spare) = spare {
            self.garments.push(self.spares.remove(spare));
        }
    }

    /// Takes off the hat or the coat, which becomes the spare.
    pub fn doff(&mut self, what: Outerwear, library: &Library) {
        let is_one = |garment: &Garment| what.includes(&garment.kind, library);
        if let Some(worn) = self.garments.iter().rposition(is_one).filter(|_| !self.spares.iter().any(is_one)) {
            self.spares.push(self.garments.remove(worn));
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Garment {
    /// A garment in the library.
    pub kind: String,
    pub colour: Colour,
    /// The colour of its collar, cuffs, hem or pattern.
    pub trim: Colour,
}
