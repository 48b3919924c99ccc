//! Follows someone's age through a story that moves about in time and seldom says so.

use std::collections::BTreeMap;

use super::RoleId;

pub(super) const GROWN_UP: u32 = 18;

/// The phrases that tell an age.
pub(super) type Age = Vec<String>;

/// What a scene has to date it by.
pub(crate) struct Occasion<'a> {
    pub place: &'a str,
    /// Those in it whose ages have been told in figures, each with the latest.
    pub company: Vec<(RoleId, u32)>,
    /// Those who tell it in voice-over.
    pub narrators: Vec<RoleId>,
}

#[derive(Default)]
pub(super) struct Lifetime {
    /// Each age that has been told, in order.
    told: Vec<Age>,
    latest: Age,
    by_place: BTreeMap<String, Age>,
    /// What it was when someone else was of some age.
    by_company: BTreeMap<(RoleId, u32), Age>,
}

impl Lifetime {
    pub fn tell(&mut self, role: RoleId, age: Age, occasion: &Occasion) {
        self.by_place.insert(occasion.place.to_owned(), age.clone());
        let others = occasion.company.iter().filter(|(other, _)| *other != role);
        self.by_company.extend(others.map(|&other| (other, age.clone())));
        self.told.push(age.clone());
        self.latest = age;
    }

    pub fn latest_years(&self) -> Option<u32> {
        self.told.iter().rev().find_map(|age| years(age))
    }

    /// An age holds until another is told. But each period tends to have its own places and people, and whoever
    /// narrates a scene is looking back on it.
    pub fn at(&mut self, role: RoleId, occasion: &Occasion) -> &Age {
        let is_recalled = occasion.narrators.contains(&role);
        let eldest = self.told.iter().filter_map(|age| years(age)).max();
        if is_recalled && years(&self.latest) == eldest {
            let is_earlier = |age: &&Age| years(age).is_some_and(|years| years >= GROWN_UP && Some(years) < eldest);
            self.latest = self.told.iter().rfind(is_earlier).unwrap_or(&self.latest).clone();
        }
        let by_company =
            || occasion.company.iter().find_map(|other| self.by_company.get(other)).filter(|_| !is_recalled);
        self.by_place.get(occasion.place).or_else(by_company).unwrap_or(&self.latest)
    }
}

/// The greatest figure in some phrases.
pub(super) fn years(phrases: &[String]) -> Option<u32> {
    let numbers = phrases.iter().flat_map(|phrase| phrase.split(|c: char| !c.is_ascii_digit()));
    numbers.filter_map(|number| number.parse().ok()).max()
}
