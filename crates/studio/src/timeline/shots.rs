//! The camera's track, and the swapping of one of its shots for another.

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_camera::Shot;
use footlights_casting::{LinePin, Setting};
use footlights_script::Span;
use footlights_world::{CameraCall, Cause, PersonId, PlayedScene, ThingId, Time, Tracks, Whereabouts};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::pinning::{Peg, Pinboard, passage_at, spoken_words};
use super::tracks::{BarLook, TimelineBar};
use super::wording::spaced;
use super::{InspectedKind, among};
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::entry::with_pin;
use crate::studio::Studio;

/// A shot that runs over a speech for less than this is not of it.
const OVERLAP: Time = Time::millis(700);

#[derive(Deserialize, TS)]
pub struct AskShotTrack {
    scene: usize,
}

#[derive(Serialize, TS)]
pub struct ShotTrack {
    scene: usize,
    revision: u64,
    bars: Vec<TimelineBar>,
}

/// Pins another shot in the place of one.
#[derive(Deserialize, TS)]
pub struct SwapShot {
    scene: usize,
    revision: u64,
    shot: usize,
    /// As a screenplay would have it.
    words: String,
}

#[derive(Serialize, TS)]
pub struct Swapped {
    correction: Correction,
    /// A pin starts on a word and ends with a speech, so these may not be the old shot's.
    start: f64,
    end: f64,
}

/// What a shot is, and what it could be of.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ShotMakings {
    size: String,
    angle: Option<&'static str>,
    subjects: Vec<String>,
    /// Those that are in sight, as a shot would name them.
    people: Vec<String>,
    things: Vec<String>,
    /// If it was asked for.
    words: Option<String>,
}

impl Request for AskShotTrack {
    /// There is none until the shots have been chosen.
    type Reply = Option<ShotTrack>;

    fn answer(self, studio: &Arc<Studio>) -> Result<Self::Reply, Refusal> {
        let draft = studio.draft()?;
        let board = Pinboard::new(&draft, self.scene)?;
        let Ok(shots) = chosen(&board) else { return Ok(None) };
        let bars = shots.iter().enumerate().map(|(index, shot)| {
            let call = call_for(shot, board.scene);
            let look = if call.is_some() { BarLook::Asked } else { BarLook::Needed };
            let label = shot_in_words(shot, board.scene);
            let bar = TimelineBar::new(InspectedKind::Shot.at(index), (shot.start, shot.end), label, look);
            TimelineBar { is_pinned: call.and_then(|call| board.behind_call(call)).is_some(), ..bar }
        });
        Ok(Some(ShotTrack { scene: self.scene, revision: draft.papers.revision, bars: bars.collect() }))
    }
}

impl Request for SwapShot {
    type Reply = Swapped;

    fn answer(self, studio: &Arc<Studio>) -> Result<Swapped, Refusal> {
        let (words, mut start, mut end) = (self.words.trim(), 0.0, 0.0);
        let correction = studio.correct("swapping a shot", |draft, text| {
            let board = Pinboard::to_change(draft, self.scene, self.revision)?;
            let shot = among(&chosen(&board)?, self.shot)?.clone();
            let text = with_shot(&board, text, &shot, words)?;
            let production = board.try_out(&text)?;
            let calls = production.played(self.scene).camera_calls.iter().filter(|call| call.words == words);
            let near = calls.filter(|call| call.start <= shot.end + OVERLAP && shot.start <= call.end + OVERLAP);
            let Some(extent) = near.map(|call| (call.start, call.end)).reduce(|first, last| (first.0, last.1)) else {
                let quoted = format!("\"{}\"", words.escape_debug());
                let reason = production.diagnostics().into_iter().find(|it| it.message.contains(&quoted));
                return Err(match reason {
                    Some(reason) => Refusal { hint: reason.hint, ..Refusal::new(reason.message) },
                    None => Refusal::new("nothing is said or done in that shot that a pin could be tied to"),
                });
            };
            (start, end) = (extent.0.into(), extent.1.into());
            Ok(text)
        })?;
        Ok(Swapped { correction, start, end })
    }
}

