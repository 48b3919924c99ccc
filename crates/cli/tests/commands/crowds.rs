//! Every output, with a crowd.

use super::{Desk, column};

const FAIR: &str = "\
EXT. SQUARE - DAY

Forty people are chatting. Ada is by the fountain.

ADA
Here they come at last.

Twelve soldiers march past.
";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("fair.fountain", FAIR);
    desk
}

#[test]
fn the_book_has_one_note_and_one_entry_for_a_group() {
    let desk = desk();
    desk.run("book fair.fountain --charts charts --plans plans -o book.pdf");
    let chart = |name: &str| String::from_utf8(desk.read(&format!("charts/{name}.csv"))).unwrap();
    let (cast, moves) = (chart("cast"), chart("moves"));
    assert_eq!(cast.lines().count(), 1 + 3, "{cast}");
    assert!(cast.contains("G1,Group1 (40),") && cast.contains("G2,Group2 (12),"), "{cast}");
    let marches: Vec<_> = moves.lines().filter(|row| row.contains("marching")).collect();
    assert!(matches!(marches[..], [row] if row.contains("Group2 (12)") && row.contains("ENT") && row.contains("EXT")));
    assert!(moves.lines().count() < 8, "{moves}");
    assert!(chart("french-scenes").lines().skip(1).any(|row| row.matches("silent").count() == 3));
    desk.run("book fair.fountain --role group2 -o sides.pdf");
}

#[test]
fn the_steps_of_a_group_are_one_row_for_a_reader_and_are_all_there_for_a_program() {
    let desk = desk();
    let text = desk.run("steps fair.fountain");
    assert_eq!(text.lines().filter(|row| row.contains(" march")).count(), 1, "{text}");
    let steps = desk.json("steps fair.fountain --json");
    assert!(column(&steps["steps"], "skill").iter().filter(|&skill| skill == "march").count() >= 12);
}

#[test]
fn a_crowd_is_traced_but_is_no_part_of_the_stage_picture() {
    let desk = desk();
    let trace = desk.run("trace fair.fountain");
    assert_eq!(trace.lines().filter(|row| row.starts_with("0.00,")).count(), 53);
    let measures = desk.json("measure fair.fountain --json");
    assert_eq!((&measures["occlusion"], &measures["distance"]), (&0.0.into(), &serde_json::Value::Null));
    assert!(measures["movement"]["directed"].as_u64().is_some_and(|moves| (2..8).contains(&moves)));
}

#[test]
fn a_crowd_is_the_same_picture_on_any_number_of_threads_and_from_a_saved_performance() {
    let desk = desk();
    desk.run("export fair.fountain -o saved.json");
    desk.run("sheet fair.fountain --size 192x108 --frames 6 --threads 1 -o one.png");
    desk.run("sheet saved.json --size 192x108 --frames 6 --threads 3 -o three.png");
    assert!(desk.read("one.png") == desk.read("three.png"));
}

#[test]
fn the_graph_has_a_time_node_for_each_moment_and_a_situation_node_for_each_thing_done() {
    let desk = Desk::new();
    let script = "Six boys are dancing in the park. Five elders are cheering for Group1. \
        After ten seconds the boys run to the fountain. When they arrive, they chat.";
    desk.write("park.txt", script);
    let scene = &desk.json("graph park.txt")["scenes"][0];
    assert_eq!(column(&scene["time_nodes"], "cue"), ["opening", "later", "on-arrival"]);
    assert_eq!(column(&scene["situation_nodes"], "doing"), ["dance", "cheer", "run", "chat"]);
    assert_eq!(scene["situation_nodes"][1]["partner"], "Group1");
    desk.run("graph park.txt -o graph.svg");
    assert!(String::from_utf8(desk.read("graph.svg")).unwrap().contains("cheering for Group1"));
}

#[test]
fn too_many_people_are_refused_by_the_limit() {
    let desk = Desk::new();
    desk.write("host.txt", "A million people dance in the park.");
    let outcome = desk.attempt("film host.txt -o film.mp4");
    assert!(outcome.status != Some(0) && outcome.stderr.contains("up to 2000"), "{}", outcome.stderr);
}

#[test]
fn a_script_may_have_a_thousand_named_characters_and_no_more() {
    let desk = Desk::new();
    let host = |count| (0..count).map(|number| format!("CLERK {number}\nAye.\n\n")).collect::<String>();
    desk.write("full.fountain", format!("INT. HALL - DAY\n\n{}", host(1000)));
    desk.write("over.fountain", format!("INT. HALL - DAY\n\n{}", host(1001)));
    assert_eq!(desk.attempt("read full.fountain").status, Some(0));
    let outcome = desk.attempt("film over.fountain -o film.mp4");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("over 1000 named characters"), "{}", outcome.stderr);
}
