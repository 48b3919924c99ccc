//! Tells the whole of a performance that is over.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use footlights_library::action::Kind;
use footlights_world::{Chronicle, PlayedScene, Time, same_name};

use super::{Narrator, Told};

/// The name of the role that a story follows unless another is asked for: its lead, or whoever says the most.
pub fn protagonist<'a>(scenes: &[&'a PlayedScene], chronicle: Option<&'a Chronicle>) -> Option<&'a str> {
    if let Some(lead) = chronicle.and_then(|chronicle| chronicle.roles.get(chronicle.lead)) {
        return Some(lead);
    }
    let mut words = BTreeMap::new();
    for scene in scenes {
        let named = scene.company.iter().filter(|person| person.group.is_none());
        named.for_each(|person| *words.entry(person.name.as_str()).or_default() += 0);
        for (line, who) in scene.lines.iter().flat_map(|line| line.speakers.iter().map(move |who| (line, who))) {
            words.entry(scene.company[who.0].name.as_str()).and_modify(|count: &mut usize| *count += line.words.len());
        }
    }
    words.into_iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| name)
}

impl Narrator<'_> {
    /// Tells a part of each of some scenes, without closing. Those that overlap are told in the order in which the
    /// observer comes to them.
    pub fn tell_all(&mut self, parts: &[(&PlayedScene, Range<Time>)], chronicle: Option<&Chronicle>) -> Vec<Told> {
        let scenes: Vec<_> = parts.iter().map(|&(scene, _)| scene).collect();
        let mut told = Vec::new();
        for (at, until) in self.order_of(&scenes, chronicle) {
            let (scene, part) = &parts[at];
            told.extend(self.tell(scene, chronicle, part.start..part.end.min(until)));
        }
        told
    }

    /// The scene of each stretch, and the time that it runs to.
    fn order_of(&self, scenes: &[&PlayedScene], chronicle: Option<&Chronicle>) -> Vec<(usize, Time)> {
        let Some(chronicle) = chronicle else { return (0..scenes.len()).map(|at| (at, Time::NEVER)).collect() };
        let openings: HashMap<_, _> = chronicle.visits.iter().map(|visit| (visit.scene, visit.opens)).collect();
        let last = chronicle.deeds.iter().rfind(|deed| deed.in_ending).and_then(|deed| deed.scene);
        let mut stretches = Vec::new();
        for (at, scene) in scenes.iter().enumerate() {
            let entrances = scene.steps.iter().filter(|step| {
                step.kind == Kind::Enter && same_name(&scene.company[step.actor.0].name, &self.viewpoint.role)
            });
            let cuts: Vec<_> =
                [Time::ZERO].into_iter().chain(entrances.map(|step| step.start)).chain([Time::NEVER]).collect();
            let opens = openings.get(&scene.number).copied().unwrap_or_default();
            let has_ending = |until: Time| until == Time::NEVER && last == Some(scene.number);
            stretches.extend(cuts.windows(2).map(|cut| (has_ending(cut[1]), opens + cut[0], at, cut[1])));
        }
        stretches.sort();
        let runs = stretches.chunk_by(|one, next| one.2 == next.2);
        runs.map(|run| run[run.len() - 1]).map(|(.., at, until)| (at, until)).collect()
    }
}
