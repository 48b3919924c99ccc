//! Has each utterance spoken in its speaker's voice, unless it has been before.

use std::num::NonZeroUsize;

use footlights_library::Library;
use footlights_library::speech::Tone;
use footlights_voice::{Clip, Colour, Embedded, Piper, Utterance};
use footlights_world::{Casting, Line, Person, PersonId, PlayedScene, Time};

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
    (Part::new(&scene.company[who.0], casting), colour)
}

impl<'a> Part<'a> {
    pub fn new(person: &Person, casting: Option<&'a Casting>) -> Self {
        Self { casting, stand_in: Embedded { high: person.has_a_high_voice() } }
    }

    /// The name of the neural voice that it is cast with.
    pub fn model(self) -> Option<&'a str> {
        self.casting.map(|casting| casting.model.as_str())
    }

    /// The name that an utterance is kept by, when it is spoken by `model` or else by the embedded voice.
    pub fn key(self, model: Option<&Model>, utterance: &Utterance) -> String {
        match model {
            Some(model) => cache::key(&(&model.checksums, self.speaker(), utterance)),
            None => cache::key(&(self.stand_in, utterance)),
        }
    }

    fn speaker(self) -> Option<&'a str> {
        self.casting?.speaker.as_deref()
    }
}

pub(super) trait Speaker: Send {
    /// Gives too whether it had to be synthesised.
    fn speak(&mut self, utterance: &Utterance, part: Part) -> Result<(Clip, bool), Error>;
}

/// Speaks for a film, which waits for the right voice however long that takes.
pub(super) struct Studio<'a> {
    voices: &'a Voices,
    cache: Option<Cache>,
    synthesiser: Synthesiser,
}

impl<'a> Studio<'a> {
    pub fn new(options: &'a FilmOptions) -> Self {
        let cache = options.speech_cache.as_deref().map(Cache::open);
        Self { voices: &options.voices, cache, synthesiser: Synthesiser::new(options.threads) }
    }
}

impl Speaker for Studio<'_> {
    fn speak(&mut self, utterance: &Utterance, part: Part) -> Result<(Clip, bool), Error> {
        let model = part.model().and_then(|name| self.voices.models.get(name));
        let key = part.key(model, utterance);
        if let Some(clip) = self.cache.as_ref().and_then(|cache| cache.get(&key)) {
            return Ok((clip, false));
        }
        let (clip, stored) = self.synthesiser.speak(utterance, part, model)?;
        self.cache.iter().for_each(|cache| cache.put(&key, &stored));
        Ok((clip, true))
    }
}

pub(super) struct Synthesiser {
    threads: Option<usize>,
    /// By their checksums, with the one that was used last at the end.
    loaded: Vec<(String, Piper)>,
}

impl Synthesiser {
    /// How many models are kept in memory.
    const MOST_LOADED: usize = 4;

    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads: threads.map(NonZeroUsize::get), loaded: Vec::new() }
    }

    /// With no `model` it is in the embedded voice. Gives too the form in which it is stored.
    pub fn speak(
        &mut self,
        utterance: &Utterance,
        part: Part,
        model: Option<&Model>,
    ) -> Result<(Clip, Vec<u8>), Error> {
        let clip = match model {
            Some(model) => {
                let (piper, speaker) = (self.load(model)?, model.config.speaker(part.speaker()));
                speaker.and_then(|number| utterance.speak(&piper.speaker(number))).map_err(|it| model.fault(&it))?
            }
            None => utterance.speak(&part.stand_in).map_err(|fault| Error::Unreadable(fault.0))?,
        };
        // It goes through its stored form even with no cache, so that a film is the same either way.
        let stored = cache::encode(&clip);
        Ok((cache::decode(&stored).unwrap_or(clip), stored))
    }

    fn load(&mut self, model: &Model) -> Result<&Piper, Error> {
        let loaded = match self.loaded.iter().position(|(checksums, _)| *checksums == model.checksums) {
            Some(at) => self.loaded.remove(at),
            None => {
                self.loaded.drain(..self.loaded.len().saturating_sub(Self::MOST_LOADED - 1));
                (model.checksums.clone(), model.load(self.threads)?)
            }
        };
        Ok(&self.loaded.push_mut(loaded).1)
    }
}
