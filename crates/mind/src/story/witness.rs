//! Who knows what: the stretches of script that each has seen or heard, their thoughts, and what is before their eyes.

use std::ops::Range;

use footlights_world::{Chronicle, Line, PersonId, Time, Whereabouts};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::affairs::{Company, Keeping};
use crate::drama::Drama;

/// One playing of a passage.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    /// The number that its scene had when it opened.
    pub scene: usize,
    /// The bytes of the story's script that its lines and steps come from.
    pub script: Range<u32>,
    /// On the story's clock.
    pub start: Time,
    pub end: Time,
    pub doer: PersonId,
    /// Onlookers notice nothing of it.
    pub is_secret: bool,
    pub(super) seen_by: Company,
    pub(super) heard_by: Company,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Thought {
    pub time: Time,
    pub who: PersonId,
    pub words: String,
}

impl Stretch {
    /// With no observer, this is for a spectator, who sees all that is done openly.
    pub fn is_seen_by(&self, observer: Option<PersonId>) -> bool {
        observer.map_or(!self.is_secret, |who| self.seen_by.has(who))
    }

    /// Whether they see it, or hear it from elsewhere.
    pub fn is_known_to(&self, observer: Option<PersonId>) -> bool {
        self.is_seen_by(observer) || observer.is_some_and(|who| self.heard_by.has(who))
    }

    /// Whether a line is of this stretch, and reaches them. What is said to oneself is a thought.
    pub fn lets_hear(&self, line: &Line, observer: Option<PersonId>) -> bool {
        let is_party = observer.is_some_and(|who| line.speakers.contains(&who) || line.to == Some(who));
        self.script.contains(&line.origin.span.start)
            && self.is_known_to(observer)
            && (is_party || !line.delivery.aside)
    }
}

impl Story {
    /// In the order in which they began.
    pub fn stretches(&self) -> &[Stretch] {
        &self.stretches
    }

    pub fn thoughts_of(&self, who: PersonId) -> impl DoubleEndedIterator<Item = &Thought> {
        self.thoughts.iter().filter(move |thought| thought.who == who)
    }

    /// The indices of the place that someone is in, and of the one that they are bound for.
    pub fn whereabouts(&self, who: PersonId) -> (Option<usize>, Option<usize>) {
        let mind = &self.now.minds[who.0];
        (mind.place, mind.journey.and_then(|journey| journey.to))
    }

    /// The nouns of the drama's things that someone has about them or can see.
    pub fn things_before<'d>(&self, who: PersonId, drama: &'d Drama) -> Vec<&'d str> {
        let is_in_sight = |keeping: Keeping| match keeping {
            Keeping::Kept(Whereabouts::Held { by, .. }) => self.now.are_together(who, by),
            Keeping::Kept(_) => keeping.keeper() == Some(who),
            _ => keeping.lies_in() == self.now.minds[who.0].place,
        };
        let things = drama.book.things.iter().zip(&self.now.things).filter(|(_, keeping)| is_in_sight(**keeping));
        things.map(|(thing, _)| thing.noun.as_str()).collect()
    }

    /// What a narrator needs of the record so far, with scenes numbered as they were opened.
    pub fn chronicle_so_far(&self) -> Chronicle {
        Chronicle { visits: self.visits().collect(), length: self.now.time, ..self.chronicle.clone() }
    }

    /// The story with its scenes ended, and with only the scenes, lines and thoughts that someone knows of.
    pub fn as_known_to(mut self, observer: Option<PersonId>, drama: &Drama) -> Self {
        self.ring_down(drama);
        let known: Vec<_> = self.stretches.iter().filter(|stretch| stretch.is_known_to(observer)).collect();
        self.theatre.played.retain(|(visit, _)| known.iter().any(|stretch| stretch.scene == visit.scene));
        for (_, scene) in &mut self.theatre.played {
            scene.lines.retain(|line| known.iter().any(|stretch| stretch.lets_hear(line, observer)));
            scene.episodes.retain(|episode| Some(episode.who) == observer);
        }
        self
    }
}
