//! Troupes that go from one place to another.

use footlights_library::group::{Formation, Motion};
use footlights_steering::steerings::{along_wall, beat_within, place_by};
use footlights_steering::{Solid, line};
use footlights_world::{Dice, Facing, PersonId, Point, Relation, Route, Site, Time};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::formation::{Shape, Slot};
use super::gates::Passage;
use super::member::Aim;
use super::muster::Roll;
use super::siting::{Locus, Need, Whereabouts};
use super::troupe::{Bound, Focus, Troupe};
use super::{Marshal, TICK};
use crate::boards::cheapest;

/// How much road is kept laid ahead of a troupe that has no end to its journey.
const AHEAD: f32 = 4.0;
/// How near a chaser comes, and how near a threat must be for people to go on running from it.
const HEELS: f32 = 1.3;
/// The share of passers-by who halt on their way.
const LOITERERS: f32 = 0.3;

/// The path that a formation moves along. It runs straight on beyond either end.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Road {
    /// Each with how far along it is.
    points: Vec<(Point, f32)>,
    /// How far along the head of the formation is, and how far the formation trails behind that.
    gone: f32,
    depth: f32,
    /// Metres a second: at best, and at this tick.
    speed: f32,
    pace: f32,
}

impl Road {
    fn extend(&mut self, points: impl IntoIterator<Item = Point>) {
        for point in points {
            match self.points.last() {
                Some(&(last, _)) if last.distance(point) < 0.01 => {}
                last => self.points.push((point, last.map_or(0.0, |(last, along)| along + last.distance(point)))),
            }
        }
    }

    fn end(&self) -> (Point, f32) {
        self.points.last().copied().unwrap_or_default()
    }

    fn at(&self, along: f32) -> Point {
        if self.points.len() < 2 {
            return self.end().0 + Point::X * along;
        }
        let next = self.points.partition_point(|&(_, it)| it < along).clamp(1, self.points.len() - 1);
        let ((from, start), (to, end)) = (self.points[next - 1], self.points[next]);
        from.lerp(to, (along - start) / (end - start))
    }

