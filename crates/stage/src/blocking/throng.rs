//! A company that is too large for one stage picture. The rules heed only those who are near, and the rest stand in ranks.

use std::collections::HashSet;

use footlights_world::{Line, PersonId, Point, Stance};

use super::picture::DOOR_ROOM;
use crate::boards::Boards;

/// The most people that a rule takes account of. It keeps the cost of a line in step with the number on stage.
pub(super) const MOST_HEEDED: usize = 24;
/// Metres between neighbours in a rank, and between ranks.
const SPACING: Point = Point::new(0.95, 0.85);

impl Boards {
    /// Those of the others who are nearest to a point, in the order of the company.
    pub(super) fn neighbours(&self, than: PersonId, point: Point) -> Vec<(PersonId, Stance)> {
        nearest(self.others(than).collect(), |(_, stance)| stance.point().distance_squared(point))
    }

    /// The listeners whom a line may move or turn.
    pub(super) fn heeded_listeners(&self, line: &Line) -> Vec<PersonId> {
        let speaker = self.position(line.speakers[0]);
        let remoteness = |&who: &PersonId| {
            if line.to == Some(who) { 0.0 } else { self.position(who).distance_squared(speaker) }
        };
        nearest(self.listeners(line), remoteness)
    }

    /// The first free place in staggered ranks that open round the front of the stage, if there are so many on it.
    pub(super) fn spot_in_throng(&self, who: PersonId) -> Option<Point> {
        self.others(who).nth(MOST_HEEDED - 1)?;
        let floor = self.place_of(who).floor().shrunk(0.7);
        let (front, corner) = (floor.centre - Point::Y * floor.half.y * 0.3, floor.centre - floor.half);
        let stagger = |rank: i32| rank.rem_euclid(2) as f32 * 0.5;
        let point_of =
            |(file, rank): (i32, i32)| corner + Point::new(file as f32 + stagger(rank), rank as f32) * SPACING;
        let is_beside = |point: Point| {
            let share = (point - corner) / SPACING;
            let ranks = [share.y.floor(), share.y.ceil()].map(|rank| rank as i32);
            let files = move |rank| [0, 1].map(|next| ((share.x - stagger(rank)).floor() as i32 + next, rank));
            ranks.into_iter().flat_map(files).filter(move |&place| point_of(place).distance(point) < SPACING.y * 0.9)
        };
        let taken: HashSet<_> = self.others(who).flat_map(|(_, other)| is_beside(other.point())).collect();

        let counts = (floor.half * 2.0 / SPACING).as_ivec2();
        let places = (0..=counts.y).flat_map(|rank| (0..counts.x).map(move |file| (file, rank)));
        let mut free: Vec<_> = places.filter(|place| !taken.contains(place)).map(point_of).collect();
        // The floor below the company is the last to be filled, since whoever is there hides the rest.
        let remoteness = |point: &Point| point.distance(front) + (floor.centre.y - point.y).max(0.0) * 4.0;
        free.sort_by_cached_key(|point| remoteness(point).to_bits());
        let (scenery, doors) = (self.scenery_at(floor.centre), self.doorways().collect::<Vec<_>>());
        free.into_iter().find(|&point| {
            scenery.bare_gap(point) > self.body(who).radius() + 0.1
                && doors.iter().all(|door| door.distance(point) > DOOR_ROOM)
        })
    }
}

/// The least remote of some people, in the order that they had.
pub(super) fn nearest<T>(mut people: Vec<T>, remoteness: impl Fn(&T) -> f32) -> Vec<T> {
    if people.len() > MOST_HEEDED {
        let mut ranked: Vec<_> = people.iter().map(&remoteness).collect();
        let limit = *ranked.select_nth_unstable_by(MOST_HEEDED - 1, f32::total_cmp).1;
        people.retain(|person| remoteness(person) <= limit);
    }
    people
}