/// The set file with pins that cover a shot.
fn with_shot(board: &Pinboard, text: &str, shot: &Shot, words: &str) -> Result<String, Refusal> {
    let (asked, pins) = ([("shot", Setting::Name(words.to_owned()))], board.behind_shot(shot));
    if !pins.is_empty() {
        let change = |text: String, (entry, pin): (usize, &LinePin)| with_pin(&text, Some(entry), &pin.anchor, &asked);
        return pins.into_iter().try_fold(text.to_owned(), change);
    }
    let (start, peg) = match call_for(shot, board.scene) {
        Some(call) => (call.start, board.peg(call.origin.span, 0)?),
        None => first_word(board, shot)?,
    };
    let is_within = |time: Time| start <= time && time + OVERLAP < shot.end;
    let lines = || board.scene.lines.iter().filter(|line| line.origin.id != peg.line && is_within(line.start));
    let hold = lines().filter(|line| line.opens_speech).count();
    let keys: Vec<_> =
        asked.iter().cloned().chain((hold > 0).then_some(("hold", Setting::Number(hold as f32)))).collect();
    let mut text = with_pin(text, board.shot_on(&peg), &peg.anchor, &keys)?;

    // `hold` counts only speeches, so what comes after the last of them needs pins of its own.
    let held_until = lines().filter(|_| hold > 0).map(|line| line.start).fold(start, Time::max);
    let mut rest: Vec<_> = directions(board.scene).chain(lines().map(|it| (it.start, it.origin.span))).collect();
    rest.retain(|&(time, _)| time > held_until && is_within(time));
    rest.sort_unstable();
    rest.dedup_by_key(|&mut (time, _)| time);
    for peg in rest.into_iter().filter_map(|(_, span)| board.peg(span, 0).ok()).filter(|it| it.line != peg.line) {
        text = with_pin(&text, board.shot_on(&peg), &peg.anchor, &asked)?;
    }
    Ok(text)
}

/// The spoken word or the direction that starts nearest to a shot, and when it does.
fn first_word(board: &Pinboard, shot: &Shot) -> Result<(Time, Peg), Refusal> {
    let words = spoken_words(board.scene).map(|(time, line, letters)| (time, line.origin.span, letters));
    let nearest = (words.chain(directions(board.scene).map(|(time, span)| (time, span, 0))))
        .min_by_key(|&(time, ..)| (time >= shot.end, time.max(shot.start) - time.min(shot.start)));
    let (time, span, letters) = nearest.ok_or_else(|| Refusal::new("the scene has no words to tie a pin to"))?;
    Ok((time, board.peg(span, letters)?))
}

/// When each clause that brings something about is reached.
fn directions(scene: &PlayedScene) -> impl Iterator<Item = (Time, Span)> {
    let asked = scene.steps.iter().filter(|step| matches!(step.cause, Cause::Direction | Cause::Need | Cause::Pin));
    let origins = (asked.map(|it| it.origin))
        .chain(scene.situations.iter().map(|it| it.origin))
        .chain(scene.incidents.iter().map(|it| it.origin))
        .chain(scene.captions.iter().map(|it| it.origin));
    origins
        .filter(|origin| passage_at(scene, origin.span).is_some())
        .filter_map(|origin| scene.beats.iter().find(|beat| beat.id == origin.id).map(|beat| (beat.start, origin.span)))
}

/// It never waits for them.
pub fn chosen(board: &Pinboard) -> Result<Arc<[Shot]>, Refusal> {
    board.draft.screen(board.index)?.shots().ok_or_else(|| Refusal::stale("the shots are still being chosen"))
}

pub fn call_for<'s>(shot: &Shot, scene: &'s PlayedScene) -> Option<&'s CameraCall> {
    scene.camera_calls.iter().find(|call| (call.start..call.end).contains(&middle_of(shot)))
}

pub fn shot_in_words(shot: &Shot, scene: &PlayedScene) -> String {
    const MOST_NAMED: usize = 3;
    match shot.names(scene).collect::<Vec<_>>() {
        names if (1..=MOST_NAMED).contains(&names.len()) => format!("{} · {}", spaced(&shot.size), names.join(", ")),
        _ => spaced(&shot.size),
    }
}

impl ShotMakings {
    pub fn of(shot: &Shot, tracks: &Tracks) -> Self {
        let (scene, time) = (tracks.scene(), middle_of(shot));
        let thing = |id: &ThingId| format!("the {}", scene.set.things[id.0].name);
        let person = |who: &PersonId| scene.company[who.0].group.as_ref().unwrap_or(&scene.company[who.0].name).clone();
        let is_in_sight = |id: &ThingId| {
            let is_out =
                matches!(tracks.whereabouts(*id, time), Whereabouts::Resting { .. } | Whereabouts::Held { .. });
            is_out && (scene.set.things[id.0].named || shot.things.contains(id))
        };
        let present = scene.everyone();
        let present = present.filter(|who| tracks.on_stage(*who, time) || shot.subjects.contains(who));
        let subjects = shot.things.iter().map(thing).chain(shot.subjects.iter().map(person));
        Self {
            size: shot.size.clone(),
            angle: shot.angles.first().copied(),
            subjects: shot.groups.iter().cloned().chain(subjects).collect(),
            people: each_once(present.map(|who| person(&who)).chain(shot.groups.iter().cloned())),
            things: each_once((0..scene.set.things.len()).map(ThingId).filter(is_in_sight).map(|id| thing(&id))),
            words: call_for(shot, scene).map(|call| call.words.clone()),
        }
    }
}

fn each_once(names: impl Iterator<Item = String>) -> Vec<String> {
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn middle_of(shot: &Shot) -> Time {
    shot.start.towards(shot.end, 0.5)
}
