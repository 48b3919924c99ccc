//! Walking and running: which gait the body is in and how fully, and what stepping does to it.

use footlights_library::Library;
use footlights_library::skill::Skill;
use footlights_world::{Effect, Stance, Step, Time, Walk};
use glam::{FloatExt, Vec3};

use crate::bearing::Bearing;
use crate::course::Course;
use crate::feet::Foot;
use crate::limb::Limb;
use crate::support::Support;
use crate::timeline::{Changes, LONG_AGO, Span, Spans, after, ramp, since};

/// Whether a gait is too fast to keep a foot on the floor.
pub fn is_run(gait: Option<&Skill>) -> bool {
    gait.and_then(|gait| gait.speed).is_some_and(|speed| speed > 1.8)
}

/// From 0 to 1: how far someone who is steered at `speed` is running. Short legs have to run sooner.
pub fn running(gait: Option<&Skill>, speed: f32, leg: f32) -> f32 {
    let speed = speed * (0.72 / leg).sqrt();
    if is_run(gait) { ramp(speed, 1.1, 1.7) } else { ramp(speed, 2.1, 2.6) }
}

/// The gaits of someone's steered walks.
#[derive(Debug)]
pub struct Gaits<'a> {
    /// Walks that follow each other without a break are one.
    steered: Spans<()>,
    skills: Changes<Option<&'a Skill>>,
}

/// A walk or a run that is under way.
#[derive(Debug, Clone, Default)]
pub struct Gait<'a> {
    /// With shares that add up to 1. The keys of each are an arm's swing from back to front, and the middle one has
    /// the carriage of the body.
    pub skills: Vec<(&'a Skill, f32)>,
    /// From 0 to 1, as it gets under way and comes to a stop.
    pub weight: f32,
    running: f32,
    /// Metres a second, each second.
    gathering: f32,
}

impl<'a> Gaits<'a> {
    /// Seconds taken to go from one gait to another.
    const CHANGE: f32 = 0.5;

    pub fn plan(course: Course<'_, 'a>, library: &'a Library) -> Self {
        let moves = course.tracks.moves(course.who);
        let steered = runs_of(moves).filter(|run| run[0].0.is_steered()).map(|run| {
            let ((first, before), (last, _)) = (run[0], run[run.len() - 1]);
            // Whoever comes on or goes off does so in their stride.
            let approach = |step: &Step, time: Time| 1.0 + course.approach(step, course.stance(time).point());
            let early = if before.is_none() || first.start == Time::ZERO { approach(first, first.start) } else { 0.0 };
            let late =
                if matches!(last.effect, Effect::Walk { leaves: true, .. }) { approach(last, last.end) } else { 0.0 };
            Span { start: after(first.start, -early), end: after(last.end, late), what: () }
        });
        let mut skills: Vec<_> = (moves.iter().filter(|(step, _)| step.is_steered()))
            .map(|(step, _)| (step.start, library.skill.get(&step.skill).filter(|skill| skill.speed.is_some())))
            .collect();
        skills.first_mut().into_iter().for_each(|first| first.0 = LONG_AGO);
        Self { steered: steered.collect(), skills: skills.into_iter().collect() }
    }

    pub fn at(&self, course: Course, leg: Limb, library: &'a Library, time: Time) -> Gait<'a> {
        match course.moving(time) {
            Some((step, before)) if !step.is_steered() => Gait::along(step, before, library, time),
            _ => self.steered(course, leg, library, time),
        }
    }

    /// The gait goes by the speed: a runner who is held up walks, and a walker who must keep up runs.
    fn steered(&self, course: Course, leg: Limb, library: &'a Library, time: Time) -> Gait<'a> {
        let weights = self.steered.at(time).map(|span| span.weight(time, 0.35, 0.35));
        let Some(whole) = weights.reduce(f32::max) else { return Gait::default() };
        let [before, later] = [-0.17, 0.17].map(|seconds| course.speed(after(time, seconds)));
        let speed = before.midpoint(later);
        let mut gait = Gait { weight: whole * ramp(speed, 0.0, 0.9), ..Gait::default() };
        gait.gathering = (later - before) / 0.34 * whole;
        for (_, &skill, share) in self.skills.showing(time, Self::CHANGE) {
            let running = running(skill, speed, leg.length());
            let own_or = |is_own: bool, plain: &str| skill.filter(|_| is_own).or_else(|| library.skill.get(plain));
            let both = [(own_or(!is_run(skill), "walk"), 1.0 - running), (own_or(is_run(skill), "run"), running)];
            gait.skills.iter_mut().for_each(|(_, earlier)| *earlier *= 1.0 - share);
            gait.skills.extend(both.into_iter().filter_map(|(skill, part)| Some((skill?, part * share))));
            gait.running = gait.running.lerp(running * gait.weight, share);
        }
        gait.skills.retain(|&(_, share)| share > 0.0);
        gait
    }
}

/// Someone's moves, with steered walks that follow each other without a break taken together.
pub fn runs_of<'m, 'a>(
    moves: &'m [(&'a Step, Option<Stance>)],
) -> impl Iterator<Item = &'m [(&'a Step, Option<Stance>)]> {
    moves.chunk_by(|(one, _), (next, before)| {
        one.is_steered() && next.is_steered() && before.is_some() && since(one.end, next.start) < 0.5
    })
}

