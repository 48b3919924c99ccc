//! Watching: frames, what is under a click on one, and which words go with which moment.

mod cues;
mod frame;
mod pick;
mod programme;

pub use frame::{Camera, Easels, Frame, FrameLabel};
pub use pick::Clicked;

use crate::counter::Counter;

pub fn offer(counter: &mut Counter) {
    counter.offer::<programme::AskProgramme>();
    counter.offer::<cues::AskCueSheet>();
    counter.offer::<cues::Locate>();
    counter.offer::<pick::Pick>();
}
