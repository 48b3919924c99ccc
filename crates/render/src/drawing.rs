//! Paints a drawing from the distances to its shapes, so that it is crisp at any size.

use footlights_mesh::{Drawing, Mark, Shape};
use glam::{Vec2, Vec4};

use crate::fragments::Uvs;
use crate::simd::*;

/// A drawing made ready to paint.
#[derive(Default)]
pub struct Painter {
    marks: Vec<Prepared>,
    /// The bounds of sixteen marks at a time, so that those which miss a block of pixels cost next to nothing.
    bounds: Vec<[[f32; LANES]; 4]>,
}

struct Prepared {
    mark: Mark,
    bounds: Bounds,
    /// The sides of a polygon, or the stretches of a stroke.
    segments: Vec<Segment>,
    /// Roughly how thick a filled shape is. One that is thinner than a pixel fades.
    thickness: f32,
}

struct Segment {
    start: Vec2,
    run: Vec2,
    /// `run` over its squared length, which measures how far along it a point is.
    measure: Vec2,
    half_widths: (f32, f32),
    bounds: Bounds,
}

/// A rectangle as its least corner, then its greatest corner negated, so that one comparison tests for overlap.
#[derive(Clone, Copy)]
struct Bounds(Vec4);

impl Bounds {
    const EMPTY: Self = Self(Vec4::INFINITY);

    fn around(centre: Vec2, radii: Vec2) -> Self {
        Self(Vec4::from((centre - radii, -centre - radii)))
    }

    fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }
}

/// The pixels being painted, with a rectangle around them as its greatest corner, then its least corner negated.
#[derive(Clone, Copy)]
struct Patch<S: Simd> {
    u: Floats<S>,
    v: Floats<S>,
    pixel: Floats<S>,
    reach: Vec4,
}

impl Painter {
    pub fn new(drawing: &Drawing) -> Self {
        let mut marks: Vec<Prepared> = Vec::with_capacity(drawing.marks.len());
        let mut bounds = vec![[[f32::INFINITY; LANES]; 4]; drawing.marks.len().div_ceil(LANES)];
        for (index, mark) in drawing.marks.iter().enumerate() {
            let mut prepared = Prepared::new(mark);
            prepared.mark.within = mark.within.filter(|&within| within < index);
            if let Some(within) = prepared.mark.within {
                prepared.bounds.0 = prepared.bounds.0.max(marks[within].bounds.0);
            }
            for (side, limit) in prepared.bounds.0.to_array().into_iter().enumerate() {
                bounds[index / LANES][side][index % LANES] = limit;
            }
            marks.push(prepared);
        }
        Self { marks, bounds }
    }

    pub fn paint<S: Simd>(&self, ground: Vectors<S>, uvs: Uvs<S>, mask: Mask<S>) -> Vectors<S> {
        let simd = uvs.u.simd;
        kernel!(simd, {
            let pixel = uvs.pixel_u.hypot(uvs.pixel_v) * std::f32::consts::FRAC_1_SQRT_2;
            let ((left, right), (bottom, top)) = (uvs.u.range(mask), uvs.v.range(mask));
            let reach = Vec4::new(right, top, -left, -bottom) + pixel.only(mask).reduce_max();
            let patch = Patch { u: uvs.u, v: uvs.v, pixel, reach };

            let mut colour = ground;
            for (marks, bounds) in self.marks.chunks(LANES).zip(&self.bounds) {
                let mut touching = (1 << marks.len()) - 1;
                for side in 0..4 {
                    touching &= Floats::load_array_ref(simd, &bounds[side]).simd_le(reach[side]).to_bitmask();
                }
                for index in set_bits(touching) {
                    let strength = self.strength(&marks[index], patch, mask);
                    colour = colour.towards(marks[index].mark.colour, strength * marks[index].mark.opacity);
                }
            }
            colour
        })
    }

    /// How strongly a mark shows, once it is clipped by those that it is within.
    #[inline(always)]
    fn strength<'a, S: Simd>(&'a self, mut prepared: &'a Prepared, patch: Patch<S>, mask: Mask<S>) -> Floats<S> {
        let mut strength = Floats::splat(patch.u.simd, 1.0);
        let mut feather = prepared.mark.feather;
        loop {
            let (inside, thickness) = prepared.measure(patch);
            strength *= inside.coverage(patch.pixel) * (thickness / patch.pixel).saturate();
            if feather > 0.0 {
                let depth = (inside / feather).saturate();
                strength *= depth * depth * (3.0 - depth * 2.0);
            }
            match prepared.mark.within {
                Some(within) if (strength.simd_gt(0.0) & mask).any_true() => {
                    (prepared, feather) = (&self.marks[within], 0.0);
                }
                _ => return strength,
            }
        }
    }
}

