//! Lettering that is drawn once and then laid over any number of pictures.

use footlights_mesh::Image;

use crate::Fonts;
use crate::fonts::Style;

/// A small picture with clear parts. Its colours are premultiplied by their opacity.
#[derive(Debug, Clone)]
pub(crate) struct Sticker {
    pub width: usize,
    pub height: usize,
    pixels: Vec<[u8; 4]>,
}

/// A rectangle in pixels, from the top left.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Sticker {
    pub fn clear(width: f32, height: f32) -> Self {
        let (width, height) = (width.ceil().max(1.0) as usize, height.ceil().max(1.0) as usize);
        Self { width, height, pixels: vec![[0; 4]; width * height] }
    }

    pub fn whole(&self) -> Area {
        Area { left: 0.0, top: 0.0, width: self.width as f32, height: self.height as f32 }
    }

    /// Paints a rectangle with rounded corners.
    pub fn plate(&mut self, area: Area, radius: f32, colour: [u8; 3], opacity: f32) {
        let beyond = |at: i32, start: f32, length: f32| {
            ((at as f32 + 0.5 - start - length / 2.0).abs() - length / 2.0 + radius).max(0.0)
        };
        for y in area.top as i32..(area.top + area.height).ceil() as i32 {
            for x in area.left as i32..(area.left + area.width).ceil() as i32 {
                let (across, down) = (beyond(x, area.left, area.width), beyond(y, area.top, area.height));
                let outside = (across * across + down * down).sqrt() - radius;
                self.paint(x, y, colour, (0.5 - outside).clamp(0.0, 1.0) * opacity);
            }
        }
    }

    /// Writes a line that starts at `left`, with the middle of its capitals at the height `middle`.
    pub fn write(&mut self, fonts: &Fonts, text: &str, style: Style, left: f32, middle: f32) {
        const HALF_A_CAPITAL: f32 = 0.357;
        for outline in fonts.outlines(text, style, left, middle + HALF_A_CAPITAL * style.size) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                self.paint(corner.x as i32 + x as i32, corner.y as i32 + y as i32, style.colour, cover.min(1.0));
            });
        }
    }

    /// Writes `lines` in the middle of `area`, `leading` pixels apart.
    pub fn write_centred(&mut self, fonts: &Fonts, lines: &[impl AsRef<str>], style: Style, leading: f32, area: Area) {
        let first = area.top + (area.height - leading * (lines.len() as f32 - 1.0)) / 2.0;
        for (row, line) in lines.iter().map(AsRef::as_ref).enumerate() {
            let left = area.left + (area.width - fonts.width(line, style)) / 2.0;
            self.write(fonts, line, style, left, first + leading * row as f32);
        }
    }

    /// Lays the sticker on `image` with its top left corner at `left` and `top`. What overhangs is lost.
    pub fn stick(&self, image: &mut Image, left: usize, top: usize, opacity: f32) {
        let strength = (opacity * 256.0) as u16;
        let rows = image.pixels.chunks_exact_mut(image.width).skip(top).zip(self.pixels.chunks_exact(self.width));
        for (row, own) in rows {
            for (pixel, over) in row.iter_mut().skip(left).zip(own) {
                *pixel = blend(*pixel, over.map(|channel| ((u16::from(channel) * strength) >> 8) as u8));
            }
        }
    }

    fn paint(&mut self, x: i32, y: i32, [red, green, blue]: [u8; 3], opacity: f32) {
        if (0..self.width as i32).contains(&x) && (0..self.height as i32).contains(&y) {
            let pixel = &mut self.pixels[y as usize * self.width + x as usize];
            *pixel = blend(*pixel, [red, green, blue, 255].map(|channel| (f32::from(channel) * opacity + 0.5) as u8));
        }
    }
}

fn blend(under: [u8; 4], over: [u8; 4]) -> [u8; 4] {
    let through = 255 - u16::from(over[3]);
    std::array::from_fn(|at| over[at].saturating_add(((u16::from(under[at]) * through + 127) / 255) as u8))
}
