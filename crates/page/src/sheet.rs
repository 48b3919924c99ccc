//! Contact sheets: frames in rows, each with its time and its words underneath.

use footlights_mesh::Image;
use footlights_world::Time;

use crate::fonts::{Face, Style};
use crate::sticker::Sticker;
use crate::{Cue, Fonts};

const GROUND: [u8; 4] = [28, 24, 33, 255];
const BRIGHT: [u8; 3] = [244, 240, 234];
const AMBER: [u8; 3] = [255, 208, 110];
const DIM: [u8; 3] = [168, 160, 176];

/// Distances in ems of the labels' type.
const GUTTER: f32 = 0.8;
const LEADING: f32 = 1.35;
const HEADER: f32 = 2.8;
/// Of words, under the line that gives the time.
const ROWS: usize = 2;

/// A contact sheet that is being filled.
#[derive(Debug)]
pub struct Sheet<'a> {
    fonts: &'a Fonts,
    image: Image,
    grid: Grid,
    filled: usize,
}

/// What is written under a frame.
#[derive(Debug, Clone, Default)]
pub struct Label {
    pub time: Time,
    /// What sort of shot it is, and of whom.
    pub shot: String,
    pub cues: Vec<Cue>,
}

/// In pixels.
#[derive(Debug, Clone, Copy)]
struct Grid {
    columns: usize,
    em: f32,
    gutter: usize,
    header: usize,
    /// From one frame to the next.
    across: usize,
    down: usize,
}

impl<'a> Sheet<'a> {
    /// An empty sheet with room for `frames` pictures of `width` by `height` pixels, in `columns`.
    pub fn new(fonts: &'a Fonts, title: &str, frames: usize, columns: usize, size: (usize, usize)) -> Self {
        Self::ruled(fonts, title, (frames, columns), size, (size.0 as f32 / 32.0, ROWS + 1))
    }

    /// The same, for pictures that have only a name under them.
    pub fn of_specimens(fonts: &'a Fonts, title: &str, frames: usize, columns: usize, size: (usize, usize)) -> Self {
        Self::ruled(fonts, title, (frames, columns), size, (size.0 as f32 / 16.0, 1))
    }

    fn ruled(
        fonts: &'a Fonts,
        title: &str,
        (frames, columns): (usize, usize),
        (width, height): (usize, usize),
        (em, rows): (f32, usize),
    ) -> Self {
        let em = em.max(10.0).round();
        let (gutter, header) = ((GUTTER * em) as usize, (HEADER * em) as usize);
        let down = height + (rows as f32 * LEADING * em) as usize + gutter;
        let grid = Grid { columns, em, gutter, header, across: width + gutter, down };
        let mut image = Image::filled(gutter + grid.across * columns, header + down * frames.div_ceil(columns), GROUND);

        let mut sticker = Sticker::clear((image.width - 2 * gutter) as f32, header as f32);
        let style = Style::new(Face::Bold, em * 1.2, BRIGHT);
        sticker.write(fonts, &shorten(fonts, title, style, sticker.width as f32), style, 0.0, header as f32 / 2.0);
        sticker.stick(&mut image, gutter, 0, 1.0);
        Self { fonts, image, grid, filled: 0 }
    }

    /// Puts `frame` in the next free place.
    pub fn add(&mut self, frame: &Image, label: &Label) {
        self.place(frame, &self.label(label, frame.width as f32));
    }

    pub fn add_specimen(&mut self, frame: &Image, name: &str) {
        let (width, style) = (frame.width as f32, Style::new(Face::Regular, self.grid.em, BRIGHT));
        let mut sticker = Sticker::clear(width, LEADING * self.grid.em);
        sticker.write(self.fonts, &shorten(self.fonts, name, style, width), style, 0.0, 0.55 * LEADING * self.grid.em);
        self.place(frame, &sticker);
    }

    fn place(&mut self, frame: &Image, label: &Sticker) {
        let Grid { columns, gutter, header, across, down, .. } = self.grid;
        let (left, top) = (gutter + self.filled % columns * across, header + self.filled / columns * down);
        let rows = self.image.pixels.chunks_exact_mut(self.image.width).skip(top);
        for (row, pixels) in rows.zip(frame.pixels.chunks_exact(frame.width)) {
            row[left..left + frame.width].copy_from_slice(pixels);
        }
        label.stick(&mut self.image, left, top + frame.height, 1.0);
        self.filled += 1;
    }

    pub fn finish(self) -> Image {
        self.image
    }

    fn label(&self, label: &Label, width: f32) -> Sticker {
        let (fonts, em) = (self.fonts, self.grid.em);
        let middle = |row: usize| (row as f32 + 0.65) * LEADING * em;
        let mut sticker = Sticker::clear(width, middle(ROWS + 1));
        let (time, time_style) = (clock(label.time), Style::new(Face::Bold, em, AMBER));
        sticker.write(fonts, &time, time_style, 0.0, middle(0));
        let (left, shot_style) = (fonts.width(&time, time_style) + em * 0.7, Style::new(Face::Regular, em * 0.9, DIM));
        sticker.write(fonts, &shorten(fonts, &label.shot, shot_style, width - left), shot_style, left, middle(0));

        let rows_each = (ROWS / label.cues.len().max(1)).max(1);
        let rows = label.cues.iter().flat_map(|cue| {
            let words = cue.lines.join(" ");
            let (text, style) = match &cue.speaker {
                Some(speaker) => (format!("{}: {words}", speaker.label), Style::new(Face::Regular, em, BRIGHT)),
                None => (format!("[{words}]"), Style::new(Face::Italic, em, DIM)),
            };
            wrap(fonts, &text, style, width, rows_each).into_iter().map(move |row| (row, style))
        });
        for (at, (row, style)) in rows.take(ROWS).enumerate() {
            sticker.write(fonts, &row, style, 0.0, middle(at + 1));
        }
        sticker
    }
}

/// Minutes, seconds and hundredths, with hours if there are any: "2:05.50".
pub fn clock(time: Time) -> String {
    let hundredths = (f64::from(time) * 100.0).round() as u64;
    let (minutes, seconds, hundredths) = (hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}.{hundredths:02}", minutes % 60),
    }
}

/// Fills up to `rows` lines of `width` pixels, and cuts the last one short if there is more.
fn wrap(fonts: &Fonts, text: &str, style: Style, width: f32, rows: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while lines.len() + 1 < rows && fonts.width(rest, style) > width {
        let fits = fitting(fonts, rest, style, width);
        let (line, more) = rest.split_at(rest[..fits].rfind(' ').unwrap_or(fits));
        lines.push(line.to_owned());
        rest = more.trim_start();
    }
    lines.push(shorten(fonts, rest, style, width));
    lines
}

fn shorten(fonts: &Fonts, text: &str, style: Style, width: f32) -> String {
    if fonts.width(text, style) <= width {
        return text.to_owned();
    }
    format!("{}…", text[..fitting(fonts, text, style, width - style.size)].trim_end())
}

/// How many bytes of `text` fit within `width` pixels.
fn fitting(fonts: &Fonts, text: &str, style: Style, width: f32) -> usize {
    let ends = text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    ends.take_while(|&end| fonts.width(&text[..end], style) <= width).last().unwrap_or(0)
}
