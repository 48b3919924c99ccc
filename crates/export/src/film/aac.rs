//! AAC sound, encoded as it arrives.
//!
//! The encoder takes only a whole stream, so it is given a few seconds at a time, with some of what comes before and
//! after. A packet owes nothing to those before it but the shape of its window, so two runs can be joined at any packet
//! for which they have chosen the same shape.

use std::io;

use rusty_aac::{AacEncoder, AacEncoderConfig};

pub const SAMPLES_A_SECOND: u32 = 48_000;
/// With fewer, this encoder blurs knocks and adds noise to speech.
pub(super) const BITS_A_SECOND: u32 = 160_000;
/// The samples in a packet. The sound comes out of a decoder one packet late.
pub(super) const PACKET: usize = 1024;
/// The packets in each run but the last.
pub(super) const RUN: usize = 128;
/// The packets that the encoder is given before a run, and after it.
const CONTEXT: usize = 8;
/// How many of those after it are good enough to be joined at.
const SPARE: usize = 5;

#[derive(Default)]
pub(super) struct Stream {
    /// What has not been encoded, after `history` packets' worth that has.
    samples: Vec<f32>,
    history: usize,
    /// How the last run would have gone on.
    spare: Vec<Vec<u8>>,
}

impl Stream {
    pub fn push(&mut self, samples: &[f32]) {
        self.samples.extend_from_slice(samples);
    }

    /// The next run of packets, once there is sound enough for it.
    pub fn next_run(&mut self) -> io::Result<Option<Vec<Vec<u8>>>> {
        let needed = (self.history + RUN + CONTEXT) * PACKET;
        if self.samples.len() < needed {
            return Ok(None);
        }
        let mut packets = self.encode(needed)?;
        self.spare = packets.drain(RUN..).take(SPARE).collect();
        self.samples.drain(..(self.history + RUN - CONTEXT) * PACKET);
        self.history = CONTEXT;
        Ok(Some(packets))
    }

    /// All the packets that are left.
    pub fn last_run(&mut self) -> io::Result<Vec<Vec<u8>>> {
        self.encode(self.samples.len())
    }

    fn encode(&mut self, samples: usize) -> io::Result<Vec<Vec<u8>>> {
        let mut encoder = AacEncoder::new(AacEncoderConfig { bitrate_bps: BITS_A_SECOND, ..Default::default() });
        encoder.push_pcm(&self.samples[..samples], 1, SAMPLES_A_SECOND).map_err(io::Error::other)?;
        encoder.finish();
        let packets = std::iter::from_fn(|| encoder.next_packet().ok()).skip(self.history);
        let mut packets: Vec<_> = packets.map(|packet| packet.data).collect();
        for (new, old) in packets.iter_mut().zip(self.spare.drain(..)) {
            if window_of(new) == window_of(&old) {
                break;
            }
            *new = old;
        }
        Ok(packets)
    }
}

/// The `window_sequence` of a packet of one channel, which comes after sixteen bits of other things.
fn window_of(packet: &[u8]) -> Option<u8> {
    packet.get(2).map(|byte| byte >> 6)
}
