//! Plays a scene: prepares once, and then gives any moment of it.

mod animation;

use std::sync::{Arc, OnceLock};

use footlights_figure::animal::AnimalPose;
use footlights_figure::person::Detail;
use footlights_figure::rig::Pose;
use footlights_figure::scenery::Scenery;
use footlights_library::Library;
use footlights_mesh::{Drawing, Lens, Model, Scene};
use footlights_world::{PersonId, PlayedScene, ThingId, Time, Tracks};
use glam::{Affine3A, Vec2, Vec3};

use crate::actor::Actor;
use crate::beast::Beast;
use crate::course::Course;
use crate::dressing::Dressing;
use crate::footsteps::{self, Footstep};
use crate::lighting::LitSet;
use crate::props::Journeys;
use crate::stock::Stock;
use crate::striking::goes_with;
use crate::viewing::Viewing;

pub use animation::{Cheat, Moment};

/// A scene that is ready to be shown. Times are counted from its opening.
pub struct Player<'a> {
    tracks: Tracks<'a>,
    library: &'a Library,
    figures: Vec<Dressing<'a>>,
    /// Each is planned when first wanted, since one frame shows few of those who pass through a busy scene.
    actors: Vec<OnceLock<Actor<'a>>>,
    /// For each of the company, the animal that is shown in their place.
    beasts: Vec<Option<Box<Beast<'a>>>>,
    set: LitSet<'a>,
    stock: Arc<Stock>,
    journeys: Journeys,
}

impl<'a> Player<'a> {
    pub fn new(scene: &'a PlayedScene, library: &'a Library) -> Self {
        Self::from_stock(scene, library, Arc::default())
    }

    /// It builds only the figures and sets that `stock` lacks.
    pub fn from_stock(scene: &'a PlayedScene, library: &'a Library, stock: Arc<Stock>) -> Self {
        let tracks = Tracks::new(scene);
        let courses = (0..scene.company.len()).map(|who| Course { tracks: &tracks, who: PersonId(who) });
        Self {
            library,
            figures: courses.clone().map(|course| Dressing::plan(course, library)).collect(),
            actors: courses.clone().map(|_| OnceLock::new()).collect(),
            beasts: courses.map(|course| Beast::new(course, library).map(Box::new)).collect(),
            set: LitSet::new(scene, library, stock.clone()),
            stock,
            journeys: Journeys::new(scene),
            tracks,
        }
    }

    /// Everything that there is to draw at `time`, from anywhere: people, then doors and props.
    pub fn scene_at(&self, time: Time) -> Scene {
        self.scene_in_detail(time, |_| Some(Detail::Full))
    }

    /// Prepares for a shot that lasts through `span`, in a picture of `size` pixels.
    pub fn viewing(&self, span: (Time, Time), (width, height): (usize, usize), lens: impl Fn(Time) -> Lens) -> Viewing {
        Viewing::new(&self.tracks, span, Vec2::new(width as f32, height as f32), lens)
    }

    /// As much of the scene as makes a difference to one frame of a shot.
    pub fn scene_through(&self, lens: &Lens, viewing: &Viewing, time: Time) -> Scene {
        let finder = viewing.finder(lens);
        let mut scene = self.scene_in_detail(time, |who| viewing.detail(&finder, &self.tracks, who, time));
        if !viewing.struck.is_empty() {
            let is_person = |model: &Model| self.tracks.scene().company.iter().any(|person| person.name == model.name);
            let is_gone = |model: &Model| goes_with(&viewing.struck, model.placement.translation.into());
            scene.models.retain(|model| !is_gone(model) || is_person(model));
            scene.set = self.stock.strikes.without(scene.set, &viewing.struck);
        }
        scene
    }

    /// The whole scene, with named characters in full and a crowd in the detail that a lens needs.
    pub fn scene_around(&self, lens: &Lens, viewing: &Viewing, time: Time) -> Scene {
        let finder = viewing.finder(lens);
        self.scene_in_detail(time, |who| match self.course(who).person().group {
            Some(_) => viewing.detail(&finder, &self.tracks, who, time).or(Some(Detail::Far)),
            None => Some(Detail::Full),
        })
    }

