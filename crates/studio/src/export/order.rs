//! What the user asks for, and that once it has been checked and its file has been named.

use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use footlights::backstage::{Backstage, SoundPlan};
use footlights::{FilmOptions, Paper};
use footlights_world::Time;
use serde::Deserialize;
use ts_rs::TS;

use super::catalogue::{Format, Setting, Ware};
use crate::draft::Draft;
use crate::project::Papers;
use crate::{Refusal, cores};

/// What is left out is as usual, and what its format does not take is ignored.
#[derive(Debug, Clone, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ExportOrder {
    /// The name of one in the catalogue.
    pub format: String,
    /// With none, it is of the whole play.
    pub scene: Option<usize>,
    /// Seconds into that scene: the moment of a still, or where a stretch starts.
    pub from: Option<f64>,
    pub to: Option<f64>,
    pub role: Option<String>,
    /// Such as `1280x720`.
    pub size: Option<String>,
    /// Such as `4:3`.
    pub shape: Option<String>,
    /// Frames a second.
    pub rate: Option<u32>,
    /// The frames on a sheet.
    pub count: Option<usize>,
    pub style: Option<String>,
    pub is_letter: Option<bool>,
    /// Pixels to the inch.
    pub resolution: Option<u32>,
    pub has_cards: Option<bool>,
    /// It has no words on it.
    pub is_clean: Option<bool>,
    pub is_silent: Option<bool>,
}

pub struct Docket {
    pub ware: &'static Ware,
    pub format: &'static Format,
    /// With only the settings that apply.
    pub order: ExportOrder,
    /// That of its scene, as the play numbers them.
    pub scene_number: Option<usize>,
    pub film: FilmOptions,
    pub sound: SoundPlan,
    /// The name of its file, and that of the film of the same part of the play.
    pub file: String,
    pub film_file: String,
}

impl Docket {
    pub fn new(order: ExportOrder, draft: &Draft, sound: &SoundPlan) -> Result<Self, Refusal> {
        let (ware, format) = Format::named(&order.format)?;
        let takes = |setting| format.making.settings().contains(&setting);
        let mut order = order.narrowed(takes);
        if takes(Setting::Role) && order.role.is_none() {
            return Err(Refusal::new("sides are for one role").with_hint("choose whose they are"));
        }
        let mut scene_number = None;
        if let Some(scene) = order.scene.map(|index| draft.scene(index)).transpose()? {
            // The playhead may rest at the very end, where there is no frame.
            let last = f64::from(scene.length - Time::millis(20)).max(0.0);
            order.from = order.from.map(|from| (from.clamp(0.0, last) * 1000.0).round() / 1000.0);
            order.to = order.to.map(|to| (to.clamp(0.0, scene.length.into()) * 1000.0).round() / 1000.0);
            scene_number = Some(scene.number);
        }
        if let Some(style) = order.style.as_ref().filter(|it| !draft.production.entries().style.contains_key(*it)) {
            return Err(Refusal::new(format!("the library has no style called {style}")));
        }
        let part = part_name(&draft.papers, scene_number, &order);
        let role = order.role.as_ref().map_or(String::new(), |role| format!("{}-", slug(&role.to_lowercase())));
        Ok(Self {
            film: order.film(format.making.usual_film())?,
            // Nothing is downloaded unless that is what the user asks for.
            sound: SoundPlan { is_silent: sound.is_silent || order.is_silent == Some(true), ..sound.offline() },
            file: format!("{part}-{role}{}", format.name),
            film_file: format!("{part}-film.mp4"),
            ware,
            format,
            order,
            scene_number,
        })
    }

    pub fn paper(&self) -> Paper {
        if self.order.is_letter == Some(true) { Paper::Letter } else { Paper::A4 }
    }
}

impl ExportOrder {
    fn narrowed(self, takes: impl Fn(Setting) -> bool) -> Self {
        let is_moment = takes(Setting::Moment);
        let scene = if is_moment { self.scene.or(Some(0)) } else { self.scene.filter(|_| takes(Setting::Scene)) };
        let is_stretch = scene.is_some() && takes(Setting::Stretch);
        Self {
            format: self.format,
            scene,
            from: if is_moment { self.from.or(Some(0.0)) } else { self.from.filter(|_| is_stretch) },
            to: self.to.filter(|_| is_stretch),
            role: self.role.filter(|_| takes(Setting::Role) || takes(Setting::Observer)),
            size: self.size.filter(|_| takes(Setting::Size)),
            shape: self.shape.filter(|_| takes(Setting::Shape)),
            rate: self.rate.filter(|_| takes(Setting::Rate)),
            count: self.count.filter(|_| takes(Setting::Count)),
            style: self.style.filter(|_| takes(Setting::Style)),
            is_letter: self.is_letter.filter(|_| takes(Setting::Paper)),
            resolution: self.resolution.filter(|_| takes(Setting::Resolution)),
            // Cards would move the times within a scene.
            has_cards: self.has_cards.filter(|_| takes(Setting::Cards) && scene.is_none()),
            is_clean: self.is_clean.filter(|_| takes(Setting::Clean)),
            is_silent: self.is_silent.filter(|_| takes(Setting::Silent)),
        }
    }

    fn film(&self, mut film: FilmOptions) -> Result<FilmOptions, footlights::Error> {
        let size = self.size.as_deref().map_or(Ok(film.size), str::parse)?;
        film.size = self.shape.as_deref().map_or(Ok(size), |shape| size.with_aspect(shape.parse()?))?;
        film.frames_a_second = self.rate.unwrap_or(film.frames_a_second);
        (film.from, film.to) =
            (Duration::from_secs_f64(self.from.unwrap_or(0.0)), self.to.map(Duration::from_secs_f64));
        // One core is left for the page.
        film.threads = NonZeroUsize::new((cores() - 1).clamp(1, 8));
        Ok(film)
    }
}

/// Such as `play`, `play-scene-2` or `play-scene-2-4.5s-9s`.
fn part_name(papers: &Papers, scene_number: Option<usize>, order: &ExportOrder) -> String {
    let own = Path::new(&papers.name).file_stem().or(papers.folder.file_name()).unwrap_or_default();
    let times = order.from.into_iter().chain(order.to).map(|time| format!("{}s", (time * 100.0).round() / 100.0));
    let parts = [slug(&own.to_string_lossy())].into_iter().chain(scene_number.map(|it| format!("scene-{it}")));
    parts.chain(times).collect::<Vec<_>>().join("-")
}

/// Words as a part of a name that any disk and any shell will take.
fn slug(words: &str) -> String {
    const MOST_BYTES: usize = 80;
    let words: Vec<_> =
        words.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|it| !it.is_empty()).collect();
    let slug = if words.is_empty() { "untitled".to_owned() } else { words.join("-") };
    slug[..slug.floor_char_boundary(MOST_BYTES)].to_owned()
}
