//! What the stage makes of people whose minds say how they feel.

#[allow(dead_code)]
mod rehearsal;

use footlights_library::Library;
use footlights_measure::faults;
use footlights_stage::{Call, Stage, perform};
use footlights_world::{Cause, Intent, Inward, Origin, PersonId, PlayedScene, Request, Time, Timing, Tracks};
use rehearsal::call_in;

const TALK: &str = "ADA\nThe train was late again this morning.\n\nBEN\nSo was the one that comes after it.\n\n";

fn call(script: &str) -> Call {
    call_in("[stage]\nwidth = 20\ndepth = 7\n", &format!("EXT. FIELD - DAY\n\n{script}\n"), 1)
}

/// Plays a script in which, after the first intent, both minds have a rapport and show a feeling.
fn play(script: &str, rapport: f32, shows: Option<(&str, f32)>) -> PlayedScene {
    let mut call = call(script);
    for (who, other) in [("ADA", "BEN"), ("BEN", "ADA")] {
        let shows = shows.map(|(feeling, strength)| (feeling.to_owned(), strength));
        let inward = Inward { who: who.into(), rapport: vec![(other.into(), rapport)], shows, thought: None };
        call.intents.insert(1, Intent::new(Request::Inward(inward), Timing::After, Origin::default()));
    }
    let scene = perform(call, Library::builtin()).0;
    assert!(faults(&scene).is_empty());
    scene
}

fn last_distance(scene: &PlayedScene) -> f32 {
    let [ada, ben] = [0, 1].map(|who| Tracks::new(scene).stance(PersonId(who), scene.length).unwrap().point());
    ada.distance(ben)
}

#[test]
fn two_who_talk_come_to_the_distance_that_they_feel() {
    let [love, ease, hate] = [0.9, 0.0, -0.9].map(|rapport| last_distance(&play(&TALK.repeat(3), rapport, None)));
    assert!(love < 1.15 && (1.2..1.7).contains(&ease) && hate > 2.3, "{love} {ease} {hate}");
}

#[test]
fn nobody_is_drawn_nearer_while_they_are_angry() {
    let scene = play(&TALK.repeat(3), 0.9, Some(("anger", 0.8)));
    assert!(scene.steps.iter().all(|step| !step.rules.contains(&"keep-distance".to_owned())));
}

#[test]
fn a_faint_mood_stays_in_the_face_and_a_strong_one_is_no_tic() {
    let signs = |strength| {
        let scene =
            play(&"Ada walks to stage left. Ada walks to stage right.\n\n".repeat(2), 0.0, Some(("joy", strength)));
        scene.steps.iter().filter(|step| step.cause == Cause::Character).count()
    };
    assert_eq!([signs(0.3), signs(0.8)], [0, 1]);
}

#[test]
fn a_cut_does_not_wait_for_the_end_of_a_long_exit() {
    let stage = Stage::open(call(&format!("{TALK}Ada and Ben exit left.")), Library::builtin());
    let [whole, cut] = [Stage::curtain, Stage::cut_away].map(|close| close(stage.clone(), Library::builtin()).0);
    let exit = cut.steps.last().unwrap();
    assert!(exit.end < whole.length && exit.end > cut.length);
    assert!((Time::millis(3000)..Time::millis(5000)).contains(&(cut.length - exit.start)));
}
