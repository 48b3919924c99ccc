//! Keeps speech from one run to the next.

use std::fmt::Debug;
use std::path::Path;

use footlights_voice::Clip;
use xxhash_rust::xxh3::xxh3_128;

/// To be raised whenever the same utterance comes to sound different within one version of Footlights.
const EDITION: u32 = 1;

pub(super) struct Cache(crate::cache::Cache);

/// A name for the sound that is made from `recipe`.
pub(super) fn key(recipe: &impl Debug) -> String {
    format!("{:032x}", xxh3_128(format!("{} {EDITION} {recipe:?}", env!("CARGO_PKG_VERSION")).as_bytes()))
}

impl Cache {
    pub fn open(folder: &Path) -> Self {
        Self(crate::cache::Cache::open(folder, "speech"))
    }

    pub fn get(&self, key: &str) -> Option<Clip> {
        decode(&self.0.get(key)?)
    }

    pub fn put(&self, key: &str, stored: &[u8]) {
        self.0.put(key, stored);
    }
}

/// The rate, and samples of sixteen bits.
pub(super) fn encode(clip: &Clip) -> Vec<u8> {
    let samples = clip.samples.iter().flat_map(|sample| ((sample * 32767.0).round() as i16).to_le_bytes());
    clip.rate.to_le_bytes().into_iter().chain(samples).collect()
}

pub(super) fn decode(stored: &[u8]) -> Option<Clip> {
    let (rate, samples) = stored.split_first_chunk()?;
    let samples = samples.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32767.0);
    Some(Clip { rate: u32::from_le_bytes(*rate), samples: samples.collect() })
}
