//! A triangle as the lens sees it.

use glam::{DVec3, IVec2, U16Vec2, Vec2, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::simd::BLOCK;
use crate::view::NEAR;

/// How far outside an edge, in samples, still counts as inside, so that rounding opens no cracks between triangles.
const OVERLAP: f32 = 0.002;
/// Triangles wider than this many samples are set up in double precision.
const LARGE: f32 = 256.0;

/// Four quantities that are linear on the screen: the weight of each corner over depth, and *nearness*, which is one
/// over depth. The triangle is where all three weights are positive.
#[derive(Debug, Clone, Copy, Default)]
pub struct Planes {
    pub per_x: Vec4,
    pub per_y: Vec4,
    pub at_origin: Vec4,
}

/// It fills one cache line.
#[derive(Debug, Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Facet {
    /// Measured from `origin`, which keeps them precise.
    pub planes: Planes,
    /// The corner of the first block of samples that it may cover.
    pub origin: Vec2,
    pub surface: u32,
    /// How many blocks it may cover, across and down.
    size: U16Vec2,
}

/// A vertex as the lens sees it: its place on the screen, its nearness and its depth.
pub type Seen = Vec4;

#[inline(always)]
pub fn see(projected: Vec3A) -> Seen {
    let nearness = projected.z.recip();
    Vec4::new(projected.x * nearness, projected.y * nearness, nearness, projected.z)
}

impl Planes {
    #[inline(always)]
    pub fn at(&self, offset: Vec2) -> Vec4 {
        self.per_x * offset.x + self.per_y * offset.y + self.at_origin
    }

    /// The planes of a flat triangle whose first three are its corners' plain weights, and whose fourth is its `z`.
    #[inline(always)]
    pub fn flat(corners: [Vec4; 3], origin: Vec2) -> Self {
        let [a, b, c] = corners;
        let (side, other_side) = (b - a, c - a);
        let per_area = side.xy().perp_dot(other_side.xy()).recip();
        let per_x = Vec4::new(b.y - c.y, other_side.y, -side.y, side.z * other_side.y - other_side.z * side.y);
        let per_y = Vec4::new(c.x - b.x, -other_side.x, side.x, other_side.z * side.x - side.z * other_side.x);
        let (per_x, per_y) = (per_x * per_area, per_y * per_area);
        let at_origin = Vec4::new(1.0, 0.0, 0.0, a.z) + per_x * (origin.x - a.x) + per_y * (origin.y - a.y);
        Self { per_x, per_y, at_origin }
    }

    /// The same, with each edge moved a hair outwards.
    #[inline(always)]
    pub fn overlapping(self) -> Self {
        let margin = (self.per_x.abs() + self.per_y.abs()) * Vec4::new(OVERLAP, OVERLAP, OVERLAP, 0.0);
        Self { at_origin: self.at_origin + margin, ..self }
    }

    /// The greatest value of each in a rectangle.
    #[inline(always)]
    pub fn greatest(&self, offset: Vec2, size: Vec2) -> Vec4 {
        self.at(offset) + self.per_x.max(Vec4::ZERO) * size.x + self.per_y.max(Vec4::ZERO) * size.y
    }
}

impl Facet {
    /// The first block that it may cover, and the one diagonally after the last.
    #[inline(always)]
    pub fn blocks(&self) -> (IVec2, IVec2) {
        let first = whole(self.origin / BLOCK as f32);
        (first, first + self.size.as_ivec2())
    }

    /// Sets up a triangle that is wholly beyond the near plane, unless it covers no block up to `limit`.
    #[inline(always)]
    pub fn in_front(seen: [Seen; 3], limit: Vec2) -> Option<Self> {
        let (least, most) = (seen[0].min(seen[1]).min(seen[2]), seen[0].max(seen[1]).max(seen[2]));
        let mut facet = Self::bounded(least.xy(), most.xy(), limit)?;
        if (most - least).xy().max_element() > LARGE {
            let projected = seen.map(|seen| seen.xy().as_dvec2().extend(1.0) * f64::from(seen.w));
            facet.planes = homogeneous_planes(projected, facet.origin).0;
            return Some(facet);
        }
        let Planes { per_x, per_y, at_origin } = Planes::flat(seen, facet.origin);
        let nearness = Vec4::new(seen[0].z, seen[1].z, seen[2].z, 1.0);
        facet.planes = Planes { per_x: per_x * nearness, per_y: per_y * nearness, at_origin: at_origin * nearness };
        Some(facet)
    }

    /// Sets up a triangle that crosses the near plane. Only its bounds are clipped: its planes hold behind the lens too.
    pub fn clipped(projected: [Vec3A; 3], two_sided: bool, limit: Vec2) -> Option<Self> {
        let (mut least, mut most) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in 0..3 {
            let (from, to) = (projected[corner], projected[(corner + 1) % 3]);
            let kept = (from.z >= NEAR).then(|| from.xy() / from.z);
            let cut = ((from.z < NEAR) != (to.z < NEAR))
                .then(|| from.lerp(to, (NEAR - from.z) / (to.z - from.z)).xy() / NEAR);
            for place in kept.into_iter().chain(cut) {
                (least, most) = (least.min(place), most.max(place));
            }
        }
        let facet = Self::bounded(least, most, limit)?;
        let (planes, faces_lens) = homogeneous_planes(projected.map(|corner| corner.as_dvec3()), facet.origin);
        (planes.at_origin.is_finite() && (faces_lens || two_sided)).then_some(Self { planes, ..facet })
    }

    #[inline(always)]
    fn bounded(least: Vec2, most: Vec2, limit: Vec2) -> Option<Self> {
        // No sample lies within a quarter of the border of its block.
        let first = ((least + 0.24) / BLOCK as f32).floor().max(Vec2::ZERO);
        let last = ((most - 0.24) / BLOCK as f32).floor().min(limit);
        let covers_any = first.cmple(last).all();
        covers_any.then(|| Self {
            origin: first * BLOCK as f32,
            size: whole(last - first + 1.0).as_u16vec2(),
            ..Self::default()
        })
    }
}

/// The planes of any triangle, by Olano and Greer's method, and whether its front is seen.
fn homogeneous_planes(projected: [DVec3; 3], origin: Vec2) -> (Planes, bool) {
    let [a, b, c] = projected.map(|corner| corner - origin.as_dvec2().extend(0.0) * corner.z);
    let volume = b.cross(c).dot(a);
    let [a, b, c] = [b.cross(c), c.cross(a), a.cross(b)].map(|edge| edge * volume.recip());
    let with_sum = |weights: DVec3| weights.extend(weights.element_sum()).as_vec4();
    let planes = Planes {
        per_x: with_sum(DVec3::new(a.x, b.x, c.x)),
        per_y: with_sum(DVec3::new(a.y, b.y, c.y)),
        at_origin: with_sum(DVec3::new(a.z, b.z, c.z)),
    };
    (planes, volume < 0.0)
}

/// Whole numbers below four million as integers. Adding 1.5 times 2²³ leaves them in the low bits, which spares the
/// checks of a cast.
#[inline(always)]
pub fn whole(numbers: Vec2) -> IVec2 {
    const SHIFT: f32 = 12_582_912.0;
    IVec2::from_array((numbers + SHIFT).to_array().map(|sum| sum.to_bits().wrapping_sub(SHIFT.to_bits()) as i32))
}
