//! A piece of a scene's sound.

use std::ops::RangeInclusive;
use std::sync::Arc;

use footlights::backstage::{Listening, Playback};
use footlights_world::{PersonId, Time};
use serde::Deserialize;
use ts_rs::TS;

use super::ahead::{self, Wish};
use crate::counter::{Order, Request};
use crate::studio::{Source, Studio};
use crate::{Refusal, lock};

/// Beyond these, words cannot be made out.
const SPEEDS: RangeInclusive<f32> = 0.5..=2.0;
const LONGEST_PIECE: f64 = 30.0;
/// One for each of two pages. Each holds on to its screen, which is heavy.
const PLAYBACKS_KEPT: usize = 2;

/// Where someone is listening.
#[derive(Debug, Clone, Copy, Deserialize, TS)]
pub struct SoundSpot {
    source: Source,
    /// Seconds from the opening of the scene, when it is played at `speed`.
    from: f64,
    speed: f32,
    /// The place in the company of someone whose lines are not voiced.
    silent: Option<usize>,
}

/// It is one channel of 16 bits at 48 kHz. A piece that starts where the last one ended costs least.
#[derive(Deserialize, TS)]
pub struct SoundPiece {
    spot: SoundSpot,
    /// In seconds.
    length: f64,
}

impl Order for SoundPiece {
    const MEDIA_TYPE: &str = "audio/wav";

    fn fill(self, studio: &Arc<Studio>) -> Result<Vec<u8>, Refusal> {
        if !(0.0..=LONGEST_PIECE).contains(&self.length) {
            return Err(Refusal::new(format!("a piece of sound may be up to {LONGEST_PIECE} seconds long")));
        }
        let (wish, voices) = (self.spot.wish(studio)?, super::voices(studio)?);
        ahead::speak(studio, wish.clone())?;
        let Wish { screen, listening, from } = wish;
        let mut kept = lock(&studio.booth.playbacks);
        let going = kept.iter().position(|it| it.leads_into(&screen, listening, from)).map(|at| kept.remove(at));
        drop(kept);
        let mut playback = going.unwrap_or_else(|| Playback::new(screen, listening, from, voices.clone()));
        let samples = playback.take(self.length.into())?;
        let mut kept = lock(&studio.booth.playbacks);
        kept.insert(0, playback);
        kept.truncate(PLAYBACKS_KEPT);
        super::wav_of(&samples)
    }
}

/// Says where playing is likely to start, so that neural voices can have their first lines ready.
#[derive(Deserialize, TS)]
pub struct ReadySound {
    spot: SoundSpot,
}

impl Request for ReadySound {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        ahead::speak(studio, self.spot.wish(studio)?)
    }
}

impl SoundSpot {
    fn wish(self, studio: &Studio) -> Result<Wish, Refusal> {
        if !SPEEDS.contains(&self.speed) {
            return Err(Refusal::new("there is sound only from half speed to double"));
        }
        let listening = Listening { speed: self.speed, silent: self.silent.map(PersonId) };
        Ok(Wish { screen: studio.screen(self.source)?, listening, from: Time::from(self.from.max(0.0)) })
    }
}
