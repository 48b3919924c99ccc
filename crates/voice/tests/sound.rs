//! Speech in the embedded voice, effects and the mixer, judged by plain measures of their sound.

use std::f32::consts::TAU;

use footlights_library::Library;
use footlights_library::speech::Tone;
use footlights_voice::{Bursts, Clip, Colour, Embedded, Mixer, Utterance, read_wav, strike};
use footlights_world::{Casting, Dice, Time, Word};

/// Words of half a second, with a pause after each that has a mark.
fn words(line: &[(&str, &str)]) -> Vec<Word> {
    let timed = line.iter().scan(Time::ZERO, |now, &(text, phones)| {
        let (start, end) = (*now, *now + Time::millis(500));
        *now = end + Time::millis(if text.ends_with(char::is_alphabetic) { 0 } else { 400 });
        Some(Word { text: text.into(), phones: phones.into(), start, end, ..Word::default() })
    });
    timed.collect()
}

fn say(colour: &Colour) -> Clip {
    let line = words(&[("All", "ao1 l"), ("my", "m ay"), ("own", "ow1 n"), ("law.", "l ao1")]);
    let [(_, utterance)] = &Utterance::all_of(&line, colour, Library::builtin())[..] else {
        panic!("it is one sentence")
    };
    utterance.speak(&Embedded { high: false }).unwrap().resampled(16_000)
}

fn in_tone(tone: &str) -> Colour {
    Colour::of(&Casting::default(), &Library::builtin().tone[tone])
}

/// The pitch in semitones over a tenth of a second from `time`, and how nearly the sound repeats at that pitch.
fn pitch_at(clip: &Clip, time: f32) -> (f32, f32) {
    let part = |lag: usize| &clip.samples[(time * 16_000.0) as usize + lag..][..1600];
    let product = |lag: usize| part(0).iter().zip(part(lag)).map(|(a, b)| a * b).sum::<f32>();
    let lag = (60..240).max_by(|&a, &b| product(a).total_cmp(&product(b))).unwrap();
    (12.0 * (160.0 / lag as f32).log2(), product(lag) / product(0))
}

/// How much of the sound is high up.
fn brightness(clip: &Clip) -> f32 {
    let changes = clip.samples.windows(2).map(|pair| (pair[1] - pair[0]).powi(2)).sum::<f32>();
    (changes / clip.samples.iter().map(|it| it * it).sum::<f32>()).sqrt()
}

#[test]
fn pitch_and_timbre_change_each_without_the_other_or_the_length() {
    let voice = |pitch, timbre| say(&Colour::of(&Casting { pitch, timbre, ..Casting::default() }, &Tone::default()));
    let (plain, higher, smaller) = (voice(0.0, 1.0), voice(4.0, 1.0), voice(0.0, 1.2));
    let rise = |clip: &Clip| pitch_at(clip, 1.0).0 - pitch_at(&plain, 1.0).0;
    assert!((rise(&higher) - 4.0).abs() < 0.5 && rise(&smaller).abs() < 0.5, "{} {}", rise(&higher), rise(&smaller));
    assert!(brightness(&smaller) > 1.1 * brightness(&plain));
    assert!([&plain, &higher, &smaller].iter().all(|clip| (clip.seconds() - 2.5).abs() < 0.002));
}

#[test]
fn a_whisper_has_no_pitch_and_a_song_has_its_tune() {
    assert!(pitch_at(&say(&in_tone("plain")), 1.0).1 > 0.5 && pitch_at(&say(&in_tone("whisper")), 1.0).1 < 0.3);
    let song = say(&in_tone("sing"));
    let notes = [0.35, 1.0, 1.4, 2.0].map(|time| (pitch_at(&song, time).0 - pitch_at(&song, 0.35).0).round());
    assert_eq!(notes, [0.0, 2.0, 4.0, 0.0]);
}

#[test]
fn anger_is_higher_louder_and_harder_than_sadness() {
    let [angry, sad] =
        ["anger", "sadness"].map(|it| say(&in_tone("plain").feeling(&Library::builtin().feeling[it], 1.0)));
    let power = |clip: &Clip| clip.samples.iter().map(|it| it * it).sum::<f32>();
    assert!(pitch_at(&angry, 1.0).0 > pitch_at(&sad, 1.0).0 + 1.0);
    assert!(power(&angry) > 3.0 * power(&sad) && brightness(&angry) > brightness(&sad));
}

#[test]
fn a_long_line_is_spoken_in_parts_and_one_with_no_sound_in_none() {
    let count = |line: &[(&str, &str)]| Utterance::all_of(&words(line), &in_tone("plain"), Library::builtin()).len();
    assert_eq!([count(&[("No.", "n ow1"); 20]), count(&[("and", "ae n d"); 100])], [3, 3]);
    assert_eq!([count(&[]), count(&[("...", ""), ("?", "no such phones")])], [0, 0]);
}

