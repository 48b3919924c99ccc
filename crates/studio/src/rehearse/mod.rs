//! Rehearsal: a person plays one role, and the rest of the company plays round them.
//!
//! A `rehearsal` holds a stage for its players' `cue`s, and lets them do any `deed` in between. It keeps how each cue
//! was taken, from which come the `notes`. None of those knows of the page: `requests` and `report` do.
//!
//! Invariant: the clock is the page's. Every move comes with its time, and nothing before that time is planned again.

pub mod cue;
pub mod deed;
pub mod notes;
pub mod rehearsal;
mod report;
mod requests;
mod roles;
#[cfg(test)]
mod tests;
mod words;

use std::sync::{Arc, Mutex};

use footlights::backstage::Screen;

use crate::counter::Counter;
use crate::{Refusal, lock};

#[derive(Default)]
pub struct Room {
    call: Mutex<Option<requests::Call>>,
    /// It has a lock of its own, so that frames go on being drawn while the next plan is made.
    screen: Mutex<Option<Arc<Screen>>>,
}

impl Room {
    pub fn screen(&self) -> Result<Arc<Screen>, Refusal> {
        lock(&self.screen).clone().ok_or_else(nobody_is_rehearsing)
    }
}

pub fn offer(counter: &mut Counter) {
    counter.offer::<roles::AskRehearsalRoles>();
    counter.offer::<roles::AskStartingPoints>();
    counter.offer::<requests::BeginRehearsal>();
    counter.offer::<requests::AskRehearsal>();
    counter.offer::<requests::Rehearse>();
    counter.offer::<requests::AskRehearsalDeeds>();
    counter.offer::<requests::LeaveRehearsal>();
}

fn nobody_is_rehearsing() -> Refusal {
    Refusal::stale("nobody is rehearsing")
}
