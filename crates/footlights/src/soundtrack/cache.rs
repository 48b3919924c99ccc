//! Keeps speech from one run to the next, in a file for each utterance.
//!
//! A cache only saves time, so one that cannot be read or written is no error.

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use footlights_voice::Clip;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::files;

const EXTENSION: &str = "speech";
/// About twelve hours.
const MOST_BYTES: u64 = 2 << 30;
/// To be raised whenever the same utterance comes to sound different within one version of Footlights.
const EDITION: u32 = 1;

pub(super) struct Cache(PathBuf);

/// A name for the sound that is made from `recipe`.
pub(super) fn key(recipe: &impl Debug) -> String {
    format!("{:032x}", xxh3_128(format!("{} {EDITION} {recipe:?}", env!("CARGO_PKG_VERSION")).as_bytes()))
}

impl Cache {
    /// Makes the folder, or throws out the oldest of what it has too much of.
    pub fn open(folder: &Path) -> Self {
        _ = fs::create_dir_all(folder);
        let dated = |file: PathBuf| fs::metadata(&file).and_then(|it| Ok((it.modified()?, it.len(), file))).ok();
        let mut kept: Vec<_> = files::find(folder, EXTENSION, 0).into_iter().flatten().filter_map(dated).collect();
        kept.sort();
        let mut bytes = 0;
        for (_, size, file) in kept.into_iter().rev() {
            bytes += size;
            if bytes > MOST_BYTES {
                _ = fs::remove_file(file);
            }
        }
        Self(folder.to_owned())
    }

    pub fn get(&self, key: &str) -> Option<Clip> {
        decode(&files::read_up_to(&self.file(key), 64 << 20, "speech").ok()?)
    }

    pub fn put(&self, key: &str, stored: &[u8]) {
        _ = files::write_whole(&self.file(key), stored);
    }

    fn file(&self, key: &str) -> PathBuf {
        self.0.join(key).with_extension(EXTENSION)
    }
}

/// The rate, samples of sixteen bits, and a checksum of those.
pub(super) fn encode(clip: &Clip) -> Vec<u8> {
    let samples = clip.samples.iter().flat_map(|sample| ((sample * 32767.0).round() as i16).to_le_bytes());
    let mut bytes: Vec<u8> = clip.rate.to_le_bytes().into_iter().chain(samples).collect();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// `None` if it is damaged.
pub(super) fn decode(stored: &[u8]) -> Option<Clip> {
    let (body, _) = stored.split_last_chunk().filter(|(body, sum)| xxh3_64(body) == u64::from_le_bytes(**sum))?;
    let (rate, samples) = body.split_first_chunk()?;
    let samples = samples.as_chunks().0.iter().map(|&bytes| f32::from(i16::from_le_bytes(bytes)) / 32767.0);
    Some(Clip { rate: u32::from_le_bytes(*rate), samples: samples.collect() })
}
