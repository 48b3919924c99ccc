//! Takes people from place to place: an exit, a time on the road, and an entrance.

use footlights_world::{PersonId, Time, Turn};

use super::Story;
use super::deeds::Doing;
use super::record::Happening;
use super::scenes::Playing;
use super::turns::{Attempt, Authority, Charge};
use crate::affairs::{Company, Event, Journey};
use crate::drama::Drama;
use crate::drama::model::Reach;
use crate::drama::names::{ARRIVE, LEAVE, MEET, PlaceId};

/// The longest that a beat waits for anyone who is on the road.
pub(super) const SUMMONS: Time = Time::millis(3000);

// Those who go together keep to one direction from scene to scene, as people in a film do.
const EXITS: [&str; 2] = ["{me} exits.", "{me} and {other} exit stage left."];
const ENTRANCES: [&str; 2] = ["{me} enters.", "{me} and {other} enter stage right."];

impl Story {
    /// Sends a party on its way to a place, or to nowhere. The step is done with only when they are all there.
    pub(super) fn go(
        &mut self,
        party: Company,
        leader: PersonId,
        to: Option<PlaceId>,
        charge: &Charge,
        drama: &Drama,
    ) -> Attempt {
        let minds = &self.now.minds;
        let astray: Company =
            party.iter().filter(|who| minds[who.0].place != to || minds[who.0].journey.is_some()).collect();
        let can_leave = |who: &PersonId| astray.has(*who) && self.has_the_floor(*who, charge.authority);
        let Some(first) = [leader].into_iter().chain(party.iter()).find(can_leave) else {
            return if astray == Company::default() { Attempt::Taken(self.now.time) } else { Attempt::Blocked };
        };
        let companion =
            party.iter().filter(can_leave).find(|&it| it != first && minds[it.0].place == minds[first.0].place);

        let gone = minds[first.0].place.map_or(self.now.time, |from| self.leave(from, first, companion, drama));
        let travel = to.map_or(Time::ZERO, |place| drama.book.places[place].travel);
        let travel = if charge.authority == Authority::Controller { travel.min(SUMMONS) } else { travel };
        let journey = Journey { to, arrives: (gone + travel).on_grid(), leader: first };
        for who in [first].into_iter().chain(companion) {
            self.now.minds[who.0].journey = Some(journey);
            self.decide(Some(who), Turn::Go, to.map_or("away", |place| &drama.names.places[place]), (charge.why)());
        }
        self.end_journeys(drama);
        Attempt::Begun
    }

    /// Gives the time at which they have gone.
    fn leave(&mut self, place: PlaceId, first: PersonId, companion: Option<PersonId>, drama: &Drama) -> Time {
        let ends = self.pass_through(place, EXITS, first, companion, drama);
        let leaving = |doer| Doing { tag: LEAVE, action: None, passage: None, doer, target: None, place, ends };
        self.doings.extend([first].into_iter().chain(companion).map(leaving));
        ends
    }

    /// Brings on those who have got to where they were going, as soon as nothing else is being done there.
    pub(super) fn end_journeys(&mut self, drama: &Drama) {
        for who in self.now.everyone() {
            let mind = &self.now.minds[who.0];
            let Some(journey) = mind.journey.filter(|it| it.arrives <= self.now.time && mind.place.is_none()) else {
                continue;
            };
            let authority = if self.held(drama).has(who) { Authority::Controller } else { Authority::Mind };
            let party: Company = self.now.everyone().filter(|&other| self.now.are_together(who, other)).collect();
            let first = if party.has(journey.leader) { journey.leader } else { who };
            match journey.to {
                Some(place) if self.is_free(place, authority) => {
                    self.arrive(place, first, party.iter().find(|&it| it != first), drama)
                }
                Some(_) => {}
                None => self.now.minds[who.0].journey = None,
            }
        }
    }

    fn arrive(&mut self, place: PlaceId, first: PersonId, companion: Option<PersonId>, drama: &Drama) {
        let (there, party) = (self.now.those_in(place), Company::from_iter([first]).and(companion));
        self.receive(place, party, drama);
        party.iter().for_each(|who| self.put_in(who, place));
        self.announce(party, Happening::Place(drama.book.places[place].name.clone()));
        let ends = self.pass_through(place, ENTRANCES, first, companion, drama);
        for doer in party.iter() {
            self.now.minds[doer.0].active_until = ends;
            let doing = |tag, target| Doing { tag, action: None, passage: None, doer, target, place, ends };
            self.doings.extend([doing(ARRIVE, None)].into_iter().chain(there.iter().map(|it| doing(MEET, Some(it)))));
        }
    }

    /// Plays an exit or an entrance, if there is anyone to see it, and gives the time at which it ends.
    fn pass_through(
        &mut self,
        place: PlaceId,
        texts: [&str; 2],
        doer: PersonId,
        target: Option<PersonId>,
        drama: &Drama,
    ) -> Time {
        let mut ends = (self.now.time + Time::millis(500)).on_grid();
        if self.is_followed(self.now.those_in(place), drama) {
            let study = drama.prompter.lines(texts[usize::from(target.is_some())], doer, target);
            let (audience, reach) = (self.now.those_in(place), Reach::Near);
            ends = self.play(place, &Playing { study: &study, at: None, doer, target, reach, audience }, drama).ends;
        }
        self.floors[place] = ends;
        ends
    }

    /// Takes note of whoever a passage has brought on or sent off, and gives the events that those are.
    pub(super) fn call_roll(&mut self, place: PlaceId, on_stage: Company, drama: &Drama) -> Vec<Event> {
        let (there, time, mut events) = (self.now.those_in(place), self.now.time, Vec::new());
        for doer in self.now.everyone().filter(|&who| there.has(who) != on_stage.has(who)) {
            let event = |tag, target| Event { tag, doer, target, time, witnesses: there.and([doer]) };
            if on_stage.has(doer) {
                // They cannot be left standing on another stage.
                self.now.minds[doer.0].place.into_iter().for_each(|elsewhere| self.strike(elsewhere, drama));
                self.doings.retain(|doing| doing.tag != LEAVE || doing.doer != doer);
                self.put_in(doer, place);
                events.extend([event(ARRIVE, None)].into_iter().chain(there.iter().map(|it| event(MEET, Some(it)))));
            } else if self.now.minds[doer.0].journey.is_none() {
                self.take_off(doer);
                events.push(event(LEAVE, None));
            }
        }
        events
    }

    fn put_in(&mut self, who: PersonId, place: PlaceId) {
        let time = self.now.time;
        let mind = &mut self.now.minds[who.0];
        (mind.place, mind.arrived, mind.journey) = (Some(place), time, None);
    }

    pub(super) fn take_off(&mut self, who: PersonId) {
        let mind = &mut self.now.minds[who.0];
        (mind.place, mind.is_seated, mind.focus) = (None, false, None);
    }
}
