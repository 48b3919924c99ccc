//! The account, plots and screenplay of an improvised story. Most are of a chronicle small enough to check by eye.

use expect_test::expect;
use serde_json::{Value, json};

use crate::{Desk, PLAY, column};

fn chronicle() -> Value {
    let sounding = |time: f32, tension: f32, place: usize, goal: &str| {
        json!({"time": time, "tension": tension, "minds": [
            {"place": place, "goal": goal, "focus": 1, "mood": [-tension, 0.2, 0.1], "emotion": ["anger", 0.5],
             "feelings": [0.0, -tension]},
            {"place": place, "mood": [0.3, -0.2, -0.1], "feelings": [0.25, 0.0]},
        ]})
    };
    json!({
        "roles": ["Ada", "Ben"], "lead": 0, "places": ["the study", "the <kitchen>"], "length": 12.0,
        "ending": {"name": "found", "title": "Lost & found"}, "score": 350,
        "visits": [{"scene": 1, "place": 0, "opens": 0.0}, {"scene": 2, "place": 1, "opens": 8.0}],
        "deeds": [
            {"name": "ask", "doer": 0, "target": 1, "start": 1.0, "end": 3.0, "scene": 1, "passages": []},
            {"name": "show", "doer": 1, "start": 9.0, "end": 11.0, "scene": 2, "passages": [], "in_ending": true},
        ],
        "decisions": [
            {"time": 0.0, "who": 0, "turn": "adopt", "about": "find-key", "why": "She starts with it."},
            {"time": 5.0, "turn": "beat", "about": "clatter", "why": "Ben is idle."},
            {"time": 9.0, "turn": "end", "about": "found", "why": "Ben has the key."},
        ],
        "soundings": [sounding(0.0, -0.1, 0, "find-key"), sounding(4.0, 0.2, 0, "sulk"), sounding(8.0, 0.5, 1, "find-key")],
        "bynames": [{"of": "Ben", "by": 0, "names": {"cold": ["that man"]}}], "tellings": {},
    })
}

/// A desk with `saved.json`, and what is in that.
fn improvised() -> (Desk, Value) {
    let desk = Desk::new();
    desk.write("play.fountain", PLAY.replace("NIGHT\n", "NIGHT\n\nAda sits.\n"));
    desk.run("export play.fountain -o saved.json");
    let mut saved: Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
    saved["chronicle"] = chronicle();
    desk.write("saved.json", saved.to_string());
    (desk, saved)
}

