//! Decides how one macroblock is coded.

use fearless_simd::Simd;
use glam::IVec2;

use crate::intra::Intra;
use crate::macroblock::{Grid, Macroblock};
use crate::motion::{Motion, Search};
use crate::reference::Reference;
use crate::residual::{Quantiser, Residual};

/// A prediction that is nearer than the first of these would have no levels, and one beyond the second is sure to.
const CLOSE: u32 = 160;
const FAR: u32 = 700;
/// What an intra macroblock's header and first coefficients cost, as a difference in its samples.
const INTRA_COST: u32 = 100;

#[derive(Debug, Clone, Copy)]
pub enum Mode {
    Moved(IVec2),
    Intra(Intra),
}

impl Mode {
    pub fn motion(self) -> Motion {
        Motion(if let Self::Moved(vector) = self { Some(vector) } else { None })
    }
}

pub struct Choice {
    pub mode: Mode,
    /// `None` only for one that is moved.
    pub residual: Option<Box<Residual>>,
    pub decoded: Macroblock,
}

pub struct Chooser<'a, S> {
    pub simd: S,
    pub at: IVec2,
    pub wanted: &'a Macroblock,
    pub quantiser: &'a Quantiser,
    pub reference: &'a Reference,
    pub decoded: &'a Grid<Macroblock>,
    pub motions: &'a Grid<Motion>,
}

impl<S: Simd> Chooser<'_, S> {
    #[inline(always)]
    pub fn for_key_frame(&self) -> Choice {
        let (_, intra, predicted) = self.best_intra();
        self.correct(Mode::Intra(intra), predicted)
    }

    #[inline(always)]
    pub fn for_later_frame(&self) -> Choice {
        let (free, reach) = (self.motions.when_skipped(self.at), self.reference.reach(self.at));
        if free.cmpge(*reach.start()).all() && free.cmple(*reach.end()).all() {
            let predicted = self.reference.fetch(self.simd, self.at, free);
            let distance = predicted.distance(self.wanted);
            if distance < CLOSE && self.is_nowhere_far_from(&predicted) {
                return Choice { mode: Mode::Moved(free), residual: None, decoded: predicted };
            }
            if distance < FAR
                && let choice @ Choice { residual: None, .. } = self.correct(Mode::Moved(free), predicted)
            {
                return choice;
            }
        }
        let search = Search::run(self.simd, self.at, self.wanted, self.reference, self.motions);
        let moved = self.reference.fetch(self.simd, self.at, search.best);
        if search.cost > CLOSE {
            let (distance, intra, predicted) = self.best_intra();
            if distance + INTRA_COST < moved.distance(self.wanted) {
                return self.correct(Mode::Intra(intra), predicted);
            }
        }
        self.correct(Mode::Moved(search.best), moved)
    }

    /// For one that has not changed, though what a decoder has of it may have.
    #[inline(always)]
    pub fn held(&self) -> Choice {
        self.correct(Mode::Moved(IVec2::ZERO), self.decoded[self.at])
    }

    /// A sum of differences can be small, and yet hide the glint of an eye.
    #[inline(always)]
    fn is_nowhere_far_from(&self, predicted: &Macroblock) -> bool {
        let pairs = predicted.luma.as_flattened().iter().zip(self.wanted.luma.as_flattened());
        pairs.map(|(&predicted, &wanted)| predicted.abs_diff(wanted)).fold(0, u8::max) < 12
    }

    #[inline(always)]
    fn best_intra(&self) -> (u32, Intra, Macroblock) {
        let mut best = (u32::MAX, Intra::Flat, Macroblock::default());
        for intra in [Intra::FromAbove, Intra::FromLeft, Intra::Flat] {
            if let Some(predicted) = intra.predict(self.decoded, self.at)
                && let distance = predicted.distance(self.wanted)
                && distance < best.0
            {
                best = (distance, intra, predicted);
            }
        }
        best
    }

    #[inline(always)]
    fn correct(&self, mode: Mode, mut decoded: Macroblock) -> Choice {
        let is_intra = matches!(mode, Mode::Intra(_));
        let mut residual = Box::<Residual>::default();
        self.simd.vectorize(
            #[inline(always)]
            || residual.find(self.simd, self.wanted, &mut decoded, self.quantiser, is_intra),
        );
        Choice { mode, residual: (is_intra || residual.pattern() != (0, 0)).then_some(residual), decoded }
    }
}
