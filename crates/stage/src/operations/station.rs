//! Keeping one's place beside, behind or ahead of someone who is walking: Bída's leader following (3.3.2).
//!
//! The leader's whole walk is known, so nobody is steered. The companion joins the leader's path, runs parallel to it,
//! and peels off to their own end, at one pace that is timed to the leader's.

use footlights_steering::line;
use footlights_world::{Effect, Facing, PersonId, Point, Position, Spacing, Spot, Step, Target, Time, Walk};

use super::party::Companion;
use crate::boards::{Boards, cheapest};
use crate::interpret::Job;
use crate::path::Obstacles;

/// The air between two who walk abreast, and between two in file, when they are close, at ease and far apart.
const ABREAST: [f32; 3] = [0.1, 0.3, 1.1];
const IN_FILE: [f32; 3] = [0.35, 0.75, 2.0];
/// The share by which that shrinks with the warmest rapport, and grows with the coldest.
const WARMTH: f32 = 0.55;
const COLDNESS: f32 = 1.6;
/// Two abreast are this far out of line, so that both are seen from the side.
const STAGGER: f32 = 0.25;
/// The metres of the leader's path that it takes to fall in, and to peel off.
const MERGING: f32 = 0.9;
/// A shorter stretch than this is not walked together.
const LEAST_SHARED: f32 = 0.3;
const LEG: f32 = 0.25;
/// How much faster than the leader someone will go to make up for a late start.
const HURRY: f32 = 1.5;
/// Two who would stop within so many seconds of each other stop together.
const AS_ONE: f32 = 1.4;
/// A walk with less than this to run is not joined.
const TOO_LATE: Time = Time::millis(1200);
const GLANCES: u32 = 12;

/// A walk that someone is to keep up with.
struct Lead<'a> {
    step: &'a Step,
    walk: Walk<'a>,
}

impl Lead<'_> {
    fn onward(&self, gone: f32) -> Point {
        (self.walk.spot(gone + 0.5) - self.walk.spot(gone - 0.5)).truncate().normalize_or_zero()
    }

    /// The point so far along the path and so far to its left. The path runs straight on beyond its end.
    fn point(&self, gone: f32, left: f32) -> Point {
        let within = gone.clamp(0.0, self.walk.length);
        let onward = self.onward(within);
        self.walk.spot(within).truncate() + onward * (gone - within) + onward.perp() * left
    }

    /// How far along the path a point is, and how far to its left.
    fn locate(&self, point: Point) -> [f32; 2] {
        let marks = (0..=(self.walk.length / LEG) as usize).map(|leg| leg as f32 * LEG);
        let nearest = cheapest(marks, |&gone| self.point(gone, 0.0).distance(point)).unwrap_or_default();
        let (onward, offset) = (self.onward(nearest), point - self.point(nearest, 0.0));
        [nearest + offset.dot(onward), onward.perp_dot(offset)]
    }
}

impl Boards {
    /// The walk by which a companion keeps their station and ends at `end`, or with none leaves as the leader does.
    /// There is none if they have no leader who is walking, or if something is in the way.
    pub(super) fn keep_station(
        &self,
        skill: &str,
        end: Option<(Point, Facing)>,
        target: Option<Target>,
        job: &mut Job,
    ) -> Option<Step> {
        let (who, escort) = (job.actor, job.escort.clone()?);
        let lead = self.lead_of(job)?;
        let Effect::Walk { facing: last_facing, leaves, .. } = lead.step.effect else { return None };
        let from = self.stance(who).map(|stance| stance.point());
        // An entrance or an exit is shared only with someone who makes it by the same way.
        let is_same_way = lead.step.kind == job.kind && self.actors[who.0].wings == self.actors[escort.leader.0].wings;
        if leaves != end.is_none() || ((from.is_none() || leaves) && !is_same_way) {
            return None;
        }
        let (obstacles, facing) = (self.obstacles_but(who, escort.leader), end.map_or(last_facing, |end| end.1));
        let free = job.clock.max(self.actors[who.0].busy_until);
        let found = self.stations(&escort, &lead, from, end).into_iter().find_map(|offset| {
            let (points, middle) = route(&lead, offset, [from, end.map(|end| end.0)], free, &obstacles)?;
            let path = self.lay_on_the_floor(&points);
            let (start, length) = self.time_to(&lead, who, &path, facing, middle, free)?;
            let effect = Effect::Walk { path, facing, leaves, facings: Vec::new() };
            let trial = Step { actor: who, start, end: start + length, effect, ..lead.step.clone() };
            self.touches_nobody(&trial).then_some((start, length, trial.effect))
        });
        let Some((start, length, effect)) = found else {
            // Someone who must find their own way still lets the leader go first, if that is their place.
            if escort.position == Position::Behind {
                job.clock = job.clock.max(lead.step.start.towards(lead.step.end, 0.5));
            }
            return None;
        };
        let place = match escort.position {
            Position::Behind => "behind",
            Position::Ahead => "ahead of",
            Position::Beside | Position::Apart => "with",
        };
        job.explain(&format!("{} keeps pace {place} {}.", self.name(who), self.name(escort.leader)));
        job.clock = start;
        Some(job.step(&self.gait_in(skill, job), target, length, effect))
    }

