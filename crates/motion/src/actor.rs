//! One person's plans for a scene, and the pose that they add up to at any moment.

use std::f32::consts::TAU;

use footlights_figure::rig::{Bones, Face, Joint, Pose, SIDES, Skeleton};
use footlights_library::Library;
use footlights_library::skill::{Landmark, PartialPose};
use footlights_world::{Dice, ThingId, Time, to_picture};
use glam::{EulerRot, Quat, Vec2, Vec3};

use crate::aim::Aim;
use crate::arm::{Fitted, Fitter, arm_named_by, palm_offset};
use crate::bearing::Bearing;
use crate::course::Course;
use crate::cue::{self, Cue};
use crate::feet::Foot;
use crate::footfalls::{self, Footfall};
use crate::gait::{Gait, Gaits, stride};
use crate::gaze::{Looks, Sight};
use crate::gesture::Talker;
use crate::idle::{Idle, Waiting};
use crate::limb::Limb;
use crate::lips::Lips;
use crate::mood::Moods;
use crate::props::{Grasps, Journeys, Placing, hand_index};
use crate::support::Support;
use crate::timeline::{Changes, Span, Spans, after, ramp, since};
use crate::trunk;

pub struct Actor<'a> {
    library: &'a Library,
    skeleton: Skeleton,
    /// The hand that the person prefers: 0 is the left.
    lead: usize,
    pub footfalls: [Vec<Footfall>; 2],
    /// The changes of stance, with the time that it takes to be at ease again after each.
    moves: Spans<()>,
    gaits: Gaits<'a>,
    idle: Idle<'a>,
    moods: Moods<'a>,
    looks: Looks,
    lips: Lips<'a>,
    grasps: Grasps,
    /// Gestures that go with talk, and the skills that the script asks for.
    habits: Spans<Cue<'a>>,
    asked: Spans<Cue<'a>>,
}

/// What every layer of a pose is worked out from.
struct Moment<'t, 'a> {
    time: Time,
    course: Course<'t, 'a>,
    support: Support,
    gait: Gait<'a>,
    /// From 0 on the move to 1 at rest.
    at_ease: f32,
}

impl<'a> Actor<'a> {
    pub fn new(course: Course<'_, 'a>, skeleton: Skeleton, journeys: &Journeys, library: &'a Library) -> Self {
        let (person, who) = (course.person(), course.who);
        let dice = Dice::new(person.seed.into()).about(&person.name);
        let (moods, grasps) = (Moods::plan(course, library), journeys.grasps(course.tracks.scene(), who));
        let asked = cue::plan(course, &grasps, &moods, library);
        let habits = Talker { course, library, dice, moods: &moods, grasps: &grasps, asked: &asked }.gestures();
        let moves = course.tracks.moves(who).iter();
        Self {
            library,
            skeleton,
            lead: hand_index(person.handedness),
            footfalls: footfalls::plan(course, &skeleton, library),
            moves: moves
                .map(|(step, _)| Span { start: after(step.start, -0.3), end: after(step.end, 1.4), what: () })
                .collect(),
            gaits: Gaits::plan(course, library),
            idle: Idle::plan(course, dice, library),
            looks: Looks::plan(course),
            lips: Lips::plan(course, library),
            habits: habits.into_iter().collect(),
            moods,
            grasps,
            asked,
        }
    }

    pub fn pose(&self, course: Course<'_, 'a>, time: Time) -> Pose {
        self.pose_and_arms(course, time).0
    }

    /// Where the hands have a thing, if they hold it.
    pub fn holding(&self, course: Course<'_, 'a>, thing: ThingId, time: Time) -> Option<Placing> {
        let grasp = self.grasps.at(time).map(|span| &span.what).find(|grasp| grasp.thing == thing)?;
        let (pose, arms) = self.pose_and_arms(course, time);
        let lead = hand_index(grasp.hand);
        let (palm, rotation) = self.in_hand(&pose.joints, &arms[lead], lead);
        let other = if grasp.fills(1 - lead) { self.in_hand(&pose.joints, &arms[lead], 1 - lead).0 } else { palm };
        let grip = palm.midpoint(other) + rotation * grasp.seat;
        // A broom that is too long for its holder slides up through their hand.
        let (shaft, floor) = (rotation * Vec3::Y, course.stance(time).at.z);
        let slid = (grasp.shaft - (grip.y - floor) / shaft.y.max(0.05)).max(0.0);
        Some(Placing { grip: grip + shaft * slid, rotation: rotation * grasp.turn })
    }

