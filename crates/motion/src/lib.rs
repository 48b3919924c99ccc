//! Poses the scene at any moment of a performance.
//!
//! Invariant: the scene is a pure function of the performance and the time, so frames can be made in any order.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
//!
//! Whatever needs memory or foresight (footfalls, gestures, blinks) is planned once, as timelines. A pose is then built
//! from the floor up: `feet` and `support` bear the hips; `idle`, `mood`, `gaze` and each `cue` add to a `bearing`,
//! which bends the `trunk`; and each `arm` is blended through the same layers and fitted to that trunk.
//!
//! An animal is a `beast`, which has simpler plans of its own.
//!
//! Positions are in picture space, and angles are in degrees unless they are a `yaw`.

mod actor;
mod aim;
mod arm;
mod bearing;
mod beast;
mod course;
mod cue;
mod dressing;
mod feet;
mod footfalls;
mod footsteps;
mod gait;
mod gaze;
mod gesture;
mod idle;
mod lighting;
mod limb;
mod lips;
mod mood;
mod player;
mod props;
mod stock;
mod striking;
mod support;
mod timeline;
mod trunk;
mod viewing;

pub use footsteps::Footstep;
pub use player::{Cheat, Moment, Player};
pub use stock::Stock;
pub use viewing::Viewing;