#[test]
fn the_account_tells_who_decided_what_and_how_it_ended() {
    expect![[r#"
        The Key, with seed 0

        Scene 1: the study
           0:00.00  Ada        takes up find-key  She starts with it.
           0:05.00  The story  brings on clatter  Ben is idle.

        Scene 2: the <kitchen>
           0:09.00  The story  ends with found    Ben has the key.

        Ending, at 0:12.00: Lost & found (found)
        Score: 350
          Ada  hostile, -0.50 for Ben
          Ben  docile, +0.25 for Ada
    "#]]
    .assert_eq(&improvised().0.run("story saved.json"));
}

#[test]
fn its_json_has_names_for_indices() {
    let (desk, _) = improvised();
    let story = desk.json("story saved.json --json");
    assert_eq!(column(&story["decisions"], "who"), [json!("Ada"), Value::Null, Value::Null]);
    assert_eq!(column(&story["deeds"], "target"), [json!("Ben"), Value::Null]);
    assert_eq!((&story["ending"]["name"], &story["score"]), (&json!("found"), &json!(350)));
    let ada = &story["soundings"][2]["minds"][0];
    assert_eq!([&ada["place"], &ada["focus"], &ada["mood"]], ["the <kitchen>", "Ben", "hostile"]);
    assert_eq!(ada["feelings"], json!({"Ben": -0.5}));

    desk.run("story saved.json -o story.json");
    assert_eq!(serde_json::from_slice::<Value>(&desk.read("story.json")).unwrap(), story);
}

#[test]
fn the_plots_name_all_that_they_show() {
    let (desk, _) = improvised();
    desk.run("story saved.json -o plots.svg");
    let svg = String::from_utf8(desk.read("plots.svg")).unwrap();
    let plots = ["Tension", "Ada for Ben", "Ben for Ada", "pleasure", "arousal", "dominance", "focus"];
    let story = ["find-key", "sulk", "anger", "ask", "show", "clatter", "Lost &amp; found", "the &lt;kitchen&gt;"];
    for label in plots.into_iter().chain(story) {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }
    assert!(!svg.contains("NaN") && !svg.contains("inf"));
}

#[test]
fn a_story_in_which_nothing_happened_is_still_told() {
    let (desk, mut saved) = improvised();
    for list in ["visits", "deeds", "decisions", "soundings"] {
        saved["chronicle"][list] = json!([]);
    }
    saved["chronicle"]["ending"] = Value::Null;
    desk.write("saved.json", saved.to_string());
    assert!(desk.run("story saved.json").contains("before any ending"));
    desk.run("story saved.json -o plots.svg");
    assert!(String::from_utf8(desk.read("plots.svg")).unwrap().contains("No ending"));
}

#[test]
fn its_screenplay_closes_with_the_title_of_the_ending() {
    let (desk, _) = improvised();
    let screenplay = |options| {
        desk.run(&format!("export saved.json -o story.fountain {options}"));
        String::from_utf8(desk.read("story.fountain")).unwrap()
    };
    assert!(screenplay("").ends_with("Here it is.\n\n> Lost & found <\n"));
    assert!(screenplay("--scene 1").ends_with("I have no idea.\n"));
}

#[test]
fn a_script_has_no_story_to_tell() {
    let (desk, _) = improvised();
    desk.refuses("story play.fountain", 1, "acted from a script");
    desk.refuses("story play.fountain -o plots.svg", 1, "give a drama's folder");
    desk.refuses("story saved.json --scene 1", 2, "told whole");
    desk.refuses("story saved.json -o saved.json", 1, "it is an input");
}

#[test]
fn a_damaged_chronicle_is_refused() {
    let (desk, saved) = improvised();
    for (place, value, message) in [
        ("length", json!(-1), "its length is not possible"),
        ("lead", json!(2), "there is no role 2"),
        ("roles", json!(["A", "B", "C"]), "its roles do not match the company"),
        ("visits/1/scene", json!(1), "its visits are misnumbered"),
        ("visits/1/place", json!(2), "visits[1]: there is no place 2"),
        ("visits/0/opens", json!(-1), "visits[0]: it is not within the story"),
        ("deeds/0/target", json!(7), "deeds[0]: there is no role 7"),
        ("deeds/0/end", json!(0.5), "deeds[0]: it ends before it starts"),
        ("deeds/1/start", json!(0.5), "deeds[1]: it is out of order"),
        ("deeds/1/scene", json!(3), "deeds[1]: its scene is not among the visits"),
        ("decisions/0/who", json!(2), "decisions[0]: there is no role 2"),
        ("decisions/2/time", json!(1e12), "decisions[2]: it is not within the story"),
        ("soundings/0/minds", json!([]), "soundings[0]: its minds do not match the roles"),
        ("soundings/1/tension", json!(1e30), "soundings[1]: its tension has 1e30"),
        ("soundings/1/minds/0/focus", json!(2), "soundings[1]: minds[0]: there is no role 2"),
        ("soundings/1/minds/1/place", json!(2), "soundings[1]: minds[1]: there is no place 2"),
        ("soundings/1/minds/1/feelings", json!([0]), "soundings[1]: minds[1]: its feelings do not match the roles"),
        ("soundings/2/minds/0/mood/1", json!(3), "soundings[2]: minds[0]: its mood has 3"),
        ("soundings/2/minds/0/emotion/1", json!(-1), "soundings[2]: minds[0]: its emotion has -1"),
        ("bynames/0/by", json!(5), "bynames[0]: there is no role 5"),
    ] {
        let mut saved = saved.clone();
        *saved.pointer_mut(&format!("/chronicle/{place}")).unwrap() = value;
        desk.write("bad.json", saved.to_string());
        desk.refuses("story bad.json", 1, &format!("damaged: chronicle: {message}"));
    }
}

#[test]
fn a_drama_tells_the_same_story_as_its_saved_performance_and_reads_back_from_fountain() {
    let desk = Desk::new();
    desk.run("new drama");
    desk.run("export drama --seed 7 -o saved.json");
    assert_eq!(desk.run("story drama --seed 7"), desk.run("story saved.json"));

    desk.run("export drama --seed 7 -o story.fountain");
    let speeches = |file| {
        let read = desk.json(&format!("read {file} --json"));
        ["speaker", "text"].map(|field| column(&read["speeches"], field))
    };
    assert!(speeches("saved.json")[0].len() > 5);
    assert_eq!(speeches("story.fountain"), speeches("saved.json"));
}

#[test]
fn a_screenplay_never_replaces_a_script_of_its_drama() {
    let desk = Desk::new();
    desk.run("new drama");
    desk.write("drama/coda.toml", "[beat.coda]\nwhen = 'time > 5000'\nfile = 'coda.fountain'\n");
    desk.write("drama/coda.fountain", "INT. ROOM - DAY\n\nADA\nWell.\n");
    desk.refuses("export drama -o drama/coda.fountain", 1, "it is an input");
}
