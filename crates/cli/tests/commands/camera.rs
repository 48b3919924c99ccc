//! What a writer or a director asks of the camera: pinned shots, styles, their own pictures, and transitions.

use serde_json::{Value, json};

use crate::{Desk, Outcome, PLAY, column};

const SMALL: &str = "--size 64x36";
const RED: [u8; 3] = [255, 0, 0];

impl Desk {
    fn pin_shot(&self, options: &str, shot: &str) -> Outcome {
        let mut command = self.footlights(&format!("pin play.fountain --set set.toml {options} --shot"));
        command.arg(shot).output().unwrap().into()
    }

    fn saved_scenes(&self, options: &str) -> Value {
        self.run(&format!("export play.fountain -o saved.json {options}"));
        serde_json::from_slice::<Value>(&self.read("saved.json")).unwrap()["scenes"].take()
    }

    fn paint(&self, file: &str, size: &str) {
        self.judge("ffmpeg", &format!("-f lavfi -i color=red:{size},format=rgb24 -frames:v 1 -update 1 {file}"));
    }

    fn colours(&self, file: &str) -> Vec<[u8; 3]> {
        self.judge("ffmpeg", &format!("-i {file} -f rawvideo -pix_fmt rgb24 -")).as_chunks().0.to_vec()
    }

    fn still_of(&self, arguments: &str) -> Vec<[u8; 3]> {
        self.run(&format!("still {arguments} --clean -o still.png"));
        self.colours("still.png")
    }
}

fn is_red(pixel: &[u8; 3]) -> bool {
    pixel.iter().zip(RED).all(|(level, red)| level.abs_diff(red) < 8)
}

fn brightness(pixels: &[[u8; 3]]) -> usize {
    pixels.as_flattened().iter().map(|&level| usize::from(level)).sum::<usize>() / (pixels.len() * 3)
}

#[test]
fn a_pinned_shot_beats_the_script_and_survives_a_rewrite() {
    let desk = Desk::new();
    desk.write("play.fountain", PLAY.replace("BEN\nI have", "CLOSE ON BEN\n\nBEN\nI have"));
    assert_eq!(desk.pin_shot("--line 14", "wide").status, Some(0));
    let listed = desk.pin_shot("--line 14", "CLOSE ON the pistol").stdout;
    assert_eq!(listed.trim(), "line 14  CLOSE ON the pistol  \"I have no idea.\"");

    desk.write("play.fountain", PLAY.replace("BEN\nI have no", "CLOSE ON BEN\n\nBEN\nTruly, I have not the least"));
    let scene = &desk.saved_scenes("--set set.toml")[0];
    let (call, line) = (&scene["camera_calls"][0], &scene["lines"][1]);
    assert_eq!(column(&scene["camera_calls"], "words").last().unwrap(), "CLOSE ON the pistol");
    let pinned = scene["camera_calls"].as_array().unwrap().last().unwrap();
    assert_eq!(scene["set"]["things"][pinned["subjects"][0]["thing"].as_u64().unwrap() as usize]["kind"], "pistol");
    assert!(call["start"] == line["start"] && pinned["end"].as_f64() >= line["end"].as_f64());
}

#[test]
fn a_pinned_shot_may_start_on_a_word_and_changes_nothing_that_is_acted() {
    let desk = Desk::new();
    let plain = desk.saved_scenes("");
    desk.pin_shot("--line 7 --on key --hold 1", "low angle on Ben");
    let scene = &desk.saved_scenes("--set set.toml")[0];
    assert!(["steps", "lines", "length"].iter().all(|field| scene[field] == plain[0][field]));
    let (call, line) = (&scene["camera_calls"][0], &scene["lines"][0]);
    let word = line["start"].as_f64().unwrap() + line["words"][3]["start"].as_f64().unwrap();
    assert!((call["start"].as_f64().unwrap() - word).abs() < 0.2, "{call} {word}");
    assert_eq!((&call["end"], &call["angle"]), (&scene["length"], &json!("low")));
}

