//! Carries out intents, and records the performance.
//!
//! Invariant: no meshes or lenses here. The scene may wait for a shot that is asked for, but nobody is placed for it.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod bind;
mod blocking;
mod boards;
mod call;
mod camera_calls;
mod captions;
mod crowd;
mod dialogue;
mod interpret;
mod lighting;
mod live;
mod opening;
mod operations;
mod path;
mod pins;
mod player;
mod prompt_copy;

use footlights_library::Library;
use footlights_script::Diagnostic;
use footlights_world::PlayedScene;

pub use call::{Call, Preset};
pub use footlights_library::stagecraft::Blocking;
pub use live::{Stage, Ticket};
pub use player::{Answer, Impulse, Understudy};
pub use prompt_copy::{mark_up, mark_up_passages, passages};

/// Plays a scene whose intents are all known ahead.
pub fn perform(call: Call, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
    Stage::open(call, library).curtain(library)
}

/// Plays a scene with an understudy in the place of the call's player.
pub fn perform_with(call: Call, understudy: &Understudy, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
    let dice = call.dice.about("understudy");
    let mut stage = Stage::open(call, library);
    understudy.play(&mut stage, dice, library);
    stage.curtain(library)
}
