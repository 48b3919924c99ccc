//! The film: frames drawn on every core, and encoded in order as they come, with their sound.

use std::io::{BufWriter, Seek, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::mpsc::sync_channel;
use std::thread;
use std::time::Duration;

use footlights_export::film::Recorder;
use footlights_export::png;

use crate::projection::{Projection, Shown};
use crate::soundtrack::Soundtrack;
use crate::takes::{Encoded, Takes};
use crate::{Error, Production, Size, Voices};

/// How far the sound may get ahead of the pictures.
const SECONDS_AHEAD: usize = 30;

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
    /// The same for the pictures, shot by shot. After a change, only the shots that look different are drawn again.
    pub shot_cache: Option<PathBuf>,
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
    /// The frames that have come from the cache.
    pub frames_reused: u64,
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
            shot_cache: None,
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
        let mut now = Progress::new(0, reel.frames, None);
        now.tell(&mut progress)?;
        thread::scope(|scope| {
            // The sound is made on a thread of its own, so that the pictures seldom wait for a long speech.
            let (sender, sounds) = sync_channel(SECONDS_AHEAD * reel.frames_a_second as usize);
            if reel.has_sound {
                let mut sound = Soundtrack::new(&projection);
                let next = move |done| sound.until(reel.samples_before(done)).map(|samples| (samples, sound.tally()));
                let mut all = (1..=reel.frames).map(next);
                thread::Builder::new().spawn_scoped(scope, move || all.try_for_each(|it| sender.send(it).ok()))?;
            } else {
                drop(sender);
            }
            let mut record = |Encoded { unit, is_reused }: Encoded| {
                recorder.record(unit)?;
                if let Some((samples, tally)) = sounds.recv().ok().transpose()? {
                    recorder.hear(&samples)?;
                    (now.lines_spoken, now.lines_reused) = tally;
                }
                (now.done, now.frames_reused) = (now.done + 1, now.frames_reused + u64::from(is_reused));
                now.tell(&mut progress)
            };
            let takes = Takes::new(&projection);
            projection.each_stretch(|crew, stretch| takes.make(crew, stretch, &mut record))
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
        Self { done, frames, lines_spoken, lines_reused, frames_reused: 0 }
    }

    pub(crate) fn tell(self, listener: impl FnOnce(Self) -> ControlFlow<()>) -> Result<(), Error> {
        listener(self).continue_value().ok_or(Error::Stopped)
    }
}

impl FilmOptions {
    const FASTEST: u32 = 120;
    const LARGEST: (usize, usize) = (3840, 2160);

    /// For a quick look: 640 by 360 at 12 frames a second, which takes a fraction of the time.
    pub fn draft() -> Self {
        Self { size: Size::DRAFT, frames_a_second: 12, ..Self::default() }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        let ((width, height), (long, short)) = (self.size.pixels(), Self::LARGEST);
        let fault = if width % 2 == 1 || height % 2 == 1 {
            format!("a film's width and height must be even, such as {}x{}", width / 2 * 2, height / 2 * 2)
        } else if width.max(height) > long || width.min(height) > short {
            format!("a film may be up to {long}x{short}, the most that players take")
        } else if !(1..=Self::FASTEST).contains(&self.frames_a_second) {
            format!("a film may have from 1 to {} frames a second", Self::FASTEST)
        } else {
            return Ok(());
        };
        Err(Error::BadOption(fault))
    }
}
