//! Beats and endings.

use expect_test::expect;
use footlights_mind::Page;

use crate::{check, drama, pages, played, read};

#[test]
fn a_beat_gathers_its_cast_and_cannot_be_derailed() {
    check(
        r#"
        role.cora = { at = "cafe", goals = ["dawdle"] }
        goal.dawdle = { priority = 1000, steps = ["wait 20", "go away"], resume = ["!sniff"] }
        rule.retort = { on = "accuse", interrupts = true, do = ["!retort"] }
        beat.row = { when = "time > 2", cast = ["ada", "cora"], steps = ["ada: !accuse > cora", "cora: !deny > ada"] }"#,
        expect![[r#"
            cora: adopt dawdle, start dawdle
            story: beat row
            cora: go park, freeze dawdle
            ada: ACCUSE
            cora: react retort, DENY, resume dawdle, SNIFF, go away, succeed dawdle
        "#]],
    );
}

#[test]
fn the_first_ending_that_holds_stops_the_story() {
    check(
        r#"
        facts.insults = 0
        role.ada = { at = "park", goals = ["nag"] }
        goal.nag = { repeat = true, steps = ["insult"] }
        action.insult = { then = "insults += 1", script = "{me}: Oaf." }
        beat.warning = { when = "insults >= 1", script = "Ben: Careful." }
        ending.never = { when = "insults < 0" }
        ending.enough = { when = "insults >= 2", script = "Ben exits." }
        ending.also = { when = "insults >= 2" }"#,
        expect![[r#"
            ada: adopt nag, start nag, INSULT
            story: beat warning
            ada: INSULT
            story: end enough
        "#]],
    );
}

#[test]
fn a_beat_waits_for_the_answer_to_a_question() {
    check(
        r#"
        role.ada = { at = "park", goals = ["ask"] }
        goal.ask = { steps = ["invite"] }
        action.invite = { script = "{me}: Coffee?", proposal = { accept = "false", yes = "!agree", no = "!demur" } }
        ending.rain = { when = 'story.count("invite") > 0', cast = ["ada", "ben"] }"#,
        expect![[r#"
            ada: adopt ask, start ask, INVITE
            ben: refuse invite
            ada: succeed ask
            ben: DEMUR
            story: end rain
        "#]],
    );
}

#[test]
fn the_limit_brings_on_the_ending_that_has_no_condition() {
    let drama = drama("ending.dusk = { title = 'Night falls', script = 'Ada: Good night.' }");
    let story = played(&drama);
    assert_eq!(story.ending().unwrap().title, "Night falls");
    assert!((60.0..66.0).contains(&story.time().seconds()));
}

#[test]
fn a_story_with_nothing_in_it_still_stops_and_has_a_scene() {
    let drama = drama("");
    let story = played(&drama);
    assert!(story.is_over() && story.ending().is_none());
    assert_eq!(story.into_performance(&drama).scenes.len(), 1);
}

#[test]
fn a_beat_can_be_an_ordinary_script() {
    let mut pages = pages("ending.parting = { when = 'true', file = 'parting.txt' }");
    pages.push(Page { name: "parting.txt".into(), text: "ADA: Farewell.\n\nBEN: Must you?\n\n[Exit ADA.]\n".into() });
    let drama = read(pages).unwrap();
    let scene = played(&drama).into_performance(&drama).scenes.remove(0);
    let spoken: Vec<_> = scene.lines.iter().map(|line| (line.speakers[0].0, line.words[0].text.as_str())).collect();
    assert_eq!(spoken, [(0, "Farewell."), (1, "Must")]);
    assert!(scene.steps.iter().any(|step| step.actor.0 == 0 && step.kind == footlights_library::action::Kind::Exit));
}
