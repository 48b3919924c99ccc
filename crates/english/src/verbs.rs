//! Lists the verbs that can be acted, for an editor to offer.

use std::collections::{BTreeMap, BTreeSet};

use footlights_library::Library;
use footlights_library::words::{ANY_VERB, Class, Sense};

use crate::morphology::{Form, inflect};

/// A verb with any particle that it needs: "sit", "pick up".
#[derive(Debug, Clone, PartialEq)]
pub struct Verb<'l> {
    pub base: String,
    /// "Picks up".
    pub present: String,
    /// "Picking up".
    pub gerund: String,
    /// What it means when least else is said.
    pub sense: &'l Sense,
}

/// In alphabetical order. Idioms that need more than a particle and an object are left out.
pub fn verbs(library: &Library) -> Vec<Verb<'_>> {
    let words_of = |classes: &[Class]| -> BTreeSet<&str> {
        library.words.values().filter(|it| classes.contains(&it.class)).flat_map(|it| it.list.iter()).collect()
    };
    let (particles, auxiliaries) = (words_of(&[Class::Particle]), words_of(&[Class::Be, Class::Have, Class::Do]));
    let is_slot = |step: &&str| step.starts_with(char::is_uppercase);
    let mut found = Vec::new();
    for sense in library.sense.values().filter(|sense| sense.action.is_some() || sense.behaviour.is_some()) {
        for pattern in sense.verbs.iter() {
            let steps: Vec<_> = pattern.split_whitespace().collect();
            let endings: Vec<_> = match steps[1..].split_first() {
                Some((_, rest)) if !rest.iter().all(is_slot) => continue,
                Some((next, _)) if !is_slot(next) => {
                    next.split('|').filter(|it| particles.contains(it)).map(|it| format!(" {it}")).collect()
                }
                _ => vec![String::new()],
            };
            let rank = (sense.is_for_groups(), steps.len(), sense.state);
            for verb in steps[0].split('|').filter(|verb| *verb != ANY_VERB && !auxiliaries.contains(verb)) {
                found.extend(endings.iter().map(|ending| (rank, format!("{verb}{ending}"), sense)));
            }
        }
    }
    found.sort_by_key(|&(rank, ..)| rank);
    let plainest: BTreeMap<_, _> = found.into_iter().rev().map(|(_, base, sense)| (base, sense)).collect();
    let verb = |(base, sense): (String, _)| Verb {
        present: inflect(&base, Form::Present),
        gerund: inflect(&base, Form::Gerund),
        base,
        sense,
    };
    plainest.into_iter().map(verb).collect()
}
