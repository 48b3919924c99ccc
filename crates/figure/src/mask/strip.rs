//! A mark as a grid of points, whose number depends only on what sort of mark it is.

use std::f32::consts::PI;

use footlights_mesh::{Mark, Shape};
use glam::{Vec2, vec2};

use crate::curve::{mix, steps};

/// The steps across a filled shape, and up it. It needs those to follow the curve of the head.
const ACROSS: usize = 12;
const UP: usize = 6;
/// A line has at least this many legs, for the same reason.
const LEGS: usize = 6;

/// Columns of points. Those of a filled shape are upright, and run from left to right.
#[derive(Debug, Clone)]
pub struct Strip {
    pub points: Vec<Vec2>,
    rows: usize,
}

impl Strip {
    /// One for each mark, cut to fit any that it is within.
    pub fn all_of(marks: &[Mark]) -> Vec<Self> {
        let mut strips: Vec<Self> = Vec::new();
        for mark in marks {
            let outer = mark.within.and_then(|outer| strips.get(outer));
            strips.push(match &mark.shape {
                &Shape::Ellipse { centre, radii } => {
                    Self::filled([centre.x - radii.x, centre.x + radii.x], outer, |x| {
                        let half = radii.y * (1.0 - ((x - centre.x) / radii.x).powi(2)).max(0.0).sqrt();
                        [centre.y - half, centre.y + half]
                    })
                }
                Shape::Polygon(corners) => {
                    Self::filled(range(corners.iter().map(|corner| corner.x)), outer, |x| crossing(corners, x))
                }
                Shape::Stroke(points) => Self::line(points, outer),
            });
        }
        strips
    }

    /// The same, with each column at a share of its length.
    pub fn thinned(&self, share: f32) -> Self {
        let columns = self.points.chunks(self.rows);
        let points = columns
            .flat_map(|column| column.iter().map(|&it| mix(column[0].midpoint(column[self.rows - 1]), it, share)));
        Self { points: points.collect(), rows: self.rows }
    }

    pub fn bounds(&self) -> (Vec2, Vec2) {
        self.points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)))
    }

    pub fn is_on_edge(&self, point: usize) -> bool {
        [0, self.rows - 1].contains(&(point % self.rows))
            || !(self.rows..self.points.len() - self.rows).contains(&point)
    }

    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let rows = self.rows as u32;
        let cells = (0..self.points.len() as u32 - rows).filter(move |at| at % rows + 1 < rows);
        cells.flat_map(move |at| [[at, at + rows, at + rows + 1], [at, at + rows + 1, at + 1]])
    }

    /// `span` gives the bottom and the top of the shape between its `sides`.
    fn filled(sides: [f32; 2], outer: Option<&Self>, span: impl Fn(f32) -> [f32; 2]) -> Self {
        let confine = |point: Vec2| outer.map_or(point, |outer| outer.nearest(point));
        let [left, right] = sides.map(|x| confine(vec2(x, 0.0)).x);
        // Columns crowd towards the sides, where the outline turns fastest.
        let columns = steps(ACROSS).map(|share| mix(left, right, 0.5 - 0.5 * (PI * share).cos())).flat_map(|x| {
            let [bottom, top] = span(x).map(|y| confine(vec2(x, y)));
            steps(UP).map(move |share| mix(bottom, top, share))
        });
        Self { points: columns.collect(), rows: UP + 1 }
    }

    fn line(points: &[(Vec2, f32)], outer: Option<&Self>) -> Self {
        let parts = LEGS.div_ceil(points.len().max(2) - 1);
        let legs = points.windows(2).flat_map(|leg| {
            steps(parts).skip(1).map(|share| (mix(leg[0].0, leg[1].0, share), mix(leg[0].1, leg[1].1, share)))
        });
        let points: Vec<_> = points.first().copied().into_iter().chain(legs).collect();
        let mut edges = Vec::new();
        for (at, &(point, half_width)) in points.iter().enumerate() {
            let way = (points[(at + 1).min(points.len() - 1)].0 - points[at.saturating_sub(1)].0).normalize_or(Vec2::X);
            let column = |ahead: f32, width: f32| {
                [-width, width].map(|side| point + (way * ahead + way.perp() * side) * half_width)
            };
            // Its ends are rounded off by one more column each.
            edges.extend((at == 0).then(|| column(-0.85, 0.5)).into_iter().flatten());
            edges.extend(column(0.0, 1.0));
            edges.extend((at + 1 == points.len()).then(|| column(0.85, 0.5)).into_iter().flatten());
        }
        Self {
            points: edges.into_iter().map(|point| outer.map_or(point, |outer| outer.nearest(point))).collect(),
            rows: 2,
        }
    }

    /// The point of a filled shape that is nearest across, and then nearest upwards.
    fn nearest(&self, point: Vec2) -> Vec2 {
        let columns = self.points.len() / self.rows;
        let next = (1..columns - 1).find(|column| self.points[column * self.rows].x >= point.x).unwrap_or(columns - 1);
        let [left, right] = [next - 1, next].map(|column| &self.points[column * self.rows..][..self.rows]);
        let share = ((point.x - left[0].x) / (right[0].x - left[0].x).max(1e-9)).clamp(0.0, 1.0);
        let [bottom, top] = [0, self.rows - 1].map(|row| mix(left[row], right[row], share));
        vec2(bottom.x, point.y.max(bottom.y).min(top.y))
    }
}

/// The lowest and the highest that an outline is at `x`, or at its nearer side.
fn crossing(corners: &[Vec2], x: f32) -> [f32; 2] {
    let [left, right] = range(corners.iter().map(|corner| corner.x));
    let x = x.max(left).min(right);
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = edges.filter(|(from, to)| (from.x.min(to.x)..=from.x.max(to.x)).contains(&x));
    range(
        crossed
            .map(|(from, to)| if from.x == to.x { from.y } else { mix(from.y, to.y, (x - from.x) / (to.x - from.x)) }),
    )
}

fn range(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::MAX, f32::MIN], |[least, most], value| [least.min(value), most.max(value)])
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn an_iris_stays_between_the_lids_with_the_same_points_however_they_close() {
        let mark = |shape, within| Mark { shape, colour: Vec3::ONE, opacity: 1.0, feather: 0.0, within };
        let iris = |lid: f32| {
            let white = Shape::Polygon(vec![vec2(-2.0, lid), vec2(2.0, lid), vec2(2.0, -0.5), vec2(-2.0, -0.5)]);
            let iris = Shape::Ellipse { centre: vec2(1.5, 0.0), radii: Vec2::ONE };
            Strip::all_of(&[mark(white, None), mark(iris, Some(0))]).remove(1)
        };
        let (open, shut) = (iris(0.25), iris(-0.5));
        assert_eq!(open.bounds(), (vec2(0.5, -0.5), vec2(2.0, 0.25)));
        assert_eq!((shut.bounds().1.y, shut.points.len()), (-0.5, open.points.len()));
    }
}
