//! Getting on and off a train, whose doors are gates for as long as it stands.

use footlights_library::event::Event;
use footlights_library::group::Motion;
use footlights_world::{Facing, PersonId, Point, Reference, Site, Time};

use super::Marshal;
use super::gates::{Gate, Passage};
use super::member::Aim;
use crate::boards::cheapest;

/// The doors open this long after the train has stopped, and those who are getting off have this long to do so.
const OPENING: Time = Time::millis(700);
const ALIGHTING: Time = Time::millis(3200);
/// The share of the passers-by who turn out to be there for the train.
const PASSENGERS: f32 = 0.35;

impl Marshal<'_> {
    /// Makes gates of the doors of a train that is pulling in, and has some passers-by use them.
    pub(super) fn pull_in(&mut self, event: &Event) {
        let (set, opens) = (&self.boards.scene.set, self.clock() + Time::from_seconds(event.onset) + OPENING);
        let track = event.at.iter().find_map(|name| set.marks.iter().find(|mark| mark.name == *name));
        let Some((train, track)) = event.look.train.as_ref().zip(track.map(|mark| mark.footprint())) else { return };
        let heading = set.places[0].heading_along(track);
        let side = heading.perp() * heading.perp().dot(set.places[0].centre - track.centre).signum();
        let carriages = train.vehicles(track.half.max_element()).skip(1);
        for along in carriages.flat_map(|middle| train.doors.iter().map(move |door| middle + door)) {
            let aboard = track.centre + heading * along + side * 0.5;
            let platform = aboard + side * (track.half.min_element() + 0.3);
            if self.terrain.room(platform) > 0.4 {
                self.crowd.gates.push(Gate::of_train(vec![aboard, platform], opens));
            }
        }
        let passers = (0..self.crowd.troupes.len()).filter(|&index| self.motion(index) == Motion::Pass);
        for who in passers.flat_map(|index| self.crowd.troupes[index].members.clone()).collect::<Vec<_>>() {
            let mut dice = self.luck(who, "train");
            let Some(door) = self.train_door_for(who) else { return };
            let member = &mut self.crowd.members[who.0];
            match member.passage {
                Passage::Due(_) => member.passage = Passage::Due(door),
                Passage::On if dice.chance(PASSENGERS) => member.exit = Some(door),
                _ => {}
            }
        }
    }

    /// Shuts the doors. Whoever has missed the train goes another way.
    pub(super) fn pull_out(&mut self) {
        for who in (0..self.crowd.members.len()).map(PersonId) {
            let (other_way, member) = (self.gate_near(self.mover(who).at), &mut self.crowd.members[who.0]);
            let by_train = |gate: usize| self.crowd.gates[gate].opens.is_some();
            member.exit = member.exit.map(|gate| if by_train(gate) { other_way } else { gate });
            if matches!(member.passage, Passage::Due(gate) if by_train(gate)) {
                member.passage = Passage::Due(other_way);
            }
        }
        self.crowd.gates.retain(|gate| gate.opens.is_none());
    }

    /// The nearest door of a train that is in; or any, for someone who is off stage.
    pub(super) fn train_door_for(&self, who: PersonId) -> Option<usize> {
        let doors = (0..self.crowd.gates.len()).filter(|&gate| self.crowd.gates[gate].opens.is_some());
        let by_chance = |gate: usize| self.luck(who, "carriage").number(gate as u64).share();
        cheapest(doors, |&gate| {
            self.place_of(who).map_or(by_chance(gate), |at| at.distance(self.crowd.gates[gate].inside()))
        })
    }

    /// The train that a site is, or is the track of, if it is in. It is no thing of the set.
    pub(super) fn train_at(&self, site: &Site) -> Option<(&str, Point)> {
        let Reference::Thing(it) = site.landmarks()[0] else { return None };
        let is_meant = |name: &String| {
            let train = self.library.event.get(name).filter(|event| event.look.train.is_some());
            train.is_some_and(|train| *name == it.noun || train.at.first() == Some(&it.noun))
        };
        let incident = self.boards.scene.incidents.iter().rfind(|it| is_meant(&it.event) && it.end > self.clock())?;
        Some((&incident.event, incident.at))
    }

    /// Sends a troupe by the doors of a train, if that is where it comes from or goes to.
    pub(super) fn use_the_train(&mut self, index: usize) {
        let order = &self.crowd.troupes[index].order;
        let [alights, boards] =
            [&order.from, &order.to].map(|site| site.as_ref().is_some_and(|it| self.train_at(it).is_some()));
        for who in self.crowd.troupes[index].members.clone().into_iter().filter(|_| alights || boards) {
            let Some(door) = self.train_door_for(who) else { return };
            let member = &mut self.crowd.members[who.0];
            if alights && matches!(member.passage, Passage::Due(_)) {
                member.passage = Passage::Due(door);
            }
            member.exit = member.exit.map(|exit| if boards { door } else { exit });
        }
    }

    /// Whether a troupe is on its way off or on to a train, whose many doors it cannot keep its formation through.
    pub(super) fn breaks_for_the_train(&self, index: usize) -> bool {
        let order = &self.crowd.troupes[index].order;
        self.ways_off() < self.crowd.gates.len()
            && order.from.iter().chain(&order.to).any(|site| self.train_at(site).is_some())
    }

    /// Whether someone may come on by a gate yet.
    pub(super) fn may_alight(&self, gate: usize) -> bool {
        self.crowd.gates[gate].opens.is_none_or(|opens| self.clock() >= opens)
    }

    /// The aim of someone who must wait to go off by a gate. They stand clear of it.
    pub(super) fn wait_to_board(&self, who: PersonId, gate: usize) -> Option<Aim> {
        let gate = &self.crowd.gates[gate];
        gate.opens.filter(|&opens| self.clock() < opens + ALIGHTING)?;
        let mut dice = self.boards.dice.about("platform").number(who.0 as u64);
        let outward = -gate.inward();
        let aside = outward.perp() * dice.between(1.0, 2.8) * if dice.chance(0.5) { 1.0 } else { -1.0 };
        let at = gate.inside() + aside - outward * dice.between(0.2, 1.4);
        Some(Aim::at(at, self.crowd.members[who.0].speed, Some(Facing::along(outward))))
    }
}
