//! Where a macroblock came from in the frame before. Vectors are in quarters of a pixel.

use std::ops::RangeInclusive;

use fearless_simd::Simd;
use glam::IVec2;

use crate::bits::signed_length;
use crate::macroblock::{Grid, Macroblock};
use crate::reference::Reference;

/// How much difference in the samples one bit is worth.
const BIT: u32 = 4;
/// Above this cost, what is looked for may be pixels away.
const LOST: u32 = 900;
const MOST_STEPS: usize = 12;

/// `None` for an intra macroblock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Motion(pub Option<IVec2>);

impl Motion {
    pub const STILL: Self = Self(Some(IVec2::ZERO));
}

impl Grid<Motion> {
    /// What a decoder expects of a macroblock from its neighbours (H.264, 8.4.1.3).
    #[inline(always)]
    pub fn expected(&self, at: IVec2) -> IVec2 {
        let diagonal = self.get(at + IVec2::new(1, -1)).or(self.get(at - 1));
        let neighbours = [self.get(at - IVec2::X), self.get(at - IVec2::Y), diagonal];
        match neighbours.map(|neighbour| neighbour.and_then(|motion| motion.0)) {
            [Some(only), None, None] | [None, Some(only), None] | [None, None, Some(only)] => only,
            vectors => {
                let [a, b, c] = vectors.map(Option::unwrap_or_default);
                a.min(b).max(a.max(b).min(c))
            }
        }
    }

    /// The vector that a macroblock has if it is left out (H.264, 8.4.1.1).
    #[inline(always)]
    pub fn when_skipped(&self, at: IVec2) -> IVec2 {
        let holds = |neighbour| self.get(at - neighbour).is_none_or(|&motion| motion == Motion::STILL);
        if holds(IVec2::X) || holds(IVec2::Y) { IVec2::ZERO } else { self.expected(at) }
    }
}

/// The hunt for one macroblock's vector.
pub struct Search<'a, S> {
    simd: S,
    at: IVec2,
    wanted: &'a Macroblock,
    reference: &'a Reference,
    reach: RangeInclusive<IVec2>,
    expected: IVec2,
    pub best: IVec2,
    pub cost: u32,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    pub fn run(simd: S, at: IVec2, wanted: &'a Macroblock, reference: &'a Reference, motions: &Grid<Motion>) -> Self {
        let (reach, expected) = (reference.reach(at), motions.expected(at));
        let mut search = Self { simd, at, wanted, reference, reach, expected, best: IVec2::MAX, cost: u32::MAX };
        // Its own place and the one below still hold how they moved last time.
        let nearby = [IVec2::ZERO, IVec2::NEG_X, IVec2::NEG_Y, IVec2::Y].map(|offset| motions.get(at + offset)?.0);
        let guesses = [Some(expected), Some(IVec2::ZERO), nearby[0], nearby[1], nearby[2], nearby[3]];
        for (place, guess) in guesses.iter().enumerate() {
            if let Some(vector) = *guess
                && !guesses[..place].contains(guess)
            {
                search.try_out(vector);
            }
        }
        for step in [12, 4, 2, 1] {
            if step == 1 || search.cost > LOST * step.min(4) as u32 / 4 {
                search.descend(step);
            }
        }
        search
    }

    #[inline(always)]
    fn descend(&mut self, step: i32) {
        let mut last = self.best;
        for _ in 0..MOST_STEPS {
            let centre = self.best;
            for direction in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                if centre + direction * step != last {
                    self.try_out(centre + direction * step);
                }
            }
            if self.best == centre {
                return;
            }
            last = centre;
        }
    }

    #[inline(always)]
    fn try_out(&mut self, vector: IVec2) {
        let vector = vector.max(*self.reach.start()).min(*self.reach.end());
        let surprise = vector - self.expected;
        let bits = signed_length(surprise.x) + signed_length(surprise.y);
        let cost = self.reference.distance(self.simd, self.at, vector, self.wanted) + BIT * bits;
        if cost < self.cost {
            (self.best, self.cost) = (vector, cost);
        }
    }
}
