//! The timeline and its inspector: what happens when, why, and the pins that change it.

mod account;
mod graph;
mod pinning;
mod retime;
mod shots;
mod standing;
mod tracks;
mod wording;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Refusal;
use crate::counter::Counter;
pub use shots::call_for;

pub fn offer(counter: &mut Counter) {
    counter.offer::<tracks::AskTracks>();
    counter.offer::<graph::AskGraph>();
    counter.offer::<account::AskWhy>();
    counter.offer::<retime::Retime>();
    counter.offer::<pinning::UnpinInspected>();
    counter.offer::<shots::AskShotTrack>();
    counter.offer::<shots::SwapShot>();
}

/// Something in a scene, by its place in the scene's own list of such things.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
struct Inspected {
    kind: InspectedKind,
    index: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
enum InspectedKind {
    Person,
    Thing,
    Region,
    Step,
    Line,
    Shot,
    Situation,
    Incident,
    Cue,
}

impl InspectedKind {
    fn at(self, index: usize) -> Inspected {
        Inspected { kind: self, index }
    }
}

/// For an index that has come from the page.
fn among<T>(all: &[T], index: usize) -> Result<&T, Refusal> {
    all.get(index).ok_or_else(|| Refusal::stale("that is no longer in the scene"))
}
