//! What a body does when nothing is asked of it: it breathes, blinks, sways and changes its way of waiting.
//!
//! Every choice is made by a beat's own dice and runs on that beat's clock, so a longer line shifts what follows without
//! changing it.

use std::collections::HashMap;
use std::f32::consts::TAU;

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::feeling::Expression;
use footlights_library::skill::{PartialPose, Rest};
use footlights_world::{Dice, Person, PlayedScene, Time};
use glam::{FloatExt, Vec2, Vec3};

use crate::bearing::Bearing;
use crate::course::Course;
use crate::support::Support;
use crate::timeline::{Changes, LONG_AGO, Span, Spans, after, ramp, since, swell};

/// A way of waiting, and the hand that leads in it.
#[derive(Debug, Clone, Copy)]
pub struct Waiting<'a> {
    pub pose: &'a PartialPose,
    pub lead: usize,
}

#[derive(Debug)]
pub struct Idle<'a> {
    /// The dice of each beat.
    clocks: Changes<Dice>,
    /// From -1, on the right leg, to 1, on the left.
    weight: Changes<f32>,
    pub standing: Changes<Option<Waiting<'a>>>,
    pub seated: Changes<Option<Waiting<'a>>>,
    blinks: Spans<()>,
}

impl<'a> Idle<'a> {
    /// Seconds taken to change from one way of waiting to another.
    pub const CHANGE: f32 = 1.1;
    const BLINK: f32 = 0.21;

    pub fn plan(course: Course, dice: Dice, library: &'a Library) -> Self {
        let (scene, person) = (course.tracks.scene(), course.person());
        let opening = (Time::ZERO, dice.number(scene.id.0));
        // A crowd keeps a clock of its own, since it does not wait on the lines.
        let beats = person.group.is_none().then(|| beat_dice(scene, dice));
        let starts: Vec<_> = [opening].into_iter().chain(beats.into_iter().flatten()).collect();
        let ends = starts.iter().skip(1).map(|&(start, _)| start).chain([scene.length]);
        let beats: Vec<_> = starts.iter().zip(ends).map(|(&(start, what), end)| Span { start, end, what }).collect();

        let rests = |seated: bool| {
            let subject = if seated { "seated" } else { "standing" };
            changes(&beats, subject, 0.2, 22.0, |dice| choose_rest(person, seated, dice, library))
        };
        let leg = |dice: &mut Dice| dice.between(0.45, 1.0) * if dice.chance(0.5) { 1.0 } else { -1.0 };
        Self {
            clocks: [(LONG_AGO, opening.1)].into_iter().chain(starts.iter().skip(1).copied()).collect(),
            weight: changes(&beats, "weight", 0.6, 7.0, leg),
            standing: rests(false),
            seated: rests(true),
            blinks: blinks(course, &beats),
        }
    }

    /// `at_ease` falls to 0 while the person is on the move. A speaker stirs more than a listener.
    pub fn bearing(&self, support: &Support, at_ease: f32, speaking: f32, library: &Library, time: Time) -> Bearing {
        let stirring = |so_far: Bearing, (start, &dice, share)| so_far.lerp(&stirring(dice, since(start, time)), share);
        let mut bearing = self.clocks.showing(time, 1.6).fold(Bearing::default(), stirring);
        bearing.trunk *= 1.0 + 1.4 * speaking;
        bearing.head *= 1.0 + 0.9 * speaking;

        let weight = self.weight.showing(time, 1.5).fold(0.0, |so_far, (_, &next, share)| so_far.lerp(next, share));
        let (on_leg, on_seat) = (weight * support.standing * at_ease, weight * support.seated);
        // The hip that bears the weight rises, and the shoulders tilt against it.
        bearing.hips.x += 0.05 * on_leg;
        bearing.pelvis += Vec3::new(0.0, 3.0, -3.6) * on_leg;
        bearing.trunk += Vec3::new(0.0, -2.0, 5.6) * on_leg + Vec3::new(0.0, 2.0, 3.0) * on_seat;
        bearing.head.z -= 2.5 * weight;

        for (rests, share) in [(&self.standing, support.standing * at_ease), (&self.seated, support.seated * at_ease)] {
            let rest = rests.showing(time, Self::CHANGE).fold(Bearing::default(), |so_far, (_, rest, share)| {
                let next = rest.map(|rest| Bearing::of(rest.pose, SIDES[rest.lead], library));
                so_far.lerp(&next.unwrap_or_default(), share)
            });
            bearing += rest.scaled(share);
        }
        bearing
    }

