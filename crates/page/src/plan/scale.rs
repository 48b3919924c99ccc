//! The scale of a plan, which is one that a scale rule has.

use footlights_world::Unit;
use glam::Vec2;

use crate::drawing::{BLACK, Canvas, DIM, Pen, Rect, Type, WHITE};

const POINTS_A_METRE: f32 = 72.0 / 0.0254;

#[derive(Debug, Clone, Copy)]
pub(super) struct Scale {
    /// The 50 of 1:50.
    ratio: f32,
    pub points_a_metre: f32,
    unit: Unit,
}

impl Scale {
    /// The largest at which so many `metres` fit on so much `paper`.
    pub fn fitting(metres: Vec2, paper: Vec2, unit: Unit) -> Self {
        let usual: &[f32] = match unit {
            Unit::Metres => &[25.0, 40.0, 50.0, 60.0, 75.0, 80.0, 100.0, 125.0, 150.0, 200.0, 250.0],
            Unit::Feet => &[24.0, 32.0, 48.0, 64.0, 72.0, 96.0, 128.0, 144.0, 192.0, 240.0],
        };
        let least = (metres * POINTS_A_METRE / paper).max_element();
        let ratio = usual.iter().copied().find(|&ratio| ratio >= least).unwrap_or((least / 100.0).ceil() * 100.0);
        Self { ratio, points_a_metre: POINTS_A_METRE / ratio, unit }
    }

    /// A bar that stands on `at`, with its length and the ratio beside it.
    pub fn draw(self, canvas: &mut Canvas, at: Vec2) {
        const LONGEST: f32 = 105.0;
        const LETTERS: Type = Type::regular(7.0).in_grey(DIM);
        let (unit, name) = match self.unit {
            Unit::Metres => (self.points_a_metre, "m"),
            Unit::Feet => (self.points_a_metre * Unit::Feet.metres(), "ft"),
        };
        let lengths = [(1000, 5), (500, 5), (100, 5), (50, 5), (20, 4), (10, 5), (5, 5), (3, 3), (2, 2)];
        let (length, parts) =
            lengths.into_iter().find(|&(length, _)| length as f32 * unit <= LONGEST).unwrap_or((1, 2));
        let (left, part) = (canvas.text("0", at.x, at.y, LETTERS) + 3.0, length as f32 * unit / parts as f32);
        for index in 0..parts {
            let block = Rect::new(left + index as f32 * part, at.y - 4.0, part, 3.0);
            let fill = if index % 2 == 0 { BLACK } else { WHITE };
            canvas.polygon(block.corners(), Some(fill), Some(Pen::new(0.4, BLACK)));
        }
        let words = format!("{length} {name}     1:{}", self.ratio);
        canvas.text(&words, left + parts as f32 * part + 3.0, at.y, LETTERS);
    }
}
