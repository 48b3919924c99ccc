//! The commands that give data.

use serde_json::{Value, json};

use crate::{Desk, column};

#[test]
fn read_gives_the_cast_scenes_speeches_and_directions() {
    let desk = Desk::new();
    let read = desk.json("read play.fountain --json");
    assert_eq!(column(&read["cast"], "name"), ["BEN", "ADA"]);
    assert_eq!(column(&read["scenes"], "line"), [4, 14]);
    assert_eq!(column(&read["speeches"], "text"), ["Where is the key?", "I have no idea.", "Here it is."]);
    assert_eq!(read["directions"][0]["actions"], json!([{"actor": "ADA", "kind": "sit", "target": "chair"}]));

    let second = desk.json("read play.fountain --json --scene 2");
    assert_eq!(column(&second["speeches"], "line"), [16]);
    assert!(desk.run("read play.fountain").contains("Scene 2: INT. KITCHEN - NIGHT"));
}

#[test]
fn steps_name_the_line_that_caused_them() {
    let steps = Desk::new().json("steps play.fountain --json");
    let sit = steps["steps"].as_array().unwrap().iter().find(|step| step["kind"] == "sit").unwrap();
    assert_eq!((&sit["actor"], &sit["line"]), (&json!("ADA"), &json!(9)));
}

#[test]
fn shots_run_on_from_scene_to_scene_without_a_gap() {
    let shots = &Desk::new().json("shots play.fountain --json")["shots"];
    let (starts, ends) = (column(shots, "start"), column(shots, "end"));
    assert_eq!(starts[0], 0.0);
    assert_eq!(starts[1..], ends[..ends.len() - 1]);
    assert_eq!(column(shots, "scene").last().unwrap(), 2);
}

#[test]
fn trace_has_everyone_at_every_moment_and_starts_where_the_set_file_says() {
    let desk = Desk::new();
    desk.write("room.toml", "[[character]]\nname = \"ben\"\nat = [1.5, -0.5]\n");
    let trace = desk.run("trace play.fountain --set room.toml --blocking literal");
    let rows: Vec<Vec<&str>> = trace.lines().map(|row| row.split(',').collect()).collect();
    assert_eq!(rows[0], ["time", "speech", "character", "on_stage", "x", "y", "facing"]);
    assert!(rows[1..3].iter().any(|row| row[..6] == ["0.00", "0", "BEN", "1", "1.50", "-0.50"]), "{:?}", &rows[1..3]);
    for (moment, pair) in rows[1..].chunks(2).enumerate() {
        let time = format!("{:.2}", moment as f32 / 4.0);
        assert_eq!([pair[0][0], pair[1][0]], [&time, &time]);
    }
    let ada = rows.iter().rfind(|row| row[2] == "ADA").unwrap();
    assert_eq!((ada[1], ada[3]), ("3", "0"));
}

#[test]
fn subtitles_name_their_speakers() {
    let desk = Desk::new();
    for (file, opening) in [("play.srt", "1\n00:00:0"), ("play.vtt", "WEBVTT\n\n00:00:0")] {
        desk.run(&format!("export play.fountain -o {file}"));
        let text = String::from_utf8(desk.read(file)).unwrap();
        assert!(text.starts_with(opening) && text.ends_with("\nBEN: Here it is.\n\n"), "{text}");
    }
}

#[test]
fn a_saved_performance_stands_in_for_its_script() {
    let desk = Desk::new();
    desk.run("export play.fountain --seed 7 -o saved.json");
    for command in ["steps --json", "shots --json", "trace", "trace --scene 2"] {
        assert_eq!(desk.run(&format!("{command} saved.json")), desk.run(&format!("{command} play.fountain --seed 7")));
    }
    assert_eq!(column(&desk.json("read saved.json --json")["speeches"], "speaker"), ["ADA", "BEN", "BEN"]);
    desk.run("export saved.json -o again.json");
    assert!(desk.read("saved.json") == desk.read("again.json"));
}

#[test]
fn a_scene_is_the_same_alone_as_in_the_play_but_not_with_another_seed() {
    let desk = Desk::new();
    let last_scene = |options: &str| {
        desk.run(&format!("export play.fountain -o saved.json {options}"));
        let mut saved: Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
        saved["scenes"].as_array_mut().unwrap().pop().unwrap()
    };
    assert!(last_scene("") == last_scene("--scene 2"));
    assert!(last_scene("") != last_scene("--seed 1"));
}

#[test]
fn check_shows_every_diagnostic_and_other_commands_a_few() {
    let desk = Desk::new();
    let directions = ["quarble", "snorf", "blimble", "grozzle", "frobnicate"].map(|verb| format!("Ada {verb}s.\n\n"));
    desk.write("odd.fountain", format!("INT. HALL - DAY\n\nADA\nWell.\n\n{}", directions.concat()));
    let (check, steps) = (desk.attempt("check odd.fountain"), desk.attempt("steps odd.fountain"));
    assert_eq!((check.status, check.stdout.as_str()), (Some(0), ""));
    assert!(check.stderr.contains("14 | Ada frobnicates."), "{}", check.stderr);
    assert_eq!(steps.stderr.matches("--> odd.fountain:").count(), 3, "{}", steps.stderr);
    assert!(steps.stderr.contains("`footlights check` shows every one"));
}

#[test]
fn a_reader_that_has_had_enough_is_no_error() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.footlights("trace play.fountain").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn the_audit_finds_nothing_in_a_plain_scene_and_the_faults_that_a_writer_insists_on() {
    let desk = Desk::new();
    let audit = desk.json("shots play.fountain --audit --json");
    assert!(audit["shots_of_faces"].as_u64() > Some(2) && audit["faults"] == serde_json::json!([]), "{audit}");
    desk.write(
        "odd.fountain",
        "INT. STUDY - DAY\n\nADA\nLook at me.\n\nECU - ADA'S EYES\n\nADA\nNo, closer than that.\n",
    );
    assert_eq!(column(&desk.json("shots odd.fountain --audit --json")["faults"], "fault"), ["face-hidden"]);
}

#[test]
fn a_play_in_tei_is_dressed_for_no_later_than_its_first_night() {
    let desk = Desk::new();
    let company = |events: &str| {
        let body = "<body><sp><speaker>Olga</speaker><p>Da.</p></sp></body>";
        desk.write(
            "play.xml",
            format!("<TEI><standOff><listEvent>{events}</listEvent></standOff><text>{body}</text></TEI>"),
        );
        desk.run("export play.xml -o saved.json");
        String::from_utf8(desk.read("saved.json")).unwrap()
    };
    assert!(company("<event type='premiere' when='1880-03-01'/>").contains("victorian"));
    assert!(!company("").contains("victorian"));
}
