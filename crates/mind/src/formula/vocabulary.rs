//! Gives Rhai its words for a story, and takes away all that could reach beyond one.

use std::sync::{Arc, Mutex, PoisonError};

use footlights_library::Library;
use footlights_world::{PersonId, Time, Whereabouts};
use glam::{BVec3, Vec3};
use rhai::packages::{ArithmeticPackage, BasicIteratorPackage, BasicMathPackage, LogicPackage, Package};
use rhai::{Array, Dynamic, Engine, EvalAltResult, INT};

use super::proof::Known;
use super::{Change, Effect, number_in};
use crate::affairs::{Control, Event, Keeping, Mind, Shared};
use crate::affect::mood_at;
use crate::drama::names::Register;

/// The operations that one formula may take.
pub(super) const BUDGET: u64 = 10_000;
/// The seconds since something that never happened.
const NEVER: f64 = 1e9;

/// What one run of a formula sees, and what it has asked for.
pub(super) struct Outlook {
    pub affairs: Shared,
    pub changes: Mutex<Vec<Effect>>,
}

#[derive(Clone)]
pub(super) struct Someone {
    pub outlook: Arc<Outlook>,
    pub who: PersonId,
}

#[derive(Clone)]
pub(super) struct WholeStory(pub Arc<Outlook>);

type Answer<T> = Result<T, Box<EvalAltResult>>;

pub(super) fn engine(known: &Arc<Known>, library: &Library) -> Engine {
    let mut engine = Engine::new_raw();
    ArithmeticPackage::new().register_into_engine(&mut engine);
    LogicPackage::new().register_into_engine(&mut engine);
    BasicMathPackage::new().register_into_engine(&mut engine);
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    engine.set_max_operations(BUDGET).set_max_expr_depths(48).set_max_variables(256);
    engine.set_max_string_size(4096).set_max_array_size(256).set_max_map_size(256);
    for word in ["eval", "print", "debug", "Fn", "call", "curry"] {
        engine.disable_symbol(word);
    }
    engine.register_type_with_name::<Someone>("role").register_type_with_name::<WholeStory>("story");
    // For `me.place in ["park", "beach"]`.
    engine.register_fn("contains", |all: &mut Array, text: &str| {
        all.iter().any(|it| it.as_immutable_string_ref().is_ok_and(|it| *it == text))
    });
    feelings(&mut engine, known, library);
    circumstances(&mut engine, known);
    memory(&mut engine, known);
    changes(&mut engine, known);
    engine
}

fn feelings(engine: &mut Engine, known: &Known, library: &Library) {
    engine.register_fn("feeling", |one: &mut Someone, other: Someone| f64::from(one.mind().heart.feeling(other.who)));
    for (word, name, is_bodily) in known.emotions.iter().cloned() {
        if is_bodily {
            let name = name.clone();
            engine.register_set(&word, move |it: &mut Someone, level: Dynamic| {
                it.change(Change::Suffer(name.clone(), number(&level)? as f32))
            });
        }
        engine.register_get(&word, move |it: &mut Someone| f64::from(it.mind().heart.intensity(&name)));
    }
    for (axis, word) in ["pleasure", "arousal", "dominance"].into_iter().enumerate() {
        engine.register_get(word, move |it: &mut Someone| f64::from(it.mind().heart.mood[axis]));
    }
    let corner = |bits: u32| Vec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit != 0)), Vec3::ONE, Vec3::NEG_ONE);
    let moods: Vec<_> = (0..8).map(|bits| mood_at(corner(bits), library).map_or("", |it| it.0).to_owned()).collect();
    engine.register_get("mood", move |it: &mut Someone| {
        moods[it.mind().heart.mood.cmpge(Vec3::ZERO).bitmask() as usize].clone()
    });
}

fn circumstances(engine: &mut Engine, known: &Arc<Known>) {
    engine.register_fn("==", |one: &mut Someone, other: Someone| one.who == other.who);
    engine.register_fn("!=", |one: &mut Someone, other: Someone| one.who != other.who);
    engine.register_fn("together", |one: &mut Someone, other: Someone| one.affairs().are_together(one.who, other.who));
    engine
        .register_get("stay", |it: &mut Someone| it.mind().place.map_or(0.0, |_| it.outlook.since(it.mind().arrived)));
    engine.register_get("idle", |it: &mut Someone| it.outlook.since(it.mind().active_until));
    engine.register_get("seated", |it: &mut Someone| it.mind().is_seated);
    engine.register_get("played", |it: &mut Someone| it.mind().control != Control::Mind);
    engine.register_get("gait", |it: &mut Someone| it.mind().gait.clone().unwrap_or_default());
    engine.register_get("alone", |it: &mut Someone| {
        !it.affairs().everyone().any(|other| other != it.who && it.affairs().are_together(it.who, other))
    });

    let names = known.names.clone();
    engine.register_get("place", move |it: &mut Someone| it.mind().place.map_or("", |at| &names.places[at]).to_owned());
    let names = known.names.clone();
    engine.register_fn("has", move |it: &mut Someone, thing: &str| -> Answer<bool> {
        Ok(it.affairs().things[find(&names.things, thing)?].keeper() == Some(it.who))
    });
    let names = known.names.clone();
    engine.register_fn("holds", move |it: &mut Someone, thing: &str| -> Answer<bool> {
        let keeping = it.affairs().things[find(&names.things, thing)?];
        Ok(matches!(keeping, Keeping::Kept(Whereabouts::Held { by, .. }) if by == it.who))
    });
    let names = known.names.clone();
    engine.register_fn("wants", move |it: &mut Someone, goal: &str| -> Answer<bool> {
        let goal = find(&names.goals, goal)?;
        Ok(it.affairs().pursuits.iter().any(|pursuit| pursuit.depth_of(goal, it.who).is_some()))
    });
    let names = known.names.clone();
    engine.register_fn("taste", move |it: &mut Someone, what: &str| -> Answer<f64> {
        Ok(it.mind().taste(find(&names.tags, what)?, &names).into())
    });
}

