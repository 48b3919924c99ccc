//! Fits a move in among those that are already planned: by bending round people, or failing that by waiting.

use footlights_steering::{Solid, Walker, line};
use footlights_world::{Effect, Facing, PersonId, Point, Spot, Stance, Step, Target, Time, Walk};
use glam::Vec2;

use super::party::common_pace;
use super::walking::Route;
use crate::boards::{Boards, cheapest};
use crate::interpret::{Hitch, Job};
use crate::path::Obstacles;

/// How many times a second those who are moving are looked at.
const GLANCES: u32 = 12;
/// Someone who must wait their turn does so by this many glances at a time.
const GIVE_WAY: usize = 2;
/// A way round is looked for at once, and then after each of these waits. After the last, only waiting is left.
const BENDING: [usize; 5] = [0, 4, 10, 18, 30];
/// The room that is left between two bodies when either is moving.
const MARGIN: f32 = 0.16;
/// The length of each leg of a path that is steered or that climbs.
const LEG: f32 = 0.12;
/// A walk is fitted among no more than this many others, or a long queue at a door would take minutes to plan.
const MOST_UNDER_WAY: usize = 32;

impl Boards {
    /// The step that follows a route as soon as can be. Anyone who is standing on the route steps aside first.
    pub fn time_walk(
        &mut self,
        skill: &str,
        mut route: Route,
        target: Option<Target>,
        job: &mut Job,
    ) -> Result<Step, Hitch> {
        if route.points.len() > 1 {
            self.leave_room_for_party(&mut route.points, job);
            self.have_way_made(&route.points, job)?;
            self.obstacles(job.actor).relieve(&mut route.points);
            self.wait_for_party(&route.points, job);
        }
        let walks = route.points.len() > 1;
        let step = self.fit_walk(skill, route, target, job);
        self.actors[job.actor.0].course.iter_mut().filter(|_| walks).for_each(|course| course.length = None);
        step
    }

    /// The route is taken to be clear of where everyone will end up, so only those who are on their way can be met.
    pub(super) fn fit_walk(
        &self,
        skill: &str,
        route: Route,
        target: Option<Target>,
        job: &mut Job,
    ) -> Result<Step, Hitch> {
        let (who, Route { points, facing, leaves }) = (job.actor, route);
        let skill = &if points.len() > 1 { self.gait_in(skill, job) } else { skill.to_owned() };
        let speed = self.speed_of(who, job.skill(skill)?.speed.unwrap_or(1.0), &job.manner, job.library);
        let speed = common_pace(speed, &job.companions);
        let plain = self.lay_on_the_floor(&points);
        let gait = Gait { from: self.stance(who).map(|stance| stance.facing), to: facing, speed };
        let pinned = self.actors[who.0].course.as_ref().and_then(|course| course.length);
        let gait @ Gait { speed, .. } = pinned.and_then(|length| gait.taking(length, &plain)).unwrap_or(gait);
        let walk = gait.along(&plain).ok_or_else(|| Hitch::new("there is nowhere to go"))?;
        job.clock = job.clock.max(self.actors[who.0].busy_until);
        if walk.length > 0.0 {
            job.clock = self.when_fewer_walk(job.clock);
        }

        let ends = [self.stance(who).map(|stance| stance.point()), points.last().copied().filter(|_| !leaves)];
        let traffic = if walk.length > 0.0 { self.traffic(who, job.clock, ends) } else { Traffic::default() };
        let track = traffic.track_of(&walk, leaves);
        let bend = |wait: usize| {
            let bent = self.lay_on_the_floor(&traffic.bend(&points, &walk, speed, wait, &self.obstacles(who))?);
            traffic.allows(&traffic.track_of(&gait.along(&bent)?, leaves), leaves, wait).then_some(bent)
        };
        let clear = traffic.first_clear(&track, leaves);
        // A way round is longer, and is not worth it to save only a moment.
        let mut sooner = BENDING.into_iter().filter(|&wait| wait + GIVE_WAY < clear);
        let (wait, path) = sooner.find_map(|wait| Some((wait, bend(wait)?))).unwrap_or_else(|| (clear, plain.clone()));

        job.clock += glances(wait);
        let length = Time::from_seconds(gait.along(&path).map_or(0.0, |walk| walk.seconds));
        Ok(job.step(skill, target, length, Effect::Walk { path, facing, leaves, facings: Vec::new() }))
    }

    /// The first moment, from `ready`, at which there are not too many with a move still to finish.
    fn when_fewer_walk(&self, ready: Time) -> Time {
        let moves = self.actors.iter().filter(|actor| !actor.is_in_crowd).filter_map(|actor| actor.moves.last());
        let mut ends: Vec<_> = moves.map(|&(step, _)| self.scene.steps[step].end).filter(|&end| end > ready).collect();
        ends.sort();
        ends.into_iter().nth_back(MOST_UNDER_WAY).unwrap_or(ready)
    }

