//! Measures a blocking, finds its faults and compares it with another.
//!
//! Invariant: only the record of a performance is read, and never the stage's own reasoning, so the stage cannot mark
//! its own work.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod collisions;
mod comparison;
mod fault;
mod jumps;
mod measures;
mod movement;
mod sightlines;
mod spacing;
mod tally;
mod trace;

pub use comparison::{Comparison, Likeness};
pub use fault::{Fault, FaultKind, faults};
pub use measures::{Figures, Measures, SceneMeasures};
pub use movement::{Movement, Stillness};
pub use sightlines::{Masking, Sightlines};
pub use spacing::Spacing;
pub use tally::Mean;
pub use trace::{Frame, Pose, Trace, part_of};
