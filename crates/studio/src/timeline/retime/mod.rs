//! Turns the dragging of a step or a line into a pin.
//!
//! A pin can only say how long after a word something is due, and the stage may still make it wait. So each pin is
//! tried out and adjusted before it is saved, and the reply says where the step really is.

mod plan;

use std::sync::Arc;

use footlights::backstage::Backstage;
use footlights_world::{PlayedScene, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::plan::Plan;
use super::pinning::Pinboard;
use super::{Inspected, InspectedKind, among};
use crate::Refusal;
use crate::correct::Correction;
use crate::counter::Request;
use crate::studio::Studio;

/// Something that is within this long of where it was dropped is there.
const NEAR_ENOUGH: f32 = 0.15;
const MOST_TRIALS: usize = 4;

#[derive(Deserialize, TS)]
pub struct Retime {
    scene: usize,
    revision: u64,
    of: Inspected,
    /// Which end of it is to be at `time`. Only a walk's end can be moved by itself.
    edge: BarEdge,
    time: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
enum BarEdge {
    Start,
    End,
}

#[derive(Serialize, TS)]
pub struct Retimed {
    correction: Correction,
    /// It, as the scene now is.
    of: Inspected,
    /// Why it is not just where it was dropped, if it is not.
    remark: Option<&'static str>,
}

/// A text of the set file, and where that puts what was dragged.
struct Trial {
    text: String,
    of: Inspected,
    /// Seconds by which it is too early, or too short.
    shortfall: f32,
}

impl Request for Retime {
    type Reply = Retimed;

    fn answer(self, studio: &Arc<Studio>) -> Result<Retimed, Refusal> {
        let label = if self.of.kind == InspectedKind::Line { "retiming a line" } else { "retiming a step" };
        let (mut of, mut remark) = (self.of, None);
        let correction = studio.correct(label, |draft, text| {
            let best = self.best_trial(&Pinboard::to_change(draft, self.scene, self.revision)?, text)?;
            (of, remark) = (best.of, (best.shortfall.abs() > 2.0 * NEAR_ENOUGH).then(|| self.limit(best.shortfall)));
            Ok(best.text)
        })?;
        Ok(Retimed { correction, of, remark })
    }
}

impl Retime {
    fn best_trial(&self, board: &Pinboard, text: &str) -> Result<Trial, Refusal> {
        const LONGEST_WAIT: f64 = 600.0;
        let (start, end) = times_of(self.of, board.scene)?;
        let time = Time::from(self.time.clamp(0.0, f64::from(end) + LONGEST_WAIT));
        let shortfall_of = |(new_start, new_end): (Time, Time)| match self.edge {
            BarEdge::Start => (time - new_start).seconds(),
            BarEdge::End => ((time - start) - (new_end - new_start)).seconds(),
        };
        let (steps, lines, index) = (&board.scene.steps, &board.scene.lines, self.of.index);
        let plans = match (self.of.kind, self.edge) {
            (InspectedKind::Line, BarEdge::Start) => vec![Plan::for_line(board, &lines[index], time)?],
            (InspectedKind::Step, BarEdge::Start) => Plan::for_step(board, &steps[index], time)?,
            (InspectedKind::Step, BarEdge::End) => Plan::for_walk(board, &steps[index], time)?,
            _ => return Err(Refusal::new("a line takes as long as its words do")),
        };

        let (unmoved, mut best) = (shortfall_of((start, end)), None::<Trial>);
        for plan in plans {
            let (mut seconds, mut last) = (plan.within_bounds(plan.seconds), None);
            for _ in 0..MOST_TRIALS {
                let text = plan.written(text, seconds)?;
                let production = board.try_out(&text)?;
                let scene = production.played(board.index);
                let Some(of) = plan.find(self.of, board.scene, scene) else { break };
                let shortfall = shortfall_of(times_of(of, scene)?);
                if shortfall.abs() + 0.02 < best.as_ref().map_or(unmoved, |best| best.shortfall).abs() {
                    best = Some(Trial { text, of, shortfall });
                }
                if let Some(landed) = best.take_if(|best| best.shortfall.abs() <= NEAR_ENOUGH) {
                    return Ok(landed);
                }
                // A wait that it had anyway swallows a short delay whole.
                let is_swallowed = self.edge == BarEdge::Start && shortfall == unmoved && shortfall > 0.0;
                let from_cue = plan.due(board).filter(|_| is_swallowed).map_or(0.0, |due| (time - due).seconds());
                let next = plan.within_bounds(from_cue.max(seconds + shortfall));
                if next == seconds || last.replace(shortfall) == Some(shortfall) {
                    break;
                }
                seconds = next;
            }
        }
        best.ok_or_else(|| Refusal::new(self.limit(unmoved)).with_hint(self.way_round(unmoved)))
    }

    fn limit(&self, shortfall: f32) -> &'static str {
        match (self.edge, shortfall > 0.0) {
            (BarEdge::Start, false) => "it can be no earlier, as it must wait for what comes before it",
            (BarEdge::Start, true) => "it can be no later, as no pin holds back that part of a direction",
            (BarEdge::End, false) => "the walk can be no quicker",
            (BarEdge::End, true) => "the walk can be no slower",
        }
    }

    fn way_round(&self, shortfall: f32) -> &'static str {
        match (self.edge, shortfall > 0.0) {
            (BarEdge::Start, false) => "shorten that, or move this up in the script",
            (BarEdge::Start, true) => "give it a paragraph of its own in the script",
            (BarEdge::End, _) => "none is faster than a run, and a pin times only one walk of a direction",
        }
    }
}

fn times_of(of: Inspected, scene: &PlayedScene) -> Result<(Time, Time), Refusal> {
    match of.kind {
        InspectedKind::Step => among(&scene.steps, of.index).map(|step| (step.start, step.end)),
        InspectedKind::Line => among(&scene.lines, of.index).map(|line| (line.start, line.end)),
        _ => Err(Refusal::new("only a step or a line can be retimed")),
    }
}
