//! Bodies, colouring and hair, and the words that ask for them.
//!
//! In a vocabulary here, a hyphen joins two words that only count together, as in `middle-aged`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Gender, Vocabulary};
use crate::Colour;

/// What a describing word says of someone. Shares run from 0 to 1, as in the person that is cast.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Epithet {
    pub words: Vocabulary,
    /// What those so described are cast as, if nothing else tells.
    pub usually: Option<Gender>,
    /// The youngest and the oldest that it suggests.
    pub age: Option<[f32; 2]>,
    /// It suggests the prime of life, within the ages of whatever else they are called.
    pub prime: bool,
    /// From short to tall, for the person's age and gender. Giants are beyond 1.
    pub stature: Option<f32>,
    pub girth: Option<f32>,
    /// The complexions that it allows.
    pub complexions: Vec<String>,
    /// Words that ask for those only before a noun for a person, since they are colours too: "white".
    pub of_skin: Vocabulary,
    /// The colour of hair that goes with it.
    pub hair: Option<String>,
    pub freckles: Option<bool>,
    pub moustache: Option<bool>,
    pub beard: Option<bool>,
    pub left_handed: Option<bool>,
    pub calling: Option<String>,
    /// Features of the face by name, such as `nose-size`.
    pub features: BTreeMap<String, f32>,
    /// Whoever is called this is a ghost.
    pub ghost: bool,
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Complexion {
    pub skin: Colour,
    /// The hair colours and eye colours that are dealt with it.
    pub hair: Vec<String>,
    pub eyes: Vec<String>,
    /// The chance of freckles.
    #[serde(default)]
    pub freckles: f32,
}

/// A colour of hair or of eyes.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pigment {
    pub colour: Colour,
    /// Words that ask for it before "hair" or "eyes".
    pub words: Vocabulary,
    /// Words that ask for it by themselves, such as "brunette".
    #[serde(default)]
    pub alone: Vocabulary,
    /// The age at about which everyone's hair turns this colour.
    pub from_age: Option<f32>,
}

/// Who is given the hairstyle of the same name.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Haircut {
    #[serde(default)]
    pub words: Vocabulary,
    pub wearers: Vec<Wearers>,
}

/// The people that something suits. What is left out is no bar.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wearers {
    pub gender: Option<Gender>,
    /// The youngest and the oldest, in whole years.
    pub age: Option<[f32; 2]>,
    pub periods: Vec<String>,
}

impl Wearers {
    pub fn include(&self, gender: Gender, age: f32, period: &str) -> bool {
        self.gender.is_none_or(|own| own == gender)
            && self.age.is_none_or(|[youngest, oldest]| (youngest..=oldest).contains(&age.floor()))
            && crate::thing::suits(&self.periods, period)
    }
}
