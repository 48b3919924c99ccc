//! H.264 video and AAC sound in an MP4 file, written as they arrive.

mod aac;
mod mp4;
mod text;
mod yuv;

use std::io::{self, Seek, Write};

use footlights_page::Cue;
use footlights_world::Time;
use openh264::OpenH264API;
use openh264::encoder::{
    BitRate, Complexity, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, MatrixCoefficients, QpRange,
    RateControlMode, VuiConfig,
};

pub use aac::SAMPLES_A_SECOND;
pub use yuv::Frame;

/// The longer and shorter sides of the largest picture that the encoder takes.
pub const LARGEST: (usize, usize) = (3840, 2160);

/// Fine enough for ink lines not to ring and for flat colour not to band.
const QUANTISER: u8 = 23;
/// A player can only seek to a key frame, so a long shot has several.
const SECONDS_BETWEEN_KEY_FRAMES: u32 = 5;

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
    /// How many samples of sound come before a frame.
    pub fn samples_before(&self, frame: u64) -> u64 {
        (frame * u64::from(SAMPLES_A_SECOND)).div_ceil(self.frames_a_second.into())
    }
}

/// A film that is being written. It keeps nothing of a frame but its size.
pub struct Recorder<W> {
    encoder: Encoder,
    file: mp4::Writer<W>,
    sample: Vec<u8>,
    sound: Option<aac::Stream>,
}

impl<W: Write + Seek> Recorder<W> {
    /// Starts a film, with `cues` as a text track that a player shows only when asked.
    pub fn start(out: W, reel: Reel, cues: &[Cue]) -> io::Result<Self> {
        let config = EncoderConfig::new()
            // Rate control is the only way to set the quantiser. This mode is content to have no freedom.
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(QUANTISER, QUANTISER))
            .bitrate(BitRate::from_bps(8_000_000))
            .skip_frames(false)
            .max_frame_rate(FrameRate::from_hz(reel.frames_a_second as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(SECONDS_BETWEEN_KEY_FRAMES * reel.frames_a_second))
            .complexity(Complexity::Low)
            // The cuts are known, and there is no camera noise to be told from movement.
            .scene_change_detect(false)
            .adaptive_quantization(false)
            .background_detection(false)
            .num_threads(1)
            .vui(VuiConfig::srgb().matrix_coefficients(MatrixCoefficients::Smpte170M).full_range(false));
        let encoder = Encoder::with_api_config(OpenH264API::from_source(), config).map_err(io::Error::other)?;
        let text = text::samples(cues, Time::of_frame(reel.frames, reel.frames_a_second));
        Ok(Self {
            encoder,
            file: mp4::Writer::start(out, reel, text)?,
            sample: Vec::new(),
            sound: reel.has_sound.then(Default::default),
        })
    }

    /// Adds the next frame. One that opens a shot is a key frame, which owes nothing to those before it.
    pub fn record(&mut self, frame: &Frame, opens_shot: bool) -> io::Result<()> {
        const SEQUENCE_PARAMETERS: u8 = 7;
        const PICTURE_PARAMETERS: u8 = 8;
        // The encoder cannot be told anything until it has seen a frame, and the first is a key frame anyway.
        if opens_shot && !self.sample.is_empty() {
            self.encoder.force_intra_frame();
        }
        let encoded = self.encoder.encode(frame).map_err(io::Error::other)?;
        self.sample.clear();
        for layer in (0..encoded.num_layers()).filter_map(|layer| encoded.layer(layer)) {
            for unit in (0..layer.nal_count()).filter_map(|unit| layer.nal_unit(unit)).map(without_start_code) {
                match unit.first().map(|header| header & 0x1f) {
                    Some(SEQUENCE_PARAMETERS) => unit.clone_into(&mut self.file.video.sequence_parameters),
                    Some(PICTURE_PARAMETERS) => unit.clone_into(&mut self.file.video.picture_parameters),
                    _ => {
                        self.sample.extend((unit.len() as u32).to_be_bytes());
                        self.sample.extend(unit);
                    }
                }
            }
        }
        if self.sample.is_empty() {
            return Err(io::Error::other("the video encoder dropped a frame"));
        }
        self.file.add_frame(&self.sample, encoded.frame_type() == FrameType::IDR)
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

/// The encoder opens each unit with some zeros and a one, where MP4 wants a length.
fn without_start_code(unit: &[u8]) -> &[u8] {
    unit.iter().position(|&byte| byte == 1).map_or(unit, |one| &unit[one + 1..])
}
