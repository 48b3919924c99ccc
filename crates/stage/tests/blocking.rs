//! Each rule, seen at work in a tiny scene.

#[allow(dead_code, reason = "each test file uses a part of it")]
mod rehearsal;

use std::collections::BTreeSet;

use expect_test::{Expect, expect};
use footlights_library::Library;
use footlights_library::action::Kind;
use footlights_stage::{Answer, Blocking, Call, Preset, Stage, Understudy, perform, perform_with};
use footlights_world::{Cause, Facing, PersonId, PlayedScene, Point, Shape, Time, Tracks};
use rehearsal::call;

const REMARK: &str = "I have been meaning to say a word or two to you about all this.";
const SPEECH: &str = "I walked out along the wall this morning, as I do every morning, and I looked at the sea. \
    It was the same sea as ever, grey and flat and not in the least concerned with any of us. \
    And I thought of the boats that we used to have, and of the people who used to come down to watch them. \
    There is not one of them left now, and I cannot find that anybody minds. \
    That is what I have come to tell you, and you may make of it whatever you like.";

/// A bare stage, with each of Ada, Ben and Cy who is in the script at one of `places`.
fn staged(script: &str, places: &[[f32; 2]]) -> Call {
    let preset = |(name, &at): (&str, &[f32; 2])| Preset {
        name: name.to_owned(),
        at: Some(at.into()),
        facing: Some(Facing::FRONT),
        ..Preset::default()
    };
    let mut call = call(&format!("SCENE 1\n\n{script}"), 1);
    call.set.things.clear();
    (call.set.places[0].size, call.set.places[0].walled) = (Point::new(8.0, 6.0), false);
    Call { presets: ["ADA", "BEN", "CY"].into_iter().zip(places).map(preset).collect(), ..call }
}

fn play(call: Call) -> PlayedScene {
    perform(call, Library::builtin()).0
}

/// The reason for each step that a rule had a say in, leaving out turns to speak and listen.
fn check(call: Call, expected: Expect) -> PlayedScene {
    let scene = play(call);
    let steps = scene.steps.iter().filter(|step| !step.rules.is_empty() && step.skill != "turn");
    let mut reasons: Vec<_> = steps.map(|step| format!("{}: {}\n", step.rules.join(", "), step.why)).collect();
    reasons.dedup();
    expected.assert_eq(&reasons.concat());
    scene
}

fn place(scene: &PlayedScene, name: &str, time: Time) -> Point {
    let who = scene.company.iter().position(|person| person.name == name).unwrap();
    Tracks::new(scene).stance(PersonId(who), time).unwrap().point()
}

fn gap(scene: &PlayedScene, time: Time) -> f32 {
    place(scene, "ADA", time).distance(place(scene, "BEN", time))
}

fn talk(rounds: usize) -> String {
    format!("ADA. {REMARK}\n\nBEN. {REMARK}\n\n").repeat(rounds)
}

#[test]
fn each_layer_adds_to_the_one_before() {
    let rules = |blocking| {
        let scene = play(Call { blocking, ..staged(&talk(2), &[[-3.0, 0.0], [3.0, 0.0]]) });
        scene.steps.into_iter().flat_map(|step| step.rules).collect::<BTreeSet<_>>()
    };
    let [literal, craft, full] = [Blocking::Literal, Blocking::Rules, Blocking::Full].map(rules);
    assert!(literal.is_empty());
    assert!(craft.contains("stay-open") && !craft.contains("address"), "{craft:?}");
    assert!(full.contains("address"), "{full:?}");
}

