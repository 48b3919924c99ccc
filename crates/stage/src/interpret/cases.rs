//! Chooses among the ways of doing an action.

use footlights_library::action::{Action, Case, Need, Party, Task, Test};
use footlights_world::Target;

use super::Job;
use crate::boards::Boards;

impl Boards {
    /// The needs and the steps of the first case that applies and that the actor has nothing against.
    pub(super) fn choose_case<'a>(&self, name: &str, action: &'a Action, job: &mut Job) -> (&'a [Need], &'a [Task]) {
        let spirit = &self.actors[job.actor.0].spirit;
        let is_allowed = |steps: &[Task]| steps.iter().flat_map(|task| &task.skill).all(|skill| spirit.allows(skill));
        let steps_of = |case: &'a Case| case.steps.as_deref().unwrap_or(&action.steps);
        let is_again = self.has_done_twice(name, job);
        let mut cases = action.cases.iter().filter(|case| is_allowed(steps_of(case)) && self.holds(&case.when, job));
        // A way that is kept for variety will also do for someone who never uses the usual one.
        let Some(case) = cases.find(|case| !case.when.again || is_again || !is_allowed(&action.steps)) else {
            return (&action.needs, &action.steps);
        };
        let why = match case.when.again && !is_again {
            true => format!("{} would never do it the usual way.", self.name(job.actor)),
            false => self.fill_in(&case.why, job),
        };
        job.explain(&why);
        (case.needs.as_deref().unwrap_or(&action.needs), steps_of(case))
    }

    /// Whether all of a test holds but its `again`.
    pub(super) fn holds(&self, test: &Test, job: &Job) -> bool {
        let any = |choices: &[String], is_so: &dyn Fn(&String) -> bool| choices.is_empty() || choices.iter().any(is_so);
        let is_reached = |party: Party| job.party(party).is_some_and(|target| self.can_reach(job.actor, target));
        any(&test.feeling, &|feeling| job.manner.feeling.as_ref() == Some(feeling))
            && any(&test.traits, &|name| self.actors[job.actor.0].spirit.traits.contains(name))
            && any(&test.object, &|sort| self.is_a(job.object.or(job.tool), job.noun, sort, job))
            && any(&test.goal, &|sort| self.is_a(job.goal, "", sort, job))
            && test.gender.is_none_or(|gender| gender == self.scene.company[job.actor.0].gender)
            && test.standing.is_none_or(|standing| standing == self.is_standing(job.actor))
            && test.reaching.is_none_or(is_reached)
    }

    /// `noun` is the writer's word for the target.
    fn is_a(&self, target: Option<Target>, noun: &str, sort: &str, job: &Job) -> bool {
        match target {
            None => sort == "nothing",
            Some(Target::Person(who)) => sort == if who == job.actor { "pocket" } else { "person" },
            Some(Target::Thing(id)) => {
                let thing = self.thing(id);
                let part = thing.hinge_called(noun).and_then(|hinge| thing.hinges[hinge].names.first());
                let rough = if thing.grip.is_some() { "prop" } else { "fixture" };
                match part.filter(|_| !noun.is_empty() && thing.grip.is_none()) {
                    Some(part) => sort == part || sort == rough,
                    None => {
                        job.library.serves_as(&thing.kind, sort)
                            || sort == rough
                            || (sort == "door" && thing.doorway.is_some())
                    }
                }
            }
            Some(_) => false,
        }
    }

    /// A reason from the library, with the job's own names in it.
    pub(super) fn fill_in(&self, reason: &str, job: &Job) -> String {
        let phrase = |target: Option<Target>| target.map(|target| self.phrase(target)).unwrap_or_default();
        let named = reason.replace("{actor}", self.name(job.actor)).replace("{object}", &phrase(job.object));
        named
            .replace("{goal}", &phrase(job.goal))
            .replace("{feeling}", job.manner.feeling.as_deref().unwrap_or_default())
    }
}
