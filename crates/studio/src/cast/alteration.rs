//! Changes to a role, and to the play's period, as they are written in the set file.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_casting::{CharacterPin, SetFile};
use footlights_library::people::Gender;
use serde::{Deserialize, Serialize};
use toml_edit::{Array, Value};
use ts_rs::TS;

use super::company::{Company, Role};
use super::continuity::{keep_looks, keep_voices};
use super::description::Description;
use super::vocabulary::{Feature, Vocabulary};
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::entry::{self, number, put, with_entry};
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AlterRole {
    name: String,
    alteration: Alteration,
}

/// What has no words or no value is left to be inferred again.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[ts(rename = "RoleAlteration")]
pub enum Alteration {
    /// Has these words, and no others, speak of one feature.
    Choose {
        feature: Feature,
        words: Option<String>,
    },
    /// Replaces the whole of their looks.
    Describe {
        words: String,
    },
    Set {
        key: RoleKey,
        value: Option<RoleValue>,
    },
    /// Lets go of their looks, character and voice.
    Reset,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum RoleKey {
    Gender,
    Age,
    /// In metres.
    Height,
    Handed,
    Traits,
    Voice,
    Speaker,
    Pitch,
    Timbre,
    Rate,
}

#[derive(Clone, PartialEq, Deserialize, TS)]
#[serde(untagged)]
pub enum RoleValue {
    Number(f32),
    Word(String),
    Words(Vec<String>),
}

#[derive(Deserialize, TS)]
pub struct SetPeriod {
    period: Option<String>,
}

impl Request for AlterRole {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        let label = format!("{} {}", self.alteration.verb(), self.name);
        studio.correct(&label, |draft, text| self.alteration.made(&studio.green_room.company(draft), &self.name, text))
    }
}

impl Request for SetPeriod {
    type Reply = Correction;

    fn answer(self, studio: &Arc<Studio>) -> Result<Correction, Refusal> {
        studio.correct("changing the period", |draft, text| {
            if let Some(period) = self.period.as_ref().filter(|it| !draft.production.entries().period.contains_key(*it))
            {
                return Err(Refusal::new(format!("the library has no period called \"{period}\"")));
            }
            let mut file = entry::parse(text)?;
            put(&mut file, "period", self.period.map(Value::from));
            Ok(file.to_string())
        })
    }
}

impl Alteration {
    /// The text of the set file with this in it, and with whatever else it would have changed kept as it is.
    pub fn made(&self, company: &Company, name: &str, text: &str) -> Result<String, Refusal> {
        let index = company.find(name)?;
        company.bar(&company.roles[index]).map_or(Ok(()), Err)?;
        let mut text = self.written(company, &company.roles[index], text)?;
        let asked = SetFile::parse(&text)?;
        let mut pins = asked.clone();
        if !matches!(self, Self::Reset | Self::Choose { words: None, .. } | Self::Set { value: None, .. }) {
            keep_looks(company, &mut pins, index, self, company.roles.len());
        }
        if matches!(self, Self::Describe { .. } | Self::Set { key: RoleKey::Age | RoleKey::Gender, value: Some(_) }) {
            keep_voices(company, &mut pins, index);
        }
        for pin in &pins.characters {
            let before = asked.character(&pin.name).cloned().unwrap_or_default();
            let changes = keys_kept(pin).into_iter().zip(keys_kept(&before));
            for ((key, value), _) in changes.filter(|(now, before)| now.1 != before.1) {
                text = with_entry(&text, "character", &pin.name, |entry| put(entry, key, value.map(Value::from)))?;
            }
        }
        Ok(text)
    }

