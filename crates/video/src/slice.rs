//! Writes the macroblocks of a frame (H.264, 7.3.4 and 7.3.5).

use glam::IVec2;

use crate::bits::Bits;
use crate::cavlc::{self, Context};
use crate::choice::{Choice, Mode};
use crate::headers::Place;
use crate::macroblock::Grid;
use crate::motion::Motion;
use crate::residual::{Levels, QUARTERS, Residual};
use crate::tables::{PATTERN_CODES, ZIGZAG};

pub struct Slice {
    bits: Bits,
    /// How many macroblocks have been left out since the last that was written. A key frame leaves out none.
    skipped: Option<u32>,
    pub counts: Grid<Counts>,
}

/// How many levels each block has, of the luma and of the chroma.
pub type Counts = [[u8; 16]; 2];

const LUMA: usize = 0;
const CHROMA: usize = 1;

impl Slice {
    pub fn start(place: Place, quantiser: u8, size: IVec2) -> Self {
        let skipped = matches!(place, Place::Later { .. }).then_some(0);
        Self { bits: place.slice_header(quantiser), skipped, counts: Grid::new(size) }
    }

    pub fn add_unchanged(&mut self, at: IVec2, motions: &Grid<Motion>) {
        self.write(at, Mode::Moved(IVec2::ZERO), None, motions);
    }

    pub fn add(&mut self, at: IVec2, choice: &Choice, motions: &Grid<Motion>) {
        self.write(at, choice.mode, choice.residual.as_deref(), motions);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.skipped.filter(|&count| count > 0).into_iter().for_each(|count| self.bits.unsigned(count));
        self.bits.finish()
    }

    fn write(&mut self, at: IVec2, mode: Mode, residual: Option<&Residual>, motions: &Grid<Motion>) {
        if let Some(skipped) = &mut self.skipped {
            if residual.is_none() && mode.motion().0 == Some(motions.when_skipped(at)) {
                *skipped += 1;
                return;
            }
            self.bits.unsigned(std::mem::take(skipped));
        }
        let (mut quarters, chroma) = residual.map_or((0, 0), Residual::pattern);
        match mode {
            Mode::Moved(vector) => {
                self.bits.unsigned(0); // mb_type: one vector
                (vector - motions.expected(at)).to_array().into_iter().for_each(|it| self.bits.signed(it));
                self.bits.unsigned(PATTERN_CODES[(quarters | chroma << 4) as usize].into());
            }
            Mode::Intra(intra) => {
                let first_type = if self.skipped.is_some() { 6 } else { 1 };
                quarters = if quarters == 0 { 0 } else { 0b1111 };
                self.bits.unsigned(first_type + intra as u32 + 4 * chroma + 12 * quarters.min(1));
                self.bits.unsigned(intra.chroma_mode());
            }
        }
        let Some(residual) = residual else { return };
        self.bits.signed(0); // mb_qp_delta
        self.counts[at] = [&residual.luma, &residual.chroma].map(|it| it.present.map(|bits| bits.count_ones() as u8));

        let is_intra = matches!(mode, Mode::Intra(_));
        if is_intra {
            let context = self.context(at, LUMA, 0);
            cavlc::write_all(&mut self.bits, context, ZIGZAG.map(|block| residual.luma.means[block]));
        }
        for quarter in (0..4).filter(|quarter| quarters >> quarter & 1 == 1) {
            self.write_quarter(at, LUMA, quarter, &residual.luma, is_intra);
        }
        if chroma >= 1 {
            for blocks in &QUARTERS[..2] {
                cavlc::write_all(&mut self.bits, Context::ChromaMeans, blocks.map(|at| residual.chroma.means[at]));
            }
        }
        if chroma == 2 {
            (0..2).for_each(|colour| self.write_quarter(at, CHROMA, colour, &residual.chroma, true));
        }
    }

    fn write_quarter(&mut self, at: IVec2, plane: usize, quarter: usize, levels: &Levels, has_means_apart: bool) {
        let first = usize::from(has_means_apart);
        for block in QUARTERS[quarter] {
            let (context, present) = (self.context(at, plane, block), levels.present[block] as u32 >> first);
            cavlc::write(&mut self.bits, context, 16 - first as u32, present, |at| levels.scan[first + at][block]);
        }
    }

    fn context(&self, at: IVec2, plane: usize, block: usize) -> Context {
        let side = if plane == LUMA { 4 } else { 2 };
        let count = |at: IVec2, block: usize| self.counts.get(at).map(|counts| counts[plane][block]);
        let left =
            if block.is_multiple_of(side) { count(at - IVec2::X, block + side - 1) } else { count(at, block - 1) };
        let above = if block < 4 { count(at - IVec2::Y, block + 4 * (side - 1)) } else { count(at, block - 4) };
        Context::Nearby(left.zip(above).map(|(left, above)| (left + above).div_ceil(2)).or(left).or(above).unwrap_or(0))
    }
}
