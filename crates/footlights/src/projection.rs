//! A stretch of the production, cut into frames, which are drawn on every core and handed over in order.

use std::ops::Range;

use footlights_export::film::Reel;
use footlights_mesh::Image;
use footlights_page::Cue;
use footlights_world::Time;

use crate::crew::{Crew, Easel};
use crate::frame::Screening;
use crate::production::Billed;
use crate::programme::Item;
use crate::{Error, FilmOptions, Production, fonts, report};

/// All that is made from the same options is made from the same projection, and so agrees to the frame.
pub(crate) struct Projection<'a> {
    pub production: &'a Production,
    pub options: &'a FilmOptions,
    pub scenes: Vec<Billed<'a>>,
    pub clock: Clock,
}

/// A finished frame, or whatever was made of it.
pub(crate) struct Shown<Made> {
    /// How many frames there have been, with this one.
    pub count: u64,
    pub opens_shot: bool,
    pub made: Made,
}

impl<'a> Projection<'a> {
    pub fn new(production: &'a Production, options: &'a FilmOptions) -> Result<Self, Error> {
        options.validate()?;
        let (scenes, passage) = production.passage(options.from, options.to)?;
        Ok(Self { production, options, scenes, clock: Clock { passage, frames_a_second: options.frames_a_second } })
    }

    pub fn reel(&self) -> Reel {
        let ((width, height), frames_a_second) = (self.options.size.pixels(), self.clock.frames_a_second);
        Reel { width, height, frames_a_second, frames: self.clock.frames(), has_sound: !self.options.voices.is_silent }
    }

    pub fn programme(&self) -> Vec<(Time, Item<'a>)> {
        self.production.programme_within(self.clock.passage.start, self.clock.passage.end)
    }

    /// The subtitles and captions that show, in the film's own time.
    pub fn cues(&self) -> Vec<Cue> {
        let shift = |cue: Cue| Cue { start: self.clock.within(cue.start), end: self.clock.within(cue.end), ..cue };
        report::cues(&self.scenes).into_iter().map(shift).filter(|cue| cue.start < cue.end).collect()
    }

    /// Has the threads that draw `make` something of each frame, which this thread is given to `take`.
    pub fn run<Made: Send>(
        &self,
        make: impl Fn(&Image) -> Made + Sync,
        mut take: impl FnMut(Shown<Made>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (clock, size) = (&self.clock, self.options.size);
        let mut crew = Crew::new(size, self.options.threads, clock.frames())?;
        let fonts = fonts::for_scenes(None, &self.scenes);
        for (opens, item) in self.programme() {
            // What is drawn tells when its shot started.
            let mut show = |draw: &(dyn Fn(&mut Easel, Time) -> Time + Sync)| {
                let mut last_cut = None;
                crew.work(
                    clock.frames_before(opens)..clock.frames_before(opens + item.length()),
                    |easel, index| (index, draw(easel, clock.time_of(index) - opens), make(&easel.image)),
                    |(index, cut, made)| {
                        take(Shown { count: index + 1, opens_shot: last_cut.replace(cut) != Some(cut), made })
                    },
                )
            };
            match &item {
                Item::Scene(scene) => {
                    let screening = Screening::new(self.production, scene, &fonts, size);
                    show(&|easel, time| {
                        screening.draw(easel, time);
                        screening.footage.shoot.shot_at(time).start
                    })
                }
                Item::Card(card) => {
                    let picture = card.picture(size.pixels(), &fonts::for_card(card));
                    show(&|easel, time| {
                        easel.image.clone_from(&picture);
                        card.fade(&mut easel.image, time);
                        Time::ZERO
                    })
                }
            }?;
        }
        Ok(())
    }
}

/// Relates the frames of a film to the time of the production.
pub(crate) struct Clock {
    pub passage: Range<Time>,
    pub frames_a_second: u32,
}

impl Clock {
    pub fn time_of(&self, frame: u64) -> Time {
        self.passage.start + Time::of_frame(frame, self.frames_a_second)
    }

    /// How many of the film's frames come before `time`.
    pub fn frames_before(&self, time: Time) -> u64 {
        let time = time.clamp(self.passage.start, self.passage.end);
        // A guess that is never too high, made exact in whole ticks.
        let guess = (f64::from(time - self.passage.start) * f64::from(self.frames_a_second)) as u64;
        (guess.saturating_sub(1)..).find(|&frame| self.time_of(frame) >= time).unwrap_or(guess)
    }

    /// In the film.
    pub fn seconds_at(&self, frame: u64) -> f32 {
        (frame as f64 / f64::from(self.frames_a_second)) as f32
    }

    pub fn frames(&self) -> u64 {
        self.frames_before(self.passage.end)
    }

    /// The nearest moment of the film to one of the production.
    pub fn within(&self, time: Time) -> Time {
        time.clamp(self.passage.start, self.passage.end) - self.passage.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_falls_in_exactly_one_scene_at_any_rate() {
        for frames_a_second in [1, 7, 24, 25, 119] {
            let clock = Clock { passage: 0.31.into()..100.0.into(), frames_a_second };
            for cut in (1..600).map(|sixths| Time::of_frame(sixths, 6)).filter(|cut| clock.passage.contains(cut)) {
                let before = clock.frames_before(cut);
                assert!(
                    clock.time_of(before - 1) < cut && cut <= clock.time_of(before),
                    "{cut:?} at {frames_a_second}"
                );
            }
        }
    }
}
