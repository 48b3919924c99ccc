//! Keeps what is slow to make from one run to the next, in a file for each thing.
//!
//! A cache only saves time, so one that cannot be read or written is no error, and what is damaged is made again.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use xxhash_rust::xxh3::xxh3_64;

use crate::files;

/// About twelve hours of speech, or one of pictures.
const MOST_BYTES: u64 = 2 << 30;
const LARGEST_FILE: usize = 256 << 20;

pub(crate) struct Cache {
    folder: PathBuf,
    extension: &'static str,
    /// In bytes, since it was opened.
    written: AtomicU64,
}

impl Cache {
    /// Makes the folder, or throws out the oldest of what it has too much of.
    pub fn open(folder: &Path, extension: &'static str) -> Self {
        _ = fs::create_dir_all(folder);
        let dated = |file: PathBuf| fs::metadata(&file).and_then(|it| Ok((it.modified()?, it.len(), file))).ok();
        let mut kept: Vec<_> = files::find(folder, extension, 0).into_iter().flatten().filter_map(dated).collect();
        kept.sort();
        let mut bytes = 0;
        for (_, size, file) in kept.into_iter().rev() {
            bytes += size;
            if bytes > MOST_BYTES {
                _ = fs::remove_file(file);
            }
        }
        Self { folder: folder.to_owned(), extension, written: AtomicU64::new(0) }
    }

    pub fn get(&self, key: &str) -> Option<Vec<u8>> {
        let mut bytes = files::read_up_to(&self.file(key), LARGEST_FILE, self.extension).ok()?;
        let (body, _) = bytes.split_last_chunk().filter(|(body, sum)| xxh3_64(body) == u64::from_le_bytes(**sum))?;
        bytes.truncate(body.len());
        Some(bytes)
    }

    /// One run adds no more than the cache would keep.
    pub fn put(&self, key: &str, bytes: &[u8]) {
        if bytes.len() < LARGEST_FILE && self.written.fetch_add(bytes.len() as u64, Ordering::Relaxed) < MOST_BYTES {
            _ = files::write_whole(&self.file(key), &[bytes, &xxh3_64(bytes).to_le_bytes()].concat());
        }
    }

    fn file(&self, key: &str) -> PathBuf {
        self.folder.join(key).with_extension(self.extension)
    }
}
