//! Casts and dresses the roles of a play.
//!
//! Roles are cast in order, lead first, and each avoids the looks of those before it. So a role depends on a
//! later one only if they are of one family, and everything else about it comes from dice keyed by its name.

mod age;
mod body;
mod costume;
mod extras;
mod family;
mod generation;
mod mannequin;
mod nature;
mod period;
mod role;
mod sketch;
mod tally;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use footlights_library::Library;
use footlights_library::place::Shelter;
use footlights_world::{Dice, Person, Portrait, SceneBrief, name_key, same_name};

use crate::SetFile;
use crate::set::locale;
use extras::Extras;
pub use mannequin::{mannequin, specimen};
use role::{Role, Troupe};

/// How close kin are until the play or the director shows otherwise.
const KINSHIP: f32 = 0.4;

/// Everyone in a play.
pub struct Cast<'a> {
    /// By the key of their names.
    roles: BTreeMap<String, Role<'a>>,
    troupe: Troupe<'a>,
    set_file: SetFile,
}

impl<'a> Cast<'a> {
    /// `portraits` has the lead first. `period_clues` is the script's text.
    pub fn new(
        portraits: &[Portrait],
        period_clues: &str,
        set_file: &SetFile,
        library: &'a Library,
        dice: Dice,
    ) -> Self {
        let period = period::of_play(period_clues, portraits, set_file, library);
        let mut troupe = Troupe::new(period, library, dice.about("cast"));
        troupe.is_war = period::is_war(period_clues, library);
        troupe.bill(portraits);
        let mut roles = BTreeMap::new();
        for (portrait, importance) in portraits.iter().zip(importances(portraits, set_file)) {
            roles.entry(name_key(&portrait.name)).or_insert_with(|| {
                let role = troupe.audition(portrait, set_file.character(&portrait.name), importance);
                troupe.engage(&role);
                role
            });
        }
        Self { roles, troupe, set_file: set_file.clone() }
    }

    /// The name of a period in the library.
    pub fn period(&self) -> &str {
        self.troupe.period
    }

    /// The period that the sets are built in, which the play's own may borrow from another.
    pub fn scenery(&self) -> &str {
        self.troupe.scenery()
    }

    /// The people of a scene as they look in it, in the brief's order.
    pub fn company(&self, brief: &SceneBrief) -> Vec<Person> {
        let scenery = brief.scenery();
        let place = locale::named_in(&scenery, self.scenery(), self.troupe.library);
        let calling = self.troupe.calling_in(&scenery, place);
        let is_indoors = place.is_some_and(|place| place.shelter == Shelter::Room);
        let mut extras = Extras::new(&self.troupe, self.roles.len() as u32 + 1, calling);
        let people = brief.company.iter().map(|portrait| match &portrait.group {
            Some(group) => extras.cast(portrait, group, self.set_file.character(&portrait.name)),
            None => self.person(portrait, is_indoors),
        });
        people.collect()
    }

    /// How close a role starts to each of the others in `company`, from -1 to 1, where that is not 0.
    ///
    /// Two people have one footing with each other, which is the sum of what is given here for each of them.
    pub fn rapport(&self, name: &str, company: &[Person]) -> Vec<(String, f32)> {
        let told = |of: &str, other: &str| {
            let pin = self.set_file.character(of)?;
            let has = |names: &[String]| names.iter().any(|name| same_name(name, other));
            has(&pin.close_to).then_some(1.0).or(has(&pin.distant_from).then_some(-1.0))
        };
        let role = |name: &str| self.roles.get(&name_key(name));
        let own = role(name);
        let towards = |other: &Person| {
            let are_kin = || own.zip(role(&other.name)).is_some_and(|(one, other)| one.ties.joins(&other.ties));
            let kinship = || (are_kin() && told(&other.name, name).is_none()).then_some(KINSHIP / 2.0);
            Some((other.name.clone(), told(name, &other.name).or_else(kinship)?))
        };
        let others = company.iter().filter(|other| other.group.is_none() && other.name != name);
        own.map_or_else(Vec::new, |_| others.filter_map(towards).collect())
    }

    fn person(&self, portrait: &Portrait, is_indoors: bool) -> Person {
        let pin = self.set_file.character(&portrait.name);
        let Some(role) = self.roles.get(&name_key(&portrait.name)) else {
            let importance = pin.and_then(|pin| pin.importance).unwrap_or(self.roles.len() as u32 + 1);
            return self.troupe.audition(portrait, pin, importance).in_scene(portrait, pin, is_indoors, &self.troupe);
        };
        role.in_scene(portrait, pin, is_indoors, &self.troupe)
    }
}

/// Those who are not pinned take the ranks that are left, in order.
fn importances(portraits: &[Portrait], set_file: &SetFile) -> Vec<u32> {
    let pinned: Vec<_> = portraits.iter().map(|portrait| set_file.character(&portrait.name)?.importance).collect();
    let mut free = (1..).filter(|&rank| !pinned.contains(&Some(rank)));
    pinned.iter().filter_map(|rank| rank.or_else(|| free.next())).collect()
}
