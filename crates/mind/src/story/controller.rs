//! The story controller: watches the whole, and plays beats and endings that nobody can derail.

use footlights_world::{Outcome, Time, Turn};
use serde::{Deserialize, Serialize};

use super::Story;
use super::deeds::Doing;
use super::journeys::SUMMONS;
use super::record::Happening;
use super::turns::{ANSWER, Attempt, Authority, Charge};
use crate::affairs::Company;
use crate::drama::Drama;
use crate::drama::model::{Beat, Party, Step, Steps};
use crate::drama::names::PlaceId;
use crate::formula::Parties;

/// How long a beat that is due waits for a good moment.
const PATIENCE: Time = Time::millis(30_000);

/// The beat that is being played.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Underway {
    pub index: usize,
    pub place: PlaceId,
    pub until: Time,
    phase: Phase,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Phase {
    Gathering,
    /// Those that are left. Its passage comes after them.
    Steps(Steps),
    Closing,
}

impl Story {
    /// Says whether a beat has started or ended, after which goals must be gone over again.
    pub(super) fn direct(&mut self, drama: &Drama) -> bool {
        if self.beat.is_some() {
            return self.play_beat(drama);
        }
        let beats = || drama.book.beats.iter().enumerate();
        let due = beats().find(|(_, beat)| self.is_due(beat, drama));
        let is_late = self.now.time >= drama.book.limit;
        let last_resort = || beats().find(|(_, beat)| beat.when.is_none());
        let due = if is_late { due.filter(|(_, beat)| beat.ending.is_some()).or_else(last_resort) } else { due };
        self.kept_waiting = due.map(|_| self.kept_waiting.unwrap_or(self.now.time));
        match due {
            Some((index, beat)) if !self.is_engaged(beat) => self.start_beat(index, beat, drama),
            None if is_late && self.doings.is_empty() => {
                self.decide(None, Turn::End, "limit", "The time is up, and every ending has a condition.");
                self.is_over = true;
            }
            _ => return false,
        }
        true
    }

    /// Those whom the story controller has in hand: a beat's cast, and anyone else who has a step in it.
    pub(super) fn held(&self, drama: &Drama) -> Company {
        self.beat.as_ref().map_or(Company::default(), |underway| {
            let beat = &drama.book.beats[underway.index];
            let stepping = drama.book.steps[beat.steps.clone()].iter().filter_map(|step| match *step {
                Step::Do { by: Party::Role(who), .. } | Step::Go { by: Party::Role(who), .. } => Some(who),
                _ => None,
            });
            stepping.chain(beat.cast.iter().copied()).collect()
        })
    }

    fn is_due(&self, beat: &Beat, drama: &Drama) -> bool {
        let ((me, other), last) = (beat.parties(&drama.book), self.now.events.iter().rfind(|it| it.tag == beat.tag));
        last.is_none_or(|last| {
            beat.rest.is_some_and(|rest| last.time + rest <= self.now.time && last.time < self.now.time)
        }) && beat.when.as_ref().is_some_and(|when| drama.holds(when, Parties::new(me, other), &self.now))
    }

    /// A beat is not started in the middle of a deed, or between a question and its answer, unless there is no end to them.
    fn is_engaged(&self, beat: &Beat) -> bool {
        let answering = self.errands.iter().filter(|it| it.priority == ANSWER).map(|errand| errand.who);
        let mut asked = answering.chain(self.questions.iter().map(|question| question.of));
        let is_patient = self.kept_waiting.is_none_or(|since| self.now.time < since + PATIENCE);
        let mut places = beat.cast.iter().filter_map(|who| self.now.minds[who.0].place);
        is_patient && (asked.any(|who| beat.cast.contains(&who)) || places.any(|it| self.floors[it] > self.now.time))
    }

