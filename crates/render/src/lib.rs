//! Draws triangles as a toon picture, on the CPU.
//!
//! Invariant: nothing here knows the theatre, and a picture depends on its scene and lens alone.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
