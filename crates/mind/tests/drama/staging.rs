//! How a story becomes scenes.

use expect_test::{Expect, expect};
use footlights_script::Voice;
use footlights_world::{Cause, PassageKind};

use crate::{ADA, BEN, drama, played};

#[track_caller]
fn check(text: &str, expected: Expect) {
    let drama = drama(text);
    let mut listing = String::new();
    for scene in played(&drama).into_performance(&drama).scenes {
        let shown = scene.script.iter().filter(|it| it.kind != PassageKind::Speaker && !it.text.contains(" is a "));
        listing += &format!("{}: {}\n", scene.heading, Vec::from_iter(shown.map(|it| it.text.as_str())).join(" "));
    }
    expected.assert_eq(&listing);
}

#[test]
fn the_lead_is_followed_and_someone_else_alone_is_not() {
    check(
        r#"
        role.ada = { at = "park", goals = ["visit"] }
        role.cora = { at = "cafe", goals = ["sulk"] }
        goal.visit.steps = ["!depart", "go cafe", "!greet"]
        goal.sulk.steps = ["mutter"]
        action.mutter = { alone = true, script = "{me}: Nobody comes." }"#,
        expect![[r#"
            EXT. PARK - DAY: Now I depart. Ada exits.
            INT. CAFE - DAY: Ada enters. Now I greet.
        "#]],
    );
}

#[test]
fn a_long_silence_is_cut() {
    check(
        r#"
        limit = 200
        role.ada = { at = "park", goals = ["muse"] }
        goal.muse.steps = ["!begin", "wait 100", "!end"]"#,
        expect![[r#"
            EXT. PARK - DAY: Now I begin.
            EXT. PARK - DAY: Now I end.
        "#]],
    );
}

#[test]
fn a_thing_goes_with_whoever_has_it() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["errand"] }
        thing.letter.holder = "ben"
        goal.errand.steps = ["ben: post > ada", "go cafe", "post > cora"]
        action.post = { thing = "letter", script = "{me} gives the letter to {other}." }
        ending.read = { when = 'cora.has("letter")' }"#,
    );
    let story = played(&drama);
    assert!(story.ending().is_some());
    let performance = story.into_performance(&drama);
    let keepers = performance.scenes.iter().map(|scene| {
        scene.opening.things[scene.set.things.iter().position(|thing| thing.name == "letter").unwrap()].keeper()
    });
    assert_eq!(keepers.collect::<Vec<_>>(), [Some(BEN), Some(ADA)]);
}

#[test]
fn someone_on_the_telephone_is_heard_and_not_seen() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["ring"] }
        goal.ring.steps = ["call > cora"]
        action.call = { reach = "afar", script = "{me}: Hello?\n{other} waves.\n{other}: Speaking." }"#,
    );
    let scene = played(&drama).into_performance(&drama).scenes.remove(0);
    assert_eq!(Vec::from_iter(scene.lines.iter().map(|line| line.voice)), [Voice::OnStage, Voice::Over]);
    assert!(scene.steps.iter().all(|step| step.actor.0 != 2));
}

#[test]
fn a_gait_that_is_set_is_walked_with() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["parade"] }
        goal.parade.steps = ["swell", "go cafe"]
        action.swell = { script = "{me}: Watch.", then = 'me.gait = "march"' }"#,
    );
    let scene = played(&drama).into_performance(&drama).scenes.remove(0);
    assert!(scene.steps.iter().any(|step| step.actor == ADA && step.skill == "march"));
}

#[test]
fn all_who_arrive_are_seen_to_come_on() {
    let drama = drama(
        r#"
        rule.ask = { for = "ada", once = true, then = 'me.adopt("outing", ben)' }
        goal.outing = { joint = true, steps = ["go cafe", "!order"] }"#,
    );
    let scene = played(&drama).into_performance(&drama).scenes.remove(0);
    let entering = scene.steps.iter().filter(|step| step.kind == footlights_library::action::Kind::Enter);
    assert_eq!(
        Vec::from_iter(entering.map(|step| (step.actor, step.cause))),
        [ADA, BEN].map(|who| (who, Cause::Direction))
    );
}
