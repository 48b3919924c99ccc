//! Samples the stories that a drama can tell, and finds what sorts there are. It follows chapter 4 of Bída's thesis.
//!
//! A `player` plays a story, and its `abstraction` is a `log`, which is also what another engine can give. Logs are
//! cut down to `features`. His way with those is a `distance` and `medoids`. Ours is a `space` and `means`. Clusters are
//! `judged` by their endings, and `traits` tells what sets one apart. `faults` and `expectations` are for the author.
//!
//! Invariant: features are made from what comes before a story's ending, and from nothing that plays the ending out.
//! Invariant: no pictures and no files. Results are the same on any number of threads.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod abstraction;
mod distance;
pub mod expectations;
pub mod faults;
pub mod features;
pub mod judged;
pub mod log;
pub mod means;
mod medoids;
pub mod player;
pub mod space;
pub mod traits;

#[cfg(test)]
mod tests;
