//! Finds where someone's track is broken.

use footlights_world::{Effect, Point, Posture, Stance, Step, Time, Tracks};

use crate::fault::GLANCE;
use crate::tally::moments;
use crate::{Fault, FaultKind};

/// Metres a second. A sprint across a stage is slower.
const FASTEST: f32 = 7.0;
/// A break of less than this, in metres, is not seen.
const SLACK: f32 = 0.03;

pub(crate) fn jumps(tracks: &Tracks) -> Vec<Fault> {
    let company = tracks.scene().everyone();
    company.flat_map(|who| tracks.moves(who)).filter_map(|&(step, _)| jump_in(step, tracks)).collect()
}

/// The first break in a step, or between it and what went before.
fn jump_in(step: &Step, tracks: &Tracks) -> Option<Fault> {
    let scene = tracks.scene();
    let just_before = step.start - Time::millis(1);
    let mut last = (just_before, tracks.stance(step.actor, just_before));
    // A steered walk has nothing between its samples but a smooth curve.
    let interval = if step.is_steered() { Time::of_frame(1, 6) } else { GLANCE };
    moments(step.start, step.end, interval).chain([step.end]).find_map(|time| {
        let stance = tracks.stance(step.actor, time);
        let (then, was) = std::mem::replace(&mut last, (time, stance));
        let is_in_view = |point: Point| scene.set.places.iter().any(|place| place.floor().distance(point) < 0.0);
        let (kind, metres, at) = match (was, stance) {
            (Some(was), Some(stance)) => {
                let metres = was.at.distance(stance.at);
                let is_too_far = metres > SLACK + FASTEST * (time - then).seconds();
                (is_too_far || (time == step.start && springs_up(step, &was))).then_some((FaultKind::Jump, metres, was))
            }
            (None, Some(stance)) if is_in_view(stance.point()) => Some((FaultKind::Appearance, 0.0, stance)),
            (Some(was), None) if is_in_view(was.point()) => Some((FaultKind::Disappearance, 0.0, was)),
            _ => None,
        }?;
        let (who, line) = (scene.company[step.actor.0].name.clone(), step.origin.line);
        let (scene, at) = (scene.number, at.point());
        Some(Fault { kind, scene, start: time, end: time, line, who, through: None, metres, at })
    })
}

fn springs_up(step: &Step, before: &Stance) -> bool {
    matches!(step.effect, Effect::Walk { .. }) && before.posture != Posture::Standing
}