    /// The palm of a hand that is in place, and the turn that it gives to a thing.
    fn in_hand(&self, joints: &Bones<Joint>, arm: &Fitted, index: usize) -> (Vec3, Quat) {
        let (hand, across, side) = (joints.arms[index].hand, joints.chest.rotation * Vec3::X, SIDES[index]);
        let [tip, tilt, swing] = arm.bearing.to_array().map(f32::to_radians);
        let yaw = (-across.z).atan2(across.x) - swing * side;
        let palm = hand.position + hand.rotation * palm_offset(&self.skeleton, side);
        (palm, Quat::from_euler(EulerRot::YXZ, yaw, -tip, tilt * side))
    }

    fn pose_and_arms(&self, course: Course<'_, 'a>, time: Time) -> (Pose, [Fitted; 2]) {
        let support = Support::at(course, &self.skeleton, time);
        let at_ease = self.moves.at(time).map(|span| 1.0 - span.weight(time, 0.8, 1.1)).product();
        let gait = self.gaits.at(course, Limb::leg(&self.skeleton), self.library, time);
        let moment = Moment { time, course, support, gait, at_ease };

        let mut sight = self.looks.at(course, &support, time);
        let mut bearing = self.bearing(&moment, &self.feet(0.0, time), &mut sight);
        sight.turn(&mut bearing, &support, moment.gait.weight);
        let mut feet = self.feet(bearing.tiptoe.clamp(0.0, 60.0) * support.standing, time);
        self.dangle(&moment, &mut feet);
        self.step_out(&moment, &mut feet);

        let mut joints = trunk::place(&self.skeleton, &support, &feet, &bearing);
        // The leading hand is placed first, since the other may have to meet what it holds.
        let first = self.asked.at(time).find(|cue| cue.what.follows_its_lead).map_or(0, |cue| cue.what.lead);
        let mut arms = [Fitted::default(); 2];
        for index in [first, 1 - first] {
            let mut fitter = Fitter::new(&self.skeleton, self.library, &joints, support.rotation(), index);
            fitter.held = (index != first).then(|| self.in_hand(&joints, &arms[first], first));
            arms[index] = self.arm(&moment, &bearing, &fitter, index);
            joints.arms[index] = fitter.place(&arms[index]);
        }
        let face = Face {
            expression: self.lips.shape(bearing.face, time).limited(),
            gaze: sight.eyes(joints.head, &support, &bearing),
            blink: self.idle.blink(time),
        };
        (Pose { joints, hands: arms.map(|arm| arm.fingers), face, seated: support.seated, trail: trail(&moment) }, arms)
    }

    fn feet(&self, tiptoe: f32, time: Time) -> [Foot; 2] {
        self.footfalls.each_ref().map(|falls| Foot::at(falls, &self.skeleton, tiptoe, time))
    }

    /// Moves the feet as the skills ask, for someone who is standing on them and is not on the move.
    fn step_out(&self, Moment { time, support, gait, .. }: &Moment, feet: &mut [Foot; 2]) {
        let leg = Limb::leg(&self.skeleton).length() * support.standing * (1.0 - gait.weight);
        for (index, foot) in feet.iter_mut().enumerate() {
            let moved: Vec3 = self.asked.at(*time).map(|cue| cue.foot(index, *time)).sum();
            foot.ankle += support.heading * moved * leg;
        }
    }

    /// Feet that do not reach the floor swing.
    fn dangle(&self, moment: &Moment, feet: &mut [Foot; 2]) {
        let floor = moment.course.stance(moment.time).at.z;
        for (foot, side) in feet.iter_mut().zip(SIDES) {
            let free = ramp(foot.over.y - floor, 0.0, 0.1) * moment.support.seated * moment.at_ease;
            if free > 0.0 {
                foot.ankle +=
                    moment.support.heading * Vec3::Z * (0.02 + 0.05 * side * self.idle.swing(moment.time)) * free;
            }
        }
    }

