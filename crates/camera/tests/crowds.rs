#[path = "../../stage/tests/rehearsal/mod.rs"]
#[allow(dead_code)]
mod rehearsal;

use footlights_camera::{Shot, shoot};
use footlights_library::Library;
use footlights_world::{PersonId, PlayedScene, Time, Tracks, to_picture};

const WIDE: f32 = 16.0 / 9.0;

fn film(text: &str, aspect: f32) -> (PlayedScene, Vec<Shot>) {
    let scene = footlights_stage::perform(rehearsal::call(text, 1), Library::builtin()).0;
    let shots = shoot(&scene, Library::builtin(), aspect);
    assert_eq!((shots[0].start, shots[shots.len() - 1].end), (Time::ZERO, scene.length));
    assert!(shots.windows(2).all(|pair| pair[0].end == pair[1].start));
    assert!(shots.iter().all(|shot| shot.end - shot.start >= Time::millis(1300)), "{shots:?}");
    (scene, shots)
}

/// The share of those of `people` who are on stage that a shot has in frame, `share` of the way through it.
fn in_frame(people: &[PersonId], shot: &Shot, share: f32, scene: &PlayedScene, aspect: f32) -> f32 {
    let (tracks, time) = (Tracks::new(scene), shot.start.towards(shot.end, share));
    let heads = people.iter().filter(|&&who| tracks.on_stage(who, time)).filter_map(|&who| tracks.head(who, time));
    let places: Vec<_> = heads.map(|head| shot.lens(time).project(to_picture(head), aspect)).collect();
    places.iter().flatten().filter(|place| place.abs().max_element() < 1.0).count() as f32 / places.len() as f32
}

#[test]
fn groups_are_established_from_above_and_then_each_is_shown() {
    let text =
        "Six girls are dancing in the park. Five old men are chatting. Eight soldiers are queuing. Ten seconds pass.";
    for aspect in [WIDE, 9.0 / 16.0] {
        let (scene, shots) = film(text, aspect);
        assert!(shots[0].size == "establishing" && shots[0].lens(Time::ZERO).eye.y > 4.0);
        assert_eq!(scene.situations.len(), 3);
        for situation in &scene.situations {
            assert_eq!(in_frame(&situation.members, &shots[0], 0.5, &scene, aspect), 1.0);
            let own = shots.iter().find(|shot| shot.groups == [situation.group.clone()]).expect(&situation.group);
            assert_eq!(in_frame(&situation.members, own, 0.5, &scene, aspect), 1.0);
        }
        assert!(shots.iter().all(|shot| shot.subjects.is_empty()));
    }
}

#[test]
fn the_camera_goes_with_a_group_on_the_move() {
    let (scene, shots) = film("Sixty people are chatting in the square. Twelve soldiers march past.", WIDE);
    let march = scene.situations.iter().find(|situation| situation.doing.name() == "march").unwrap();
    let shot = shots.iter().find(|shot| shot.size == "group" && shot.groups == [march.group.clone()]).unwrap();
    assert!(shot.lens(shot.start).eye.distance(shot.lens(shot.end).eye) > 2.0);
    assert!([0.1, 0.5, 0.9].into_iter().all(|share| in_frame(&march.members, shot, share, &scene, WIDE) > 0.9));
}

#[test]
fn an_event_is_cut_to() {
    let (scene, shots) = film("Twenty people are waiting in the station. After ten seconds a train arrives.", WIDE);
    let shot = shots.iter().find(|shot| shot.size == "event").unwrap();
    assert!((shot.start - scene.incidents[0].start).seconds().abs() < 1.6);
    let place = shot.lens(shot.start).project(to_picture(scene.incidents[0].at.extend(1.0)), WIDE).unwrap();
    assert!(place.abs().max_element() < 1.0);
}

#[test]
fn a_speaker_in_a_crowd_is_covered_with_nobody_in_the_way() {
    let text = "EXT. SQUARE - DAY\n\nAda and Ben are here. Eighty people surround Ada.\n\n\
        ADA\nI have something to say to all of you, and it will not take long.\n\n\
        BEN\nThen say it, before they lose their patience with the pair of us.\n";
    let (scene, shots) = film(text, WIDE);
    let tracks = Tracks::new(&scene);
    for line in &scene.lines {
        let time = line.start.towards(line.end, 0.5);
        let shot = shots.iter().find(|shot| (shot.start..shot.end).contains(&time)).unwrap();
        assert!(shot.subjects.contains(&line.speakers[0]), "{shot:?}");
        let (eye, face) = (shot.lens(time).eye, to_picture(tracks.head(line.speakers[0], time).unwrap()));
        let members = scene.everyone().filter(|who| scene.company[who.0].group.is_some());
        for head in members.filter(|who| !shot.cleared.contains(who)).filter_map(|who| tracks.head(who, time)) {
            let (head, way) = (to_picture(head) - eye, face - eye);
            let is_nearer = (0.0..way.length() - 0.3).contains(&head.dot(way.normalize()));
            assert!(!is_nearer || head.reject_from(way).length() > 0.3, "{shot:?}");
        }
        assert!(shot.cleared.len() < 50);
    }
    assert!(shots.iter().any(|shot| !shot.cleared.is_empty()));
}
