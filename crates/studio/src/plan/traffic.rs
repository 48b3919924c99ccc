//! Where everyone is through a scene, and the ways that they go.

use footlights_world::{Effect, PersonId, Posture, Stance, Step, Time, Tracks};
use serde::Serialize;
use ts_rs::TS;

use super::pinning::{Tenure, is_a_cross};
use super::{Subject, rounded};

/// The seconds between the samples of a named character's moves, and the least between those of one of a crowd.
const FINE: f32 = 0.125;
const COARSE: f32 = 0.4;
/// A whole crowd is given about this many at most, however long it mills about.
const CROWD_SAMPLES: f32 = 40_000.0;

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlanPerson {
    name: String,
    is_of_a_crowd: bool,
    /// In order. They go straight from each to the next.
    track: Vec<PlanSample>,
    walks: Vec<PlanWalk>,
    /// The start and the end of each stretch in which a pin says where they are.
    pinned: Vec<[f64; 2]>,
}

/// The time, the place, the facing and the posture.
#[derive(Serialize, TS)]
struct PlanSample(f32, [f32; 2], f32, PlanPosture);

#[derive(Serialize, TS)]
#[serde(rename_all = "kebab-case")]
enum PlanPosture {
    Off,
    Standing,
    Low,
    Lying,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct PlanWalk {
    /// Its place among the scene's steps.
    step: usize,
    start: f64,
    end: f64,
    path: Vec<[f32; 2]>,
    /// The points that it is pinned to pass.
    via: Vec<[f32; 2]>,
    is_pinned: bool,
}

impl Subject<'_> {
    pub(super) fn people(self, tracks: &Tracks) -> Vec<PlanPerson> {
        let company = &self.scene.company;
        let of_the_crowd = self.scene.steps.iter().filter(|it| company[it.actor.0].group.is_some() && is_a_cross(it));
        let milling: f32 = of_the_crowd.map(|step| (step.end - step.start).seconds()).sum();
        let (tenures, coarse) = (self.tenures(), COARSE.max(milling / CROWD_SAMPLES));

        let mut people: Vec<_> = (company.iter().zip((0..).map(PersonId)))
            .map(|(person, who)| PlanPerson {
                name: person.name.clone(),
                is_of_a_crowd: person.group.is_some(),
                track: track(tracks, who, if person.group.is_some() { coarse } else { FINE }),
                walks: Vec::new(),
                pinned: (self.starting_tenure(who).into_iter())
                    .chain(tenures.iter().filter(|it| it.who == who).map(|it| it.during.clone()))
                    .map(|during| [during.start.into(), during.end.into()])
                    .collect(),
            })
            .collect();
        for (index, step) in self.scene.steps.iter().enumerate() {
            let person = &mut people[step.actor.0];
            person.walks.extend(if person.is_of_a_crowd { None } else { walk(index, step, &tenures) });
        }
        people
    }
}

fn track(tracks: &Tracks, who: PersonId, interval: f32) -> Vec<PlanSample> {
    let mut track = vec![sample(Time::ZERO, tracks.scene().opening.people[who.0])];
    for &(step, before) in tracks.moves(who) {
        let length = step.end - step.start;
        let count = (length.seconds() / interval).ceil().max(1.0) as usize;
        // Whoever leaves is gone at the very end, and must first be seen to get there.
        let times = (0..count).map(|at| step.start + length.scaled(at as f32 / count as f32));
        let last = step.stance(before, step.end).is_none().then_some(step.end - Time::millis(10));
        track.extend(times.chain(last).chain([step.end]).map(|time| sample(time, step.stance(before, time))));
    }
    track
}

fn sample(time: Time, stance: Option<Stance>) -> PlanSample {
    let posture = stance.map_or(PlanPosture::Off, |stance| match stance.posture {
        Posture::Standing => PlanPosture::Standing,
        Posture::Sitting { .. } | Posture::Kneeling => PlanPosture::Low,
        Posture::Lying { .. } => PlanPosture::Lying,
    });
    let stance = stance.unwrap_or_default();
    PlanSample((time.seconds() * 100.0).floor() / 100.0, rounded(stance.point()), stance.facing.0.round(), posture)
}

fn walk(index: usize, step: &Step, tenures: &[Tenure]) -> Option<PlanWalk> {
    let Effect::Walk { path, .. } = &step.effect else { return None };
    let tenure = tenures.iter().find(|tenure| tenure.steps.contains(&index));
    // The points of a pin are for its first walk only.
    let via = tenure.filter(|tenure| tenure.first_cross == Some(index)).map(|tenure| &tenure.pin.via);
    is_a_cross(step).then(|| PlanWalk {
        step: index,
        start: step.start.into(),
        end: step.end.into(),
        path: path.iter().map(|spot| rounded(spot.truncate())).collect(),
        via: via.into_iter().flatten().copied().map(rounded).collect(),
        is_pinned: tenure.is_some(),
    })
}
