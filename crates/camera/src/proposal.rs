//! A shot in a director's terms, before anyone has worked out where the camera goes.

use footlights_world::{CameraAngle, CameraMove, PersonId, Target, ThingId};

use crate::location::Location;

pub(crate) const MASTER: &str = "master";
pub(crate) const FULL: &str = "full";
pub(crate) const MEDIUM: &str = "medium";
pub(crate) const CLOSE: &str = "close";
pub(crate) const INSERT: &str = "insert";

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Proposal<'a> {
    pub size: &'a str,
    /// The chief first. A master has everyone else as well.
    pub people: Vec<PersonId>,
    /// The things and places that it is of, which come before any people.
    pub spots: Vec<Target>,
    /// Whose shoulder it is seen past, or whose eyes it is seen through.
    pub past: Option<PersonId>,
    pub viewer: Option<PersonId>,
    /// `None` is eye level.
    pub angle: Option<CameraAngle>,
    pub is_tilted: bool,
    pub movement: Option<CameraMove>,
    pub likes_push_in: bool,
    pub rank: f32,
    pub situation: &'a str,
    pub why: String,
}

impl<'a> Proposal<'a> {
    pub fn chief(&self) -> Option<PersonId> {
        self.people.first().copied()
    }

    pub fn shows(&self, who: PersonId) -> bool {
        self.size == MASTER || self.people.contains(&who)
    }

    pub fn is_of(&self, thing: ThingId) -> bool {
        self.spots.contains(&Target::Thing(thing))
    }

    pub fn is_wide(&self, location: &Location) -> bool {
        self.size != INSERT && location.size(self.size).shows >= 1.0
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.size == other.size
            && self.spots == other.spots
            && (self.size == MASTER
                || self.people.len() == other.people.len() && self.people.iter().all(|&who| other.shows(who)))
    }

    /// Opens out to take in someone else; and, if they `act`, all of them.
    pub fn take_in(&mut self, who: PersonId, acts: bool, location: &Location<'a>) {
        let is_new = !self.people.contains(&who);
        self.people.extend(is_new.then_some(who));
        if self.size == MASTER || !is_new && !acts {
            return;
        }
        let wider = location.size(self.size).wider.as_deref().unwrap_or(self.size);
        self.size = match self.people.len() {
            _ if acts && !self.is_wide(location) || !self.spots.is_empty() => FULL,
            2 if self.size == "two-shot" => self.size,
            2 => wider,
            _ => FULL,
        };
        (self.past, self.spots) = (None, Vec::new());
    }

    pub fn angles(&self) -> impl Iterator<Item = &'static str> + use<> {
        let angle = match self.angle {
            Some(CameraAngle::Low) => Some("low"),
            Some(CameraAngle::High) => Some("high"),
            Some(CameraAngle::Overhead) => Some("overhead"),
            _ => None,
        };
        angle.into_iter().chain(self.is_tilted.then_some("tilted"))
    }
}
