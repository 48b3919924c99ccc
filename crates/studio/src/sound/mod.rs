//! Sound for the page: the film's own soundtrack a piece at a time, and the voices that it is spoken in.

mod ahead;
mod piece;
mod voices;

use std::sync::{Arc, Mutex, OnceLock};

use footlights::backstage::{Backstage, LiveVoices, Playback};
use footlights_export::wav;
use footlights_library::Library;
use footlights_world::{Casting, Person};

use crate::Refusal;
use crate::counter::Counter;
use crate::studio::Studio;

#[derive(Default)]
pub struct Booth {
    voices: OnceLock<Arc<LiveVoices>>,
    /// Those that are waiting to be asked for their next piece, latest first.
    playbacks: Mutex<Vec<Playback>>,
    ahead: ahead::Ahead,
    downloader: voices::Downloader,
}

pub fn offer(counter: &mut Counter) {
    counter.stock::<piece::SoundPiece>();
    counter.offer::<piece::ReadySound>();
    counter.offer::<voices::AskVoiceStock>();
    counter.offer::<voices::DownloadVoices>();
    counter.offer::<voices::StopDownloadingVoices>();
}

/// A WAV file of someone saying the first few of some `words`.
pub fn sample(studio: &Studio, person: &Person, casting: &Casting, words: &str) -> Result<Vec<u8>, Refusal> {
    const MOST_WORDS: usize = 40;
    let words = words.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ");
    let draft = studio.draft().ok();
    let library = draft.as_ref().map_or(Library::builtin(), |draft| draft.production.entries());
    let samples = voices(studio)?.audition(person, casting, &words, library)?;
    if samples.is_empty() {
        return Err(Refusal::new("there is nothing in those words to say aloud"));
    }
    wav_of(&samples)
}

/// Refuses if the studio was started with no sound.
pub fn check(studio: &Studio) -> Result<(), Refusal> {
    if studio.options.sound.is_silent {
        return Err(Refusal::new("the studio has no sound").with_hint("start it without --voices none"));
    }
    Ok(())
}

fn voices(studio: &Studio) -> Result<&Arc<LiveVoices>, Refusal> {
    check(studio)?;
    Ok(studio.booth.voices.get_or_init(|| Arc::new(LiveVoices::new(studio.options.sound.clone()))))
}

fn wav_of(samples: &[f32]) -> Result<Vec<u8>, Refusal> {
    let mut file = Vec::new();
    let written = wav::header(samples.len() as u32, &mut file).and_then(|()| wav::samples(samples, &mut file));
    written.map_err(footlights::Error::from)?;
    Ok(file)
}
