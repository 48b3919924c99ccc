//! Groups on a plan: a dot for each member, and a named outline round those who keep together.

use std::f32::consts::TAU;

use footlights_world::Point;
use glam::Vec2;

use super::Draft;
use crate::drawing::{BLACK, DIM, Pen, RULE, Rect, Type, WHITE};

/// About half the depth of a body, in metres.
const DOT: f32 = 0.17;
/// People who have more square metres than this each are not together.
const SCATTERED: f32 = 14.0;
pub(crate) const OUTLINE: Pen = Pen::new(0.7, BLACK).dashed(&[0.8, 1.6]);
const NAME: Type = Type::bold(7.0);

/// Some of those who are only one of a number.
pub(crate) struct Crowd<'a> {
    /// Passers-by have none.
    pub name: Option<&'a str>,
    pub points: Vec<Point>,
}

impl Draft<'_> {
    pub(super) fn dots(&mut self, crowds: &[Crowd]) {
        let radius = self.dot();
        for Crowd { name, points } in crowds {
            let points: Vec<_> = points.iter().map(|&point| self.on_paper(point)).collect();
            for &point in &points {
                self.canvas.circle(point, radius, Some(if name.is_some() { DIM } else { RULE }), None);
            }
            let outline = outline(&points, radius + 2.5);
            let room = area_of(&outline) / self.scale.points_a_metre.powi(2) / points.len() as f32;
            if name.is_some() && room < SCATTERED {
                self.canvas.polygon(outline, None, Some(OUTLINE));
            }
        }
    }

    /// Each goes above its group if there is room, or else below it or in its midst.
    pub(super) fn group_names(&mut self, crowds: &[Crowd]) {
        for Crowd { name, points } in crowds {
            let Some(name) = name else { continue };
            let bounds = Rect::bounding(points.iter().map(|&point| self.on_paper(point)));
            let size = Vec2::new(self.canvas.fonts.measure(name, NAME) + 3.0, NAME.size + 1.0);
            let clear = Vec2::Y * ((bounds.size().y + size.y) / 2.0 + self.dot() + 3.0);
            let spots = [bounds.centre() - clear, bounds.centre() + clear, bounds.centre()];
            let Some(rect) = self.labels.place(size, &spots) else { continue };
            self.canvas.polygon(rect.corners(), Some(WHITE), None);
            self.canvas.centred(name, rect.centre(), NAME);
        }
    }

    fn dot(&self) -> f32 {
        (DOT * self.scale.points_a_metre).clamp(0.7, 3.0)
    }
}

/// A band round some points, `margin` clear of them: in each direction, it passes the one that is furthest that way.
fn outline(points: &[Vec2], margin: f32) -> Vec<Vec2> {
    const SIDES: usize = 36;
    let ways = (0..SIDES).map(|side| Vec2::from_angle(TAU * side as f32 / SIDES as f32));
    let furthest = |way: Vec2| points.iter().max_by(|one, other| one.dot(way).total_cmp(&other.dot(way)));
    ways.filter_map(|way| Some(*furthest(way)? + way * margin)).collect()
}

fn area_of(outline: &[Vec2]) -> f32 {
    outline.iter().zip(outline.iter().cycle().skip(1)).map(|(from, to)| from.perp_dot(*to)).sum::<f32>().abs() / 2.0
}
