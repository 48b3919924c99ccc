//! The film: frames drawn on every core, and encoded in order as they come, with their sound.

use std::io::{BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::time::Duration;

use footlights_export::film::{Frame, LARGEST, Recorder, Reel};
use footlights_page::Cue;
use footlights_world::Time;

use crate::crew::{Crew, Easel};
use crate::frame::Screening;
use crate::production::Billed;
use crate::soundtrack::Soundtrack;
use crate::{Error, Production, Size, Voices, fonts, report};

/// What film to make. The default is all of it, at 1280 by 720 and 24 frames a second, in the embedded voice.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FilmOptions {
    /// Even numbers of pixels, up to 3840 by 2160 either way up.
    pub size: Size,
    /// From 1 to 120.
    pub frames_a_second: u32,
    /// Where in the production to start.
    pub from: Duration,
    /// Where to end, if that is before the production does.
    pub to: Option<Duration>,
    /// How many threads draw. By default there is one for each core, as far as 500 MB of memory allows.
    pub threads: Option<NonZeroUsize>,
    /// Who speaks the lines.
    pub voices: Voices,
    /// A folder in which speech is kept for the next film. It saves time, and changes nothing.
    pub speech_cache: Option<PathBuf>,
}

/// How far a film has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The frames that have been written.
    pub done: u64,
    /// The frames in the whole film.
    pub frames: u64,
    /// The lines that have been synthesised so far.
    pub lines_spoken: u64,
    /// The lines that have come from the cache instead.
    pub lines_reused: u64,
}

impl Default for FilmOptions {
    fn default() -> Self {
        Self {
            size: Size::default(),
            frames_a_second: 24,
            from: Duration::ZERO,
            to: None,
            threads: None,
            voices: Voices::default(),
            speech_cache: None,
        }
    }
}

impl Production {
    /// Writes an H.264 MP4 with AAC sound and subtitles to `out`, which must be empty and needs no buffer of its own.
    ///
    /// `progress` is told before the first frame and after each, and may stop the work. After any error, what has been
    /// written cannot be played.
    pub fn film(
        &self,
        options: &FilmOptions,
        out: impl Write + Seek,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        options.validate()?;
        let (scenes, passage) = self.passage(options.from, options.to)?;
        let clock = Clock { passage, frames_a_second: options.frames_a_second };
        let frames = clock.frames_before(clock.passage.end);
        let (width, height) = options.size.pixels();
        let reel = Reel {
            width,
            height,
            frames_a_second: options.frames_a_second,
            frames,
            has_sound: !options.voices.is_silent,
        };
        let mut crew = Crew::new(options.size, options.threads, frames)?;
        let mut recorder = Recorder::start(BufWriter::new(out), reel, &clock.cues(&scenes))?;
        let fonts = fonts::for_scenes(None, &scenes);
        let mut sound = reel.has_sound.then(|| Soundtrack::new(clock.passage.clone(), options, self.library()));
        let mut tell = |done, sound: &Option<Soundtrack>| {
            let (lines_spoken, lines_reused) = sound.as_ref().map_or((0, 0), Soundtrack::tally);
            progress(Progress { done, frames, lines_spoken, lines_reused }).continue_value().ok_or(Error::Stopped)
        };
        tell(0, &sound)?;

        for &(opens, scene) in &scenes {
            let screening = Screening::new(self, scene, &fonts, options.size);
            let draw = |easel: &mut Easel, index: u64| {
                let time = clock.time_of(index) - opens;
                screening.draw(easel, time);
                (index, screening.shoot.shot_at(time).start, Frame::of(&easel.image))
            };
            sound.iter_mut().for_each(|sound| sound.cue(opens, scene, screening.shoot.player.footsteps()));
            let mut last_cut = None;
            crew.work(
                clock.frames_before(opens)..clock.frames_before(opens + scene.length),
                draw,
                |(index, cut, frame)| {
                    recorder.record(&frame, last_cut.replace(cut) != Some(cut))?;
                    if let Some(sound) = &mut sound {
                        // The sound keeps a frame behind until the end, since the next scene may open within this one.
                        let heard = if index + 1 == frames { frames } else { index };
                        recorder.hear(&sound.until(reel.samples_before(heard))?)?;
                    }
                    tell(index + 1, &sound)
                },
            )?;
        }
        Ok(recorder.finish()?)
    }
}

impl FilmOptions {
    const FASTEST: u32 = 120;

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let ((width, height), (long, short)) = (self.size.pixels(), LARGEST);
        let fault = if width % 2 == 1 || height % 2 == 1 {
            format!("a film's width and height must be even, such as {}x{}", width / 2 * 2, height / 2 * 2)
        } else if width.max(height) > long || width.min(height) > short {
            format!("a film may be up to {long}x{short}, the most that its encoder takes")
        } else if !(1..=Self::FASTEST).contains(&self.frames_a_second) {
            format!("a film may have from 1 to {} frames a second", Self::FASTEST)
        } else {
            return Ok(());
        };
        Err(Error::BadOption(fault))
    }
}

/// Relates the frames of a film to the time of the production.
struct Clock {
    passage: Range<Time>,
    frames_a_second: u32,
}

impl Clock {
    fn time_of(&self, frame: u64) -> Time {
        self.passage.start + Time::of_frame(frame, self.frames_a_second)
    }

    /// How many of the film's frames come before `time`.
    fn frames_before(&self, time: Time) -> u64 {
        let time = time.clamp(self.passage.start, self.passage.end);
        // A guess that is never too high, made exact in whole ticks.
        let guess = (f64::from(time - self.passage.start) * f64::from(self.frames_a_second)) as u64;
        (guess.saturating_sub(1)..).find(|&frame| self.time_of(frame) >= time).unwrap_or(guess)
    }

    /// The cues that show in the film, in its own time.
    fn cues(&self, scenes: &[Billed]) -> Vec<Cue> {
        let within = |time: Time| time.clamp(self.passage.start, self.passage.end) - self.passage.start;
        let cues =
            report::cues(scenes).into_iter().map(|cue| Cue { start: within(cue.start), end: within(cue.end), ..cue });
        cues.filter(|cue| cue.start < cue.end).collect()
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