    /// From -1 to 1, about once a second: the swing of a foot that does not reach the floor.
    pub fn swing(&self, time: Time) -> f32 {
        self.clocks.showing(time, 1.6).fold(0.0, |so_far, (start, &dice, share)| {
            let clock = since(start, time);
            so_far.lerp((clock * 0.8 * TAU).sin() * wander(dice.about("swing"), clock, 3.0, 2.0), share)
        })
    }

    pub fn blink(&self, time: Time) -> f32 {
        // Lids fall faster than they rise, and stay shut for a frame.
        self.blinks.at(time).map(|blink| (1.25 * swell(blink.share(time), 0.0, 0.36, 1.0)).min(1.0)).fold(0.0, f32::max)
    }
}

/// When each beat starts, with its dice. A way of waiting outlasts its beat, and rewording a line should not change the
/// shots after it. So a line goes by its first word and that of the beat before, which an edit seldom touches.
fn beat_dice(scene: &PlayedScene, dice: Dice) -> impl Iterator<Item = (Time, Dice)> {
    let openings = scene.lines.iter().rev().filter_map(|line| Some((line.origin.id, &line.words.first()?.text)));
    let openings: HashMap<_, _> = openings.collect();
    scene.beats.iter().scan(dice, move |before, beat| {
        let with = |dice: Dice| openings.get(&beat.id).map_or(dice.number(beat.id.0), |word| dice.about(word));
        Some((beat.start, with(std::mem::replace(before, with(dice)))))
    })
}

/// A state that changes early in a beat by `chance`, and about `every` so many seconds within a long one. Those later
/// changes are undone by the next beat, which therefore does not depend on how long this one was.
fn changes<T: Copy>(
    beats: &[Span<Dice>],
    subject: &str,
    chance: f32,
    every: f32,
    choose: impl Fn(&mut Dice) -> T,
) -> Changes<T> {
    /// Beats that go by between one change and the next, lest it look like fidgeting.
    const SETTLED: u32 = 2;
    let mut changes = Vec::new();
    let (mut kept, mut strayed, mut beats_kept) = (None, false, 0);
    for beat in beats {
        let mut dice = beat.what.about(subject);
        let (soon, wants_change, choice) = (
            after(beat.start, dice.between(0.1, 1.8)),
            dice.chance(chance) && beats_kept >= SETTLED,
            choose(&mut dice),
        );
        let state = kept.filter(|_| !wants_change).unwrap_or(choice);
        if kept.is_none() || wants_change || strayed {
            changes.push((if kept.is_none() { LONG_AGO } else { soon }, state));
        }
        (kept, strayed, beats_kept) = (Some(state), false, if wants_change { 0 } else { beats_kept + 1 });
        let mut later = after(soon, every * dice.between(0.6, 1.4));
        while after(later, every * 0.4) < beat.end {
            changes.push((later, choose(&mut dice)));
            (later, strayed) = (after(later, every * dice.between(0.6, 1.4)), true);
        }
    }
    changes.into_iter().collect()
}

