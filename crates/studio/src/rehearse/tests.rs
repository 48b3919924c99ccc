//! Small scenes, rehearsed with no page.

use std::collections::BTreeSet;
use std::sync::Arc;

use expect_test::{Expect, expect};
use footlights::{Play, Production, ProductionOptions};
use footlights_world::{Cause, PersonId, PlayedScene, Point, ThingId, Time, Tracks, Whereabouts};

use super::deed::{Aim, Deed, Verb, choices};
use super::notes::{Attempt, Delivery, judge};
use super::rehearsal::Rehearsal;

const SCENE: &str = "INT. STUDY - DAY

Ada and Ben are in the room. There is a letter on the table.

ADA
Has the post come?

Cleo enters.

CLEO
Well?

BEN
It came an hour ago, and I have been wondering ever since whether to tell you.

Ada crosses to the table and picks up the letter.

ADA
It is for you.

Cleo and Ada exit.

BEN
So it is.
";

const CROWD: &str = "EXT. STREET - DAY

Ada and Ben are in the street. Eight people wander about.

ADA
What a crush.

The people gather round Ben.

ADA
Come away.

The people run off.
";

fn begin(roles: &[&str], speeches: usize) -> Rehearsal {
    begin_in(SCENE, roles, speeches)
}

fn begin_in(script: &str, roles: &[&str], speeches: usize) -> Rehearsal {
    let production = Production::new(Play::read(script.as_bytes()).unwrap(), ProductionOptions::default()).unwrap();
    Rehearsal::begin(Arc::new(production), 0, roles, speeches).unwrap()
}

fn wait_for_cue(rehearsal: &mut Rehearsal, seconds_more: f32) {
    let due = rehearsal.outlook().due.unwrap();
    rehearsal.run_to(due.max(rehearsal.time) + Time::from_seconds(seconds_more));
}

fn go(x: f32, y: f32) -> Deed {
    Deed { verb: Verb::Go, aim: Aim::Floor { at: [x, y] }, prop: None }
}

/// All that has begun by a moment, and where everyone is just before it.
fn seen(scene: &PlayedScene, time: Time) -> BTreeSet<String> {
    let (tracks, last) = (Tracks::new(scene), time - Time::millis(10));
    let steps = scene.steps.iter().filter(|step| step.cause != Cause::Group);
    let places = (0..scene.company.len()).map(|who| (who, tracks.stance(PersonId(who), last).map(|it| it.at)));
    let all = (steps.map(|it| (it.start, format!("{:?} {:?} {:?}", it.actor, it.end, it.effect))))
        .chain(scene.lines.iter().map(|it| (it.start, it.text())))
        .chain(scene.gazes.iter().map(|it| (it.start, format!("{it:?}"))))
        .chain(scene.beats.iter().map(|it| (it.start, format!("{it:?}"))))
        .chain(places.map(|place| (last, format!("{place:.1?}"))));
    all.filter(|it| it.0 < time).map(|(start, what)| format!("{start:?} {what}")).collect()
}

/// Wanders about and takes cues at odd moments, to the end of the scene.
fn check_nothing_jumps(script: &str) {
    let mut rehearsal = begin_in(script, &["ADA"], 0);
    for turn in 1..60 {
        let (before, time) = (rehearsal.outlook().scene, Time::millis(2300 * turn));
        if time > before.length {
            return;
        }
        rehearsal.run_to(time);
        // A move that is refused must change nothing either.
        let _ = match turn % 5 {
            1 => rehearsal.act(rehearsal.players[0], go(if turn % 2 == 0 { 2.0 } else { -2.0 }, -1.0)),
            4 => rehearsal.take_cue(Delivery::Given),
            _ => Ok(()),
        };
        let (before, after) = (seen(&before, time), seen(&rehearsal.outlook().scene, time));
        assert!(before == after, "at turn {turn}: {:#?}", before.symmetric_difference(&after));
    }
    panic!("the scene does not end");
}

#[test]
fn the_others_wait_for_as_long_as_it_takes() {
    let mut rehearsal = begin(&["ADA"], 0);
    rehearsal.run_to(Time::millis(600_000));
    assert!(rehearsal.outlook().scene.lines.is_empty());
    rehearsal.take_cue(Delivery::Given).unwrap();
    let lines = rehearsal.outlook().scene.lines;
    assert_eq!((lines.len(), lines[0].start), (3, Time::millis(600_000)));
    assert_eq!(rehearsal.take_cue(Delivery::Given).unwrap_err(), "it is not your cue yet");
}

#[test]
fn no_move_changes_what_has_been_seen() {
    check_nothing_jumps(SCENE);
}

#[test]
fn nor_does_any_in_a_crowd() {
    check_nothing_jumps(CROWD);
}

