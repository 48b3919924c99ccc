//! Who is in which troupe, and which place each has in it.

use footlights_world::{Ensemble, PersonId, Point, Time};

use super::Marshal;
use super::formation::Slot;
use super::gates::Passage;
use super::troupe::{Bound, Cueing, Focus, Troupe};
use crate::boards::cheapest;

impl Marshal<'_> {
    pub(super) fn form_troupe(
        &mut self,
        order: &Ensemble,
        name: &str,
        members: &[PersonId],
        focus: Focus,
        cueing: &Cueing,
    ) -> usize {
        let (index, behaviour) = (self.crowd.troupes.len(), self.library.behaviour.get(name));
        let centre = self.middle_of(members).unwrap_or(self.terrain.floor().centre);
        self.crowd.troupes.push(Troupe {
            order: order.clone(),
            cueing: cueing.clone(),
            situation: None,
            behaviour: name.to_owned(),
            members: members.to_vec(),
            focus,
            looks_to: centre,
            centre,
            radius: 1.0,
            claim: None,
            bound: Bound::Nowhere,
            road: Default::default(),
            start: self.clock(),
            arrived: None,
            dwell: behaviour.map_or(0.0, |it| it.seconds) / self.boards.tempo,
            until: None,
            turns: Vec::new(),
            next_change: self.clock(),
            resumes: None,
            dice: self.boards.dice.about(&order.group.name).about(name).number(cueing.origin.id.0),
        });
        members.iter().for_each(|&who| self.enlist(who, index));
        index
    }

    pub(super) fn enlist(&mut self, who: PersonId, index: usize) {
        let was_free = self.crowd.members[who.0].troupe.is_none();
        self.leave_troupe(who);
        let (behaviour, troupe, mut dice) =
            (self.behaviour(index), &self.crowd.troupes[index], self.luck(who, "enlisting"));
        let (manner, now) = (&troupe.order.manner, self.clock());
        let gait = self.library.skill.get(manner.gait.as_ref().unwrap_or(&behaviour.gait));
        let speed = gait.and_then(|gait| gait.speed).unwrap_or(1.2) * self.boards.body(who).pace();
        let lag = if troupe.cueing.is_opening { 0.0 } else { dice.between(0.0, 0.7) + troupe.cueing.delay };
        let feeling = manner.feeling.as_ref().or(behaviour.feeling.as_ref());
        let strength = if manner.feeling.is_some() { manner.strength } else { 0.6 } * dice.between(0.75, 1.15);

        let member = &mut self.crowd.members[who.0];
        member.feeling = feeling.map(|feeling| (feeling.clone(), strength, now + Time::from_seconds(lag)));
        member.speed = speed * manner.tempo * dice.between(0.88, 1.14);
        (member.troupe, member.waits_until, member.next_glance) = (Some(index), now + Time::from_seconds(lag), now);
        (member.errand, member.companion, member.exit, member.is_in_place) = (None, None, None, false);
        if was_free {
            let is_on = self.boards.stance(who).is_some();
            (member.passage, member.is_lent) = (if is_on { Passage::On } else { Passage::Off }, is_on);
            self.boards.let_go(who, now);
        }
        self.boards.actors[who.0].is_in_crowd = true;
    }

    /// Gives someone back to the rest of the stage.
    pub(super) fn dismiss(&mut self, who: PersonId) {
        self.leave_troupe(who);
        if !self.crowd.members[who.0].is_lent {
            self.boards.now.people[who.0] = self.stance(who);
        }
        let (now, actor) = (self.clock(), &mut self.boards.actors[who.0]);
        actor.is_in_crowd = false;
        actor.busy_until = actor.busy_until.max(now).max(self.crowd.members[who.0].settling_until);
    }

    pub(super) fn leave_troupe(&mut self, who: PersonId) {
        let Some(index) = self.crowd.members[who.0].troupe else { return };
        self.end_trail(who, false);
        self.leave_off_skill(who);
        self.record_feeling(who);
        self.crowd.members[who.0].troupe = None;
        self.crowd.throng.movers[who.0].party = None;
        let troupe = &mut self.crowd.troupes[index];
        troupe.members.retain(|&member| member != who);
        if troupe.members.is_empty() {
            self.close_situation(index);
            self.crowd.troupes[index].claim = None;
        }
    }

    /// Shares out the places so that few must cross each other, and puts the troupe's members in their order.
    /// Anyone who has none stays where they are, or off.
    pub(super) fn assign(&mut self, index: usize, slots: &[Slot], opposite: usize) {
        let mut members = std::mem::take(&mut self.crowd.troupes[index].members);
        let parties = opposite > 0 && self.behaviour(index).knot <= 2;
        let goes_in_couples = !parties && self.behaviour(index).knot == 2;
        if goes_in_couples {
            members.sort_by_key(|who| self.boards.scene.company[who.0].gender as u8);
        }
        let mut order: Vec<_> = (0..slots.len()).collect();
        let first = slots.iter().filter(|slot| !slot.is_opposite).count();
        let split = if parties {
            members.len() - opposite
        } else if goes_in_couples {
            first
        } else {
            0
        };
        order.sort_by_key(|&slot| split > 0 && slots[slot].is_opposite);

        let mut places = vec![None; slots.len()];
        let (own, theirs) = order.split_at_mut(split.min(slots.len()));
        let (our_people, their_people) = members.split_at(split.min(members.len()));
        for (people, order) in [(our_people, own), (their_people, theirs)] {
            let starts: Vec<_> = people.iter().map(|&who| self.starting_point(who)).take(order.len()).collect();
            untangle(&starts, order, |slot| slots[slot].at);
            people.iter().zip(order).for_each(|(&who, slot)| places[*slot] = Some(who));
        }
        for &who in &members {
            let at = self.starting_point(who);
            let member = &mut self.crowd.members[who.0];
            member.slot = Slot { at, facing: member.facing, hub: at, is_passive: true, ..Slot::default() };
        }
        let mut ranks = vec![usize::MAX; self.crowd.members.len()];
        for (rank, (who, slot)) in places.into_iter().zip(slots).enumerate() {
            who.into_iter().for_each(|who| (self.crowd.members[who.0].slot, ranks[who.0]) = (*slot, rank));
        }
        members.sort_by_key(|who| ranks[who.0]);
        for who in members.iter().filter(|who| ranks[who.0] == usize::MAX) {
            let passage = &mut self.crowd.members[who.0].passage;
            *passage = if matches!(passage, Passage::Due(_)) { Passage::Off } else { passage.clone() };
        }
        self.crowd.troupes[index].members = members;
    }

    /// Gives someone who is not on stage yet the place in a troupe from which they will be seen best.
    pub(super) fn put_upstage(&mut self, index: usize, who: PersonId) {
        let members = &mut self.crowd.members;
        let furthest = cheapest(self.crowd.troupes[index].members.iter().copied(), |it| -members[it.0].slot.at.y);
        if let Some(other) = furthest.filter(|other| !members[other.0].is_on() && !members[who.0].is_on()) {
            (members[who.0].slot, members[other.0].slot) = (members[other.0].slot, members[who.0].slot);
        }
    }

    fn starting_point(&self, who: PersonId) -> Point {
        self.due_at(who).unwrap_or(self.mover(who).at)
    }

    /// Where someone who is about to come on will do so.
    pub(super) fn due_at(&self, who: PersonId) -> Option<Point> {
        let Passage::Due(gate) = self.crowd.members[who.0].passage else { return None };
        Some(self.crowd.gates[gate].inside())
    }

    /// Has those who are off stage come on by a gate.
    pub(super) fn call_on(&mut self, index: usize, gate: usize) {
        for who in self.crowd.troupes[index].members.clone() {
            if self.is_absent(&[who]) || matches!(self.crowd.members[who.0].passage, Passage::Due(_)) {
                self.crowd.members[who.0].passage = Passage::Due(gate);
            }
        }
    }

    /// Whether none of some people is on stage, or on their way to it.
    pub(super) fn is_absent(&self, people: &[PersonId]) -> bool {
        people.iter().all(|&who| match &self.crowd.members[who.0] {
            member if member.troupe.is_none() || member.is_lent => {
                self.boards.stance(who).is_none() && !matches!(member.passage, Passage::Due(_))
            }
            member => member.passage == Passage::Off,
        })
    }
}

/// Reorders `places` so that those who go to them from `starts`, in turn, cross each other little.
/// It lessens the sum of the squares of the distances, under which nobody has to get past someone who has arrived.
fn untangle(starts: &[Point], places: &mut [usize], at: impl Fn(usize) -> Point) {
    const ROUNDS: usize = 4;
    for _ in 0..ROUNDS {
        for one in 0..starts.len() {
            for other in one + 1..starts.len() {
                if (starts[one] - starts[other]).dot(at(places[one]) - at(places[other])) < 0.0 {
                    places.swap(one, other);
                }
            }
        }
    }
}
