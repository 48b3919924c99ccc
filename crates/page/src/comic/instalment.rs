//! A comic that is published while its story is played, a few panels at a time.
//!
//! Nobody knows what is to come, so pages cannot be designed. Each panel takes some of a tier's six units as it arrives.

use std::ops::Range;

use footlights_camera::{Photographer, Shot, highlights};
use footlights_library::Library;
use footlights_world::{Origin, PersonId, PlayedScene, Time, Tracks};
use glam::Vec2;

use super::breakdown::{Moment, Noise, breakdown_of};
use super::commentary::Commentary;
use super::design::Frame;
use super::ink::Page;
use super::lettering::Copy;
use super::panel::Studio;
use super::sight::Head;
use crate::drawing::Rect;
use crate::fonts::Fonts;

/// The units in a tier.
pub const TIER: u8 = 6;
/// In points. Half a tier is as 4 to 3.
const UNIT: Vec2 = Vec2::new(250.0 / 3.0, 187.5);
/// Round a panel's border: half a gutter.
const MARGIN: f32 = 3.0;
/// The most of a panel that its balloons should take.
const WORDIEST: f32 = 0.36;
/// How many pictures are kept in mind, so as not to be repeated.
const RECALLED: usize = 3;

/// The part of a scene that one instalment is of.
pub struct Extract<'e> {
    /// Whether the reader is given the words that come from there.
    pub has: &'e dyn Fn(Origin) -> bool,
    /// What starts in any of these is shown. They are in order.
    pub times: &'e [Range<Time>],
    /// The reader has just come to the scene.
    pub opens: bool,
    pub commentary: &'e Commentary,
}

/// What is carried from one instalment to the next.
#[derive(Debug, Default)]
pub struct Serial {
    /// Whose view of things it takes.
    observer: Option<PersonId>,
    /// The units of the last tier that have been taken.
    taken: u8,
    shots: Vec<Shot>,
}

/// One panel, on a page of its own size.
#[derive(Debug, Clone)]
pub struct Cutting {
    pub page: Page,
    pub units: u8,
    /// When what it shows begins.
    pub start: Time,
    /// What is lettered in it, or else whom it shows, for a reader who cannot see it.
    pub text: String,
}

impl Serial {
    pub fn new(observer: Option<PersonId>) -> Self {
        Self { observer, ..Self::default() }
    }

    /// Notes that something else has taken a whole tier.
    pub fn break_tier(&mut self) {
        self.taken = 0;
    }

    pub fn go_on(
        &mut self,
        (scene, extract): (&PlayedScene, &Extract),
        noises: &[Noise],
        head: &dyn Fn(PersonId, Time) -> Option<Head>,
        fonts: &Fonts,
        library: &Library,
    ) -> Vec<Cutting> {
        let tracks = Tracks::new(scene);
        let moments = breakdown_of(extract, &tracks, &highlights(scene, library), noises, library);
        let mut photographer = Photographer::new(scene, library);
        if extract.opens {
            self.shots.clear();
        }
        self.observer.into_iter().for_each(|observer| photographer.side_with(observer));
        self.shots.iter().for_each(|shot| photographer.follow(shot));
        let mut studio = Studio { scene: 0, tracks: &tracks, photographer, head, fonts };
        let mut cuttings = Vec::new();
        for moment in &moments {
            let Some((units, size)) = self.make_room_for(moment, fonts) else { continue };
            let border = Rect { min: Vec2::splat(MARGIN), max: size - MARGIN }.corners();
            let mut page = Page { size, inks: Vec::new() };
            studio.panel(moment, &Frame { border, room: border, is_inset: false }).draw(&mut page);
            self.shots.extend(page.exposures().map(|exposure| exposure.shot.clone()));
            cuttings.push(Cutting { page, units, start: moment.start, text: text_of(moment, scene) });
        }
        self.shots.drain(..self.shots.len().saturating_sub(RECALLED));
        cuttings
    }

    /// A strip of eyes is left out, unless a tier is free for it.
    fn make_room_for(&mut self, moment: &Moment, fonts: &Fonts) -> Option<(u8, Vec2)> {
        let (copy, left) = (Copy::new(&moment.words, 1.0, fonts), TIER - self.taken);
        let size = |units: u8| UNIT * Vec2::new(units.into(), 1.0);
        if moment.sort.aspect > 4.0 && moment.words.is_empty() {
            return (left == TIER).then(|| (TIER, size(TIER) * Vec2::new(1.0, 0.45)));
        }
        let holds_the_words = |units: &u8| {
            copy.area() <= size(*units).element_product() * WORDIEST && copy.least_width() < size(*units).x * 0.8
        };
        let misfit = |units: u8| {
            let gap = if units <= left { left - units } else { left };
            let leaves_a_hole = gap == 1 || (units > left && gap > 0);
            (size(units).x / UNIT.y / moment.sort.aspect / 1.2).ln().abs() + f32::from(leaves_a_hole) * 0.8
        };
        let roomy = [2, 3, 4, TIER].into_iter().filter(holds_the_words);
        let units = roomy.min_by(|&one, &other| misfit(one).total_cmp(&misfit(other))).unwrap_or(TIER);
        self.taken = (if units <= left { self.taken + units } else { units }) % TIER;
        Some((units, size(units)))
    }
}

fn text_of(moment: &Moment, scene: &PlayedScene) -> String {
    let name = |who: PersonId| scene.company[who.0].name.as_str();
    let words = moment.words.iter().map(|parcel| match parcel.line.and_then(|line| line.speakers.first()) {
        Some(&speaker) => format!("{}: {}", name(speaker), parcel.text),
        None => parcel.text.clone(),
    });
    match moment.words.is_empty() {
        true => moment.people().map(name).collect::<Vec<_>>().join(" and "),
        false => words.collect::<Vec<_>>().join("\n"),
    }
}
