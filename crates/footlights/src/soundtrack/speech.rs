//! Has each utterance spoken in its speaker's voice, unless it has been before.

use std::num::NonZeroUsize;

use footlights_library::Library;
use footlights_library::speech::Tone;
use footlights_voice::{Clip, Colour, Embedded, Piper, Utterance};
use footlights_world::{Casting, Line, PersonId, PlayedScene, Time};

use super::cache::{self, Cache};
use crate::voices::Model;
use crate::{Error, FilmOptions, Voices};

/// Whose voice an utterance is in.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    /// A performance that was saved before there were voices has none.
    casting: Option<&'a Casting>,
    stand_in: Embedded,
}

/// The voice of one of a line's speakers, and what they, the line's tone and their feeling do to it.
pub(super) fn part_of<'a>(who: PersonId, line: &Line, scene: &'a PlayedScene, library: &Library) -> (Part<'a>, Colour) {
    /// A feeling that comes on this soon after a line starts is the line's.
    const AT_ONCE: Time = Time::millis(300);
    let casting = scene.voices.get(who.0);
    let tone = line.delivery.tone.as_ref().and_then(|tone| library.tone.get(tone));
    let mut colour = Colour::of(casting.unwrap_or(&Casting::default()), tone.unwrap_or(&Tone::default()));
    let begun = &scene.feelings[..scene.feelings.partition_point(|felt| felt.start <= line.start + AT_ONCE)];
    if let Some(felt) = begun.iter().rfind(|felt| felt.who == who).filter(|felt| felt.end > line.start)
        && let Some(feeling) = library.feeling.get(&felt.feeling)
    {
        colour = colour.feeling(feeling, felt.strength);
    }
    (Part { casting, stand_in: Embedded { high: scene.company[who.0].has_a_high_voice() } }, colour)
}

pub(super) struct Studio<'a> {
    voices: &'a Voices,
    threads: Option<usize>,
    cache: Option<Cache<'a>>,
    /// By their checksums, with the one that was used last at the end.
    loaded: Vec<(&'a str, Piper)>,
}

impl<'a> Studio<'a> {
    /// How many models are kept in memory.
    const MOST_LOADED: usize = 4;

    pub fn new(options: &'a FilmOptions) -> Self {
        let (threads, cache) =
            (options.threads.map(NonZeroUsize::get), options.speech_cache.as_deref().map(Cache::open));
        Self { voices: &options.voices, threads, cache, loaded: Vec::new() }
    }

    /// Gives too whether it had to be synthesised.
    pub fn speak(&mut self, utterance: &Utterance, part: Part) -> Result<(Clip, bool), Error> {
        let neural = part.casting.and_then(|it| Some((self.voices.models.get(&it.model)?, it.speaker.as_deref())));
        let key = match neural {
            Some((model, speaker)) => cache::key(&(&model.checksums, speaker, utterance)),
            None => cache::key(&(part.stand_in, utterance)),
        };
        if let Some(clip) = self.cache.as_ref().and_then(|cache| cache.get(&key)) {
            return Ok((clip, false));
        }
        let clip = match neural {
            Some((model, speaker)) => {
                let (piper, speaker) = (self.load(model)?, model.config.speaker(speaker));
                speaker.and_then(|number| utterance.speak(&piper.speaker(number))).map_err(|it| model.fault(&it))?
            }
            None => utterance.speak(&part.stand_in).map_err(|fault| Error::Unreadable(fault.0))?,
        };
        // It goes through its stored form even with no cache, so that a film is the same either way.
        let stored = cache::encode(&clip);
        self.cache.iter().for_each(|cache| cache.put(&key, &stored));
        Ok((cache::decode(&stored).unwrap_or(clip), true))
    }

    fn load(&mut self, model: &'a Model) -> Result<&Piper, Error> {
        let loaded = match self.loaded.iter().position(|&(checksums, _)| checksums == model.checksums) {
            Some(at) => self.loaded.remove(at),
            None => {
                self.loaded.drain(..self.loaded.len().saturating_sub(Self::MOST_LOADED - 1));
                (model.checksums.as_str(), model.load(self.threads)?)
            }
        };
        Ok(&self.loaded.push_mut(loaded).1)
    }
}
