//! Which neural voices this machine has, and the downloading of the rest, which is done only when the user asks.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread;

use footlights::backstage::{Backstage, LiveVoices};
use footlights::{Download, Error};
use footlights_library::Library;
use footlights_world::PlayedScene;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::counter::Request;
use crate::draft::Draft;
use crate::studio::{Source, Studio};
use crate::{Refusal, lock};

/// Asks about the voices of a scene, and those that any other part is likely to be cast with.
#[derive(Deserialize, TS)]
pub struct AskVoiceStock {
    source: Source,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VoiceStock {
    /// The studio was started with no sound.
    is_silent: bool,
    /// Both are empty if neural voices are turned off.
    at_hand: Vec<String>,
    missing: Vec<String>,
    can_download: bool,
    download: Option<VoiceDownload>,
    /// Why the last download failed.
    trouble: Option<Refusal>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct VoiceDownload {
    voice: String,
    /// Of all the voices together, from 0 to 1.
    share: f32,
}

/// Starts to download those that are missing.
#[derive(Deserialize, TS)]
pub struct DownloadVoices {
    source: Source,
}

#[derive(Deserialize, TS)]
pub struct StopDownloadingVoices {}

#[derive(Default)]
pub struct Downloader(Mutex<State>);

#[derive(Default)]
struct State {
    download: Option<VoiceDownload>,
    is_to_stop: bool,
    trouble: Option<Refusal>,
}

impl Request for AskVoiceStock {
    type Reply = VoiceStock;

    fn answer(self, studio: &Arc<Studio>) -> Result<VoiceStock, Refusal> {
        let plan = &studio.options.sound;
        let Some(sources) = &plan.sources else {
            return Ok(VoiceStock { is_silent: plan.is_silent, ..VoiceStock::default() });
        };
        let (voices, names) = (super::voices(studio)?, wanted(studio, &*studio.draft()?, self.source)?);
        // This is read first, so that a download is never said to be over while its voice is said to be missing.
        let state = lock(&studio.booth.downloader.0);
        let (download, trouble) = (state.download.clone(), state.trouble.clone());
        drop(state);
        let (at_hand, missing) = names.into_iter().partition(|name| voices.has(name));
        let can_download = sources.hub.is_some() && sources.downloads.is_some();
        Ok(VoiceStock { is_silent: false, at_hand, missing, can_download, download, trouble })
    }
}

impl Request for DownloadVoices {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        let (voices, draft) = (super::voices(studio)?.clone(), studio.draft()?);
        let missing: Vec<_> = wanted(studio, &draft, self.source)?.into_iter().filter(|it| !voices.has(it)).collect();
        let mut state = lock(&studio.booth.downloader.0);
        if let (None, Some(first)) = (&state.download, missing.first()) {
            *state = State { download: Some(VoiceDownload { voice: first.clone(), share: 0.0 }), ..State::default() };
            let studio = studio.clone();
            thread::spawn(move || studio.booth.downloader.run(&missing, &voices, draft.production.entries()));
        }
        Ok(())
    }
}

impl Request for StopDownloadingVoices {
    type Reply = ();

    fn answer(self, studio: &Arc<Studio>) -> Result<(), Refusal> {
        lock(&studio.booth.downloader.0).is_to_stop = true;
        Ok(())
    }
}

impl Downloader {
    fn run(&self, names: &[String], voices: &LiveVoices, library: &Library) {
        let mut trouble = None;
        for (place, name) in names.iter().enumerate() {
            let outcome = voices.download(name, library, |Download { done, bytes, .. }| {
                let share =
                    (place as f32 + bytes.map_or(0.0, |all| done as f32 / all.max(1) as f32)) / names.len() as f32;
                let mut state = lock(&self.0);
                state.download = Some(VoiceDownload { voice: name.clone(), share });
                if state.is_to_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            match outcome {
                Ok(()) => {}
                Err(Error::Stopped) => break,
                Err(error) => trouble = trouble.or(Some(error.into())),
            }
        }
        *lock(&self.0) = State { trouble, ..State::default() };
    }
}

/// The voices of those who speak in a scene.
pub fn cast_in(scene: &PlayedScene) -> BTreeSet<&str> {
    let speakers = scene.lines.iter().flat_map(|line| &line.speakers);
    speakers.filter_map(|who| Some(scene.voices.get(who.0)?.model.as_str())).collect()
}

/// Other scenes are not performed to find their voices: all that the library casts from are taken to be wanted.
fn wanted(studio: &Studio, draft: &Draft, source: Source) -> Result<BTreeSet<String>, Refusal> {
    let own = |scene| cast_in(scene).into_iter().map(str::to_owned).collect::<BTreeSet<_>>();
    let screen = studio.screen(source)?;
    let mut names = own(screen.scene());
    if draft.production.scene_count() > 1 {
        names.extend(draft.production.entries().voice.keys().cloned());
    }
    Ok(names)
}