    /// Where a companion who has no goal of their own comes to rest, if their leader is on the way somewhere.
    pub(super) fn spot_at_station(&self, job: &Job) -> Option<(Point, Facing)> {
        let (escort, lead) = (job.escort.as_ref()?, self.lead_of(job)?);
        let (theirs, [aside, ahead]) = (self.stance(escort.leader)?.point(), self.offset_of(escort));
        let side = lead.locate(self.position(job.actor))[1].signum();
        let point = self.spot_near(job.actor, lead.point(lead.walk.length + ahead, aside * side));
        Some((point, self.open_out(Facing::along(theirs - point))))
    }

    /// How far to one side of the leader a companion wants to be, and how far ahead.
    pub(super) fn offset_of(&self, &Companion { who, leader, position, spacing, .. }: &Companion) -> [f32; 2] {
        let (bodies, rapport) = (self.body(who).radius() + self.body(leader).radius(), self.rapport(who, leader));
        let reserve = 1.0 - rapport * if rapport > 0.0 { WARMTH } else { COLDNESS };
        let apart = |[close, easy, far]: [f32; 3]| match spacing {
            Spacing::Close => bodies + close,
            Spacing::Easy => bodies + easy * reserve,
            Spacing::Far => bodies + far,
        };
        match position {
            Position::Beside | Position::Apart => [apart(ABREAST), -STAGGER],
            Position::Behind => [0.0, -apart(IN_FILE)],
            Position::Ahead => [0.0, apart(IN_FILE)],
        }
    }

    /// The first of the leader's walks that is not all but over.
    fn lead_of(&self, job: &Job) -> Option<Lead<'_>> {
        let actor = &self.actors[job.actor.0];
        let is_free = actor.hold.is_none() && actor.course.is_none();
        let (leader, soon) =
            (job.escort.as_ref().filter(|_| is_free)?.leader, job.clock.max(actor.busy_until) + TOO_LATE);
        let moves = &self.actors[leader.0].moves;
        let to_come = &moves[moves.partition_point(|&(step, _)| self.scene.steps[step].end <= soon)..];
        to_come.iter().find_map(|&(step, before)| {
            let step = &self.scene.steps[step];
            Some(Lead { step, walk: Walk::of(step, before).filter(|walk| !walk.is_shuffle() && !step.is_steered())? })
        })
    }

    /// The places to try, each so far to the leader's left and so far ahead: the one that is wanted, and then those
    /// that need less room.
    fn stations(
        &self,
        escort: &Companion,
        lead: &Lead,
        from: Option<Point>,
        end: Option<(Point, Facing)>,
    ) -> Vec<[f32; 2]> {
        let [aside, ahead] = self.offset_of(escort);
        let side = from.or(end.map(|end| end.0)).map_or(1.0, |point| lead.locate(point)[1].signum());
        let elbow = self.body(escort.who).radius() + self.body(escort.leader).radius() + ABREAST[0];
        let is_door = |step: &Step| matches!(step.target, Some(Target::Thing(it)) if self.thing(it).doorway.is_some());
        let files = [0.9, 1.3, 1.8].map(|gap: f32| [0.0, if ahead > 0.0 { gap } else { -gap }]);
        let wanted = match escort.position {
            Position::Behind | Position::Ahead => vec![[0.0, ahead], [elbow * side, ahead], [-elbow * side, ahead]],
            _ => [[aside, ahead], [-aside, ahead], [elbow, ahead], [elbow, -0.7], [-elbow, -0.7]]
                .map(|[left, on]| [left * side, on])
                .into(),
        };
        let passes_door = is_door(lead.step) && (from.is_none() || end.is_none());
        wanted.into_iter().filter(|&[left, _]| left == 0.0 || !passes_door).chain(files).collect()
    }

    /// When to set off along a path and how long to take, so as to be at its `middle` when the leader is.
    fn time_to(
        &self,
        lead: &Lead,
        who: PersonId,
        path: &[Spot],
        facing: Facing,
        middle: Middle,
        free: Time,
    ) -> Option<(Time, Time)> {
        let half_way = lead.walk.seconds / 2.0;
        let pace = (lead.walk.distance(half_way + 0.1) - lead.walk.distance(half_way - 0.1)) / 0.2;
        let walk = Walk::plan(path, self.stance(who).map(|stance| stance.facing), facing, pace.max(0.1))?;
        let when =
            |walk: &Walk, gone: f32| walk.seconds / 2.0 + (gone - walk.distance(walk.seconds / 2.0)) / pace.max(0.1);
        let due = lead.step.start + Time::from_seconds(when(&lead.walk, middle.theirs) - when(&walk, middle.own));
        let end = due + Time::from_seconds(walk.seconds);
        // The walk is stretched at both ends, so that its middle stays nearly where it was.
        let slack = Some(lead.step.end - end).filter(|slack| slack.seconds().abs() < AS_ONE).unwrap_or_default();
        let (start, end) = ((due - slack.scaled(0.7)).max(free), end + slack);
        let hurried = walk.seconds - walk.length / pace.max(0.1) * (1.0 - 1.0 / HURRY);
        (!walk.is_shuffle()).then_some((start, (end - start).max(Time::from_seconds(hurried))))
    }

    /// Whether a walk, and standing at the end of it, keeps clear of everyone as they are planned.
    fn touches_nobody(&self, step: &Step) -> bool {
        let (who, before) = (step.actor, self.stance(step.actor));
        let mut others = (0..self.actors.len()).map(PersonId).filter(|&other| other != who);
        others.all(|other| {
            let still = self.actors[other.0].moves.last().map_or(Time::ZERO, |&(last, _)| self.scene.steps[last].end);
            let room = self.body(who).radius() + self.body(other).radius() + 0.03;
            let glances = (0..).map(|glance| step.start + Time::of_frame(glance, GLANCES));
            let gap = |time| Some(step.stance(before, time)?.point().distance(self.stance_at(other, time)?.point()));
            // Those who stay where they are have been walked round.
            still <= step.start
                || glances.take_while(|&time| time < still.max(step.end)).filter_map(gap).all(|gap| gap > room)
        })
    }
}

