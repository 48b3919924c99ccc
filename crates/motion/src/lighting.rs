//! The set, as it is lit at any moment.

use std::collections::BTreeSet;
use std::sync::Arc;

use footlights_figure::scenery::{self, Glow, Scenery};
use footlights_library::Library;
use footlights_mesh::{Lighting, Model};
use footlights_world::{Effect, PlayedScene, Step, ThingId, Time, to_picture, to_stage};

use crate::stock::{Stock, Workings};

/// The light of a lamp in a hand moves by steps of this size, or every breath would have the set drawn again.
const STEP: f32 = 0.04;

pub struct LitSet<'a> {
    scene: &'a PlayedScene,
    library: &'a Library,
    workings: Workings,
    stock: Arc<Stock>,
}

impl<'a> LitSet<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library, stock: Arc<Stock>) -> Self {
        let swung = |step: &Step| if let Effect::Swing { door, .. } = step.effect { Some(door) } else { None };
        let swinging = Vec::from_iter(BTreeSet::from_iter(scene.steps.iter().filter_map(swung)));
        let events = scene.incidents.iter().map(|incident| incident.event.clone()).collect();
        Self { scene, library, workings: Workings { swinging, events }, stock }
    }

    pub fn scenery_at(&self, time: Time) -> Arc<Scenery> {
        let Self { scene, library, workings, .. } = self;
        let glow = Glow::new(&scene.set, &scene.lights_at(time), library);
        let glow = glow.clouded(scene.weather_at(time, library).overcast);
        self.stock.scenery(&scene.set, &glow, workings, || {
            let scenery = Scenery::glowing(&scene.set, &glow, |thing| workings.swinging.contains(&thing), library);
            scenery.befallen(&scene.incidents, &scene.set, &glow, library)
        })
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
