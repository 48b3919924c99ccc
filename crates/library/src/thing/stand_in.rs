//! The labelled blocks that show things which the library does not know.

use glam::Vec3;
use serde::Deserialize;

use crate::Library;
use crate::words::List;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    #[serde(rename = "for")]
    pub purpose: Purpose,
    /// Width, depth and height.
    #[serde(default)]
    pub size: Vec3,
    /// The endings of the nouns that it suits. One with none suits whatever is left.
    #[serde(default)]
    pub endings: List,
    /// A thing that is shown in place of a block, for the nouns that it is `like`. Without one, they are not shown.
    pub thing: Option<String>,
    #[serde(default)]
    pub like: List,
}

/// What a script does with a thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    /// Someone has it about them.
    Pocketed,
    Handled,
    /// Someone sits on it.
    Seat,
    /// Someone lies on it.
    Bed,
    /// Something is put on it.
    Surface,
    /// Someone goes to it.
    Landmark,
}

impl Purpose {
    pub fn is_prop(self) -> bool {
        matches!(self, Self::Pocketed | Self::Handled)
    }
}

impl Library {
    /// The kind of thing that will pass for one that the library has no shape for.
    pub fn lookalike(&self, noun: &str, purpose: Purpose) -> Option<&str> {
        self.likeness(noun, purpose)?.thing.as_deref()
    }

    /// The entry that lists a noun: one for the same purpose, or else for a prop, which may also be gone to.
    fn likeness(&self, noun: &str, purpose: Purpose) -> Option<&StandIn> {
        let head = noun.rsplit([' ', '-']).next()?;
        let will_do = |entry: &&StandIn| {
            entry.purpose == purpose || (entry.purpose.is_prop() && (purpose.is_prop() || purpose == Purpose::Landmark))
        };
        let listing = self.stand_in.values().filter(|entry| entry.like.iter().any(|like| like == head));
        listing.filter(will_do).min_by_key(|entry| entry.purpose != purpose)
    }

    /// The size of the stand-in for an unknown noun, going by the longest ending that tells anything.
    pub fn stand_in_size(&self, noun: &str, purpose: Purpose) -> Option<Vec3> {
        if self.likeness(noun, purpose).is_some_and(|entry| entry.thing.is_none()) {
            return None;
        }
        let fit = |entry: &StandIn| match entry.endings.iter().next() {
            None => (entry.purpose == purpose).then_some(0),
            Some(_) if entry.purpose != purpose && !(entry.purpose.is_prop() && purpose.is_prop()) => None,
            Some(_) => entry.endings.iter().filter(|ending| noun.ends_with(ending)).map(str::len).max(),
        };
        let blocks = self.stand_in.values().filter(|entry| entry.thing.is_none() && entry.like.iter().next().is_none());
        let fits = blocks.filter_map(|entry| Some((fit(entry)?, entry.size)));
        fits.max_by_key(|&(length, _)| length).map(|(_, size)| size)
    }
}
