//! Turns eyes, head and chest to what a person is looking at.

use footlights_figure::rig::Joint;
use footlights_world::{Effect, Target, Time, to_picture};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use crate::aim::ahead_of;
use crate::bearing::{Bearing, rotation};
use crate::course::Course;
use crate::support::Support;
use crate::timeline::{Changes, LONG_AGO, TICK, after, ramp};

/// Seconds that each part takes to turn to something new: the eyes lead, and the chest comes last.
const EYES: f32 = 0.1;
const HEAD: f32 = 0.5;
const CHEST: f32 = 0.95;

/// Degrees that the eyes turn, sideways and up, at a gaze of 1.
const EYE_RANGE: Vec2 = Vec2::new(36.0, 30.0);

/// Degrees that a head in profile is turned back towards the audience.
const CHEAT: f32 = 27.0;

/// Degrees that a head bows or lifts to look. The eyes do the rest, so that the face stays in view.
const MOST_NOD: f32 = 22.0;

/// A stretch in which the target is there to be seen, and does not jump.
#[derive(Debug, Clone, Copy)]
struct Look {
    target: Option<Target>,
    until: Time,
}

#[derive(Debug)]
pub struct Looks(Changes<Look>);

/// Where each part would point at one moment, as degrees down and to the left of straight ahead.
#[derive(Debug, Clone, Copy)]
pub struct Sight {
    eyes: Vec2,
    head: Vec2,
    chest: Vec2,
}

impl Looks {
    pub fn plan(course: Course) -> Self {
        let scene = course.tracks.scene();
        let gazes = &course.part().gazes;
        let mut looks = vec![(LONG_AGO, Look { target: None, until: scene.length })];
        for (index, gaze) in gazes.iter().enumerate() {
            let end = gazes.get(index + 1).map_or(scene.length, |next| next.start);
            let mut starts = jumps(course, gaze.target, gaze.start, end);
            starts.retain(|&jump| gaze.start < jump && jump < end);
            starts.insert(0, gaze.start);
            for (index, &start) in starts.iter().enumerate() {
                let is_seen = |&target: &Target| course.tracks.spot(target, start).is_some();
                let target = gaze.target.filter(is_seen).filter(|&target| target != Target::Person(course.who));
                let until = starts.get(index + 1).map_or(end, |&next| next) - TICK;
                // Whoever is looking at something as the scene opens has not just turned to it.
                looks.push((
                    if start > Time::ZERO { start } else { LONG_AGO },
                    Look { target, until: until.max(start) },
                ));
            }
        }
        Self(looks.into_iter().collect())
    }

    pub fn at(&self, course: Course, support: &Support, time: Time) -> Sight {
        let facing = course.stance(time).facing;
        // With nothing to look at, the head leads the body into a turn.
        let ahead = Vec2::new(0.0, 0.6 * facing.turn_to(course.stance(after(time, 0.28)).facing).clamp(-60.0, 60.0));
        let towards = |look: &Look, cheat: f32| {
            let spot = look.target.and_then(|target| course.tracks.spot(target, time.min(look.until)));
            let Some(spot) = spot.map(to_picture) else { return ahead };
            let way = spot - course.head(time);
            let in_profile = way.x / way.length().max(0.01) * (1.0 - support.lying);
            let cheat = if matches!(look.target, Some(Target::Person(_))) { cheat * in_profile } else { 0.0 };
            angles(way, support) - Vec2::Y * cheat
        };
        let turned = |seconds: f32, cheat: f32| {
            self.0
                .showing(time, seconds)
                .fold(Vec2::ZERO, |so_far, (_, look, share)| so_far.lerp(towards(look, cheat), share))
        };
        Sight { eyes: turned(EYES, 0.0), head: turned(HEAD, CHEAT), chest: turned(CHEST, CHEAT) }
    }
}

/// When a target appears, vanishes or changes hands, in order: all the times from `start` to `end`, and maybe more.
fn jumps(course: Course, target: Option<Target>, start: Time, end: Time) -> Vec<Time> {
    let mut jumps = Vec::new();
    match target {
        Some(Target::Person(other)) => {
            let moves = course.tracks.moves(other);
            let unfinished = &moves[moves.partition_point(|(step, _)| step.end < start)..];
            for (step, before) in unfinished.iter().take_while(|(step, _)| step.start < end) {
                jumps.extend(before.is_none().then_some(step.start));
                jumps.extend(matches!(step.effect, Effect::Walk { leaves: true, .. }).then_some(step.end));
            }
        }
        Some(Target::Thing(watched)) => jumps.extend(course.tracks.handlings(watched).iter().map(|&(when, _)| when)),
        _ => {}
    }
    jumps
}

/// Degrees down and to the left, within what a body can turn to without a step.
fn angles(way: Vec3, support: &Support) -> Vec2 {
    const MOST: f32 = 105.0;
    let way = support.rotation().inverse() * way;
    let round = MOST * (way.x.atan2(way.z).to_degrees() / MOST * 1.15).tanh();
    let behind = way.x.atan2(way.z).to_degrees().abs().max(1.0);
    // Straight above or below, "round" means nothing.
    let level = ramp(way.xz().length() / way.length().max(1e-4), 0.0, 0.4);
    Vec2::new((-way.y).atan2(way.xz().length()).to_degrees(), round * ahead_of(behind) / behind * level)
}

impl Sight {
    /// Turns `share` of the way to something that lies along `way`.
    pub fn watch(&mut self, way: Vec3, support: &Support, share: f32) {
        let angles = angles(way, support);
        self.eyes = self.eyes.lerp(angles, (share * 2.0).min(1.0));
        self.head = self.head.lerp(angles, share);
    }

    /// Brings the head `share` of the way back to where a hand can reach round it. The eyes go on looking.
    pub fn restrain(&mut self, share: f32) {
        const MOST: f32 = 25.0;
        self.head.y = self.head.y.lerp(MOST * (self.head.y / MOST).tanh(), share);
    }

    /// Adds the turn of chest and head to `bearing`, allowing for how it has the body already.
    pub fn turn(&self, bearing: &mut Bearing, support: &Support, walking: f32) {
        let attention = (1.0 - bearing.away).clamp(0.0, 1.0);
        // Someone who cannot move their feet turns their trunk instead.
        let share = 0.2.lerp(0.34, support.seated) * (1.0 - support.lying) * (1.0 - 0.5 * walking);
        let twist = self.chest.y * share * ramp(self.chest.y.abs(), 0.0, 50.0) * attention;
        bearing.trunk.y += twist;
        bearing.pelvis.y += twist * 0.25 * support.standing;

        let body = bearing.pelvis + bearing.trunk;
        let mut head = self.head * Vec2::new(0.55, 0.93 - 0.28 * walking);
        head.x = MOST_NOD * (head.x / MOST_NOD).tanh();
        bearing.head += Vec3::new(head.x - 0.55 * body.x, head.y - body.y, -0.5 * body.z) * attention;
    }

    /// The eyes make up what the head leaves, and so stay on their target through a nod.
    pub fn eyes(&self, head: Joint, support: &Support, bearing: &Bearing) -> Vec2 {
        let way = head.rotation.inverse() * support.rotation() * rotation(self.eyes.extend(0.0)) * Vec3::Z;
        let turned = Vec2::new(way.x.atan2(way.z.max(0.05)), way.y.clamp(-1.0, 1.0).asin()).map(f32::to_degrees);
        let on_target = (turned / EYE_RANGE).clamp_length_max(0.9) * (1.0 - bearing.away).clamp(0.0, 1.0);
        (on_target + bearing.eyes).clamp_length_max(1.0)
    }
}
