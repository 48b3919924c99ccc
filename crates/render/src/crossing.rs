//! Finds where a line may run between neighbouring samples: exactly where one facet gives way to another, and how far
//! apart they are there.

use fearless_simd::f32x4;

use crate::facet::Facet;
use crate::geometry::Geometry;
use crate::raster::{FARTHEST, Samples, Tile};
use crate::simd::*;
use crate::view::{SAMPLES_PER_PIXEL, View};

/// The gap in depth, in metres, below which a surface is not taken to pass in front of another.
pub const LEAST_GAP: f32 = 0.006;

/// Neighbouring samples of a tile that may have a line between them.
#[derive(Default)]
pub struct Pairs {
    count: usize,
    first_facets: Vec<u32>,
    second_facets: Vec<u32>,
    /// The first sample's column and row in the tile, a byte each, and above them [`DOWNWARDS`].
    places: Vec<u32>,
}

/// The second sample of the pair is below the first, not on its right.
const DOWNWARDS: u32 = 1 << 16;
const PLACES_IN_BLOCK: [u32; LANES] =
    [0x0, 0x1, 0x2, 0x3, 0x100, 0x101, 0x102, 0x103, 0x200, 0x201, 0x202, 0x203, 0x300, 0x301, 0x302, 0x303];

pub struct Crossings<S: Simd> {
    /// The lanes that hold a crossing.
    pub mask: Mask<S>,
    pub downwards: Mask<S>,
    /// On the screen.
    pub x: Floats<S>,
    pub y: Floats<S>,
    /// How far from there the line may really be, in samples, when slivers that no sample hit lie in between.
    pub doubt: Floats<S>,
    /// A unit vector at right angles to the edge that is crossed.
    pub across: (Floats<S>, Floats<S>),
    /// How many samples the facet reaches back from that edge. The edges of a sliver may not run along the line.
    pub breadth: Floats<S>,
    /// How far, in metres, the first facet is in front of the second; negative if it is behind.
    pub gap: Floats<S>,
    /// Of whichever is in front.
    pub nearness: Floats<S>,
    pub surfaces: [Words<S>; 2],
}

