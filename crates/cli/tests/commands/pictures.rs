//! Films, stills and sheets. ffmpeg, which shares no code with Footlights, is the judge of what the files hold.

use serde_json::{Value, json};

use crate::{Desk, column};

const SMALL: &str = "--size 160x90";

impl Desk {
    /// Runs one of ffmpeg's programs, which must find nothing wrong.
    pub fn judge(&self, program: &str, arguments: &str) -> Vec<u8> {
        let output = self.program(program, &format!("-v error {arguments}")).output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}; scripts/check installs it"));
        assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn probe(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.judge("ffprobe", &format!("-of json {arguments}"))).unwrap()
    }

    fn first_frame(&self, file: &str) -> Vec<u8> {
        self.judge("ffmpeg", &format!("-i {file} -frames:v 1 -f rawvideo -pix_fmt rgb24 -"))
    }
}

fn mean(values: impl ExactSizeIterator<Item = u8>) -> usize {
    let count = values.len();
    values.map(usize::from).sum::<usize>() / count
}

#[test]
fn a_film_has_every_frame_a_key_frame_at_each_cut_and_a_hidden_text_track() {
    let desk = Desk::new();
    let said = desk
        .attempt(&format!("stage play.fountain -o out/first {SMALL} --fps 6 --voices none --no-cache"))
        .stderr
        .replace('\\', "/");
    assert!(said.starts_with("Wrote out/first/prompt-book.pdf") && said.contains("Wrote out/first/film.mp4"), "{said}");
    let shots = &desk.json("shots play.fountain --json")["shots"];
    let frame_at = |time: &Value| (time.as_f64().unwrap() * 6.0 - 0.01).ceil() as usize;

    let streams = &desk.probe("-show_streams out/first/film.mp4")["streams"];
    assert_eq!(column(streams, "codec_name"), ["h264", "mov_text"]);
    assert_eq!((&streams[0]["color_space"], &streams[0]["r_frame_rate"]), (&json!("smpte170m"), &json!("6/1")));
    assert_eq!(streams[1]["disposition"]["default"], 0);

    let keys = column(&desk.probe("-select_streams v -show_frames out/first/film.mp4")["frames"], "key_frame");
    assert_eq!(keys.len(), frame_at(column(shots, "end").last().unwrap()));
    assert!(column(shots, "start").iter().all(|cut| keys[frame_at(cut)] == 1), "{keys:?}");

    let text = String::from_utf8(desk.judge("ffmpeg", "-i out/first/film.mp4 -map 0:s -f srt -")).unwrap();
    assert!(text.contains("ADA: Where is the key?"), "{text}");
}

#[test]
fn a_film_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let [one, three] = [1, 3].map(|threads| {
        desk.run(&format!("film play.fountain -o film.mp4 {SMALL} --fps 4 --threads {threads}"));
        desk.read("film.mp4")
    });
    assert!(one == three);
}

#[test]
fn a_film_shows_what_the_still_of_that_moment_does() {
    let desk = Desk::new();
    desk.run("film play.fountain -o film.mp4 --size 320x180 --from 2 --to 2.1");
    desk.run("still play.fountain -o still.png --size 320x180 --at 2");
    let (film, still) = (desk.first_frame("film.mp4"), desk.first_frame("still.png"));
    assert_eq!(film.len(), still.len());
    assert!(mean(film.iter().zip(&still).map(|(film, still)| film.abs_diff(*still))) < 5);
}

#[test]
fn a_film_fades_in_but_its_first_still_is_lit() {
    let desk = Desk::new();
    desk.run(&format!("film play.fountain -o film.mp4 {SMALL} --to 0.1"));
    desk.run(&format!("still play.fountain -o still.png {SMALL} --at 0"));
    assert!(mean(desk.first_frame("film.mp4").into_iter()) < 10);
    assert!(mean(desk.first_frame("still.png").into_iter()) > 60);
}

#[test]
fn a_run_of_frames_fills_rows_of_a_sheet() {
    let desk = Desk::new();
    let size = |options: &str| {
        desk.run(&format!("sheet play.fountain -o sheet.png {SMALL} --columns 2 {options}"));
        let picture = &desk.probe("-show_streams sheet.png")["streams"][0];
        ["width", "height"].map(|side| picture[side].as_u64().unwrap())
    };
    let (two, six) = (size("--frames 2"), size("--from 1 --to 1.25 --every 1/24"));
    assert_eq!(two[0], six[0]);
    assert!((2 * 90..2 * 180).contains(&(six[1] - two[1])), "{two:?} {six:?}");
}

#[test]
fn a_posed_frame_has_the_people_their_faces_and_a_camera_at_its_root() {
    let desk = Desk::new();
    desk.run("still play.fountain --at 1 -o frame.glb");
    let file = desk.read("frame.glb");
    let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!((&file[..4], word(8)), (&b"glTF"[..], file.len()));
    let document: Value = serde_json::from_slice(&file[20..20 + word(12)]).unwrap();
    let names = column(&document["nodes"], "name");
    assert!(["Set", "ADA", "BEN", "Camera"].iter().all(|name| names.contains(&json!(name))), "{names:?}");
    assert_eq!(document["scenes"][0]["nodes"].as_array().unwrap().len(), names.len());
    assert!(document["samplers"].as_array().unwrap().len() >= 2);
}
