//! Rehearsal.

use crate::counter::Counter;

#[derive(Default)]
pub struct Room {}

impl Room {
    pub fn screen(&self) -> Result<std::sync::Arc<footlights::backstage::Screen>, crate::Refusal> {
        Err(crate::Refusal::new("nobody is rehearsing"))
    }
}

pub fn offer(_counter: &mut Counter) {}
