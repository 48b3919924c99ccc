//! Gathers a tile's samples into fragments: one for each surface in each pixel, so that it is shaded only once.

use fearless_simd::u64x8;
use footlights_mesh::Vertex;
use glam::{UVec2, Vec2, Vec3};

use crate::facet::Facet;
use crate::geometry::Geometry;
use crate::raster::{SAMPLE_X, SAMPLE_Y, Samples, Tile};
use crate::simd::*;
use crate::view::SAMPLES_PER_PIXEL;

/// The lanes of a block of samples that belong to its first pixel.
const FIRST_PIXEL: [usize; 4] = [0, 1, BLOCK, BLOCK + 1];

/// Facets farther apart than this in their list are taken to be on different pieces, such as a sleeve and the coat that
/// it sinks into. They are shaded apart, since no ink may hide the step between them.
const ONE_PIECE: u32 = 64;

/// The four samples of each of a block of pixels.
pub struct PixelBlock<S: Simd> {
    corner: Vec2,
    nearness: [Words<S>; 4],
    facet: [Words<S>; 4],
    surface: [Words<S>; 4],
    /// A bit for each sample that is not yet in a fragment.
    waiting: u64,
    /// Whether one facet covers every sample, as it does over most of a wall.
    plain: bool,
}

/// One surface in a block of pixels. Each pixel is shaded at one of the samples that the surface covers.
pub struct Fragments<S: Simd> {
    pub surface: usize,
    /// The pixels that it touches; the other lanes hold nothing of use.
    pub mask: Mask<S>,
    pub coverage: Floats<S>,
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub depth: Floats<S>,
    facet: Words<S>,
}

/// Where fragments are in their material's pattern, and how much of it one pixel spans.
#[derive(Clone, Copy)]
pub struct Uvs<S: Simd> {
    pub u: Floats<S>,
    pub v: Floats<S>,
    pub pixel_u: Floats<S>,
    pub pixel_v: Floats<S>,
}

impl<S: Simd> PixelBlock<S> {
    /// The block of pixels at `offset` in the tile, if it shows any surface from `first_surface` on.
    #[inline(always)]
    pub fn gather(simd: S, tile: &Tile, offset: UVec2, first_surface: u32) -> Option<Self> {
        let (column, row) = (offset.x as usize / 2, offset.y as usize / 2);
        let (columns, rows) = tile.inner_blocks();
        if !(columns.contains(&column) && rows.contains(&row)) {
            return None;
        }
        let (upper, lower) = (&tile.rows[row][column..column + 2], &tile.rows[row + 1][column..column + 2]);
        let quarters: [&Samples; 4] = [&upper[0], &upper[1], &lower[0], &lower[1]];
        let [mut nearness, mut facet, mut surface] = [[Words::splat(simd, 0); 4]; 3];
        for (quarter, samples) in quarters.into_iter().enumerate() {
            nearness[quarter] = Floats::load_array_ref(simd, &samples.nearness).bitcast();
            facet[quarter] = Words::load_array_ref(simd, &samples.facet);
            surface[quarter] = Words::load_array_ref(simd, &samples.surface);
        }
        if surface[0].max(surface[1]).max(surface[2].max(surface[3])).simd_lt(first_surface).all_true() {
            return None;
        }
        let corner = (tile.corner + offset).as_vec2() * SAMPLES_PER_PIXEL;
        let first = quarters[0].facet[0];
        let plain =
            ((facet[0] ^ first) | (facet[1] ^ first) | (facet[2] ^ first) | (facet[3] ^ first)).simd_eq(0).all_true();
        if plain {
            return Some(Self {
                corner,
                nearness: [by_pixel(nearness)[0]; 4],
                facet,
                surface,
                waiting: u64::MAX,
                plain,
            });
        }
        let surface = by_pixel(surface);
        let mut waiting = 0;
        for (sample, surface) in surface.into_iter().enumerate() {
            waiting |= surface.simd_ge(first_surface).to_bitmask() << (sample * LANES);
        }
        Some(Self { corner, nearness: by_pixel(nearness), facet: by_pixel(facet), surface, waiting, plain })
    }

    #[inline(always)]
    pub fn next_surface(&mut self, simd: S) -> Option<Fragments<S>> {
        let first = set_bits(self.waiting).next()?;
        let surface = self.surface[first / LANES][first % LANES];
        let [mut coverage, mut x, mut y] = [Floats::splat(simd, 0.0); 3];
        let (mut nearness, mut facet) = (self.nearness[0], self.facet[0]);
        if self.plain {
            (coverage, x, y, self.waiting) = (coverage + 1.0, x + SAMPLE_X[0], y + SAMPLE_Y[0], 0);
        }
        for sample in 0..4 {
            if self.waiting == 0 {
                break;
            }
            let unclaimed = Mask::from_bitmask(simd, self.waiting >> (sample * LANES));
            let (same, fresh) = (unclaimed & self.surface[sample].simd_eq(surface), coverage.simd_eq(0.0));
            let nearby = (self.facet[sample] - facet + ONE_PIECE).simd_le(2 * ONE_PIECE);
            let (joins, leads) = (same & (fresh | nearby), same & fresh);
            self.waiting &= !(joins.to_bitmask() << (sample * LANES));
            coverage = joins.select(coverage + 0.25, coverage);
            x = leads.select(Floats::splat(simd, SAMPLE_X[FIRST_PIXEL[sample]]), x);
            y = leads.select(Floats::splat(simd, SAMPLE_Y[FIRST_PIXEL[sample]]), y);
            nearness = leads.select(self.nearness[sample], nearness);
            facet = leads.select(self.facet[sample], facet);
        }
        Some(Fragments {
            surface: surface as usize,
            mask: coverage.simd_gt(0.0),
            coverage,
            x: Floats::load_array(simd, LANE_COLUMNS).mul_add(SAMPLES_PER_PIXEL, x + self.corner.x),
            y: Floats::load_array(simd, LANE_ROWS).mul_add(SAMPLES_PER_PIXEL, y + self.corner.y),
            depth: nearness.bitcast::<Floats<S>>().recip(),
            facet,
        })
    }
}

