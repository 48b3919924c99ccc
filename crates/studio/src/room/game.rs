//! What a room needs of the thing that is being played in it. Roles are indices into the work's.

use std::sync::Arc;

use footlights::Play;
use footlights_mind::{Input, Story};
use footlights_world::{Line, PersonId, PlayedScene, Time};
use serde::{Deserialize, Serialize};

use super::improvisation::Improvisation;
use super::reading::Reading;
use super::view::{Move, Rebuff, Situation};
use super::work::{Matter, Work};
use crate::rehearse::deed::Deed;

/// This is stored, as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub time: Time,
    pub role: usize,
    pub act: Act,
    /// The clock was hurried on to here, so that it would be played at once.
    pub until: Time,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Act {
    Begin,
    /// A player takes the role, or leaves it to its mind or its understudy.
    Hold(bool),
    Input(Input),
    /// Of a reading: the next cue is taken, or something else is done.
    Cue,
    Business(Deed),
}

/// It goes up whenever there may be something new to show.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    /// How many passages have been played.
    pub passages: usize,
    pub moves: usize,
    pub moment: Time,
}

/// Something that can be pictured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Scene(usize),
    /// One in which nothing is being done.
    Place(usize),
}

pub trait Game: Send {
    fn time(&self) -> Time;
    fn stamp(&self) -> Stamp;
    fn is_over(&self) -> bool;
    fn is_held(&self, role: usize) -> bool;
    /// When anything may next happen.
    fn next_moment(&self) -> Time;
    fn advance(&mut self, to: Time);
    /// Whether the clock should stop for a role's player now.
    fn waits_for(&self, role: usize, is_alone: bool) -> bool;

    /// What a move comes to, if it can be made.
    fn consider(&self, role: usize, wanted: &Move) -> Result<Act, Rebuff>;
    /// The time up to `latest` that the clock should be put on to, for an act to be played at once. It is an error,
    /// with the time of that, if something else would come of waiting.
    fn hurry(&self, _role: usize, _act: &Act, _latest: Time) -> Result<Time, Time> {
        Ok(self.time())
    }
    fn act(&mut self, role: usize, act: &Act) -> Result<(), String>;

    fn situation(&self, role: Option<usize>) -> Situation;
    /// What is before a role's eyes, or a spectator's, and who they are in it.
    fn showing(&self, role: Option<usize>) -> Option<(Showing, Option<PersonId>)>;
    /// With the time at which it opened.
    fn scene(&self, showing: Showing) -> Option<(Time, PlayedScene)>;
    fn lets_hear(&self, role: Option<usize>, line: &Line) -> bool;
    /// It is 0 until there is something to take home, and changes whenever there is more.
    fn scenes_to_take_home(&self) -> usize;
    /// All that a role knows of, to take home.
    fn play(&self, role: Option<usize>) -> Option<Play>;
    fn story(&self) -> Option<&Story> {
        None
    }
    fn save(&self) -> Vec<u8>;

    fn apply(&mut self, event: &Event) -> Result<(), String> {
        self.advance(event.time);
        self.act(event.role, &event.act)?;
        self.advance(event.until);
        Ok(())
    }
}

/// From its start, or else from where it was `saved`.
pub fn open(work: &Arc<Work>, seed: u64, saved: Option<&[u8]>) -> Result<Box<dyn Game>, String> {
    Ok(match &work.matter {
        Matter::Drama(drama) => Box::new(Improvisation::open(work, drama, seed, saved)?),
        Matter::Script(production, scene) => Box::new(Reading::open(work, production, *scene, saved)?),
    })
}
