//! The voices that a film is spoken in, and how they are found.

mod hub;
mod shelf;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::PathBuf;

use footlights_library::Library;
use footlights_world::{Casting, Line, PlayedScene};

use self::hub::{Hub, Miss};
pub(crate) use self::shelf::Model;
use crate::{Error, FilmOptions, Production};

/// Who speaks a film's lines. The default is the embedded voice; [`Production::find_voices`] gives better ones.
#[derive(Debug, Clone, Default)]
pub struct Voices {
    pub(crate) is_silent: bool,
    /// By name. The embedded voice stands in for any other.
    pub(crate) models: BTreeMap<String, Model>,
    notice: Option<String>,
}

impl Voices {
    /// For a film with no sound at all.
    pub fn none() -> Self {
        Self { is_silent: true, ..Self::default() }
    }

    /// If the embedded voice has to stand in for any that were looked for, one line that says which and why.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }
}

/// Where Piper voices are looked for, in the order of the fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct VoiceSources {
    /// A folder of the user's own, with a `NAME.onnx` and a `NAME.onnx.json` for each voice.
    pub folder: Option<PathBuf>,
    /// The folder in which downloads are kept. By default there is none, and so nothing is downloaded.
    pub downloads: Option<PathBuf>,
    /// The address of Hugging Face, which is the default, or of a mirror. `None` keeps off the network.
    pub hub: Option<String>,
}

impl Default for VoiceSources {
    fn default() -> Self {
        Self { folder: None, downloads: None, hub: Some("https://huggingface.co".to_owned()) }
    }
}

/// How far the download of a voice has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Download<'a> {
    /// Its name.
    pub voice: &'a str,
    /// The bytes that have come.
    pub done: u64,
    /// The bytes in all, if the hub says.
    pub bytes: Option<u64>,
}

impl Production {
    /// Finds the Piper voices that are heard in a film made with `options`, and downloads any that are missing.
    ///
    /// This is the only thing in Footlights that uses the network. It honours the usual variables for proxies. A voice
    /// that cannot be downloaded is no error, but one that does not exist is. `progress` may stop the work.
    ///
    /// ```no_run
    /// # let play = footlights::Play::read(b"INT. STUDY - DAY\n\nAda sits.\n\nADA\nAt last.\n")?;
    /// # let production = footlights::Production::new(play, Default::default())?;
    /// use std::ops::ControlFlow;
    ///
    /// use footlights::{FilmOptions, VoiceSources};
    ///
    /// let (mut options, mut sources) = (FilmOptions::default(), VoiceSources::default());
    /// sources.downloads = Some("voices".into());
    /// options.voices = production.find_voices(&options, &sources, |_| ControlFlow::Continue(()))?;
    /// # Ok::<(), footlights::Error>(())
    /// ```
    pub fn find_voices(
        &self,
        options: &FilmOptions,
        sources: &VoiceSources,
        progress: impl FnMut(Download) -> ControlFlow<()>,
    ) -> Result<Voices, Error> {
        options.validate()?;
        let (scenes, passage) = self.passage(options.from, options.to)?;
        let mut wanted = Wanted::new();
        for &(opens, scene) in &scenes {
            let heard = scene.lines.iter().filter(|line| crate::soundtrack::is_heard(opens, line, &passage));
            for voice in heard.flat_map(|line| voices_of(scene, line)) {
                wanted.entry(&voice.model).or_default().insert(voice.speaker.as_deref());
            }
        }
        sources.find(wanted, self.library(), progress)
    }
}

/// The names of voices, each with those of its speakers that must be there.
pub(crate) type Wanted<'a> = BTreeMap<&'a str, BTreeSet<Option<&'a str>>>;

impl VoiceSources {
    pub(crate) fn find(
        &self,
        wanted: Wanted,
        library: &Library,
        mut progress: impl FnMut(Download) -> ControlFlow<()>,
    ) -> Result<Voices, Error> {
        let own = self.folder.as_deref().map(shelf::list).transpose()?.unwrap_or_default();
        let mut hub = Hub::new(self.hub.as_deref());
        let (mut voices, mut missed, mut first_reason) = (Voices::default(), Vec::new(), None);
        for (name, speakers) in wanted {
            let unusable = |reason: String| Error::Unreadable(format!("the voice {name} cannot be used: {reason}"));
            let known = library.voice.get(name);
            let found = match own.get(name) {
                Some(file) => Ok(Model::open(file).map_err(|why| unusable(format!("{}: {why}", file.display())))?),
                None => {
                    hub.get(name, known.and_then(|it| it.sha256.as_deref()), self.downloads.as_deref(), &mut progress)
                }
            };
            match found {
                Ok(model) => {
                    speakers
                        .into_iter()
                        .try_for_each(|it| model.config.speaker(it).map(drop))
                        .map_err(|it| unusable(it.0))?;
                    voices.models.insert(name.to_owned(), model);
                }
                Err(Miss::Stopped) => return Err(Error::Stopped),
                Err(Miss::Unusable(reason)) if known.is_none() => return Err(unusable(reason)),
                Err(Miss::Unusable(reason) | Miss::Unavailable(reason)) => {
                    missed.push(name);
                    first_reason.get_or_insert(reason);
                }
            }
        }
        voices.notice =
            first_reason.map(|why| format!("the embedded voice stands in for {}: {why}", missed.join(", ")));
        Ok(voices)
    }

    /// Whether a voice's files are on this machine. Unlike finding it, this does not read them.
    pub(crate) fn has_files_of(&self, name: &str) -> bool {
        self.downloads.as_deref().is_some_and(|folder| Model::seems_kept(name, folder))
            || self.folder.as_deref().is_some_and(|folder| shelf::list(folder).is_ok_and(|own| own.contains_key(name)))
    }
}

/// The voices that a line is synthesised in.
fn voices_of<'a>(scene: &'a PlayedScene, line: &'a Line) -> impl Iterator<Item = &'a Casting> {
    crate::soundtrack::voiced_by(line).iter().filter_map(|speaker| scene.voices.get(speaker.0))
}