/// Turns two by two blocks of samples into the first, second, third and fourth samples of a block of pixels.
#[inline(always)]
fn by_pixel<S: Simd>([top_left, top_right, bottom_left, bottom_right]: [Words<S>; 4]) -> [Words<S>; 4] {
    let (even_left, odd_left) = top_left.deinterleave(bottom_left);
    let (even_right, odd_right) = top_right.deinterleave(bottom_right);
    let (first, third) = join_rows(even_left, even_right);
    let (second, fourth) = join_rows(odd_left, odd_right);
    [first, second, third, fourth]
}

/// From the halves of eight rows, two lanes to each, makes the even rows and the odd rows.
#[inline(always)]
fn join_rows<S: Simd>(left: Words<S>, right: Words<S>) -> (Words<S>, Words<S>) {
    let (left, right) = (left.bitcast::<u64x8<S>>(), right.bitcast::<u64x8<S>>());
    let even = left.unzip_low(left).zip_low(right.unzip_low(right));
    let odd = left.unzip_high(left).zip_low(right.unzip_high(right));
    (even.bitcast(), odd.bitcast())
}

impl<S: Simd> Fragments<S> {
    /// Adds to `sum` as much of `colour` as is covered.
    #[inline(always)]
    pub fn add(&self, sum: Vectors<S>, colour: Vectors<S>) -> Vectors<S> {
        sum.replace(self.mask, sum + colour * self.coverage)
    }

    /// The normals in the mesh's own space, not of unit length.
    #[inline(always)]
    pub fn normals(&self, geometry: &Geometry, vertices: &[Vertex]) -> Vectors<S> {
        let simd = self.x.simd;
        let mut normals = Vectors::splat(simd, Vec3::Y);
        let mut waiting = self.mask.to_bitmask();
        while let Some((index, lanes)) = self.next_facet(&mut waiting) {
            let facet = &geometry.facets[index];
            let [a, b, c] = corner_vertices(geometry.corners[index], vertices);
            let (second, third) = self.weights(facet);
            let blend = Vectors::splat(simd, a.normal).plus(b.normal - a.normal, second);
            normals = normals.replace(lanes, blend.plus(c.normal - a.normal, third));
        }
        normals
    }

    #[inline(always)]
    pub fn uvs(&self, geometry: &Geometry, vertices: &[Vertex]) -> Uvs<S> {
        let [mut at, mut per_x, mut per_y] = [[Floats::splat(self.x.simd, 0.0); 2]; 3];
        let mut waiting = self.mask.to_bitmask();
        while let Some((index, lanes)) = self.next_facet(&mut waiting) {
            let facet = &geometry.facets[index];
            let [a, b, c] = corner_vertices(geometry.corners[index], vertices);
            let (second, third) = self.weights(facet);
            let (across, down) = (facet.planes.per_x, facet.planes.per_y);
            for axis in 0..2 {
                let (to_b, to_c) = (b.uv[axis] - a.uv[axis], c.uv[axis] - a.uv[axis]);
                let from_a = second.mul_add(to_b, third * to_c);
                at[axis] = lanes.select(from_a + a.uv[axis], at[axis]);
                per_x[axis] = lanes.select(from_a.mul_sub(across.w, across.y * to_b + across.z * to_c), per_x[axis]);
                per_y[axis] = lanes.select(from_a.mul_sub(down.w, down.y * to_b + down.z * to_c), per_y[axis]);
            }
        }
        let scale = self.depth * SAMPLES_PER_PIXEL;
        Uvs {
            u: at[0],
            v: at[1],
            pixel_u: per_x[0].hypot(per_y[0]).mul_add(scale, 1e-6),
            pixel_v: per_x[1].hypot(per_y[1]).mul_add(scale, 1e-6),
        }
    }

    /// The facet of the first lane in `waiting`, and all the lanes that show it, which then wait no longer.
    #[inline(always)]
    fn next_facet(&self, waiting: &mut u64) -> Option<(usize, Mask<S>)> {
        let index = self.facet[set_bits(*waiting).next()? % LANES];
        let lanes = self.facet.simd_eq(index);
        *waiting &= !lanes.to_bitmask();
        Some((index as usize, lanes))
    }

    /// The weights of the second and third corners.
    #[inline(always)]
    fn weights(&self, facet: &Facet) -> (Floats<S>, Floats<S>) {
        let (x, y, planes) = (self.x - facet.origin.x, self.y - facet.origin.y, &facet.planes);
        (
            x.mul_add(planes.per_x.y, y.mul_add(planes.per_y.y, planes.at_origin.y)) * self.depth,
            x.mul_add(planes.per_x.z, y.mul_add(planes.per_y.z, planes.at_origin.z)) * self.depth,
        )
    }
}

#[inline(always)]
fn corner_vertices([a, b, c]: [u32; 3], vertices: &[Vertex]) -> [&Vertex; 3] {
    [&vertices[a as usize], &vertices[b as usize], &vertices[c as usize]]
}
