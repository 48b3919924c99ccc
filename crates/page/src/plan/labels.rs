//! Finds room on a plan for each label, so that no two overlap.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::drawing::Rect;

/// Points that are kept clear round a label.
const GAP: f32 = 0.6;
/// How far from what it labels one may be put.
const FURTHEST: f32 = 80.0;
const RING: f32 = 4.0;
/// What it costs to cover a piece of a line, as a distance that is worth going not to.
const COVERING: f32 = 4.0;

pub(super) struct Labels {
    frame: Rect,
    taken: Vec<Rect>,
    /// Points along the lines that are better not covered.
    inked: Vec<Vec2>,
}

impl Labels {
    pub fn new(frame: Rect) -> Self {
        Self { frame, taken: Vec::new(), inked: Vec::new() }
    }

    /// Takes just this room, if it is free.
    pub fn claim(&mut self, rect: Rect) -> bool {
        let is_free = self.is_free(rect);
        self.taken.extend(is_free.then_some(rect));
        is_free
    }

    /// Has labels keep off a line where they can.
    pub fn spare(&mut self, line: &[Vec2]) {
        for leg in line.windows(2) {
            let samples = (leg[0].distance(leg[1]) / RING).ceil().max(1.0);
            self.inked.extend((0..samples as usize).map(|sample| leg[0].lerp(leg[1], sample as f32 / samples)));
        }
    }

    /// Takes the room of a `size` round one of `spots`, which are in order of preference, or else close to the first.
    pub fn place(&mut self, size: Vec2, spots: &[Vec2]) -> Option<Rect> {
        let &first = spots.first()?;
        let preferred = spots.iter().enumerate().map(|(rank, &spot)| (spot, rank as f32 * 0.5));
        let rings = (1..=(FURTHEST / RING) as usize).flat_map(|ring| {
            let (radius, count) = (ring as f32 * RING, 8 + 4 * ring.min(4));
            let way = move |at: usize| Vec2::from_angle(TAU * (at as f32 / count as f32 + 0.25));
            (0..count).map(move |at| (first + way(at) * radius, spots.len() as f32 * 0.5 + 2.0 + radius))
        });
        let mut best: Option<(Rect, f32)> = None;
        for (centre, distance) in preferred.chain(rings) {
            if best.is_some_and(|(_, least)| least <= distance) {
                break;
            }
            let rect = Rect::around(centre, size);
            if !self.is_free(rect) {
                continue;
            }
            let cost = distance + COVERING * self.inked.iter().filter(|&&point| rect.contains(point)).count() as f32;
            if best.is_none_or(|(_, least)| cost < least) {
                best = Some((rect, cost));
            }
        }
        let (rect, _) = best?;
        self.taken.push(rect);
        Some(rect)
    }

    fn is_free(&self, rect: Rect) -> bool {
        let padded = rect.grown(GAP);
        self.frame.contains(rect.min)
            && self.frame.contains(rect.max)
            && !self.taken.iter().any(|&other| other.overlaps(padded))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_that_all_want_one_spot_keep_apart_and_within_the_frame() {
        let frame = Rect::new(0.0, 0.0, 200.0, 200.0);
        let mut labels = Labels::new(frame);
        let placed: Vec<_> =
            (0..20).map(|_| labels.place(Vec2::new(14.0, 9.0), &[Vec2::splat(10.0)]).unwrap()).collect();
        for (at, one) in placed.iter().enumerate() {
            assert!(frame.contains(one.min) && frame.contains(one.max));
            assert!(placed[..at].iter().all(|other| !other.overlaps(*one)));
        }
    }
}
