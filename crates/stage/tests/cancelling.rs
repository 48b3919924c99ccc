//! What becomes of a lamp when the plans for lighting it are withdrawn.

#[allow(dead_code)]
mod rehearsal;

use footlights_library::Library;
use footlights_stage::{Stage, Ticket};
use footlights_world::{Light, Time};
use rehearsal::call;

/// A stage on which Ada is to light a lamp and then to sit, with a ticket for each. Both are planned, and the horizon
/// is so long after she starts to reach for the lamp.
fn planned(since_reaching: Time) -> (Stage, [Ticket; 2]) {
    let library = Library::builtin();
    let mut call = call("INT. STUDY - NIGHT\n\nADA\nEnough.\n\nAda lights the lamp.\n\nAda sits.\n", 1);
    let intents = call.intents.split_off(1);
    call.intents.clear();
    let mut stage = Stage::open(call, library);
    let tickets: Vec<_> = intents.into_iter().map(|intent| stage.submit(intent)).collect();
    stage.play_to_cue(None, library);
    let reach = stage.performance(library).steps.into_iter().find(|step| step.skill == "reach").unwrap();
    stage.hold_until(reach.start + since_reaching, library);
    (stage, tickets.try_into().unwrap())
}

fn times_lit(stage: Stage) -> usize {
    let lights = stage.curtain(Library::builtin()).0.lights;
    lights.iter().filter(|change| matches!(change.to, Light::Lamp { lit: true, .. })).count()
}

#[test]
fn a_lamp_stays_out_if_its_lighting_is_cancelled() {
    let (mut stage, [light, _]) = planned(Time::millis(-100));
    assert!(stage.cancel(light));
    assert_eq!(times_lit(stage), 0);
}

#[test]
fn a_lamp_is_lit_once_if_its_lighting_is_planned_again() {
    let (mut stage, [_, sit]) = planned(Time::millis(-100));
    assert!(stage.cancel(sit));
    assert_eq!(times_lit(stage), 1);
}

#[test]
fn a_lamp_catches_if_the_hand_is_already_on_its_way() {
    let (mut stage, [_, sit]) = planned(Time::millis(100));
    assert!(stage.cancel(sit));
    assert_eq!(times_lit(stage), 1);
}