impl Pairs {
    /// Finds the pairs that have a surface from `first_surface` on at either side.
    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, tile: &Tile, view: &View, first_surface: u32) {
        self.count = 0;
        let pixel = view.focal_length.recip();
        let (columns, rows) = tile.inner_blocks();
        for list in [&mut self.first_facets, &mut self.second_facets, &mut self.places] {
            list.resize(list.len().max((2 * columns.len() * rows.len() + 1) * LANES), 0);
        }
        for row in rows {
            for column in columns.clone() {
                let here = Lanes::load(simd, &tile.rows[row][column]);
                let right = here.shifted_left(Lanes::load(simd, &tile.rows[row][column + 1]));
                let below = here.shifted_up(Lanes::load(simd, &tile.rows[row + 1][column]));
                if ((here.facet ^ right.facet) | (here.facet ^ below.facet)).simd_eq(0).all_true() {
                    continue;
                }
                let (rightwards, downwards) =
                    (here.edges(right, pixel, first_surface), here.edges(below, pixel, first_surface));
                if (rightwards | downwards).any_true() {
                    let places = Words::load_array(simd, PLACES_IN_BLOCK) + ((row << 8 | column) * BLOCK) as u32;
                    self.push(rightwards, here.facet, right.facet, places);
                    self.push(downwards, here.facet, below.facet, places | DOWNWARDS);
                }
            }
        }
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, mask: Mask<S>, first: Words<S>, second: Words<S>, places: Words<S>) {
        let room = self.count..self.count + LANES;
        first.compress(mask).store_slice(&mut self.first_facets[room.clone()]);
        second.compress(mask).store_slice(&mut self.second_facets[room.clone()]);
        places.compress(mask).store_slice(&mut self.places[room]);
        self.count += mask.to_bitmask().count_ones() as usize;
    }

    pub fn batches(&self) -> usize {
        self.count.div_ceil(LANES)
    }

    #[inline(always)]
    pub fn cross<S: Simd>(&self, simd: S, batch: usize, tile: &Tile, geometry: &Geometry) -> Crossings<S> {
        let lanes = batch * LANES..(batch + 1) * LANES;
        let mask = Mask::from_bitmask(simd, (1 << (self.count - lanes.start).min(LANES)) - 1);
        let air = Words::splat(simd, 0);
        let first = mask.select(Words::from_slice(simd, &self.first_facets[lanes.clone()]), air);
        let second = mask.select(Words::from_slice(simd, &self.second_facets[lanes.clone()]), air);
        let places = Words::from_slice(simd, &self.places[lanes]);
        let downwards = places.simd_ge(DOWNWARDS);
        let (from, to) = (tile.place(places), tile.place(downwards.select(places + 0x100, places + 1)));
        let (leaving, entering) = (Track::new(geometry, first, from, to), Track::new(geometry, second, to, from));

        // The first facet runs from 0 to `exit`, and the second from `entry` to 1.
        let (exit, entry) = (leaving.end, 1.0 - entering.end);
        let at_exit = leaving.nearness(exit) - entering.nearness(1.0 - exit);
        let at_entry = leaving.nearness(entry) - entering.nearness(entering.end);
        let nearness = leaving.nearness(exit).max(entering.nearness(entering.end));
        let pierces = (at_exit * at_entry).simd_lt(0.0) & (at_exit - at_entry).abs().simd_gt(nearness * 1e-5);
        let first_ends = exit.simd_lt(1.0) & (at_exit.simd_gt(0.0) | entry.simd_le(0.0));
        let t = pierces.select(exit.lerp(entry, at_exit / (at_exit - at_entry)), first_ends.select(exit, entry));

        // Where the facets do not overlap, smaller ones lie between them. A surface that only curves away sharply
        // must not pass for a gap, so then the lesser lead counts.
        let apart = entry.simd_gt(exit);
        let from_exit = (apart & at_exit.abs().simd_lt(at_entry.abs())) | (!apart & first_ends);
        let lead = from_exit.select(at_exit, at_entry).only(!pierces);

        let goes_on = (first_ends & leaving.goes_on) | (!first_ends & entering.goes_on);
        let farthest = apart.select(first_ends.select(entry, exit), Floats::splat(simd, 1.0).only(first_ends));
        let doubt = ((farthest - t) * 0.5).only(goes_on & !pierces);
        let t = t + doubt;

        let mut across = leaving.edge;
        for (axis, across) in across.iter_mut().enumerate() {
            let at_edge = first_ends.select(*across, entering.edge[axis]);
            *across = pierces.select(leaving.slope[axis] - entering.slope[axis], at_edge);
        }
        let per_length = (across[0].hypot(across[1]) + 1e-20).recip();
        Crossings {
            mask,
            downwards,
            x: from.0.lerp(to.0, t),
            y: from.1.lerp(to.1, t),
            doubt: doubt.abs(),
            across: (across[0] * per_length, across[1] * per_length),
            breadth: (nearness * per_length).only(!pierces & !goes_on),
            gap: lead / (nearness * (nearness - lead.abs()).max(FARTHEST)),
            nearness,
            surfaces: [leaving.surface, entering.surface],
        }
    }
}

type Place<S> = (Floats<S>, Floats<S>);

/// A facet, followed from a sample that it covers to the neighbouring one.
struct Track<S: Simd> {
    nearness_here: Floats<S>,
    nearness_there: Floats<S>,
    /// How much of the way the facet covers.
    end: Floats<S>,
    /// Whether its surface goes on from there.
    goes_on: Mask<S>,
    /// The gradients on the screen of the weight that runs out there, and of nearness.
    edge: [Floats<S>; 2],
    slope: [Floats<S>; 2],
    surface: Words<S>,
}

