//! Ties `explore` to files and pictures, for the command line and the studio alike.
//!
//! An `expedition` plays a drama into a store. A `shelf` gathers stories from stores, logs and scripts. Their `analysis`
//! is written as `tables`, or as a `report`.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod analysis;
mod expedition;
mod report;
mod shelf;
mod stores;
mod tables;

pub use analysis::{Analysis, Inquiry};
pub use expedition::{Expedition, Haul, Tactic};
pub use footlights_explore::expectations::Expectation;
pub use shelf::Shelf;
pub use stores::{merge, store_in, stored_story};
