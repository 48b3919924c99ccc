//! Plays a scene: prepares once, and then gives any moment of it.

use std::sync::Arc;

use footlights_figure::animal::AnimalPose;
use footlights_figure::rig::Pose;
use footlights_figure::scenery::Scenery;
use footlights_library::Library;
use footlights_mesh::{Drawing, Model, Scene};
use footlights_world::{PersonId, PlayedScene, ThingId, Time, Tracks};
use glam::{Affine3A, Vec3};

use crate::actor::Actor;
use crate::beast::Beast;
use crate::course::Course;
use crate::dressing::Dressing;
use crate::footsteps::{self, Footstep};
use crate::lighting::LitSet;
use crate::props::Journeys;

/// A scene that is ready to be shown. Times are counted from its opening.
pub struct Player<'a> {
    tracks: Tracks<'a>,
    figures: Vec<Dressing<'a>>,
    actors: Vec<Actor<'a>>,
    /// For each of the company, the animal that is shown in their place.
    beasts: Vec<Option<Beast<'a>>>,
    set: LitSet<'a>,
    journeys: Journeys,
}

impl<'a> Player<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        let (tracks, journeys) = (Tracks::new(scene), Journeys::new(scene));
        let figures: Vec<_> =
            (0..scene.company.len()).map(|who| Dressing::plan(scene, PersonId(who), library)).collect();
        let actors = figures.iter().enumerate().map(|(index, figure)| {
            Actor::new(
                Course { tracks: &tracks, who: PersonId(index) },
                *figure.figure_at(Time::ZERO).skeleton(),
                &journeys,
                library,
            )
        });
        let beasts =
            (0..figures.len()).map(|index| Beast::new(Course { tracks: &tracks, who: PersonId(index) }, library));
        Self {
            actors: actors.collect(),
            beasts: beasts.collect(),
            set: LitSet::new(scene, library),
            tracks,
            figures,
            journeys,
        }
    }

    /// Everything that there is to draw at `time`: people, then doors and props.
    pub fn scene_at(&self, time: Time) -> Scene {
        let people = self.figures.iter().enumerate();
        let people = people.filter_map(|(index, figure)| match &self.beasts[index] {
            Some(beast) => beast.model(Course { tracks: &self.tracks, who: PersonId(index) }, time),
            None => Some(figure.figure_at(time).pose(&self.pose_at(PersonId(index), time)?)),
        });
        let scenery = self.set.scenery_at(time);
        let things = (0..self.tracks.scene().set.things.len()).map(ThingId);
        let things = things.flat_map(|id| {
            let leaves = scenery.leaves(id, |hinge| Some(self.tracks.openness(id, hinge, time)));
            let cradle = self.journeys.last_rest(id, time).and_then(|(at, facing)| scenery.cradle(id, at, facing));
            leaves.into_iter().chain(cradle).chain(self.prop(&scenery, id, time))
        });
        let lighting = self.set.lighting_at(time, |id| self.prop(&scenery, id, time));
        Scene { set: scenery.fixed(), models: people.chain(things).collect(), lighting }
    }

    /// Every footfall that is heard, in no order.
    pub fn footsteps(&self) -> impl Iterator<Item = Footstep> {
        let is_shod = |who: usize| self.beasts[who].is_none() && !self.tracks.scene().company[who].ghost;
        let people = self.actors.iter().enumerate().filter(move |&(who, _)| is_shod(who));
        people.flat_map(|(who, actor)| footsteps::heard(PersonId(who), &actor.footfalls))
    }

    /// `None` when the person is off stage.
    pub fn pose_at(&self, who: PersonId, time: Time) -> Option<Pose> {
        self.tracks.stance(who, time)?;
        Some(self.actors[who.0].pose(Course { tracks: &self.tracks, who }, time))
    }

    /// `None` for someone who is off stage, or is no animal.
    pub fn animal_at(&self, who: PersonId, time: Time) -> Option<AnimalPose> {
        self.tracks.stance(who, time)?;
        Some(self.beasts[who.0].as_ref()?.pose(Course { tracks: &self.tracks, who }, time))
    }

    fn prop(&self, scenery: &Scenery, id: ThingId, time: Time) -> Option<Model> {
        let thing = &self.tracks.scene().set.things[id.0];
        let (placement, size) = self.journeys.place(id, thing, time, |who, time| {
            self.tracks.stance(who, time)?;
            let course = Course { tracks: &self.tracks, who };
            let in_mouth = self.beasts[who.0].as_ref().map(|beast| beast.holding(course, time));
            in_mouth.or_else(|| self.actors[who.0].holding(course, id, time))
        })?;
        let mut mesh = scenery.prop(id, self.tracks.openness(id, 0, time))?;
        // It shrinks into a pocket, which could not hide most things.
        if size < 1.0 {
            let vertices = 0..mesh.vertices.len();
            Arc::make_mut(&mut mesh).transform(vertices, Affine3A::from_scale(Vec3::splat(size)));
        }
        Some(Model { name: thing.name.clone(), mesh, placement, drawing: Drawing::default() })
    }
}
