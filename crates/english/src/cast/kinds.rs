//! The kinds of people in a cast, which plurals and bare nouns stand for: "the Witches", "a Servant".

use footlights_library::words::Class;
use footlights_script::Role;

use super::{Cast, RoleId};

impl Cast<'_> {
    /// Those whom a plural such as "witches" takes in. Empty for any other word.
    pub fn members_of(&self, plural: &str) -> Vec<RoleId> {
        let entry = self.lexicon.entry(plural);
        let stems = [plural.strip_suffix('s'), plural.strip_suffix("es"), entry.noun.filter(|_| entry.plural)];
        let singulars = stems
            .into_iter()
            .flatten()
            .map(str::to_owned)
            .chain(plural.strip_suffix("men").map(|stem| format!("{stem}man")));
        let members = singulars.filter_map(|singular| self.kinds.get(&(self.play, singular))).next();
        members.into_iter().flatten().copied().filter(|&role| self.chorus(role).is_none()).collect()
    }

    /// Those whose name ends as that of `role` does, if it is only a noun for them all.
    pub fn fellows_of(&self, role: RoleId) -> &[RoleId] {
        let is_common = self.is_numbered(role) || self.lexicon.entry(&self.cue(role).to_lowercase()).is(Class::Person);
        self.kinds.get(&(self.play, self.head_noun(role))).filter(|_| is_common).map_or(&[], Vec::as_slice)
    }

    /// Whether the role is one of several alike: FIRST WITCH, GUARD 2.
    pub fn is_numbered(&self, role: RoleId) -> bool {
        let is_number = |word: &str| {
            word.contains(char::is_numeric) || matches!(word, "FIRST" | "SECOND" | "THIRD" | "FOURTH" | "FIFTH")
        };
        self.cue(role).split(' ').any(is_number)
    }

    pub(super) fn note_kinds(&mut self, id: RoleId, role: &Role) {
        let billing = role.billing.as_ref().and_then(|billing| billing.as_str().split_once([',', '(']));
        let description = billing.map(|(_, description)| description.to_lowercase()).unwrap_or_default();
        let mut words = description.split([' ', ',', '.', ')']).filter(|word| !matches!(*word, "" | "a" | "an"));
        let billed = words.next().and_then(|word| self.lexicon.entry(word).noun).map(str::to_owned);
        for noun in [self.head_noun(id)].into_iter().chain(billed) {
            let kind = self.kinds.entry((role.play, noun)).or_default();
            if kind.last() != Some(&id) {
                kind.push(id);
            }
        }
    }

    pub fn head_noun(&self, role: RoleId) -> String {
        let is_number = |word: &&str| word.trim_start_matches('#').starts_with(char::is_numeric);
        let last = self.cue(role).rsplit(' ').find(|word| !is_number(word)).unwrap_or_default();
        last.trim_end_matches(char::is_numeric).to_lowercase()
    }
}
