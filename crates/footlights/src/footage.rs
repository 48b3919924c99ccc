//! A scene's pictures as they are cut together, with no words on them. The film, stills and sheets all come from here.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use footlights_mesh::Image;
use footlights_page::{Join, TitleCard, dim, dissolve, fade, veil};
use footlights_world::{PlayedScene, Time, Transition, TransitionKind};

use crate::crew::{Easel, Shoot};
use crate::plate::plate;
use crate::{Production, Size};

/// The last picture before a cut is that of this long before it.
const INSTANT: Time = Time::millis(10);

pub(crate) struct Footage<'a> {
    pub shoot: Shoot<'a>,
    production: &'a Production,
    scene: &'a PlayedScene,
    /// The scene that leads straight into this one, and is not parted from it by a title card.
    before: Option<&'a PlayedScene>,
    is_last: bool,
    size: Size,
    /// When each dissolve starts, in order, and the picture that it is from, once that has been wanted.
    dissolves: Vec<(Time, OnceLock<Image>)>,
    /// The author's own pictures by their files, once they have been wanted.
    plates: BTreeMap<&'a str, OnceLock<Option<Image>>>,
}

impl<'a> Footage<'a> {
    pub fn new(production: &'a Production, scene: &'a PlayedScene, size: Size) -> Self {
        Self {
            shoot: Shoot::new(scene, production.library(), size),
            dissolves: dissolves(production, scene).map(|start| (start, OnceLock::new())).collect(),
            plates: scene
                .camera_calls
                .iter()
                .filter_map(|call| Some((call.picture.as_deref()?, OnceLock::new())))
                .collect(),
            is_last: index_of(production, scene) + 1 == production.scenes.end,
            production,
            scene,
            before: before(production, scene),
            size,
        }
    }

    /// Leaves on `easel` the picture at `time`, from the opening of the scene.
    pub fn draw(&self, easel: &mut Easel, time: Time) {
        let begun = &self.dissolves[..self.dissolves.partition_point(|&(start, _)| start <= time)];
        let under_way = begun.last().filter(|(start, _)| time < *start + Transition::DISSOLVE);
        // What is dissolved from is held still, so that two scenes need never be built at once for long.
        let outgoing = under_way.map(|(start, held)| (*start, held.get_or_init(|| self.picture_before(easel, *start))));
        self.draw_shot(easel, time);
        if let Some((start, outgoing)) = outgoing {
            dissolve(&mut easel.image, outgoing, time.share_of(start, start + Transition::DISSOLVE));
        }
    }

    /// Darkens `image` if it is at an end of the scene where the script asks for no cut or dissolve.
    pub fn dip(&self, image: &mut Image, time: Time) {
        let is_cut_to =
            self.scene.transitions.first().is_some_and(|it| it.at.is_zero() && it.kind == TransitionKind::Cut);
        let join = |kind| match kind {
            Some(TransitionKind::Cut | TransitionKind::Dissolve) => Join::Direct,
            _ => Join::ThroughBlack,
        };
        let opening = if is_cut_to { Join::Direct } else { join(self.before.and_then(closing)) };
        fade(image, time, self.scene.length, [opening, join(closing(self.scene).filter(|_| !self.is_last))]);
    }

    fn draw_shot(&self, easel: &mut Easel, time: Time) {
        let file = self.shoot.shot_at(time).picture.as_deref();
        let picture = file.and_then(|file| self.plates.get(file)?.get_or_init(|| plate(file, self.size)).as_ref());
        if let Some(picture) = picture {
            easel.image.clone_from(picture);
            dim(&mut easel.image, self.scene.lights_at(time).level);
        } else {
            easel.draw(&self.shoot.view_at(time));
            veil(&mut easel.image, self.scene, time, self.production.library());
        }
    }

    fn picture_before(&self, easel: &mut Easel, time: Time) -> Image {
        match self.before.filter(|_| time.is_zero()) {
            Some(before) => Self::new(self.production, before, self.size).draw_shot(easel, before.length - INSTANT),
            None => self.draw_shot(easel, time - INSTANT),
        }
        easel.image.clone()
    }
}

/// When each of a scene's dissolves starts, in order.
pub(crate) fn dissolves(production: &Production, scene: &PlayedScene) -> impl Iterator<Item = Time> {
    let is_own = |it: &&Transition| it.kind == TransitionKind::Dissolve && it.at > Time::ZERO && it.at < scene.length;
    let opening = (before(production, scene).and_then(closing) == Some(TransitionKind::Dissolve)).then_some(Time::ZERO);
    opening.into_iter().chain(scene.transitions.iter().filter(is_own).map(|it| it.at))
}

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
