//! Rules that look at an action together with those before and after it.

use footlights_library::Library;
use footlights_library::action::{Action, Kind, Party};
use footlights_library::character::{Answer, Fusion};
use footlights_world::{
    Act, Goal, Intent, Manner, PersonId, Reference, Relation, Request, Target, ThingId, Time, Whereabouts,
};
use serde::{Deserialize, Serialize};

use super::Job;
use crate::boards::Boards;

/// How many deeds are remembered, and for how long one counts as having just been done.
const REMEMBERED: usize = 24;
const LATELY: Time = Time::millis(90_000);

/// An action that the script asked for, with the times of its chief step.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Deed {
    action: String,
    actor: PersonId,
    pub start: Time,
    end: Time,
}

impl Boards {
    /// `first` is the index of the job's first step.
    pub(super) fn remember(&mut self, action: &str, first: usize, job: &Job) {
        let Some(step) = self.scene.steps[first..].iter().rfind(|step| step.actor == job.actor) else { return };
        let deed = Deed { action: action.to_owned(), actor: job.actor, start: step.start, end: step.end };
        if let Some((other, _)) = self.answered(action, job) {
            self.keep_until(other.actor, job.clock);
        }
        self.deeds.drain(..self.deeds.len().saturating_sub(REMEMBERED));
        self.deeds.push(deed);
    }

    /// The deed just done that an action is an answer to, and the rule that says so.
    fn answered<'a>(&self, action: &str, job: &Job<'a>) -> Option<(&Deed, &'a Answer)> {
        const PROMPTLY: Time = Time::millis(4000);
        let last = self.deeds.last().filter(|last| last.actor != job.actor && job.began < last.end + PROMPTLY)?;
        let mut answers = job.library.answer.values();
        Some((
            last,
            answers.find(|answer| answer.to.contains(&last.action) && answer.by.iter().any(|by| by == action))?,
        ))
    }

    /// A refusal cannot come before the offer, though the script has them in one breath.
    pub(super) fn await_what_it_answers(&self, action: &str, job: &mut Job) {
        let Some((deed, answer)) = self.answered(action, job) else { return };
        job.clock = job.clock.max(deed.start.towards(deed.end, answer.after));
        job.explain(&self.fill_in(&answer.why.replace("{other}", self.name(deed.actor)), job));
    }

    pub(super) fn has_done_twice(&self, action: &str, job: &Job) -> bool {
        let is_same = |deed: &&Deed| deed.action == action && deed.actor == job.actor && job.clock < deed.end + LATELY;
        self.deeds.iter().filter(is_same).count() % 3 == 2
    }

    /// The third time that someone does a thing they do it at another speed, if the library has no other way.
    pub(super) fn vary(&self, name: &str, action: &Action, job: &mut Job) {
        let is_monotonous = matches!(action.kind, Kind::Gesture | Kind::Emote | Kind::Sit | Kind::Use | Kind::Touch)
            && action.steps.iter().all(|task| task.skill.is_some())
            && self.has_done_twice(name, job);
        if is_monotonous && !action.cases.iter().any(|case| case.when.again) {
            job.manner.tempo *= 0.75;
            job.explain("The third time, it is done more slowly.");
        }
    }

    /// The one intent that does for two in a row, if a rule has one.
    pub fn fuse(&mut self, first: &Intent, then: &Intent, library: &Library) -> Option<Intent> {
        let (Request::Act(one), Request::Act(next)) = (&first.request, &then.request) else { return None };
        if [first, then].iter().any(|intent| !intent.pins.is_empty() || self.is_players(intent)) {
            return None;
        }
        if !first.camera.is_empty() && !then.camera.is_empty() {
            return None;
        }
        let fusions = library.fusion.values();
        let mut fitting = fusions.filter(|it| it.first.contains(&one.action) && it.then.contains(&next.action));
        let is_one_direction = first.origin.id == then.origin.id;
        let (fusion, act) = fitting.find_map(|it| Some((it, self.fused(it, one, next, is_one_direction)?)))?;
        let words = [one, next].map(|act| act.words.trim_end_matches(['.', ',', ';']));
        let words = if words[1].contains(words[0]) { words[1].to_owned() } else { words.join(" … ") };
        self.fused.clone_from(&fusion.why);
        let camera = [&first.camera[..], &then.camera[..]].concat();
        Some(Intent { request: Request::Act(Act { words, ..act }), camera, ..first.clone() })
    }

    fn is_resting_on(&self, target: Option<Target>, thing: ThingId) -> bool {
        let Some(Whereabouts::Resting { at, .. }) = self.whereabouts_of(target) else { return false };
        self.thing(thing).footprint().distance(at.truncate()) <= 0.0
    }

    fn fused(&self, fusion: &Fusion, one: &Act, next: &Act, is_one_direction: bool) -> Option<Act> {
        let who = self.person_called(one.actor.as_ref()?)?;
        let bound = |reference: Option<&Reference>| reference.and_then(|reference| self.bind(reference, who).ok());
        let [objects, goals] = [
            [one, next].map(|act| bound(act.object.as_ref())),
            [one, next].map(|act| bound(act.goal.as_ref().map(|goal| &goal.reference))),
        ];
        let (Some(action), is_own) = (fusion.into.clone(), one.actor == next.actor) else {
            let Target::Thing(thing) = goals[0]? else { return None };
            let is_implied = goals[1].is_none() && objects[1].is_none() && !self.thing(thing).seats.is_empty();
            let is_bound_there =
                is_implied || goals[1].or(objects[1]) == goals[0] || self.is_resting_on(objects[1], thing);
            let Manner { gait, tempo, feeling, .. } = one.manner.clone();
            let manner = Manner {
                gait,
                tempo: tempo * next.manner.tempo,
                feeling: next.manner.feeling.clone().or(feeling),
                ..next.manner.clone()
            };
            let goal = if is_implied { one.goal.clone() } else { next.goal.clone() };
            return (one.actor == next.actor && is_one_direction && is_bound_there).then(|| Act {
                manner,
                goal,
                ..next.clone()
            });
        };
        let partner = next.actor.clone().map(Reference::Person);
        let act = Act { action, ..one.clone() };
        match fusion.partner {
            _ if objects[1].is_some() && objects[1] != objects[0] => None,
            None => (is_own && is_one_direction).then_some(act),
            Some(_) if is_own => None,
            Some(Party::Goal) => Some(Act { goal: Some(Goal { relation: Relation::To, reference: partner? }), ..act }),
            Some(_) => is_one_direction.then_some(Act { object: partner, ..act }),
        }
    }
}
