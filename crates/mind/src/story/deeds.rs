//! Finds what can be done, chooses among it, and has it played.

use std::ops::Range;

use footlights_world::{self as world, PersonId, Time, Turn};
use serde::{Deserialize, Serialize};

use super::Story;
use super::scenes::Playing;
use super::turns::{Authority, Charge};
use crate::affairs::{Company, Event};
use crate::drama::Drama;
use crate::drama::model::{Action, Reach, admits};
use crate::drama::names::{PlaceId, SAY, Tag};
use crate::formula::Parties;

/// Others may talk over an action that allows it once it has been going for this long.
const UNDER_WAY: Time = Time::millis(1200);
/// The seconds in which an action that has been done gets its appeal back.
const NOVELTY: f32 = 60.0;
/// What its appeal is multiplied by for each time that its freshest words have been heard.
const STALENESS: f32 = 0.05;

/// Something that is being done. It is taken in, and has its effects, when it ends.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Doing {
    pub tag: Tag,
    pub action: Option<usize>,
    pub passage: Option<usize>,
    pub doer: PersonId,
    pub target: Option<PersonId>,
    pub place: PlaceId,
    pub ends: Time,
}

/// An action that can be done as things stand.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub action: usize,
    pub target: Option<PersonId>,
    pub passage: usize,
}

impl Story {
    /// Does what a tag names, or something of that sort, and gives the time at which it ends.
    pub(super) fn act(
        &mut self,
        what: Tag,
        doer: PersonId,
        to: Option<PersonId>,
        charge: &Charge,
        drama: &Drama,
    ) -> Option<Time> {
        let (book, names) = (&drama.book, &drama.names);
        let actions = book.actions.iter().enumerate().filter(|(_, action)| names.covers(what, action.tag));
        let openings = actions.flat_map(|(action, _)| self.openings(action, doer, to, drama));
        let weighed = openings.filter_map(|opening| {
            let weight = self.appeal(opening, doer, drama).max(0.0) * self.freshness(opening, doer, drama);
            // An action that is asked for by name is done however little it appeals.
            let least = if book.actions[opening.action].tag == what { f32::MIN_POSITIVE } else { 0.0 };
            Some((opening, weight.max(least))).filter(|it| it.1 > 0.0)
        });
        let weighed: Vec<_> = weighed.collect();
        let total: f32 = weighed.iter().map(|it| it.1).sum();
        let mut draw = self.now.luck((what as u64) << 8 | doer.0 as u64).about("appeal").share() * total;
        let drawn = weighed.iter().find(|(_, weight)| {
            draw -= weight;
            draw < 0.0
        });
        let &(opening, weight) = drawn.or(weighed.last())?;

        let (action, mut why) = (&book.actions[opening.action], (charge.why)());
        if weighed.len() > 1 {
            why += &format!(
                " It has {:.0}% of the appeal of {} possible `{}`.",
                100.0 * weight / total,
                weighed.len(),
                &names.tags[what]
            );
        }
        self.decide(Some(doer), Turn::Act, &names.tags[action.tag], why);
        if charge.authority == Authority::Player {
            self.now.score -= action.cost;
        }
        let (place, target) = (self.now.minds[doer.0].place?, opening.target);
        let doing = Doing {
            tag: action.tag,
            action: Some(opening.action),
            passage: Some(opening.passage),
            doer,
            target,
            place,
            ends: self.now.time,
        };
        Some(self.perform(doing, None, charge.authority, drama))
    }

    /// Has a player's own words spoken, to whoever they are dealing with.
    pub(super) fn say(&mut self, doer: PersonId, words: &str, drama: &Drama) -> Time {
        let Some(place) = self.now.minds[doer.0].place else { return self.now.time };
        let target = self.opposite(doer);
        self.decide(Some(doer), Turn::Act, &drama.names.tags[SAY], "Their player says it.");
        let doing = Doing { tag: SAY, action: None, passage: None, doer, target, place, ends: self.now.time };
        self.perform(doing, Some(words), Authority::Player, drama)
    }

    /// Has a player's own business played. It is no deed, so nobody makes anything of it.
    pub(super) fn mime(&mut self, doer: PersonId, direction: &str, drama: &Drama) -> Time {
        let Some(place) = self.now.minds[doer.0].place else { return self.now.time };
        let (target, audience) = (self.opposite(doer), self.now.those_in(place));
        let study = drama.prompter.business(direction, doer, target);
        let playing = Playing { study: &study, at: None, doer, target, reach: Reach::Near, audience };
        self.floors[place] = self.play(place, &playing, drama).ends;
        self.within[doer.0].owes_a_turn = true;
        self.floors[place]
    }

    /// Whom someone is dealing with, of those who are there.
    pub(super) fn opposite(&self, who: PersonId) -> Option<PersonId> {
        let mut others = self.now.minds[who.0].focus.into_iter().chain(self.now.everyone());
        others.find(|&other| other != who && self.now.are_together(who, other))
    }