    /// The skill that a walk is made with: the actor's own gait, unless the action has a particular one.
    pub(super) fn gait_in(&self, skill: &str, job: &Job) -> String {
        let is_plain = skill == "walk" || skill == "run" && job.manner.gait.is_some();
        self.gait_for(job).filter(|_| is_plain).unwrap_or(skill).to_owned()
    }

    /// The first moment, from `ready`, after which nobody will pass over the floor that someone needs for a stance.
    pub(super) fn floor_is_free(&self, who: PersonId, stance: &Stance, ready: Time) -> Time {
        let points = Solid::person(stance, self.body(who)).outline(0.25);
        let waits =
            points.into_iter().map(|point| self.traffic(who, ready, [None, Some(point)]).first_clear(&[point], false));
        ready + glances(waits.max().unwrap_or_default())
    }

    /// Gives a path its heights. The body rises evenly over a flight, while the feet find the treads.
    pub(super) fn lay_on_the_floor(&self, points: &[Point]) -> Vec<Spot> {
        let set = &self.scene.set;
        // The passage behind a door is level with its threshold.
        let height = |point: Point| {
            let floors = set.places.iter().map(|place| place.floor());
            let floor = cheapest(floors, |floor| floor.distance(point));
            let inner = floor.map(|floor| floor.shrunk(0.05));
            set.height_at(inner.map_or(point, |floor| floor.nearest(point)))
        };
        let to_millimetres = |spot: Spot| (spot * 1000.0).round() / 1000.0;
        if set.levels.is_empty() || points.is_empty() {
            return points.iter().map(|point| to_millimetres(point.extend(0.0))).collect();
        }
        let divided = line::divide(points, LEG / 2.0);
        let heights: Vec<_> = divided.iter().map(|&point| height(point)).collect();
        let even = |index: usize| {
            let each_way = index.min(heights.len() - 1 - index).min(2);
            heights[index - each_way..=index + each_way].iter().sum::<f32>() / (each_way * 2 + 1) as f32
        };
        let spots: Vec<_> = divided.iter().enumerate().map(|(index, point)| point.extend(even(index))).collect();
        let is_bend = |&index: &usize| {
            points.contains(&divided[index])
                || (spots[index - 1].z + spots[index + 1].z - 2.0 * spots[index].z).abs() > 1e-3
        };
        (0..spots.len()).filter(is_bend).map(|index| to_millimetres(spots[index])).collect()
    }

    /// Those who have still to move at `from`, as someone sees them whose own move is between two `ends`.
    fn traffic(&self, who: PersonId, from: Time, ends: [Option<Point>; 2]) -> Traffic {
        let radius = self.body(who).radius();
        let others = (0..self.actors.len()).map(PersonId).filter(|&other| other != who);
        let passer = |other: PersonId| {
            let track = self.planned_track(other, from);
            let stays = self.stance(other).map(|stance| Solid::person(&stance, self.body(other)));
            // Two who start or end close together cannot be asked to keep further apart than that.
            let gaps = [*track.first()?, stays].into_iter().zip(ends).filter_map(|(it, end)| Some(it?.distance(end?)));
            let berth = gaps.fold(radius + MARGIN, |least, gap| least.min(gap - 0.02)).max(radius * 0.8);
            Some(Passer { track, berth })
        };
        Traffic { passers: others.filter_map(passer).collect() }
    }

    /// The floor that someone covers at each glance, from a time until they last move from the spot.
    fn planned_track(&self, who: PersonId, from: Time) -> Vec<Option<Solid>> {
        let (body, moves) = (self.body(who), &self.actors[who.0].moves);
        let to_come = &moves[moves.partition_point(|&(step, _)| self.scene.steps[step].end <= from)..];
        let mut track = Vec::new();
        for (step, before) in to_come.iter().map(|&(step, before)| (&self.scene.steps[step], before)) {
            let walk = Walk::of(step, before);
            if walk.is_some_and(|walk| walk.length == 0.0) {
                continue;
            }
            while let time = from + glances(track.len())
                && time < step.end
            {
                track.push(match walk {
                    _ if time < step.start => before.map(|stance| Solid::person(&stance, body)),
                    Some(walk) => Some(Solid::disc(place_in(&walk, time - step.start), body.radius())),
                    None => step.stance(before, time).map(|stance| Solid::person(&stance, body)),
                });
            }
        }
        track
    }
}

/// All that times a walk but its path.
#[derive(Clone, Copy)]
struct Gait {
    from: Option<Facing>,
    to: Facing,
    speed: f32,
}

impl Gait {
    fn along<'a>(&self, path: &'a [Spot]) -> Option<Walk<'a>> {
        Walk::plan(path, self.from, self.to, self.speed)
    }

    /// At the speed that covers a path in a time, or as fast as anyone can.
    fn taking(self, length: Time, path: &[Spot]) -> Option<Self> {
        const FASTEST: f32 = 5.0;
        let walk = self.along(path).filter(|walk| !walk.is_shuffle())?;
        let spent_turning = walk.seconds - walk.length / self.speed;
        Some(Self { speed: walk.length / (length.seconds() - spent_turning).max(walk.length / FASTEST), ..self })
    }
}

