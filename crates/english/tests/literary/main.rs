//! Literary rendering: the inner voice, and the narrator.

#[expect(dead_code, reason = "the other crates' tests use more of it")]
#[path = "../../../stage/tests/rehearsal/mod.rs"]
mod rehearsal;

mod inner_voice;
