//! Characters who feel, decide and improvise.
//!
//! A [`Drama`] is what an author wrote, with its company cast and its sets built. A [`Story`] is one playing of it: plain
//! data that can be stepped, cloned and saved. `affect` is how a character feels, `affairs` is how a story stands, and
//! `formula` runs the author's Rhai against that.
//!
//! Invariant: minds only issue intents. How one is carried out is the stage's affair, and no drama is named here.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod affairs;
mod affect;
mod drama;
mod formula;
mod story;

pub use affairs::Control;
pub use drama::{Condition, Direction, Drama, Gravity, MAIN_FILE, Mistake, Page};
pub use story::{Choice, Given, Happening, Input, Meant, News, Refusal, ResumeError, Story, Stretch, Thought, insight};
