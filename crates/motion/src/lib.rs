//! Poses the scene at any moment of a performance.
//!
//! Invariant: the scene is a pure function of the performance and the time, so frames can be made in any order.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
