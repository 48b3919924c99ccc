//! One animal's plans for a scene, and the pose that they add up to at any moment.
//!
//! An animal has none of a person's skills. It goes, sits and lies where its steps say, takes things in its mouth, and
//! answers anything else that is asked of it with its head, ears and tail.

mod bulk;
mod treads;

use std::f32::consts::{PI, TAU};

use footlights_figure::animal::{AnimalPose, Creature};
use footlights_figure::rig::Face;
use footlights_library::Library;
use footlights_mesh::Model;
use footlights_world::{Dice, Effect, Step, Target, Time, to_picture};
use glam::{Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use crate::bearing::rotation;
use crate::course::Course;
use crate::lips::Lips;
use crate::mood::Moods;
use crate::props::Placing;
use crate::timeline::{Changes, LONG_AGO, Span, Spans, after, ramp, swell};
use bulk::Bulk;
use treads::Treads;

/// The most that the head turns to look, in degrees: down, and to the side.
const NECK: Vec2 = Vec2::new(24.0, 70.0);
/// A muzzle that was raised by more degrees would hide the eyes.
const MOST_LIFT: f32 = 10.0;
/// Degrees that a head in profile is turned back towards the audience.
const CHEAT: f32 = 24.0;
/// Beats of the wings in a second.
const WINGBEATS: f32 = 4.5;

pub struct Beast<'a> {
    library: &'a Library,
    creature: Creature<'a>,
    height: f32,
    treads: Treads,
    moods: Moods<'a>,
    lips: Lips<'a>,
    gazes: Changes<Option<Target>>,
    /// The steps that leave its stance as it is.
    business: Spans<&'a Step>,
    /// Seconds by which its idle motion is out of step with others'.
    phase: f32,
}

impl<'a> Beast<'a> {
    /// `None` unless the one whose course it is, is an animal.
    pub fn new(course: Course<'_, 'a>, library: &'a Library) -> Option<Self> {
        let person = course.person();
        let (creature, height) = (Creature::new(person, library)?, person.body.height);
        let gazes = course.part().gazes.iter().map(|gaze| (gaze.start, gaze.target));
        let is_business = |step: &&Step| {
            let moves = matches!(step.effect, Effect::Walk { .. } | Effect::Settle { .. });
            !moves && library.skill.contains_key(&step.skill)
        };
        let business = course.part().steps.iter().copied().filter(is_business).map(|what| Span {
            start: what.start,
            end: what.end,
            what,
        });
        Some(Self {
            library,
            height,
            treads: Treads::plan(course, creature.animal(), height),
            creature,
            moods: Moods::plan(course, library),
            lips: Lips::plan(course, library),
            gazes: [(LONG_AGO, None)].into_iter().chain(gazes).collect(),
            business: business.collect(),
            phase: Dice::new(person.seed.into()).about(&person.name).between(0.0, 60.0),
        })
    }

