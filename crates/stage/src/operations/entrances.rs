//! Entrances and exits.

use footlights_library::action::Kind;
use footlights_world::{
    Doorway, Facing, PersonId, Place, Point, Relation, Shape, Step, Target, ThingId, Time, Walk, Whereabouts,
};

use super::walking::Route;
use crate::blocking::Distance;
use crate::boards::{Boards, SEEN_GOING, cheapest};
use crate::interpret::{Hitch, Job};

/// How far beyond the edge of an open stage someone is out of sight.
const WINGS: f32 = 2.2;
/// How far along an aisle someone is lost in the dark of the house.
const AISLE: f32 = 4.2;
/// Metres a second, and the most time that it may take, for someone who goes round behind the scenes.
const BACKSTAGE_SPEED: f32 = 2.5;
const LONGEST_ROUND: f32 = 3.0;
/// Nobody comes on at the very moment of going off, since it may not be from the same spot in the wings.
const LEAST_ROUND: f32 = 0.05;

/// A way on and off.
pub(crate) struct Entrance {
    pub door: Option<ThingId>,
    /// From out of sight to just inside the acting area.
    pub way: Vec<Point>,
    /// Where the way crosses the edge of the acting area.
    pub threshold: Point,
}

impl Boards {
    pub(super) fn enter(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let door = goal.filter(|&goal| matches!(goal, Target::Thing(thing) if self.thing(thing).doorway.is_some()));
        let bound_for = goal.filter(|_| door.is_none());
        if self.stance(who).is_some() {
            return Ok(());
        }
        let side = door.or(goal).and_then(|goal| self.extent(goal)).map(|extent| extent.centre);
        // Those who come on in the same direction come the same way.
        let mut direction = self.scene.steps.iter().rev().take_while(|step| step.origin.id == job.origin.id);
        let companion = direction.find(|step| step.kind == Kind::Enter);
        let companion = companion.map(|step| step.actor);
        let companion = self.leader_of(job, Kind::Enter).or(companion).and_then(|other| self.actors[other.0].wings);
        let entrance = self.entrance_near(side.or(companion).or(self.actors[who.0].wings), who);
        let round =
            self.actors[who.0].wings.map_or(0.0, |left_by| left_by.distance(entrance.threshold) / BACKSTAGE_SPEED);
        job.clock =
            job.clock.max(self.actors[who.0].busy_until + Time::from_seconds(round.clamp(LEAST_ROUND, LONGEST_ROUND)));
        self.actors[who.0].wings = Some(entrance.threshold);

        self.make_way(entrance.way[entrance.way.len() - 1], job);
        let by_goal = bound_for.and_then(|goal| self.spot_by(who, goal, Relation::To, Distance::Talking));
        let (point, facing) = by_goal.unwrap_or_else(|| self.spot_in_company(who));
        let ((point, facing), via) = (self.pinned_end(who, point, facing), self.take_via(who));
        let (point, door) = (self.footing_near(who, point), entrance.door.map(Target::Thing));

        self.look(who, self.partner_of(who).map(Target::Person), job.clock);
        let step = match self.keep_station(skill, Some((point, facing)), door, job) {
            Some(step) => step,
            None => {
                let mut points = entrance.way.clone();
                let stops = [vec![points.pop().unwrap_or(entrance.threshold)], via, vec![point]].concat();
                let points = self.obstacles(who).path_by_way_of(points, &stops, Vec::new());
                self.time_walk(skill, Route { points, facing, leaves: false }, door, job)?
            }
        };
        let crossing = self.cross_threshold(step, &entrance, job);
        self.actors[who.0].claims.stake_all(crossing);
        // The scene goes on as soon as the audience has seen who it is.
        job.clock = job.clock.min(crossing + Time::millis(1500));
        Ok(())
    }

    pub(super) fn leave(&mut self, skill: &str, goal: Option<Target>, job: &mut Job) -> Result<(), Hitch> {
        let who = job.actor;
        let Some(stance) = self.stance(who) else { return Ok(()) };
        let side = goal.and_then(|goal| self.extent(goal)).map(|extent| extent.centre);
        let followed = match goal {
            Some(Target::Person(other)) => Some(other),
            _ => self.leader_of(job, Kind::Exit),
        };
        let followed = followed.and_then(|other| self.actors[other.0].wings);
        let entrance = self.entrance_near(followed.or(side).or(self.actors[who.0].wings).or(Some(stance.point())), who);
        self.actors[who.0].wings = Some(entrance.threshold);

        let mut way: Vec<_> = entrance.way.iter().rev().copied().collect();
        let facing = Facing::along(way[way.len() - 1] - way[way.len() - 2]);
        let inside = way.remove(0);
        self.make_way(inside, job);
        let door = entrance.door.map(Target::Thing);
        let step = match self.keep_station(skill, None, door, job) {
            Some(step) => step,
            None => {
                let stops = [vec![stance.point()], self.take_via(who), vec![inside]].concat();
                let points = self.obstacles(who).path_by_way_of(Vec::new(), &stops, way);
                self.time_walk(skill, Route { points, facing, leaves: true }, door, job)?
            }
        };
        self.look(who, None, step.start);
        self.actors[who.0].gaze_held_until = step.end;
        // The scene does not wait for the whole of a long walk to the door.
        let seen_going = step.start + SEEN_GOING;
        job.clock = self.cross_threshold(step, &entrance, job).min(seen_going);
        Ok(())
    }

