//! Going from one spot to another by chance, alone or in couples.

use footlights_steering::{Solid, line};
use footlights_world::{Dice, PersonId, Point, Time};

use super::Marshal;
use super::formation::spiral;
use super::member::Aim;
use crate::boards::cheapest;

impl Marshal<'_> {
    pub(super) fn roam(&mut self, who: PersonId, ground: &Solid, linger: f32) -> Aim {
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

    /// Neighbours in the list walk together, the nearer the better they like each other.
    pub(super) fn pair_off(&mut self, index: usize, spacing: f32) {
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
            let apart = (spacing * self.boards.formality * (1.0 - fondness * if fondness > 0.0 { 0.45 } else { 1.1 }))
                .max(0.52);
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
    pub(super) fn standing_room(&self, point: Point) -> Point {
        let mut points = spiral(0.5, 0.0).take(600).map(|offset| point + offset);
        points.find(|&point| self.terrain.room(point) > 0.5).unwrap_or(point)
    }
}
