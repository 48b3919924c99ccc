//! Plays the keys of a skill.

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::skill::{Landmark, PartialPose, Skill};
use footlights_world::{Effect, Hand, Posture, Step, Target, Time};
use glam::{FloatExt, Vec3};

use crate::aim::{Aim, Object};
use crate::arm::{Fitted, Fitter};
use crate::bearing::Bearing;
use crate::course::Course;
use crate::mood::Moods;
use crate::props::{Grasps, hand_index};
use crate::timeline::{Span, after, ease, ramp, swell};

/// One use of a skill, asked for or not.
#[derive(Debug, Clone, Copy)]
pub struct Cue<'a> {
    pub skill: &'a Skill,
    /// When the skill's contact comes.
    pub contact: Time,
    /// The hand that leads: 0 is the left.
    pub lead: usize,
    /// Hands that keep to what they were doing.
    pub spared: [bool; 2],
    /// For a thing that takes both hands, half its width.
    pub breadth: Option<f32>,
    /// The other hand is placed by the leading one.
    pub follows_its_lead: bool,
    /// 1 is as written.
    pub size: f32,
    /// From -1, for a movement that is smooth and slow to start, to 1, for one that is snapped out.
    pub attack: f32,
    /// How much of its time is spent in the pose that its skill holds.
    pub held: Time,
    pub object: Option<Object>,
}

impl<'a> Cue<'a> {
    /// The cue for a step, if its skill has keys to play.
    pub fn of(step: &Step, course: Course, grasps: &Grasps, moods: &Moods, library: &'a Library) -> Option<Span<Self>> {
        let skill = skill_for(step, course, library).filter(|skill| skill.speed.is_none() && !skill.keys.is_empty())?;
        let scene = course.tracks.scene();
        let (thing, contact) = match (&step.effect, step.target) {
            (&Effect::Handle { thing, contact, .. }, _) => (Some(thing), contact),
            (_, target) => (
                target.and_then(|target| if let Target::Thing(thing) = target { Some(thing) } else { None }),
                step.start + (step.end - step.start).scaled(skill.contact),
            ),
        };
        let held = || grasps.during(step.start, step.end).map(|grasp| &grasp.what);
        let full = [0, 1].map(|index| held().any(|grasp| grasp.fills(index)));
        let preferred = hand_index(scene.company[course.who.0].handedness);
        let holding_it = held().find(|grasp| Some(grasp.thing) == thing).map(|grasp| grasp.hand);
        let hand = step.hand.filter(|&hand| hand != Hand::Both).or(holding_it).or(step.hand);
        let free = if full[preferred] && !full[1 - preferred] { 1 - preferred } else { preferred };
        // Both arms go round someone, whatever is in them. Partners lead with the same hand, or their heads would meet.
        let enfolds = skill.hands == 2 && matches!(step.target, Some(Target::Person(_)));
        let hand = if enfolds { Some(Hand::Right) } else { hand };
        let lead = hand.filter(|&hand| hand != Hand::Both).map_or(free, hand_index);

        let breadth =
            held().find(|grasp| Some(grasp.thing) == thing && grasp.hand == Hand::Both).map(|grasp| grasp.breadth);
        let takes_both = breadth.is_some() || enfolds;
        // Business with a thing in each hand, such as a pen and a paper, has a use for both.
        let is_wanted = |index: usize| match skill.hands {
            0 => false,
            1 => index == lead,
            _ => step.kind != Kind::Gesture && step.kind != Kind::Emote,
        };
        let spared = [0, 1].map(|index| full[index] && !takes_both && !is_wanted(index));
        // A mood makes a gesture larger or smaller, but a hand must still meet its mark.
        let is_free = matches!(step.kind, Kind::Gesture | Kind::Emote) && step.effect == Effect::None;
        let size = if is_free { moods.vigour(contact).max(1.0).sqrt() } else { 1.0 };
        let (attack, held, object) = (moods.attack(contact), step.held, Object::of(step, course));
        let mut others = skill.keys.iter().filter_map(|(_, key)| library.arm.get(key.arm(false)?));
        let follows_its_lead = others.any(|arm| arm.from == Landmark::Held);
        let what = Self { skill, contact, lead, spared, breadth, follows_its_lead, size, attack, held, object };
        Some(Span { start: step.start, end: step.end + held, what })
    }

    /// The spot that the leading hand must be able to reach.
    pub fn stoops_to(&self, aim: &Aim, library: &Library) -> Vec3 {
        let mut arms = self.skill.keys.iter().filter_map(|(_, pose)| library.arm.get(pose.arm(true)?));
        let spot = arms.find_map(|arm| match arm.from {
            Landmark::Between => Some(aim.between),
            Landmark::Partner => Some(aim.centre),
            Landmark::Cheek => Some(aim.cheek),
            _ => None,
        });
        spot.unwrap_or(if self.skill.hands == 2 { aim.centre } else { aim.spot })
    }

    pub fn uses_arms(&self) -> bool {
        self.skill.keys.iter().any(|(_, pose)| pose.arm(true).or(pose.arm(false)).is_some())
    }
}

/// Getting up from the knees or the back is not like leaving a chair, and has a skill of its own if the library
/// has one called, say, "rise-from-lying".
fn skill_for<'a>(step: &Step, course: Course, library: &'a Library) -> Option<&'a Skill> {
    let from = match (&step.effect, course.moving(step.start).and_then(|(_, before)| before).map(|from| from.posture)) {
        (Effect::Settle { .. }, Some(Posture::Lying { .. })) => "lying",
        (Effect::Settle { .. }, Some(Posture::Kneeling)) => "kneeling",
        _ => return library.skill.get(&step.skill),
    };
    library.skill.get(&format!("{}-from-{from}", step.skill)).or(library.skill.get(&step.skill))
}

