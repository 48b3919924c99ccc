//! The commands that measure a blocking.

use serde_json::json;

use crate::{Desk, column};

#[test]
fn measure_gives_figures_for_the_whole_and_for_each_scene() {
    let desk = Desk::new();
    let measures = desk.json("measure play.fountain --json --player ben");
    assert_eq!(column(&measures["scenes"], "number"), [1, 2]);
    assert!(measures["distance"].as_f64().unwrap() > 0.5);
    assert_eq!(measures["distance_to_player"], measures["distance"], "there are only two of them");
    assert_eq!(measures["scenes"][1]["distance"], json!(null), "Ben is alone");
    assert!(desk.run("measure play.fountain").contains("occlusion %"));
}

#[test]
fn a_fault_is_listed_and_fails_only_a_strict_run() {
    let desk = Desk::new();
    desk.write("talk.txt", "ADA: Is that you?\n\nBEN: It is.\n");
    desk.run("export talk.txt -o talk.json");
    desk.run("measure talk.json --strict");

    let mut saved: serde_json::Value = serde_json::from_slice(&desk.read("talk.json")).unwrap();
    let people = &mut saved["scenes"][0]["opening"]["people"];
    people[1] = people[0].clone();
    desk.write("talk.json", saved.to_string());
    assert_eq!(desk.json("measure talk.json --json")["faults"][0]["kind"], "through-person");
    let strict = desk.attempt("measure talk.json --strict");
    assert_eq!(strict.status, Some(1));
    assert!(strict.stdout.contains("m into") && strict.stderr.contains("fails the audit"), "{}", strict.stderr);
}
