//! What nobody asks for: the signs that give a mood away, habits, and business on the way past.
//!
//! Its claims on the body are all soft. It delays nothing, and whatever is asked for is played over it.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_library::character::Opportunity;
use footlights_library::skill::{Part, Skill};
use footlights_world::{Cause, Effect, Facing, Hand, Line, PersonId, Posture, Step, Target, Time, Walk};

use super::Job;
use crate::blocking::rule;
use crate::boards::{Boards, cheapest};

/// The least time from one bit of someone's by-play to the next: in a mood, and out of one.
const IN_A_MOOD: Time = Time::millis(9000);
const BY_HABIT: Time = Time::millis(24_000);
/// The same sign of a mood, given twice within this time, is a tic.
const TIRESOME: Time = Time::millis(60_000);
/// A mood that is weaker than this shows only in the face.
const TELLING: f32 = 0.5;

impl Boards {
    /// Adds to the steps of a job, of which the first has the index `first`.
    pub(super) fn add_by_play(&mut self, first: usize, job: &Job) {
        let is_chief = |step: &&Step| step.actor == job.actor && step.cause == Cause::Direction;
        let chief = self.scene.steps[first..].iter().rfind(is_chief).filter(|_| self.applies(rule::BY_PLAY));
        let Some(chief) = chief.cloned().filter(|_| self.player != Some(job.actor)) else { return };
        if chief.kind == Kind::Move && self.take_an_opportunity(&chief, job).is_some() {
            return;
        }
        // Until there is something to do, it cannot be known which hand will be free.
        if !matches!(chief.kind, Kind::Emote | Kind::Manner | Kind::Exit | Kind::Enter | Kind::Gesture | Kind::Touch) {
            self.give_away_the_mood(Some(&chief), &mut Job { clock: chief.start, ..job.clone() });
        }
    }

    /// Has those who listen to a line fall into their habits, or show the mood that they are in.
    pub fn fidget(&mut self, line: &Line, library: &Library) {
        const WORTH_IT: Time = Time::millis(2500);
        if !self.applies(rule::BY_PLAY) || line.end - line.start < WORTH_IT {
            return;
        }
        for who in self.listeners(line) {
            let mut dice = self.dice.number(line.origin.id.0).about(self.name(who)).about("by-play");
            let start = line.start + Time::from_seconds(dice.between(0.6, 1.8));
            let (actor, mut job) = (&self.actors[who.0], Job::new(who, line.origin, String::new(), start, library));
            let is_idle = actor.busy_until <= start && actor.next_move.is_none_or(|(_, soon)| soon > 1);
            if !is_idle || self.player == Some(who) || !dice.chance(0.4 * self.strength(rule::BY_PLAY)) {
                continue;
            }
            if self.give_away_the_mood(None, &mut job).is_none() && self.has_rested(who, BY_HABIT, start) {
                job.why = format!("It is a habit of {}'s.", self.name(who));
                self.play_one_of(&self.actors[who.0].spirit.habits.clone(), None, &mut job);
            }
        }
    }

    fn has_rested(&self, who: PersonId, least: Time, time: Time) -> bool {
        self.actors[who.0].spirit.by_play.1.is_none_or(|last| time >= last + least)
    }

    fn give_away_the_mood(&mut self, during: Option<&Step>, job: &mut Job) -> Option<()> {
        let is_due = self.has_rested(job.actor, IN_A_MOOD, job.clock);
        let mood = self.mood_of(job.actor, job.clock).filter(|mood| is_due && mood.strength >= TELLING)?;
        job.why = format!("It gives away {}'s {}.", self.name(job.actor), mood.feeling);
        let lately = self.scene.steps.iter().rev().take_while(|step| step.end + TIRESOME > job.clock);
        let mut tells = job.library.feeling.get(&mood.feeling)?.tells.clone();
        tells.retain(|tell| !lately.clone().any(|step| step.actor == job.actor && step.skill == *tell));
        self.play_one_of(&tells, during, job)
    }

    /// Plays the next of some skills in turn that the actor is free for, `during` a step of theirs.
    fn play_one_of(&mut self, skills: &[String], during: Option<&Step>, job: &mut Job) -> Option<()> {
        let turn = self.actors[job.actor.0].spirit.by_play.0;
        let mut in_turn = skills.iter().cycle().skip(turn % skills.len().max(1)).take(skills.len());
        in_turn.find_map(|skill| self.play_softly(skill, None, during, job))
    }

