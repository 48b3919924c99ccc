//! All that the page shows of a rehearsal.

use footlights_library::action::Kind;
use footlights_world::{Cause, Footprint, PassageKind, PersonId, PlayedScene, Point, Set, Thing, Time, Tracks};
use serde::Serialize;
use ts_rs::TS;

use super::cue::{Task, passage_of};
use super::notes::{self, Delivery, NEAR_ENOUGH, Notes};
use super::rehearsal::READY;
use super::requests::Call;
use super::words::{self, CheckedWord};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RehearsalReport {
    role: String,
    /// The role's index in the company.
    player: usize,
    scene: usize,
    heading: String,
    /// The speech that it was begun from.
    from: usize,
    /// That of the draft that is being rehearsed.
    revision: u64,
    /// It goes up whenever the plan changes.
    version: u64,
    /// That of the latest move.
    time: f64,
    /// How far the scene has been planned, and whether that is its end.
    until: f64,
    is_last: bool,
    /// The next to be taken, and the last that was.
    cue: Option<RehearsalCue>,
    last: Option<RehearsalCue>,
    /// How many cues have been taken, of those that there are from where it was begun.
    taken: usize,
    cues: usize,
    /// The last line, if it was typed.
    checked: Option<Vec<CheckedWord>>,
    script: Vec<RehearsalPassage>,
    /// Where the player is from now on. They go straight from each of these to the next.
    track: Vec<RehearsalFix>,
    /// They are given once it is finished.
    notes: Option<Notes>,
    ground: RehearsalGround,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct RehearsalCue {
    index: usize,
    words: String,
    is_line: bool,
    /// It is business that can be done by pointing something out on the stage.
    is_by_hand: bool,
    passage: usize,
    /// When the next can be taken, if that is in sight.
    ready: Option<f64>,
    prompts: u32,
    mark: Option<[f32; 3]>,
    /// How many metres from the mark still count as on it.
    tolerance: f32,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct RehearsalPassage {
    #[ts(type = r#""direction" | "transition" | "speaker" | "words" | "parenthetical""#)]
    kind: PassageKind,
    text: String,
    /// It has a cue of the player's in it.
    is_own: bool,
    /// Of a name over a speech, the speaker's index in the company.
    speaker: Option<usize>,
    /// When it starts and ends, once that has been planned.
    played: Option<[f64; 2]>,
}

#[derive(Serialize, TS)]
struct RehearsalFix {
    time: f64,
    /// Their feet and their head, unless they are off stage.
    at: Option<[[f32; 3]; 2]>,
}

/// Enough for a small plan. Each shape is its corners.
#[derive(Serialize, TS)]
struct RehearsalGround {
    floors: Vec<[[f32; 2]; 4]>,
    furniture: Vec<[[f32; 2]; 4]>,
}

impl RehearsalReport {
    pub fn of(call: &Call) -> Self {
        let (rehearsal, scene, player) = (&call.rehearsal, call.screen.scene(), call.player);
        let until = call.until.unwrap_or(scene.length);
        let own = rehearsal.attempts.iter().filter(|attempt| attempt.who == player);
        let checked = own.clone().next_back().and_then(|attempt| match &attempt.delivery {
            Delivery::Typed(typed) => Some(words::check(&attempt.words, typed)),
            _ => None,
        });
        let corners = |shape: Footprint| shape.corners().map(Into::into);
        Self {
            role: scene.company[player.0].name.clone(),
            player: player.0,
            scene: rehearsal.scene,
            heading: scene.heading.clone(),
            from: call.from,
            revision: call.revision,
            version: call.version,
            time: rehearsal.time.into(),
            until: until.into(),
            is_last: call.until.is_none(),
            cue: cue(call, rehearsal.next(), rehearsal.prompts),
            last: rehearsal.attempts.last().and_then(|last| cue(call, rehearsal.next() - 1, last.prompts)),
            taken: rehearsal.attempts.len(),
            cues: rehearsal.cues.len() - rehearsal.first,
            checked,
            script: script(call),
            track: track(player, scene, rehearsal.time, until),
            notes: call.is_finished.then(|| notes::judge(own, |point| landmark(point, &scene.set))),
            ground: RehearsalGround {
                floors: scene.set.places.iter().map(|place| corners(place.floor())).collect(),
                furniture: fixtures(&scene.set).map(|thing| corners(thing.footprint())).collect(),
            },
        }
    }
}

fn cue(call: &Call, index: usize, prompts: u32) -> Option<RehearsalCue> {
    use Kind::*;
    let cue = call.rehearsal.cues.get(index)?;
    Some(RehearsalCue {
        index,
        words: cue.words.clone(),
        is_line: matches!(cue.task, Task::Line { .. }),
        is_by_hand: matches!(
            cue.task,
            Task::Business { kind: Move | Look | Point | Take | Put | Give | Sit | Stand, .. }
        ),
        passage: cue.passage,
        ready: call.due.map(|due| (due - READY).into()),
        prompts,
        mark: cue.mark.map(Into::into),
        tolerance: NEAR_ENOUGH,
    })
}

fn script(call: &Call) -> Vec<RehearsalPassage> {
    let (rehearsal, model, scene) = (&call.rehearsal, call.rehearsal.model(), call.screen.scene());
    let speaker = |name: &str| model.company.iter().position(|person| person.name == name);
    let mut script: Vec<_> = (model.script.iter())
        .map(|passage| RehearsalPassage {
            kind: passage.kind,
            text: passage.text.clone(),
            is_own: false,
            speaker: (passage.kind == PassageKind::Speaker).then(|| speaker(&passage.text)).flatten(),
            played: None,
        })
        .collect();
    for cue in rehearsal.cues.iter().filter(|cue| cue.who == call.player) {
        script.get_mut(cue.passage).into_iter().for_each(|passage| passage.is_own = true);
    }
    let directed = scene.steps.iter().filter(|step| matches!(step.cause, Cause::Direction | Cause::Need));
    let doings = (directed.map(|it| (it.origin, it.start, it.end)))
        .chain(scene.lines.iter().map(|it| (it.origin, it.start, it.end)))
        .chain(scene.captions.iter().map(|it| (it.origin, it.start, it.end)))
        .filter(|(origin, ..)| origin.line > 0)
        .map(|(origin, start, end)| (passage_of(origin, model), start, end));
    // What the player did their own way, or left out, has no steps that name it.
    let taken = rehearsal.cues[rehearsal.first..].iter().zip(&rehearsal.attempts);
    for (index, start, end) in doings.chain(taken.map(|(cue, attempt)| (cue.passage, attempt.taken, attempt.taken))) {
        let Some(RehearsalPassage { played, .. }) = script.get_mut(index) else { continue };
        let [first, last] = played.unwrap_or([f64::MAX, 0.0]);
        *played = Some([first.min(start.into()), last.max(end.into())]);
    }
    script
}

fn track(who: PersonId, scene: &PlayedScene, from: Time, until: Time) -> Vec<RehearsalFix> {
    const STRIDE: Time = Time::millis(200);
    let tracks = Tracks::new(scene);
    let at = |time| Some([tracks.stance(who, time)?.at.into(), tracks.head(who, time)?.into()]);
    // The page's clock is a little behind the moves that it asks for.
    let start = (from - Time::millis(2000)).max(Time::ZERO);
    let times = std::iter::successors(Some(start), |&time| (time < until).then_some(time + STRIDE));
    let is_telling = |&time: &Time| time == start || at(time - STRIDE) != at(time) || at(time) != at(time + STRIDE);
    times.filter(is_telling).map(|time| RehearsalFix { time: time.into(), at: at(time) }).collect()
}

fn landmark(point: Point, set: &Set) -> Option<String> {
    const NEAR: f32 = 1.0;
    let near = fixtures(set).map(|thing| (thing.footprint().distance(point), thing)).filter(|&(gap, _)| gap < NEAR);
    near.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, thing)| thing.name.clone())
}

/// The things that people find their way by.
fn fixtures(set: &Set) -> impl Iterator<Item = &Thing> {
    set.things.iter().filter(|thing| thing.grip.is_none() && (thing.solid || thing.named || thing.doorway.is_some()))
}