    /// Whom the actor is to go along with, if their last move was of a kind.
    fn leader_of(&self, job: &Job, kind: Kind) -> Option<PersonId> {
        job.escort
            .as_ref()
            .map(|escort| escort.leader)
            .filter(|&it| self.last_move(it).is_some_and(|step| step.kind == kind))
    }

    /// Records a walk through an entrance, with its door, and returns the moment at which the threshold is crossed.
    fn cross_threshold(&mut self, step: Step, entrance: &Entrance, job: &Job) -> Time {
        let crossing = Walk::of(&step, self.stance(step.actor)).and_then(|walk| {
            let moments = (0..=(walk.seconds * 6.0) as usize).map(|sample| sample as f32 / 6.0);
            cheapest(moments, |&elapsed| walk.spot(walk.distance(elapsed)).truncate().distance(entrance.threshold))
        });
        let crossing = step.start + Time::from_seconds(crossing.unwrap_or_default());
        if let Some(door) = entrance.door {
            self.let_through(door, step.start, crossing, job);
        }
        self.record(step);
        crossing
    }

    /// The ways on to a place. There is always one.
    pub fn entrances(&self, place: &Place) -> Vec<Entrance> {
        let floor = place.floor();
        let doors = self.things().filter(|&(id, thing)| {
            thing.doorway.is_some()
                && floor.distance(thing.at.truncate()) < 0.5
                && self.now.things[id.0] != Whereabouts::Gone
        });
        let mut entrances: Vec<_> = doors.map(|(door, _)| self.doorway(door, floor.centre)).collect();
        let set = &self.scene.set;
        let obstacles = self.scenery_at(floor.centre);
        if entrances.is_empty() || (!place.walled && set.shape == Shape::Proscenium) {
            entrances.extend([-1.0, 1.0].map(|side: f32| {
                let at_depth = |share: f32| floor.centre + floor.half * Point::new(side, share);
                let depths = [0.0, -0.3, 0.3, -0.6, 0.6, -0.8].map(at_depth);
                let clearest = cheapest(depths, |&edge| {
                    let inside = edge - Point::X * side * 0.4;
                    let room = obstacles.furniture_gap(inside).min(0.8) + obstacles.bare_gap(inside).min(0.35);
                    set.height_at(inside) * 10.0 - room
                });
                let threshold = clearest.unwrap_or(floor.centre);
                let way = vec![threshold + Point::X * side * WINGS, threshold - Point::X * side * 0.4];
                Entrance { door: None, way, threshold }
            }));
        }
        entrances
    }

    /// The entrance nearest to a point; with none, the one that this person would use by habit.
    fn entrance_near(&self, point: Option<Point>, who: PersonId) -> Entrance {
        let mut entrances = self.entrances(self.place_of(who));
        let nearness = |&index: &usize| match point {
            Some(point) => entrances[index].threshold.distance(point),
            // An entrance is strongest from upstage, where it faces the audience.
            None => self.dice.about(self.name(who)).number(index as u64).share() - entrances[index].threshold.y,
        };
        // Another way is better than stepping over someone.
        let is_barred =
            |index: usize| entrances[index].way.last().is_some_and(|&inside| self.is_barred(who, inside, 1.0));
        let cost = |&index: &usize| nearness(&index) + if is_barred(index) { 100.0 } else { 0.0 };
        let nearest = cheapest(0..entrances.len(), cost).unwrap_or_default();
        entrances.swap_remove(nearest)
    }

    fn doorway(&self, door: ThingId, centre: Point) -> Entrance {
        let (threshold, inward) = (self.thing(door).at.truncate(), self.thing(door).facing.direction());
        if self.scene.set.is_aisle(self.thing(door)) {
            return Entrance {
                door: Some(door),
                way: vec![threshold - inward * AISLE, threshold + inward * 0.65],
                threshold,
            };
        }
        let passage = threshold - inward * (Doorway::PASSAGE - 0.4);
        // The audience sees least of the passage on the side nearest to it.
        let house = centre - Point::Y * 6.0;
        let aside = inward.perp() * inward.perp().dot(house - threshold).signum();
        let way = vec![passage + aside * 1.05, passage, threshold - inward * 0.3, threshold + inward * 0.65];
        Entrance { door: Some(door), way, threshold }
    }
}
