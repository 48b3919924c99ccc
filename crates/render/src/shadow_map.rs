//! A picture of what is nearest to a distant light, and soft look-ups in it.

use fearless_simd::{f32x4, f32x8, u64x8};
use footlights_mesh::Triangle;
use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec4, Vec4Swizzles};

use crate::facet::{Planes, whole};
use crate::geometry::{corners_of, signed_area};
use crate::simd::*;

/// A look-up reads a square with this many texels to a side.
const FILTER: usize = 4;
/// Empty texels are left all round, so that a look-up at the border is lit.
const MARGIN: f32 = FILTER as f32 + 1.0;
/// Rows are drawn this many texels at a time.
const RUN: usize = 8;
/// A map that would hold more texels than this is made coarser.
const MOST_TEXELS: f32 = 4e6;

/// Turns picture space into *light space*: metres, with `+z` towards the light.
pub fn light_space(towards_light: Vec3) -> Mat3A {
    let z = towards_light.normalize_or(Vec3::Y);
    let x = Vec3::Y.cross(z).normalize_or(Vec3::X);
    Mat3A::from_cols(x.into(), z.cross(x).into(), z.into()).transpose()
}

/// A light space that is skewed so that level edges along the walls, as well as upright ones, run along its texels and
/// cast shadows with no steps.
pub fn sun_space(towards_sun: Vec3) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = light_space(towards_sun).transpose();
    let skews = [Vec3A::X, Vec3A::Z].map(|wall| z.cross(wall).normalize_or(x));
    let skewed = skews.into_iter().find(|skewed| skewed.dot(x).abs() < 0.65).unwrap_or(y);
    Mat3A::from_cols(x, skewed * skewed.dot(y).signum(), z).transpose()
}

/// A box in light space.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub least: Vec3A,
    pub most: Vec3A,
}

impl Extent {
    pub const EMPTY: Self = Self { least: Vec3A::MAX, most: Vec3A::MIN };

    /// Points that are not numbers are left out.
    #[inline(always)]
    pub fn with(self, point: Vec3A) -> Self {
        Self { least: point.min(self.least), most: point.max(self.most) }
    }

    /// Whether anything in this box can come between the light and anything in `receiver`.
    #[inline(always)]
    pub fn may_shade(&self, receiver: &Self) -> bool {
        self.most.cmpge(receiver.least).all() && self.least.cmple(receiver.most).bitmask() & 0b11 == 0b11
    }

    /// The same for the points in `mask`.
    #[inline(always)]
    pub fn may_shade_any<S: Simd>(&self, at: Vectors<S>, mask: Mask<S>) -> bool {
        let Self { least, most } = self;
        let across = at.x.simd_gt(least.x) & at.x.simd_lt(most.x) & at.y.simd_gt(least.y) & at.y.simd_lt(most.y);
        (mask & across & at.z.simd_lt(most.z)).any_true()
    }

    /// With room for the soft edge of a shadow that has texels of this size.
    pub fn blurred(self, texel: f32) -> Self {
        let blur = Vec3A::new(texel, texel, 0.0) * FILTER as f32 / 2.0;
        Self { least: self.least - blur, most: self.most + blur }
    }
}

/// Which sides of a triangle, as the light sees it, cast a shadow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Casts {
    Nothing,
    Front,
    Both,
}

#[derive(Clone)]
pub struct ShadowMap {
    /// Everything that can darken a look-up.
    pub extent: Extent,
    /// The side of a texel, in metres.
    pub texel: f32,
    /// Where the first texel is in light space.
    origin: Vec2,
    width: usize,
    height: usize,
    /// The greatest `z` at each texel, row by row.
    heights: Vec<f32>,
    /// For each square with a run to its side, the bits of the least and then the greatest height that a look-up
    /// starting in it can read. Most look-ups are settled by these.
    ranges: Vec<u64>,
}

