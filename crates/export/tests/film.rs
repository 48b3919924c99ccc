//! The sound of a film against its picture. ffmpeg, which shares no code with Footlights, is the judge.

use std::f32::consts::TAU;
use std::path::Path;
use std::process::Command;

use footlights_export::film::{Recorder, Reel, SAMPLES_A_SECOND};
use footlights_mesh::Image;
use footlights_video::{Encoder, Frame};
use tempfile::NamedTempFile;

const RATE: usize = SAMPLES_A_SECOND as usize;

/// A tiny film that is black but for the frame `flash`. `sound` gives each sample by its index.
fn film(frames_a_second: u32, frames: u64, flash: u64, sound: impl Fn(u64) -> f32) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    let reel = Reel { width: 16, height: 16, frames_a_second, frames, has_sound: true };
    let mut recorder = Recorder::start(std::io::BufWriter::new(file.as_file()), reel, &[]).unwrap();
    let [black, white] = [0, 255].map(|grey| Frame::of(&Image::filled(16, 16, [grey; 4])));
    let mut encoder = Encoder::new(reel.format(), 0);
    for frame in 0..frames {
        if frame == flash || frame % 35 == 0 {
            encoder = Encoder::new(reel.format(), frame as u8);
        }
        recorder.record(&encoder.encode(if frame == flash { &white } else { &black }.clone())).unwrap();
        let samples: Vec<f32> = (reel.samples_before(frame)..reel.samples_before(frame + 1)).map(&sound).collect();
        recorder.hear(&samples).unwrap();
    }
    recorder.finish().unwrap();
    file
}

/// What ffmpeg decodes, by the time stamps, from the second `from`.
fn decode(film: &Path, from: u32, format: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-ss", &from.to_string(), "-i"]).arg(film).args(format.split(' ')).arg("-");
    let output = ffmpeg.output().expect("scripts/check installs ffmpeg");
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn sound_of(film: &Path, from: u32) -> Vec<f32> {
    decode(film, from, "-f f32le").as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

#[test]
fn after_an_hour_a_flash_and_its_click_are_within_a_millisecond() {
    // At this rate a frame is no whole number of samples, nor of packets.
    const FRAMES_A_SECOND: u64 = 7;
    let flash = 3601 * FRAMES_A_SECOND + 3;
    let click = flash * RATE as u64 / FRAMES_A_SECOND;
    let film = film(FRAMES_A_SECOND as u32, flash + 9, flash, |at| 0.8 * f32::from((click..click + 24).contains(&at)));

    let greys = decode(film.path(), 3600, "-f rawvideo -pix_fmt gray");
    let seen = (greys.iter().position(|&grey| grey > 128).unwrap() / (16 * 16)) as f32 / FRAMES_A_SECOND as f32;
    let heard = sound_of(film.path(), 3600).iter().position(|&sample| sample > 0.4).unwrap() as f32 / RATE as f32;
    assert!(seen == 10.0 / 7.0 && (heard - seen).abs() < 0.001, "{seen} {heard}");
}

#[test]
fn every_frame_of_a_film_with_sound_can_be_decoded() {
    let greys = decode(film(24, 200, 80, |_| 0.0).path(), 0, "-f rawvideo -pix_fmt gray");
    let lit: Vec<_> = greys.chunks(16 * 16).map(|frame| frame[0] > 128).collect();
    assert_eq!(lit, Vec::from_iter((0..200).map(|frame| frame == 80)));
}

#[test]
fn there_is_no_seam_where_the_encoder_starts_again() {
    // A held note, with knocks that fall at every distance from the seams and make the encoder change its window.
    let sound = |at: u64| {
        let note = |hertz: u64, at: u64| (TAU * (at * hertz % RATE as u64) as f32 / RATE as f32).sin();
        0.05 * note(330, at) + 0.6 * note(1200, at % 10_111) * (-((at % 10_111) as f32) / 300.0).exp()
    };
    let decoded = sound_of(film(1, 40, 0, sound).path(), 0);
    assert!(decoded.len() >= 40 * RATE);
    let errors: Vec<f32> = decoded.iter().zip(0..).take(40 * RATE).map(|(sample, at)| sample - sound(at)).collect();
    let power = |errors: &[f32]| (errors.iter().map(|it| it * it).sum::<f32>() / errors.len() as f32).sqrt();
    // ffmpeg seeks past the packet that primes the first.
    let worst = |is_at_seam: bool| {
        let packets = errors.chunks(1024).zip(0..).skip(1).filter(|(_, at)| ((at + 3) % 128 < 6) == is_at_seam);
        packets.map(|(errors, _)| power(errors)).fold(0.0, f32::max)
    };
    assert!(
        worst(true) <= worst(false) && power(&errors) < 0.01,
        "{} {} {}",
        worst(true),
        worst(false),
        power(&errors)
    );
}
