//! A stretch of the production, cut into frames, which are drawn on every core and handed over in order.

use std::iter::once;
use std::ops::Range;

use footlights_export::film::Reel;
use footlights_mesh::Image;
use footlights_page::{Cue, TitleCard};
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
        self.each_stretch(|crew, stretch| {
            let shots = stretch.shots();
            let opens_shot = |frame| shots.binary_search_by_key(&frame, |shot| shot.start).is_ok();
            crew.work(
                shots.iter().cloned().flatten(),
                |easel, frame| {
                    stretch.draw(easel, frame, false);
                    Shown { count: frame + 1, opens_shot: opens_shot(frame), made: make(&easel.image) }
                },
                &mut take,
            )
        })
    }

    /// Gives `each` the scenes and cards in order, with a crew to draw them.
    pub fn each_stretch(&self, mut each: impl FnMut(&mut Crew, &Stretch) -> Result<(), Error>) -> Result<(), Error> {
        let (clock, size) = (&self.clock, self.options.size);
        let mut crew = Crew::new(size, self.options.threads, clock.frames())?;
        let fonts = fonts::for_scenes(None, &self.scenes);
        self.programme().iter().try_for_each(|(opens, item)| {
            let subject = match item {
                Item::Scene(scene) => Subject::Scene(Box::new(Screening::new(self.production, scene, &fonts, size))),
                Item::Card(card) => Subject::Card(card, card.picture(size.pixels(), &fonts::for_card(card))),
            };
            each(&mut crew, &Stretch { clock, opens: *opens, closes: *opens + item.length(), subject })
        })
    }
}

/// A scene or a card, ready to be drawn by the numbers of the film's frames.
pub(crate) struct Stretch<'a> {
    clock: &'a Clock,
    opens: Time,
    closes: Time,
    subject: Subject<'a>,
}

enum Subject<'a> {
    Scene(Box<Screening<'a>>),
    Card(&'a TitleCard, Image),
}

impl Stretch<'_> {
    /// The frames of each shot that has any.
    pub fn shots(&self) -> Vec<Range<u64>> {
        let shots =
            if let Subject::Scene(screening) = &self.subject { &screening.footage.shoot.shots()[1..] } else { &[] };
        let cuts = shots.iter().map(|shot| self.closes.min(self.opens + shot.start));
        let ends: Vec<_> =
            once(self.opens).chain(cuts).chain([self.closes]).map(|it| self.clock.frames_before(it)).collect();
        ends.windows(2).map(|ends| ends[0]..ends[1]).filter(|frames| !frames.is_empty()).collect()
    }

    /// Leaves a frame on `easel`, and gives its fingerprint if that is wanted and it has one.
    pub fn draw(&self, easel: &mut Easel, frame: u64, wants_fingerprint: bool) -> Option<u128> {
        let time = self.clock.time_of(frame) - self.opens;
        match &self.subject {
            Subject::Scene(screening) => {
                let exposure = screening.footage.expose(time);
                screening.draw(easel, &exposure);
                wants_fingerprint.then(|| screening.fingerprint(&exposure))?
            }
            Subject::Card(card, picture) => {
                easel.image.clone_from(picture);
                card.fade(&mut easel.image, time);
                None
            }
        }
    }

    pub fn fingerprint(&self, frame: u64) -> Option<u128> {
        let Subject::Scene(screening) = &self.subject else { return None };
        screening.fingerprint(&screening.footage.expose(self.clock.time_of(frame) - self.opens))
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
