//! Plays the keys of a skill.

use footlights_figure::rig::SIDES;
use footlights_library::Library;
use footlights_library::skill::{Landmark, PartialPose, Skill};
use footlights_world::{Effect, Hand, Posture, Step, Target, Time};
use glam::{FloatExt, Vec3};

use crate::aim::{Aim, Object};
use crate::arm::{Fitted, Fitter};
use crate::bearing::Bearing;
use crate::course::Course;
use crate::props::{Grasps, hand_index};
use crate::timeline::{Span, after, ease};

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
    /// 1 is as written.
    pub size: f32,
    pub object: Option<Object>,
}

impl<'a> Cue<'a> {
    /// The cue for a step, if its skill has keys to play.
    pub fn of(step: &Step, course: Course, grasps: &Grasps, library: &'a Library) -> Option<Span<Self>> {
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
        let hand = holding_it.or(step.hand);
        let free = if full[preferred] && !full[1 - preferred] { 1 - preferred } else { preferred };
        // Both arms go round someone, whatever is in them. Partners lead with the same hand, or their heads would meet.
        let enfolds = skill.hands == 2 && matches!(step.target, Some(Target::Person(_)));
        let hand = if enfolds { Some(Hand::Right) } else { hand };
        let lead = hand.filter(|&hand| hand != Hand::Both).map_or(free, hand_index);

        let breadth =
            held().find(|grasp| Some(grasp.thing) == thing && grasp.hand == Hand::Both).map(|grasp| grasp.breadth);
        let takes_both = breadth.is_some() || enfolds;
        let spared = [0, 1].map(|index| full[index] && !takes_both && (index != lead || skill.hands != 1));
        let what = Self { skill, contact, lead, spared, breadth, size: 1.0, object: Object::of(step, course) };
        Some(Span { start: step.start, end: step.end, what })
    }

    /// The spot that the leading hand must be able to reach.
    pub fn stoops_to(&self, aim: &Aim, library: &Library) -> Vec3 {
        let mut arms = self.skill.keys.iter().filter_map(|(_, pose)| library.arm.get(pose.arm(true)?));
        let spot = arms.find_map(|arm| match arm.from {
            Landmark::Between => Some(aim.between),
            Landmark::Partner => Some(aim.centre),
            _ => None,
        });
        spot.unwrap_or(aim.spot)
    }

    pub fn uses_arms(&self) -> bool {
        self.skill.keys.iter().any(|(_, pose)| pose.arm(true).or(pose.arm(false)).is_some())
    }
}

/// Getting up from the knees or the back is not like leaving a chair, and has a skill of its own if the library
/// has one called, say, "rise-from-lying".
fn skill_for<'a>(step: &Step, course: Course, library: &'a Library) -> Option<&'a Skill> {
    // A door that is walked through swings by itself.
    if matches!(step.effect, Effect::Swing { .. }) && step.skill != "reach" {
        return None;
    }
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

    pub fn bearing(&self, time: Time, library: &Library) -> Bearing {
        let side = SIDES[self.what.lead];
        let at = |time| {
            let (from, to, share) = self.keys_about(time);
            let [from, to] =
                [from, to].map(|pose| pose.map(|pose| Bearing::of(pose, side, library)).unwrap_or_default());
            from.lerp(&to, share).scaled(self.what.size)
        };
        let early = at(after(time, Self::OVERLAP * self.weight(time, 0.25, 0.25)));
        Bearing { trunk: early.trunk, shoulders: early.shoulders, watch: early.watch, ..at(time) }
    }

    /// What the skill does with an arm that would otherwise be in `beneath`.
    pub fn arm(&self, beneath: Fitted, fitter: &Fitter, course: Course, index: usize, time: Time) -> Fitted {
        let cue = &self.what;
        if cue.spared[index] {
            return beneath;
        }
        let leads = index == cue.lead || cue.breadth.is_some();
        let aim = cue.object.map(|object| Aim::at(object, course, SIDES[index], time));
        let fit = |pose: Option<&PartialPose>| {
            let name = pose.and_then(|pose| fitter.arm_named_by(pose, leads))?;
            let fitted = fitter.fit(name, aim.as_ref(), Vec3::X * cue.breadth.unwrap_or(0.0))?;
            Some(beneath.lerp(&fitted, cue.size.min(1.0).sqrt()))
        };
        let (from, to, share) = self.keys_about(time);
        fit(from).unwrap_or(beneath).towards(&fit(to).unwrap_or(beneath), share)
    }

    /// The keys before and after `time`, and how far the move from one to the other has gone.
    fn keys_about(&self, time: Time) -> (Option<&'a PartialPose>, Option<&'a PartialPose>, f32) {
        let Cue { skill, contact, .. } = self.what;
        let share = if time < contact {
            skill.contact * time.share_of(self.start, contact)
        } else {
            skill.contact.lerp(1.0, time.share_of(contact, self.end))
        };
        let (past, future) = skill.keys.split_at(skill.keys.partition_point(|&(when, _)| when <= share));
        let (from, to) = (past.last(), future.first());
        let (start, end) = (from.map_or(0.0, |key| key.0), to.map_or(1.0, |key| key.0));
        (from.map(|key| &key.1), to.map(|key| &key.1), ease((share - start) / (end - start).max(1e-4)))
    }
}
