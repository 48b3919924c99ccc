//! The ways on and off that a crowd can use, and its members' passage through them.

use footlights_library::action::Kind;
use footlights_steering::{Mover, Solid, Terrain};
use footlights_world::{Cause, Facing, PersonId, Point, Posture, ThingId, Time};
use serde::{Deserialize, Serialize};

use super::Marshal;
use super::member::Aim;
use crate::boards::{Boards, cheapest};
use crate::interpret::Job;
use crate::operations::Entrance;

/// How near a point of the way through a door someone must come to have passed it.
const PASSED: f32 = 0.42;
/// Walls are this thick, so that a press of people cannot force anyone through one.
const WALL: f32 = 0.06;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Gate {
    pub door: Option<ThingId>,
    /// From out of sight to just inside.
    way: Vec<Point>,
    /// For the wings, which are open from front to back, the least and the most depth to use them at.
    lanes: Option<[f32; 2]>,
    /// For the door of a train, when it opens. Those come after all the other gates.
    pub opens: Option<Time>,
}

/// Where a member is, between one side of the scene and the other.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Passage {
    #[default]
    Off,
    /// They come on by a gate as soon as their troupe is ready for them, and there is room.
    Due(usize),
    /// What is left of the way through a door, from the last point to the next.
    Coming(Vec<Point>),
    On,
    Going(Vec<Point>),
}

impl Gate {
    pub fn all(boards: &Boards) -> Vec<Self> {
        let floor = boards.scene.set.places[0].floor();
        let gate = |entrance: Entrance| match entrance.door {
            Some(door) => Self { door: Some(door), way: entrance.way, lanes: None, opens: None },
            None => {
                // A wide place is seen from further off, and so is more of what lies beyond it.
                let (edge, depth) = (entrance.threshold, (floor.half.y - 0.6).max(0.0));
                let beyond = (floor.half.x * 0.3).clamp(2.2, 5.0) * (edge.x - floor.centre.x).signum();
                let lanes = Some([floor.centre.y - depth, floor.centre.y + depth]);
                Self { door: None, way: vec![edge + Point::X * beyond, edge], lanes, opens: None }
            }
        };
        boards.entrances(&boards.scene.set.places[0]).into_iter().map(gate).collect()
    }

    pub fn of_train(way: Vec<Point>, opens: Time) -> Self {
        Self { door: None, way, lanes: None, opens: Some(opens) }
    }

    /// The way that someone sets off who comes on by it.
    pub fn inward(&self) -> Point {
        (self.way[1] - self.way[0]).normalize_or_zero()
    }

    pub fn inside(&self) -> Point {
        self.way[self.way.len() - 1]
    }

    /// The end of the open ground, for someone who would use the gate at some depth.
    pub fn mouth(&self, depth: f32) -> Point {
        self.lanes.map_or(self.inside(), |[least, most]| self.way[0].with_y(depth.clamp(least, most)))
    }
}

/// The ground of the scene, with a wall wherever its edge has no gate.
pub(super) fn terrain(gates: &[Gate], boards: &Boards) -> Terrain {
    let set = &boards.scene.set;
    let (floor, mut walls) = (set.places[0].floor(), Vec::new());
    let corners = floor.corners();
    for side in 0..4 {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        let (edge, along) = (Solid::line(from, to), (to - from).normalize_or_zero());
        if along.x == 0.0 && gates.iter().any(|gate| gate.lanes.is_some() && edge.distance(gate.inside()) < 0.1) {
            continue;
        }
        let doors = gates.iter().filter_map(|gate| Some(boards.thing(gate.door?)));
        let doors = doors.filter(|door| edge.distance(door.at.truncate()) < 0.5);
        let mut gaps: Vec<_> =
            doors.map(|door| ((door.at.truncate() - from).dot(along), door.size.x.max(1.0) / 2.0)).collect();
        gaps.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut start = 0.0;
        for (middle, half) in gaps.into_iter().chain([(from.distance(to), 0.0)]) {
            if middle - half > start {
                walls.push(Solid::line(from + along * start, from + along * (middle - half)).grown(WALL));
            }
            start = middle + half;
        }
    }
    Terrain::new(boards.grounds.under(floor.centre, set), walls)
}

