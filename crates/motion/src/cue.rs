//! Plays the keys of a skill.

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::skill::{Landmark, PartialPose, Skill};
use footlights_world::{Cause, Effect, Hand, Posture, Stance, Step, Target, Time};
use glam::{FloatExt, Vec3};

use crate::aim::{Aim, Object};
use crate::arm::{Fitted, Fitter, arm_named_by};
use crate::bearing::Bearing;
use crate::course::Course;
use crate::mood::Moods;
use crate::props::{Grasps, hand_index};
use crate::timeline::{Span, Spans, after, ease, ramp, since, swell};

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
    pub flow: Flow,
}

/// How a cue is run together with its neighbours, so that the body does not come to rest between them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Flow {
    /// How much sooner than its step it starts, to take over from the last key of the one before.
    early: Time,
    /// How much later it ends, to hand over at the first key of the next.
    late: Time,
    /// The arms that the next takes from where this one has them.
    hands_on: [bool; 2],
}

/// The cues for a person's steps. What one of a group does without a pause is run together.
pub fn plan<'a>(course: Course, grasps: &Grasps, moods: &Moods, library: &'a Library) -> Spans<Cue<'a>> {
    const PAUSE: f32 = 0.4;
    let mut cues: Vec<Span<Cue>> = Vec::new();
    let mut flows_on = false;
    for step in &course.part().steps {
        let Some(mut cue) = Cue::of(step, course, grasps, moods, library) else { continue };
        let flows = step.cause == Cause::Group && step.effect == Effect::None;
        if let Some(last) = cues.last_mut().filter(|last| flows && flows_on && since(last.end, cue.start).abs() < PAUSE)
        {
            let (keys, (first, opening)) = (&last.what.skill.keys, &cue.what.skill.keys[0]);
            let (from, to) = (last.moment_of(keys[keys.len() - 1].0, true), cue.moment_of(*first, false));
            let takes = |leads: bool| arm_named_by(opening, leads, library).is_some();
            let (from, to) = (from.min(cue.start), to.max(last.end));
            (last.what.flow.late, cue.what.flow.early) = (to - last.end, cue.start - from);
            last.what.flow.hands_on = [0, 1].map(|index| !cue.what.spared[index] && takes(index == cue.what.lead));
            (last.end, cue.start) = (to, from);
        }
        cues.push(cue);
        flows_on = flows;
    }
    cues.into_iter().collect()
}

impl<'a> Cue<'a> {
    /// The cue for a step, if its skill has keys to play.
    fn of(step: &Step, course: Course, grasps: &Grasps, moods: &Moods, library: &'a Library) -> Option<Span<Self>> {
        let skill = skill_for(step, course, library).filter(|skill| skill.speed.is_none() && !skill.keys.is_empty())?;
        let (thing, contact) = match (&step.effect, step.target) {
            (&Effect::Handle { thing, contact, .. }, _) => (Some(thing), contact),
            (_, target) => (target.and_then(Target::thing), step.start.towards(step.end, skill.contact)),
        };
        let held = || grasps.during(step.start, step.end).map(|grasp| &grasp.what);
        let full = [0, 1].map(|index| held().any(|grasp| grasp.fills(index)));
        let preferred = hand_index(course.person().handedness);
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
        let flow = Flow::default();
        let what = Self { skill, contact, lead, spared, breadth, follows_its_lead, size, attack, held, object, flow };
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

    pub fn touches_the_face(&self, library: &Library) -> bool {
        let arms = self.skill.keys.iter().flat_map(|(_, pose)| [pose.arm(true), pose.arm(false)]).flatten();
        arms.filter_map(|name| library.arm.get(name)).any(|arm| arm.from == Landmark::Face)
    }

    pub fn uses_arms(&self) -> bool {
        self.skill.keys.iter().any(|(_, pose)| pose.arm(true).or(pose.arm(false)).is_some())
    }
}

/// Getting up from the knees, the back or the ground is not like leaving a chair, and has a skill of its own if the
/// library has one called, say, "rise-from-lying". So has going down to the ground.
fn skill_for<'a>(step: &Step, course: Course, library: &'a Library) -> Option<&'a Skill> {
    const LOWEST_SEAT: f32 = 0.15;
    let way = match (&step.effect, course.moving(step.start).and_then(|(_, before)| before).map(|from| from.posture)) {
        (Effect::Settle { .. }, Some(Posture::Lying { .. })) => "from-lying",
        (Effect::Settle { .. }, Some(Posture::Kneeling)) => "from-kneeling",
        (Effect::Settle { .. }, Some(Posture::Sitting { height: ..LOWEST_SEAT, .. })) => "from-the-ground",
        (Effect::Settle { to: Stance { posture: Posture::Sitting { height: ..LOWEST_SEAT, .. }, .. } }, _) => {
            "on-the-ground"
        }
        _ => return library.skill.get(&step.skill),
    };
    library.skill.get(&format!("{}-{way}", step.skill)).or(library.skill.get(&step.skill))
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
        let share = if to.is_none() && cue.flow.hands_on[index] { 0.0 } else { share };
        fit(from).unwrap_or(beneath).towards(&fit(to).unwrap_or(beneath), share)
    }

    fn passage(&self, time: Time) -> Passage<'a> {
        let Cue { skill, attack, flow, .. } = self.what;
        let share = self.progress(time);
        let (past, future) = skill.keys.split_at(skill.keys.partition_point(|&(when, _)| when <= share));
        let (from, to) = (past.last(), future.first());
        let (start, end) = (from.map_or(0.0, |key| key.0), to.map_or(1.0, |key| key.0));
        let gone = match (from, to) {
            (None, _) if flow.early > Time::ZERO => time.share_of(self.start, self.moment_of(end, false)),
            (_, None) if flow.late > Time::ZERO => time.share_of(self.moment_of(start, true), self.end),
            _ => ((share - start) / (end - start).max(1e-4)).clamp(0.0, 1.0),
        };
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
        let Cue { skill, contact, held, flow, .. } = self.what;
        let time = time.min(self.unheld(self.hold())).max(time - held);
        if time < contact {
            skill.contact * time.share_of(self.start + flow.early, contact)
        } else {
            skill.contact.lerp(1.0, time.share_of(contact, self.end - flow.late - held))
        }
    }

    /// When a share of the skill is reached or, if it `is_leaving`, when it is left.
    fn moment_of(&self, share: f32, is_leaving: bool) -> Time {
        let is_late = share > self.hold() || is_leaving && share == self.hold();
        self.unheld(share) + if is_late { self.what.held } else { Time::ZERO }
    }

    /// When a share of the skill would be reached if no pose were held.
    fn unheld(&self, share: f32) -> Time {
        let Cue { skill, contact, held, flow, .. } = self.what;
        let (start, end) = (self.start + flow.early, self.end - flow.late - held);
        match share < skill.contact {
            true => start.towards(contact, share / skill.contact),
            false => contact.towards(end, (share - skill.contact) / (1.0 - skill.contact).max(1e-4)),
        }
    }

    fn hold(&self) -> f32 {
        self.what.skill.hold.map_or(1.0, |hold| hold.at)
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
