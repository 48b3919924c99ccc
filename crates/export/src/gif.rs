//! A GIF that loops. Each frame has only the pixels that have changed, and a palette that is chosen for those.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use color_quant::NeuQuant;
use footlights_mesh::Image;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

/// Browsers slow down any frame that is shown for less than a fiftieth of a second.
pub const FASTEST: u32 = 50;

const CLEAR: u8 = u8::MAX;
/// A change of this many levels is less than a palette would lose.
const UNSEEN: u8 = 3;

pub struct Flipbook<W: Write> {
    encoder: Encoder<W>,
    frames_a_second: u64,
    frames: u64,
    /// What each pixel was meant to be when it was last written. Before that it is transparent.
    shown: Vec<[u8; 4]>,
}

impl<W: Write> Flipbook<W> {
    pub fn start(out: W, (width, height): (usize, usize), frames_a_second: u32) -> io::Result<Self> {
        let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(to_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(to_io)?;
        Ok(Self { encoder, frames_a_second: frames_a_second.into(), frames: 0, shown: vec![[0; 4]; width * height] })
    }

    /// Adds the next frame. All of one that `opens_shot` is written, so that no trace of the last shot is left.
    pub fn add(&mut self, image: &Image, opens_shot: bool) -> io::Result<()> {
        let differs = |&at: &usize| (0..4).any(|it| image.pixels[at][it].abs_diff(self.shown[at][it]) > UNSEEN);
        let changed: Vec<usize> = (0..image.pixels.len()).filter(|at| opens_shot || differs(at)).collect();
        let [(left, width), (top, height)] =
            [extent(changed.iter().map(|at| at % image.width)), extent(changed.iter().map(|at| at / image.width))];
        let (palette, indices) = quantise(&changed.iter().map(|&at| image.pixels[at]).collect::<Vec<_>>());
        let mut buffer = vec![CLEAR; width * height];
        for (&at, index) in changed.iter().zip(indices) {
            buffer[(at / image.width - top) * width + at % image.width - left] = index;
            self.shown[at] = image.pixels[at];
        }
        // Delays are in hundredths of a second, and are rounded so that their errors never add up.
        let hundredths = |frame: u64| (frame * 100 + self.frames_a_second / 2) / self.frames_a_second;
        let frame = Frame {
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(CLEAR),
            left: left as u16,
            top: top as u16,
            width: width as u16,
            height: height as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Frame::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame).map_err(to_io)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(to_io)?.flush()
    }
}

/// The least of some places, and how many there are from that to the greatest. A frame may not be empty.
fn extent(places: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let (least, most) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
    (least, most - least + 1)
}

/// A whole palette, which leaves [`CLEAR`] unused, and the place in it of each of `pixels`.
fn quantise(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    /// About how many pixels a palette is learnt from.
    const SAMPLES: usize = 12_000;
    let colours = usize::from(CLEAR);
    let mut few = BTreeSet::new();
    let are_few = pixels.iter().all(|&pixel| !few.insert(pixel) || few.len() <= colours);
    let (mut palette, indices): (Vec<u8>, _) = if are_few {
        let few = Vec::from_iter(few);
        let indices = pixels.iter().map(|pixel| few.partition_point(|other| other < pixel) as u8).collect();
        (few.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect(), indices)
    } else {
        let lesson = pixels.repeat(SAMPLES.div_ceil(pixels.len()));
        let network = NeuQuant::new((lesson.len() / SAMPLES).clamp(1, 30) as i32, colours, lesson.as_flattened());
        let mut known = HashMap::new();
        let index = |pixel: &[u8; 4]| *known.entry(*pixel).or_insert_with(|| network.index_of(pixel) as u8);
        (network.color_map_rgb(), pixels.iter().map(index).collect())
    };
    palette.resize(3 * (colours + 1), 0);
    (palette, indices)
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
