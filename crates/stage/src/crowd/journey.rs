//! Troupes that go from one place to another.

use footlights_library::group::{Formation, Motion};
use footlights_steering::steerings::beat_within;
use footlights_steering::{Solid, line};
use footlights_world::{PersonId, Point, Relation, Route, Site, Time};

use super::Marshal;
use super::formation::Slot;
use super::gates::Passage;
use super::member::Aim;
use super::muster::Roll;
use super::siting::Need;
use super::troupe::{Bound, Troupe};
use super::whereabouts::{Locus, Whereabouts};

impl Marshal<'_> {
    /// Plans a journey, and gives the names of where it starts and ends.
    ///
    /// This is the first half of Chen's Algorithm 1. With no start named, a group that is there already starts from
    /// where it is, and a new one from a thing of the set by chance. With no end named, it goes to another such thing.
    pub(super) fn set_out(&mut self, roll: &Roll) -> [Option<String>; 2] {
        let (index, motion) = (roll.index, self.motion(roll.index));
        let troupe = &self.crowd.troupes[index];
        let (route, centre_of) = (troupe.order.route, |it: &Option<Whereabouts>| Some(it.as_ref()?.landmark()?.centre));
        let (from, to, partner) = (centre_of(&roll.from), centre_of(&roll.to), centre_of(&roll.partner));
        let mut dice = troupe.dice.about("way in");
        let by_chance = self.best_gate(|mouth| dice.number(mouth.x.to_bits().into()).share(), 0.0);
        let gate = match (from.or(partner).or_else(|| self.way_in_with_others(index)), to) {
            (Some(from), _) => self.gate_near(from),
            (None, Some(to)) if dice.chance(0.5) || route == Route::Past => self.gate_far_from(to),
            _ => by_chance,
        };
        let mut start = roll.from.as_ref().and_then(|from| from.name.clone());
        let is_new = troupe.cueing.is_opening && self.is_absent(&troupe.members);
        // Those who are after a group that is near the edge, and bound for the other, have yet to come on.
        let is_behind = self
            .wake_of(&troupe.focus)
            .zip(partner)
            .is_some_and(|(wake, at)| self.terrain.floor().distance(at + wake.direction() * 7.0) > 0.0);
        let is_discovered =
            is_new && !is_behind && (matches!(route, Route::Within | Route::Off) || motion == Motion::Flee);
        if route == Route::Off && !troupe.cueing.is_opening {
            let gone: Vec<_> =
                troupe.members.iter().copied().filter(|&who| !self.crowd.members[who.0].is_on()).collect();
            gone.into_iter().for_each(|who| self.crowd.members[who.0].passage = Passage::Off);
        } else if is_discovered {
            start = self.discover_at_start(roll, gate);
        } else {
            self.call_on(index, gate);
        }

        let troupe = &self.crowd.troupes[index];
        let here = self
            .middle_of(&troupe.members)
            .unwrap_or(self.crowd.gates[gate].mouth(from.or(to).map_or_else(|| self.free_lane(index), |at| at.y)));
        let (bound, end) = self.bound_for(roll, here);
        self.crowd.troupes[index].bound = bound.clone();
        match (motion, bound) {
            (Motion::Travel | Motion::Patrol, _) | (_, Bound::Round(_)) => self.fall_in(index, here, from),
            (_, Bound::Places(slots)) => self.assign(index, &slots, 0),
            _ => {}
        }
        self.fit_out(roll, motion, partner.or(self.crowd.shunned.last().map(|danger| danger.centre)));
        if is_discovered {
            self.discover_under_way(index);
        }
        if let (Motion::Follow, Some(leader)) = (motion, partner) {
            self.line_up_behind(index, leader);
        }
        [start, end]
    }

    fn bound_for(&mut self, roll: &Roll, here: Point) -> (Bound, Option<String>) {
        let (index, motion, floor) = (roll.index, self.motion(roll.index), self.boards.scene.set.places[0].floor());
        let order = &self.crowd.troupes[index].order;
        let (locus, name) = (roll.to.as_ref().map(|to| to.locus), roll.to.as_ref().and_then(|to| to.name.clone()));
        let threat = roll.partner.as_ref().or(roll.from.as_ref()).and_then(Whereabouts::landmark).map(|it| it.centre);
        let is_aimless = order.is_lasting || matches!(motion, Motion::Roam { .. });
        let is_inside =
            matches!(&order.to, Some(Site::By(goal)) if matches!(goal.relation, Relation::In | Relation::On));
        let goes_off = matches!(order.route, Route::Off | Route::Past)
            || motion == Motion::Disperse
            || (motion == Motion::Flee && roll.to.is_none() && threat.is_none());
        let bound = match (motion, locus) {
            (Motion::Chase | Motion::Follow | Motion::Pass, _) if roll.partner.is_some() || motion == Motion::Pass => {
                Bound::Nowhere
            }
            _ if goes_off => Bound::Off(match roll.to.as_ref().and_then(Whereabouts::landmark) {
                Some(to) if !is_inside => self.gate_near(to.centre),
                _ if motion == Motion::Flee
                    && let Some(danger) = self.crowd.shunned.last() =>
                {
                    self.gate_far_from(danger.centre)
                }
                _ if order.route == Route::Off => self.gate_near(here),
                _ => self.gate_far_from(here),
            }),
            (Motion::Patrol | Motion::Travel | Motion::Stream, Some(Locus::Round(solid)))
            | (Motion::Patrol, Some(Locus::By(solid, ..))) => Bound::Round(solid.grown(1.6)),
            (Motion::Patrol, Some(Locus::Within(region))) => Bound::Round(region),
            (Motion::Patrol, _) => Bound::Round(beat_within(floor, 1.1)),
            (_, Some(Locus::Within(region))) if is_inside && is_aimless => Bound::About(region),
            (Motion::Roam { .. }, Some(Locus::Round(solid) | Locus::By(solid, 1.0.., _))) => {
                Bound::About(solid.grown(4.5))
            }
            (Motion::Chase, _) => Bound::About(Solid::block(floor)),
            (_, None) if is_aimless && motion != Motion::Flee && order.route == Route::Within => {
                Bound::About(Solid::block(floor))
            }
            _ => {
                let away = threat.filter(|_| motion == Motion::Flee).map_or(Locus::Anywhere, Locus::AwayFrom);
                let wanted = roll.to.clone().unwrap_or(Whereabouts::unnamed(away));
                let then = self.library.behaviour.get(&roll.behaviour.then).unwrap_or(roll.behaviour);
                let pitch = self.find_pitch(&wanted, &Need { from: Some(here), ..self.need(index, then, 0) });
                self.claim(index, &pitch, &wanted);
                return (Bound::Places(pitch.slots), pitch.name);
            }
        };
        let troupe = &mut self.crowd.troupes[index];
        (troupe.centre, troupe.radius) = match &bound {
            Bound::Off(gate) => (self.crowd.gates[*gate].inside(), 2.0),
            Bound::About(ground) | Bound::Round(ground) => (ground.centre, ground.circumradius()),
            _ => (here, 3.0),
        };
        (bound, name)
    }

    /// Puts a group that is under way as the scene opens at its start, and gives the name of that.
    fn discover_at_start(&mut self, roll: &Roll, gate: usize) -> Option<String> {
        let (index, motion) = (roll.index, self.motion(roll.index));
        let landmark = |it: &Option<Whereabouts>| it.as_ref().and_then(Whereabouts::landmark);
        let edge = self.crowd.gates[gate].inside().lerp(self.terrain.floor().centre, 0.3);
        let locus = match (landmark(&roll.partner), &roll.to) {
            (Some(partner), _) if motion == Motion::Flee => Locus::By(partner, 3.0, None),
            (Some(partner), _) => Locus::By(partner, 1.0, self.wake_of(&self.crowd.troupes[index].focus)),
            (_, Some(to)) if matches!(motion, Motion::Roam { .. }) && matches!(to.locus, Locus::Within(_)) => to.locus,
            (_, Some(to)) => to.landmark().map_or(Locus::Anywhere, |to| Locus::AwayFrom(to.centre)),
            _ if matches!(motion, Motion::Roam { .. }) => Locus::Anywhere,
            _ => Locus::At(edge),
        };
        let mut need = self.need(index, roll.behaviour, 0);
        need.from = landmark(&roll.to).map(|to| to.centre).filter(|_| need.shape.formation != Formation::Column);
        let pitch = self.find_pitch(
            &roll.from.clone().unwrap_or(Whereabouts::unnamed(locus)),
            &Need { from: None, faces: need.from, ..need },
        );
        self.call_on(index, gate);
        self.assign(index, &pitch.slots, 0);
        self.discover_in_places(index);
        pitch.name
    }

    /// Has those who are discovered on a road in their ranks already, and those who roam scattered over their ground.
    fn discover_under_way(&mut self, index: usize) {
        let Troupe { mut members, bound, road, .. } = self.crowd.troupes[index].clone();
        members.sort();
        for who in members.into_iter().filter(|who| self.crowd.members[who.0].is_on()).collect::<Vec<_>>() {
            let companion = self.crowd.members[who.0].companion.filter(|&(other, _)| other < who);
            let at = match (&bound, companion) {
                _ if road.is_laid() => self.station(index, who),
                (Bound::About(_), Some((other, apart))) => self.mover(other).at + Point::Y * apart,
                (Bound::About(ground), None) => self.open_spot(ground, self.luck(who, "abroad")),
                _ => continue,
            };
            self.crowd.throng.movers[who.0].at = if self.terrain.gap(at) > 0.25 { at } else { self.standing_room(at) };
        }
    }

    /// Gives each their way off, their companion and their moment to start.
    fn fit_out(&mut self, roll: &Roll, motion: Motion, threat: Option<Point>) {
        let (index, now) = (roll.index, self.clock());
        let troupe = self.crowd.troupes[index].clone();
        let goes_alone = matches!(motion, Motion::Stream | Motion::Flee | Motion::Disperse | Motion::Roam { .. });
        let spread = if troupe.order.route == Route::Within { 0.0 } else { (troupe.members.len() as f32).sqrt() };
        for &who in &troupe.members {
            let (at, mut dice) = (self.mover(who).at, self.luck(who, "setting out"));
            let is_free_to_choose =
                goes_alone && roll.to.is_none() && (troupe.order.route == Route::Off || motion == Motion::Disperse);
            let danger = |mouth: Point| {
                threat.map_or(0.0, |threat| (4.0 - line::nearest_on(at, mouth, threat).distance(threat)).max(0.0) * 9.0)
            };
            // Those who are only going their own ways have homes in every direction.
            let whim = |mouth: Point| {
                dice.number(mouth.x.to_bits().into()).share() * if motion == Motion::Disperse { 6.0 } else { 0.0 }
            };
            let own_gate = self.best_gate(|mouth| mouth.distance(at) * (1.0 + whim(mouth)) + danger(mouth), at.y);
            let depth = self.any_depth(dice.share());
            let member = &mut self.crowd.members[who.0];
            if let Bound::Off(gate) = troupe.bound {
                member.exit = Some(if is_free_to_choose { own_gate } else { gate });
                member.errand =
                    goes_alone.then_some(Point::Y * if member.is_on() { at.y.midpoint(depth) } else { depth });
            }
            if goes_alone && !(member.is_on() && motion == Motion::Flee) {
                member.waits_until +=
                    Time::from_seconds(dice.between(0.0, spread * if member.is_on() { 0.4 } else { 1.3 }));
            }
        }
        if matches!(motion, Motion::Roam { .. }) && roll.behaviour.knot == 2 {
            self.pair_off(index, roll.behaviour.spacing);
        }
        if !matches!(troupe.bound, Bound::Places(_) | Bound::Off(_)) {
            let troupe = &mut self.crowd.troupes[index];
            troupe.dwell = troupe.dwell.max(8.0);
            troupe.next_change = now;
            self.arrive(index);
        }
    }

    /// Moves a journey on by a tick, and ends it if it is over.
    pub(super) fn press_on(&mut self, index: usize) {
        let (behaviour, members) = (self.behaviour(index), self.crowd.troupes[index].members.clone());
        if self.crowd.troupes[index].road.is_laid() {
            self.march_on(index);
        }
        let troupe = &self.crowd.troupes[index];
        let is_near = |who: &&PersonId| {
            self.mover(**who).at.distance(self.crowd.members[who.0].slot.at) < 1.2
                || self.crowd.members[who.0].is_in_place
        };
        let is_over = match (&troupe.bound, troupe.road.is_laid()) {
            _ if self.pursuers(index).is_some() && self.motion(index) == Motion::Flee => false,
            (Bound::Places(_), true) => troupe.road.is_travelled(),
            (Bound::Places(_), false) => members.iter().filter(is_near).count() * 10 >= members.len() * 9,
            _ => false,
        };
        let comes_again = self.motion(index) == Motion::Pass
            || (troupe.order.is_lasting && troupe.order.route == Route::Past && behaviour.draws < 1.0);
        if is_over {
            return self.take_up(index, &behaviour.then);
        }
        for who in members {
            if self.crowd.members[who.0].passage == Passage::Off && self.is_steered(who) {
                if comes_again { self.call_again(index, who) } else { self.dismiss(who) }
            }
        }
    }

    pub(super) fn aim_on_the_way(&mut self, index: usize, who: PersonId, motion: Motion) -> Aim {
        let (troupe, member, at) = (&self.crowd.troupes[index], &self.crowd.members[who.0], self.mover(who).at);
        if let Some(aim) = self.keep_rank(index, who) {
            return aim;
        }
        let speed = member.speed;
        if let Some(gate) = member.exit {
            return Aim::through(self.crowd.gates[gate].mouth(member.errand.unwrap_or(at).y), speed);
        }
        match (motion, &troupe.bound) {
            (Motion::Follow | Motion::Chase, Bound::Nowhere) => self.go_after(index, who, motion),
            (Motion::Flee, _) if self.pursuers(index).is_some() => self.evade(index, who),
            (Motion::Roam { linger }, &Bound::About(ground)) => self.roam(who, &ground, linger),
            (_, &Bound::About(ground)) => self.roam(who, &ground, 0.0),
            (Motion::Pass, _) => self.loiter(who),
            _ => Aim::at(member.slot.at, speed, Some(member.slot.facing)),
        }
    }

    /// Places for a troupe that stops where it is.
    pub(super) fn halt(&mut self, index: usize) -> Vec<Slot> {
        let here = self.middle_of(&self.crowd.troupes[index].members).unwrap_or(self.terrain.floor().centre);
        let wanted = Whereabouts::unnamed(Locus::At(here));
        let pitch = self.find_pitch(&wanted, &self.need(index, self.behaviour(index), 0));
        self.claim(index, &pitch, &wanted);
        pitch.slots
    }
}
