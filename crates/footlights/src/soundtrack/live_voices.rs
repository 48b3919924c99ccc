//! Voices for a listener who cannot be kept waiting.
//!
//! A neural voice takes too long to be asked when its line is due. So its lines are spoken ahead and kept, and the
//! embedded voice stands in for any that is not ready. Both are fitted to the same times.

use std::collections::{BTreeMap, VecDeque};
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use footlights_export::film::SAMPLES_A_SECOND;
use footlights_library::Library;
use footlights_library::speech::Tone;
use footlights_voice::{Clip, Colour, Mixer, Utterance};
use footlights_world::{Casting, Person, Request, Time, Word};

use super::cache::{self, Cache};
use super::playback::Listening;
use super::speech::{self, Part, Speaker, Synthesiser};
use super::{is_heard, voiced_by};
use crate::backstage::Screen;
use crate::voices::{Model, Wanted};
use crate::{Download, Error, FilmOptions, Production, VoiceSources, Voices};

/// What the user has chosen about sound.
#[derive(Debug, Clone, Default)]
pub struct SoundPlan {
    /// There are not even effects.
    pub is_silent: bool,
    /// Where neural voices come from, if they are wanted.
    pub sources: Option<VoiceSources>,
    /// The folder in which speech is kept, if it is.
    pub speech_cache: Option<PathBuf>,
    /// The same for shots.
    pub shot_cache: Option<PathBuf>,
}

impl SoundPlan {
    /// Gives `options` their voices and their cache.
    pub fn apply(
        &self,
        production: &Production,
        options: &mut FilmOptions,
        progress: impl FnMut(Download) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        options.speech_cache.clone_from(&self.speech_cache);
        options.shot_cache.clone_from(&self.shot_cache);
        options.voices = match &self.sources {
            _ if self.is_silent => Voices::none(),
            Some(sources) => production.find_voices(options, sources, progress)?,
            None => Voices::default(),
        };
        Ok(())
    }

    /// The same, with only the voices that this machine has.
    pub fn offline(&self) -> Self {
        Self { sources: self.sources.clone().map(|sources| VoiceSources { hub: None, ..sources }), ..self.clone() }
    }
}

/// They are shared by all who listen.
pub struct LiveVoices {
    plan: SoundPlan,
    cache: Option<Cache>,
    /// Those that have been looked for, by name.
    models: Mutex<BTreeMap<String, Option<Arc<Model>>>>,
    /// The last utterances to be synthesised, as they are stored, latest first.
    recent: Mutex<VecDeque<(String, Vec<u8>)>>,
    /// It has one thread, and leaves the rest to the pictures.
    neural: Mutex<Synthesiser>,
}

impl LiveVoices {
    const MOST_RECENT: usize = 96;

    /// No voice is looked for until it is wanted.
    pub fn new(plan: SoundPlan) -> Self {
        let cache = plan.speech_cache.as_deref().filter(|_| plan.sources.is_some()).map(Cache::open);
        let neural = Mutex::new(Synthesiser::new(Some(NonZeroUsize::MIN)));
        Self { plan, cache, models: Mutex::default(), recent: Mutex::default(), neural }
    }

    /// Whether a neural voice is on this machine, and has not been found to be damaged.
    pub fn has(&self, name: &str) -> bool {
        let is_there = self.plan.sources.as_ref().is_some_and(|sources| sources.has_files_of(name));
        is_there && lock(&self.models).get(name).is_none_or(Option::is_some)
    }

    /// This is all that it does on the network. It fails, with the reason, if the voice cannot be had.
    pub fn download(
        &self,
        name: &str,
        library: &Library,
        progress: impl FnMut(Download) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let model = find(name, &self.plan, library, progress)?;
        lock(&self.models).insert(name.to_owned(), Some(model));
        Ok(())
    }

    /// Has the neural voices speak what is heard in a stretch of a scene, for as long as that is wanted.
    pub fn speak_ahead(
        &self,
        screen: &Screen,
        listening: Listening,
        stretch: Range<Time>,
        is_wanted: &dyn Fn() -> bool,
    ) {
        let (scene, library) = (listening.adapt(screen.scene()), screen.production().library());
        for line in scene.lines.iter().filter(|line| is_heard(Time::ZERO, line, &stretch)) {
            for &speaker in voiced_by(line) {
                let (part, colour) = speech::part_of(speaker, line, &scene, library);
                let Some(model) = self.look_for(part, library) else { continue };
                for (start, utterance) in Utterance::all_of(&line.words, &colour, library) {
                    if line.start + start < stretch.end && line.start + start + utterance.length() > stretch.start {
                        // Where it fails, the embedded voice stands in. An export of the film says why.
                        _ = self.speak_in(Some(&model), &utterance, part);
                        if !is_wanted() {
                            return;
                        }
                    }
                }
            }
        }
    }

