//! Gets bodies across the ground, alone or in their thousands.
//!
//! Invariant: nothing is known here of why anyone goes anywhere.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
//!
//! One walk at a time is planned ahead, on the [`Ground`]'s mesh. A crowd is stepped instead, in Popelová's three
//! layers: a [`Course`] finds the way, the [`steerings`] give the velocity that each wishes for, and the [`Throng`]
//! moves them all, clear of the [`Terrain`] and of each other.

pub mod ease;
pub mod line;
pub mod steerings;

mod course;
mod grid;
mod ground;
mod mesh;
mod solid;
mod terrain;
mod throng;
mod walker;

pub use course::Course;
pub use ground::{Ground, Grounds};
pub use mesh::Mesh;
pub use solid::{Solid, gap_among};
pub use terrain::Terrain;
pub use throng::{Mover, Throng};
pub use walker::Walker;
