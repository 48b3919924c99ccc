//! A drawing as SVG, at its true size.

use std::io::{self, Write};

use footlights_library::Colour;
use footlights_page::{Drawing, Face, Grey, Mark, Pen, Text};
use glam::Vec3;

use crate::xml::escape;

pub fn svg(drawing: &Drawing, title: &str, mut out: impl Write) -> io::Result<()> {
    let [width, height] = drawing.size.to_array().map(|points| points.ceil());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="Noto Sans, Helvetica, Arial, sans-serif" stroke-linejoin="round" xml:space="preserve">"#
    )?;
    writeln!(out, "<title>{}</title>", escape(title))?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    let mut ink = Colour::default();
    for mark in &drawing.marks {
        match mark {
            Mark::Path { points, closed, fill, pen } => {
                let points: Vec<_> = points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect();
                let element = if *closed { "polygon" } else { "polyline" };
                writeln!(out, r#"<{element} points="{}"{}/>"#, points.join(" "), paint(*fill, *pen, ink))
            }
            &Mark::Circle { centre, radius, fill, pen } => {
                writeln!(
                    out,
                    r#"<circle cx="{:.2}" cy="{:.2}" r="{radius:.2}"{}/>"#,
                    centre.x,
                    centre.y,
                    paint(fill, pen, ink)
                )
            }
            Mark::Text(text) => lettering(text, ink, &mut out),
            Mark::Ink(next) => {
                ink = *next;
                Ok(())
            }
        }?;
    }
    writeln!(out, "</svg>")
}

/// The length is given so that a line keeps to its room in whatever font the viewer has.
fn lettering(Text { text, at, width, style, turned }: &Text, ink: Colour, mut out: impl Write) -> io::Result<()> {
    let face = match style.face {
        Face::Regular | Face::Hand => "",
        Face::Bold | Face::BoldHand | Face::Display => r#" font-weight="bold""#,
        Face::Italic => r#" font-style="italic""#,
    };
    let turn = if *turned { format!(r#" transform="rotate(-90 {:.2} {:.2})""#, at.x, at.y) } else { String::new() };
    let (size, fill, text) = (style.size, tint(ink, style.grey), escape(text));
    writeln!(
        out,
        r#"<text x="{:.2}" y="{:.2}" font-size="{size:.2}" fill="{fill}" textLength="{width:.2}" lengthAdjust="spacingAndGlyphs"{face}{turn}>{text}</text>"#,
        at.x, at.y
    )
}

fn paint(fill: Option<Grey>, pen: Option<Pen>, ink: Colour) -> String {
    let mut paint = format!(r#" fill="{}""#, fill.map_or("none".to_owned(), |grey| tint(ink, grey)));
    if let Some(Pen { width, grey, dashes }) = pen {
        paint += &format!(r#" stroke="{}" stroke-width="{width}""#, tint(ink, grey));
        if !dashes.is_empty() {
            let dashes: Vec<_> = dashes.iter().map(f32::to_string).collect();
            paint += &format!(r#" stroke-dasharray="{}""#, dashes.join(" "));
        }
    }
    paint
}

fn tint(ink: Colour, grey: Grey) -> String {
    Colour::from_rgb(ink.rgb().lerp(Vec3::ONE, f32::from(grey) / 255.0)).into()
}
