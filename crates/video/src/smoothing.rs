//! The deblocking filter (H.264, 8.7). It smooths the edges of blocks, without which flat colour gathers grit as it moves.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, u8x16, u8x32, u8x64};
use glam::IVec2;

use crate::macroblock::{Grid, HALF, Macroblock, Row, SIDE};
use crate::motion::Motion;
use crate::slice::Counts;
use crate::tables::Coarseness;

/// How hard each of the four stretches of an edge is smoothed, from 0 to [`HARDEST`].
type Strengths = [u8; 4];
const HARDEST: u8 = 4;
/// A one in the byte of each stretch.
const EACH: u32 = 0x0101_0101;

pub struct Smoother<'a, S> {
    pub simd: S,
    pub coarseness: &'a Coarseness,
    pub motions: &'a Grid<Motion>,
    pub counts: &'a Grid<Counts>,
}

/// Which stretch of an edge each lane is in.
#[derive(Clone, Copy, PartialEq)]
enum Lanes {
    Luma,
    /// Blue and then red, along a level edge.
    ChromaApart,
    /// Blue and red in turn, along an upright one.
    ChromaInTurn,
}

impl<S: Simd> Smoother<'_, S> {
    /// Smooths a macroblock's edges, after those of all before it. It notes it, and any neighbour, that may have changed.
    #[inline(always)]
    pub fn smooth(&self, frame: &mut Grid<Macroblock>, at: IVec2, is_touched: &mut Grid<bool>) {
        for direction in [IVec2::X, IVec2::Y] {
            let edges = self.strengths(at, direction);
            if edges == [[0; 4]; 4] {
                continue;
            }
            let has_border = edges[0] != [0; 4];
            let (mut own, mut before) = (frame[at], frame[if has_border { at - direction } else { at }]);
            let is_upright = direction == IVec2::X;
            if is_upright {
                self.turn(&mut own, 4);
                if has_border {
                    self.turn(&mut before, 4);
                }
            }
            self.smooth_rows(
                &mut before,
                &mut own,
                &edges,
                if is_upright { Lanes::ChromaInTurn } else { Lanes::ChromaApart },
            );
            for (block, at) in
                [(&mut own, at), (&mut before, at - direction)].into_iter().take(1 + usize::from(has_border))
            {
                if is_upright {
                    self.turn(block, 3);
                }
                (frame[at], is_touched[at]) = (*block, true);
            }
        }
    }

    /// For the edge that a macroblock shares with the one before it in `direction`, and the three inside it.
    #[inline(always)]
    fn strengths(&self, at: IVec2, direction: IVec2) -> [Strengths; 4] {
        let (own, motion) = (coded(&self.counts[at], direction), self.motions[at].0);
        let border = match (motion, self.motions.get(at - direction)) {
            (_, None) => 0,
            (Some(own_way), Some(&Motion(Some(other_way)))) => {
                let either = own[0] | coded(&self.counts[at - direction], direction)[3];
                let have_parted = (own_way - other_way).abs().max_element() >= 4;
                either + if have_parted { EACH } else { either }
            }
            _ => EACH * u32::from(HARDEST),
        };
        let inside = |edge: usize| if motion.is_some() { 2 * (own[edge - 1] | own[edge]) } else { 3 * EACH };
        [border.to_le_bytes(), inside(1).to_le_bytes(), inside(2).to_le_bytes(), inside(3).to_le_bytes()]
    }

    /// Swaps rows with columns. Chroma takes four shuffles to go one way, and three to come back.
    #[inline(always)]
    fn turn(&self, block: &mut Macroblock, chroma_shuffles: usize) {
        self.shuffle::<4>(block.luma.as_flattened_mut(), 4);
        self.shuffle::<2>(block.chroma.as_flattened_mut(), chroma_shuffles);
    }

    /// Deals the second half of `bytes` in between the first, so many `times`.
    #[inline(always)]
    fn shuffle<const N: usize>(&self, bytes: &mut [u8], times: usize) {
        let mut parts = [u8x64::splat(self.simd, 0); N];
        for (part, bytes) in parts.iter_mut().zip(bytes.chunks_exact(64)) {
            *part = u8x64::from_slice(self.simd, bytes);
        }
        for _ in 0..times {
            let before = parts;
            for at in 0..N / 2 {
                (parts[2 * at], parts[2 * at + 1]) = before[at].interleave(before[N / 2 + at]);
            }
        }
        for (part, bytes) in parts.iter().zip(bytes.chunks_exact_mut(64)) {
            part.store_slice(bytes);
        }
    }

    #[inline(always)]
    fn smooth_rows(&self, before: &mut Macroblock, own: &mut Macroblock, edges: &[Strengths; 4], chroma: Lanes) {
        self.smooth_edge(&mut before.luma[SIDE - 4..], &mut own.luma, edges[0], Lanes::Luma);
        for (edge, &strengths) in edges[1..].iter().enumerate() {
            let (upper, lower) = own.luma[4 * edge..].split_at_mut(4);
            self.smooth_edge(upper, lower, strengths, Lanes::Luma);
        }
        self.smooth_edge(&mut before.chroma[HALF - 4..], &mut own.chroma, edges[0], chroma);
        let (upper, lower) = own.chroma.split_at_mut(4);
        self.smooth_edge(upper, lower, edges[2], chroma);
    }

    /// The edge between the first four rows of `upper` and of `lower`. As in the standard, `p` and `q` run away from it.
    #[inline(always)]
    fn smooth_edge(&self, upper: &mut [Row], lower: &mut [Row], strengths: Strengths, lanes: Lanes) {
        if strengths == [0; 4] {
            return;
        }
        let (simd, &Coarseness { across, along, limits, .. }) = (self.simd, self.coarseness);
        let zero = i16x16::splat(simd, 0);
        let (mut p, mut q) = ([zero; 4], [zero; 4]);
        for at in 0..4 {
            (p[at], q[at]) = (widen(simd, &upper[3 - at]), widen(simd, &lower[at]));
        }
        let limit = strengths.map(|strength| limits[usize::from(strength)]);
        let limit = i16x16::load_array(
            simd,
            std::array::from_fn(|lane| limit[if lanes == Lanes::ChromaApart { lane % 8 / 2 } else { lane / 4 }]),
        );
        let step = (p[0] - q[0]).abs();
        let is_false =
            limit.simd_ge(0) & step.simd_lt(across) & (p[1] - p[0]).abs().max((q[1] - q[0]).abs()).simd_lt(along);

        let is_luma = lanes == Lanes::Luma;
        let is_flat = [(p[2] - p[0]).abs().simd_lt(along), (q[2] - q[0]).abs().simd_lt(along)];
        let one = i16x16::splat(simd, 1);
        let most = limit + if is_luma { is_flat[0].select(one, zero) + is_flat[1].select(one, zero) } else { one };
        let shift = ((((q[0] - p[0]) << 2) + p[1] - q[1] + 4) >> 3).max(-most).min(most);
        for (side, (own, other, shift)) in [(p, q, shift), (q, p, -shift)].into_iter().enumerate() {
            let mut new = own;
            if strengths[0] < HARDEST {
                new[0] += shift;
                let pull = (own[2] + ((own[0] + other[0] + 1) >> 1) - own[1] - own[1]) >> 1;
                new[1] += is_flat[side].select(pull.max(-limit).min(limit), zero);
            } else {
                new[0] = (own[1] + own[1] + own[0] + other[1] + 2) >> 2;
                if is_luma {
                    let (is_wide, sum) = (is_flat[side] & step.simd_lt((across >> 2) + 2), own[1] + own[0] + other[0]);
                    new[0] = is_wide.select((own[2] + sum + sum + other[1] + 4) >> 3, new[0]);
                    new[1] = is_wide.select((own[2] + sum + 2) >> 2, own[1]);
                    new[2] = is_wide.select((own[3] + own[3] + own[2] * 3 + sum + 4) >> 3, own[2]);
                }
            }
            for at in 0..if is_luma { 3 } else { 1 } {
                let row = if side == 0 { &mut upper[3 - at] } else { &mut lower[at] };
                *row = narrow(is_false.select(new[at], own[at]));
            }
        }
    }
}

/// For each line of luma blocks across `direction`, a byte for each block, which is one if it has any levels.
#[inline(always)]
fn coded([luma, _]: &Counts, direction: IVec2) -> [u32; 4] {
    let (mut lines, (across, along)) = ([0; 4], if direction == IVec2::Y { (4, 1) } else { (1, 4) });
    for (line, blocks) in lines.iter_mut().enumerate() {
        for block in 0..4 {
            *blocks |= u32::from(luma[line * across + block * along] != 0) << (8 * block);
        }
    }
    lines
}

#[inline(always)]
fn widen<S: Simd>(simd: S, row: &Row) -> i16x16<S> {
    let (low, high) = u8x16::load_array_ref(simd, row).widen();
    low.combine(high).bitcast()
}

#[inline(always)]
fn narrow<S: Simd>(samples: i16x16<S>) -> Row {
    let bytes: u8x32<S> = samples.max(0).min(255).bitcast();
    bytes.unzip_low(bytes).split().0.to_array()
}
