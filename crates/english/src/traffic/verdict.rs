//! Settles whom each entrance and exit of a direction means.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::people::Gender;
use footlights_library::words::Class;

use super::movement::{Extras, Movement, Party, Pronoun, Way};
use super::outlook::Sign;
use crate::cast::RoleId;
use crate::scene::Reader;

/// Any more than this who are counted come on as a group.
pub(crate) const MOST_EXTRAS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Comes,
    Goes,
    /// The words could be taken to send them off, but do not.
    Stays,
}

/// The last verdict on each person, with the index of the movement that it comes from.
pub type Verdicts = BTreeMap<RoleId, (Verdict, usize)>;

impl Reader<'_> {
    pub(super) fn judge(&mut self, movements: &[Movement]) -> Verdicts {
        let mut on_stage: BTreeSet<RoleId> = self.presence.on_stage().iter().copied().collect();
        let mut verdicts = Verdicts::new();
        for (index, movement) in movements.iter().enumerate() {
            if movement.way == Way::On {
                let arrivals = self.arrivals(movement, &on_stage);
                verdicts.extend(arrivals.iter().map(|&role| (role, (Verdict::Comes, index))));
                on_stage.extend(arrivals);
                continue;
            }
            let (going, staying) = self.departures(movement, &on_stage);
            verdicts.extend(going.iter().map(|&role| (role, (Verdict::Goes, index))));
            on_stage.retain(|role| !going.contains(role));
            for role in staying {
                let verdict = verdicts.entry(role).or_insert((Verdict::Stays, index));
                if movement.way == Way::Stay {
                    *verdict = (Verdict::Stays, index);
                }
            }
        }
        verdicts
    }

    fn arrivals(&mut self, movement: &Movement, on_stage: &BTreeSet<RoleId>) -> Vec<RoleId> {
        let (Movement { party, offset, .. }, outlook) = (movement, &self.traffic.outlook);
        let named = party.named.iter().chain(&party.companions);
        let fellow =
            |role| self.fellow_awaited(role, *offset, on_stage).filter(|_| party.loosely_named.contains(&role));
        let mut arrivals: Vec<RoleId> = named.map(|&role| fellow(role).unwrap_or(role)).collect();
        for group in &party.groups {
            let is_awaited = |role: &RoleId| outlook.next_sign(*role, *offset) == Some(Sign::Enters);
            let members = group.members.iter().copied().filter(|role| !is_awaited(role));
            let (speaking, silent): (Vec<_>, Vec<_>) = members.partition(|role| self.cast.speaking.contains(role));
            // "Three Witches" are all three that there are, even where only one speaks.
            let is_whole = group.count == Some(group.members.len());
            arrivals.extend(speaking.into_iter().chain(silent.into_iter().filter(|_| is_whole)));
        }
        let is_unannounced = |role: &RoleId| {
            let cannot_be_there = self.habits.opens_bare || self.presence.must_enter(*role);
            cannot_be_there && !on_stage.contains(role) && outlook.is_last_chance_to_enter(*role, *offset)
        };
        arrivals.extend(party.shown.iter().copied().filter(is_unannounced));
        let unnamed: Vec<RoleId> = outlook.people().filter(|role| party.is_vague() && is_unannounced(role)).collect();
        // Whoever comes on as "the Ghost of Finch", or as one of "Attendants", may go off by that word.
        let known_by = if let [only] = party.named[..] { vec![only] } else { Vec::new() };
        for noun in &party.strangers {
            let bearers = if self.lexicon.entry(noun).is(Class::Remains) { &known_by } else { &unnamed };
            if let ("ghost", &[role]) = (noun.as_str(), &bearers[..]) {
                self.cast.add_alias(role, noun, true);
                self.describe(role, crate::cast::NOW_A_GHOST);
            }
            self.traffic.bearers.entry(noun.clone()).or_default().extend(bearers);
        }
        // Those who are about to speak may be the very ones who are counted.
        if unnamed.is_empty() {
            arrivals.extend(
                party.extras.iter().filter(|it| it.count <= MOST_EXTRAS).flat_map(|extras| self.engage(extras)),
            );
        }
        arrivals.extend(unnamed);
        arrivals
    }

    /// Adds silent people to the cast, who may later be sent off by their plural.
    fn engage(&mut self, extras: &Extras) -> Vec<RoleId> {
        let names = (1..=extras.count).map(|number| format!("{} {number}", extras.noun));
        let roles: Vec<RoleId> = names.filter_map(|name| self.cast.join(&name)).collect();
        self.traffic.bearers.entry(extras.plural.clone()).or_default().extend(&roles);
        roles
    }

    /// Those who go, and those who might be thought to but stay.
    fn departures(&self, movement: &Movement, on_stage: &BTreeSet<RoleId>) -> (Vec<RoleId>, Vec<RoleId>) {
        let (Movement { way, party, offset, .. }, outlook) = (movement, &self.traffic.outlook);
        let sign = |role: RoleId| outlook.next_sign(role, *offset);
        let is_free = |role: &RoleId| on_stage.contains(role) && sign(*role) != Some(Sign::There);
        let is_alive = |role: &RoleId| !self.traffic.dead.contains(role);
        let everyone = on_stage.iter().copied().filter(is_alive);

        if *way == Way::Stay {
            let staying = [&party.named[..], &party.companions].concat();
            return (everyone.filter(|role| !staying.contains(role)).collect(), staying);
        }
        let mut going: Vec<RoleId> = party.named.iter().filter_map(|&role| self.namesake(role, on_stage)).collect();
        going.extend(party.companions.iter().copied().filter(is_free));
        going.extend(party.groups.iter().flat_map(|group| &group.members).copied().filter(is_free));
        going.extend(self.strangers(party, on_stage).into_iter().filter(is_free));
        match party.pronoun {
            _ if !party.except.is_empty() => going.extend(everyone.filter(|role| !party.except.contains(role))),
            Some(Pronoun::All) if !self.habits.opens_bare => going.extend(everyone),
            Some(Pronoun::All | Pronoun::They) if self.habits.opens_bare || movement.sentence.start == 0 => {
                going.extend(everyone.filter(is_free));
            }
            Some(Pronoun::One(gender)) if self.habits.opens_bare && movement.sentence.start == 0 => {
                going.extend(self.one_who_goes(gender, is_free));
            }
            _ => {}
        }
        if *way == Way::Back {
            going.retain(is_free);
        }
        if self.habits.opens_bare {
            let has_unnamed = !party.strangers.is_empty();
            let must_go = |role: &RoleId| {
                has_unnamed && sign(*role) == Some(Sign::Enters) || outlook.is_last_chance_to_leave(*role, *offset)
            };
            going.extend(on_stage.iter().copied().filter(must_go));
        }
        let is_settled = *way == Way::Back || !going.is_empty() && (self.habits.opens_bare || party.pronoun.is_some());
        let is_kept = |role: &RoleId| !is_free(role) || !is_alive(role) || party.except.contains(role);
        let staying = on_stage.iter().copied().filter(|role| is_settled && is_kept(role) && !going.contains(role));
        let staying = staying.collect();
        (going, staying)
    }

    /// "Enter a Servant" is of whichever servant is next needed.
    fn fellow_awaited(&self, role: RoleId, offset: u32, on_stage: &BTreeSet<RoleId>) -> Option<RoleId> {
        let needed_at = |fellow: RoleId| {
            let next = self.traffic.outlook.next(fellow, offset).filter(|_| !on_stage.contains(&fellow));
            next.filter(|&(_, sign)| sign == Sign::There).map(|(at, _)| (at, fellow))
        };
        let fellows = self.cast.fellows_of(role).iter().filter(|_| needed_at(role).is_none());
        fellows.filter_map(|&fellow| needed_at(fellow)).min().map(|(_, fellow)| fellow)
    }

    /// "Murderer exits" is of whichever murderer is on stage.
    fn namesake(&self, role: RoleId, on_stage: &BTreeSet<RoleId>) -> Option<RoleId> {
        let mut alike = self.cast.fellows_of(role).iter().copied().filter(|fellow| on_stage.contains(fellow));
        on_stage.get(&role).copied().or_else(|| alike.next().filter(|_| alike.next().is_none()))
    }

    /// Those who came on under the party's nouns.
    fn strangers(&self, party: &Party, on_stage: &BTreeSet<RoleId>) -> Vec<RoleId> {
        let bearers = party.strangers.iter().filter_map(|noun| self.traffic.bearers.get(noun));
        bearers.flatten().copied().filter(|role| on_stage.contains(role)).collect()
    }

    /// Who "he" is in "He exits": the last to speak who is not needed afterwards.
    fn one_who_goes(&self, gender: Gender, is_free: impl Fn(&RoleId) -> bool) -> Option<RoleId> {
        let (speakers, recent) = (&self.discourse.speakers, &self.discourse.recent);
        let suits = |role: &RoleId| speakers.contains(role) || self.could_be_of(*role, Some(gender));
        speakers.iter().chain(recent).copied().find(|role| is_free(role) && suits(role))
    }
}
