//! Records a scene as keys, for programs that cannot ask for a pose.

mod morphs;
mod people;
mod things;

use footlights_mesh::Node;
use footlights_world::{PersonId, Time};

use super::Player;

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
    pub fn record_person(&self, who: PersonId, moments: &[Moment]) -> Vec<Node> {
        let (course, is_member) = (self.course(who), self.course(who).person().group.is_some());
        let moments: Vec<_> = moments.iter().copied().step_by(1 + usize::from(is_member)).collect();
        match &self.beasts[who.0] {
            Some(beast) => people::animal(beast, course, &moments).into_iter().collect(),
            None => people::person(self, who, &moments),
        }
    }

    /// The set as it is lit at the first of some moments, and all in it that moves.
    pub fn record_set(&self, moments: &[Moment]) -> Vec<Node> {
        moments.first().map_or(Vec::new(), |first| things::all(self, &self.set.scenery_at(first.time), moments))
    }

    /// At how many of the moments someone is to be seen.
    pub fn appearances(&self, who: PersonId, moments: &[Moment]) -> usize {
        moments.iter().filter(|moment| self.course(who).seen(moment.time).is_some()).count()
    }
}