    pub fn creature(&self) -> &Creature<'a> {
        &self.creature
    }

    /// `None` when it is off stage.
    pub fn model(&self, course: Course<'_, 'a>, time: Time) -> Option<Model> {
        course.tracks.stance(course.who, time).map(|_| self.creature.pose(&self.pose(course, time)))
    }

    /// Where a thing is when it is carried in the mouth.
    pub fn holding(&self, course: Course<'_, 'a>, time: Time) -> Placing {
        let pose = self.pose(course, time);
        let grip = self.creature.head_in(&pose).transform_point3(self.creature.animal().mouth);
        Placing { grip, rotation: Quat::from_affine3a(&pose.placement) * pose.head }
    }

    pub fn pose(&self, course: Course<'_, 'a>, time: Time) -> AnimalPose {
        let animal = self.creature.animal();
        let mut bulk = Bulk::at(course, animal, self.height, time);
        let clock = time.seconds() + self.phase;
        let wave = |per_second: f32| (clock * per_second * TAU).sin();

        let (feet, lifted) = self.treads.at(&bulk, time);
        let bob = |left: usize| 0.16 * (lifted[left] + lifted[left + 1]) / self.height;
        bulk.carriage.chest.y += bob(0) + 0.004 * wave(0.37);
        bulk.carriage.rump.y += bob(2);

        let mood = self.moods.bearing(0, self.library, time);
        let expression = self.lips.shape(mood.face, time).limited();
        let (busy, reach) = self.business(&bulk, time);
        let mut look = self.look(course, &bulk, time);
        // Like any actor, it cheats its face towards the audience.
        look.y -= CHEAT * (course.stance(time).facing.radians() + look.y.to_radians()).sin();
        let nod = 4.0 * self.lips.speaking(time) * wave(1.1) + 7.0 * busy * wave(1.6);
        let idle = Vec3::new(1.5 * wave(0.13), 4.0 * wave(0.071), 3.0 * wave(0.097));
        let turn = look.extend(0.0) + mood.head + idle + Vec3::new(nod - 70.0 * reach.y, 0.0, 14.0 * busy);

        let spirits = (mood.face.smile + busy).clamp(-1.0, 1.0);
        let [rate, swing] = animal.wag;
        let (wag, sway) = (swing.to_radians() * spirits.max(0.0) * wave(rate), 0.22 * wave(0.31));
        let flying = ramp(bulk.aloft, 0.0, 0.07);
        AnimalPose {
            placement: bulk.placement(),
            carriage: bulk.carriage,
            crane: reach + Vec3::new(0.0006 * turn.y, 0.7 * bob(0) - 0.0015 * turn.x, 0.0),
            head: rotation(turn),
            feet,
            ears: (spirits + expression.brow_outer - expression.teeth).clamp(-1.0, 1.0) + 0.4 * pulse(clock, 5.3, 0.3),
            tail: Vec2::new(wag + sway, spirits * if spirits < 0.0 { 1.0 } else { 0.25 }),
            wings: Vec2::new(flying.max(0.55 * busy), 0.25 + 0.75 * wave(WINGBEATS)),
            face: Face {
                expression,
                gaze: Vec2::new(look.y, -look.x) / (2.0 * NECK.yx()),
                blink: pulse(clock, 3.7, 0.22),
            },
        }
    }

    /// Degrees down and to the left.
    fn look(&self, course: Course, bulk: &Bulk, time: Time) -> Vec2 {
        self.gazes.showing(time, 0.45).fold(Vec2::ZERO, |so_far, (_, &target, share)| {
            // Someone who leaves is looked after for as long as a head takes to turn back.
            let towards = |ago: f32| {
                let spot =
                    course.tracks.spot(target.filter(|&it| it != Target::Person(course.who))?, after(time, -ago))?;
                let way = bulk.turn.inverse() * (to_picture(spot) - course.head(time));
                let down = (-way.y).atan2(way.xz().length()).to_degrees();
                // What is straight behind is not looked at, so the head never has to snap from one side to the other.
                let round = way.x.atan2(way.z).to_degrees();
                Some(Vec2::new(down.max(-MOST_LIFT), round).clamp(-NECK, NECK) * ramp(round.abs(), 178.0, 120.0))
            };
            let lately: Vec2 = (0..8).filter_map(|sample| towards(sample as f32 * 0.04)).sum();
            so_far.lerp(lately / 8.0, share)
        })
    }

    /// How far it is taken up with a gesture, and how far its head is stretched towards a thing.
    fn business(&self, bulk: &Bulk, time: Time) -> (f32, Vec3) {
        const STRETCH: f32 = 0.42;
        self.business.at(time).fold((0.0, Vec3::ZERO), |(busy, reach), span| match span.what.effect {
            Effect::Handle { at, contact, .. } => {
                let head = Vec3::new(0.0, bulk.carriage.head.y, bulk.carriage.head.x);
                let way = bulk.turn.inverse() * (to_picture(at) - bulk.origin) / self.height - head;
                let peak = span.share(contact).clamp(0.1, 0.9);
                (busy, reach + way.clamp_length_max(STRETCH) * swell(span.share(time), 0.0, peak, 1.0))
            }
            _ => (span.weight(time, 0.3, 0.3).max(busy), reach),
        })
    }
}

/// Rises to 1 and falls again over `length` seconds, once in every `period`.
fn pulse(clock: f32, period: f32, length: f32) -> f32 {
    (PI * (clock.rem_euclid(period) / length).min(1.0)).sin().max(0.0)
}
