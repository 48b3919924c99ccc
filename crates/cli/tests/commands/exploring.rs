//! Exploring a drama, and analysing its stories and other people's.

use std::fs;

use crate::{Desk, column};

fn explored(runs: u32) -> Desk {
    let desk = Desk::new();
    desk.run("new bus");
    desk.run(&format!("explore bus --runs {runs} -o stories"));
    desk
}

fn logs(desk: &Desk, stories: &str) -> String {
    desk.run(&format!("analyse {stories} --clusters 1 -o logs.jsonl"));
    String::from_utf8(desk.read("logs.jsonl")).unwrap()
}

#[test]
fn shards_and_a_resumed_run_give_the_stories_of_a_single_run() {
    let desk = explored(9);
    desk.run("explore bus --runs 9 --shard 1/2 -o one");
    desk.run("explore bus --runs 9 --shard 2/2 -o two");
    assert!(desk.attempt("merge two one two -o merged").stderr.contains("Added 9 stories"));
    desk.run("explore bus --runs 4 -o resumed");
    assert!(desk.attempt("explore bus --runs 9 -o resumed").stderr.contains("had 4 from before"));
    let whole = logs(&desk, "stories");
    assert_eq!(whole.lines().count(), 9);
    assert!(logs(&desk, "merged") == whole && logs(&desk, "resumed") == whole);
}

#[test]
fn an_explorer_that_is_resumed_has_not_forgotten() {
    let desk = explored(1);
    desk.run("explore bus --runs 20 --player explorer -o whole");
    desk.run("explore bus --runs 16 --player explorer -o resumed");
    desk.run("explore bus --runs 20 --player explorer -o resumed");
    assert!(logs(&desk, "whole") == logs(&desk, "resumed"));
}

#[test]
fn a_story_is_still_there_when_its_drama_has_changed() {
    let desk = explored(3);
    let steps = desk.run("steps stories --story 2");
    assert!(steps.lines().count() > 10 && steps != desk.run("steps stories --story 1"));
    desk.write("bus/more.toml", "[rule.sulk]\nwhen = \"me.anger > 5\"\n");
    assert!(desk.attempt("explore bus -o stories").stderr.contains("before it was changed"));
    fs::remove_dir_all(desk.path("bus")).unwrap();
    assert_eq!(desk.run("steps stories --story 2"), steps);
    desk.run("still stories --story 2 --at 3 --size 64x36 -o still.png");
    assert!(desk.attempt("steps stories --story 7").stderr.contains("it has no story 7"));
    assert!(desk.attempt("steps stories").stderr.contains("choose one with --story"));
}

#[test]
fn a_search_finds_more_of_what_it_is_for_than_of_what_it_is_against() {
    let desk = explored(30);
    let endings = |stories: &str| desk.json(&format!("analyse {stories} --json"))["endings"].clone();
    let all = endings("stories");
    let (rarest, _) = all.as_object().unwrap().iter().min_by_key(|(_, count)| count.as_u64()).unwrap();
    desk.run(&format!("explore bus --runs 64 --for {rarest} -o for"));
    desk.run(&format!("explore bus --runs 64 --against {rarest} -o against"));
    let count = |stories| endings(stories)[rarest].as_u64().unwrap_or(0);
    assert!(count("for") > count("against"));
    assert_eq!(desk.json("analyse for --only sought=yes --json")["stories"], count("for"));
    assert!(desk.attempt("explore bus --for nonsense -o none").stderr.contains("`nonsense` is no condition"));
}

#[test]
fn what_never_comes_up_is_listed_and_can_fail_a_build() {
    let desk = Desk::new();
    desk.run("new bus");
    desk.write("bus/more.toml", "[rule.sulk]\nwhen = \"me.anger > 5\"\n");
    desk.run("explore bus --runs 6 -o stories");
    assert!(desk.run("analyse stories").contains("Rules that never fire:\n  `sulk`"));
    desk.write("expected", "# Ours\nno unended stories\n");
    desk.run("analyse stories --expectations expected");
    desk.write("expected", "every rule in at least 1 run\n");
    let outcome = desk.attempt("analyse stories --expectations expected -o report.html");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("sulk"), "{}", outcome.stderr);
    assert!(String::from_utf8(desk.read("report.html")).unwrap().contains("data:image/jpeg"));
}

#[test]
fn a_bad_line_is_named_and_the_others_are_read() {
    let desk = Desk::new();
    let good = r#"{"id": "<script>", "ending": "<b>", "actions": [{"name": "<img>"}], "tension": [0, 1]}"#;
    desk.write("logs.jsonl", [good, "{\"actions\": 3}", "", "{\"format\": 2}", good, "{\"tension\": [1"].join("\n"));
    let outcome = desk.attempt("analyse logs.jsonl --json -o report.html");
    assert_eq!(outcome.status, Some(0));
    for trouble in ["logs.jsonl, line 2: invalid type", "line 4: it is in format 2", "line 6: EOF"] {
        assert!(outcome.stderr.contains(trouble), "{}", outcome.stderr);
    }
    assert!(outcome.stdout.contains("\"stories\": 2"));
    let report = String::from_utf8(desk.read("report.html")).unwrap();
    assert!(report.contains("&lt;script&gt;") && !report.contains("<img>") && !report.contains("<script>"));
}

#[test]
fn the_highest_tension_of_a_calm_story_is_below_zero() {
    let desk = Desk::new();
    desk.write("logs.jsonl", r#"{"id": "calm", "actions": [{"name": "doze"}], "tension": [-0.5, -0.25, -0.75]}"#);
    desk.run("analyse logs.jsonl -o stories.csv");
    let table = String::from_utf8(desk.read("stories.csv")).unwrap();
    assert!(table.contains(",-0.25,"), "{table}");
}

#[test]
fn a_damaged_or_foreign_store_is_named_and_the_other_stories_are_read() {
    let desk = explored(4);
    let sql = |file: &str, sql| rusqlite::Connection::open(desk.path(file)).unwrap().execute_batch(sql).unwrap();
    sql("foreign.sqlite", "CREATE TABLE recipes (name TEXT)");
    sql("stories/stories.sqlite", "UPDATE stories SET log = x'0102' WHERE id = '1'");
    desk.write("torn.sqlite", &desk.read("stories/stories.sqlite")[..200]);
    let outcome = desk.attempt("analyse foreign.sqlite stories torn.sqlite --json");
    for name in ["foreign.sqlite", "stories.sqlite, story 1", "torn.sqlite"] {
        assert!(outcome.stderr.contains(name), "{}", outcome.stderr);
    }
    assert!(outcome.stdout.contains("\"stories\": 3"));

    fs::create_dir(desk.path("theirs")).unwrap();
    desk.write("theirs/stories.sqlite", desk.read("foreign.sqlite"));
    assert_eq!(desk.attempt("explore bus --runs 1 -o theirs").status, Some(1));
    assert_eq!(desk.read("theirs/stories.sqlite"), desk.read("foreign.sqlite"));
}

#[test]
fn scripts_are_analysed_alone_or_by_the_folder() {
    let desk = Desk::new();
    desk.run("analyse play.fountain -o report.html");
    assert!(String::from_utf8(desk.read("report.html")).unwrap().contains("Who meets whom"));
    desk.write("row.txt", "ADA: I hate you!\n(Ada slaps Ben.)\nBEN: Get out!\n");
    let found = desk.json("analyse . --json --clusters 2");
    let mut typical = column(&found["clusters"], "typical_id");
    typical.sort_by_key(ToString::to_string);
    assert_eq!(typical, ["play.fountain", "row.txt"]);
}