/// The middle of the stretch that two share: how far each has gone by then.
#[derive(Clone, Copy)]
struct Middle {
    own: f32,
    theirs: f32,
}

/// The way between two `ends` that keeps an offset from the leader for as long as it can. No end is the wings.
fn route(
    lead: &Lead,
    [left, ahead]: [f32; 2],
    ends: [Option<Point>; 2],
    free: Time,
    obstacles: &Obstacles,
) -> Option<(Vec<Point>, Middle)> {
    let [from, to] = ends.map(|end| end.map(|point| lead.locate(point)));
    let merging = |beside: f32| ((beside - left).abs() * 1.2).clamp(LEG, MERGING);
    let gone_by = lead.walk.distance((free - lead.step.start).seconds().max(0.0)) + ahead;
    let first = from.map_or(0.0, |[along, beside]| (along + merging(beside)).max(gone_by).max(0.0));
    let last =
        to.map_or(lead.walk.length, |[along, beside]| along.min(lead.walk.length + ahead.max(0.0)) - merging(beside));
    if last - first < LEAST_SHARED {
        return None;
    }
    let legs = ((last - first) / LEG).ceil();
    let marks = (0..=legs as usize).map(|leg| first + (last - first) * leg as f32 / legs);
    let gap = |point| if ends.contains(&None) { obstacles.open_gap(point) } else { obstacles.passing_gap(point) };
    // A leader may squeeze by a thing, and the companion can ask no more room than that.
    let has_room = |gone: f32| {
        gap(lead.point(gone, left)) > gap(lead.point(gone.min(lead.walk.length), 0.0)).min(obstacles.radius) - 0.02
    };
    if !marks.clone().all(has_room) {
        return None;
    }
    let mut shared: Vec<_> = marks.map(|gone| lead.point(gone, left)).collect();
    let (joins, parts) = (shared[0], shared[shared.len() - 1]);
    line::smooth(&mut shared);
    let mut points = ends[0].map_or(Vec::new(), |from| obstacles.path(from, joins));
    let own = line::length(&points) + line::length(&shared) / 2.0;
    points.extend(shared.into_iter().chain(ends[1].into_iter().flat_map(|to| obstacles.path(parts, to))));
    points.dedup();
    let mut points = line::round_corners(&line::simplify(&points));
    obstacles.relieve(&mut points);
    Some((points, Middle { own, theirs: first.midpoint(last) - ahead }))
}
