//! A director's pins win, and survive rewrites.

use serde_json::Value;

use crate::Desk;

const PLAY: &str = "\
ACT I

A drawing room with a sofa. A door at the back.

[Ada is standing by the sofa. Enter Ben.]

BEN. Good morning. I have come about the room that you advertised in the paper last week, if it is still to be had.

ADA. It is a very small room, and it looks on to the railway, and the last gentleman left it in a great hurry.

BEN. I am fond of trains. [He crosses to Ada.]

ADA. Then you will be happy with us, for there is one every ten minutes from five in the morning until midnight.

BEN. I shall fetch my trunk. [Exit.]
";

/// A desk with the play, a stage of a known size, and some pins made by the command.
fn pinned(pins: &[&str]) -> Desk {
    let desk = Desk::new();
    desk.write("play.txt", PLAY);
    desk.write("set.toml", "# The hall.\r\n[stage]\r\nwidth = 10\r\ndepth = 7\r\n");
    pins.iter().for_each(|pin| drop(desk.run(&format!("pin play.txt --set set.toml {pin}"))));
    desk
}

/// The speech, x, y and facing of someone at each moment that they are on stage.
fn track(desk: &Desk, who: &str) -> Vec<[f32; 4]> {
    let trace = desk.run("trace play.txt --set set.toml");
    let rows = trace.lines().map(|row| row.split(',').collect::<Vec<_>>()).filter(|row| row[2] == who && row[3] == "1");
    rows.map(|row| [1, 4, 5, 6].map(|column| row[column].parse().unwrap())).collect()
}

fn at_the_end_of(speech: f32, track: &[[f32; 4]]) -> [f32; 3] {
    track.iter().rfind(|pose| pose[0] == speech).map(|&[_, x, y, facing]| [x, y, facing]).unwrap()
}

fn pinned_walks(desk: &Desk) -> Vec<Value> {
    let steps = desk.json("steps play.txt --set set.toml --json")["steps"].as_array().unwrap().clone();
    steps
        .into_iter()
        .filter(|step| step["skill"] == "walk" && step["why"].as_str().unwrap().contains("pinned"))
        .collect()
}

#[test]
fn a_position_and_a_facing_win_over_the_rules_and_survive_a_rewrite() {
    let desk = pinned(&["--line 9 --at 4,-2.5 --facing 170"]);
    assert_eq!(at_the_end_of(2.0, &track(&desk, "ADA")), [4.0, -2.5, 170.0]);

    let rewritten =
        PLAY.replace("ADA. It is a very small", "ADA. Who is it?\n\nBEN. A friend.\n\nADA. It is only a small");
    desk.write("play.txt", rewritten);
    assert_eq!(at_the_end_of(4.0, &track(&desk, "ADA")), [4.0, -2.5, 170.0]);
    assert!(desk.run("pin play.txt --set set.toml").contains("line 13"));
    desk.run("measure play.txt --set set.toml --strict");
}

#[test]
fn a_pin_takes_over_the_scripts_own_cross_with_its_path_and_its_time() {
    let desk = pinned(&["--line 11 --on crosses --at -3,-2.5 --via 3,-2.5 --seconds 9"]);
    let (track, walks) = (track(&desk, "BEN"), pinned_walks(&desk));
    assert!(track.iter().any(|pose| (pose[1] - 3.0).hypot(pose[2] + 2.5) < 0.5));
    assert!(track.iter().any(|pose| pose[1..3] == [-3.0, -2.5]));
    let [walk] = &walks[..] else { panic!("{walks:?}") };
    assert!((walk["end"].as_f64().unwrap() - walk["start"].as_f64().unwrap() - 9.0).abs() < 0.1, "{walk}");
    assert!(walk["why"].as_str().unwrap().starts_with("The script says"));
}

#[test]
fn a_move_starts_on_its_word_and_a_delay_alone_holds_back_the_speech() {
    let start = |pins: &[&str]| pinned_walks(&pinned(pins))[0]["start"].as_f64().unwrap();
    let on_the_line = start(&["--line 9 --at DL"]);
    assert!(start(&["--line 9 --on gentleman --at DL"]) > on_the_line + 3.0);
    assert_eq!(start(&["--line 9 --at DL", "--line 9 --who ben --delay 4"]), on_the_line + 4.0);
}

#[test]
fn a_second_pin_on_the_same_words_changes_the_first_and_nothing_else_in_the_file() {
    let desk = pinned(&["--line 9 --at 1,1 --facing ben", "--line 9 --at 2,0"]);
    let text = String::from_utf8(desk.read("set.toml")).unwrap();
    assert!(
        text.starts_with("# The hall.\r\n[stage]\r\nwidth = 10\r\n") && text.matches("[[pin]]").count() == 1,
        "{text}"
    );
    assert!(text.contains("at = [2, 0]\r\nfacing = \"ben\""), "{text}");
}

#[test]
fn a_pin_whose_line_is_gone_is_reported_and_kept() {
    let desk = pinned(&["--line 13 --at 1,1"]);
    desk.write("play.txt", PLAY.lines().filter(|line| !line.contains("happy with us")).collect::<Vec<_>>().join("\n"));
    assert!(desk.attempt("check play.txt --set set.toml").stderr.contains("no longer in the script"));
    assert!(desk.run("pin play.txt --set set.toml --line 7 --at C").contains("gone  ADA  \"Then you will be happy"));
}

#[test]
fn a_bad_pin_is_refused_and_the_file_is_left_alone() {
    let desk = pinned(&[]);
    let before = desk.read("set.toml");
    let refusals = [
        ("--line 99 --at C", "no speech or direction at line 99"),
        ("--line 5 --at C", "say whom the pin is for"),
        ("--line 7 --who cora --at C", "nobody in the cast is called cora"),
        ("--line 7 --at 1,9999", "`at` cannot be 9999"),
        ("--line 7 --on zebra --at C", "has the words \"zebra\""),
    ];
    for (pin, message) in refusals {
        let outcome = desk.attempt(&format!("pin play.txt --set set.toml {pin}"));
        assert!(outcome.status != Some(0) && outcome.stderr.contains(message), "{pin}: {}", outcome.stderr);
    }
    assert_eq!(desk.read("set.toml"), before);
}
