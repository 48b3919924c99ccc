//! Chooses and frames the shots of a scene.
//!
//! Invariant: no pixels here: shots are framed from the measures in the performance.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod cinematographer;
mod director;
mod editor;
mod sightlines;

use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_world::{PersonId, PlayedScene, Point, Time, Tracks, to_picture};

use crate::cinematographer::Cinematographer;

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub start: Time,
    pub end: Time,
    /// A size of shot in the library.
    pub size: String,
    pub subjects: Vec<PersonId>,
    /// A sentence for the writer.
    pub why: String,
    /// The lens at the start and at the end. They are the same unless the camera moves.
    travel: [Lens; 2],
}

impl Shot {
    pub fn lens(&self, time: Time) -> Lens {
        let ([from, to], share) = (self.travel, time.share_of(self.start, self.end));
        if from == to {
            return from;
        }
        let share = share * share * (3.0 - 2.0 * share);
        Lens { eye: from.eye.lerp(to.eye, share), focus: from.focus.lerp(to.focus, share), ..from }
    }
}

/// Shots that cover a scene from end to end, for a picture `aspect` times as wide as it is high.
pub fn shoot(scene: &PlayedScene, library: &Library, aspect: f32) -> Vec<Shot> {
    let tracks = Tracks::new(scene);
    let moments = director::moments(&tracks);
    let takes = editor::cut(&moments, &tracks, library);
    let cinematographer = Cinematographer::new(&tracks, library, aspect);
    editor::smooth_over_jumps(takes, |take| cinematographer.shoot(take))
}

/// The whole acting area, from the back of the stalls.
pub fn house_view(scene: &PlayedScene, aspect: f32) -> Lens {
    const BACK: f32 = 7.0;
    let floor = scene.set.places[0].floor();
    let eye = (floor.centre - Point::Y * (floor.half.y + BACK)).extend(2.6);
    let spread = (floor.half.x / aspect).max(2.0) / BACK;
    Lens { eye: to_picture(eye), focus: to_picture(floor.centre.extend(0.85)), field: spread.atan() * 2.0, roll: 0.0 }
}
