//! What is under a click on a frame.

use std::sync::Arc;

use footlights::backstage::ASPECT;
use footlights_mesh::Lens;
use footlights_world::{Facing, PersonId, PlayedScene, Point, Spot, ThingId, Time, Tracks, Whereabouts, to_stage};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Camera;
use crate::Refusal;
use crate::counter::Request;
use crate::studio::{Source, Studio};

/// A small prop is taken to be at least this many metres each way, or no finger could hit it.
const SMALLEST: f32 = 0.26;

#[derive(Deserialize, TS)]
pub struct Pick {
    source: Source,
    time: f64,
    camera: Camera,
    /// From -1 to 1, rightwards and upwards.
    at: [f32; 2],
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Picked {
    /// The point of the floor that was clicked, or that what was clicked stands on.
    pub floor: [f32; 2],
    pub target: Option<Clicked>,
}

/// Someone or something, with their place in the scene's company or set.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Clicked {
    Person { index: usize, name: String },
    Thing { index: usize, name: String },
}

struct Ray {
    from: Spot,
    along: Vec3,
}

impl Request for Pick {
    type Reply = Picked;

    fn answer(self, studio: &Arc<Studio>) -> Result<Picked, Refusal> {
        let (screen, lens) = (studio.screen(self.source)?, Lens::from(self.camera));
        let across = Vec2::from(self.at).clamp(Vec2::NEG_ONE, Vec2::ONE) * Vec2::new(ASPECT, 1.0);
        let along = lens.rotation() * (across * (lens.field / 2.0).tan()).extend(-1.0);
        Ok(Ray { from: to_stage(lens.eye), along: to_stage(along) }.pick(screen.scene(), self.time.into()))
    }
}

impl Ray {
    fn pick(&self, scene: &PlayedScene, time: Time) -> Picked {
        let tracks = Tracks::new(scene);
        let people = scene.company.iter().enumerate().filter_map(|(index, person)| {
            let (stance, head) = (tracks.stance(PersonId(index), time)?, tracks.head(PersonId(index), time)?);
            let length = 0.4 + 2.0 * head.truncate().distance(stance.point());
            let reach = self.reach(stance.at, stance.facing, Vec3::new(0.5, length, head.z + 0.16 - stance.at.z))?;
            Some((reach, stance.point(), Clicked::Person { index, name: person.name.clone() }))
        });
        let things = scene.set.things.iter().enumerate().filter_map(|(index, thing)| {
            let Whereabouts::Resting { at, facing } = tracks.whereabouts(ThingId(index), time) else { return None };
            // A rug is floor.
            let is_in_the_way = thing.grip.is_some() || thing.size.z > 0.1;
            let reach = self.reach(at, facing, thing.size.max(Vec3::splat(SMALLEST))).filter(|_| is_in_the_way)?;
            // Furniture does not fill its box, and whoever sits or whatever lies in that is more likely meant.
            let reach = if thing.grip.is_some() { reach } else { reach + 0.6 / self.along.length() };
            Some((reach, at.truncate(), Clicked::Thing { index, name: thing.name.clone() }))
        });
        match people.chain(things).min_by(|one, other| one.0.total_cmp(&other.0)) {
            Some((_, floor, target)) => Picked { floor: floor.into(), target: Some(target) },
            None => Picked { floor: self.landing(scene).into(), target: None },
        }
    }

    /// How far along it meets a box that stands on `base`, if it does so from outside.
    fn reach(&self, base: Spot, facing: Facing, size: Vec3) -> Option<f32> {
        let ahead = facing.direction();
        let within = |it: Vec3| Vec3::new(it.truncate().dot(ahead.perp()), it.truncate().dot(ahead), it.z);
        let (from, along) = (within(self.from - base - Vec3::Z * size.z / 2.0), within(self.along));
        let (one, other) = ((-size / 2.0 - from) / along, (size / 2.0 - from) / along);
        let (enters, leaves) = (one.min(other).max_element(), one.max(other).min_element());
        (0.0 < enters && enters <= leaves).then_some(enters)
    }

    /// Where it meets the ground, or the nearest that the acting area comes to that.
    fn landing(&self, scene: &PlayedScene) -> Point {
        const FAR: f32 = 100.0;
        let at_height = |height: f32| {
            let reach = if self.along.z < 0.0 { ((height - self.from.z) / self.along.z).clamp(0.0, FAR) } else { FAR };
            (self.from + self.along * reach).truncate()
        };
        let mut on_levels = scene.set.levels.iter().map(|level| (level.height, at_height(level.height)));
        let raised = on_levels.find(|&(height, point)| (scene.set.height_at(point) - height).abs() < 0.01);
        let point = raised.map_or_else(|| at_height(0.0), |(_, point)| point);
        let nearest = scene.set.places.iter().map(|place| place.floor().nearest(point));
        nearest.min_by(|one, other| one.distance(point).total_cmp(&other.distance(point))).unwrap_or(point)
    }
}
