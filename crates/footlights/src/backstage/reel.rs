//! A scene that may still be being played, as one person's comic or as a live picture.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use footlights_english::Told;
use footlights_mesh::{Image, Lens};
use footlights_motion::{Player, Stock};
use footlights_page::comic::{Cutting, Extract, Page, Serial};
use footlights_page::{Fonts, veil};
use footlights_world::{Origin, PersonId, PlayedScene, Time, Tracks, to_picture};
use glam::{Vec2, Vec3};

use crate::catalogue::things::specimen;
use crate::comic::commentary::commentary;
use crate::comic::layout::{head, noises};
use crate::crew::{Easel, view_of};
use crate::{Library, Size, fonts};

/// The live camera's field of view, and the way from what it looks at to where it is.
const FIELD: f32 = 0.5;
const BACK: Vec3 = Vec3::new(0.0, 0.2, 1.0);
/// Those who are further than this many metres from whom it follows are left out of the picture.
const REACH: f32 = 7.0;
/// It goes by where people were at these times before the present, so that it eases after them.
const LAGS: [i64; 6] = [0, 250, 500, 750, 1000, 1250];

pub struct Reel(Threaded);

self_cell::self_cell!(
    struct Threaded {
        owner: Footage,
        #[not_covariant]
        dependent: Players,
    }
);

struct Footage {
    scene: PlayedScene,
    library: Library,
}

struct Players<'a> {
    player: Player<'a>,
    tracks: Tracks<'a>,
}

/// Makes the panels of one reader's comic.
pub struct Typesetter {
    pub serial: Serial,
    /// They have every letter that has been set so far.
    pub fonts: Arc<Fonts>,
    /// Those of them that the embedded fonts lack.
    borrowed: BTreeSet<char>,
}

/// Where someone's head is in a picture, in shares of its width and height from the top left corner.
#[derive(Debug, Clone, Copy)]
pub struct Halo {
    pub who: PersonId,
    /// Just above it.
    pub at: Vec2,
}

impl Reel {
    pub fn new(scene: PlayedScene, library: Library, stock: Arc<Stock>) -> Self {
        Self(Threaded::new(Footage { scene, library }, |Footage { scene, library }| Players {
            player: Player::from_stock(scene, library.entries(), stock),
            tracks: Tracks::new(scene),
        }))
    }

    pub fn scene(&self) -> &PlayedScene {
        &self.0.borrow_owner().scene
    }

    /// Draws one of its panels at `scale` pixels to the point, as things were some time `before` its moment.
    pub fn print(&self, page: &Page, scale: f32, before: Time, fonts: &Fonts, easel: &mut Option<Easel>) -> Image {
        self.0.with_dependent(|Footage { scene, library }, Players { player, .. }| {
            page.print(scale, fonts, |exposure| {
                let (size, time) = (Size::of_panel(exposure.pixels(scale).1), (exposure.time - before).max(Time::ZERO));
                easel.take_if(|easel| easel.size() != size);
                let easel = easel.get_or_insert_with(|| Easel::sharing(size));
                easel.draw(&view_of(player, &exposure.shot, time, size));
                veil(&mut easel.image, scene, exposure.time, library.entries());
                easel.image.clone()
            })
        })
    }

    /// Leaves on `easel` the view of a camera that keeps someone in the picture, or else everyone, with their company.
    pub fn follow(&self, easel: &mut Easel, time: Time, who: Option<PersonId>) -> Vec<Halo> {
        self.0.with_dependent(|Footage { scene, library }, Players { player, tracks }| {
            let (lens, aspect) = (following(tracks, time, who, easel.size().aspect()), easel.size().aspect());
            let viewing = player.viewing((time, time), easel.size().pixels(), |_| lens);
            easel.draw(&(player.scene_through(&lens, &viewing, time), lens));
            // A game that waits at its very start should not wait in the dark.
            veil(&mut easel.image, scene, time.max(Time::millis(1500)), library.entries());
            let halo = |who: PersonId| {
                let head = head(player, tracks, who, time)?;
                let seen = lens.project(head.centre + Vec3::Y * head.radius * 1.5, aspect)?;
                Some(Halo { who, at: (seen * Vec2::new(0.5, -0.5)) + 0.5 })
            };
            named(scene).filter_map(halo).collect()
        })
    }
}