    fn start_beat(&mut self, index: usize, beat: &Beat, drama: &Drama) {
        let mut near = beat.cast.iter().map(|who| who.0).chain([drama.book.lead]);
        let place = beat.place.or_else(|| near.find_map(|who| self.now.minds[who].bound_for())).unwrap_or_default();
        self.beat = Some(Underway { index, place, until: self.now.time, phase: Phase::Gathering });
        self.kept_waiting = None;
        self.errands.retain(|errand| !beat.cast.contains(&errand.who));
        self.questions.retain(|question| !beat.cast.contains(&question.of));
        let arrives_by = (self.now.time + SUMMONS).on_grid();
        for who in &beat.cast {
            if let Some(journey) = &mut self.now.minds[who.0].journey {
                (journey.to, journey.arrives) = (Some(place), journey.arrives.min(arrives_by));
            }
        }
        let why = beat.when.as_ref().map_or("The time is up.".to_owned(), |when| format!("`{}` holds.", when.text()));
        let turn = if beat.ending.is_some() { Turn::End } else { Turn::Beat };
        self.decide(None, turn, &drama.names.tags[beat.tag], why);
    }

    fn play_beat(&mut self, drama: &Drama) -> bool {
        while let Some(underway) = self.beat.clone().filter(|it| it.until <= self.now.time) {
            let beat = &drama.book.beats[underway.index];
            let (me, other) = beat.parties(&drama.book);
            let why = || format!("It is part of `{}`.", &drama.names.tags[beat.tag]);
            let charge = Charge { me, other, is_joint: false, authority: Authority::Controller, why: &why };
            let next = match underway.phase {
                Phase::Gathering => self.gather(beat, underway.place, &charge, drama),
                Phase::Steps(steps) if steps.is_empty() => self.play_passage(beat, underway.place, drama),
                Phase::Steps(steps) => self.take_step(steps, &charge, drama),
                Phase::Closing => {
                    self.close_beat(beat, drama);
                    return true;
                }
            };
            let Some((phase, until)) = next else { break };
            self.beat = Some(Underway { phase, until, ..underway });
        }
        false
    }

    fn gather(&mut self, beat: &Beat, place: PlaceId, charge: &Charge, drama: &Drama) -> Option<(Phase, Time)> {
        let cast: Company = beat.cast.iter().copied().collect();
        while let Attempt::Begun = self.go(cast, charge.me, Some(place), charge, drama) {}
        let is_there =
            cast.iter().all(|who| self.now.those_in(place).has(who) && self.now.minds[who.0].journey.is_none());
        is_there.then(|| (Phase::Steps(beat.steps.clone()), self.now.time))
    }

    fn take_step(&mut self, steps: Steps, charge: &Charge, drama: &Drama) -> Option<(Phase, Time)> {
        let until = match self.attempt(drama.book.steps[steps.start], charge, drama) {
            Attempt::Taken(until) => until,
            Attempt::Begun | Attempt::Blocked => return None,
            Attempt::Failed => {
                let mistake = drama.book.steps_at[steps.start].warning("this step of a beat could not be taken");
                drama.remark(mistake.with_hint("end it with `?` if it may be left out"));
                self.now.time
            }
        };
        Some((Phase::Steps(steps.start + 1..steps.end), until))
    }

    /// The beat becomes an event when this ends, whether or not it has any words.
    fn play_passage(&mut self, beat: &Beat, place: PlaceId, drama: &Drama) -> Option<(Phase, Time)> {
        let (doer, target) = beat.parties(&drama.book);
        // Its steps may have taken them somewhere else.
        let place = self.now.minds[doer.0].place.filter(|_| !beat.cast.is_empty()).unwrap_or(place);
        if !self.is_free(place, Authority::Controller) {
            return None;
        }
        let passage = self.freshest(beat.passages.clone(), Parties::new(doer, target), drama);
        let doing = Doing { tag: beat.tag, action: None, passage, doer, target, place, ends: self.now.time };
        let ends = self.perform(doing, None, Authority::Controller, drama);
        self.finish_doings(drama);
        Some((Phase::Closing, ends))
    }

    fn close_beat(&mut self, beat: &Beat, drama: &Drama) {
        self.beat = None;
        if let Some(title) = &beat.ending {
            self.chronicle.ending = Some(Outcome { name: drama.names.tags[beat.tag].to_owned(), title: title.clone() });
            self.announce(self.now.everyone().collect(), Happening::Ending(title.clone()));
            self.is_over = true;
        }
    }
}