    /// Some words in the voice that a person would have, at the film's rate. This does wait for a neural voice.
    pub fn audition(
        &self,
        person: &Person,
        casting: &Casting,
        words: &str,
        library: &Library,
    ) -> Result<Vec<f32>, Error> {
        let words: Vec<_> = timed(words, library).iter().map(|word| word.stretched(casting.rate.recip())).collect();
        let (part, mut mixer) = (Part::new(person, Some(casting)), Mixer::new(SAMPLES_A_SECOND));
        let (model, mut end) = (self.look_for(part, library), Time::ZERO);
        for (start, utterance) in Utterance::all_of(&words, &Colour::of(casting, &Tone::default()), library) {
            mixer.lay(Utterance::MARGIN + start, self.speak_in(model.as_deref(), &utterance, part)?);
            end = Utterance::MARGIN + start + utterance.length();
        }
        Ok(mixer.take(mixer.sample_at(end) as u64))
    }

    fn look_for(&self, part: Part, library: &Library) -> Option<Arc<Model>> {
        let name = part.model().filter(|name| self.has(name))?;
        self.found(part).or_else(|| {
            let model = find(name, &self.plan.offline(), library, |_| ControlFlow::Continue(())).ok();
            lock(&self.models).insert(name.to_owned(), model.clone());
            model
        })
    }

    fn found(&self, part: Part) -> Option<Arc<Model>> {
        lock(&self.models).get(part.model()?)?.clone()
    }

    fn speak_in(&self, model: Option<&Model>, utterance: &Utterance, part: Part) -> Result<Clip, Error> {
        let key = part.key(model, utterance);
        if let Some(clip) = self.recall(&key) {
            return Ok(clip);
        }
        let (clip, stored) = match model {
            Some(_) => lock(&self.neural).speak(utterance, part, model)?,
            None => Synthesiser::new(None).speak(utterance, part, None)?,
        };
        // What the embedded voice says is too quickly made, and too often retyped, to be worth a file.
        self.cache.iter().filter(|_| model.is_some()).for_each(|cache| cache.put(&key, &stored));
        let mut recent = lock(&self.recent);
        recent.push_front((key, stored));
        recent.truncate(Self::MOST_RECENT);
        Ok(clip)
    }

    fn recall(&self, key: &str) -> Option<Clip> {
        let recent = lock(&self.recent).iter().find(|(own, _)| own == key).and_then(|(_, it)| cache::decode(it));
        recent.or_else(|| self.cache.as_ref()?.get(key))
    }
}

impl Speaker for &LiveVoices {
    fn speak(&mut self, utterance: &Utterance, part: Part) -> Result<(Clip, bool), Error> {
        match self.found(part).and_then(|model| self.recall(&part.key(Some(&model), utterance))) {
            Some(clip) => Ok((clip, false)),
            None => Ok((self.speak_in(None, utterance, part)?, true)),
        }
    }
}

fn find(
    name: &str,
    plan: &SoundPlan,
    library: &Library,
    progress: impl FnMut(Download) -> ControlFlow<()>,
) -> Result<Arc<Model>, Error> {
    let sources = plan.sources.as_ref().ok_or_else(|| Error::BadOption("neural voices are turned off".into()))?;
    let mut voices = sources.find(Wanted::from([(name, [].into())]), library, progress)?;
    let model = voices.models.remove(name).map(Arc::new);
    model.ok_or_else(|| Error::Unreadable(voices.notice().unwrap_or_default().to_owned()))
}

/// Words are timed by reading them as the one speech of a script.
fn timed(words: &str, library: &Library) -> Vec<Word> {
    let is_markup = |letter: char| "()[]*_/\\<>#=~@^".contains(letter) || letter.is_control();
    let plain = words.replace(is_markup, " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let text = format!("INT. ROOM - DAY\n\nSPEAKER\n{}\n", plain.trim_start_matches(['.', '!']));
    let Ok((script, _)) = footlights_script::read(text.as_bytes()) else { return Vec::new() };
    let mut intents = footlights_english::understand(&script, library).scenes.into_iter().flat_map(|it| it.intents);
    intents.find_map(|it| if let Request::Say(say) = it.request { Some(say.words) } else { None }).unwrap_or_default()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
