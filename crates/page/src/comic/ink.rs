//! A page in colour, as plain data. Measures are points from the top left corner.

use footlights_camera::Shot;
use footlights_library::Colour;
use footlights_world::Time;
use glam::Vec2;

use super::geometry::circle;
use crate::drawing::{Drawing, Mark, Pen, Type};
use crate::fonts::{Face, Fonts};

pub(super) const BLACK: Colour = Colour::hex(0x1a1618);
pub(super) const WHITE: Colour = Colour::hex(0xffffff);
/// The height of a capital in the hand-lettered faces, in ems.
pub(super) const CAPITAL: f32 = 0.74;

#[derive(Debug, Clone, PartialEq)]
pub struct Page {
    pub size: Vec2,
    /// Each is drawn over those before it.
    pub inks: Vec<Ink>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Ink {
    Picture(Box<Exposure>),
    Shape { points: Vec<Vec2>, closed: bool, fill: Option<Colour>, stroke: Option<Stroke> },
    Words(Words),
}

/// A picture that has yet to be drawn, and its place.
#[derive(Debug, Clone, PartialEq)]
pub struct Exposure {
    /// An index into the scenes that the comic was made from.
    pub scene: usize,
    pub shot: Shot,
    pub time: Time,
    pub corner: Vec2,
    pub size: Vec2,
    /// The part of the page in which it shows.
    pub window: Vec<Vec2>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub width: f32,
    pub colour: Colour,
    /// The lengths of dashes and gaps in turn; none for a solid line.
    pub dashes: &'static [f32],
}

/// One line of lettering.
#[derive(Debug, Clone, PartialEq)]
pub struct Words {
    pub text: String,
    /// The start of its baseline.
    pub at: Vec2,
    pub face: Face,
    pub size: f32,
    pub colour: Colour,
    /// Degrees clockwise about `at`.
    pub turn: f32,
    /// A line round each letter, of which the letter hides the inner half.
    pub edge: Option<Stroke>,
}

impl Stroke {
    pub(super) const fn new(width: f32, colour: Colour) -> Self {
        Self { width, colour, dashes: &[] }
    }
}

impl Words {
    pub(super) fn new(text: impl Into<String>, at: Vec2, face: Face, size: f32, colour: Colour) -> Self {
        Self { text: text.into(), at, face, size, colour, turn: 0.0, edge: None }
    }

    pub(super) fn width(&self, fonts: &Fonts) -> f32 {
        measure(fonts, &self.text, self.face, self.size)
    }
}

impl Page {
    pub fn exposures(&self) -> impl Iterator<Item = &Exposure> {
        self.inks.iter().filter_map(|ink| if let Ink::Picture(exposure) = ink { Some(&**exposure) } else { None })
    }

    pub(super) fn fill(&mut self, points: impl Into<Vec<Vec2>>, colour: Colour) {
        self.inks.push(Ink::Shape { points: points.into(), closed: true, fill: Some(colour), stroke: None });
    }

    pub(super) fn outline(&mut self, points: impl Into<Vec<Vec2>>, stroke: Stroke) {
        self.inks.push(Ink::Shape { points: points.into(), closed: true, fill: None, stroke: Some(stroke) });
    }

    pub(super) fn line(&mut self, points: impl Into<Vec<Vec2>>, stroke: Stroke) {
        self.inks.push(Ink::Shape { points: points.into(), closed: false, fill: None, stroke: Some(stroke) });
    }

    pub(super) fn write(&mut self, words: Words) {
        self.inks.push(Ink::Words(words));
    }

    /// Copies in a drawing in greys that was made in the page's own measures.
    pub(super) fn paste(&mut self, drawing: Drawing) {
        let grey = |level| Colour([level; 3]);
        let stroke = |pen: Pen| Stroke { width: pen.width, colour: grey(pen.grey), dashes: pen.dashes };
        let shape = |points, closed, fill: Option<u8>, pen: Option<Pen>| Ink::Shape {
            points,
            closed,
            fill: fill.map(grey),
            stroke: pen.map(stroke),
        };
        self.inks.extend(drawing.marks.into_iter().filter_map(|mark| match mark {
            Mark::Path { points, closed, fill, pen } => Some(shape(points, closed, fill, pen)),
            Mark::Circle { centre, radius, fill, pen } => Some(shape(circle(centre, radius), true, fill, pen)),
            Mark::Text(text) => Some(Ink::Words(Words {
                turn: if text.turned { -90.0 } else { 0.0 },
                ..Words::new(text.text, text.at, text.style.face, text.style.size, grey(text.style.grey))
            })),
            Mark::Ink(_) => None,
        }));
    }
}

pub(super) fn measure(fonts: &Fonts, text: &str, face: Face, size: f32) -> f32 {
    fonts.measure(text, Type { face, size, grey: 0 })
}
