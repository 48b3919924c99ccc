//! The set, as it is lit at any moment.

use std::sync::{Arc, Mutex, PoisonError};

use footlights_figure::scenery::{self, Glow, Scenery};
use footlights_library::Library;
use footlights_mesh::{Lighting, Model};
use footlights_world::{Effect, PlayedScene, ThingId, Time, to_picture, to_stage};

/// Enough for the frames that are being drawn at once while the sky changes.
const KEPT: usize = 6;
/// The light of a lamp in a hand moves by steps of this size, or every breath would have the set drawn again.
const STEP: f32 = 0.04;

pub struct LitSet<'a> {
    scene: &'a PlayedScene,
    library: &'a Library,
    /// The latest that were built. They save time, and make no difference to a picture.
    built: Mutex<Vec<(Glow, Arc<Scenery>)>>,
}

impl<'a> LitSet<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        Self { scene, library, built: Mutex::default() }
    }

    pub fn scenery_at(&self, time: Time) -> Arc<Scenery> {
        let glow = Glow::new(&self.scene.set, &self.scene.lights_at(time), self.library);
        let glow = glow.clouded(self.scene.weather_at(time, self.library).overcast);
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, scenery)) = built.iter().find(|(other, _)| *other == glow) {
            return Arc::clone(scenery);
        }
        let swings = |thing| {
            self.scene.steps.iter().any(|step| matches!(step.effect, Effect::Swing { door, .. } if door == thing))
        };
        let scenery = Scenery::glowing(&self.scene.set, &glow, swings, self.library);
        let scenery = Arc::new(scenery.befallen(&self.scene.incidents, &self.scene.set, &glow, self.library));
        built.insert(0, (glow, Arc::clone(&scenery)));
        built.truncate(KEPT);
        scenery
    }

    /// `prop` gives a prop as it is placed at that time.
    pub fn lighting_at(&self, time: Time, prop: impl Fn(ThingId) -> Option<Model>) -> Lighting {
        let mut lighting = scenery::light(&self.scene.set, &self.scene.lights_at(time), self.library, |id, offset| {
            let at = (prop(id)?.placement.transform_point3(to_picture(offset)) / STEP).round() * STEP;
            Some(to_stage(at))
        });
        scenery::add_glare(&mut lighting, self.scene, time, self.library);
        lighting
    }
}
