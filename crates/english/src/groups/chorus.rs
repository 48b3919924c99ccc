//! Finds who speaks for a cue that is a crowd's: THE MOB, CITIZENS, VOICES.

use footlights_library::people::Gender;
use footlights_script::Form;
use footlights_world::Origin;

use super::amount::Amount;
use super::phrase::{ANYONE, Kind, Party, Scanner, Whom};
use crate::cast::{Chorus, RoleId};
use crate::lexicon::Lexicon;
use crate::scene::Reader;
use crate::token::tokenize;

const VOICES: &str = "voices";
/// So many of a crowd are seen to speak for it.
const MOST_SPOKESMEN: usize = 3;
/// A play's crowd that is first heard later than so many speeches has hardly been there all along.
const SPEECHES_TO_A_CROWD: usize = 8;

/// Who says what is given to a crowd.
pub(crate) enum Outcry {
    From(Vec<RoleId>),
    /// There is no such crowd to be seen.
    Unseen,
}

/// Whether a cue is for more people than one player could stand for. CHILDREN and LADIES may be only two.
pub(crate) fn is_crowds_cue(cue: &str, lexicon: &Lexicon) -> bool {
    party_cued(cue, lexicon).is_some_and(|party| is_crowd(&party, lexicon) || party.amount.is_some())
}

fn is_crowd(party: &Party, lexicon: &Lexicon) -> bool {
    let is_numerous = |kind: &Kind| lexicon.library.folk_called(&kind.noun).is_some_and(|folk| folk.numerous);
    party.collective.is_some() || party.kinds.iter().any(|kind| is_numerous(kind) || kind.noun == ANYONE)
}

fn party_cued(cue: &str, lexicon: &Lexicon) -> Option<Party> {
    let tokens = tokenize(&cue.to_lowercase(), lexicon);
    if tokens.iter().any(|token| token.word == VOICES) {
        return Some(Party::crowd(lexicon));
    }
    let party = Scanner { lexicon, tokens: &tokens, at: 0, is_subject: true }.party()?;
    // ROGERS only looks like a plural.
    let is_known = party.kinds.iter().all(|kind| lexicon.glossary.kind(&kind.noun).is_some());
    let is_several = !party.is_single && party.portion.is_none() && !matches!(party.whom, Whom::Numbered(_));
    (is_several && (is_known || party.collective.is_some())).then_some(party)
}

impl Reader<'_> {
    /// `None` if the cue is one person's, or if one player stands for the few whose it is.
    pub(crate) fn outcry(&mut self, cue: RoleId, origin: Origin) -> Option<Outcry> {
        let chorus = self.cast.chorus(cue);
        let is_bodiless = chorus == Some(&Chorus::Crowd);
        if !is_bodiless && (chorus.is_some() || self.presence.is_on(cue)) {
            return None;
        }
        let party = party_cued(self.cast.cue(cue), self.lexicon)?;
        let is_many = is_crowd(&party, self.lexicon);
        // VOICES may come from a crowd that is seen, but not VOICES OUTSIDE.
        let is_off = |word: &str| word != VOICES && self.lexicon.entry(word).is_off_stage();
        if self.cast.cue(cue).to_lowercase().split(' ').any(is_off) {
            return Some(Outcry::Unseen);
        }
        let anyone = Party { whom: Whom::Bare, ..Party::default() };
        let spokesmen = self.spokesmen(&party).or_else(|| is_many.then(|| self.spokesmen(&anyone))?);
        if let Some(spokesmen) = spokesmen.or_else(|| self.so_many_on_stage(&party)) {
            return Some(Outcry::From(spokesmen));
        }
        let is_in_time = self.script.form != Form::Play || self.roll_calls.len() < SPEECHES_TO_A_CROWD;
        if is_bodiless && is_many && is_in_time && !self.cast.is_only_a_voice(cue) {
            let role = self.cast.stand_in_for_group();
            self.groups.parties.insert(role, Party { whom: Whom::New, ..party });
            if let Some(band) = self.band(role, false, origin) {
                self.discover_band(band, origin);
            }
            return Some(self.spokesmen(&anyone).map_or(Outcry::Unseen, Outcry::From));
        }
        is_bodiless.then_some(Outcry::Unseen)
    }

    fn spokesmen(&mut self, party: &Party) -> Option<Vec<RoleId>> {
        let members = self.members_on_stage(party)?;
        Some(members.into_iter().take(MOST_SPOKESMEN).map(|member| self.role_of(member)).collect())
    }

    /// THE TWO GIRLS are two who have names, if there are as many there besides whoever they answer.
    fn so_many_on_stage(&self, party: &Party) -> Option<Vec<RoleId>> {
        let (Some(Amount::Exactly(count)), [kind]) = (party.amount, &party.kinds[..]) else { return None };
        let gender: Gender = self.lexicon.library.gender_of(&kind.noun)?;
        let fits = |role: &RoleId| self.cast.gender(*role) == Some(gender) && !self.discourse.speakers.contains(role);
        let people: Vec<_> = self.presence.on_stage().iter().copied().filter(fits).take(count as usize).collect();
        (people.len() > 1).then_some(people)
    }
}
