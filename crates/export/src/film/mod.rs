//! H.264 video and AAC sound in an MP4 file, written as they arrive.

mod aac;
mod mp4;
mod text;

use std::io::{self, Seek, Write};

use footlights_page::Cue;
use footlights_video::{Format, is_key_frame};
use footlights_world::Time;

pub use aac::SAMPLES_A_SECOND;

/// What must be known of a film before its first frame.
#[derive(Debug, Clone, Copy)]
pub struct Reel {
    /// Even numbers of pixels.
    pub width: usize,
    pub height: usize,
    pub frames_a_second: u32,
    pub frames: u64,
    pub has_sound: bool,
}

impl Reel {
    pub fn format(&self) -> Format {
        Format { width: self.width, height: self.height, frames_a_second: self.frames_a_second }
    }

    /// How many samples of sound come before a frame.
    pub fn samples_before(&self, frame: u64) -> u64 {
        (frame * u64::from(SAMPLES_A_SECOND)).div_ceil(self.frames_a_second.into())
    }
}

/// A film that is being written. It keeps nothing of a frame but its size.
pub struct Recorder<W> {
    file: mp4::Writer<W>,
    sound: Option<aac::Stream>,
}

impl<W: Write + Seek> Recorder<W> {
    /// Starts a film, with `cues` as a text track that a player shows only when asked.
    pub fn start(out: W, reel: Reel, cues: &[Cue]) -> io::Result<Self> {
        let text = text::samples(cues, Time::of_frame(reel.frames, reel.frames_a_second));
        Ok(Self { file: mp4::Writer::start(out, reel, text)?, sound: reel.has_sound.then(Default::default) })
    }

    /// Adds the next frame, as it was encoded in the reel's format.
    pub fn record(&mut self, unit: &[u8]) -> io::Result<()> {
        self.file.add_frame(&[&(unit.len() as u32).to_be_bytes(), unit].concat(), is_key_frame(unit))
    }

    /// Adds the next samples of one channel. By the end there must have been as many as come before the frame after the last.
    pub fn hear(&mut self, samples: &[f32]) -> io::Result<()> {
        let Some(sound) = &mut self.sound else { return Ok(()) };
        sound.push(samples);
        while self.file.is_between_chunks()
            && let Some(packets) = sound.next_run()?
        {
            self.file.add_sound(&packets)?;
        }
        Ok(())
    }

    /// Writes the index, without which the file cannot be played.
    pub fn finish(mut self) -> io::Result<()> {
        if let Some(sound) = &mut self.sound {
            self.file.add_sound(&sound.last_run()?)?;
        }
        self.file.finish()
    }
}