impl<S: Simd> Track<S> {
    #[inline(always)]
    fn new(geometry: &Geometry, indices: Words<S>, here: Place<S>, there: Place<S>) -> Self {
        let simd = indices.simd;
        let mut rows = [[f32x4::splat(simd, 0.0); LANES]; 4];
        for (lane, index) in indices.to_array().into_iter().enumerate() {
            let Facet { planes, origin, surface, .. } = geometry.facets[index as usize];
            let inner_edges = f32::from_bits(geometry.inner_edges[index as usize].into());
            rows[0][lane] = f32x4::load_array(simd, planes.per_x.to_array());
            rows[1][lane] = f32x4::load_array(simd, planes.per_y.to_array());
            rows[2][lane] = f32x4::load_array(simd, planes.at_origin.to_array());
            rows[3][lane] = f32x4::load_array(simd, [origin.x, origin.y, f32::from_bits(surface), inner_edges]);
        }
        let (per_x, per_y, at_origin) = (transpose(&rows[0]), transpose(&rows[1]), transpose(&rows[2]));
        let [origin_x, origin_y, surface, inner_edges] = transpose(&rows[3]);

        let (mut at_here, mut at_there) = (at_origin, at_origin);
        for plane in 0..4 {
            let (per_x, per_y) = (per_x[plane], per_y[plane]);
            at_here[plane] = per_x.mul_add(here.0 - origin_x, per_y.mul_add(here.1 - origin_y, at_origin[plane]));
            at_there[plane] = per_x.mul_add(there.0 - here.0, per_y.mul_add(there.1 - here.1, at_here[plane]));
        }
        let (mut end, mut edge) = (Floats::splat(simd, 1.0), [Floats::splat(simd, 0.0); 2]);
        let mut goes_on = Words::splat(simd, 0);
        for side in 0..3 {
            let zero = (at_here[side] / (at_here[side] - at_there[side])).max(0.0);
            let sooner = at_there[side].simd_lt(0.0) & zero.simd_lt(end);
            end = sooner.select(zero, end);
            goes_on = sooner.select(inner_edges.bitcast::<Words<S>>() & (1 << side), goes_on);
            edge = [sooner.select(per_x[side], edge[0]), sooner.select(per_y[side], edge[1])];
        }
        let (slope, surface) = ([per_x[3], per_y[3]], surface.bitcast());
        Self {
            nearness_here: at_here[3],
            nearness_there: at_there[3],
            end,
            goes_on: goes_on.simd_ne(0),
            edge,
            slope,
            surface,
        }
    }

    #[inline(always)]
    fn nearness(&self, t: Floats<S>) -> Floats<S> {
        self.nearness_here.lerp(self.nearness_there, t)
    }
}

impl Tile {
    /// Where on the screen the samples are whose column and row in the tile are the two low bytes of `places`.
    #[inline(always)]
    fn place<S: Simd>(&self, places: Words<S>) -> Place<S> {
        let corner = self.corner.as_vec2() * SAMPLES_PER_PIXEL;
        let (column, row) = (to_float(places & 0xff), to_float(places >> 8 & 0xff));
        let (odd_column, odd_row) = (to_float(places & 1), to_float(places >> 8 & 1));
        (odd_row.mul_add(-0.5, column + (corner.x + 0.75)), odd_column.mul_add(0.5, row + (corner.y + 0.25)))
    }
}

#[derive(Clone, Copy)]
struct Lanes<S: Simd> {
    nearness: Floats<S>,
    facet: Words<S>,
    surface: Words<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, samples: &Samples) -> Self {
        Self {
            nearness: Floats::load_array_ref(simd, &samples.nearness),
            facet: Words::load_array_ref(simd, &samples.facet),
            surface: Words::load_array_ref(simd, &samples.surface),
        }
    }

    #[inline(always)]
    fn shifted_left(self, right: Self) -> Self {
        Self {
            nearness: self.nearness.slide_within_blocks::<1>(right.nearness),
            facet: self.facet.slide_within_blocks::<1>(right.facet),
            surface: self.surface.slide_within_blocks::<1>(right.surface),
        }
    }

    #[inline(always)]
    fn shifted_up(self, below: Self) -> Self {
        Self {
            nearness: self.nearness.slide::<BLOCK>(below.nearness),
            facet: self.facet.slide::<BLOCK>(below.facet),
            surface: self.surface.slide::<BLOCK>(below.surface),
        }
    }

    /// The lanes where `other` has another surface, or another facet at quite another depth.
    #[inline(always)]
    fn edges(self, other: Self, pixel: f32, first_surface: u32) -> Mask<S> {
        let least_step = self.nearness * (other.nearness * LEAST_GAP).max(pixel);
        let steps = self.facet.simd_ne(other.facet) & (self.nearness - other.nearness).abs().simd_gt(least_step);
        let in_layer = self.surface.max(other.surface).simd_ge(first_surface);
        (steps | self.surface.simd_ne(other.surface)) & in_layer
    }
}