/// Each person has favourites among the rests that suit them.
fn choose_rest<'a>(person: &Person, seated: bool, dice: &mut Dice, library: &'a Library) -> Option<Waiting<'a>> {
    let likelihood = |name: &str, rest: &Rest| {
        let [man, woman, child] = rest.suits;
        let fondness = Dice::new(person.seed.into()).about(name).between(0.4, 1.4).powi(2);
        man.lerp(woman, person.body.curves).lerp(child, person.body.childishness()) * fondness
    };
    let rests = library.rest.iter().filter(|(_, rest)| rest.seated == seated);
    let rest = pick(dice, rests.map(|(name, rest)| (rest, likelihood(name, rest))))?;
    Some(Waiting { pose: &rest.pose, lead: usize::from(dice.chance(0.5)) })
}

/// One of `options`, each as likely as its number says.
pub fn pick<T>(dice: &mut Dice, options: impl Iterator<Item = (T, f32)>) -> Option<T> {
    let options: Vec<_> = options.collect();
    let mut left = dice.share() * options.iter().map(|(_, likelihood)| likelihood).sum::<f32>();
    options.into_iter().find_map(|(option, likelihood)| {
        left -= likelihood;
        (left < 0.0).then_some(option)
    })
}

/// People blink every few seconds, and as they turn to look at something new.
fn blinks(course: Course, beats: &[Span<Dice>]) -> Spans<()> {
    let gazes = course.part().gazes.iter().filter(|gaze| gaze.start > Time::ZERO);
    let looking = |time| course.tracks.looking(course.who, time);
    let is_big = |&start: &Time| {
        looking(after(start, -0.01)).zip(looking(start)).is_some_and(|(from, to)| from.turn_to(to).abs() > 30.0)
    };
    let mut starts: Vec<Time> = gazes.map(|gaze| gaze.start).filter(is_big).map(|start| after(start, 0.05)).collect();
    for beat in beats {
        let mut dice = beat.what.about("blinks");
        let mut next = after(beat.start, dice.between(0.2, 3.6));
        while next < beat.end {
            starts.push(next);
            next = after(next, dice.between(2.0, 5.2));
        }
    }
    starts.sort();
    starts.dedup_by(|later, earlier| since(*earlier, *later) < 0.7);
    starts.into_iter().map(|start| Span { start, end: after(start, Idle::BLINK), what: () }).collect()
}

/// Breath, sway, the darting of the eyes and the play of thought on the face, `clock` seconds into a beat.
fn stirring(mut dice: Dice, clock: f32) -> Bearing {
    let breath = ((clock / dice.between(3.4, 4.6) + dice.share()) * TAU).sin();
    let drift = |channel: u64, every: f32| wander(dice.number(channel), clock, every, every * 0.85);
    let dart = |channel: u64| wander(dice.number(channel), clock, 1.1, 0.06);
    Bearing {
        hips: Vec3::new(0.008 * drift(0, 2.9), 0.0, 0.01 * drift(1, 3.3)),
        trunk: Vec3::new(0.7 * drift(2, 3.1) - 0.9 * breath, 1.6 * drift(3, 3.7), 0.7 * drift(4, 2.7)),
        head: Vec3::new(1.6 * drift(5, 1.9), 2.2 * drift(6, 2.3), 2.2 * drift(7, 2.6)),
        shoulders: Vec2::new(0.07, -0.03) * breath,
        eyes: Vec2::new(0.09 * dart(8), 0.06 * dart(9)),
        face: Expression {
            brow_inner: 0.06 + 0.1 * drift(10, 2.1),
            brow_outer: 0.06 + 0.14 * drift(10, 2.1),
            smirk: 0.12 * drift(11, 3.9),
            ..Expression::default()
        },
        ..Bearing::default()
    }
}

/// From -1 to 1: a new value `every` so many seconds, which `takes` some of them to reach.
fn wander(dice: Dice, clock: f32, every: f32, takes: f32) -> f32 {
    let turns = clock.max(0.0) / every + dice.number(u64::MAX).share();
    let value = |turn: u64| dice.number(turn).between(-1.0, 1.0);
    value(turns as u64).lerp(value(turns as u64 + 1), ramp(turns.fract(), 0.0, takes / every))
}
