//! Chooses and frames the shots of a scene, after Gerber.
//!
//! The `director` recognises situations and makes a ranked `proposal` of shots for each. The `editor` chooses among
//! those by `hormones` and `continuity`, and obeys the writer's `calls`. The `cinematographer` makes a `study` of each
//! take, solves the `framing` of each `rigging`, and leaves `judging` to check it against
//! the `stand_in`s, the `sightlines` and the `room`.
//! Where there is a crowd, the stretches that named characters do not need go to the `rota` of its groups and events,
//! which are shot from the `crane`. The `photographer` does all this for one picture at a time.
//!
//! Invariant: no pixels and no triangles here: shots are framed from measures and poses.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod calls;
mod cinematographer;
mod clearing;
pub mod continuity;
mod crane;
mod director;
mod editor;
mod framing;
mod hormones;
mod judging;
mod location;
mod photographer;
mod proposal;
mod rigging;
mod room;
mod rota;
mod schedule;
mod shot;
mod sightlines;
mod stand_in;
mod study;

use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_world::{PlayedScene, Point, to_picture};

use crane::Crane;
use location::Location;
pub use photographer::{Highlight, Photographer, Sitting, highlights};
pub use schedule::{shoot, shoot_while, whole_stage};
pub use shot::Shot;

/// A place that is wider than this many metres is too large to be seen from the stalls.
const LARGE: f32 = 18.0;

/// The whole acting area: from the back of the stalls, or from above if it is too large for that.
pub fn house_view(scene: &PlayedScene, library: &Library, aspect: f32) -> Lens {
    const BACK: f32 = 7.0;
    if is_large(scene) {
        return Crane::new(&Location::new(scene, library), aspect).overview();
    }
    let floor = scene.set.places[0].floor();
    let eye = (floor.centre - Point::Y * (floor.half.y + BACK)).extend(2.6);
    let spread = (floor.half.x / aspect).max(2.0) / BACK;
    Lens { eye: to_picture(eye), focus: to_picture(floor.centre.extend(0.85)), field: spread.atan() * 2.0, roll: 0.0 }
}

fn is_large(scene: &PlayedScene) -> bool {
    scene.set.places[0].size.x > LARGE
}
