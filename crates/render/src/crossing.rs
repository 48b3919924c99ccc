//! Finds exactly where one facet gives way to another between two samples, and how far apart they are there.

use glam::{Vec2, Vec4};

use crate::facet::Facet;
use crate::raster::FARTHEST;

pub struct Crossing {
    /// On the screen.
    pub place: Vec2,
    /// At right angles to the line that the crossing is on; of any length.
    pub across: Vec2,
    /// How far, in metres, the first facet is in front of the second; negative if it is behind.
    pub gap: f32,
    /// Of whichever is in front.
    pub nearness: f32,
}

impl Crossing {
    /// The crossing between `first`, seen at the place `from`, and `second`, seen at `to`.
    #[inline(always)]
    pub fn find(first: &Facet, from: Vec2, second: &Facet, to: Vec2) -> Self {
        let (leaving, entering) = (Track::new(first, from, to), Track::new(second, to, from));
        let (exit, exit_edge) = leaving.end();
        let (entry, entry_edge) = entering.end();
        let entry = 1.0 - entry;
        let lead = |t: f32| leaving.nearness(t) - entering.nearness(1.0 - t);
        let (at_exit, at_entry) = (lead(exit), lead(entry));
        let nearness = leaving.nearness(exit).max(entering.nearness(1.0 - entry));

        let pierces = at_exit * at_entry < 0.0 && (at_exit - at_entry).abs() > nearness * 1e-5;
        let (t, across) = if pierces {
            let (first, second) = (&first.planes, &second.planes);
            let across = Vec2::new(first.per_x.w - second.per_x.w, first.per_y.w - second.per_y.w);
            (exit + (entry - exit) * at_exit / (at_exit - at_entry), across)
        } else if exit < 1.0 && (at_exit > 0.0 || entry <= 0.0) {
            (exit, edge_normal(first, exit_edge))
        } else {
            (entry, edge_normal(second, entry_edge))
        };

        // Where the facets do not overlap, smaller ones lie between them. A surface that only curves away sharply
        // must not pass for a gap, so then the lesser lead counts.
        let lead = match (pierces, entry > exit) {
            (true, _) => 0.0,
            (false, true) if at_exit.abs() < at_entry.abs() => at_exit,
            (false, true) => at_entry,
            (false, false) => lead(t),
        };
        let gap = lead / (nearness * (nearness - lead.abs()).max(FARTHEST));
        Self { place: from.lerp(to, t), across, gap, nearness }
    }
}

/// A facet's planes at a sample that it covers, and at the neighbouring one.
struct Track {
    here: Vec4,
    there: Vec4,
}

impl Track {
    #[inline(always)]
    fn new(facet: &Facet, here: Vec2, there: Vec2) -> Self {
        Self { here: facet.planes.at(here - facet.origin()), there: facet.planes.at(there - facet.origin()) }
    }

    #[inline(always)]
    fn nearness(&self, t: f32) -> f32 {
        self.here.w + (self.there.w - self.here.w) * t
    }

    /// How much of the way to the neighbour the facet covers, and the edge at which it ends.
    #[inline(always)]
    fn end(&self) -> (f32, usize) {
        let zeros = (self.here / (self.here - self.there)).max(Vec4::ZERO).min(Vec4::ONE);
        let ends = Vec4::select(self.there.cmplt(Vec4::ZERO), zeros, Vec4::ONE);
        let end = ends.min_element();
        (end, ends.cmpeq(Vec4::splat(end)).bitmask().trailing_zeros() as usize % 4)
    }
}

#[inline(always)]
fn edge_normal(facet: &Facet, edge: usize) -> Vec2 {
    Vec2::new(facet.planes.per_x[edge], facet.planes.per_y[edge])
}
