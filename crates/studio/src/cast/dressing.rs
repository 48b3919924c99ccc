//! All that the page shows of one role: how they are, which of that is pinned, and what else they could be.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_casting::{CharacterPin, SetFile, character};
use footlights_library::people::{Attire, Gender};
use footlights_world::{Hand, Person, Unit};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::alteration::RoleKey;
use super::choices::{Choice, choices, features, putting_on};
use super::company::Company;
use super::continuity::pin_of;
use super::description::Description;
use super::vocabulary::{Feature, Vocabulary};
use super::voice::line_of;
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskDressing {
    name: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Dressing {
    name: String,
    /// What the script says of them.
    said: Vec<String>,
    /// Something of their own to say.
    line: Option<String>,
    /// Why nothing can be changed.
    bar: Option<Refusal>,
    is_animal: bool,
    looks: String,
    pinned: Vec<RoleKey>,
    is_female: bool,
    age: f32,
    height: f32,
    is_in_feet: bool,
    is_left_handed: bool,
    traits: Vec<RoleTrait>,
    voice: Option<RoleVoice>,
    /// Those that parts are cast from.
    voices: Vec<String>,
    /// The features that can be chosen, and then each garment that is worn, with its colours.
    pub(super) racks: Vec<Rack>,
    /// The garments that could be put on.
    pub(super) wardrobe: Vec<WardrobeItem>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct RoleTrait {
    name: String,
    is_pinned: bool,
    /// The script or their age gives it to them.
    is_inferred: bool,
}

#[derive(Serialize, TS)]
struct RoleVoice {
    model: String,
    speaker: Option<String>,
    pitch: f32,
    timbre: f32,
    rate: f32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rack {
    pub feature: Feature,
    is_pinned: bool,
    /// That of a garment.
    colour: Option<String>,
    pub offers: Vec<RackOffer>,
}

/// Its words have been tried on the role, and seen to work.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct RackOffer {
    pub label: String,
    pub words: String,
    swatch: Option<String>,
    pub is_current: bool,
}

#[derive(Serialize, TS)]
pub(super) struct WardrobeItem {
    pub name: String,
    /// The part of a costume that it takes up, or `whole`.
    part: String,
    pub offer: RackOffer,
}

/// Asks which words of a description would be passed over.
#[derive(Deserialize, TS)]
pub struct ProofLooks {
    words: String,
}

impl Request for AskDressing {
    type Reply = Dressing;

    fn answer(self, studio: &Arc<Studio>) -> Result<Dressing, Refusal> {
        let company = studio.green_room.company(&*studio.draft()?);
        Ok(Dressing::of(&company, company.find(&self.name)?))
    }
}

impl Request for ProofLooks {
    type Reply = Vec<String>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Vec<String>, Refusal> {
        let company = studio.green_room.company(&*studio.draft()?);
        Ok(Description::read(&self.words, Vocabulary::of(&company)).unknown_words())
    }
}

impl Dressing {
    pub(super) fn of(company: &Company, index: usize) -> Self {
        let (role, library, pins) = (&company.roles[index], company.library(), company.production.pinned());
        let (person, pin) = (&role.person, pins.character(role.name()).cloned().unwrap_or_default());
        let inferred = character(person, Some(&role.portrait), &SetFile::default(), library).traits;
        let own_trait = |name: &String| RoleTrait {
            name: name.clone(),
            is_pinned: pin.character.traits.contains(name),
            is_inferred: inferred.contains(name),
        };
        let bar = company.bar(role);
        let fitting = (bar.is_none() && person.animal.is_none()).then(|| Fitting::new(company, index, &pin));
        Self {
            name: role.name().to_owned(),
            said: company.production.script().map(|_| role.portrait.phrases.clone()).unwrap_or_default(),
            line: line_of(company, role),
            bar,
            is_animal: person.animal.is_some(),
            looks: pin.looks.clone().unwrap_or_default(),
            pinned: RoleKey::pinned_by(&pin),
            is_female: person.gender == Gender::Female,
            age: person.body.age,
            height: person.body.height,
            is_in_feet: pins.unit == Unit::Feet,
            is_left_handed: person.handedness == Hand::Left,
            traits: library.character.keys().map(own_trait).collect(),
            voice: role.voice.clone().map(|it| RoleVoice {
                model: it.model,
                speaker: it.speaker,
                pitch: it.pitch,
                timbre: it.timbre,
                rate: it.rate,
            }),
            voices: library.voice.keys().cloned().collect(),
            racks: fitting.as_ref().map(Fitting::racks).unwrap_or_default(),
            wardrobe: fitting.as_ref().map(Fitting::wardrobe).unwrap_or_default(),
        }
    }
}

/// Tries choices on a role, so that only those that work are offered.
struct Fitting<'a> {
    company: &'a Company,
    index: usize,
    description: Description,
    /// Only their own, with the age and gender that continuity would keep.
    pins: SetFile,
}

impl<'a> Fitting<'a> {
    fn new(company: &'a Company, index: usize, pin: &CharacterPin) -> Self {
        let (person, mut pins) = (&company.roles[index].person, SetFile::default());
        let (name, age, gender) = (person.name.clone(), Some(person.body.age), Some(person.gender));
        pins.characters.push(CharacterPin { name, age, gender, ..pin.clone() });
        let description = Description::read(pin.looks.as_deref().unwrap_or_default(), Vocabulary::of(company));
        Self { company, index, description, pins }
    }

    fn racks(&self) -> Vec<Rack> {
        let person = &self.company.roles[self.index].person;
        let rack = |feature: Feature, colour| {
            let choices = choices(&feature, person, Vocabulary::of(self.company));
            let offers = choices.iter().filter_map(|choice| self.offer(&feature, choice)).collect();
            Rack { is_pinned: self.description.tells_of(&feature), feature, colour, offers }
        };
        let worn = person.costume.garments.iter();
        (features(self.company.library()).into_iter().map(|feature| rack(feature, None)))
            .chain(worn.map(|it| rack(Feature::Garment { name: it.kind.clone() }, Some(it.colour.into()))))
            .collect()
    }

    fn wardrobe(&self) -> Vec<WardrobeItem> {
        let library = self.company.library();
        let item = |(name, attire): (&String, &Attire)| {
            let part = match (attire.fills.has("top"), attire.fills.has("legs")) {
                (true, true) => "whole",
                (true, false) => "top",
                _ => attire.fills.iter().next()?,
            };
            let offer = self.offer(&Feature::Garment { name: name.clone() }, &putting_on(name, library))?;
            Some(WardrobeItem { name: name.clone(), part: part.to_owned(), offer })
        };
        library.attire.iter().filter_map(item).collect()
    }

    fn offer(&self, feature: &Feature, choice: &Choice) -> Option<RackOffer> {
        let own = &self.company.roles[self.index].person;
        choice.wordings.iter().find_map(|words| {
            // A "pageboy cut" would make a pageboy of them.
            let is_the_same = |tried: &Person| {
                *feature != Feature::Haircut
                    || (tried.body.age, &tried.costume.garments) == (own.body.age, &own.costume.garments)
            };
            let tried = Some(self.wearing(feature, words)).filter(|it| (choice.shows_in)(it) && is_the_same(it))?;
            let (swatch, is_current) = match feature {
                // A word allows several complexions, of which each person has their own.
                Feature::Skin => (Some(tried.features.skin), tried.features.skin == own.features.skin),
                _ => (choice.swatch, (choice.shows_in)(own)),
            };
            // Outfits and colours overlap, so the words must tell which of them is meant.
            let is_told = !self.description.tells_of(feature) || self.description.to_string().contains(words.as_str());
            let is_current = is_current && (is_told || !matches!(feature, Feature::Calling | Feature::Dye));
            Some(RackOffer {
                label: choice.label.clone(),
                words: words.clone(),
                swatch: swatch.map(String::from),
                is_current,
            })
        })
    }

    fn wearing(&self, feature: &Feature, words: &str) -> Person {
        let (company, role) = (self.company, &self.company.roles[self.index]);
        // Someone at another age has the skin of their first self, which it takes the whole cast to find.
        let needs_everyone = *feature == Feature::Skin;
        let mut pins = if needs_everyone { company.production.pinned().clone() } else { self.pins.clone() };
        pin_of(&mut pins, role.name()).looks =
            Some(self.description.with(feature, Some(words), Vocabulary::of(company)));
        let among_all = needs_everyone.then(|| company.recast(&pins)).flatten();
        among_all.map_or_else(|| company.audition(role, &pins), |mut people| people.swap_remove(self.index))
    }
}
