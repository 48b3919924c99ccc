//! Encodes drawn pictures as H.264, in the Constrained Baseline profile that every player takes.
//!
//! A drawing has no noise, so much of each frame is exactly as it was, and costs nothing here. The rest takes a small part
//! of the standard: one vector or one intra mode for each macroblock, and a fixed quantiser. `docs/rendering.md` says why
//! it is not left to a library.
//!
//! Invariant: all the arithmetic is in integers, so the same pictures give the same bytes on any processor.
//!
//! Internal to Footlights: programs should use the `footlights` crate.

mod bits;
mod cavlc;
mod choice;
mod headers;
mod intra;
mod macroblock;
mod motion;
mod reference;
mod residual;
mod slice;
mod smoothing;
mod tables;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, dispatch};
use footlights_mesh::Image;

use choice::Chooser;
use headers::Place;
pub use headers::{Format, is_key_frame};
use macroblock::{Grid, Macroblock, places};
use motion::Motion;
use reference::Reference;
use residual::Quantiser;
use slice::Slice;
use smoothing::Smoother;

/// A picture that is ready to be encoded. Making one needs no encoder, so it can be done on any thread.
#[derive(Clone)]
pub struct Frame(Grid<Macroblock>);

impl Frame {
    pub fn of(image: &Image) -> Self {
        let size = Format::macroblocks_in(image.width, image.height);
        let mut cells = Vec::with_capacity(size.element_product() as usize);
        dispatch!(Level::new(), simd => {
            for at in places(size) {
                cells.push(Macroblock::of(simd, image, at));
            }
        });
        Self(Grid { size, cells })
    }
}

/// Encodes one run of frames. It opens on a key frame and owes nothing to any other, so runs can be kept and joined.
pub struct Encoder {
    level: Level,
    place: Place,
    /// The last frame as it was given, and as a decoder has it.
    given: Option<Frame>,
    decoded: Grid<Macroblock>,
    /// The same as `decoded`, laid out for prediction.
    reference: Reference,
    /// This frame's as far as it has been encoded, and then the last one's.
    motions: Grid<Motion>,
    /// Those that the last frame changed. One that was only smoothed with its neighbour may have to be put right.
    is_touched: Grid<bool>,
}

impl Encoder {
    /// A run of one frame must differ in `id` from the run after it.
    pub fn new(format: Format, id: u8) -> Self {
        let size = format.macroblocks();
        Self {
            level: Level::new(),
            place: Place::Key { id },
            given: None,
            decoded: Grid::new(size),
            reference: Reference::new(size),
            motions: Grid::new(size),
            is_touched: Grid::new(size),
        }
    }

    /// The one NAL unit of the next frame, with neither start code nor length. `frame` is of the format's size.
    pub fn encode(&mut self, frame: Frame) -> Vec<u8> {
        let Self { level, place, given, decoded, reference, motions, is_touched } = self;
        let coarseness = if given.is_none() { &tables::FOR_KEY_FRAMES } else { &tables::USUAL };
        let mut slice = Slice::start(*place, coarseness.parameter, decoded.size);
        let quantiser = &Quantiser::new(coarseness.parameter);
        dispatch!(*level, simd => for at in places(decoded.size) {
            let wanted = &frame.0[at];
            let chooser = Chooser { simd, at, wanted, quantiser, reference, decoded, motions };
            let choice = match given {
                None => chooser.for_key_frame(),
                Some(Frame(before)) if before[at] != *wanted => chooser.for_later_frame(),
                Some(_) if is_touched[at] && motions[at] == Motion::STILL => chooser.held(),
                Some(_) => {
                    slice.add_unchanged(at, motions);
                    motions[at] = Motion::STILL;
                    is_touched[at] = false;
                    continue;
                }
            };
            slice.add(at, &choice, motions);
            (decoded[at], motions[at]) = (choice.decoded, choice.mode.motion());
            is_touched[at] = choice.residual.is_some() || motions[at] != Motion::STILL;
        });
        dispatch!(*level, simd => {
            let smoother = Smoother { simd, coarseness, motions, counts: &slice.counts };
            for at in places(decoded.size) {
                smoother.smooth(decoded, at, is_touched);
            }
        });
        dispatch!(*level, _simd => {
            for at in places(decoded.size).filter(|&at| is_touched[at]) {
                reference.take(decoded, at);
            }
            reference.settle();
        });
        (*place, *given) = (place.next(), Some(frame));
        slice.finish()
    }
}
