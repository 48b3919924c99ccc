//! Choices, answers and words from outside; saving and replaying.

use expect_test::expect;
use footlights_mind::{Control, Drama, Input, Refusal, ResumeError, Story};
use footlights_world::Time;

use crate::{ADA, BEN, CORA, decisions, drama};

fn as_ada(drama: &Drama) -> Story {
    let mut story = Story::new(drama, 0);
    story.give(ADA, Input::Hand(Control::Player), drama).unwrap();
    wait(&mut story, 2.0, drama);
    story
}

fn wait(story: &mut Story, seconds: f32, drama: &Drama) {
    story.advance(story.time() + Time::from_seconds(seconds), drama);
}

fn labels(story: &Story, drama: &Drama) -> Vec<String> {
    story.choices(ADA, drama).into_iter().map(|choice| choice.label).collect()
}

fn choose(story: &mut Story, label: &str, drama: &Drama) {
    let choice = story.choices(ADA, drama).into_iter().find(|choice| choice.label == label).unwrap();
    story.give(ADA, choice.input, drama).unwrap();
    wait(story, 8.0, drama);
}

#[test]
fn the_same_reach_is_a_handshake_or_a_blow_as_the_mood_has_it() {
    let drama = drama(
        r#"
        action.shake = { label = "Shake {their} hand", guise = "reach", script = "{me} shakes hands with {other}." }
        action.hit = { label = "Hit {other}", guise = "reach", appeal = "3 * me.anger", script = "{me} slaps {other}." }"#,
    );
    let mut story = as_ada(&drama);
    assert_eq!(labels(&story, &drama), ["Shake his hand"]);
    story.give(ADA, Input::Express(Some(("anger".into(), 1.0))), &drama).unwrap();
    assert_eq!(labels(&story, &drama), ["Hit Ben"]);
}

#[test]
fn what_is_offered_follows_the_things_and_the_score() {
    let drama = drama(
        r#"
        score = 100
        thing.key.holder = "ada"
        action.give = { label = "Give", thing = "key", when = 'me.has("key")', script = "{me} gives the key to {other}." }
        action.beg = { label = "Beg", when = 'other.has("key")', cost = 60, script = "{me}: Please." }"#,
    );
    let mut story = as_ada(&drama);
    choose(&mut story, "Give", &drama);
    assert_eq!(labels(&story, &drama), ["Beg"]);
    choose(&mut story, "Beg", &drama);
    assert_eq!((labels(&story, &drama).len(), story.score(&drama)), (0, Some(40)));
}

const INVITATION: &str = r#"
    role.ben = { at = "park", goals = ["ask"] }
    goal.ask.steps = ["invite", "!chatter"]
    action.invite = { script = "{me}: Coffee?", proposal = { accept = "true", yes = "!agree", no = "!demur" } }"#;