impl Prepared {
    fn new(mark: &Mark) -> Self {
        let (segments, thickness): (Vec<Segment>, f32) = match &mark.shape {
            Shape::Ellipse { radii, .. } => (Vec::new(), 2.0 * radii.min_element()),
            Shape::Polygon(points) => {
                let ends = points.iter().zip(points.iter().cycle().skip(1));
                let sides: Vec<_> = ends.map(|(&start, &end)| Segment::new((start, 0.0), (end, 0.0))).collect();
                let area: f32 = sides.iter().map(|side| side.start.perp_dot(side.run) / 2.0).sum();
                let perimeter: f32 = sides.iter().map(|side| side.run.length()).sum();
                (sides, 4.0 * area.abs() / perimeter.max(1e-9))
            }
            Shape::Stroke(points) if points.len() == 1 => (vec![Segment::new(points[0], points[0])], 0.0),
            Shape::Stroke(points) => (points.windows(2).map(|ends| Segment::new(ends[0], ends[1])).collect(), 0.0),
        };
        let bounds = match mark.shape {
            Shape::Ellipse { centre, radii } if thickness > 0.0 => Bounds::around(centre, radii),
            _ => segments.iter().fold(Bounds::EMPTY, |bounds, segment| bounds.union(segment.bounds)),
        };
        Self { mark: mark.clone(), bounds, segments, thickness }
    }

    /// How far inside the shape each pixel is, and how thick the shape is there.
    #[inline(always)]
    fn measure<S: Simd>(&self, patch: Patch<S>) -> (Floats<S>, Floats<S>) {
        let thickness = Floats::splat(patch.u.simd, self.thickness);
        match self.mark.shape {
            Shape::Ellipse { centre, radii } => (inside_ellipse(patch, centre, radii), thickness),
            Shape::Polygon(_) => (self.inside_polygon(patch), thickness),
            Shape::Stroke(_) => self.measure_stroke(patch),
        }
    }

    #[inline(always)]
    fn inside_polygon<S: Simd>(&self, patch: Patch<S>) -> Floats<S> {
        let mut nearest = Floats::splat(patch.u.simd, 1e6);
        let mut inside = Mask::splat(patch.u.simd, false);
        for (side, next) in self.segments.iter().zip(self.segments.iter().cycle().skip(1)) {
            if side.bounds.0.cmple(patch.reach + self.mark.feather).all() {
                nearest = nearest.min(side.nearest(patch).0);
            }
            if side.bounds.0.y <= patch.reach.y && side.bounds.0.w <= patch.reach.w {
                let level = patch.v.simd_ge(side.start.y) ^ patch.v.simd_ge(next.start.y);
                let crossing = (patch.v - side.start.y).mul_add(side.run.x / side.run.y, side.start.x);
                inside ^= level & patch.u.simd_lt(crossing);
            }
        }
        inside.select(nearest.sqrt(), -nearest.sqrt())
    }

    /// A stroke is drawn at least a pixel wide, and paler to make up for it.
    #[inline(always)]
    fn measure_stroke<S: Simd>(&self, patch: Patch<S>) -> (Floats<S>, Floats<S>) {
        let [mut deepest, mut half_width] = [Floats::splat(patch.u.simd, -1e6); 2];
        for stretch in &self.segments {
            if stretch.bounds.0.cmple(patch.reach).all() {
                let (distance_squared, along) = stretch.nearest(patch);
                let here = along.mul_add(stretch.half_widths.1 - stretch.half_widths.0, stretch.half_widths.0);
                let inside = here.max(patch.pixel * 0.5) - distance_squared.sqrt();
                half_width = inside.simd_gt(deepest).select(here, half_width);
                deepest = deepest.max(inside);
            }
        }
        // A little more than its true width, so that a mouth and brows still read in a wide shot.
        (deepest, half_width * 2.6)
    }
}

#[inline(always)]
fn inside_ellipse<S: Simd>(patch: Patch<S>, centre: Vec2, radii: Vec2) -> Floats<S> {
    let per_radius = radii.max(Vec2::splat(1e-6)).recip();
    let (x, y) = ((patch.u - centre.x).mul_add(per_radius.x, 1e-5), (patch.v - centre.y) * per_radius.y);
    let out = x.mul_add(x, y * y).sqrt();
    // The first-order distance is true at the edge; the limit keeps a feathered middle smooth.
    let distance = (1.0 - out) * out / (x * per_radius.x).hypot(y * per_radius.y).max(1e-9);
    distance.lerp((1.0 - out) * radii.min_element(), ((1.0 - out) * 4.0).saturate())
}

impl Segment {
    fn new((start, start_width): (Vec2, f32), (end, end_width): (Vec2, f32)) -> Self {
        let run = end - start;
        let bounds = Bounds::around(start, Vec2::splat(start_width)).union(Bounds::around(end, Vec2::splat(end_width)));
        Self {
            start,
            run,
            measure: run / run.length_squared().max(1e-12),
            half_widths: (start_width, end_width),
            bounds,
        }
    }

    /// The squared distance to the segment, and how far along it the nearest point is.
    #[inline(always)]
    fn nearest<S: Simd>(&self, patch: Patch<S>) -> (Floats<S>, Floats<S>) {
        let (x, y) = (patch.u - self.start.x, patch.v - self.start.y);
        let along = x.mul_add(self.measure.x, y * self.measure.y).saturate();
        let (x, y) = (along.mul_sub(self.run.x, x), along.mul_sub(self.run.y, y));
        (x.mul_add(x, y * y), along)
    }
}
