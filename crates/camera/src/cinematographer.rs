//! Places the camera for a take: tries bearings, heights and ways of moving, and keeps the best picture.

use footlights_world::{PersonId, Spot};

use crate::Shot;
use crate::continuity::Continuity;
use crate::judging::{Judge, Verdict};
use crate::location::Location;
use crate::proposal::{MASTER, Proposal};
use crate::rigging::{Rig, SetUp};
use crate::shot::Travel;
use crate::study::{Rushes, Study};

/// The degrees between one bearing that is tried and the next.
const STEP: i32 = 8;
/// No more set-ups than this are tried at one height, and none at another that could not gain this much.
const MOST_TRIES: usize = 90;
const GOOD: f32 = 0.6;
/// Any picture that costs more than this is worse than the next proposal is likely to be.
const POOR: f32 = 8.0;

/// What the cinematographer is told, beside the proposal.
pub(crate) struct Brief<'b> {
    pub aspect: f32,
    /// The two people whose line the camera must not cross.
    pub axis: Option<[PersonId; 2]>,
    pub continuity: &'b Continuity,
    /// The share of the height that is kept clear, for balloons.
    pub clear_above: f32,
    /// Where the camera has to be.
    pub eye: Option<Spot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// The chief subject's face is seen throughout, or the shot fails.
    Strict,
    /// It fails only for want of a place for the camera, or of continuity. People who are in the way are left out.
    Lenient,
    /// Continuity is only a cost. The writer's word is law.
    Obedient,
}

impl<'a> Location<'a> {
    pub fn frame(&self, proposal: &Proposal<'a>, rushes: &Rushes, brief: &Brief, rigour: Rigour) -> Option<Shot> {
        self.frame_at_a_cost(proposal, rushes, brief, rigour).map(|(_, shot)| shot)
    }

    pub fn frame_at_a_cost(
        &self,
        proposal: &Proposal<'a>,
        rushes: &Rushes,
        brief: &Brief,
        rigour: Rigour,
    ) -> Option<(f32, Shot)> {
        let study = Study::new(self, rushes, proposal);
        if rigour == Rigour::Strict && study.chiefs().next().is_none() && proposal.size != MASTER {
            return None;
        }
        let judge = Judge { location: self, brief, rushes, proposal, study: &study, rigour };
        let outlines = [false, true].map(|follows| study.outline(follows));
        let (mut search, jitter) = (Search { judge: &judge, outlines: &outlines, best: None }, judge.jitter());
        let rigs = judge.rigs(&outlines);
        let turns = if judge.fixed_eye().is_some() { 0..1 } else { -180 / STEP..180 / STEP + 1 };
        let bearings = turns.flat_map(|turn| rigs.iter().map(move |&rig| ((turn * STEP) as f32 + jitter.x, rig)));
        // It goes right round at the usual height, and at others only while nothing is good. Then it refines the best.
        for (pitch, cost) in judge.pitches(jitter.y) {
            search.try_all(
                bearings.clone().map(|(bearing, rig)| judge.set_up(bearing, (pitch, cost), rig, jitter.z)),
                GOOD,
            );
        }
        let best = search.best.as_ref()?.set_up;
        let leads = [0.2, 1.5].map(|share| SetUp { lead: best.lead * share, taste: best.taste + 0.35, ..best });
        search.try_all(leads.into_iter().filter(|_| best.lead != 0.0), 0.0);
        search.best.map(|best| (best.cost, judge.write_up(best.travel, best.set_up.rig, best.verdict)))
    }
}

struct Search<'s, 'j, 'a> {
    judge: &'s Judge<'j, 'a>,
    /// For a camera that holds still, and for one that follows.
    outlines: &'s [Vec<Spot>; 2],
    best: Option<Found>,
}

struct Found {
    cost: f32,
    set_up: SetUp,
    travel: Travel,
    verdict: Verdict,
}

impl Search<'_, '_, '_> {
    fn budget(&self) -> f32 {
        self.best.as_ref().map_or(if self.judge.rigour == Rigour::Strict { POOR } else { f32::MAX }, |best| best.cost)
    }

    /// Tries set-ups in order of taste, until none that is left could be better by `gain`.
    fn try_all(&mut self, set_ups: impl Iterator<Item = SetUp>, gain: f32) {
        let (judge, gain) = (self.judge, if self.best.is_some() { gain } else { 0.0 });
        let mut set_ups: Vec<_> = set_ups.collect();
        set_ups.sort_by(|one, other| one.taste.total_cmp(&other.taste));
        for set_up in set_ups.into_iter().take(MOST_TRIES) {
            if set_up.taste + set_up.foreseen + gain >= self.budget() {
                continue;
            }
            for (widening, lens) in judge.lenses(set_up, &self.outlines[usize::from(set_up.rig != Rig::Tripod)]) {
                if set_up.taste + set_up.foreseen + widening >= self.budget() {
                    break;
                }
                let travel = judge.travel(lens, set_up.rig);
                let Some(cost) = judge.continuity(&travel).map(|cost| cost + set_up.taste + widening) else { continue };
                if let Some(verdict) = judge.judge(&travel, self.budget() - cost) {
                    self.best = Some(Found { cost: cost + verdict.cost, set_up, travel, verdict });
                }
            }
        }
    }
}