#[test]
fn a_shot_that_cannot_be_taken_is_not_pinned_and_one_that_is_typed_is_reported() {
    let desk = Desk::new();
    for (shot, reason) in
        [("sideways", "names no shot"), ("CLOSE ON Zebedee", "Zebedee"), ("INSERT: map.png", "no such file")]
    {
        let outcome = desk.pin_shot("--line 7", shot);
        assert!(outcome.status == Some(2) && outcome.stderr.contains(reason), "{}", outcome.stderr);
    }
    assert_eq!(desk.files(), ["play.fountain"]);
    desk.write("set.toml", "[[pin]]\nwords = \"Where is the key\"\nshot = \"sideways\"\n");
    let said = desk.attempt("check play.fountain --set set.toml");
    assert!((said.stdout + &said.stderr).contains("set.toml:3"));
    desk.write("set.toml", "[[pin]]\nwords = \"Where is the key\"\nshot = \"WIDE\"\nat = [0, 0]\n");
    assert!(desk.attempt("check play.fountain --set set.toml").stderr.contains("cannot have `at`"));
}

#[test]
fn a_style_comes_from_the_option_or_else_the_set_file_and_must_be_known() {
    let desk = Desk::new();
    desk.write("set.toml", "style = \"Noir\"\n");
    assert_eq!(column(&desk.saved_scenes("--set set.toml --style sitcom"), "style"), ["sitcom", "sitcom"]);
    assert_eq!(column(&desk.saved_scenes("--set set.toml"), "style"), ["noir", "noir"]);
    assert_eq!(desk.run("shots saved.json --style stalls"), desk.run("shots play.fountain --style stalls"));
    assert_ne!(desk.run("shots saved.json --style stalls"), desk.run("shots saved.json"));

    desk.write("set.toml", "\nstyle = \"baroque\"\n");
    for (options, status, place) in [("--style baroque", 2, ""), ("--set set.toml", 1, "set.toml:2")] {
        let Outcome { status: found, stderr, .. } = desk.attempt(&format!("shots play.fountain {options}"));
        assert!(found == Some(status) && stderr.contains("classical, noir") && stderr.contains(place), "{stderr}");
    }
}

#[test]
fn a_picture_fills_a_frame_of_its_own_shape_and_has_bars_in_another() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("script/art")).unwrap();
    desk.paint("script/art/the_old_map.png", "160x100");
    desk.paint("face.jpg", "32x18");
    desk.write("script/play.fountain", PLAY.replace("ADA\nWhere", "INSERT: art/the_old_map.png\n\nADA\nWhere"));
    assert!(desk.still_of(&format!("script/play.fountain --at 1 {SMALL}")).iter().all(is_red));
    let upright = desk.still_of("script/play.fountain --at 1 --size 32x64");
    assert_eq!((upright[0], upright.iter().filter(|it| is_red(it)).count()), ([0; 3], 32 * 20));
    assert!(!desk.still_of(&format!("script/play.fountain --at 4 {SMALL}")).iter().any(is_red));

    let refused = desk.attempt("still script/play.fountain --at 1 -o script/art/the_old_map.png");
    assert!(refused.status != Some(0) && desk.colours("script/art/the_old_map.png").len() == 16_000);
    desk.pin_shot("--line 7", "INSERT: face.jpg");
    desk.saved_scenes("--set set.toml");
    assert!(desk.still_of(&format!("saved.json --at 1.5 {SMALL}")).iter().all(is_red));
    std::fs::remove_file(desk.path("face.jpg")).unwrap();
    let said = desk.attempt("check saved.json");
    assert!((said.stdout + &said.stderr).contains("face.jpg: there is no such file"));
    assert!(brightness(&desk.still_of(&format!("saved.json --at 1.5 {SMALL}"))) > 40);
}