#[test]
fn picking_a_thing_up_does_for_the_cross_to_it() {
    let mut rehearsal = begin(&["ADA"], 0);
    wait_for_cue(&mut rehearsal, 0.5);
    rehearsal.take_cue(Delivery::Given).unwrap();
    wait_for_cue(&mut rehearsal, 0.5);
    let (ada, scene) = (rehearsal.players[0], rehearsal.outlook().scene);
    let index = scene.set.things.iter().position(|thing| thing.name == "letter").unwrap();
    let choice = choices(ada, Aim::Thing { index }, &scene, rehearsal.time).remove(0);
    assert_eq!(choice.label, "Pick up the letter");
    assert_eq!(rehearsal.cues[rehearsal.next() + 1].words, "… and picks up the letter.");
    rehearsal.act(ada, choice.deed).unwrap();
    assert_eq!(rehearsal.cues[rehearsal.next()].words, "It is for you.");
    let scene = rehearsal.outlook().scene;
    let letter = Tracks::new(&scene).whereabouts(ThingId(index), scene.length);
    assert!(matches!(letter, Whereabouts::Held { by, .. } if by == ada));
    assert!(judge(&rehearsal.attempts, |_| None).faults.is_empty());
}

#[test]
fn it_can_start_late_and_go_back() {
    let mut rehearsal = begin(&["ADA"], 1);
    assert_eq!(rehearsal.cues[rehearsal.next()].words, "It is for you.");
    assert!(rehearsal.go_back().is_err());
    let before = rehearsal.outlook();
    wait_for_cue(&mut rehearsal, 9.0);
    rehearsal.take_cue(Delivery::Given).unwrap();
    rehearsal.go_back().unwrap();
    assert_eq!((rehearsal.outlook().due, rehearsal.outlook().scene.lines), (before.due, before.scene.lines));
}

#[test]
fn two_players_each_have_their_cues() {
    let rehearsal = begin(&["ADA", "BEN"], 0);
    let names: Vec<_> = rehearsal.cues.iter().map(|cue| &rehearsal.model().company[cue.who.0].name).collect();
    assert_eq!(names, ["ADA", "BEN", "ADA", "ADA", "ADA", "ADA", "BEN"]);
}

#[test]
fn a_deed_with_what_is_not_there_is_refused() {
    let mut rehearsal = begin(&["ADA"], 0);
    let wild = [Deed { aim: Aim::Thing { index: 9999 }, ..go(0.0, 0.0) }, go(f32::INFINITY, 0.0)];
    for deed in wild.into_iter().chain([Deed { verb: Verb::Take, ..go(0.0, 0.0) }]) {
        assert!(rehearsal.act(rehearsal.players[0], deed).is_err(), "{deed:?}");
    }
}

/// A line that is given on time and on its mark.
fn line(words: &str) -> Attempt {
    Attempt {
        who: PersonId(0),
        words: words.to_owned(),
        is_line: true,
        due: Time::ZERO,
        taken: Time::millis(900),
        prompts: 0,
        delivery: Delivery::Given,
        mark: Some(Point::ZERO),
        stood: Some(Point::new(0.3, 0.0)),
        is_as_directed: false,
    }
}

fn check_notes(attempts: &[Attempt], expected: Expect) {
    let notes = judge(attempts, |point| (point == Point::ZERO).then(|| "sofa".to_owned()));
    let faults = notes.faults.iter().map(|note| format!("{}: {}\n", note.words, note.remark));
    let scores = notes.scores.iter().map(|score| format!("{} {}/{}\n", score.name, score.right, score.of));
    expected
        .assert_eq(&faults.chain(scores).chain(notes.praise.iter().map(|it| format!("{it}\n"))).collect::<String>());
}

#[test]
fn each_fault_gets_one_note() {
    let astray = Some(Point::new(2.0, -2.0));
    check_notes(
        &[
            Attempt { taken: Time::millis(8200), ..line("late") },
            Attempt { taken: Time::millis(8200), prompts: 2, ..line("dried") },
            Attempt { taken: Time::millis(8200), delivery: Delivery::Typed("a top".into()), ..line("a slip") },
            Attempt { is_line: false, delivery: Delivery::LeftOut, stood: astray, ..line("sits") },
            Attempt { stood: astray, ..line("astray") },
            Attempt { stood: astray, ..line("still astray") },
        ],
        expect![[r#"
            late: You kept the others waiting for 8 seconds.
            dried: You took 2 prompts.
            a slip: You had one word wrong.
            sits: You left this business out.
            astray: You were 2.8 m off your mark. It is further upstage and stage right, by the sofa.
            Lines 3/5
            Cues 2/3
            Marks 0/1
            Business 0/1
        "#]],
    );
}

#[test]
fn whoever_stays_where_a_direction_put_them_is_on_their_mark() {
    let stood = Some(Point::new(2.0, 0.0));
    check_notes(
        &[
            Attempt { is_line: false, stood, is_as_directed: true, ..line("crosses") },
            Attempt { stood, ..line("here") },
        ],
        expect![[r#"
            Lines 1/1
            Cues 2/2
            Marks 1/1
            Business 1/1
            You got through every line without a prompt.
            You picked up your cues smartly.
            You were on every mark.
            You left out none of your business.
        "#]],
    );
}
