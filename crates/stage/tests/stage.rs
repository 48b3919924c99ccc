mod rehearsal;

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_stage::{Blocking, Call, Stage, perform};
use footlights_world::{PlayedScene, Posture, Time};
use rehearsal::{busy_scene, call};

fn play(text: &str, seed: u64) -> PlayedScene {
    perform(call(text, seed), Library::builtin()).0
}

/// Lists what is acted, captioned and reported for directions in a room with Ada and Ben, leaving out small turns.
fn check(directions: &str, expected: Expect) {
    let text = format!("INT. DRAWING ROOM - DAY\n\n{directions}\n\nADA\nWell.\n\nBEN\nQuite.\n");
    let call = Call { blocking: Blocking::Literal, ..call(&text, 1) };
    let (scene, notes) = perform(call, Library::builtin());
    let mut listing = String::new();
    for step in scene.steps.iter().filter(|step| step.skill != "turn") {
        let target = step.target.and_then(|target| scene.name_of(target)).map(|name| format!(" {name}"));
        listing += &format!(
            "{} {}{}: {}\n",
            scene.company[step.actor.0].name,
            step.skill,
            target.unwrap_or_default(),
            step.why
        );
    }
    for caption in &scene.captions {
        listing += &format!("caption: {}\n", caption.text);
    }
    for note in notes {
        listing += &format!("{:?} at \"{}\": {}\n", note.severity, &text[note.span.range()], note.message);
    }
    expected.assert_eq(&listing);
}

#[test]
fn needs_are_met_without_being_asked_for() {
    check(
        "Ada is sitting on the sofa. There is a book on the piano.\n\nAda gives the book to Ben.",
        expect![[r#"
        ADA rise: ADA must stand up first.
        ADA walk book: ADA must be within reach of the book.
        ADA pick-up book: ADA must be holding the book first.
        ADA walk BEN: ADA must be within reach of BEN.
        ADA hand-over book: The script says "Ada gives the book to Ben".
        BEN receive book: The script says "Ada gives the book to Ben".
    "#]],
    );
}

#[test]
fn a_full_hand_is_emptied_first() {
    check(
        "Ada takes out a letter. Ada takes out a key. Ada takes out a watch.",
        expect![[r#"
            ADA take-out letter: The script says "Ada takes out a letter". The better hand is kept free for "Ada takes out a key".
            ADA take-out key: The script says "Ada takes out a key".
            ADA walk table: ADA must be within reach of the table.
            ADA put-down letter: ADA needs a free hand.
            ADA take-out watch: The script says "Ada takes out a watch".
        "#]],
    );
}

#[test]
fn a_door_opens_once_for_two_who_come_in_together() {
    check(
        "Ada and Ben enter.",
        expect![[r#"
            ADA walk door: The script says "Ada and Ben enter".
            ADA door door: ADA goes through the door.
            BEN walk door: The script says "Ada and Ben enter". BEN keeps pace with ADA.
            BEN door door: BEN goes through the door.
        "#]],
    );
}

#[test]
fn what_cannot_be_done_is_reported_and_captioned() {
    check(
        "Ben exits. Ada crosses to Ben.",
        expect![[r#"
            BEN walk door: The script says "Ben exits".
            BEN push-through door: BEN goes through the door.
            BEN walk door: The script implies this of BEN.
            BEN door door: BEN goes through the door.
            caption: Ada crosses to Ben.
            Warning at "Ada crosses to Ben": BEN is not on stage, so this is shown as a caption
        "#]],
    );
}

#[test]
fn someone_who_rises_first_is_discovered_sitting() {
    let scene = play("INT. STUDY - DAY\n\nADA\nEnough.\n\nAda rises.\n", 1);
    assert!(matches!(scene.opening.people[0].unwrap().posture, Posture::Sitting { on: Some(_), .. }));
}

#[test]
fn a_longer_line_only_shifts_what_follows() {
    let script = |line: &str| format!("INT. STUDY - DAY\n\nADA\n{line}\n\nBEN\nI see.\n\nBen sits.\n\nADA\nGood.\n");
    let [short, long] =
        ["It is late, you know.", "It is very much later than you think, you know."].map(|line| play(&script(line), 1));
    let after_first_line = |scene: &PlayedScene| {
        let from = scene.lines[1].start;
        let steps = scene.steps.iter().filter(|step| step.start >= from);
        steps.map(|step| (step.start - from, step.end - from, step.effect.clone())).collect::<Vec<_>>()
    };
    assert!(long.lines[1].start > short.lines[1].start);
    assert!(!after_first_line(&short).is_empty());
    assert_eq!(after_first_line(&short), after_first_line(&long));
}

#[test]
fn a_stage_that_is_saved_and_stepped_gives_the_same_performance() {
    let (text, library) = (busy_scene(3), Library::builtin());
    let mut stage = Stage::open(call(&text, 3), library);
    for second in 1..40 {
        stage.advance(Time::millis(second * 1000), library);
    }
    let restored: Stage = serde_json::from_str(&serde_json::to_string(&stage).unwrap()).unwrap();
    assert_eq!(restored.curtain(library).0, play(&text, 3));
}

#[test]
fn cancelling_keeps_what_has_started_and_drops_the_rest() {
    let library = Library::builtin();
    let mut call = call("INT. STUDY - DAY\n\nADA\nEnough.\n\nAda sits.\n", 1);
    let sit = call.intents.pop().unwrap();
    call.intents.clear();
    let mut stage = Stage::open(call, library);
    let ticket = stage.submit(sit);
    stage.advance(Time::millis(1500), library);
    let skills = |scene: PlayedScene| scene.steps.into_iter().map(|step| step.skill).collect::<Vec<_>>();
    assert_eq!(skills(stage.performance(library)), ["walk", "sit"]);

    assert!(stage.cancel(ticket));
    assert!(!stage.cancel(ticket));
    assert_eq!(skills(stage.curtain(library).0), ["walk"]);
}

#[test]
fn actions_that_double_at_each_step_are_stopped() {
    let mut library = Library::builtin().clone();
    let name = |depth: usize| if depth == 0 { "sit".to_owned() } else { format!("half-{depth}") };
    for depth in 0..40 {
        let steps = format!("[{{ act = '{0}' }}, {{ act = '{0}' }}]", name(depth + 1));
        library.add(&format!("action.{} = {{ kind = 'use', steps = {steps} }}", name(depth))).unwrap();
    }
    library.add("action.half-40 = { kind = 'use', steps = [] }").unwrap();
    let (_, notes) = perform(call("INT. STUDY - DAY\n\nADA\nHm.\n\nAda sits.\n", 1), &library);
    assert!(notes.iter().any(|note| note.message.contains("more than 10000 actions")), "{notes:?}");
}

#[test]
fn needs_that_go_round_in_a_circle_are_caught() {
    let mut library = Library::builtin().clone();
    library.add("[remedy]\nstanding = { action = \"cross\", why = \"\" }").unwrap();
    let (_, notes) = perform(call("INT. STUDY - DAY\n\nADA\nHm.\n\nAda sits. Ada goes to the window.\n", 1), &library);
    assert!(notes.iter().any(|note| note.message.contains("go round in a circle")), "{notes:?}");
}
