//! Leads a troupe through a tick, and moves those that keep to their own ground.

use std::f32::consts::TAU;

use footlights_library::group::{Motion, Outlook};
use footlights_steering::Solid;
use footlights_steering::steerings::Triangle;
use footlights_world::{Doing, Facing, PersonId, Point, Route, Time};

use super::formation::Slot;
use super::gates::Passage;
use super::member::Aim;
use super::troupe::{Bound, Focus};
use super::{Marshal, SCENE_WAITS, STAND, TICK, middle};
use crate::boards::{Boards, cheapest};

/// A troupe has arrived when this share of it has.
const QUORUM: f32 = 0.85;
/// The seconds between one surge of a fight or a quarrel and the next.
const BOUT: f32 = 2.4;

impl Marshal<'_> {
    /// How a troupe moves. Any behaviour can be kept up on the way off.
    pub(super) fn motion(&self, index: usize) -> Motion {
        let (troupe, motion) = (&self.crowd.troupes[index], self.behaviour(index).motion);
        match motion {
            Motion::Travel if !troupe.road.is_laid() && self.breaks_for_the_train(index) => Motion::Stream,
            Motion::Follow if !matches!(troupe.focus, Focus::People(_)) => Motion::Travel,
            _ if !motion.travels() && matches!(troupe.order.route, Route::Off | Route::Past) => Motion::Stream,
            _ => motion,
        }
    }

    pub(super) fn lead(&mut self, index: usize) {
        let (now, motion) = (self.clock(), self.motion(index));
        self.crowd.troupes[index].looks_to = self.focus_of(index);
        match motion {
            Motion::Advance { every } => self.move_up(index, every),
            Motion::Tag => self.tag(index),
            _ if motion.travels() => self.press_on(index),
            _ => {}
        }
        let (motion, parts) = (self.motion(index), self.parts(index));
        for who in self.crowd.troupes[index].members.clone() {
            let member = &self.crowd.members[who.0];
            let (is_ready, part) = (now >= member.waits_until, &parts[usize::from(member.slot.is_passive)]);
            match member.passage {
                _ if !self.is_steered(who) => {}
                Passage::Due(gate) if is_ready && self.may_alight(gate) => self.admit(index, who, gate),
                Passage::Due(_) | Passage::Off => {}
                _ => {
                    let aim = is_ready.then(|| self.aim(index, who));
                    self.pursue(who, aim, part.posture);
                }
            }
        }
        if motion != Motion::Still || self.crowd.troupes[index].arrived.is_none() {
            self.stir();
        }
        self.take_stock(index, motion);
    }

    pub(super) fn aim(&mut self, index: usize, who: PersonId) -> Aim {
        match self.motion(index) {
            motion if motion.travels() => self.aim_on_the_way(index, who, motion),
            motion => self.aim_in_place(index, who, motion),
        }
    }

    /// Notes whether a troupe has arrived, and whether it has done.
    fn take_stock(&mut self, index: usize, motion: Motion) {
        let (now, behaviour, troupe) = (self.clock(), self.behaviour(index), &self.crowd.troupes[index]);
        let is_there = |who: &&PersonId| {
            let member = &self.crowd.members[who.0];
            (member.is_in_place && member.exit.is_none()) || member.passage == Passage::Off
        };
        let has_quorum =
            || troupe.members.iter().filter(is_there).count() as f32 >= troupe.members.len() as f32 * QUORUM;
        let is_due = !motion.travels() || matches!(troupe.bound, Bound::Off(_));
        if troupe.arrived.is_none() && ((is_due && has_quorum()) || now > troupe.start + SCENE_WAITS) {
            self.arrive(index);
        }
        let troupe = &self.crowd.troupes[index];
        let is_after = matches!(&troupe.order.doing, Doing::Together(ordered) if *ordered != troupe.behaviour);
        if troupe.until.is_some_and(|until| now >= until) {
            self.close_situation(index);
            self.crowd.troupes[index].until = None;
            if behaviour.brief {
                self.take_up(index, &behaviour.then);
            }
        } else if is_after && troupe.arrived.is_some() && !motion.travels() {
            // Named characters are their own masters again, once they have stopped.
            let is_done = |who: &PersonId| self.boards.scene.company[who.0].group.is_none() && self.is_at_rest(*who);
            let named: Vec<_> = troupe.members.iter().copied().filter(is_done).collect();
            self.close_situation(index);
            named.into_iter().for_each(|who| self.dismiss(who));
        }
    }

    pub(super) fn arrive(&mut self, index: usize) {
        let (now, is_brief) = (self.clock(), self.behaviour(index).brief);
        let troupe = &mut self.crowd.troupes[index];
        let ends = !troupe.order.is_lasting && (is_brief || matches!(troupe.order.doing, Doing::Severally(_)));
        (troupe.arrived, troupe.until) = (Some(now), ends.then(|| now + Time::from_seconds(troupe.dwell)));
    }

    fn is_at_rest(&self, who: PersonId) -> bool {
        self.crowd.members[who.0].is_in_place && self.crowd.members[who.0].trail.is_idle()
    }

    pub(super) fn focus_of(&self, index: usize) -> Point {
        let troupe = &self.crowd.troupes[index];
        let on_stage = || {
            let cast = (0..self.crowd.members.len()).map(PersonId).filter(|who| !self.boards.actors[who.0].is_in_crowd);
            let speaker = self.speaker().and_then(|who| self.place_of(who));
            speaker.or_else(|| middle(cast.filter_map(|who| self.place_of(who))))
        };
        let point = match &troupe.focus {
            Focus::Ground(solid) => Some(solid.centre),
            Focus::People(people) => self.middle_of(people),
            Focus::Stage if troupe.behaviour == STAND || self.behaviour(index).facing == Outlook::Focus => on_stage(),
            Focus::Stage => None,
        };
        point.unwrap_or(troupe.centre - Point::Y * (troupe.radius * 2.0 + 2.0))
    }

    fn aim_in_place(&mut self, index: usize, who: PersonId, motion: Motion) -> Aim {
        let (troupe, member) = (&self.crowd.troupes[index], &self.crowd.members[who.0]);
        let (slot, speed) = (member.slot, member.speed);
        let faces_focus = match self.behaviour(index).facing {
            Outlook::Focus => true,
            Outlook::Any => !slot.is_passive && !matches!(troupe.focus, Focus::Stage),
            Outlook::Formation | Outlook::Outward => false,
        };
        let facing =
            if faces_focus && slot.seat.is_none() { Facing::along(troupe.looks_to - slot.at) } else { slot.facing };
        let home = Aim::at(slot.at, speed, Some(facing));
        let Some(elapsed) = troupe.arrived.map(|arrived| (self.clock() - arrived).seconds()) else { return home };
        // Every knot has its own rhythm, and all of it is moved alike.
        let knot = troupe.dice.about("bout").number(slot.knot as u64);
        let mut bout = knot.number((elapsed / BOUT + knot.about("phase").share()) as u64);
        match motion {
            Motion::Shuttle if slot.is_passive => self.fetch_and_carry(index, who),
            _ if slot.is_passive => home,
            Motion::Shift => {
                let mut dice = knot.number(who.0 as u64);
                let mut dice = dice.number((elapsed / dice.between(2.5, 5.0) + dice.share()) as u64);
                let step = Point::from_angle(dice.between(0.0, TAU)) * 0.38;
                let turn = dice.between(-1.0, 1.0) * if faces_focus { 20.0 } else { 70.0 };
                Aim::at(slot.at + step, speed * 0.6, Some(facing.turned(turn)))
            }
            Motion::Wheel { spin, orbit } => {
                let at = |elapsed: f32| {
                    // They get under way over a second or so.
                    let seconds = elapsed.hypot(1.0) - 1.0;
                    let hub =
                        Point::from_angle(orbit / troupe.radius.max(1.5) * seconds).rotate(slot.hub - troupe.centre);
                    let spoke = slot.at - slot.hub;
                    (troupe.centre + hub, Point::from_angle(spin / spoke.length().max(0.2) * seconds).rotate(spoke))
                };
                let ((hub, spoke), next) = (at(elapsed), at(elapsed + TICK));
                // Round a ring, people half face the way that they are going.
                let facing = Facing::along(-spoke).turned(if spoke.length() > 0.6 {
                    (-50.0 * spin).clamp(-45.0, 45.0)
                } else {
                    0.0
                });
                Aim {
                    drift: Some((next.0 + next.1 - hub - spoke) / TICK),
                    ..Aim::at(hub + spoke, speed.max(spin + orbit + 0.5), Some(facing))
                }
            }
            Motion::Spar => {
                let (turn, shift) =
                    (Facing(bout.between(-45.0, 45.0)), Point::from_angle(bout.between(0.0, TAU)) * 0.3);
                Aim::at(slot.hub + shift + turn.rotate(slot.at - slot.hub), speed, Some(facing.turned(turn.0)))
            }
            Motion::Quarrel if troupe.members.len() == 3 => self.keep_triangle(index, who),
            Motion::Quarrel => Aim { to: slot.at + Point::X * bout.between(-0.4, 0.4), ..home },
            Motion::Tag => self.run_about(index, who),
            _ => home,
        }
    }

    /// Whoever has the floor bears down on the next, who keeps their distance, while the third hovers between them.
    fn keep_triangle(&mut self, index: usize, who: PersonId) -> Aim {
        let troupe = &self.crowd.troupes[index];
        let seat = |who: PersonId| troupe.members.iter().position(|&member| member == who).unwrap_or_default();
        let speaker = troupe.turns.first().and_then(|&(speaker, _)| speaker).map_or(0, seat);
        let others = [1, 2].map(|on| troupe.members[(seat(who) + on) % 3]);
        let [near, far] = others.map(|other| self.boards.talking_distance(who, other) / Boards::TALKING);
        let range = |scale: f32, least: f32, most: f32| least * scale..=most * scale;
        let triangle = match (seat(who) + 3 - speaker) % 3 {
            0 => Triangle {
                distances: [range(near, 0.8, 1.15), range(far, 1.1, 2.1)],
                angle: 45.0..=110.0,
                heading: 0.1,
            },
            1 => Triangle {
                distances: [range(near, 1.1, 2.1), range(far, 0.95, 1.4)],
                angle: 45.0..=110.0,
                heading: 0.9,
            },
            _ => {
                Triangle { distances: [range(near, 1.2, 1.9), range(far, 1.2, 1.9)], angle: 30.0..=60.0, heading: 0.5 }
            }
        };
        let (at, others) = (self.mover(who).at, others.map(|other| self.mover(other).at));
        let place = triangle.place(at, others);
        // A quarrel does not wander off its ground.
        let place = troupe.centre + (place - troupe.centre).clamp_length_max(troupe.radius + 0.6);
        Aim::at(place, self.crowd.members[who.0].speed * 0.7, Some(triangle.facing(at, others)))
    }

    fn move_up(&mut self, index: usize, every: f32) {
        let (now, troupe) = (self.clock(), &mut self.crowd.troupes[index]);
        let is_due = troupe.arrived.is_some() && now >= troupe.next_change && troupe.members.len() > 2;
        if is_due || troupe.arrived.is_none() {
            troupe.next_change = now + Time::from_seconds(every * troupe.dice.between(0.6, 1.2));
        }
        if is_due {
            let slots: Vec<_> = troupe.members.iter().map(|who| self.crowd.members[who.0].slot).collect();
            troupe.members.rotate_left(1);
            for (place, (who, slot)) in troupe.members.iter().zip(slots).enumerate() {
                let turn = (place + 1) % troupe.members.len();
                let member = &mut self.crowd.members[who.0];
                let wait = if turn == 0 { 0.0 } else { 0.7 + turn as f32 * 0.3 };
                // Someone who is still on their way to the back does not stop for it.
                member.waits_until =
                    if member.is_in_place { now + Time::from_seconds(wait.min(every * 0.55)) } else { now };
                member.slot = slot;
            }
        }
    }

    fn fetch_and_carry(&mut self, index: usize, who: PersonId) -> Aim {
        let (now, mut dice) = (self.clock(), self.luck(who, "fetching"));
        let worker = dice.pick(&self.crowd.troupes[index].members).map(|it| self.crowd.members[it.0].slot.at);
        let member = &mut self.crowd.members[who.0];
        if member.is_in_place {
            let beside = worker.map(|at| at.move_towards(member.slot.at, 0.9));
            member.errand = beside.filter(|_| member.errand.is_none());
            (member.is_in_place, member.waits_until) = (false, now + Time::from_seconds(dice.between(0.6, 1.6)));
        }
        Aim::at(member.errand.unwrap_or(member.slot.at), member.speed * 0.85, None)
    }

    /// Whoever is caught is "it", and must give the others a moment's start.
    fn tag(&mut self, index: usize) {
        let (now, troupe) = (self.clock(), &self.crowd.troupes[index]);
        let it = troupe.members[0];
        let is_caught = |&other: &PersonId| other != it && self.mover(other).at.distance(self.mover(it).at) < 0.75;
        if let Some(caught) = troupe.members.iter().position(is_caught).filter(|_| now >= troupe.next_change) {
            let troupe = &mut self.crowd.troupes[index];
            troupe.members.swap(0, caught);
            troupe.next_change = now + Time::millis(2600);
            self.crowd.members[troupe.members[0].0].waits_until = now + Time::millis(1100);
        }
    }

    fn run_about(&mut self, index: usize, who: PersonId) -> Aim {
        let (troupe, at, speed) = (&self.crowd.troupes[index], self.mover(who).at, self.crowd.members[who.0].speed);
        let it = self.mover(troupe.members[0]).at;
        if who == troupe.members[0] {
            let nearest =
                cheapest(troupe.members[1..].iter().map(|&other| self.mover(other).at), |there| there.distance(at));
            return nearest.map_or(Aim::at(at, speed, None), |there| Aim::through(there, speed * 1.1));
        }
        let (member, mut dice) = (&self.crowd.members[who.0], self.luck(who, "tag"));
        let haven = member.errand.unwrap_or(at);
        if haven.distance(it) < 2.2 || (member.is_in_place && dice.chance(TICK * 1.2)) {
            let ground = Solid::disc(troupe.centre, troupe.radius);
            self.crowd.members[who.0].errand = Some(self.refuge(at, it, &ground, dice));
        }
        Aim::at(self.crowd.members[who.0].errand.unwrap_or(at), speed, Some(Facing::along(it - at)))
    }

    /// Has a troupe go on to another behaviour: at the places that it was bound for, or else where it is.
    pub(super) fn take_up(&mut self, index: usize, name: &str) {
        let (had_travelled, members) = (self.motion(index).travels(), self.crowd.troupes[index].members.clone());
        for &who in &members {
            self.leave_off_skill(who);
            if self.library.behaviour.get(name).is_none_or(|next| next.feeling.is_none()) {
                self.record_feeling(who);
            }
            let member = &mut self.crowd.members[who.0];
            (member.errand, member.companion, member.is_in_place) = (None, None, false);
        }
        let troupe = &mut self.crowd.troupes[index];
        name.clone_into(&mut troupe.behaviour);
        troupe.road = Default::default();
        let slots: Vec<Slot> = match std::mem::take(&mut troupe.bound) {
            Bound::Places(slots) => slots,
            _ if had_travelled => self.halt(index),
            _ => return,
        };
        self.assign(index, &slots, 0);
    }
}