impl Marshal<'_> {
    pub(super) fn gate_near(&self, point: Point) -> usize {
        self.best_gate(|mouth| mouth.distance(point), point.y)
    }

    pub(super) fn gate_far_from(&self, point: Point) -> usize {
        self.best_gate(|mouth| -mouth.distance(point), point.y)
    }

    pub(super) fn best_gate(&self, cost: impl Fn(Point) -> f32, depth: f32) -> usize {
        cheapest(0..self.ways_off(), |&gate| cost(self.crowd.gates[gate].mouth(depth))).unwrap_or_default()
    }

    /// Where any named character comes on who does so in the same direction as a troupe.
    pub(super) fn way_in_with_others(&self, index: usize) -> Option<Point> {
        let line = self.crowd.troupes[index].cueing.origin.id;
        self.boards.actors.iter().find(|actor| actor.entrance.is_some_and(|(id, _)| id == line))?.wings
    }

    /// How many gates there are that are there for good.
    pub(super) fn ways_off(&self) -> usize {
        self.crowd.gates.partition_point(|gate| gate.opens.is_none())
    }

    /// Brings on someone who is due, if there is room. In the wings they appear as near to `wanted` as they can.
    pub(super) fn come_on(&mut self, who: PersonId, gate: usize, wanted: Point, speed: f32) {
        let gate = self.crowd.gates[gate].clone();
        let at = if gate.lanes.is_some() { gate.mouth(wanted.y) } else { gate.way[0] };
        let radius = self.boards.body(who).radius();
        let is_in_the_way = |other: &Mover| other.is_present && other.at.distance(at) < other.radius + radius + 0.22;
        // A named character has the right of way, and will not wait to see if it is clear.
        let soon = [1, 2, 3].map(|half_seconds| self.clock() + Time::of_frame(half_seconds, 2));
        let cast = (0..self.crowd.members.len()).map(PersonId).filter(|other| !self.boards.actors[other.0].is_in_crowd);
        let mut coming = cast.flat_map(|other| soon.map(|time| self.boards.stance_at(other, time))).flatten();
        if self.crowd.throng.movers.iter().any(is_in_the_way) || coming.any(|it| it.point().distance(at) < 1.6) {
            return;
        }
        let onward = gate.inward();
        self.appear(who, at, Facing::along(onward));
        self.crowd.throng.movers[who.0].velocity = onward * speed;
        self.crowd.members[who.0].is_entering = true;
        if gate.lanes.is_none() {
            self.crowd.members[who.0].passage = Passage::Coming(gate.way[1..].iter().rev().copied().collect());
            self.crowd.throng.movers[who.0].is_unbounded = gate.opens.is_some();
            self.hold_door(who, &gate, 1.8);
        }
    }

    pub(super) fn appear(&mut self, who: PersonId, at: Point, facing: Facing) {
        self.crowd.throng.movers[who.0] = Mover::standing(at, self.boards.body(who).radius());
        let member = &mut self.crowd.members[who.0];
        (member.passage, member.facing, member.posture, member.is_lent) =
            (Passage::On, facing, Posture::Standing, false);
        self.begin_trail(who);
    }

    /// The aim of someone who is in a doorway, which overrides their troupe's. It takes off those who are through.
    pub(super) fn pass_gates(&mut self, who: PersonId, speed: f32) -> Option<Aim> {
        let at = self.mover(who).at;
        let member = &mut self.crowd.members[who.0];
        let is_going = matches!(member.passage, Passage::Going(_));
        if let Passage::Coming(way) | Passage::Going(way) = &mut member.passage {
            // Someone who has been jostled past a point does not go back for it.
            let is_passed = match way[..] {
                [.., after, next] => next.distance(at) < PASSED || after.distance(at) < after.distance(next),
                [last] => last.distance(at) < PASSED * 1.6,
                [] => false,
            };
            way.pop_if(|_| is_passed);
            match way.last() {
                Some(&next) => return Some(Aim::through(next, speed.min(1.5))),
                None if is_going => self.go_off(who),
                None => (member.passage, self.crowd.throng.movers[who.0].is_unbounded) = (Passage::On, false),
            }
            return None;
        }
        let exit = member.exit?;
        if let Some(aim) = self.wait_to_board(who, exit) {
            return Some(aim);
        }
        let (gate, member) = (self.crowd.gates[exit].clone(), &mut self.crowd.members[who.0]);
        if gate.lanes.is_some() && (at.x - gate.way[0].x) * (gate.way[0].x - gate.way[1].x).signum() > -0.7 {
            self.go_off(who);
        } else if gate.lanes.is_none() && at.distance(gate.inside()) < 0.75 {
            member.passage = Passage::Going(gate.way[..gate.way.len() - 1].to_vec());
            self.crowd.throng.movers[who.0].is_unbounded = gate.opens.is_some();
            self.hold_door(who, &gate, 0.7);
        }
        None
    }

    fn go_off(&mut self, who: PersonId) {
        self.end_trail(who, true);
        self.boards.actors[who.0].wings = self.place_of(who);
        self.crowd.throng.movers[who.0] = Mover::default();
        let member = &mut self.crowd.members[who.0];
        (member.passage, member.exit) = (Passage::Off, None);
    }

    /// Has a gate's door open for someone who will be at it in so many seconds.
    fn hold_door(&mut self, who: PersonId, gate: &Gate, seconds: f32) {
        let (now, origin) = (self.clock(), self.cueing_of(who).map(|it| it.origin).unwrap_or_default());
        let job =
            Job { kind: Kind::Enter, cause: Cause::Group, ..Job::new(who, origin, String::new(), now, self.library) };
        let start = (now - Time::millis(600)).max(Time::ZERO);
        gate.door
            .into_iter()
            .for_each(|door| self.boards.let_through(door, start, now + Time::from_seconds(seconds), &job));
    }
}
