//! The one interpreter of the library's actions: meets an action's needs, then runs its steps.

use footlights_library::Library;
use footlights_library::action::{Action, Kind, Need, Operation, Party, Task};
use footlights_library::skill::Skill;
use footlights_script::{Diagnostic, Severity};
use footlights_world::{
    Act, Cause, Effect, Facing, Intent, Manner, Origin, PersonId, Reference, Relation, Step, Target, Time, Timing,
    Whereabouts,
};

use crate::blocking::rule;
use crate::boards::Boards;
use crate::live::Cue;

/// Needs that are met by actions with needs of their own may go this deep.
const DEEPEST: usize = 64;
/// How far, in degrees, a target may be from straight ahead for someone to count as facing it.
const FACING_ARC: f32 = 65.0;

/// An action in progress, with its parties bound.
#[derive(Debug, Clone)]
pub(crate) struct Job<'a> {
    pub library: &'a Library,
    pub kind: Kind,
    pub actor: PersonId,
    pub object: Option<Target>,
    pub goal: Option<Target>,
    pub relation: Relation,
    /// The goal was singled out, and another like it will not do.
    pub particular: bool,
    pub manner: Manner,
    pub origin: Origin,
    pub cause: Cause,
    /// The rules that have a say in the next step.
    pub rules: Vec<&'static str>,
    pub why: String,
    /// When the next step may start.
    pub clock: Time,
    /// When the latest step started.
    pub began: Time,
    pub depth: usize,
}

/// Why something cannot be acted.
#[derive(Debug)]
pub(crate) struct Hitch {
    reason: String,
    hint: Option<String>,
    severity: Severity,
}

impl Hitch {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), hint: None, severity: Severity::Warning }
    }

    /// Something that the stage cannot do, through no fault of the writer's.
    pub fn beyond_us(reason: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::new(reason) }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }
}

impl<'a> Job<'a> {
    pub fn new(actor: PersonId, origin: Origin, why: String, clock: Time, library: &'a Library) -> Self {
        let (kind, relation, manner) = (Kind::Move, Relation::To, Manner::default());
        let (object, goal, particular) = (None, None, false);
        Self {
            library,
            kind,
            actor,
            object,
            goal,
            relation,
            particular,
            manner,
            origin,
            cause: Cause::Direction,
            rules: Vec::new(),
            why,
            clock,
            began: clock,
            depth: 0,
        }
    }

    pub fn party(&self, party: Party) -> Option<Target> {
        match party {
            Party::Actor => Some(Target::Person(self.actor)),
            Party::Object => self.object,
            Party::Goal => self.goal,
        }
    }

    pub fn skill(&self, name: &str) -> Result<&'a Skill, Hitch> {
        self.library.skill.get(name).ok_or_else(|| Hitch::new(format!("the library has no skill called \"{name}\"")))
    }

    /// A step that starts at the job's clock, which moves on to its end.
    pub fn step(&mut self, skill: &str, target: Option<Target>, length: Time, effect: Effect) -> Step {
        (self.began, self.clock) = (self.clock, self.clock + length);
        let Self { actor, kind, origin, cause, began: start, clock: end, .. } = *self;
        Step {
            actor,
            kind,
            skill: skill.to_owned(),
            target,
            hand: None,
            start,
            end,
            effect,
            origin,
            cause,
            rules: self.rules.iter().map(|&rule| rule.to_owned()).collect(),
            why: self.why.clone(),
        }
    }

    /// Gives a rule its say in why the job is done as it is.
    pub fn cite(&mut self, rule: &'static str, reason: String) {
        if !self.rules.contains(&rule) {
            self.rules.push(rule);
            self.why = format!("{} {reason}", self.why).trim_start().to_owned();
        }
    }

    /// A job in the service of this one.
    pub fn errand(&self, actor: PersonId, why: String) -> Self {
        let job = Self::new(actor, self.origin, why, self.clock, self.library);
        let job = Self { manner: self.manner.clone(), cause: Cause::Need, depth: self.depth + 1, ..job };
        // What is done for a rule, a pin or a player is better explained by that than by the need.
        match self.cause {
            Cause::Direction | Cause::Need => job,
            cause if actor == self.actor => Self { cause, rules: self.rules.clone(), why: self.why.clone(), ..job },
            cause => Self { cause, rules: self.rules.clone(), ..job },
        }
    }
}