impl<'a> Gait<'a> {
    fn along(step: &Step, before: Option<Stance>, library: &'a Library, time: Time) -> Self {
        let Some(walk) = Walk::of(step, before).filter(|walk| !walk.is_shuffle()) else { return Self::default() };
        let span = Span { start: step.start, end: step.end, what: () };
        let gone = |later: f32| walk.distance(since(step.start, time) + later);
        let weight = span.weight(time, 0.55, 0.6) * ramp((gone(0.35) - gone(-0.35)) / 0.7, 0.0, 0.7);
        let skill = library.skill.get(&step.skill).filter(|skill| skill.speed.is_some());
        Self {
            skills: skill.or(library.skill.get("walk")).map(|skill| (skill, 1.0)).into_iter().collect(),
            weight,
            running: if is_run(skill) { weight } else { 0.0 },
            gathering: (gone(0.4) - 2.0 * gone(0.1) + gone(-0.2)) / 0.09 * span.weight(time, 0.3, 0.45),
        }
    }

    /// What stepping does to the body. It all follows from where the feet are, and so keeps time with them.
    /// `vigour` is about 1.
    pub fn bearing(&self, feet: &[Foot; 2], support: &Support, leg: Limb, vigour: f32) -> Bearing {
        let treads = self.skills.iter().map(|(skill, share)| (skill.tread, share));
        let [limp, reel, spring] =
            treads.map(|(it, share)| Vec3::new(it.limp, it.reel, it.spring) * *share).sum::<Vec3>().to_array();
        let stride = stride(feet, support, leg);
        let on_left = (feet[1].swinging - feet[0].swinging) * support.standing;
        // A walker is lowest with the feet apart, and a runner highest.
        let bound = (0.07 + 0.12 * spring) * (stride * stride).min(1.2) - 0.055;
        let bob = (-0.05 * stride * stride).lerp(bound, self.running);
        let mut bearing = Bearing {
            hips: Vec3::new(0.026 * on_left, bob * support.standing, 0.0),
            pelvis: Vec3::new(1.3 * self.gathering.clamp(-3.0, 4.0), -9.0 * stride * self.weight, -2.5 * on_left),
            trunk: Vec3::new(0.0, (9.0 + 8.0 * vigour) * stride * self.weight, 3.4 * on_left),
            head: Vec3::new(2.0 * (stride * stride - 0.3) * self.weight, 0.0, -0.8 * on_left),
            ..Bearing::default()
        };
        // The body dips and heels over as the bad leg takes its weight, and is thrown after feet that stray.
        let dip = feet[1].swinging * limp * self.weight;
        let astray =
            (support.heading.inverse() * (feet[0].over.midpoint(feet[1].over) - support.hips)).x / leg.length();
        let lurch = astray * reel * self.weight;
        bearing.hips += Vec3::new(0.03 * dip + 0.9 * lurch, -0.075 * dip, 0.0);
        bearing.trunk += Vec3::new(9.0 * dip, 0.0, 13.0 * dip + 95.0 * lurch);
        bearing.head.z += 45.0 * lurch;
        bearing.face.jaw += 0.12 * self.running;
        bearing
    }
}

/// How far the left foot is ahead of the right, in lengths of the leg.
pub fn stride(feet: &[Foot; 2], support: &Support, leg: Limb) -> f32 {
    (support.heading.inverse() * (feet[0].over - feet[1].over)).z / leg.length()
}
