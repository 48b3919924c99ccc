use footlights_measure::{Mean, Measures, Movement, Sightlines};

use crate::*;

#[track_caller]
fn assert_about(mean: Mean, expected: f64) {
    assert!(mean.value().is_some_and(|value| (value - expected).abs() < 1e-3), "{:?}", mean.value());
}

#[test]
fn spacing_follows_talbots_equations() {
    let scene = scene([Some((0.0, -1.0)), Some((0.3, 2.0))]);
    let spacing = Measures::of(&[(Time::ZERO, &scene)], Some("Ben")).whole.spacing;
    assert_about(spacing.occlusion, 2.0);
    assert_about(spacing.clustering_x, 3.0);
    assert_about(spacing.clustering_y, 50.0);
    assert_about(spacing.distance, 3.015);
    assert_about(spacing.distance_to_player, 3.015);
}

#[test]
fn the_whole_is_weighted_by_time_and_timed_from_the_first_curtain() {
    let (apart, mut together) = (scene([Some((-2.0, 0.0)), Some((2.0, 0.0))]), scene([Some((0.0, 0.0)); 2]));
    together.length = seconds(20);
    let measures = Measures::of(&[(Time::ZERO, &apart), (seconds(60), &together)], None);
    assert_about(measures.whole.spacing.distance, 3.0);
    assert_eq!((measures.faults[0].start, measures.faults[0].end), (seconds(60), seconds(80)));
    assert!(!measures.passes);
}

#[test]
fn an_empty_stage_has_no_figures() {
    let measures = Measures::of(&[(Time::ZERO, &scene([None, None]))], None);
    assert_eq!((measures.whole.spacing.distance.value(), measures.whole.movement.longest_stillness), (None, None));
    assert!(measures.passes);
}

#[test]
fn only_the_one_behind_is_masked() {
    let mut scene = scene([Some((0.0, 0.0)), Some((0.0, 0.6))]);
    speak(&mut scene, ADA, 0, 30);
    speak(&mut scene, BEN, 30, 40);
    let Sightlines { hidden, worst } = Sightlines::of(&scene);
    assert_about(hidden, 25.0);
    let [masking] = &worst[..] else { panic!("{worst:?}") };
    assert_eq!((masking.line, masking.by.as_deref(), masking.end), (30, Some("ADA"), seconds(40)));
}

#[test]
fn rising_and_crossing_is_one_move_and_a_shuffle_is_none() {
    let mut scene = scene([Some((0.0, 0.0)), Some((3.0, 2.0))]);
    let mut motivate = |who, start, end, effect, rule: &str| {
        let step = step(&mut scene, who, start, end, effect);
        (step.cause, step.rules) = (Cause::Stagecraft, vec![rule.to_owned()]);
    };
    motivate(ADA, 1, 2, settle((0.0, 0.0), Posture::Kneeling), "take-the-hint");
    motivate(ADA, 10, 11, settle((0.0, 0.0), Posture::Standing), "quarrel");
    motivate(ADA, 11, 14, walk(&[(0.0, 0.0), (-3.0, 0.0)]), "quarrel");
    motivate(BEN, 12, 15, walk(&[(3.0, 2.0), (1.0, 2.0)]), "regroup");
    motivate(BEN, 30, 31, walk(&[(1.0, 2.0), (1.3, 2.0)]), "counter-cross");
    step(&mut scene, ADA, 50, 53, walk(&[(-3.0, 0.0), (0.0, 0.0)]));

    let movement = Movement::of(&scene);
    assert_eq!((movement.motivated, movement.directed), (3, 1));
    assert_about(movement.occasions_a_minute, 2.0);
    assert_eq!(movement.by_rule.keys().collect::<Vec<_>>(), ["quarrel", "regroup", "take-the-hint"]);
    assert_eq!(movement.longest_stillness.map(|lull| (lull.start, lull.end)), Some((seconds(15), seconds(50))));
}