    /// The scene with each person in the `detail` that is given for them, or left out.
    pub fn scene_in_detail(&self, time: Time, detail: impl Fn(PersonId) -> Option<Detail>) -> Scene {
        let people = (0..self.figures.len()).filter_map(|who| self.person(PersonId(who), detail(PersonId(who)), time));
        let scenery = self.set.scenery_at(time);
        let things = (0..self.tracks.scene().set.things.len()).map(ThingId);
        let things = things.flat_map(|id| {
            let leaves = scenery.leaves(id, |hinge| Some(self.tracks.openness(id, hinge, time)));
            let cradle = self.journeys.last_rest(id, time).and_then(|(at, facing)| scenery.cradle(id, at, facing));
            leaves.into_iter().chain(cradle).chain(self.prop(&scenery, id, time))
        });
        let things = things.chain(scenery.stirring(&self.tracks.scene().incidents, time));
        let lighting = self.set.lighting_at(time, |id| self.prop(&scenery, id, time));
        Scene { set: scenery.fixed(), models: people.chain(things).collect(), lighting }
    }

    /// Every footfall that is heard, in no order. A few dozen pairs of feet stand for those of a crowd.
    pub fn footsteps(&self) -> impl Iterator<Item = Footstep> {
        const MOST_MEMBERS: usize = 48;
        let company = &self.tracks.scene().company;
        let shod = (0..company.len()).filter(|&who| self.beasts[who].is_none() && !company[who].ghost).map(PersonId);
        let (named, members): (Vec<_>, Vec<_>) = shod.partition(|who| company[who.0].group.is_none());
        let one_in = members.len().div_ceil(MOST_MEMBERS).max(1);
        let people = named.into_iter().chain(members.into_iter().step_by(one_in));
        people.flat_map(|who| footsteps::heard(who, &self.actor(who).footfalls))
    }

    /// `None` when the person is off stage.
    pub fn pose_at(&self, who: PersonId, time: Time) -> Option<Pose> {
        self.tracks.stance(who, time)?;
        Some(self.actor(who).pose(self.course(who), time))
    }

    /// `None` for someone who is off stage, or is no animal.
    pub fn animal_at(&self, who: PersonId, time: Time) -> Option<AnimalPose> {
        self.tracks.stance(who, time)?;
        Some(self.beasts[who.0].as_ref()?.pose(self.course(who), time))
    }

    fn person(&self, who: PersonId, detail: Option<Detail>, time: Time) -> Option<Model> {
        let (course, dressing) = (self.course(who), &self.figures[who.0]);
        if let Some(beast) = &self.beasts[who.0] {
            return detail.and_then(|_| beast.model(course, time));
        }
        if detail.is_none() && course.person().group.is_some() {
            dressing.put_away();
        }
        let detail = detail.filter(|_| course.seen(time).is_some())?;
        let model = || dressing.figure_at(time, detail);
        let figure = self.stock.figure(course.person(), dressing.wearing_at(time), detail, model);
        Some(figure.pose(&self.actor(who).pose(course, time)))
    }

    fn actor(&self, who: PersonId) -> &Actor<'a> {
        let skeleton = || self.figures[who.0].skeleton(self.library);
        self.actors[who.0].get_or_init(|| Actor::new(self.course(who), skeleton(), &self.journeys, self.library))
    }

    fn course(&self, who: PersonId) -> Course<'_, 'a> {
        Course { tracks: &self.tracks, who }
    }

    fn prop(&self, scenery: &Scenery, id: ThingId, time: Time) -> Option<Model> {
        let thing = &self.tracks.scene().set.things[id.0];
        let (placement, size) = self.prop_placement(id, time)?;
        let mut mesh = scenery.prop(id, self.tracks.openness(id, 0, time))?;
        // It shrinks into a pocket, which could not hide most things.
        if size < 1.0 {
            let vertices = 0..mesh.vertices.len();
            Arc::make_mut(&mut mesh).transform(vertices, Affine3A::from_scale(Vec3::splat(size)));
        }
        Some(Model { name: thing.name.clone(), mesh, placement, drawing: Drawing::default() })
    }

    /// With how much of its size shows.
    fn prop_placement(&self, id: ThingId, time: Time) -> Option<(Affine3A, f32)> {
        self.journeys.place(id, &self.tracks.scene().set.things[id.0], time, |who, time| {
            self.tracks.stance(who, time)?;
            let course = self.course(who);
            let in_mouth = self.beasts[who.0].as_ref().map(|beast| beast.holding(course, time));
            in_mouth.or_else(|| self.actor(who).holding(course, id, time))
        })
    }
}
