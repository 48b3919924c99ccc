//! A scene's pictures as they are cut together, with no words on them. The film, stills and sheets all come from here.

use std::collections::BTreeMap;
use std::iter::once;
use std::sync::{Arc, Mutex, PoisonError};

use footlights_mesh::{Image, Lens, Scene};
use footlights_page::{Join, TitleCard, Veil, dim, dissolve, fade, veil};
use footlights_world::{PlayedScene, Time, Transition, TransitionKind};

use crate::crew::{Easel, Shoot};
use crate::fingerprint::{Fingerprint, KnownSet};
use crate::plate::plate;
use crate::{Production, Size};

/// The last picture before a cut is that of this long before it.
const INSTANT: Time = Time::millis(10);
/// No fade from the scene before lasts longer.
const OPENING: Time = Time::millis(1000);

/// Its pictures may be drawn at any size that has the shape of the one that it was made for.
pub(crate) struct Footage<'a> {
    pub shoot: Shoot<'a>,
    production: &'a Production,
    scene: &'a PlayedScene,
    is_last: bool,
    /// When each dissolve may start, in order, and the picture that it is from.
    dissolves: Vec<(Time, Held)>,
    /// The author's own pictures, by their files.
    plates: BTreeMap<&'a str, Held>,
    known_set: KnownSet,
}

/// A moment that has been posed and framed.
pub(crate) struct Exposure {
    /// From the opening of the scene.
    pub time: Time,
    view: (Scene, Lens),
    is_moving: bool,
}

/// A picture that is made when it is first wanted, and again only for another size.
#[derive(Default)]
struct Held(Mutex<Option<(Size, Option<Arc<Image>>)>>);

impl Held {
    fn get(&self, size: Size, make: impl FnOnce() -> Option<Image>) -> Option<Arc<Image>> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.take_if(|(made_at, _)| *made_at != size);
        held.get_or_insert_with(|| (size, make().map(Arc::new))).1.clone()
    }
}

impl<'a> Footage<'a> {
    pub fn new(production: &'a Production, scene: &'a PlayedScene, size: Size) -> Self {
        let files = scene.camera_calls.iter().filter_map(|call| call.picture.as_deref());
        Self {
            shoot: Shoot::from_stock(scene, production.library(), size, production.stock.clone().unwrap_or_default()),
            dissolves: once(Time::ZERO).chain(own_dissolves(scene)).map(|start| (start, Held::default())).collect(),
            plates: files.map(|file| (file, Held::default())).collect(),
            known_set: KnownSet::default(),
            is_last: index_of(production, scene) + 1 == production.scenes.end,
            production,
            scene,
        }
    }

    /// Leaves on `easel` the picture at `time`, from the opening of the scene.
    pub fn draw(&self, easel: &mut Easel, time: Time) {
        self.develop(easel, &self.expose(time));
    }

    pub fn expose(&self, time: Time) -> Exposure {
        let view = self.shoot.view_at(time);
        Exposure { time, is_moving: self.shoot.shot_at(time).lens(time + INSTANT) != view.1, view }
    }

    pub fn develop(&self, easel: &mut Easel, exposure: &Exposure) {
        let (time, under_way) = (exposure.time, self.dissolve_at(exposure.time));
        // What is dissolved from is held still, so that two scenes need never be built at once for long.
        let outgoing = under_way
            .and_then(|(start, held)| Some((*start, held.get(easel.size, || self.picture_before(easel, *start))?)));
        self.draw_shot(easel, exposure);
        if let Some((start, outgoing)) = outgoing {
            dissolve(&mut easel.image, &outgoing, time.share_of(start, start + Transition::DISSOLVE));
        }
    }

    /// Of all that [`Self::develop`] goes by, unless that takes in another picture.
    pub fn fingerprint(
        &self,
        &Exposure { time, view: (ref scene, lens), is_moving }: &Exposure,
    ) -> Option<Fingerprint> {
        let is_real =
            |(start, _): &(Time, Held)| !start.is_zero() || dissolved_from(self.production, self.scene).is_some();
        let is_plain = !self.dissolve_at(time).is_some_and(is_real) && self.shoot.shot_at(time).picture.is_none();
        is_plain.then(|| {
            let mut print = Fingerprint::default();
            print.scene(scene, &self.known_set);
            print.describe((lens, is_moving, Veil::at(self.scene, time, self.production.library())));
            print
        })
    }

