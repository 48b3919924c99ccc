//! Bad input, bad usage and bad luck. Each gets a clear message and the right status, and leaves nothing behind.

use std::fs::File;

use serde_json::{Value, json};

use crate::{Desk, Outcome, PLAY};

impl Desk {
    #[track_caller]
    pub fn refuses(&self, arguments: &str, status: i32, message: &str) {
        let before = self.files();
        let Outcome { status: found, stdout, stderr } = self.attempt(arguments);
        assert!(stderr.contains(message), "{arguments}: {stderr}");
        assert_eq!((found, stdout.as_str()), (Some(status), ""), "{arguments}: {stderr}");
        assert_eq!(self.files(), before, "{arguments}");
    }
}

#[test]
fn a_file_that_is_no_script() {
    let desk = Desk::new();
    desk.write("empty.txt", "");
    desk.write("picture.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    desk.write("other.json", "{\"name\": 1}");
    File::create(desk.path("huge.txt")).unwrap().set_len(33 << 20).unwrap();
    desk.refuses("stage absent.txt -o out", 1, "cannot read absent.txt: there is no such file");
    desk.refuses("stage empty.txt -o out", 1, "empty");
    desk.refuses("stage picture.txt -o out", 1, "not text");
    desk.refuses("stage other.json -o out", 1, "not a performance");
    desk.refuses("stage huge.txt -o out", 1, "up to 32 MiB");
}

#[test]
fn a_bad_set_file() {
    let desk = Desk::new();
    desk.write("room.toml", "[stage]\nwidth = \"wide\"\n");
    desk.refuses("trace play.fountain --set room.toml", 1, "2 | width = \"wide\"");
    desk.refuses("trace play.fountain --set absent.toml", 1, "cannot read absent.toml");
}

#[test]
fn a_scene_or_time_that_the_play_has_not() {
    let desk = Desk::new();
    desk.refuses("read play.fountain --scene 3", 1, "there is no scene 3: they run from 1 to 2");
    desk.refuses("read play.fountain --scene 0", 1, "there is no scene 0");
    desk.refuses("still play.fountain --at 1:00:00 -o still.png", 1, "there is nothing at 3600 s");
    desk.refuses("stage play.fountain --from 999 -o out/deep", 1, "there is nothing at 999 s");
}

#[test]
fn options_that_no_play_could_be_made_with() {
    let desk = Desk::new();
    for (options, message) in [
        ("--size big", "such as 1280x720"),
        ("--size 0x0", "from 16x16 to 7680x4320"),
        ("--size 641x360", "must be even"),
        ("--size 7680x4320", "up to 3840x2160"),
        ("--fps 121", "120"),
        ("--from -1", "from 0 up"),
        ("--from 3 --to 2", "must be after"),
        ("--voices all", "none"),
        ("--threads 9999", "up to 256 threads"),
    ] {
        desk.refuses(&format!("film play.fountain -o film.mp4 {options}"), 2, message);
    }
    desk.refuses("sheet play.fountain -o sheet.png --frames 257", 2, "up to 256 frames");
    desk.refuses("sheet play.fountain -o sheet.png --every 0", 2, "some time between frames");
    desk.refuses("export play.fountain -o play.doc", 2, ".json or .srt");
    desk.refuses("export play.fountain -o play.json --to 2", 2, "whole scenes");
    desk.refuses("export play.fountain -o play.gif --fps 60", 2, "up to 50 frames");
    desk.refuses("export play.fountain -o play.edl --fps 12", 2, "24, 25, 30");
    desk.refuses("export play.fountain -o play.wav --voices none", 2, "no sound");
    desk.refuses("export play.fountain -o frames/play.png --from 99", 1, "nothing at 99 s");
    desk.refuses("export play.fountain -o play.otio --aspect wide", 2, "such as 2.39");
}

#[test]
fn a_model_that_would_be_too_large() {
    let desk = Desk::new();
    desk.write("crowd.txt", "A park.\n\n300 people wait. After 60 seconds they cheer.\n");
    desk.refuses("export crowd.txt -o crowd.glb --fps 120", 1, "up to 1000000 poses");
}

#[test]
fn a_target_that_cannot_be_written() {
    let desk = Desk::new();
    desk.refuses("film play.fountain -o absent/film.mp4", 1, "its folder does not exist");
    desk.refuses("stage play.fountain -o play.fountain", 1, "it is a file, not a folder");
    desk.refuses("trace play.fountain -o .", 1, "it is a folder");
}

#[test]
fn an_output_never_replaces_an_input() {
    let desk = Desk::new();
    desk.write("room.toml", "pace = \"fast\"\n");
    std::fs::hard_link(desk.path("play.fountain"), desk.path("alias.json")).unwrap();
    desk.refuses("trace play.fountain -o ./play.fountain", 1, "it is an input");
    desk.refuses("trace play.fountain --set room.toml -o room.toml", 1, "it is an input");
    desk.refuses("export play.fountain -o alias.json", 1, "it is an input");
    assert_eq!(desk.read("play.fountain"), PLAY.as_bytes());
}

#[test]
fn nor_one_that_is_in_a_folder() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("mine")).unwrap();
    desk.write("mine/stories.sqlite", include_bytes!("../stored/stories-1.sqlite"));
    desk.refuses("trace mine --story 1 -o mine/stories.sqlite", 1, "it is an input");

    desk.write(
        "mine/shard.toml",
        "format = 1\n[thing.shard]\nclass = 'prop'\nsize = [0.1, 0.1, 0.1]\nmodel = 'shard.gltf'",
    );
    let corners = [0_f32, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0];
    desk.write("mine/corners.bin", corners.map(f32::to_le_bytes).concat());
    let model = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    });
    desk.write("mine/shard.gltf", model.to_string());
    for file in ["shard.toml", "shard.gltf", "corners.bin"] {
        desk.refuses(&format!("trace play.fountain --library mine -o mine/{file}"), 1, "it is an input");
    }
}

