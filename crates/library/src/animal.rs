//! Animals: the words for each, and how it is built and carried.
//!
//! An animal faces `+z` with `+x` to its left, and the origin is the floor under its middle. Lengths are shares of its
//! standing height, except on the head, where they are in radii of the head from the middle of it.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::people::Vocabulary;
use crate::wardrobe::{Lobe, Paint};
use crate::{Colour, Library};

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Animal {
    /// The words for it, in groups that differ in size or colour.
    pub breeds: Vec<Breed>,
    pub coats: Vec<Coat>,
    /// Its speed, where 1 is a grown person's.
    pub pace: f32,
    pub standing: Carriage,
    pub sitting: Carriage,
    pub lying: Carriage,
    /// The radius of the trunk at the rump, the waist and the chest.
    pub girth: [f32; 3],
    /// The radius of the neck at the chest and at the head.
    pub neck: [f32; 2],
    /// How far a mane stands off the neck.
    #[serde(default)]
    pub mane: f32,
    pub collar: Option<Paint>,
    pub head_radius: f32,
    pub fore: Option<Leg>,
    pub hind: Leg,
    /// The width and paint of the tail, whose path is in each carriage.
    pub tail: Lobe,
    /// How many times a second the tail swings when the animal is glad, and by how many degrees.
    pub wag: [f32; 2],
    /// The left wing folded, and spread. An animal that has wings flies wherever it goes.
    pub wings: Option<[Lobe; 2]>,
    /// What is laid on the trunk, as the animal stands.
    #[serde(default)]
    pub markings: Vec<Lobe>,
    pub head: Vec<Lobe>,
    /// These turn about the first point of the first of them.
    pub jaw: Vec<Lobe>,
    #[serde(default)]
    pub ears: Vec<Lobe>,
    pub eye: Eye,
    /// Where it carries a thing.
    pub mouth: Vec3,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Breed {
    pub words: Vocabulary,
    /// To the top of the head, in metres.
    pub height: f32,
    /// One of the coats, by a word for it. Without this it may have any that is not rare.
    pub coat: Option<String>,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coat {
    pub words: Vocabulary,
    pub main: Colour,
    pub trim: Colour,
    pub eyes: Colour,
    /// It is seen only when it is asked for.
    #[serde(default)]
    pub rare: bool,
}

/// How the body is held in one posture. A pair is a distance ahead and a height.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Carriage {
    pub rump: Vec2,
    pub chest: Vec2,
    pub head: Vec2,
    /// How far ahead the fore feet and the hind feet are.
    pub feet: Vec2,
    /// From root to tip.
    pub tail: [Vec3; 4],
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Leg {
    /// How far it is from the middle line.
    pub apart: f32,
    /// Its radius at the top, the middle joint, the lowest joint and the foot.
    pub girth: [f32; 4],
    /// The length of the lowest bone.
    pub shank: f32,
    /// How many degrees that bone leans back from the foot as the animal stands, and when the leg is folded.
    pub lean: [f32; 2],
    #[serde(default)]
    pub paint: Paint,
    /// Half the width, height and length of the foot.
    pub foot: Vec3,
    #[serde(default)]
    pub foot_paint: Paint,
}

/// The left eye.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Eye {
    pub at: Vec3,
    pub radius: f32,
    /// How many degrees it is set round from the front.
    pub turn: f32,
    /// Half the width of the iris and of the pupil, as shares of the radius.
    pub iris: [f32; 2],
}

impl Carriage {
    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            rump: self.rump.lerp(other.rump, share),
            chest: self.chest.lerp(other.chest, share),
            head: self.head.lerp(other.head, share),
            feet: self.feet.lerp(other.feet, share),
            tail: std::array::from_fn(|index| self.tail[index].lerp(other.tail[index], share)),
        }
    }
}

impl Library {
    /// The name of the animal that a word in lower case is for, and which breed of it.
    pub fn animal_called(&self, word: &str) -> Option<(&str, &Breed)> {
        self.animal
            .iter()
            .find_map(|(name, animal)| Some((name.as_str(), animal.breeds.iter().find(|breed| breed.words.has(word))?)))
    }
}
