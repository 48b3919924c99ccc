//! The author's conditions, numbers and effects, in Rhai.
//!
//! `vocabulary` gives Rhai its words for a story, and `proof` finds the misuse of them before anything is run.
//!
//! Invariant: running a formula changes nothing. Its effects are handed back, and its luck depends only on the moment.

mod proof;
mod vocabulary;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use footlights_library::Library;
use footlights_world::{PersonId, Time};
use rhai::{AST, Dynamic, Engine, EvalAltResult, ImmutableString, Scope};

use crate::affairs::{Fact, Shared};
use crate::drama::names::{GoalId, Names};
use crate::drama::{At, Mistake, Page, in_one_line};
use proof::Known;
use vocabulary::{Outlook, Someone, WholeStory};

#[derive(Debug)]
pub(crate) enum Formula {
    Constant(f64),
    Written(Box<Written>),
}

#[derive(Debug)]
pub(crate) struct Written {
    at: At,
    text: String,
    purpose: Use,
    tree: AST,
    variables: Vec<(ImmutableString, Variable)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Condition,
    Number,
    Effects,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Variable {
    Me,
    Other,
    Doer,
    Target,
    Time,
    Score,
    Luck,
    Story,
    Role(PersonId),
    Fact(usize),
}

const GIVEN: [(&str, Variable); 8] = [
    ("me", Variable::Me),
    ("other", Variable::Other),
    ("doer", Variable::Doer),
    ("target", Variable::Target),
    ("time", Variable::Time),
    ("score", Variable::Score),
    ("luck", Variable::Luck),
    ("story", Variable::Story),
];

/// Whom a formula is worked out for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Parties {
    pub me: PersonId,
    pub other: Option<PersonId>,
    pub doer: PersonId,
    pub target: Option<PersonId>,
}

#[derive(Debug, Clone)]
pub(crate) enum Effect {
    Fact(usize, Fact),
    Score(f64),
    On(PersonId, Change),
}

#[derive(Debug, Clone)]
pub(crate) enum Change {
    Adopt { goal: GoalId, other: Option<PersonId>, after: Time },
    Drop(GoalId),
    Switch { rule: usize, on: bool },
    Suffer(String, f32),
    Gait(Option<String>),
    Warm(PersonId, f32),
    Think(String),
}

pub(crate) struct Formulas {
    engine: Engine,
    known: Arc<Known>,
    /// The goals that some formula takes up. None, once one takes up a goal whose name it works out.
    pub adopted: Option<BTreeSet<GoalId>>,
}

impl Formula {
    /// As its author wrote it, on one line.
    pub fn text(&self) -> String {
        match self {
            Self::Constant(number) => number.to_string(),
            Self::Written(written) => written.text.clone(),
        }
    }
}

impl Parties {
    pub fn new(me: PersonId, other: Option<PersonId>) -> Self {
        Self { me, other, doer: me, target: other }
    }
}

impl Formulas {
    pub fn new(names: &Arc<Names>, library: &Library) -> Self {
        let known = Arc::new(Known::new(names, library));
        Self { engine: vocabulary::engine(&known, library), known, adopted: Some(BTreeSet::new()) }
    }

    pub fn could_be_variable(name: &str) -> bool {
        let is_a_word = rhai::is_valid_identifier(name) && Engine::new_raw().compile(format!("let {name};")).is_ok();
        is_a_word && GIVEN.iter().all(|&(given, _)| given != name)
    }

    pub fn compile(&mut self, text: &str, purpose: Use, at: At, pages: &[Page]) -> Result<Formula, Vec<Mistake>> {
        let (formula, adopted) = self.compile_aside(text, purpose, at, pages)?;
        self.adopted = self.adopted.take().zip(adopted).map(|(before, more)| &before | &more);
        Ok(formula)
    }

    /// For a formula that is no part of the drama. It comes with the goals that it takes up, if that can be told.
    pub fn compile_aside(
        &self,
        text: &str,
        purpose: Use,
        at: At,
        pages: &[Page],
    ) -> Result<(Formula, Option<BTreeSet<GoalId>>), Vec<Mistake>> {
        let tree = self.engine.compile(text).map_err(|error| {
            let line = text.lines().nth(error.position().line().unwrap_or(1) - 1).unwrap_or_default();
            vec![
                at.narrowed(line.trim(), pages).error(format!("this is not Rhai: {}", in_lower_case(error.err_type()))),
            ]
        })?;
        let reading = proof::read(&tree, purpose, &self.known, at, pages)?;
        let text = in_one_line(text);
        Ok((
            Formula::Written(Box::new(Written { at, text, purpose, tree, variables: reading.variables })),
            reading.adopted,
        ))
    }

