//! The options for a film's sound, and the finding of its voices.

use std::env;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use footlights::backstage::SoundPlan;
use footlights::{Download, Error, FilmOptions, Production, VoiceSources, Voices};
use indicatif::ProgressBar;

use crate::terminal;

#[derive(Debug, Default, Args)]
pub struct SoundChoices {
    /// Who speaks the lines
    #[arg(long, value_name = "WHICH", default_value = "neural", help_heading = "Sound")]
    voices: Which,
    /// A folder of Piper voices, each NAME.onnx with NAME.onnx.json, to use before any is downloaded
    #[arg(long, value_name = "DIR", help_heading = "Sound")]
    voice_folder: Option<PathBuf>,
    /// Speak every line and draw every shot again, and keep none of it; downloaded voices are still used
    #[arg(long, help_heading = "Sound")]
    no_cache: bool,
}

#[derive(Debug, Clone, Copy, Default, ValueEnum)]
enum Which {
    /// Piper's voices, which are downloaded once; the embedded voice stands in if they cannot be
    #[default]
    Neural,
    /// The embedded voice, which is quick and needs no network
    Embedded,
    /// A silent film, with subtitles
    None,
}

impl SoundChoices {
    /// Silence or the embedded voice, neither of which has to be looked for.
    pub fn plain_voices(&self) -> Voices {
        if let Which::None = self.voices { Voices::none() } else { Voices::default() }
    }

    pub fn plan(&self) -> SoundPlan {
        let (cache, mut sources) = (cache_folder(), VoiceSources::default());
        (sources.folder, sources.downloads) = (self.voice_folder.clone(), cache.as_ref().map(|it| it.join("voices")));
        sources.hub =
            env::var("HF_ENDPOINT").ok().filter(|it| !it.is_empty()).or(sources.hub).filter(|_| !is_offline());
        let cache = cache.filter(|_| !self.no_cache);
        SoundPlan {
            is_silent: matches!(self.voices, Which::None),
            sources: matches!(self.voices, Which::Neural).then_some(sources),
            speech_cache: cache.as_ref().map(|cache| cache.join("speech")),
            shot_cache: cache.map(|cache| cache.join("shots")),
        }
    }

    /// Gives `options` their voices and their cache.
    pub fn apply(&self, production: &Production, options: &mut FilmOptions) -> Result<(), Error> {
        let mut bar = None;
        self.plan().apply(production, options, |download| show(download, &mut bar))?;
        options.voices.notice().into_iter().for_each(terminal::warn);
        Ok(())
    }
}

fn show(Download { voice, done, bytes, .. }: Download, bar: &mut Option<ProgressBar>) -> ControlFlow<()> {
    if done == 0 {
        *bar = None;
        let size = bytes.map_or(String::new(), |bytes| format!(" ({} MB)", bytes.div_ceil(1_000_000)));
        terminal::say(&format!("Downloading the voice {voice}{size}, which is needed only once."));
        let new = terminal::progress_bar("{wide_bar:.yellow} {percent:>3}%  {bytes_per_sec:<14}");
        bytes.into_iter().for_each(|bytes| new.set_length(bytes));
        *bar = Some(new);
    }
    bar.iter().for_each(|bar| bar.set_position(done));
    ControlFlow::Continue(())
}

/// As Hugging Face's own clients read it.
fn is_offline() -> bool {
    env::var("HF_HUB_OFFLINE").is_ok_and(|it| ["1", "on", "yes", "true"].contains(&it.to_lowercase().as_str()))
}

pub fn cache_folder() -> Option<PathBuf> {
    let named = |variable| env::var_os(variable).filter(|it| !it.is_empty()).map(PathBuf::from);
    let usual = || match env::consts::OS {
        "windows" => named("LOCALAPPDATA"),
        "macos" => Some(env::home_dir()?.join("Library/Caches")),
        _ => Some(env::home_dir()?.join(".cache")),
    };
    named("FOOTLIGHTS_CACHE").or_else(|| Some(named("XDG_CACHE_HOME").or_else(usual)?.join("footlights")))
}
