//! A page or a plan as plain data, in tints of an ink. Measures are points from the top left corner.

use footlights_library::Colour;
use glam::Vec2;

use crate::fonts::{Face, Fonts};

#[derive(Debug, Clone, PartialEq)]
pub struct Drawing {
    pub size: Vec2,
    /// Each is drawn over those before it.
    pub marks: Vec<Mark>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Path {
        points: Vec<Vec2>,
        closed: bool,
        fill: Option<Grey>,
        pen: Option<Pen>,
    },
    Circle {
        centre: Vec2,
        radius: f32,
        fill: Option<Grey>,
        pen: Option<Pen>,
    },
    Text(Text),
    /// From here on, greys are tints of this ink, where the format has colour. A drawing starts in black.
    Ink(Colour),
}

/// One line of lettering.
#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub text: String,
    /// The start of its baseline.
    pub at: Vec2,
    pub width: f32,
    pub style: Type,
    /// It reads up the page.
    pub turned: bool,
}

/// From 0, black, to 255, white.
pub type Grey = u8;

pub(crate) const BLACK: Grey = 0;
/// The lightest grey in which small type survives a photocopier.
pub(crate) const DIM: Grey = 85;
pub(crate) const RULE: Grey = 165;
pub(crate) const TINT: Grey = 228;
pub(crate) const WHITE: Grey = 255;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub grey: Grey,
    /// The lengths of dashes and gaps in turn; none for a solid line.
    pub dashes: &'static [f32],
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Type {
    pub face: Face,
    pub size: f32,
    pub grey: Grey,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

/// A drawing that is being made.
pub(crate) struct Canvas<'f> {
    pub fonts: &'f Fonts,
    pub drawing: Drawing,
}

impl Pen {
    pub(crate) const fn new(width: f32, grey: Grey) -> Self {
        Self { width, grey, dashes: &[] }
    }

    pub(crate) const fn dashed(self, dashes: &'static [f32]) -> Self {
        Self { dashes, ..self }
    }
}

impl Type {
    pub(crate) const fn regular(size: f32) -> Self {
        Self { face: Face::Regular, size, grey: BLACK }
    }

    pub(crate) const fn bold(size: f32) -> Self {
        Self { face: Face::Bold, size, grey: BLACK }
    }

    pub(crate) const fn italic(size: f32) -> Self {
        Self { face: Face::Italic, size, grey: BLACK }
    }

    pub(crate) const fn in_grey(self, grey: Grey) -> Self {
        Self { grey, ..self }
    }

    /// From one baseline to the next.
    pub(crate) fn leading(self) -> f32 {
        self.size * 1.3
    }
}

impl Rect {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(left, top), max: Vec2::new(left + width, top + height) }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn bounding(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(nothing, |rect, point| Self { min: rect.min.min(point), max: rect.max.max(point) })
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn nearest(self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }
}

impl<'f> Canvas<'f> {
    pub fn new(fonts: &'f Fonts, size: Vec2) -> Self {
        Self { fonts, drawing: Drawing { size, marks: Vec::new() } }
    }

    pub fn line(&mut self, points: impl Into<Vec<Vec2>>, pen: Pen) {
        self.drawing.marks.push(Mark::Path { points: points.into(), closed: false, fill: None, pen: Some(pen) });
    }

    /// A level line.
    pub fn rule(&mut self, left: f32, right: f32, y: f32, pen: Pen) {
        self.line([Vec2::new(left, y), Vec2::new(right, y)], pen);
    }

    pub fn polygon(&mut self, points: impl Into<Vec<Vec2>>, fill: Option<Grey>, pen: Option<Pen>) {
        self.drawing.marks.push(Mark::Path { points: points.into(), closed: true, fill, pen });
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, fill: Option<Grey>, pen: Option<Pen>) {
        self.drawing.marks.push(Mark::Circle { centre, radius, fill, pen });
    }

    /// Sets a line from `left` on, and gives the place where it ends.
    pub fn text(&mut self, text: &str, left: f32, baseline: f32, style: Type) -> f32 {
        let width = self.fonts.measure(text, style);
        if !text.is_empty() {
            let (text, at) = (text.to_owned(), Vec2::new(left, baseline));
            self.drawing.marks.push(Mark::Text(Text { text, at, width, style, turned: false }));
        }
        left + width
    }

    pub fn text_to(&mut self, text: &str, right: f32, baseline: f32, style: Type) {
        self.text(text, right - self.fonts.measure(text, style), baseline, style);
    }

    /// Sets a line with the middle of its capitals at `centre`.
    pub fn centred(&mut self, text: &str, centre: Vec2, style: Type) {
        self.text(text, centre.x - self.fonts.measure(text, style) / 2.0, centre.y + style.size * 0.36, style);
    }

    /// The same, reading up the page.
    pub fn turned(&mut self, text: &str, centre: Vec2, style: Type) {
        let width = self.fonts.measure(text, style);
        let at = centre + Vec2::new(style.size * 0.36, width / 2.0);
        self.drawing.marks.push(Mark::Text(Text { text: text.to_owned(), at, width, style, turned: true }));
    }

    /// Sets lines one under another, from a first baseline.
    pub fn lines(&mut self, lines: &[String], left: f32, baseline: f32, style: Type) {
        for (row, line) in lines.iter().enumerate() {
            self.text(line, left, baseline + row as f32 * style.leading(), style);
        }
    }

    /// Has `draw` work in a coloured ink, and goes back to black.
    pub fn in_ink<T>(&mut self, ink: Colour, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.drawing.marks.push(Mark::Ink(ink));
        let drawn = draw(self);
        self.drawing.marks.push(Mark::Ink(Colour::default()));
        drawn
    }

    /// Copies in another drawing, with its top left corner `at`.
    pub fn paste(&mut self, other: &Drawing, at: Vec2) {
        self.drawing.marks.extend(other.marks.iter().cloned().map(|mut mark| {
            match &mut mark {
                Mark::Path { points, .. } => points.iter_mut().for_each(|point| *point += at),
                Mark::Circle { centre, .. } => *centre += at,
                Mark::Text(text) => text.at += at,
                Mark::Ink(_) => {}
            }
            mark
        }));
    }
}
