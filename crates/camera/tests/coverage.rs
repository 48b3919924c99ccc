#[path = "../../stage/tests/rehearsal/mod.rs"]
mod rehearsal;

use expect_test::expect;
use footlights_camera::{Photographer, Shot, Sitting, shoot};
use footlights_library::Library;
use footlights_world::{PlayedScene, Target, Time, Tracks, to_picture};
use rehearsal::{busy_scene, call};

const WIDE: f32 = 16.0 / 9.0;

fn film(text: &str, seed: u64, aspect: f32) -> (PlayedScene, Vec<Shot>) {
    let scene = footlights_stage::perform(call(text, seed), Library::builtin()).0;
    let shots = shoot(&scene, Library::builtin(), aspect);
    (scene, shots)
}

const QUARREL: &str = "INT. STUDY - DAY

ADA
You said that you would be home by six, and I believed you.

BEN
I said that I would set out by six, which is another thing.

ADA
(furiously)
It is the same thing, and you know it perfectly well!

BEN
Is it?

ADA
Yes.

BEN
Then I am sorry, and I shall buy a watch in the morning.
";

#[test]
fn a_conversation_is_established_and_then_covered() {
    let (_, shots) = film(QUARREL, 1, WIDE);
    let listing: String = shots.iter().map(|shot| format!("{}: {}\n", shot.size, shot.why)).collect();
    expect![[r#"
        master: It shows where we are, and who is there.
        over-shoulder: ADA is talking to BEN.
        over-shoulder: BEN is talking to ADA.
        full: ADA moves.
        two-shot: BEN is talking to ADA.
    "#]]
    .assert_eq(&listing);
}

#[test]
fn two_people_keep_their_sides_of_the_screen() {
    for seed in 0..8 {
        let (scene, shots) = film(QUARREL, seed, WIDE);
        let [one, other] = [0, 1].map(|who| to_picture(scene.opening.people[who].unwrap().at));
        let order = |shot: &Shot| (shot.lens(shot.start).rotation().inverse() * (other - one)).x > 0.0;
        assert!(shots.iter().all(|shot| order(shot) == order(&shots[0])), "seed {seed}");
    }
}

#[test]
fn shots_cover_the_scene_and_hold_their_subjects_at_any_shape() {
    for (seed, aspect) in (0..6).zip([WIDE, 1.0, 9.0 / 16.0].into_iter().cycle()) {
        let (scene, shots) = film(&busy_scene(seed), seed, aspect);
        let tracks = Tracks::new(&scene);
        assert_eq!((shots[0].start, shots[shots.len() - 1].end), (Time::ZERO, scene.length));
        assert!(shots.windows(2).all(|pair| pair[0].end == pair[1].start));
        for shot in &shots {
            assert!(shot.end - shot.start >= Time::millis(1300) && shot.start == shot.start.on_grid(), "{shot:?}");
            let middle = shot.start + (shot.end - shot.start).scaled(0.5);
            for &who in shot.subjects.iter().filter(|&&who| tracks.on_stage(who, middle)) {
                let head = shot.lens(middle).project(to_picture(tracks.head(who, middle).unwrap()), aspect);
                assert!(head.is_some_and(|head| head.abs().max_element() < 1.0), "seed {seed}: {shot:?}");
            }
        }
    }
}

#[test]
fn an_empty_stage_still_gets_a_shot() {
    let (_, shots) = film("INT. HALL - NIGHT\n\nSilence.\n", 1, WIDE);
    assert!(matches!(&shots[..], [shot] if shot.size == "master" && shot.lens(Time::ZERO).eye.is_finite()));
}

const BLOW: &str = "INT. STUDY - NIGHT

BEN
You have been through my desk again, haven't you?

ADA
(terrified)
I only wanted a stamp. Please, Ben, I only wanted a stamp.

BEN
(furiously)
Give me the letter! Give it to me now, or so help me!

Ada gives Ben the letter. He reads it.

BEN
And who, may I ask, is Charles?

Ada slaps Ben. A pause. Ben exits.

ADA
(sadly)
Well, that is that. Eleven years, and it ends over a stamp.
";

fn in_style(style: &str) -> Vec<Shot> {
    let scene = PlayedScene { style: Some(style.to_owned()), ..film(BLOW, 1, WIDE).0 };
    shoot(&scene, Library::builtin(), WIDE)
}

#[test]
fn situations_and_feelings_choose_the_shots() {
    let row =
        |shot: &Shot| format!("{}: {} {}", shot.situation, shot.size, shot.angles.join(" ")).trim_end().to_owned();
    expect![[r#"
        opening: master
        conversation: close low tilted
        cross: full
        conversation: close
        business: full
        hand-over: two-shot
        close-work: insert
        conversation: over-shoulder
        blow: two-shot
        shock: close
        exit: full
        soliloquy: close high"#]]
    .assert_eq(&in_style("classical").iter().map(row).collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_style_has_its_own_look() {
    let mean_lens = |shots: &[Shot]| shots.iter().map(|shot| shot.focal_length(WIDE)).sum::<f32>() / shots.len() as f32;
    let angled = |shots: &[Shot]| shots.iter().filter(|shot| !shot.angles.is_empty()).count();
    let [classical, noir, sitcom, stalls] = ["classical", "noir", "sitcom", "stalls"].map(in_style);
    assert!(angled(&noir) > angled(&classical) && mean_lens(&noir) < mean_lens(&classical) * 0.8);
    assert!(angled(&sitcom) == 0 && sitcom.iter().all(|shot| shot.struck.is_empty()));
    assert!(stalls.len() < classical.len() / 2);
    assert!(stalls.iter().all(|shot| shot.lens(shot.end).eye == stalls[0].lens(Time::ZERO).eye));
}

#[test]
fn a_panel_of_any_shape_holds_its_people_under_the_room_for_balloons() {
    let scene = film(QUARREL, 1, WIDE).0;
    let (tracks, mut photographer) = (Tracks::new(&scene), Photographer::new(&scene, Library::builtin()));
    for (line, aspect) in scene.lines.iter().zip([0.5, 1.0, 3.0].into_iter().cycle()) {
        let (time, people) = (line.start + Time::millis(300), [line.speakers[0], line.to.unwrap()]);
        let subjects = people.map(Target::Person).to_vec();
        let shot = photographer.take(&Sitting { time, aspect, subjects, size: None, clear_above: 0.35 });
        for who in people {
            let head = shot.lens(time).project(to_picture(tracks.head(who, time).unwrap()), aspect).unwrap();
            assert!(head.x.abs() < 1.0 && (-1.0..0.3).contains(&head.y), "{head} in {shot:?}");
        }
    }
}

#[test]
fn a_writer_overrules_the_camera() {
    let text = "INT. STUDY - DAY\n\nAda and Ben are standing by the desk.\n\nLOW ANGLE ON Ben.\n\nBEN\nWho has been at my desk?\n\n\
        The camera pans to Ada.\n\nADA\nNobody has been near it all day.\n\nCLOSE ON the key.\n\nADA'S POV - BEN\n\nBEN\nThen what is that?\n";
    let (scene, shots) = film(text, 1, WIDE);
    let called: Vec<_> = shots.iter().filter(|shot| shot.situation == "call").collect();
    let [low, pan, insert, view] = called[..] else { panic!("{shots:#?}") };
    assert!(low.lens(low.start).eye.y < low.lens(low.start).focus.y && low.names(&scene).eq(["BEN"]));
    assert!(pan.lens(pan.start).focus.distance(low.lens(low.end).focus) < 0.01 && pan.names(&scene).eq(["ADA"]));
    assert!(insert.size == "insert" && insert.names(&scene).eq(["key"]));
    let eyes = to_picture(Tracks::new(&scene).head(pan.subjects[0], view.start).unwrap());
    assert!(view.lens(view.start).eye.distance(eyes) < 0.3 && view.cleared == pan.subjects);
}

#[test]
fn a_long_lull_is_not_one_shot() {
    let musing = ["room", "house", "street", "town", "county"]
        .map(|it| format!("The years have been unkind to this {it} and to everything that was ever hoped for in it. "))
        .concat();
    let (_, shots) = film(&format!("INT. STUDY - DAY\n\nADA\nWell.\n\n{musing}\n\nBEN\nWell.\n"), 1, WIDE);
    assert!(shots.iter().any(|shot| shot.situation == "waiting"));
}
