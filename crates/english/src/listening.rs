//! Takes from a spoken line whom it is said to, and the thing that a later "it" may mean.

use footlights_library::people::Gender;
use footlights_library::stagecraft::Register;
use footlights_library::words::Class;
use footlights_script::Form;

use crate::cast::RoleId;
use crate::scene::Reader;
use crate::term::{Term, terms};
use crate::token::tokenize;

/// Room for "my most dear".
const MOST_ENDEARMENTS: usize = 3;
/// Nobody is singled out by a title in a greater crowd.
const MOST_LISTENERS: usize = 24;
/// A speech is not searched for more callings than this.
const MOST_CALLS: usize = 8;

impl Reader<'_> {
    pub(crate) fn listen(&mut self, line: &str, speakers: &[RoleId], register: Register) {
        let terms = terms(&tokenize(line, self.lexicon), self.lexicon, &self.cast);
        let calls: Vec<&Term> = (0..terms.len()).filter(|&at| is_vocative(&terms, at)).map(|at| &terms[at]).collect();
        // Whoever is called in an aside is not meant to hear it.
        if self.discourse.addressee.is_none() && register != Register::Aside {
            let mut named = calls.iter().filter_map(|term| term.role());
            let by_title = || calls.iter().take(MOST_CALLS).find_map(|term| self.called_by(term, speakers));
            self.discourse.addressee =
                named.find(|role| !speakers.contains(role) && self.is_expected(*role)).or_else(by_title);
        }
        for term in calls.iter().filter(|term| term.name.is_some() && term.role().is_none()) {
            let is_title = self.lexicon.entry(&term.word).is(Class::Title);
            if is_title && let Some(role) = self.bearer_of(&term.word, speakers) {
                self.cast.entitle(role, &term.word);
            }
        }
        let things = terms.iter().rev().filter(|term| term.entry.kind.is_some() && self.script.form == Form::Play);
        let prop = things.map(|noun| self.item(noun.noun(), noun.entry)).find(|item| !item.is_fixed);
        self.discourse.spoken_of = prop.or(self.discourse.spoken_of.take());
    }

    /// Whom "mother" or "my lord" calls, where only one on stage can be meant.
    fn called_by(&self, title: &Term, speakers: &[RoleId]) -> Option<RoleId> {
        let entry = self.lexicon.entry(&title.word);
        let honorific = entry.as_a(Class::Honorific);
        if honorific.is_none() && (entry.plural || !(entry.is(Class::Person) || entry.is(Class::Title))) {
            return None;
        }
        let gender = honorific.map_or_else(|| self.lexicon.library.gender_of(&title.word), |word| word.gender);
        let on_stage = self.presence.on_stage().iter().copied().take(MOST_LISTENERS);
        let can_hear = |role: &RoleId| !speakers.contains(role) && !self.traffic.dead.contains(role);
        let listeners: Vec<RoleId> = on_stage.filter(can_hear).filter(|&role| self.could_be(role, gender)).collect();
        if honorific.is_some() {
            // Anyone may be "sir", but a reply is to the one who spoke.
            return self.discourse.answered.filter(|role| listeners.contains(role)).or(only(listeners.iter().copied()));
        }
        let is_called = |role: &RoleId| self.cast.speaking.contains(role) && self.cast.is_called(*role, &title.word);
        only(listeners.iter().copied().filter(is_called))
            .or(only(listeners.iter().copied()).filter(|&role| gender.is_some() && self.cast.gender(role) == gender))
    }

    fn could_be(&self, role: RoleId, gender: Option<Gender>) -> bool {
        gender.zip(self.cast.gender(role)).is_none_or(|(wanted, own)| wanted == own)
    }
}

fn only(mut roles: impl Iterator<Item = RoleId>) -> Option<RoleId> {
    roles.next().filter(|_| roles.next().is_none())
}

/// Whether the term at `at` is set off by punctuation, as a name is when it is called: "Yes, dear Ada, I do."
fn is_vocative(terms: &[Term], at: usize) -> bool {
    let mut lead = terms[..at].iter().rev().take(MOST_ENDEARMENTS + 1).take_while(|term| !term.shape.is_punctuation());
    (terms[at].name.is_some() || terms[at].is_any(&[Class::Honorific, Class::Title, Class::Person]))
        && terms.get(at + 1).is_none_or(|next| next.shape.is_punctuation())
        && lead.all(|term| term.is(Class::Endearment))
}
