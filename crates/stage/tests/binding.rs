//! Which of several like things a description finds, as things stand.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use footlights_library::Library;
use footlights_stage::perform;
use footlights_world::{Hand, PlayedScene, Posture, Target, Whereabouts};

fn play(prose: &str) -> PlayedScene {
    let (scene, notes) = perform(rehearsal::call(prose, 1), Library::builtin());
    assert!(notes.is_empty(), "{notes:?}");
    scene
}

/// The index among the things described of the last one that anybody goes to.
fn found(set: &str, directions: &str) -> Option<usize> {
    let scene = play(&format!("{set} {directions}"));
    scene.steps.iter().rev().find_map(|step| match step.target {
        Some(Target::Thing(thing)) => Some(scene.set.things[thing.0].mention),
        _ => None,
    })?
}

#[test]
fn a_thing_is_found_by_what_it_is_near_and_by_which_was_used() {
    let set = "There's a chair at stage left. There's a chair at stage right. There's a window in the right wall. \
               There's a door in the left wall. Ada is standing.";
    for (directions, chair) in [
        ("Ada goes to the chair by the window.", 1),
        ("Ada goes to the chair by the door.", 0),
        ("Ada goes to the door. She sits on the chair.", 0),
        ("Ada goes to the window. She sits on the chair.", 1),
        ("Ada sits on the chair at stage left. She goes to the other chair.", 1),
        ("Ada sits on the chair at stage right. She goes to the other chair.", 0),
    ] {
        assert_eq!(found(set, directions), Some(chair), "{directions}");
    }
}

#[test]
fn a_general_noun_finds_a_particular_thing() {
    assert_eq!(found("There's a desk upstage. There's an armchair at stage left.", "Ada sits on the chair."), Some(1));
}

#[test]
fn someone_who_is_found_holding_a_thing_stays_seated() {
    let scene = play(
        "There's a stool at stage left. Ada is sitting on it. There's a table at stage right. There's a cup on the \
         table. Ada is right-handed. Ada gets sad. She's holding the cup in her left hand. Ada waves.",
    );
    let cup = scene.set.things.iter().position(|thing| thing.name == "cup").unwrap();
    assert!(matches!(scene.opening.things[cup], Whereabouts::Held { hand: Hand::Left, .. }));
    assert!(matches!(scene.opening.people[0].unwrap().posture, Posture::Sitting { .. }));
}