impl Typesetter {
    pub fn new(observer: Option<PersonId>) -> Self {
        Self { serial: Serial::new(observer), fonts: Arc::default(), borrowed: BTreeSet::new() }
    }

    /// The panels for what starts in some `times`, with the lines that the reader `has` and what they are `told`.
    pub fn set(
        &mut self,
        reel: &Reel,
        (times, has): (&[Range<Time>], &dyn Fn(Origin) -> bool),
        told: Vec<Told>,
        opens: bool,
    ) -> Vec<Cutting> {
        let commentary = commentary(told);
        let words = reel.scene().lines.iter().filter(|line| has(line.origin)).flat_map(|line| &line.words);
        let names = reel.scene().company.iter().map(|person| person.name.as_str());
        let texts = words.map(|word| word.text.as_str()).chain(names).chain(commentary.texts());
        let lacking: Vec<_> = texts.flat_map(str::chars).filter(|&letter| !self.fonts.can_show(letter)).collect();
        if lacking.iter().any(|letter| !self.borrowed.contains(letter)) {
            self.borrowed.extend(lacking);
            self.fonts = fonts::for_texts([String::from_iter(&self.borrowed).as_str()].into_iter()).into();
        }
        reel.0.with_dependent(|Footage { scene, library }, Players { player, tracks }| {
            let (extract, library) = (Extract { has, times, opens, commentary: &commentary }, library.entries());
            let head = |who, time| head(player, tracks, who, time);
            self.serial.go_on((scene, &extract), &noises(scene, library), &head, &self.fonts, library)
        })
    }
}

/// One of the library's things, on a plain floor.
pub fn picture_of(kind: &str, library: &Library, size: Size) -> Option<Image> {
    Some(specimen(library, library.entries().thing.get(kind)?, None, 25.0, None, size))
}

fn named(scene: &PlayedScene) -> impl Iterator<Item = PersonId> {
    (0..scene.company.len()).map(PersonId).filter(|who| scene.company[who.0].group.is_none())
}

fn following(tracks: &Tracks, time: Time, who: Option<PersonId>, aspect: f32) -> Lens {
    let floor = tracks.scene().set.places[0].floor();
    let bounds = |lag: i64| {
        let spot = |who| Some(to_picture(tracks.stance(who, (time - Time::millis(lag)).max(Time::ZERO))?.at));
        let own = who.and_then(spot);
        let spots = named(tracks.scene()).filter_map(spot).filter(|it| own.is_none_or(|own| own.distance(*it) < REACH));
        let on_the_floor = |spot: Vec3| to_picture(floor.nearest(Vec2::new(spot.x, -spot.z)).extend(spot.y));
        let bounds = spots.map(on_the_floor).map(|it| (it, it)).reduce(|one, it| (one.0.min(it.0), one.1.max(it.1)));
        bounds.unwrap_or((Vec3::NEG_X * 2.0, Vec3::X * 2.0))
    };
    let (least, most) =
        LAGS.map(bounds).into_iter().fold((Vec3::ZERO, Vec3::ZERO), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    let (least, most) = (least / LAGS.len() as f32, most / LAGS.len() as f32);
    let half_height = (((most.x - least.x) / 2.0 + 0.9) / aspect).max(1.55);
    let focus = least.midpoint(most) + Vec3::Y * 1.15;
    let distance = half_height / (FIELD / 2.0).tan() + (most.z - least.z) / 2.0;
    Lens { eye: focus + BACK.normalize() * distance, focus, field: FIELD, roll: 0.0 }
}
