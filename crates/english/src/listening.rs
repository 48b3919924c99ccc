//! Takes from a spoken line whom it is said to, and the thing that a later "it" may mean.

use footlights_library::stagecraft::Register;
use footlights_library::words::Class;
use footlights_script::Form;

use crate::cast::RoleId;
use crate::recital::{Calling, Recital};
use crate::scene::Reader;

/// Nobody is singled out by a title in a greater crowd.
const MOST_LISTENERS: usize = 24;
/// A speech is not searched for more callings than this.
const MOST_CALLS: usize = 8;

impl Reader<'_> {
    pub(crate) fn listen(&mut self, recital: &Recital, speakers: &[RoleId], register: Register) {
        let Recital { calls, things, .. } = recital;
        // Whoever is called in an aside is not meant to hear it.
        if self.discourse.addressee.is_none() && register != Register::Aside {
            let mut named = calls.iter().filter_map(|call| call.role);
            let by_title = || calls.iter().take(MOST_CALLS).find_map(|call| self.called_by(call, speakers));
            self.discourse.addressee =
                named.find(|role| !speakers.contains(role) && self.is_expected(*role)).or_else(by_title);
        }
        for Calling { word, .. } in calls.iter().filter(|call| call.is_name && call.role.is_none()) {
            let is_title = self.lexicon.entry(word).is(Class::Title);
            if is_title && let Some(role) = self.bearer_of(word, speakers) {
                self.cast.entitle(role, word);
            }
        }
        if self.script.form == Form::Play {
            self.overhear(recital, speakers);
        }
        let things = things.iter().rev().filter(|_| self.script.form == Form::Play);
        let prop = things.map(|(word, noun)| self.item(noun, self.lexicon.entry(word))).find(|item| !item.is_fixed);
        self.discourse.spoken_of = prop.or(self.discourse.spoken_of.take());
    }

    /// Keeps what a line lets fall about people. A screenplay's may be of any time in their lives.
    fn overhear(&mut self, recital: &Recital, speakers: &[RoleId]) {
        recital.stylings.iter().for_each(|(role, title)| self.cast.style(*role, title));
        let &[speaker] = speakers else { return };
        recital.own_age.iter().for_each(|age| self.cast.note_own_age(speaker, age));
        if recital.calls_on_parent {
            self.cast.note_call_on_parent(speaker);
        }
        if let Some(Calling { word, .. }) = recital.calls.iter().find(|call| call.is_name && call.role.is_none())
            && let Some(role) = self.bearer_of(word, speakers)
        {
            self.cast.note_pet_name(role, word);
        }
    }

    /// Whom "mother" or "my lord" calls, where only one on stage can be meant.
    fn called_by(&self, title: &Calling, speakers: &[RoleId]) -> Option<RoleId> {
        let entry = self.lexicon.entry(&title.word);
        let honorific = entry.as_a(Class::Honorific);
        if honorific.is_none() && (entry.plural || !(entry.is(Class::Person) || entry.is(Class::Title))) {
            return None;
        }
        let gender = honorific.map_or_else(|| self.lexicon.library.gender_of(&title.word), |word| word.gender);
        let on_stage = self.presence.on_stage().iter().copied().take(MOST_LISTENERS);
        let can_hear = |role: &RoleId| !speakers.contains(role) && !self.traffic.dead.contains(role);
        let listeners: Vec<RoleId> = on_stage.filter(can_hear).filter(|&role| self.could_be_of(role, gender)).collect();
        if honorific.is_some() {
            // Anyone may be "sir", but a reply is to the one who spoke.
            return self.discourse.answered.filter(|role| listeners.contains(role)).or(only(listeners.iter().copied()));
        }
        let is_called = |role: &RoleId| self.cast.speaking.contains(role) && self.cast.is_called(*role, &title.word);
        only(listeners.iter().copied().filter(is_called))
            .or(only(listeners.iter().copied()).filter(|&role| gender.is_some() && self.cast.gender(role) == gender))
    }
}

fn only(mut roles: impl Iterator<Item = RoleId>) -> Option<RoleId> {
    roles.next().filter(|_| roles.next().is_none())
}
