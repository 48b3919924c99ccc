//! People who come on one by one, and those who cross the scene again and again.

use footlights_library::group::Motion;
use footlights_world::{Dice, PersonId, Point, Time};

use super::Marshal;
use super::gates::Passage;
use super::member::Aim;
use super::troupe::{Bound, Focus};

/// The share of passers-by who halt on their way.
const LOITERERS: f32 = 0.3;

impl Marshal<'_> {
    /// Brings on someone who is due, if their troupe is ready for them.
    pub(super) fn admit(&mut self, index: usize, who: PersonId, gate: usize) {
        let (road, member) = (&self.crowd.troupes[index].road, &self.crowd.members[who.0]);
        let is_on_the_road = road.is_laid() && self.motion(index).travels();
        let head_start = if self.crowd.gates[gate].door.is_some() { 3.0 } else { 0.0 };
        let wanted = match self.motion(index) {
            _ if is_on_the_road && road.gone + head_start < member.rank.y => return,
            _ if is_on_the_road => self.station(index, who),
            Motion::Still => member.slot.at + Point::Y * self.luck(who, "lane").between(-1.5, 1.5),
            _ => self.lane_for(index, who),
        };
        self.come_on(who, gate, wanted, if is_on_the_road { road.pace } else { member.speed });
    }

    pub(super) fn lane_for(&self, index: usize, who: PersonId) -> Point {
        let (member, mut dice) = (&self.crowd.members[who.0], self.luck(who, "lane"));
        let with = member.companion.and_then(|(other, apart)| {
            Some(self.place_of(other)? + Point::Y * (apart + 0.2) * if dice.chance(0.5) { 1.0 } else { -1.0 })
        });
        let quarry = matches!(self.crowd.troupes[index].focus, Focus::People(_))
            .then(|| self.crowd.troupes[index].looks_to + Point::Y * dice.between(-2.5, 2.5));
        with.or(quarry).unwrap_or(Point::Y * self.any_depth(dice.share()))
    }

    /// Has someone who has gone off come on again after a while, as if they were someone else.
    pub(super) fn call_again(&mut self, index: usize, who: PersonId) {
        let (mut dice, count) = (self.luck(who, "again"), self.ways_off());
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

    /// A passer-by goes to their halt, stays a while, and leaves.
    pub(super) fn loiter(&mut self, who: PersonId) -> Aim {
        let (at, mut dice) = (self.mover(who).at, self.luck(who, "loitering"));
        let leaves_at = self.clock() + Time::from_seconds(dice.between(4.0, 16.0));
        let (exit, member) = (dice.bits() as usize % self.ways_off(), &mut self.crowd.members[who.0]);
        let aim = Aim::at(member.errand.unwrap_or(at), member.speed, None);
        if member.is_in_place {
            (member.exit, member.waits_until) = (Some(exit), leaves_at);
        }
        aim
    }

    pub(super) fn any_depth(&self, share: f32) -> f32 {
        let floor = self.boards.scene.set.places[0].floor();
        floor.centre.y + floor.half.y * (share * 2.0 - 1.0) * 0.85
    }
}
