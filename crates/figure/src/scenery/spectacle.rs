//! What is seen of an event: a train on its track, flames and smoke, and the light that it gives.

use std::f32::consts::TAU;
use std::sync::Arc;

use footlights_library::Library;
use footlights_library::event::{Event, Train};
use footlights_mesh::{Drawing, Lamp, Lighting, Mesh, Model};
use footlights_world::{Facing, Footprint, Incident, PlayedScene, Point, Set, Time, same_name, to_picture};
use glam::{Affine3A, Vec2, Vec3};

use super::palette::{Palette, greyed};
use super::spray::Sprays;
use super::{joinery, placement, wash, without_shadows};

/// How far short of its track's region a train is as its event begins.
const RUN_IN: f32 = 4.0;
/// The seconds for which a train stands before its doors open.
const PAUSE: f32 = 0.5;
/// A change of light has the whole set drawn again, so a glare comes on by this many steps.
const STEPS: f32 = 5.0;
const GLARE_HEIGHT: f32 = 1.2;
/// Each lamp costs time in every pixel, so events add none beyond this many in the set.
const MOST_LAMPS: usize = 13;

/// The meshes of one event, for any number of its incidents.
#[derive(Debug, Clone)]
pub struct Spectacle {
    event: Event,
    sprays: Sprays,
    train: Option<Rake>,
}

/// A train, and the line that it runs on.
#[derive(Debug, Clone)]
struct Rake {
    engine: Arc<Mesh>,
    /// With its doors shut, and open.
    carriage: [Arc<Mesh>; 2],
    steam: Sprays,
    /// How far each is ahead of its middle.
    vehicles: Vec<f32>,
    /// Where its middle stops, and the way that it goes.
    halt: Point,
    heading: Vec2,
    /// How far it travels while it slows, and how far from there it is over the horizon.
    braking: f32,
    sight: f32,
}

impl Spectacle {
    pub fn new(event: &Event, set: &Set, palette: &Palette) -> Self {
        let track = event.at.iter().find_map(|name| set.marks.iter().find(|mark| same_name(&mark.name, name)));
        let train = event.look.train.as_ref().zip(track);
        Self {
            event: event.clone(),
            sprays: Sprays::new(&event.look.sprays, Vec3::ONE, &Palette { lit: true, ..*palette }, palette.dice),
            train: train.and_then(|(train, track)| Rake::new(train, track.footprint(), set, palette)),
        }
    }

    pub fn models(&self, incident: &Incident, time: Time) -> Vec<Model> {
        let sprays = self.sprays.at(time, incident.strength(&self.event, time));
        let sprays = sprays.map(|mesh| (Arc::new(mesh), placement(incident.at.extend(0.0), Facing::FRONT)));
        let vehicles = self.vehicles(incident, time);
        let steam = self.train.as_ref().zip(vehicles.first());
        let steam = steam.and_then(|(train, &(_, engine))| Some((Arc::new(train.steam.at(time, 1.0)?), engine)));
        let mut vehicles = vehicles.into_iter().map(|(mesh, placement)| (Arc::clone(mesh), placement));
        let vehicles = vehicles.next().into_iter().chain(steam).chain(vehicles);
        let model =
            |(mesh, placement)| Model { name: incident.event.clone(), mesh, placement, drawing: Drawing::default() };
        sprays.into_iter().chain(vehicles).map(model).collect()
    }

    /// The same a piece at a time, each always at the same place in the list.
    pub fn pieces(&self, incident: &Incident, time: Time) -> Vec<Option<(&Mesh, Affine3A)>> {
        let stands = placement(incident.at.extend(0.0), Facing::FRONT);
        let mut pieces = self.sprays.placed(time, incident.strength(&self.event, time), stands);
        let vehicles = self.vehicles(incident, time);
        if let Some((train, &(_, engine))) = self.train.as_ref().zip(vehicles.first()) {
            pieces.extend(train.steam.placed(time, 1.0, engine));
        }
        pieces.extend(vehicles.into_iter().map(|(mesh, placement)| Some((&**mesh, placement))));
        pieces
    }

