//! The comic, and the storyboard.
//!
//! Each scene has a `breakdown` into moments. The `design` gives every moment a frame on a page. Only then is each
//! `panel` shot, for the shape that it has, and given its `lettering`. No picture is drawn here: a page says what each
//! is of, so laying out a whole play is quick.

mod balloon;
mod breakdown;
mod commentary;
mod design;
mod effects;
mod geometry;
mod ink;
mod instalment;
mod lettering;
mod lozenge;
mod overhead;
mod panel;
mod paper;
mod parcel;
mod print;
mod proof;
mod sight;
mod storyboard;

use footlights_camera::{Photographer, highlights};
use footlights_library::Library;
use footlights_world::{Dice, PersonId, PlayedScene, Time, Tracks};

pub use self::breakdown::Noise;
use self::breakdown::{Moment, breakdown};
pub use self::commentary::{Commentary, Remark, Role};
use self::design::{Frame, Wish, design};
pub use self::ink::{Exposure, Ink, Page, Stroke, Words};
pub use self::instalment::{Cutting, Extract, Serial, TIER};
use self::lettering::Copy;
use self::panel::Studio;
pub use self::proof::Proof;
pub use self::sight::Head;
pub use self::storyboard::{STORYBOARD_ASPECT, storyboard};
use crate::book::{Bookmark, Paper};
use crate::fonts::Fonts;
use crate::wording::heading_of;

#[derive(Debug, Clone, Copy)]
pub struct Edition<'a> {
    pub title: Option<&'a str>,
    pub author: Option<&'a str>,
    pub paper: Paper,
}

#[derive(Debug, Clone, Default)]
pub struct Comic {
    pub pages: Vec<Page>,
    pub bookmarks: Vec<Bookmark>,
    pub proof: Proof,
}

/// A scene that has been broken down into panels.
pub struct Breakdown<'a> {
    tracks: Tracks<'a>,
    moments: Vec<Moment<'a>>,
    wishes: Vec<Wish<'a>>,
}

/// Scenes whose panels have their places, as the dummy of a book has.
pub struct Dummy<'a> {
    edition: Edition<'a>,
    fonts: &'a Fonts,
    library: &'a Library,
    /// Each with the page and the frame of each of its panels.
    scenes: Vec<(Breakdown<'a>, Vec<(usize, Frame)>)>,
    pages: usize,
}

/// The lettered panels of one scene, each with the index of its page.
pub struct Artwork {
    panels: Vec<(usize, Page)>,
    heading: String,
    proof: Proof,
}

impl<'a> Breakdown<'a> {
    /// `noises` are in order.
    pub fn new(
        scene: &'a PlayedScene,
        noises: &[Noise<'a>],
        commentary: Option<&Commentary>,
        fonts: &Fonts,
        library: &'a Library,
    ) -> Self {
        let tracks = Tracks::new(scene);
        let moments = breakdown(&tracks, &highlights(scene, library), noises, commentary, library);
        let wish = |(at, moment): (usize, &Moment<'a>)| {
            let copy = Copy::new(&moment.words, 1.0, fonts);
            let dice = Dice::new(scene.id.0).number(at as u64);
            Wish { sort: moment.sort, words: copy.area(), least_width: copy.least_width(), opens_scene: at == 0, dice }
        };
        Self { tracks, wishes: moments.iter().enumerate().map(wish).collect(), moments }
    }
}

impl<'a> Dummy<'a> {
    pub fn new(edition: Edition<'a>, scenes: Vec<Breakdown<'a>>, fonts: &'a Fonts, library: &'a Library) -> Self {
        let wishes: Vec<_> = scenes.iter().flat_map(|scene| &scene.wishes).copied().collect();
        let pages = design(&wishes, edition.body(), edition.title_height(), library);
        let mut frames =
            pages.iter().enumerate().flat_map(|(page, frames)| frames.iter().map(move |it| (page, it.clone())));
        let framed = |scene: Breakdown<'a>| {
            let own = frames.by_ref().take(scene.moments.len()).collect();
            (scene, own)
        };
        Self { edition, fonts, library, scenes: scenes.into_iter().map(framed).collect(), pages: pages.len() }
    }

    /// Shoots and letters the panels of the scene at an index. Scenes may be done in any order, or all at once.
    pub fn letter(&self, scene: usize, head: &dyn Fn(PersonId, Time) -> Option<Head>) -> Artwork {
        let (Breakdown { tracks, moments, .. }, frames) = &self.scenes[scene];
        let photographer = Photographer::new(tracks.scene(), self.library);
        let mut studio = Studio { scene, tracks, photographer, head, fonts: self.fonts };
        let mut panels = Vec::new();
        for (at, (moment, (page, frame))) in moments.iter().zip(frames).enumerate() {
            if at > 0 && frames[at - 1].0 != *page {
                studio.photographer.turn_page();
            }
            panels.push(studio.panel(moment, frame));
        }
        let mut proof = Proof::default();
        proof.read(tracks.scene(), &panels, self.fonts);
        let drawn = panels.iter().zip(frames).map(|(panel, &(number, _))| {
            let mut page = Page { size: self.edition.paper.size(), inks: Vec::new() };
            panel.draw(&mut page);
            (number, page)
        });
        Artwork { panels: drawn.collect(), heading: heading_of(tracks.scene()), proof }
    }

    /// Pastes up the artwork of every scene, which must be in order.
    pub fn finish(&self, scenes: Vec<Artwork>) -> Comic {
        let pages = (1..=self.pages).map(|number| self.edition.page(number, self.fonts));
        let mut comic = Comic { pages: pages.collect(), ..Comic::default() };
        comic.pages.iter_mut().take(1).for_each(|page| self.edition.entitle(page, self.fonts));
        for Artwork { panels, heading, proof } in scenes {
            comic.bookmarks.push(Bookmark { title: heading, page: panels[0].0, within: Vec::new() });
            panels.into_iter().for_each(|(page, panel)| comic.pages[page].inks.extend(panel.inks));
            comic.proof += proof;
        }
        comic
    }
}
