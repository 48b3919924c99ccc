//! An action in progress, and what can stop it.

use std::cell::Cell;
use std::rc::Rc;

use footlights_library::Library;
use footlights_library::action::{Kind, Party};
use footlights_library::skill::Skill;
use footlights_script::{Diagnostic, Severity, Span};
use footlights_world::{Cause, Effect, Manner, Origin, PersonId, Relation, Step, Target, Time};

use crate::operations::Companion;

/// An action in progress, with its parties bound.
#[derive(Debug, Clone)]
pub(crate) struct Job<'a> {
    pub library: &'a Library,
    pub kind: Kind,
    pub actor: PersonId,
    pub object: Option<Target>,
    pub goal: Option<Target>,
    pub tool: Option<Target>,
    /// The writer's word for the object, which may be for a part of it: "drawer".
    pub noun: &'a str,
    pub relation: Relation,
    /// The goal was singled out, and another like it will not do.
    pub particular: bool,
    pub manner: Manner,
    /// The actor's own place by a leader, or else those who are to keep theirs by the actor.
    pub escort: Option<Companion>,
    pub companions: Vec<Companion>,
    pub origin: Origin,
    pub cause: Cause,
    /// The rules that have a say in the next step.
    pub rules: Vec<&'static str>,
    pub why: String,
    /// When the next step may start.
    pub clock: Time,
    /// When the latest step started.
    pub began: Time,
    /// The actions that it is in the service of, the outermost first.
    pub lineage: Vec<Forebear<'a>>,
    /// How many actions have been run for the outermost, counted by all its errands together.
    pub runs: Rc<Cell<usize>>,
}

/// An action with its actor, its object and its goal.
pub(crate) type Forebear<'a> = (&'a str, PersonId, Option<Target>, Option<Target>);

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

    /// What the writer is told, when the words at `span` are shown in place of the action.
    pub fn into_note(self, span: Span) -> Diagnostic {
        self.with_outcome("this is shown as a caption", span)
    }

    pub fn with_outcome(self, outcome: &str, span: Span) -> Diagnostic {
        let message = format!("{}, so {outcome}", self.reason);
        Diagnostic { severity: self.severity, message, span, hint: self.hint }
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
            tool: None,
            noun: "",
            relation,
            particular,
            manner,
            escort: None,
            companions: Vec::new(),
            origin,
            cause: Cause::Direction,
            rules: Vec::new(),
            why,
            clock,
            began: clock,
            lineage: Vec::new(),
            runs: Rc::default(),
        }
    }

    pub fn party(&self, party: Party) -> Option<Target> {
        match party {
            Party::Actor => Some(Target::Person(self.actor)),
            Party::Object => self.object,
            Party::Goal => self.goal,
            Party::Tool => self.tool,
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
            held: Time::ZERO,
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
            self.explain(&reason);
        }
    }

    /// Adds a sentence to the reason that the writer is given.
    pub fn explain(&mut self, reason: &str) {
        self.why = format!("{} {reason}", self.why).trim().to_owned();
    }

    /// A job in the service of this one.
    pub fn errand(&self, actor: PersonId, why: String) -> Self {
        let job = Self::new(actor, self.origin, why, self.clock, self.library);
        let job = Self { manner: self.manner.clone(), cause: Cause::Need, lineage: self.lineage.clone(), ..job };
        let job = Self { runs: Rc::clone(&self.runs), ..job };
        // What is done for a rule, a pin or a player is better explained by that than by the need.
        match self.cause {
            Cause::Direction | Cause::Need => job,
            cause if actor == self.actor => Self { cause, rules: self.rules.clone(), why: self.why.clone(), ..job },
            cause => Self { cause, rules: self.rules.clone(), ..job },
        }
    }
}
