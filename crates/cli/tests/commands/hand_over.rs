//! What `export` hands to other tools agrees with the film. `scripts/check` also shows it to those tools.

use serde_json::Value;

use crate::{Desk, column};

const ACTS: &str = "\
Title: <b>Salt</b> & Vinegar
Author: A. Writer

.ACT I

ADA
Is it </main><script>done()</script> yet? Tell me.

.ACT II

BEN
=Nearly.
";

impl Desk {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn frame_count(&self, file: &str) -> usize {
        column(&self.probe(&format!("-select_streams v -show_frames {file}"))["frames"], "key_frame").len()
    }

    fn pixels(&self, file: &str) -> Vec<u8> {
        self.judge("ffmpeg", &format!("-i {file} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -"))
    }
}

fn mean_difference(one: &[u8], other: &[u8]) -> f32 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| f32::from(one.abs_diff(*other))).sum::<f32>() / one.len() as f32
}

#[test]
fn the_clips_of_a_timeline_cover_the_film_frame_for_frame() {
    let desk = Desk::new();
    let options = "--size 64x36 --fps 7 --from 0.3 --voices none --title-cards";
    desk.run(&format!("film play.fountain -o film.mp4 {options}"));
    desk.run(&format!("export play.fountain -o film.otio {options}"));
    let timeline: Value = serde_json::from_slice(&desk.read("film.otio")).unwrap();
    let [track] = &timeline["tracks"]["children"].as_array().unwrap()[..] else {
        panic!("a silent film has one track")
    };
    let keys = column(&desk.probe("-select_streams v -show_frames film.mp4")["frames"], "key_frame");
    let end = column(&track["children"], "source_range").iter().fold(0, |frame, range| {
        assert_eq!((range["start_time"]["value"].as_f64(), &keys[frame]), (Some(frame as f64), &1.into()));
        frame + range["duration"]["value"].as_f64().unwrap() as usize
    });
    assert_eq!(end, keys.len());
}

#[test]
fn title_cards_put_off_everything_alike() {
    let desk = Desk::new();
    desk.write("acts.fountain", ACTS);
    let second_act = |options: &str| {
        let shots = desk.json(&format!("shots acts.fountain --json {options}"));
        shots["shots"].as_array().unwrap().iter().find(|shot| shot["scene"] == 2).unwrap()["start"].as_f64().unwrap()
    };
    let opens = second_act("--title-cards");
    assert!((opens - second_act("") - 8.0).abs() < 1e-3);

    desk.run("still acts.fountain -o bare.png --size 64x36 --scene 2 --at 0.5");
    desk.run(&format!("still acts.fountain -o carded.png --size 64x36 --title-cards --at {}", opens + 0.5));
    assert!(desk.read("bare.png") == desk.read("carded.png"));

    desk.run("stage acts.fountain -o out --size 64x36 --fps 2 --voices none --title-cards");
    desk.run("export acts.fountain -o film.vtt --title-cards");
    let after = |text: &str, end: &str| text[..text.find(end).unwrap()].to_owned();
    let linked: f64 = after(&desk.text("out/index.html"), "\">=Nearly").rsplit('=').next().unwrap().parse().unwrap();
    let cue = after(&desk.text("film.vtt"), "\nBEN: =Nearly");
    assert!(linked >= opens && cue.lines().last().unwrap().starts_with(&format!("00:00:{linked:06.3}")), "{cue}");
}

#[test]
fn the_page_keeps_words_as_words_and_links_what_is_beside_it() {
    let desk = Desk::new();
    desk.write("acts.fountain", ACTS);
    desk.write("prompt-book.pdf", "");
    desk.run("export acts.fountain -o index.html --size 64x36 --film-file cuts/#1.mp4");
    let page = desk.text("index.html");
    assert!(page.contains("&lt;b&gt;Salt&lt;/b&gt; &amp; Vinegar") && page.contains("&lt;/main&gt;&lt;script&gt;"));
    assert_eq!([page.matches("<script").count(), page.matches("</main>").count()], [1, 1]);
    assert!(page.contains("src=\"cuts/%231.mp4\"") && page.contains("prompt-book.pdf") && !page.contains("comic.pdf"));
}

#[test]
fn frames_and_a_gif_show_what_the_film_does() {
    let desk = Desk::new();
    let options = "--size 160x90 --aspect 1:1 --fps 6 --from 1 --to 3 --voices none";
    desk.run(&format!("film play.fountain -o film.mp4 {options}"));
    desk.run(&format!("export play.fountain -o frames/shot.png {options}"));
    desk.run(&format!("export play.fountain -o loop.gif {options}"));
    let frames = desk.pixels("frames/shot-%06d.png");
    assert_eq!((frames.len(), desk.frame_count("loop.gif")), (12 * 90 * 90 * 3, 12));
    assert!(mean_difference(&frames, &desk.pixels("film.mp4")) < 6.0);
    assert!(mean_difference(&frames, &desk.pixels("loop.gif")) < 4.0);
    assert_eq!(desk.probe("-show_format loop.gif")["format"]["duration"], "2.000000");
}

#[test]
fn a_wav_has_the_sound_of_the_film() {
    let desk = Desk::new();
    let options = "--size 64x36 --fps 2 --to 3 --voices embedded";
    desk.run(&format!("film play.fountain -o film.mp4 {options}"));
    desk.run(&format!("export play.fountain -o sound.wav {options}"));
    let [film, wav] = ["film.mp4", "sound.wav"].map(|file| {
        let bytes = desk.judge("ffmpeg", &format!("-i {file} -vn -f f32le -"));
        bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect::<Vec<_>>()
    });
    let error: f32 = film.iter().zip(&wav).map(|(film, wav)| (film - wav).powi(2)).sum();
    assert_eq!(wav.len(), 3 * 48_000);
    assert!(error < 0.05 * wav.iter().map(|sample| sample * sample).sum::<f32>());
}

#[test]
fn an_animated_model_has_humanoid_bones_and_is_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let [file, again] = [1, 3].map(|threads| {
        desk.run(&format!("export play.fountain -o play.glb --scene 1 --to 1 --fps 6 --threads {threads}"));
        desk.read("play.glb")
    });
    assert!(file == again);
    let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let document: Value = serde_json::from_slice(&file[20..20 + length]).unwrap();
    assert_eq!(column(&document["skins"], "name"), ["ADA", "BEN"]);
    let names = column(&document["nodes"], "name");
    let bones = ["hips", "head", "leftUpperArm", "rightLowerLeg", "leftThumbMetacarpal", "rightLittleDistal"];
    assert!(bones.iter().all(|&bone| names.iter().filter(|&name| name == bone).count() == 2), "{names:?}");
    assert_eq!(document["cameras"][0]["name"], "Film");
}
