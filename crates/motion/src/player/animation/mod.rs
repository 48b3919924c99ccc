//! Records a scene as keys, for programs that cannot ask for a pose.

mod cheats;
mod morphs;
mod people;
mod things;

use footlights_mesh::Node;
use footlights_world::{PersonId, Time};

use super::Player;
pub use cheats::Cheat;

/// A frame to be recorded.
#[derive(Debug, Clone, Copy)]
pub struct Moment {
    /// The seconds at which its keys are put.
    pub clock: f32,
    /// In the scene.
    pub time: Time,
}

impl Player<'_> {
    /// One of the company through some moments, which are in order. There is a node for each way that they are seen
    /// dressed. A member of a crowd is rough, and has half as many keys.
    pub fn record_person(&self, who: PersonId, moments: &[Moment], cheats: &[Cheat]) -> Vec<Node> {
        let (course, is_member) = (self.course(who), self.course(who).person().group.is_some());
        let moments: Vec<_> = moments.iter().copied().step_by(1 + usize::from(is_member)).collect();
        let nodes = match &self.beasts[who.0] {
            Some(beast) => people::animal(beast, course, &moments).into_iter().collect(),
            None => people::person(self, who, &moments),
        };
        nodes.into_iter().map(|node| cheats::person(node, who, cheats)).collect()
    }

    /// The set as it is lit at the first of some moments, and all in it that moves.
    pub fn record_set(&self, moments: &[Moment], cheats: &[Cheat]) -> Vec<Node> {
        let Some(scenery) = moments.first().map(|first| self.set.scenery_at(first.time)) else { return Vec::new() };
        let things = things::all(self, &scenery, moments).into_iter().map(|node| cheats::thing(node, cheats));
        cheats::set(&scenery.fixed(), cheats).into_iter().chain(things).collect()
    }

    /// At how many of the moments someone is to be seen.
    pub fn appearances(&self, who: PersonId, moments: &[Moment]) -> usize {
        moments.iter().filter(|moment| self.course(who).seen(moment.time).is_some()).count()
    }
}
