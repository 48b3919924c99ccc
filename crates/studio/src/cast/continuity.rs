//! Keeps what an alteration was not meant to change.
//!
//! Casting deals each role the looks that those before it have left, and fits one feature to another. So new hair for
//! the lead could give them another skin, and a smaller part other hair. Whatever would drift is pinned as it was.

use footlights_casting::{CharacterPin, SetFile};
use footlights_library::Colour;
use footlights_world::{Person, same_name};

use super::alteration::{Alteration, RoleKey};
use super::choices::{Choice, choices, putting_on};
use super::company::Company;
use super::description::Description;
use super::vocabulary::{Feature, Vocabulary, clash};

/// Adds to `pins`, which have an alteration to the role at `altered`, for the roles from that one to before `end`.
pub fn keep_looks(company: &Company, pins: &mut SetFile, altered: usize, alteration: &Alteration, end: usize) {
    let Some(now) = company.recast(pins) else { return };
    let mut keeper = Keeper { company, pins, now };
    for index in altered..end.min(keeper.now.len()) {
        let old = &company.roles[index].person;
        if keeper.now[index] == *old || old.animal.is_some() {
            continue;
        }
        if index == altered && matches!(alteration, Alteration::Choose { words: Some(_), .. }) {
            keeper.keep_gender_and_age(index);
        }
        let outfit = old.costume.garments.iter().map(|garment| Feature::Garment { name: garment.kind.clone() });
        let dealt = [Feature::HairColour, Feature::Skin, Feature::Eyes, Feature::Haircut, Feature::Whiskers];
        for feature in dealt.into_iter().chain(outfit).chain([Feature::Dye]) {
            if index != altered || !may_follow(&feature, alteration, company) {
                keeper.keep(index, &feature);
            }
        }
    }
}

/// The same for the voices of the others, which are kept apart from the altered role's.
pub fn keep_voices(company: &Company, pins: &mut SetFile, altered: usize) {
    for (index, (role, now)) in company.roles.iter().zip(company.revoice(pins).unwrap_or_default()).enumerate() {
        if let Some(old) = role.voice.as_ref().filter(|old| index != altered && **old != now) {
            let voice = &mut pin_of(pins, role.name()).voice;
            (voice.pitch, voice.timbre, voice.rate) = (Some(old.pitch), Some(old.timbre), Some(old.rate));
        }
    }
}

/// A role's entry, which is added if there is none.
pub fn pin_of<'a>(pins: &'a mut SetFile, name: &str) -> &'a mut CharacterPin {
    let at = pins.characters.iter().position(|pin| same_name(&pin.name, name)).unwrap_or(pins.characters.len());
    if at == pins.characters.len() {
        pins.characters.push(CharacterPin { name: name.to_owned(), ..CharacterPin::default() });
    }
    &mut pins.characters[at]
}

/// Whether a change in one of the altered role's own features is part of what was asked for.
fn may_follow(feature: &Feature, alteration: &Alteration, company: &Company) -> bool {
    match (alteration, feature) {
        (Alteration::Choose { feature: chosen, words: Some(_) }, _) => match (chosen, feature) {
            (Feature::Garment { name }, Feature::Garment { name: other }) => clash(name, other, company.library()),
            (Feature::Calling, Feature::Garment { .. }) => true,
            _ => chosen == feature,
        },
        // Hair and dress are those of an age and a gender.
        (Alteration::Set { key: RoleKey::Age | RoleKey::Gender, value: Some(_) }, _) => {
            !matches!(feature, Feature::Skin | Feature::Eyes | Feature::Dye)
        }
        // To let something go must never pin more, and a description stays as it was typed.
        _ => true,
    }
}

struct Keeper<'a> {
    company: &'a Company,
    pins: &'a mut SetFile,
    /// The roles as those pins have them.
    now: Vec<Person>,
}

impl Keeper<'_> {
    /// A word for a calling may tell those too.
    fn keep_gender_and_age(&mut self, index: usize) {
        let (old, now) = (&self.company.roles[index].person, &self.now[index]);
        let pin = pin_of(self.pins, &old.name);
        pin.gender = pin.gender.or((now.gender != old.gender).then_some(old.gender));
        pin.age = pin.age.or((now.body.age != old.body.age).then_some(old.body.age));
        self.now = self.company.recast(self.pins).unwrap_or_default();
    }

    /// Tries the words that could bring a feature back, and keeps those that bring it nearest.
    fn keep(&mut self, index: usize, feature: &Feature) {
        let company = self.company;
        let (old, vocabulary) = (&company.roles[index].person, Vocabulary::of(company));
        let mut least = drift(feature, old, &self.now[index]);
        if least == 0.0 {
            return;
        }
        let looks = self.pins.character(&old.name).and_then(|pin| pin.looks.as_deref()).unwrap_or_default();
        let description = Description::read(looks, vocabulary);
        let candidates = match feature {
            Feature::Garment { name } => vec![putting_on(name, company.library())],
            _ => choices(feature, old, vocabulary),
        };
        // Some complexions have no word of their own, and the nearest must do.
        let is_likely = |choice: &Choice| *feature == Feature::Skin || (choice.shows_in)(old);
        for words in candidates.into_iter().filter(is_likely).flat_map(|choice| choice.wordings.into_iter().take(3)) {
            let mut pins = self.pins.clone();
            pin_of(&mut pins, &old.name).looks = Some(description.with(feature, Some(&words), vocabulary));
            let Some(people) = company.recast(&pins) else { return };
            let left = drift(feature, old, &people[index]);
            if left < least {
                (least, *self.pins, self.now) = (left, pins, people);
            }
            if least == 0.0 {
                return;
            }
        }
    }
}

/// How far a feature is from what it was.
fn drift(feature: &Feature, old: &Person, now: &Person) -> f32 {
    let apart = |one: Colour, other: Colour| one.rgb().distance(other.rgb());
    let worn = |kind: &str| now.costume.garments.iter().find(|garment| garment.kind == kind);
    match feature {
        Feature::Skin => apart(old.features.skin, now.features.skin),
        Feature::Eyes => apart(old.features.eyes, now.features.eyes),
        Feature::HairColour => apart(old.hair.colour, now.hair.colour),
        Feature::Haircut => f32::from(old.hair.style != now.hair.style),
        Feature::Whiskers => f32::from(old.hair.whiskers != now.hair.whiskers),
        Feature::Garment { name } => f32::from(worn(name).is_none()),
        Feature::Dye => {
            old.costume.garments.iter().filter_map(|it| Some(apart(it.colour, worn(&it.kind)?.colour))).sum()
        }
        Feature::Build | Feature::Freckles | Feature::Face { .. } | Feature::Calling => 0.0,
    }
}
