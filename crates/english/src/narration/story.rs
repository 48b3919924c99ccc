//! Tells the whole of a performance that is over.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use footlights_library::action::Kind;
use footlights_world::{Chronicle, PersonId, PlayedScene, Time, same_name};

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
            told = self.go_on(told, scene, chronicle, part.start..part.end.min(until));
        }
        told
    }

    /// The scene of each stretch, and the time that it runs to.
    fn order_of(&self, scenes: &[&PlayedScene], chronicle: Option<&Chronicle>) -> Vec<(usize, Time)> {
        let Some(chronicle) = chronicle else { return (0..scenes.len()).map(|at| (at, Time::NEVER)).collect() };
        let opens = |scene: &PlayedScene| chronicle.visit(scene.number).map_or(Time::ZERO, |visit| visit.opens);
        let observer = chronicle.roles.iter().position(|role| same_name(role, &self.viewpoint.role)).map(PersonId);
        // The story turns to another scene when the observer comes into it, or deals with someone who is in it.
        let entrances = scenes.iter().flat_map(|&scene| {
            let steps = scene.steps.iter().filter(|step| step.kind == Kind::Enter && Some(step.actor) == observer);
            steps.map(|step| step.start).chain([Time::ZERO]).map(move |start| opens(scene) + start)
        });
        let mut deeds: Vec<_> =
            chronicle.deeds.iter().filter(|deed| [Some(deed.doer), deed.target].contains(&observer)).collect();
        deeds.dedup_by_key(|deed| deed.scene);
        let turns: BTreeSet<_> = entrances.chain(deeds.iter().map(|deed| deed.start)).chain([Time::NEVER]).collect();

        let (mut stretches, mut last) = (Vec::new(), Time::ZERO);
        for turn in turns {
            let is_playing =
                |&(_, &scene): &(usize, &&PlayedScene)| opens(scene) < turn && opens(scene) + scene.length >= last;
            stretches.extend(scenes.iter().enumerate().filter(is_playing).map(|(at, scene)| (at, turn - opens(scene))));
            last = turn;
        }
        stretches
    }
}
