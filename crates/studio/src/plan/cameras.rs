//! Where the camera stands for each shot, and pins that stand it somewhere else.

use std::sync::Arc;

use footlights::backstage::{ASPECT, moored_in};
use footlights_camera::Shot;
use footlights_casting::Fix;
use footlights_world::{Facing, Point, Time, to_stage};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::change::{Rewrite, Sight, not_pinned};
use super::{Subject, nth, rounded};
use crate::Refusal;
use crate::counter::Request;
use crate::entry::{self, Entry, number, set};
use crate::studio::Studio;
use crate::timeline::call_for;

/// The seconds between the samples of a shot that moves.
const INTERVAL: f32 = 0.25;
/// A shot of more people than this is of the scene.
const MOST_NAMED: usize = 3;

#[derive(Deserialize, TS)]
pub struct AskPlanShots {
    scene: usize,
}

#[derive(Serialize, TS)]
pub struct PlanShots {
    scene: usize,
    revision: u64,
    /// There are none until they have been chosen.
    shots: Option<Vec<PlanShot>>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PlanShot {
    start: f64,
    /// Such as `close: ADA`.
    name: String,
    is_pinned: bool,
    /// In order.
    views: Vec<PlanView>,
}

#[derive(Serialize, TS)]
struct PlanView {
    start: f64,
    at: [f32; 2],
    facing: f32,
    /// How far away its subject is, and how wide the picture is there.
    reach: f32,
    width: f32,
}

impl Request for AskPlanShots {
    type Reply = PlanShots;

    fn answer(self, studio: &Arc<Studio>) -> Result<PlanShots, Refusal> {
        let draft = studio.draft()?;
        let subject = Subject::of(&draft, self.scene)?;
        let draw = |shot: &Shot| {
            let names = shot.names(subject.scene).take(MOST_NAMED).collect::<Vec<_>>().join(", ");
            PlanShot {
                start: shot.start.into(),
                name: if names.is_empty() { shot.size.clone() } else { format!("{}: {names}", shot.size) },
                is_pinned: subject.pin_of(shot).is_some(),
                views: views(shot),
            }
        };
        let shots = draft.screen(self.scene)?.shots().map(|shots| shots.iter().map(draw).collect());
        Ok(PlanShots { scene: self.scene, revision: draft.papers.revision, shots })
    }
}

fn views(shot: &Shot) -> Vec<PlanView> {
    let length = shot.end - shot.start;
    let is_still =
        [0.5, 1.0].iter().all(|&share| shot.lens(shot.start + length.scaled(share)) == shot.lens(shot.start));
    let count = if is_still { 1 } else { (length.seconds() / INTERVAL).ceil().max(1.0) as usize };
    let view = |time: Time| {
        let lens = shot.lens(time);
        let (at, ahead) = (to_stage(lens.eye).truncate(), to_stage(lens.focus - lens.eye));
        let width = 2.0 * ahead.length() * (lens.field / 2.0).tan() * ASPECT;
        let [reach, width] = rounded(Point::new(ahead.truncate().length(), width));
        PlanView { start: time.into(), at: rounded(at), facing: Facing::along(ahead.truncate()).0, reach, width }
    };
    (0..count).map(|at| view(shot.start + length.scaled(at as f32 / count as f32))).collect()
}

impl Subject<'_> {
    pub(super) fn place_camera(self, index: usize, time: Time, at: Point) -> Result<Rewrite, Refusal> {
        let (label, shot) = ("moving the camera".to_owned(), self.shot(index)?);
        let time = time.max(shot.start).min(shot.end);
        let height = self.draft.in_own_units(to_stage(shot.lens(time).eye).z.max(0.3));
        if let Some(entry) = self.pin_of(&shot) {
            let text = entry.changed(self.text(), |pin| {
                set(pin, "from", entry::point(self.draft, at));
                set(pin, "height", number(height));
            })?;
            return Ok(Rewrite::in_view(label, text));
        }
        let (words, production) = (self.words_playing(time)?, &self.draft.production);
        let mut pin = self.pin_at(words)?;
        pin.shot = Some(call_for(&shot, self.scene).map_or_else(|| self.asking_for(&shot), |call| call.words.clone()));
        (pin.from, pin.height) = (Some(self.draft.point_in_own_units(at)), Some(height));
        // A script's own words may lean on the sentence before them, which a pin has not.
        let set_file = production.set_file().with_pin(production.play(), &pin).or_else(|_| {
            pin.shot = Some(self.asking_for(&shot));
            production.set_file().with_pin(production.play(), &pin)
        })?;
        Ok(Rewrite { label, text: set_file.text().to_owned(), sight: Sight::Shot { offset: words.start } })
    }

    pub(super) fn unpin_shot(self, index: usize) -> Result<Rewrite, Refusal> {
        let entry = self.pin_of(&self.shot(index)?).ok_or_else(|| not_pinned("the camera"))?;
        Ok(Rewrite::in_view("unpinning the camera".to_owned(), entry.removed(self.text())?))
    }

    fn shot(self, index: usize) -> Result<Shot, Refusal> {
        self.script()?;
        let unchosen = || Refusal::stale("the shots are still being chosen").with_hint("try again in a moment");
        nth(&self.draft.screen(self.index)?.shots().ok_or_else(unchosen)?, index).cloned()
    }

    fn pin_of(self, shot: &Shot) -> Option<Entry> {
        let call = call_for(shot, self.scene)?;
        let mut moored = moored_in(&self.draft.production, self.index).into_iter();
        let pin = moored.rfind(|it| matches!(it.pin.fix, Fix::Shot { .. }) && it.mooring.span == call.origin.span)?;
        Some(Entry::at("pin", pin.index))
    }

    /// A camera direction for a shot of the same size and subjects.
    fn asking_for(self, shot: &Shot) -> String {
        let people = shot.subjects.iter().map(|who| &self.scene.company[who.0]).filter(|it| it.group.is_none());
        let people: Vec<_> = people.map(|person| person.name.clone()).collect();
        let things = shot.things.iter().map(|it| format!("the {}", self.scene.set.things[it.0].name.replace('-', " ")));
        let all: Vec<_> = if people.is_empty() { things.collect() } else { people };
        let past = shot.axis.into_iter().flatten().find(|who| shot.subjects.first() != Some(who));
        let past = past.map(|who| &self.scene.company[who.0].name);
        let size = match (shot.size.as_str(), &all[..]) {
            ("over-shoulder", [chief, ..]) if let Some(past) = past => {
                return format!("OVER {past}'S SHOULDER - ON {chief}");
            }
            ("establishing", _) => return "ESTABLISHING SHOT".to_owned(),
            _ if all.is_empty() || all.len() > MOST_NAMED => return "WIDE".to_owned(),
            ("eyes" | "extreme-close", _) => "EXTREME CLOSE",
            ("close" | "insert", _) => "CLOSE",
            ("medium" | "over-shoulder", _) => "MEDIUM SHOT",
            ("two-shot", _) => "TWO SHOT",
            ("full", _) => "FULL SHOT",
            _ => return "WIDE".to_owned(),
        };
        format!("{size} ON {}", all.join(" AND "))
    }
}