    /// The way that it runs, taken over some paces so that ranks wheel at a corner.
    fn onward(&self, along: f32) -> Vec2 {
        (self.at(along + 1.2) - self.at(along - 1.2)).normalize_or(Vec2::X)
    }
}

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
        let gate = match (from.or(partner), to) {
            (Some(from), _) => self.gate_near(from),
            (None, Some(to)) if dice.chance(0.5) || route == Route::Past => self.gate_far_from(to),
            _ => by_chance,
        };
        let mut start = roll.from.as_ref().and_then(|from| from.name.clone());
        let is_new = troupe.cueing.is_opening && self.is_absent(&troupe.members);
        let is_discovered = is_new && matches!(route, Route::Within | Route::Off);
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
            .unwrap_or(self.crowd.gates[gate].mouth(from.or(to).unwrap_or(troupe.centre).y));
        let (bound, end) = self.bound_for(roll, here);
        self.crowd.troupes[index].bound = bound.clone();
        match (motion, bound) {
            (Motion::Travel | Motion::Patrol, _) | (_, Bound::Round(_)) => self.fall_in(index, here, from),
            (_, Bound::Places(slots)) => self.assign(index, &slots, 0),
            _ => {}
        }
        self.fit_out(roll, motion, partner);
        if is_discovered {
            self.discover_under_way(index);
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
                // Those who come on need go no further than their places.
                let from = Some(here).filter(|_| order.route != Route::On || then.formation == Formation::Column);
                let pitch = self.find_pitch(&wanted, &Need { from, ..self.need(index, then, 0) });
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
            (Some(partner), _) => Locus::By(partner, if motion == Motion::Follow { 0.8 } else { 3.0 }, None),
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
                _ if !road.points.is_empty() => self.station(index, who),
                (Bound::About(_), Some((other, apart))) => self.mover(other).at + Point::Y * apart,
                (Bound::About(ground), None) => self.open_spot(ground, self.luck(who, "abroad")),
                _ => continue,
            };
            self.crowd.throng.movers[who.0].at = if self.terrain.gap(at) > 0.25 { at } else { self.standing_room(at) };
        }
    }

    /// Lays the road of a troupe that keeps its formation, and gives each their rank on it.
    fn fall_in(&mut self, index: usize, here: Point, from: Option<Point>) {
        let (troupe, behaviour) = (&self.crowd.troupes[index], self.behaviour(index));
        let model = Shape { count: troupe.members.len(), ..self.need(index, behaviour, 0).shape };
        let model = model.lay(Point::ZERO, Facing::FRONT, |_| true);
        let (head, tail) =
            model.iter().fold((0.0f32, 0.0f32), |(head, tail), slot| (head.min(slot.at.y), tail.max(slot.at.y)));
        let is_coming_on = self.middle_of(&troupe.members).is_none();
        let speeds = troupe.members.iter().map(|who| self.crowd.members[who.0].speed);
        let speed = speeds.clone().fold(f32::MAX, f32::min).midpoint(speeds.sum::<f32>() / troupe.members.len() as f32);

        let mut road =
            Road { gone: if is_coming_on { 0.0 } else { -head }, depth: tail - head, speed, ..Road::default() };
        let by_way_of = from.filter(|from| !is_coming_on && from.distance(here) > tail - head + 4.0);
        let end = match troupe.bound {
            Bound::Off(gate) => Some(self.crowd.gates[gate].mouth(here.y)),
            Bound::Places(_) => Some(troupe.centre),
            _ => None,
        };
        road.extend([here]);
        for stop in by_way_of.map(|from| self.standing_room(from)).into_iter().chain(end) {
            road.extend(self.terrain.way(road.end().0, stop, 0.7));
        }
        self.crowd.troupes[index].road = road;
        self.lay_ahead(index);

        let road = &self.crowd.troupes[index].road;
        let station = |slot: &Slot| {
            let rank = Vec2::new(slot.at.x, slot.at.y - head);
            Slot {
                at: road.at(road.gone - rank.y) + road.onward(road.gone - rank.y).perp() * rank.x,
                hub: rank,
                ..*slot
            }
        };
        let stations: Vec<_> = model.iter().map(station).collect();
        self.assign(index, &stations, 0);
        for who in &self.crowd.troupes[index].members {
            let member = &mut self.crowd.members[who.0];
            member.rank = member.slot.hub;
        }
    }

    /// Keeps some road ahead of a troupe that goes on and on.
    fn lay_ahead(&mut self, index: usize) {
        let troupe = &mut self.crowd.troupes[index];
        let ((end, length), dice) = (troupe.road.end(), troupe.dice.number(troupe.road.points.len() as u64));
        let behind = end - troupe.road.onward(length) * 3.0;
        let next = match troupe.bound {
            _ if length > troupe.road.gone + AHEAD => return,
            Bound::About(ground) => self.refuge(end, behind, &ground, dice),
            Bound::Round(beat) => {
                let mut points = (1..12).map(|on| along_wall(end, &beat, on as f32 * 1.5));
                points
                    .find(|&point| self.terrain.room(point) > 0.7)
                    .unwrap_or_else(|| self.refuge(end, behind, self.terrain.floor(), dice))
            }
            _ => return,
        };
        self.crowd.troupes[index].road.extend(self.terrain.way(end, next, 0.6));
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

    /// Neighbours in the list walk together, the nearer the better they like each other.
    fn pair_off(&mut self, index: usize, spacing: f32) {
        let troupe = &self.crowd.troupes[index];
        let mood = troupe
            .order
            .manner
            .feeling
            .as_ref()
            .and_then(|it| self.library.feeling.get(it))
            .map_or(0.0, |it| it.pad[0]);
        for (knot, &[one, other]) in troupe.members.as_chunks().0.iter().enumerate() {
            let fondness = (self.boards.rapport(one, other) + mood).clamp(-1.0, 1.0);
            let apart =
                (spacing * self.boards.formality * (1.0 - fondness * if fondness > 0.0 { 0.3 } else { 1.1 })).max(0.52);
            let waits_until = self.crowd.members[one.0].waits_until;
            for (who, companion) in [(one, other), (other, one)] {
                let member = &mut self.crowd.members[who.0];
                (member.companion, member.waits_until, member.slot.knot) =
                    (Some((companion, apart)), waits_until, knot);
                member.slot.is_passive = false;
                self.crowd.throng.movers[who.0].party = Some(one.0 as u32);
            }
        }
    }

    /// Moves a journey on by a tick, and ends it if it is over.
    pub(super) fn press_on(&mut self, index: usize) {
        let (behaviour, members) = (self.behaviour(index), self.crowd.troupes[index].members.clone());
        if !self.crowd.troupes[index].road.points.is_empty() {
            self.lay_ahead(index);
            let on = members.iter().filter(|who| self.crowd.members[who.0].passage == Passage::On);
            let lag = super::middle(on.map(|&who| Point::X * self.station(index, who).distance(self.mover(who).at)));
            let road = &mut self.crowd.troupes[index].road;
            // The head waits for stragglers, though never for good.
            let wanted = road.speed * (1.3 - lag.map_or(0.0, |lag| lag.x) / 1.6).clamp(0.2, 1.0);
            road.pace += (wanted - road.pace) * 0.2;
            road.gone += road.pace * TICK;
        }
        let troupe = &self.crowd.troupes[index];
        let is_near = |who: &&PersonId| {
            self.mover(**who).at.distance(self.crowd.members[who.0].slot.at) < 1.2
                || self.crowd.members[who.0].is_in_place
        };
        let is_over = match (&troupe.bound, troupe.road.points.is_empty()) {
            _ if self.pursuers(index).is_some() && self.motion(index) == Motion::Flee => false,
            (Bound::Places(_), false) => troupe.road.gone - troupe.road.depth / 2.0 > troupe.road.end().1 - 1.5,
            (Bound::Places(_), true) => members.iter().filter(is_near).count() * 10 >= members.len() * 9,
            _ => false,
        };
        let comes_again =
            self.motion(index) == Motion::Pass || (troupe.order.is_lasting && troupe.order.route == Route::Past);
        if is_over {
            return self.take_up(index, &behaviour.then);
        }
        for who in members {
            if self.crowd.members[who.0].passage == Passage::Off && self.is_steered(who) {
                if comes_again { self.call_again(index, who) } else { self.dismiss(who) }
            }
        }
    }

    /// Has someone who has gone off come on again after a while, as if they were someone else.
    fn call_again(&mut self, index: usize, who: PersonId) {
        let (mut dice, count) = (self.luck(who, "again"), self.crowd.gates.len());
        let exit = match self.crowd.troupes[index].bound {
            Bound::Off(gate) => gate,
            _ => dice.bits() as usize % count,
        };
        let gate = (exit + 1 + dice.bits() as usize % (count - 1).max(1)) % count;
        let (depth, due) = (self.any_depth(dice.share()), self.clock() + Time::from_seconds(dice.between(1.0, 5.0)));
        let member = &mut self.crowd.members[who.0];
        (member.passage, member.exit, member.errand, member.waits_until) =
            (Passage::Due(gate), Some(exit), Some(Point::Y * depth), due);
        member.rank.y = self.crowd.troupes[index].road.gone + dice.between(0.0, 4.0);
        if self.motion(index) == Motion::Pass {
            self.plan_crossing(who, exit, dice);
        }
        if self.crowd.troupes[index].arrived.is_none() {
            self.arrive(index);
        }
    }

    /// Sends a passer-by to a gate, perhaps with a halt on the way.
    pub(super) fn plan_crossing(&mut self, who: PersonId, exit: usize, mut dice: Dice) {
        let halt = dice.chance(LOITERERS).then(|| self.open_spot(self.terrain.floor(), dice.about("halt")));
        let depth = self.any_depth(dice.share());
        let member = &mut self.crowd.members[who.0];
        (member.exit, member.errand) = (halt.is_none().then_some(exit), halt.or(Some(Point::Y * depth)));
    }

    /// Brings on someone who is due, if their troupe is ready for them.
    pub(super) fn admit(&mut self, index: usize, who: PersonId, gate: usize) {
        let (road, member) = (&self.crowd.troupes[index].road, &self.crowd.members[who.0]);
        let is_on_the_road = !road.points.is_empty() && self.motion(index).travels();
        let head_start = if self.crowd.gates[gate].door.is_some() { 3.0 } else { 0.0 };
        let wanted = match self.motion(index) {
            _ if is_on_the_road && road.gone + head_start < member.rank.y => return,
            _ if is_on_the_road => self.station(index, who),
            Motion::Still => member.slot.at + Point::Y * self.luck(who, "lane").between(-1.5, 1.5),
            _ => self.lane_for(index, who),
        };
        self.come_on(who, gate, wanted, if is_on_the_road { road.pace } else { member.speed });
    }

    fn lane_for(&self, index: usize, who: PersonId) -> Point {
        let (member, mut dice) = (&self.crowd.members[who.0], self.luck(who, "lane"));
        let with = member.companion.and_then(|(other, apart)| {
            Some(self.place_of(other)? + Point::Y * (apart + 0.2) * if dice.chance(0.5) { 1.0 } else { -1.0 })
        });
        let quarry = matches!(self.crowd.troupes[index].focus, Focus::People(_))
            .then(|| self.crowd.troupes[index].looks_to + Point::Y * dice.between(-2.5, 2.5));
        with.or(quarry).unwrap_or(Point::Y * self.any_depth(dice.share()))
    }

    fn any_depth(&self, share: f32) -> f32 {
        let floor = self.boards.scene.set.places[0].floor();
        floor.centre.y + floor.half.y * (share * 2.0 - 1.0) * 0.85
    }

    /// Someone's place on their troupe's road. Ranks close up where the way is narrow.
    fn station(&self, index: usize, who: PersonId) -> Point {
        let (road, rank) = (&self.crowd.troupes[index].road, self.crowd.members[who.0].rank);
        let (middle, left) = (road.at(road.gone - rank.y), road.onward(road.gone - rank.y).perp());
        let mut places = [1.0, 0.65, 0.3].into_iter().map(|share| middle + left * rank.x * share);
        places.find(|&place| self.terrain.gap(place) > 0.3).unwrap_or(middle)
    }

    pub(super) fn aim_on_the_way(&mut self, index: usize, who: PersonId, motion: Motion) -> Aim {
        let (troupe, member, at) = (&self.crowd.troupes[index], &self.crowd.members[who.0], self.mover(who).at);
        let (road, speed) = (&troupe.road, member.speed);
        let along = road.gone - member.rank.y;
        if !road.points.is_empty() && (member.exit.is_none() || along < road.end().1 - 1.5) {
            let drift = Some(road.onward(along) * road.pace);
            return Aim {
                drift,
                ..Aim::at(self.station(index, who), road.speed * 1.35, Some(Facing::along(road.onward(along))))
            };
        }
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

    fn roam(&mut self, who: PersonId, ground: &Solid, linger: f32) -> Aim {
        let (member, at, mut dice) = (&self.crowd.members[who.0], self.mover(who).at, self.luck(who, "roaming"));
        let companion = member.companion.filter(|(other, _)| self.crowd.members[other.0].troupe == member.troupe);
        let decides = companion.is_none_or(|(other, _)| who < other);
        if decides && member.errand.is_none_or(|errand| member.has_reached(errand)) {
            let pause = if member.errand.is_some() { linger * dice.between(0.4, 1.6) } else { 0.0 };
            let behind = at - member.facing.direction() * 2.0;
            // A wanderer goes only a little way at a time, and anywhere. A couple keep going.
            let patch = if companion.is_some() || linger == 0.0 {
                *ground
            } else {
                Solid::disc(at.move_towards(ground.centre, ground.distance(at).max(0.0) + 1.0), 4.5)
            };
            let (to, waits_until) = (
                if linger > 2.0 || member.errand.is_none() {
                    self.open_spot(&patch, dice)
                } else {
                    self.refuge(at, behind, &patch, dice)
                },
                self.clock() + Time::from_seconds(pause),
            );
            let beside = companion.map(|(other, apart)| {
                let left = (to - at).normalize_or_zero().perp();
                (other, to + left * apart.copysign(left.dot(self.mover(other).at - at)))
            });
            for (who, to) in beside.into_iter().chain([(who, to)]) {
                let member = &mut self.crowd.members[who.0];
                (member.errand, member.waits_until) = (Some(to), waits_until);
            }
            if pause > 0.0 {
                return Aim::at(at, 1.0, None);
            }
        }
        let member = &self.crowd.members[who.0];
        let speed = companion.map_or(member.speed, |(other, _)| member.speed.min(self.crowd.members[other.0].speed));
        Aim::at(member.errand.unwrap_or(at), speed, None)
    }

    /// A passer-by goes to their halt, stays a while, and leaves.
    fn loiter(&mut self, who: PersonId) -> Aim {
        let (at, mut dice) = (self.mover(who).at, self.luck(who, "loitering"));
        let leaves_at = self.clock() + Time::from_seconds(dice.between(4.0, 16.0));
        let (exit, member) = (dice.bits() as usize % self.crowd.gates.len(), &mut self.crowd.members[who.0]);
        let aim = Aim::at(member.errand.unwrap_or(at), member.speed, None);
        if member.is_in_place {
            (member.exit, member.waits_until) = (Some(exit), leaves_at);
        }
        aim
    }

    /// Leader following. A chaser's leader is the nearest of the quarry; a follower's is the one in front.
    fn go_after(&mut self, index: usize, who: PersonId, motion: Motion) -> Aim {
        let (troupe, at, speed) = (&self.crowd.troupes[index], self.mover(who).at, self.crowd.members[who.0].speed);
        let Focus::People(quarry) = &troupe.focus else {
            return Aim::at(
                at.move_towards(troupe.looks_to, (at.distance(troupe.looks_to) - 2.0).max(0.0)),
                speed,
                None,
            );
        };
        let files = troupe.members.len().div_ceil(12);
        let rank = troupe.members.iter().position(|&it| it == who).filter(|_| motion == Motion::Follow);
        let in_front = rank
            .and_then(|rank| rank.checked_sub(files))
            .map(|rank| troupe.members[rank])
            .filter(|&it| self.mover(it).is_present);
        let nearest = cheapest(quarry.iter().copied().filter(|&it| self.mover(it).is_present), |&it| {
            self.mover(it).at.distance(at)
        });
        let Some(leader) = in_front.or(nearest) else {
            // They have gone, and so do those who were after them.
            let left_by =
                quarry.iter().filter(|&&it| self.is_absent(&[it])).find_map(|it| self.boards.actors[it.0].wings);
            let exit = left_by.map(|point| self.gate_near(point));
            self.crowd.members[who.0].exit = exit;
            return Aim::at(at, speed, None);
        };
        let (ahead, angle) = (self.mover(leader), troupe.order.angle.filter(|_| in_front.is_none()));
        let usual = if motion == Motion::Chase {
            HEELS
        } else {
            self.behaviour(index).spacing * self.boards.talking_distance(who, leader) / 1.4
        };
        let distance = troupe.order.distance.filter(|_| in_front.is_none()).unwrap_or(usual).max(0.55);
        let to = match angle {
            Some(angle) => place_by(ahead.at, self.crowd.members[leader.0].facing, distance, angle),
            None => ahead.at.move_towards(at, distance),
        };
        let facing = angle.map_or(Facing::along(ahead.at - at), |_| self.crowd.members[leader.0].facing);
        let speed = if motion == Motion::Chase { speed * 0.9 } else { speed.max(ahead.velocity.length()) * 1.3 };
        Aim { drift: (ahead.velocity.length() > 0.2).then_some(ahead.velocity), ..Aim::at(to, speed, Some(facing)) }
    }

    /// The troupe that is chasing this one.
    fn pursuers(&self, index: usize) -> Option<usize> {
        let first = self.crowd.troupes[index].members.first()?;
        let is_after_it = |other: &Troupe| {
            !other.members.is_empty() && matches!(&other.focus, Focus::People(it) if it.contains(first))
        };
        (0..self.crowd.troupes.len()).find(|&other| self.is_pursuing(other) && is_after_it(&self.crowd.troupes[other]))
    }

    fn evade(&mut self, index: usize, who: PersonId) -> Aim {
        let (at, member) = (self.mover(who).at, &self.crowd.members[who.0]);
        let chasers = self.pursuers(index).map_or(&[][..], |it| &self.crowd.troupes[it].members);
        let threat = cheapest(chasers.iter().filter_map(|&it| self.place_of(it)), |it| it.distance(at)).unwrap_or(at);
        if member.errand.is_none_or(|haven| haven.distance(at) < 2.0) {
            self.crowd.members[who.0].errand =
                Some(self.refuge(at, threat, self.terrain.floor(), self.luck(who, "evading")));
        }
        let member = &self.crowd.members[who.0];
        Aim::through(member.errand.unwrap_or(at), member.speed)
    }

    /// A spot of some ground that is well away from a threat, and can be reached without passing it.
    pub(super) fn refuge(&self, at: Point, threat: Point, ground: &Solid, dice: Dice) -> Point {
        let spots = (0..7).map(|attempt| self.open_spot(ground, dice.number(attempt)));
        let risk = |&spot: &Point| {
            -spot.distance(at).min(14.0) - 3.0 * line::nearest_on(at, spot, threat).distance(threat).min(3.0)
        };
        cheapest(spots, risk).unwrap_or(at)
    }

    /// A spot by chance that has room, and is no group's.
    pub(super) fn open_spot(&self, ground: &Solid, mut dice: Dice) -> Point {
        let reach = ground.circumradius();
        let mut spots =
            (0..40).map(|_| ground.centre + Point::new(dice.between(-reach, reach), dice.between(-reach, reach)));
        let is_taken = |spot: Point| {
            let claims =
                self.crowd.troupes.iter().filter_map(|it| it.claim).filter(|claim| claim.centre != ground.centre);
            claims.chain(self.crowd.shunned.iter().copied()).any(|claim| claim.distance(spot) < 0.7)
        };
        let found = spots.find(|&spot| ground.distance(spot) < 0.0 && self.terrain.room(spot) > 0.7 && !is_taken(spot));
        found.unwrap_or_else(|| self.standing_room(ground.centre))
    }

    /// The nearest point that can be stood on.
    fn standing_room(&self, point: Point) -> Point {
        let mut points = super::formation::spiral(0.5, 0.0).take(600).map(|offset| point + offset);
        points.find(|&point| self.terrain.room(point) > 0.5).unwrap_or(point)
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
