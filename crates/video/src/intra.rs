//! Predicts a macroblock from its decoded neighbours (H.264, 8.3.3 and 8.3.4).

use glam::IVec2;

use crate::macroblock::{Grid, HALF, Macroblock, SIDE};

/// Numbered as the standard has them for luma.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intra {
    FromAbove = 0,
    FromLeft = 1,
    Flat = 2,
}

impl Intra {
    pub fn chroma_mode(self) -> u32 {
        2 - self as u32
    }

    /// `None` if the neighbour that it needs is beyond the frame.
    #[inline(always)]
    pub fn predict(self, decoded: &Grid<Macroblock>, at: IVec2) -> Option<Macroblock> {
        let (left, above) = (decoded.get(at - IVec2::X), decoded.get(at - IVec2::Y));
        Some(match self {
            Self::FromAbove => {
                Macroblock { luma: [above?.luma[SIDE - 1]; SIDE], chroma: [above?.chroma[HALF - 1]; HALF] }
            }
            Self::FromLeft => {
                let mut block = *left?;
                block.luma.iter_mut().for_each(|row| *row = [row[SIDE - 1]; SIDE]);
                let halves = block.chroma.as_flattened_mut().as_chunks_mut::<HALF>().0;
                halves.iter_mut().for_each(|row| *row = [row[HALF - 1]; HALF]);
                block
            }
            Self::Flat => flat(left, above),
        })
    }
}

fn flat(left: Option<&Macroblock>, above: Option<&Macroblock>) -> Macroblock {
    let beside = left.map(|block| block.luma.map(|row| row[SIDE - 1]));
    let luma = mean(beside, above.map(|block| block.luma[SIDE - 1]));
    let mut block = Macroblock { luma: [[luma; SIDE]; SIDE], ..Macroblock::default() };
    // Chroma has a level for each square of four samples. Those off the diagonal go by the nearer neighbour alone.
    for (top, first) in [0, 4].into_iter().flat_map(|top| [0, 4, 8, 12].map(|first| (top, first))) {
        let beside = left.map(|block| [0, 1, 2, 3].map(|row| block.chroma[top + row][first | (HALF - 1)]));
        let over = above.map(|block| [0, 1, 2, 3].map(|column| block.chroma[HALF - 1][first + column]));
        let level = match (top, first % HALF) {
            (0, 4) => mean(over.or(beside), None),
            (4, 0) => mean(beside.or(over), None),
            _ => mean(beside, over),
        };
        block.chroma[top..top + 4].iter_mut().for_each(|row| row[first..first + 4].fill(level));
    }
    block
}

fn mean<const N: usize>(these: Option<[u8; N]>, those: Option<[u8; N]>) -> u8 {
    let sum = |samples: [u8; N]| samples.into_iter().map(usize::from).sum::<usize>();
    match (these.or(those), those.or(these)) {
        (Some(these), Some(those)) => ((sum(these) + sum(those) + N) / (2 * N)) as u8,
        _ => 128,
    }
}
