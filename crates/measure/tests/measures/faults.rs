use expect_test::{Expect, expect};
use footlights_measure::faults;
use footlights_world::Target;

use crate::*;

#[track_caller]
fn check(scene: &PlayedScene, expected: Expect) {
    let faults: Vec<_> = faults(scene).iter().map(|fault| format!("line {}: {fault}", fault.line)).collect();
    expected.assert_eq(&faults.join("\n"));
}

#[test]
fn a_shoulder_through_someone_is_a_fault_and_a_near_miss_is_not() {
    let passing = |y: f32| {
        let mut scene = scene([Some((-3.0, y)), Some((0.0, 0.0))]);
        step(&mut scene, ADA, 2, 8, walk(&[(-3.0, y), (3.0, y)]));
        scene
    };
    check(&passing(0.3), expect!["line 2: ADA goes 0.17 m into BEN at (0.00, 0.30)"]);
    check(&passing(0.5), expect![""]);
}

#[test]
fn two_runners_do_not_slip_through_each_other_between_glances() {
    let mut scene = scene([Some((-4.0, 0.0)), Some((4.0, 0.0))]);
    step(&mut scene, ADA, 1, 4, walk(&[(-4.0, 0.0), (4.0, 0.0)]));
    step(&mut scene, BEN, 1, 4, walk(&[(4.0, 0.0), (-4.0, 0.0)]));
    assert_eq!(faults(&scene).len(), 1);
}

#[test]
fn the_legs_of_someone_lying_down_count() {
    let mut scene = scene([Some((-3.0, -0.7)), Some((0.0, 0.0))]);
    step(&mut scene, BEN, 1, 2, settle((0.0, 0.0), Posture::Lying { on: None, height: 0.0 }));
    step(&mut scene, ADA, 3, 9, walk(&[(-3.0, -0.7), (3.0, -0.7)]));
    assert_eq!(faults(&scene)[0].through.as_deref(), Some("BEN"));
}

#[test]
fn standing_too_close_is_a_fault_unless_it_is_to_embrace() {
    let mut scene = scene([Some((-3.0, 0.0)), Some((0.0, 0.0))]);
    step(&mut scene, ADA, 1, 4, walk(&[(-3.0, 0.0), (-0.36, 0.0)]));
    check(&scene, expect!["line 1: ADA goes 0.11 m into BEN at (-0.36, 0.00)"]);
    let embrace = step(&mut scene, ADA, 4, 7, Effect::None);
    (embrace.kind, embrace.target) = (Kind::Touch, Some(Target::Person(BEN)));
    check(&scene, expect![""]);
}

#[test]
fn using_a_seat_is_no_fault_but_walking_through_it_to_sit_is() {
    let sitting_from = |from: (f32, f32)| {
        let mut scene = scene([Some(from), None]);
        let chair = furnish(&mut scene, "chair", (0.0, 0.0), [0.5, 0.5, 0.9]);
        step(&mut scene, ADA, 1, 4, walk(&[from, (0.0, -0.38)]));
        step(&mut scene, ADA, 4, 6, settle((0.0, 0.0), Posture::Sitting { on: Some(chair), height: 0.45 }));
        step(&mut scene, ADA, 9, 11, settle((0.0, -0.38), Posture::Standing));
        step(&mut scene, ADA, 15, 18, walk(&[(0.0, -0.38), (2.0, -2.0)]));
        scene
    };
    check(&sitting_from((-2.0, -2.0)), expect![""]);
    check(&sitting_from((0.0, 2.0)), expect!["line 1: ADA goes 0.48 m into the chair at (0.00, -0.01)"]);
}

#[test]
fn every_break_in_a_track_is_found() {
    let mut scene = scene([Some((-3.0, 0.0)), None]);
    step(&mut scene, ADA, 1, 4, walk(&[(-2.0, 0.0), (0.0, 0.0)]));
    step(&mut scene, BEN, 5, 12, walk(&[(2.0, 0.0), (7.0, 0.0)]));
    step(&mut scene, ADA, 13, 14, settle((0.0, 0.0), Posture::Kneeling));
    step(&mut scene, ADA, 15, 19, walk(&[(0.0, 0.0), (-4.0, 0.0)]));
    step(&mut scene, BEN, 20, 24, walk(&[(7.0, 0.0), (3.0, 0.0)]));
    step(
        &mut scene,
        BEN,
        25,
        26,
        Effect::Walk { path: vec![Spot::X * 3.0], facing: Facing::FRONT, leaves: true, facings: Vec::new() },
    );
    check(
        &scene,
        expect![[r"
            line 1: ADA jumps 1.00 m at (-3.00, 0.00)
            line 5: BEN appears from nowhere at (2.00, 0.00)
            line 15: ADA is on their feet without rising at (0.00, 0.00)
            line 25: BEN vanishes at (3.00, 0.00)"]],
    );
}