#[test]
fn every_phone_has_its_poses_and_can_be_spoken_in_no_time() {
    let library = Library::builtin();
    for (name, phone) in &library.phone {
        assert!(phone.mouth.iter().chain(&phone.glide).all(|pose| library.pose.contains_key(pose)), "{name}");
        let word = [Word { phones: name.clone(), ..Word::default() }];
        let clip = Utterance::all_of(&word, &in_tone("tearful"), library)[0].1.speak(&Embedded { high: true }).unwrap();
        assert!(clip.samples.iter().all(|sample| sample.abs() < 1.0), "{name}");
    }
}

#[test]
fn every_effect_is_as_loud_as_it_says_and_dies_away() {
    for (name, sound) in &Library::builtin().sound {
        assert!(sound.skills.keys().all(|skill| Library::builtin().skill.contains_key(skill)), "{name}");
        let clip = strike(sound, 48_000, Dice::new(1));
        let peak = |samples: &[f32]| 20.0 * samples.iter().fold(0.0f32, |peak, it| peak.max(it.abs())).log10();
        assert!((peak(&clip.samples) - sound.loudness).abs() < 4.0, "{name}");
        assert!(peak(&clip.samples[clip.samples.len() - 100..]) < sound.loudness - 45.0, "{name}");
    }
}

#[test]
fn a_cue_calls_for_the_sound_that_it_names_first() {
    let library = Library::builtin();
    for (cue, expected) in [
        ("A bell rings", Some("hand-bell")),
        ("The telephone rings", Some("telephone")),
        ("The door-bell is ringing", Some("doorbell")),
        ("Church bells", Some("great-bell")),
        ("A door slammed below", Some("slam")),
        ("Loud knocking, then a crash", Some("knock")),
        ("A clap of thunder", Some("thunder")),
        ("Music, and a belligerent silence", None),
    ] {
        assert_eq!(library.sound_named_in(cue), expected.map(|name| &library.sound[name]), "{cue}");
    }
}

#[test]
fn the_mixer_is_exact_after_an_hour_and_never_clips() {
    let mut mixer = Mixer::new(48_000);
    (1..=3600).for_each(|second| drop(mixer.take(second * 48_000)));
    for _ in 0..3 {
        mixer.lay(Time::millis(3_600_005), Clip { rate: 48_000, samples: vec![0.5] });
    }
    let heard = mixer.take(3601 * 48_000);
    assert!(heard.iter().position(|&it| it != 0.0) == Some(240) && (0.8..0.9).contains(&heard[240]));
}

#[test]
fn resampling_keeps_a_note_and_drops_one_that_is_too_high() {
    let note = |hertz: f32, rate: u32| Clip {
        rate,
        samples: (0..rate / 10).map(|at| (TAU * hertz * at as f32 / rate as f32).sin()).collect(),
    };
    let worst =
        |one: Clip, other: Clip| (100..700).map(|at| (one.samples[at] - other.samples[at]).abs()).fold(0.0, f32::max);
    assert!(worst(note(3000.0, 22_050).resampled(48_000), note(3000.0, 48_000)) < 0.01);
    assert!(worst(note(7000.0, 44_100).resampled(8_000), note(0.0, 8_000)) < 0.01);
}

#[test]
fn words_span_a_recording_whatever_its_pauses() {
    for (bursts, count) in [(1, 1), (1, 5), (4, 1), (4, 2), (3, 3), (2, 9)] {
        let second = (0..8000).map(|at| if at < 4000 { (at as f32).sin() } else { 0.0 });
        let clip = Clip { rate: 8000, samples: second.cycle().take(bursts * 8000).collect() };
        let mut line = words(&vec![("No.", "n ow1"); count]);
        Bursts::of(&clip).unwrap().fit(&mut line);
        assert_eq!(
            (line[0].start, line[count - 1].end.seconds()),
            (Time::ZERO, bursts as f32 - 0.5),
            "{bursts} {count}"
        );
        assert!(line.windows(2).all(|pair| pair[0].start < pair[0].end && pair[0].end <= pair[1].start));
    }
}

#[test]
fn a_damaged_wav_file_is_refused_or_read_and_never_panics() {
    let mut whole = std::io::Cursor::new(Vec::new());
    let format =
        hound::WavSpec { channels: 2, sample_rate: 8000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut writer = hound::WavWriter::new(&mut whole, format).unwrap();
    [16384, 0, -16384, 0i16].into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    let whole = whole.into_inner();
    assert_eq!(read_wav(&whole), Ok(Clip { rate: 8000, samples: vec![0.25, -0.25] }));
    for at in 0..whole.len() {
        assert!(read_wav(&whole[..at]).is_err());
        for byte in [0, 1, 3, 0x7f, 0xff] {
            let changed = [&whole[..at], &[byte], &whole[at + 1..]].concat();
            assert!(read_wav(&changed).iter().flat_map(|clip| &clip.samples).all(|sample| sample.is_finite()));
        }
    }
}
