//! Carries out intents, and records the performance.
//!
//! Invariant: no meshes or cameras here, so reshooting a scene never moves an actor.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
