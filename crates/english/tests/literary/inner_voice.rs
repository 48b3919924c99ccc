use std::collections::BTreeSet;

use expect_test::{Expect, expect};
use footlights_english::InnerVoice;
use footlights_library::Library;
use footlights_world::{Dice, PersonId, Stirring};

/// What Ada feels about Ben. With an empty `topic` it has none.
fn stirring(event: u32, emotion: &str, intensity: f32, topic: &str) -> Stirring {
    let topic = Some(topic.to_owned()).filter(|topic| !topic.is_empty());
    Stirring {
        event,
        emotion: emotion.into(),
        intensity,
        fading: 0.0,
        towards: Some(PersonId(1)),
        topic,
        thoughts: vec![],
    }
}

/// Ada's thought at each turn, with the stirrings that she has then.
fn thoughts(turns: &[Vec<Stirring>]) -> Vec<Option<String>> {
    let company = crate::rehearsal::call("ADA\nWell?\n\nBEN\nWell.\n", 1).company;
    let mut voice = InnerVoice::default();
    turns.iter().map(|felt| voice.think(PersonId(0), &company, felt, Dice::new(1), Library::builtin())).collect()
}

fn check(turns: &[Vec<Stirring>], expected: Expect) {
    expected.assert_eq(&thoughts(turns).into_iter().map(|it| it.unwrap_or("-".into()) + "\n").collect::<String>());
}

#[test]
fn the_strongest_speaks_first_and_each_only_once() {
    let felt = vec![stirring(2, "pride", 0.4, "my answer"), stirring(1, "joy", 0.7, "the letter")];
    check(
        &vec![felt; 6],
        expect![[r#"
            I shall still be smiling about the letter tomorrow.
            -
            -
            My answer, on top of the letter. I am rather pleased with myself.
            -
            -
        "#]],
    );
}

#[test]
fn what_is_faint_or_about_nothing_is_not_worth_a_thought() {
    let faint = vec![stirring(1, "anger", 0.2, "the letter"), stirring(2, "anger", 0.4, "")];
    assert_eq!(thoughts(&[faint, vec![]]), [None, None]);
}

#[test]
fn the_authors_words_come_first_and_are_spread_out() {
    let own = Stirring { thoughts: vec!["One.".into(), "Two.".into()], ..stirring(1, "hunger", 0.2, "") };
    assert_eq!(
        thoughts(&vec![vec![own]; 9]).into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>(),
        ["One.", "", "", "", "Two.", "", "", "", ""]
    );
}

#[test]
fn a_kindness_is_set_against_an_old_fear() {
    let (fear, kindness) = (stirring(1, "fear", 0.2, "the raid"), stirring(2, "gratitude", 0.6, "the orange"));
    check(
        &[vec![fear, kindness]],
        expect![[r#"
        First the raid, and now the orange. What am I supposed to feel?
    "#]],
    );
}

#[test]
fn every_emotion_has_words_for_any_occasion_and_runs_out_before_it_repeats() {
    for emotion in Library::builtin().emotion.keys() {
        for (has_topic, towards) in [(true, None), (true, Some(PersonId(1))), (false, None)] {
            let topic = |event| if has_topic { format!("topic {event}") } else { String::new() };
            let turn = |event| vec![Stirring { towards, ..stirring(event, emotion, 0.9, &topic(event)) }];
            let said: Vec<_> = thoughts(&(0..60).map(turn).collect::<Vec<_>>()).into_iter().flatten().collect();
            let distinct: BTreeSet<_> = said.iter().map(|it| it.replace(char::is_numeric, "")).collect();
            assert!(!said.is_empty() && distinct.len() == said.len(), "{emotion}: {said:?}");
            assert!(said.iter().all(|it| it.starts_with(char::is_uppercase) && !it.contains('{')), "{said:?}");
        }
    }
}
