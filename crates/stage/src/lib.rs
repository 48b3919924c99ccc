//! Carries out intents, and records the performance.
//!
//! Invariant: no meshes or cameras here, so reshooting a scene never moves an actor.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod attention;
mod bind;
mod boards;
mod call;
mod captions;
mod dialogue;
mod interpret;
mod live;
mod opening;
mod operations;
mod path;
mod spots;
mod stagecraft;

use footlights_library::Library;
use footlights_script::Diagnostic;
use footlights_world::PlayedScene;

pub use call::{Blocking, Call, Preset};
pub use live::{Stage, Ticket};

/// Plays a scene whose intents are all known ahead.
pub fn perform(call: Call, library: &Library) -> (PlayedScene, Vec<Diagnostic>) {
    Stage::open(call, library).curtain(library)
}
