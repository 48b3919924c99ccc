use std::io::Write;
use std::process::Stdio;

use crate::{Desk, Outcome, PLAY};

fn direct(desk: &Desk, arguments: &str, lines: &[u8]) -> Vec<String> {
    let mut child = desk.footlights(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines).unwrap();
    let outcome = Outcome::from(child.wait_with_output().unwrap());
    assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
    outcome.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn there_is_one_line_out_for_each_line_in() {
    let lines = [b"Ada kneels.\r\n\n\xff\xfe\n", &[b'a'; 70_000][..], b"\nWho is kneeling?"].concat();
    let replies = direct(&Desk::new(), "direct", &lines);
    assert_eq!(replies.len(), 5, "{replies:?}");
    assert!(replies[3].contains("too long"));
    assert_eq!(replies[4], "Ada.");
}

#[test]
fn it_renders_and_saves_without_replacing_the_script() {
    let desk = Desk::new();
    let lines = b"Ben kneels.\nsave play.fountain\nsave\nrender\nrender a.gif\nquit\nBen rises.\n";
    let replies = direct(&desk, "direct play.fountain --scene 1", lines);
    assert_eq!(replies.len(), 6, "{replies:?}");
    assert!(replies[1].starts_with("Sorry") && replies[4].starts_with("Sorry"), "{replies:?}");
    assert_eq!(desk.files(), ["play.fountain", "scene.png", "scene.txt"]);
    assert_eq!(desk.read("play.fountain"), PLAY.as_bytes());
    assert_eq!(desk.read("scene.txt"), PLAY.replace("idea.\n", "idea.\n\n!Ben kneels.\n").as_bytes());
}

#[test]
fn a_saved_performance_can_be_asked_about_but_not_changed() {
    let desk = Desk::new();
    desk.run("export play.fountain -o saved.json");
    let replies = direct(&desk, "direct saved.json --scene 1", b"Who is sitting?\nBen sits.\n");
    assert_eq!(replies[0], "Ada.");
    assert!(replies[1].contains("cannot be changed"));
}

#[test]
fn the_camera_can_be_directed_too() {
    let lines = b"Ada and Ben enter.\nclose on ada\npan to Ben\nCut to Ada\nInsert: map.png\nfade out\n";
    let replies = direct(&Desk::new(), "direct", lines);
    assert_eq!(replies[1..4], ["OK. Camera: close, on Ada.", "OK. Camera: pan, on Ben.", "OK. Camera: cut; on Ada."]);
    assert!(replies[4].contains("map.png: there is no such file") && replies[5].contains("fade out"), "{replies:?}");
}
