//! Reads a formula through before it is ever run, for the names in it that stand for nothing.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use footlights_library::Library;
use footlights_world::PersonId;
use rhai::{AST, ASTNode, Expr, FnCallExpr, ImmutableString, Stmt};

use super::{GIVEN, Use, Variable};
use crate::drama::names::{GoalId, Names, Register};
use crate::drama::{At, Mistake, Page};

/// All that a formula can name.
pub(super) struct Known {
    pub names: Arc<Names>,
    /// Each with its word in a formula, its name in the library, and whether it is a state of the body.
    pub emotions: Vec<(String, String, bool)>,
    pub gaits: Register,
    moods: Register,
    properties: Register,
}

pub(super) struct Reading {
    pub variables: Vec<(ImmutableString, Variable)>,
    /// The goals that it takes up, unless it works out the name of one.
    pub adopted: Option<BTreeSet<GoalId>>,
}

struct Function {
    name: &'static str,
    /// With the one that it is a method of.
    arguments: RangeInclusive<usize>,
    /// What a string among them must be the name of.
    names: Option<fn(&Names) -> &Register>,
    is_effect: bool,
}

const fn function(name: &'static str, arguments: RangeInclusive<usize>) -> Function {
    Function { name, arguments, names: None, is_effect: false }
}

const fn asks(name: &'static str, arguments: RangeInclusive<usize>, of: fn(&Names) -> &Register) -> Function {
    Function { names: Some(of), ..function(name, arguments) }
}

const fn effect(function: Function) -> Function {
    Function { is_effect: true, ..function }
}

const FUNCTIONS: &[Function] = &[
    function("feeling", 2..=2),
    function("together", 2..=2),
    asks("has", 2..=2, |names| &names.things),
    asks("holds", 2..=2, |names| &names.things),
    asks("wants", 2..=2, |names| &names.goals),
    asks("taste", 2..=2, |names| &names.tags),
    asks("did", 2..=3, |names| &names.tags),
    asks("saw", 2..=3, |names| &names.tags),
    asks("since", 2..=2, |names| &names.tags),
    asks("count", 2..=2, |names| &names.tags),
    effect(asks("adopt", 2..=3, |names| &names.goals)),
    effect(asks("adopt_in", 3..=4, |names| &names.goals)),
    effect(asks("drop", 2..=2, |names| &names.goals)),
    effect(asks("switch_on", 2..=2, |names| &names.rules)),
    effect(asks("switch_off", 2..=2, |names| &names.rules)),
    effect(function("warm_to", 3..=3)),
    effect(function("think", 2..=2)),
    function("min", 2..=2),
    function("max", 2..=2),
    function("abs", 1..=1),
    function("sqrt", 1..=1),
    function("floor", 1..=1),
    function("round", 1..=1),
    function("to_float", 1..=1),
    function("contains", 2..=2),
];

const CIRCUMSTANCES: [&str; 11] =
    ["mood", "pleasure", "arousal", "dominance", "place", "stay", "alone", "seated", "played", "idle", "gait"];

impl Known {
    pub fn new(names: &Arc<Names>, library: &Library) -> Self {
        let emotions = library.emotion.iter().map(|(name, it)| (name.replace('-', "_"), name.clone(), it.bodily));
        let emotions: Vec<_> = emotions.collect();
        let gaits = library.skill.iter().filter(|(_, skill)| skill.speed.is_some()).map(|(name, _)| name.as_str());
        Self {
            names: names.clone(),
            gaits: Register::of("gait", gaits.chain([""])),
            moods: Register::of("mood", library.mood.keys().map(String::as_str)),
            properties: Register::of("property", emotions.iter().map(|it| it.0.as_str()).chain(CIRCUMSTANCES)),
            emotions,
        }
    }

    fn variable(&self, name: &str) -> Option<Variable> {
        let given = GIVEN.iter().find(|&&(given, _)| given == name).map(|&(_, variable)| variable);
        let role = || self.names.roles.find(name).map(|role| Variable::Role(PersonId(role)));
        given.or_else(role).or_else(|| self.names.facts.find(name).map(Variable::Fact))
    }
}

struct Proof<'a> {
    known: &'a Known,
    purpose: Use,
    at: At,
    pages: &'a [Page],
    /// The variables that the formula has declared.
    own: Vec<ImmutableString>,
    reading: Reading,
    mistakes: Vec<Mistake>,
}

