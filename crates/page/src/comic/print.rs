//! Turns a page into pixels.

use ab_glyph::OutlineCurve;
use footlights_library::Colour;
use footlights_mesh::Image;
use glam::Vec2;
use tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, PixmapMut, PixmapRef, SpreadMode, StrokeDash,
    Transform,
};

use super::ink::{Exposure, Ink, Page, Stroke, Words};
use crate::fonts::Fonts;

impl Exposure {
    /// The corner and the size of the whole pixels that cover it, at so many to the point.
    pub fn pixels(&self, scale: f32) -> (Vec2, Vec2) {
        let corner = (self.corner * scale).floor();
        (corner, ((self.corner + self.size) * scale).ceil() - corner)
    }
}

impl Page {
    /// At `scale` pixels to the point. `develop` draws each picture, at the size of its [`Exposure::pixels`].
    pub fn print(&self, scale: f32, fonts: &Fonts, mut develop: impl FnMut(&Exposure) -> Image) -> Image {
        let size = (self.size * scale).round().as_uvec2().max(glam::UVec2::ONE);
        let mut image = Image::filled(size.x as usize, size.y as usize, [255; 4]);
        let paper = PixmapMut::from_bytes(image.pixels.as_flattened_mut(), size.x, size.y);
        let (mut paper, to_pixels) = (paper.expect("it was made at that size"), Transform::from_scale(scale, scale));
        for ink in &self.inks {
            match ink {
                Ink::Picture(exposure) => paste(&develop(exposure), exposure, scale, &mut paper),
                Ink::Shape { points, closed, fill: colour, stroke: line } => {
                    let Some(path) = polyline(points.iter().copied(), *closed) else { continue };
                    colour.iter().for_each(|&colour| fill(&path, colour, to_pixels, &mut paper));
                    line.iter().for_each(|&line| stroke(&path, line, to_pixels, &mut paper));
                }
                Ink::Words(words) => {
                    let Some(path) = letters(words, fonts) else { continue };
                    let place = to_pixels.pre_translate(words.at.x, words.at.y).pre_rotate(words.turn);
                    words.edge.iter().for_each(|&edge| stroke(&path, edge, place, &mut paper));
                    fill(&path, words.colour, place, &mut paper);
                }
            }
        }
        image
    }
}

fn paste(picture: &Image, exposure: &Exposure, scale: f32, paper: &mut PixmapMut) {
    let pixels = PixmapRef::from_bytes(picture.pixels.as_flattened(), picture.width as u32, picture.height as u32);
    let Some((pixels, window)) = pixels.zip(polyline(exposure.window.iter().map(|&it| it * scale), true)) else {
        return;
    };
    let (corner, _) = exposure.pixels(scale);
    if let [a, b, c, d] = exposure.window[..]
        && (a.x, a.y, b.x, c.y) == (d.x, b.y, c.x, d.y)
    {
        return paste_upright(picture, corner, [a * scale, c * scale], paper);
    }
    let shader = Pattern::new(
        pixels,
        SpreadMode::Pad,
        FilterQuality::Nearest,
        1.0,
        Transform::from_translate(corner.x, corner.y),
    );
    // The border hides the edge, so it need not be smooth.
    let paint = Paint { shader, anti_alias: false, ..Paint::default() };
    paper.fill_path(&window, &paint, FillRule::Winding, Transform::identity(), None);
}

/// Copying rows is many times quicker than filling a shape.
fn paste_upright(picture: &Image, corner: Vec2, [from, to]: [Vec2; 2], paper: &mut PixmapMut) {
    let (size, own) = (
        Vec2::new(paper.width() as f32, paper.height() as f32),
        Vec2::new(picture.width as f32, picture.height as f32),
    );
    let from = from.round().max(corner).max(Vec2::ZERO);
    let (to, within) =
        (to.round().min(corner + own).min(size).max(from).as_usizevec2(), (from - corner).as_usizevec2());
    let (from, width) = (from.as_usizevec2(), paper.width() as usize);
    for row in (from.y..to.y).filter(|_| from.x < to.x) {
        let pixels = &picture.pixels[(within.y + row - from.y) * picture.width + within.x..][..to.x - from.x];
        paper.data_mut()[(row * width + from.x) * 4..][..pixels.len() * 4].copy_from_slice(pixels.as_flattened());
    }
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn fill(path: &Path, colour: Colour, place: Transform, paper: &mut PixmapMut) {
    paper.fill_path(path, &paint(colour), FillRule::Winding, place, None);
}

fn stroke(path: &Path, Stroke { width, colour, dashes }: Stroke, place: Transform, paper: &mut PixmapMut) {
    let pen = tiny_skia::Stroke {
        width,
        line_join: LineJoin::Round,
        dash: StrokeDash::new(dashes.to_vec(), 0.0),
        ..Default::default()
    };
    paper.stroke_path(path, &paint(colour), &pen, place, None);
}

fn polyline(mut points: impl Iterator<Item = Vec2>, closed: bool) -> Option<Path> {
    let (mut path, first) = (PathBuilder::new(), points.next()?);
    path.move_to(first.x, first.y);
    points.for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path.finish()
}

/// The shapes of a line whose baseline starts at the origin.
fn letters(words: &Words, fonts: &Fonts) -> Option<Path> {
    let (mut path, mut left) = (PathBuilder::new(), 0.0);
    for glyph in fonts.glyphs(&words.text, words.face) {
        let (curves, em) = fonts.curves(&glyph);
        let place = |point: ab_glyph::Point| Vec2::new(left, 0.0) + Vec2::new(point.x, -point.y) * words.size / em;
        let mut pen = None;
        for curve in curves {
            let (OutlineCurve::Line(from, to) | OutlineCurve::Quad(from, _, to) | OutlineCurve::Cubic(from, _, _, to)) =
                curve;
            let (from, to) = (place(from), place(to));
            if pen.replace(to) != Some(from) {
                path.close();
                path.move_to(from.x, from.y);
            }
            match curve {
                OutlineCurve::Line(..) => path.line_to(to.x, to.y),
                OutlineCurve::Quad(_, bend, _) => path.quad_to(place(bend).x, place(bend).y, to.x, to.y),
                OutlineCurve::Cubic(_, one, other, _) => {
                    path.cubic_to(place(one).x, place(one).y, place(other).x, place(other).y, to.x, to.y);
                }
            }
        }
        left += glyph.advance * words.size;
    }
    path.close();
    path.finish()
}