#[derive(Default)]
struct Traffic {
    passers: Vec<Passer>,
}

struct Passer {
    /// For each glance until they stop; `None` is off stage.
    track: Vec<Option<Solid>>,
    /// How far the middle of the walker must keep from them.
    berth: f32,
}

impl Traffic {
    /// Where a walker is at each glance. With nobody about, it is not needed.
    fn track_of(&self, walk: &Walk, leaves: bool) -> Vec<Point> {
        let count =
            if self.passers.is_empty() { 0 } else { (walk.seconds * GLANCES as f32) as usize + usize::from(!leaves) };
        (0..=count).map(|glance| place_in(walk, glances(glance))).collect()
    }

    /// The least wait after which a track is clear. Once everyone else has stopped, it is sure to be.
    fn first_clear(&self, track: &[Point], leaves: bool) -> usize {
        (0..).step_by(GIVE_WAY).find(|&wait| self.allows(track, leaves, wait)).unwrap_or_default()
    }

    /// Whether someone can follow a track after a wait, and then stay at its end unless they leave.
    fn allows(&self, track: &[Point], leaves: bool, wait: usize) -> bool {
        let stays = track.last().filter(|_| !leaves).into_iter().cycle();
        self.passers.iter().all(|passer| {
            let theirs = passer.track.get(wait..).unwrap_or_default();
            let meets =
                |(them, &point): (&Option<Solid>, &Point)| them.is_some_and(|it| it.distance(point) < passer.berth);
            !theirs.iter().zip(track.iter().chain(stays.clone())).any(meets)
        })
    }

    /// The path as it comes out when the walker steers along it. Its ends, and the way through a door, stay as they are.
    fn bend(
        &self,
        points: &[Point],
        walk: &Walk,
        speed: f32,
        wait: usize,
        obstacles: &Obstacles,
    ) -> Option<Vec<Point>> {
        /// How many legs ahead the walker aims.
        const AHEAD: usize = 10;
        let plain = line::divide(points, LEG);
        let has_room = |point: &Point| obstacles.passing_gap(*point) > obstacles.radius;
        let (first, last) = (plain.iter().position(has_room)?, plain.iter().rposition(has_room)?);
        let mut bent = plain[..=first].to_vec();
        // The time that is lost in turning and getting under way.
        let half_way = walk.seconds / 2.0;
        let lost = half_way - walk.distance(half_way) / speed;
        let mut clock = glances(wait).seconds() + lost + line::length(&bent) / speed;

        let (mut walker, mut passed) = (Walker { at: plain[first], velocity: Vec2::ZERO, radius: 0.0 }, first);
        while walker.at.distance(plain[last]) > LEG * 1.5 {
            if bent.len() > plain.len() * 3 / 2 + 8 {
                return None;
            }
            while passed < last && plain[passed + 1].distance(walker.at) <= plain[passed].distance(walker.at) {
                passed += 1;
            }
            let wish = (plain[last.min(passed + AHEAD)] - walker.at).normalize_or_zero() * speed;
            let is_open = |velocity: Vec2| {
                let room = |legs: f32| obstacles.passing_gap(walker.at + velocity / speed * LEG * legs);
                room(1.0) > obstacles.radius && (passed + 3 >= last || room(3.0) > obstacles.radius * 0.8)
            };
            walker.velocity = walker.steer(wish, &[1.0], &self.walkers_at(clock), is_open)?;
            walker.at += walker.velocity / speed * LEG;
            clock += LEG / speed;
            bent.push(walker.at);
        }
        bent.extend(&plain[last..]);
        (0..2).for_each(|_| line::smooth(&mut bent[first..]));
        Some(line::simplify(&bent))
    }

    /// Each of the others some seconds on, as large as the berth that they need and going as they will for a while.
    fn walkers_at(&self, seconds: f32) -> Vec<Walker> {
        const TREND: usize = 12;
        let glance = (seconds * GLANCES as f32) as usize;
        let walker = |passer: &Passer| {
            let now = (*passer.track.get(glance)?)?;
            let later = passer.track[glance..].iter().take(TREND + 1).flatten().last()?;
            let velocity = (later.centre - now.centre) * GLANCES as f32 / TREND as f32;
            Some(Walker { at: now.centre, velocity, radius: now.reach() + passer.berth + 0.1 })
        };
        self.passers.iter().filter_map(walker).collect()
    }
}

fn glances(count: usize) -> Time {
    Time::of_frame(count as u64, GLANCES)
}

fn place_in(walk: &Walk, elapsed: Time) -> Point {
    walk.spot(walk.distance(elapsed.seconds())).truncate()
}
