//! Who perceives what, and how it strikes them.

use expect_test::{Expect, expect};
use footlights_mind::Story;
use footlights_world::{PersonId, Time};

use crate::{ADA, BEN, drama, played};

/// Has Ada do `deed` to Ben, and gives each one's strongest emotion and their feeling for her a little later.
#[track_caller]
fn check(text: &str, expected: Expect) {
    let drama = drama(&format!("role.ada = {{ at = 'park', goals = ['it'] }}\ngoal.it.steps = ['deed > ben']\n{text}"));
    let mut story = Story::new(&drama, 0);
    story.advance(Time::millis(10_000), &drama);
    let line = |(who, name)| {
        let frame = story.frame_of_mind(PersonId(who), &drama);
        format!("{name}: {} {:+.2}\n", frame.emotion.map_or("-".to_owned(), |it| it.0), frame.feelings[0])
    };
    expected.assert_eq(&drama.roles().enumerate().map(line).collect::<String>());
}

const KISS: &str = r#"
    action.deed.script = "{me}: There."
    action.deed.felt = { desirable = 0.8, attraction = 0.9 }
    action.deed.felt-by-doer = { praise = 0.5 }
    appraisal.jealousy = { on = "deed", as = "witness", desirable = -0.8, praise = -0.8 }
"#;

#[test]
fn someone_who_is_elsewhere_feels_nothing() {
    check(
        KISS,
        expect![[r#"
        Ada: pride +0.00
        Ben: liking +0.13
        Cora: - +0.00
    "#]],
    );
}

#[test]
fn a_witness_has_their_own_view() {
    check(
        &format!("role.cora = {{ at = 'park' }}\n{KISS}"),
        expect![[r#"
        Ada: pride +0.00
        Ben: liking +0.13
        Cora: anger -0.13
    "#]],
    );
}

#[test]
fn a_secret_has_no_witness() {
    check(
        &format!("role.cora = {{ at = 'park' }}\naction.deed.reach = 'secret'\n{KISS}"),
        expect![[r#"
        Ada: pride +0.00
        Ben: liking +0.13
        Cora: - +0.00
    "#]],
    );
}

#[test]
fn a_taste_can_turn_an_action_round() {
    check(
        &format!("role.ben = {{ at = 'park', tastes = {{ deed = -1 }} }}\n{KISS}"),
        expect![[r#"
        Ada: pride +0.00
        Ben: disliking -0.13
        Cora: - +0.00
    "#]],
    );
}

#[test]
fn only_what_was_perceived_is_remembered() {
    crate::check(
        r#"
        role.ada = { at = "park", goals = ["confide"] }
        role.cora = { at = "cafe", goals = ["visit"] }
        goal.confide.steps = ["!whisper"]
        goal.visit.steps = ["wait 5", "go park"]
        rule.knows = { when = 'time > 20 && me.saw("whisper", ada) > 0', once = true }
        rule.wonders = { when = 'time > 20 && me.since("whisper") > 1000 && story.count("whisper") == 1', once = true }"#,
        expect![[r#"
            ada: adopt confide
            cora: adopt visit
            ada: start confide, WHISPER
            cora: start visit
            ada: succeed confide
            cora: go park, succeed visit
            ada: react knows
            ben: react knows
            cora: react wonders
        "#]],
    );
}

#[test]
fn hunger_grows_until_it_is_the_most_pressing_thing() {
    crate::check(
        r#"
        role.ada = { at = "park", goals = ["read", "eat"], body.hunger = { level = 0.1, rise = 1 } }
        goal.read = { steps = ["wait 50"] }
        goal.eat = { priority = "50 * me.hunger", steps = ["munch"] }
        action.munch = { alone = true, script = "{me}: Mm.", then = "me.hunger = 0" }"#,
        expect![[r#"
            ada: adopt read, adopt eat, start read, freeze read, start eat, MUNCH, succeed eat, resume read, succeed read
        "#]],
    );
}

#[test]
fn an_emotion_shows_on_stage_and_is_thought_about() {
    let drama = drama(
        r#"
        role.ada = { at = "park", goals = ["it"] }
        goal.it.steps = ["insult", "wait 3", "!add"]
        action.insult.script = "{me}: Oaf."
        action.insult.felt = { desirable = -0.9, praise = -0.9, thoughts = "How dare {other}?" }"#,
    );
    let performance = played(&drama).into_performance(&drama);
    let (scene, chronicle) = (&performance.scenes[0], performance.chronicle.as_ref().unwrap());
    assert!(scene.feelings.iter().any(|felt| felt.who == BEN && felt.feeling == "anger" && felt.strength > 0.8));
    assert_eq!((scene.episodes[0].who, scene.episodes[0].text.as_str()), (BEN, "How dare Ada?"));
    assert!(chronicle.soundings[0].tension == 0.0 && chronicle.soundings[5].tension > 0.3);
    assert!(chronicle.frame_of_mind(BEN, Time::millis(20_000)).unwrap().feelings[ADA.0] < -0.1);
}
