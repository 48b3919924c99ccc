//! Sixteen lanes at a time, in whichever instructions the processor has.
//!
//! Code is compiled for an instruction set only where it is inlined into `dispatch!` or [`kernel!`]. So whatever
//! handles lanes is `#[inline(always)]`, and does not put them through closures.

use std::ops::{Add, Mul, Sub};

pub use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x16, i32x16, mask32x16, u32x16};
use glam::{Mat3A, Vec3};

pub type Floats<S> = f32x16<S>;
pub type Words<S> = u32x16<S>;
pub type Mask<S> = mask32x16<S>;

/// The lanes are a square block with this many to a side, row by row.
pub const BLOCK: usize = 4;
pub const LANES: usize = BLOCK * BLOCK;
pub const LANE_COLUMNS: [f32; LANES] = [0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3., 0., 1., 2., 3.];
pub const LANE_ROWS: [f32; LANES] = [0., 0., 0., 0., 1., 1., 1., 1., 2., 2., 2., 2., 3., 3., 3., 3.];

/// Compiles `body` as a function of its own for the instruction set of `simd`.
macro_rules! kernel {
    ($simd:expr, $body:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use kernel;

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The column and row of each of `count` cells in rows of `columns`. Rectangles here are small and all different, and
/// the processor mistakes the end of one loop less often than the ends of two.
#[inline(always)]
pub fn cells(columns: u32, count: u32) -> impl Iterator<Item = (u32, u32)> {
    let (mut column, mut row) = (0, 0);
    (0..count).map(move |_| {
        let (cell, wraps) = ((column, row), column + 1 == columns);
        (column, row) = (std::hint::select_unpredictable(wraps, 0, column + 1), row + u32::from(wraps));
        cell
    })
}

pub trait Ramps<S: Simd>: Sized {
    /// Clamps to `0..=1`.
    fn saturate(self) -> Self;
    fn lerp(self, to: impl SimdInto<Self, S>, by: Self) -> Self;
    /// How much of a pixel is inside an edge, given how far inside its centre is and how wide it is.
    fn coverage(self, pixel: Self) -> Self;
    /// This and the next are right to one part in a thousand, and far quicker than a square root.
    fn hypot(self, other: Self) -> Self;
    fn inverse_root(self) -> Self;
    /// Zero in the lanes that are not in `mask`.
    fn only(self, mask: Mask<S>) -> Self;
    /// The least and the greatest of the lanes in `mask`.
    fn range(self, mask: Mask<S>) -> (f32, f32);
}

impl<S: Simd> Ramps<S> for Floats<S> {
    #[inline(always)]
    fn saturate(self) -> Self {
        self.max(0.0).min(1.0)
    }

    #[inline(always)]
    fn lerp(self, to: impl SimdInto<Self, S>, by: Self) -> Self {
        (to.simd_into(self.simd) - self).mul_add(by, self)
    }

    #[inline(always)]
    fn coverage(self, pixel: Self) -> Self {
        self.mul_add(pixel.approximate_recip(), 0.5).saturate()
    }

    #[inline(always)]
    fn hypot(self, other: Self) -> Self {
        let square = self.mul_add(self, other * other);
        square * square.inverse_root()
    }

    /// A guess from the bits, and one step of Newton's method with Kadlec's constants.
    #[inline(always)]
    fn inverse_root(self) -> Self {
        let guess: Self = (Words::splat(self.simd, 0x5f1f_fff9) - (self.bitcast::<Words<S>>() >> 1)).bitcast();
        guess * (self * guess * guess).mul_add(-0.703_952_25, 1.681_914_1)
    }

    #[inline(always)]
    fn only(self, mask: Mask<S>) -> Self {
        mask.select(self, Self::splat(self.simd, 0.0))
    }

    #[inline(always)]
    fn range(self, mask: Mask<S>) -> (f32, f32) {
        let most = Self::splat(self.simd, f32::MAX);
        (mask.select(self, most).reduce_min(), mask.select(self, -most).reduce_max())
    }
}

/// A point, direction or colour in each lane.
#[derive(Clone, Copy)]
pub struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn splat(simd: S, vector: Vec3) -> Self {
        Self { x: Floats::splat(simd, vector.x), y: Floats::splat(simd, vector.y), z: Floats::splat(simd, vector.z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Vec3) -> Floats<S> {
        self.x.mul_add(other.x, self.y.mul_add(other.y, self.z * other.z))
    }

    #[inline(always)]
    pub fn length_squared(self) -> Floats<S> {
        self.x.mul_add(self.x, self.y.mul_add(self.y, self.z * self.z))
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (self.length_squared() + 1e-12).inverse_root()
    }

    #[inline(always)]
    pub fn transform(self, by: &Mat3A) -> Self {
        (Self::splat(self.x.simd, by.x_axis.into()) * self.x)
            .plus(by.y_axis.into(), self.y)
            .plus(by.z_axis.into(), self.z)
    }

    /// Adds `amount` times `vector`.
    #[inline(always)]
    pub fn plus(self, vector: Vec3, amount: Floats<S>) -> Self {
        Self {
            x: amount.mul_add(vector.x, self.x),
            y: amount.mul_add(vector.y, self.y),
            z: amount.mul_add(vector.z, self.z),
        }
    }

    #[inline(always)]
    pub fn lerp(self, to: Self, by: Floats<S>) -> Self {
        Self { x: self.x.lerp(to.x, by), y: self.y.lerp(to.y, by), z: self.z.lerp(to.z, by) }
    }

    #[inline(always)]
    pub fn towards(self, to: Vec3, by: Floats<S>) -> Self {
        self.lerp(Self::splat(by.simd, to), by)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    /// Takes the lanes in `mask` from `other`.
    #[inline(always)]
    pub fn replace(self, mask: Mask<S>, other: Self) -> Self {
        Self { x: mask.select(other.x, self.x), y: mask.select(other.y, self.y), z: mask.select(other.z, self.z) }
    }

    /// Colours from pixels whose lowest byte is red.
    #[inline(always)]
    pub fn unpack(pixels: Words<S>) -> Self {
        Self { x: byte_to_unit(pixels), y: byte_to_unit(pixels >> 8), z: byte_to_unit(pixels >> 16) }
    }

    /// Opaque pixels whose lowest byte is red.
    #[inline(always)]
    pub fn pack(self) -> Words<S> {
        unit_to_byte(self.x) | unit_to_byte(self.y) << 8 | unit_to_byte(self.z) << 16 | 0xff00_0000
    }
}

#[inline(always)]
pub fn byte_to_unit<S: Simd>(words: Words<S>) -> Floats<S> {
    to_float(words & 0xff) * (1.0 / 255.0)
}

#[inline(always)]
pub fn to_float<S: Simd>(words: Words<S>) -> Floats<S> {
    words.bitcast::<i32x16<S>>().to_float()
}

/// Turns four numbers for each lane into four sets of lanes. Short loads and this are quicker than gathers.
#[inline(always)]
pub fn transpose<S: Simd>(lanes: &[f32x4<S>; LANES]) -> [Floats<S>; 4] {
    let mut quarters = [Floats::splat(lanes[0].simd, 0.0); 4];
    for (quarter, [a, b, c, d]) in quarters.iter_mut().zip(lanes.as_chunks::<4>().0) {
        *quarter = a.combine(*b).combine(c.combine(*d));
    }
    let (early_even, early_odd) = quarters[0].deinterleave(quarters[1]);
    let (late_even, late_odd) = quarters[2].deinterleave(quarters[3]);
    let ((first, third), (second, fourth)) = (early_even.deinterleave(late_even), early_odd.deinterleave(late_odd));
    [first, second, third, fourth]
}

#[inline(always)]
pub fn unit_to_byte<S: Simd>(units: Floats<S>) -> Words<S> {
    truncate(units.saturate().mul_add(255.0, 0.5))
}

/// The whole parts of numbers that are not negative.
#[inline(always)]
pub fn truncate<S: Simd>(numbers: Floats<S>) -> Words<S> {
    numbers.to_int::<i32x16<S>>().bitcast()
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<S: Simd> $name for Vectors<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }

        impl<S: Simd> $name<Vec3> for Vectors<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Vec3) -> Self {
                self.$method(Self::splat(self.x.simd, other))
            }
        }

        impl<S: Simd> $name<Floats<S>> for Vectors<S> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Floats<S>) -> Self {
                self.$method(Self { x: other, y: other, z: other })
            }
        }
    };
}
operator!(Add, add);
operator!(Sub, sub);
operator!(Mul, mul);
