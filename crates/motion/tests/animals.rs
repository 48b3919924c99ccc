//! Animals, checked by measure.

#[allow(dead_code)]
mod rehearsal;

use footlights_library::Library;
use footlights_motion::Player;
use footlights_script::Voice;
use footlights_world::{Beast, Body, PlayedScene, Posture, Target, Time, Tracks, to_picture};
use glam::Vec3;
use rehearsal::{ADA, Rehearsal, WOMAN};

const FRAME: Time = Time::millis(40);

/// A rehearsal for each animal, in which it plays Ada.
fn menagerie() -> impl Iterator<Item = (&'static str, Rehearsal)> {
    Library::builtin().animal.iter().map(|(name, animal)| {
        let body = Body { height: animal.breeds[0].height, beast: Some(Beast::of(animal)), ..WOMAN };
        let mut rehearsal = Rehearsal::of(body);
        rehearsal.scene.company[0].animal = Some(name.clone());
        (name.as_str(), rehearsal)
    })
}

fn frames(scene: &PlayedScene) -> impl Iterator<Item = Time> + use<> {
    let length = scene.length;
    std::iter::successors(Some(Time::ZERO), |&time| Some(time + FRAME)).take_while(move |&time| time < length)
}

fn errands(rehearsal: Rehearsal) -> Rehearsal {
    rehearsal.go("walk", &[[2.0, 0.0], [2.0, 2.0]], 0.0).go("walk", &[], 120.0).go("run", &[[-3.0, 1.0]], 0.0).wait(0.5)
}

#[test]
fn four_feet_take_turns_and_a_planted_one_does_not_slide() {
    for (name, rehearsal) in menagerie().filter(|(name, _)| Library::builtin().animal[*name].fore.is_some()) {
        let scene = errands(rehearsal).scene;
        let player = Player::new(&scene, Library::builtin());
        let poses: Vec<_> = frames(&scene).map(|time| player.animal_at(ADA, time).unwrap()).collect();
        for foot in 0..4 {
            let path: Vec<_> = poses.iter().map(|pose| pose.feet[foot]).collect();
            let plants: Vec<_> = path.split(|sole| sole.y > 1e-4).filter(|plant| !plant.is_empty()).collect();
            assert!(plants.len() > 4, "{name}");
            assert!(plants.iter().all(|plant| plant.iter().all(|sole| sole.distance(plant[0]) < 0.02)), "{name}");
        }
        let reach = 0.75 * scene.company[0].body.height;
        for pose in &poses {
            assert!(
                pose.feet.iter().all(|foot| foot.distance(pose.placement.translation.into()) < 1.2 * reach),
                "{name}"
            );
        }
    }
}

#[test]
fn the_head_is_where_the_camera_expects_it_and_never_jumps() {
    for (name, rehearsal) in menagerie() {
        let scene = errands(rehearsal)
            .settle("sit", [-3.0, 1.0], 0.0, Posture::Sitting { on: None, height: 0.0 })
            .settle("lie", [-3.0, 1.0], 0.0, Posture::Lying { on: None, height: 0.0 })
            .wait(1.0)
            .scene;
        let (player, tracks) = (Player::new(&scene, Library::builtin()), Tracks::new(&scene));
        let height = scene.company[0].body.height;
        let head = |time| {
            let pose = player.animal_at(ADA, time).unwrap();
            pose.placement
                .transform_point3((Vec3::new(0.0, pose.carriage.head.y, pose.carriage.head.x) + pose.crane) * height)
        };
        for time in frames(&scene) {
            assert!(
                head(time).distance(to_picture(tracks.head(ADA, time).unwrap())) < 0.2 * height,
                "{name} at {time:?}"
            );
            let jerk = head(time) + head(time + FRAME + FRAME) - 2.0 * head(time + FRAME);
            assert!(jerk.length() < 0.08, "{name} at {time:?}");
        }
    }
}

#[test]
fn a_bird_flies_where_it_goes_and_lands_there() {
    let scene = menagerie().find(|(name, _)| *name == "bird").unwrap().1.go("walk", &[[3.0, 0.0]], 0.0).wait(0.5).scene;
    let player = Player::new(&scene, Library::builtin());
    let poses: Vec<_> = frames(&scene).map(|time| player.animal_at(ADA, time).unwrap()).collect();
    assert!(poses.iter().any(|pose| pose.placement.translation.y > 0.8 && pose.wings.x == 1.0));
    assert!(poses.last().is_some_and(|pose| pose.placement.translation.y < 1e-3 && pose.wings.x < 1e-3));
}

#[test]
fn a_mouth_moves_for_a_line_and_any_skill_still_gives_a_figure() {
    let library = Library::builtin();
    for (name, rehearsal) in menagerie() {
        let speaking = rehearsal.say(1, "Good morning to you.", Voice::default());
        let player = Player::new(&speaking.scene, library);
        let gape = frames(&speaking.scene).map(|time| player.animal_at(ADA, time).unwrap().face.expression.jaw);
        assert!(gape.fold(0.0, f32::max) > 0.3, "{name}");
        drop(player);

        let scene =
            library.skill.keys().fold(speaking, |so_far, skill| so_far.play(ADA, skill, Some(Target::Audience))).scene;
        let player = Player::new(&scene, library);
        for step in &scene.steps {
            let figure = player.scene_at(step.start + Time::millis(300)).models.remove(0).mesh;
            assert!(figure.vertices.iter().all(|vertex| vertex.position.length() < 3.0), "{name}: {}", step.skill);
            assert!(figure.triangles.len() < 10_000);
        }
    }
}