    /// Plays the passage of something that is to be done, or else the `words`, and gives the time at which it ends.
    pub(super) fn perform(&mut self, doing: Doing, words: Option<&str>, authority: Authority, drama: &Drama) -> Time {
        let Doing { doer, target, place, .. } = doing;
        let (start, action) = (self.now.time, doing.action.map(|action| &drama.book.actions[action]));
        let passage = doing.passage.map(|passage| &drama.book.passages[passage]);
        let study = match (passage, words) {
            (Some(passage), _) => Some(drama.prompter.passage(passage, doer, target, drama.pages())),
            (None, words) => words.map(|words| drama.prompter.speech(words, doer).into()),
        };
        let (reach, at) = (action.map_or(Reach::Near, |action| action.reach), passage.map(|passage| passage.at));
        let audience = self.audience(&doing, reach);
        let playing = study.as_deref().map(|study| Playing { study, at, doer, target, reach, audience });
        let played = playing.map(|playing| self.play(place, &playing, drama)).unwrap_or_default();
        let ends = played.ends.max(start);

        doing.passage.into_iter().for_each(|passage| self.uses[passage] += 1);
        let is_talked_over = action.is_some_and(|action| action.is_talked_over);
        self.floors[place] = if is_talked_over { ends.min((start + UNDER_WAY).on_grid()) } else { ends };
        self.within[doer.0].last_turn = start;
        self.within[doer.0].owes_a_turn |= authority == Authority::Player;
        for (who, opposite) in [(doer, target)].into_iter().chain(target.map(|target| (target, Some(doer)))) {
            let mind = &mut self.now.minds[who.0];
            (mind.active_until, mind.focus) = (self.floors[place], opposite);
        }
        let beat = self.beat.as_ref().filter(|_| authority == Authority::Controller);
        self.chronicle.deeds.push(world::Deed {
            name: drama.names.tags[doing.tag].to_owned(),
            doer,
            target,
            start,
            end: ends,
            scene: played.scene,
            passages: played.passages,
            scripted: beat.is_some(),
            in_ending: beat.is_some_and(|it| drama.book.beats[it.index].ending.is_some()),
            secret: reach == Reach::Secret,
        });
        self.doings.push(Doing { ends, ..doing });
        ends
    }

    pub(super) fn audience(&self, doing: &Doing, reach: Reach) -> Company {
        let onlookers = if reach == Reach::Secret { Company::default() } else { self.now.those_in(doing.place) };
        onlookers.and([doing.doer]).and(doing.target)
    }

    /// The ways in which someone could do an action now: `to` one person, or else to each that it can be done to.
    pub(super) fn openings(&self, action: usize, doer: PersonId, to: Option<PersonId>, drama: &Drama) -> Vec<Opening> {
        let entry = &drama.book.actions[action];
        let Some(place) = self.now.minds[doer.0].place.filter(|&place| self.is_open_to(entry, doer, place, drama))
        else {
            return Vec::new();
        };
        let is_reached = |&other: &PersonId| {
            let is_here = self.now.minds[other.0].place == Some(place);
            other != doer
                && to.is_none_or(|to| to == other)
                && admits(&entry.to, other)
                && is_here != (entry.reach == Reach::Afar)
        };
        let others = self.now.everyone().filter(|_| !entry.is_alone).filter(is_reached).map(Some);
        let opening = |target: Option<PersonId>| {
            let is_to_hand = entry.thing.map(|thing| self.now.things[thing]).is_none_or(|keeping| {
                keeping.lies_in() == Some(place) || keeping.keeper().is_some_and(|it| it == doer || Some(it) == target)
            });
            let parties = Parties::new(doer, target);
            (is_to_hand && drama.allows(&entry.when, parties, &self.now)).then_some(())?;
            let passage = self.freshest(entry.passages.clone(), parties, drama)?;
            (entry.repeats || self.uses[passage] == 0).then_some(Opening { action, target, passage })
        };
        others.chain(entry.is_alone.then_some(None)).filter_map(opening).collect()
    }

    fn is_open_to(&self, action: &Action, doer: PersonId, place: PlaceId, drama: &Drama) -> bool {
        let is_spent =
            || action.once && self.chronicle.deeds.iter().any(|deed| deed.name == drama.names.tags[action.tag]);
        let is_resting = || self.last_done(action, doer).is_some_and(|last| self.now.time < last.time + action.rest);
        admits(&action.by, doer)
            && (action.places.is_empty() || action.places.contains(&place))
            && !is_spent()
            && !is_resting()
    }

    fn last_done(&self, action: &Action, doer: PersonId) -> Option<&Event> {
        self.now.events.iter().rfind(|event| event.tag == action.tag && event.doer == doer)
    }

    /// The least used of the passages that fit. Luck settles a tie.
    pub(super) fn freshest(&self, passages: Range<usize>, parties: Parties, drama: &Drama) -> Option<usize> {
        let is_spent = |passage: usize| drama.book.passages[passage].once && self.uses[passage] > 0;
        let suits = |passage: usize| drama.book.passages[passage].suits(parties.me, parties.other);
        let mut suitable: Vec<_> = passages.filter(|&passage| suits(passage) && !is_spent(passage)).collect();
        suitable.sort_by_cached_key(|&passage| (self.uses[passage], self.now.luck(passage as u64).bits()));
        suitable.into_iter().find(|&passage| drama.allows(&drama.book.passages[passage].when, parties, &self.now))
    }

    pub(super) fn appeal(&self, opening: Opening, doer: PersonId, drama: &Drama) -> f32 {
        drama.number(&drama.book.actions[opening.action].appeal, Parties::new(doer, opening.target), &self.now)
    }

    pub(super) fn freshness(&self, opening: Opening, doer: PersonId, drama: &Drama) -> f32 {
        let last = self.last_done(&drama.book.actions[opening.action], doer);
        let novelty = last.map_or(1.0, |last| ((self.now.time - last.time).seconds() / NOVELTY).clamp(0.1, 1.0));
        novelty * STALENESS.powi(self.uses[opening.passage].min(8) as i32)
    }
}
