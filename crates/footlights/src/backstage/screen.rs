//! A scene that is kept ready to show any of its moments, at any size, while its script is being rewritten.
//!
//! Choosing the shots of a long scene takes far longer than drawing a frame. So no frame waits for them: until they
//! are chosen it is seen through those of the scene's last version, or else from the house.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use footlights_camera::{Shot, shoot_while, whole_stage};
use footlights_mesh::Lens;
use footlights_page::{Fonts, dim, veil};
use footlights_script::LineId;
use footlights_world::{Origin, PlayedScene, Time};

use crate::crew::{Easel, Shoot};
use crate::frame::Screening;
use crate::{Production, Size, fonts};

/// The width of its pictures over their height, which is that of a film by default.
pub const ASPECT: f32 = 16.0 / 9.0;

pub struct Screen(Mounted);

self_cell::self_cell!(
    struct Mounted {
        owner: Feature,
        #[not_covariant]
        dependent: Screening,
    }
);

struct Feature {
    production: Arc<Production>,
    index: usize,
    /// In place of the production's own playing of the scene.
    live: Option<PlayedScene>,
    fonts: Fonts,
}

/// How a moment is to be shown.
#[derive(Debug, Clone, Copy, Default)]
pub struct Showing {
    /// In place of the director's cut.
    pub lens: Option<Lens>,
    pub has_titles: bool,
    /// Whether it dips to black between scenes, which a still picture should not.
    pub dips: bool,
}

/// The shots that were last chosen for each scene, with the playing of it that they were chosen for.
/// They hold for one library.
#[derive(Default)]
pub struct Cuts(Mutex<BTreeMap<LineId, Arc<Remembered>>>);

struct Remembered {
    scene: PlayedScene,
    shots: Arc<[Shot]>,
}

impl Screen {
    /// Performs one of a production's scenes, from 0, if that has not been done.
    pub fn new(production: Arc<Production>, index: usize, cuts: &Cuts) -> Self {
        Self::mount(production, index, None, cuts)
    }

    /// For a playing of that scene by other means, such as a rehearsal.
    pub fn live(production: Arc<Production>, index: usize, scene: PlayedScene) -> Self {
        Self::mount(production, index, Some(scene), &Cuts::default())
    }

    fn mount(production: Arc<Production>, index: usize, live: Option<PlayedScene>, cuts: &Cuts) -> Self {
        let fonts = fonts::for_scenes(None, &[(Time::ZERO, live.as_ref().unwrap_or_else(|| production.scene(index)))]);
        Self(Mounted::new(Feature { production, index, live, fonts }, |feature| {
            let (scene, library) = (feature.scene(), feature.production.library());
            let mut screening = Screening::new(&feature.production, scene, &feature.fonts, Size::default());
            let shoot = &mut screening.footage.shoot;
            match cuts.nearest(scene) {
                Some(known) if known.scene == without_its_place(scene) => shoot.adopt(known.shots.clone()),
                Some(known) => shoot.make_do_with(known.shots.clone()),
                None => shoot.make_do_with([whole_stage(scene, library, ASPECT)].into()),
            }
            screening
        }))
    }

    pub fn production(&self) -> &Arc<Production> {
        &self.0.borrow_owner().production
    }

    pub fn scene(&self) -> &PlayedScene {
        self.0.borrow_owner().scene()
    }

    /// Its own shots, if they have been chosen.
    pub fn shots(&self) -> Option<Arc<[Shot]>> {
        self.with_shoot(|shoot| shoot.shots_if_chosen().cloned())
    }

    /// Chooses its shots, unless they stop being wanted, and leaves them in `cuts` for later versions of the scene.
    pub fn cut(&self, cuts: &Cuts, is_wanted: &dyn Fn() -> bool) -> Option<Arc<[Shot]>> {
        self.shots().or_else(|| {
            let shots: Arc<[Shot]> = shoot_while(self.scene(), self.production().library(), ASPECT, is_wanted)?.into();
            self.adopt(shots.clone());
            cuts.remember(self.scene(), shots.clone());
            Some(shots)
        })
    }

    /// Takes the shots that were chosen on another screen of the same scene.
    pub fn adopt(&self, shots: Arc<[Shot]>) {
        self.with_shoot(|shoot| shoot.adopt(shots));
    }

    /// Leaves on `easel` the picture at `time`, and gives the lens that it is seen through.
    pub fn draw(&self, easel: &mut Easel, time: Time, showing: Showing) -> Lens {
        self.0.with_dependent(|feature, Screening { footage, titles }| {
            let lens = showing.lens.unwrap_or_else(|| footage.shoot.shot_at(time).lens(time));
            if showing.lens.is_some() {
                easel.draw(&footage.shoot.view_through(lens, time));
                veil(&mut easel.image, feature.scene(), time, feature.production.library());
            } else {
                footage.draw(easel, time);
            }
            if showing.dips {
                dim(&mut easel.image, footage.dip(time));
            }
            if showing.has_titles {
                titles.draw(time, &mut easel.image, &mut easel.stickers);
            }
            lens
        })
    }

    pub(crate) fn with_shoot<T>(&self, work: impl FnOnce(&Shoot) -> T) -> T {
        self.0.with_dependent(|_, screening| work(&screening.footage.shoot))
    }
}

impl Feature {
    fn scene(&self) -> &PlayedScene {
        self.live.as_ref().unwrap_or_else(|| self.production.scene(self.index))
    }
}

impl Cuts {
    fn remember(&self, scene: &PlayedScene, shots: Arc<[Shot]>) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // Each letter that is typed in a heading gives its scene a new id.
        all.retain(|_, known| known.scene.number != scene.number);
        all.insert(scene.id, Arc::new(Remembered { scene: without_its_place(scene), shots }));
    }

    /// What is known of an earlier version of `scene` whose shots can stand in for its own.
    fn nearest(&self, scene: &PlayedScene) -> Option<Arc<Remembered>> {
        let all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.get(&scene.id).or_else(|| all.values().find(|known| known.scene.number == scene.number))?;
        let sizes = |scene: &PlayedScene| scene.set.places.iter().map(|place| place.size).collect::<Vec<_>>();
        let fits = known.scene.company.len() <= scene.company.len()
            && known.scene.set.things.len() <= scene.set.things.len()
            && sizes(&known.scene) == sizes(scene);
        fits.then(|| known.clone())
    }
}

/// A scene without what changes when words are added to the script above it.
fn without_its_place(scene: &PlayedScene) -> PlayedScene {
    let mut scene = PlayedScene { script: Vec::new(), ..scene.clone() };
    let origins = (scene.steps.iter_mut().map(|it| &mut it.origin))
        .chain(scene.lines.iter_mut().map(|it| &mut it.origin))
        .chain(scene.captions.iter_mut().map(|it| &mut it.origin))
        .chain(scene.cues.iter_mut().map(|it| &mut it.origin))
        .chain(scene.lights.iter_mut().map(|it| &mut it.origin))
        .chain(scene.situations.iter_mut().map(|it| &mut it.origin))
        .chain(scene.incidents.iter_mut().map(|it| &mut it.origin))
        .chain(scene.camera_calls.iter_mut().map(|it| &mut it.origin))
        .chain(scene.transitions.iter_mut().map(|it| &mut it.origin));
    origins.for_each(|origin| *origin = Origin { id: origin.id, ..Origin::default() });
    scene
}