    /// The text of the set file with only this in it.
    pub fn written(&self, company: &Company, role: &Role, text: &str) -> Result<String, Refusal> {
        let (pins, vocabulary) = (company.production.pinned(), Vocabulary::of(company));
        let looks = |words: &str| Some(words.trim()).filter(|words| !words.is_empty()).map(Value::from);
        with_entry(text, "character", role.name(), |entry| match self {
            Self::Choose { feature, words } => {
                let old = pins.character(role.name()).and_then(|pin| pin.looks.as_deref()).unwrap_or_default();
                let new = Description::read(old, vocabulary).with(feature, words.as_deref(), vocabulary);
                put(entry, "looks", looks(&new));
            }
            Self::Describe { words } => put(entry, "looks", looks(words)),
            Self::Set { key: RoleKey::Height, value: Some(RoleValue::Number(metres)) } => {
                let height = metres / pins.unit.metres();
                put(entry, "height", Some(number((height * 100.0).round() / 100.0)));
            }
            Self::Set { key, value } => {
                put(entry, &key.name(), value.clone().map(Value::from));
                match (key, &role.voice) {
                    // A speaker belongs to one voice, which has to be named.
                    (RoleKey::Voice, _) => put(entry, "speaker", None),
                    (RoleKey::Speaker, Some(voice)) if value.is_some() => {
                        put(entry, "voice", Some((&voice.model).into()))
                    }
                    _ => {}
                }
            }
            Self::Reset => {
                RoleKey::ALL.iter().for_each(|key| put(entry, &key.name(), None));
                put(entry, "looks", None);
            }
        })
    }

    fn verb(&self) -> &'static str {
        use RoleKey::*;
        match self {
            Self::Choose { feature: Feature::Calling | Feature::Dye | Feature::Garment { .. }, .. } => "dressing",
            Self::Set { key: Voice | Speaker | Pitch | Timbre | Rate, .. } => "changing the voice of",
            Self::Set { key: Traits | Handed, .. } => "changing the character of",
            Self::Reset => "resetting",
            _ => "changing the looks of",
        }
    }
}

impl RoleKey {
    const ALL: [Self; 10] = {
        use RoleKey::*;
        [Gender, Age, Height, Handed, Traits, Voice, Speaker, Pitch, Timbre, Rate]
    };

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Those that an entry gives.
    pub fn pinned_by(pin: &CharacterPin) -> Vec<Self> {
        let is_pinned = |key: &Self| match key {
            Self::Gender => pin.gender.is_some(),
            Self::Age => pin.age.is_some(),
            Self::Height => pin.height.is_some(),
            Self::Handed => pin.handed.is_some(),
            Self::Traits => !pin.character.traits.is_empty(),
            Self::Voice => pin.voice.model.is_some(),
            Self::Speaker => pin.voice.speaker.is_some(),
            Self::Pitch => pin.voice.pitch.is_some(),
            Self::Timbre => pin.voice.timbre.is_some(),
            Self::Rate => pin.voice.rate.is_some(),
        };
        Self::ALL.into_iter().filter(is_pinned).collect()
    }
}

impl From<RoleValue> for Value {
    fn from(value: RoleValue) -> Self {
        match value {
            RoleValue::Number(it) => number(it),
            RoleValue::Word(word) => word.into(),
            RoleValue::Words(words) => Array::from_iter(words).into(),
        }
    }
}

/// Whether a reset would change anything.
pub fn is_altered(pins: &SetFile, name: &str) -> bool {
    pins.character(name).is_some_and(|pin| pin.looks.is_some() || !RoleKey::pinned_by(pin).is_empty())
}

/// The keys that continuity may add to.
fn keys_kept(pin: &CharacterPin) -> [(&'static str, Option<RoleValue>); 6] {
    let gender = pin.gender.map(|gender| if gender == Gender::Female { "female" } else { "male" });
    [
        ("gender", gender.map(|word| RoleValue::Word(word.to_owned()))),
        ("age", pin.age.map(RoleValue::Number)),
        ("looks", pin.looks.clone().map(RoleValue::Word)),
        ("pitch", pin.voice.pitch.map(RoleValue::Number)),
        ("timbre", pin.voice.timbre.map(RoleValue::Number)),
        ("rate", pin.voice.rate.map(RoleValue::Number)),
    ]
}
