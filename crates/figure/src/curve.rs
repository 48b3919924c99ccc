//! The curves that bodies, clothes and faces are drawn with.

use std::ops::{Add, Mul, Sub};

/// A number or a vector.
pub trait Mixable: Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {}
impl<T: Copy + Default + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Mixable for T {}

pub fn mix<T: Mixable>(from: T, to: T, share: f32) -> T {
    from + (to - from) * share
}

/// Rises smoothly from 0 to 1 as `x` goes from `start` to `end`, in either direction.
pub fn ramp(start: f32, end: f32, x: f32) -> f32 {
    let share = ((x - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 where `x` is 0, and about a third where it is `width` away.
pub fn bump(x: f32, width: f32) -> f32 {
    (-(x / width).powi(2)).exp()
}

/// Raises the size of `x` to a power and keeps its sign. Below 1, this makes a circle squarer.
pub fn signed_power(x: f32, power: f32) -> f32 {
    x.signum() * x.abs().powf(power)
}

/// `count + 1` even steps from 0 to 1.
pub fn steps(count: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=count).map(move |step| step as f32 / count.max(1) as f32)
}

/// A smooth curve through `points`, for `share` from 0 to 1.
pub fn spline<T: Mixable>(points: &[T], share: f32) -> T {
    let along = share * points.len().saturating_sub(1) as f32;
    smooth(points.len(), |index| (index as f32, points[index]), along)
}

/// A smooth curve through pairs of `x` and value, in rising order of `x`. It is level beyond its ends.
pub fn profile<T: Mixable>(table: &[(f32, T)], x: f32) -> T {
    smooth(table.len(), |index| table[index], x)
}

fn smooth<T: Mixable>(count: usize, knot: impl Fn(usize) -> (f32, T), x: f32) -> T {
    let Some(last) = count.checked_sub(1) else { return T::default() };
    let Some(next) = (0..count).find(|&index| knot(index).0 > x) else { return knot(last).1 };
    let Some(previous) = next.checked_sub(1) else { return knot(0).1 };
    let ((start, from), (end, to)) = (knot(previous), knot(next));
    let slope = |index: usize| {
        let (before, after) = (knot(index.saturating_sub(1)), knot((index + 1).min(last)));
        (after.1 - before.1) * ((end - start) / (after.0 - before.0).max(1e-6))
    };
    let t = (x - start) / (end - start);
    mix(from, to, t * t * (3.0 - 2.0 * t)) + (slope(previous) * (1.0 - t) - slope(next) * t) * (t * (1.0 - t))
}

/// Straight lines through pairs of `x` and value, in rising order of `x`. It is level beyond its ends.
pub fn polyline(table: &[[f32; 2]], x: f32) -> f32 {
    match table.iter().position(|knot| knot[0] > x) {
        None => table.last().map_or(0.0, |knot| knot[1]),
        Some(0) => table[0][1],
        Some(next) => {
            let ([start, from], [end, to]) = (table[next - 1], table[next]);
            mix(from, to, (x - start) / (end - start))
        }
    }
}
