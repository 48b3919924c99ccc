//! A scene laid out along its time.

use std::collections::HashMap;
use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_library::Library;
use footlights_script::LineId;
use footlights_world::{Cause, Effect, PersonId, PlayedScene, Time, Tracks};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pinning::Pinboard;
use super::wording::{is_walk, is_worth_showing, spaced, step_in_words};
use super::{Inspected, InspectedKind};
use crate::Refusal;
use crate::counter::Request;
use crate::studio::Studio;

#[derive(Deserialize, TS)]
pub struct AskTracks {
    scene: usize,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SceneTracks {
    scene: usize,
    revision: u64,
    length: f64,
    /// A play that was improvised or saved cannot be.
    can_be_pinned: bool,
    tracks: Vec<TimelineTrack>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct TimelineTrack {
    name: String,
    /// Their place in the company, if it is one person's.
    person: Option<usize>,
    off_stage: Vec<[f64; 2]>,
    /// In order of starting, within each kind.
    bars: Vec<TimelineBar>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TimelineBar {
    pub of: Inspected,
    /// Unlike its index, this outlasts changes to the rest of the scene.
    pub key: String,
    pub start: f64,
    pub end: f64,
    pub label: String,
    pub look: BarLook,
    pub is_pinned: bool,
    pub is_walk: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum BarLook {
    Speech,
    /// The writer or the director has asked for it.
    Asked,
    Needed,
    /// Footlights has thought of it.
    Added,
    /// A cue, which takes no time.
    Moment,
}

impl Request for AskTracks {
    type Reply = SceneTracks;

    fn answer(self, studio: &Arc<Studio>) -> Result<SceneTracks, Refusal> {
        let draft = studio.draft()?;
        let (scene, library) = (draft.scene(self.scene)?, draft.production.entries());
        let mut tracks = actors(&Pinboard::new(&draft, self.scene)?, library);
        tracks.extend(groups(scene, library).into_iter().chain(technical(scene)));
        tracks.retain(|track| track.person.is_some() || !track.bars.is_empty());
        Ok(SceneTracks {
            scene: self.scene,
            revision: draft.papers.revision,
            length: scene.length.into(),
            can_be_pinned: draft.production.script().is_some(),
            tracks,
        })
    }
}

impl TimelineBar {
    pub fn new(of: Inspected, (start, end): (Time, Time), label: String, look: BarLook) -> Self {
        let key = format!("{:?} {}", of.kind, of.index);
        Self { of, key, start: start.into(), end: end.into(), label, look, is_pinned: false, is_walk: false }
    }
}

impl TimelineTrack {
    fn new(name: &str, bars: Vec<TimelineBar>) -> Self {
        Self { name: name.to_owned(), person: None, off_stage: Vec::new(), bars }
    }
}

fn actors(board: &Pinboard, library: &Library) -> Vec<TimelineTrack> {
    let (scene, mut counts) = (board.scene, HashMap::<_, usize>::new());
    let mut key = |who: PersonId, line: LineId, skill| {
        let nth = counts.entry((who, line, skill)).and_modify(|count| *count += 1).or_default();
        format!("{} {:x} {skill} {nth}", scene.company[who.0].name, line.0)
    };
    let mut bars: Vec<Vec<_>> = scene.company.iter().map(|_| Vec::new()).collect();
    for (index, line) in scene.lines.iter().enumerate().filter(|(_, line)| !line.words.is_empty()) {
        for &who in &line.speakers {
            let of = InspectedKind::Line.at(index);
            let bar = TimelineBar::new(of, (line.start, line.end), line.text(), BarLook::Speech);
            let is_pinned = board.pause_before(line).is_some();
            bars[who.0].push(TimelineBar { key: key(who, line.origin.id, "speak"), is_pinned, ..bar });
        }
    }
    for (index, step) in scene.steps.iter().enumerate().filter(|(_, step)| is_worth_showing(step)) {
        let look = match step.cause {
            Cause::Need => BarLook::Needed,
            Cause::Stagecraft | Cause::Character => BarLook::Added,
            _ => BarLook::Asked,
        };
        let label = step_in_words(step, scene, library);
        bars[step.actor.0].push(TimelineBar {
            key: key(step.actor, step.origin.id, &step.skill),
            is_pinned: step.cause == Cause::Pin,
            is_walk: is_walk(step),
            ..TimelineBar::new(InspectedKind::Step.at(index), (step.start, step.end), label, look)
        });
    }
    let tracks = Tracks::new(scene);
    let named = scene.company.iter().zip(bars).enumerate().filter(|(_, (person, _))| person.group.is_none());
    named
        .map(|(who, (person, bars))| TimelineTrack {
            person: Some(who),
            off_stage: absences(&tracks, PersonId(who)),
            ..TimelineTrack::new(&person.name, bars)
        })
        .collect()
}

fn absences(tracks: &Tracks, who: PersonId) -> Vec<[f64; 2]> {
    let (scene, mut absences) = (tracks.scene(), Vec::new());
    let mut since = scene.opening.people[who.0].is_none().then_some(Time::ZERO);
    for (step, _) in tracks.moves(who) {
        absences.extend(since.take().map(|since| [since, step.start]));
        since = matches!(step.effect, Effect::Walk { leaves: true, .. }).then_some(step.end);
    }
    absences.extend(since.map(|since| [since, scene.length]));
    absences.into_iter().filter(|[from, to]| from < to).map(|absence| absence.map(f64::from)).collect()
}

fn groups(scene: &PlayedScene, library: &Library) -> Vec<TimelineTrack> {
    let mut tracks: Vec<TimelineTrack> = Vec::new();
    for (index, it) in scene.situations.iter().enumerate() {
        let of = InspectedKind::Situation.at(index);
        let bar = TimelineBar::new(of, (it.start, it.end.min(scene.length)), it.telling(library), BarLook::Asked);
        match tracks.iter_mut().find(|track| track.name == it.group) {
            Some(track) => track.bars.push(bar),
            None => tracks.push(TimelineTrack::new(&it.group, vec![bar])),
        }
    }
    tracks
}

fn technical(scene: &PlayedScene) -> [TimelineTrack; 2] {
    let events = scene.incidents.iter().enumerate().map(|(index, it)| {
        let times = (it.start, it.end.min(scene.length));
        TimelineBar::new(InspectedKind::Incident.at(index), times, spaced(&it.event), BarLook::Asked)
    });
    let cues = scene.cues.iter().enumerate().map(|(index, cue)| {
        TimelineBar::new(InspectedKind::Cue.at(index), (cue.start, cue.start), cue.text.clone(), BarLook::Moment)
    });
    [TimelineTrack::new("Events", events.collect()), TimelineTrack::new("Cues", cues.collect())]
}
