//! One channel of 16-bit sound. Its length is known beforehand, so it is written from end to end with no going back.

use std::io::{self, Write};

use crate::film::SAMPLES_A_SECOND;

const BYTES_A_SAMPLE: u16 = 2;
/// The format counts its bytes in 32 bits.
pub const MOST_HOURS: u32 = 12;

pub fn header(samples: u32, mut out: impl Write) -> io::Result<()> {
    const PCM: u16 = 1;
    const CHANNELS: u16 = 1;
    let bytes = samples * u32::from(BYTES_A_SAMPLE);
    let format = [
        &PCM.to_le_bytes()[..],
        &CHANNELS.to_le_bytes(),
        &SAMPLES_A_SECOND.to_le_bytes(),
        &(SAMPLES_A_SECOND * u32::from(BYTES_A_SAMPLE)).to_le_bytes(),
        &BYTES_A_SAMPLE.to_le_bytes(),
        &(8 * BYTES_A_SAMPLE).to_le_bytes(),
    ]
    .concat();
    let length = (format.len() as u32).to_le_bytes();
    let chunks = [&b"WAVEfmt "[..], &length, &format, b"data", &bytes.to_le_bytes()].concat();
    out.write_all(&[&b"RIFF"[..], &(chunks.len() as u32 + bytes).to_le_bytes(), &chunks].concat())
}

pub fn samples(samples: &[f32], mut out: impl Write) -> io::Result<()> {
    let level = |sample: &f32| ((sample * f32::from(i16::MAX)).round() as i16).to_le_bytes();
    out.write_all(&samples.iter().flat_map(level).collect::<Vec<_>>())
}
