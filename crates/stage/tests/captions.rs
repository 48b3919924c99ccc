//! How long a scene waits for its captions.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use footlights_library::Library;
use footlights_stage::perform;
use footlights_world::{PlayedScene, Time};
use rehearsal::call;

const PORTRAIT: &str = "The mood of the whole household is that of a ship which has been too long in harbour, with \
    weed on the keel and rust on the chain, and with a crew of the kind that is fonder of the tavern than of the tide, \
    and with a captain of the kind that is fonder of the chart than of the sea, and with an owner of no kind at all.";
const LEFT_OUT: &str = "left to the prompt book";

/// Plays some directions between two lines.
fn play(directions: &str) -> (PlayedScene, Vec<String>) {
    let text = format!("INT. STUDY - DAY\n\nADA\nWell.\n\n{directions}\n\nBEN\nQuite.\n");
    let (scene, notes) = perform(call(&text, 1), Library::builtin());
    (scene, notes.into_iter().map(|note| note.message).collect())
}

fn silence(scene: &PlayedScene) -> f32 {
    (scene.lines[1].start - scene.lines[0].end).seconds()
}

#[test]
fn a_description_runs_over_the_dialogue_and_what_is_left_of_it_is_reported() {
    let (scene, notes) = play(PORTRAIT);
    assert!(silence(&scene) < 3.0);
    assert!(scene.captions[0].end > scene.lines[1].start);
    assert!(scene.captions.last().unwrap().text.ends_with('…'));
    assert_eq!(notes.iter().filter(|note| note.contains(LEFT_OUT)).count(), 1);
}

#[test]
fn a_description_gives_way_to_what_happens() {
    let (scene, notes) = play(&format!("{PORTRAIT}\n\nAda juggles."));
    assert_eq!(scene.captions.len(), 2);
    assert_eq!(scene.captions[1].text, "Ada juggles.");
    assert!(notes.iter().any(|note| note.contains(LEFT_OUT)));
}

#[test]
fn the_scene_waits_for_one_event_to_be_read() {
    let (scene, _) = play("Ada juggles for the benefit of the whole street.");
    assert!(silence(&scene) > 2.0);
}

#[test]
fn a_run_of_events_is_all_shown_but_not_all_waited_for() {
    let events = ["Ada juggles", "Ben yodels", "Ada yodels", "Ben juggles"];
    let (scene, notes) =
        play(&events.map(|it| format!("{it} for the benefit of the whole of the street.")).join("\n\n"));
    assert_eq!(scene.captions.len(), 4);
    assert!(scene.captions.windows(2).all(|pair| pair[0].end <= pair[1].start));
    assert!(silence(&scene) < 7.0 && notes.iter().all(|note| !note.contains(LEFT_OUT)));
}

#[test]
fn what_is_acted_of_a_sentence_is_seen_under_its_caption() {
    let (scene, _) = play("Ada nods and then juggles for the benefit of the whole of the street.");
    let nod = scene.steps.iter().find(|step| step.skill == "nod").unwrap();
    assert!(nod.start < scene.captions[0].start + Time::millis(500));
}

#[test]
fn a_sound_that_is_told_at_length_is_not_waited_for() {
    let (scene, _) = play(
        "Music is heard from the other side of the square, of the slow and mournful sort beloved of the old men of the \
         town in the long evenings of the winter of the great frost.",
    );
    assert!(!scene.captions.is_empty() && silence(&scene) < 3.0);
}

#[test]
fn a_card_does_not_end_between_a_title_and_its_name() {
    let (scene, _) = play(
        "Ada juggles with a great number of oranges for Mrs. Finch and for the whole of the street and for all of the \
         many friends and relations of the late lamented mayor.",
    );
    assert!(scene.captions.len() == 2 && scene.captions[0].text.contains("Mrs. Finch"));
}
