//! Finds or makes the room that a body needs, on a floor that may be crowded.

use footlights_steering::{Solid, line};
use footlights_world::{Facing, PersonId, Point, Posture, Stance};

use super::before_seat;
use super::walking::Route;
use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};

/// People can brush past each other with only this share of a body's radius to spare.
const SIDEWAYS: f32 = 0.85;
/// How far from a point room is looked for, nearest first.
const RANGES: [f32; 10] = [0.15, 0.3, 0.45, 0.6, 0.8, 1.0, 1.3, 1.7, 2.2, 3.0];

impl Boards {
    /// Whether someone would step aside for a walker who had no other way. Even a player is shouldered out of a doorway.
    pub fn would_make_way(&self, who: PersonId) -> bool {
        self.is_standing(who) && self.actors[who.0].hold.is_none()
    }

    /// Whether someone who will not step aside comes within a share of a walker's radius of a point.
    pub(super) fn is_barred(&self, who: PersonId, point: Point, share: f32) -> bool {
        let mut fixed = self.others(who).filter(|&(other, _)| !self.would_make_way(other));
        fixed.any(|(other, stance)| {
            Solid::person(&stance, self.body(other)).distance(point) < self.body(who).radius() * share
        })
    }

    /// Has those who are standing on a line of floor step off it.
    pub(super) fn have_way_made(&mut self, way: &[Point], job: &Job) -> Result<(), Hitch> {
        // In a crush, one may have to move before another can.
        loop {
            let mut blockers = self.standing_on(way, job.actor).filter(|&other| self.would_make_way(other));
            let aside = blockers.find_map(|other| Some((other, self.way_aside(other, way, job.actor)?)));
            drop(blockers);
            let Some((other, route)) = aside else { return Ok(()) };
            let mut theirs = job.errand(other, format!("{} makes way for {}.", self.name(other), self.name(job.actor)));
            let step = self.fit_walk("walk", route, None, &mut theirs)?;
            self.record(step);
        }
    }

    /// Those whom someone could not follow a line without touching.
    fn standing_on(&self, way: &[Point], who: PersonId) -> impl Iterator<Item = PersonId> {
        let is_on_it = move |(other, stance): &(PersonId, Stance)| {
            line::distance(way, stance.point()) < self.body(*other).radius() + self.body(who).radius() * SIDEWAYS
        };
        self.others(who).filter(is_on_it).map(|(other, _)| other)
    }

    /// The shortest move that takes someone off another's way, and troubles nobody else.
    fn way_aside(&self, who: PersonId, way: &[Point], walker: PersonId) -> Option<Route> {
        let (stance, obstacles) = (self.stance(who)?, self.obstacles(who));
        let berth = obstacles.radius + self.body(walker).radius() + 0.18;
        let free = around(stance.point())
            .filter(|&point| line::distance(way, point) > berth && obstacles.gap(point) > obstacles.radius);
        let mut paths = free.take(12).map(|point| obstacles.path(stance.point(), point));
        let room = obstacles.passing_gap(stance.point()).min(obstacles.radius * SIDEWAYS) - 0.02;
        let points =
            paths.find(|path| line::divide(path, 0.1).iter().all(|&point| obstacles.passing_gap(point) > room))?;
        Some(Route { points, facing: stance.facing, leaves: false })
    }

    /// The point itself if someone can stand there, however close to things, or else the nearest where they can.
    pub(super) fn footing_near(&self, who: PersonId, wanted: Point) -> Point {
        let obstacles = self.obstacles(who);
        if obstacles.bare_gap(wanted) > 0.1 && !self.is_barred(who, wanted, 0.4) {
            return wanted;
        }
        around(wanted).find(|&point| obstacles.gap(point) > obstacles.radius).unwrap_or(wanted)
    }

    /// The nearest that someone can take a posture on the floor to where they want to, facing one of some ways.
    pub(super) fn room_for(&self, who: PersonId, posture: Posture, wanted: Point, facings: &[Facing]) -> Stance {
        let obstacles = self.obstacles(who);
        let doors = self.thresholds();
        let seats =
            self.things().flat_map(|(_, thing)| thing.seats.iter().map(|seat| (before_seat(thing, seat), 0.45)));
        // Someone who falls may be there for the rest of the scene, and nobody should have to step over them.
        let keep_clear: Vec<_> = doors.chain(seats).filter(|_| matches!(posture, Posture::Lying { .. })).collect();
        let cost = |stance: &Stance| {
            let body = Solid::person(stance, self.body(who));
            let lacking = |&point: &Point| (obstacles.radius * SIDEWAYS - obstacles.gap(point)).max(0.0);
            body.outline(0.25).iter().map(lacking).sum::<f32>() * 60.0
                + keep_clear.iter().map(|&(spot, room)| (room - body.distance(spot)).max(0.0)).sum::<f32>() * 4.0
                + stance.point().distance(wanted)
                + facings.iter().position(|&facing| facing == stance.facing).unwrap_or_default() as f32 * 0.1
        };
        let at =
            |point: Point| facings.iter().map(move |&facing| Stance { facing, posture, ..self.standing_at(point) });
        let stays = cheapest(at(wanted), cost).unwrap_or_default();
        let worth_going = cost(&stays);
        let nearer = around(wanted).take_while(|point| point.distance(wanted) < worth_going);
        cheapest([stays].into_iter().chain(nearer.flat_map(at)), cost).unwrap_or(stays)
    }
}

/// Points all round a centre, the nearest first.
fn around(centre: Point) -> impl Iterator<Item = Point> {
    let ring = move |range: f32| (0..16).map(move |turn| centre + Facing(turn as f32 * 22.5).direction() * range);
    RANGES.into_iter().flat_map(ring)
}
