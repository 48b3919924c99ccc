//! Contact sheets.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use footlights_camera::Shot;
use footlights_page::{Label, Sheet, Titles};
use footlights_world::{PlayedScene, Time};

use crate::crew::{Crew, Easel};
use crate::footage::Footage;
use crate::production::{Billed, time};
use crate::programme::Item;
use crate::{Error, Picture, Production, Size, fonts};

const USUAL_FRAMES: usize = 12;
const MOST_FRAMES: usize = 256;
/// Of all the frames together.
const MOST_PIXELS: usize = 7680 * 4320;

/// What contact sheet to make. The default is twelve frames, spread evenly over the whole production.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SheetOptions {
    /// Of each frame.
    pub size: Size,
    /// Where in the production to start.
    pub from: Duration,
    /// Where to end, if that is before the production does.
    pub to: Option<Duration>,
    /// Up to 256, or fewer if they are large. By default twelve, or as many as `every` and `to` ask for.
    pub frames: Option<NonZeroUsize>,
    /// Takes frames this far apart from the start on, and does not spread them.
    pub every: Option<Duration>,
    /// Frames in a row. By default the sheet is about as many across as down.
    pub columns: Option<NonZeroUsize>,
    /// How many threads draw. By default there is one for each core.
    pub threads: Option<NonZeroUsize>,
}

impl Default for SheetOptions {
    fn default() -> Self {
        Self {
            size: Size::THUMBNAIL,
            from: Duration::ZERO,
            to: None,
            frames: None,
            every: None,
            columns: None,
            threads: None,
        }
    }
}

impl Production {
    /// Frames in rows, each with its time, its shot and its words underneath.
    pub fn sheet(&self, options: &SheetOptions) -> Result<Picture, Error> {
        let frames = options.frame_count()?;
        let run_ends = options.every.map(|every| options.from.saturating_add(every.saturating_mul(frames as u32)));
        let (scenes, passage) = self.passage(options.from, options.to.or(run_ends))?;
        let times = options.times(frames, passage.clone());
        let columns = options.columns.map_or(times.len().isqrt() + 1, NonZeroUsize::get).min(times.len());
        let fonts = fonts::for_scenes(self.play.title(), &scenes);
        let mut sheet = Sheet::new(&fonts, &self.sheet_title(&scenes), times.len(), columns, options.size.pixels());
        let mut crew = Crew::new(options.size, options.threads, times.len() as u64)?;

        for (opens, item) in self.programme_within(passage.start, passage.end) {
            let closes = opens + item.length();
            let own = times.iter().copied().filter(|time| (opens..closes).contains(time));
            let scene = match item {
                _ if own.clone().next().is_none() => continue,
                Item::Scene(scene) => scene,
                Item::Card(card) => {
                    let picture = card.picture(options.size.pixels(), &fonts::for_card(&card));
                    own.for_each(|time| sheet.add(&picture, &Label { time, shot: "title".into(), cues: Vec::new() }));
                    continue;
                }
            };
            let (footage, titles) = (Footage::new(self, scene, options.size), Titles::new(scene, &fonts));
            let draw = |easel: &mut Easel, time: Time| {
                footage.draw(easel, time - opens);
                let shot = describe(footage.shoot.shot_at(time - opens), scene, scenes.len() > 1);
                (easel.image.clone(), Label { time, shot, cues: titles.cues_at(time - opens).cloned().collect() })
            };
            crew.work(own, draw, |(image, label)| {
                sheet.add(&image, &label);
                Ok(())
            })?;
        }
        Ok(Picture(sheet.finish()))
    }

    fn sheet_title(&self, scenes: &[Billed]) -> String {
        let heading = if let [(_, only)] = scenes { Some(only.heading.as_str()) } else { None };
        let parts = [self.play.title(), heading].into_iter().flatten().filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join("  ·  ")
    }
}

impl SheetOptions {
    /// The most frames that the sheet will have. A run may be cut short by the end of the production.
    fn frame_count(&self) -> Result<usize, Error> {
        if self.every.is_some_and(|every| time(every) == Time::ZERO) {
            return Err(Error::BadOption("there must be some time between frames".into()));
        }
        let asked = self
            .every
            .zip(self.to)
            .map(|(every, to)| to.saturating_sub(self.from).div_duration_f32(every).ceil() as usize);
        let frames = self.frames.map(NonZeroUsize::get).or(asked).unwrap_or(USUAL_FRAMES).max(1);
        let (width, height) = self.size.pixels();
        let most = MOST_FRAMES.min(MOST_PIXELS / (width * height));
        if frames > most {
            return Err(Error::BadOption(format!("a sheet holds up to {most} frames of {}, not {frames}", self.size)));
        }
        Ok(frames)
    }

    /// In order, and never empty.
    fn times(&self, frames: usize, passage: Range<Time>) -> Vec<Time> {
        let (start, seconds) = (f64::from(passage.start), f64::from(passage.end - passage.start));
        let offset = |frame: f64| match self.every {
            Some(every) => frame * every.as_secs_f64(),
            None => (frame + 0.5) * seconds / frames as f64,
        };
        let times = (0..frames).map(|frame| Time::from(start + offset(frame as f64)));
        let times: Vec<Time> = times.filter(|time| passage.contains(time)).collect();
        if times.is_empty() { vec![passage.start] } else { times }
    }
}

fn describe(shot: &Shot, scene: &PlayedScene, with_scene: bool) -> String {
    let names: Vec<&str> = shot.names(scene).collect();
    let file = shot.picture.as_deref().and_then(|file| Path::new(file).file_name()?.to_str());
    let (size, of) = file.map_or((shot.size.as_str(), names.join(", ")), |file| ("picture", file.to_owned()));
    let parts = [with_scene.then(|| format!("scene {}", scene.number)), Some(size.to_owned()), Some(of)];
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
