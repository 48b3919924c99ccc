//! Short names for what is on the timeline.

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_world::{Cause, Effect, PlayedScene, Step, Target};

/// As a prompt book has it: "walk to table".
pub fn step_in_words(step: &Step, scene: &PlayedScene, library: &Library) -> String {
    let skill = match step.kind {
        Kind::Enter if is_walk(step) => "enter",
        Kind::Exit if is_walk(step) => "exit",
        Kind::Open => "open",
        Kind::Close => "close",
        _ => &step.skill,
    };
    let Some(telling) = library.telling.get(skill) else { return spaced(skill) };
    let (thing, target) = parties(step);
    let [thing, target] = [thing, target].map(|party| scene.name_of(party?));
    let verb = match &telling.aimed {
        // A walk to a bare spot is no wandering about.
        Some(aimed) if target.is_some() || is_walk(step) => aimed,
        _ => &telling.verb,
    };
    let aim = telling.at.as_deref().zip(target).into_iter().flat_map(<[_; 2]>::from);
    let words = [verb.as_str()].into_iter().chain(thing).chain(aim).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").replace("{their} ", "")
}

/// What a step handles, and where or to whom it goes.
pub fn parties(step: &Step) -> (Option<Target>, Option<Target>) {
    match step.effect {
        Effect::Handle { thing, .. } => {
            (Some(Target::Thing(thing)), step.target.filter(|&target| target != Target::Thing(thing)))
        }
        Effect::Settle { to } => (None, to.posture.support().map(Target::Thing)),
        _ => (None, step.target),
    }
}

/// A turn on the spot is not one.
pub fn is_walk(step: &Step) -> bool {
    matches!(&step.effect, Effect::Walk { path, .. } if path.len() > 1)
}

/// Glances that nobody asked for are too many to show, and a group's track tells of its members' steps.
pub fn is_worth_showing(step: &Step) -> bool {
    let is_glance = step.skill == "look" && matches!(step.cause, Cause::Stagecraft | Cause::Character);
    step.cause != Cause::Group && step.start < step.end && !is_glance
}

pub fn cause_in_words(cause: Cause) -> &'static str {
    match cause {
        Cause::Direction => "In the script",
        Cause::Need => "Needed for something else",
        Cause::Stagecraft => "Stagecraft",
        Cause::Character => "In character",
        Cause::Pin => "Pinned",
        Cause::Player => "The player's choice",
        Cause::Group => "With a group",
    }
}

/// A name in the library, as words.
pub fn spaced(name: &str) -> String {
    name.replace('-', " ")
}
