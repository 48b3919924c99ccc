//! The outline of a balloon, its tail and the neck that links it to another.

use std::f32::consts::{PI, TAU};

use footlights_library::comic::{Balloon as Style, Outline, Tail};
use glam::Vec2;

use super::geometry::{Segment, circle, edges};
use super::ink::{BLACK, Page, Stroke, Words};
use super::lozenge::SQUARENESS;
use crate::drawing::Rect;

/// The width of the line round a balloon.
const LINE: f32 = 0.8;

/// A balloon or a caption in its place.
#[derive(Debug, Clone)]
pub(super) struct Balloon<'a> {
    pub style: &'a Style,
    pub centre: Vec2,
    pub outline: Vec<Vec2>,
    pub name: Option<Words>,
    pub lines: Vec<Words>,
    /// Each from its edge to its tip.
    pub tails: Vec<Segment>,
    /// From its edge to that of the balloon that it goes on from.
    pub neck: Option<Segment>,
    pub is_dialogue: bool,
}

/// About the origin, for words that need a curve or a box of so much width and height each side of it.
pub(super) fn outline(sort: Outline, half: Vec2) -> Vec<Vec2> {
    // Spikes and billows differ a little, and in the same way every time.
    let uneven = |at: usize| (at as f32 * 2.4 + half.x).sin();
    match sort {
        Outline::Box => Rect::around(Vec2::ZERO, half * 2.0).corners().to_vec(),
        Outline::Oval => curve(half),
        Outline::Burst => {
            let spike = |(at, [from, to]): (usize, Segment)| {
                let middle = from.midpoint(to);
                let out = (middle.normalize_or_zero() - (to - from).normalize_or_zero().perp()).normalize_or_zero();
                [from, middle + out * (6.5 + 2.5 * uneven(at))]
            };
            edges(&spaced(&curve(half + 1.0), 11.0)).enumerate().flat_map(spike).collect()
        }
        Outline::Cloud => {
            let billow = |(at, [from, to]): (usize, Segment)| {
                let out = (from - to).perp() * (0.3 + 0.06 * uneven(at));
                (0..8).map(move |step| {
                    let (rise, along) = (step as f32 * PI / 8.0).sin_cos();
                    from.lerp(to, (1.0 - along) / 2.0) + out * rise
                })
            };
            edges(&spaced(&curve(half + 0.5), 16.0)).enumerate().flat_map(billow).collect()
        }
    }
}

fn curve(half: Vec2) -> Vec<Vec2> {
    const POINTS: usize = 64;
    let point = |at: usize| {
        let way = Vec2::from_angle((at as f32 + 0.5) * TAU / POINTS as f32);
        way * half / (way.x.abs().powf(SQUARENESS) + way.y.abs().powf(SQUARENESS)).powf(SQUARENESS.recip())
    };
    (0..POINTS).map(point).collect()
}

/// Points round a polygon, evenly and about so far `apart`.
fn spaced(polygon: &[Vec2], apart: f32) -> Vec<Vec2> {
    let length: f32 = edges(polygon).map(|[from, to]| from.distance(to)).sum();
    let count = (length / apart).round().max(9.0);
    let (mut points, mut gone) = (Vec::new(), 0.0);
    for [from, to] in edges(polygon) {
        let leg = from.distance(to);
        while let due = (points.len() as f32 + 0.5) * length / count
            && due < gone + leg
        {
            points.push(from.lerp(to, (due - gone) / leg));
        }
        gone += leg;
    }
    points
}

/// Draws the balloons of a panel. All the lines go down before any of the paper, so that parts that join have none
/// between them.
pub(super) fn draw(balloons: &[Balloon], page: &mut Page) {
    let parts: Vec<_> = balloons.iter().flat_map(|it| it.parts().into_iter().map(|part| (it.style, part))).collect();
    for (style, part) in parts.iter().filter(|(style, _)| style.dashed) {
        page.outline(part.clone(), Stroke::new(3.5 * LINE, style.paper));
    }
    for (style, part) in &parts {
        let width = if style.outline == Outline::Burst { 2.8 } else { 2.0 } * LINE;
        page.outline(
            part.clone(),
            Stroke { width, colour: BLACK, dashes: if style.dashed { &[3.2, 2.6] } else { &[] } },
        );
    }
    parts.into_iter().for_each(|(style, part)| page.fill(part, style.paper));
    balloons.iter().flat_map(|it| it.name.iter().chain(&it.lines)).for_each(|words| page.write(words.clone()));
}

impl Balloon<'_> {
    fn parts(&self) -> Vec<Vec<Vec2>> {
        let mut parts = vec![self.outline.clone()];
        // The edge that a tail was measured from is that of the spikes or billows, and it must start within them.
        let root = if self.style.outline == Outline::Oval { 4.0 } else { 11.0 };
        for &[edge, tip] in &self.tails {
            match self.style.tail {
                Tail::Point => parts.push(self.point(edge, tip, root)),
                Tail::Bubbles => parts.extend(bubbles(edge, tip)),
                Tail::None => {}
            }
        }
        parts.extend(self.neck.map(|[from, to]| {
            let way = (to - from).normalize_or(Vec2::Y);
            let side = way.perp() * 2.4;
            let (from, to) = (from - way * (root + 2.0), to + way * 11.0);
            vec![from - side, to - side, to + side, from + side]
        }));
        parts
    }

    /// A tail that leaves the balloon squarely and bends towards the speaker.
    fn point(&self, edge: Vec2, tip: Vec2, root: f32) -> Vec<Vec2> {
        const STEPS: usize = 8;
        let (way, length) = ((tip - edge).normalize_or(Vec2::Y), edge.distance(tip));
        let start = edge - way * root;
        let lean = if (way.x > 0.0) == (edge.y > self.centre.y) { 1.0 } else { -1.0 };
        let bend = start.midpoint(tip) + way.perp() * lean * (length * 0.16).min(5.0);
        let width = (3.4 + length * 0.04).min(5.0) * (length + root) / length.max(8.0);
        let side = |step: usize, sign: f32| {
            let share = step as f32 / STEPS as f32;
            start.lerp(bend, share).lerp(bend.lerp(tip, share), share)
                + way.perp() * sign * width.min(6.5) * (1.0 - share)
        };
        (0..STEPS).map(|step| side(step, -1.0)).chain((0..=STEPS).rev().map(|step| side(step, 1.0))).collect()
    }
}

fn bubbles(edge: Vec2, tip: Vec2) -> impl Iterator<Item = Vec<Vec2>> {
    let size = (edge.distance(tip) / 20.0).clamp(0.55, 1.15);
    [(0.17, 3.1), (0.6, 2.2), (0.95, 1.4)]
        .into_iter()
        .map(move |(share, radius)| circle(edge.lerp(tip, share), radius * size))
}
