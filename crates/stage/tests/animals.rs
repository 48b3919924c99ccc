//! Where animals come to rest.

#[expect(dead_code, reason = "each test file uses its own share of the rehearsal")]
mod rehearsal;

use footlights_library::Library;
use footlights_stage::perform;
use footlights_world::{PersonId, Posture, Stance, Thing, Tracks};

/// How the one animal ends up after a direction, and the first thing of a kind.
fn after(direction: &str, kind: &str) -> (Stance, Thing) {
    let text = format!("INT. DRAWING ROOM - DAY\n\nADA\nWell.\n\n{direction}\n");
    let (scene, notes) = perform(rehearsal::call(&text, 1), Library::builtin());
    assert!(notes.is_empty(), "{notes:?}");
    let animal = scene.company.iter().position(|person| person.animal.is_some()).unwrap();
    let thing = scene.set.things.iter().find(|thing| thing.kind == kind).unwrap();
    (Tracks::new(&scene).stance(PersonId(animal), scene.length).unwrap(), thing.clone())
}

#[test]
fn a_bird_perches_on_the_sill() {
    let (stance, window) = after("A bird flies to the window.", "window");
    assert!(matches!(stance.posture, Posture::Sitting { height, .. } if height > 0.9), "{stance:?}");
    assert!(window.footprint().distance(stance.point()) <= 0.0);
}

#[test]
fn a_dog_lies_where_it_is_told_to() {
    let (stance, fireplace) = after("A dog enters and lies by the fire.", "fireplace");
    assert!(matches!(stance.posture, Posture::Lying { on: None, .. }), "{stance:?}");
    assert!(fireplace.footprint().distance(stance.point()) < 1.0);
}
