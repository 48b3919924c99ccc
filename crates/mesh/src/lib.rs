//! What is drawn, as plain data: meshes, materials, drawings, light, lens and keys.
//!
//! Invariant: nothing here knows the theatre, or how a pixel is made.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
//!
//! Everything is in *picture space*: metres, `+y` up, `+z` towards the audience, `+x` to the audience's right.
//! Colours are sRGB in `0..=1`.

mod animation;
mod build;
mod curve;
mod drawing;
mod image;
mod lens;
mod material;
mod mesh;
mod scene;

pub use animation::{Form, Node, Role, Target, Travel};
pub use build::Section;
pub use curve::{Blend, Curve};
pub use drawing::{Drawing, Mark, Shape};
pub use image::Image;
pub use lens::Lens;
pub use material::{Finish, Ink, Material, MaterialId, Pattern};
pub use mesh::{Mesh, Triangle, Veil, Vertex};
pub use scene::{Lamp, Lighting, Model, Scene};
