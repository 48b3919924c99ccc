//! The judge is ffmpeg, whose decoder must come to the very samples that the encoder thinks it has.

use std::process::Command;

use glam::IVec2;

use super::*;
use crate::macroblock::{HALF, SIDE};

/// Stripes that slide by parts of a pixel, a block that jumps, a patch that holds still, and noise of every strength.
fn picture(Format { width, height, .. }: Format, frame: usize) -> Image {
    let pixel = |at: usize| {
        let (x, y) = (at % width, at / width);
        let noise = ((at + 7919 * frame) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let noise = ((noise.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32).to_le_bytes();
        let wave = |pitch: f32| {
            let along = ((x as f32 + 0.37 * frame as f32) / pitch).sin();
            (128.0 + 120.0 * along * ((y as f32 - 0.21 * (frame * frame) as f32) / pitch).cos()) as u8
        };
        match (x, y) {
            _ if (x + 9 * frame) % 97 < 20 && y % 50 < 20 => [255, 0, 255 * (frame % 2) as u8, 255],
            (..40, ..40) => [200, 180, (x + y) as u8, 255],
            (_, 64..) => noise.map(|level| level >> (x / 16 % 8)),
            _ => [wave(3.0), wave(5.0), wave(11.0), 255],
        }
    };
    Image { width, height, pixels: (0..width * height).map(pixel).collect() }
}

/// As planes, cropped to the format.
fn planes(frame: &Grid<Macroblock>, Format { width, height, .. }: Format) -> Vec<u8> {
    let block = |x: usize, y: usize, side: usize| &frame[IVec2::new((x / side) as i32, (y / side) as i32)];
    let places = |by: usize| (0..height / by).flat_map(move |y| (0..width / by).map(move |x| (x, y)));
    let luma = places(1).map(|(x, y)| block(x, y, SIDE).luma[y % SIDE][x % SIDE]);
    let chroma = |left| places(2).map(move |(x, y)| block(x, y, HALF).chroma[y % HALF][left + x % HALF]);
    luma.chain(chroma(0)).chain(chroma(HALF)).collect()
}

/// The stream, and its frames as they were given and as they should be decoded.
fn encode(format: Format, level: Level) -> [Vec<u8>; 3] {
    let mut units = vec![format.sequence_parameters(), format.picture_parameters()];
    let (mut given, mut decoded) = (Vec::new(), Vec::new());
    for (run, frames) in [0..20, 20..21, 21..24].into_iter().enumerate() {
        let mut encoder = Encoder { level, ..Encoder::new(format, run as u8) };
        for frame in frames.map(|frame| Frame::of(&picture(format, frame))) {
            given.extend(planes(&frame.0, format));
            units.push(encoder.encode(frame));
            decoded.extend(planes(&encoder.decoded, format));
        }
    }
    [units.into_iter().flat_map(|unit| [vec![0, 0, 0, 1], unit]).flatten().collect(), given, decoded]
}

#[test]
fn another_decoder_sees_what_was_meant() {
    for (width, height) in [(16, 16), (18, 34), (150, 102)] {
        let [stream, given, decoded] = encode(Format { width, height, frames_a_second: 24 }, Level::new());
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, stream).unwrap();
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(["-v", "warning", "-err_detect", "aggressive", "-f", "h264", "-i"]).arg(file.path());
        let output = ffmpeg.args(["-f", "rawvideo", "-"]).output().expect("ffmpeg is installed");
        assert!(output.stdout == decoded, "{width}x{height}: {}", String::from_utf8_lossy(&output.stderr));
        let error = macroblock::distance(&given, &decoded) as f32 / given.len() as f32;
        assert!(error < 2.5, "{width}x{height} is out by {error}");
    }
}

#[test]
fn the_oldest_processors_give_the_same_bytes() {
    let format = Format { width: 150, height: 102, frames_a_second: 24 };
    assert!(encode(format, Level::new()) == encode(format, Level::baseline()));
}

#[test]
fn a_picture_that_holds_still_takes_a_few_bytes() {
    let format = Format { width: 640, height: 360, frames_a_second: 24 };
    let (mut encoder, frame) = (Encoder::new(format, 0), Frame::of(&picture(format, 0)));
    encoder.encode(frame.clone());
    assert!(encoder.encode(frame).len() < 10);
}

#[test]
fn colour_bars_have_the_values_in_the_standard() {
    for ([red, green, blue], expected) in [
        ([0, 0, 0], [16, 128, 128]),
        ([255, 255, 255], [235, 128, 128]),
        ([255, 0, 0], [81, 90, 240]),
        ([0, 255, 0], [145, 54, 34]),
        ([0, 0, 255], [41, 240, 110]),
    ] {
        let block = Frame::of(&Image::filled(2, 2, [red, green, blue, 255])).0[IVec2::ZERO];
        let found = [block.luma[15][15], block.chroma[0][0], block.chroma[7][15]];
        assert!(found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 1), "{found:?}");
    }
}
