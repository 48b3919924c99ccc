//! The one interpreter of the library's actions, which refines each until only motor skills are left.
//!
//! An action takes its `mood`, finds its `resources`, chooses one of its `cases`, meets its `needs` and runs its steps,
//! which may be actions in their turn. `foresight` settles the choices that depend on what is to come, `timeline` looks
//! at actions in pairs, `claims` keeps the parts of a body from being in two skills at once, and `by_play` adds what
//! nobody asked for.

mod by_play;
mod cases;
mod claims;
mod foresight;
mod job;
mod mood;
mod needs;
mod resources;
mod timeline;

use footlights_library::Library;
use footlights_library::action::{Action, Kind, Operation, Party, Task};
use footlights_world::{Act, Intent, Reference, Target, Time, Timing};

pub(crate) use claims::Claims;
pub(crate) use job::{Hitch, Job};
pub(crate) use mood::Spirit;
pub(crate) use timeline::Deed;

use crate::boards::Boards;
use crate::live::Cue;

/// Needs that are met by actions with needs of their own may go this deep.
const DEEPEST: usize = 64;
/// Within that depth, actions that each call for the next twice would never end.
const MOST_RUNS: usize = 10_000;
const NO_SKILL: &str = "the actors have no skill for this";

impl Boards {
    /// Acts what can be acted. The rest is reported, and shown as a caption.
    pub fn act(&mut self, act: &Act, intent: &Intent, start: Time, library: &Library) -> Cue {
        let is_generic = library.action.get(&act.action).is_some_and(|action| action.generic);
        let (acted, hitch) = match self.try_act(act, intent, start, library) {
            Ok(cue) if !is_generic => return cue,
            Err(hitch) if !is_generic => (Cue::between(start, start), hitch),
            tried => (tried.unwrap_or(Cue::between(start, start)), Hitch::beyond_us(NO_SKILL)),
        };
        if act.words.is_empty() {
            return acted;
        }
        self.notes.push(hitch.into_note(intent.origin.span));
        let shown = self.caption_act(act, intent.origin, start, library);
        Cue { end: acted.end.max(shown.end), ..acted }
    }

    fn try_act(&mut self, act: &Act, intent: &Intent, start: Time, library: &Library) -> Result<Cue, Hitch> {
        let (_, action) = action_called(&act.action, library)?;
        let actor = act.actor.as_deref().and_then(|name| self.person_called(name));
        if let Some(actor) = actor.filter(|_| !matches!(action.kind, Kind::Manner | Kind::Emote | Kind::Look)) {
            let actor = &mut self.actors[actor.0];
            actor.directed_at = Some(self.story_clock);
            actor.mark.iter_mut().for_each(|mark| mark.since = self.story_clock);
        }
        if action.steps.is_empty() {
            if let Some(actor) = actor {
                self.feel(actor, &act.manner, start, start);
            }
            // A sound keeps its caption, for those who cannot hear it.
            if action.kind == Kind::Cue && library.sound_named_in(&act.words).is_some() {
                return Ok(self.caption_act(act, intent.origin, start, library));
            }
            return Err(Hitch::beyond_us(match action.kind {
                Kind::Cue => "the stage has no effect for this cue",
                _ => NO_SKILL,
            }));
        }
        if action.steps.iter().all(|task| task.operation == Operation::Wait) {
            return Ok(Cue::between(start, start + self.pause(&act.manner)));
        }
        let actor = actor.ok_or_else(|| Hitch::new("nobody in this scene is named to do it"))?;

        let why = match (act.words.trim_end_matches(['.', ',', ';']), intent.timing) {
            ("", _) => format!("The script implies this of {}.", self.name(actor)),
            (words, Timing::Already) => format!("The script has it that \"{words}\"."),
            (words, _) => format!("The script says \"{words}\"."),
        };
        let mut job = Job::new(actor, intent.origin, why, start, library);
        job.explain(&std::mem::take(&mut self.fused));
        let shown = self.take_mood(act, action, &mut job);
        self.bind_parties(act, action, &mut job)?;
        if action.kind == Kind::Take && self.take_in_the_wings(&mut job) {
            return Ok(Cue::between(start, job.clock));
        }
        self.form_party(act, &mut job);
        self.await_what_it_answers(&act.action, &mut job);
        self.vary(&act.action, action, &mut job);
        let (first, from) = (self.scene.steps.len(), job.clock);
        self.run(&act.action, &mut job)?;

        self.wanted_at.extend(job.object.and_then(|object| object.thing()).map(|thing| (thing, job.clock)));
        self.remember(&act.action, first, &job);
        self.break_mood(&shown, &job);
        self.feel(actor, &shown, from, job.clock);
        self.add_by_play(first, &job);
        self.draw_focus(&job, from);
        if let (Kind::Touch, Some(Target::Person(other))) = (action.kind, job.object) {
            let feeling = shown.feeling.as_ref().and_then(|feeling| library.feeling.get(feeling));
            self.warm(actor, other, feeling.map_or(0.3, |feeling| feeling.pad[0]));
        }
        // People talk as they cross a room, but get to their business before they talk over it.
        let under_way = if matches!(action.kind, Kind::Move | Kind::Sit) { start } else { job.began };
        let is_free_to_speak = action.while_speaking || (action.kind == Kind::Move && job.escort.is_some());
        let may_speak = is_free_to_speak.then_some((actor, (under_way + Time::millis(450)).min(job.clock)));
        // What is done "while" this is, goes with the deed itself and not with the errands that led up to it.
        let is_business = matches!(action.kind, Kind::Touch | Kind::Use | Kind::Give | Kind::Put);
        let start = if is_business { job.began.on_grid().min(job.clock).max(start) } else { start };
        Ok(Cue { start, end: job.clock, may_speak })
    }

