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

#[test]
fn a_staging_is_wholly_like_its_own_trace_and_less_like_another() {
    let desk = Desk::new();
    desk.run("trace play.fountain -o same.csv");
    let same = desk.json("compare play.fountain same.csv --json --plot both.svg");
    assert_eq!(same["by_speech"], json!({"position": 100.0, "gaze": 100.0, "distance": 0.0}));
    assert!(String::from_utf8(desk.read("both.svg")).unwrap().contains(">reference</text>"));

    desk.write("mapped.csv", "time,character,x,y\n0,Ada,0,40\n0,Cora,1,1\n");
    let other = desk.json("compare play.fountain mapped.csv --json");
    assert_eq!(column(&other["characters"], "is_in_both"), [true, false]);
    assert_eq!((&other["characters"][1]["position"], &other["by_speech"]), (&json!(0.0), &json!(null)));
    assert!(other["by_time"]["distance"].as_f64().unwrap() > 30.0);

    desk.write("bad.csv", "time,character,x,y\n0,Ada,left,0\n");
    assert!(desk.attempt("compare play.fountain bad.csv").stderr.contains("line 2: x is \"left\""));
}

#[test]
fn a_trace_is_plotted_for_each_character_of_each_scene() {
    let desk = Desk::new();
    desk.run("trace play.fountain -o plot.svg");
    let plot = String::from_utf8(desk.read("plot.svg")).unwrap();
    assert_eq!([">ADA<", ">BEN<"].map(|name| plot.matches(name).count()), [1, 2]);
}

#[test]
fn bml_that_is_exported_is_read_back_as_the_same_play() {
    let desk = Desk::new();
    desk.write("play.fountain", crate::PLAY.replace("I have no idea.", "No <idea> & \"none\"."));
    desk.run("export play.fountain -o play.bml");
    let [script, bml] = ["fountain", "bml"].map(|format| desk.json(&format!("read play.{format} --json")));
    for (list, field) in [("speeches", "speaker"), ("speeches", "text"), ("scenes", "heading")] {
        assert_eq!(column(&bml[list], field), column(&script[list], field));
    }
    assert!(column(&bml["directions"], "unread").iter().all(|unread| *unread == json!([])), "{bml}");
    assert!(column(&desk.json("steps play.bml --json")["steps"], "skill").contains(&json!("sit")));
}
