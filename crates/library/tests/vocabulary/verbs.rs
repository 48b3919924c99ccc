//! The verbs of the vocabulary page, by the action that they ask for.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::action::{Action, Kind};
use footlights_library::words::{Relation, Sense};

use crate::page::{lines, listed, pace, spaced, wrap};

/// The headings, in the order of the page.
const MOVES: &str = "Coming and going";
const POSTURES: &str = "Posture";
const LOOKS: &str = "Looking and pointing";
const BUSINESS: &str = "Handling things";
const GESTURES: &str = "Gesture and touch";
const FEELINGS: &str = "Feeling, speech and silence";

pub fn section(library: &Library) -> Vec<String> {
    let mut blocks = vec![
        "## Verbs".to_owned(),
        wrap(
            "Each action is either acted, or understood and shown as a caption. A stroke separates choices, and a \
             word in italics stands for any of its sort. Small words are left out, so `shake head` is `shakes her \
             head`. Where a verb is listed more than once, the fullest phrase that fits is taken: `takes the key`, \
             `takes out a key`, `takes a seat`.",
        ),
    ];
    for heading in [MOVES, POSTURES, LOOKS, BUSINESS, GESTURES, FEELINGS] {
        blocks.push(format!("### {heading}"));
        for (name, action) in library.action.iter().filter(|(_, action)| heading_of(action.kind) == heading) {
            blocks.extend(entry(library, name, action).into_iter().flatten());
        }
    }
    blocks
}

/// How many different verbs ask for an action that passes `test`. "Take" and "take out" are one verb.
pub fn distinct(library: &Library, test: impl Fn(&Action) -> bool) -> usize {
    let counts = |sense: &&Sense| sense.action.as_ref().is_some_and(|action| test(&library.action[action]));
    let patterns = library.sense.values().filter(counts).flat_map(|sense| sense.verbs.iter());
    patterns.flat_map(|pattern| parts(pattern).0).collect::<BTreeSet<_>>().len()
}

pub fn is_acted(action: &Action) -> bool {
    !action.steps.is_empty()
}

fn heading_of(kind: Kind) -> &'static str {
    match kind {
        Kind::Enter | Kind::Exit | Kind::Move => MOVES,
        Kind::Sit | Kind::Stand | Kind::Kneel | Kind::Lie => POSTURES,
        Kind::Look | Kind::Point => LOOKS,
        Kind::Take | Kind::Put | Kind::Give | Kind::Open | Kind::Close | Kind::Use => BUSINESS,
        Kind::Gesture | Kind::Touch => GESTURES,
        Kind::Emote | Kind::Manner | Kind::Pause | Kind::Cue => FEELINGS,
    }
}

/// An action's heading and its words; `None` if no word asks for it.
fn entry(library: &Library, name: &str, action: &Action) -> Option<[String; 2]> {
    let senses: Vec<_> = library.sense.values().filter(|sense| sense.action.as_deref() == Some(name)).collect();
    let mut by_shade: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for sense in &senses {
        by_shade.entry(shade(sense)).or_default().extend(sense.verbs.iter());
    }
    let verbs = by_shade.iter().flat_map(|(shade, patterns)| items(shade, patterns));
    let nouns = listed(senses.iter().flat_map(|sense| sense.nouns.iter()));
    let nouns = (!nouns.is_empty()).then(|| format!("- **as a noun**: {nouns}"));
    let fate = if is_acted(action) { "acted" } else { "captioned" };
    let heading = format!("#### {} ({fate})", spaced(name));
    (!senses.is_empty()).then(|| [heading, lines(verbs.chain(nouns).map(|item| wrap(&item)))])
}

/// What sets a sense apart from the plain action.
fn shade(sense: &Sense) -> String {
    let shades = [
        pace(sense.tempo).map(str::to_owned),
        sense.feeling.as_ref().map(|feeling| format!("with {feeling}")),
        (sense.relation == Some(Relation::AwayFrom)).then(|| "away".to_owned()),
        sense.state.then(|| "already so".to_owned()),
        sense.from_off.as_ref().map(|action| format!("or {}, if off stage", spaced(action))),
    ];
    shades.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// An item for the verbs that stand alone, and under it one for those that share each ending.
fn items(shade: &str, patterns: &[&str]) -> Vec<String> {
    let mut by_ending: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for (verbs, ending) in patterns.iter().map(|pattern| parts(pattern)) {
        by_ending.entry(ending).or_default().extend(verbs);
    }
    let alone = by_ending.remove("").map_or_else(String::new, |verbs| format!(": {}", listed(verbs)));
    let label = if shade.is_empty() { "plain" } else { shade };
    let phrase = |(ending, verbs)| format!("  - {} {ending}", Vec::from_iter(verbs).join(" / "));
    let phrases: BTreeSet<String> = by_ending.into_iter().map(phrase).collect();
    [format!("- **{label}**{alone}")].into_iter().chain(phrases).collect()
}

/// The verbs of a pattern, and the rest of it as a writer would read it.
fn parts(pattern: &str) -> (Vec<&str>, String) {
    let mut steps = pattern.split_whitespace();
    let verbs = steps.next().unwrap_or_default().split('|').collect();
    let steps: Vec<_> = steps.map(|step| step.split('|').map(choice).collect::<Vec<_>>().join(" / ")).collect();
    (verbs, steps.join(" "))
}

fn choice(word: &str) -> String {
    match word {
        "BODY" => "*one's hand, etc.*".to_owned(),
        "THEIRS" => "*another's hand, etc.*".to_owned(),
        _ if word.starts_with(char::is_uppercase) => format!("*{}*", word.to_lowercase()),
        _ => word.replace('_', " "),
    }
}