pub(super) fn read(tree: &AST, purpose: Use, known: &Known, at: At, pages: &[Page]) -> Result<Reading, Vec<Mistake>> {
    let reading = Reading { variables: Vec::new(), adopted: Some(BTreeSet::new()) };
    let mut proof = Proof { known, purpose, at, pages, own: Vec::new(), reading, mistakes: Vec::new() };
    tree.walk(&mut |path| {
        match path[path.len() - 1] {
            ASTNode::Stmt(Stmt::Var(declared, ..)) => proof.own.push(declared.0.name.clone()),
            ASTNode::Stmt(Stmt::For(counted, _)) => proof.own.push(counted.0.name.clone()),
            ASTNode::Stmt(Stmt::Assignment(assignment)) => proof.assignment(&assignment.1.lhs, &assignment.1.rhs),
            ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _)) => proof.call(call, 0),
            ASTNode::Expr(Expr::MethodCall(call, _)) => proof.call(call, 1),
            ASTNode::Expr(Expr::Variable(variable, ..)) => proof.variable(&variable.1),
            ASTNode::Expr(Expr::Property(property, _)) => _ = proof.find(&property.2, &known.properties),
            _ => {}
        }
        true
    });
    proof.mistakes.dedup();
    if proof.mistakes.is_empty() { Ok(proof.reading) } else { Err(proof.mistakes) }
}

impl Proof<'_> {
    fn variable(&mut self, name: &ImmutableString) {
        match self.known.variable(name) {
            Some(_) if self.reading.variables.iter().any(|(earlier, _)| earlier == name) => {}
            Some(variable) => self.reading.variables.push((name.clone(), variable)),
            None if self.own.contains(name) => {}
            None => {
                let Names { roles, facts, .. } = &*self.known.names;
                let all = [roles.all(), facts.all(), GIVEN.map(|(given, _)| given).to_vec()].concat();
                self.mistakes.push(self.words(name).unknown("role or fact", name, &all));
            }
        }
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) {
        let (name, may_be_set) = match (target, property_in(target)) {
            (Expr::Variable(variable, ..), _) if self.own.contains(&variable.1) => return,
            (Expr::Variable(variable, ..), _) => {
                let meaning = self.known.variable(&variable.1);
                (variable.1.as_str(), matches!(meaning, None | Some(Variable::Fact(_) | Variable::Score)))
            }
            (_, Some(name)) if self.known.properties.find(name).is_some() => (
                name,
                name == "gait" || self.known.emotions.iter().any(|(word, _, is_bodily)| word == name && *is_bodily),
            ),
            _ => return,
        };
        if self.purpose != Use::Effects {
            let mistake = self.words(name).error("only an effect can change anything");
            self.mistakes.push(mistake.with_hint("to compare two things, write `==`"));
        } else if !may_be_set {
            let mistake = self.words(name).error(format!("`{name}` cannot be set"));
            self.mistakes.push(mistake.with_hint("facts, the score, a gait and the states of the body can"));
        }
        self.value_for(target, value);
    }

    fn call(&mut self, call: &FnCallExpr, receivers: usize) {
        let name = call.name.as_str();
        if let ("==" | "!=", [one, other]) = (name, &call.args[..]) {
            return self.value_for(one, other);
        }
        if !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
            return;
        }
        let Some(function) = FUNCTIONS.iter().find(|function| function.name == name) else {
            let all: Vec<_> = FUNCTIONS.iter().map(|function| function.name).collect();
            return self.mistakes.push(self.words(name).unknown("function", name, &all));
        };
        if !function.arguments.contains(&(receivers + call.args.len())) {
            self.mistakes.push(self.words(name).error(format!("`{name}` is given the wrong number of things")));
        }
        if function.is_effect && self.purpose != Use::Effects {
            self.mistakes.push(self.words(name).error("only an effect can change anything"));
        }
        let Some(register) = function.names.map(|of| of(&self.known.names)) else { return };
        let named = call.args.iter().find_map(string_in).map(|named| self.find(named, register));
        match (name, named, &mut self.reading.adopted) {
            ("adopt" | "adopt_in", Some(goal), Some(adopted)) => adopted.extend(goal),
            ("adopt" | "adopt_in", None, adopted) => *adopted = None,
            _ => {}
        }
    }

    /// Sees that a string which a property is compared with, or set to, is one that it can have.
    fn value_for(&mut self, property: &Expr, value: &Expr) {
        let known = self.known;
        match (property_in(property), string_in(value)) {
            (Some("place"), Some(place)) if !place.is_empty() => _ = self.find(place, &known.names.places),
            (Some("mood"), Some(mood)) => _ = self.find(mood, &known.moods),
            (Some("gait"), Some(gait)) => _ = self.find(gait, &known.gaits),
            _ => {}
        }
    }

    fn find(&mut self, name: &str, register: &Register) -> Option<usize> {
        let found = register.find(name);
        self.mistakes.extend(found.is_none().then(|| self.words(name).unknown(register.noun, name, &register.all())));
        found
    }

    fn words(&self, words: &str) -> At {
        self.at.narrowed(words, self.pages)
    }
}

fn property_in(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Dot(chain, ..) if let Expr::Property(property, _) = &chain.rhs => Some(&property.2),
        _ => None,
    }
}

fn string_in(expression: &Expr) -> Option<&str> {
    if let Expr::StringConstant(text, _) = expression { Some(text) } else { None }
}