#[test]
fn a_picture_that_cannot_be_shown_is_reported_and_the_scene_goes_on() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("script")).unwrap();
    desk.paint("secret.png", "16x16");
    desk.paint("whole.jpg", "64x64");
    desk.paint("script/long.png", "9000x2");
    desk.write("script/cut.png", &desk.read("secret.png")[..60]);
    desk.write("script/cut.jpg", desk.read("whole.jpg").split_last_chunk::<12>().unwrap().0);
    desk.write("script/words.gif", "GIF89a");
    let mut faults = vec![
        ("gone.png", "there is no such file"),
        ("cut.png", "it is damaged"),
        ("cut.jpg", "it is damaged"),
        ("words.gif", "it is not a PNG or a JPEG"),
        ("long.png", "it is 9000x2, and a picture may be up to 8192"),
        ("../secret.png", "it is outside the script's folder"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(desk.path("secret.png"), desk.path("script/link.png")).unwrap();
        faults.push(("link.png", "it is outside the script's folder"));
    }
    let inserts: String = faults.iter().map(|(file, _)| format!("INSERT: {file}\n\n")).collect();
    desk.write("script/play.fountain", PLAY.replace("ADA\nWhere", &format!("{inserts}ADA\nWhere")));
    let Outcome { status, stdout, stderr } = desk.attempt("check script/play.fountain");
    let said = stdout + &stderr;
    assert!(
        status == Some(0) && faults.iter().all(|(file, fault)| said.contains(&format!("{file}: {fault}"))),
        "{said}"
    );
    assert_eq!(desk.run("trace script/play.fountain"), desk.run("trace play.fountain"));
}

#[test]
fn scenes_meet_through_black_unless_the_script_cuts_or_dissolves() {
    let desk = Desk::new();
    desk.paint("red.png", "64x36");
    // The frames from half a second before the second scene to a second after.
    let frames = |transition: &str| {
        desk.write(
            "play.fountain",
            PLAY.replace("INT. KITCHEN - NIGHT", &format!("INSERT: red.png\n\n{transition}\n\nINT. KITCHEN - DAY")),
        );
        let join = desk.saved_scenes("")[0]["length"].as_f64().unwrap();
        let passage = format!("--from {} --to {}", join - 0.5, join + 1.5);
        desk.run(&format!("film play.fountain -o film.mp4 {SMALL} --fps 2 --voices none {passage}"));
        let pixels = desk.colours("film.mp4");
        let redness = |frame: &[[u8; 3]]| {
            frame.iter().map(|&[red, green, _]| i32::from(red) - i32::from(green)).sum::<i32>() / (64 * 36)
        };
        pixels.chunks(64 * 36).map(|frame| (brightness(frame), redness(frame))).collect::<Vec<_>>()
    };
    let [dip, cut, dissolve, fade] = ["", "CUT TO:", "DISSOLVE TO:", "FADE OUT."].map(frames);
    assert!(dip[0].1 > 230 && dip[1].0 < 5, "{dip:?}");
    assert!(cut[0].1 > 230 && cut[1].0 > 60 && cut[1].1 < 60, "{cut:?}");
    assert!(dissolve[1].1 > 200 && (90..180).contains(&dissolve[2].1) && dissolve[3].1 < 60, "{dissolve:?}");
    assert!(fade[0].1 < 80 && fade[1].0 < 5, "{fade:?}");
}

#[test]
fn a_performance_with_a_damaged_shot_is_refused() {
    let desk = Desk::new();
    desk.write("play.fountain", PLAY.replace("ADA\nWhere", "CLOSE ON ADA\n\nADA\nWhere"));
    desk.saved_scenes("");
    let mut saved: Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
    saved["scenes"][0]["camera_calls"][0]["viewer"] = json!(9);
    desk.write("saved.json", saved.to_string());
    assert!(desk.attempt("shots saved.json").stderr.contains("camera_calls[0]: there is no person 9"));
}

#[test]
fn a_reading_lists_what_is_asked_of_the_camera() {
    let desk = Desk::new();
    desk.write("play.fountain", PLAY.replace("Ada sits", "LOW ANGLE ON Ada, who sits"));
    let direction = &desk.json("read play.fountain --json")["directions"][0];
    assert_eq!(direction["camera"], json!([{"angle": "low", "subjects": ["ADA"]}]));
    assert_eq!((column(&direction["actions"], "kind"), &direction["unread"]), (vec![json!("sit")], &json!([])));
    assert!(desk.run("read play.fountain").contains("+ camera: low angle, on ADA\n"));
}
