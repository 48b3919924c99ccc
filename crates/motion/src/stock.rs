//! Figures and sets that have been built, kept for the next scene or the next version of this one.
//!
//! It saves time, and makes no difference to a picture. All that is in one stock must be of one library.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_figure::person::{Detail, Figure};
use footlights_figure::scenery::{Glow, Scenery};
use footlights_world::{Person, Set, ThingId};

use crate::striking::Strikes;

pub struct Stock {
    figures: Rack<(Person, [bool; 2], Detail), Figure>,
    sets: Rack<(Set, Glow, Workings), Scenery>,
    pub(crate) strikes: Strikes,
}

/// What a set has to be able to do in a scene.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Workings {
    /// In order.
    pub swinging: Vec<ThingId>,
    pub events: Vec<String>,
}

/// The last few things to be used, latest first, each with what it was made from.
struct Rack<Key, Thing> {
    things: Mutex<Vec<(Key, Arc<Thing>)>>,
    room: usize,
}

impl Stock {
    /// With room for so many figures of named characters, and so many sets as they are lit at one moment.
    pub fn new(figures: usize, sets: usize) -> Self {
        Self { figures: Rack::new(figures), sets: Rack::new(sets), strikes: Strikes::default() }
    }

    pub(crate) fn figure(
        &self,
        person: &Person,
        outerwear: [bool; 2],
        detail: Detail,
        model: impl FnOnce() -> Arc<Figure>,
    ) -> Arc<Figure> {
        if self.figures.room == 0 || person.group.is_some() {
            return model();
        }
        let known = self.figures.find(|key| (&key.0, key.1, key.2) == (person, outerwear, detail));
        known.unwrap_or_else(|| self.figures.add((person.clone(), outerwear, detail), model()))
    }

    pub(crate) fn scenery(
        &self,
        set: &Set,
        glow: &Glow,
        workings: &Workings,
        build: impl FnOnce() -> Scenery,
    ) -> Arc<Scenery> {
        let known = self.sets.find(|key| (&key.1, &key.2, &key.0) == (glow, workings, set));
        known.unwrap_or_else(|| self.sets.add((set.clone(), glow.clone(), workings.clone()), build().into()))
    }
}

/// For one scene, whose people keep their own figures. It has room for the frames that are being drawn at once while the
/// sky changes.
impl Default for Stock {
    fn default() -> Self {
        Self::new(0, 6)
    }
}

impl<Key: PartialEq, Thing> Rack<Key, Thing> {
    fn new(room: usize) -> Self {
        Self { things: Mutex::default(), room }
    }

    fn find(&self, fits: impl Fn(&Key) -> bool) -> Option<Arc<Thing>> {
        let mut things = self.things();
        let at = things.iter().position(|(key, _)| fits(key))?;
        things[..=at].rotate_right(1);
        Some(things[0].1.clone())
    }

    /// If two threads have made the same thing, both are given the first, since a renderer knows a set by its address.
    fn add(&self, key: Key, thing: Arc<Thing>) -> Arc<Thing> {
        let mut things = self.things();
        if let Some((_, first)) = things.iter().find(|(known, _)| *known == key) {
            return first.clone();
        }
        things.insert(0, (key, thing.clone()));
        things.truncate(self.room);
        thing
    }

    fn things(&self) -> MutexGuard<'_, Vec<(Key, Arc<Thing>)>> {
        self.things.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
