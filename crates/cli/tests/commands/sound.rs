//! What is heard in a film, and when. ffmpeg is the judge.

use std::ops::Range;

use expect_test::expect;
use serde_json::Value;

use crate::{Desk, PLAY, column};

const RATE: f64 = 48_000.0;

/// A film's sound, and the first scene of its performance.
struct Heard(Vec<f32>, Value);

impl Desk {
    fn listen(&self, production: &str, passage: &str) -> Heard {
        self.run(&format!("film {production} -o film.mp4 --size 32x18 --fps 2 --voices embedded {passage}"));
        self.run(&format!("export {production} -o saved.json"));
        let bytes = self.judge("ffmpeg", "-i film.mp4 -map 0:a -f f32le -");
        let saved: Value = serde_json::from_slice(&self.read("saved.json")).unwrap();
        Heard(bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect(), saved["scenes"][0].clone())
    }

    /// Two notes, from 0.5 s to 1.5 s and from 2.5 s to 4 s, with silence about them.
    fn record(&self, output: &str) {
        let notes = "aevalsrc='0.3*sin(2*PI*440*t)*(between(t,0.5,1.5)+between(t,2.5,4))':d=5";
        self.judge("ffmpeg", &format!("-y -f lavfi -i {notes} {output}"));
    }
}

impl Heard {
    fn between(&self, times: Range<f64>) -> &[f32] {
        &self.0[(times.start * RATE) as usize..(times.end * RATE) as usize]
    }

    fn decibels(&self, times: Range<f64>) -> f32 {
        decibels(self.between(times).iter().copied())
    }

    fn line(&self, at: usize) -> Range<f64> {
        times_of(&self.1["lines"][at])
    }
}

fn times_of(event: &Value) -> Range<f64> {
    event["start"].as_f64().unwrap()..event["end"].as_f64().unwrap()
}

fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = samples.len() as f32;
    10.0 * (samples.map(|sample| sample * sample).sum::<f32>() / count + 1e-12).log10()
}

fn scene(action: &str) -> Desk {
    let desk = Desk::new();
    desk.write("play.fountain", format!("INT. STUDY - DAY\n\n{action}\n"));
    desk
}

#[test]
fn lines_are_heard_at_their_times_as_loud_as_their_tones() {
    let desk = scene("ADA\nWhere are you?\n\nADA\n(shouting)\nWhere are you?\n\nADA\n(whispering)\nWhere are you?");
    let heard = desk.listen("play.fountain", "");
    let streams = &desk.probe("-show_streams film.mp4")["streams"];
    assert_eq!(column(streams, "codec_name"), ["h264", "aac", "mov_text"]);
    assert_eq!(
        (&streams[1]["start_time"], &streams[1]["duration"]),
        (&streams[0]["start_time"], &streams[0]["duration"])
    );

    let [plain, shouted, whispered] = [0, 1, 2].map(|line| heard.decibels(heard.line(line)));
    assert!(shouted > plain + 3.0 && plain > whispered + 5.0 && whispered > -35.0, "{shouted} {plain} {whispered}");
    let Range { start, end } = heard.line(0);
    assert!(heard.decibels(0.0..start - 0.12) < -70.0 && heard.decibels(start..start + 0.12) > -40.0);
    assert!(heard.decibels(end + 0.12..heard.line(1).start - 0.12) < -50.0);
}

#[test]
fn a_part_of_a_film_has_the_sound_of_that_part_of_the_whole() {
    let desk = Desk::new();
    let whole = desk.listen("play.fountain", "");
    // From the middle of a line, to well into the next scene.
    let (from, to) = (1.25, 1.25 + whole.1["length"].as_f64().unwrap().ceil());
    let part = desk.listen("play.fountain", &format!("--from {from} --to {to}"));
    let (own, original) = (part.between(0.0..to - from), whole.between(from..to));
    let error = decibels(own.iter().zip(original).map(|(own, original)| own - original));
    assert!(part.decibels(0.0..0.1) > -35.0 && error < whole.decibels(from..to) - 15.0, "{error}");
}

#[test]
fn feet_doors_knocks_and_bells_are_heard() {
    let desk =
        scene("There is a knock at the door.\n\nAda enters.\n\nA pause.\n\nThe clock strikes two.\n\nA long pause.");
    let heard = desk.listen("play.fountain", "");
    assert!(desk.attempt("check play.fountain").stderr.contains("nothing to mend"));
    // A stroke is where the sound is much louder than it was a twentieth of a second before.
    let strokes = |times: Range<f64>| {
        let levels: Vec<f32> = heard.between(times).chunks(2400).map(|it| decibels(it.iter().copied())).collect();
        let rises: Vec<bool> = levels.windows(2).map(|pair| pair[1] > (pair[0] + 9.0).max(-55.0)).collect();
        rises.chunk_by(bool::eq).filter(|run| run[0]).count()
    };
    let cue = |word: &str| {
        let mut cues = heard.1["cues"].as_array().unwrap().iter();
        cues.find(|cue| cue["text"].as_str().unwrap().contains(word)).unwrap()["start"].as_f64().unwrap()
    };
    assert_eq!(strokes(cue("knock") - 0.1..cue("knock") + 1.0), 3);
    assert_eq!(strokes(cue("clock") - 0.1..cue("clock") + 3.0), 2);
    let step = |effect: &str| {
        times_of(heard.1["steps"].as_array().unwrap().iter().find(|it| it["effect"].get(effect).is_some()).unwrap())
    };
    assert!(heard.decibels(step("swing")) > -50.0 && strokes(step("walk")) >= 3);
}