    /// Everything that bends the body but its gaze.
    fn bearing(&self, moment: &Moment, feet: &[Foot; 2], sight: &mut Sight) -> Bearing {
        let Moment { time, course, ref support, ref gait, at_ease } = *moment;
        let mut bearing = gait.bearing(feet, support, Limb::leg(&self.skeleton), self.moods.vigour(time));
        for &(skill, share) in &gait.skills {
            let Some((_, carriage)) = skill.keys.get(skill.keys.len() / 2) else { continue };
            bearing += Bearing::of(carriage, SIDES[self.lead], self.library).scaled(gait.weight * share);
        }
        bearing += self.moods.bearing(self.lead, self.library, time);
        bearing += self
            .named("lying")
            .map(|pose| Bearing::of(pose, 1.0, self.library))
            .unwrap_or_default()
            .scaled(support.lying);

        for cue in self.habits.at(time).chain(self.asked.at(time)) {
            let (own, side) = (cue.bearing(time, self.library), SIDES[cue.what.lead]);
            bearing += own;
            bearing += heave(own.heave, since(cue.start, time));
            bearing += tremor(own.tremor, since(cue.start, time));
            if cue.what.touches_the_face(self.library) {
                sight.restrain(cue.weight(time, 0.4, 0.5));
            }
            bearing += talk(own.talk, since(cue.start, time));
            let Some(aim) = cue.what.object.map(|object| Aim::at(object, course, side, time)) else { continue };
            sight.watch(aim.sight - course.head(time), support, own.watch.min(1.0));
            if own.level > 0.0 {
                bearing += aim.level(course.head(time), &self.skeleton, support).scaled(own.level);
            }
            if own.stoop > 0.0 {
                let side = if cue.what.breadth.is_some() || cue.what.skill.hands == 2 { 0.0 } else { side };
                bearing +=
                    Aim::stoop(cue.what.stoops_to(&aim, self.library), &self.skeleton, support, side).scaled(own.stoop);
            }
        }
        let idle = self.idle.bearing(support, at_ease, self.lips.speaking(time), self.library, time);
        bearing += idle.scaled(1.0 - bearing.still.clamp(0.0, 1.0));
        bearing
    }

    /// Each layer replaces those beneath it: waiting, walking, feeling, carrying, gesturing and doing.
    fn arm(&self, moment: &Moment, bearing: &Bearing, fitter: &Fitter, index: usize) -> Fitted {
        let Moment { time, course, ref support, at_ease, .. } = *moment;
        let fit = |pose: &PartialPose, lead: usize| fitter.fit_key(pose, index == lead, None, Vec3::ZERO);
        let named = |name: &str| self.named(name).and_then(|pose| fit(pose, self.lead));
        // Arms that are folded or clasped both let go when one is wanted.
        let busy = self.asked.at(time).filter(|cue| cue.what.uses_arms()).map(|cue| cue.weight(time, 0.45, 0.55));
        let at_ease = at_ease * busy.map(|weight| 1.0 - weight).product::<f32>();
        let waiting = |rests: &Changes<Option<Waiting>>, plain: Fitted| {
            let rested = rests.showing(time, Idle::CHANGE).fold(plain, |so_far, (_, rest, share)| {
                so_far.towards(&rest.and_then(|rest| fit(rest.pose, rest.lead)).unwrap_or(plain), share)
            });
            plain.towards(&rested, at_ease)
        };

        let mut arm = waiting(&self.idle.standing, named("standing").unwrap_or_default());
        let mut layer = |share: f32, over: &dyn Fn() -> Option<Fitted>| {
            if let Some(over) = (share > 0.0).then(over).flatten() {
                arm = arm.towards(&over, share);
            }
        };
        layer(moment.gait.weight, &|| self.swing(moment, fitter, index));
        layer(support.seated, &|| Some(waiting(&self.idle.seated, named("sitting")?)));
        for (pose, share) in self.moods.arms(time) {
            // An arm that hung from a sitter would go through the seat.
            let arm = arm_named_by(pose, index == self.lead, self.library).and_then(|name| self.library.arm.get(name));
            let room = if arm.is_some_and(|arm| arm.from == Landmark::Plumb) { 1.0 - support.seated } else { 1.0 };
            layer(share * room * (1.0 - moment.gait.weight), &|| fit(pose, self.lead));
        }
        layer(ramp(-bearing.hips.y * support.standing, 0.1, 0.4), &|| named("crouching"));

        for grasp in self.grasps.at(time).filter(|grasp| grasp.what.fills(index)) {
            layer(grasp.weight(time, 0.15, 0.15), &|| {
                fitter.fit(
                    grasp.what.carry,
                    None,
                    grasp.what.nudge.lerp(grasp.what.nudge_seated, 1.0 - support.standing),
                )
            });
        }
        layer(support.lying, &|| named("lying"));
        let cues = self.habits.at(time).chain(self.asked.at(time));
        cues.fold(arm, |beneath, cue| cue.arm(beneath, fitter, course, index, time))
    }

