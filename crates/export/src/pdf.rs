//! A book as PDF, with its fonts embedded, its text searchable and its scenes bookmarked.

use std::io;

use footlights_page::book::{Book, Bookmark};
use footlights_page::{Fonts, Grey, Mark, Pen, Text};
use glam::Vec2;
use krilla::Document;
use krilla::color::luma;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::{Metadata, PageLayout};
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

/// How far along its tangent a quarter circle's control point is, as a share of the radius.
const ARC: f32 = 0.552_285;

pub fn pdf(book: &Book, fonts: &Fonts) -> io::Result<Vec<u8>> {
    let embedded: Vec<_> = fonts.files().map(|(file, index)| Font::new(file.to_vec().into(), index)).collect();
    let mut document = Document::new();
    for drawing in &book.pages {
        let mut page =
            document.start_page_with(PageSettings::from_wh(drawing.size.x, drawing.size.y).unwrap_or_default());
        let mut surface = page.surface();
        for mark in &drawing.marks {
            match mark {
                Mark::Path { points, closed, fill, pen } => draw(polyline(points, *closed), *fill, *pen, &mut surface),
                &Mark::Circle { centre, radius, fill, pen } => draw(circle(centre, radius), fill, pen, &mut surface),
                Mark::Text(text) => set(text, fonts, &embedded, &mut surface),
                Mark::Ink(_) => {}
            }
        }
    }
    let mut outline = Outline::new();
    book.bookmarks.iter().for_each(|bookmark| outline.push_child(outline_node(bookmark)));
    document.set_outline(outline);
    // Shown so, each page of script has its moves beside it on a screen too.
    let metadata = Metadata::new().page_layout(PageLayout::TwoPageRight).creator("Footlights".to_owned());
    document.set_metadata(metadata.title(book.title.clone()).authors(book.author.iter().cloned().collect()));
    document.finish().map_err(|error| io::Error::other(format!("the PDF could not be put together: {error}")))
}

fn outline_node(bookmark: &Bookmark) -> OutlineNode {
    let top = XyzDestination::new(bookmark.page, Point::from_xy(0.0, 0.0));
    let mut node = OutlineNode::new(bookmark.title.clone(), top);
    bookmark.within.iter().for_each(|inner| node.push_child(outline_node(inner)));
    node
}

fn polyline(points: &[Vec2], closed: bool) -> PathBuilder {
    let mut path = PathBuilder::new();
    points.iter().take(1).for_each(|point| path.move_to(point.x, point.y));
    points.iter().skip(1).for_each(|point| path.line_to(point.x, point.y));
    if closed {
        path.close();
    }
    path
}

fn circle(centre: Vec2, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(centre.x + radius, centre.y);
    for from in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let to = from.perp();
        let [one, other, end] = [from + to * ARC, to + from * ARC, to].map(|offset| centre + offset * radius);
        path.cubic_to(one.x, one.y, other.x, other.y, end.x, end.y);
    }
    path.close();
    path
}

fn draw(path: PathBuilder, fill: Option<Grey>, pen: Option<Pen>, surface: &mut Surface) {
    let Some(path) = path.finish() else { return };
    surface.set_fill(fill.map(ink));
    surface.set_stroke(pen.map(|Pen { width, grey, dashes }| Stroke {
        paint: luma::Color::new(grey).into(),
        width,
        line_join: LineJoin::Round,
        dash: (!dashes.is_empty()).then(|| StrokeDash { array: dashes.to_vec(), offset: 0.0 }),
        ..Stroke::default()
    }));
    surface.draw_path(&path);
}

fn ink(grey: Grey) -> Fill {
    Fill { paint: luma::Color::new(grey).into(), ..Fill::default() }
}

fn set(Text { text, at, style, turned, .. }: &Text, fonts: &Fonts, embedded: &[Option<Font>], surface: &mut Surface) {
    surface.set_fill(Some(ink(style.grey)));
    surface.set_stroke(None);
    if *turned {
        surface.push_transform(&Transform::from_rotate_at(-90.0, at.x, at.y));
    }
    let (glyphs, mut left) = (fonts.glyphs(text, style.face).collect::<Vec<_>>(), at.x);
    for run in glyphs.chunk_by(|one, next| one.font == next.font) {
        let shapes = run.iter().map(|glyph| KrillaGlyph {
            glyph_id: GlyphId::new(glyph.id.into()),
            text_range: glyph.text.clone(),
            x_advance: glyph.advance,
            x_offset: 0.0,
            y_offset: 0.0,
            y_advance: 0.0,
            location: None,
        });
        if let Some(font) = embedded[run[0].font].clone() {
            surface.draw_glyphs(Point::from_xy(left, at.y), &shapes.collect::<Vec<_>>(), font, text, style.size, false);
        }
        left += run.iter().map(|glyph| glyph.advance).sum::<f32>() * style.size;
    }
    if *turned {
        surface.pop();
    }
}