impl ShadowMap {
    /// An empty map of `extent`, unless that is empty or endless. A texel lies on `anchor`, so the texels keep their
    /// places on whatever moves with it, however the extent changes.
    pub fn new(extent: Extent, texel: f32, anchor: Vec2) -> Option<Self> {
        let (least, most) = (extent.least.truncate(), extent.most.truncate());
        if !(least.cmple(most).all() && (most - least).cmplt(Vec2::splat(1e4)).all() && anchor.is_finite()) {
            return None;
        }
        let texel = texel.max(((most - least).element_product() / MOST_TEXELS).sqrt());
        let origin = (((least - anchor) / texel).floor() - MARGIN) * texel + anchor;
        let size = (((most - least) / texel).ceil() + 2.0 * MARGIN + 1.0).as_uvec2();
        let (width, height) = ((size.x as usize).next_multiple_of(RUN), size.y as usize);
        let extent = extent.blurred(texel);
        Some(Self { extent, texel, origin, width, height, heights: vec![f32::MIN; width * height], ranges: Vec::new() })
    }

    /// Draws triangles whose vertices are in light space. `casts` has an entry for each material.
    pub fn draw<S: Simd>(&mut self, simd: S, vertices: &[Vec4], triangles: &[Triangle], casts: &[Casts]) {
        let origin = self.origin.extend(0.0).extend(0.0);
        let scale = Vec4::new(self.texel.recip(), self.texel.recip(), 1.0, 0.0);
        kernel!(simd, {
            for triangle in triangles {
                let casts = casts.get(usize::from(triangle.material.0)).copied().unwrap_or(Casts::Nothing);
                if casts == Casts::Nothing {
                    continue;
                }
                let Some([a, b, c]) = corners_of(vertices, triangle.corners) else { continue };
                let corners = [(a - origin) * scale, (b - origin) * scale, (c - origin) * scale];
                let area = if casts == Casts::Both { signed_area(corners).abs() } else { signed_area(corners) };
                if area > 1e-4 {
                    self.draw_triangle(simd, corners);
                }
            }
            self.find_ranges(simd);
        });
    }

    #[inline(always)]
    fn find_ranges<S: Simd>(&mut self, simd: S) {
        self.ranges.clear();
        for top in (0..self.height).step_by(RUN) {
            let rows = &self.heights[top * self.width..self.height.min(top + RUN + FILTER - 1) * self.width];
            for left in (0..self.width).step_by(RUN) {
                let farther = (left + FILTER - 1).min(self.width - RUN);
                let (mut least, mut most) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
                for row in rows.chunks(self.width) {
                    let near = f32x8::from_slice(simd, &row[left..left + RUN]);
                    let far = f32x8::from_slice(simd, &row[farther..farther + RUN]);
                    (least, most) = (least.min(near.min(far)), most.max(near.max(far)));
                }
                let (least, most) = (least.reduce_min().to_bits(), most.reduce_max().to_bits());
                self.ranges.push(u64::from(least) | u64::from(most) << 32);
            }
        }
    }

    #[inline(always)]
    fn draw_triangle<S: Simd>(&mut self, simd: S, corners: [Vec4; 3]) {
        let limit = Vec2::new(self.width as f32, self.height as f32) - MARGIN;
        let first = corners[0].min(corners[1]).min(corners[2]).xy().ceil().max(Vec2::splat(MARGIN - 1.0));
        let last = corners[0].max(corners[1]).max(corners[2]).xy().floor().min(limit);
        if !first.cmple(last).all() {
            return;
        }
        let planes = Planes::flat(corners, first).overlapping();
        let (first, last) = (whole(first), whole(last));
        let (top, rows) = (first.y as usize, (last.y - first.y) as usize + 1);
        let (runs, runs_in_row) = (self.heights.as_chunks_mut::<RUN>().0, self.width / RUN);
        for run in first.x as usize / RUN..last.x as usize / RUN + 1 {
            let x = f32x8::load_array(simd, [0., 1., 2., 3., 4., 5., 6., 7.]) + ((run * RUN) as i32 - first.x) as f32;
            let in_bounds = x.simd_ge(0.0) & x.simd_le((last.x - first.x) as f32);
            let mut first_weight = x.mul_add(planes.per_x.x, planes.at_origin.x);
            let mut second_weight = x.mul_add(planes.per_x.y, planes.at_origin.y);
            let mut third_weight = x.mul_add(planes.per_x.z, planes.at_origin.z);
            let mut height = x.mul_add(planes.per_x.w, planes.at_origin.w);
            for row in top..top + rows {
                let inside = first_weight.min(second_weight).min(third_weight).simd_ge(0.0) & in_bounds;
                let texels = &mut runs[row * runs_in_row + run];
                let drawn = inside.select(height, f32x8::splat(simd, f32::MIN));
                drawn.max(f32x8::load_array_ref(simd, texels)).store_array(texels);
                first_weight += planes.per_y.x;
                second_weight += planes.per_y.y;
                third_weight += planes.per_y.z;
                height += planes.per_y.w;
            }
        }
    }