#[test]
fn a_covered_speaker_counter_crosses_unless_the_rule_is_off() {
    let covered =
        || Call { blocking: Blocking::Rules, ..staged("ADA. Yes.\n\nBEN. No.\n", &[[0.0, 1.0], [0.0, -0.5]]) };
    let scene = check(
        covered(),
        expect![[r#"
        counter-cross: ADA is covered by BEN, and counter-crosses.
    "#]],
    );
    assert!((place(&scene, "ADA", scene.length).x - place(&scene, "BEN", scene.length).x).abs() > 0.6);
    check(Call { rules: [("counter-cross".to_owned(), 0.0)].into(), ..covered() }, expect![""]);
}

#[test]
fn someone_upstage_comes_level_to_speak() {
    check(
        Call { blocking: Blocking::Rules, ..staged(&talk(2), &[[-0.6, 1.4], [0.6, -0.8]]) },
        expect![[r#"
        no-upstaging: ADA comes down level with BEN, so as not to upstage them.
    "#]],
    );
}

#[test]
fn a_cross_passes_below() {
    let script = "ADA. Now.\n\nBEN. Yes.\n\n[Ada crosses left.]\n";
    check(
        Call { blocking: Blocking::Rules, ..staged(script, &[[-2.5, 0.2], [0.0, 0.0]]) },
        expect![[r#"
        cross-below: The script says "Ada crosses left". ADA passes below BEN, to keep the focus.
    "#]],
    );
}

#[test]
fn an_aside_comes_down_and_a_whisper_closes_in() {
    let scene = check(
        staged(&format!("ADA. [Aside.] {REMARK}\n\nBEN. Eh?\n"), &[[-1.0, 0.5], [1.0, 0.5]]),
        expect![[r#"
            aside: ADA comes down and faces out for an aside.
        "#]],
    );
    assert!(place(&scene, "ADA", scene.lines[0].end).y < 0.0);
    assert_eq!(scene.lines[0].to, None);

    let script = format!("ADA. [Whispering.] {REMARK}\n\nBEN. Eh?\n");
    let scene = check(
        staged(&script, &[[-1.5, 0.0], [1.5, 0.0]]),
        expect![[r#"
        whisper: ADA closes in on BEN, so that nobody else hears.
    "#]],
    );
    assert!(gap(&scene, scene.lines[0].end) < 1.1);
}

#[test]
fn an_eavesdropper_stays_apart_and_is_not_spoken_to() {
    let script = format!("CY. I shall listen.\n\n[Cy hides.]\n\n{}", talk(6));
    let scene = play(staged(&script, &[[-1.0, 0.0], [0.5, 0.0], [2.0, 0.0]]));
    let cy = PersonId(scene.company.iter().position(|person| person.name == "CY").unwrap());
    assert!(scene.lines.iter().all(|line| line.to != Some(cy)));
    let moves: Vec<_> = scene.steps.iter().filter(|step| step.actor == cy && step.kind == Kind::Move).collect();
    assert_eq!(moves.last().unwrap().rules, ["eavesdrop"]);
}

#[test]
fn people_do_what_the_words_ask() {
    let script = "ADA. Ben, come here.\n\nBEN. What is it that you want with me now?\n\nADA. Nothing at all, as it happens.\n\n\
        BEN. They sit down to dinner at eight.\n\nADA. Oh, stand back!\n\nBEN. Very well.\n";
    check(
        staged(script, &[[-1.5, 0.0], [1.5, 0.0]]),
        expect![[r#"
        take-the-hint: ADA calls BEN over: "come here".
        take-the-hint: ADA warns BEN off: "stand back".
    "#]],
    );
}

#[test]
fn a_long_speech_moves_as_its_thought_turns() {
    check(
        staged(&format!("ADA. {SPEECH} {SPEECH}\n\nBEN. Well.\n"), &[[-0.7, 0.0], [0.7, 0.0]]),
        expect![[r#"
            long-speech: ADA moves as the thought turns, on "That is what I".
            long-speech: ADA brings the speech back to BEN on "There is not one".
        "#]],
    );
}

#[test]
fn a_scene_with_no_directions_moves_every_minute_but_never_shuffles() {
    let scene = play(call(&format!("INT. DRAWING ROOM - DAY\n\n{}", talk(30).replace(". I", "\nI")), 1));
    let moves: Vec<_> =
        scene.steps.iter().filter(|step| matches!(step.kind, Kind::Move | Kind::Sit | Kind::Stand)).collect();
    let starts = [Time::ZERO].into_iter().chain(moves.iter().map(|step| step.start)).chain([scene.length]);
    let longest = starts.collect::<Vec<_>>().windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
    assert!(longest.seconds() < 70.0, "{longest:?}");
    assert!(moves.iter().any(|step| step.kind == Kind::Sit));
    for step in moves.iter().filter(|step| step.kind == Kind::Move) {
        let name = &scene.company[step.actor.0].name;
        assert!(step.cause == Cause::Stagecraft && !step.rules.is_empty(), "{step:?}");
        assert!(place(&scene, name, step.start).distance(place(&scene, name, step.end)) > 0.3, "{}", step.why);
    }
}

#[test]
fn someone_whom_the_script_seats_stays_seated() {
    let script = format!("INT. DRAWING ROOM - DAY\n\nAda sits.\n\n{}", talk(20).replace(". I", "\nI"));
    let scene = play(call(&script, 1));
    assert!(scene.steps.iter().all(|step| step.kind != Kind::Stand || scene.company[step.actor.0].name != "ADA"));
}

#[test]
fn friends_stand_nearer_than_strangers_and_formality_sets_all_apart() {
    let distance = |closeness: f32, formality| {
        let mut call = staged("ADA. Now.\n\nBEN. Yes.\n\n[Ada crosses to Ben.]\n", &[[-3.0, 0.0], [1.0, 0.0]]);
        call.presets[0].rapport.push(("BEN".to_owned(), closeness));
        let scene = play(Call { formality, blocking: Blocking::Rules, ..call });
        gap(&scene, scene.length)
    };
    assert!(distance(1.0, 1.0) + 0.2 < distance(0.0, 1.0) && distance(0.0, 1.0) + 0.2 < distance(0.0, 1.2));
}

#[test]
fn in_the_round_two_talk_on_a_diagonal() {
    let offset = |shape| {
        let mut call = staged("ADA. Now.\n\nBEN. Yes.\n\n[Ada crosses to Ben.]\n", &[[-3.0, 0.0], [0.0, 0.0]]);
        call.set.shape = shape;
        let scene = play(Call { blocking: Blocking::Rules, ..call });
        (place(&scene, "ADA", scene.length) - place(&scene, "BEN", scene.length)).abs()
    };
    assert!(offset(Shape::Proscenium).y < 0.3);
    assert!(offset(Shape::Round).min_element() > 0.7);
}

#[test]
fn the_cast_gathers_to_a_player_who_strays() {
    let distance = |blocking| {
        let call = Call { player: Some("ADA".to_owned()), blocking, ..staged(&talk(4), &[[-1.0, 0.0], [1.0, 0.0]]) };
        let astray = Understudy::Following(vec![(Time::millis(3000), Point::new(-3.2, -1.5))]);
        let (scene, _) = perform_with(call, &astray, Library::builtin());
        assert!(place(&scene, "ADA", scene.length).distance(Point::new(-3.2, -1.5)) < 0.1);
        gap(&scene, scene.length)
    };
    assert!(distance(Blocking::Full) < distance(Blocking::Rules) * 0.6);
}

#[test]
fn the_scene_waits_for_a_player_and_then_goes_on_without_them() {
    let library = Library::builtin();
    let script = "BEN. Well?\n\nADA. I am coming.\n\nBEN. And?\n\nADA. That is all.\n\nBEN. Good.\n";
    let mut stage = Stage::open(Call { player: Some("ADA".to_owned()), ..staged(script, &[]) }, library);
    stage.advance(Time::millis(4000), library);
    assert_eq!(stage.performance(library).lines.len(), 1);
    stage.answer(Answer::AsWritten, library);
    stage.advance(Time::millis(60_000), library);

    let scene = stage.performance(library);
    assert_eq!(
        scene.lines.iter().map(|line| line.text()).collect::<Vec<_>>(),
        ["Well?", "I am coming.", "And?", "", "Good."]
    );
    assert_eq!(scene.captions[0].text, "Prompt: That is all.");
}

#[test]
fn every_prompting_asks_for_an_action_that_exists() {
    let library = Library::builtin();
    let mut responses = library.prompting.values().flat_map(|prompting| &prompting.moves);
    assert_eq!(responses.find(|response| !library.action.contains_key(&response.action)), None);
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../docs/blocking.md");
    for (name, rule) in &Library::builtin().rule {
        assert!(manual.contains(&format!("| `{name}` | {} |", rule.summary)), "{name}");
    }
}

#[test]
fn a_thing_that_is_done_with_leaves_the_hand() {
    let talk = |turns| format!("ADA\n{SPEECH}\n\nBEN\n{SPEECH}\n\n").repeat(turns);
    let is_freed = |turns| {
        let script = format!("INT. STUDY - DAY\n\nAda picks up the letter.\n\n{}", talk(turns));
        let (scene, _) = perform(call(&script, 1), Library::builtin());
        scene.steps.iter().any(|step| step.kind == Kind::Put)
    };
    assert_eq!([1, 3].map(is_freed), [false, true]);
}

#[test]
fn a_large_company_stands_in_depth_and_not_on_one_curve() {
    let names = ["ADA", "BEN", "CORA", "DAVID", "EDITH", "FRANK", "GRACE", "HENRY", "IRENE"];
    let scene = play(staged(&names.map(|name| format!("{name}. Good day.\n\n")).concat(), &[]));
    let mut places = names.map(|name| place(&scene, name, Time::ZERO));
    places.sort_by(|one, other| one.x.total_cmp(&other.x));
    let stand_back = places.windows(3).filter(|three| three[1].y > three[0].y.max(three[2].y) + 0.5);
    assert!(stand_back.count() >= 2, "{places:?}");
}

#[test]
fn a_thing_is_not_put_away_just_after_it_is_said_to_be_taken() {
    let is_put_away = |reminder: &str| {
        let talk = "I have been meaning to tell you about the weather. ".repeat(25);
        let text = format!("EXT. FIELD - DAY\n\nAda takes out a key.\n\nBEN\n{talk}\n\n{reminder}\n\nADA\nWell.\n");
        let scene = perform(call(&text, 1), Library::builtin()).0;
        scene.steps.iter().any(|step| step.rules.iter().any(|rule| rule == "free-hands"))
    };
    assert!(is_put_away(""));
    assert!(!is_put_away("Ada takes the key."));
}
