//! Chooses and frames the shots of a scene.
//!
//! Invariant: no pixels here: shots are framed from the measures in the performance.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