    /// An arm swings with the opposite leg, and a little after it.
    fn swing(&self, moment: &Moment, fitter: &Fitter, index: usize) -> Option<Fitted> {
        let stride = stride(&self.feet(0.0, after(moment.time, -0.04)), &moment.support, Limb::leg(&self.skeleton));
        let share = 0.5 - 0.5 * (stride * SIDES[index] * self.moods.vigour(moment.time) * 1.25).tanh();
        let swung = moment.gait.skills.iter().filter_map(|&(skill, part)| {
            let fit = |key: usize| fitter.fit_key(&skill.keys.get(key)?.1, index == self.lead, None, Vec3::ZERO);
            let (back, middle, front) = (fit(0)?, fit(skill.keys.len() / 2)?, fit(skill.keys.len() - 1)?);
            Some((back.lerp(&middle, share).lerp(&middle.lerp(&front, share), share), part))
        });
        let blend =
            |(so_far, parts): (Fitted, f32), (arm, part)| (so_far.lerp(&arm, part / (parts + part)), parts + part);
        Some(swung.reduce(blend)?.0)
    }

    fn named(&self, name: &str) -> Option<&'a PartialPose> {
        self.library.pose.get(name)
    }
}

/// The shaking of laughter or sobs, `clock` seconds in.
fn heave(strength: f32, clock: f32) -> Bearing {
    const A_SECOND: f32 = 4.2;
    let wave = |lag: f32| ((clock - lag) * A_SECOND * TAU).sin() * strength;
    let mut bearing = Bearing {
        trunk: Vec3::X * 1.8 * wave(0.0),
        head: Vec3::X * 1.6 * wave(0.05),
        shoulders: Vec2::X * 0.24 * wave(0.02),
        ..Bearing::default()
    };
    bearing.face.jaw = 0.12 * wave(0.0);
    bearing
}

/// The shaking of cold or fear, `clock` seconds in.
fn tremor(strength: f32, clock: f32) -> Bearing {
    let wave = |a_second: f32| (clock * a_second * TAU).sin() * strength;
    Bearing {
        hips: Vec3::X * 0.005 * wave(6.1),
        trunk: Vec3::new(0.0, 2.0 * wave(7.3), 0.8 * wave(5.3)),
        head: Vec3::new(0.0, 1.2 * wave(8.3), 1.0 * wave(6.7)),
        shoulders: Vec2::X * 0.08 * wave(7.9),
        ..Bearing::default()
    }
}

/// The working of the mouth and head in talk that has no words, `clock` seconds in.
fn talk(strength: f32, clock: f32) -> Bearing {
    let wave = |a_second: f32| (clock * a_second * TAU).sin();
    // Waves that never fall into step give syllables of every size, and a breath now and then.
    let opening = (0.5 + 0.5 * wave(4.1)) * (0.62 + 0.38 * wave(1.13)) * ramp(wave(0.57), -1.0, -0.7);
    let mut bearing = Bearing { head: Vec3::X * 1.5 * wave(1.13) * strength, ..Bearing::default() };
    bearing.face.jaw = 0.6 * opening * strength;
    bearing.face.mouth_width = 0.35 * wave(2.3) * opening * strength;
    bearing
}

/// Hems lag behind the hips, and swing past them as they stop.
fn trail(moment: &Moment) -> Vec3 {
    let at = |ago: f32| to_picture(moment.course.stance(after(moment.time, -ago)).at).with_y(0.0);
    let lately = |from: f32, to: f32| (at(to) - at(from)) / (to - from);
    let drag = lately(0.0, 0.25) * 0.085 - lately(0.25, 0.6) * 0.035;
    drag.clamp_length_max(0.14) * moment.support.standing
}
