//! People who walk together keep their pace and their places.

#[allow(dead_code)]
mod rehearsal;

use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_measure::faults;
use footlights_stage::{Call, perform};
use footlights_world::{Intent, Inward, Origin, PlayedScene, Point, Request, Step, Timing, Tracks};
use rehearsal::call_in;

fn call(directions: &str) -> Call {
    let opening = "EXT. FIELD - DAY\n\nADA and BEN are at stage right.\n\nADA\nWell.\n\nBEN\nQuite.\n\n";
    call_in("[stage]\nwidth = 16\ndepth = 7\n", &format!("{opening}{directions}\n"), 1)
}

fn play(call: Call) -> PlayedScene {
    let scene = perform(call, Library::builtin()).0;
    assert_eq!(faults(&scene).iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    scene
}

/// Ada's last step of a kind, and Ben's.
fn walks(scene: &PlayedScene, kind: Kind) -> [&Step; 2] {
    let is_by = |step: &Step, name| step.kind == kind && scene.company[step.actor.0].name == name;
    ["ADA", "BEN"].map(|name| scene.steps.iter().rfind(|step| is_by(step, name)).unwrap())
}

/// How far Ben is to one side of Ada and how far ahead of her, half way through her walk.
fn station(scene: &PlayedScene, kind: Kind) -> Point {
    let (tracks, [hers, his]) = (Tracks::new(scene), walks(scene, kind));
    let half_way = hers.start.towards(hers.end, 0.5);
    let [ada, ben] = [hers, his].map(|step| tracks.stance(step.actor, half_way).unwrap());
    let (onward, offset) = (ada.facing.direction(), ben.point() - ada.point());
    Point::new(onward.perp_dot(offset).abs(), onward.dot(offset))
}

#[track_caller]
fn check(directions: &str, kind: Kind, [aside, ahead]: [f32; 2]) {
    let station = station(&play(call(directions)), kind);
    assert!(station.distance(Point::new(aside, ahead)) < 0.4, "{directions} has him at {station}");
}

#[test]
fn a_companion_keeps_the_place_that_the_words_give() {
    let places = [
        ("beside", [0.75, -0.25]),
        ("close beside", [0.5, -0.25]),
        ("with", [0.75, -0.25]),
        ("behind", [0.0, -1.2]),
        ("far behind", [0.0, -2.45]),
        ("ahead of", [0.0, 1.2]),
    ];
    for (words, place) in places {
        check(&format!("Ada walks to stage left. Ben walks {words} her."), Kind::Move, place);
    }
}

#[test]
fn two_who_go_the_same_way_go_as_a_pair() {
    check("Ada and Ben stroll to stage left.", Kind::Move, [0.75, -0.25]);
    check("Ada and Ben sit on the ground.\n\nBen marches beside Ada to stage left.", Kind::Move, [0.75, -0.25]);
    check("Ada and Ben exit left.", Kind::Exit, [0.75, -0.25]);
    check("Ada and Ben exit left.\n\nAda and Ben enter.", Kind::Enter, [0.75, -0.25]);
}

#[test]
fn each_has_their_own_gait_and_they_arrive_together() {
    for gait in ["strut", "skip", "limp"] {
        let scene = play(call(&format!("Ada walks to stage left. Ben {gait}s beside her.")));
        let [hers, his] = walks(&scene, Kind::Move);
        assert_eq!((&*hers.skill, &*his.skill), ("walk", gait));
        assert!((hers.end - his.end).seconds().abs() < 1.0, "{hers:?} {his:?}");
    }
}

#[test]
fn either_may_talk_on_the_way() {
    for speaker in ["ADA", "BEN"] {
        let scene = play(call(&format!("Ada strolls to stage left. Ben skips beside her.\n\n{speaker}\nWhat a day.")));
        let [hers, _] = walks(&scene, Kind::Move);
        assert!(scene.lines.last().unwrap().end < hers.end);
    }
}

#[test]
fn the_warmer_their_rapport_the_nearer_they_walk() {
    let [warm, cold] = [0.9, -0.9].map(|rapport| {
        let mut call = call("Ada and Ben stroll to stage left.");
        let inward = Inward { who: "ADA".into(), rapport: vec![("BEN".into(), rapport)], ..Inward::default() };
        let inward = Intent::new(Request::Inward(inward), Timing::After, Origin::default());
        call.intents.insert(call.intents.len() - 2, inward);
        station(&play(call), Kind::Move).x
    });
    assert!(warm < 0.7 && cold > 1.1, "{warm} {cold}");
}

#[test]
fn those_who_are_told_to_part_do_not_keep_pace() {
    let scene = play(call("Ada and Ben exit separately."));
    assert!(walks(&scene, Kind::Exit).iter().all(|step| !step.why.contains("keeps pace")));
}