    fn bind_parties<'a>(&self, act: &'a Act, action: &Action, job: &mut Job<'a>) -> Result<(), Hitch> {
        job.object = act.object.as_ref().map(|object| self.bind(object, job.actor)).transpose().or_else(|hitch| {
            // Tea can be poured, and a tune played, without being on the set.
            if action.resources.tool.is_empty() { Err(hitch) } else { Ok(None) }
        })?;
        if let Some(Reference::Thing(thing)) = &act.object {
            job.noun = &thing.noun;
        }
        if let Some(goal) = &act.goal {
            // An entrance, an exit or a sit is still worth making when its door or seat cannot be found.
            let dispensable =
                matches!(action.kind, Kind::Enter | Kind::Exit | Kind::Sit | Kind::Stand | Kind::Put | Kind::Gesture);
            job.relation = goal.relation;
            job.particular =
                matches!(&goal.reference, Reference::Thing(it) if it.colour.is_some() || it.area.is_some());
            let bound = self.bind(&goal.reference, job.actor).map(Some);
            job.goal = bound.or_else(|hitch| if dispensable { Ok(None) } else { Err(hitch) })?;
        }
        job.goal = self.mark_named(act, action.kind).or(job.goal);
        Ok(())
    }

    /// Runs an action from the job's clock, and leaves the clock at its end.
    pub fn run(&mut self, name: &str, job: &mut Job) -> Result<(), Hitch> {
        let (name, action) = action_called(name, job.library)?;
        job.kind = action.kind;
        self.find_resources(action, job);
        descend(name, job)?;
        let (needs, steps) = self.choose_case(name, action, job);
        steps.iter().try_for_each(|task| self.check_parties(task, job))?;
        let tool_was = self.whereabouts_of(job.tool);
        needs.iter().try_for_each(|&need| self.meet(need, job))?;
        self.synchronise(steps, job);
        let mut ended = job.clock;
        for task in steps {
            ended = self.run_task(task, ended, job)?;
        }
        self.bring_about(&action.effects, job);
        self.restore_tool(tool_was, job);
        job.lineage.pop();
        Ok(())
    }

    /// Waits until everyone who has a step in the action is free, so that two who act together start together.
    fn synchronise(&self, steps: &[Task], job: &mut Job) {
        for task in steps.iter().filter(|_| steps.iter().any(|task| task.by != Party::Actor)) {
            if let Some(Target::Person(who)) = job.party(task.by) {
                job.clock = job.clock.max(self.actors[who.0].busy_until);
            }
        }
    }

    /// Gives the moment at which the task ends, as `ended` is that of the one before it.
    fn run_task(&mut self, task: &Task, ended: Time, job: &mut Job) -> Result<Time, Hitch> {
        let Some(Target::Person(who)) = job.party(task.by) else {
            return Err(Hitch::new(format!("{} has nobody to do this with", self.name(job.actor))));
        };
        let share = task.after.or(task.together.then_some(0.0));
        let clock = share.map_or(job.clock, |share| job.began + (ended - job.began).scaled(share.clamp(0.0, 1.0)));
        let tool = if who == job.actor { job.tool } else { self.tool_like(job.tool, who) };
        let object = task.with.map_or(job.object, |party| if party == Party::Tool { tool } else { job.party(party) });
        let mut part = Job { actor: who, object, tool, clock, began: clock, ..job.clone() };
        if who != job.actor {
            (part.escort, part.companions) = Default::default();
            // Two share the feeling of what they do together, but not of what one does to the other.
            if task.together {
                self.feel(who, &job.manner, clock, clock);
            } else {
                part.manner = Default::default();
            }
        }
        let at = task.at.and_then(|party| job.party(party));
        match &task.act {
            Some(action) => {
                (part.goal, part.tool) = (at, None);
                self.run(action, &mut part)?;
            }
            None => self.operate(task, at, &mut part)?,
        }
        job.began = part.began;
        job.clock = job.clock.max(part.clock);
        Ok(part.clock)
    }
}

/// Notes that the job is now an action's, unless that is what it was already in the service of.
fn descend<'a>(name: &'a str, job: &mut Job<'a>) -> Result<(), Hitch> {
    let own = (name, job.actor, job.object, job.goal);
    let too_deep = (job.lineage.len() >= DEEPEST).then_some(DEEPEST - 3);
    if let Some(first) = job.lineage.iter().position(|&forebear| forebear == own).or(too_deep) {
        let circle: Vec<_> =
            job.lineage[first..].iter().chain([&own]).map(|(name, ..)| format!("\"{name}\"")).collect();
        let hitch = Hitch::new(format!("its needs and steps go round in a circle: {}", circle.join(" calls for ")));
        return Err(hitch.with_hint("mend one of those actions in the library"));
    }
    job.runs.set(if job.lineage.is_empty() { 1 } else { job.runs.get() + 1 });
    if job.runs.get() > MOST_RUNS {
        return Err(Hitch::new(format!("its needs and steps come to more than {MOST_RUNS} actions")));
    }
    job.lineage.push(own);
    Ok(())
}

pub(crate) fn action_called<'a>(name: &str, library: &'a Library) -> Result<(&'a str, &'a Action), Hitch> {
    let found = library.action.get_key_value(name).map(|(name, action)| (name.as_str(), action));
    found.ok_or_else(|| Hitch::new(format!("the library has no action called \"{name}\"")))
}
