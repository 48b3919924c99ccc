//! Draws and encodes a film in takes: shots, or parts of long ones, which each open on a key frame.
//!
//! A take is kept with the fingerprint of all that its frames were drawn from, and used again only if that still holds. So
//! it may come earlier or later than it did, and a film from the cache is the same bytes as one that is drawn afresh.

use std::ops::Range;
use std::{env, fs, iter};

use footlights_video::{Encoder, Format, Frame};

use crate::Error;
use crate::cache::Cache;
use crate::crew::Crew;
use crate::fingerprint::Fingerprint;
use crate::projection::{Projection, Stretch};

/// In seconds. A player can only seek to a key frame.
const LONGEST: u64 = 5;

/// A frame as it goes into the file.
pub(crate) struct Encoded<'a> {
    pub unit: &'a [u8],
    pub is_reused: bool,
}

pub(crate) struct Takes {
    format: Format,
    /// With what tells this build from any other, which might draw differently.
    cache: Option<(Cache, String)>,
}

struct Take {
    frames: Range<u64>,
    /// What it is kept by, if it can be: that of its first frame, so that one which is new is known at once.
    key: Option<String>,
}

impl Takes {
    pub fn new(projection: &Projection) -> Self {
        let build = env::current_exe().and_then(fs::metadata).and_then(|it| Ok((it.len(), it.modified()?))).ok();
        let cache = projection.options.shot_cache.as_deref().zip(build);
        let cache = cache.map(|(folder, build)| (Cache::open(folder, "take"), format!("{build:?}")));
        Self { format: projection.reel().format(), cache }
    }

    /// Gives `record` the frames of `stretch` in order.
    pub fn make(
        &self,
        crew: &mut Crew,
        stretch: &Stretch,
        record: &mut impl FnMut(Encoded) -> Result<(), Error>,
    ) -> Result<(), Error> {
        /// New takes are drawn this many together, so that the crew seldom stops and yet is soon started.
        const TOGETHER: usize = 16;
        let longest = LONGEST * u64::from(self.format.frames_a_second);
        let parts =
            |shot: Range<u64>| shot.clone().step_by(longest as usize).map(move |it| it..shot.end.min(it + longest));
        let mut new = Vec::new();
        for frames in stretch.shots().into_iter().flat_map(parts) {
            let take = Take { key: self.key(stretch, &frames), frames };
            let kept = self.recall(crew, stretch, &take)?;
            new.extend(kept.is_none().then_some(take));
            if kept.is_some() || new.len() == TOGETHER {
                self.shoot(crew, stretch, &std::mem::take(&mut new), record)?;
            }
            units(&kept.unwrap_or_default()).try_for_each(|unit| record(Encoded { unit, is_reused: true }))?;
        }
        self.shoot(crew, stretch, &new, record)
    }

    fn key(&self, stretch: &Stretch, frames: &Range<u64>) -> Option<String> {
        let mut print = Fingerprint::default();
        print.describe((&self.cache.as_ref()?.1, self.format, frames.end - frames.start, run_id(frames)));
        print.add(stretch.fingerprint(frames.start)?);
        Some(format!("{:032x}", print.finish()))
    }

    /// Its units, each after its length, if they have been kept and every frame is still the same.
    fn recall(&self, crew: &mut Crew, stretch: &Stretch, take: &Take) -> Result<Option<Vec<u8>>, Error> {
        let kept = self.cache.as_ref().zip(take.key.as_ref()).and_then(|((cache, _), key)| cache.get(key));
        let Some((units, then)) = kept.as_ref().and_then(|kept| kept.split_last_chunk()) else { return Ok(None) };
        let mut prints = Vec::new();
        crew.work(
            take.frames.clone(),
            |_, frame| stretch.fingerprint(frame),
            |print| {
                prints.push(print);
                Ok(())
            },
        )?;
        Ok((of_all(&prints) == Some(*then)).then(|| units.to_vec()))
    }

    fn shoot(
        &self,
        crew: &mut Crew,
        stretch: &Stretch,
        takes: &[Take],
        record: &mut impl FnMut(Encoded) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (mut encoder, mut kept, mut prints) = (None, Vec::new(), Vec::new());
        crew.work(
            takes.iter().flat_map(|take| take.frames.clone().map(move |frame| (take, frame))),
            |easel, (take, frame)| {
                (take, frame, stretch.draw(easel, frame, take.key.is_some()), Frame::of(&easel.image))
            },
            |(Take { frames, key }, frame, print, picture)| {
                let unit = encoder.get_or_insert_with(|| Encoder::new(self.format, run_id(frames))).encode(picture);
                record(Encoded { unit: &unit, is_reused: false })?;
                if key.is_some() {
                    kept.extend((unit.len() as u32).to_le_bytes().into_iter().chain(unit));
                    prints.push(print);
                }
                if frame + 1 == frames.end {
                    if let (Some((cache, _)), Some(key), Some(print)) = (&self.cache, key, of_all(&prints)) {
                        kept.extend(print);
                        cache.put(key, &kept);
                    }
                    (encoder, kept, prints) = Default::default();
                }
                Ok(())
            },
        )
    }
}

/// Neighbouring key frames must differ in this. They are neighbours only after a take of one frame.
fn run_id(frames: &Range<u64>) -> u8 {
    if frames.end == frames.start + 1 { 1 + (frames.start % 2) as u8 } else { 0 }
}

/// The fingerprint of a take, if each of its frames has one.
fn of_all(frames: &[Option<u128>]) -> Option<[u8; 16]> {
    let mut print = Fingerprint::default();
    frames.iter().try_for_each(|&frame| frame.map(|frame| print.add(frame)))?;
    Some(print.finish().to_le_bytes())
}

fn units(mut kept: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || {
        let (length, rest) = kept.split_first_chunk()?;
        let (unit, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        kept = rest;
        Some(unit)
    })
}