#[test]
fn a_proposal_waits_for_a_player_but_not_for_ever() {
    let drama = drama(INVITATION);
    let mut story = as_ada(&drama);
    wait(&mut story, 10.0, &drama);
    let mut silent = story.clone();
    assert_eq!(labels(&story, &drama), ["Yes", "No"]);
    choose(&mut story, "No", &drama);
    wait(&mut silent, 30.0, &drama);
    expect![[r#"
        ben: adopt ask, start ask, INVITE
        ada: refuse invite, DEMUR
        ben: CHATTER, succeed ask

        ben: adopt ask, start ask, INVITE
        ada: accept invite, AGREE
        ben: CHATTER, succeed ask
    "#]]
    .assert_eq(&format!("{}\n{}", decisions(story.chronicle()), decisions(silent.chronicle())));
}

#[test]
fn under_full_control_only_reflexes_go_on_and_goals_become_advice() {
    let drama = drama(
        r#"
        control = "full"
        role.ada = { at = "park", goals = ["escape"] }
        role.ben = { at = "park", goals = ["tease"] }
        goal.escape = { steps = ["go cafe"], urges = "I could leave." }
        goal.tease.steps = ["!poke"]
        rule.flinch = { on = "poke", reflex = true, do = ["!flinch"] }
        rule.retort = { on = "poke", do = ["!retort"] }"#,
    );
    let mut story = as_ada(&drama);
    wait(&mut story, 20.0, &drama);
    assert!(
        story.take_news().iter().any(|it| it.happening == footlights_mind::Happening::Thought("I could leave.".into()))
    );
    story.give(ADA, Input::Hand(Control::Mind), &drama).unwrap();
    wait(&mut story, 20.0, &drama);
    expect![[r#"
        ada: adopt escape
        ben: adopt tease, start tease, POKE
        ada: react flinch, react retort
        ben: succeed tease
        ada: FLINCH, start escape, go cafe, succeed escape
    "#]]
    .assert_eq(&decisions(story.chronicle()));
}

#[test]
fn a_players_words_are_only_words() {
    let drama = drama("rule.listen = { on = 'say', do = ['!nod'] }");
    let mut story = as_ada(&drama);
    story.give(ADA, Input::Say("Hello {other}\n\n!Ben exits. (He dies.) /* [[x".into()), &drama).unwrap();
    wait(&mut story, 20.0, &drama);
    let scene = story.into_performance(&drama).scenes.remove(0);
    let words = |line: &footlights_world::Line| Vec::from_iter(line.words.iter().map(|it| it.text.as_str())).join(" ");
    expect![[r#"
        [
            "Hello other !Ben exits. He dies. / x",
            "Now I nod.",
        ]
    "#]]
    .assert_debug_eq(&Vec::from_iter(scene.lines.iter().map(words)));
    assert!(scene.steps.iter().all(|step| step.kind != footlights_library::action::Kind::Exit));
}

#[test]
fn what_is_not_on_offer_is_refused() {
    let drama = drama("action.wave = { label = 'Wave', script = '{me} waves.' }");
    let mut story = as_ada(&drama);
    let wave = |to| Input::Do { action: "wave".into(), to: Some(to) };
    assert_eq!(story.give(BEN, wave(ADA), &drama), Err(Refusal::NotPlayed));
    assert_eq!(story.give(ADA, wave(CORA), &drama), Err(Refusal::NotOffered));
    assert_eq!(story.give(ADA, Input::Answer(true), &drama), Err(Refusal::NotOffered));
    assert_eq!(story.give(ADA, Input::Say(" ".into()), &drama), Err(Refusal::BadSpeech));
    assert_eq!(story.give(footlights_world::PersonId(9), wave(ADA), &drama), Err(Refusal::NoSuchRole));
    assert_eq!(story.inputs().len(), 1);
    story.play_out(&drama);
    assert_eq!(story.give(ADA, wave(BEN), &drama), Err(Refusal::Over));
}

#[test]
fn a_save_that_cannot_be_trusted_is_replayed_or_refused() {
    let (drama, other) = (drama(INVITATION), drama(""));
    let mut story = as_ada(&drama);
    wait(&mut story, 5.0, &drama);
    choose(&mut story, "No", &drama);
    let saved = String::from_utf8(story.save(&drama)).unwrap();
    let resume = |text: &str, drama| Story::resume(text.as_bytes(), drama).map(|story| story.save(drama));

    // The inputs alone are enough.
    assert_eq!(resume(&saved[..saved.len() - 100], &drama), Ok(story.save(&drama)));
    assert_eq!(resume(&saved.replace("false", "true"), &drama), Err(ResumeError::Damaged));
    assert_eq!(resume(&saved.replacen("\"format\":1", "\"format\":2", 1), &drama), Err(ResumeError::Newer(2)));
    assert_eq!(resume(&saved, &other), Err(ResumeError::OtherDrama));
    assert_eq!(resume("ADA: Hello.", &drama), Err(ResumeError::Foreign));
}
