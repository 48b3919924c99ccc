//! Chooses and frames the shots of a scene.
//!
//! Invariant: no pixels here: shots are framed from the measures in the performance.
//!
//! Internal to Footlights: programs should use the `footlights` crate.
//!
//! Named characters are covered by `director`, `editor` and `cinematographer`. Where there is a crowd, the stretches
//! that they do not need go to the `rota` of its groups and events, which are shot from the `crane`.

mod cinematographer;
mod clearing;
mod crane;
mod director;
mod editor;
mod rota;
mod sightlines;

use footlights_library::Library;
use footlights_mesh::Lens;
use footlights_world::{PersonId, PlayedScene, Point, Time, Tracks, to_picture};

use crate::cinematographer::Cinematographer;
use crate::crane::Crane;
use crate::director::Moment;
use crate::rota::Rota;

/// A place that is wider than this many metres is too large to be seen from the stalls.
const LARGE: f32 = 18.0;

#[derive(Debug, Clone, PartialEq)]
pub struct Shot {
    pub start: Time,
    pub end: Time,
    /// A size of shot in the library.
    pub size: String,
    pub subjects: Vec<PersonId>,
    /// The groups that it is of. Their members are not among its subjects.
    pub groups: Vec<String>,
    /// A sentence for the writer.
    pub why: String,
    /// Those of a crowd who are left out of it, since they would be in the way. They are in order.
    pub cleared: Vec<PersonId>,
    travel: Travel,
}

/// The lens at the start and at the end. They are the same unless the camera moves.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Travel {
    /// It starts and ends at rest.
    Eased([Lens; 2]),
    /// It keeps pace with people who are already on the move.
    Steady([Lens; 2]),
}

impl Shot {
    pub fn lens(&self, time: Time) -> Lens {
        let share = time.share_of(self.start, self.end);
        let ([from, to], share) = match self.travel {
            Travel::Eased(lenses) => (lenses, share * share * (3.0 - 2.0 * share)),
            Travel::Steady(lenses) => (lenses, share),
        };
        if from == to {
            return from;
        }
        Lens { eye: from.eye.lerp(to.eye, share), focus: from.focus.lerp(to.focus, share), ..from }
    }

    /// Those of its groups and its subjects.
    pub fn names<'a>(&'a self, scene: &'a PlayedScene) -> impl Iterator<Item = &'a str> {
        self.groups.iter().chain(self.subjects.iter().map(|who| &scene.company[who.0].name)).map(String::as_str)
    }
}

/// Shots that cover a scene from end to end, for a picture `aspect` times as wide as it is high.
pub fn shoot(scene: &PlayedScene, library: &Library, aspect: f32) -> Vec<Shot> {
    let tracks = Tracks::new(scene);
    let (cinematographer, crane) =
        (Cinematographer::new(&tracks, library, aspect), Crane::new(&tracks, library, aspect));
    let cover = |moments: &[Moment], start: Time, end: Time| {
        let takes = editor::cut(moments, start, end, library);
        let shots = editor::smooth_over_jumps(takes, |take| cinematographer.shoot(take)).into_iter();
        shots.map(|shot| {
            let subjects = shot.subjects.clone();
            let shot = shot.with_a_clear_view(&subjects, &tracks, aspect);
            if is_large(scene) { crane.follow(shot) } else { shot }
        })
    };
    let moments = director::moments(&tracks);
    let has_crowd = !scene.situations.is_empty() || !scene.incidents.is_empty();
    if !has_crowd && (!is_large(scene) || scene.set.places[0].walled) {
        return cover(&director::with_lulls(moments, scene.length), Time::ZERO, scene.length).collect();
    }

    let (mut shots, mut rota) = (Vec::<Shot>::new(), Rota::new(&tracks));
    let the_end = (scene.length, scene.length, Vec::new());
    for (start, end, moments) in editor::sequences(&moments, scene, library).into_iter().chain([the_end]) {
        for survey in rota.fill(shots.last().map_or(Time::ZERO, |shot| shot.end), start, library) {
            match has_crowd || shots.is_empty() {
                true => shots.push(crane.shoot(&survey, shots.last())),
                false => shots.extend(cover(&[], survey.start, survey.end)),
            }
        }
        if start < end {
            shots.extend(cover(&moments, start, end));
        }
    }
    if shots.is_empty() {
        shots.extend(cover(&[], Time::ZERO, scene.length));
    }
    shots
}

/// The whole acting area: from the back of the stalls, or from above if it is too large for that.
pub fn house_view(scene: &PlayedScene, library: &Library, aspect: f32) -> Lens {
    const BACK: f32 = 7.0;
    if is_large(scene) {
        return Crane::new(&Tracks::new(scene), library, aspect).overview();
    }
    let floor = scene.set.places[0].floor();
    let eye = (floor.centre - Point::Y * (floor.half.y + BACK)).extend(2.6);
    let spread = (floor.half.x / aspect).max(2.0) / BACK;
    Lens { eye: to_picture(eye), focus: to_picture(floor.centre.extend(0.85)), field: spread.atan() * 2.0, roll: 0.0 }
}

fn is_large(scene: &PlayedScene) -> bool {
    scene.set.places[0].size.x > LARGE
}