impl<'a> Span<Cue<'a>> {
    /// The head and hands trail the trunk by this many seconds, so that the body never moves all of a piece.
    const OVERLAP: f32 = 0.06;
    /// How far the body goes the other way before it starts, and past its rest as it stops.
    const WIND_UP: f32 = 0.1;

    pub fn bearing(&self, time: Time, library: &Library) -> Bearing {
        let side = SIDES[self.what.lead];
        let of = |pose: Option<&PartialPose>| pose.map(|pose| Bearing::of(pose, side, library)).unwrap_or_default();
        let at = |time| {
            let passage = self.passage(time);
            let (from, to) = (of(passage.from), of(passage.to));
            let mut bearing = from.lerp(&to, passage.share);
            let swing = match (passage.from, passage.to) {
                (None, _) => (to.trunk + to.pelvis, swell(passage.gone, 0.0, 0.25, 0.6)),
                (_, None) => (from.trunk + from.pelvis, swell(passage.gone, 0.45, 0.78, 1.0)),
                _ => (Vec3::ZERO, 0.0),
            };
            bearing.trunk -= swing.0.clamp_length_max(25.0) * swing.1 * Self::WIND_UP * (2.0 + self.what.attack);
            bearing.scaled(self.what.size)
        };
        let early = at(after(time, Self::OVERLAP * self.weight(time, 0.25, 0.25)));
        Bearing { trunk: early.trunk, shoulders: early.shoulders, watch: early.watch, ..at(time) }
    }

    /// How far the skill has moved a foot from where it stands, in lengths of the leg, with "out" to the left.
    pub fn foot(&self, index: usize, time: Time) -> Vec3 {
        let Passage { from, to, gone, share } = self.passage(time);
        let leads = index == self.what.lead;
        let [from, to] =
            [from, to].map(|key| key.map_or(Vec3::ZERO, |key| if leads { key.foot } else { key.other_foot }));
        // A foot that is on the floor leaves it before it travels, and has arrived before it is down.
        let is_step = from.y.min(to.y) <= 0.0;
        let travelled = from.lerp(to, if is_step { ramp(gone, 0.1, 0.9) } else { share });
        let lift = (from.with_y(0.0).distance(to.with_y(0.0)) * 0.6).min(0.07) * swell(gone, 0.0, 0.5, 1.0);
        travelled.with_y(from.y.lerp(to.y, share) + if is_step { lift } else { 0.0 })
            * Vec3::new(SIDES[index], 1.0, 1.0)
    }

    /// What the skill does with an arm that would otherwise be in `beneath`.
    pub fn arm(&self, beneath: Fitted, fitter: &Fitter<'_>, course: Course, index: usize, time: Time) -> Fitted {
        let cue = &self.what;
        if cue.spared[index] {
            return beneath;
        }
        let leads = index == cue.lead || cue.breadth.is_some();
        let aim = cue.object.map(|object| Aim::at(object, course, SIDES[index], time));
        let fit = |key: Option<&PartialPose>| {
            let fitted = fitter.fit_key(key?, leads, aim.as_ref(), Vec3::X * cue.breadth.unwrap_or(0.0))?;
            Some(beneath.lerp(&fitted, cue.size.min(1.0).sqrt()))
        };
        let Passage { from, to, share, .. } = self.passage(time);
        fit(from).unwrap_or(beneath).towards(&fit(to).unwrap_or(beneath), share)
    }

    fn passage(&self, time: Time) -> Passage<'a> {
        let Cue { skill, attack, .. } = self.what;
        let share = self.progress(time);
        let (past, future) = skill.keys.split_at(skill.keys.partition_point(|&(when, _)| when <= share));
        let (from, to) = (past.last(), future.first());
        let (start, end) = (from.map_or(0.0, |key| key.0), to.map_or(1.0, |key| key.0));
        let gone = ((share - start) / (end - start).max(1e-4)).clamp(0.0, 1.0);
        let (from, to) = (from.map(|key| &key.1), to.map(|key| &key.1));
        let share = match [from, to].map(|key| key.is_some_and(|key| key.through)) {
            [true, true] => gone,
            [true, false] => 1.0 - (1.0 - gone).powi(2),
            [false, true] => gone * gone,
            // A sharp movement is over early and waits. A smooth one is still arriving when the next begins.
            [false, false] => ease(gone).lerp(ease(1.0 - (1.0 - gone).powf(1.7)), attack.max(0.0) * 0.8),
        };
        Passage { from, to, gone, share }
    }

    /// The share of the skill that has been played by `time`.
    fn progress(&self, time: Time) -> f32 {
        let Cue { skill, contact, held, .. } = self.what;
        let (end, hold) = (self.end - held, skill.hold.map_or(1.0, |hold| hold.at));
        let stops = match hold < skill.contact {
            true => self.start + (contact - self.start).scaled(hold / skill.contact),
            false => contact + (end - contact).scaled((hold - skill.contact) / (1.0 - skill.contact).max(1e-4)),
        };
        let time = time.min(stops).max(time - held);
        if time < contact {
            skill.contact * time.share_of(self.start, contact)
        } else {
            skill.contact.lerp(1.0, time.share_of(contact, end))
        }
    }
}

/// The way from one key to the next. Before the first and after the last there is none.
struct Passage<'a> {
    from: Option<&'a PartialPose>,
    to: Option<&'a PartialPose>,
    /// How much of its time has gone, and how much of the way.
    gone: f32,
    share: f32,
}
