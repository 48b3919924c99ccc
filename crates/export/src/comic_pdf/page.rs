//! The operators that draw one page.

use footlights_page::comic::{Ink, Page, Stroke, Words};
use glam::Vec2;
use pdf_writer::types::{LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, TextStr};

use super::typefaces::Typefaces;

pub(super) fn picture_name(index: usize) -> String {
    format!("P{index}")
}

pub(super) fn content(page: &Page, scale: f32, typefaces: &mut Typefaces) -> Vec<u8> {
    let (mut content, mut pictures) = (Content::new(), 0);
    // A PDF measures from the foot of the page.
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, page.size.y]).set_line_join(LineJoinStyle::RoundJoin);
    for ink in &page.inks {
        match ink {
            Ink::Picture(exposure) => {
                let (corner, size) = exposure.pixels(scale);
                let (corner, size) = (corner / scale, size / scale);
                trace(&exposure.window, true, content.save_state());
                content.clip_nonzero().end_path().transform([size.x, 0.0, 0.0, -size.y, corner.x, corner.y + size.y]);
                content.x_object(Name(picture_name(pictures).as_bytes())).restore_state();
                pictures += 1;
            }
            Ink::Shape { points, closed, fill, stroke } if points.len() > 1 => {
                if let Some([red, green, blue]) = fill.map(|colour| colour.rgb().to_array()) {
                    trace(points, *closed, content.set_fill_rgb(red, green, blue));
                    content.fill_nonzero();
                }
                if let Some(stroke) = *stroke {
                    take_pen(stroke, &mut content);
                    trace(points, *closed, &mut content);
                    content.stroke();
                }
            }
            Ink::Shape { .. } => {}
            Ink::Words(words) => write(words, typefaces, &mut content),
        }
    }
    content.finish().to_vec()
}

fn trace(points: &[Vec2], closed: bool, content: &mut Content) {
    // Hundredths of a point are finer than any press, and make half the file that all the digits would.
    for (at, point) in points.iter().map(|&point| (point * 100.0).round() / 100.0).enumerate() {
        if at == 0 {
            content.move_to(point.x, point.y)
        } else {
            content.line_to(point.x, point.y)
        };
    }
    if closed {
        content.close_path();
    }
}

fn take_pen(Stroke { width, colour, dashes }: Stroke, content: &mut Content) {
    let [red, green, blue] = colour.rgb().to_array();
    content.set_stroke_rgb(red, green, blue).set_line_width(width).set_dash_pattern(dashes.iter().copied(), 0.0);
}

fn write(words: &Words, typefaces: &mut Typefaces, content: &mut Content) {
    let ([red, green, blue], (sin, cos)) = (words.colour.rgb().to_array(), words.turn.to_radians().sin_cos());
    let mut set = |mode: TextRenderingMode, content: &mut Content| {
        content
            .begin_text()
            .set_text_rendering_mode(mode)
            .set_text_matrix([cos, sin, sin, -cos, words.at.x, words.at.y]);
        typefaces.show(words, content);
        content.end_text();
    };
    content.set_fill_rgb(red, green, blue);
    let Some(edge) = words.edge else { return set(TextRenderingMode::Fill, content) };
    take_pen(edge, content);
    // It is set twice, and should be read once.
    content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(&words.text));
    set(TextRenderingMode::Stroke, content);
    set(TextRenderingMode::Fill, content);
    content.end_marked_content();
}