    fn play_softly(&mut self, name: &str, at: Option<Target>, during: Option<&Step>, job: &mut Job) -> Option<()> {
        let (who, skill) = (job.actor, job.library.skill.get(name)?);
        let is_down = self.stance(who).is_none_or(|stance| matches!(stance.posture, Posture::Lying { .. }));
        let is_stepping = skill.keys.iter().any(|(_, key)| key.foot != glam::Vec3::ZERO) && !self.is_standing(who);
        let is_walking = |step: &Step| matches!(step.effect, Effect::Walk { .. });
        let clashes =
            during.is_some_and(|step| skill.claims.iter().any(|&part| part == Part::Legs || !is_walking(step)));
        let actor = &self.actors[who.0];
        if is_down
            || is_stepping
            || clashes
            || !actor.spirit.allows(name)
            || (during.is_none() && actor.claims.is_holding())
        {
            return None;
        }
        let hand = self.spare_hand(who, skill, at, during)?;
        (job.kind, job.cause, job.rules) = (Kind::Gesture, Cause::Character, vec![rule::BY_PLAY]);
        let step = Step { hand, ..job.step(name, at, Time::from_seconds(skill.seconds), Effect::None) };
        let (turn, last) = &mut self.actors[who.0].spirit.by_play;
        (*turn, *last) = (*turn + 1, Some(step.start));
        self.record(step);
        Some(())
    }

    /// The hand for a skill, or `Some(None)` if it needs none. It is the one nearer a target, or else the worse one.
    fn spare_hand(
        &self,
        who: PersonId,
        skill: &Skill,
        at: Option<Target>,
        during: Option<&Step>,
    ) -> Option<Option<Hand>> {
        let in_use =
            self.holdings(who).map(|(_, hand)| hand).chain(during.and_then(|step| step.hand)).collect::<Vec<_>>();
        let is_free = |hand: &Hand| !in_use.contains(hand) && !in_use.contains(&Hand::Both);
        let side = at.and_then(|at| self.extent(at)).zip(during).and_then(|(extent, walk)| {
            let stance = self.stance_at(who, walk.start.towards(walk.end, 0.5))?;
            let is_left = stance.facing.turn_to(Facing::along(extent.centre - stance.point())) > 0.0;
            Some(if is_left { Hand::Left } else { Hand::Right })
        });
        match skill.hands {
            0 => Some(None),
            1 => side.map_or(self.hands(who), |side| [side; 2]).into_iter().rev().find(is_free).map(Some),
            _ => in_use.is_empty().then_some(Some(Hand::Both)),
        }
    }

    /// Does the first business that the library has for something that a walk goes by.
    fn take_an_opportunity(&mut self, step: &Step, job: &Job) -> Option<()> {
        let walk = Walk::of(step, self.stance_at(job.actor, step.start))?;
        let things = self.things().filter(|(_, thing)| thing.grip.is_none()).map(|(id, _)| Target::Thing(id));
        let people = self.others(job.actor).map(|(other, _)| Target::Person(other));
        let passed: Vec<_> = things.chain(people).filter(|&target| Some(target) != step.target).collect();
        let mut chances =
            job.library.opportunity.values().flat_map(|chance| passed.iter().map(move |&it| (chance, it)));
        chances.find_map(|(chance, target)| {
            let mut job = Job { goal: Some(target), ..job.clone() };
            let nearest = self.holds(&chance.when, &job).then(|| self.passes(&walk, target, chance))??;
            let skill = job.library.skill.get(&chance.skill)?;
            job.clock = step.start + Time::from_seconds((nearest - skill.seconds * skill.contact).max(0.0));
            job.why = self.fill_in(&chance.why, &job);
            self.has_rested(job.actor, IN_A_MOOD, job.clock).then_some(())?;
            self.play_softly(&chance.skill, Some(target), Some(step), &mut job)
        })
    }

    /// How many seconds into a walk it comes near enough to a target, if it does and then leaves it behind.
    fn passes(&self, walk: &Walk, target: Target, chance: &Opportunity) -> Option<f32> {
        const UNDER_WAY: f32 = 0.7;
        let extent = self.extent(target)?;
        let distance = |&elapsed: &f32| extent.distance(walk.stance(elapsed).point());
        let nearest = cheapest((0..=(walk.seconds * 5.0) as usize).map(|sample| sample as f32 / 5.0), distance)?;
        (distance(&nearest) <= chance.within && (UNDER_WAY..walk.seconds - UNDER_WAY).contains(&nearest))
            .then_some(nearest)
    }
}
