//! The film: frames drawn on every core, and encoded in order as they come, with their sound.

use std::io::{BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use footlights_export::film::{Frame, LARGEST, Recorder};
use footlights_export::png;

use crate::projection::{Projection, Shown};
use crate::soundtrack::Soundtrack;
use crate::{Error, Production, Size, Voices};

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
        let projection = Projection::new(self, options)?;
        let reel = projection.reel();
        let mut recorder = Recorder::start(BufWriter::new(out), reel, &projection.cues())?;
        let mut sound = reel.has_sound.then(|| Soundtrack::new(&projection));
        Progress::new(0, reel.frames, None).tell(&mut progress)?;
        projection.run(Frame::of, |Shown { count, opens_shot, made }| {
            recorder.record(&made, opens_shot)?;
            if let Some(sound) = &mut sound {
                recorder.hear(&sound.until(reel.samples_before(count))?)?;
            }
            Progress::new(count, reel.frames, sound.as_ref()).tell(&mut progress)
        })?;
        Ok(recorder.finish()?)
    }

    /// Gives `each` the frames of the film in order, as the bytes of PNG files. It may stop the work.
    pub fn frames(
        &self,
        options: &FilmOptions,
        mut each: impl FnMut(&[u8], Progress) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let projection = Projection::new(self, options)?;
        let frames = projection.clock.frames();
        projection.run(png, |Shown { count, made, .. }| Progress::new(count, frames, None).tell(|it| each(&made, it)))
    }
}

impl Progress {
    pub(crate) fn new(done: u64, frames: u64, sound: Option<&Soundtrack>) -> Self {
        let (lines_spoken, lines_reused) = sound.map_or((0, 0), Soundtrack::tally);
        Self { done, frames, lines_spoken, lines_reused }
    }

    pub(crate) fn tell(self, listener: impl FnOnce(Self) -> ControlFlow<()>) -> Result<(), Error> {
        listener(self).continue_value().ok_or(Error::Stopped)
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
