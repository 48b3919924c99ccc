//! Builds meshes and rigs for people, animals, props and sets.
//!
//! Invariant: there is no time here: a figure is given a pose and returns triangles.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

pub mod animal;

pub mod mask;

pub mod person;

pub mod rig;

pub mod scenery;

mod curve;
mod dye;
mod ghost;
mod lobe;
mod pen;
