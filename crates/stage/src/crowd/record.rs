//! Writes down what members do, as the same steps, gazes and feelings that anyone has.

use footlights_library::action::Kind;
use footlights_world::{Cause, Effect, Facing, Felt, Hand, PersonId, Posture, Spot, Stance, Step, Target, Time};
use serde::{Deserialize, Serialize};

use super::{Marshal, TICKS_A_SECOND};

/// A walk is sampled at every other tick.
const STRIDE: u64 = 2;
/// It is over when this many samples in a row are alike.
const AT_REST: usize = 3;
/// Someone who never gets up to this share of their gait's speed is only walking.
const UNDER_WAY: f32 = 0.6;

/// The samples of a walk that is not yet recorded. While someone is still, it has just the latest.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The tick of the first.
    start: u64,
    samples: Vec<(Spot, Facing)>,
}

impl Trail {
    pub fn is_idle(&self) -> bool {
        self.samples.len() < 2
    }
}

impl Marshal<'_> {
    pub(super) fn begin_trail(&mut self, who: PersonId) {
        let samples = self.stance(who).map(|stance| (stance.at, stance.facing)).into_iter().collect();
        self.crowd.members[who.0].trail = Trail { start: self.crowd.ticks - self.crowd.ticks % STRIDE, samples };
    }

    /// Samples where someone has got to by the end of this tick.
    pub(super) fn take_note(&mut self, who: PersonId) {
        let member = &self.crowd.members[who.0];
        if member.troupe.is_none() || member.is_lent {
            return;
        }
        let Some(stance) = self.stance(who) else { return };
        let (tick, sample) = (self.crowd.ticks + 1, (stance.at, stance.facing));
        let trail = &mut self.crowd.members[who.0].trail;
        if trail.is_idle() && trail.samples.last() == Some(&sample) {
            return;
        }
        if tick.is_multiple_of(STRIDE) {
            if trail.is_idle() {
                trail.start = tick - STRIDE;
            }
            trail.samples.push(sample);
            if trail.samples.len() > AT_REST && trail.samples.iter().rev().take(AT_REST).all(|&it| it == sample) {
                trail.samples.pop();
                self.end_trail(who, false);
            }
        }
        self.stir();
    }

    /// Records the walk that someone is on, as far as they have got.
    pub(super) fn end_trail(&mut self, who: PersonId, leaves: bool) {
        let (gait, member) = (self.gait_of(who), &mut self.crowd.members[who.0]);
        if leaves && member.trail.is_idle() {
            member.trail.samples.extend_from_within(..);
        }
        let Some(&(at, facing)) = member.trail.samples.last().filter(|_| !member.trail.is_idle()) else { return };
        let last = member.trail.start + (member.trail.samples.len() as u64 - 1) * STRIDE;
        let trail = std::mem::replace(&mut member.trail, Trail { start: last, samples: vec![(at, facing)] });
        let kind = match std::mem::take(&mut member.is_entering) {
            true => Kind::Enter,
            false if leaves => Kind::Exit,
            false => Kind::Move,
        };
        let (path, facings): (Vec<_>, Vec<_>) = trail.samples.into_iter().unzip();
        let longest = path.windows(2).map(|leg| leg[0].distance(leg[1])).fold(0.0, f32::max);
        let fastest = longest * TICKS_A_SECOND as f32 / STRIDE as f32;
        let skill = if fastest >= member.speed.min(2.4) * UNDER_WAY { gait } else { "walk".to_owned() };

        let before =
            (kind != Kind::Enter).then_some(Stance { at: path[0], facing: facings[0], posture: Posture::Standing });
        let [start, end] = [trail.start, last].map(|tick| Time::of_frame(tick, TICKS_A_SECOND));
        let effect = Effect::Walk { path, facing, leaves, facings };
        let step = Step { start, end, effect, ..self.step(who, kind, &skill) };
        self.boards.record_for_crowd(before, step);
    }

    fn gait_of(&self, who: PersonId) -> String {
        let Some(index) = self.crowd.members[who.0].troupe else { return "walk".to_owned() };
        self.crowd.troupes[index].order.manner.gait.as_ref().unwrap_or(&self.behaviour(index).gait).clone()
    }

    pub(super) fn record_settling(&mut self, who: PersonId, to: Stance, skill: &str, kind: Kind) {
        let Some(before) = self.stance(who) else { return };
        self.leave_off_skill(who);
        let seconds = self.library.skill.get(skill).map_or(1.5, |skill| skill.seconds);
        let mut dice = self.luck(who, "settling");
        let start = self.clock() + Time::from_seconds(dice.between(0.0, 0.5));
        let end = start + Time::from_seconds(seconds * dice.between(1.0, 1.3));
        let effect = Effect::Settle { to };
        let step = Step { start, end, effect, ..self.step(who, kind, skill) };
        self.boards.record_for_crowd(Some(before), step);
        let member = &mut self.crowd.members[who.0];
        (member.settling_until, member.free_at) = (end.on_grid(), end);
    }

    /// Has someone use a skill, and gives the moment at which it is over. One that can be held is held a while.
    pub(super) fn record_skill(&mut self, who: PersonId, name: &str, target: Option<Target>, start: Time) -> Time {
        let (Some(skill), Some(stance)) = (self.library.skill.get(name), self.stance(who)) else { return start };
        let (person, mut dice) = (&self.boards.scene.company[who.0], self.luck(who, name));
        let is_shared = skill.is_aimed(self.library) && matches!(target, Some(Target::Person(_)));
        let (tempo, kept) = if is_shared { (1.0, 1.0) } else { (dice.between(0.9, 1.12), dice.between(0.45, 1.0)) };
        let end = start + Time::from_seconds(skill.seconds.max(0.3) * tempo);
        let held = Time::from_seconds(skill.hold.map_or(0.0, |hold| hold.seconds * kept));
        let ahead = Target::Spot(stance.head(&person.body) + stance.facing.direction().extend(-0.1) * 3.0);
        let target = skill.is_aimed(self.library).then(|| target.unwrap_or(ahead));
        let hand = [None, Some(person.handedness), Some(Hand::Both)][usize::from(skill.hands.min(2))];

        let step = Step { target, hand, start, end, held, ..self.step(who, Kind::Gesture, name) };
        let member = &mut self.crowd.members[who.0];
        (member.free_at, member.last_skill) = (end + held, Some(self.boards.scene.steps.len()));
        self.boards.scene.steps.push(step);
        end + held
    }

    /// Lets go of the pose that someone is holding.
    pub(super) fn leave_off_skill(&mut self, who: PersonId) {
        let (now, member) = (self.clock(), &mut self.crowd.members[who.0]);
        let step = member.last_skill.take().and_then(|index| self.boards.scene.steps.get_mut(index));
        let over = step.filter(|step| step.actor == who).map(|step| {
            step.held = step.held.min((now - step.end + Time::millis(600)).max(Time::ZERO));
            step.end + step.held
        });
        member.free_at = over.unwrap_or(now);
    }

    pub(super) fn record_gaze(&mut self, who: PersonId, target: Option<Target>) {
        if std::mem::replace(&mut self.crowd.members[who.0].gaze, target) != target {
            let lag = Time::from_seconds(self.luck(who, "gaze").between(0.0, 0.4));
            self.boards.look(who, target, self.clock() + lag);
        }
    }

    /// Ends the feeling that someone's troupe has given them.
    pub(super) fn record_feeling(&mut self, who: PersonId) {
        if let Some((feeling, strength, start)) = self.crowd.members[who.0].feeling.take() {
            let end = self.clock().max(start) + Time::millis(800);
            self.boards.scene.feelings.push(Felt { who, feeling, strength, start, end });
        }
    }

    /// Plays on a little past the end of the scene, so that nobody is seen to stop for it, and records all that is open.
    pub fn ring_down(&mut self, end: Time) {
        self.run_to((end + Time::millis(1000)).on_grid());
        for who in (0..self.crowd.members.len()).map(PersonId) {
            self.end_trail(who, false);
            self.record_feeling(who);
        }
        (0..self.crowd.troupes.len()).for_each(|index| self.close_situation(index));
        for situation in &mut self.boards.scene.situations {
            situation.end = situation.end.min(end).max(situation.start);
            situation.arrived = situation.arrived.min(situation.end);
        }
    }

    fn step(&self, who: PersonId, kind: Kind, skill: &str) -> Step {
        let (origin, why) = self.cueing_of(who).map(|it| (it.origin, it.why.clone())).unwrap_or_default();
        Step {
            actor: who,
            kind,
            skill: skill.to_owned(),
            target: None,
            hand: None,
            start: self.clock(),
            end: self.clock(),
            held: Time::ZERO,
            effect: Effect::None,
            origin,
            cause: Cause::Group,
            rules: Vec::new(),
            why,
        }
    }
}