    /// How much light, from 0 to 1, reaches points in light space. A cubic spline through the texels smooths away
    /// their steps. Lanes that are not in `mask` are worked out only if it is convenient.
    #[inline(always)]
    pub fn light<S: Simd>(&self, at: Vectors<S>, mask: Mask<S>) -> Floats<S> {
        if !self.extent.may_shade_any(at, mask) {
            return Floats::splat(at.x.simd, 1.0);
        }
        let x = ((at.x - self.origin.x) * self.texel.recip() - 1.0).max(0.0).min((self.width - FILTER) as f32);
        let y = ((at.y - self.origin.y) * self.texel.recip() - 1.0).max(0.0).min((self.height - FILTER) as f32);
        let cells = (truncate(y) >> RUN.ilog2()) * (self.width / RUN) as u32 + (truncate(x) >> RUN.ilog2());
        let mut ranges = [0; LANES];
        for (range, cell) in ranges.iter_mut().zip(cells.min(self.ranges.len() as u32 - 1).to_array()) {
            *range = self.ranges[cell as usize];
        }
        let halves = (u64x8::from_slice(x.simd, &ranges[..8]), u64x8::from_slice(x.simd, &ranges[8..]));
        let (lowest, highest) = halves.0.bitcast::<Floats<S>>().deinterleave(halves.1.bitcast::<Floats<S>>());
        let lit = at.z.simd_ge(highest);
        if (lit | at.z.simd_lt(lowest) | !mask).all_true() {
            return Floats::splat(x.simd, 1.0).only(lit);
        }

        let last = (self.heights.len() - (FILTER - 1) * self.width - FILTER) as u32;
        let firsts = (truncate(y) * self.width as u32 + truncate(x)).min(last).to_array();
        let (column_weights, row_weights) = (spline(x - x.floor()), spline(y - y.floor()));

        let mut shadow = Floats::splat(x.simd, 0.0);
        for (row, row_weight) in row_weights.into_iter().enumerate() {
            let mut in_row = Floats::splat(x.simd, 0.0);
            let mut runs = [f32x4::splat(x.simd, 0.0); LANES];
            let heights = &self.heights[row * self.width..];
            for (run, first) in runs.iter_mut().zip(firsts) {
                *run = f32x4::from_slice(x.simd, &heights[first as usize..first as usize + FILTER]);
            }
            let columns = transpose(&runs);
            for column in 0..FILTER {
                in_row += column_weights[column].only(columns[column].simd_gt(at.z));
            }
            shadow = in_row.mul_add(row_weight, shadow);
        }
        (1.0 - shadow).saturate()
    }
}

/// The weights of a cubic B-spline, `t` of the way from its second knot to its third.
#[inline(always)]
fn spline<S: Simd>(t: Floats<S>) -> [Floats<S>; FILTER] {
    let rest = 1.0 - t;
    let (first, last) = (rest * rest * rest * (1.0 / 6.0), t * t * t * (1.0 / 6.0));
    let second = (t * t).mul_add(t.mul_sub(0.5, 1.0), 2.0 / 3.0);
    [first, second, 1.0 - first - second - last, last]
}
