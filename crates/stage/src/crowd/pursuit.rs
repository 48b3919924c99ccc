//! Those whose way depends on others: followers, chasers and their quarry.

use footlights_library::group::Motion;
use footlights_steering::steerings::place_by;
use footlights_world::{Facing, PersonId, Point};

use super::Marshal;
use super::member::Aim;
use super::troupe::{Bound, Focus, Troupe};
use crate::boards::{Boards, cheapest};

/// How near a chaser comes.
const HEELS: f32 = 1.3;

impl Marshal<'_> {
    /// Leader following. A chaser's leader is the nearest of the quarry; a follower's is the one in front.
    pub(super) fn go_after(&mut self, index: usize, who: PersonId, motion: Motion) -> Aim {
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
        // Each of a pack has their own favourites among the quarry, and their own side to come at them from.
        let whim = troupe.dice.number(who.0 as u64);
        let nearest = cheapest(quarry.iter().copied().filter(|&it| self.mover(it).is_present), |&it| {
            self.mover(it).at.distance(at) * (1.0 + whim.number(it.0 as u64).share())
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
            self.behaviour(index).spacing * self.boards.talking_distance(who, leader) / Boards::TALKING
        };
        let distance = troupe.order.distance.filter(|_| in_front.is_none()).unwrap_or(usual).max(0.55);
        let to = match angle {
            Some(angle) => place_by(ahead.at, self.crowd.members[leader.0].facing, distance, angle),
            None if motion == Motion::Chase => {
                let side = ahead.velocity.normalize_or_zero().perp() * whim.about("side").between(-1.0, 1.0);
                ahead.at.move_towards(at, distance) + side * (at.distance(ahead.at) * 0.45).min(2.5)
            }
            None => ahead.at.move_towards(at, distance),
        };
        let facing = angle.map_or(Facing::along(ahead.at - at), |_| self.crowd.members[leader.0].facing);
        let pace = nearest.map_or(0.0, |it| self.mover(it).velocity.length());
        let speed = if motion == Motion::Chase { speed * 0.9 } else { speed.max(pace) * 1.3 };
        // A file would lash like a whip if each copied every swerve of the one in front.
        let onward = (ahead.at - at).normalize_or_zero();
        let drift = in_front.map_or(ahead.velocity, |_| onward * ahead.velocity.dot(onward).clamp(0.0, speed) * 0.7);
        Aim { drift: (drift.length() > 0.2).then_some(drift), ..Aim::at(to, speed, Some(facing)) }
    }

    /// Orders followers by how near they are, so that nobody has to overtake to get into the file.
    pub(super) fn line_up_behind(&mut self, index: usize, leader: Point) {
        let mut members = self.crowd.troupes[index].members.clone();
        let distance = |who: &PersonId| self.place_of(*who).map_or(f32::MAX, |at| at.distance(leader));
        members.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        self.crowd.troupes[index].members = members;
    }

    /// The way back along the course of people who are going somewhere.
    pub(super) fn wake_of(&self, focus: &Focus) -> Option<Facing> {
        let Focus::People(people) = focus else { return None };
        let theirs = &self.crowd.troupes[self.crowd.members[people.first()?.0].troupe?];
        let is_going = matches!(theirs.bound, Bound::Off(_) | Bound::Places(_));
        Some(Facing::along(self.middle_of(people).filter(|_| is_going)? - theirs.centre))
    }

    /// The troupe that is chasing this one.
    pub(super) fn pursuers(&self, index: usize) -> Option<usize> {
        let first = self.crowd.troupes[index].members.first()?;
        let is_after_it = |other: &Troupe| {
            !other.members.is_empty() && matches!(&other.focus, Focus::People(it) if it.contains(first))
        };
        (0..self.crowd.troupes.len())
            .find(|&other| self.motion(other) == Motion::Chase && is_after_it(&self.crowd.troupes[other]))
    }

    pub(super) fn evade(&mut self, index: usize, who: PersonId) -> Aim {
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
}
