//! A sample of every stored format, which every later version must open.
//!
//! The files in `../stored` are as a release wrote or read them. Never change one: a new version of a format gets a
//! sample of its own. The store of rooms is opened by the studio's `rooms.test.js`, since that takes a player.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::{Desk, column, dramas};

impl Desk {
    fn restore(&self, sample: &str, name: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(sample), self.path(name)).unwrap();
    }
}

#[test]
fn a_performance() {
    let desk = Desk::new();
    desk.restore("performance-1.json", "old.json");
    let skills = column(&desk.json("steps old.json --json")["steps"], "skill");
    assert_eq!(skills.len(), 12);
    assert_eq!(skills[4..8], ["pick-up", "walk", "hand-over", "receive"]);
    assert_eq!(column(&desk.json("read old.json --json")["speeches"], "text"), ["So it is over."]);
    desk.run("still old.json --at 14 --size 160x90 -o old.png");
}

#[test]
fn a_performance_with_lights_shots_weather_and_a_crowd() {
    let desk = Desk::new();
    desk.restore("performance-1-wide.json", "old.json");
    desk.run("export old.json -o new.json");
    let [old, new] = ["old.json", "new.json"].map(|it| serde_json::from_slice(&desk.read(it)).unwrap());
    assert_kept(&old, &new, "");
}

/// Unknown fields are passed over, so one that had been renamed would otherwise be lost unnoticed.
fn assert_kept(old: &serde_json::Value, new: &serde_json::Value, place: &str) {
    use serde_json::Value::{Array, Object};
    match old {
        Object(fields) => fields.iter().for_each(|(name, it)| assert_kept(it, &new[name], &format!("{place}/{name}"))),
        Array(items) => (0..).zip(items).for_each(|(at, it)| assert_kept(it, &new[at], &format!("{place}/{at}"))),
        _ => assert!(old == new || place == "/version", "{place} was {old}, and is {new}"),
    }
}

#[test]
fn a_set_file() {
    let desk = Desk::new();
    desk.restore("set-1.toml", "old.toml");
    desk.restore("set-1.fountain", "old.fountain");
    let outcome = desk.attempt("export old.fountain --set old.toml --scene 1 -o old.json");
    assert!(outcome.status == Some(0) && !outcome.stderr.contains("old.toml"), "{}", outcome.stderr);
    let saved: serde_json::Value = serde_json::from_slice(&desk.read("old.json")).unwrap();
    let scene = &saved["scenes"][0];
    assert_eq!((&scene["style"], &scene["company"][0]["body"]["height"]), (&json!("noir"), &json!(1.6)));
    assert_eq!(column(&scene["set"]["levels"], "name"), ["terrace"]);
    assert_eq!(desk.run("pin old.fountain --set old.toml").matches("line 11").count(), 2);
}

#[test]
fn a_library() {
    let desk = Desk::new();
    desk.restore("library-1.toml", "old/library.toml");
    desk.write("act.txt", "The character is Ada. Ada picks up the skittle. Ada juggles showily.");
    let steps = &desk.json("steps act.txt --library old --json")["steps"];
    assert!(column(steps, "skill").contains(&json!("juggle")) && column(steps, "target").contains(&json!("skittle")));
}

#[test]
fn a_drama_and_a_saved_story() {
    let desk = Desk::new();
    desk.restore("drama-1.toml", "old/drama.toml");
    // Without its inputs it cannot be played again, so the state itself must be read.
    desk.write("saved", include_str!("../stored/story-1.jsonl").replacen("\"seed\"", "\"weed\"", 1));
    let outcome = dramas::play(&desk, "old --save saved", "1\n");
    assert!(outcome.stdout.contains("THE END: Twice is enough"), "{}{}", outcome.stdout, outcome.stderr);
}

#[test]
fn a_store_of_stories() {
    let desk = Desk::new();
    desk.restore("stories-1.sqlite", "stories.sqlite");
    assert_eq!(desk.json("analyse stories.sqlite --json")["stories"], 2);
    assert!(desk.run("steps stories.sqlite --story 1").lines().count() > 10);
    assert!(desk.run("story stories.sqlite --story 1").lines().count() > 10);
}

#[test]
fn story_logs() {
    let desk = Desk::new();
    desk.restore("log-1.jsonl", "old.jsonl");
    desk.run("analyse old.jsonl -o new.jsonl");
    let [old, new] = ["old.jsonl", "new.jsonl"].map(|name| {
        serde_json::Deserializer::from_slice(&desk.read(name))
            .into_iter::<serde_json::Value>()
            .map(Result::unwrap)
            .collect()
    });
    assert_kept(&old, &new, "");
}

#[test]
fn bml() {
    let desk = Desk::new();
    desk.restore("behaviour-1.bml", "old.bml");
    assert_eq!(column(&desk.json("read old.bml --json")["speeches"], "text"), ["At last."]);
    assert!(desk.run("read old.bml").contains("sitting on the chair"));
}