    fn dissolve_at(&self, time: Time) -> Option<&(Time, Held)> {
        let begun = &self.dissolves[..self.dissolves.partition_point(|&(start, _)| start <= time)];
        begun.last().filter(|(start, _)| time < *start + Transition::DISSOLVE)
    }

    /// How much light there is, which is less at an end of the scene where the script asks for no cut or dissolve.
    pub fn dip(&self, time: Time) -> f32 {
        let is_cut_to =
            self.scene.transitions.first().is_some_and(|it| it.at.is_zero() && it.kind == TransitionKind::Cut);
        let join = |kind| match kind {
            Some(TransitionKind::Cut | TransitionKind::Dissolve) => Join::Direct,
            _ => Join::ThroughBlack,
        };
        // The scene before is not performed for a frame that it can make no difference to.
        let opening = match is_cut_to || time > OPENING {
            true => Join::Direct,
            false => join(before(self.production, self.scene).and_then(closing)),
        };
        fade(time, self.scene.length, [opening, join(closing(self.scene).filter(|_| !self.is_last))])
    }

    fn draw_shot(&self, easel: &mut Easel, &Exposure { time, ref view, is_moving }: &Exposure) {
        let file = self.shoot.shot_at(time).picture.as_deref();
        if let Some(picture) = file.and_then(|file| self.plates.get(file)?.get(easel.size, || plate(file, easel.size)))
        {
            easel.image.clone_from(&picture);
            dim(&mut easel.image, self.scene.lights_at(time).level);
        } else {
            if is_moving {
                easel.draw_once(view)
            } else {
                easel.draw(view)
            }
            veil(&mut easel.image, self.scene, time, self.production.library());
        }
    }

    /// `None` at the opening of a scene that is not dissolved to.
    fn picture_before(&self, easel: &mut Easel, time: Time) -> Option<Image> {
        if time.is_zero() {
            let before = dissolved_from(self.production, self.scene)?;
            let footage = Self::new(self.production, before, easel.size);
            footage.draw_shot(easel, &footage.expose(before.length - INSTANT));
        } else {
            self.draw_shot(easel, &self.expose(time - INSTANT));
        }
        Some(easel.image.clone())
    }
}

/// When each of a scene's dissolves starts, in order.
pub(crate) fn dissolves(production: &Production, scene: &PlayedScene) -> impl Iterator<Item = Time> {
    dissolved_from(production, scene).map(|_| Time::ZERO).into_iter().chain(own_dissolves(scene))
}

fn own_dissolves(scene: &PlayedScene) -> impl Iterator<Item = Time> {
    let is_own = |it: &&Transition| it.kind == TransitionKind::Dissolve && it.at > Time::ZERO && it.at < scene.length;
    scene.transitions.iter().filter(is_own).map(|it| it.at)
}

fn dissolved_from<'a>(production: &'a Production, scene: &PlayedScene) -> Option<&'a PlayedScene> {
    before(production, scene).filter(|before| closing(before) == Some(TransitionKind::Dissolve))
}

/// The scene that leads straight into this one, and is not parted from it by a title card.
fn before<'a>(production: &'a Production, scene: &PlayedScene) -> Option<&'a PlayedScene> {
    let index = index_of(production, scene);
    let has_card = production.options.title_cards && TitleCard::of_heading(&scene.heading).is_some();
    (index > production.scenes.start && !has_card).then(|| production.scene(index - 1))
}

fn index_of(production: &Production, scene: &PlayedScene) -> usize {
    production.play.scene_numbers().partition_point(|&number| number < scene.number)
}

/// How a scene leads into the next, if its script says. A fade outweighs anything else that it says.
fn closing(scene: &PlayedScene) -> Option<TransitionKind> {
    let kinds = || scene.transitions.iter().filter(|it| it.at >= scene.length).map(|it| it.kind);
    kinds().find(|&kind| kind == TransitionKind::FadeOut).or(kinds().next_back())
}
