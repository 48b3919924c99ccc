//! Keeps rooms, and played stories, in SQLite files.
//!
//! Invariant: what is kept is opaque here. Whatever a method has written is on the disk when it returns.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod database;
pub mod rooms;
pub mod stories;

pub use database::Error;