    /// The engine is first.
    fn vehicles(&self, incident: &Incident, time: Time) -> Vec<(&Arc<Mesh>, Affine3A)> {
        self.train.as_ref().map_or(Vec::new(), |train| train.at(incident, self.event.onset.max(0.1), time))
    }
}

impl Rake {
    fn new(train: &Train, track: Footprint, set: &Set, palette: &Palette) -> Option<Self> {
        let (place, livery) = (set.places.first()?, palette.fabric("livery").colour);
        let build = |parts: &[_]| {
            let mut mesh = without_shadows(joinery::build(parts, livery, palette, palette.dice));
            wash(&mut mesh);
            Arc::new(mesh)
        };
        let reach = track.half.max_element();
        let vehicles: Vec<_> = train.vehicles(reach).collect();
        let (half_length, heading) = (vehicles.len() as f32 * train.length / 2.0, place.heading_along(track));
        Some(Self {
            engine: build(&train.engine),
            carriage: [build(&train.carriage), build(&[&train.carriage[..], &train.standing].concat())],
            steam: Sprays::new(&train.sprays, livery, palette, palette.dice),
            vehicles,
            halt: track.centre,
            heading,
            braking: reach + half_length + RUN_IN,
            sight: place.horizon() + half_length,
        })
    }

    /// It comes from the horizon at a steady speed, slows to a stand through the onset, and leaves as it came.
    fn at(&self, incident: &Incident, onset: f32, time: Time) -> Vec<(&Arc<Mesh>, Affine3A)> {
        let stops = incident.start + Time::from_seconds(onset);
        let (to_come, gone) = ((stops - time).seconds(), (time - incident.end.max(stops)).seconds());
        let distance = |seconds: f32| {
            let share = seconds.max(0.0) / onset;
            self.braking * if share < 1.0 { share * share } else { 2.0 * share - 1.0 }
        };
        let travelled = distance(gone) - distance(to_come);
        if travelled.abs() > self.sight {
            return Vec::new();
        }
        let stands = |vehicle: usize| {
            let along = travelled + self.vehicles[vehicle];
            placement((self.halt + self.heading * along).extend(0.0), Facing::along(self.heading.perp()))
        };
        let carriage = &self.carriage[usize::from(to_come.max(gone) < -PAUSE)];
        let carriages = (1..self.vehicles.len()).map(|vehicle| (carriage, stands(vehicle)));
        [(&self.engine, stands(0))].into_iter().chain(carriages).collect()
    }
}

/// Changes the light of a set as the events of its scene do at a time.
pub fn add_glare(lighting: &mut Lighting, scene: &PlayedScene, time: Time, library: &Library) {
    let stepped = |share: f32| (share * STEPS).round() / STEPS;
    lighting.air = lighting.air.lerp(greyed(lighting.air, 0.85), stepped(scene.weather_at(time, library).overcast));
    let mut seen = Vec::new();
    for (incident, event, strength) in scene.befalling(time, library) {
        let Some(glare) = event.look.glare else { continue };
        let wave =
            |seconds: f32| (0.5 - (TAU * (time - incident.start).seconds() / seconds.max(0.1)).cos()).clamp(0.0, 1.0);
        let strength = stepped(strength * glare.pulse.map_or(1.0, wave));
        // Two fires are two lamps, but two showers make it no darker than one does.
        if !seen.contains(&&incident.event) {
            seen.push(&incident.event);
            lighting.scenery *= Vec3::ONE.lerp(glare.tint, strength);
            lighting.people *= Vec3::ONE.lerp(glare.tint, strength / 2.0);
        }
        if glare.lamp * strength != Vec3::ZERO && lighting.lamps.len() < MOST_LAMPS {
            let position = to_picture(incident.at.extend(GLARE_HEIGHT));
            lighting.lamps.push(Lamp { position, colour: glare.lamp * strength, reach: glare.reach });
        }
    }
}
