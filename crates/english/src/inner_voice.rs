//! Puts into words what stirs someone, for nobody else to hear.

use std::collections::BTreeSet;

use footlights_library::Library;
use footlights_world::{Dice, Person, PersonId, Stirring};
use serde::{Deserialize, Serialize};

/// One person's, which remembers what it has said.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct InnerVoice {
    said: BTreeSet<String>,
}

impl InnerVoice {
    /// A thought about the strongest of someone's `stirrings` that has not had one, if any is worth it.
    pub fn think(
        &mut self,
        _who: PersonId,
        _company: &[Person],
        stirrings: &[Stirring],
        _dice: Dice,
        _library: &Library,
    ) -> Option<String> {
        let thoughts = stirrings.iter().flat_map(|it| it.thoughts.iter().map(move |thought| (it.intensity, thought)));
        let fresh = thoughts.filter(|(_, thought)| !self.said.contains(*thought));
        let (_, thought) = fresh.max_by(|one, other| one.0.total_cmp(&other.0))?;
        self.said.insert(thought.clone());
        Some(thought.clone())
    }
}