fn memory(engine: &mut Engine, known: &Arc<Known>) {
    let names = known.names.clone();
    let count = move |outlook: &Outlook, what: &str, fits: &dyn Fn(&Event) -> bool| -> Answer<INT> {
        Ok(outlook.affairs.events_of(find(&names.tags, what)?, &names).filter(|event| fits(event)).count() as INT)
    };
    let names = known.names.clone();
    let since = move |outlook: &Outlook, what: &str, fits: &dyn Fn(&Event) -> bool| -> Answer<f64> {
        let last = outlook.affairs.events_of(find(&names.tags, what)?, &names).find(|event| fits(event));
        Ok(last.map_or(NEVER, |event| outlook.since(event.time)))
    };

    let [did, did_to, saw, saw_by, all] = [(); 5].map(|()| count.clone());
    engine
        .register_fn("did", move |it: &mut Someone, what: &str| did(&it.outlook, what, &|event| event.doer == it.who));
    engine.register_fn("did", move |it: &mut Someone, what: &str, to: Someone| {
        did_to(&it.outlook, what, &|event| event.doer == it.who && event.target == Some(to.who))
    });
    engine.register_fn("saw", move |it: &mut Someone, what: &str| {
        saw(&it.outlook, what, &|event| event.witnesses.has(it.who))
    });
    engine.register_fn("saw", move |it: &mut Someone, what: &str, by: Someone| {
        saw_by(&it.outlook, what, &|event| event.witnesses.has(it.who) && event.doer == by.who)
    });
    engine.register_fn("count", move |story: &mut WholeStory, what: &str| all(&story.0, what, &|_| true));
    let since_seen = since.clone();
    engine.register_fn("since", move |it: &mut Someone, what: &str| {
        since_seen(&it.outlook, what, &|event| event.witnesses.has(it.who))
    });
    engine.register_fn("since", move |story: &mut WholeStory, what: &str| since(&story.0, what, &|_| true));
}

fn changes(engine: &mut Engine, known: &Arc<Known>) {
    let names = known.names.clone();
    let adopt = move |it: &Someone, after: &Dynamic, goal: &str, other: Option<Someone>| {
        let (goal, after) = (find(&names.goals, goal)?, Time::from(number(after)?.max(0.0)));
        it.change(Change::Adopt { goal, other: other.map(|other| other.who), after })
    };
    let [now, now_with, later, later_with] = [(); 4].map(|()| adopt.clone());
    engine.register_fn("adopt", move |it: &mut Someone, goal: &str| now(it, &Dynamic::ZERO, goal, None));
    engine.register_fn("adopt", move |it: &mut Someone, goal: &str, other: Someone| {
        now_with(it, &Dynamic::ZERO, goal, Some(other))
    });
    engine.register_fn("adopt_in", move |it: &mut Someone, after: Dynamic, goal: &str| later(it, &after, goal, None));
    engine.register_fn("adopt_in", move |it: &mut Someone, after: Dynamic, goal: &str, other: Someone| {
        later_with(it, &after, goal, Some(other))
    });

    let names = known.names.clone();
    engine.register_fn("drop", move |it: &mut Someone, goal: &str| it.change(Change::Drop(find(&names.goals, goal)?)));
    for (word, on) in [("switch_on", true), ("switch_off", false)] {
        let names = known.names.clone();
        engine.register_fn(word, move |it: &mut Someone, rule: &str| {
            it.change(Change::Switch { rule: find(&names.rules, rule)?, on })
        });
    }
    let known = known.clone();
    engine.register_set("gait", move |it: &mut Someone, gait: &str| {
        find(&known.gaits, gait)?;
        it.change(Change::Gait(Some(gait.to_owned()).filter(|gait| !gait.is_empty())))
    });
    engine.register_fn("warm_to", |it: &mut Someone, other: Someone, by: Dynamic| {
        it.change(Change::Warm(other.who, number(&by)?.clamp(-2.0, 2.0) as f32))
    });
    engine.register_fn("think", |it: &mut Someone, thought: &str| it.change(Change::Think(thought.to_owned())));
}

impl Outlook {
    pub fn take_changes(&self) -> Vec<Effect> {
        std::mem::take(&mut self.changes.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn since(&self, time: Time) -> f64 {
        f64::from(self.affairs.time - time).max(0.0)
    }
}

impl Someone {
    fn affairs(&self) -> &Shared {
        &self.outlook.affairs
    }

    fn mind(&self) -> &Mind {
        &self.affairs().minds[self.who.0]
    }

    fn change(&self, change: Change) -> Answer<()> {
        self.outlook.changes.lock().unwrap_or_else(PoisonError::into_inner).push(Effect::On(self.who, change));
        Ok(())
    }
}

fn find(register: &Register, name: &str) -> Answer<usize> {
    register.find(name).ok_or_else(|| format!("there is no {} called `{name}`", register.noun).into())
}

fn number(value: &Dynamic) -> Answer<f64> {
    number_in(value).ok_or_else(|| "a number is needed".into())
}
