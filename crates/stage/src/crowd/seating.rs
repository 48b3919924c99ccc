//! Seats for a group that is told to sit.

use footlights_world::{PersonId, Point, Posture, ThingId};

use super::Marshal;
use super::formation::Slot;
use crate::operations::before_seat;

/// Out of doors, nobody goes further than this for a seat when they could sit on the ground.
const WORTH_THE_WALK: f32 = 5.0;

impl Marshal<'_> {
    /// Gives as many of some places as it can to free seats, nearest to a point first. The rest stay on the ground.
    pub(super) fn find_seats(&self, index: usize, near: Point, slots: &mut [Slot]) {
        let is_other = |who: &PersonId| self.crowd.members[who.0].troupe != Some(index);
        let others: Vec<_> = (0..self.crowd.members.len()).map(PersonId).filter(is_other).collect();
        let is_taken = |seat: (ThingId, usize), hips: Point| {
            others.iter().any(|&who| match (&self.crowd.members[who.0], self.boards.stance(who)) {
                (member, _) if member.troupe.is_some() => member.slot.seat == Some(seat),
                (_, Some(stance)) => stance.posture != Posture::Standing && stance.point().distance(hips) < 0.5,
                (_, None) => false,
            })
        };
        let range = if self.boards.scene.set.places[0].walled { f32::MAX } else { WORTH_THE_WALK };
        let seats = self
            .boards
            .things()
            .flat_map(|(id, thing)| thing.seats.iter().enumerate().map(move |seat| (id, thing, seat)));
        let seats = seats.filter(|&(id, thing, (nth, seat))| !is_taken((id, nth), thing.spot(seat.offset).truncate()));
        let seats = seats.map(|(id, thing, (nth, seat))| {
            let at = before_seat(thing, seat);
            Slot { at, facing: thing.facing, hub: at, seat: Some((id, nth)), ..Slot::default() }
        });
        let mut seats: Vec<_> =
            seats.filter(|seat| seat.at.distance(near) < range && self.terrain.gap(seat.at) > 0.1).collect();
        seats.sort_by(|one, other| one.at.distance(near).total_cmp(&other.at.distance(near)));
        slots.iter_mut().rev().zip(seats).for_each(|(slot, seat)| *slot = seat);
    }
}
