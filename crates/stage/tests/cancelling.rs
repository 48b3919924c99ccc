//! What becomes of lamps, captions and fades when plans are withdrawn.

#[allow(dead_code)]
mod rehearsal;

use footlights_library::Library;
use footlights_stage::{Stage, Ticket};
use footlights_world::{Light, PlayedScene, Time, TransitionKind};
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

/// A stage on which all that follows Ada's first line is planned, with a ticket for each intent and the scene as it
/// would be. The horizon is at the moment that `horizon` picks from that.
fn planning(directions: &str, horizon: impl Fn(&PlayedScene) -> Time) -> (Stage, Vec<Ticket>, PlayedScene) {
    let library = Library::builtin();
    let mut stage = Stage::open(call(&format!("INT. STUDY - DAY\n\nADA\nEnough.\n\n{directions}\n"), 1), library);
    let tickets = stage.waiting().skip(1).map(|(ticket, _)| ticket).collect();
    stage.play_to_cue(None, library);
    let whole = stage.clone().curtain(library).0;
    stage.hold_until(horizon(&whole), library);
    (stage, tickets, whole)
}

fn without(mut stage: Stage, ticket: Option<&Ticket>) -> PlayedScene {
    assert!(stage.cancel(*ticket.unwrap()));
    stage.curtain(Library::builtin()).0
}

fn cards(scene: &PlayedScene) -> Vec<&str> {
    scene.captions.iter().map(|caption| caption.text.as_str()).collect()
}

fn fades_to_black(scene: &PlayedScene) -> usize {
    scene.lights.iter().filter(|change| change.to == Light::Level(0.0) && change.start < change.end).count()
}

const JUGGLING: &str = "Ada juggles with a great number of oranges and lemons and limes for the benefit of the \
    neighbours, and after that she yodels to the mountains in the manner of her late and much lamented aunt.\n\nAda sits.";

#[test]
fn a_caption_can_be_cancelled() {
    let (stage, tickets, _) = planning(JUGGLING, |scene| scene.lines[0].end);
    assert_eq!(cards(&without(stage, tickets.first())), [""; 0]);
}

#[test]
fn a_caption_is_shown_once_and_in_full_if_something_else_is_cancelled() {
    for since in [-100, 100] {
        let (stage, tickets, whole) = planning(JUGGLING, |scene| scene.captions[0].start + Time::millis(since));
        assert_eq!(whole.captions.len(), 2);
        assert_eq!(cards(&without(stage, tickets.last())), cards(&whole));
    }
}

#[test]
fn a_blackout_can_be_cancelled() {
    let (stage, tickets, whole) = planning("The lights fade.\n\nAda sits.", |scene| scene.lines[0].end);
    assert_eq!((fades_to_black(&whole), fades_to_black(&without(stage, tickets.first()))), (1, 0));
}

#[test]
fn a_fade_is_made_once_if_what_follows_it_is_planned_again() {
    for since in [-100, 100, 1600] {
        let horizon = |scene: &PlayedScene| scene.lights[0].start + Time::millis(since);
        let (stage, tickets, _) = planning("FADE OUT.\n\nAda sits.\n\nAda nods.", horizon);
        let scene = without(stage, tickets.last());
        let fades = scene.transitions.iter().filter(|it| it.kind == TransitionKind::FadeOut);
        assert_eq!((fades_to_black(&scene), fades.count()), (1, 1), "{since}");
        assert_eq!(scene.lights_at(scene.length).level, 1.0);
    }
}