#[test]
fn a_skill_makes_its_sound_and_a_slam_is_louder_than_a_door_that_is_shut() {
    let heard = scene("Ada claps. She opens the door. She shuts it. She opens the door. She slams the door.")
        .listen("play.fountain", "");
    let steps =
        |skill: &'static str| heard.1["steps"].as_array().unwrap().iter().filter(move |it| it["skill"] == skill);
    let loudness = |skill| steps(skill).map(|step| heard.decibels(times_of(step))).collect::<Vec<_>>();
    let (claps, doors) = (loudness("clap"), loudness("close-door"));
    assert!(claps[0] > -42.0 && doors[0] > -45.0 && doors[1] > doors[0] + 8.0, "{claps:?} {doors:?}");
}

#[test]
fn a_recording_replaces_its_line_and_sets_its_length_through_a_rewrite() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("room")).unwrap();
    desk.record("room/take.wav");
    desk.write(
        "room/set.toml",
        "pace = 'fast'\n[[recording]]\nfile = 'take.wav'\nwords = 'Where is the key'\nspeaker = 'ADA'\n",
    );
    desk.write(
        "play.fountain",
        PLAY.replace("ADA\nWhere is the key?", "BEN\nWell?\n\nADA\nTell me, where is the key now?"),
    );
    let heard = desk.listen("play.fountain --set room/set.toml", "");
    let Range { start, end } = heard.line(1);
    assert!((end - start - 3.5).abs() < 0.03, "{start} {end}");
    let words = &heard.1["lines"][1]["words"];
    assert!((times_of(&words[1]).end - 1.0).abs() < 0.03 && (times_of(&words[2]).start - 2.0).abs() < 0.03, "{words}");
    let rises =
        heard.between(start + 2.2..start + 3.2).windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(rises.abs_diff(440) <= 2 && heard.decibels(start + 1.1..start + 1.9) < -45.0, "{rises}");

    let film = desk.read("film.mp4");
    desk.run("film saved.json -o film.mp4 --size 32x18 --fps 2 --voices embedded");
    assert!(desk.read("film.mp4") == film);
    assert_eq!(desk.attempt("trace play.fountain --set room/set.toml -o room/take.wav").status, Some(1));
}

#[test]
fn a_recording_may_be_in_any_usual_form() {
    let desk = Desk::new();
    for form in [
        "-ac 2 -c:a pcm_s24le t.wav",
        "-ar 8000 -c:a pcm_u8 t.wav",
        "-c:a pcm_f32le t.wav",
        "-c:a pcm_mulaw t.wav",
        "t.m4a",
        "t.flac",
    ] {
        desk.record(form);
        desk.write(
            "set.toml",
            format!("[[recording]]\nfile = '{}'\nwords = 'Where is the key'\n", form.rsplit(' ').next().unwrap()),
        );
        desk.run("export play.fountain --set set.toml --scene 1 -o saved.json");
        let saved: Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
        let Range { start, end } = times_of(&saved["scenes"][0]["lines"][0]);
        assert!((end - start - 3.5).abs() < 0.06, "{form}: {start} {end}");
    }
}

#[test]
fn what_is_wrong_with_a_recording_is_told_at_its_line() {
    let desk = Desk::new();
    desk.record("take.wav");
    desk.record("-af volume=0 silent.wav");
    desk.write("notes.wav", "not sound");
    let entry = |file: &str, words: &str| format!("[[recording]]\nfile = '{file}'\nwords = '{words}'\n");
    let sets = [
        entry("gone.wav", "Where is the key"),
        entry("silent.wav", "Where is the key"),
        entry("notes.wav", "Where is the key"),
        entry("take.wav", "Friends and countrymen"),
        entry("take.wav", "Ada sits on the chair"),
        entry("take.wav", "Where is the key") + &entry("take.wav", "the key"),
    ];
    let told = sets.map(|set| {
        desk.write("set.toml", set);
        let outcome = desk.attempt("check play.fountain --set set.toml");
        format!("{} {}\n", outcome.status.unwrap(), outcome.stderr.lines().take(2).collect::<String>())
    });
    expect![[r#"
        1 error: cannot use the recording gone.wav: there is no such file --> set.toml:2:1
        1 error: cannot use the recording silent.wav: it is silent --> set.toml:2:1
        1 error: cannot use the recording notes.wav: it is damaged, or has no sound in it --> set.toml:2:1
        0 warning: the line of this recording is no longer in the script, so it is not heard --> set.toml:3:1
        0 warning: line 9 is not spoken, so this recording is not heard --> set.toml:3:1
        0 warning: line 7 has a recording already, so this one is not heard --> set.toml:6:1
    "#]]
    .assert_eq(&told.concat());
}

#[test]
fn each_event_is_heard_from_its_start_until_it_has_passed_off() {
    let desk = scene("Ada waits.");
    desk.run("export play.fountain -o quiet.json");
    let mut saved: Value = serde_json::from_slice(&desk.read("quiet.json")).unwrap();
    let origin = saved["scenes"][0]["script"][0]["origin"].clone();
    saved["scenes"][0]["length"] = 26.into();
    for event in ["train", "rain", "alarm", "fire"] {
        saved["scenes"][0]["incidents"] = serde_json::json!([
            { "event": event, "at": [0, 0], "timing": "after", "start": 4, "end": 10, "origin": origin }
        ]);
        desk.write("event.json", saved.to_string());
        let heard = desk.listen("event.json", "");
        let [before, during, after] = [3.0..3.9, 8.0..9.0, 25.0..25.5].map(|times| heard.decibels(times));
        assert!(
            before < -70.0 && (-48.0..-15.0).contains(&during) && after < -65.0,
            "{event}: {before} {during} {after}"
        );
    }
}