    /// A condition comes to 1 or 0.
    pub fn value(&self, formula: &Formula, parties: Parties, affairs: &Shared) -> Result<f64, Mistake> {
        let written = match formula {
            Formula::Constant(number) => return Ok(*number),
            Formula::Written(written) => written,
        };
        let (mut scope, _) = written.scope(parties, affairs);
        let value = match self.engine.eval_ast_with_scope::<Dynamic>(&mut scope, &written.tree) {
            Ok(value) => value,
            // It has asked about someone who is not there to be asked about.
            Err(_) if scope.iter_raw().any(|(.., value)| value.is_unit()) => return Ok(0.0),
            Err(error) => return Err(written.fault(&error)),
        };
        match (written.purpose, value.as_bool(), number_in(&value)) {
            (Use::Condition, Ok(truth), _) => Ok(f64::from(u8::from(truth))),
            (Use::Number, _, Some(number)) => Ok(number),
            (Use::Condition, ..) => Err(written.at.warning("this should come to true or false, and is taken as false")),
            _ => Err(written.at.warning("this should come to a number, and is taken as 0")),
        }
    }

    /// One that goes wrong has none at all.
    pub fn effects(&self, formula: &Formula, parties: Parties, affairs: &Shared) -> Result<Vec<Effect>, Mistake> {
        let Formula::Written(written) = formula else { return Ok(Vec::new()) };
        let (mut scope, outlook) = written.scope(parties, affairs);
        self.engine.run_ast_with_scope(&mut scope, &written.tree).map_err(|error| written.fault(&error))?;
        let mut effects = Vec::new();
        // Whatever the formula has declared comes after what it was given.
        for ((name, variable), (.., value)) in written.variables.iter().zip(scope.iter()) {
            let effect = match *variable {
                Variable::Score => number_in(&value).map(Effect::Score),
                Variable::Fact(fact) => match affairs.facts[fact] {
                    Fact::Number(_) => number_in(&value).map(Fact::Number),
                    Fact::Truth(_) => value.as_bool().ok().map(Fact::Truth),
                    Fact::Text(_) => value.into_string().ok().map(Fact::Text),
                }
                .map(|it| Effect::Fact(fact, it)),
                _ => continue,
            };
            let mistake =
                || written.at.warning(format!("this gives `{name}` another sort of value, and is left undone"));
            effects.push(effect.ok_or_else(mistake)?);
        }
        effects.extend(outlook.take_changes());
        Ok(effects)
    }
}

impl Written {
    fn scope(&self, parties: Parties, affairs: &Shared) -> (Scope<'static>, Arc<Outlook>) {
        let outlook = Arc::new(Outlook { affairs: affairs.clone(), changes: Mutex::default() });
        let someone = |who| Dynamic::from(Someone { outlook: outlook.clone(), who });
        let mut scope = Scope::with_capacity(self.variables.len());
        for (name, variable) in &self.variables {
            let value = match *variable {
                Variable::Me => someone(parties.me),
                Variable::Other => parties.other.map_or(Dynamic::UNIT, someone),
                Variable::Doer => someone(parties.doer),
                Variable::Target => parties.target.map_or(Dynamic::UNIT, someone),
                Variable::Role(who) => someone(who),
                Variable::Time => f64::from(affairs.time).into(),
                Variable::Score => affairs.score.into(),
                Variable::Luck => {
                    let matter = (self.at.page as u64) << 40 | (self.at.start as u64) << 8 | parties.me.0 as u64;
                    f64::from(affairs.luck(matter).share()).into()
                }
                Variable::Story => Dynamic::from(WholeStory(outlook.clone())),
                Variable::Fact(fact) => match &affairs.facts[fact] {
                    Fact::Number(number) => (*number).into(),
                    Fact::Truth(truth) => (*truth).into(),
                    Fact::Text(text) => text.as_str().into(),
                },
            };
            scope.push_dynamic(name.clone(), value);
        }
        (scope, outlook)
    }

    fn fault(&self, error: &EvalAltResult) -> Mistake {
        let reason = match error.unwrap_inner() {
            EvalAltResult::ErrorTooManyOperations(_) => format!("it takes over {} operations", vocabulary::BUDGET),
            EvalAltResult::ErrorRuntime(reason, _) => reason.to_string(),
            other => in_lower_case(other).split(" (line ").next().unwrap_or_default().to_owned(),
        };
        self.at.warning(format!("this formula went wrong, and counts for nothing: {reason}"))
    }
}

fn number_in(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64)).ok().filter(|number| number.is_finite())
}

fn in_lower_case(sentence: impl ToString) -> String {
    let sentence = sentence.to_string();
    let mut letters = sentence.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}