impl Boards {
    /// Acts what can be acted. The rest is reported, and shown as a caption.
    pub fn act(&mut self, act: &Act, intent: &Intent, start: Time, library: &Library) -> Cue {
        self.try_act(act, intent, start, library).unwrap_or_else(|hitch| {
            if act.words.is_empty() {
                return Cue::between(start, start);
            }
            let message = format!("{}, so this is shown as a caption", hitch.reason);
            self.notes.push(Diagnostic {
                severity: hitch.severity,
                message,
                span: intent.origin.span,
                hint: hitch.hint,
            });
            self.caption(&act.words, intent.origin, start)
        })
    }

    fn try_act(&mut self, act: &Act, intent: &Intent, start: Time, library: &Library) -> Result<Cue, Hitch> {
        let action = action_called(&act.action, library)?;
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
            return Err(Hitch::beyond_us(match action.kind {
                Kind::Cue => "the stage has no effect for this cue",
                _ => "the actors have no skill for this",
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
        job.manner = Manner { feeling: act.manner.feeling.clone().or(action.feeling.clone()), ..act.manner.clone() };
        job.object = act.object.as_ref().map(|object| self.bind(object, actor)).transpose()?;
        if let Some(goal) = &act.goal {
            // An entrance, an exit or a sit is still worth making when its door or seat cannot be found.
            let dispensable = matches!(action.kind, Kind::Enter | Kind::Exit | Kind::Sit | Kind::Stand | Kind::Put);
            job.relation = goal.relation;
            job.particular =
                matches!(&goal.reference, Reference::Thing(it) if it.colour.is_some() || it.area.is_some());
            job.goal =
                self.bind(&goal.reference, actor).map(Some).or_else(|h| if dispensable { Ok(None) } else { Err(h) })?;
        }
        job.goal = self.mark_named(act, action.kind).or(job.goal);
        if action.kind == Kind::Take && self.take_in_the_wings(&mut job) {
            return Ok(Cue::between(start, job.clock));
        }
        self.run(&act.action, &mut job)?;

        self.feel(actor, &job.manner, start, job.clock);
        self.draw_focus(&job, start);
        if let (Kind::Touch, Some(Target::Person(other))) = (action.kind, job.object) {
            let feeling = job.manner.feeling.as_ref().and_then(|feeling| library.feeling.get(feeling));
            self.warm(actor, other, feeling.map_or(0.3, |feeling| feeling.pad[0]));
        }
        // People talk as they cross a room, but get to their business before they talk over it.
        let under_way = if matches!(action.kind, Kind::Move | Kind::Sit) { start } else { job.began };
        let may_speak = action.while_speaking.then_some((actor, (under_way + Time::millis(450)).min(job.clock)));
        Ok(Cue { start, end: job.clock, may_speak })
    }

    /// Runs an action from the job's clock, and leaves the clock at its end.
    pub fn run(&mut self, name: &str, job: &mut Job) -> Result<(), Hitch> {
        if job.depth > DEEPEST {
            return Err(Hitch::new(format!("the needs of \"{name}\" go round in a circle")));
        }
        let action = action_called(name, job.library)?;
        job.kind = action.kind;
        for task in &action.steps {
            self.assume_parties(task, job)?;
        }
        for &need in &action.needs {
            self.meet(need, job)?;
        }
        self.synchronise(action, job);
        action.steps.iter().try_for_each(|task| self.run_task(task, job))
    }

    /// Brings about a need, if it is not so already, by the library's remedy for it.
    pub fn meet(&mut self, need: Need, job: &mut Job) -> Result<(), Hitch> {
        let target = match need {
            Need::OnStage | Need::Standing => None,
            Need::FreeHand => self.holdings(job.actor).next().map(|(thing, _)| Target::Thing(thing)),
            Need::Holding(party) | Need::Reaching(party) | Need::CloseTo(party) | Need::Facing(party) => {
                job.party(party)
            }
        };
        if let (Need::CloseTo(_), Some(Target::Person(other))) = (need, target) {
            self.have(other, Need::Standing, job)?;
        }
        if self.is_met(need, target, job) {
            return Ok(());
        }
        let remedy = job.library.remedy.get(need.name());
        let remedy = remedy.ok_or_else(|| Hitch::new(format!("the library has no remedy for \"{}\"", need.name())))?;
        let phrase = target.map(|target| self.phrase(target)).unwrap_or_default();
        let why = remedy.why.replace("{actor}", self.name(job.actor)).replace("{target}", &phrase);
        let mut errand = job.errand(job.actor, why);
        if matches!(need, Need::Reaching(_)) && job.kind == Kind::Take && self.applies(rule::WALK_TO_TAKE) {
            errand.rules.push(rule::WALK_TO_TAKE);
        }
        match need {
            Need::Holding(_) | Need::FreeHand => errand.object = target,
            _ => errand.goal = target,
        }
        self.run(&remedy.action, &mut errand)?;
        job.clock = errand.clock;
        Ok(())
    }

    /// Has someone else meet a need, for the sake of this job.
    pub fn have(&mut self, who: PersonId, need: Need, job: &mut Job) -> Result<(), Hitch> {
        let mut theirs = job.errand(who, job.why.clone());
        (theirs.object, theirs.goal) = (job.object, job.party(Party::Actor));
        self.meet(need, &mut theirs)?;
        job.clock = theirs.clock;
        Ok(())
    }

    fn is_met(&self, need: Need, target: Option<Target>, job: &Job) -> bool {
        let actor = job.actor;
        let held = |thing: usize| matches!(self.now.things[thing], Whereabouts::Held { by, .. } if by == actor);
        match (need, target) {
            (Need::OnStage, _) => self.stance(actor).is_some(),
            (Need::Standing, _) => self.stance(actor).is_none() || self.is_standing(actor),
            (Need::FreeHand, _) => {
                self.free_hand(actor).is_some() || matches!(job.object, Some(Target::Thing(thing)) if held(thing.0))
            }
            (_, None) => true,
            (Need::Holding(_), Some(Target::Thing(thing))) => held(thing.0),
            (Need::Holding(_), Some(_)) => true,
            (Need::Reaching(_), Some(target)) => self.can_reach(actor, target),
            (Need::CloseTo(_), Some(target)) => self.is_close(actor, target),
            (Need::Facing(_), Some(target)) => self.bearing(actor, target).is_none_or(|turn| turn.abs() < FACING_ARC),
        }
    }

    /// The turn, in degrees, that would bring someone to face a target.
    pub fn bearing(&self, who: PersonId, target: Target) -> Option<f32> {
        let stance = self.stance(who)?;
        let towards = self.extent(target)?.centre - stance.point();
        (towards.length() > 0.05).then(|| stance.facing.turn_to(Facing::along(towards)))
    }

    /// Waits until everyone who has a step in the action is free, so that two who act together start together.
    fn synchronise(&self, action: &Action, job: &mut Job) {
        for task in action.steps.iter().filter(|task| task.skill.is_some()) {
            if let Some(Target::Person(who)) = job.party(task.by) {
                job.clock = job.clock.max(self.actors[who.0].busy_until);
            }
        }
    }

    fn run_task(&mut self, task: &Task, job: &mut Job) -> Result<(), Hitch> {
        let Some(Target::Person(who)) = job.party(task.by) else {
            return Err(Hitch::new(format!("{} has nobody to do this with", self.name(job.actor))));
        };
        let mut part = Job { actor: who, clock: if task.together { job.began } else { job.clock }, ..job.clone() };
        part.began = part.clock;
        if who != job.actor {
            self.feel(who, &job.manner, part.clock, part.clock);
        }
        self.operate(task, task.at.and_then(|party| job.party(party)), &mut part)?;
        job.began = part.began;
        job.clock = job.clock.max(part.clock);
        Ok(())
    }

    /// How fast a job goes, from the pace of the play, the manner of the direction and the arousal of its feeling.
    pub fn tempo_of(&self, manner: &Manner, library: &Library) -> f32 {
        let feeling = manner.feeling.as_ref().and_then(|feeling| library.feeling.get(feeling));
        let arousal = feeling.map_or(0.0, |feeling| feeling.pad[1] * manner.strength);
        (self.tempo * manner.tempo * (1.0 + 0.25 * arousal)).clamp(0.4, 2.0)
    }
}

fn action_called<'a>(name: &str, library: &'a Library) -> Result<&'a Action, Hitch> {
    library.action.get(name).ok_or_else(|| Hitch::new(format!("the library has no action called \"{name}\"")))
}
