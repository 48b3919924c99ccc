//! What a play lets fall about its people outside the scene's own directions: in the cast list, as it introduces them,
//! and in what they say and are called.

use std::collections::BTreeMap;

use footlights_library::people::{Gender, plain_words};
use footlights_library::words::Class;
use footlights_script::Role;

use super::{Cast, Member, RoleId};

/// What is heard fewer times than this may be a joke or a slip.
const OFTEN: u32 = 2;
/// So many speeches must call someone by a name before it is taken for theirs.
const CALLS_TO_A_NAME: u32 = 3;
/// A shorter name may be part of another by chance.
const SHORTEST_PET_NAME: usize = 4;
/// In bytes. A shorter phrase may be said of anyone.
const SHORTEST_OWN_PHRASE: usize = 18;
/// What casting is told of someone who says "Yes, mamma".
const OFFSPRING: &str = "offspring";

#[derive(Default)]
pub(super) struct Repute {
    pub introduction: Vec<String>,
    /// "Daughter of FINCH", where the cast list has only "his daughter".
    relation: Option<String>,
    /// The ranks that are put before their name, and how often.
    ranks: BTreeMap<String, u32>,
    /// The names that they are called by and that no role has, and how often.
    pet_names: BTreeMap<String, u32>,
    own_age: Option<String>,
    calls_on_parents: u32,
}

impl Repute {
    /// Phrases for casting, which are to be believed after all others.
    pub fn hearsay(&self) -> impl Iterator<Item = String> {
        let rank = self.ranks.iter().filter(|&(_, &times)| times >= OFTEN).max_by_key(|&(_, times)| times);
        let offspring = (self.calls_on_parents >= OFTEN).then(|| OFFSPRING.to_owned());
        [self.relation.clone(), self.own_age.clone(), rank.map(|(rank, _)| rank.clone()), offspring]
            .into_iter()
            .flatten()
    }
}

impl Cast<'_> {
    pub fn introduce(&mut self, role: RoleId, phrase: &str, gender: Option<Gender>) {
        let member = &mut self.members[role.0];
        member.repute.introduction.push(phrase.to_owned());
        member.stated_gender = member.stated_gender.or(gender.filter(|_| member.gender_by_name.is_none()));
    }

    pub fn is_introduced(&self, role: RoleId) -> bool {
        !self.members[role.0].repute.introduction.is_empty()
    }

    /// Whether these are words with which someone other than `role` is introduced.
    pub fn introduces_another(&self, role: RoleId, phrase: &str) -> bool {
        let has_them = |member: &Member| member.repute.introduction.iter().any(|it| it.contains(phrase));
        phrase.len() >= SHORTEST_OWN_PHRASE && !has_them(&self.members[role.0]) && self.members.iter().any(has_them)
    }

    /// Notes a title before a role's name. Anyone may be "Mr" or "Lady", but "Major" and "Doctor" tell a calling.
    pub fn style(&mut self, role: RoleId, title: &str) {
        let Some(folk) = self.lexicon.library.folk_called(title).filter(|folk| folk.title) else { return };
        match folk.gender(title) {
            Some(gender) => self.count_pronoun(role, gender, 1),
            None => *self.members[role.0].repute.ranks.entry(title.to_owned()).or_default() += 1,
        }
    }

    pub fn note_own_age(&mut self, role: RoleId, phrase: &str) {
        self.members[role.0].repute.own_age.get_or_insert_with(|| phrase.to_owned());
    }

    pub fn note_call_on_parent(&mut self, role: RoleId) {
        self.members[role.0].repute.calls_on_parents += 1;
    }

    pub fn note_pet_name(&mut self, role: RoleId, name: &str) {
        *self.members[role.0].repute.pet_names.entry(name.to_owned()).or_default() += 1;
    }

    /// The speaker in this scene who goes by a given name that is not their cue: the BELLA who is "Isabella" too, or
    /// the MRS FINCH whom her friends call Ada.
    pub fn also_called(&self, name: &str) -> Option<RoleId> {
        let gender = self.lexicon.library.gender_of(name);
        let here = || self.speaking.iter().copied().filter(|&role| gender.is_none() || self.gender(role) == gender);
        let is_form_of_cue = |role: &RoleId| {
            let cue = self.cue(*role).to_lowercase();
            cue.len().min(name.len()) >= SHORTEST_PET_NAME
                && !name.contains(' ')
                && (name.ends_with(&cue) || cue.ends_with(name))
        };
        let calls = |role: RoleId| self.members[role.0].repute.pet_names.get(name).copied().unwrap_or(0);
        let all: u32 = here().map(calls).sum();
        here().find(is_form_of_cue).or_else(|| here().find(|&it| calls(it) >= CALLS_TO_A_NAME && calls(it) * 2 > all))
    }

    /// Settles whom "his wife" and "her son" mean in a cast list: the last above them who is not so listed.
    pub(super) fn read_relations(&mut self, ids: &[RoleId], roles: &[Role]) {
        let library = self.lexicon.library;
        let billed = ids.iter().zip(roles).filter_map(|(&id, role)| Some((role.billing.as_ref()?, id, role.play)));
        let mut list: Vec<_> = billed.collect();
        list.sort_by_key(|(billing, ..)| billing.span().start);
        let mut head: Option<(RoleId, usize)> = None;
        for (billing, role, play) in list {
            let relation = billing.as_str().split([',', '(', ')', ';']).skip(1).find_map(|phrase| {
                let [owner, noun] = <[String; 2]>::try_from(plain_words(phrase)).ok()?;
                let entry = self.lexicon.entry(&owner);
                // A word that is not English is taken for that language's "his".
                let is_possessive = entry.is(Class::Possessive) || library.signposts("owners").any(|it| it == owner);
                let is_kin = library.folk_called(&noun).is_some_and(|folk| folk.kin || folk.wedded);
                (is_possessive && is_kin).then(|| (entry.as_a(Class::Possessive).and_then(|it| it.gender), noun))
            });
            match (relation, head) {
                (Some((gender, noun)), Some((head, its_play))) if its_play == play => {
                    if gender.zip(self.gender(head)).is_none_or(|(wanted, own)| wanted == own) {
                        self.members[role.0].repute.relation = Some(format!("{noun} of {}", self.cue(head)));
                    }
                }
                _ => head = Some((role, play)),
            }
        }
    }
}