#[test]
fn a_newer_or_damaged_performance() {
    let desk = Desk::new();
    desk.run("export play.fountain -o saved.json");
    let bytes = desk.read("saved.json");
    desk.write("bad.json", &bytes[..bytes.len() / 2]);
    desk.refuses("steps bad.json", 1, "damaged: the file stops short");
    for (place, value, message) in [
        ("/version", json!(999), "is in format 999"),
        ("/scenes", json!([]), "it has no scenes"),
        ("/scenes/1/number", json!(1), "scenes are misnumbered"),
        ("/scenes/0/length", json!(-1), "scenes[0]: its length is not possible"),
        ("/scenes/0/steps/0/actor", json!(9), "scenes[0]: steps[0]: there is no person 9"),
        ("/scenes/0/lines/1/start", json!(-5), "lines[1]: it starts out of order"),
        ("/scenes/0/lines/0/speakers", json!([]), "nobody speaks it"),
        ("/scenes/0/opening/people", json!([]), "its opening does not match its company"),
        ("/scenes/0/company/0/body/height", json!(1e30), "company[0]: its height"),
        ("/scenes/0/set/places/0/size/0", json!(0), "set.places[0]: its size"),
    ] {
        let mut saved: Value = serde_json::from_slice(&bytes).unwrap();
        *saved.pointer_mut(place).unwrap() = value;
        desk.write("bad.json", saved.to_string());
        desk.refuses("steps bad.json", 1, message);
    }
}

#[test]
fn a_performance_has_room_for_a_full_set_file_and_the_furniture() {
    let desk = Desk::new();
    let mut saved: Value = serde_json::from_str(include_str!("../stored/performance-1.json")).unwrap();
    for list in ["/scenes/0/set/things", "/scenes/0/opening/things"] {
        let things = saved.pointer_mut(list).unwrap().as_array_mut().unwrap();
        things.extend(vec![things[0].clone(); 5000]);
    }
    desk.write("full.json", saved.to_string());
    desk.run("read full.json");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("film.mp4", "old");
    // A limit on the size of files stands in for a full disk.
    let script = "ulimit -f 8; exec \"$0\" film play.fountain -o film.mp4 --size 160x90";
    let output = desk.program("sh", "-c").args([script, env!("CARGO_BIN_EXE_footlights")]).output().unwrap();
    let outcome = Outcome::from(output);
    assert!(outcome.status == Some(1) && outcome.stderr.contains("cannot write film.mp4"), "{}", outcome.stderr);
    assert_eq!((desk.read("film.mp4"), desk.files().len()), (b"old".to_vec(), 2));
}

#[cfg(unix)]
#[test]
fn an_interrupted_film_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("film.mp4", "old");
    let mut film = desk.footlights("film play.fountain -o film.mp4 --fps 120 --threads 1").spawn().unwrap();
    while desk.files().len() == 2 && film.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    desk.program("sh", "-c").arg(format!("kill -INT {}", film.id())).status().unwrap();
    let outcome = Outcome::from(film.wait_with_output().unwrap());
    assert!(outcome.status == Some(130) && outcome.stderr.contains("nothing was written"), "{}", outcome.stderr);
    assert_eq!((desk.read("film.mp4"), desk.files().len()), (b"old".to_vec(), 2));
}

#[cfg(unix)]
#[test]
fn a_pipe_among_a_librarys_files() {
    let desk = Desk::new();
    desk.program("mkfifo", "words.toml").status().unwrap();
    desk.refuses("library --library .", 1, "words.toml: it is not an ordinary file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_behind_standard_output() {
    let desk = Desk::new();
    let mut trace = desk.footlights("trace play.fountain");
    let outcome = Outcome::from(trace.stdout(File::create("/dev/full").unwrap()).output().unwrap());
    assert!(outcome.status == Some(1) && outcome.stderr.contains("the disk is full"), "{}", outcome.stderr);
}

#[cfg(unix)]
#[test]
fn spaces_and_accents_in_a_path_are_no_trouble() {
    let desk = Desk::new();
    let run = |before: &str, path: &str| {
        let outcome = Outcome::from(desk.footlights(before).arg(path).output().unwrap());
        assert_eq!(outcome.status, Some(0), "{}", outcome.stderr);
        outcome.stderr
    };
    assert!(run("new", "l'été 100%").contains(r"`footlights play 'l'\''été 100%'`"));
    run("export play.fountain -o", "l'été 100%/la clé.json");
    run("read", "l'été 100%/la clé.json");
}
